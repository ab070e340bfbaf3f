"""`parlour ladder`: a server's ratings, best first."""

import argparse

from game.cli import common, console, online
from game.cli.console import Failure
from game.cli.ranked import require_ranked
from game.i18n import _, number
from game.store.identity import fingerprint
from game.words import ranked as words
from game.words.manners import word_filter
from net.manners import WordFilter
from net.server.ranked.messages import LADDER_PAGE, GetLadder, Ladder, Rung

MAX_PAGE = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    online.add_server_flag(parser, "show the ladder of")
    description = f"which {LADDER_PAGE} players to show (default: 1)"
    parser.add_argument("--page", type=_page, default=1, metavar="N", help=description)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _page(text: str) -> int:
    if not (text.isdecimal() and len(text) < len(str(MAX_PAGE)) and int(text)):
        raise argparse.ArgumentTypeError(f"a page is a number from 1 to {MAX_PAGE - 1}")
    return int(text)


def run(options: argparse.Namespace) -> int:
    if options.server is None:
        raise Failure(_("Name the server with --server."))
    profile = common.open_profile(with_key=True)
    names = word_filter(profile.settings.word_filter)
    with online.connected(options, profile) as connection:
        require_ranked(connection)
        ladder = connection.call(GetLadder((options.page - 1) * LADDER_PAGE))
    if options.json:
        console.say_json(_as_json(ladder, names))
        return 0
    if ladder.rungs:
        heading = ("", _("Player"), _("Rating"), _("Last game"), _("Games"), _("Wins"), "")
        rows = [_as_row(rung, names, rung.key == ladder.own.key) for rung in ladder.rungs]
        console.say(*console.columns([heading, *rows]), "")
    own = _("Your rating is {rating}", rating=number(ladder.own.rating))
    console.say(f"{own} · {words.place_words(ladder.own, ladder.players)}")
    return 0


def _as_row(rung: Rung, names: WordFilter, is_own: bool) -> tuple[object, ...]:
    figures = (number(rung.rating), words.gain_words(rung.gain), rung.games, rung.wins)
    return (rung.place, names.mask(rung.name), *figures, _("you") if is_own else "")


def _as_json(ladder: Ladder, names: WordFilter) -> dict[str, object]:
    def row(rung: Rung) -> dict[str, object]:
        return {
            "place": rung.place,
            "name": names.mask(rung.name),
            "fingerprint": fingerprint(rung.key),
            "rating": rung.rating,
            "change": rung.gain,
            "games": rung.games,
            "wins": rung.wins,
        }

    recent = [
        {"finished": rated.at, "place": own.place, "before": own.before, "after": own.after}
        for rated in ladder.recent
        if (own := rated.change_of(ladder.own.key))
    ]
    return {
        "game": ladder.game,
        "players": ladder.players,
        "ladder": [row(rung) for rung in ladder.rungs],
        "you": row(ladder.own),
        "recent": recent,
    }
