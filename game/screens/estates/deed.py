"""The deed: everything about one tile, on a card."""

from collections.abc import Sequence

from engine.estates import holdings, prices
from engine.estates.content import Property
from engine.estates.state import State
from game.i18n import _, ngettext
from game.screens.estates.groups import group_style
from game.screens.estates.prospects import explanation
from game.screens.estates.tiles import PAPER_LOSS, PAPER_MUTED, tile_emblem
from game.screens.table.dressing import Emblem, tones
from game.ui import TOP_CORNERS, Rect, Ui, theme, widgets
from game.words.estates.terms import money, signed_percent
from game.words.themed import group_name, name_of

DEED_SIZE = (460, 276)
ROW = 23
LEAST_PICTURE, MAX_PICTURE = 28, 96


def draw_deed(
    ui: Ui, rect: Rect, view: State, place: int, names: Sequence[str], colours: Sequence[int]
) -> None:
    tile = view.content.tiles[place]
    if not isinstance(tile, Property):
        card = rect.centred(360, 200)
        ui.panel(card, tones().landmark, 14, border=theme.LINE, shadow=12)
        tile_emblem(view.content, place).draw(
            ui, Rect.around(card.cx, card.y + 42, 60), theme.GOLD, 40
        )
        title, words = card.inset(24, 12).cut_top(60)[1].cut_top(36, gap=4)
        ui.text(name_of(tile), title, 22, 700, align="centre", min_size=16)
        ui.paragraph(explanation(view.content, place), words, 15, 500, theme.MUTED, "centre")
        return
    group = group_style(view.content, place)
    ui.panel(rect, tones().paper, 14, shadow=12)
    band, body = rect.cut_top(48)
    ui.panel(band, group.colour, 14, corners=TOP_CORNERS)
    kind = _group_title(tile, group.letter)
    letter, title = band.inset(18, 0).cut_right(min(180, ui.measure(kind, 14, 700) + 2), gap=8)
    if (emblem := tile_emblem(view.content, place)) != Emblem():
        mark, title = title.cut_left(32, gap=12)
        _medallion(ui, mark.centred(40, 40), emblem)
    ui.text(name_of(tile), title, 22, 800, theme.INK, min_size=15)
    ui.text(kind, letter, 14, 700, theme.INK, "right")
    foot, body = body.inset(18, 12).cut_bottom(28, gap=4)
    left, right = body.columns(2, gap=28)
    _table(ui, left, *_rents(view, place, tile))
    _table(ui, right, _terms(view, place, tile), None)
    _owner(ui, foot, view, place, names, colours)


def _group_title(tile: Property, letter: str) -> str:
    name = group_name(tile.group)
    return f"{name} · {letter}" if name else _("Group {letter}", letter=letter)


def _medallion(ui: Ui, rect: Rect, emblem: Emblem) -> None:
    """On paper, as a picture may be of the band's own colour."""
    ui.disc(*rect.centre, rect.w / 2, tones().paper)
    emblem.draw(ui, rect.inset(3), theme.INK, 22)


def _rents(view: State, place: int, tile: Property) -> tuple[list[tuple[str, str]], int | None]:
    """The rows of rents, and the one in force."""
    estate = view.estates.get(place)
    if tile.rent_model == "group_scaled":
        rents = tile.rents[: len(view.content.group_of[place])]
        rows = [
            (ngettext("With {n} tile", "With {n} tiles", count), money(rent))
            for count, rent in enumerate(rents, 1)
        ]
        owned = holdings.owned_in_group(view, estate.owner, place) if estate else 0
        return rows, min(owned, len(rows)) - 1
    top = view.content.rules.max_houses_per_property
    rows = [(_("Rent"), money(tile.rents[0])), (_("Whole group"), money(2 * tile.rents[0]))]
    rows += [(ngettext("{n} house", "{n} houses", n), money(tile.rents[n])) for n in range(1, top)]
    rows.append((_("Tower"), money(tile.rents[top])))
    if estate is None:
        return rows, None
    whole = holdings.owns_group(view, estate.owner, place)
    return rows, estate.level + 1 if estate.level or whole else 0


