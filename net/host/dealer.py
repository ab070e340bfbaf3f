"""The host's side of one match: players' commands, bots and time-outs, all played one way."""

from contextlib import suppress
from random import Random

from engine.match import Match
from engine.rules import Duty, Refusal, Seat
from net import wire
from net.host import seating
from net.host.audience import Audience
from net.host.clocks import Timekeeper, opening_reading
from net.host.door import Caller
from net.host.draw import Draw
from net.host.duties import Duties, presence
from net.host.ledger import Ledger
from net.host.patience import Patience
from net.limits import PAUSES_BEFORE_HOST_MOVE
from net.table.bots import Bots
from net.table.lobby import Lobby
from net.table.reasons import Denial
from net.table.records import Begun, Origin, Played
from net.table.requests import Play
from net.table.thinking import Thinker
from net.timing import earliest


def begin(
    ledger: Ledger, audience: Audience, draw: Draw, origin: Origin | None, *, force: bool
) -> None:
    """Start a match, or raise `Denial`."""
    rules = ledger.rules
    lobby, content, first, lineup = ledger.opening(force=force)
    players, seed, parts = len(lobby.seats), ledger.fixed_seed(), None
    if seed is None:
        parts = draw.parts()
        seed = parts.seed()
    opening = Match(rules, content, players, seed).start(first, lineup)
    clocks = opening_reading(lobby.timing, players)
    kits = tuple(wire.raw(each.kit) for each in lineup.entrants) if rules.kit_type else ()
    begun = Begun(lobby, wire.raw(content), seed, wire.raw(opening), clocks, first, parts, kits)
    ledger.write(begun, origin)
    draw.close()
    assert ledger.match is not None
    audience.tell_lobby()
    for caller in audience:
        caller.shown = 0
        audience.tell_view(caller, rules.blank(content, players), 0)
    audience.tell_entry(ledger.match)


def _played_seats(lobby: Lobby) -> dict[Seat, str | None]:
    """The seats that the table plays, with each one's bot. It never plays safe against itself."""
    has_rival = not all(who.autoplay and not who.stand_in for who in lobby.players)
    return {
        seat: None if who.expelled else who.bot or who.stand_in
        for seat, who in enumerate(lobby.players)
        if who.bot or who.stand_in or (who.autoplay and has_rival)
    }


