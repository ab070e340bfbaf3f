"""The page of controls that `?` opens. The keys come from the table of actions."""

from functools import partial

from game.i18n import N_, _
from game.screens.cardtable.actions import lines
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import Context, Row
from game.ui import Action, DeviceKind, Dialog, Rect, Stroke, Ui, theme, widgets
from game.ui.glyphs import draw_glyph, pad_glyph

KEY_COLUMNS: dict[Context, str] = {
    "card": N_("On a card or the selection"),
    "library": N_("On a library"),
    "table": N_("Anywhere"),
}
MOUSE = (
    (N_("Click"), N_("Select a card, or draw from your library")),
    (N_("Ctrl or Shift and click"), N_("Add a card to the selection, or take it out")),
    (N_("Drag"), N_("Move cards, or select them with a box")),
    (N_("Shift and drop"), N_("Put cards at the bottom of a library")),
    (N_("Double click"), N_("Tap a permanent, play a card, open a zone or remove a marker")),
    (N_("Right click"), N_("Open the menu of a card, a zone, a player or the table")),
    (N_("Alt and click"), N_("Point something out to the others")),
    (N_("Mouse wheel"), N_("Change a life total")),
)
PAD = (
    (Action.CONFIRM, N_("Pick a card up, and put it down")),
    (Action.SECONDARY, N_("Tap a permanent, play a card, resolve a spell or open a zone")),
    (Action.TERTIARY, N_("Open the menu. Press it again for the table’s")),
    (Action.BACK, N_("Cancel, or clear the selection")),
    (Action.PREVIOUS, N_("Go to the next zone")),
    (Action.NEXT, N_("Go to the next board")),
    (Action.LEFT_TRIGGER, N_("Select a card. Elsewhere, and in a menu, list all actions")),
    (Action.RIGHT_TRIGGER, N_("Draw a card")),
    (Action.VIEW, N_("Log and chat")),
    (Action.MENU, N_("Settings, players and leaving")),
)
PAGES = (N_("Keyboard"), N_("Mouse"), N_("Pad"))
LINE = 25
WIDE_LINE = 48


def keyed(context: Context) -> list[Row]:
    """The rows of a context that have a shortcut."""
    found = (row for row in rows().values() if row.keys and row.context == context)
    return sorted(found, key=lambda row: (row.group == "talk", row.group, row.rank))


def _one_for_each_key(context: Context) -> list[Row]:
    """Where a key does kindred things in several zones, a permanent's stands for them all."""
    chosen: dict[str, Row] = {}
    for row in keyed(context):
        if row.keys[0] not in chosen or "battlefield" in row.within:
            chosen[row.keys[0]] = row
    return list(chosen.values())


class Help(Dialog):
    def opened(self) -> None:
        self._page = 2 if self.shell.device.kind is DeviceKind.PAD else 0
        self.focus(f"page:{self._page}")

    def on_key(self, stroke: Stroke) -> bool:
        if stroke.chord in rows()["help"].keys:
            self.close()
        return self not in self.shell.stack

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Controls"), 1240, 700, icon="keyboard")
        tabs = Rect(body.cx - 240, body.y - 52, 480, 40)
        widgets.tabs(ui, "page", tabs, [_(it) for it in PAGES], self._page, self._turn, size=15)
        (self._keys, self._mouse, self._pad)[self._page](ui, body)

    def _turn(self, page: int) -> None:
        self._page = page
        self.focus(f"page:{page}")

    def _keys(self, ui: Ui, body: Rect) -> None:
        for (context, title), column in zip(KEY_COLUMNS.items(), body.columns(3, 28), strict=True):
            top, column = column.cut_top(24, gap=2)
            ui.text(_(title), top.inset(10, 0), 15, 700, theme.FOCUS)
            draw = partial(_key_line, ui)
            widgets.scroll_list(ui, context, column, _one_for_each_key(context), LINE, draw, gap=0)

    def _mouse(self, ui: Ui, body: Rect) -> None:
        for (gesture, words), rect in zip(MOUSE, _wide_lines(ui, body, len(MOUSE)), strict=True):
            left, right = rect.cut_left(260, gap=12)
            ui.text(_(gesture), left, 16, 700, theme.FOCUS, min_size=13)
            ui.text(_(words), right, 16, min_size=13)

    def _pad(self, ui: Ui, body: Rect) -> None:
        for (action, words), rect in zip(PAD, _wide_lines(ui, body, len(PAD)), strict=True):
            glyph = pad_glyph(self.shell.bindings[action].buttons[0], self.shell.pads.family())
            draw_glyph(ui, glyph, rect.x, rect.cy)
            ui.text(_(words), rect.cut_left(64)[1], 16, min_size=13)


def _key_line(ui: Ui, row: Row, rect: Rect) -> None:
    rest = lines.draw_cap(ui, lines.shortcut(row), rect)
    lines.draw_line(ui, rest, row.icon, _(row.label).rstrip("…"))


def _wide_lines(ui: Ui, body: Rect, count: int) -> list[Rect]:
    rects = body.centred(900, body.h - 16).rows(count, 4, WIDE_LINE)
    for rect in rects:
        ui.panel(rect, theme.RAISED, 10)
    return [rect.inset(18, 0) for rect in rects]
