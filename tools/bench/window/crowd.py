"""A stand-in for the fullest screen that the stage must carry: ten boards of pictured cards."""

from functools import partial
from random import Random

from PIL import Image

from game.ui import Rect, Screen, Ui, theme

BOARDS, CARDS, ACROSS = 10, 60, 15
PICTURES, PICTURE_SIZE = 1000, (146, 204)
TICKS_A_TAP = 12

Card = tuple[int, bool]
"""The number of its picture, and whether it is turned."""


class Crowd(Screen):
    """A picture arrives on every tick until all have, and a card turns five times a second."""

    def __init__(self) -> None:
        self._boards: list[list[Card]] = [[(-1, False)] * CARDS for _board in range(BOARDS)]
        self._picture = Image.effect_noise(PICTURE_SIZE, 64).convert("RGBA")
        self._random, self._ticks = Random(1), 0

    def tick(self, dt: float) -> None:
        if self._ticks < PICTURES:
            cards, place = self._boards[self._ticks // CARDS % BOARDS], self._ticks % CARDS
            cards[place] = self._ticks, cards[place][1]
            self.invalidate()
        if self._ticks % TICKS_A_TAP == 0:
            cards, place = self._random.choice(self._boards), self._random.randrange(CARDS)
            cards[place] = cards[place][0], not cards[place][1]
            self.invalidate()
        self._ticks += 1

    def build(self, ui: Ui) -> None:
        ui.backdrop()
        rects = [rect for row in ui.area.rows(BOARDS // 2, 4) for rect in row.columns(2, 4)]
        for seat, (rect, cards) in enumerate(zip(rects, self._boards, strict=True)):
            ui.section(f"board:{seat}", (rect, *cards), partial(self._board, seat=seat, rect=rect))

    def _board(self, ui: Ui, seat: int, rect: Rect) -> None:
        ui.panel(rect, theme.PANEL)
        rows = rect.inset(4).rows(CARDS // ACROSS, 2)
        cells = [cell.inset(8, 0) for row in rows for cell in row.columns(ACROSS)]
        for place, (cell, card) in enumerate(zip(cells, self._boards[seat], strict=True)):
            key = f"card:{seat}:{place}"
            ui.section(key, (cell, card), partial(self._card, key=key, rect=cell, card=card))

    def _card(self, ui: Ui, key: str, rect: Rect, card: Card) -> None:
        picture, turned = card
        with ui.group(key, rect, angle=90 * turned):
            if picture < 0:
                ui.panel(rect, theme.RAISED, 3)
            else:
                ui.image(f"crowd:{picture}", self._picture, rect)
            ui.text(str(picture % 10), rect.cut_bottom(14)[0], 13, 700, align="right")
