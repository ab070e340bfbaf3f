"""What lies under the cards: mats, the strip, and the outline and count of each zone."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.cardtable.flow.commander import tax
from engine.cardtable.model.pieces import DECKS, STACK, Zone, ZoneKind
from engine.cardtable.model.state import State
from game.i18n import N_, _, number
from game.screens.cardtable import faces
from game.screens.cardtable.board.plan import LABEL, Board
from game.screens.cardtable.board.standing import CHIP_HEIGHT, Chip, draw_chips
from game.ui import BOTTOM_CORNERS, Rect, Ui, theme

RADIUS = 14
SHADE = "#070B1250"
SOFT = "#C3CEDC"
ZONES: Mapping[ZoneKind, tuple[str, str]] = {
    "hand": ("hand", N_("Hand")),
    "library": ("layers", N_("Library")),
    "graveyard": ("skull", N_("Graveyard")),
    "exile": ("ban", N_("Exile")),
    "command": ("shield", N_("Command")),
    "sideboard": ("archive", N_("Sideboard")),
    "scheme_deck": ("scroll", N_("Schemes")),
    "schemes": ("drama", N_("In motion")),
}
CARDS_AN_EDGE, MOST_EDGES = 14, 4


class Tally(NamedTuple):
    """The counts under a board's zones."""

    hand: int
    piles: tuple[int, ...]
    taxes: tuple[int, ...]


def tally(view: State, board: Board) -> Tally:
    seat = board.seat
    return Tally(
        len(view.ids("hand", seat)),
        tuple([len(view.ids(kind, seat)) for kind in board.zones]),
        tuple([tax(view, seat, index) for index in range(len(view.players[seat].commanders))]),
    )


def draw_zones(ui: Ui, board: Board, counts: Tally) -> None:
    if board.is_full:
        ui.panel(board.strip, SHADE, RADIUS, corners=BOTTOM_CORNERS)
    if board.hand.w and not board.is_full:
        _draw_count(ui, "hand", counts.hand, board.hand.cut_bottom(LABEL)[0])
    rects = list(board.zones.values())
    pitch = rects[1].cx - rects[0].cx if len(rects) > 1 else 2 * rects[0].w if rects else 0
    labels = [
        f"{_(ZONES[kind][1])} {number(n)}"
        for kind, n in zip(board.zones, counts.piles, strict=True)
    ]
    has_words = all(ui.measure(label, 13, 600) <= pitch - 4 for label in labels)
    for (kind, rect), count, label in zip(board.zones.items(), counts.piles, labels, strict=True):
        if not board.shows_piles:
            _draw_count(ui, kind, count, rect)
            continue
        _draw_place(ui, kind, count, rect)
        below = Rect.around(rect.cx, rect.bottom + LABEL / 2 + 3, pitch, LABEL)
        if has_words:
            ui.text(label, below, 13, 600, SOFT, "centre")
        else:
            _draw_count(ui, kind, count, below)
        if kind == "command" and any(counts.taxes) and board.is_full:
            chip = Chip("coins", "/".join(f"+{it}" for it in counts.taxes), ink=theme.GOLD)
            draw_chips(
                ui,
                f"tax:{board.seat}",
                Rect(rect.x - 4, rect.bottom - 18, pitch, CHIP_HEIGHT),
                (chip,),
            )


def draw_rail(ui: Ui, rail: Rect, shared: Mapping[Zone, Rect], waiting: int, planes: int) -> None:
    for zone, rect in shared.items():
        heading = Rect(rail.x + 2, rect.y - 24, rail.w, 20)
        if zone == STACK:
            words = _("Stack").upper() + (f" {number(waiting)}" if waiting > 1 else "")
            ui.text(words, heading, 13, 700, theme.GOLD if waiting else SOFT, "centre")
            card = faces.card_rect(rect)
            _draw_outline(ui, card._replace(y=rect.y), "layers-2")
        else:
            ui.text(_("Plane").upper(), heading, 13, 700, SOFT, "centre")
            _draw_outline(ui, rect, "orbit")
            _draw_count(ui, "library", planes, Rect(rect.x, rect.bottom + 2, rect.w, LABEL))


def _draw_place(ui: Ui, kind: ZoneKind, count: int, rect: Rect) -> None:
    """A deck is as thick as it is tall."""
    _draw_outline(ui, rect, ZONES[kind][0])
    edges = (
        min(-(-(count - 1) // CARDS_AN_EDGE), MOST_EDGES) if kind in DECKS and rect.w > 50 else 0
    )
    for edge in range(edges, 0, -1):
        shade = "#5B5470" if edge % 2 else "#15121F"
        ui.panel(rect.moved(edge, edge), shade, faces.corner_radius(rect))


def _draw_outline(ui: Ui, rect: Rect, icon: str) -> None:
    line = theme.fade(theme.TEXT, 0.14)
    ui.panel(
        rect.inset(1), "#070B1230", faces.corner_radius(rect) + 2, border=line, border_width=1.5
    )
    if rect.w > 50:
        ui.icon(icon, *rect.centre, 26, theme.fade(theme.TEXT, 0.2))


def _draw_count(ui: Ui, kind: ZoneKind, count: int, rect: Rect) -> None:
    words = number(count)
    width = ui.measure(words, 13, 600) + 1
    cell = rect.centred(width + 15, rect.h)
    if cell.w > rect.w:
        cell = rect.centred(width, rect.h)
    else:
        ui.icon(ZONES[kind][0], cell.x + 6, cell.cy, 12, SOFT)
    ui.text(words, cell.cut_right(width)[0], 13, 600, SOFT, by_glyph=True)
