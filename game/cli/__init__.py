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
import traceback
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from game.cli import console
from game.cli.console import Failure

CRASH_FILE = "crash.log"
_BAD_USAGE = 2
_INTERRUPTED = 128 + signal.SIGINT
_PIPE_CLOSED = 141


class Subcommand(NamedTuple):
    module: str
    summary: str


WINDOW = Subcommand("window", "Game night on any network. With no command, opens the game.")
SUBCOMMANDS = {
    "list": Subcommand("tables", "Show the live tables on this network."),
    "host": Subcommand("host", "Host a table and play in the terminal."),
    "join": Subcommand("join", "Join a table and play in the terminal."),
    "sim": Subcommand("sim", "Play games between bots at full speed."),
    "referee": Subcommand("referee", "Serve the rules over a pipe, for bots in any language."),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.warn(f"{self.prog}: {message} (see `{self.prog} --help`)")
        sys.exit(_BAD_USAGE)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its status. A failure is one message, never a traceback."""
    console.prepare()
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
        console.warn(f"parlour: unexpected {type(error).__name__}: {error}{_record(error)}")
    return 1


def _dispatch(arguments: list[str]) -> int:
    if arguments and arguments[0] in SUBCOMMANDS:
        name = arguments.pop(0)
        subcommand = SUBCOMMANDS[name]
        parser = _Parser(f"parlour {name}", description=subcommand.summary)
    else:
        subcommand, parser = WINDOW, _top_parser()
        if arguments and not arguments[0].startswith("-"):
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


def _record(error: Exception) -> str:
    """Keep the traceback for a bug report, and return the words that say where."""
    from game.store import home
    from game.store.files import write_atomically

    path = home() / CRASH_FILE
    try:
        write_atomically(path, "".join(traceback.format_exception(error)).encode(errors="replace"))
    except OSError:
        return ""
    return f" (details are in {path})"
