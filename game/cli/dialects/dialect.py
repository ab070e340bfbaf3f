"""What a game provides so that it can be played by typing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from engine.mods.theme import theme_of
from engine.rules import Command, Event, Seat, State
from game.cli.lines import Rejected
from game.i18n import _
from game.words.themed import wear, without_currency

MAX_DIGITS = 15
MAX_CHOICES_NAMED = 6
MAX_USAGE = 36

T = TypeVar("T")
Story: TypeAlias = Sequence[tuple[int, Any]]
"""The latest events that `Rules.recaps` picks, each with the number of its entry."""


@dataclass(frozen=True)
class Scene(Generic[State]):
    """A game as the person at the terminal sees it."""

    view: State
    names: Sequence[str]
    seat: Seat | None
    match: str = ""
    """Names the match among all that this device has played."""
    story: Story = ()

    def __post_init__(self) -> None:
        wear(theme_of(getattr(self.view, "content", None)))


class Verb(NamedTuple, Generic[T]):
    """A line's first word. `read` is given the rest of it, and raises `Rejected`."""

    arguments: str
    summary: str
    read: T


@dataclass(frozen=True)
class Dialect(Generic[State, Command, Event]):
    verbs: Mapping[str, Verb[Callable[[Scene[State], str], Command | list[str]]]]
    """Each gives a command to play, or the lines that answer a question."""
    spell: Callable[[Scene[State], Command], str]
    """A command as it would be typed."""
    reason: Callable[[Scene[State], Seat, Command], str]
    """Why a hint advises a command."""
    narrate: Callable[[Scene[State], Event], str | None]
    """The sentence for an event that has just been applied, if it deserves one."""
    prompt: Callable[[Scene[State]], list[str]]
    """What the player needs to know now that the game waits for them."""
    follow_up: Callable[[Scene[State], Event], str | None]
    """What to type about an event that the player may answer out of turn."""
    occasion: Callable[[Scene[State]], object] | None = None
    """One decision is prompted again when this changes. Without it, when the prompt does."""
    meaning: Callable[[State, str], str] = lambda _view, word: word
    """The verb that a first word stands for just now, even if the table has that word too."""
    topics: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a game with too many verbs for one list. `help` alone shows the first."""
    manner: str = ""
    """How arguments are written, for the foot of `help`."""


def help_lines(verbs: Mapping[str, Verb[T]]) -> list[str]:
    """Two columns. A usage that is too long for the first has a line to itself."""
    rows = [(f"  {word} {verb.arguments}", _(verb.summary)) for word, verb in verbs.items()]
    width = max((len(usage) for usage, _summary in rows if len(usage) <= MAX_USAGE), default=2)
    lines = []
    for usage, summary in rows:
        is_long = len(usage) > width
        lines += [usage, f"{'':{width}}  {summary}"] if is_long else [f"{usage:{width}}  {summary}"]
    return lines


def mistake(message: str) -> Rejected:
    return Rejected("malformed", message)


def is_number(text: str) -> bool:
    digits = _digits(text)
    return digits.isdecimal() and len(digits) <= MAX_DIGITS


def read_number(text: str) -> int:
    """A whole number as people write one: `1200`, `$1,200` or `#3`."""
    if not is_number(text):
        raise mistake(_("A whole number is needed, not {text}.", text=repr(text)))
    return int(_digits(text))


def _digits(text: str) -> str:
    return without_currency(text).lstrip("$#").replace(",", "")


def pick(text: str, choices: Sequence[Sequence[str]], unknown: str) -> int:
    """The index of the one choice that has `text` as a name, or else as a name's start or part.

    `unknown` is the sentence for when there is none.
    """
    wanted = " ".join(text.casefold().split())
    for fits in (str.__eq__, str.startswith, str.__contains__):
        found = [
            index
            for index, names in enumerate(choices)
            if wanted and any(fits(name.casefold(), wanted) for name in names)
        ]
        if len(found) == 1:
            return found[0]
        if found:
            named = ", ".join(choices[index][0] for index in found[:MAX_CHOICES_NAMED])
            raise mistake(_("{text} could be any of: {names}.", text=repr(text), names=named))
    raise mistake(unknown)


def read_player(names: Sequence[str], text: str) -> Seat:
    """A player by name, or by the number, from 1, that lists show beside it."""
    if is_number(text) and 1 <= read_number(text) <= len(names):
        return read_number(text) - 1
    unknown = _("No player is called {text}.", text=repr(text))
    return pick(text, [[name] for name in names], unknown)
