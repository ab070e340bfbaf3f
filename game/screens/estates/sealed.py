"""In a replay, the bids, votes and offers that are pending, as far as the view knows them."""

from collections.abc import Mapping, Sequence

from engine.estates import holdings, jail
from engine.estates.state import State
from engine.rules import Seat
from game.i18n import _
from game.screens.table.screen import TableScreen
from game.ui import FADE, POP, Rect, Ui, theme, widgets
from game.words.estates.log import offer_terms
from game.words.estates.terms import money
from game.words.themed import name_of

Z = 5
CELL_SIZE = (92, 100)
OFFER_WIDTH = 480
MAX_OFFERS = 2


def draw_sealed(ui: Ui, room: Rect, table: TableScreen) -> None:
    """Answers stand at the foot of the room, and offers at its head."""
    view: State = table.mirror.view
    if view.outcome:
        return
    if auction := view.auction:
        tile, price = name_of(view.content.tiles[auction.tile]), money(auction.price)
        bids = {
            seat: None if bid is None else money(bid) if bid else _("No bid")
            for seat, bid in auction.bids.items()
        }
        title = _("Bids for {tile}, from {price}", tile=tile, price=price)
        _answers(ui, room, table, title, holdings.survivors(view), bids)
    elif ballot := view.ballot:
        votes = {
            seat: None if vote is None else _("Accept") if vote else _("Refuse")
            for seat, vote in ballot.votes.items()
        }
        name, amount = table.names[view.current], money(ballot.amount)
        title = _("{name} offers {amount} to leave jail", name=name, amount=amount)
        _answers(ui, room, table, title, jail.voters(view), votes)
    for offer in view.offers[-MAX_OFFERS:]:
        terms = offer_terms(view.content, offer, table.names)
        lines = min(2, len(ui.wrap(terms, OFFER_WIDTH - 68, 14, 600)))
        row, room = room.cut_top(20 + 20 * lines, gap=6)
        rect = row.centred(OFFER_WIDTH, row.h)
        with ui.group(f"sealed:offer:{offer.id}", rect, POP, z=Z):
            ui.panel(rect, theme.PAPER, 12, shadow=8)
            ui.icon("handshake", rect.x + 28, rect.cy, 24, theme.INK)
            words = Rect(rect.x + 54, rect.y + 10, OFFER_WIDTH - 68, 20 * lines)
            ui.paragraph(terms, words, 14, 600, theme.INK, line_height=20 / 14)


def _answers(
    ui: Ui,
    room: Rect,
    table: TableScreen,
    title: str,
    seats: Sequence[Seat],
    given: Mapping[Seat, str | None],
) -> None:
    """An answer of None has been given, but the viewer may not know it."""
    width = min(room.w - 32, len(seats) * (CELL_SIZE[0] + 8) - 8)
    height = CELL_SIZE[1] + 64
    rect = room.cut_bottom(height)[0].centred(max(400, width + 32), height)
    with ui.group("sealed:answers", rect, FADE, z=Z):
        ui.panel(rect, theme.PANEL, 14, border=theme.LINE, border_width=1, shadow=10)
        heading, row = rect.inset(16, 14).cut_top(26, gap=10)
        ui.text(title, heading, 18, 700, align="centre", min_size=14)
        cells = row.centred(width, row.h).columns(max(1, len(seats)), gap=8)
        for seat, cell in zip(seats, cells, strict=False):
            answer = given.get(seat)
            ui.panel(cell, theme.PAPER if answer else theme.RAISED, 10)
            ink = theme.INK if answer else theme.TEXT if seat in given else theme.MUTED
            mark, name, foot = cell.inset(4, 8).split_y(2, 1, 1.5)
            widgets.seat_token(ui, table.colours[seat], *mark.centre, 15)
            ui.text(table.names[seat], name, 13, 600, ink, "centre")
            words = answer or (_("Sealed") if seat in given else _("Thinking"))
            ui.text(words, foot, 20 if answer else 14, 700, ink, "centre", min_size=13)
