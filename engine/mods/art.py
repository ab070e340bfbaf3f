"""The pictures and sounds of a stack of mods: found by path, checked, and named by their hash."""

import io
import unicodedata
import warnings
import wave
from collections import abc
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Literal, TypeAlias

from engine.files import FileRef
from engine.mods.bundle import MAX_BUNDLE_BYTES, MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, MIB, Bundle
from engine.mods.document import Node
from engine.mods.problems import Report, did_you_mean, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

FOLDER = "art/"
MAX_SOUND_BYTES = MAX_PICTURE_BYTES
MAX_SOUND_SECONDS = 10
SOUND_RATES = range(4_000, 192_001)

Kind: TypeAlias = Literal["picture", "sound"]


class ArtError(ValueError):
    """A file that is not a picture or a sound that can be used."""


class OverLimit(ArtError):
    pass


def open_picture(data: bytes) -> "Image":
    """A picture of which only the heading has been read. Raises `ArtError`."""
    from PIL import Image  # Most tables have no picture, and need not wait for Pillow.

    if len(data) > MAX_PICTURE_BYTES:
        raise OverLimit(f"is over the limit of {MAX_PICTURE_BYTES // MIB} MiB for a picture")
    over = f"is over the limit of {MAX_PICTURE_PIXELS:,} px a side for a picture; scale it down"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
    except Image.DecompressionBombError as error:
        raise OverLimit(over) from error
    except (OSError, ValueError) as error:
        raise ArtError("is not a PNG or JPEG picture; save it as one") from error
    if max(image.size) > MAX_PICTURE_PIXELS:
        raise OverLimit(over)
    return image


def open_sound(data: bytes) -> wave.Wave_read:
    """A sound of which only the heading has been read. Raises `ArtError`."""
    unplayable = "is not a mono or stereo PCM WAV file; save it as 16-bit WAV"
    if len(data) > MAX_SOUND_BYTES:
        raise OverLimit(f"is over the limit of {MAX_SOUND_BYTES // MIB} MiB for a sound")
    try:
        sound = wave.Wave_read(io.BytesIO(data))
    except (wave.Error, EOFError, RuntimeError) as error:
        raise ArtError(unplayable) from error
    rate, channels, width = sound.getframerate(), sound.getnchannels(), sound.getsampwidth()
    if rate not in SOUND_RATES or channels > 2 or width > 4:
        raise ArtError(unplayable)
    # A file written to a pipe claims to go on for ever.
    if min(sound.getnframes(), len(data) // (channels * width)) > MAX_SOUND_SECONDS * rate + 64:
        raise OverLimit(f"is over the limit of {MAX_SOUND_SECONDS} seconds for a sound; cut it")
    return sound


class Collection:
    """The files that a stack has asked for so far. With no `icons`, any icon's name passes."""

    def __init__(
        self, bundles: Sequence[Bundle], report: Report, icons: abc.Collection[str] | None
    ) -> None:
        self._report, self._icons, self._size = report, icons, 0
        self._art = {
            bundle.name: {_key(path): data for path, data in bundle.files.items()}
            for bundle in bundles
        }
        self._taken: dict[tuple[bytes, Kind], FileRef] = {}

    def take(self, node: Node | None, label: str, kind: Kind) -> FileRef | None:
        """The file that a key names, or None, with a report, if it cannot be used."""
        if node is None or node.faulty or not isinstance(node.value, str) or not node.value:
            return None
        try:
            return self._checked(*self._find(node.place.mod, node.value), kind)
        except OverLimit as error:
            self._report.add(node.place, label, f"{quoted(node.value)} {error}")
        except ArtError as error:
            self._report.add(node.place, label, f"ignored: {quoted(node.value)} {error}", "warning")
        return None

    def check_icon(self, entry: Node, label: str, name: str) -> None:
        """Warn if an entry's `icon` is none that the game has."""
        icons = self._icons
        if name and icons is not None and name not in icons and self._report.takes_warnings:
            mend = f"there is no icon {quoted(name)}{_icon_hint(name.lower(), icons)}"
            self._report.add(entry.table["icon"].place, label, f"ignored: {mend}", "warning")

    def _find(self, mod: str, path: str) -> tuple[str, bytes]:
        """In the mod that names it, or else in the nearest below."""
        names = list(self._art)
        shelves = [self._art[name] for name in names[names.index(mod) :: -1]]
        wanted = FOLDER + _key(path).removeprefix(FOLDER)
        for shelf in shelves:
            if wanted in shelf:
                return wanted, shelf[wanted]
        known = (path for shelf in shelves for path in shelf if path.startswith(FOLDER))
        raise ArtError(f"is not in the mod's {FOLDER} folder{did_you_mean(wanted, known)}")

    def _checked(self, path: str, data: bytes, kind: Kind) -> FileRef:
        if known := self._taken.get((data, kind)):
            return known
        # People rename a JPEG to .png, so the ending is taken from what the file is.
        if kind == "picture":
            ending = ".png" if open_picture(data).format == "PNG" else ".jpg"
        else:
            open_sound(data).close()
            ending = ".wav"
        self._size += len(data)
        if self._size > MAX_BUNDLE_BYTES:
            raise OverLimit(f"takes a table's art over the limit of {MAX_BUNDLE_BYTES // MIB} MiB")
        self._taken[data, kind] = FileRef.of(FOLDER + PurePosixPath(path).stem + ending, data)
        return self._taken[data, kind]


def _icon_hint(name: str, icons: abc.Collection[str]) -> str:
    """By its words first: "train" is "train-front" sooner than "brain", and "boat" "sailboat"."""
    near = sorted(icons, key=lambda icon: (icon[:2] != name[:2], len(icon), icon))
    kin = [icon for icon in near if name in icon.split("-")]
    kin += [icon for icon in near if icon.endswith(name)]
    return f"; did you mean {quoted(kin[0])}?" if kin else did_you_mean(name, near)


def _key(path: str) -> str:
    """A path that works where its author made it must work everywhere."""
    return unicodedata.normalize("NFC", str(PurePosixPath(path.replace("\\", "/")))).lower()
