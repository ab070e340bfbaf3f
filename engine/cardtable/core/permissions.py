"""Who may touch what. Each function gives a refusal's code, or None."""

from collections.abc import Container, Sequence

from engine.cardtable.core.handlers import Area
from engine.cardtable.model.pieces import HIDDEN, MAX_PIECES, Piece, PieceId
from engine.cardtable.model.state import State
from engine.rules import Seat

AREA = Area(
    refusals={
        "no_cards": "Choose a card first.",
        "no_such_card": "That card is no longer there.",
        "repeated_card": "A card is named twice.",
        "hidden_card": "You do not know that card.",
        "protected": "Only its controller can handle that permanent.",
        "wrong_zone": "That cannot be done to a card in that zone.",
        "no_such_player": "There is no such player.",
        "player_is_out": "That player is out of the game.",
        "table_full": "The table has no room for more cards.",
    }
)
SILENT = frozenset({"protected"})
"""The refusals that a screen does not show."""


def may_handle(
    state: State,
    seat: Seat,
    keys: Sequence[PieceId],
    within: Container[str] | None = None,
    *,
    despite_protection: bool = False,
) -> str | None:
    """Whether a seat may act on all of these pieces, which must lie `within` some kinds of zone."""
    if not keys:
        return "no_cards"
    if len(set(keys)) < len(keys):
        return "repeated_card"
    for key in keys:
        if (piece := state.pieces.get(key)) is None:
            return "no_such_card"
        if within is not None and piece.zone.kind not in within:
            return "wrong_zone"
        if code := _barred(state, seat, piece, despite_protection):
            return code
    return None


def _barred(state: State, seat: Seat, piece: Piece, despite_protection: bool) -> str | None:
    if state.content.options.touch_anything:
        return None
    if piece.zone.kind in HIDDEN:
        own = piece.zone == state.zone(piece.zone.kind, seat)
        return None if own or piece.is_known_to(seat) else "hidden_card"
    if piece.zone.kind == "exile" and piece.owner != seat and not piece.is_known_to(seat):
        return "hidden_card"
    guarded = piece.zone.kind == "battlefield" and not despite_protection
    return may_touch_board(state, seat, piece.controller) if guarded else None


def may_touch_board(state: State, seat: Seat, board: Seat) -> str | None:
    options = state.content.options
    free = board == seat or state.players[board].phantom or options.touch_anything
    protected = options.protected_battlefield and not state.table.one_device
    return "protected" if protected and not free else None


def is_player(state: State, place: Seat | None) -> str | None:
    """Whether a place has a player or a phantom. None stands for the sender, and passes."""
    return None if place is None or 0 <= place < len(state.players) else "no_such_player"


def still_in(state: State, place: Seat | None) -> str | None:
    """As `is_player`, for one who must not be out."""
    if refusal := is_player(state, place):
        return refusal
    return "player_is_out" if place is not None and state.players[place].out else None


def has_room(state: State, pieces: int) -> str | None:
    return None if len(state.pieces) + pieces <= MAX_PIECES else "table_full"
