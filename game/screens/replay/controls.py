"""A replay's timeline and buttons.

None of them takes the focus: each has a key and a pad button of its own, so that Space always
pauses and the arrows always step.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _, number
from game.ui import Action, Colour, Rect, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.replay.feed import Replay

MAX_WIDTH = 760
HEIGHT = 124
BUTTON = 36
Z = 10
LEAST_MARK_GAP = 4
LEAST_LABEL_GAP = 26


def bind_controls(ui: Ui, replay: "Replay") -> None:
    turns = replay.playback.turns
    ui.hint(Action.CONFIRM, _("Pause") if replay.playing else _("Play"), replay.toggle)
    if len(replay.lenses) > 1:
        ui.hint(Action.SECONDARY, _("View"), partial(replay.change_lens, 1))
    ui.hint(Action.PREVIOUS, _("Turn back"), partial(replay.jump, turns, -1))
    ui.hint(Action.NEXT, _("Next turn"), partial(replay.jump, turns, 1))
    ui.hint(Action.LEFT_TRIGGER, _("Slower"), partial(replay.change_speed, -1))
    ui.hint(Action.RIGHT_TRIGGER, _("Faster"), partial(replay.change_speed, 1))
    ui.bind(Action.LEFT, partial(replay.step, -1))
    ui.hint(Action.RIGHT, _("Step"), partial(replay.step, 1))
    ui.bind(Action.UP, partial(replay.jump, replay.rounds, -1))
    ui.bind(Action.DOWN, partial(replay.jump, replay.rounds, 1))
    ui.bind(Action.FIRST, partial(replay.seek, 0))
    ui.bind(Action.LAST, partial(replay.seek, replay.playback.length))
    ui.hint(Action.BACK, _("Leave"), replay.leave)


def draw_controls(ui: Ui, room: Rect, replay: "Replay") -> None:
    panel = room.cut_bottom(HEIGHT)[0].centred(min(room.w, MAX_WIDTH), HEIGHT)
    with ui.group("replay", panel, z=Z):
        ui.panel(panel, theme.PANEL, 14, border=theme.LINE, border_width=1, shadow=10)
        buttons, upper = panel.inset(14, 10).cut_bottom(BUTTON, gap=4)
        caption, timeline = upper.cut_top(20)
        _caption(ui, caption, replay)
        _timeline(ui, timeline, replay)
        _buttons(ui, buttons, replay)


def _caption(ui: Ui, rect: Rect, replay: "Replay") -> None:
    playback = replay.playback
    turn = playback.rules.turn(replay.mirror.view) + 1
    taken = ui.text(_("Replay").upper(), rect, 13, 700, theme.GOLD)
    where = _(
        "Turn {turn} · step {step} of {steps}",
        turn=number(turn),
        step=number(replay.position),
        steps=number(playback.length),
    )
    ui.text(where, rect.cut_left(taken.w + 12)[1], 14, 600, by_glyph=True)
    times = f"{_clock(replay.milliseconds // 1000)} / {_clock(playback.recording.seconds)}"
    ui.text(times, rect, 14, 500, theme.MUTED, "right", by_glyph=True)


def _clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))


def _timeline(ui: Ui, rect: Rect, replay: "Replay") -> None:
    length = max(1, replay.playback.length)
    track = Rect(rect.x + 8, rect.y + 9, rect.w - 16, 6)

    def drag(x: float, _y: float) -> None:
        replay.dragged_to = round((x - track.x) / track.w * length)

    ui.control("replay:timeline", rect, focusable=False, on_drag=drag)
    ui.section("replay:marks", track, lambda ui: _marks(ui, track, replay))
    widgets.progress(ui, track, replay.position / length)
    ui.disc(track.x + track.w * replay.position / length, track.cy, 8, theme.TEXT, shadow=3)


def _marks(ui: Ui, track: Rect, replay: "Replay") -> None:
    """A tick for each turn and a numbered one for each round, as many as can be told apart."""
    playback = replay.playback

    def spaced(positions: Sequence[int], gap: float) -> list[tuple[int, float]]:
        kept: list[tuple[int, float]] = []
        for index, position in enumerate(positions):
            x = track.x + track.w * position / max(1, playback.length)
            if not kept or x - kept[-1][1] >= gap:
                kept.append((index, x))
        return kept

    def tick(x: float, width: float, height: float, colour: Colour) -> None:
        ui.fill(Rect(x - width / 2, track.bottom + 2, width, height), colour)

    for _index, x in spaced(playback.turns, LEAST_MARK_GAP):
        tick(x, 1, 4, theme.fade(theme.MUTED, 0.6))
    numbers = [playback.rules.round(playback.opening()), *replay.round_at.values()]
    for index, x in spaced([0, *replay.rounds], LEAST_LABEL_GAP):
        tick(x, 2, 8, theme.MUTED)
        label = Rect.around(x, track.bottom + 19, LEAST_LABEL_GAP - 2, 14)
        ui.text(number(numbers[index]), label, 13, 600, theme.MUTED, "centre")


def _buttons(ui: Ui, rect: Rect, replay: "Replay") -> None:
    turns = replay.playback.turns
    keys: list[tuple[str, str, Callable[[], object]]] = [
        ("first", "skip-back", partial(replay.seek, 0)),
        ("turn-back", "chevrons-left", partial(replay.jump, turns, -1)),
        ("back", "chevron-left", partial(replay.step, -1)),
        ("play", "pause" if replay.playing else "play", replay.toggle),
        ("forward", "chevron-right", partial(replay.step, 1)),
        ("turn-forward", "chevrons-right", partial(replay.jump, turns, 1)),
        ("last", "skip-forward", partial(replay.seek, replay.playback.length)),
    ]
    row, rest = rect.cut_left(len(keys) * (BUTTON + 8) - 4, gap=12)
    for (key, icon, on_press), cell in zip(keys, row.columns(len(keys), gap=4), strict=True):
        press = partial(widgets.button, ui, f"replay:{key}", cell, "", on_press)
        press("primary" if key == "play" else "quiet", icon=icon, focusable=False)
    speed, lens = rest.cut_left(100, gap=12)
    times = _("{n}×", n=number(replay.speed))
    _dial(ui, "replay:speed", speed, times, replay.change_speed)
    turn = replay.change_lens if len(replay.lenses) > 1 else None
    _dial(ui, "replay:lens", lens, replay.lens.label, turn)


def _dial(ui: Ui, key: str, rect: Rect, label: str, turn: Callable[[int], object] | None) -> None:
    ui.panel(rect, theme.RAISED, 10)
    less, rest = rect.cut_left(30)
    more, middle = rest.cut_right(30)
    ui.text(label, middle, 15, 650, align="centre", min_size=13)
    if turn is None:
        return
    for name, icon, cell, sign in (("less", "left", less, -1), ("more", "right", more, 1)):
        ui.icon(f"chevron-{icon}", *cell.centre, 18, theme.FOCUS)
        ui.control(f"{key}:{name}", cell, partial(turn, sign), focusable=False)
