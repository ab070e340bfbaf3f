"""A spread of cards to pick from, as large as the room allows."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from engine.cardtable.model.pieces import Piece, PieceId
from game.screens.cardtable.faces import RATIO, corner_radius, draw_card, previews
from game.ui import RISE, Rect, Ui, theme

GAP = 10
WIDEST = 190
SINK = 14
"""How far a card that is picked slides down."""


def spread(rect: Rect, count: int) -> list[Rect]:
    """Centred rows, in whichever number of them gives the largest cards."""

    def width(across: int) -> float:
        rows = -(-count // across)
        fits = (rect.w + GAP) / across - GAP, ((rect.h + GAP) / rows - GAP) * RATIO
        return min(WIDEST, *fits)

    if not count:
        return []
    across = max(range(count, 0, -1), key=width)
    w, rows = int(width(across)), -(-count // across)
    h, places = round(w / RATIO), []
    for index in range(count):
        row, column = divmod(index, across)
        here = min(across, count - row * across)
        x = rect.cx + (column - (here - 1) / 2) * (w + GAP)
        places.append(Rect.around(x, rect.cy + (row - (rows - 1) / 2) * (h + GAP), w, h))
    return places


def pick_from(
    ui: Ui,
    key: str,
    rect: Rect,
    pieces: Sequence[Piece],
    on_pick: Callable[[PieceId], object] | None,
    hint: str | None = None,
    *,
    picked: Collection[PieceId] = (),
    mark: str = "check",
) -> None:
    """The controls are `key:0` onwards."""
    places = spread(rect.cut_bottom(SINK)[1], len(pieces))
    for index, (piece, place) in enumerate(zip(pieces, places, strict=True)):
        is_picked = piece.id in picked
        shown = place.moved(dy=SINK * is_picked)
        with ui.group(f"{key}:card:{piece.id}", shown, RISE):
            draw_card(ui, piece.card, shown, face=piece.face)
            if is_picked:
                edge = corner_radius(shown) + 4
                ui.panel(shown.inset(-4), None, edge, border=theme.GAIN, border_width=4)
                ui.disc(*shown.centre, min(24, shown.w / 3), theme.GAIN, shadow=4)
                ui.icon(mark, *shown.centre, min(28, shown.w / 2.6), theme.INK, stroke=2.6)
        press = partial(on_pick, piece.id) if on_pick else None
        room = shown if len({it.y for it in places}) == 1 else place
        ui.control(f"{key}:{index}", room, press, hint=hint if on_pick else None, radius=8)
        previews(ui, room, piece.card)
