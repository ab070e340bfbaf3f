"""The Tables tab: a server's tables as they come and go, and the ways in to one."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import N_, _, ngettext
from game.online.connection import Connection, Refusal
from game.online.tables import in_order, listing_of, target_of
from game.screens.games import LOOKS
from game.screens.home.nearby import ROW_HEIGHT, draw_empty, draw_table_row
from game.screens.menus import Choices, Entry
from game.screens.online.mods import HostedGames, without_base
from game.screens.online.opening import OpenDialog
from game.screens.online.slice import Slice
from game.screens.online.subscription import Subscription
from game.screens.visit import joining
from game.ui import Action, Prompt, Rect, Ui, theme, widgets
from game.words.online import table_marks
from net.invite import MAX_TARGET_CHARACTERS, Code, Via, parse_target
from net.server.messages import Push
from net.server.rendezvous.messages import SERVICE as RENDEZVOUS
from net.server.tables.messages import (
    FindTable,
    GameRow,
    ListGames,
    ListTables,
    TableRow,
    TablesChanged,
)

if TYPE_CHECKING:
    from game.screens.app import App

SIDE_WIDTH = 340
CARD_HEIGHT = 88


class TablesTab(Slice):
    title = N_("Tables")

    def __init__(self, app: "App", connection: Connection) -> None:
        super().__init__(app, connection)
        self.rows: list[TableRow] | None = None
        """None until the server has listed them."""
        self._filter = 0
        self._list = Subscription(
            self, ListTables(), TablesChanged, self._note_rows, self._not_listed
        )

    def connected(self) -> None:
        self.connection.ask(ListGames(), self._note_games)

    def disconnected(self) -> None:
        self.rows = None

    def shown(self) -> None:
        if self._list.is_stale:
            self.rows = None
        self._list.is_stale = True

    def on_push(self, push: Push) -> None:
        self._list.hear(push)

    def tick(self, dt: float) -> None:
        self._list.tick()

    def enter(self, row: TableRow, watch: bool = False) -> None:
        """Go to a table, by way of its password if it has one."""
        saved = next((g for g in self.app.saved.games if g.label.table == row.advert.id), None)
        target = target_of(self.connection, row)
        if saved and saved.opens and not watch:
            self.app.tables.resume(saved)
        elif row.advert.password and not row.yours:
            joining.Attempt(self.app, target, watch).ask_password()
        else:
            self.app.tables.join(target, watch=watch)

    def draw_row(self, ui: Ui, row: TableRow, rect: Rect, *, default: bool = False) -> None:
        table, enter = listing_of(self.connection, row, self.app.words), partial(self.enter, row)
        marks = table_marks(row)
        draw_table_row(ui, table, rect, enter, marks=marks, is_own=row.yours, default=default)

    def build(self, ui: Ui, rect: Rect) -> None:
        side, body = rect.cut_left(SIDE_WIDTH, gap=24)
        game = [None, *LOOKS][self._filter]
        rows = [row for row in self.rows or () if game in (None, row.advert.game)]
        self._draw_side(ui, side)
        if rows:
            widgets.scroll_list(ui, "tables", body, rows, ROW_HEIGHT, partial(self.draw_row, ui))
        elif self.rows is None:
            draw_empty(ui, body, "radar", _("Looking for tables…"), "")
        else:
            advice = _("Open one, and everyone on this server sees it here at once.")
            draw_empty(ui, body, "armchair", _("No table is open"), advice)

    def _draw_side(self, ui: Ui, rect: Rect) -> None:
        first, second, third = rect.rows(3, 8, CARD_HEIGHT)
        card = partial(widgets.menu_card, ui, fill=theme.RAISED, hint=_("Choose"))
        hosted, private = _("The server is its host"), _("Or paste an invite")
        card("open", first, "radio-tower", _("Open a table"), hosted, self._open, default=True)
        card("code", second, "key-round", _("Join with a code"), private, self._ask_for_code)
        if self.connection.offers(RENDEZVOUS):
            own = _("With your own mods")
            card("own", third, "house-wifi", _("Host on this device"), own, self._host)
        ui.hint(Action.TERTIARY, _("Open a table"), self._open)
        chooser, count = rect.cut_bottom(48, gap=8)
        options = [_("All games"), *(_(look.title) for look in LOOKS.values())]
        choose = partial(setattr, self, "_filter")
        widgets.chooser(ui, "filter", chooser, "", options, self._filter, choose)
        if self.rows:
            words = ngettext("{n} table is open", "{n} tables are open", len(self.rows))
            ui.text(words, count.cut_bottom(24)[0], 14, 400, theme.MUTED, "centre")

    def _note_games(self, games: tuple[GameRow, ...]) -> None:
        known = {row.game: without_base(row) for row in games if row.game in LOOKS}
        self.shell.service(HostedGames)[self.connection.key] = known

    def _note_rows(self, rows: tuple[TableRow, ...]) -> None:
        self.rows = in_order(rows)

    def _not_listed(self, refusal: Refusal) -> None:
        self.rows = []
        self.shell.toast(refusal.words, "warning")

    def _host(self) -> None:
        games = [
            Entry(
                f"game:{game}",
                look.icon,
                _(look.title),
                _(look.blurb),
                partial(self._ask_who, game),
            )
            for game, look in LOOKS.items()
        ]
        self.shell.push(Choices(_("Host on this device"), games))

    def _ask_who(self, game: str) -> None:
        via = Via(self.connection.key, str(self.connection.server.address))
        host = partial(self.app.tables.host, game, via)
        few, everyone = _("Only those whom you invite"), _("Everyone on this server")
        ways = [
            Entry("unlisted", "lock", few, _("It is in no list"), partial(host, unlisted=True)),
            Entry("listed", "globe", everyone, _("They can learn your public address"), host),
        ]
        self.shell.push(Choices(_("Who can find the table?"), ways))

    def _open(self) -> None:
        self.shell.push(OpenDialog(self))

    def _ask_for_code(self) -> None:
        def go(text: str) -> None:
            if isinstance(target := parse_target(text), Code):
                self.ask(FindTable(target.text), self.enter, partial(ask_again, text))
            else:
                self.app.tables.join(target)

        def ask_again(text: str, refusal: Refusal | None = None) -> None:
            prompt = Prompt(
                _("Join with a code"),
                go,
                value=text,
                placeholder="GOLUR",
                message=_("Type the table’s five letters, or paste its invite."),
                submit=_("Join"),
                limit=MAX_TARGET_CHARACTERS,
                check=joining.target_problem,
            )
            prompt.problem = refusal.words if refusal else None
            self.shell.push(prompt)

        ask_again("")
