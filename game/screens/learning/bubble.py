"""How a tip looks: a paper card beside its subject, with a line that leads there."""

import math

from game.i18n import _
from game.screens.learning.course import Tip
from game.stage.canvas import LINE_HEIGHT
from game.ui import Action, Motion, Offstage, Rect, Ui, theme
from game.ui.glyphs import button_glyph

WIDTH = 400
PADDING = 16
TITLE_HEIGHT = 26
FOOTER_HEIGHT = 32
TEXT_SIZE = 16
STRIP_TEXT_SIZE = 14
LONGEST_LINE = 64
REACH = 22
"""From the card to what it keeps clear of."""

_APPEAR = Motion(0.25, enter=Offstage(dy=12), exit=Offstage())


def place(tip: Tip, height: float, area: Rect) -> Rect:
    """On the tip's side of its subject, as far as the window allows."""
    clear, room = tip.clear_of or tip.at, area.inset(8)
    x, y = tip.at.cx - WIDTH / 2, tip.at.cy - height / 2
    if tip.side == "left":
        x = clear.x - REACH - WIDTH
    elif tip.side == "right":
        x, y = clear.right + REACH, tip.at.y
    elif tip.side == "in":
        middle = tip.clear_of or room
        x = _clamp(x, middle.x, middle.right - WIDTH)
        y = _clamp(y, middle.y, middle.bottom - height)
    else:
        y = clear.bottom + REACH if tip.side == "below" else clear.y - REACH - height
        if tip.clear_of and clear.w >= WIDTH:
            x = clear.x
    x, y = _clamp(x, room.x, room.right - WIDTH), _clamp(y, room.y, room.bottom - height)
    return Rect(round(x), round(y), WIDTH, height)


def draw_tip(ui: Ui, tip: Tip, *, is_guided: bool) -> None:
    if tip.side == "strip" and tip.clear_of:
        _draw_strip(ui, tip, tip.clear_of)
        return
    lines = ui.wrap(tip.words, WIDTH - 2 * PADDING, TEXT_SIZE)
    words_height = round(len(lines) * TEXT_SIZE * LINE_HEIGHT) + 2
    footer_height = FOOTER_HEIGHT if tip.press else 0
    card = place(tip, 2 * PADDING + TITLE_HEIGHT + words_height + footer_height - 4, ui.area)
    with ui.group(f"tip:{tip.key}", card, _APPEAR, z=-1):
        _point(ui, card, tip)
        ui.panel(card, theme.PAPER, 12, shadow=12)
        title, body = card.inset(PADDING, PADDING - 4).cut_top(TITLE_HEIGHT, gap=2)
        mark, title = title.cut_left(20, gap=8)
        ui.icon("lightbulb", *mark.centre, 20, theme.INK)
        ui.text(tip.title, title, 18, 800, theme.INK, min_size=14)
        words, footer = body.cut_top(words_height, gap=4)
        ui.paragraph(tip.words, words, TEXT_SIZE, colour=theme.INK)
        if tip.press:
            footer = _press(ui, footer, *tip.press)
            if tip.offers_skip and is_guided:
                _press(ui, footer, Action.MENU, _("Skip"))


def _draw_strip(ui: Ui, tip: Tip, strip: Rect) -> None:
    with ui.group(f"tip:{tip.key}", strip, _APPEAR, z=-1):
        _point(ui, strip, tip)
        ui.panel(strip, theme.PAPER, 12, shadow=8)
        mark, rest = strip.inset(12, 0).cut_left(20, gap=8)
        ui.icon("lightbulb", *mark.centre, 20, theme.INK)
        title = ui.text(tip.title, rest, TEXT_SIZE, 800, theme.INK)
        words = rest.cut_left(title.w, gap=PADDING)[1]
        lines = ui.wrap(tip.words, words.w, STRIP_TEXT_SIZE)
        words = words.centred(words.w, min(words.h, len(lines) * STRIP_TEXT_SIZE * LINE_HEIGHT))
        ui.paragraph(tip.words, words, STRIP_TEXT_SIZE, colour=theme.INK)


def _point(ui: Ui, card: Rect, tip: Tip) -> None:
    at = tip.at.inset(-6)
    ui.panel(at, None, 14, border=theme.PAPER, border_width=2)
    start = _nearest(card.inset(16), at.centre)
    end = _nearest(at, start)
    # A longer line would cross what is to be read, and a stub would point at the wrong thing.
    if math.dist(start, end) <= LONGEST_LINE:
        ui.line(start, end, theme.PAPER, width=2)
        ui.disc(*end, 5, theme.PAPER)


def _nearest(rect: Rect, point: tuple[float, float]) -> tuple[float, float]:
    return _clamp(point[0], rect.x, rect.right), _clamp(point[1], rect.y, rect.bottom)


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def _press(ui: Ui, rect: Rect, action: Action, label: str) -> Rect:
    """A button's glyph and label on a dark pill. Returns the room that is left."""
    pill = Rect(rect.x, rect.cy - 15, min(rect.w, ui.measure(label, 14, 650) + 84), 30)
    ui.panel(pill, theme.INK, 15)
    glyph = button_glyph(ui, action, pill.x + 4, pill.cy)
    room = Rect(glyph.right, pill.y, pill.right - glyph.right - 6, pill.h)
    ui.text(label, room, 14, 650, align="centre", min_size=13)
    return rect.cut_left(pill.w, gap=8)[1]
