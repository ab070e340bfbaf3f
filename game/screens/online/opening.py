"""Opening a table on a server: its game, name and mods, and who may come."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.i18n import _
from game.online.connection import Refusal
from game.screens.games import LOOKS
from game.screens.online.mods import HostedGames, draw_mod_picks
from game.screens.online.slice import Slice
from game.screens.visit.joining import password_problem
from game.ui import Action, Dialog, Rect, Ui, theme, widgets
from game.words.table import usual_title
from net.limits import MAX_NAME_CHARACTERS, MAX_PASSWORD_BYTES
from net.server.tables.messages import GameRow, OpenTable, Ticket
from net.table.lobby import tidy

ROW_HEIGHT = 52
GAP = 10


class OpenDialog(Dialog):
    """With a playgroup's id as `group`, the table is for its members alone."""

    def __init__(self, owner: Slice, group: str = "") -> None:
        self._owner, self._group = owner, group
        self._index = 0
        self._title = usual_title(owner.app.profile.name)
        self._password = ""
        self._is_private = self._is_asking = False
        self._mods: dict[str, tuple[str, ...]] = {}
        self._problem = ""

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Open a table"), 960, 544, icon="radio-tower")
        games = list(self.shell.service(HostedGames).get(self._owner.connection.key, {}).values())
        if not games:
            ui.text(_("Asking the server…"), body, 17, 400, theme.MUTED, "centre")
            return
        row = games[min(self._index, len(games) - 1)]
        top, body = body.cut_top(48, gap=16)
        titles = [_(LOOKS[each.game].title) for each in games]
        widgets.tabs(ui, "game", top, titles, games.index(row), partial(setattr, self, "_index"))
        foot, body = body.cut_bottom(ROW_HEIGHT, gap=12)
        left, right = body.columns(2, gap=24)
        self._draw_terms(ui, _headed(ui, left, _("Table")))
        chosen = self._mods.get(row.game, row.defaults.mods)
        choose = partial(self._mods.__setitem__, row.game)
        draw_mod_picks(ui, _headed(ui, right, _("The server’s mods")), row.mods, chosen, choose)
        button, words = foot.cut_right(260, gap=16)
        later = _("Seats, bots, rules and clocks are set in the lobby.")
        ink = theme.LOSS if self._problem else theme.MUTED
        ui.paragraph(self._problem or later, words.inset(4, 8), 14, colour=ink, line_height=1.3)
        go, label = partial(self._open, row, chosen), _("Open the table")
        busy = _("Asking the server…") if self._is_asking else None
        widgets.button(ui, "open", button, label, go, "primary", disabled=busy, default=True)
        ui.hint(Action.MENU, label, go, disabled=busy)

    def _draw_terms(self, ui: Ui, rect: Rect) -> None:
        def put(name: str) -> Callable[[object], None]:
            return partial(setattr, self, name)

        name, password, private, note = rect.rows(4, GAP, ROW_HEIGHT)
        field = partial(widgets.text_field, ui)
        field("title", name, self._title, put("_title"), label=_("Name"), limit=MAX_NAME_CHARACTERS)
        if self._group:
            words, note = _("Only the playgroup’s members see it, and can come in."), password
        else:
            field(
                "password",
                password,
                self._password,
                put("_password"),
                label=_("Password"),
                placeholder=_("No password"),
                limit=MAX_PASSWORD_BYTES,
                secret=True,
            )
            widgets.toggle(
                ui, "private", private, _("Private"), self._is_private, put("_is_private")
            )
            words = _("Everyone on this server sees it in the list.")
            if self._is_private:
                words = _("It is not listed, and only those with its invite can come in.")
        ui.paragraph(words, note.inset(4, 2), 14, colour=theme.MUTED, line_height=1.3)

    def _open(self, row: GameRow, mods: tuple[str, ...]) -> None:
        self._problem = password_problem(self._password) or ""
        if self._problem:
            return
        settings = replace(row.defaults, title=tidy(self._title), mods=mods)
        call = OpenTable(row.game, settings, (), self._password, self._is_private, self._group)
        self._is_asking = True
        self._owner.ask(call, self._sit, self._refused)

    def _sit(self, ticket: Ticket) -> None:
        connection = self._owner.connection
        if self in self.shell.stack:
            self._owner.app.tables.join(ticket.invite(connection.address, connection.key))

    def _refused(self, refusal: Refusal) -> None:
        self._is_asking, self._problem = False, refusal.words


def _headed(ui: Ui, rect: Rect, title: str) -> Rect:
    heading, rest = rect.cut_top(24, gap=8)
    ui.text(title, heading.inset(4, 0), 15, 700, theme.MUTED)
    return rest
