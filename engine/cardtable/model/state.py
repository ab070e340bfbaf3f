"""A game at the Card Table, or someone's view of one: a few containers of frozen values."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.cardtable.model.cards import Deck, Mat, Picture
from engine.cardtable.model.content import Content
from engine.cardtable.model.filters import Quest
from engine.cardtable.model.pieces import (
    SHARED,
    Mark,
    Note,
    Piece,
    PieceId,
    Zone,
    ZoneKind,
    every_zone,
    zone_of,
)
from engine.cardtable.model.sparring import Sparring
from engine.rules import Seat
from engine.undo import Undoable

Phase: TypeAlias = Literal["mulligan", "play", "paused", "over"]
Badge: TypeAlias = Literal["no_response", "wait", "thinking", "away"]
Cause: TypeAlias = Literal["life", "poison", "commander", "concession", "eliminated", "expelled"]
Method: TypeAlias = Literal[
    "combat", "combo", "commander", "poison", "mill", "alternative", "noncombat", "concession",
    "draw",
]  # fmt: skip
LookKind: TypeAlias = Literal["top", "bottom", "scry", "surveil", "view", "search", "land", "dig"]
ChoiceKind: TypeAlias = Literal["number", "player", "word"]
Absence: TypeAlias = Literal["away", "long_away"]
SEALED = ""
"""A secret choice, as others see it."""


class _Part(Struct, frozen=True, omit_defaults=True, gc=False):
    """Replaced whole by one event. It is public, unless `secrecy.py` says otherwise."""


class Commander(_Part, frozen=True):
    """Known by its name, since a mark on its piece could be followed into a hand."""

    name: str
    casts: int = 0
    waived: bool = False
    """Whether it costs no tax, however often it was cast."""


class Damage(_Part, frozen=True):
    """What one commander has dealt to a player."""

    owner: Seat
    commander: int
    amount: int


class Tracker(_Part, frozen=True):
    name: str
    value: int


class Blow(_Part, frozen=True):
    """Who caused a loss of life and, if they credited it, with which card."""

    seat: Seat
    source: str = ""


class Out(_Part, frozen=True):
    cause: Cause
    round: int
    order: int
    """Those who went out together share it."""
    culprit: Blow | None = None


class Look(_Part, frozen=True):
    """A player's open prompt on a library."""

    kind: LookKind
    library: Seat
    cards: tuple[PieceId, ...] = ()
    """Those being looked at or, in a search, those that have been put on top."""
    hits: tuple[PieceId, ...] = ()
    quest: Quest | None = None
    repeats: int = 0
    """How many more times a dig follows."""


class Player(_Part, frozen=True):
    name: str = ""
    deck_name: str = ""
    team: int | None = None
    phantom: bool = False
    """Phantoms come after the seats."""
    allies: int = 0
    """The `Audience` that shares the sight of this hand. Set it before dealing."""
    life: int = 0
    poison: int = 0
    commanders: tuple[Commander, ...] = ()
    damage: tuple[Damage, ...] = ()
    trackers: tuple[Tracker, ...] = ()
    blessing: bool = False
    mulligans: int = 0
    kept: bool = False
    top_revealed: bool = False
    look: Look | None = None
    choice: str | None = None
    """A secret choice: `SEALED` to everyone else."""
    choice_kind: ChoiceKind | None = None
    last_blow: Blow | None = None
    out: Out | None = None
    back: Picture = None
    mat: Mat | None = None
    """Like the back, it is that of the deck which they sat down with."""

    def tracker(self, name: str) -> int:
        return next((it.value for it in self.trackers if it.name == name), 0)


class Turn(_Part, frozen=True):
    active: Seat = 0
    first: Seat = 0
    number: int = 0
    """How many turns have ended."""
    round: int = 1
    extra: tuple[Seat, ...] = ()
    """The queue of extra turns."""
    resumes: Seat | None = None
    """During extra turns, the seat whose ordinary turn came last."""
    planar_rolls: int = 0
    done: tuple[str, ...] = ()
    """The kinds of command that `flow/progress.py` has noted this turn, the latest last."""


class Outcome(_Part, frozen=True):
    winners: tuple[Seat, ...]
    method: Method
    note: str = ""


class Series(_Part, frozen=True):
    wins: tuple[int, ...] = ()
    """Each seat's, in the earlier games."""
    game: int = 1
    confirmed: bool = False
    """Whether the host has made this game's ending final."""
    over: bool = False
    ready: tuple[Seat, ...] = ()
    """Between games, those who have finished sideboarding."""


