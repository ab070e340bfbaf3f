"""Managing one's own tiles: building, selling, mortgaging, redeeming and boosting."""

from collections.abc import Callable

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates import prices
from engine.estates.holdings import group_has_buildings, group_levels, owns_group
from engine.estates.play import Handler, Handlers, Play, check_cash, check_turn
from engine.estates.state import State
from engine.rules import Seat

MAX_BOOSTS = 3
MANAGING = ("before_move", "after_move")


def check_property(state: State, tile_id: str) -> str | None:
    place = state.content.index.get(tile_id)
    if place is None:
        return "unknown_tile"
    return None if place in state.content.properties else "not_a_property"


def check_owner(state: State, seat: Seat, tile: int) -> str | None:
    estate = state.estates.get(tile)
    return None if estate is not None and estate.owner == seat else "not_owner"


def can_break_top_level(state: State) -> bool:
    """Whether the pool has the subsidiaries that a top level turns back into."""
    needed = state.content.rules.max_houses_per_property - 1
    return state.subsidiaries is None or state.subsidiaries >= needed


def sell_down_to(play: Play, tile: int, level: int) -> None:
    estate = play.state.estates[tile]
    refund = (estate.level - level) * prices.sale_value(play.state.content.properties[tile])
    play.emit(ev.LevelChanged(estate.owner, tile, level, estate.level))
    play.emit(ev.Paid(None, estate.owner, refund, "sell", tile))


def take_mortgage(play: Play, tile: int) -> None:
    owner = play.state.estates[tile].owner
    loan = prices.mortgage_value(play.state.content.properties[tile])
    play.emit(ev.MortgageChanged(owner, tile, True))
    play.emit(ev.Paid(None, owner, loan, "mortgage", tile))


def _check_build(state: State, seat: Seat, tile: int) -> str | None:
    deed, level = state.content.properties[tile], state.estates[tile].level
    top = state.content.rules.max_houses_per_property
    if deed.rent_model != "houses":
        return "not_buildable"
    if not owns_group(state, seat, tile):
        return "group_incomplete"
    if any(state.estates[other].mortgaged for other in state.content.group_of[tile]):
        return "mortgaged_in_group"
    if level == top:
        return "top_level"
    if level > min(group_levels(state, tile)):
        return "uneven_build"
    if (state.conglomerates if level + 1 == top else state.subsidiaries) == 0:
        return "pool_exhausted"
    if 0 < state.content.rules.builds_per_turn <= state.built:
        return "build_limit"
    return check_cash(state, seat, deed.house_cost)


def _build(play: Play, tile: int) -> None:
    estate = play.state.estates[tile]
    cost = play.state.content.properties[tile].house_cost
    play.emit(ev.Paid(estate.owner, None, cost, "build", tile))
    play.emit(ev.LevelChanged(estate.owner, tile, estate.level + 1, estate.level))


def _check_sell(state: State, seat: Seat, tile: int) -> str | None:
    level = state.estates[tile].level
    if level == 0:
        return "no_buildings"
    if level < max(group_levels(state, tile)):
        return "uneven_sale"
    if level == state.content.rules.max_houses_per_property and not can_break_top_level(state):
        return "pool_exhausted"
    return None


def _sell(play: Play, tile: int) -> None:
    sell_down_to(play, tile, play.state.estates[tile].level - 1)


def _check_mortgage(state: State, seat: Seat, tile: int) -> str | None:
    if state.estates[tile].mortgaged:
        return "mortgaged"
    return "buildings_in_group" if group_has_buildings(state, tile) else None


def _check_redeem(state: State, seat: Seat, tile: int) -> str | None:
    if not state.estates[tile].mortgaged:
        return "not_mortgaged"
    return check_cash(state, seat, prices.redemption_cost(state.content.properties[tile]))


def _redeem(play: Play, tile: int) -> None:
    owner = play.state.estates[tile].owner
    cost = prices.redemption_cost(play.state.content.properties[tile])
    play.emit(ev.Paid(owner, None, cost, "redeem", tile))
    play.emit(ev.MortgageChanged(owner, tile, False))


def _check_boost(state: State, seat: Seat, tile: int) -> str | None:
    estate = state.estates[tile]
    if not state.content.rules.rent_boost:
        return "boosts_off"
    if estate.mortgaged:
        return "mortgaged"
    if estate.boosts == MAX_BOOSTS:
        return "boost_limit"
    return check_cash(state, seat, prices.boost_cost(state, tile))


def _boost(play: Play, tile: int) -> None:
    estate = play.state.estates[tile]
    play.emit(ev.Paid(estate.owner, None, prices.boost_cost(play.state, tile), "boost", tile))
    play.emit(ev.BoostsChanged(estate.owner, tile, estate.boosts + 1))


def _on_own_tile(
    check: Callable[[State, Seat, int], str | None], carry_out: Callable[[Play, int], None]
) -> Handler[cmd.TileCommand]:
    """A handler for the player on turn, on a tile of their own."""

    def check_command(state: State, seat: Seat, command: cmd.TileCommand) -> str | None:
        if seat != state.current or state.phase not in MANAGING:
            return check_turn(state, seat, *MANAGING)
        tile = state.content.index.get(command.tile, -1)
        estate = state.estates.get(tile)
        if estate is None or estate.owner != seat:
            return check_property(state, command.tile) or "not_owner"
        return check(state, seat, tile)

    def carry_out_command(play: Play, seat: Seat, command: cmd.TileCommand) -> None:
        carry_out(play, play.state.content.index[command.tile])

    return Handler(check_command, carry_out_command)


HANDLERS: Handlers = {
    cmd.Build: _on_own_tile(_check_build, _build),
    cmd.Sell: _on_own_tile(_check_sell, _sell),
    cmd.Mortgage: _on_own_tile(_check_mortgage, take_mortgage),
    cmd.Redeem: _on_own_tile(_check_redeem, _redeem),
    cmd.Boost: _on_own_tile(_check_boost, _boost),
}
