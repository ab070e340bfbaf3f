"""The pictures that stand for Parlour in a game library."""

from PIL import Image, ImageDraw, ImageOps

from game.desktop import icon, launcher
from game.stage.fonts import face

SKY, HORIZON, INK = "#0F1722", "#2C4668", "#F4F1E8"


def picture(width: int, height: int) -> Image.Image:
    """The icon above the name, or in a wide picture beside it."""
    cover = ImageOps.colorize(Image.linear_gradient("L").resize((width, height)), SKY, HORIZON)
    is_tall = height > width
    emblem = icon.picture(min(width, height) * 2 // 3)
    x, y = (0.5 * width, 0.39 * height) if is_tall else (0.23 * width, 0.5 * height)
    cover.paste(emblem, (round(x - emblem.width / 2), round(y - emblem.height / 2)), emblem)
    middle = (0.5 * width, 0.73 * height) if is_tall else (0.66 * width, 0.5 * height)
    ImageDraw.Draw(cover).text(middle, launcher.NAME, INK, face(None, 120, 800).font, "mm")
    return cover
