"""The side panel. Pinned, it is the mouse's; as a `Drawer` it takes the keys and the pad too."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal, TypeAlias

from game.i18n import _
from game.screens.cardtable.panel.chronicle import Chronicle
from game.screens.cardtable.panel.lines import Lines
from game.screens.cardtable.part import Part
from game.screens.table.chat import MuteDialog, chat_box, chat_lines
from game.ui import Action, DeviceKind, Dialog, Rect, Ui, theme, widgets
from game.ui.widgets.buttons import ButtonKind

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

Tab: TypeAlias = Literal["log", "chat"]

WIDTH, GAP = 340, 8
Z = 8


class Panel(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.tab: Tab = "log"
        self.is_pinned = False
        self._drawer: Drawer | None = None
        self._lines = Lines(table)

    @property
    def has_chat(self) -> bool:
        table = self.table
        is_alone = table.view.table.one_device and not table.mirror.others
        return not (table.transport or is_alone)

    @property
    def shows_chat(self) -> bool:
        return self.tab == "chat" and (self.is_pinned or self._drawer is not None)

    @property
    def rect(self) -> Rect:
        area = self.table.seating.area
        return Rect(area.right + GAP, area.y, WIDTH, area.h)

    @property
    def contents(self) -> object:
        """Equal for as long as the panel looks the same."""
        table, mirror = self.table, self.table.mirror
        said = len(mirror.chat), mirror.chat[-1] if mirror.chat else None, mirror.unread
        told = table.part(Chronicle).edition, table.view.undo, table.view.phase, table.seat
        return self.rect, self.tab, said, told, frozenset(mirror.muted), mirror.lobby

    def call_up(self, tab: Tab) -> None:
        """A click pins the panel or puts it away. Any other press goes into it."""
        if self.table.shell.device.kind is DeviceKind.MOUSE:
            self.pin(not (self.is_pinned and self.tab == tab))
            self.show(tab)
        else:
            self.enter(tab)

    def enter(self, tab: Tab) -> None:
        self.show(tab)
        self._drawer = Drawer(self)
        self._make_room()
        self.table.shell.push(self._drawer)

    def leave(self) -> None:
        self._drawer = None
        self._make_room()

    def pin(self, pinned: bool) -> None:
        self.is_pinned = pinned
        self._make_room()

    def show(self, tab: Tab) -> None:
        self.tab = tab if self.has_chat else "log"
        if self.shows_chat:
            self.table.mirror.unread = 0
        self.table.invalidate()

    def on_chat(self, line: object) -> None:
        self.show(self.tab)

    def draw(self, ui: Ui) -> None:
        if self.is_pinned and self._drawer is None:
            with ui.group("panel", self.rect, z=Z):
                ui.section("panel", self.contents, partial(self.draw_panel, entered=False))

    def hints(self, ui: Ui) -> None:
        unread = self.table.mirror.unread
        enter = partial(self.enter, "chat" if unread else self.tab)
        if self.table.shell.device.kind is DeviceKind.PAD:
            ui.hint(Action.VIEW, _("Chat ({n})", n=unread) if unread else _("Log"), enter)
        else:
            ui.bind(Action.VIEW, enter)

    def draw_panel(self, ui: Ui, *, entered: bool) -> None:
        edge = theme.FOCUS if entered else theme.LINE
        ui.panel(self.rect, theme.PANEL, border=edge, border_width=1)
        head, body = self.rect.inset(10).cut_top(36, gap=10)
        self._draw_head(ui, head, entered)
        if self.tab == "log":
            self._lines.draw(ui, body, focusable=entered)
        elif entered and self.table.seats:
            chat_box(ui, body, self.table.feed, default=True)
        else:
            self._draw_chat(ui, body, entered)

    def closed(self) -> None:
        if self._drawer:
            self._drawer.close()

    def _draw_head(self, ui: Ui, rect: Rect, entered: bool) -> None:
        unread = self.table.mirror.unread
        tabs: dict[Tab, str] = {"log": _("Log")}
        if self.has_chat:
            tabs["chat"] = _("Chat ({n})", n=unread) if unread else _("Chat")
        corner, rect = rect.cut_right(36, gap=6)
        for (tab, label), cell in zip(tabs.items(), rect.columns(len(tabs), gap=6), strict=True):
            kind: ButtonKind = "quiet" if tab == self.tab else "outline"
            show = partial(self.show, tab)
            widgets.button(ui, f"tab:{tab}", cell, label, show, kind, size=15, focusable=False)
        icon = ("pin-off" if self.is_pinned else "pin") if entered else "x"
        pin = partial(self.pin, not self.is_pinned)
        widgets.button(ui, "panel:pin", corner, "", pin, "outline", icon=icon, focusable=False)

    def _draw_chat(self, ui: Ui, rect: Rect, entered: bool) -> None:
        """The lines with no field, where a nudged mouse cannot turn typing into shortcuts."""
        table = self.table
        foot, lines = rect.cut_bottom(44, gap=8)
        chat_lines(ui, "chat:lines", lines, table.mirror, focusable=entered)
        if table.seats:
            words, speak = _("Say something"), partial(self.enter, "chat")
            widgets.button(ui, "chat:say", foot, words, speak, icon="keyboard", focusable=False)
            return
        cell, note = foot.cut_right(44, gap=8)
        ui.text(_("Spectators only read."), note, 14, colour=theme.MUTED)
        mute = partial(table.shell.push, MuteDialog(table.mirror))
        widgets.button(
            ui, "chat:mute", cell, "", mute, icon="volume-x", hint=_("Mute"), focusable=entered
        )

    def _make_room(self) -> None:
        is_shown = self.is_pinned or self._drawer is not None
        self.table.seating.aside = (WIDTH + GAP) * is_shown
        self.table.invalidate()


class Drawer(Dialog):
    """The panel while it has the focus. The table goes on beside it, undimmed."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._drawn: object = None
        self._tab = panel.tab

    def tick(self, dt: float) -> None:
        if self._drawn != self._panel.contents:
            self.invalidate()

    def closed(self) -> None:
        self._panel.leave()

    def build(self, ui: Ui) -> None:
        panel = self._panel
        with ui.group("outside", ui.area, z=-1):
            beside = ui.area.cut_left(panel.rect.x)[0]
            ui.control("outside", beside, self.close, focusable=False, ring=False)
        if panel.tab != self._tab:
            self._tab = panel.tab
            self.focus(None)
        panel.draw_panel(ui, entered=True)
        self._drawn = panel.contents
        if not (ui.focused("chat") and self.shell.device.kind is not DeviceKind.PAD):
            self._letter_hints(ui)
        ui.bind(Action.VIEW, self.close)
        ui.hint(Action.BACK, _("Close"), self.close)

    def _letter_hints(self, ui: Ui) -> None:
        """Their keys are letters, which the chat's field keeps."""
        panel = self._panel
        if panel.has_chat:
            is_chat = panel.tab == "chat"
            turn = partial(panel.show, "log" if is_chat else "chat")
            ui.bind(Action.PREVIOUS, turn)
            ui.hint(Action.NEXT, _("Log") if is_chat else _("Chat"), turn)
        words = _("Unpin") if panel.is_pinned else _("Keep open")
        ui.hint(Action.TERTIARY, words, partial(panel.pin, not panel.is_pinned))
