"""Files that a game names but does not hold. They travel, and are kept, by their SHA-256."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import astuple

MAX_NAME_CHARACTERS = 128

Digest: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
"""A SHA-256, in hexadecimal."""


class FileRef(Struct, frozen=True, array_like=True):
    """One file. The end of its `name` says what it must be: .png, .jpg, .jpeg or .wav."""

    name: Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)]
    sha256: Digest
    size: Annotated[int, Meta(ge=0, le=2**32)]

    @classmethod
    def of(cls, name: str, data: bytes) -> Self:
        return cls(name[-MAX_NAME_CHARACTERS:], digest_of(data), len(data))


def digest_of(data: bytes) -> Digest:
    return sha256(data).hexdigest()


def files_in(content: object) -> tuple[FileRef, ...]:
    """Each different file that is named anywhere in a game's content, in order."""
    return tuple({file.sha256: file for file in _walk(content)}.values())


def _walk(value: object) -> Iterator[FileRef]:
    if isinstance(value, FileRef):
        yield value
    elif isinstance(value, Struct):
        yield from _walk(astuple(value))
    elif isinstance(value, dict):
        yield from _walk(tuple(value.values()))
    elif isinstance(value, (tuple, list)):
        for part in value:
            if not isinstance(part, (str, int)):
                yield from _walk(part)
