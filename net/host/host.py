"""The host: checks, orders and records all that the devices at a table ask for."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from engine.files import FileRef
from engine.rules import Refusal, Seat
from net import limits, link, wire
from net.discovery.advert import Advert
from net.host import seating
from net.host.audience import Audience
from net.host.clerk import Clerk
from net.host.dealer import Dealer, begin
from net.host.door import Caller
from net.host.draw import Draw
from net.host.ledger import Ledger
from net.host.reception import Reception
from net.link import CloseReason, Entropy, Key, LinkEvent, LinkId, Links
from net.manners import NO_FILTER, WordFilter
from net.table import records, requests
from net.table.lobby import Lobby, tidy
from net.table.news import Proposal
from net.table.reasons import Denial
from net.table.records import Journal, Origin
from net.table.thinking import Thinker
from net.timing import earliest

HEAVY_COST = 10
"""Views and kits are large, so asking for one or sending one counts as this many commands."""

Usher: TypeAlias = Callable[[Key, requests.HostRequest], requests.HostRequest | None]
"""Sees each request first, and gives the one to grant, or None for none. It may raise `Denial`."""


def _is_kit(message: object) -> bool:
    return isinstance(message, wire.Ask) and isinstance(message.request, requests.Bring)


class Host:
    """A `Node` that serves the table in a journal, new or long under way."""

    def __init__(
        self,
        links: Links,
        journal: Journal,
        entropy: Entropy,
        now: float,
        words: WordFilter = NO_FILTER,
        thinker: Thinker | None = None,
        *,
        is_unattended: bool = False,
        usher: Usher = lambda _key, request: request,
    ) -> None:
        self._usher, self._is_starting = usher, False
        self._thinker, self._is_unattended = thinker, is_unattended
        self._links = links
        self.ledger = Ledger(journal)
        has_taken_over = isinstance(journal.records[-1].change, records.Succeeded)
        self._audience = Audience(links, self.ledger)
        self._callers = self._audience.callers
        self._draw = Draw(self.ledger, self._audience, entropy)
        self._pulse_at = now
        self.proposal: Proposal | None = None
        self.needs_outsiders = False
        """Whether nothing can be committed without members who have lost their seats."""
        self._dealer: Dealer | None = None
        self._reception = Reception(links, self.ledger, self._audience, self._catch_up, now, words)
        self._clerk = Clerk(self.ledger, self._reception, words, entropy)
        if self.lobby.stage == "playing":
            self._dealer = self._new_dealer(now)
            if has_taken_over:
                self._dealer.open_epoch(now)

    @property
    def lobby(self) -> Lobby:
        return self.ledger.lobby

    @property
    def round(self) -> int:
        match = self.ledger.match
        return self.ledger.rules.round(match.state) if match else 0

    def advert(self, key: Key) -> Advert:
        """What the device with this key should announce."""
        lobby = self.lobby
        owner = lobby.person(lobby.host)
        return Advert(
            id=lobby.id,
            code=lobby.code,
            key=key,
            epoch=self.ledger.epoch,
            name=lobby.settings.title or (owner.name if owner else lobby.code),
            game=lobby.game,
            players=len(lobby.players),
            seats=len(lobby.seats),
            colours=tuple(who.colour for who in lobby.players),
            spectators=len(lobby.gallery),
            spectators_allowed=lobby.settings.spectators,
            mods=lobby.settings.mods,
            format=lobby.choices.get("format", ""),
            version=wire.VERSION,
            password=lobby.password,
            started=lobby.stage != "lobby",
            round=self.round,
        )

    def on_link(self, event: LinkEvent, now: float) -> None:
        if isinstance(event, link.Opened):
            self._reception.open(event, now)
        elif caller := self._callers.get(event.link):
            try:
                self._hear(caller, event, now)
            except wire.Nonsense:
                self._reception.drop(caller, CloseReason.NONSENSE, now)
        self._advance(now)

    def tick(self, now: float) -> None:
        for caller in list(self._audience):
            if caller.link in self._callers:
                self._serve(caller, now)
        self._reception.tick(now)
        if now >= self._pulse_at and self.lobby.served:
            self._pulse_at = now + limits.SERVED_TICK_SECONDS
        elif now >= self._pulse_at:
            self._pulse_at = now + limits.HEARTBEAT_SECONDS
            self._audience.pulse(self.proposal)
        self._advance(now)

    def next_timer(self) -> float | None:
        callers, dealer = self._callers.values(), self._active_dealer()
        return earliest(
            [
                self._pulse_at,
                dealer.next_timer() if dealer else None,
                self._reception.next_timer(),
                *(c.commands.next_at for c in callers if c.waiting and c.key != self.lobby.host),
            ]
        )

    def caller(self, link_id: LinkId) -> Caller | None:
        return self._callers.get(link_id)

    @property
    def guests(self) -> tuple[LinkId, ...]:
        """The links of the other devices that have been let in."""
        own = self.lobby.hosted_on
        return tuple(caller.link for caller in self._audience if caller.key != own)

    @property
    def links(self) -> tuple[LinkId, ...]:
        """All that it has, even of devices that are still at the door."""
        return tuple(self._callers)

    def kit_files(self) -> dict[FileRef, LinkId | None]:
        """The files that seats have brought, each with its owner's link."""
        if not self.ledger.kit_files:
            return {}
        links = {caller.key: caller.link for caller in self._audience}
        return {
            file: links.get(who.key or self.lobby.host)
            for who in self.lobby.players
            for file in self.ledger.kit_files.get(who.kit_number, ())
        }

    def drop(self, link_id: LinkId, reason: str, now: float) -> None:
        if caller := self._callers.get(link_id):
            self._reception.drop(caller, reason, now)

    def arrange(self, lobby: Lobby) -> None:
        """Change the lobby at nobody's request."""
        self._reception.arrange(lobby)

    def put_out(self, key: Key) -> None:
        """Expel a device at nobody's request. Unlike the host's doing, it is not for ever."""
        self._reception.put_out(key, None, for_good=False)

    def start_soon(self, now: float) -> None:
        """Start a match with whoever is seated, ready or not, once the seed has their parts."""
        self._is_starting = True
        self._advance(now)

    def forfeit(self, seat: Seat, now: float) -> None:
        """Resign for a player whose time to come back has run out."""
        if dealer := self._active_dealer():
            dealer.forfeit(seat, now)
        self._advance(now)

    def release(self) -> None:
        """Send all that the journal has committed by now."""
        self._audience.release()

    def see_off(self, key: Key, now: float) -> None:
        """Take note that the last host left on purpose."""
        self._reception.see_off(key, now)

    def close(self, reason: str) -> None:
        """Hang up on everyone."""
        self._audience.release()
        for caller in self._callers.values():
            self._links.close(caller.link, reason)
        self._callers.clear()

    def _active_dealer(self) -> Dealer | None:
        """No clock runs out and no bot acts while anything is waiting to be committed."""
        return self._dealer if self.lobby.stage == "playing" and self.ledger.is_committed else None

    def _advance(self, now: float) -> None:
        for caller in [c for c in self._audience if c.waiting and c.key == self.lobby.host]:
            self._serve(caller, now)
        lobby = self.lobby
        is_due = lobby.match == 0 and 0 < lobby.settings.start_at <= len(lobby.players)
        is_due = is_due and (lobby.served or any(c.key == lobby.host for c in self._audience))
        if (is_due or self._is_starting) and not self._draw.must_wait(now, force=True):
            # The lobby shows what is in the way, and the game starts once that is mended.
            with suppress(Denial):
                self._start(None, now, force=True)
        if dealer := self._active_dealer():
            dealer.tick(now)
        self._audience.release()

    def _hear(self, caller: Caller, event: LinkEvent, now: float) -> None:
        match event:
            case link.Closed():
                self._reception.forget(caller, now, on_purpose=event.reason == "left")
            case link.DatagramReceived():
                if caller.datagrams.take(now):
                    self._hear_datagram(caller, event.data, now)
            case link.Received() if caller.hello is None:
                self._reception.greet(caller, event.data, now)
            case link.Received():
                self._hear_message(caller, event.data, now)
            case _:
                raise wire.Nonsense("not expected on this link")

    def _hear_datagram(self, caller: Caller, data: bytes, now: float) -> None:
        if (message := wire.read(data, wire.Beat | wire.Live)) is None:
            return
        if isinstance(message, wire.Live):
            self._audience.relay(caller, message)
            return
        self._reception.hear_beat(caller, now)
        if self.lobby.served and caller.admitted:
            # Packets are most of a server's work, and this one must go anyway, to acknowledge.
            self._audience.pulse(None, caller)
        if self.ledger.match and message.match == self.lobby.match:
            caller.shown = max(caller.shown, min(message.shown, self.ledger.match.seq))

    def _hear_message(self, caller: Caller, data: bytes, now: float) -> None:
        message = wire.read_from_guest(data)
        is_large = len(data) > limits.MAX_MESSAGE_BYTES and caller.key != self.lobby.hosted_on
        if is_large and not _is_kit(message):
            self._reception.drop(caller, CloseReason.TOO_LARGE, now)
            return
        if message is None:
            if not caller.unknown.take(now):
                self._reception.drop(caller, "flooding", now)
            return
        if not caller.admitted:
            raise wire.Nonsense("not let in yet")
        if isinstance(message, wire.Part) and caller.key == self.lobby.host:
            # At a served table, it must overtake the `Start` that waits for it.
            self._draw.add(caller.link, caller.key, message)
            return
        caller.waiting.append(message)
        self._serve(caller, now)
        is_flood = is_large and sum(map(_is_kit, caller.waiting)) > limits.MAX_PLAYERS
        if is_flood or len(caller.waiting) > limits.MAX_COMMANDS_WAITING:
            self._reception.drop(caller, "flooding", now)

    def _catch_up(self, caller: Caller, now: float) -> None:
        match = self.ledger.match
        self._refresh(caller, now, view=not (match and self._audience.tell_missed(caller, match)))

    def _refresh(self, caller: Caller, now: float, *, view: bool = True) -> None:
        dealer = self._dealer if self.lobby.stage == "playing" else None
        if view and (match := self.ledger.match):
            at = dealer.played_for(now) if dealer else self.ledger.played_for
            self._audience.tell_view(caller, match.state, match.seq, at)
        if dealer:
            dealer.tell_clocks(caller, now)

    def _serve(self, caller: Caller, now: float) -> None:
        """Take as many of a device's messages as its rate allows. The host's own has no limit."""
        while caller.waiting and not self._awaits_parts(caller, now):
            is_heavy = isinstance(caller.waiting[0], wire.Resync) or _is_kit(caller.waiting[0])
            cost = HEAVY_COST if is_heavy else 1
            if caller.key != self.lobby.hosted_on and not caller.commands.take(now, cost):
                return
            message = caller.waiting.popleft()
            if isinstance(message, wire.Resync):
                self._refresh(caller, now)
            elif isinstance(message, wire.Part):
                self._draw.add(caller.link, caller.key, message)
            elif isinstance(message, wire.LaterAsk):
                self._audience.tell(caller, wire.Answer(message.id, "unknown"))
            else:
                self._audience.tell(caller, self._answer(caller, message, now))

    def _awaits_parts(self, caller: Caller, now: float) -> bool:
        """The host's `Start`, and all that it asks after it, waits for the parts of the seed."""
        ask = caller.waiting[0]
        return (
            caller.key == self.lobby.host
            and isinstance(ask, wire.Ask)
            and isinstance(ask.request, requests.Start)
            and ask.id > caller.handled
            and self._draw.must_wait(now, force=ask.request.force)
        )

    def _answer(self, caller: Caller, ask: wire.Ask, now: float) -> wire.Answer:
        if ask.id > caller.handled:
            caller.handled = ask.id
            try:
                if (request := self._usher(caller.key, ask.request)) is not None:
                    self._grant(request, ask.match, (caller.key, ask.id), now)
            except Refusal as refusal:
                detail = tidy(refusal.detail) if isinstance(refusal, Denial) else ""
                return wire.Answer(ask.id, refusal.code, detail[: limits.MAX_CHAT_CHARACTERS])
        return wire.Answer(ask.id)

    def _grant(self, request: requests.HostRequest, match: int, origin: Origin, now: float) -> None:
        lobby = self.lobby
        if isinstance(request, requests.Play) and not (self._dealer and lobby.stage == "playing"):
            raise Denial("not_playing")
        if isinstance(request, requests.Play | requests.StandIn) and match != lobby.match:
            raise Denial("too_late")
        if isinstance(request, requests.Play):
            assert self._dealer is not None
            self._dealer.play(request, origin, now)
        elif isinstance(request, requests.Start):
            seating.require_host(lobby, origin[0])
            if self.needs_outsiders:  # A game would shut them out for good.
                raise Denial("not_ready")
            self._start(origin, now, force=request.force)
        else:
            self._clerk.grant(request, origin, now)
        self._audience.tell_lobby()

    def _start(self, origin: Origin | None, now: float, *, force: bool) -> None:
        begin(self.ledger, self._audience, self._draw, origin, force=force)
        self._dealer, self._is_starting = self._new_dealer(now), False

    def _new_dealer(self, now: float) -> Dealer:
        return Dealer(
            self.ledger, self._audience, now, self._thinker, is_unattended=self._is_unattended
        )
