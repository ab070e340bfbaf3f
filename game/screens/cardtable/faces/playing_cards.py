"""The pack of 52 and its jokers, with indices and pips where everyone expects them."""

from engine.cardtable.model.cards import Card
from game.i18n import _
from game.screens.cardtable.faces.inks import NAMED_WIDTH
from game.screens.cardtable.faces.scenery import icon_of
from game.stage.canvas import Canvas
from game.ui import Colour, Rect, theme

RED, DARK, STOCK, RIM = "#C4242F", "#1B2029", "#FCFAF4", "#8D8A80"
JOKER = "Joker"
SUITS = {
    "Hearts": "M0 10C-4 5-10 1-10-4A5.2 5.2 0 0 1 0-5.5 5.2 5.2 0 0 1 10-4C10 1 4 5 0 10z",
    "Diamonds": "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z",
    "Spades": "M0-11C4-6 9.5-3 9.5 2A4.6 4.6 0 0 1 1 4.5Q1 8.5 4 10.5H-4Q-1 8.5-1 4.5"
    "A4.6 4.6 0 0 1-9.5 2C-9.5-3-4-6 0-11z",
    "Clubs": "M-3-2.2A4.8 4.8 0 1 1 3-2.2A4.8 4.8 0 1 1 1 4Q1 8.5 4 10.5H-4Q-1 8.5-1 4"
    "A4.8 4.8 0 1 1-3-2.2z",
}
COURTS = {11: "swords", 12: "flower", 13: "crown"}

_FOUR = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_FOUR, (-1, 0), (1, 0))
_EIGHT = (*_FOUR, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
PIPS: dict[int, tuple[tuple[float, float], ...]] = {
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _FOUR,
    5: (*_FOUR, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -0.5)),
    8: (*_SIX, (0, -0.5), (0, 0.5)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


def is_playing_card(card: Card) -> bool:
    suit = card.front.type_line
    return not card.front.cost and (suit == JOKER or (suit in SUITS and 1 <= card.mana_value <= 13))


def lay_out_playing_card(ui: Canvas, card: Card, radius: float) -> None:
    rect, suit, rank = ui.bounds, card.front.type_line, card.mana_value
    colour, unit = RED if "R" in card.colours else DARK, ui.bounds.w / 100
    ui.panel(rect, STOCK, radius, border=RIM, border_width=1)
    if suit == JOKER:
        ui.icon(icon_of(card.front), *rect.centre, 58 * unit, colour, stroke=1.5)
        for x, y in ((14, 14), (86, rect.h / unit - 14)):
            ui.icon("star", x * unit, y * unit, 17 * unit, colour, stroke=2.6)
        return
    size = max(theme.MIN_TEXT_SIZE, round(19 * unit))
    if rect.w < NAMED_WIDTH:
        if rect.w >= 20:
            ui.text(_index(rank), Rect(3, 2, rect.w, size + 1), size, 800, colour)
        _pips(ui, suit, colour, [(58, 95, 2.8)] if rect.w >= 20 else [(50, 70, 3.4)])
        return
    for x, y in ((13, 14), (87, rect.h / unit - 14)):
        ui.text(
            _index(rank), Rect.around(x * unit, y * unit, 40 * unit), size, 700, colour, "centre"
        )
    marks: list[tuple[float, float, float]] = [(13, 32, 0.65), (87, 108, -0.65)]
    if rank in COURTS:
        frame = rect.centred(52 * unit, rect.h - 40 * unit)
        ui.panel(frame, "#F8E7B4", 4 * unit, border=colour, border_width=unit, fill_to="#EBC768")
        ui.icon(COURTS[rank], *rect.centre, 38 * unit, colour, stroke=1.8)
        marks += [(50, 36, 0.9), (50, 104, -0.9)]
    elif rank == 1:
        marks.append((50, 70, 2.4))
    else:
        marks += [(50 + 16 * x, 70 + 41 * y, -0.82 if y > 0 else 0.82) for x, y in PIPS[rank]]
    _pips(ui, suit, colour, marks)


def _index(rank: int) -> str:
    letters = dict(zip((1, *COURTS), _("A J Q K").split(), strict=False))
    return letters.get(rank, str(rank))


def _pips(ui: Canvas, suit: str, colour: Colour, marks: list[tuple[float, float, float]]) -> None:
    """Each by its centre on a card of 100 by 140, and its size: a negative one is upside down."""
    shapes = "".join(
        f'<path transform="translate({x} {y}) scale({size})" d="{SUITS[suit]}"/>'
        for x, y, size in marks
    )
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" fill="{colour}">'
    ui.svg(f"{opening}{shapes}</svg>", ui.bounds)
