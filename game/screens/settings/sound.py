"""The Sound page: the output device, and a volume and a switch for each group of sounds."""

from functools import partial
from typing import NamedTuple

from game.i18n import N_, _
from game.screens.settings.page import CONTROL_WIDTH, NOTE_SIZE, Page
from game.stage.canvas import LINE_HEIGHT
from game.stage.sound.groups import GROUPS
from game.ui import Action, Rect, Ui, theme, widgets

SWITCH_WIDTH = 52


class Row(NamedTuple):
    title: str
    note: str
    sample: str | None


ROWS = {
    "music": Row(N_("Music"), N_("In the menus. It stops at a table."), None),
    "dice": Row(N_("Dice"), N_("Dice and tossed coins, as loud as they land."), "dice_shake"),
    "cards": Row(N_("Cards"), N_("Shuffling, drawing and playing."), "play"),
    "board": Row(N_("Board"), N_("Steps, money, the gavel and building."), "coins"),
    "turns": Row(N_("Turns"), N_("Your turn, low time and winning."), "your_turn"),
    "chat": Row(N_("Chat"), N_("Messages and notices."), "chat"),
    "menus": Row(N_("Menus"), N_("Soft ticks as you move and choose."), "press"),
}


class SoundPage(Page):
    _seen: tuple[tuple[str, ...], str | None] | None = None

    def tick(self, dt: float) -> None:
        speaker = self.app.speaker
        if self._seen is None:
            speaker.look_again()
        if (seen := (speaker.devices, speaker.problem)) != self._seen:
            self._seen = seen
            self.screen.invalidate()

    def build(self, ui: Ui, rect: Rect) -> None:
        device, master, *rows = rect.rows(2 + len(GROUPS), gap=6)
        chosen, problem = self.settings.sound_device, self.app.speaker.problem
        # With no label beside them, the long names of devices have the whole row.
        outputs = {
            name: _("Output: {device}", device=name or _("System default"))
            for name in ("", *self.app.speaker.devices, chosen)
        }
        note = problem or _("Parlour is silent while its window is hidden.")
        control = _noted(ui, device, note, is_warning=bool(problem))
        self.chooser(ui, "sound_device", control, "", outputs)
        control = _noted(ui, master, _("Every sound at once.")).cut_right(SWITCH_WIDTH, gap=6)[1]
        widgets.slider(ui, "volume", control, _("Volume"), self.settings.volume, self._set_master)
        for group, row in zip(GROUPS, rows, strict=True):
            self._group(ui, group, _noted(ui, row, _(ROWS[group].note)))

    def _group(self, ui: Ui, group: str, rect: Rect) -> None:
        """Left and right belong to the slider, so a pad works the switch with its main button."""
        switch, track = rect.cut_right(SWITCH_WIDTH, gap=6)
        is_on, flip = group not in self.settings.muted, partial(self._flip, group)
        if widgets.slider(
            ui,
            f"volume:{group}",
            track,
            _(ROWS[group].title),
            self.settings.volumes.get(group, 1.0) if is_on else 0.0,
            partial(self._set_volume, group),
            show=lambda value: f"{value:.0%}" if is_on else _("Off"),
        ):
            ui.hint(Action.CONFIRM, _("Turn off") if is_on else _("Turn on"), flip)
        icon = "volume-2" if is_on else "volume-x"
        kind: widgets.ButtonKind = "quiet" if is_on else "outline"
        widgets.button(ui, f"switch:{group}", switch, "", flip, kind, icon=icon, focusable=False)

    def _set_master(self, volume: float) -> None:
        self.change(volume=volume)
        self.shell.cue("coins")

    def _set_volume(self, group: str, volume: float) -> None:
        if volume or group not in self.settings.muted:
            self.change(volumes=self.settings.volumes | {group: volume})
            self._switch(group, on=True)

    def _flip(self, group: str) -> None:
        self._switch(group, on=group in self.settings.muted)

    def _switch(self, group: str, *, on: bool) -> None:
        others = [each for each in self.settings.muted if each != group]
        self.change(muted=others if on else [*others, group])
        if on and (sample := ROWS[group].sample):
            self.shell.cue(sample)


def _noted(ui: Ui, row: Rect, note: str, *, is_warning: bool = False) -> Rect:
    control, words = row.cut_left(CONTROL_WIDTH + SWITCH_WIDTH, gap=24)
    room = words.centred(
        words.w, NOTE_SIZE * LINE_HEIGHT * min(2, len(ui.wrap(note, words.w, NOTE_SIZE)))
    )
    ui.paragraph(note, room, NOTE_SIZE, colour=theme.FOCUS if is_warning else theme.MUTED)
    return control
