"""Rating a game from its summary; and, for an admin, the way to the page of answers."""

import math
import threading
from functools import partial
from typing import TYPE_CHECKING

from game.desktop.browser import open_in_browser
from game.i18n import _, number
from game.online.connection import Connection, Refusal
from game.online.feedback import RATINGS, THANKS, page_address
from game.screens.menus import Entry
from game.screens.online.account import AccountSlice
from game.screens.online.slice import Slice
from game.screens.table.invite import draw_qr
from game.ui import Action, Dialog, Motion, Rect, Ui, theme, widgets
from net.server.feedback import messages
from net.server.feedback.messages import AdminLink, Played
from net.server.messages import Push

if TYPE_CHECKING:
    from game.screens.app import App

STAR_ROOM = 72
QR_SIDE = 244
_CORNERS = [(10.5 if n % 2 == 0 else 5.2, n * math.pi / 5) for n in range(10)]
_STAR = " ".join(f"{12 + r * math.sin(a):.2f},{13 - r * math.cos(a):.2f}" for r, a in _CORNERS)


class FeedbackSlice(Slice):
    def __init__(self, app: "App", connection: Connection) -> None:
        super().__init__(app, connection)
        self.unrated: set[Played] = set()
        self._is_admin = False
        self._account: object = None

    def connected(self) -> None:
        self._is_admin = False
        if self.connection.offers("feedback"):
            self.connection.ask(messages.Unrated(), self._know)
        self._ask_if_admin()

    def tick(self, dt: float) -> None:
        """Signing in or out can make or unmake an admin."""
        if self.connection.offers("admin"):
            keeper = self.app.online.slice(AccountSlice, self.connection).keeper
            if (account := keeper and keeper.account) != self._account:
                self._account = account
                self._ask_if_admin()

    def on_push(self, push: Push) -> None:
        if isinstance(push, messages.RatingWanted):
            self.unrated.add(push.game)

    def actions(self) -> list[Entry]:
        fetch = partial(self.ask, messages.GetAdminLink(), self._show_link)
        entry = Entry("admin", "message-square-heart", _("Feedback"), None, fetch)
        return [entry] if self._is_admin else []

    def _ask_if_admin(self) -> None:
        if self.connection.offers("admin"):
            self.connection.ask(messages.AmIAdmin(), partial(setattr, self, "_is_admin"))

    def _know(self, games: tuple[Played, ...]) -> None:
        self.unrated = set(games)

    def _show_link(self, link: AdminLink) -> None:
        try:
            self.shell.push(AdminLinkDialog(page_address(self.connection, link), link.seconds))
        except Refusal as refusal:
            self.shell.toast(refusal.words, "warning")


def rating_dialog(app: "App", game: Played) -> "RatingDialog | None":
    """None unless one of the player's servers waits for their rating of this game."""
    asking = (each for each in app.online.slices(FeedbackSlice) if game in each.unrated)
    return next((RatingDialog(each, game) for each in asking), None)


