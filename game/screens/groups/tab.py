"""The Playgroups tab: a player's groups, and the tables and members of the one that is chosen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import N_, _
from game.online.connection import Connection
from game.online.tables import in_order
from game.screens.groups import dialogs
from game.screens.home.nearby import ROW_HEIGHT as TABLE_HEIGHT
from game.screens.home.nearby import draw_empty
from game.screens.menus import Commands
from game.screens.online.opening import OpenDialog
from game.screens.online.slice import Slice
from game.screens.online.subscription import Subscription
from game.screens.online.tables import TablesTab
from game.ui import Action, Dialog, Rect, Ui, theme, widgets
from game.words.friends import members_words, role_words
from net.server.groups.messages import Group, GroupsChanged, ListGroups
from net.server.messages import Push
from net.server.tables.messages import ListTables, TableRow, TablesChanged

if TYPE_CHECKING:
    from game.screens.app import App

SIDE_WIDTH = 340
ROW_HEIGHT = 64
BUTTON_HEIGHT = 48
GAP = 8


class GroupsTab(Slice):
    title = N_("Playgroups")

    def __init__(self, app: "App", connection: Connection) -> None:
        super().__init__(app, connection)
        self.groups: tuple[Group, ...] | None = None
        """None until the server has listed them."""
        self._tables: list[TableRow] = []
        self._chosen = ""
        self._lists = (
            Subscription(self, ListGroups(), GroupsChanged, partial(setattr, self, "groups")),
            Subscription(self, ListTables(), TablesChanged, self._note_tables),
        )

    @property
    def offered(self) -> bool:
        return self.connection.offers("groups")

    def group(self, group_id: str) -> Group | None:
        return next((group for group in self.groups or () if group.id == group_id), None)

    def choose(self, group: Group) -> None:
        self._chosen = group.id
        if not self.group(group.id):
            self.groups = (*(self.groups or ()), group)

    def disconnected(self) -> None:
        self.groups, self._tables = None, []

    def shown(self) -> None:
        for each in self._lists:
            each.is_stale = True

    def on_push(self, push: Push) -> None:
        for each in self._lists:
            each.hear(push)

    def tick(self, dt: float) -> None:
        for each in self._lists:
            each.tick()

    def build(self, ui: Ui, rect: Rect) -> None:
        side, body = rect.cut_left(SIDE_WIDTH, gap=24)
        chosen = self.group(self._chosen) or next(iter(self.groups or ()), None)
        self._draw_side(ui, side, chosen)
        if chosen:
            self._draw_group(ui, body, chosen)
        elif self.groups is None:
            draw_empty(ui, body, "radar", _("Asking the server…"), "")
        else:
            advice = _("A playgroup is a circle of regulars, with tables for members only.")
            draw_empty(ui, body, "users-round", _("You are in no playgroup"), advice)

    def _draw_side(self, ui: Ui, rect: Rect, chosen: Group | None) -> None:
        buttons, rows = rect.cut_bottom(2 * BUTTON_HEIGHT + GAP, gap=12)
        if self.groups:
            draw = partial(self._draw_row, ui, chosen)
            widgets.scroll_list(ui, "groups", rows, self.groups, ROW_HEIGHT, draw)
        else:
            buttons = rect.cut_top(buttons.h)[0]
        join, create = buttons.rows(2, GAP)
        button = partial(widgets.button, ui, kind="outline", align="left")
        ask = partial(dialogs.ask_to_join, self)
        button("join", join, _("Join by invitation"), ask, icon="ticket", default=not self.groups)
        ask = partial(dialogs.ask_to_create, self)
        button("create", create, _("Start a playgroup"), ask, icon="plus")

    def _draw_row(self, ui: Ui, chosen: Group | None, group: Group, rect: Rect) -> None:
        is_chosen, choose = group is chosen, partial(self.choose, group)
        ui.control(
            f"group:{group.id}", rect, choose, hint=_("Choose"), default=is_chosen, radius=10
        )
        ui.panel(rect, theme.LINE if is_chosen else theme.RAISED, 10)
        mark, words = rect.inset(14, 10).cut_left(28, gap=12)
        ui.icon("users-round", *mark.centre, 24, theme.FOCUS if is_chosen else theme.MUTED)
        top, bottom = words.split_y(6, 5)
        ui.text(self.app.words.mask(group.name), top, 18, 700, min_size=13)
        facts = f"{role_words(group.role)} · {members_words(len(group.members))}"
        ui.text(facts, bottom, 14, colour=theme.TEXT if is_chosen else theme.MUTED, min_size=13)

    def _draw_group(self, ui: Ui, rect: Rect, group: Group) -> None:
        heading, rect = rect.cut_top(40, gap=GAP)
        name = self.app.words.mask(group.name)
        corner, heading = heading.cut_right(40, gap=12)
        menu = partial(self.shell.push, Commands(name, list(dialogs.group_commands(self, group))))
        widgets.icon_button(ui, "more", corner, "ellipsis", _("More"), menu, "outline")
        ui.text(name, heading, 26, 800, min_size=18)
        buttons, body = rect.cut_top(BUTTON_HEIGHT, gap=12)
        self._draw_buttons(ui, buttons, group)
        if rows := [row for row in self._tables if row.group == group.id]:
            draw = partial(self.app.online.slice(TablesTab, self.connection).draw_row, ui)
            widgets.scroll_list(ui, "tables", body, rows, TABLE_HEIGHT, draw)
        else:
            advice = _("Only the playgroup’s members see it, and can come in.")
            draw_empty(ui, body, "armchair", _("No table is open"), advice)

    def _draw_buttons(self, ui: Ui, rect: Rect, group: Group) -> None:
        def show(dialog: Callable[["GroupsTab", str], Dialog]) -> Callable[[], None]:
            return lambda: self.shell.push(dialog(self, group.id))

        cells = rect.columns(2 if group.role == "member" else 3, gap=GAP)
        button = partial(widgets.button, ui)
        button("open", cells[0], _("Open a table"), show(OpenDialog), icon="radio-tower")
        ui.hint(Action.TERTIARY, _("Open a table"), show(OpenDialog))
        button("members", cells[1], _("Members"), show(dialogs.Members), icon="users-round")
        if group.role != "member":
            invitations = show(dialogs.Invitations)
            button("invitations", cells[2], _("Invitations"), invitations, icon="ticket")

    def _note_tables(self, rows: tuple[TableRow, ...]) -> None:
        self._tables = in_order(row for row in rows if row.group)
