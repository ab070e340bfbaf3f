"""The chores that the table does: cleaning up after a turn, and untapping and drawing."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.cardtable.actions.marks import arrows
from engine.cardtable.actions.tidying import untappable
from engine.cardtable.core.handlers import Area
from engine.cardtable.core.play import Play, named_moves
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.events import AboutCards, NotesSet
from engine.cardtable.model.pieces import Status
from engine.cardtable.model.state import State

Reminder: TypeAlias = Literal["untap", "draw", "rad", "scheme", "monarch"]
DUEL = 2
"""The largest table at which the starter usually skips their first draw."""


class TurnUntapped(AboutCards, tag="turn_untapped", frozen=True):
    pass


class TurnDrew(AboutCards, tag="turn_drew", frozen=True):
    """With no card, the library was empty."""


class ControlReturned(AboutCards, tag="control_returned", frozen=True):
    """`seat` got back what was borrowed."""


AREA = Area(events=[TurnUntapped, TurnDrew, ControlReturned])


def clean_up(play: Play) -> None:
    """Return what was borrowed, and clear arrows and everything temporary."""
    state = play.state
    marked = [it for it in state.pieces.values() if it.arrived and _has_temporary(it.status)]
    play.put(replace(piece, status=_lasting(piece.status)) for piece in marked)
    for lender in range(len(state.players)):
        if lent := [piece.id for piece in marked if piece.status.borrowed_from == lender]:
            moves = play.move(lent, Destination("battlefield", lender))
            play.emit(ControlReturned(lender, named_moves(moves)))
    play.set_marks(gone=[arrow.id for arrow in arrows(state)])
    if passing := tuple([key for key, note in state.notes.items() if note.temporary]):
        play.emit(NotesSet(gone=passing))


def _has_temporary(status: Status) -> bool:
    marks = status.counters + status.keywords
    changed = status.until_end != (0, 0) or status.borrowed_from is not None
    return changed or (bool(marks) and any(it.temporary for it in marks))


def _lasting(status: Status) -> Status:
    return replace(
        status,
        counters=tuple([it for it in status.counters if not it.temporary]),
        keywords=tuple([it for it in status.keywords if not it.temporary]),
        until_end=(0, 0),
        borrowed_from=None,
    )


def run_helpers(play: Play) -> None:
    state = play.state
    options, seat = state.content.options, state.turn.active
    if options.auto_untap and (tapped := untappable(state, seat)):
        play.set_status(tapped, tapped=False)
        play.emit(TurnUntapped(seat, play.named(tapped)))
    if options.auto_draw and draws_this_turn(state):
        play.emit(TurnDrew(seat, named_moves(play.draw(seat))))


def draws_this_turn(state: State) -> bool:
    rule = state.content.options.first_draw
    return state.turn.number > 0 or rule == "draw" or (rule == "usual" and state.seats > DUEL)


def reminders(state: State) -> list[Reminder]:
    """What the active player has to do by hand as their turn begins."""
    options, seat = state.content.options, state.turn.active
    due: dict[Reminder, bool] = {
        "untap": not options.auto_untap and bool(untappable(state, seat)),
        "draw": not options.auto_draw and draws_this_turn(state),
        "rad": state.players[seat].tracker("rad") > 0,
        "scheme": seat == state.table.archenemy and bool(state.ids("scheme_deck", seat)),
        "monarch": seat == state.table.monarch,
    }
    return [reminder for reminder, wanted in due.items() if wanted]
