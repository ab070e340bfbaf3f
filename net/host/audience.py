"""The one way out of a host: each device gets its own share, and only of what is committed."""

from collections import deque
from collections.abc import Iterator

from msgspec import Raw

from engine.match import digest
from engine.rules import Viewer
from net import wire
from net.host.door import Caller
from net.host.ledger import AnyMatch, Ledger, Recent
from net.limits import DIGEST_EVERY
from net.link import Key, LinkId, Links
from net.table.news import Path, Proposal


class Audience:
    """Holds each message until every record written before it is committed."""

    def __init__(self, links: Links, ledger: Ledger) -> None:
        self._links, self._ledger = links, ledger
        self.callers: dict[LinkId, Caller] = {}
        self._held: deque[tuple[int, LinkId, bytes]] = deque()
        self._lobby_told = ledger.lobby
        self._last_view = b"", b""

    def __iter__(self) -> Iterator[Caller]:
        return (caller for caller in self.callers.values() if caller.admitted)

    def tell(self, caller: Caller, message: wire.FromHost) -> None:
        self._hold(caller, wire.encode(message))

    def tell_all(self, message: wire.FromHost) -> None:
        data = wire.encode(message)
        for caller in self:
            self._hold(caller, data)

    def tell_lobby(self) -> None:
        """Tell everyone, if the lobby has changed."""
        if self._ledger.lobby != self._lobby_told:
            self._lobby_told = self._ledger.lobby
            self.tell_all(wire.LobbyIs(self._lobby_told))

    def tell_view(self, caller: Caller, state: object, seq: int, at: int = 0) -> None:
        """`at` is the milliseconds of play so far."""
        ledger = self._ledger
        viewer = ledger.lobby.viewer(caller.key)
        view, recap = wire.raw(ledger.rules.view(state, viewer)), self._recap(viewer, seq)
        data = wire.encode(wire.View(ledger.lobby.match, seq, ledger.epoch, view, recap, at))
        if caller.key != ledger.lobby.hosted_on:
            # Everyone's first view is the same, and a large one takes a while to pack.
            if data != self._last_view[0]:
                self._last_view = data, wire.deflated(data)
            data = self._last_view[1]
        self._hold(caller, data)

    def tell_entry(self, match: AnyMatch) -> None:
        """Show the latest entry."""
        packed: dict[Viewer, bytes] = {}
        for caller in self:
            viewer = self._ledger.lobby.viewer(caller.key)
            if viewer not in packed:
                packed[viewer] = wire.encode(self._entry(match, viewer, self._ledger.recent[-1]))
            self._hold(caller, packed[viewer])

    def tell_missed(self, caller: Caller, match: AnyMatch) -> bool:
        """Show a returning device the entries since its last, unless they are too many."""
        ledger, seen = self._ledger, caller.hello and caller.hello.seen
        if not seen or seen[0] != ledger.lobby.match:
            return False
        missed = [recent for recent in ledger.recent if recent.seq > seen[1]]
        if len(missed) != match.seq - seen[1]:
            return False
        for recent in missed:
            self.tell(caller, self._entry(match, ledger.lobby.viewer(caller.key), recent))
        return True

    def shown(self, latest: int) -> int:
        """The last entry that every connected player's screen has shown."""
        lobby = self._ledger.lobby
        return min((c.shown for c in self if lobby.seats_of(c.key)), default=latest)

    def pulse(self, proposal: Proposal | None, only: Caller | None = None) -> None:
        trips = {caller.key: self._round_trip(caller) for caller in self}
        seats = tuple(trips.get(w.key) if w and w.key else None for w in self._ledger.lobby.seats)
        paths = self._paths() if self._ledger.lobby.via else ()
        for caller in [only] if only else self:
            pulse = wire.Pulse(self._ledger.epoch, trips[caller.key], seats, paths, proposal)
            self._links.send_datagram(caller.link, wire.encode(pulse))

    def relay(self, sender: Caller, live: wire.Live) -> None:
        """Pass a player's gesture to everyone else. It changes nothing, so it waits for nothing."""
        lobby = self._ledger.lobby
        is_current = lobby.stage == "playing" and live.match == lobby.match
        if is_current and sender.admitted and live.gesture.seat in lobby.seats_of(sender.key):
            data = wire.encode(live)
            for caller in self:
                if caller is not sender:
                    self._links.send_datagram(caller.link, data)

    def release(self) -> None:
        """Send all that is now committed."""
        committed = self._ledger.journal.committed
        while self._held and self._held[0][0] <= committed:
            _, link, data = self._held.popleft()
            self._links.send(link, data)

    def _hold(self, caller: Caller, data: bytes) -> None:
        self._held.append((len(self._ledger.journal.records), caller.link, data))

    def _recap(self, viewer: Viewer, seq: int) -> tuple[tuple[int, int, Raw], ...]:
        if (recaps := self._ledger.rules.recaps) is None:
            return ()
        return tuple(
            (recent.seq, recent.at, wire.raw(events))
            for recent in self._ledger.recent
            if recent.seq <= seq and (events := [*filter(recaps, recent.shown.get(viewer, ()))])
        )

    def _entry(self, match: AnyMatch, viewer: Viewer, recent: Recent) -> wire.Entry:
        ledger = self._ledger
        is_checked = match.seq % DIGEST_EVERY == 0 or ledger.lobby.stage == "finished"
        # To name a time-out to others would give away a bid of 0, or a vote against.
        is_own = recent.timed_out in viewer
        return wire.Entry(
            ledger.lobby.match,
            recent.seq,
            recent.epoch,
            wire.raw(recent.shown[viewer]),
            digest(match.view(viewer)) if is_checked and recent.seq == match.seq else None,
            recent.timed_out if is_own else None,
            wire.raw(match.entries[recent.seq - 1].command) if is_own else wire.NIL,
        )

    def _paths(self) -> tuple[Path | None, ...]:
        paths: dict[Key | None, Path] = {
            caller.key: "relayed" if address.is_relayed else "direct"
            for caller in self
            if (address := self._links.address_of(caller.link))
        }
        return tuple(paths.get(who.key) if who else None for who in self._ledger.lobby.seats)

    def _round_trip(self, caller: Caller) -> int | None:
        seconds = self._links.round_trip(caller.link)
        return None if seconds is None else round(seconds * 1000)
