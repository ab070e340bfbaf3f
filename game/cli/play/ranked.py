"""`parlour join --queue`: wait for a ranked table, and tell what the game did to the ratings."""

import argparse
import time
from contextlib import suppress

from game.cli import console, online
from game.cli.console import Failure
from game.cli.play import terminal
from game.i18n import _, number
from game.online.connection import Connection, Refusal
from game.online.status import status_advice
from game.store.profile import Profile
from game.store.servers import ServerList
from game.words import ranked as words
from net.manners import WordFilter
from net.server.ranked.messages import GetRated, JoinQueue, Queue, Rated
from net.server.tables.messages import Ticket
from net.table.mirror import Mirror

RATING_SECONDS = 45.0
"""How long to wait for the ratings from a server that went away as the game ended."""
_PASSING = ("not_connected", "not_answered", "too_fast")
_HOPEFUL = ("online", "connecting", "unreachable")


def tell_ratings_afresh(options: argparse.Namespace, profile: Profile, mirror: Mirror) -> None:
    """After a ranked game that was resumed, which has no link to its server's services."""
    key = mirror.lobby.host if mirror.lobby else None
    server = next((each for each in ServerList(profile.folder).servers if each.key == key), None)
    if server is None:
        _warn_of_no_ratings()
        return
    asked = argparse.Namespace(server=server.address, player=options.player)
    names = terminal.visitor(options, profile).words
    try:
        with online.connected(asked, profile) as connection:
            Seeker(connection, names, as_json=options.json).tell_ratings(mirror)
    except Failure:
        _warn_of_no_ratings()


def _warn_of_no_ratings() -> None:
    console.warn(_("The new ratings have not come. See them later with parlour ladder."))


class Seeker:
    """One player's way through the queue."""

    def __init__(self, connection: Connection, names: WordFilter, *, as_json: bool) -> None:
        self._connection, self._names, self._as_json = connection, names, as_json
        self._shown: object = None
        self._has_given_up = False

    def give_up(self) -> None:
        self._has_given_up = True

    def wait_for_table(self) -> Ticket | None:
        """None after `give_up`. A lost place is taken again. Raises `Failure` or `Refusal`."""
        connection = self._connection
        online.require_ranked(connection)
        if not self._as_json:
            console.say(_("Waiting for a ranked table. Ctrl-C leaves the queue."))
        queue: Queue | None = None
        while not (queue and queue.ticket):
            if self._has_given_up:
                return None
            if connection.status not in _HOPEFUL:
                raise Failure(status_advice(connection))
            queue = self._join() if queue is None and connection.is_online else self._follow(queue)
            if queue and not queue.ticket:
                self._show(queue)
        if self._as_json:
            console.say_json({"event": "matched", "code": queue.ticket.code})
        else:
            console.say(_("Your table is ready."), words.start_words(), words.absence_words())
        return queue.ticket

    def tell_ratings(self, mirror: Mirror) -> None:
        rated = self._rated(mirror.lobby.id) if mirror.lobby else None
        if rated is None:
            _warn_of_no_ratings()
            return
        changes = [(self._names.mask(change.name), change) for change in rated.changes]
        if self._as_json:
            rows = [
                {"name": name, "place": each.place, "before": each.before, "after": each.after}
                for name, each in changes
            ]
            seat = next(iter(mirror.seats), None)
            console.say_json({"event": "rated", "seat": seat, "ratings": rows})
            return
        lines = [
            (f"  {name}", number(each.after), words.gain_words(each.gain))
            for name, each in sorted(changes, key=lambda pair: pair[1].place)
        ]
        console.say("", _("Ratings"), *console.columns(lines))

    def _join(self) -> Queue | None:
        self._shown = None
        self._connection.poll()
        try:
            return self._connection.call(JoinQueue())
        except Refusal as refusal:
            if refusal.code not in _PASSING:
                raise
        self._connection.wait()
        return None

    def _follow(self, queue: Queue | None) -> Queue | None:
        """The queue after a short wait. None if this link is no longer in it."""
        greeted = self._connection.greeted
        for push in self._connection.wait():
            if isinstance(push, Queue) and push.ticket is None and push.waited is None:
                raise Failure(_("You joined the queue again from somewhere else."))
            queue = push if isinstance(push, Queue) else queue
            if queue and queue.ticket:
                return queue
        is_same_link = self._connection.is_online and self._connection.greeted is greeted
        if queue and not is_same_link:
            console.warn(_("The server was lost. You will join the queue again when it is back."))
        return queue if is_same_link else None

    def _show(self, queue: Queue) -> None:
        gist = queue if self._as_json else (queue.size, queue.window is None)
        if gist == self._shown:
            return
        self._shown = gist
        if self._as_json:
            figures = {"size": queue.size, "waited": queue.waited, "window": queue.window}
            console.say_json({"event": "queue", **figures})
        else:
            console.say(f"{words.size_words(queue)} · {words.search_words(queue)}")

    def _rated(self, table: bytes) -> Rated | None:
        give_up = time.monotonic() + RATING_SECONDS
        while time.monotonic() < give_up:
            with suppress(Refusal):
                if rated := self._connection.call(GetRated(table)):
                    return rated
            self._connection.wait()
        return None
