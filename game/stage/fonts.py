"""Inter at any size and weight, and a system font for each character that Inter lacks."""

import io
import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import uharfbuzz
from PIL import ImageFont

Font = ImageFont.FreeTypeFont

OPTICAL_SIZE = 14
PROBE_SIZE = 20
BITMAP_SIZES = (109, 160, 128, 96, 64)  # Colour emoji fonts open only at the sizes that they hold.
FONTCONFIG_SECONDS = 2
BLOCK = 128
FIRST_EMOJI = 0x1F000
_UNASSIGNED = "\U0010fffd"
_WINDOWS_FONTS = Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts"
_MAC_FONTS = Path("/System/Library/Fonts")
_KNOWN_FONTS = (
    *(_WINDOWS_FONTS / name for name in ("seguiemj.ttf", "segoeui.ttf", "msyh.ttc", "YuGothM.ttc")),
    *(_WINDOWS_FONTS / name for name in ("malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf")),
    _WINDOWS_FONTS / "Nirmala.ttc",  # As newer versions of Windows name it.
    _MAC_FONTS / "Apple Color Emoji.ttc",
    _MAC_FONTS / "Hiragino Sans GB.ttc",
    _MAC_FONTS / "Supplemental" / "Arial Unicode.ttf",
)


class Face(NamedTuple):
    """A font, and the factor by which its glyphs must be scaled to the size that was asked for."""

    font: Font
    zoom: float = 1.0


@lru_cache(maxsize=128)
def face(path: str | None, size: float, weight: int) -> Face:
    """The font in a file, or Inter when there is no path."""
    if path is None:
        font = ImageFont.truetype(_inter_source(), size)
        font.set_variation_by_axes([OPTICAL_SIZE, weight])
        return Face(font)
    for held in (size, *BITMAP_SIZES):
        try:
            return Face(ImageFont.truetype(path, held), size / held)
        except OSError:
            continue
    return face(None, size, weight)


def inter_advance(text: str, weight: int, tabular: bool) -> float:
    """The width of some Inter as a share of its size. Unlike Pillow, it loads no glyph."""
    font, glyphs = _shaper(weight), uharfbuzz.Buffer()
    glyphs.add_str(text)
    glyphs.guess_segment_properties()
    uharfbuzz.shape(font, glyphs, {"tnum": tabular})
    return float(sum(glyph.x_advance for glyph in glyphs.glyph_positions) / font.face.upem)


@cache
def _shaper(weight: int) -> uharfbuzz.Font:
    font = uharfbuzz.Font(_inter_tables())
    font.set_variations({"opsz": OPTICAL_SIZE, "wght": weight})
    return font


@cache
def _inter_tables() -> uharfbuzz.Face:
    return uharfbuzz.Face(Path(_inter_source_path()).read_bytes())


@lru_cache(maxsize=8192)
def font_for(character: str) -> str | None:
    """The file of a font that has this character; None for Inter, also as the last resort."""
    if _in_inter(character):
        return None
    return next((path for path in _candidates(character) if _covers(path, character)), None)


@lru_cache(maxsize=8192)
def can_draw(character: str) -> bool:
    """Whether some font has the character, so that it will not be an empty box."""
    return font_for(character) is not None or _in_inter(character)


def _in_inter(character: str) -> bool:
    if character.isascii() or _shaper(400).get_nominal_glyph(ord(character)):
        return True
    return _covers(None, character)  # Shaping may build it from parts, or hide it.


@cache
def _inter_source_path() -> str:
    return str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf")


def _inter_source() -> str | io.BytesIO:
    """FreeType cannot open every non-ASCII path on Windows, so such a file is read for it."""
    path = _inter_source_path()
    return path if path.isascii() else io.BytesIO(Path(path).read_bytes())


def _covers(path: str | None, character: str) -> bool:
    font = face(path, PROBE_SIZE, 400).font
    glyph, missing = font.getmask(character), font.getmask(_UNASSIGNED)
    return glyph.size != missing.size or bytes(glyph) != bytes(missing)


_font_of_block: dict[int, str] = {}


def _candidates(character: str) -> Iterator[str]:
    """Fontconfig is asked once for each block of code points, as a search takes a process."""
    yield from (str(path) for path in _KNOWN_FONTS if path.exists())
    # A text font that was found earlier may have emoji too, but not in colour.
    if ord(character) < FIRST_EMOJI:
        yield from _found_fonts()
    block = ord(character) // BLOCK
    if block not in _font_of_block:
        _font_of_block[block] = _ask_fontconfig(character)
    if _font_of_block[block]:
        yield _font_of_block[block]
    yield from _found_fonts()


def _found_fonts() -> list[str]:
    return list(dict.fromkeys(filter(None, tuple(_font_of_block.values()))))


def _ask_fontconfig(character: str) -> str:
    program = shutil.which("fc-match")
    if program is None:
        return ""
    family = "emoji" if ord(character) >= FIRST_EMOJI else "sans"
    command = [program, "--format=%{file}", f"{family}:charset={ord(character):x}"]
    try:
        answer = subprocess.run(command, capture_output=True, timeout=FONTCONFIG_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(answer.stdout)
