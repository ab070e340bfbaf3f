"""Taking over the rival's tile that you stand on."""

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates import prices
from engine.estates.manage import check_property
from engine.estates.play import Handler, Handlers, Play, check_cash, check_turn
from engine.estates.state import State
from engine.rules import Seat


def _check(state: State, seat: Seat, command: cmd.TakeOver) -> str | None:
    # Whoever is to roll again has moved, and may take the tile before leaving it.
    phase = "before_move" if state.doubles else "after_move"
    if refusal := check_turn(state, seat, phase) or check_property(state, command.tile):
        return refusal
    rules, tile = state.content.rules, state.content.index[command.tile]
    if not rules.expropriation:
        return "takeovers_off"
    if tile != state.players[seat].position:
        return "not_on_tile"
    if tile not in state.estates or state.estates[tile].owner == seat:
        return "not_a_rivals_tile"
    if state.round < rules.truce_rounds:
        return "truce"
    if rules.auction_protection and tile == state.auctioned:
        return "just_auctioned"
    return check_cash(state, seat, prices.takeover_cost(state, tile))


def _take_over(play: Play, seat: Seat, command: cmd.TakeOver) -> None:
    state = play.state
    tile = state.content.index[command.tile]
    estate = state.estates[tile]
    compensation = prices.takeover_compensation(state, tile)
    play.emit(ev.Paid(seat, None, prices.takeover_cost(state, tile), "takeover", tile))
    play.emit(ev.Paid(None, estate.owner, compensation, "compensation", tile))
    if estate.level:
        play.emit(ev.LevelChanged(estate.owner, tile, 0, estate.level))
    play.emit(ev.Acquired(seat, tile, "takeover", estate.owner))


HANDLERS: Handlers = {cmd.TakeOver: Handler(_check, _take_over)}
