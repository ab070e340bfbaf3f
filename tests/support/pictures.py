"""A picture to send or store."""

import io
from functools import cache
from random import Random

from PIL import Image


@cache
def picture(seed, side=160):
    """Noise, so that it takes several pieces."""
    saved = io.BytesIO()
    Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side**2)).save(saved, "PNG")
    return saved.getvalue()
