"""A game of Estates at one moment. A view has the same type, with its secrets blank."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.estates.content import Content, Deck
from engine.rules import Seat

Phase: TypeAlias = Literal["before_move", "auction", "vote", "after_move"]
Ending: TypeAlias = Literal[
    "points", "groups", "last_standing", "pool_exhaustion", "time", "rounds"
]


class Player(Struct):
    later_fields = ("turns", "tries")

    cash: int
    hand: tuple[int, ...]
    position: int = 0
    out: bool = False
    jailed: bool = False
    jail_cards: int = 0
    route: tuple[int, ...] = ()
    """What is left of a Legal Route, next card first."""
    cycles: int = 0
    bonus: int = 0
    """Points banked from round bonuses."""
    turns: int = 0
    """With dice, the turns taken."""
    tries: int = 0
    """With dice, the rolls made in this stay in jail."""


class Estate(Struct, frozen=True):
    """An owned tile."""

    owner: Seat
    level: int = 0
    mortgaged: bool = False
    boosts: int = 0


class Auction(Struct):
    tile: int
    price: int
    """The market price: the least that can be bid, but for 0."""
    bids: dict[Seat, int | None]
    """Who has bid. An amount is None where the viewer may not know it."""


class Ballot(Struct):
    """The vote on a bribe from the player on turn."""

    amount: int
    votes: dict[Seat, bool | None]


class Proposal(Struct, frozen=True, array_like=True):
    """An open offer. Tiles are places on the board."""

    id: int
    sender: Seat
    to: Seat
    give_cash: int
    give_tiles: tuple[int, ...]
    ask_cash: int
    ask_tiles: tuple[int, ...]
    mortgaged: tuple[int, ...]
    """Those of its tiles that were mortgaged when it was made."""
    turn: int


class Scheduled(Struct, frozen=True, array_like=True):
    """A market event (an index into the content's) and the turn on which it starts or ends."""

    event: int
    turn: int


class Spotlight(Struct, frozen=True):
    tile: int
    until: int | None


class Outcome(Struct, frozen=True):
    winner: Seat
    by: Ending


class Secrets(Struct):
    """What no player knows. A view has none."""

    decks: dict[Deck, list[int]]
    next_offer: int = 0


class State(Struct, kw_only=True):
    later_fields = ("doubles", "built")

    content: Content
    players: list[Player]
    estates: dict[int, Estate]
    """The owned tiles, by place."""
    subsidiaries: int | None
    """What is left in the pool; None is unlimited."""
    conglomerates: int | None
    phase: Phase = "before_move"
    current: Seat = 0
    first: Seat = 0
    turn: int = 0
    round: int = 0
    """The rounds completed."""
    decision: int = 0
    doubles: int = 0
    """The doubles of this turn, while they earn another roll."""
    built: int = 0
    """The buildings put up in this turn, where the rules limit them."""
    auction: Auction | None = None
    ballot: Ballot | None = None
    auctioned: int | None = None
    """The tile that was auctioned this turn."""
    offers: tuple[Proposal, ...] = ()
    declined: tuple[Proposal, ...] = ()
    """Offers declined lately, so that a bot need not remember them."""
    forecast: tuple[Scheduled, ...] = ()
    market: Scheduled | None = None
    """The active event, and the turn on which it ends."""
    spotlight: Spotlight | None = None
    fallen: tuple[Seat, ...] = ()
    """Who is out, in the order that they went."""
    outcome: Outcome | None = None
    secrets: Secrets | None = None
