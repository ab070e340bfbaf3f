"""The ways to spend the rest of a turn that are worth trying out."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from engine.estates import commands as cmd
from engine.estates import legal, prices
from engine.estates.bots import spending
from engine.estates.bots.appraisal import Appraisal
from engine.estates.bots.sandbox import Sandbox
from engine.estates.holdings import group_has_buildings, group_levels
from engine.estates.manage import MAX_BOOSTS
from engine.estates.movement import playable
from engine.estates.state import State
from engine.rules import Seat

Plan: TypeAlias = tuple[cmd.Command, ...]

MAX_PLAN_LENGTH = 20
MOST_GROUPS = 3
CORNERED_CARDS = 2
"""A rival with no more cards than this may be unable to step round a boost."""


def after_move(view: State, seat: Seat) -> list[Plan]:
    """`normal`'s plan first, which is kept unless another does better."""
    mind = Appraisal(view, seat)
    plans = [_drawn_up(mind, spending.spend), (), *_takeovers(mind), *_traps(mind)]
    for group in _unfinished(mind)[-MOST_GROUPS:]:
        plans += _developments(mind, group)
    plans += _redemptions(mind)
    return list(dict.fromkeys(plans))


def _unfinished(mind: Appraisal) -> list[tuple[int, ...]]:
    """The seat's whole groups that are not built to the top, the most built last."""
    top = mind.content.rules.max_houses_per_property
    lowest = {group: min(group_levels(mind.view, group[0])) for group in mind.whole}
    return sorted([group for group in lowest if lowest[group] < top], key=lowest.__getitem__)


def _drawn_up(mind: Appraisal, step: Callable[[Appraisal], cmd.Command | None]) -> Plan:
    """The commands that `step` gives, one after another."""
    box = Sandbox(mind.view)
    plan: list[cmd.Command] = []
    while len(plan) < MAX_PLAN_LENGTH and (command := step(Appraisal(box.state, mind.seat))):
        if not box.play(mind.seat, command):
            break
        plan.append(command)
    return tuple(plan)


def _takeovers(mind: Appraisal) -> Iterator[Plan]:
    tile = mind.me.position
    take = cmd.TakeOver(mind.content.tiles[tile].id)
    if legal.check(mind.view, mind.seat, take) not in (None, "insufficient_funds"):
        return
    loans = _loans(mind, prices.takeover_cost(mind.view, tile), mind.content.group_of[tile])
    if loans is not None:
        yield (*loans, take)
        box = Sandbox(mind.view)
        box.play_all(mind.seat, (*loans, take))
        if mind.content.group_of[tile] in (after := Appraisal(box.state, mind.seat)).whole:
            for more in _developments(after, mind.content.group_of[tile]):
                yield (*loans, take, *more)


def _developments(mind: Appraisal, group: tuple[int, ...]) -> Iterator[Plan]:
    """Build a group as far as the cash goes, and as far as mortgages go."""
    deeds = mind.content.properties

    def step(now: Appraisal, *, borrows: bool) -> cmd.Command | None:
        estates = now.view.estates
        tile = min(group, key=lambda t: (not estates[t].mortgaged, estates[t].level, -t))
        wish: cmd.Command = cmd.Build(deeds[tile].id)
        cost = deeds[tile].house_cost
        if estates[tile].mortgaged:
            wish, cost = cmd.Redeem(deeds[tile].id), prices.redemption_cost(deeds[tile])
        if borrows and legal.check(now.view, now.seat, wish) == "insufficient_funds":
            return next(iter(_loans(now, cost, group) or ()), None)
        return wish

    yield _drawn_up(mind, lambda now: step(now, borrows=False))
    yield _drawn_up(mind, lambda now: step(now, borrows=True))


def _traps(mind: Appraisal) -> Iterator[Plan]:
    """Boost a tile that a rival with few cards may have to land on."""
    view, size = mind.view, len(mind.content.tiles)
    hands = [(view.players[r].position, playable(view.players[r])) for r in mind.rivals]
    reached = {(at + c) % size for at, hand in hands if len(hand) <= CORNERED_CARDS for c in hand}
    for tile in sorted(reached.intersection(mind.mine)):
        boost, cost = cmd.Boost(mind.content.tiles[tile].id), prices.boost_cost(view, tile)
        pays = prices.base_rent(view, tile) * mind.content.rules.boost_step_pct > 100 * cost
        if pays and legal.check(view, mind.seat, boost) in (None, "insufficient_funds"):
            for count in range(MAX_BOOSTS - view.estates[tile].boosts, 0, -1):
                if (loans := _loans(mind, count * cost, (tile,))) is not None:
                    yield (*loans, *[boost] * count)
                    break


def _redemptions(mind: Appraisal) -> Iterator[Plan]:
    """A mortgaged tile can be taken at half price, so the dearest is worth trying to free."""
    deeds = [mind.content.properties[t] for t in mind.mine if mind.view.estates[t].mortgaged]
    if deeds := [deed for deed in deeds if prices.redemption_cost(deed) <= mind.me.cash]:
        yield (cmd.Redeem(max(deeds, key=lambda deed: deed.price).id),)


def _loans(mind: Appraisal, cost: int, spared: tuple[int, ...]) -> Plan | None:
    """The mortgages that bring the cash up to a cost, loneliest tile first, if any can."""
    view, content, short = mind.view, mind.content, cost - mind.me.cash
    free = [
        tile
        for tile in mind.mine
        if not (tile in spared or view.estates[tile].mortgaged or group_has_buildings(view, tile))
    ]
    loans = []
    for tile in sorted(
        free,
        key=lambda t: len(mind.held(mind.seat, content.group_of[t])) / len(content.group_of[t]),
    ):
        if short > 0:
            loans.append(cmd.Mortgage(content.tiles[tile].id))
            short -= prices.mortgage_value(content.properties[tile])
    return tuple(loans) if short <= 0 else None
