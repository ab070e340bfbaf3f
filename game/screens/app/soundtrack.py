"""What should be heard now, given the settings, the window and where the player is."""

from collections.abc import Callable

from game.stage.sound.groups import GROUPS, MUSIC
from game.stage.sound.speaker import Speaker
from game.stage.sound.themed import ThemedSounds
from game.store.profile import Profile
from game.store.settings import Settings
from game.ui import Shell
from game.words.themed import worn

START_SECONDS = 0.4
"""Loading PortAudio is slow, so it waits for the first frames."""


def gains(settings: Settings) -> dict[str, float]:
    heard = (group for group in GROUPS if group not in settings.muted)
    return {group: settings.volume * settings.volumes.get(group, 1.0) for group in heard}


class Soundtrack:
    """Plays a shell's cues until it quits. Push it onto the window, to hear when that is hidden."""

    def __init__(
        self, shell: Shell, profile: Profile, speaker: Speaker, at_table: Callable[[], bool]
    ) -> None:
        self._shell, self._profile, self._speaker = shell, profile, speaker
        self._at_table = at_table
        self._themed = ThemedSounds(speaker.library)
        self._start_at = shell.now + START_SECONDS
        self._is_hidden = False
        self._has_warned = False
        self._applied: tuple[Settings, bool, bool] | None = None
        shell.on_tick.append(self._tick)
        shell.on_cue.append(self._cue)
        shell.on_quit.append(speaker.close)

    def on_hide(self) -> None:
        self._is_hidden = True
        self._apply()

    def on_show(self) -> None:
        self._is_hidden = False
        self._apply()

    def _cue(self, name: str, strength: float) -> None:
        self._apply()  # A slider's sample is played at the volume just chosen.
        self._speaker.play(name, strength)

    def _tick(self, dt: float) -> None:
        self._apply()
        self._themed.follow(worn().sounds)
        if self._shell.now >= self._start_at:
            self._start_at = float("inf")
            self._speaker.start()
        problem = self._speaker.problem
        if problem and not self._has_warned and any(gains(self._profile.settings).values()):
            self._has_warned = True
            self._shell.toast(problem, "warning")

    def _apply(self) -> None:
        state = settings, is_hidden, at_table = (
            self._profile.settings,
            self._is_hidden,
            self._at_table(),
        )
        if state != self._applied:
            self._applied = state
            wanted = gains(settings) | ({MUSIC: 0.0} if at_table else {})
            self._speaker.use(settings.sound_device)
            self._speaker.set_gains({} if is_hidden else wanted)