def _terms(view: State, place: int, tile: Property) -> list[tuple[str, str]]:
    rules, estate = view.content.rules, view.estates.get(place)
    rows = [(_("Price"), money(prices.market_price(view, place)))]
    if tile.rent_model == "houses":
        rows.append((_("Each building"), money(tile.house_cost)))
    rows.append((_("Mortgage"), money(prices.mortgage_value(tile))))
    if rules.rent_boost:
        rows.append((_("Boost"), money(prices.boost_cost(view, place))))
    if estate and rules.expropriation:
        rows.append((_("Takeover"), money(prices.takeover_cost(view, place))))
    if estate and estate.boosts:
        rows.append((_("Boosted"), signed_percent(estate.boosts * rules.boost_step_pct)))
    if view.spotlight and view.spotlight.tile == place:
        rows.append((_("Spotlight"), signed_percent(rules.spotlight_rent_pct)))
    return rows


def _table(ui: Ui, rect: Rect, rows: list[tuple[str, str]], marked: int | None) -> None:
    cells = rect.rows(len(rows), height=ROW)
    for index, ((label, value), cell) in enumerate(zip(rows, cells, strict=True)):
        if index == marked:
            ui.panel(cell.inset(-6, 0), theme.GOLD, 6)
        taken = ui.text(value, cell, 14, 700, theme.INK, "right")
        ink = theme.INK if index == marked else PAPER_MUTED
        ui.text(label, cell.cut_right(taken.w + 8)[1], 14, 550, ink)


def _owner(
    ui: Ui, rect: Rect, view: State, place: int, names: Sequence[str], colours: Sequence[int]
) -> None:
    ui.fill(Rect(rect.x, rect.y - 6, rect.w, 1), theme.fade(theme.INK, 0.18))
    estate = view.estates.get(place)
    if estate is None:
        ui.text(_("Nobody owns it. Landing here opens an auction."), rect, 14, 600, theme.INK)
        return
    if estate.mortgaged:
        due = _("Mortgaged: no rent")
    elif not prices.earns(view, place):
        due = _("Legal Route: no rent")
    else:
        due = _("Rent now {amount}", amount=money(prices.rent(view, place)))
    taken = ui.text(due, rect, 15, 700, PAPER_LOSS, "right")
    mark, words = rect.cut_right(taken.w + 12)[1].cut_left(24, gap=8)
    widgets.seat_token(ui, colours[estate.owner], mark.cx, mark.cy, 12, rim=False)
    ui.text(names[estate.owner], words, 15, 700, theme.INK)


def draw_slim_deed(ui: Ui, rect: Rect, view: State, place: int) -> None:
    """A property's deed, upright, to stand beside a decision about it."""
    tile, group = view.content.properties[place], group_style(view.content, place)
    ui.panel(rect, tones().paper, 12)
    band, body = rect.cut_top(64)
    ui.panel(band, group.colour, 12, corners=TOP_CORNERS)
    letter, title = band.inset(10, 8).cut_top(18)
    ui.text(_group_title(tile, group.letter), letter, 13, 700, theme.INK, "centre")
    ui.text(name_of(tile), title, 20, 800, theme.INK, "centre", min_size=14)
    terms = _terms(view, place, tile)[:2]
    foot, body = body.inset(16, 12).cut_bottom(len(terms) * ROW)
    rents, marked = _rents(view, place, tile)
    spare = min(MAX_PICTURE, body.h - len(rents) * ROW - 20)
    if spare >= LEAST_PICTURE and (emblem := tile_emblem(view.content, place)).picture:
        room, body = body.cut_top(spare, gap=6)
        emblem.draw(ui, room, theme.INK, spare)
    _table(ui, body, rents, marked)
    ui.fill(Rect(foot.x, foot.y - 8, foot.w, 1), theme.fade(theme.INK, 0.18))
    _table(ui, foot, terms, None)
