"""The picture under a die's numerals: one of our patterns, or a player's own image."""

from pathlib import Path

from PIL import Image, ImageOps

from game.i18n import _
from game.stage.art import rasterise
from game.stage.pictures import upright

SIDE = 256
MAX_PIXELS = 50_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")

_STAR = "M0-9 2.2-2.2 9 0 2.2 2.2 0 9-2.2 2.2-9 0-2.2-2.2Z"
PATTERNS = {
    "stars": f'<g fill="#FFE9A8" opacity=".6"><path d="{_STAR}" transform="translate(7 7)'
    f' scale(.6)"/><path d="{_STAR}" transform="translate(19 19) scale(.35)"/></g>',
    "waves": '<path d="M0 6Q6.25 0 12.5 6T25 6M0 18.5Q6.25 12.5 12.5 18.5T25 18.5" fill="none"'
    ' stroke="white" stroke-width="2" opacity=".32"/>',
    "tartan": '<g opacity=".26"><path d="M7 0h11v25H7Z"/><path d="M0 7h25v11H0Z"/></g>'
    '<path d="M12.5 0v25M0 12.5h25" stroke="#FFE9A8" stroke-width=".8" opacity=".5"/>',
}


class PictureError(Exception):
    """Its message is a sentence for the player."""


def read_picture(path: Path) -> Image.Image:
    """The middle of an image file, as a small square. Raises `PictureError`."""
    try:
        with Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            whole = upright(image, SIDE)
    except Image.DecompressionBombError:
        raise PictureError(_("{file} has over 50 million pixels.", file=path.name)) from None
    except (OSError, ValueError, SyntaxError):
        words = _("{file} cannot be read as a PNG, JPEG, WebP, GIF or BMP image.", file=path.name)
        raise PictureError(words) from None
    return ImageOps.fit(whole, (SIDE, SIDE))


def picture(name: str) -> Image.Image:
    """What a `DiceLook` names. It is clear if there is none, or if its file has gone."""
    if name in PATTERNS:
        source = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
            f'<pattern id="p" width="25" height="25" patternUnits="userSpaceOnUse">{PATTERNS[name]}'
            '</pattern><rect width="100" height="100" fill="url(#p)"/></svg>'
        )
        return rasterise(source, SIDE, SIDE)
    clear = Image.new("RGBA", (SIDE, SIDE))
    try:
        return read_picture(Path(name)) if name else clear
    except PictureError:
        return clear
