"""What a player can ask for. Tiles are named by their ids."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from engine.estates.content import MAX_TILES

Amount: TypeAlias = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Tiles: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=MAX_TILES)]


class Move(Struct, tag="move", frozen=True):
    value: Amount


class Roll(Struct, tag="roll", frozen=True):
    """The move of the dice variant; in jail, a try for doubles."""


class Bid(Struct, tag="bid", frozen=True):
    amount: Amount


class TileCommand(Struct, frozen=True):
    """A command about one property."""

    tile: str


class Build(TileCommand, tag="build", frozen=True):
    pass


class Sell(TileCommand, tag="sell", frozen=True):
    pass


class Mortgage(TileCommand, tag="mortgage", frozen=True):
    pass


class Redeem(TileCommand, tag="redeem", frozen=True):
    pass


class Boost(TileCommand, tag="boost", frozen=True):
    pass


class TakeOver(TileCommand, tag="take_over", frozen=True):
    pass


class Offer(Struct, tag="offer", frozen=True):
    to: Amount
    give_cash: Amount = 0
    give_tiles: Tiles = ()
    ask_cash: Amount = 0
    ask_tiles: Tiles = ()


class Accept(Struct, tag="accept", frozen=True):
    offer: Amount


class Decline(Struct, tag="decline", frozen=True):
    offer: Amount


class Withdraw(Struct, tag="withdraw", frozen=True):
    offer: Amount


class Route(Struct, tag="route", frozen=True):
    order: Annotated[tuple[Amount, ...], Meta(max_length=255)]


class Bribe(Struct, tag="bribe", frozen=True):
    amount: Amount


class Vote(Struct, tag="vote", frozen=True):
    accept: bool


class UseJailCard(Struct, tag="use_jail_card", frozen=True):
    pass


class PayFine(Struct, tag="pay_fine", frozen=True):
    pass


class EndTurn(Struct, tag="end_turn", frozen=True):
    pass


class Resign(Struct, tag="resign", frozen=True):
    pass


class TimeUp(Struct, tag="time_up", frozen=True):
    """The game clock has ended. It comes from the table, never from a seat."""


Command: TypeAlias = (
    Move
    | Roll
    | Bid
    | Build
    | Sell
    | Mortgage
    | Redeem
    | Boost
    | TakeOver
    | Offer
    | Accept
    | Decline
    | Withdraw
    | Route
    | Bribe
    | Vote
    | UseJailCard
    | PayFine
    | EndTurn
    | Resign
    | TimeUp
)
