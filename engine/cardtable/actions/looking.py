"""Looking into a library. The open prompt is in the state, so it outlasts a lost connection."""

from typing import Literal

from msgspec.structs import replace

from engine.cardtable.actions.library import FromTop, OnLibrary, Shuffled, check_library, check_top
from engine.cardtable.actions.moving import Move
from engine.cardtable.core.checks import keeper
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.model.cards import name_key
from engine.cardtable.model.events import AboutCards, Narration
from engine.cardtable.model.filters import LANDS, Filter
from engine.cardtable.model.pieces import Piece, PieceId, Zone, audience
from engine.cardtable.model.state import Look, LookKind, State
from engine.rules import Seat

SEARCHES = frozenset({"view", "search", "land"})
"""The looks at a whole library, from which cards are taken by ordinary moves."""


class LookAt(FromTop, tag="look", frozen=True):
    how: Literal["top", "bottom", "scry", "surveil"] = "top"


class Search(OnLibrary, tag="search", frozen=True):
    how: Literal["view", "search", "land"] = "search"


class CloseLook(Command, tag="close_look", frozen=True):
    """End a look, search or dig without moving anything more."""

    shuffle: bool = False
    """The cards that a search has just put on top stay there."""


class Looked(AboutCards, tag="looked", frozen=True):
    """A search names no cards."""

    player: Seat
    how: LookKind


class LookClosed(Narration, tag="look_closed", frozen=True):
    seat: Seat
    player: Seat
    how: LookKind


AREA = Area(
    events=[Looked, LookClosed],
    refusals={
        "already_looking": "Finish with the cards that you are looking at first.",
        "not_looking": "You are not looking at those cards any more.",
    },
)


def looked_at(state: State, seat: Seat, wanted: Filter | None = None) -> list[Piece]:
    """What a seat's open prompt lists: from the top down or, for a search, by name."""
    if (look := state.players[seat].look) is None:
        return []
    pieces = state.at("library", look.library)
    if look.kind not in SEARCHES:
        return [piece for piece in pieces if piece.id in look.cards]
    filters = [wanted or Filter(), LANDS if look.kind == "land" else Filter()]
    found = [
        (name_key(piece.card.name), piece)
        for piece in pieces
        if piece.card and piece.is_known_to(seat) and all(it.matches(piece.card) for it in filters)
    ]
    if look.kind != "view":
        found.sort(key=lambda pair: pair[0])
    return [piece for _, piece in found]


def check_free(state: State, seat: Seat) -> str | None:
    return "already_looking" if state.players[seat].look else None


@AREA.handles(LookAt, lambda state, seat, it: check_free(state, seat) or check_top(state, seat, it))
def _look(play: Play, look: LookAt) -> None:
    player = keeper(play.state, play.whom(look.player))
    library = play.state.ids("library", player)
    keys = library[-look.count :] if look.how == "bottom" else library[: look.count]
    play.show(keys, audience([play.seat]))
    play.set_player(play.seat, look=Look(look.how, player, keys))
    play.emit(Looked(play.by, play.named(keys), player, look.how))


def _check_search(state: State, seat: Seat, search: Search) -> str | None:
    return check_free(state, seat) or check_library(state, seat, search)


@AREA.handles(Search, _check_search)
def _search(play: Play, search: Search) -> None:
    # Who sees which card is public, so a search for a land is shown the other cards too.
    player = keeper(play.state, play.whom(search.player))
    play.show(play.state.ids("library", player), audience([play.seat]))
    play.set_player(play.seat, look=Look(search.how, player))
    play.emit(Looked(play.by, (), player, search.how))


@AREA.handles(CloseLook, lambda state, seat, _: None if state.players[seat].look else "not_looking")
def _close(play: Play, close: CloseLook) -> None:
    look = play.state.players[play.seat].look
    assert look is not None
    kept = len(look.cards) if look.kind in SEARCHES else 0
    play.emit(LookClosed(play.seat, look.library, look.kind))
    if close.shuffle:
        play.shuffle("library", look.library, slice(kept, None))
        rest = len(play.state.ids("library", look.library)) - kept
        play.emit(Shuffled(play.by, look.library, rest if kept else None, "bottom"))
    _end(play, play.seat, look)


def _end(play: Play, seat: Seat, look: Look) -> None:
    """A few cards are remembered, but not a whole library."""
    if look.kind in SEARCHES:
        rest = play.state.at("library", look.library)[len(look.cards) :]
        play.hide([it.id for it in rest if it.shown and not it.is_public], audience([seat]))
    play.set_player(seat, look=None)


@AREA.settles
def _follow_libraries(play: Play, command: Command) -> None:
    """Keep each prompt true as cards leave or get new ids. A shuffle ends it."""
    for seat, player in enumerate(play.state.players):
        if look := player.look:
            known = [it.id for it in play.state.at("library", look.library) if it.is_known_to(seat)]
            if look is play.players_before[seat].look:
                follow = _kept_on_top if look.kind in SEARCHES else _still_there
                cards = follow(play, command, look, known)
                look = replace(look, cards=cards, hits=tuple(k for k in look.hits if k in cards))
            if player.out or not (known if look.kind in SEARCHES else look.cards):
                _end(play, seat, look)
            else:
                play.set_player(seat, look=look)


def _kept_on_top(
    play: Play, command: Command, look: Look, known: list[PieceId]
) -> tuple[PieceId, ...]:
    library, moved = Zone("library", look.library), {it.before.id for it in play.moves}
    count = sum(key not in moved for key in look.cards)
    if isinstance(command, Move) and command.position in ("top", 0):
        count += sum(it.after is not None and it.after.zone == library for it in play.moves)
    return play.state.zones[library.key][:count]


def _still_there(
    play: Play, command: Command, look: Look, known: list[PieceId]
) -> tuple[PieceId, ...]:
    moved = {it.before.id for it in play.moves}
    left = [key for key in look.cards if key not in moved]
    if all(key in play.state.pieces for key in left):
        return tuple(key for key in left if key in known)
    # They were renumbered, which keeps their places, or shuffled, after which none is known.
    library = play.state.ids("library", look.library)
    end = library[-len(left) :] if look.kind == "bottom" else library[: len(left)]
    return tuple(key for key in end if key in known)
