"""The layout of a text card."""

from engine.cardtable.cards import Card
from game.screens.cardtable.faces.inks import EDGE, ink_of
from game.stage.canvas import Canvas
from game.words.themed import in_language


def lay_out(ui: Canvas, card: Card | None, index: int, kind: str, *, stats: bool) -> None:
    rect = ui.bounds
    ink = card and ink_of(card.face(index))
    ui.panel(rect, ink.frame if ink else "#3A2E5E", rect.w * 0.055, border=EDGE)
    if card and ink and rect.w >= 56:
        title = rect.inset(5).cut_top(18)[0]
        ui.text(in_language(card.face(index).name), title, 13, 700, ink.title)
