"""JSON lines from a script, as typed values."""

from typing import Any

import msgspec

from game.cli.console import MAX_LINE_BYTES


class Rejected(Exception):
    """A line that never reaches the rules. It is answered like a command that they refuse."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def decode(line: str | bytes | None, kind: Any) -> Any:
    """A line from `read_lines` as a value of the type `kind`. Raises `Rejected`."""
    if line is None:
        raise Rejected("malformed", f"A line is at most {MAX_LINE_BYTES:,} bytes.")
    try:
        return msgspec.json.decode(line, type=kind)
    except msgspec.DecodeError as error:
        raise Rejected("malformed", f"{error}.") from None
    except RecursionError:
        raise Rejected("malformed", "The JSON is nested too deeply.") from None
