"""What tiles, points and cash in hand are worth to a player, all in money."""

from collections.abc import Collection
from functools import cached_property

from engine.estates import prices
from engine.estates.holdings import (
    GROUP_POINTS,
    TOP_LEVEL_POINTS,
    UTILITY_POINTS,
    net_worth,
    scores,
    survivors,
    whole_groups,
)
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
ALARM = 4.0
"""How many times more it is worth when that rival is a step from winning."""
DECISIVE = 20.0
"""The worth of a tile that wins the game."""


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
    def points(self) -> list[int]:
        return scores(self.view)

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
        floor = self.content.rules.bankruptcy_threshold + self._levy()
        return int(min(wanted, MOST_RESERVE * self.unit)) + floor

    def _levy(self) -> int:
        """The wealth tax that the forecast has before the seat's next turn."""
        view, events = self.view, self.content.events
        share = sum(
            events[due.event].magnitude_pct
            for due in view.forecast
            if events[due.event].effect == "wealth_tax" and due.turn <= view.turn + self.lap
        )
        return net_worth(view, self.seat) * share // 100 if share else 0

    @property
    def lap(self) -> int:
        """The turns from one of the seat's own to its next."""
        return len(self.rivals) + 1

    def market(self, effect: str, turns: int) -> float:
        """What the market will multiply rents or prices by, so many turns from now."""
        view, events = self.view, self.content.events
        then, free_from = view.turn + turns, view.market.turn if view.market else 0
        event = events[view.market.event] if view.market and then < free_from else None
        for due in view.forecast:
            start = max(due.turn, free_from)
            if event is not None or then < start:
                break
            free_from = start + max(events[due.event].duration_turns, 1)
            event = events[due.event] if then < free_from else None
        return 1 + event.magnitude_pct / 100 if event and event.effect == effect else 1

    def progress(self, seat: Seat) -> float:
        """How far a seat is on the way to winning, from 0 to 1."""
        goal, groups = self.content.rules.win_victory_points, self.content.rules.win_full_groups
        return max(
            self.points[seat] / goal if goal else 0,
            whole_groups(self.view, seat) / groups if groups else 0,
        )

    def spite(self, rival: Seat) -> float:
        """What a rival's loss is worth to the seat: the more, the nearer they are to winning."""
        crowd: float = max(len(self.rivals), 1) ** 0.5
        return SPITE * (1 + ALARM * self.progress(rival) ** 2) / crowd

    @property
    def spare(self) -> int:
        return self.me.cash - self.reserve

    @property
    def may_take_over(self) -> bool:
        rules = self.content.rules
        return rules.expropriation > 0 and self.view.round >= rules.truce_rounds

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

    def wins(self, seat: Seat, gets: Collection[int], gives: Collection[int] = ()) -> bool:
        """Whether getting some tiles and giving others would win a seat the game on the spot."""
        rules, groups, utilities = self.content.rules, 0, 0
        for group in {self.content.group_of[tile] for tile in (*gets, *gives)}:
            before = len(self.held(seat, group))
            change = sum([(tile in gets) - (tile in gives) for tile in group])
            groups += (before + change == len(group)) - (before == len(group))
            utilities += change * (self.content.properties[group[0]].rent_model == "group_scaled")
        won = GROUP_POINTS * groups + UTILITY_POINTS * utilities
        if won <= 0:
            return False
        by_points = 0 < rules.win_victory_points <= self.points[seat] + won
        return by_points or 0 < rules.win_full_groups <= whole_groups(self.view, seat) + groups

    def _decides(self, seat: Seat, tile: int) -> bool:
        rules = self.content.rules
        in_reach = self.points[seat] + GROUP_POINTS + UTILITY_POINTS >= rules.win_victory_points
        return (in_reach or rules.win_full_groups > 0) and self.wins(seat, (tile,))

    def worth(self, tile: int) -> float:
        """The most to pay for a tile: its use to the seat, and the harm of a rival having it."""
        if self._decides(self.seat, tile):
            return DECISIVE * self.unit
        group, rival = self.content.group_of[tile], self.owner(tile)
        owners = [self.owner(other) for other in group]
        own = owners.count(self.seat)
        use = self.face_value(tile) + self.promise(group, own + 1) - self.promise(group, own)
        if rival is None:
            rival = max(self.rivals, key=owners.count, default=self.seat)
            if self._decides(rival, tile):
                return DECISIVE * self.unit
            theirs, built = 1 + owners.count(rival), 0
        else:
            theirs = owners.count(rival)
            built = self.content.properties[tile].house_cost * self.view.estates[tile].level
        harm = built + self.promise(group, theirs) - self.promise(group, theirs - 1)
        return float(use + harm * self.spite(rival))
