"""One card, to be read: every face, its whole text, and what has been done to it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from engine.cardtable.actions.attachments import attached_to, exiled_under
from engine.cardtable.actions.stats import stats_of
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import Piece
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.dialogs.base import OnCards
from game.screens.cardtable.dialogs.marking import signed
from game.screens.cardtable.faces.rules_text import draw_words
from game.ui import Colour, Rect, Ui, theme, widgets
from game.words.cards.terms import ZONES, card_name, counter_name
from game.words.themed import in_language

SIZE = 17
CARD = 376


class _Line(NamedTuple):
    words: str = ""
    weight: int = 500
    colour: Colour = theme.TEXT
    cost: str = ""
    is_rules: bool = False


class InspectDialog(OnCards):
    _turns = 0

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Inspect"), 980, 640, icon="scan-search")
        for piece in self.pieces[:1]:
            picture, room = body.cut_left(CARD, gap=28)
            tile = self.tile(piece)
            if tile.card and tile.card.is_double_faced:
                foot, room = room.cut_bottom(48, gap=12)
                widgets.button(ui, "turn", foot, _("The other face"), self._turn, icon="repeat-2")
            rect, face = faces.card_rect(picture), piece.face + self._turns
            faces.draw_card(ui, tile.card, rect, face=face, back=tile.back)
            lines = [
                line._replace(words=words)
                for line in (*_printed(tile.card), *self._status(piece))
                for words in ui.wrap(line.words, room.w - 16, SIZE, line.weight) or [""]
            ]

            def write(line: _Line, row: Rect) -> None:
                taken = faces.draw_cost(ui, line.cost, row, 20).w if line.cost else 0
                draw = partial(draw_words, ui) if line.is_rules else ui.text
                draw(line.words, row.cut_right(taken)[1], SIZE, line.weight, line.colour)

            widgets.scroll_list(ui, "text", room, lines, 24, write, gap=0)

    def _turn(self) -> None:
        self._turns += 1

    def _status(self, piece: Piece) -> Iterator[_Line]:
        view, names, status = self.view, self.table.names, piece.status
        stats = stats_of(view, piece)
        counters = [f"{it.count} × {counter_name(view, it.name)}" for it in status.counters]
        facts = {
            _("Zone"): [_(ZONES[piece.zone.kind])],
            _("Owner"): [names[piece.owner]],
            _("Controller"): [names[piece.controller]] * (piece.controller != piece.owner),
            _("Power and toughness"): ["{}/{}".format(*stats.total)] * stats.is_modified,
            _("Counters"): counters,
            _("Lasting"): [signed(stats.lasting)] * any(stats.lasting),
            _("Until end of turn"): [signed(stats.until_end)] * any(stats.until_end),
            _("Keywords"): [counter_name(view, it.name) for it in status.keywords],
            _("Labels"): [it.text for it in status.labels],
            _("Attachments"): list(map(self._name, attached_to(view, piece.id))),
            _("Exile"): list(map(self._name, exiled_under(view, piece.id))),
        }
        for what, values in facts.items():
            if values:
                words = _("{what}: {value}", what=what, value=", ".join(values))
                yield _Line(words, colour=theme.MUTED)

    def _name(self, piece: Piece) -> str:
        card = self.tile(piece).card
        return card_name(card.name) if card else _("Face down")


def _printed(card: Card | None) -> Iterator[_Line]:
    if card is None:
        yield from (_Line(_("You do not know that card.")), _Line())
        return
    for face in card.faces or [card.front]:
        size = f"{face.power}/{face.toughness}" if face.power else face.loyalty
        yield _Line(card_name(face.name), 700, theme.GOLD, face.cost)
        yield _Line(" · ".join(filter(None, (in_language(face.type_line), size))), 650)
        yield from (_Line(words, is_rules=True) for words in in_language(face.text).splitlines())
        yield _Line()
    if card.artist:
        yield _Line(_("{what}: {value}", what=_("Artist"), value=card.artist), colour=theme.MUTED)
