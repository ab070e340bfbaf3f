"""Choosing cards by where they lead, and leaving jail."""

from random import Random
from statistics import fmean

from engine.estates import commands as cmd
from engine.estates import prices
from engine.estates.bots.appraisal import Appraisal
from engine.estates.content import Audit, GoToJail, Property, Tax
from engine.estates.dice import SIDES
from engine.estates.holdings import net_worth, tiles_of
from engine.estates.movement import playable
from engine.estates.state import Ballot
from engine.rules import Seat

LOOKAHEAD = 3
MAX_CARDS_LOOKED_THROUGH = 6
"""A larger hand is played one card at a time."""
PATIENCE = 0.75
"""What a landing one turn later counts for."""
AUCTION_EDGE = 0.4
"""The share of a tile's surplus that opening its auction is likely to bring."""
DEBT_DREAD = 2
JAIL_COST = 1.0

RENT_NOT_DODGED = 0.5
ASKING_SHARE = 0.6
LEAST_BRIBE = 0.05
FREEDOM = 0.5
"""What choosing each card is worth, against a route that everyone can read."""
LEAST_TIP, MOST_TIP = 0.85, 1.5
"""A bribe, against what the voters should ask. Some are too mean, and are refused."""
BRIBE_ODDS = 0.8
"""A refused bribe leaves no trace in a view, so chance is what ends a run of them."""
NEAR_VICTORY = 0.8


class _Road:
    """The board as one seat would fare on it, each tile judged once."""

    def __init__(self, mind: Appraisal) -> None:
        self.mind = mind
        self.size = len(mind.content.tiles)
        self._judged: dict[tuple[int, float], float] = {}
        self._rents = [mind.market("rent_multiplier", move * mind.lap) for move in range(LOOKAHEAD)]

    def best(self, start: int, hand: tuple[int, ...]) -> int:
        return max(hand, key=lambda card: self._outlook(start, card, hand, 0))

    def _outlook(self, start: int, card: int, hand: tuple[int, ...], move: int) -> float:
        """A card's landing, `move` turns from now, and the best that the rest can do after it."""
        place, rents = (start + card) % self.size, self._rents[move] / (self._rents[0] or 1)
        if (value := self._judged.get((place, rents))) is None:
            value = self._judged[place, rents] = _landing(self.mind, place, rents)
        if move + 1 == LOOKAHEAD or not 1 < len(hand) <= MAX_CARDS_LOOKED_THROUGH:
            return value
        if isinstance(self.mind.content.tiles[place], GoToJail):
            return value
        rest = tuple([other for other in hand if other != card])
        return value + PATIENCE * max([self._outlook(place, c, rest, move + 1) for c in rest])


def move(mind: Appraisal) -> cmd.Move:
    cards = playable(mind.me)
    return cmd.Move(cards[0] if len(cards) == 1 else _Road(mind).best(mind.me.position, cards))


def roll(mind: Appraisal) -> cmd.Command:
    """With dice a prisoner still bids and collects, so it hurries out only to a gentle road."""
    if not mind.me.jailed:
        return cmd.Roll()
    rules, size = mind.content.rules, len(mind.content.tiles)
    reach = range(rules.movement_dice, rules.movement_dice * SIDES + 1)
    road = fmean(_landing(mind, (mind.me.position + steps) % size) for steps in reach)
    gain = road + rules.go_salary * fmean(reach) / size
    if gain > 0 and mind.me.jail_cards:
        return cmd.UseJailCard()
    return cmd.PayFine() if rules.jail_fine < min(gain, mind.spare) else cmd.Roll()


def leave_jail(mind: Appraisal, rng: Random) -> cmd.Command:
    """A card if there is one; a bribe if a route would cost more; otherwise a route."""
    if mind.me.jail_cards:
        return cmd.UseJailCard()
    toll = _toll(mind, mind.seat)
    share = _asking_price(mind, toll) * rng.uniform(LEAST_TIP, MOST_TIP)
    bribe = (int(share) + 1) * len(mind.rivals)
    route_cost = toll * len(mind.rivals) + FREEDOM * mind.unit
    worthwhile = toll and bribe < route_cost and not _near_victory(mind, mind.seat)
    if worthwhile and bribe <= mind.spare and rng.random() < BRIBE_ODDS:
        return cmd.Bribe(bribe)
    road, place, hand = _Road(mind), mind.me.position, mind.content.full_hand
    order: list[int] = []
    while hand:
        order.append(card := road.best(place, hand))
        place, hand = place + card, tuple([other for other in hand if other != card])
    return cmd.Route(tuple(order))


def vote(mind: Appraisal, ballot: Ballot) -> cmd.Vote:
    briber = mind.view.current
    enough = ballot.amount // len(mind.rivals) >= _asking_price(mind, _toll(mind, briber))
    return cmd.Vote(enough and not _near_victory(mind, briber))


def _landing(mind: Appraisal, place: int, rents: float = 1) -> float:
    """What stopping on a tile is worth, with rents at this multiple of today's."""
    match tile := mind.content.tiles[place]:
        case Property():
            return _on_property(mind, place, rents)
        case Tax():
            return _paying(mind, tile.amount)
        case Audit():
            share = (2 * tile.min_pct + tile.max_pct) / 300
            return _paying(mind, net_worth(mind.view, mind.seat) * share)
        case GoToJail():
            return -JAIL_COST * mind.unit
    return 0


def _on_property(mind: Appraisal, tile: int, rents: float) -> float:
    view, owner = mind.view, mind.owner(tile)
    if owner == mind.seat:
        return 0
    if owner is None:
        price = prices.market_price(view, tile)
        return AUCTION_EDGE * (mind.worth(tile) - price) if price <= mind.me.cash else 0
    rent, cost = rents * prices.rent(view, tile), prices.takeover_cost(view, tile)
    can_take = mind.may_take_over and rent + cost <= mind.spare
    return _paying(mind, rent) + (max(mind.worth(tile) - cost, 0) if can_take else 0)


def _paying(mind: Appraisal, amount: float) -> float:
    return -amount - DEBT_DREAD * max(amount - mind.me.cash, 0)


def _toll(mind: Appraisal, seat: Seat) -> float:
    """The rent that one rival is likely to pay a seat in the time that a route takes."""
    rents = sum([prices.rent(mind.view, tile) for tile in tiles_of(mind.view, seat)])
    return RENT_NOT_DODGED * rents * len(mind.content.full_hand) / len(mind.content.tiles)


def _asking_price(mind: Appraisal, toll: float) -> float:
    return LEAST_BRIBE * mind.unit + ASKING_SHARE * toll


def _near_victory(mind: Appraisal, seat: Seat) -> bool:
    return mind.progress(seat) >= NEAR_VICTORY
