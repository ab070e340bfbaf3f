"""What happens in a game: facts, never prose. Tiles are places on the board."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.estates.content import Deck
from engine.estates.state import Ending, Proposal
from engine.rules import Seat

Reason: TypeAlias = Literal[
    "salary", "rent", "tax", "card", "market", "auction", "rebate", "deal", "build", "sell",
    "mortgage", "redeem", "boost", "takeover", "compensation", "trade", "bribe", "fine",
    "grant",
]  # fmt: skip


class _Event(Struct, frozen=True, array_like=True):
    """Packed without field names, so a new field goes last and has a default."""


class Shuffled(_Event, tag="shuffled", frozen=True):
    """Seen by nobody."""

    deck: Deck
    order: tuple[int, ...]


class OpeningRolled(_Event, tag="opening_rolled", frozen=True):
    """One throw for who starts: each seat's die, or None if it is not in the throw.

    With no `first` the highest tie, and they throw again.
    """

    rolls: tuple[int | None, ...]
    first: Seat | None


class TurnBegan(_Event, tag="turn_began", frozen=True):
    seat: Seat
    turn: int


class MoveEnded(_Event, tag="move_ended", frozen=True):
    """The player on turn has nothing left to do but manage and end the turn."""


class CardPlayed(_Event, tag="card_played", frozen=True):
    """A movement card leaves the hand, or the Legal Route."""

    seat: Seat
    value: int


class HandRefilled(_Event, tag="hand_refilled", frozen=True):
    seat: Seat


class Rolled(_Event, tag="rolled", frozen=True):
    """`streak` counts this turn's doubles: 0 if this is none, or is rolled in jail."""

    seat: Seat
    dice: tuple[int, ...]
    streak: int


class RollsAgain(_Event, tag="rolls_again", frozen=True):
    """The tile that a double led to is resolved, and the player has another move."""

    seat: Seat


class TurnCounted(_Event, tag="turn_counted", frozen=True):
    """With dice, a turn that ends counts towards the round."""

    seat: Seat


class RoundEnded(_Event, tag="round_ended", frozen=True):
    """`round` rounds are complete, and `seat`, if any, banks the bonus."""

    round: int
    seat: Seat | None
    points: int


class Moved(_Event, tag="moved", frozen=True):
    """A pawn goes `steps` tiles, backwards if negative, and stops at `tile`."""

    seat: Seat
    tile: int
    steps: int


class Paid(_Event, tag="paid", frozen=True):
    """All money moves by this event. A payer or payee of None is the bank."""

    payer: Seat | None
    payee: Seat | None
    amount: int
    reason: Reason
    tile: int | None = None


class AuctionOpened(_Event, tag="auction_opened", frozen=True):
    tile: int
    price: int


class BidPlaced(_Event, tag="bid_placed", frozen=True):
    """Only the bidder sees the amount."""

    seat: Seat
    amount: int | None


class AuctionClosed(_Event, tag="auction_closed", frozen=True):
    """`bids` has each seat's bid as it counted, and None for a seat that is out."""

    tile: int
    bids: tuple[int | None, ...]
    winner: Seat | None


class Acquired(_Event, tag="acquired", frozen=True):
    """A tile changes hands, losing its boosts and keeping any mortgage."""

    seat: Seat
    tile: int
    by: Literal["auction", "takeover", "trade", "deal"]
    former: Seat | None = None


class LevelChanged(_Event, tag="level_changed", frozen=True):
    """Buildings are raised or sold, and the pools follow."""

    seat: Seat
    tile: int
    level: int
    was: int


class MortgageChanged(_Event, tag="mortgage_changed", frozen=True):
    seat: Seat
    tile: int
    mortgaged: bool


class BoostsChanged(_Event, tag="boosts_changed", frozen=True):
    """A boost is bought, or a rent uses them all up."""

    seat: Seat
    tile: int
    boosts: int


class CardDrawn(_Event, tag="card_drawn", frozen=True):
    seat: Seat
    deck: Deck
    card: int


class JailCardGained(_Event, tag="jail_card_gained", frozen=True):
    seat: Seat


class Audited(_Event, tag="audited", frozen=True):
    seat: Seat
    percent: int


class Jailed(_Event, tag="jailed", frozen=True):
    seat: Seat


class Freed(_Event, tag="freed", frozen=True):
    """With a Legal Route, `route` takes the place of the hand."""

    seat: Seat
    by: Literal["card", "bribe", "route", "doubles", "fine"]
    route: tuple[int, ...] = ()


class BribeOffered(_Event, tag="bribe_offered", frozen=True):
    seat: Seat
    amount: int


class VoteCast(_Event, tag="vote_cast", frozen=True):
    """Only the voter ever sees which way."""

    seat: Seat
    accept: bool | None


class VoteClosed(_Event, tag="vote_closed", frozen=True):
    seat: Seat
    accepted: bool


class Offered(_Event, tag="offered", frozen=True):
    """Seen by its two parties."""

    offer: Proposal


class OfferClosed(_Event, tag="offer_closed", frozen=True):
    """Seen by its two parties. What an accepted offer moves is public."""

    offer: Proposal
    by: Literal["accepted", "declined", "withdrawn"]


class Traded(_Event, tag="traded", frozen=True):
    sender: Seat
    to: Seat


class SpotlightMoved(_Event, tag="spotlight_moved", frozen=True):
    """The spotlight goes to a tile until a turn, or with no tile goes out."""

    tile: int | None
    until: int | None = None


class Forecast(_Event, tag="forecast", frozen=True):
    event: int
    turn: int


class MarketOpened(_Event, tag="market_opened", frozen=True):
    """The forecast's first event starts. One with no `until` is over at once."""

    event: int
    until: int | None


class MarketClosed(_Event, tag="market_closed", frozen=True):
    event: int


class WentOut(_Event, tag="went_out", frozen=True):
    """The player's cash, tiles, offers, bid and vote all go with them."""

    seat: Seat
    by: Literal["bankruptcy", "resignation"]


class Won(_Event, tag="won", frozen=True):
    seat: Seat
    by: Ending


Event: TypeAlias = (
    Shuffled
    | OpeningRolled
    | TurnBegan
    | MoveEnded
    | CardPlayed
    | HandRefilled
    | Rolled
    | RollsAgain
    | TurnCounted
    | RoundEnded
    | Moved
    | Paid
    | AuctionOpened
    | BidPlaced
    | AuctionClosed
    | Acquired
    | LevelChanged
    | MortgageChanged
    | BoostsChanged
    | CardDrawn
    | JailCardGained
    | Audited
    | Jailed
    | Freed
    | BribeOffered
    | VoteCast
    | VoteClosed
    | Offered
    | OfferClosed
    | Traded
    | SpotlightMoved
    | Forecast
    | MarketOpened
    | MarketClosed
    | WentOut
    | Won
)
Emit: TypeAlias = Callable[[Event], None]
