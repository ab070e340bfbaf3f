"""The things on the table, and the zones that hold them. All are frozen, so views share them."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from engine.cardtable.model.cards import MAX_DECK_CARDS, Card, Face
from engine.rules import Seat

MAX_PLAYERS = 10
MAX_PIECES = 8_000
FIELD = 10_000
"""The length of each side of a battlefield."""
PALETTE = 16

PieceId: TypeAlias = Annotated[int, Meta(ge=0, le=2**40)]
"""Public, and replaced whenever it would let a hidden card be followed."""
NO_PIECE = 0
PieceIds: TypeAlias = Annotated[tuple[PieceId, ...], Meta(max_length=2 * MAX_DECK_CARDS)]
Coordinate: TypeAlias = Annotated[int, Meta(ge=0, le=FIELD)]
Colour: TypeAlias = Annotated[int, Meta(ge=0, lt=PALETTE)]
Place: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
"""A seat, or a phantom's place after the seats, as a command names it."""

Audience: TypeAlias = int
"""Who knows something: a bit for each seat, and one that every viewer has."""
NOBODY = 0
ONLOOKERS = 1 << MAX_PLAYERS
EVERYONE = 2 * ONLOOKERS - 1

ZoneKind: TypeAlias = Literal[
    "library", "hand", "battlefield", "graveyard", "exile", "command", "sideboard",
    "scheme_deck", "schemes", "stack", "plane_deck", "plane",
]  # fmt: skip
ZONE_KINDS: tuple[ZoneKind, ...] = get_args(ZoneKind)
SHARED = frozenset({"stack", "plane_deck", "plane"})
DECKS = frozenset({"library", "scheme_deck", "plane_deck"})
"""Known to nobody, and listed from the top. Every other zone lists its newest card last."""
PRIVATE = frozenset({"hand", "sideboard"})
HIDDEN = DECKS | PRIVATE


def audience(seats: Iterable[Seat]) -> Audience:
    bits = NOBODY
    for seat in seats:
        bits |= 1 << seat
    return bits


def seats_in(bits: Audience) -> list[Seat]:
    return [seat for seat in range(MAX_PLAYERS) if bits >> seat & 1]


class _Packed(Struct, frozen=True, array_like=True, gc=False):
    """Stored without field names, so a new field goes last and has a default."""


class Zone(_Packed, frozen=True):
    kind: ZoneKind
    seat: Seat | None = None
    """None for a shared zone."""

    @property
    def key(self) -> str:
        """Such as `hand:0` or `stack`. Few readers of MessagePack take an array as a map's key."""
        return self.kind if self.seat is None else f"{self.kind}:{self.seat}"


def zone_of(kind: ZoneKind, seat: Seat | None) -> Zone:
    return Zone(kind, None if kind in SHARED else seat)


@cache
def every_zone(places: int) -> tuple[Zone, ...]:
    """Those of a table with so many seats and phantoms."""
    return tuple(dict.fromkeys(zone_of(kind, it) for it in range(places) for kind in ZONE_KINDS))


STACK = Zone("stack")


class Counter(_Packed, frozen=True):
    name: str
    count: int = 1
    temporary: bool = False


class Keyword(_Packed, frozen=True):
    name: str
    temporary: bool = False


class Label(_Packed, frozen=True):
    text: str
    colour: int = 0


class Status(_Packed, frozen=True):
    """What has been done to a card in a public zone. Leaving the battlefield clears it all."""

    tapped: bool = False
    counters: tuple[Counter, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    labels: tuple[Label, ...] = ()
    lasting: tuple[int, int] = (0, 0)
    """Added to power and toughness."""
    until_end: tuple[int, int] = (0, 0)
    fixed: tuple[int, int] | None = None
    highlight: int | None = None
    phased_out: bool = False
    stays_tapped: bool = False
    attached_to: PieceId = NO_PIECE
    borrowed_from: Seat | None = None
    """Who gets it back when the turn passes."""


FRESH = Status()


class Piece(_Packed, frozen=True):
    """A card, token or ability. All but `card` is public, so no other field may hint at it."""

    id: PieceId
    owner: Seat
    zone: Zone
    controller: Seat
    known: Audience = NOBODY
    """Who knows the card. It follows from the rest, and `Draft` works it out."""
    shown: Audience = NOBODY
    """Who was granted that by looking or showing."""
    arrived: int = 0
    """The round in which it came to a public zone."""
    x: int = 0
    y: int = 0
    status: Status = FRESH
    face_down: bool = False
    blind: bool = False
    """Face down, and not known even to its controller."""
    face: int = 0
    """The face that is up, or that was cast."""
    kind: Literal["card", "token", "ability"] = "card"
    count: int = 1
    """How many matching tokens it stands for."""
    under: PieceId = NO_PIECE
    """The card that it is piled with or, in exile, grouped under."""
    card: Card | None = None
    """None in the view of someone who does not know it."""

    @property
    def is_public(self) -> bool:
        return bool(self.known & ONLOOKERS)

    @property
    def up(self) -> Face | None:
        """The face that the whole table sees, if there is one."""
        hidden = self.face_down or self.zone.kind in HIDDEN
        return None if hidden or self.card is None else self.card.face(self.face)

    def is_known_to(self, seat: Seat) -> bool:
        return bool(self.known >> seat & 1)


class Arrow(_Packed, tag="arrow", frozen=True):
    """From a piece to another piece or to a player."""

    id: int
    author: Seat
    kind: Literal["attack", "target"]
    source: PieceId
    piece: PieceId = NO_PIECE
    player: Seat | None = None


class Marker(_Packed, tag="marker", frozen=True):
    id: int
    author: Seat
    board: Seat
    x: int
    y: int
    colour: int = 0
    size: int = 1


Mark: TypeAlias = Arrow | Marker


class Note(_Packed, frozen=True):
    """A public note. A private one never leaves its device, so the rules never see it."""

    id: int
    author: Seat
    text: str
    board: Seat = 0
    x: int = 0
    y: int = 0
    colour: int = 0
    temporary: bool = False
    pinned: PieceId = NO_PIECE
