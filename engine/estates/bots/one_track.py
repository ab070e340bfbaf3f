"""One-track strategies, which the simulator tries against a mod. No table offers them.

Each leaves to `normal` whatever its one habit does not decide, so its wins show the habit's worth.
"""

from collections.abc import Iterable
from random import Random

from engine.estates import commands as cmd
from engine.estates.bots import normal
from engine.estates.content import GoToJail
from engine.estates.holdings import tiles_of
from engine.estates.legal import check, fallback, harm, waiting
from engine.estates.movement import playable
from engine.estates.prices import market_price
from engine.estates.state import State
from engine.rules import Seat
from engine.study import Strategy

OVERBID = 2
"""What `buy_everything` bids, in market prices."""
FREE_OF_CHARGE = (cmd.Roll, cmd.Route, cmd.UseJailCard, cmd.Vote)


def miser(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    offers = (cmd.Decline(offer.id) for offer in view.offers if offer.to == seat)
    if refusal := _first_legal(view, seat, offers):
        return refusal
    if seat not in waiting(view):
        return None
    if view.phase in ("auction", "after_move"):
        return fallback(view, seat)
    player = view.players[seat]
    if view.phase == "before_move" and not player.jailed and (cards := playable(player)):
        return cmd.Move(min(cards, key=lambda card: _outlay(view, seat, card)))
    choice = normal.choose(view, seat, rng)
    return choice if isinstance(choice, FREE_OF_CHARGE) else fallback(view, seat)


def buy_everything(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    player = view.players[seat]
    wish: cmd.Command
    if view.auction is not None:
        wish = cmd.Bid(min(OVERBID * view.auction.price, player.cash))
    else:
        wish = cmd.TakeOver(view.content.tiles[player.position].id)
    return _first_legal(view, seat, [wish]) or normal.choose(view, seat, rng)


def mortgage_everything(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    if pledge := _first_legal(view, seat, map(cmd.Mortgage, _own_ids(view, seat))):
        return pledge
    choice = normal.choose(view, seat, rng)
    return fallback(view, seat) if isinstance(choice, cmd.Redeem) else choice


def always_boost(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    boost = _first_legal(view, seat, map(cmd.Boost, _own_ids(view, seat)))
    return boost or normal.choose(view, seat, rng)


def stay_in_jail(view: State, seat: Seat, rng: Random) -> cmd.Command | None:
    player, tiles = view.players[seat], view.content.tiles
    wishes: list[cmd.Command]
    if player.jailed:
        # A bribe that is voted down costs nothing, and is the only way to pass a turn inside.
        wishes = [cmd.Bribe(1), cmd.Roll()]
    else:
        wishes = [
            cmd.Move(card)
            for card in playable(player)
            if isinstance(tiles[(player.position + card) % len(tiles)], GoToJail)
        ]
    return _first_legal(view, seat, wishes) or normal.choose(view, seat, rng)


def _outlay(view: State, seat: Seat, card: int) -> int:
    """Whoever lands on a free tile bids its price, even with a bid of 0, so that costs too."""
    place = (view.players[seat].position + card) % len(view.content.tiles)
    free = place in view.content.properties and place not in view.estates
    return market_price(view, place) if free else harm(view, seat, card)


def _own_ids(view: State, seat: Seat) -> list[str]:
    return [view.content.tiles[tile].id for tile in tiles_of(view, seat)]


def _first_legal(view: State, seat: Seat, wishes: Iterable[cmd.Command]) -> cmd.Command | None:
    return next((wish for wish in wishes if check(view, seat, wish) is None), None)


STRATEGIES: dict[str, Strategy[State, cmd.Command]] = {
    "miser": Strategy("bids 0, never spends by choice and never trades", miser),
    "buy_everything": Strategy("bids double and takes over whatever it can", buy_everything),
    "mortgage_everything": Strategy("mortgages every tile and never redeems", mortgage_everything),
    "always_boost": Strategy("boosts every tile whenever it has the cash", always_boost),
    "stay_in_jail": Strategy("goes to jail when it can, and stays there", stay_in_jail),
}
