"""What is held up over the city for all to see: a drawn card, the bids, a piece of big news."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from game.i18n import _
from game.screens.estates.tiles import PAPER_MUTED
from game.screens.table.dressing import Emblem, tones
from game.stage.motion import ease_back
from game.stage.pictures import Picture
from game.ui import (
    FADE,
    POP,
    TOP_CORNERS,
    Colour,
    Motion,
    Offstage,
    Point,
    Rect,
    Ui,
    theme,
    widgets,
)
from game.words.estates.terms import money

Z = 6
CARD_PICTURE = 96
BID_SIZE = (92, 112)
TURN_OVER = Motion(0.35)
SPRING = POP._replace(seconds=0.3, ease=ease_back)


class DrawnCard(NamedTuple):
    deck: str
    icon: str
    text: str
    colour: int
    drawn_at: Point
    picture: Picture | None = None


class Bids(NamedTuple):
    tile: str
    amounts: tuple[int | None, ...]
    winner: int | None
    sealed: bool = True


class Banner(NamedTuple):
    icon: str
    text: str
    accent: Colour = theme.GOLD


class Finale(NamedTuple):
    """A player's end or victory, for which the whole table dims."""

    icon: str
    text: str
    colour: int
    accent: Colour


Showcase: TypeAlias = DrawnCard | Bids | Banner | Finale


def draw_showcase(
    ui: Ui, key: str, room: Rect, shown: Showcase, names: Sequence[str], colours: Sequence[int]
) -> None:
    match shown:
        case DrawnCard():
            _card(ui, key, room, shown)
        case Bids():
            _bids(ui, key, room, shown, names, colours)
        case Banner():
            _banner(ui, key, room, shown)
        case Finale():
            _finale(ui, key, room, shown)


def _card(ui: Ui, key: str, room: Rect, card: DrawnCard) -> None:
    lines = len(ui.wrap(card.text, 332, 18, 600))
    height = 104 + 25 * max(2, lines)
    pictured = max(0, min(CARD_PICTURE, room.h - height)) if card.picture else 0
    rect = room.centred(380, min(room.h, height + pictured))
    drawn = Offstage(1, 0.15, at=card.drawn_at, turn=-30)
    motion = Motion(0.4, enter=drawn, exit=Offstage(scale=0.9))
    with ui.group(key, rect, motion, z=Z):
        ui.panel(rect, tones().paper, 14, shadow=14)
        band, body = rect.cut_top(52)
        if pictured:
            frame, body = body.cut_top(pictured)
            Emblem(picture=card.picture).draw(ui, frame.inset(24, 0).moved(dy=12), theme.INK, 0)
        ui.panel(band, theme.GOLD, 14, corners=TOP_CORNERS)
        ui.icon(card.icon, band.x + 34, band.cy, 26, theme.INK)
        ui.text(card.deck, band.inset(58, 0), 20, 800, theme.INK)
        widgets.seat_token(ui, card.colour, band.right - 32, band.cy, 16)
        ui.paragraph(card.text, body.inset(24, 22), 18, 600, theme.INK, "centre")


def _bids(
    ui: Ui, key: str, room: Rect, bids: Bids, names: Sequence[str], colours: Sequence[int]
) -> None:
    made = [(seat, amount) for seat, amount in enumerate(bids.amounts) if amount is not None]
    width = min(room.w - 40, len(made) * (BID_SIZE[0] + 8) - 8)
    rect = room.centred(max(360, width + 40), BID_SIZE[1] + 80)
    with ui.group(key, rect, POP, z=Z):
        ui.panel(rect, theme.PANEL, 14, border=theme.LINE, border_width=1, shadow=14)
        title, row = rect.inset(20, 16).cut_top(30, gap=14)
        ui.text(_("Bids for {tile}", tile=bids.tile), title, 20, 700, align="centre", min_size=14)
        cells = row.centred(width, BID_SIZE[1]).columns(len(made), gap=8)
        for (seat, amount), cell in zip(made, cells, strict=True):
            with ui.group(f"{key}:{seat}", cell, TURN_OVER, face=bids.sealed):
                if bids.sealed:
                    ui.panel(cell, theme.RAISED, 10, border=theme.seat_style(colours[seat]).colour)
                    widgets.seat_token(ui, colours[seat], cell.cx, cell.cy, 20)
                    continue
                ui.panel(cell, theme.GOLD if seat == bids.winner else theme.PAPER, 10)
                mark, name, bid = cell.inset(4, 10).split_y(2, 1, 1.6)
                widgets.seat_token(ui, colours[seat], mark.cx, mark.cy, 16)
                ui.text(names[seat], name, 13, 600, theme.INK, "centre")
                words, ink = (money(amount), theme.INK) if amount else (_("No bid"), PAPER_MUTED)
                ui.text(words, bid, 20, 800, ink, "centre", min_size=13)


def _banner(ui: Ui, key: str, room: Rect, banner: Banner) -> None:
    lines = ui.wrap(banner.text, 420, 22, 700)[:4]
    width = max((ui.measure(line, 22, 700) for line in lines), default=0)
    rect = room.centred(width + 116, 48 + 31 * len(lines))
    with ui.group(key, rect, SPRING, z=Z):
        ui.panel(rect, theme.PANEL, 14, border=banner.accent, shadow=14)
        mark, words = rect.inset(24).cut_left(44, gap=18)
        ui.icon(banner.icon, mark.cx, mark.cy, 40, banner.accent, stroke=1.8)
        ui.paragraph(banner.text, words, 22, 700)


def _finale(ui: Ui, key: str, room: Rect, finale: Finale) -> None:
    with ui.group(f"{key}:dim", ui.area, FADE, z=Z - 0.3):
        ui.fill(ui.area, theme.SCRIM)
    lines = ui.wrap(finale.text, 440, 28, 800)[:3]
    rect = room.centred(500, 128 + 39 * len(lines))
    with ui.group(key, rect, SPRING._replace(seconds=0.45), z=Z):
        ui.panel(rect, theme.PANEL, 14, border=finale.accent, border_width=3, shadow=14)
        ui.paragraph(finale.text, rect.inset(30, 0).cut_top(92)[1], 28, 800, align="centre")
        widgets.seat_token(ui, finale.colour, rect.cx, rect.y + 8, 56)
        mark = (rect.cx + 48, rect.y + 46)
        stamp = Motion(0.3, 0.3, enter=Offstage(scale=3))
        with ui.group(f"{key}:mark", Rect.around(*mark, 52), stamp):
            ui.disc(*mark, 26, finale.accent, border=theme.PANEL, border_width=3)
            ui.icon(finale.icon, *mark, 28, theme.INK)
