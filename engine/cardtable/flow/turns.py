"""The order of turns and rounds, extra turns, and pausing."""

from typing import Annotated

from msgspec import Meta

from engine.cardtable.core.checks import whose
from engine.cardtable.core.handlers import UNFINISHED, Area, Command
from engine.cardtable.core.permissions import still_in
from engine.cardtable.core.play import Play
from engine.cardtable.flow import upkeep
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import Place
from engine.cardtable.model.state import State
from engine.rules import Seat

MAX_EXTRA_TURNS = 20


class PassTurn(Command, tag="pass_turn", frozen=True):
    pass


class QueueTurns(Command, tag="queue_turns", frozen=True):
    count: Annotated[int, Meta(ge=1, le=MAX_EXTRA_TURNS)] = 1
    player: Place | None = None


class CancelTurns(Command, tag="cancel_turns", frozen=True):
    """Take a player's extra turns off the queue."""

    player: Place | None = None


class Pause(Command, tag="pause", frozen=True):
    paused: bool = True


class TurnPassed(Narration, tag="turn_passed", frozen=True):
    seat: Seat
    skipped_by: Seat | None = None


class TurnBegan(Narration, tag="turn_began", frozen=True):
    seat: Seat
    round: int
    extra: bool = False


class TurnsQueued(Narration, tag="turns_queued", frozen=True):
    seat: Seat
    player: Seat
    count: int
    """Negative when they were cancelled."""


class Paused(Narration, tag="paused", frozen=True):
    seat: Seat
    paused: bool


AREA = Area(
    events=[TurnPassed, TurnBegan, TurnsQueued, Paused],
    refusals={
        "not_your_turn": "It is not your turn.",
        "too_many_turns": "No more than 20 extra turns can be queued.",
        "no_extra_turns": "That player has no extra turn queued.",
        "phantom_turn": "A phantom takes no turns.",
        "not_paused": "The game is not paused.",
    },
)


def seat_after(state: State, seat: Seat) -> Seat:
    """The next seat that is still in. A player who is left alone follows themselves."""
    following = ((seat + step) % state.seats for step in range(1, state.seats))
    return next((other for other in following if state.players[other].out is None), seat)


def begin_game(play: Play) -> None:
    state = play.state
    play.set_table(started=True)
    if state.players[state.turn.first].out:
        play.set_turn(active=seat_after(state, state.turn.first))
    _begin_turn(play)


def pass_turn(play: Play, skipped_by: Seat | None = None) -> None:
    state, turn = play.state, play.state.turn
    play.emit(TurnPassed(turn.active, skipped_by))
    upkeep.clean_up(play)
    ordinary = turn.active if turn.resumes is None else turn.resumes
    queue = tuple([seat for seat in turn.extra if state.players[seat].out is None])
    active = queue[0] if queue else seat_after(state, ordinary)
    wraps = (active - turn.first) % state.seats <= (ordinary - turn.first) % state.seats
    play.set_turn(
        active=active,
        number=turn.number + 1,
        round=turn.round + (wraps and not queue),
        extra=queue[1:],
        resumes=ordinary if queue else None,
        planar_rolls=0,
    )
    _begin_turn(play)


def _begin_turn(play: Play) -> None:
    turn = play.state.turn
    play.emit(TurnBegan(turn.active, turn.round, extra=turn.resumes is not None))
    upkeep.run_helpers(play)


def _check_pass(state: State, seat: Seat, _: PassTurn) -> str | None:
    return None if seat == state.turn.active else "not_your_turn"


@AREA.handles(PassTurn, _check_pass)
def _pass(play: Play, _: PassTurn) -> None:
    pass_turn(play)


def _check_queue(state: State, seat: Seat, queue: QueueTurns) -> str | None:
    if code := still_in(state, queue.player):
        return code
    if (queue.player or 0) >= state.seats:
        return "phantom_turn"
    return "too_many_turns" if len(state.turn.extra) + queue.count > MAX_EXTRA_TURNS else None


@AREA.handles(QueueTurns, _check_queue)
def _queue(play: Play, queue: QueueTurns) -> None:
    player = play.whom(queue.player)
    play.set_turn(extra=play.state.turn.extra + (player,) * queue.count)
    play.emit(TurnsQueued(play.seat, player, queue.count))


def _check_cancel(state: State, seat: Seat, cancel: CancelTurns) -> str | None:
    player = whose(seat, cancel.player)
    return None if player in state.turn.extra else "no_extra_turns"


@AREA.handles(CancelTurns, _check_cancel)
def _cancel(play: Play, cancel: CancelTurns) -> None:
    player, queue = play.whom(cancel.player), play.state.turn.extra
    play.set_turn(extra=tuple([seat for seat in queue if seat != player]))
    play.emit(TurnsQueued(play.seat, player, -queue.count(player)))


def _check_pause(state: State, seat: Seat, pause: Pause) -> str | None:
    if pause.paused != state.table.paused:
        return None
    return "paused" if pause.paused else "not_paused"


@AREA.handles(Pause, _check_pause, phases=UNFINISHED, when_out=True)
def _pause(play: Play, pause: Pause) -> None:
    play.set_table(paused=pause.paused)
    play.emit(Paused(play.seat, pause.paused))