class RatingDialog(Dialog):
    """What was written stays until the server has taken it."""

    def __init__(self, owner: FeedbackSlice, game: Played) -> None:
        self._owner, self._game = owner, game
        self.rating, self.comment = 0, ""
        self._is_sending, self._problem = False, ""

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("How was this game?"), 660, 412, icon="star")
        stars, body = body.cut_top(STAR_ROOM, gap=4)
        row = stars.centred(len(RATINGS) * (STAR_ROOM + 8) - 8, STAR_ROOM)
        for rating, rect in enumerate(row.columns(len(RATINGS), gap=8), 1):
            self._star(ui, rect, rating)
        verdict, body = body.cut_top(32, gap=16)
        words = _(RATINGS[self.rating - 1]) if self.rating else _("Choose from one to five stars")
        ui.text(words, verdict, 18, 700, theme.GOLD if self.rating else theme.MUTED, "centre")

        field, body = body.cut_top(52, gap=12)
        most, write = messages.MAX_COMMENT_CHARACTERS, partial(setattr, self, "comment")
        label = _("A comment, if you like")
        widgets.text_field(ui, "comment", field, self.comment, write, label=label, limit=most)
        buttons, note = body.cut_bottom(52, gap=12)
        count, note = note.cut_right(80, gap=12)
        length = f"{number(len(self.comment))} / {number(most)}"
        ui.text(length, count.cut_top(20)[0], 14, 500, theme.MUTED, "right")
        server = self._owner.app.words.mask(self._owner.connection.title)
        told = _("The admins of {server} see this, with your name and the result.", server=server)
        ink = theme.LOSS if self._problem else theme.MUTED
        ui.paragraph(self._problem or told, note, 14, colour=ink)

        later, send = buttons.columns(2, gap=12)
        widgets.button(ui, "later", later, _("Not now"), self.dismiss)
        why_not = None if self.rating else _("Choose from one to five stars")
        widgets.button(
            ui, "send", send, _("Send"), self._send, "primary", icon="send", disabled=why_not
        )
        if self.rating:
            ui.hint(Action.MENU, _("Send"), self._send)

    def _star(self, ui: Ui, rect: Rect, rating: int) -> None:
        choose, is_lit = partial(setattr, self, "rating", rating), rating <= self.rating
        ui.control(f"star:{rating}", rect, choose, hint=_(RATINGS[rating - 1]), default=rating == 3)
        fill, edge = (theme.GOLD, theme.GOLD) if is_lit else (theme.RAISED, theme.MUTED)
        with ui.group(f"star:{rating}", rect, Motion(0.2), scale=1 if is_lit else 0.85):
            ui.svg(
                '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
                f'<polygon points="{_STAR}" fill="{fill}" stroke="{edge}" '
                'stroke-linejoin="round"/></svg>',
                rect.inset(6),
            )

    def _send(self) -> None:
        if not self._is_sending:
            self._is_sending, self._problem = True, ""
            call = messages.Rate(self._game, self.rating, self.comment)
            self._owner.ask(call, lambda _answer: self._end(_(THANKS)), self._refused)

    def _refused(self, refusal: Refusal) -> None:
        self._is_sending, self._problem = False, refusal.words
        if refusal.code == "already_rated":
            self._end(refusal.words)

    def _end(self, words: str) -> None:
        self._owner.unrated.discard(self._game)
        self._owner.shell.toast(words, "success")
        self._owner.shell.remove(self)


class AdminLinkDialog(Dialog):
    def __init__(self, address: str, seconds: int) -> None:
        self.address, self._minutes = address, seconds // 60
        self._no_browser = threading.Event()

    def tick(self, dt: float) -> None:
        if self._no_browser.is_set():
            self._no_browser.clear()
            self.shell.toast(_("No browser could be opened on this device."), "warning")

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Feedback page"), 760, QR_SIDE + 104, icon="message-square-heart")
        picture, words = body.cut_left(QR_SIDE, gap=28)
        draw_qr(ui, picture, self.address)
        note, words = words.cut_top(72, gap=8)
        advice = _(
            "This link opens your players’ ratings and comments. It works once, within {n} "
            "minutes, so keep it to yourself.",
            n=self._minutes,
        )
        ui.paragraph(advice, note, 15, colour=theme.MUTED)
        buttons, link = words.cut_bottom(48, gap=12)
        ui.panel(link, theme.BACKGROUND, 10)
        ui.paragraph(self.address, link.inset(14, 12), 14)
        copy, browse = buttons.columns(2, gap=12)
        widgets.button(ui, "copy", copy, _("Copy link"), self._copy, icon="copy")
        open_it = partial(open_in_browser, self.address, self._no_browser.set)
        widgets.button(
            ui, "open", browse, _("Open"), open_it, "primary", icon="external-link", default=True
        )

    def _copy(self) -> None:
        self.shell.copy(self.address)
        self.shell.toast(_("The link is copied."), "success")
