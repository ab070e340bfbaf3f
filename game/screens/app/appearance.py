"""Keeps the window as the settings describe it, from the start and after each change."""

from functools import cache, partial
from typing import NamedTuple

from game import i18n, system
from game.i18n import _
from game.store.profile import Profile
from game.store.settings import Settings
from game.ui import Confirm, MotionProfile, Shell, theme

SLOW_SECONDS = 120


class _Look(NamedTuple):
    """What the settings come to on this system. The defaults are those of a new shell."""

    language: str = i18n.SOURCE_LANGUAGE
    motion: MotionProfile = MotionProfile.FULL
    interface_scale: float = 1.0
    high_contrast: bool = False
    performance_mode: bool = False
    frame_counter: bool = False


class Appearance:
    def __init__(self, shell: Shell, profile: Profile) -> None:
        self._shell, self._profile = shell, profile
        self._look = _Look()
        self._full_screen = shell.platform.fullscreen
        self._system_reduces_motion = cache(system.prefers_reduced_motion)
        profile.follow(self._apply)
        shell.on_tick.append(self._tick)

    def _apply(self, settings: Settings) -> None:
        shell, old = self._shell, self._look
        self._look = new = _Look(
            settings.language or i18n.system_language(),
            self._motion(settings),
            settings.interface_scale / 100,
            settings.high_contrast,
            settings.performance_mode,
            settings.frame_counter,
        )
        if new == old:
            return
        if new.language != old.language:
            try:
                i18n.set_language(new.language)
            except i18n.LanguageError as error:
                shell.toast(_("The language cannot be used: {cause}", cause=error), "warning")
        if new.motion != old.motion:
            shell.motion = new.motion
        shell.palette = theme.HIGH_CONTRAST if new.high_contrast else theme.STANDARD
        shell.performance_mode, shell.frame_counter = new.performance_mode, new.frame_counter
        shell.interface_scale = new.interface_scale
        shell.redraw()

    def _motion(self, settings: Settings) -> MotionProfile:
        if settings.motion == "instant":
            return MotionProfile.INSTANT
        follows = settings.motion == "system" and self._system_reduces_motion()
        reduced = follows or settings.motion == "reduced" or settings.performance_mode
        return MotionProfile.REDUCED if reduced else MotionProfile.FULL

    def _tick(self, dt: float) -> None:
        window = self._shell.platform
        # F11 and the pause menu switch the window itself, so here the setting follows the window.
        if window.fullscreen != self._full_screen:
            self._full_screen = window.fullscreen
            self._profile.change(full_screen=window.fullscreen)
            self._shell.redraw()
        if window.frame_rate.slow_seconds >= SLOW_SECONDS:
            self._offer_performance_mode()

    def _offer_performance_mode(self) -> None:
        settings, top = self._profile.settings, self._shell.top
        if settings.performance_mode or settings.performance_offered:
            return
        if top is None or top.modal or top.urgency():
            return
        self._profile.change(performance_offered=True)
        words = _(
            "The game has been drawing slowly for two minutes. Performance mode leaves out "
            "shadows and most motion. You can change it in Settings."
        )
        turn_on = partial(self._profile.change, performance_mode=True)
        title, yes, no = _("Turn on performance mode?"), _("Turn it on"), _("No, thanks")
        self._shell.push(Confirm(title, words, yes, turn_on, no=no, danger=False))
