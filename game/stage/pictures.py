"""The pictures of mods, read and decoded off the main thread. Until one is ready there is none."""

import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache

from PIL import Image, ImageOps, ImageStat

from engine.files import FileRef
from engine.mods.art import open_picture
from game.stage.geometry import Rect
from game.store.mods.cache import file_cache

SMALL_SIDE = 384
LARGE_SIDE = 2048
"""What a picture is shrunk to: on a tile or a card, and behind a board."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picture:
    name: str
    image: Image.Image = field(compare=False)
    grey: float = 0
    """Its mean lightness, up to 255."""

    def fitted(self, room: Rect) -> Rect:
        """The largest rect of its shape in the middle of the room."""
        scale = min(room.w / self.image.width, room.h / self.image.height)
        return room.centred(self.image.width * scale, self.image.height * scale)


def decode(data: bytes, side: int) -> Image.Image:
    """A picture as RGBA, upright and no larger than `side`."""
    image = upright(open_picture(data), side)
    image.thumbnail((side, side))
    return image


def upright(image: Image.Image, side: int) -> Image.Image:
    """A picture as its camera meant it, in RGBA. A JPEG is decoded no larger than `side` needs."""
    image.draft(None, (side, side))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda grey: grey / 257)
    return image.convert("RGBA")


class Pictures:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "pictures")
        self._done: dict[tuple[str, int], Picture | None] = {}
        """None for a file that cannot be decoded."""
        self._asked: dict[tuple[str, int], int] = {}
        """How many files had arrived when each was last looked for."""
        self._decoded = 0

    @property
    def version(self) -> int:
        """Changes when a screen that lacked a picture should ask again."""
        return self._decoded + (file_cache().arrivals if self._asked else 0)

    def get(self, file: FileRef | None, side: int = SMALL_SIDE) -> Picture | None:
        if file is None:
            return None
        key = file.sha256, side
        if key not in self._done and self._asked.get(key) != (arrivals := file_cache().arrivals):
            self._asked[key] = arrivals
            self._worker.submit(self._load, file, side)
        return self._done.get(key)

    def keep_only(self, files: Collection[FileRef]) -> None:
        wanted = {file.sha256 for file in files}
        for key in [key for key in self._asked if key[0] not in wanted]:
            del self._asked[key]
            self._done.pop(key, None)

    def wait(self) -> None:
        """Block until all that has been asked for is decoded, as a screenshot must."""
        self._worker.submit(int).result()

    def _load(self, file: FileRef, side: int) -> None:
        key = file.sha256, side
        if key in self._done or (data := file_cache().read(file.sha256)) is None:
            return
        try:
            image = decode(data, side)
            grey = ImageStat.Stat(image.convert("L")).mean[0]
            self._done[key] = Picture(f"{file.sha256}:{side}", image, grey)
        except (OSError, ValueError, SyntaxError) as error:  # Pillow has a SyntaxError for PNGs.
            log.warning("The picture %r cannot be shown: %s", file.name, error)
            self._done[key] = None
        self._decoded += 1


pictures = cache(Pictures)
