"""The contract that every game implements, and that the table, journal and screens rely on."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from engine.chance import Chance
from engine.undo import Undoing

Seat: TypeAlias = int
Viewer: TypeAlias = frozenset[Seat]
"""The seats whose secrets someone may know: one for a player, several on a couch."""
SPECTATOR: Viewer = frozenset()

Content = TypeVar("Content")
State = TypeVar("State")
Command = TypeVar("Command")
Event = TypeVar("Event")

Bot: TypeAlias = Callable[[State, Seat, Random], Command | None]
"""Chooses from a seat's view, or has nothing to do. It keeps no memory, so any host can run it."""


class Refusal(Exception):
    """A command that the rules do not allow. The client words and translates its code."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class ContentError(ValueError):
    """Content or a rule setting that the game cannot be played with."""


class Option(Struct, Generic[Command], frozen=True):
    """Something that a seat might do, with the code of the refusal that it would meet, if any."""

    command: Command
    refusal: str | None = None


class Clock(Struct, frozen=True):
    """The time allowed for one kind of decision, and whether the player's bank follows it."""

    seconds: int
    banked: bool = False


class Decision(Struct, frozen=True):
    """What the game waits for. The id is public, and never comes twice in a game."""

    id: int
    clock: str


class Result(Struct, frozen=True):
    """How a game ended. `places` has each seat's place, from 1; ties share one."""

    winners: tuple[Seat, ...]
    places: tuple[int, ...]
    by: str


class Setting(Struct, frozen=True, omit_defaults=True):
    """A rule that the host may change in the lobby."""

    key: str
    value: int
    low: int
    high: int
    choices: dict[str, int] = {}
    """The only values allowed, by name, for a rule that is not a plain number."""


def rule_values(settings: Sequence[Setting]) -> dict[str, int | str]:
    """Each rule's value as `--set` takes it: a number, or the name of a choice."""
    values: dict[str, int | str] = {}
    for setting in settings:
        names = (name for name, value in setting.choices.items() if value == setting.value)
        name = next(names, str(setting.value))
        values[setting.key] = int(name) if name.lstrip("-").isdecimal() else name
    return values


class KitLabel(Struct, frozen=True, omit_defaults=True):
    """All that others may know of a kit, which is what a seat brings to a game: a deck, say."""

    name: str
    part: str = ""
    """The name of the part of it that is played, unless that is the whole."""
    size: int = 0
    problems: tuple[str, ...] = ()
    """The refusal code of each thing that blocks the start."""
    warnings: tuple[str, ...] = ()
    """The same for what is only worth saying."""


class Entrant(Struct, frozen=True, array_like=True):
    """One seat as a game starts. With no `kit`, the game supplies its own."""

    name: str = ""
    team: int | None = None
    kit: Any = None


class Lineup(Struct, frozen=True, array_like=True):
    """What the table knows and the rules need. It reaches them once, and holds secrets."""

    entrants: tuple[Entrant, ...]
    one_device: bool = True

    @classmethod
    def plain(cls, players: int) -> "Lineup":
        return cls((Entrant(),) * players)


Presence: TypeAlias = Literal["here", "away", "expelled"]


class Duty(Struct, Generic[Command], frozen=True):
    """A command that the table plays from no seat, once it has been due for so long on end."""

    command: Command
    seconds: float = 0


class Reply(Struct, Generic[Command], frozen=True):
    """A seat that may want to act out of turn, and the command by which it says that it is done."""

    seat: Seat
    command: Command


