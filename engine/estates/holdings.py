"""What players own, and what it is worth in money and points."""

from engine.estates.state import State
from engine.rules import Seat

GROUP_POINTS = 3
TOP_LEVEL_POINTS = 2
UTILITY_POINTS = 1


def survivors(state: State) -> list[Seat]:
    return [seat for seat, player in enumerate(state.players) if not player.out]


def tiles_of(state: State, seat: Seat) -> list[int]:
    """The seat's tiles, in board order."""
    return sorted([tile for tile, estate in state.estates.items() if estate.owner == seat])


def owned_in_group(state: State, seat: Seat, tile: int) -> int:
    """How many tiles of this tile's group the seat has."""
    count = 0
    for other in state.content.group_of[tile]:
        estate = state.estates.get(other)
        if estate is not None and estate.owner == seat:
            count += 1
    return count


def owns_group(state: State, seat: Seat, tile: int) -> bool:
    return owned_in_group(state, seat, tile) == len(state.content.group_of[tile])


def group_levels(state: State, tile: int) -> list[int]:
    """The level of each owned tile in this tile's group, whoever has it."""
    estates = state.estates
    return [estates[other].level for other in state.content.group_of[tile] if other in estates]


def group_has_buildings(state: State, tile: int) -> bool:
    for other in state.content.group_of[tile]:
        if (estate := state.estates.get(other)) is not None and estate.level:
            return True
    return False


def whole_groups(state: State, seat: Seat) -> int:
    owned = {tile for tile, estate in state.estates.items() if estate.owner == seat}
    return sum(map(owned.issuperset, state.content.groups.values()))


def buildings(state: State, seat: Seat) -> int:
    return sum(estate.level for estate in state.estates.values() if estate.owner == seat)


def net_worth(state: State, seat: Seat) -> int:
    worth = state.players[seat].cash
    for place, estate in state.estates.items():
        if estate.owner == seat:
            tile = state.content.properties[place]
            worth += tile.price // 2 if estate.mortgaged else tile.price
            worth += estate.level * tile.house_cost
    return worth


def points(state: State, seat: Seat) -> int:
    return scores(state)[seat]


def scores(state: State) -> list[int]:
    """Every seat's points, in one pass over the board."""
    content, estates = state.content, state.estates
    totals = [player.bonus for player in state.players]
    top, deeds = content.rules.max_houses_per_property, content.properties
    for group in content.groups.values():
        holder, held = -1, 0
        for place in group:
            if (estate := estates.get(place)) is None:
                continue
            owner = estate.owner
            held = held + 1 if owner == holder else 1
            holder = owner
            if estate.level == top:
                totals[owner] += TOP_LEVEL_POINTS
            elif deeds[place].rent_model == "group_scaled":
                totals[owner] += UTILITY_POINTS
        if held == len(group):
            totals[holder] += GROUP_POINTS
    return totals
