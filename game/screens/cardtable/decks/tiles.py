"""How a deck looks in the library: a box with its best card on the lid, or a row."""

from engine.cardtable.model.cards import Card, Deck
from game.decks.listing import Listed
from game.i18n import _
from game.screens.cardtable.decks.parts import (
    card_count,
    deck_name,
    draw_curve,
    draw_pips,
    fitting,
    tint,
)
from game.screens.cardtable.faces import card_rect, draw_back, draw_card
from game.ui import STILL, TOP_CORNERS, Rect, Ui, theme
from game.words.themed import in_language

CAPTION_HEIGHT = 56


def _best_cards(deck: Deck, count: int) -> list[Card]:
    """Commanders, then the dearest creatures and spells."""
    led = {*(it.id for it in deck.section("commander"))}
    led.update(entry for it in deck.lists[:1] for entry in it.commanders)
    entries = sorted(
        (it for it in deck.entries if it.section in ("commander", "main")),
        key=lambda it: (it.id not in led, not it.card.is_creature, -it.card.mana_value),
    )
    return [entry.card for entry in entries[:count]]


def _summary(listed: Listed) -> str:
    return f"{in_language(listed.format.name)} · {card_count(listed.size)}"


def draw_tile(ui: Ui, key: str, rect: Rect, listed: Listed, selected: bool) -> None:
    colours = listed.colours
    ui.panel(rect, theme.LINE if selected else theme.RAISED, 12, shadow=4)
    caption, top = rect.cut_bottom(CAPTION_HEIGHT)
    ui.panel(top, tint(colours, 0.7), 12, fill_to=tint(colours, 0.3, -1), corners=TOP_CORNERS)
    _draw_fan(ui, key, top.inset(12), listed.deck)
    if selected:
        ui.panel(rect, None, 12, border=theme.TEXT, border_width=2)
    name, detail = caption.inset(12, 7).rows(2)
    if listed.marks.favourite:
        star, name = name.cut_right(18, gap=4)
        ui.icon("star", *star.centre, 17, theme.FOCUS, stroke=2.6)
    ui.text(deck_name(listed.deck), name, 16, 700, min_size=13)
    room = detail.cut_right(draw_pips(ui, colours, detail.right, detail.cy, 8) + 2)[1]
    words = fitting(ui, room.w, _summary(listed), card_count(listed.size), str(listed.size))
    ui.text(words, room, 13, 500, theme.TEXT if selected else theme.MUTED)


def _draw_fan(ui: Ui, key: str, rect: Rect, deck: Deck) -> None:
    """The deck's best card, before two of its backs."""
    if not (cards := _best_cards(deck, 1)):
        ui.icon("layers", *rect.centre, min(48, rect.h), theme.TEXT, stroke=1.6)
        return
    front = card_rect(rect.centred(rect.w * 0.62, rect.h))
    for side in (-1, 1):
        place = front.centred(front.w * 0.8, front.h * 0.8).moved(side * front.w * 0.28, 4)
        with ui.group(f"{key}:back:{side}", place, STILL, angle=side * 9):
            draw_back(ui, place, deck.back)
    with ui.group(f"{key}:front", front, STILL):
        draw_card(ui, cards[0], front)


def draw_portrait(ui: Ui, rect: Rect, listed: Listed) -> Rect:
    """Its best cards, name, tags and curve. Returns the room below them."""
    colours = listed.colours
    stage, rect = rect.cut_top(min(224, rect.h * 0.39), gap=12)
    ui.panel(stage, tint(colours, 0.7), 10, fill_to=tint(colours, 0.3, -1))
    _draw_pair(ui, stage.inset(8), listed.deck)
    name, rect = rect.cut_top(28)
    ui.text(deck_name(listed.deck), name, 22, 800, min_size=14)
    line, rect = rect.cut_top(22, gap=2)
    room = line.cut_right(draw_pips(ui, colours, line.right, line.cy))[1]
    ui.text(_summary(listed), room, 14, 500, theme.MUTED, min_size=13)
    if about := ", ".join(listed.tags) or in_language(listed.mod):
        line, rect = rect.cut_top(20)
        ui.text(about, line, 14, 500, theme.MUTED, min_size=13)
    curve, rect = rect.cut_top(10)[1].cut_top(56, gap=10)
    draw_curve(ui, curve, listed.deck)
    return rect


def _draw_pair(ui: Ui, rect: Rect, deck: Deck) -> None:
    """Its two best cards, or its commanders, side by side."""
    cards = _best_cards(deck, 2)
    if not cards:
        ui.icon("layers", *rect.centre, 48, theme.TEXT, stroke=1.6)
        return
    for place, (card, cell) in enumerate(zip(cards, rect.columns(len(cards), 8), strict=True)):
        with ui.group(f"best:{place}", cell, STILL):
            draw_card(ui, card, card_rect(cell))


def draw_row(ui: Ui, rect: Rect, listed: Listed, selected: bool) -> None:
    ui.panel(rect, theme.LINE if selected else theme.RAISED, 10)
    if selected:
        ui.panel(rect, None, 10, border=theme.TEXT, border_width=2)
    mark, rest = rect.inset(6).cut_left(rect.h - 12, gap=12)
    ui.panel(mark, tint(listed.colours, 0.6), 7, fill_to=tint(listed.colours, 0.3, -1))
    icon, ink = ("star", theme.FOCUS) if listed.marks.favourite else ("layers", theme.TEXT)
    ui.icon(icon, *mark.centre, mark.h * 0.56, ink)
    pips, rest = rest.cut_right(108, gap=8)
    draw_pips(ui, listed.colours, pips.right - 6, pips.cy)
    name, tags, detail = rest.split_x(5, 3.4, 3.8, gap=12)
    muted = theme.TEXT if selected else theme.MUTED
    ui.text(deck_name(listed.deck), name, 17, 700, min_size=13)
    ui.text(", ".join(listed.tags) or (_("From a mod") if listed.mod else ""), tags, 14, 500, muted)
    words = fitting(ui, detail.w, _summary(listed), card_count(listed.size))
    ui.text(words, detail, 14, 500, muted, min_size=13)
