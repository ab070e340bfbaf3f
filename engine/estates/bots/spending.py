"""What to do with cash: bid, take over, redeem, build and boost."""

from collections.abc import Iterator
from random import Random

from engine.estates import commands as cmd
from engine.estates import prices
from engine.estates.bots.appraisal import Appraisal
from engine.estates.holdings import TOP_LEVEL_POINTS, net_worth, points
from engine.estates.legal import check
from engine.estates.movement import playable
from engine.estates.state import Auction

LEAST_RAISE, MOST_RAISE = 0.25, 0.65
"""The share of a tile's surplus that goes into a bid. It varies, so that it cannot be read."""
BOOST_ODDS = 0.35
"""How likely a boost is ever to be collected, when no rival is sure to land."""
COMFORT = 1.0
"""The cash beyond the reserve, in mean prices, before any goes on what is not pressing."""


def bid(mind: Appraisal, auction: Auction, rng: Random) -> cmd.Bid:
    surplus = mind.worth(auction.tile) - auction.price
    most = mind.me.cash - mind.reserve // 2
    if surplus < 0 or most < auction.price:
        return cmd.Bid(0)
    return cmd.Bid(min(auction.price + int(surplus * rng.uniform(LEAST_RAISE, MOST_RAISE)), most))


def spend(mind: Appraisal) -> cmd.Command | None:
    """The most pressing use of cash after a move, if any is worth it."""
    wishes = _wishes(mind)
    return next((wish for wish in wishes if check(mind.view, mind.seat, wish) is None), None)


def winning_build(mind: Appraisal) -> cmd.Command | None:
    """A building that wins at once, which no move should be risked before."""
    view, seat, rules = mind.view, mind.seat, mind.content.rules
    below_top = rules.max_houses_per_property - 1
    ready = [t for t, e in view.estates.items() if e.level == below_top and e.owner == seat]
    if not (ready and 0 < rules.win_victory_points <= points(view, seat) + TOP_LEVEL_POINTS):
        return None
    builds = (cmd.Build(mind.content.tiles[tile].id) for tile in sorted(ready))
    return next((build for build in builds if check(view, seat, build) is None), None)


def bonus_build(mind: Appraisal) -> cmd.Command | None:
    """Build before moving when that move will end the round, and so decide its bonus."""
    view = mind.view
    if not mind.content.rules.bonus_for_buildings or len(playable(mind.me)) != 1:
        return None
    others = [view.players[rival] for rival in mind.rivals]
    if any(other.cycles <= view.round and not other.jailed for other in others):
        return None
    wishes = _building(mind, sites) if (sites := _sites(mind)) else ()
    return next((wish for wish in wishes if check(view, mind.seat, wish) is None), None)


def _wishes(mind: Appraisal) -> Iterator[cmd.Command]:
    view, deeds = mind.view, mind.content.properties
    yield from _takeover(mind)
    pledged = [tile for tile in mind.mine if view.estates[tile].mortgaged]
    for tile in pledged:
        in_whole_group = mind.content.group_of[tile] in mind.whole
        if in_whole_group and prices.redemption_cost(deeds[tile]) <= mind.spare:
            yield cmd.Redeem(deeds[tile].id)
    yield from _boosts(mind, _certain_landings(mind), 1)
    if sites := _sites(mind):
        yield from _building(mind, sites)
        return
    for tile in pledged:
        if prices.redemption_cost(deeds[tile]) + COMFORT * mind.unit <= mind.spare:
            yield cmd.Redeem(deeds[tile].id)
    if mind.whole and mind.spare > COMFORT * mind.unit:
        yield from _boosts(mind, [tile for group in mind.whole for tile in group], BOOST_ODDS)


def _takeover(mind: Appraisal) -> Iterator[cmd.Command]:
    tile = mind.me.position
    if mind.may_take_over and mind.owner(tile) not in (None, mind.seat):
        cost = prices.takeover_cost(mind.view, tile)
        affordable = cost <= mind.me.cash - mind.reserve // 2 or mind.wins(mind.seat, (tile,))
        if affordable and cost < mind.worth(tile):
            yield cmd.TakeOver(mind.content.tiles[tile].id)


def _sites(mind: Appraisal) -> list[int]:
    """The tiles that could be built on, given the cash."""
    view, top = mind.view, mind.content.rules.max_houses_per_property
    sites: list[int] = []
    for group in mind.whole:
        estates = [view.estates[tile] for tile in group]
        level = min([estate.level for estate in estates])
        pool = view.conglomerates if level + 1 == top else view.subsidiaries
        if level == top or pool == 0 or any(estate.mortgaged for estate in estates):
            continue
        if level + 1 == top and pool == 1 and not _would_lead(mind):
            continue
        sites += [
            tile
            for tile in group
            if view.estates[tile].level == level
            and mind.content.properties[tile].rent_model == "houses"
        ]
    return sites


def _would_lead(mind: Appraisal) -> bool:
    """The last conglomerate ends a points race, so only the winner should build it."""
    view = mind.view
    own = (points(view, mind.seat) + TOP_LEVEL_POINTS, net_worth(view, mind.seat))
    ahead = all(own > (points(view, rival), net_worth(view, rival)) for rival in mind.rivals)
    return ahead or not mind.content.rules.win_victory_points


def _building(mind: Appraisal, sites: list[int]) -> Iterator[cmd.Command]:
    view, deeds = mind.view, mind.content.properties
    top = mind.content.rules.max_houses_per_property
    if 0 < mind.content.rules.builds_per_turn <= view.built:
        return

    def payoff(tile: int) -> float:
        deed, level = deeds[tile], view.estates[tile].level
        to_come = deed.rents[top] - deed.rents[level] + 2 * TOP_LEVEL_POINTS * mind.point
        return to_come / ((top - level) * deed.house_cost + 1)

    best = deeds[max(sites, key=payoff)]
    if best.house_cost <= mind.spare:
        yield cmd.Build(best.id)
        return
    idle = [deeds[tile] for tile in mind.mine if _is_idle(mind, tile)]
    if best.house_cost <= mind.spare + sum(map(prices.mortgage_value, idle)):
        yield from (cmd.Mortgage(deed.id) for deed in idle)


def _is_idle(mind: Appraisal, tile: int) -> bool:
    """Whether a tile is safe to mortgage, though a rival could then take it at half price."""
    group = mind.content.group_of[tile]
    owners = [mind.owner(other) for other in group]
    split = len(group) > 2 and len(set(owners)) == len(group)
    plain = mind.content.properties[tile].rent_model == "houses"
    return split and plain and not mind.view.estates[tile].mortgaged


def _certain_landings(mind: Appraisal) -> list[int]:
    """The seat's tiles that a rival's only card leads to."""
    landings = []
    for rival in mind.rivals:
        player = mind.view.players[rival]
        if len(cards := playable(player)) == 1 and not player.jailed:
            landings.append((player.position + cards[0]) % len(mind.content.tiles))
    return [tile for tile in landings if mind.owner(tile) == mind.seat]


def _boosts(mind: Appraisal, tiles: list[int], odds: float) -> Iterator[cmd.Command]:
    view = mind.view
    step = mind.content.rules.boost_step_pct / 100 * mind.market("rent_multiplier", 1)
    for tile in tiles:
        cost = prices.boost_cost(view, tile)
        pays = prices.earns(view, tile) and odds * step * prices.base_rent(view, tile) > cost
        if pays and cost <= mind.spare:
            yield cmd.Boost(mind.content.tiles[tile].id)
