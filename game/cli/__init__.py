"""The `parlour` command.

Each module of `commands` has `add_arguments(parser)` and `run(options) -> int`. Only the one that
was asked for is imported, so that the referee does not wait for QUIC, nor anything but the window
for Arcade.
"""

import argparse
import difflib
import importlib
import os
import signal
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from game.cli import console, faults
from game.cli.console import Failure

_BAD_USAGE = 2
_INTERRUPTED = 128 + signal.SIGINT
_PIPE_CLOSED = 141


SUMMARY = "Game night on any network. With no command, opens the game."
SUBCOMMANDS = {
    "list": "Show the live tables on this network, or on a server.",
    "host": "Host a table and play in the terminal.",
    "join": "Join a table and play in the terminal.",
    "resume": "Go back to an unfinished game, as host or guest.",
    "history": "List your finished games.",
    "replay": "Watch a finished game, or check its file.",
    "mod": "Make, check, pack and install mods.",
    "deck": "Read, import, export and list decks of cards.",
    "cards": "Look up cards, and keep their data for playing offline.",
    "sim": "Play games between bots at full speed.",
    "referee": "Serve the rules over a pipe, for bots in any language.",
    "account": "Sign in to a community server, or out of it.",
    "friends": "Keep your friends, see where they are, and invite them.",
    "group": "Start, join and run playgroups on a server.",
    "ladder": "Show the ratings on a community server.",
    "rate": "Rate your last game on a community server.",
    "serve": "Run a community server.",
    "admin": "Back up a server, ban from it, or read its feedback.",
    "identity": "Show, export or import your key.",
    "doctor": "Check the display, pads, sound and network.",
    "shortcut": "Add Parlour to the desktop or to Steam.",
}
USUAL_ACTIONS = {"friends": "list", "identity": "show", "shortcut": "show"}
"""What these do when no action is named."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        # An abbreviation that works today would break with the next flag that is added.
        super().__init__(prog, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        console.warn(f"{self.prog}: {message} (see `{self.prog} --help`)")
        sys.exit(_BAD_USAGE)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its status. A failure is one message, never a traceback."""
    if getattr(sys, "frozen", False):
        # A frozen build starts its worker processes by running itself.
        importlib.import_module("multiprocessing").freeze_support()
    console.prepare()
    faults.catch_elsewhere()
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except Failure as failure:
        console.warn(*f"parlour: {failure}".split("\n"))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except Exception as error:
        faults.report(error)
    return 1


def _dispatch(arguments: list[str]) -> int:
    if arguments and arguments[0] in SUBCOMMANDS:
        name = arguments.pop(0)
        parser = _Parser(f"parlour {name}", description=SUBCOMMANDS[name])
        word = arguments[0] if arguments else "--"
        if name in USUAL_ACTIONS and word.startswith("--") and word != "--help":
            arguments.insert(0, USUAL_ACTIONS[name])
    else:
        name, parser = "window", _top_parser()
        if arguments and not arguments[0].lower().startswith(("-", "parlour:")):
            near = difflib.get_close_matches(arguments[0], SUBCOMMANDS, n=1)
            hint = f"did you mean {near[0]}?" if near else f"there are {', '.join(SUBCOMMANDS)}"
            parser.error(f"no command is called {arguments[0]!r}; {hint}")
    module = importlib.import_module(f"{__name__}.commands.{name}")
    module.add_arguments(parser)
    return int(module.run(parser.parse_args(arguments)))


def _top_parser() -> _Parser:
    listed = [f"  {name:<10}{summary}" for name, summary in SUBCOMMANDS.items()]
    return _Parser(
        "parlour",
        description=SUMMARY,
        epilog="\n".join(["commands, each with its own --help:", *listed]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
