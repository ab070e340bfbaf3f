"""`parlour history`: this profile's finished games."""

import argparse
import time
from typing import get_args

from engine.games import GAMES
from game.cli import arguments, console, profiles
from game.cli.console import Failure
from game.i18n import N_, _
from game.store.games.history import PAGE_SIZE, History, HistoryError, Outcome, PastGame

OUTCOMES = {"won": N_("Won"), "lost": N_("Lost"), "drawn": N_("Drawn"), "watched": N_("Watched")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("words", nargs="*", metavar="WORD", help="in a player's name, a title or a mod")
    add("--result", choices=get_args(Outcome), help="only games that ended so for you")
    add("--game", choices=list(GAMES), help="only games of this kind")
    arguments.add_page(parser, f"{PAGE_SIZE} games, newest first,")
    arguments.add_json(parser)


def run(options: argparse.Namespace) -> int:
    profiles.open_profile()
    history, number, text = History(), options.page - 1, " ".join(options.words)
    try:
        page = history.page(number, text=text, outcome=options.result, game=options.game)
    except HistoryError as error:
        raise Failure(str(error)) from None
    games = page.games if page.number == number else ()
    if options.json:
        console.say_json([_as_json(history, game) for game in games])
    elif games:
        heading = (_("Date"), _("Game"), _("Result"), _("Length"), _("Players"), _("Recording"))
        console.say(*console.columns([heading, *(_as_row(history, game) for game in games)]))
        if page.pages > 1:
            console.say(_("Page {page} of {pages}.", page=options.page, pages=page.pages))
    elif page.total:
        console.say(_("The last page is {pages}.", pages=page.pages))
    elif text or options.result or options.game:
        console.say(_("No finished game fits."))
    else:
        console.say(_("No game has been finished yet."))
    return 0


def _as_json(history: History, game: PastGame) -> dict[str, object]:
    return {
        "id": game.id,
        "game": game.game,
        "date": console.moment(game.started),
        "seconds": game.seconds,
        "name": game.title,
        "mods": game.mods,
        "players": [who.name for who in game.players],
        "seats": game.seats,
        "result": game.outcome,
        "winners": game.result.winners,
        "by": game.result.by,
        "places": game.result.places,
        "audit": game.audit,
        "journal": str(history.file(game.id)),
    }


def _as_row(history: History, game: PastGame) -> tuple[object, ...]:
    by_place = sorted(zip(game.result.places, (who.name for who in game.players), strict=True))
    return (
        time.strftime("%Y-%m-%d %H:%M", time.localtime(game.started)),
        game.game,
        _(OUTCOMES[game.outcome]),
        "{}:{:02}".format(*divmod(game.seconds, 60)),
        ", ".join(name for _place, name in by_place),
        history.file(game.id),
    )
