"""Rounds, and the bonus that the end of each one pays."""

from engine.estates import events as ev
from engine.estates.holdings import buildings, survivors
from engine.estates.play import Play
from engine.estates.state import State
from engine.rules import Seat


def bonus_leader(state: State) -> Seat | None:
    """Who would bank the bonus if the round ended now."""
    rules = state.content.rules
    if not rules.win_victory_points or not rules.round_bonus_points:
        return None
    if not rules.bonus_for_buildings:
        return max(survivors(state), key=lambda seat: state.players[seat].cash)
    best = max(
        survivors(state), key=lambda seat: (buildings(state, seat), state.players[seat].cash)
    )
    return best if buildings(state, best) else None


def end_round_if_due(play: Play) -> None:
    state, rules = play.state, play.state.content.rules
    counted = [player for player in state.players if not player.out]
    if rules.bonus_ignores_jailed and not rules.movement_dice:  # With dice, jail turns count.
        counted = [player for player in counted if not player.jailed] or counted
    completed = min([player.cycles for player in counted])
    if completed > state.round:
        leader = bonus_leader(state)
        play.emit(
            ev.RoundEnded(completed, leader, 0 if leader is None else rules.round_bonus_points)
        )
