"""Pictures, sounds and themed mods, made in memory."""

import io
import wave
from functools import cache
from random import Random

from PIL import Image

from engine.mods.bundle import Bundle
from engine.mods.manifest import open_mod
from tests.support.mods import mod


def picture(size=(8, 8), colour="red", kind="PNG", mode="RGB", **options):
    saved = io.BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


@cache
def noise(seed, side=160):
    """A picture that does not compress, so that it travels in several pieces."""
    saved = io.BytesIO()
    Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side**2)).save(saved, "PNG")
    return saved.getvalue()


def sound(frames=b"\0\x40\0\xc0" * 400, width=2, channels=1, rate=8000):
    saved = io.BytesIO()
    with wave.open(saved, "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(frames)
    return saved.getvalue()


def themed(theme="", files=(), name="mine", **data):
    """A mod with a theme, and other files by their paths."""
    more = {path: it.encode() if isinstance(it, str) else it for path, it in dict(files).items()}
    return open_mod(Bundle(name, {**mod(name, theme=theme, **data).bundle.files, **more}))
