"""Absentees, and all else that the table does when time has passed."""

from collections.abc import Iterator, Sequence

from engine.cardtable.core.handlers import ALWAYS, UNFINISHED, Area, Command
from engine.cardtable.core.permissions import still_in
from engine.cardtable.core.play import Play
from engine.cardtable.flow import knockouts, mulligan, prompts, turns
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import Place
from engine.cardtable.model.state import Absence, State
from engine.rules import Duty, Presence, Seat

SKIP_SECONDS = 30
KEEP_SECONDS = 60
PROMPT_SECONDS = {"knock_out": 15, "credit": 12}


class SkipTurn(Command, tag="skip_turn", frozen=True):
    """The next player passes for one who has been away for long."""


class MarkAbsence(Command, tag="mark_absence", frozen=True):
    player: Place
    absence: Absence | None


class KeepFor(Command, tag="keep_for", frozen=True):
    player: Place


class Expel(Command, tag="expel", frozen=True):
    player: Place


class AbsenceChanged(Narration, tag="absence_changed", frozen=True):
    player: Seat
    absence: Absence | None


AREA = Area(
    events=[AbsenceChanged],
    refusals={
        "not_away": "A turn can be skipped once its player has been away for 30 seconds.",
        "not_next": "Only the next player can skip this turn.",
    },
)


def duties(state: State, presence: Sequence[Presence]) -> list[Duty[Command]]:
    due = [duty for seat, it in enumerate(presence) for duty in _for_seat(state, seat, it)]
    if state.phase == "play":
        due += [
            Duty(prompts.Lapse(prompt.id), PROMPT_SECONDS[prompt.kind])
            for prompt in prompts.running(state)
        ]
    return due


def _for_seat(state: State, seat: Seat, presence: Presence) -> Iterator[Duty[Command]]:
    absence, player = state.attendance[seat].absence, state.players[seat]
    if presence == "here":
        if absence:
            yield Duty(MarkAbsence(seat, None))
    elif presence == "expelled":
        if absence != "long_away" and (player.out or state.phase == "over"):
            yield Duty(MarkAbsence(seat, "long_away"))
        if player.out is None and state.phase != "over":
            yield Duty(Expel(seat))
    else:
        if absence is None:
            yield Duty(MarkAbsence(seat, "away"))
        if absence != "long_away":
            yield Duty(MarkAbsence(seat, "long_away"), SKIP_SECONDS)
        if state.phase == "mulligan" and seat in mulligan.undecided(state):
            yield Duty(KeepFor(seat), KEEP_SECONDS)


def skipper(state: State) -> Seat | None:
    """Who may skip the active player's turn: the next player who is here."""
    following = ((state.turn.active + step) % state.seats for step in range(1, state.seats))
    here = (seat for seat in following if state.attendance[seat].absence is None)
    return next((seat for seat in here if state.players[seat].out is None), None)


def _check_skip(state: State, seat: Seat, _: SkipTurn) -> str | None:
    if state.attendance[state.turn.active].absence != "long_away":
        return "not_away"
    return None if seat == skipper(state) else "not_next"


@AREA.handles(SkipTurn, _check_skip)
def _skip(play: Play, _: SkipTurn) -> None:
    turns.pass_turn(play, skipped_by=play.seat)


def _check_mark(state: State, seat: Seat, mark: MarkAbsence) -> str | None:
    return None if mark.player < state.seats else "no_such_player"


@AREA.handles(MarkAbsence, _check_mark, phases=ALWAYS, sender="table", weight="aside")
def _mark(play: Play, mark: MarkAbsence) -> None:
    play.set_attendance(mark.player, absence=mark.absence)
    play.emit(AbsenceChanged(mark.player, mark.absence))


def _check_keep_for(state: State, seat: Seat, command: KeepFor) -> str | None:
    return None if command.player in mulligan.undecided(state) else "already_kept"


@AREA.handles(KeepFor, _check_keep_for, phases=("mulligan",), sender="table")
def _keep_for(play: Play, command: KeepFor) -> None:
    mulligan.keep(play, command.player, mulligan.plain_keep(play.state, command.player))


def _check_expel(state: State, seat: Seat, expel: Expel) -> str | None:
    return still_in(state, expel.player)


@AREA.handles(Expel, _check_expel, phases=UNFINISHED, sender="table", weight="barrier")
def _expel(play: Play, expel: Expel) -> None:
    knockouts.leave(play, [expel.player], "expelled")
