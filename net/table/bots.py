"""When bots act. Each is asked after every entry, on turn or not, and sees only its own view."""

import logging
from collections import Counter
from collections.abc import Mapping
from random import Random

from engine.rules import AnyRules, Seat
from net.limits import BOT_COMMANDS_PER_DECISION, THINKING_POLL_SECONDS, THINKING_SECONDS
from net.table.thinking import Question, Thinker, Thought
from net.timing import ScreenWait, earliest

log = logging.getLogger(__name__)


class Bots:
    """A bot waits for the screens, then pauses for `pace`, and then is due.

    A seat whose level is None plays only the game's fallback. A bot that searches does so at the
    `thinker`, and is due again and again until its answer has come.
    """

    def __init__(
        self,
        rules: AnyRules,
        levels: Mapping[Seat, str | None],
        pace: float,
        random: Random,
        thinker: Thinker | None,
    ) -> None:
        self._rules, self._levels, self._pace, self._random = rules, levels, pace, random
        self._thinker = thinker
        self._thoughts: dict[Seat, Thought] = {}
        self._decision: int | None = None
        self._watching: dict[Seat, ScreenWait] = {}
        self._due: dict[Seat, float] = {}
        self._commands: Counter[Seat] = Counter()
        self._refusals: Counter[Seat] = Counter()

    def reseat(
        self, levels: Mapping[Seat, str | None], state: object, seq: int, now: float
    ) -> None:
        """Play these seats from now on. One that is given up makes no further move."""
        if levels != self._levels:
            self._levels = levels
            self._drop_thoughts()
            self._due = {seat: at for seat, at in self._due.items() if seat in levels}
            self._watching = {seat: wait for seat, wait in self._watching.items() if seat in levels}
            self.follow(state, seq, now)

    def follow(self, state: object, seq: int, now: float) -> None:
        """Take in an entry. Within one decision, others' commands never put a bot off."""
        decision = self._rules.decision(state).id
        if decision != self._decision:
            self._decision = decision
            self._drop_thoughts()
            for notes in (self._watching, self._due, self._commands, self._refusals):
                notes.clear()
        # Those not waited for go first, so an offer is answered before its maker moves on.
        waiting = self._rules.waiting(state)
        for seat in sorted(self._levels, key=lambda seat: seat in waiting):
            if seat in self._due or seat in self._watching:
                continue
            if self._pace:
                self._watching[seat] = ScreenWait(seq, now)
            else:
                self._due[seat] = now

    def take_due(self, shown: int, now: float) -> Seat | None:
        """The next seat to ask. It is not asked again before another entry or a refusal."""
        for seat, wait in list(self._watching.items()):
            if wait.is_over(shown, now):
                del self._watching[seat]
                self._due[seat] = now + self._pace
        due = next((seat for seat, at in self._due.items() if at <= now), None)
        if due is not None:
            del self._due[due]
        return due

    def choose(self, state: object, seat: Seat, now: float) -> object | None:
        """The bot's command, or the fallback for one that is waited for and has failed."""
        view = self._rules.view(state, frozenset({seat}))
        command, level = None, self._levels[seat]
        if level and not self._refusals[seat] and self._commands[seat] < BOT_COMMANDS_PER_DECISION:
            try:
                if (thought := self._thought(level, view, seat, now)) is None:
                    command = self._rules.bots[level](view, seat, self._random)
                elif thought.is_ready(view, now):
                    command = self._thoughts.pop(seat).command()
                else:
                    self._due[seat] = now + THINKING_POLL_SECONDS
                    return None
            except Exception:
                log.exception("The %s bot failed", level)
        if command is None and seat in self._rules.waiting(view):
            command = self._rules.fallback(view, seat)
        self._commands[seat] += command is not None
        return command

    def refused(self, seat: Seat, now: float) -> None:
        self._refusals[seat] += 1
        if seat in self._levels and self._refusals[seat] == 1:
            self._due[seat] = now

    def next_timer(self) -> float | None:
        return earliest([*self._due.values(), *(wait.limit for wait in self._watching.values())])

    def _thought(self, level: str, view: object, seat: Seat, now: float) -> Thought | None:
        """The seat's search, begun now if need be. None for a choice that is made on the spot."""
        rules = self._rules
        if not (self._thinker and level in rules.understudies and seat in rules.waiting(view)):
            return None
        if seat not in self._thoughts:
            question = Question(rules.id, level, view, seat, self._random.getrandbits(64))
            self._thoughts[seat] = Thought(self._thinker, question, now + THINKING_SECONDS)
        return self._thoughts[seat]

    def _drop_thoughts(self) -> None:
        while self._thoughts:
            self._thoughts.popitem()[1].drop()
