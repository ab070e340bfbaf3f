"""Comings and goings at a host: who is let in, and what becomes of the seats of those who go."""

import hmac
from collections.abc import Callable

from net import limits, link, wire
from net.link import CloseReason, Key, Links
from net.table import records, seating
from net.table.audience import Audience
from net.table.clocks import earliest
from net.table.door import Caller, Lock
from net.table.ledger import Ledger
from net.table.lobby import Lobby
from net.table.news import Happening, Notice, Said
from net.table.reasons import Denial
from net.table.records import Origin


class Reception:
    """Begins with everyone in the ledger absent. `on_welcome` hears of each device let in."""

    def __init__(
        self,
        links: Links,
        ledger: Ledger,
        audience: Audience,
        on_welcome: Callable[[Caller, float], None],
        now: float,
    ) -> None:
        self._links, self._ledger, self._audience = links, ledger, audience
        self._on_welcome = on_welcome
        self._callers = audience.callers
        self._lock = Lock()
        self._absent: dict[Key, float] = {}
        """When each device that dropped out of the lobby loses its seats."""
        for key in dict.fromkeys(who.key for who in (*self.lobby.players, *self.lobby.gallery)):
            if key:
                self._depart(key, now, on_purpose=False)

    @property
    def lobby(self) -> Lobby:
        return self._ledger.lobby

    def open(self, event: link.Opened, now: float) -> None:
        deadline = now + limits.HELLO_SECONDS
        self._callers[event.link] = Caller(event.link, event.key, event.address.host, deadline)

    def greet(self, caller: Caller, data: bytes, now: float) -> None:
        """Take a link's first message. Raises `Nonsense`."""
        if wire.decode(data, wire.Greeting).protocol == wire.PROTOCOL:
            caller.hello = wire.decode(data, wire.Hello)
            self._answer_hello(caller, caller.hello, now)
        else:
            self._links.send(caller.link, wire.encode(wire.OtherVersion(wire.VERSION)))
            self.drop(caller, "other_version", now)

    def tick(self, now: float) -> None:
        for caller in list(self._callers.values()):
            if caller.link not in self._callers or caller.admitted or now < caller.deadline:
                continue
            if caller.hello:
                self._answer_hello(caller, caller.hello, now)
            else:
                self.drop(caller, CloseReason.TOO_SLOW, now)
        for key in [key for key, until in self._absent.items() if now >= until]:
            del self._absent[key]
            if self.lobby.stage == "lobby":
                self._depart(key, now, on_purpose=True)

    def next_timer(self) -> float | None:
        outside = (caller for caller in self._callers.values() if not caller.admitted)
        return earliest([*self._absent.values(), *(caller.deadline for caller in outside)])

    def arrange(self, lobby: Lobby, origin: Origin | None = None) -> None:
        lobby = seating.settled(lobby, self._ledger.rules)
        if lobby != self.lobby:
            self._ledger.write(records.Arranged(lobby), origin)
            self._audience.tell_lobby()

    def say(self, line: Said | Notice, origin: Origin | None = None) -> None:
        self._ledger.write(records.Chatted(line), origin)
        self._audience.tell_all(line)

    def drop(self, caller: Caller, reason: str, now: float) -> None:
        self._links.close(caller.link, reason)
        self.forget(caller, now, on_purpose=True)

    def forget(self, caller: Caller, now: float, *, on_purpose: bool) -> None:
        del self._callers[caller.link]
        if caller.admitted:
            self._depart(caller.key, now, on_purpose=on_purpose)

    def _answer_hello(self, caller: Caller, hello: wire.Hello, now: float) -> None:
        ledger, key = self._ledger, caller.key
        known = self.lobby.person(key)
        is_trusted = known or key == self.lobby.host
        try:
            if hello.table not in (None, self.lobby.id):
                raise Denial("other_table")
            if ledger.password and not (
                is_trusted or hmac.compare_digest(hello.secret, ledger.secret)
            ):
                caller.deadline = self._lock.opens_at(caller.source)
                if now < caller.deadline:
                    return
                self._lock.try_password(ledger.password, hello.password, caller.source, now)
            lobby = seating.admit(self.lobby, key, hello)
        except Denial as denial:
            self.drop(caller, denial.code, now)
            return
        for earlier in [other for other in self._audience if other.key == key]:
            del self._callers[earlier.link]
            self._links.close(earlier.link, "replaced")
        self._absent.pop(key, None)
        self.arrange(lobby)
        self._welcome(caller, now)
        self._notice("back" if known else "watching" if hello.watch else "joined", key)

    def _welcome(self, caller: Caller, now: float) -> None:
        ledger, audience = self._ledger, self._audience
        caller.admitted, caller.handled = True, ledger.handled.get(caller.key, 0)
        is_owner = caller.key == self.lobby.host
        self._links.limit(
            caller.link, limits.MAX_VIEW_BYTES if is_owner else limits.MAX_MESSAGE_BYTES
        )
        addresses = self._links.addresses[: limits.MAX_ADDRESSES]
        audience.tell(caller, wire.Welcome(ledger.epoch, caller.handled, ledger.secret, addresses))
        audience.tell(caller, wire.LobbyIs(self.lobby))
        for line in ledger.chat:
            audience.tell(caller, line)
        self._on_welcome(caller, now)

    def _notice(self, what: Happening, key: Key) -> None:
        if who := self.lobby.person(key):
            self.say(Notice(what, who.name))

    def _depart(self, key: Key, now: float, *, on_purpose: bool) -> None:
        """A seat is kept all through a game, and for a while in the lobby if the link was lost."""
        lobby = self.lobby
        keeps_seat = lobby.seats_of(key) and not (on_purpose and lobby.stage == "lobby")
        self._notice("away" if keeps_seat and not on_purpose else "left", key)
        if keeps_seat:
            self._absent[key] = now + limits.AWAY_SECONDS
            self.arrange(seating.mark_away(lobby, key, away=True))
        else:
            self.arrange(seating.without(lobby, key))
