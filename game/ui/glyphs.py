"""Pictures of keys, and of the buttons of each family of pads."""

from typing import NamedTuple

from game.i18n import N_, _
from game.stage.colour import Colour
from game.stage.geometry import Rect
from game.ui import theme
from game.ui.builder import Ui
from game.ui.input.actions import Action, Device, DeviceKind
from game.ui.input.devices import Family

SIZE = 24


class Glyph(NamedTuple):
    """A cap with a few letters on it, or with `art`: SVG in a square of 24 units."""

    text: str = ""
    art: str = ""
    cap: Colour = theme.TEXT
    ink: Colour = theme.INK
    radius: float = 7


def _letter(text: str, cap: Colour = theme.TEXT) -> Glyph:
    return Glyph(text, cap=cap, radius=SIZE / 2)


def _shape(art: str, ink: Colour) -> Glyph:
    return Glyph(art=art, cap=theme.LINE, ink=ink, radius=SIZE / 2)


def _dpad(degrees: int) -> Glyph:
    cross = '<path stroke-width="1.3" d="M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z"/>'
    arm = f'<path fill="#fff" stroke="none" transform="rotate({degrees} 12 12)" d="{_DPAD_ARM}"/>'
    return Glyph(art=cross + arm, cap="#00000000", ink=theme.TEXT)


_DPAD_ARM = "M8.5 2h7v6.5L12 12 8.5 8.5z"
_MENU = Glyph(art='<path d="M7 8h10M7 12h10M7 16h10"/>', radius=SIZE / 2)
_VIEW = Glyph(
    art='<path stroke-width="1.6" d="M7.5 13.5h-1V7h8v1M10 10.5h7.5V17H10z"/>',
    radius=SIZE / 2,
)
_SHARED = {
    "dpup": _dpad(0), "dpright": _dpad(90), "dpdown": _dpad(180), "dpleft": _dpad(270),
    "start": _MENU, "back": _VIEW,
}  # fmt: skip
_NUMBERED = {
    "leftshoulder": Glyph("L1"), "rightshoulder": Glyph("R1"),
    "lefttrigger": Glyph("L2"), "righttrigger": Glyph("R2"),
    "leftstick": Glyph("L3"), "rightstick": Glyph("R3"),
}  # fmt: skip
_BUTTONS = {
    Family.XBOX: _SHARED | {
        "a": _letter("A", "#6FD08C"), "b": _letter("B", "#F58A7B"),
        "x": _letter("X", "#74B9F5"), "y": _letter("Y", "#F5D35E"),
        "leftshoulder": Glyph("LB"), "rightshoulder": Glyph("RB"),
        "lefttrigger": Glyph("LT"), "righttrigger": Glyph("RT"),
        "leftstick": Glyph("LS"), "rightstick": Glyph("RS"),
    },
    Family.DECK: _SHARED | _NUMBERED | {name: _letter(name.upper()) for name in "abxy"},
    Family.PLAYSTATION: _SHARED | _NUMBERED | {
        "a": _shape('<path d="M7.5 7.5l9 9M16.5 7.5l-9 9"/>', "#9CC4FF"),
        "b": _shape('<circle cx="12" cy="12" r="5.5"/>', "#FF9C94"),
        "x": _shape('<path d="M7.2 7.2h9.6v9.6H7.2z"/>', "#F4A9DD"),
        "y": _shape('<path d="M12 5.8l5.8 10H6.2z"/>', "#6FE0C0"),
        "back": Glyph(art='<path d="M12 6.5v9M6.5 9l2 6.5M17.5 9l-2 6.5"/>', radius=12),
    },
}  # fmt: skip
_KEY_SIGNS = {
    "UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→", "COMMA": ",", "PERIOD": ".", "SLASH": "/",
    "BACKSLASH": "\\", "SEMICOLON": ";", "APOSTROPHE": "'", "MINUS": "-", "EQUAL": "=",
    "BRACKETLEFT": "[", "BRACKETRIGHT": "]", "GRAVE": "`", "QUOTELEFT": "`",
}  # fmt: skip
_KEY_WORDS = {
    "ENTER": N_("Enter"), "ESCAPE": N_("Esc"), "SPACE": N_("Space"), "TAB": N_("Tab"),
    "PAGEUP": N_("PgUp"), "PAGEDOWN": N_("PgDn"), "LSHIFT": N_("Shift"), "RSHIFT": N_("Shift"),
}  # fmt: skip
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#fff" '
    'stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{}</svg>'
)


def key_glyph(name: str) -> Glyph:
    if name in _KEY_WORDS:
        return Glyph(_(_KEY_WORDS[name]))
    return Glyph(_KEY_SIGNS.get(name) or name.replace("_", " ").strip().capitalize()[:9])


def chord_glyph(chord: str) -> Glyph:
    """A shortcut such as `Ctrl+Enter` or `+`, on one cap."""
    *held, name = chord.split("+") if chord != "+" else [chord]
    words = [_("Shift") if each == "Shift" else each for each in held]
    key = key_glyph("ESCAPE" if name == "Esc" else name.upper())
    return Glyph("+".join([*words, key.text]))


def pad_glyph(name: str, family: Family) -> Glyph:
    return _BUTTONS[family][name]


def action_glyph(ui: Ui, action: Action, device: Device | None = None) -> Glyph:
    """What to press on a device: by default, on the one that was used last, or is awaited."""
    family = ui.shell.pads.family(device)
    device = device or ui.shell.device
    names = ui.shell.bindings[action].names(device.kind)
    if not names:
        return Glyph("–")
    if device.kind is DeviceKind.PAD:
        return pad_glyph(names[0], family)
    instead = ui.shell.top.hint_keys.get(action) if ui.shell.top else None
    return chord_glyph(instead) if instead else key_glyph(names[0])


def glyph_width(ui: Ui, glyph: Glyph) -> float:
    return SIZE if len(glyph.text) <= 1 else round(ui.measure(glyph.text, 13, 800)) + 14


def draw_glyph(ui: Ui, glyph: Glyph, x: float, y: float) -> Rect:
    """Draw a glyph starting at x and centred on y."""
    rect = Rect(x, y - SIZE / 2, glyph_width(ui, glyph), SIZE)
    ui.panel(rect, glyph.cap, glyph.radius)
    if glyph.art:
        ui.svg(_SVG.format(glyph.art), rect, glyph.ink)
    else:
        ui.text(glyph.text, rect, 13, 800, glyph.ink, "centre")
    return rect


def button_glyph(ui: Ui, action: Action, x: float, y: float, device: Device | None = None) -> Rect:
    """Draw the key or pad button of an action, starting at x and centred on y."""
    return draw_glyph(ui, action_glyph(ui, action, device), x, y)
