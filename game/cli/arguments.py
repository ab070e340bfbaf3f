"""The kinds of argument that several commands take."""

import argparse
from collections.abc import Callable
from pathlib import Path

from game.render.lines import printable
from net.limits import MAX_NAME_CHARACTERS

PIPE = Path("-")
MAX_PAGE = 99_999


class Actions:
    """A command's second word. The function of the one that is chosen is `options.action`."""

    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(metavar="ACTION", required=True)

    def add(
        self, name: str, action: Callable[..., object], summary: str
    ) -> argparse.ArgumentParser:
        parser = self._parsers.add_parser(name, help=summary, description=summary)
        parser.set_defaults(action=action)
        add_json(parser)
        return parser


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_page(parser: argparse.ArgumentParser, holds: str) -> None:
    kind = whole(1, MAX_PAGE)
    parser.add_argument("--page", type=kind, default=1, metavar="N", help=f"which {holds} to show")


def seconds(most: float) -> Callable[[str], float]:
    """An argument type: a time, which may have a fraction."""

    def read(text: str) -> float:
        try:
            if 0 <= (value := float(text)) <= most:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds from 0 to {most:g}")

    return read


def whole(low: int, high: int) -> Callable[[str], int]:
    """An argument type: a whole number in a range."""

    def read(text: str) -> int:
        try:
            if low <= (value := int(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high:,}")

    return read


def name(text: str) -> str:
    """An argument type: the name of a player or a table."""
    text = text.strip()
    if not 0 < len(text) <= MAX_NAME_CHARACTERS or printable(text) != text:
        raise argparse.ArgumentTypeError(
            f"a name has 1 to {MAX_NAME_CHARACTERS} characters, and no control codes"
        )
    return text
