"""The home screen's list of live tables."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _, ngettext
from game.screens.games import LOOKS
from game.screens.visit import joining
from game.store.games.journals import Unfinished
from game.ui import FADE, Action, Rect, Ui, theme, widgets
from game.words.friends import company_words
from game.words.table import latency
from net.discovery.advert import Advert, Listing
from net.limits import MAX_PLAYERS

if TYPE_CHECKING:
    from game.screens.app import App

ROW_HEIGHT = 88
TOKEN_PITCH = 26
MAX_TOKENS_WIDTH = 6 * TOKEN_PITCH


def nearby_state(app: "App") -> object:
    """All that the list shows, to tell when it has changed."""
    tables = [(table.advert, round(table.latency * 1000)) for table in app.discovery.tables()]
    return tables, app.discovery.problem, app.profile.settings.networking


def draw_nearby(ui: Ui, rect: Rect, app: "App") -> None:
    friends_at = app.profile.friends.at
    tables = sorted(app.discovery.tables(), key=lambda table: not friends_at(table.advert))
    online = app.profile.settings.networking and not app.discovery.problem
    heading, body = rect.cut_top(32, gap=16)
    mark, words = heading.cut_left(24, gap=12)
    ui.icon(
        "wifi" if online else "wifi-off", *mark.centre, 24, theme.GAIN if online else theme.MUTED
    )
    count, title = words.cut_right(120)
    ui.text(_("Tables on your network"), title, 20, 700)
    if not tables:
        _empty(ui, body, app)
        return
    found = ngettext("{n} found", "{n} found", len(tables))
    ui.text(found, count, 14, colour=theme.MUTED, align="right")
    widgets.scroll_list(ui, "tables", body, tables, ROW_HEIGHT, partial(_row, ui, app), gap=10)


def _empty(ui: Ui, rect: Rect, app: "App") -> None:
    icon, title = "radar", _("Looking for tables…")
    advice = _(
        "When a friend on this network hosts a table, it appears here by itself. "
        "If it does not, ask them for its invite."
    )
    if not app.profile.settings.networking:
        icon, title = "wifi-off", _("Networking is off")
        advice = _("You can play against bots. Host or join a table to turn networking on.")
    elif app.discovery.problem:
        icon, title = "wifi-off", _("No network")
        advice = _("You can still play against bots. Tables will appear once you are connected.")
    draw_empty(ui, rect, icon, title, advice)


def draw_empty(ui: Ui, rect: Rect, icon: str, title: str, advice: str) -> None:
    """Fill a rect at least 280 high that has nothing to list."""
    ui.panel(rect, theme.mix(theme.PANEL, theme.BACKGROUND, 0.5))
    y = rect.cy - 60
    for radius, strength in ((76, 0.35), (56, 0.7)):
        ui.disc(rect.cx, y, radius, None, border=theme.fade(theme.LINE, strength))
    ui.disc(rect.cx, y, 36, theme.RAISED)
    ui.icon(icon, rect.cx, y, 36, theme.FOCUS, stroke=1.8)
    ui.text(title, Rect(rect.x, y + 92, rect.w, 28), 20, 700, align="centre")
    words = Rect(rect.x, y + 128, rect.w, 66).centred(min(480, rect.w - 32), 66)
    ui.paragraph(advice, words, 15, colour=theme.MUTED, align="centre")


def _row(ui: Ui, app: "App", table: Listing, rect: Rect) -> None:
    friends = app.profile.friends.at(table.advert)
    company = company_words(friends, app.words) if friends else ""
    enter, is_own = partial(enter_nearby, app, table), True if _seat_at(app, table) else None
    draw_table_row(ui, table, rect, enter, company=company, is_own=is_own)


def _seat_at(app: "App", table: Listing) -> Unfinished | None:
    """The game under way that this device has kept from that table, as a player."""
    seats = (game for game in app.saved.games if game.opens and not game.label.watching)
    here = (game for game in seats if game.label.table == table.advert.id)
    return next(here, None) if table.advert.started else None


def draw_table_row(
    ui: Ui,
    table: Listing,
    rect: Rect,
    enter: Callable[[bool], object],
    *,
    marks: Sequence[str] = (),
    company: str = "",
    is_own: bool | None = None,
    default: bool = False,
) -> None:
    """`enter` is told whether to watch. `is_own` is whether the player has a seat, if known."""
    advert = table.advert
    key, look = f"table:{advert.id.hex()}", LOOKS.get(advert.game)
    # A seat in a game under way may be this device's own, which only the table can tell.
    closed = advert.started or advert.players >= advert.seats
    watch = closed and advert.spectators_allowed and not is_own
    label = _("Return") if is_own else _("Watch") if watch else _("Join")
    with ui.group(key, rect, FADE):
        focused = ui.control(key, rect, partial(enter, watch), hint=label, default=default)
        ui.panel(rect, theme.RAISED)
        badge, rest = rect.inset(14).cut_left(rect.h - 28, gap=16)
        ui.panel(badge, theme.BACKGROUND, 10)
        ui.icon(look.icon if look else "dices", *badge.centre, 32, theme.FOCUS, stroke=1.8)
        button, rest = rest.cut_right(84, gap=12)
        button = button.centred(button.w, 40)
        ui.panel(button, theme.FOCUS if focused else theme.LINE, 10)
        ink = theme.INK if focused else theme.TEXT
        ui.text(label, button.inset(6, 0), 16, 700, ink, "centre", min_size=13)
        top, bottom = rest.inset(0, 2).rows(2)
        tokens, name = top.cut_right(MAX_TOKENS_WIDTH, gap=8)
        _seats(ui, tokens, advert)
        title = advert.name or _("Table {code}", code=advert.code)
        taken = ui.text(title, name.cut_right(24 * advert.password)[1], 20, 700, min_size=16)
        if advert.password:
            ui.icon("lock", taken.right + 16, name.cy, 16, theme.MUTED)
        ping, details = bottom.cut_right(64, gap=8)
        if company:
            ui.disc(badge.right - 4, badge.y + 4, 12, theme.GAIN, border=theme.RAISED)
            ui.icon("heart", badge.right - 4, badge.y + 4, 13, theme.INK, stroke=3)
            taken = ui.text(company, details.cut_left(details.w * 0.6)[0], 14, 700, theme.GAIN)
            details = details.cut_left(taken.w, gap=10)[1]
        ui.text(" · ".join([*marks, _details(advert)]), details, 14, colour=theme.MUTED)
        ui.text(latency(table.latency * 1000), ping, 14, colour=theme.MUTED, align="right")
    if focused and watch and advert.started and is_own is None:
        ui.hint(Action.SECONDARY, _("Return to my seat"), partial(enter, False))
    elif focused and not (watch or is_own) and advert.spectators_allowed:
        ui.hint(Action.SECONDARY, _("Watch"), partial(enter, True))


def _seats(ui: Ui, rect: Rect, advert: Advert) -> None:
    count = min(advert.players if advert.started else advert.seats, MAX_PLAYERS)
    pitch = min(TOKEN_PITCH, rect.w / max(1, count))
    for seat in range(count):
        colour = advert.colours[seat] if seat < len(advert.colours) else seat
        x = rect.right - 12 - (count - 1 - seat) * pitch
        widgets.seat_token(ui, colour if seat < advert.players else None, x, rect.cy, 12)


def _details(advert: Advert) -> str:
    look = LOOKS.get(advert.game)
    parts = [_(look.title) if look else advert.game]
    if look and advert.format:
        parts.append(look.setup().choice_label("format", advert.format))
    if advert.started:
        parts.append(_("round {n}", n=max(1, advert.round)))
    elif not advert.format and (mods := look.unusual(advert.mods) if look else advert.mods):
        parts.append(", ".join(mods))
    if advert.spectators:
        parts.append(ngettext("{n} watching", "{n} watching", advert.spectators))
    return " · ".join(parts)


def enter_nearby(app: "App", table: Listing, watch: bool) -> None:
    if game := _seat_at(app, table):
        app.tables.resume(game)
    elif table.advert.password:
        joining.Attempt(app, table, watch).ask_password()
    else:
        app.tables.join(table, watch=watch)
