"""Parlour's icon, at any size and in any of Pillow's formats."""

import io
from pathlib import Path

from PIL import Image

from game.stage.art import rasterise

SOURCE = Path(__file__).resolve().parents[2] / "assets" / "icon.svg"


def picture(side: int) -> Image.Image:
    return rasterise(SOURCE.read_text("utf-8"), side, side)


def encoded(image: Image.Image, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()
