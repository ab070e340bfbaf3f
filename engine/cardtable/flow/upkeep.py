"""The chores that the table does: cleaning up after a turn, and the switchable helpers."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.cardtable.cards import Face, printed_number
from engine.cardtable.events import AboutCards, NotesSet
from engine.cardtable.handlers import Area, Command
from engine.cardtable.pieces import Arrow, Counter, Piece, Status
from engine.cardtable.play import Play, named_moves
from engine.cardtable.state import State
from engine.cardtable.zones import Destination

Reminder: TypeAlias = Literal["untap", "draw", "rad", "scheme", "monarch"]
DUEL = 2
"""The largest table at which the starter usually skips their first draw."""


class TurnUntapped(AboutCards, tag="turn_untapped", frozen=True):
    pass


class TurnDrew(AboutCards, tag="turn_drew", frozen=True):
    """With no card, the library was empty."""


class ControlReturned(AboutCards, tag="control_returned", frozen=True):
    """`seat` got back what was borrowed."""


class EnteredWith(AboutCards, tag="entered_with", frozen=True):
    counter: str
    count: int


AREA = Area(events=[TurnUntapped, TurnDrew, ControlReturned, EnteredWith])


def clean_up(play: Play) -> None:
    """Return what was borrowed, and clear arrows and everything temporary."""
    state = play.state
    marked = [it for it in state.pieces.values() if it.arrived and _has_temporary(it.status)]
    play.put(replace(piece, status=_lasting(piece.status)) for piece in marked)
    for lender in range(len(state.players)):
        if lent := [piece.id for piece in marked if piece.status.borrowed_from == lender]:
            moves = play.move(lent, Destination("battlefield", lender))
            play.emit(ControlReturned(lender, named_moves(moves)))
    play.set_marks(gone=[key for key, mark in state.marks.items() if isinstance(mark, Arrow)])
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
    if options.auto_untap and (tapped := [piece.id for piece in _to_untap(state)]):
        play.set_status(tapped, tapped=False)
        play.emit(TurnUntapped(seat, play.named(tapped)))
    if options.auto_draw and draws_this_turn(state):
        play.emit(TurnDrew(seat, named_moves(play.draw(seat))))


def _to_untap(state: State) -> list[Piece]:
    board = state.at("battlefield", state.turn.active)
    return [piece for piece in board if piece.status.tapped and not piece.status.stays_tapped]


def draws_this_turn(state: State) -> bool:
    rule = state.content.options.first_draw
    return state.turn.number > 0 or rule == "draw" or (rule == "usual" and state.seats > DUEL)


def reminders(state: State) -> list[Reminder]:
    """What the active player has to do by hand as their turn begins."""
    options, seat = state.content.options, state.turn.active
    due: dict[Reminder, bool] = {
        "untap": not options.auto_untap and bool(_to_untap(state)),
        "draw": not options.auto_draw and draws_this_turn(state),
        "rad": state.players[seat].tracker("rad") > 0,
        "scheme": seat == state.table.archenemy and bool(state.ids("scheme_deck", seat)),
        "monarch": seat == state.table.monarch,
    }
    return [reminder for reminder, wanted in due.items() if wanted]


def add_entry_counters(play: Play, arrivals: Iterable[Piece]) -> None:
    """Give new permanents their printed loyalty or first chapter, unless they have some."""
    if not play.state.content.options.entry_counters:
        return
    for arrival in arrivals:
        piece = play.state.pieces.get(arrival.id)
        if piece is None or piece.zone.kind != "battlefield" or piece.up is None:
            continue
        counter, held = _entry_counter(piece.up), piece.status.counters
        if counter and all(it.name != counter.name for it in held):
            play.set_status([piece.id], counters=(*held, counter))
            play.emit(EnteredWith(play.by, play.named([piece.id]), counter.name, counter.count))


def _entry_counter(face: Face) -> Counter | None:
    if (loyalty := printed_number(face.loyalty)) > 0:
        return Counter("loyalty", loyalty)
    return Counter("lore") if face.has_type("saga") else None


@AREA.settles
def _greet_arrivals(play: Play, _: Command) -> None:
    moved = (it.after for it in play.moves if it.after and it.before.zone.kind != "battlefield")
    add_entry_counters(play, moved)
