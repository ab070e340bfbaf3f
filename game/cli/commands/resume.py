"""`parlour resume`: go back to an unfinished game, as its host or as a guest."""

import argparse
import re
from functools import partial

from game.cli import console, profiles
from game.cli.console import Failure
from game.cli.play import terminal
from game.i18n import _
from game.store.games.journals import JournalError, Journals, Unfinished
from game.store.profile import Profile
from game.store.servers import ServerList
from game.table.keeper import Keeper
from game.table.session import Session
from game.words.keeping import progress_words, saved_words
from net.table.mirror import Mirror


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("code", nargs="?", metavar="CODE", help="the table's code (default: the latest game)")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="only show the unfinished games")
    instead.add_argument("--discard", action="store_true", help="delete the game called CODE")
    terminal.add_port_flag(parser)
    terminal.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    profile = profiles.open_profile(with_key=not (options.list or options.discard))
    journals = Journals(profile.folder)
    games = journals.unfinished()
    for game in games:
        if game.problem and (options.list or not game.opens):
            console.warn(_("In {path}: {problem}", path=journals.folder, problem=game.problem))
    whole = [game for game in games if game.opens]
    if options.list:
        _list(whole, as_json=options.json)
        return 0
    if options.discard and not options.code:
        raise Failure(_("Give the code of the game to discard. --list shows them."))
    game = _choose(whole, options.code)
    try:
        if options.discard:
            journals.discard(game)
            return 0
        if game.label.lan:
            profiles.need_network(profile)
        keeper = Keeper(journals, journals.open(game.path))
    except JournalError as error:
        raise Failure(str(error)) from None
    if options.deck:
        console.warn(_("The game goes on with the deck that it began with."))
    options.watch |= game.label.watching
    if not options.json:
        console.say(_("Going back to {game}.", game=", ".join(filter(None, _row(game)[:4]))))
    visitor, servers = terminal.visitor(options, profile), ServerList(profile.folder).servers
    session = Session.resume(profile.identity, visitor, keeper.shelf, servers)
    after_game = partial(_tell_ratings, options, profile)
    return terminal.play(session, keeper, profile, options, after_game=after_game)


def _tell_ratings(options: argparse.Namespace, profile: Profile, mirror: Mirror) -> None:
    if mirror.is_ranked:
        from game.cli.play import (
            ranked,  # The server's code is slow to load, and seldom needed here.
        )

        ranked.tell_ratings_afresh(options, profile, mirror)


def _choose(games: list[Unfinished], code: str | None) -> Unfinished:
    if not games:
        raise Failure(_("There is no unfinished game to go back to."))
    wanted = re.sub(r"[\s-]", "", code or "").upper()
    for game in games:
        if code is None or game.label.code == wanted:
            return game
    codes = ", ".join(game.label.code for game in games)
    raise Failure(
        _("No unfinished game has the code {code}. Try {codes}.", code=repr(code), codes=codes)
    )


def _row(game: Unfinished) -> tuple[str, ...]:
    label = game.label
    when, players = saved_words(game.saved), ", ".join(label.players)
    return label.code, label.game, progress_words(label), when, label.title, players


def _list(games: list[Unfinished], *, as_json: bool) -> None:
    if as_json:
        console.say_json([_described(game) for game in games])
    else:
        console.say(*console.columns([*map(_row, games)]) if games else [_("No unfinished games.")])


def _described(game: Unfinished) -> dict[str, object]:
    label = game.label
    return {
        "code": label.code,
        "name": label.title,
        "game": label.game,
        "players": label.players,
        "round": label.round,
        "saved": console.moment(game.saved),
        "journal": str(game.path),
    }
