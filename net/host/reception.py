"""Comings and goings at a host: who is let in, and what becomes of the seats of those who go."""

import hmac
from collections.abc import Callable

from msgspec.structs import replace

from net import limits, link, wire
from net.host import moves, seating
from net.host.audience import Audience
from net.host.door import Caller, Lock
from net.host.ledger import Ledger
from net.link import CloseReason, Key, Links
from net.manners import WordFilter
from net.table import records, requests
from net.table.lobby import Knock, Lobby
from net.table.news import Happening, Knocking, Notice, Said
from net.table.reasons import Denial
from net.table.records import Origin
from net.timing import earliest


class Reception:
    """Gives everyone in the ledger a moment to arrive. `on_welcome` hears of each device let in."""

    def __init__(
        self,
        links: Links,
        ledger: Ledger,
        audience: Audience,
        on_welcome: Callable[[Caller, float], None],
        now: float,
        words: WordFilter,
    ) -> None:
        self._links, self._ledger, self._audience = links, ledger, audience
        self._on_welcome, self._words = on_welcome, words
        self._callers = audience.callers
        self._lock = Lock()
        self._absent: dict[Key, float] = {}
        """When each device that is away loses its seats in the lobby, or is played for."""
        self._quiet: dict[Key, float] = {}
        """When each device that refused a swap may be asked again."""
        self.arrange(replace(self.lobby, knocks=()))
        self._time_silences(now)
        self._expected: dict[Key, float] = {}
        """When each device that was with the last host is taken to be away."""
        for who in (*self.lobby.players, *self.lobby.gallery):
            if who.key and who.away:
                self._absent[who.key] = now + limits.AWAY_SECONDS
            elif who.key:
                self._expected[who.key] = now + limits.RETURN_SECONDS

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

    def hear_beat(self, caller: Caller, now: float) -> None:
        """A dead link takes long to close, so in play it is the beats that say who is there."""
        if not caller.admitted or caller.key == self.lobby.hosted_on:
            return
        caller.away_at = now + limits.UNHEARD_SECONDS
        if (who := self.lobby.person(caller.key)) and who.away:
            self._absent.pop(caller.key, None)
            self.arrange(seating.mark_away(self.lobby, caller.key, away=False))
            self._notice("back", caller.key)

    def tick(self, now: float) -> None:
        for caller in list(self._audience):
            if caller.away_at is not None and now >= caller.away_at:
                caller.away_at = None
                if self.lobby.stage == "playing" and self.lobby.seats_of(caller.key):
                    self._depart(caller.key, now - limits.UNHEARD_SECONDS, on_purpose=False)
        for caller in list(self._callers.values()):
            if caller.link not in self._callers or caller.admitted or now < caller.deadline:
                continue
            if caller.knocking:
                self.drop(caller, "unanswered", now)
            elif caller.hello:
                self._answer_hello(caller, caller.hello, now)
            else:
                self.drop(caller, CloseReason.TOO_SLOW, now)
        for key in [key for key, until in self._expected.items() if now >= until]:
            del self._expected[key]
            self._depart(key, now, on_purpose=False)
        for key in [key for key, until in self._absent.items() if now >= until]:
            del self._absent[key]
            if self.lobby.stage == "lobby":
                self._depart(key, now, on_purpose=True)
            elif self.lobby.stage == "playing" and self._ledger.rules.plays_for_absent:
                self._play_for(key)
        for key in [key for key, until in self._quiet.items() if now >= until]:
            del self._quiet[key]
            self.arrange(_marked(self.lobby, key, quiet=False))

    def next_timer(self) -> float | None:
        outside = (caller for caller in self._callers.values() if not caller.admitted)
        waits = (
            *self._expected.values(),
            *self._absent.values(),
            *self._quiet.values(),
            *(c.away_at for c in self._audience),
        )
        return earliest([*waits, *(caller.deadline for caller in outside)])

    def grant(
        self, request: requests.SeatRequest | requests.DoorRequest, origin: Origin, now: float
    ) -> None:
        """Raises `Denial`."""
        key = origin[0]
        if isinstance(request, requests.Admit | requests.Expel):
            seating.require_host(self.lobby, key)
        match request:
            case requests.Admit():
                self._answer_knock(request, now)
            case requests.Expel():
                self._expel(request.key, origin)
            case _:
                self.arrange(moves.change(self.lobby, self._ledger.rules, key, request), origin)
        match request:
            case requests.AnswerSwap(accept=False):
                self._time_silences(now)
                self._notice("no_swap", key)
            case requests.StandIn(seat, level) if level:
                self.say(Notice("stand_in", self.lobby.players[seat].name))

    def arrange(self, lobby: Lobby, origin: Origin | None = None) -> None:
        lobby = self._ledger.settled(moves.without_stale_swaps(lobby, self.lobby))
        if lobby != self.lobby:
            self._ledger.write(records.Arranged(lobby), origin)
            # One who is away but still linked can lose their place, and must then come in anew.
            for key in [c.key for c in self._audience if not lobby.person(c.key)]:
                self._hang_up(key, CloseReason.LOST)
            self._audience.tell_lobby()

    def say(self, line: Said | Notice, origin: Origin | None = None) -> None:
        self._ledger.write(records.Chatted(line), origin)
        self._audience.tell_all(line)

    def see_off(self, key: Key, now: float) -> None:
        self._expected.pop(key, None)
        self._depart(key, now, on_purpose=True)

    def drop(self, caller: Caller, reason: str, now: float) -> None:
        self._links.close(caller.link, reason)
        self.forget(caller, now, on_purpose=True)

    def forget(self, caller: Caller, now: float, *, on_purpose: bool) -> None:
        del self._callers[caller.link]
        if caller.admitted:
            self._depart(caller.key, now, on_purpose=on_purpose)
        elif caller.knocking:
            self.arrange(_without_knock(self.lobby, caller.key))

    def _answer_hello(
        self, caller: Caller, hello: wire.Hello, now: float, *, approved: bool = False
    ) -> None:
        ledger, key = self._ledger, caller.key
        known = self.lobby.person(key)
        is_invited = hmac.compare_digest(hello.secret, ledger.secret)
        is_trusted = known or key == self.lobby.host or is_invited or approved
        try:
            if hello.table not in (None, self.lobby.id):
                raise Denial("other_table")
            if key in ledger.expelled:
                raise Denial("expelled")
            if ledger.password and not is_trusted:
                caller.deadline = self._lock.opens_at(caller.source)
                if now < caller.deadline:
                    return
                self._lock.try_password(ledger.password, hello.password, caller.source, now)
            hello = replace(hello, brings=hello.brings and ledger.rules.kit_type is not None)
            lobby = seating.admit(_without_knock(self.lobby, key), key, hello)
            new = None if known or key == lobby.host else lobby.person(key)
            if new and self._words.objects_to(new.name):
                raise Denial("rude_name")
            if lobby.settings.approval and not (is_trusted or key in ledger.known):
                self._knock(caller, hello, lobby, now)
                return
        except Denial as denial:
            self.drop(caller, denial.code, now)
            return
        self._hang_up(key, "replaced", but=caller)
        self._absent.pop(key, None)
        self._expected.pop(key, None)
        was_missed = known is None or known.away
        if was_missed:
            self.arrange(lobby)
        self._welcome(caller, hello.lines, now)
        if was_missed:
            self._notice("back" if known else "watching" if hello.watch else "joined", key)

    def _hang_up(self, key: Key, reason: str, *, but: Caller | None = None) -> None:
        for other in list(self._callers.values()):
            if other.key == key and other is not but and (other.admitted or other.knocking):
                del self._callers[other.link]
                self._links.close(other.link, reason)

    def _knock(self, caller: Caller, hello: wire.Hello, if_admitted: Lobby, now: float) -> None:
        who, others = if_admitted.person(caller.key), if_admitted.knocks
        assert who is not None
        if len(others) >= limits.MAX_KNOCKS:
            raise Denial("crowded")
        self._hang_up(caller.key, "replaced")
        caller.knocking, caller.deadline = True, now + limits.APPROVAL_SECONDS
        self._links.send(caller.link, wire.encode(Knocking()))
        knock = Knock(caller.key, who.name, hello.watch)
        self.arrange(replace(self.lobby, knocks=(*others, knock)))

    def _answer_knock(self, request: requests.Admit, now: float) -> None:
        waiting = (each for each in self._callers.values() if each.knocking)
        caller = next((each for each in waiting if each.key == request.key), None)
        if caller is None or caller.hello is None:
            raise Denial("no_such_person")
        if request.accept:
            self._answer_hello(caller, caller.hello, now, approved=True)
        else:
            self.drop(caller, "declined", now)

    def _expel(self, key: Key, origin: Origin) -> None:
        if key == self.lobby.host:
            raise Denial("not_yourself")
        if self.lobby.person(key) is None and _without_knock(self.lobby, key) == self.lobby:
            raise Denial("no_such_person")
        self.put_out(key, origin, for_good=True)

    def put_out(self, key: Key, origin: Origin | None, *, for_good: bool) -> None:
        ledger, lobby = self._ledger, _without_knock(self.lobby, key)
        who = lobby.person(key)
        self._hang_up(key, "expelled")
        self._absent.pop(key, None)
        lobby = moves.without_stale_swaps(moves.expelled(lobby, ledger.rules, key), lobby)
        lobby = ledger.settled(lobby)
        ledger.write(records.Expelled(lobby, key) if for_good else records.Arranged(lobby), origin)
        self._audience.tell_lobby()
        if who:
            self.say(Notice("expelled", who.name))

    def _play_for(self, key: Key) -> None:
        who = self.lobby.person(key)
        self.arrange(_marked(self.lobby, key, autoplay=True))
        if who and not (who.autoplay or who.stand_in) and self._can_act(key):
            self._notice("autoplay", key)

    def _can_act(self, key: Key) -> bool:
        """False for a device whose seats are all out of the game."""
        rules, match, viewer = self._ledger.rules, self._ledger.match, self.lobby.viewer(key)
        assert match is not None
        view = match.view(viewer)
        return any(option.refusal is None for seat in viewer for option in rules.legal(view, seat))

    def _time_silences(self, now: float) -> None:
        for who in (*self.lobby.players, *self.lobby.gallery):
            if who.quiet and who.key:
                self._quiet.setdefault(who.key, now + limits.SWAP_SILENCE_SECONDS)

    def _welcome(self, caller: Caller, heard: int, now: float) -> None:
        ledger, audience = self._ledger, self._audience
        caller.admitted, caller.knocking = True, False
        caller.handled = ledger.handled.get(caller.key, 0)
        most = limits.MAX_KIT_MESSAGE_BYTES if ledger.rules.kit_type else limits.MAX_MESSAGE_BYTES
        self._links.limit(caller.link, most, limits.MAX_MESSAGE_BYTES)
        addresses = self._links.addresses[: limits.MAX_ADDRESSES]
        unheard = list(ledger.chat)[max(0, len(ledger.chat) + heard - ledger.lines) :]
        before = ledger.lines - len(unheard)
        welcome = wire.Welcome(ledger.epoch, caller.handled, ledger.secret, addresses, before)
        audience.tell(caller, welcome)
        audience.tell(caller, wire.LobbyIs(self.lobby))
        for line in unheard:
            audience.tell(caller, line)
        self._on_welcome(caller, now)

    def _notice(self, what: Happening, key: Key) -> None:
        if who := self.lobby.person(key):
            self.say(Notice(what, who.name))

    def _depart(self, key: Key, now: float, *, on_purpose: bool) -> None:
        """A seat is kept all through a game, and for a while in the lobby if the link was lost."""
        lobby = self.lobby
        keeps_seat = lobby.seats_of(key) and not (on_purpose and lobby.stage == "lobby")
        if not (keeps_seat and (who := lobby.person(key)) and who.away):
            self._notice("away" if keeps_seat and not on_purpose else "left", key)
        if keeps_seat:
            self._absent.setdefault(key, now + limits.AWAY_SECONDS)
            self.arrange(seating.mark_away(lobby, key, away=True))
        else:
            self.arrange(seating.without(lobby, key))


def _without_knock(lobby: Lobby, key: Key) -> Lobby:
    return replace(lobby, knocks=tuple(knock for knock in lobby.knocks if knock.key != key))


def _marked(lobby: Lobby, key: Key, **marks: bool) -> Lobby:
    return seating.each(lobby, lambda who: replace(who, **marks) if who.key == key else who)
