"""Ending a game by agreement, with its winners, method and note."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from engine.cardtable.core.checks import one_line
from engine.cardtable.core.handlers import UNFINISHED, Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.flow import teams
from engine.cardtable.flow.knockouts import finish, knock_out
from engine.cardtable.model.pieces import MAX_PLAYERS, Place
from engine.cardtable.model.state import Method, Outcome, State
from engine.rules import Seat

MAX_END_NOTE = 200

Places: TypeAlias = Annotated[tuple[Place, ...], Meta(max_length=MAX_PLAYERS)]


class EndGame(Command, tag="end_game", frozen=True):
    winners: Places = ()
    """Their teammates win with them."""
    method: Method = "draw"
    note: Annotated[str, Meta(max_length=MAX_END_NOTE)] = ""
    knocked_out: Places = ()


AREA = Area(
    refusals={
        "draw_has_winners": "A draw has no winners.",
        "no_winners": "Choose who won, or call it a draw.",
        "winner_is_out": "A player who is out cannot win, unless a teammate does.",
    }
)


def _check_end(state: State, seat: Seat, end: EndGame) -> str | None:
    if any(place >= len(state.players) for place in (*end.winners, *end.knocked_out)):
        return "no_such_player"
    if end.method == "draw":
        return "draw_has_winners" if end.winners else None
    if not end.winners:
        return "no_winners"
    left = set(teams.remaining(state)) - set(end.knocked_out)
    alive = all(left.intersection(teams.side(state, winner)) for winner in end.winners)
    return None if alive else "winner_is_out"


@AREA.handles(EndGame, _check_end, phases=UNFINISHED, when_out=True)
def _end(play: Play, end: EndGame) -> None:
    state = play.state
    knock_out(play, [seat for seat in teams.remaining(state) if seat in end.knocked_out])
    winners = {seat for winner in end.winners for seat in teams.side(state, winner)}
    seats = tuple([seat for seat in range(state.seats) if seat in winners])
    finish(play, Outcome(seats, end.method, one_line(end.note)))
