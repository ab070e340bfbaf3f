"""How a finished game went. It needs only a view; its duration is the journal's to tell."""

from msgspec import Struct

from engine.cardtable.flow import teams
from engine.cardtable.model.state import Method, Out, State
from engine.rules import Seat

_WON, _STILL_IN = 2, 1


class Standing(Struct, frozen=True):
    seat: Seat
    place: int
    out: Out | None
    """In which round they went out, why, and through whom."""
    wins: int
    """In the match, counting this game."""


class Summary(Struct, frozen=True):
    winners: tuple[Seat, ...]
    method: Method
    note: str
    standings: tuple[Standing, ...]
    """Best first, with any phantoms."""
    turns: int
    rounds: int
    game: int


def places(state: State) -> tuple[int, ...]:
    """The place of each seat and phantom, from 1. A team shares its best, and ties share one."""
    merits = [
        max(_merit(state, member) for member in teams.side(state, seat))
        for seat in range(len(state.players))
    ]
    return tuple([1 + sum(other > merit for other in merits) for merit in merits])


def _merit(state: State, seat: Seat) -> tuple[int, int]:
    outcome, player = state.table.outcome, state.players[seat]
    if outcome and seat in outcome.winners:
        return _WON, 0
    if player.out:
        return 0, player.out.order
    phantoms_won = outcome and not outcome.winners and outcome.method != "draw"
    return _WON if phantoms_won and player.phantom else _STILL_IN, 0


def summary(state: State) -> Summary | None:
    if (outcome := state.table.outcome) is None:
        return None
    earlier = dict(enumerate(state.series.wins))
    standings = (
        Standing(seat, place, player.out, earlier.get(seat, 0) + (seat in outcome.winners))
        for seat, (player, place) in enumerate(zip(state.players, places(state), strict=True))
    )
    return Summary(
        outcome.winners,
        outcome.method,
        outcome.note,
        tuple(sorted(standings, key=lambda standing: standing.place)),
        turns=state.turn.number + state.table.started,
        rounds=state.turn.round,
        game=state.series.game,
    )
