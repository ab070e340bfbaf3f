"""The Controls page: which key and button does what, and how pads look and feel."""

import math
from functools import partial

from game.i18n import N_, _
from game.screens.settings.page import GAP, ROW_HEIGHT, Page
from game.store.settings import Settings
from game.ui import Action, Confirm, Device, DeviceKind, Dialog, Rect, Shell, Ui, theme, widgets
from game.ui.glyphs import Glyph, draw_glyph, glyph_width, key_glyph, pad_glyph
from game.ui.input.bindings import assigned, bindable, bindings, rebind
from game.ui.input.devices import Family

LISTEN_SECONDS = 5
COLUMNS = 3
ROWS = 6

_FIELDS = {DeviceKind.KEYBOARD: "keys", DeviceKind.PAD: "buttons"}
_NAMES = {
    Action.CONFIRM: N_("Confirm"),
    Action.BACK: N_("Back"),
    Action.SECONDARY: N_("Second action"),
    Action.TERTIARY: N_("Third action"),
    Action.MENU: N_("Menu"),
    Action.VIEW: N_("View"),
    Action.UP: N_("Up"),
    Action.DOWN: N_("Down"),
    Action.LEFT: N_("Left"),
    Action.RIGHT: N_("Right"),
    Action.PREVIOUS: N_("Previous"),
    Action.NEXT: N_("Next"),
    Action.LEFT_TRIGGER: N_("Left trigger"),
    Action.RIGHT_TRIGGER: N_("Right trigger"),
    Action.FIRST: N_("To the start"),
    Action.LAST: N_("To the end"),
}


def apply_controls(shell: Shell, settings: Settings) -> None:
    table, pads = bindings(settings.keys, settings.buttons), shell.pads
    glyphs = None if settings.glyphs == "auto" else Family(settings.glyphs)
    pads.rumble, pads.dead_zone = settings.rumble, settings.dead_zone
    if (table, glyphs) != (shell.bindings, pads.glyphs):
        shell.bindings, pads.glyphs = table, glyphs
        shell.redraw()


