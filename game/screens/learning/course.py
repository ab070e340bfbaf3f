"""What a game supplies in order to be taught. Its `GameLook` names one `Course`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from game.ui import Action, Rect, Ui
from net.table.lobby import Lobby
from net.table.plans import Plan

GUIDED = "guided"
"""Stands in the place of a guided game's mods, so that the game is known again on Continue."""


def is_guided(lobby: Lobby | None) -> bool:
    return lobby is not None and lobby.settings.mods == (GUIDED,)


class Tip(NamedTuple):
    """A few words that point at a part of the screen."""

    key: str
    title: str
    words: str
    at: Rect
    press: tuple[Action, str] | None = None
    """The button that does it, and a label."""
    side: Literal["above", "below", "left", "right", "in", "strip"] = "above"
    """Where the words go. "in" is as near as they can be inside `clear_of`, and "strip" fills
    it: a heading, where all else must stay in view."""
    clear_of: Rect | None = None
    """What it must not cover, if that is more than what it points at."""
    insists: bool = False
    """Whether it shows for as long as it applies, and not for one decision only."""
    leads_to: str | None = None
    """The key of the control that does it. Only a guided game moves the focus there."""
    offers_skip: bool = False
    """Whether, in a guided game, it also shows the way out."""


class Topic(NamedTuple):
    """One rule on the rules page."""

    icon: str
    title: str
    words: str


class Chapter(NamedTuple):
    title: str
    topics: Sequence[Topic]


@dataclass(frozen=True, kw_only=True)
class Course:
    """`hints` and `lessons` are given the board, and yield all that apply now, the best first."""

    chapters: Callable[[Mapping[str, int]], Sequence[Chapter]]
    """The rules, given the value of each of the game's settings."""
    hints: Callable[[Any, Ui], Iterable[Tip]]
    guided: Callable[[], Plan]
    """The guided game's table, whose mods are `GUIDED`. Raises `ContentError`."""
    lessons: Callable[[Any, Ui], Iterable[Tip]]
    """The guided game's own tips, which come before hints."""
    recap: Callable[[], Sequence[Topic]]
    """What to remember after the guided game."""
