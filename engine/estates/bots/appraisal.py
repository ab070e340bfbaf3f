"""What tiles, points and cash in hand are worth to a player, all in money."""

from collections.abc import Collection
from functools import cached_property

from engine.estates import prices
from engine.estates.holdings import GROUP_POINTS, TOP_LEVEL_POINTS, UTILITY_POINTS, survivors
from engine.estates.state import State
from engine.rules import Seat

# Sums are in units of the board's mean price, so that they suit a mod of any scale.
POINT = 0.6
LEAST_RESERVE = 0.3
MOST_RESERVE = 2.5
FULL_DEVELOPMENT = 4.0
"""A group that costs this much to build to the top is half as likely to get there as a free one."""

RESERVE_OF_WORST_RENT = 0.35
RENTS_EXPECTED = 0.3
"""How often each tile of a whole group will be paid for at a middling level."""
UTILITY_RENTS_EXPECTED = 1.0
SPITE = 0.6
"""What a lone rival's loss is worth. It is less when other rivals share the benefit."""


class Appraisal:
    """One seat's reading of one view."""

    def __init__(self, view: State, seat: Seat) -> None:
        self.view = view
        self.seat = seat
        self.content = view.content
        self.me = view.players[seat]

    @cached_property
    def unit(self) -> float:
        deeds = self.content.properties.values()
        return sum([deed.price for deed in deeds]) / len(deeds) if deeds else 1

    @cached_property
    def point(self) -> float:
        return POINT * self.unit if self.content.rules.win_victory_points else 0

    @cached_property
    def rivals(self) -> list[Seat]:
        return [seat for seat in survivors(self.view) if seat != self.seat]

    @cached_property
    def mine(self) -> list[int]:
        return sorted([t for t, estate in self.view.estates.items() if estate.owner == self.seat])

    @cached_property
    def whole(self) -> list[tuple[int, ...]]:
        """The groups that the seat has all of."""
        mine = set(self.mine)
        return [group for group in self.content.groups.values() if mine.issuperset(group)]

    @cached_property
    def reserve(self) -> int:
        """The cash to keep against the rents ahead."""
        deeds = self.content.properties
        rents = [
            deeds[t].rents[e.level] for t, e in self.view.estates.items() if e.owner != self.seat
        ]
        wanted = LEAST_RESERVE * self.unit + RESERVE_OF_WORST_RENT * max(rents, default=0)
        return int(min(wanted, MOST_RESERVE * self.unit)) + self.content.rules.bankruptcy_threshold

    @property
    def spare(self) -> int:
        return self.me.cash - self.reserve

    def owner(self, tile: int) -> Seat | None:
        estate = self.view.estates.get(tile)
        return None if estate is None else estate.owner

    def held(self, seat: Seat, group: tuple[int, ...]) -> list[int]:
        estates = self.view.estates
        return [tile for tile in group if tile in estates and estates[tile].owner == seat]

    def face_value(self, tile: int) -> int:
        deed, estate = self.content.properties[tile], self.view.estates.get(tile)
        return deed.price - (prices.redemption_cost(deed) if estate and estate.mortgaged else 0)

    def promise(self, group: tuple[int, ...], count: int) -> float:
        """What having this many of a group is worth beyond the tiles' prices."""
        if not count:
            return 0
        deed, size, rules = self.content.properties[group[-1]], len(group), self.content.rules
        whole = GROUP_POINTS * (POINT * self.unit if rules.win_full_groups else self.point)
        if deed.rent_model == "group_scaled":
            rent = deed.rents[min(count, len(deed.rents)) - 1]
            each = UTILITY_POINTS * self.point + UTILITY_RENTS_EXPECTED * rent
            return count * each + whole * (count / size) ** 3
        top = rules.max_houses_per_property
        reach = 1 / (1 + size * top * deed.house_cost / (FULL_DEVELOPMENT * self.unit))
        each = RENTS_EXPECTED * deed.rents[(top + 1) // 2] + reach * TOP_LEVEL_POINTS * self.point
        return (whole + size * each) * (count / size) ** 3

    def gain(self, seat: Seat, gets: Collection[int], gives: Collection[int] = ()) -> float:
        """How much better off a seat would be for getting some tiles and giving others."""
        total: float = sum(map(self.face_value, gets)) - sum(map(self.face_value, gives))
        for group in sorted({self.content.group_of[tile] for tile in (*gets, *gives)}):
            before = len(self.held(seat, group))
            after = before + sum([(tile in gets) - (tile in gives) for tile in group])
            total += self.promise(group, after) - self.promise(group, before)
        return total

    def worth(self, tile: int) -> float:
        """The most to pay for a tile: its use to the seat, and the harm of a rival having it."""
        group, owner = self.content.group_of[tile], self.owner(tile)
        owners = [self.owner(other) for other in group]
        own = owners.count(self.seat)
        use = self.face_value(tile) + self.promise(group, own + 1) - self.promise(group, own)
        if owner is None:
            theirs = 1 + max([owners.count(rival) for rival in self.rivals], default=0)
            built = 0
        else:
            theirs = owners.count(owner)
            cost = self.content.properties[tile].house_cost
            built = cost * self.view.estates[tile].level
        harm = built + self.promise(group, theirs) - self.promise(group, theirs - 1)
        return float(use + harm * SPITE / max(len(self.rivals), 1) ** 0.5)
