"""Standard input, output and error. All that the commands read or print passes through here."""

import io
import json
import sys
import time
from collections.abc import Iterator, Sequence
from typing import IO

from game.render.lines import printable

MAX_LINE_BYTES = 64 * 1024


class Failure(Exception):
    """Ends a command with status 1. Its message, which may have several lines, is for the user."""


def prepare() -> None:
    """Let a terminal that lacks some character show a stand-in for it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its old code page, and input is read as UTF-8.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="replace")


def say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def warn(*lines: str) -> None:
    if lines:
        print(*map(printable, lines), sep="\n", file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    """One line of JSON, in ASCII so that it reads the same in every encoding."""
    print(json.dumps(value, separators=(",", ":")), flush=True)


def report(as_json: bool, facts: object, *lines: str) -> None:
    """What a command did: facts for a script, or lines for a person."""
    if as_json:
        say_json(facts)
    elif lines:
        say(*lines)


def moment(seconds: float) -> str:
    """A time since 1970, as all JSON gives it."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def columns(rows: Sequence[Sequence[object]]) -> list[str]:
    """Rows of equal length as lines whose cells stand under each other."""
    # Imported here to keep the commands that print only JSON quick to start.
    from rich.cells import cell_len, set_cell_size

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells]


def read_lines(stream: IO[bytes]) -> Iterator[str | None]:
    """Each line as it arrives. One over `MAX_LINE_BYTES` is skipped, and gives None."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        if line.endswith(b"\n") or len(line) <= MAX_LINE_BYTES:
            yield line.decode("utf-8-sig", errors="replace").strip()
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_LINE_BYTES)
        yield None
