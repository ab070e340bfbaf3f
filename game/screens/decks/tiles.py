"""How a deck looks in the library: a box with its best cards fanned out, or a row."""

from engine.cardtable.cards import Card, Deck
from game.i18n import _
from game.screens.cardtable.faces import RATIO, draw_card
from game.screens.decks.parts import card_count, deck_name, draw_pips, tint
from game.store.decks.picker import Listed
from game.ui import STILL, TOP_CORNERS, Rect, Ui, theme
from game.words.themed import in_language

CAPTION_HEIGHT = 56


def best_cards(deck: Deck, count: int) -> list[Card]:
    """Commanders, then the dearest creatures and spells."""
    led = {*(it.id for it in deck.section("commander"))}
    led.update(entry for it in deck.lists[:1] for entry in it.commanders)
    entries = sorted(
        (it for it in deck.entries if it.section in ("commander", "main")),
        key=lambda it: (it.id not in led, not it.card.is_creature, -it.card.mana_value),
    )
    return [entry.card for entry in entries[:count]]


def summary(listed: Listed) -> str:
    return f"{in_language(listed.format.name)} · {card_count(listed.size)}"


def draw_tile(ui: Ui, key: str, rect: Rect, listed: Listed, selected: bool) -> None:
    colours = listed.colours
    ui.panel(rect, theme.LINE if selected else theme.RAISED, 12, shadow=4)
    caption, top = rect.cut_bottom(CAPTION_HEIGHT)
    ui.panel(top, tint(colours, 0.5), 12, fill_to=tint(colours, 0.16, -1), corners=TOP_CORNERS)
    draw_fan(ui, key, top.inset(12), listed.deck)
    if selected:
        ui.panel(rect, None, 12, border=theme.TEXT, border_width=2)
    name, detail = caption.inset(12, 7).rows(2)
    if listed.marks.favourite:
        star, name = name.cut_right(18, gap=4)
        ui.icon("star", *star.centre, 17, theme.FOCUS, stroke=2.6)
    ui.text(deck_name(listed.deck), name, 16, 700, min_size=13)
    room = detail.cut_right(draw_pips(ui, colours, detail.right, detail.cy, 8) + 2)[1]
    wordings = (summary(listed), card_count(listed.size), str(listed.size))
    words = next((it for it in wordings if ui.measure(it, 13) <= room.w), wordings[-1])
    ui.text(words, room, 13, 500, theme.TEXT if selected else theme.MUTED)


def draw_fan(ui: Ui, key: str, rect: Rect, deck: Deck) -> None:
    """Side by side where there is room, as a picture's credit must not be covered."""
    height = min(rect.h, rect.w / 2.7 / RATIO) if rect.w > 200 else rect.h
    height = min(height, rect.w / RATIO)
    cards = best_cards(deck, 3 if rect.w > 200 else 1)
    if not cards:
        ui.icon("layers", *rect.centre, min(48, rect.h), theme.MUTED, stroke=1.6)
    width = height * RATIO
    for side, card in zip((0, -1, 1), cards, strict=False):
        share = 0.8 if side else 1.0
        place = Rect.around(rect.cx + side * (width * 0.9 + 4), rect.cy, width, height)
        place = place.centred(width * share, height * share)
        with ui.group(f"{key}:card:{side}", place, STILL):
            draw_card(ui, card, place)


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
    ui.text(summary(listed), detail, 14, 500, muted, min_size=13)
