"""The game clock, each decision's clock and the players' banks, all in the host's time."""

from engine.rules import AnyRules, Seat
from net.table.lobby import Timing
from net.table.news import Clocks
from net.timing import ScreenWait, earliest


def opening_reading(timing: Timing, players: int) -> Clocks:
    banks = (timing.bank * 1000,) * players if timing.bank else ()
    return Clocks(game=timing.game * 1000 or None, banks=banks)


class Timekeeper:
    """Goes on from a reading, so a new host's clocks stand where the old one's stood."""

    def __init__(
        self, rules: AnyRules, timing: Timing, reading: Clocks, state: object, seq: int, now: float
    ) -> None:
        self._rules, self._timing = rules, timing
        self.game_ends = None if reading.game is None else now + reading.game / 1000
        self._banks = [millis / 1000 for millis in reading.banks]
        self._open(state, seq, now)
        self._spent_before = reading.spent / 1000

    def _open(self, state: object, seq: int, now: float) -> None:
        decision = self._rules.decision(state)
        self._decision = decision.id
        self._waiting = tuple(self._rules.waiting(state))
        self._allowed = self._timing.decisions.get(decision.clock, 0)
        self._banked = bool(
            self._allowed and self._banks and self._rules.clocks[decision.clock].banked
        )
        self._wait = ScreenWait(seq, now)
        self._started: float | None = None
        self._spent_before = 0.0

    def follow(self, state: object, seq: int, now: float) -> bool:
        """Take in an entry; true if it opened a new decision. Nothing else wins time."""
        is_new = self._rules.decision(state).id != self._decision
        waiting = tuple(self._rules.waiting(state))
        overrun = self._spent(now) - self._allowed
        if self._banked and overrun > 0:
            for seat in self._waiting:
                if is_new or seat not in waiting:
                    self._banks[seat] = max(0.0, self._banks[seat] - overrun)
        self._waiting = waiting
        if is_new:
            self._open(state, seq, now)
        return is_new

    def start_if_shown(self, shown: int, now: float) -> bool:
        """Start the decision's clock once screens have caught up; true if it just started."""
        if self._allowed and self._started is None and self._wait.is_over(shown, now):
            self._started = now
            return True
        return False

    def overdue(self, now: float) -> Seat | None:
        return next((seat for seat, at in self._deadlines() if now >= at), None)

    def next_timer(self) -> float | None:
        if self._allowed and self._started is None:
            return earliest([self._wait.limit, self.game_ends])
        return earliest([self.game_ends, *(at for _, at in self._deadlines())])

    def reading(self, now: float) -> Clocks:
        return Clocks(
            game=None if self.game_ends is None else _millis(self.game_ends - now),
            allowed=self._allowed * 1000 or None,
            spent=_millis(self._spent(now)),
            running=self._started is not None,
            banked=self._banked,
            banks=tuple(map(_millis, self._banks)),
        )

    def _spent(self, now: float) -> float:
        return self._spent_before + (0.0 if self._started is None else now - self._started)

    def _deadlines(self) -> list[tuple[Seat, float]]:
        if self._started is None:
            return []
        ends = self._started + self._allowed - self._spent_before
        return [(s, ends + (self._banks[s] if self._banked else 0.0)) for s in self._waiting]


def _millis(seconds: float) -> int:
    return max(0, round(seconds * 1000))