class Table(_Part, frozen=True):
    one_device: bool = True
    deals: int = 0
    """How many games have been dealt, counting restarts."""
    archenemy: Seat | None = None
    started: bool = False
    """Whether the mulligans are over."""
    paused: bool = False
    monarch: Seat | None = None
    initiative: Seat | None = None
    daytime: Literal["day", "night"] | None = None
    outcome: Outcome | None = None


class Prompt(_Part, frozen=True):
    """A question that is open: a knock-out to confirm, or a loss of life to credit."""

    id: int
    kind: Literal["knock_out", "credit"]
    victim: Seat
    asked: Seat
    cause: Cause = "life"
    amount: int = 0
    """The life that was lost, or how many commanders have dealt lethal damage."""
    silenced: bool = False


class Attendance(_Part, frozen=True):
    """What a seat is up to. Like notes, it is no part of the game, and undo leaves it alone."""

    badge: Badge | None = None
    absence: Absence | None = None
    lapsed: tuple[int, ...] = ()
    """The prompts that this seat has left unanswered for too long."""


class State(Struct, kw_only=True):
    later_fields = ()

    content: Content
    players: list[Player]
    decks: list[Deck | None]
    """What each seat plays with. Only that seat knows it."""
    attendance: list[Attendance]
    zones: dict[str, tuple[PieceId, ...]]
    """By `Zone.key`."""
    pieces: dict[PieceId, Piece] = {}
    """Always in the order of their ids, as are `marks` and `notes`, so that digests agree."""
    marks: dict[int, Mark] = {}
    notes: dict[int, Note] = {}
    next_id: int = 1
    """For pieces and marks."""
    turn: Turn = Turn()
    table: Table = Table()
    series: Series = Series()
    prompts: tuple[Prompt, ...] = ()
    sparring: Sparring = Sparring()
    undo: Undoable = Undoable()

    @property
    def phase(self) -> Phase:
        table = self.table
        if table.outcome is not None:
            return "over"
        return "paused" if table.paused else "play" if table.started else "mulligan"

    @property
    def seats(self) -> int:
        return len(self.decks)

    def standing(self) -> list[Seat]:
        """The seats that are still in the game."""
        return [seat for seat in range(self.seats) if not self.players[seat].out]

    def zone(self, kind: ZoneKind, seat: Seat | None = None) -> Zone:
        """The zone that a seat plays with. A shared deck and its discards lie with the first."""
        pooled = self.content.format.shared_deck and kind in ("library", "graveyard")
        return zone_of(kind, 0 if pooled else seat)

    def ids(self, kind: ZoneKind, seat: Seat | None = None) -> tuple[PieceId, ...]:
        return self.zones[self.zone(kind, seat).key]

    def at(self, kind: ZoneKind, seat: Seat | None = None) -> list[Piece]:
        """The pieces in one zone."""
        pieces = self.pieces
        return [pieces[piece] for piece in self.zones[self.zone(kind, seat).key]]

    def everywhere(self, kind: ZoneKind) -> list[Piece]:
        """The pieces in every player's zone of one kind."""
        if kind in SHARED:
            return self.at(kind)
        pieces, zones, places = self.pieces, self.zones, range(len(self.players))
        return [pieces[i] for seat in places for i in zones[Zone(kind, seat).key]]

    def by_zone(self) -> dict[Zone, tuple[PieceId, ...]]:
        return {zone: self.zones[zone.key] for zone in every_zone(len(self.players))}

    def commander_index(self, piece: Piece) -> int | None:
        """Which of its owner's commanders a piece is, as far as this view can tell."""
        if piece.card is not None and piece.kind == "card":
            for index, commander in enumerate(self.players[piece.owner].commanders):
                if commander.name == piece.card.name:
                    return index
        return None


def copy(state: State) -> State:
    return replace(
        state,
        players=list(state.players),
        decks=list(state.decks),
        attendance=list(state.attendance),
        zones=dict(state.zones),
        pieces=dict(state.pieces),
        marks=dict(state.marks),
        notes=dict(state.notes),
    )


def empty_table(content: Content, seats: int, phantoms: int = 0) -> State:
    places = range(seats + phantoms)
    return State(
        content=content,
        players=[Player(phantom=place >= seats) for place in places],
        decks=[None] * seats,
        attendance=[Attendance()] * seats,
        zones={zone.key: () for zone in every_zone(len(places))},
    )
