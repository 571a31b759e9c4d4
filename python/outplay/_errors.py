"""The exceptions. Each is also the built-in one that Python code would expect."""


class OutplayError(Exception):
    """The base of every exception that Outplay raises. Those from your own rules arrive unchanged."""


class InputError(OutplayError, ValueError):
    """A board, a vertex, a move or an option is wrong, or ambiguous; or a file is not a sound table."""


class ArgumentError(OutplayError, TypeError):
    """An object is of the wrong kind, such as a state that cannot be hashed."""


class ReadError(OutplayError, OSError):
    """A file could not be read, or a table could not be written."""


class MissingFile(ReadError, FileNotFoundError):
    """There is no such file."""


class LimitError(OutplayError, MemoryError):
    """The memory budget or a stated limit was reached. The message says how far the run got."""


class RulesError(OutplayError, ValueError):
    """The rules broke their contract."""


class VerifyError(OutplayError):
    """A check found a value that contradicts the rules."""
