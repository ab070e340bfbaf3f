"""The bar at the foot of every screen: what the buttons do now, and why one does nothing."""

from functools import partial

from game.i18n import _
from game.stage.geometry import Rect
from game.ui import theme
from game.ui.builder import Ui
from game.ui.focus import Hint
from game.ui.glyphs import action_glyph, button_glyph, glyph_width
from game.ui.input.actions import MOUSE, Action, DeviceKind, Press
from game.ui.screen import Screen

HINT_GAP = 20
GLYPH_GAP = 4
EDGE = 20.0

_Meanings = dict[tuple[str, bool], list[Action]]
"""The actions that share each label, and whether they are disabled."""


def draw_hint_bar(ui: Ui, screen: Screen | None) -> None:
    meanings: _Meanings = {}
    for hint in _hints(screen) if screen else ():
        meanings.setdefault((hint.label or "", bool(hint.disabled)), []).append(hint.action)
    focused = screen.mount.focused if screen else None
    reason = focused.disabled if focused else None
    glyphs = [action_glyph(ui, action) for actions in meanings.values() for action in actions]
    ui.section("bar", (meanings, reason, glyphs), lambda ui: _draw(ui, meanings, reason))


def _hints(screen: Screen) -> list[Hint]:
    hints = {hint.action: hint for hint in screen.mount.layout.hints}
    control, shell = screen.mount.focused, screen.shell
    if control and (control.on_press or control.disabled):
        given = hints.get(Action.CONFIRM)
        label = control.hint or (given and given.label) or _("Select")
        hints[Action.CONFIRM] = Hint(Action.CONFIRM, label, None, control.disabled)
    shown = [hints[action] for action in Action if action in hints and hints[action].label]
    typing = control and control.typing and not control.typing.digits_only
    if typing and shell.device.kind is DeviceKind.KEYBOARD:
        # In a text field a letter key types its letter, so its hint would be untrue.
        keys = {action: binding.keys for action, binding in shell.bindings.items()}
        return [hint for hint in shown if any(len(key) > 1 for key in keys[hint.action][:1])]
    return shown


def _draw(ui: Ui, meanings: _Meanings, reason: str | None) -> None:
    bar = ui.bounds.cut_bottom(theme.HINT_BAR_HEIGHT)[0]
    ui.fill(bar, theme.BACKGROUND)
    widths = [ui.measure(label, 14) for label, _disabled in meanings]
    actions = [action for sharing in meanings.values() for action in sharing]
    caps = sum(glyph_width(ui, action_glyph(ui, action)) + GLYPH_GAP for action in actions)
    room = bar.w - 2 * EDGE - caps - len(meanings) * (GLYPH_GAP + HINT_GAP)
    squeeze = min(1.0, room / max(1.0, sum(widths)))
    x = EDGE
    for ((label, disabled), (*others, last)), width in zip(meanings.items(), widths, strict=True):
        for action in others:
            cap = button_glyph(ui, action, x, bar.cy)
            _make_clickable(ui, action, Rect(x, bar.y, cap.w, bar.h))
            x = cap.right + GLYPH_GAP
        cap = button_glyph(ui, last, x, bar.cy)
        words = Rect(cap.right + 2 * GLYPH_GAP, bar.y, width * squeeze, bar.h)
        ui.text(label, words, 14, 500, theme.fade(theme.MUTED, 0.7) if disabled else theme.MUTED)
        _make_clickable(ui, last, Rect(x, bar.y, words.right - x + 6, bar.h))
        x = words.right + HINT_GAP
    if reason and bar.right - x > 120:
        rest = Rect(x + 28, bar.y, bar.right - x - 48, bar.h)
        taken = ui.text(reason, rest, 14, 600, theme.FOCUS, "right")
        ui.icon("info", taken.x - 14, bar.cy, 16, theme.FOCUS)


def _make_clickable(ui: Ui, action: Action, rect: Rect) -> None:
    press = partial(ui.shell.router.act, Press(action, MOUSE))
    ui.control(f"hint:{action.value}", rect, press, focusable=False)
