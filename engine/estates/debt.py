"""Debts are paid at once: by selling, then by mortgaging, and at last by going out."""

from typing import Literal

from engine.estates import events as ev
from engine.estates.holdings import group_has_buildings, group_levels, survivors, tiles_of
from engine.estates.manage import can_break_top_level, sell_down_to, take_mortgage
from engine.estates.play import Play
from engine.estates.rounds import end_round_if_due
from engine.rules import Seat


def charge(
    play: Play,
    payer: Seat,
    payee: Seat | None,
    amount: int,
    reason: ev.Reason,
    tile: int | None = None,
) -> None:
    if amount <= 0:
        return
    player = play.state.players[payer]
    needed = amount + play.state.content.rules.bankruptcy_threshold
    while player.cash < needed and (_sell_one(play, payer) or _mortgage_one(play, payer)):
        pass
    solvent = player.cash >= needed
    if paid := min(amount, player.cash):
        play.emit(ev.Paid(payer, payee, paid, reason, tile))
    if not solvent:
        go_out(play, payer, "bankruptcy")


def go_out(play: Play, seat: Seat, by: Literal["bankruptcy", "resignation"]) -> None:
    play.emit(ev.WentOut(seat, by))
    left = survivors(play.state)
    if len(left) == 1:
        play.emit(ev.Won(left[0], "last_standing"))
    else:
        end_round_if_due(play)


def _sell_one(play: Play, seat: Seat) -> bool:
    state = play.state
    tallest = [
        tile
        for tile in tiles_of(state, seat)
        if 0 < state.estates[tile].level == max(group_levels(state, tile))
    ]
    if not tallest:
        return False
    tile = max(tallest, key=lambda tile: (state.content.properties[tile].house_cost, tile))
    level = state.estates[tile].level
    top = level == state.content.rules.max_houses_per_property
    sell_down_to(play, tile, 0 if top and not can_break_top_level(state) else level - 1)
    return True


def _mortgage_one(play: Play, seat: Seat) -> bool:
    state = play.state
    free = [
        tile
        for tile in tiles_of(state, seat)
        if not state.estates[tile].mortgaged and not group_has_buildings(state, tile)
    ]
    if not free:
        return False
    take_mortgage(play, max(free, key=lambda tile: state.content.properties[tile].price))
    return True
