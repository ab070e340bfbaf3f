"""The layout of a text card. It shows what fits at 13 px or more, and leaves out the rest."""

from collections.abc import Iterable

from engine.cardtable.model.cards import Card, symbols
from game.i18n import _
from game.screens.cardtable.faces import inks, rules_text
from game.screens.cardtable.faces.inks import BLACK, EDGE, FAINT, NAMED_WIDTH, ROUNDING, WHITE, Ink
from game.screens.cardtable.faces.mana import cost_width, draw_cost
from game.screens.cardtable.faces.playing_cards import is_playing_card, lay_out_playing_card
from game.screens.cardtable.faces.scenery import draw_scene
from game.stage.canvas import Canvas
from game.ui import Rect, theme
from game.words.themed import in_language

FULL_WIDTH = 150
"""From this width a card has its whole type line, and its rules."""
LEAST = theme.MIN_TEXT_SIZE
ART_SHARES = (0.6, 0.5, 0.4, 0.26)
"""Of the room under the title. Long rules take it from the art."""

_BACK = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">'
    '<g fill="none" stroke="#F2C14E"><rect x="9" y="9" width="82" height="122" rx="4" '
    'opacity=".5"/><path d="M50 16 85 70 50 124 15 70z" opacity=".3"/>'
    '<circle cx="50" cy="70" r="23" fill="#1E1738" stroke-opacity=".7" stroke-width="1.2"/></g>'
    '<g fill="#F2C14E"><path d="M50 52q2 16 18 18-16 2-18 18-2-16-18-18 16-2 18-18z"/>'
    '<path opacity=".6" d="M19 15l3 4-3 4-3-4zM81 15l3 4-3 4-3-4zM19 117l3 4-3 4-3-4z'
    'M81 117l3 4-3 4-3-4z"/></g></svg>'
)


def lay_out(ui: Canvas, card: Card | None, index: int, kind: str, *, stats: bool) -> None:
    """Fill a canvas with one face, or with no card the usual back."""
    rect = ui.bounds
    radius, edge = min(rect.w, rect.h) * ROUNDING, max(1, rect.w * 0.018)
    if card is None:
        ui.panel(rect, "#46377A", radius, border=EDGE, border_width=edge, fill_to="#2A2050")
        ui.svg(_BACK, rect)
    elif is_playing_card(card):
        lay_out_playing_card(ui, card, radius)
    elif card.layout == "split" and len(card.faces) > 1:
        halves = card.faces if rect.w >= FULL_WIDTH else card.faces[:2]
        ui.panel(rect, EDGE, radius)
        for face, half in zip(halves, rect.rows(len(halves), -edge), strict=True):
            _Layout(ui, half, Card(face.name, (face,)), 0, kind, stats).draw(radius, edge)
    else:
        _Layout(ui, rect, card, index, kind, stats).draw(radius, edge)


