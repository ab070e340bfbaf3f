"""The `parlour` command.

Each subcommand is a module with `add_arguments(parser)` and `run(options) -> int`. Only the one
that was asked for is imported, so that the referee does not wait for QUIC, nor anything but the
window for Arcade.
"""

import argparse
import difflib
import importlib
import os
import signal
import sys
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from game.cli import console, faults
from game.cli.console import Failure

_BAD_USAGE = 2
_INTERRUPTED = 128 + signal.SIGINT
_PIPE_CLOSED = 141


class Subcommand(NamedTuple):
    module: str
    summary: str


WINDOW = Subcommand("window", "Game night on any network. With no command, opens the game.")
SUBCOMMANDS = {
    "list": Subcommand("tables", "Show the live tables on this network, or on a server."),
    "host": Subcommand("host", "Host a table and play in the terminal."),
    "join": Subcommand("join", "Join a table and play in the terminal."),
    "rate": Subcommand("rate", "Rate your last game on a community server."),
    "resume": Subcommand("resume", "Go back to an unfinished game, as host or guest."),
    "serve": Subcommand("serve", "Run a community server."),
    "ladder": Subcommand("ladder", "Show the ratings on a community server."),
    "history": Subcommand("history", "List your finished games."),
    "replay": Subcommand("replay", "Watch a finished game, or check its file."),
    "identity": Subcommand("identity", "Show, export or import your key."),
    "account": Subcommand("account", "Sign in to a community server, or out of it."),
    "friends": Subcommand("friends", "Keep your friends, see where they are, and invite them."),
    "group": Subcommand("group", "Start, join and run playgroups on a server."),
    "doctor": Subcommand("doctor", "Check the display, pads, sound and network."),
    "shortcut": Subcommand("shortcut", "Add Parlour to the desktop or to Steam."),
    "mod": Subcommand("mod", "Make, check, pack and install mods."),
    "cards": Subcommand("cards", "Look up cards, and keep their data for playing offline."),
    "deck": Subcommand("deck", "Read, import, export and list decks of cards."),
    "admin": Subcommand("admin", "Back up a server, ban from it, or read its feedback."),
    "sim": Subcommand("sim", "Play games between bots at full speed."),
    "referee": Subcommand("referee", "Serve the rules over a pipe, for bots in any language."),
}


class _Parser(argparse.ArgumentParser):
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
        subcommand = SUBCOMMANDS[name]
        parser = _Parser(f"parlour {name}", description=subcommand.summary)
    else:
        subcommand, parser = WINDOW, _top_parser()
        if arguments and not arguments[0].lower().startswith(("-", "parlour:")):
            near = difflib.get_close_matches(arguments[0], SUBCOMMANDS, n=1)
            hint = f"did you mean {near[0]}?" if near else f"there are {', '.join(SUBCOMMANDS)}"
            parser.error(f"no command is called {arguments[0]!r}; {hint}")
    module = importlib.import_module(f"{__name__}.{subcommand.module}")
    module.add_arguments(parser)
    return int(module.run(parser.parse_args(arguments)))


def _top_parser() -> _Parser:
    listed = [f"  {name:<10}{subcommand.summary}" for name, subcommand in SUBCOMMANDS.items()]
    return _Parser(
        "parlour",
        description=WINDOW.summary,
        epilog="\n".join(["commands, each with its own --help:", *listed]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
