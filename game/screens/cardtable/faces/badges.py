"""Upright badges on a piece. They keep off the foot of a picture, where its artist is named."""

from typing import NamedTuple

from engine.cardtable.actions.piles import pile_of
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.state import State
from game.i18n import _, number
from game.screens.cardtable.faces.inks import NAMED_WIDTH
from game.screens.cardtable.faces.status import KEYWORD, Fact, is_seen, marks, shown_stats
from game.stage.text import clean, shorten
from game.ui import Colour, Rect, Ui, theme

CREDIT_STRIP = 0.08
"""The share of a picture's height that holds the artist and the copyright."""
TITLE = 35
"""The height of a name on two lines."""
HEIGHT = 19
GAP = 2
OVERHANG = 6
ICON = 13
PADDING = 5
LEAST_SHELF = 72
"""Wide enough for "+1/+1 ×2"."""
MAX_PILLS = 12
SIZE = theme.MIN_TEXT_SIZE


def draw_badges(ui: Ui, view: State, piece: Piece, rect: Rect) -> None:
    """On the rect that a piece takes as it lies."""
    if min(rect.w, rect.h) < NAMED_WIDTH:
        return
    room = _free_room(piece, rect)
    foot, column = room.cut_bottom(HEIGHT + 2, gap=GAP)
    _stats(ui, view, piece, foot)
    signs = _signs(ui, view, piece, rect)
    left = room.x - (OVERHANG if room.x == rect.x else 0)
    top = rect.y + (min(TITLE, rect.h * 0.4) if rect.h > rect.w else HEIGHT - 4 if signs else 4)
    facts = list(marks(view, piece))
    if piece.kind == "ability" and piece.up and piece.up.picture:
        facts.insert(0, Fact(_("Ability"), KEYWORD, "zap"))
    shelf = Rect(
        left, top, max(rect.right - left + 2, LEAST_SHELF), max(HEIGHT, column.bottom - top)
    )
    for pill, box in _arranged(ui, facts, shelf):
        _draw_pill(ui, pill, box)


def _free_room(piece: Piece, rect: Rect) -> Rect:
    """Tapping turns a card clockwise, which brings its foot to the left."""
    if not (piece.up and piece.card and (piece.up.picture or piece.card.front.picture)):
        return rect
    if rect.w > rect.h:
        return rect.cut_left(rect.w * CREDIT_STRIP)[1]
    return rect.cut_bottom(rect.h * CREDIT_STRIP)[1]


def _stats(ui: Ui, view: State, piece: Piece, foot: Rect) -> None:
    if (stats := shown_stats(view, piece)) is None:
        return
    words = f"{stats.power}/{stats.toughness}"
    if piece.up and stats.is_printed and not stats.is_modified:
        words = f"{piece.up.power}/{piece.up.toughness}"
    clock = ICON + 2 if any(stats.until_end) else 0
    width = min(foot.w, ui.measure(words, 14, 800) + 12 + clock)
    # A tapped card has its name on the right.
    box = (foot.cut_left if piece.status.tapped else foot.cut_right)(width)[0].moved(0, -1)
    ink = theme.GOLD if stats.is_modified else theme.TEXT
    ui.panel(box, theme.INK, 6, border=ink if stats.is_modified else theme.LINE, border_width=1)
    if clock:
        ui.icon("clock", box.x + 11, box.cy, ICON, ink, stroke=2.6)
    ui.text(words, box.cut_left(clock)[1], 14, 800, ink, "centre", min_size=SIZE)


def _signs(ui: Ui, view: State, piece: Piece, rect: Rect) -> bool:
    """Along the top edge, from the right. Says whether there are any."""
    status, signs = piece.status, list[tuple[str, Colour]]()
    if is_seen(piece):
        signs.append(("eye", theme.PAPER))
    if status.borrowed_from is not None:
        signs.append(("handshake", theme.GOLD))
    if status.stays_tapped:
        signs.append(("lock", theme.LOSS))
    right, y = rect.right + OVERHANG, rect.y - HEIGHT / 2 - 4
    if (size := _pile_size(view, piece)) > 1:
        words = f"×{number(size)}"
        box = Rect(right, y, 0, HEIGHT).cut_right(ui.measure(words, SIZE, 800) + 12)[0]
        ui.panel(box, theme.PAPER, HEIGHT, border=theme.INK, border_width=1)
        ui.text(words, box, SIZE, 800, theme.INK, "centre")
        right = box.x - GAP
    for icon, colour in signs:
        ui.disc(right - 10, y + HEIGHT / 2, 10, colour, border=theme.INK, border_width=1)
        ui.icon(icon, right - 10, y + HEIGHT / 2, ICON, theme.INK, stroke=2.4)
        right -= 20 + GAP
    return bool(signs) or size > 1


def _pile_size(view: State, piece: Piece) -> int:
    if piece.zone.kind != "battlefield" or piece.under or piece.id not in view.pieces:
        return piece.count
    return sum(it.count for it in pile_of(view, piece.id))


class _Pill(NamedTuple):
    icons: tuple[str, ...]
    words: str
    colour: Colour
    width: float


def _arranged(ui: Ui, facts: list[Fact], room: Rect) -> list[tuple[_Pill, Rect]]:
    """If they do not all fit, icons go without their words, and then the last ones are counted."""
    if placed := _flowed([_pill(ui, it, room.w) for it in facts], room):
        return placed
    terse = [_pill(ui, it._replace(words="") if it.icon else it, room.w) for it in facts]
    for kept in range(min(len(terse), MAX_PILLS), -1, -1):
        rest = len(terse) - kept
        more = [_pill(ui, Fact(f"+{rest}", theme.PAPER, "list"), room.w)] if rest else []
        if placed := _flowed(terse[:kept] + more, room):
            break
    return placed


def _flowed(pills: list[_Pill], room: Rect) -> list[tuple[_Pill, Rect]]:
    """In rows from the top left, or nothing if they do not fit."""
    placed, x, y = [], room.x, room.y
    for pill in pills:
        if x > room.x and x + pill.width > room.right:
            x, y = room.x, y + HEIGHT + GAP
        placed.append((pill, Rect(x, y, pill.width, HEIGHT)))
        x += pill.width + GAP
    return placed if y + HEIGHT <= room.bottom + GAP else []


def _pill(ui: Ui, fact: Fact, room: float) -> _Pill:
    """A counter that has an icon and a count needs no name."""
    icons = tuple(icon for icon in (fact.icon, "clock" * fact.temporary) if icon)
    words, count = fact.words, "" if fact.figure in ("", "1") else f" ×{fact.figure}"
    if fact.icon and fact.figure:
        words, count = fact.figure, ""
    bare = 2 * PADDING + len(icons) * (ICON + 2)
    spare = room - bare - ui.measure(count, SIZE, 700)
    words = shorten(clean(words), max(spare, SIZE), SIZE, 700) + count
    return _Pill(
        icons, words, fact.colour, bare + (ui.measure(words, SIZE, 700) + 1 if words else -2)
    )


def _draw_pill(ui: Ui, pill: _Pill, box: Rect) -> None:
    ink, line = theme.ink_on(pill.colour), box.inset(PADDING, 0)
    ui.panel(box, pill.colour, HEIGHT, border=theme.INK, border_width=1)
    for icon in pill.icons:
        mark, line = line.cut_left(ICON, gap=2)
        ui.icon(icon, *mark.centre, ICON, ink, stroke=2.4)
    ui.text(pill.words, line, SIZE, 700, ink)