class ControlsPage(Page):
    def build(self, ui: Ui, rect: Rect) -> None:
        options, rect = rect.cut_top(ROW_HEIGHT, gap=GAP)
        self._options(ui, *options.columns(COLUMNS, gap=16))
        status, table = rect.cut_bottom(28, gap=GAP)
        cells: list[Rect] = []
        for column in table.columns(COLUMNS, gap=16):
            heading, column = column.cut_top(28)
            for words, place in zip((_("Key"), _("Pad")), _parts(heading)[1:], strict=True):
                ui.text(words, place, 13, 600, theme.MUTED, "centre")
            cells += column.rows(ROWS, gap=GAP, height=min(ROW_HEIGHT, column.h / ROWS - GAP))
        for action, cell in zip(_NAMES, cells, strict=False):
            self._binding(ui, action, cell)
        usual = not (self.settings.keys or self.settings.buttons)
        reason = _("Every key and button is as it was at first.") if usual else None
        label = _("Reset keys and buttons")
        widgets.button(ui, "reset", cells[-1], label, self._ask, icon="rotate-ccw", disabled=reason)
        self._status(ui, status)

    def listen(self, action: Action, kind: DeviceKind) -> None:
        self.shell.push(Listener(self, action, kind))

    def bind(self, action: Action, kind: DeviceKind, name: str) -> None:
        chosen = getattr(self.settings, _FIELDS[kind])
        owners = {name: owner for owner, name in assigned(kind, chosen).items()}
        self.change(**{_FIELDS[kind]: rebind(kind, chosen, action, name)})
        if (other := owners.get(name, action)) is not action:
            first, second = _(_NAMES[action]), _(_NAMES[other])
            self.shell.toast(
                _("“{first}” and “{second}” have swapped.", first=first, second=second)
            )

    def _options(self, ui: Ui, glyphs: Rect, rumble: Rect, dead_zone: Rect) -> None:
        families = {"xbox": "Xbox", "deck": "Steam Deck", "playstation": "PlayStation"}
        self.chooser(ui, "glyphs", glyphs, _("Pad symbols"), {"auto": _("Automatic"), **families})
        widgets.toggle(ui, "rumble", rumble, _("Rumble"), self.settings.rumble, self._set_rumble)
        widgets.slider(
            ui,
            "dead_zone",
            dead_zone,
            _("Dead zone"),
            self.settings.dead_zone,
            lambda value: self.change(dead_zone=value),
            low=0.05,
            high=0.5,
        )

    def _set_rumble(self, on: bool) -> None:
        self.change(rumble=on)
        self.shell.rumble()

    def _binding(self, ui: Ui, action: Action, rect: Rect) -> None:
        words, key, button = _parts(rect)
        ui.panel(rect, theme.RAISED, 10)
        ui.text(_(_NAMES[action]), words.cut_left(16)[1], 16, 600, min_size=theme.MIN_TEXT_SIZE)
        binding = self.shell.bindings[action]
        self._cell(ui, action, DeviceKind.KEYBOARD, key, key_glyph(binding.keys[0]))
        if binding.buttons:
            glyph = pad_glyph(binding.buttons[0], self.shell.pads.family())
            self._cell(ui, action, DeviceKind.PAD, button, glyph)

    def _cell(self, ui: Ui, action: Action, kind: DeviceKind, rect: Rect, glyph: Glyph) -> None:
        missing = kind is DeviceKind.PAD and not self.shell.pads.connected
        rect = rect.inset(3, 5)
        ui.control(
            f"{_FIELDS[kind]}:{action.value}",
            rect,
            partial(self.listen, action, kind),
            hint=_("Change"),
            disabled=_("Plug in a controller first.") if missing else None,
            radius=8,
        )
        ui.panel(rect, theme.PANEL, 8)
        draw_glyph(ui, glyph, rect.cx - glyph_width(ui, glyph) / 2, rect.cy)

    def _status(self, ui: Ui, rect: Rect) -> None:
        pads = sorted((each.number, info.name) for each, info in self.shell.pads.connected.items())
        names = "   ·   ".join(f"{number + 1}  {name}" for number, name in pads)
        mark, line = rect.cut_left(24, gap=8)
        ui.icon("gamepad-2", *mark.centre, 20, theme.GAIN if pads else theme.MUTED)
        ui.text(names or _("No controller. Plug one in at any time."), line, 14, 500, theme.MUTED)

    def _ask(self) -> None:
        words = _("Every key and button goes back to what it did at first.")
        reset = partial(self.change, keys={}, buttons={})
        self.shell.push(Confirm(_("Reset keys and buttons?"), words, _("Reset"), reset))


def _parts(rect: Rect) -> tuple[Rect, Rect, Rect]:
    """A row's room for its name, its key and its button."""
    button, rest = rect.cut_right(2)[1].cut_right(68)
    key, words = rest.cut_right(96)
    return words, key, button


class Listener(Dialog):
    """Takes the next key or button. Any of them may be wanted, so waiting is what cancels."""

    def __init__(self, page: ControlsPage, action: Action, kind: DeviceKind) -> None:
        self._page, self._action, self._kind = page, action, kind
        self._left = float(LISTEN_SECONDS)

    def build(self, ui: Ui) -> None:
        pad = self._kind is DeviceKind.PAD
        body = self.frame(
            ui, _(_NAMES[self._action]), 560, 212, icon="gamepad-2" if pad else "keyboard"
        )
        ask, note, bar = body.split_y(3, 2, 2)
        ui.text(_("Press a button.") if pad else _("Press a key."), ask, 20, 600)
        ui.text(_("To leave it as it is, wait."), note, 15, 500, theme.MUTED)

        def countdown(ui: Ui, seconds: int) -> None:
            widgets.progress(ui, bar.cut_bottom(8)[0], seconds / LISTEN_SECONDS)

        ui.live("left", lambda: math.ceil(self._left), countdown)
        ui.hint(Action.BACK, "")

    def tick(self, dt: float) -> None:
        self._left -= dt
        if self._left <= 0:
            self.close()

    def on_button(self, device: Device, name: str) -> bool:
        if device.kind is not self._kind:
            self.close()
        elif bindable(self._kind, name):
            self.close()
            self._page.bind(self._action, self._kind, name)
        else:
            self.shell.toast(_("That one is kept for the system. Try another."), "warning")
        return True
