"""The ways to win, and everyone's place at the end."""

from engine.estates import events as ev
from engine.estates.holdings import net_worth, points, scores, survivors, whole_groups
from engine.estates.state import Ending, State
from engine.rules import Result, Seat


def victory(state: State) -> ev.Won | None:
    """The win that the board shows, if any. The last survivor's needs no looking for."""
    rules = state.content.rules
    if rules.win_full_groups:
        for seat in survivors(state):
            if whole_groups(state, seat) >= rules.win_full_groups:
                return ev.Won(seat, "groups")
    if rules.win_victory_points:
        for seat, score in enumerate(scores(state)):
            if score >= rules.win_victory_points and not state.players[seat].out:
                return ev.Won(seat, "points")
        if state.conglomerates == 0:
            return leader_wins(state, "pool_exhaustion")
    if rules.round_limit and state.round >= rules.round_limit:
        return leader_wins(state, "rounds")
    return None


def leader_wins(state: State, by: Ending) -> ev.Won:
    return ev.Won(max(survivors(state), key=lambda seat: _standing(state, seat, by)), by)


def result(state: State) -> Result | None:
    if state.outcome is None:
        return None
    winner, by = state.outcome.winner, state.outcome.by

    def rank(seat: Seat) -> tuple[int, ...]:
        if seat in state.fallen:
            return (0, state.fallen.index(seat))
        return (2,) if seat == winner else (1, *_standing(state, seat, by))

    ranks = [rank(seat) for seat in range(len(state.players))]
    return Result((winner,), tuple(1 + sum(other > own for other in ranks) for own in ranks), by)


def _standing(state: State, seat: Seat, by: Ending) -> tuple[int, int]:
    on_points = by != "time" or state.content.rules.time_up_on_points
    return (points(state, seat) if on_points else 0, net_worth(state, seat))
