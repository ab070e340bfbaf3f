"""Each seat's chance of winning, read off a position. `python -m tools.odds` fits the weights."""

from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from engine.estates.holdings import GROUP_POINTS, TOP_LEVEL_POINTS, UTILITY_POINTS, survivors
from engine.estates.rounds import bonus_leader
from engine.estates.state import State
from engine.rules import Seat

USUAL_GOAL = 16
"""The points that stand for victory at a table with no race for them."""


class Standing(NamedTuple):
    """Money is in mean prices and points are shares of the goal, so as to suit any board."""

    cash: float
    land: float
    mortgaged_land: float
    root_buildings: float
    root_rents: float
    root_rents_to_come: float
    """What its whole groups would earn at the top level."""
    groups_begun: float
    points_squared: float
    """The last points count for far more than the first."""
    points_in_reach: float
    """Those of the top levels, by how much of their cost is built or in hand."""
    leads_for_bonus: float


WEIGHTS = Standing(
    cash=0.129,
    land=0.034,
    mortgaged_land=0.046,
    root_buildings=0.396,
    root_rents=0.647,
    root_rents_to_come=0.098,
    groups_begun=0.554,
    points_squared=1.827,
    points_in_reach=0.335,
    leads_for_bonus=0.339,
)


def chance(state: State, seat: Seat) -> float:
    """From 0 to 1. It reads nothing that a spectator could not."""
    if state.outcome is not None:
        return float(state.outcome.winner == seat)
    scores = {who: sum(map(mul, WEIGHTS, each)) for who, each in standings(state).items()}
    if seat not in scores:
        return 0.0
    best = max(scores.values())
    return exp(scores[seat] - best) / sum([exp(score - best) for score in scores.values()])


def standings(state: State) -> dict[Seat, Standing]:
    deeds = state.content.properties
    unit = sum([deed.price for deed in deeds.values()]) / len(deeds) if deeds else 1
    held: dict[Seat, dict[str, list[int]]] = {seat: {} for seat in survivors(state)}
    for tile, estate in state.estates.items():
        held[estate.owner].setdefault(deeds[tile].group, []).append(tile)
    leader = bonus_leader(state)
    return {
        seat: _standing(state, seat, groups, unit, leads=seat == leader)
        for seat, groups in held.items()
    }


def _standing(
    state: State, seat: Seat, groups: dict[str, list[int]], unit: float, *, leads: bool
) -> Standing:
    content, player = state.content, state.players[seat]
    deeds, top = content.properties, content.rules.max_houses_per_property
    land = pledged = built = rents = to_come = 0
    points, begun, in_reach = player.bonus, 0.0, 0.0
    for name, tiles in groups.items():
        size, spent, full_cost, low = len(content.groups[name]), 0, 0, 0
        for tile in tiles:
            deed, estate = deeds[tile], state.estates[tile]
            is_street = deed.rent_model == "houses"
            if estate.mortgaged:
                pledged += deed.price
            else:
                land += deed.price
                rents += deed.rents[estate.level if is_street else min(len(tiles) - 1, top)]
            if not is_street:
                points += UTILITY_POINTS
                continue
            spent += estate.level * deed.house_cost
            full_cost += top * deed.house_cost
            low += estate.level < top
            points += TOP_LEVEL_POINTS * (estate.level == top)
            to_come += deed.rents[top] * (len(tiles) == size)
        built += spent
        if len(tiles) == size:
            points += GROUP_POINTS
            in_reach += TOP_LEVEL_POINTS * low * min((spent + player.cash) / (full_cost + 1), 1)
        else:
            begun += (len(tiles) / size) ** 3
    goal, cash = content.rules.win_victory_points or USUAL_GOAL, player.cash / unit
    share = min(points / goal, 1)
    return Standing(
        cash,
        land / unit,
        pledged / unit,
        sqrt(built / unit),
        sqrt(rents / unit),
        sqrt(to_come / unit),
        begun,
        share * share,
        min(in_reach / goal, 1),
        leads,
    )
