//! Notes and errors, on standard error. If writing there fails, there is nobody left to tell.

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::{Error, Hint, Message};

/// Writes a line.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn note(message: impl Into<Message>) {
    tell(format_args!("note: {}", message.into().worded(as_flag)));
}

/// Writes an error, with the line of the input that is at fault.
pub fn tell_error(error: &Error) {
    let title = Level::ERROR.primary_title(error.message().worded(as_flag));
    let mut group = Group::with_title(title);
    if let Some((excerpt, line)) = error.excerpt().zip(error.line()) {
        let fault = AnnotationKind::Primary.span(excerpt.span.clone());
        let snippet = Snippet::source(&excerpt.text).line_start(line as usize);
        group = group.element(snippet.annotation(fault));
    }
    // The stream drops the colours wherever clap's own messages have none.
    let _ = writeln!(
        anstream::stderr(),
        "{}",
        Renderer::styled().render(&[group])
    );
}

/// A hint as the flag that follows it.
pub fn as_flag(hint: Hint) -> String {
    match hint {
        Hint::Format(name) => format!("--format {name}"),
        Hint::Header(true) => "--header".into(),
        Hint::Header(false) => "--no-header".into(),
        Hint::Directed(true) => "--directed".into(),
        Hint::Directed(false) => "--undirected".into(),
        Hint::Columns => "--columns".into(),
        Hint::AnyFormat => "--format".into(),
        Hint::Wall => "--wall".into(),
        Hint::Setting(name) => format!("--{}", name.replace('_', "-")),
        // The command solves no game but the built-in ones, so it has no flag for these.
        Hint::Tabulate | Hint::Solve | Hint::Scored => {
            format!("the library's {}", Message::from(hint))
        }
    }
}
