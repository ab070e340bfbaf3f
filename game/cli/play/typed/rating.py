"""The typed `rate`: tell a server's operator how a game was."""

import argparse

from game.cli import online
from game.cli.console import Failure
from game.cli.dialects.dialect import Verb, mistake
from game.cli.lines import Rejected
from game.cli.play.typed.answers import Verbs
from game.i18n import N_, _
from game.online.feedback import THANKS
from game.store.profile import Profile
from game.store.servers import KnownServer, ServerList
from game.words.online import refusal_words
from net.server.feedback import messages
from net.server.feedback.messages import Played, Rate, Unrated
from net.table.lobby import tidy
from net.table.mirror import Mirror

RATINGS = [str(rating) for rating in range(1, messages.BEST_RATING + 1)]


def invitation(mirror: Mirror) -> list[str]:
    """What to say at the end of a game."""
    if not (mirror.seats and _server_of(mirror)):
        return []
    return [_("How was it? Type rate, 1 to 5, and any comment for the server’s operator.")]


def send(options: argparse.Namespace, game: Played | None, rating: int, comment: str) -> None:
    """With no game, the latest that is unrated. Raises `Failure`."""
    if len(comment := tidy(comment)) > messages.MAX_COMMENT_CHARACTERS:
        raise Failure(refusal_words("long_comment"))
    with online.connected(options) as connection:
        if (game := game or next(iter(connection.call(Unrated())), None)) is None:
            raise Failure(_("You have no game from the last day to rate on that server."))
        connection.call(Rate(game, rating, comment))


def _server_of(mirror: Mirror) -> KnownServer | None:
    """The added server that hosts this table, or through which it is reached."""
    if not (mirror.lobby and mirror.entered and mirror.entered.invite):
        return None
    key = (mirror.lobby.via or mirror.entered.invite).key
    return next((each for each in ServerList(Profile().folder).servers if each.key == key), None)


def _typed(mirror: Mirror, rest: str) -> list[str]:
    rating, _space, comment = rest.partition(" ")
    lobby, server = mirror.lobby, _server_of(mirror)
    if not (lobby and server):
        raise Rejected("not_offered", _("Only games on one of your servers can be rated."))
    if lobby.stage == "playing" or not lobby.match:
        raise Rejected("not_offered", _("A game can be rated once it is over."))
    if (rating := rating.rstrip(".,:").removesuffix("/5")) not in RATINGS:
        raise mistake(_("Write it like this: rate 4 A close finish. 1 is worst, and 5 best."))
    person = lobby.person(mirror.entered.key) if mirror.entered else None
    options = argparse.Namespace(server=server.address, player=person and person.name)
    try:
        send(options, Played(lobby.id, lobby.match), int(rating), comment)
    except Failure as failure:
        raise Rejected("not_offered", str(failure)) from None
    return [_(THANKS)]


VERBS: Verbs = {
    "rate": Verb("1-5 [TEXT]", N_("After a game on a server, tell its operator how it was"), _typed)
}