class Dealer:
    """Takes up the ledger's match wherever it stands. All that it holds can be lost."""

    def __init__(
        self,
        ledger: Ledger,
        audience: Audience,
        now: float,
        thinker: Thinker | None,
        *,
        is_unattended: bool,
    ) -> None:
        assert ledger.match is not None
        self._ledger, self._audience, self._rules = ledger, audience, ledger.rules
        match = self._match = ledger.match
        self._began = now - ledger.played_for / 1000
        lobby = ledger.lobby
        self._time = Timekeeper(
            ledger.rules, lobby.timing, ledger.clocks, match.state, match.seq, now
        )
        random = Random(b"bots" + match.seed + match.seq.to_bytes(8))
        self._bots = Bots(ledger.rules, _played_seats(lobby), lobby.settings.pace, random, thinker)
        self._bots.follow(match.state, match.seq, now)
        self._patience = Patience(ledger.rules, lobby.settings.pace)
        self._patience.follow(match.state, None, None, now)
        self._is_timed = bool(lobby.timing.game or any(lobby.timing.decisions.values()))
        self._is_unattended, self._duties = is_unattended, Duties()
        self._find_duties(now)
        self._tell_clocks(now)

    def play(self, request: Play, origin: Origin, now: float) -> None:
        """Play a device's command, or raise `Refusal`."""
        lobby, seat = self._ledger.lobby, request.seat
        if seat is not None and seat not in lobby.seats_of(origin[0]):
            raise Denial("not_your_seat")
        try:
            command = wire.retype(request.command, self._rules.command_type)
        except wire.Nonsense as error:
            raise Denial("malformed", str(error)) from None
        if self._rules.is_hosts(command):
            seating.require_host(lobby, origin[0])
            seat = None
        elif seat is None:
            raise Denial("not_your_seat")
        decision = self._rules.decision(self._match.state).id
        if self._rules.answers_decision(command) and request.decision != decision:
            raise Denial("too_late")
        self._play(seat, command, now, origin)

    def forfeit(self, seat: Seat, now: float) -> None:
        self._play(seat, self._rules.resign, now, timed_out=True)

    def open_epoch(self, now: float) -> None:
        """Record an empty entry, which shows everyone that play goes on, whoever is waited for."""
        entry, ledger = self._match.skip(), self._ledger
        ledger.write(Played(wire.raw(entry), self._time.reading(now), at=ledger.played_for))
        self._audience.tell_entry(self._match)

    def played_for(self, now: float) -> int:
        """In milliseconds."""
        return round((now - self._began) * 1000)

    def tell_clocks(self, caller: Caller, now: float) -> None:
        if self._is_timed:
            self._audience.tell(caller, self._time.reading(now))

    def tick(self, now: float) -> None:
        """Play at most one command, so that bots at full speed leave room for the network."""
        match, time = self._match, self._time
        shown = self._audience.shown(match.seq)
        played = _played_seats(self._ledger.lobby)
        self._bots.reseat(played, match.state, match.seq, now)
        if self._ledger.lobby is not self._duties_for:
            self._find_duties(now)
        if time.start_if_shown(shown, now):
            self._tell_clocks(now)
        if time.game_ends is not None and now >= time.game_ends:
            time.game_ends = None
            if self._rules.time_up is not None:
                self._play(None, self._rules.time_up, now)
        elif (duty := self._duties.take_due(now)) is not None:
            with suppress(Refusal):
                self._play(None, duty, now)
        elif (late := time.overdue(now)) is not None:
            self._play(late, self._rules.fallback(match.state, late), now, timed_out=True)
        elif not self._patience.holds(played, now):
            self._ask_bots(shown, now)

    def next_timer(self) -> float | None:
        if self._ledger.lobby is not self._duties_for:
            return self._began
        held = self._patience.until(_played_seats(self._ledger.lobby))
        bots = self._bots.next_timer() if held is None else held
        return earliest([self._time.next_timer(), bots, self._duties.next_timer()])

    def _find_duties(self, now: float) -> None:
        rules, state = self._rules, self._match.state
        lobby = self._duties_for = self._ledger.lobby
        duties = [*rules.duties(state, presence(lobby))]
        if self._is_unattended and (move := rules.host_move(state)) is not None:
            duties.append(Duty(move, lobby.settings.pace * PAUSES_BEFORE_HOST_MOVE))
        self._duties.follow(duties, now)

    def _ask_bots(self, shown: int, now: float) -> None:
        while (seat := self._bots.take_due(shown, now)) is not None:
            if (command := self._bots.choose(self._match.state, seat, now)) is None:
                continue
            try:
                if self._rules.is_hosts(command):
                    raise Denial("host_only")
                return self._play(seat, command, now)
            except Refusal:
                self._bots.refused(seat, now)
        return None

    def _play(
        self,
        seat: Seat | None,
        command: object,
        now: float,
        origin: Origin | None = None,
        *,
        timed_out: bool = False,
    ) -> None:
        match = self._match
        entry = match.play(seat, command)
        is_new = self._time.follow(match.state, match.seq, now)
        self._bots.follow(match.state, match.seq, now)
        self._patience.follow(match.state, seat, command, now)
        at = self.played_for(now)
        self._ledger.write(Played(wire.raw(entry), self._time.reading(now), timed_out, at), origin)
        self._audience.tell_entry(match)
        self._find_duties(now)
        if is_new and self._ledger.lobby.stage == "playing":
            self._tell_clocks(now)
        self._audience.tell_lobby()

    def _tell_clocks(self, now: float) -> None:
        if self._is_timed:
            self._audience.tell_all(self._time.reading(now))
