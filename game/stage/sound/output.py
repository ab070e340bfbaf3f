"""All that touches PortAudio. It is slow to load, so only the sound's own thread calls this."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from game.i18n import _
from game.stage.sound.synth import RATE, Samples

VARIABLE = "PARLOUR_SOUND"
LATENCY_SECONDS = 0.06

# ALSA puts the card's number in its name, and a replugged headset gets another.
_CARD_NUMBER = re.compile(r" \(hw:\d+,\d+\)$")

Write = Callable[[Samples], object]


class SoundError(Exception):
    """Nothing can be heard. The message says why, to a player."""


class NoPortAudio(SoundError):
    pass


def is_switched_off() -> bool:
    return os.environ.get(VARIABLE, "").strip().lower() in ("off", "0")


class Outputs:
    """The machine's output devices, known by name."""

    def __init__(self) -> None:
        self._portaudio: Any = None
        self._numbers: dict[str, int] = {}

    def scan(self) -> tuple[str, ...]:
        """Look afresh, while none is open. Raises `SoundError`."""
        try:
            if self._portaudio is None:
                import sounddevice

                self._portaudio = sounddevice
            else:
                # PortAudio lists devices only as it starts, and sounddevice has no other restart.
                if self._portaudio._initialized:
                    self._portaudio._terminate()
                self._portaudio._initialize()
            usual, devices = self._portaudio.default.hostapi, self._portaudio.query_devices()
        except OSError as error:
            raise NoPortAudio(
                _("There is no sound, because PortAudio is not installed.")
            ) from error
        except Exception as error:  # Its own class of error is out of reach if the import fails.
            raise SoundError(_("Sound cannot start: {cause}", cause=error)) from error
        self._numbers = {
            _CARD_NUMBER.sub("", device["name"]): device["index"]
            for device in devices
            # Windows lists each device once for each of its four sound systems.
            if device["max_output_channels"] and device["hostapi"] == usual
        }
        return tuple(self._numbers)

    @contextmanager
    def open(self, name: str) -> Iterator[Write]:
        """Play on a device from the last scan, or with no name the default. Raises `SoundError`."""
        if name and name not in self._numbers:
            raise SoundError(
                _("There is no sound, because {device} is not connected.", device=name)
            )
        if not self._numbers:
            raise SoundError(_("There is no sound, because no output device was found."))
        try:
            number = self._numbers.get(name)
            channels = min(
                2, self._portaudio.query_devices(number, "output")["max_output_channels"]
            )
            stream = self._portaudio.OutputStream(
                RATE, device=number, channels=channels, dtype="float32", latency=LATENCY_SECONDS
            )
            with closing(stream):
                stream.start()
                yield lambda block: stream.write(block if channels == 2 else block.mean(axis=1))
        except self._portaudio.PortAudioError as error:
            raise SoundError(_("The sound device failed: {cause}", cause=error.args[0])) from error
