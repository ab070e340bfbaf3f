"""One card, to be read: every face, its whole text, and what has been done to it."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.cardtable.actions.attachments import attached_to, exiled_under
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import Piece
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.dialogs.base import OnCards
from game.screens.cardtable.faces.preview import draw_fact
from game.screens.cardtable.faces.rules_text import draw_words
from game.screens.cardtable.faces.status import Fact, breakdown
from game.ui import Colour, Rect, Ui, theme, widgets
from game.words.cards.terms import ZONES, card_name
from game.words.themed import in_language

SIZE = 18
CARD = 348


class _Line(NamedTuple):
    words: str = ""
    weight: int = 500
    colour: Colour = theme.TEXT
    cost: str = ""


class InspectDialog(OnCards):
    _turns = 0

    def build(self, ui: Ui) -> None:
        for piece in self.pieces[:1]:
            tile = self.tile(piece)
            body = self.frame(ui, self._name(piece), 900, 590, icon="scan-search")
            picture, room = body.cut_left(CARD, gap=28)
            rect, face = faces.card_rect(picture), piece.face + self._turns
            faces.draw_card(ui, tile.card, rect, face=face, back=tile.back)
            if tile.card and tile.card.is_double_faced:
                foot, room = room.cut_bottom(48, gap=12)
                widgets.button(ui, "turn", foot, _("The other face"), self._turn, icon="repeat-2")
            facts = (*self._whereabouts(piece), *breakdown(self.view, piece))
            _draw_text(ui, room, tile.card, facts)

    def _turn(self) -> None:
        self._turns += 1

    def _whereabouts(self, piece: Piece) -> Iterator[Fact]:
        seat = piece.owner if piece.zone.seat is None else piece.zone.seat
        yield Fact(f"{self.table.names[seat]} · {_(ZONES[piece.zone.kind])}", icon="map-pin")
        for attached in attached_to(self.view, piece.id):
            yield Fact(self._name(attached), icon="paperclip")
        for exiled in exiled_under(self.view, piece.id):
            yield Fact(self._name(exiled), icon="ban")

    def _name(self, piece: Piece) -> str:
        card = self.tile(piece).card
        return card_name(card.name) if card else _("Face down")


def _draw_text(ui: Ui, room: Rect, card: Card | None, facts: tuple[Fact, ...]) -> None:
    lines: list[_Line | Fact] = [
        line._replace(words=words, cost="" if number else line.cost)
        for line in _printed(card)
        for number, words in enumerate(_wrapped(ui, line, room.w - 16))
    ]

    def write(line: _Line | Fact, row: Rect) -> None:
        if isinstance(line, Fact):
            ui.fill(row.cut_top(1)[0], theme.RAISED)
            draw_fact(ui, line, row, 16)
            return
        taken = faces.draw_cost(ui, line.cost, row, 20).w if line.cost else 0
        draw_words(ui, line.words, row.cut_right(taken)[1], SIZE, line.weight, line.colour)

    widgets.scroll_list(ui, "text", room, [*lines, *facts], 28, write, gap=0)


def _wrapped(ui: Ui, line: _Line, width: float) -> list[str]:
    return ui.wrap(line.words, width - 24 * line.cost.count("{"), SIZE, line.weight) or [""]


def _printed(card: Card | None) -> Iterator[_Line]:
    if card is None:
        yield from (_Line(_("You do not know that card.")), _Line())
        return
    for face in card.faces or [card.front]:
        size = f"{face.power}/{face.toughness}" if face.power else face.loyalty
        if len(card.faces) > 1:
            yield _Line(card_name(face.name), 700, theme.GOLD)
        kind = " · ".join(filter(None, (in_language(face.type_line), size)))
        yield _Line(kind, 650, cost=face.cost)
        yield from map(_Line, in_language(face.text).splitlines())
        yield _Line()
    if card.artist:
        yield _Line(_("{what}: {value}", what=_("Artist"), value=card.artist), colour=theme.MUTED)
