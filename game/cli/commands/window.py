"""Bare `parlour`: the game in its window."""

import argparse
import re

from engine.mods.manifest import GAME_VERSION
from game.cli import console, profiles
from game.cli.console import Failure
from game.i18n import _
from game.stage import collector
from game.store import home, links
from game.store.profile import Profile
from net.invite import Target, TargetError, parse_target
from net.server.address import is_server_link, parse_server, server_link

MIN_SIDE, MAX_SIDE = 320, 8192


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("link", nargs="?", metavar="LINK", help="a parlour:// invite, or a server's link")
    add("--windowed", action="store_true", help="open a window instead of filling the screen")
    add("--size", type=_size, metavar="WxH", help="the window's size; implies --windowed")
    add("--join", metavar="TABLE", help="go to a table: a short code, an invite or ADDRESS:PORT")
    add("--version", action="version", version=f"parlour {GAME_VERSION}")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", text)
    if not found or not all(MIN_SIDE <= int(side) <= MAX_SIDE for side in found.groups()):
        raise argparse.ArgumentTypeError(
            f"write it like 1280x800, with each side from {MIN_SIDE} to {MAX_SIDE}"
        )
    return int(found[1]), int(found[2])


def _link(text: str) -> str:
    if not is_server_link(text):
        return str(parse_target(text))
    server = parse_server(text)
    return server_link(server.host, server.port, server.key or b"")


def run(options: argparse.Namespace) -> int:
    profile = Profile()
    profiles.use_language(profile)
    try:
        target = None if options.join is None else parse_target(options.join)
        link = None if options.link is None else _link(options.link)
    except TargetError as error:
        raise Failure(_(error.message, **error.fields)) from None
    if link and links.hand_over(home(), link):
        console.say(_("The link is waiting in the open game."))
        return 0
    collector.hold()  # Until the first frame.
    try:
        _open(options, profile, target, link)
    finally:
        collector.release()
    return 0


def _open(
    options: argparse.Namespace, profile: Profile, target: Target | None, link: str | None
) -> None:
    # Only now: `--help` and a mistyped argument should not wait for the graphics to load.
    from game.stage.display import DisplayError, display_problem

    if problem := display_problem():
        raise _to_the_terminal(problem)
    from game import launch

    windowed = options.windowed or options.size is not None
    try:
        launch.run(windowed=windowed, size=options.size, join=target, link=link, profile=profile)
    except DisplayError as error:
        raise _to_the_terminal(str(error)) from None


def _to_the_terminal(problem: str) -> Failure:
    advice = _(
        "You can still play in this terminal: `parlour host estates --bots 3` against bots, "
        "or `parlour list` and `parlour join CODE` with friends."
    )
    return Failure(f"{problem}\n{advice}")
