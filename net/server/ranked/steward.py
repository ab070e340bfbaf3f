"""What a ranked table has in place of a host: it starts the game, and waits for nobody for ever."""

from functools import partial

from engine.rules import Seat
from net.link import Key
from net.server.ranked.messages import CALL_OFF_SECONDS, FEWEST, FORFEIT_SECONDS, START_SECONDS
from net.server.tables.hosted import HostedTable
from net.server.tables.service import Tables

LINGER_SECONDS = 60
"""How long a finished table stays once it is empty, for whoever was cut off at the end."""


class Steward:
    """It keeps only times, which start afresh with the server: its own absence costs nobody."""

    def __init__(self, tables: Tables, table: HostedTable, now: float) -> None:
        self._tables, self.table, self._since = tables, table, now
        self._last_here = dict.fromkeys(table.terms.players, now)
        self._out: set[Seat] = set()
        self._summoned: tuple[Key, ...] = ()

    def summon(self) -> None:
        """Its players have just been told of it, and so have no excuse."""
        self._summoned = self.table.terms.players

    def take_no_shows(self) -> list[Key]:
        """Those without whom the game began, or was called off."""
        table, lobby = self.table, self.table.lobby
        if lobby.stage == "lobby" and not table.is_closed:
            return []
        # Whoever was there when it should have started need not sit out the rest of the wait.
        waited = {key for key, at in self._last_here.items() if at >= self._since + START_SECONDS}
        came = table.present | waited if lobby.stage == "lobby" else lobby.couches
        summoned, self._summoned = self._summoned, ()
        return [key for key in summoned if key not in came]

    def expects(self, key: Key) -> bool:
        """Whether the game has yet to start with this person, or they are still in it."""
        lobby = self.table.lobby
        if key not in self._last_here or self.table.is_closed:
            return False
        return lobby.stage == "lobby" or any(map(self._is_in_play, lobby.seats_of(key)))

    def awaited(self) -> list[Key]:
        """Those who are expected, and are not there."""
        return [key for key in self._last_here.keys() - self.table.present if self.expects(key)]

    def look(self, now: float) -> None:
        table, lobby = self.table, self.table.lobby
        here = [who.key for who in lobby.players if who.key in table.present and not who.away]
        self._last_here.update((key, now) for key in here if key)
        if lobby.stage == "playing":
            self._resign_the_absent(now)
        elif lobby.stage == "finished":
            if table.empty_since is not None and now >= table.empty_since + LINGER_SECONDS:
                self._tables.close(table, "table_closed", now)
        elif len(here) >= FEWEST and now >= self._since + START_SECONDS:
            self._tables.begin(table, now)
        elif now >= self._since + CALL_OFF_SECONDS:
            self._tables.close(table, "called_off", now)

    def _resign_the_absent(self, now: float) -> None:
        """In the order in which they went, so the last to give up on a game wins it."""
        players = enumerate(self.table.lobby.players)
        heard = sorted((self._last_here[who.key], seat) for seat, who in players if who.key)
        if now < heard[0][0] + FORFEIT_SECONDS:
            return
        heard = [(at, seat) for at, seat in heard if self._is_in_play(seat)]
        at, seat = heard[0]
        # If nobody has come since a restart, there is no telling who is to blame.
        if now >= at + FORFEIT_SECONDS and heard[-1][0] > self._since:
            self._tables.run(self.table, partial(self.table.host.forfeit, seat, now), now)

    def _is_in_play(self, seat: Seat) -> bool:
        ledger = self.table.host.ledger
        if ledger.match is None or ledger.lobby.stage != "playing" or seat in self._out:
            return False
        options = ledger.rules.legal(ledger.match.view(frozenset({seat})), seat)
        if all(option.refusal for option in options):
            self._out.add(seat)
        return seat not in self._out
