"""Runs the hosts of a cluster as processes on loopback, and measures them together."""

import os
import re
import secrets
import socket
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Measure, once


@dataclass(frozen=True)
class Run:
    whole: Measure
    """The time until all have ended, the greatest of their peaks, and what host 0 has printed."""
    bytes_sent: int


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


def run(command: Command, hosts: int, folder: Path) -> Run:
    """Builds a table from nothing, with one thread on each host."""
    os.environ["OUTPLAY_SECRET"] = secrets.token_hex()
    with tempfile.TemporaryDirectory(dir=folder) as work, ThreadPoolExecutor(hosts) as pool:
        listed = Path(work, "hosts")
        listed.write_text("".join(f"127.0.0.1:{port}\n" for port in free_ports(hosts)))
        shared: Command = [*command, "--table", Path(work, "table"), "--hosts", listed, "--threads", 1]

        began = time.perf_counter()
        results = list(pool.map(lambda host: once([*shared, "--host", host]), range(hosts)))
        seconds = time.perf_counter() - began

    sent = sum(int(count) for result in results for count in re.findall(r"has sent (\d+) bytes", result.messages))
    return Run(Measure(seconds, max(result.peak for result in results), results[0].output), sent)
