"""A question for a bot that searches, in a form that can be answered in another process."""

from collections.abc import Callable
from concurrent.futures import Future
from random import Random
from typing import NamedTuple, TypeAlias

from engine.games import GAMES
from engine.rules import Seat


class Question(NamedTuple):
    game: str
    level: str
    view: object
    seat: Seat
    seed: int

    def answer(self) -> object | None:
        return GAMES[self.game].bots[self.level](self.view, self.seat, Random(self.seed))

    def quick_answer(self) -> object | None:
        """What the level's understudy would play."""
        return self._replace(level=GAMES[self.game].understudies[self.level]).answer()


Thinker: TypeAlias = Callable[[Question], Future[object | None]]
"""Returns at once. The answer may come late, as an exception, or never."""


class Thought:
    """One question on its way. It always comes to an answer, as long as it is polled."""

    def __init__(self, thinker: Thinker, question: Question, give_up_at: float) -> None:
        self._thinker, self._question, self._give_up_at = thinker, question, give_up_at
        self._future = thinker(question)

    def is_ready(self, view: object, now: float) -> bool:
        """If the view has changed, the question is put again, but gains no more time."""
        if view != self._question.view:
            self.drop()
            self._question = self._question._replace(view=view)
            self._future = self._thinker(self._question)
        return self._future.done() or now >= self._give_up_at

    def command(self) -> object | None:
        """The answer if there is one by now, and otherwise the understudy's."""
        if self._future.done() and self._future.exception() is None:
            return self._future.result()
        self.drop()
        return self._question.quick_answer()

    def drop(self) -> None:
        """Spare the thinker a question that it has not begun."""
        self._future.cancel()