class _Layout:
    def __init__(self, ui: Canvas, rect: Rect, card: Card, index: int, kind: str, stats: bool):
        self.ui, self.rect, self.card, self.face = ui, rect, card, card.face(index)
        self.others = [it for it in card.faces if it is not self.face]
        self.unit = min(rect.w, ui.bounds.h) / 100
        self.is_ability, self.shows_stats = kind == "ability", stats
        self.is_token = kind == "token" or self.face.has_type("token")
        self.ink: Ink = inks.ABILITY if self.is_ability else inks.ink_of(self.face)
        self.stats = "" if self.is_ability else self.face.stats

    def draw(self, radius: float, edge: float) -> None:
        frame = self.ink.frame
        foot = theme.mix(frame, BLACK, 0.22)
        self.ui.panel(self.rect, frame, radius, border=EDGE, border_width=edge, fill_to=foot)
        room = self.rect.inset(edge + max(1, self.unit * 2.2))
        if self.rect.w < NAMED_WIDTH:
            self._thumbnail(room)
        elif self.rect.w < FULL_WIDTH:
            self._small(room)
        else:
            self._full(room)

    def _thumbnail(self, room: Rect) -> None:
        whole = room.cut_top(room.h * 0.1)[1]
        paper, art = whole.cut_bottom(room.h * 0.26, gap=1)
        if paper.h < 8 or not inks.colours_of(self.face):
            self._art(whole, whole)
        else:
            self._art(art, art)
            self.ui.panel(paper, theme.PAPER, self.unit * 3)
            self._colours(paper.inset(1, 0), paper.h - 2)

    def _small(self, room: Rect) -> None:
        """The name and the cost keep to the top left, which is what a fanned hand shows."""
        ui, name, pip = self.ui, in_language(self.face.name), 16
        most = 2 if room.h >= 64 else 1
        if len(ui.wrap(name, room.w - 2, LEAST, 700)) > most:
            name = name.partition(", ")[0]  # A legend goes by its first name.
        size = 14 if ui.measure(name, 14, 700) <= room.w - 4 else LEAST
        lines = _name_lines(ui, name, room.w - 2, size, most)
        title, room = room.cut_top(len(lines) * 14 + 3)
        for line, row in zip(lines, title.inset(1, 1).moved(0, -1).rows(len(lines)), strict=True):
            ui.text(line, row, size, 700, self.ink.title)
        figures = ui.measure(self.stats, 14, 800) + 8 if self.stats else 0
        words, kind = self._keywords(room), self._kind(room.w - 6 - figures - 2 * bool(figures))
        has_paper = room.h >= 56 and bool(words.lines or kind)
        paper, art = room.cut_bottom(words.height + 21, gap=2) if has_paper else (None, room)
        cost = self._cost(art.w - 4, pip)
        free = art.cut_top(min(10, art.h / 5))[1] if cost else art
        self._art(art, free.cut_bottom(12)[1] if figures and not has_paper else free)
        if cost and art.h >= pip:
            draw_cost(ui, cost, Rect(art.x + 2, art.y + 2, cost_width(cost, pip), pip), pip)
        box, foot = room.cut_bottom(21)[0].inset(3, 0).cut_right(figures)
        if paper:
            ui.panel(paper, theme.PAPER, self.unit * 3)
            rules_text.draw_block(ui, words, paper.x + 3, paper.y + 2)
            ui.text(kind, foot, LEAST, 600, FAINT)
        if figures and self.shows_stats and room.h >= 2 * pip + 8:
            self._stats(Rect(box.x + 2, box.y + 1, box.w, box.h - 2), 14)

    def _kind(self, width: float) -> str:
        """The most of the type line that fits. Only figures say enough without it."""
        line = self._type_line()
        kind, _dash, subtypes = line.replace(" : ", " — ").partition(" — ")
        noun = -1 if line == self.face.type_line else 0  # "Basic Land", but "Tierra básica".
        choices = (kind, *(part.split(" ")[noun] for part in (kind, subtypes)))
        fitting = (it for it in choices if it and self.ui.measure(it, LEAST, 600) <= width)
        return next(fitting, "" if self.stats else choices[1])

    def _keywords(self, room: Rect) -> rules_text.Block:
        """The opening paragraphs that fit whole, such as "Flying"."""
        paragraphs = in_language(self.face.text).split("\n")
        for count in range(min(len(paragraphs), 3), 0, -1):
            text = "\n".join(paragraphs[:count])
            block = rules_text.wrapped(self.ui, text, room.w - 6, LEAST)
            is_whole = " ".join(line.words for line in block.lines) == text.replace("\n", " ")
            if is_whole and block.height <= room.h * 0.6 - 21:
                return block
        return rules_text.Block((), LEAST)

    def _full(self, room: Rect) -> None:
        ui, unit = self.ui, self.unit
        room = self._title(room)
        size, margin = max(LEAST, round(unit * 5.2)), max(4, unit * 3)
        bar, foot = max(20, unit * 8.5), max(20, unit * 9) if self.stats or self._note() else 0
        type_size = max(LEAST, round(unit * 4.8))
        kinds = ui.wrap(self._type_line(), room.w - bar - margin, LEAST, 700)[:2]
        bar += 14 * max(0, len(kinds) - 1)
        if room.h < 3 * bar:  # One of the many parts of a split card keeps only its rules.
            kinds, bar = [], 0
        text, width = self._rules(), room.w - 2 * margin
        spare = room.h - bar - foot - 2 * margin
        needed = rules_text.wrapped(ui, text, width, max(LEAST, size - 1)).height
        shares = ART_SHARES if text else (0.72, *ART_SHARES)
        share = next((it for it in shares if it and needed <= spare - room.h * it), 0.0)
        if not share:
            needed = rules_text.wrapped(ui, text, width, LEAST).height
            share = ART_SHARES[-1] if needed <= spare - room.h * ART_SHARES[-1] else 0
        art, room = room.cut_top(round(room.h * share))
        if share:
            self._art(art, art)
        line, paper = room.cut_top(bar)
        taken = self._colours(line.inset(unit, 0), min(bar, max(20, unit * 8.5)) * 0.7)
        line = Rect(line.x + unit * 1.5, line.y + 2, line.w - taken - unit * 3, line.h - 4)
        for words, row in zip(kinds, line.rows(len(kinds)), strict=True):
            largest = type_size if len(kinds) == 1 else LEAST
            ui.text(words, row, largest, 700, self.ink.title, min_size=LEAST)
        ui.panel(paper, theme.PAPER, unit * 2)
        block = rules_text.fitted(ui, text, width, spare - art.h + margin / 2, size)
        rules_text.draw_block(ui, block, paper.x + margin, paper.y + margin)
        self._foot(paper.cut_bottom(foot)[0], margin)

    def _title(self, room: Rect) -> Rect:
        ui, name = self.ui, in_language(self.face.name)
        size, pip = max(14, round(self.unit * 6.6)), max(16, round(self.unit * 6.6))
        cost = "" if self.is_ability else self._squeezed(self.face.cost, room.w * 0.55, pip)
        width = room.w - cost_width(cost, pip) - self.unit * 4
        least = max(LEAST, round(size * 0.8))
        lines = _name_lines(ui, name, width, least, 2)
        size = size if len(lines) == 1 else least
        title, room = room.cut_top(max(self.unit * 11, len(lines) * size * 1.15 + 6))
        title = title.inset(self.unit * 1.5, 2).moved(0, -self.unit * 0.7)
        for line, row in zip(lines, title.cut_left(width)[0].rows(len(lines)), strict=True):
            ui.text(line, row, size, 700, self.ink.title, min_size=least)
        draw_cost(ui, cost, title, pip)
        return room

    def _foot(self, foot: Rect, margin: float) -> None:
        if self.stats:
            size = max(14, round(self.unit * 6.4))
            box, foot = foot.cut_right(self.ui.measure(self.stats, size, 800) + size * 1.1, gap=4)
            if self.shows_stats:
                self._stats(box, size)
        if note := self._note():
            mark, words = foot.cut_left(margin)[1].cut_left(14, gap=4)
            self.ui.icon("refresh-cw", *mark.centre, 14, FAINT)
            self.ui.text(note, words, max(LEAST, round(self.unit * 4.2)), 600, FAINT)

    def _stats(self, box: Rect, size: float) -> None:
        fill = theme.INK if "/" in self.stats else "#5A2F8C"
        self.ui.panel(box, fill, box.h * 0.28)
        self.ui.text(self.stats, box, size, 800, WHITE, "centre")

    def _art(self, rect: Rect, free: Rect) -> None:
        """A token's is round, so that it is not taken for a card."""
        radius = min(rect.w, rect.h) * 0.42 if self.is_token else self.unit * 2
        draw_scene(self.ui, self.face, self.ink, rect, radius, free)
        if self.card.is_double_faced and NAMED_WIDTH <= self.rect.w < FULL_WIDTH and rect.h > 34:
            self.ui.icon("refresh-cw", rect.x + 9, rect.bottom - 9, 12, WHITE)

    def _colours(self, rect: Rect, size: float) -> float:
        """The frame's colours as symbols, at the right of a rect. Returns their width."""
        marks = _braced(inks.colours_of(self.face)) if self.rect.w < NAMED_WIDTH else self._marks()
        size = min(size, rect.w / max(1, len(marks) / 3) / 1.1)
        return draw_cost(self.ui, marks, rect, size).w

    def _marks(self) -> str:
        """The colours that no cost shows, as of a land, a token or a back face."""
        colours = inks.colours_of(self.face)
        return "" if all(it in self.face.cost for it in colours) else _braced(colours)

    def _cost(self, room: float, size: float) -> str:
        cost = "" if self.is_ability else self.face.cost
        return self._squeezed(cost or self._marks(), room, size)

    @staticmethod
    def _squeezed(cost: str, room: float, size: float) -> str:
        """A cost too long for its room ends in a symbol that says so."""
        if cost_width(cost, size) <= room:
            return cost
        starts = (_braced((*symbols(cost)[:n], "+")) for n in range(int(room / size), -1, -1))
        return next((it for it in starts if cost_width(it, size) <= room), "")

    def _type_line(self) -> str:
        if self.is_ability:
            return _("Ability")
        if self.face.type_line:
            return in_language(self.face.type_line)
        return _("Land") if self.card.is_land else _("Token") if self.is_token else ""

    def _rules(self) -> str:
        text = in_language(self.face.text)
        if not (self.card.is_known or self.card.is_land or self.is_token or self.is_ability):
            return _("Only the name of this card is known. It plays like any other.")
        for other in () if self.card.is_double_faced else self.others:
            kind = in_language(other.type_line)
            text += f"\n\t{in_language(other.name)} {other.cost}\n{kind}. {in_language(other.text)}"
        return text

    def _note(self) -> str:
        return in_language(self.others[0].name) if self.card.is_double_faced and self.others else ""


def _braced(marks: Iterable[str]) -> str:
    return "".join(f"{{{mark}}}" for mark in marks)


def _name_lines(ui: Canvas, name: str, room: float, size: float, most: int) -> list[str]:
    """Broken only at spaces. The canvas shortens a line that is still too long."""
    words = name.split()
    if most == 1 or len(words) < 2 or ui.measure(name, size, 700) <= room:
        return [name]
    fitting = (n for n in range(len(words) - 1, 1, -1) if _fits(ui, words[:n], room, size))
    cut = next(fitting, 1)
    return [" ".join(words[:cut]), " ".join(words[cut:])]


def _fits(ui: Canvas, words: list[str], room: float, size: float) -> bool:
    return ui.measure(" ".join(words), size, 700) <= room
