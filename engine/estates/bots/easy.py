"""The `easy` bot: `normal`'s ideas, with a beginner's caution and lapses."""

from random import Random

from engine.estates import commands as cmd
from engine.estates import legal
from engine.estates.bots import normal, spending
from engine.estates.bots.appraisal import Appraisal
from engine.estates.state import State
from engine.rules import Seat

CARELESS_MOVES = 0.5
"""How often it plays the card that costs least now, with no thought for the next."""
RAISE_DARED = 0.3
"""The share of `normal`'s raise over the price that it dares to bid."""
NEST_EGG = 1.0
"""The cash, in mean prices, that it keeps on top of a sensible reserve."""
OVERLOOKED: dict[type, float] = {cmd.TakeOver: 0.6, cmd.Boost: 0.8, cmd.Offer: 0.7, cmd.Build: 0.2}
"""How often it ends the turn without seeing such a chance."""


def choose(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    wish, mind = normal.choose(view, seat, rng), Appraisal(view, seat)
    match wish:
        case cmd.Move() if rng.random() < CARELESS_MOVES:
            return legal.fallback(view, seat)
        case cmd.Bid(amount) if amount and view.auction:
            price = view.auction.price
            return cmd.Bid(price + int(RAISE_DARED * (amount - price)))
        case cmd.TileCommand() | cmd.Offer() if view.phase == "after_move":
            return cmd.EndTurn() if _lets_pass(mind, wish, rng) else wish
    return wish


def _lets_pass(mind: Appraisal, wish: cmd.Command, rng: Random) -> bool:
    if spending.winning_build(mind):
        return False
    is_uneasy = isinstance(wish, cmd.Mortgage) or mind.spare < NEST_EGG * mind.unit
    return is_uneasy or rng.random() < OVERLOOKED.get(type(wish), 0)