class Rules(Protocol[Content, State, Command, Event]):
    """One game. Its content, state, commands and events are all types that msgspec encodes."""

    id: str
    players: range
    content_type: type[Content]
    state_type: type[State]
    command_type: Any
    """The union of the game's commands, as a type for decoders."""
    event_type: Any
    kit_type: Any
    """What a seat may bring, or None in a game to which nothing is brought."""
    clocks: Mapping[str, Clock]
    """The default time for each `Decision.clock`."""
    time_up: Command | None
    """What the table plays, from no seat, when the game clock ends."""
    resign: Command
    """What gives up a seat, at any time."""
    game_result: Callable[[State], Result | None] | None
    """Where there are matches: how the game on the table ended, from when that is final."""
    has_teams: bool
    plays_for_absent: bool
    """Whether the table plays `fallback` for a player who has long been away, clocks or none."""
    recaps: Callable[[Event], bool] | None
    """Picks the events that need no earlier view to be told, for the log of whoever comes late."""
    hears_spectators: bool
    """Whether they may chat during a game. In the lobby they always may."""
    refusals: Mapping[str, str]
    """Every refusal code, with its English sentence."""
    bots: Mapping[str, Bot[State, Command]]
    understudies: Mapping[str, str]
    """The bots that search while they are waited for, each with a quick one that can step in."""
    reply_due: Callable[[State], Reply[Command] | None] | None
    """If that is a person's seat, the host's bots give them time before they play on."""
    adviser: str
    """The bot that gives hints."""
    undoing: Undoing[State, Command, Event] | None
    """With it, the game's commands include those of `engine/undo.py`, which `Match` carries out."""

    def settings(self, content: Content) -> Sequence[Setting]:
        """The rules that a host may change, with their present values."""

    def configure(self, content: Content, changes: Mapping[str, int]) -> Content:
        """The content with some rules changed. Raises `ContentError` unless it is playable."""

    def label_kit(self, content: Content, kit: Any, seat: Seat) -> KitLabel | None:
        """What everyone is told of a kit or, for None, of the one that the game gives this seat."""

    def objection(self, content: Content, lineup: Lineup) -> str | None:
        """The refusal code, if these seats and teams cannot play by these rules."""

    def blank(self, content: Content, players: int) -> State:
        """The state before any event. It holds no secret."""

    def start(
        self,
        state: State,
        first: Seat | None,
        chance: Chance,
        emit: Callable[[Event], None],
        lineup: Lineup,
    ) -> None:
        """Emit the opening events. With no `first`, chance decides who starts."""

    def handle(
        self,
        state: State,
        seat: Seat | None,
        command: Command,
        chance: Chance,
        emit: Callable[[Event], None],
    ) -> None:
        """Check everything and raise `Refusal`, or emit events, each of which applies at once."""

    def apply(self, state: State, event: Event) -> None:
        """Change a state or a view. It is the only code that does, and it checks nothing."""

    def copy(self, state: State) -> State:
        """An equal state or view, which changes to this one will leave alone."""

    def view(self, state: State, viewer: Viewer) -> State:
        """A copy of the state with all that the viewer may not know left blank."""

    def redact(self, state: State, event: Event, viewer: Viewer) -> Event | None:
        """The event as the viewer may see it. `state` is the one that it is about to change."""

    def check_view(self, view: State, after: Sequence[Event] | None = None) -> None:
        """Raise `ContentError` for a view, sent by another device, that no game could reach.

        If it was sound before the events `after`, only what they touched need be looked at.
        """

    def seats(self, state: State) -> int:
        """How many seats the game has."""

    def waiting(self, state: State) -> Sequence[Seat]:
        """The seats that must act before the game can go on."""

    def decision(self, state: State) -> Decision:
        """What those seats are deciding."""

    def answers_decision(self, command: Command) -> bool:
        """Whether the command is void once the decision that it was sent for has passed."""

    def fallback(self, state: State, seat: Seat) -> Command:
        """What is played for a waiting seat whose time has run out. It never spends."""

    def duties(self, state: State, presence: Sequence[Presence]) -> Sequence[Duty[Command]]:
        """All that time or absence now calls for. It is asked again after every change of either.

        Equal commands are one duty, so a wait starts afresh only if its command differs.
        """

    def is_hosts(self, command: Command) -> bool:
        """Whether only the host may send the command. It is then played from no seat."""

    def host_move(self, view: State) -> Command | None:
        """The host's command that the game is waiting for. A host that is a bot plays it."""

    def legal(self, view: State, seat: Seat) -> Sequence[Option[Command]]:
        """What the seat might do now, with the reason for all that it may not."""

    def turn(self, state: State) -> int:
        """How many turns have ended, whoever took them."""

    def round(self, state: State) -> int:
        """The round being played, from 1."""

    def result(self, state: State) -> Result | None:
        """How it ended, once nothing can undo that. A best-of match is one game to the rails."""

    def describe(self, state: State) -> dict[str, object]:
        """A state or view as the JSON that the referee prints."""

    def describe_content(self, state: State) -> dict[str, object]:
        """The same for what never changes in a game, and everyone knows: its board and rules."""


AnyRules: TypeAlias = Rules[Any, Any, Any, Any]
"""A game as the rails hold it: they carry its values and never look inside them."""
