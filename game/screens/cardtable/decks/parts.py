"""Small pieces that the deck screens share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from engine.cardtable.decks.legality import Fault
from engine.cardtable.model.cards import Card, Deck
from game.i18n import _, ngettext
from game.screens.cardtable import faces
from game.ui import Action, Colour, Rect, Ui, theme, widgets
from game.ui.focus import Handler
from game.words.cards.terms import card_name
from game.words.decks import fault_text
from game.words.themed import in_language

T = TypeVar("T")

MARGIN = 32
MAX_WIDTH = 1760
MANA: dict[str, Colour] = {
    "W": "#E3BE5C", "U": "#3D8FE0", "B": "#8763C9", "R": "#E5593F", "G": "#3BAA68", "": "#7F93AD",
}  # fmt: skip
CURVE_BARS = 8


class Remark(NamedTuple):
    icon: str
    colour: Colour
    text: str


def page(ui: Ui, title: str, on_back: Handler, width: float) -> tuple[Rect, Rect]:
    """A page as large as the window. Returns the room beside its title, and the room below."""
    ui.backdrop()
    room = ui.area.centred(min(ui.area.w, MAX_WIDTH), ui.area.h).inset(MARGIN, 20)
    head, body = room.cut_top(48, gap=16)
    back, head = head.cut_left(48, gap=16)
    widgets.icon_button(ui, "back", back, "arrow-left", _("Back"), on_back)
    words, head = head.cut_left(width, gap=16)
    ui.text(title, words, 32, 800, min_size=18)
    ui.hint(Action.BACK, _("Back"), on_back)
    return head, body


def sheet(ui: Ui, rect: Rect) -> Rect:
    ui.panel(rect, theme.PANEL, 14, shadow=8)
    return rect.inset(16)


def mouse_button(ui: Ui, key: str, rect: Rect, icon: str, on_press: Handler | None) -> None:
    """For what a pad does with a button of its own. With no handler it is greyed."""
    ui.icon(icon, *rect.centre, 18, theme.FOCUS if on_press else theme.fade(theme.MUTED, 0.35))
    ui.control(key, rect, on_press, focusable=False)


def choose_among(
    ui: Ui,
    key: str,
    rect: Rect,
    label: str,
    options: dict[T, str],
    value: T,
    on_change: Callable[[T], object],
    disabled: str | None = None,
) -> None:
    values = list(options)
    index = values.index(value) if value in options else 0
    names = list(options.values())
    widgets.chooser(
        ui, key, rect, label, names, index, lambda at: on_change(values[at]), disabled=disabled
    )


def deck_name(deck: Deck) -> str:
    return in_language(deck.name) or _("Unnamed deck")


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def card_count(n: int) -> str:
    return ngettext("{n} card", "{n} cards", n)


def printing_of(card: Card) -> str:
    return f"{card.set.upper()} {card.number}".strip()


def tint(colours: str, share: float, end: int = 0) -> Colour:
    return theme.mix(theme.PANEL, MANA[colours[end] if colours else ""], share)


def draw_pips(ui: Ui, colours: str, right: float, y: float, radius: float = 9) -> float:
    """A deck's colours, ending at `right`. Returns their width."""
    symbols = "".join(f"{{{colour}}}" for colour in colours)
    return faces.draw_cost(ui, symbols, Rect(right, y - radius, 0, 2 * radius), 2 * radius).w


def fitting(ui: Ui, width: float, *wordings: str, weight: int = 500) -> str:
    """The first that fits at the smallest size, or else the last."""
    return next((it for it in wordings if ui.measure(it, 13, weight) <= width), wordings[-1])


def draw_name(ui: Ui, rect: Rect, card: Card, note: str = "") -> None:
    """With its cost and a note such as its printing, as far as there is room for them."""
    name = fitting(ui, rect.w, card_name(card.name), card_name(card.front.name), weight=600)
    wanted = ui.measure(name, 13, 600)
    if wanted + 21 * card.front.cost.count("{") + 8 <= rect.w:
        rect = rect.cut_right(faces.draw_cost(ui, card.front.cost, rect, 18).w + 8)[1]
    if note and wanted + ui.measure(note, 13) + 8 <= rect.w:
        rect = rect.cut_right(ui.text(note, rect, 13, 500, theme.MUTED, "right").w + 8)[1]
    ui.text(name, rect, 15, 600, min_size=13)


def draw_curve(ui: Ui, rect: Rect, deck: Deck) -> None:
    """How many spells there are of each mana value."""
    counts = [0] * CURVE_BARS
    for entry in (*deck.section("commander"), *deck.section("main")):
        if entry.card.is_known and not entry.card.is_land:
            counts[min(entry.card.mana_value, CURVE_BARS - 1)] += entry.count
    for value, column in enumerate(rect.columns(CURVE_BARS, gap=4)):
        foot, well = column.cut_bottom(16, gap=2)
        ui.panel(well, theme.BACKGROUND, 4)
        if counts[value]:
            height = max(4, well.h * counts[value] / max(counts))
            ui.panel(well.cut_bottom(height)[0], theme.FOCUS, 4)
        label = f"{value}+" if value == CURVE_BARS - 1 else str(value)
        ui.text(label, foot, 13, 600, theme.MUTED, "centre")


def verdict(faults: Sequence[Fault]) -> list[Remark]:
    remarks = [
        Remark("circle-alert", theme.LOSS, fault_text(fault))
        if fault.blocks
        else Remark("triangle-alert", theme.FOCUS, fault_text(fault))
        for fault in faults
    ]
    if not any(fault.blocks for fault in faults):
        remarks.insert(0, Remark("circle-check", theme.GAIN, _("Ready to play")))
    return remarks


def draw_remarks(
    ui: Ui, key: str, rect: Rect, remarks: Sequence[Remark], *, focusable: bool = True
) -> None:
    """Sentences that scroll line by line, each led by its icon."""
    lines = [
        (remark if not number else None, line)
        for remark in remarks
        for number, line in enumerate(ui.wrap(remark.text, rect.w - 42, 14, 500))
    ]

    def draw(item: tuple[Remark | None, str], row: Rect) -> None:
        mark, words = row.cut_left(18, gap=8)
        if item[0]:
            ui.icon(item[0].icon, *mark.centre, 16, item[0].colour)
        ui.text(item[1], words, 14, 500)

    widgets.scroll_list(ui, key, rect, lines, 21, draw, gap=0, focusable=focusable)
