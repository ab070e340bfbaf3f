"""Rows that change a value. Left and right adjust them, and the mouse has arrows of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from game.i18n import _, number
from game.stage.geometry import Rect
from game.stage.motion import Motion
from game.ui import theme
from game.ui.builder import Ui
from game.ui.focus import Handler, Typing
from game.ui.input.actions import DIRECTIONS, Action, Press
from game.ui.widgets.marks import progress

ACCELERATION = ((30, 25), (18, 10), (8, 5), (0, 1))  # After this many repeats, this many steps.
TYPING_PAUSE = 2.0  # A digit typed after this many seconds starts a new number.
MAX_DIGITS = 12
VALUE_WIDTH = 240

_SIDEWAYS = (Action.LEFT, Action.RIGHT)


def _row(ui: Ui, rect: Rect, label: str, focused: bool, disabled: str | None, width: float) -> Rect:
    """Draw the ground and the label, and return the room for the value."""
    ui.panel(rect, theme.mix(theme.RAISED, theme.LINE, 0.5) if focused else theme.RAISED, 10)
    if not label:
        return rect
    value, words = rect.cut_right(min(width, rect.w * 0.58))
    ink = theme.MUTED if disabled else theme.TEXT
    ui.text(label, words.cut_left(16)[1], 16, 600, ink, min_size=theme.MIN_TEXT_SIZE)
    return value


def _sideways(adjust: Callable[[int, int], object]) -> Callable[[Press], bool]:
    def on_direction(press: Press) -> bool:
        sign = DIRECTIONS[press.action][0]
        if sign:
            adjust(sign, press.repeats)
        return bool(sign)

    return on_direction


def _arrow(ui: Ui, key: str, rect: Rect, icon: str, on_press: Handler, usable: bool) -> None:
    ui.icon(icon, rect.cx, rect.cy, 20, theme.FOCUS if usable else theme.fade(theme.MUTED, 0.4))
    ui.control(key, rect, on_press if usable else None, focusable=False)


def toggle(
    ui: Ui,
    key: str,
    rect: Rect,
    label: str,
    value: bool,
    on_change: Callable[[bool], object],
    *,
    disabled: str | None = None,
    default: bool = False,
) -> bool:
    hint, flip = _("Turn off") if value else _("Turn on"), partial(on_change, not value)
    focused = ui.control(key, rect, flip, hint=hint, disabled=disabled, default=default, radius=10)
    track = _row(ui, rect, label, focused, disabled, 76).centred(48, 26)
    lit = theme.mix(theme.GAIN, theme.RAISED, 0.5) if disabled else theme.GAIN
    ui.panel(track, lit if value else theme.BACKGROUND, 13)
    knob = Rect.around(track.right - 13 if value else track.x + 13, track.cy, 20)
    with ui.group(f"{key}:knob", knob, Motion(0.15)):
        ui.disc(knob.cx, knob.cy, 10, theme.TEXT if value else theme.MUTED)
        if value:
            ui.icon("check", knob.cx, knob.cy, 14, theme.INK, stroke=3)
    return focused


def chooser(
    ui: Ui,
    key: str,
    rect: Rect,
    label: str,
    options: Sequence[str],
    index: int,
    on_change: Callable[[int], object],
    *,
    disabled: str | None = None,
    default: bool = False,
) -> bool:
    """One of a few options, in a ring. The arrows are `key:less` and `key:more`."""

    def turn(sign: int, repeats: int = 0) -> None:
        on_change((index + sign) % len(options))

    focused = ui.control(
        key,
        rect,
        partial(turn, 1),
        hint=_("Change"),
        disabled=disabled,
        default=default,
        radius=10,
        on_direction=_sideways(turn),
        keeps=_SIDEWAYS,
    )
    less, rest = _row(ui, rect, label, focused, disabled, VALUE_WIDTH).cut_left(36)
    more, middle = rest.cut_right(36)
    _arrow(ui, f"{key}:less", less, "chevron-left", partial(turn, -1), not disabled)
    _arrow(ui, f"{key}:more", more, "chevron-right", partial(turn, 1), not disabled)
    ui.text(options[index], middle, 16, 650, theme.TEXT, "centre", min_size=theme.MIN_TEXT_SIZE)
    return focused


@dataclass
class _Typed:
    """Digits are kept as typed, as the start of a number may lie below the lowest value."""

    digits: str = ""
    at: float = 0.0


def stepper(
    ui: Ui,
    key: str,
    rect: Rect,
    value: int,
    on_change: Callable[[int], object],
    *,
    low: int = 0,
    high: int = 999_999,
    step: int = 1,
    label: str = "",
    show: Callable[[int], str] = number,
    on_press: Handler | None = None,
    hint: str | None = None,
    size: float = 18,
    disabled: str | None = None,
    default: bool = False,
) -> bool:
    """An amount that changes faster while a direction is held, and takes typed digits."""
    typed, shell = ui.state(key, _Typed), ui.shell

    def adjust(sign: int, repeats: int = 0) -> None:
        steps = next(steps for after, steps in ACCELERATION if repeats >= after)
        typed.digits = ""
        if (moved := max(low, min(high, value + sign * step * steps))) != value:
            on_change(moved)

    def enter(digits: str) -> None:
        typed.digits, typed.at = digits[:MAX_DIGITS], shell.now
        on_change(max(low, min(high, int(typed.digits or 0))))

    def recent() -> str:
        return typed.digits if shell.now - typed.at < TYPING_PAUSE else ""

    def insert(text: str) -> None:
        if digits := "".join(filter(str.isdecimal, text)):
            enter(recent() + digits)

    focused = ui.control(
        key,
        rect,
        on_press,
        hint=hint,
        disabled=disabled,
        default=default,
        radius=10,
        on_direction=_sideways(adjust),
        keeps=_SIDEWAYS,
        typing=Typing(insert, lambda: enter((recent() or str(abs(value)))[:-1]), digits_only=True),
    )
    less, rest = _row(ui, rect, label, focused, disabled, VALUE_WIDTH).cut_left(36 if label else 48)
    more, middle = rest.cut_right(less.w)
    # A click on the number only focuses it, for typing; it must not commit the amount.
    ui.control(f"{key}:value", middle, focusable=False)
    for sign, name, icon, place in ((-1, "less", "minus", less), (1, "more", "plus", more)):
        usable = not disabled and (value > low if sign < 0 else value < high)
        ui.icon(icon, *place.centre, 20, theme.FOCUS if usable else theme.fade(theme.MUTED, 0.4))
        hold = partial(adjust, sign) if usable else None
        ui.control(f"{key}:{name}", place, focusable=False, on_hold=hold)
    ui.text(show(value), middle, size, 700, theme.TEXT, "centre", min_size=theme.MIN_TEXT_SIZE)
    return focused


def slider(
    ui: Ui,
    key: str,
    rect: Rect,
    label: str,
    value: float,
    on_change: Callable[[float], object],
    *,
    low: float = 0.0,
    high: float = 1.0,
    step: float = 0.05,
    show: Callable[[float], str] = lambda value: f"{value:.0%}",
    disabled: str | None = None,
) -> bool:
    """A value on a track. The part that the mouse drags is `key:track`."""

    def choose(wanted: float) -> None:
        on_change(max(low, min(high, round(low + round((wanted - low) / step) * step, 9))))

    nudge = _sideways(lambda sign, _repeats: choose(value + sign * step))
    focused = ui.control(
        key, rect, disabled=disabled, radius=10, on_direction=nudge, keeps=_SIDEWAYS
    )
    figure, grip = _row(ui, rect, label, focused, disabled, VALUE_WIDTH + 60).cut_right(68)
    track, span = grip.centred(grip.w - 32, 8), high - low

    def drag(x: float, _y: float) -> None:
        choose(low + span * (x - track.x) / track.w)

    ui.control(f"{key}:track", grip, disabled=disabled, focusable=False, on_drag=drag)
    fraction = max(0.0, min(1.0, (value - low) / span)) if span else 0.0
    progress(ui, track, fraction, theme.MUTED if disabled else theme.FOCUS)
    ui.disc(track.x + track.w * fraction, track.cy, 10, theme.TEXT, shadow=3)
    ui.text(show(value), figure.cut_right(14)[1], 16, 650, theme.TEXT, "right")
    return focused
