"""The counters that a permanent enters with."""

from collections.abc import Iterable

from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.model.cards import Face, printed_number
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.pieces import Counter, Piece


class EnteredWith(AboutCards, tag="entered_with", frozen=True):
    counter: str
    count: int


AREA = Area(events=[EnteredWith])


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
