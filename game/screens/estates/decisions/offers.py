"""How an offer looks: its notice, its tiles, and what it would do to each side."""

from collections.abc import Callable, Sequence

from engine.estates import commands as cmd
from engine.estates import holdings, winning
from engine.estates.state import Proposal, State
from engine.rules import Seat
from game.i18n import _, ngettext
from game.screens.estates.decisions import parts
from game.screens.estates.decisions.desk import Desk
from game.ui import POP, Colour, Rect, Ui, theme, widgets
from game.words.estates.terms import money
from game.words.themed import name_of

NOTICE_SIZE = (380, 52)
TILE_HEIGHT = 38
EFFECTS_HEIGHT = 56
MAX_GROUPS_SHOWN = 3


def incoming(desk: Desk) -> list[Proposal]:
    return [offer for offer in desk.view.offers if offer.to == desk.seat]


def listed(desk: Desk) -> list[Proposal]:
    """Offers to the seat, then its own. A shared screen's view holds other seats' offers too."""
    return incoming(desk) + [offer for offer in desk.view.offers if offer.sender == desk.seat]


def draw_notice(ui: Ui, room: Rect, desk: Desk, on_open: Callable[[], object]) -> None:
    """A card in the corner. It takes clicks, but never the focus."""
    offers = incoming(desk)
    if not offers or desk.is_wanted:
        return
    offer, rect = offers[0], Rect(room.x, room.y, *NOTICE_SIZE)
    with ui.group("offer", rect, POP, z=parts.PROMPT_Z + 1):
        ui.panel(rect, theme.PAPER, 12, shadow=8)
        ui.control("offer:notice", rect, on_open, focusable=False)
        mark, rest = rect.inset(10, 6).cut_left(32, gap=10)
        widgets.seat_token(ui, desk.board.colours[offer.sender], mark.cx, mark.cy, 16, rim=False)
        icon, rest = rest.cut_right(28, gap=4)
        ui.icon("handshake", icon.cx, icon.cy, 22, theme.INK)
        top, bottom = rest.rows(2)
        title = _("Offer from {name}", name=desk.name(offer.sender))
        if desk.board.couch.is_shared:
            sender, taker = desk.name(offer.sender), desk.name(offer.to)
            title = _("Offer from {name} to {other}", name=sender, other=taker)
        ui.text(title, top, 15, 700, theme.INK)
        if len(offers) > 1:
            detail = ngettext("and {n} more", "and {n} more", len(offers) - 1)
        elif desk.view.phase not in ("auction", "vote") and desk.why_not(cmd.Accept(offer.id)):
            detail = _("It no longer holds")
        else:
            given = _gist(desk, offer.give_cash, offer.give_tiles)
            detail = _(
                "{this} for {that}", this=given, that=_gist(desk, offer.ask_cash, offer.ask_tiles)
            )
        ui.text(detail, bottom, 13, 500, theme.INK)


def _gist(desk: Desk, cash: int, tiles: Sequence[int]) -> str:
    things = [money(cash)] if cash else []
    if len(tiles) > 1:
        things.append(ngettext("{n} tile", "{n} tiles", len(tiles)))
    elif tiles:
        things.append(name_of(desk.view.content.tiles[tiles[0]]))
    return " + ".join(things) or _("nothing")


def draw_side(ui: Ui, rect: Rect, desk: Desk, seat: Seat, after: State | None) -> Rect:
    """One party's column, with what the trade would leave them. Returns the room for terms."""
    ui.panel(rect, theme.BACKGROUND, 12)
    title, body = rect.inset(14).cut_top(28, gap=10)
    mark, title = title.cut_left(28, gap=10)
    widgets.seat_token(ui, desk.board.colours[seat], mark.cx, mark.cy, 14, rim=False)
    is_mine = seat == desk.seat and not desk.sitter
    words = _("You give") if is_mine else _("{name} gives", name=desk.name(seat))
    ui.text(words, title, 18, 700, min_size=14)
    effects, body = body.cut_bottom(EFFECTS_HEIGHT, gap=10)
    ui.fill(effects.moved(dy=-4).cut_top(1)[0], theme.RAISED)
    _effects(ui, effects, desk, seat, after or desk.view)
    return body


def _effects(ui: Ui, rect: Rect, desk: Desk, seat: Seat, after: State) -> None:
    view = desk.view
    totals, groups = rect.cut_top(28, gap=4)

    def shown(measure: Callable[[State], object]) -> str:
        return parts.change(measure(view), measure(after))

    points = _("Points {points}", points=shown(lambda state: holdings.points(state, seat)))
    taken = ui.text(points, totals, 15, 650, theme.FOCUS, "right")
    cash = _("Cash {cash}", cash=shown(lambda state: money(state.players[seat].cash)))
    ui.text(cash, totals.cut_right(taken.w + 8)[1], 15, 600, min_size=13)
    changes = []
    for tiles in view.content.groups.values():
        was, then = (holdings.owned_in_group(state, seat, tiles[0]) for state in (view, after))
        if was != then:
            changes.append((len(tiles) not in (was, then), tiles, then, was))
    for (_minor, tiles, then, was), cell in zip(
        sorted(changes), groups.columns(MAX_GROUPS_SHOWN, gap=8), strict=False
    ):
        mark, words = cell.cut_left(24, gap=6)
        parts.swatch(ui, mark, desk, tiles[0])
        if then == len(tiles):
            ui.text(_("Group completed"), words, 13, 650, theme.GAIN)
        elif was == len(tiles):
            ui.text(_("Group broken"), words, 13, 650, theme.LOSS)
        else:
            count = _("{some} of {all}", some=parts.change(was, then), all=len(tiles))
            ui.text(count, words, 13, 500, theme.MUTED)


def draw_tile(ui: Ui, rect: Rect, desk: Desk, tile: int, *, chosen: bool, locked: bool) -> None:
    view = desk.view
    ink = theme.INK if chosen else theme.MUTED if locked else theme.TEXT
    ui.panel(rect, theme.PAPER if chosen else theme.PANEL if locked else theme.RAISED, 8)
    mark, rest = rect.inset(7).cut_left(24, gap=8)
    parts.swatch(ui, mark, desk, tile)
    if chosen or locked:
        icon, rest = rest.cut_right(18, gap=4)
        ui.icon("lock" if locked else "check", icon.cx, icon.cy, 16, ink, stroke=2.5)
    deed, estate = view.content.properties[tile], view.estates.get(tile)
    note = _("mortgaged") if estate and estate.mortgaged else money(deed.price)
    taken = ui.text(note, rest, 13, 500, ink if chosen else theme.MUTED, "right")
    ui.text(name_of(deed), rest.cut_right(taken.w + 6)[1], 15, 600, ink, min_size=13)


def tile_grid(
    ui: Ui, key: str, rect: Rect, tiles: Sequence[int], draw: Callable[[int, Rect], object]
) -> None:
    def draw_pair(start: int, row: Rect) -> None:
        for tile, cell in zip(tiles[start : start + 2], row.columns(2, gap=6), strict=False):
            draw(tile, cell)

    if not tiles:
        ui.text(_("No tiles"), rect, 15, 500, theme.MUTED, "centre")
    widgets.scroll_list(ui, key, rect, range(0, len(tiles), 2), TILE_HEIGHT, draw_pair, gap=6)


def victory_warning(desk: Desk, after: State | None) -> tuple[str, Colour] | None:
    won = winning.victory(after) if after else None
    if won is None:
        return None
    if won.seat == desk.seat:
        return _("This trade would win you the game."), theme.GAIN
    return _("This trade would win the game for {name}.", name=desk.name(won.seat)), theme.LOSS
