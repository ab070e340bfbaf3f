"""`parlour ladder`: a server's ratings, best first."""

import argparse

from game.cli import arguments, console, online, profiles
from game.i18n import _, number
from game.store.identity import fingerprint
from game.words import ranked as words
from game.words.manners import word_filter
from net.manners import WordFilter
from net.server.ranked.messages import LADDER_PAGE, GetLadder, Ladder, Rung


def add_arguments(parser: argparse.ArgumentParser) -> None:
    online.add_server_flag(parser, "show the ladder of", required=True)
    arguments.add_page(parser, f"{LADDER_PAGE} players")
    arguments.add_json(parser)


def run(options: argparse.Namespace) -> int:
    profile = profiles.open_profile(with_key=True)
    names = word_filter(profile.settings.word_filter)
    with online.connected(options, profile) as connection:
        online.require_ranked(connection)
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
            "key": rung.key.hex(),
            "fingerprint": fingerprint(rung.key),
            "rating": rung.rating,
            "change": rung.gain,
            "games": rung.games,
            "wins": rung.wins,
        }

    recent = [
        {
            "date": console.moment(rated.at),
            "place": own.place,
            "before": own.before,
            "after": own.after,
        }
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
