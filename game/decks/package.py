"""A deck with its card text, game lists and pictures, as one zip that opens whole elsewhere."""

import zipfile
from collections.abc import Callable
from io import BytesIO
from pathlib import PurePosixPath

import msgspec

from engine.cardtable.model.cards import MAX_ENTRIES, Deck
from engine.files import Digest, FileRef, digest_of, files_in
from engine.mods.bundle import MAX_BUNDLE_BYTES, MAX_PICTURE_BYTES, MIB, PICTURES, Bundle
from game.decks.problems import DeckError, Note
from game.i18n import _, number
from game.store.document import Versioned
from game.store.mods import bundles, vetting

SUFFIX = ".parlourdeck"
MAGIC = b"PK\x03\x04"
VERSION = 1
DOCUMENT = "deck.json"
MAX_DOCUMENT_BYTES = 16 * MIB
MAX_PACKAGE_BYTES = MAX_BUNDLE_BYTES + MAX_DOCUMENT_BYTES


class NewerDeck(DeckError):
    pass


class _Document(Versioned, frozen=True):
    deck: Deck


def encode(deck: Deck) -> bytes:
    """A deck as JSON. Raises `DeckError` for one that would not open again."""
    data = msgspec.json.encode(_Document(VERSION, deck))
    decode(data)
    return data


def decode(data: bytes) -> Deck:
    """Raises `DeckError`."""
    if len(data) > MAX_DOCUMENT_BYTES:
        raise DeckError(_too_large(MAX_DOCUMENT_BYTES))
    try:
        if (version := msgspec.json.decode(data, type=Versioned).version) > VERSION:
            raise NewerDeck(_("It needs a newer Parlour (format {version}).", version=version))
        deck = msgspec.json.decode(data, type=_Document).deck
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise _damaged(error) from None
    if len({entry.id for entry in deck.entries}) < len(deck.entries):
        raise _damaged("two entries have one id")
    if deck.count() > MAX_ENTRIES:
        raise _damaged(_("a deck has at most {limit} cards", limit=number(MAX_ENTRIES)))
    return deck


def pack(deck: Deck, read: Callable[[Digest], bytes | None]) -> tuple[bytes, tuple[Note, ...]]:
    """The package, and a note for each picture that `read` lacks. Raises `DeckError`."""
    files, notes = {DOCUMENT: encode(deck)}, []
    for file in _within_limit(deck):
        if (data := read(file.sha256)) is None:
            notes.append(lacking(file))
        else:
            files[_path_of(file)] = data
    return bundles.zipped(Bundle(deck.name, files)), tuple(notes)


def unpack(data: bytes) -> tuple[Deck, dict[Digest, bytes], tuple[Note, ...]]:
    """A bad picture is noted, and its card is drawn from its text. Raises `DeckError`."""
    if len(data) > MAX_PACKAGE_BYTES:
        raise DeckError(_too_large(MAX_PACKAGE_BYTES))
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            return _unpack(archive)
    except DeckError:
        raise
    except (*bundles.ZIP_FAULTS, OSError) as error:
        raise _damaged(error) from None


def _unpack(archive: zipfile.ZipFile) -> tuple[Deck, dict[Digest, bytes], tuple[Note, ...]]:
    # By name alone, since whoever zips it again may wrap it in a folder.
    members = {PurePosixPath(info.filename).name: info for info in archive.infolist()}
    if DOCUMENT not in members:
        raise DeckError(_("It is a zip or a workbook with no deck. Save a spreadsheet as CSV."))
    deck = decode(_read(archive, members[DOCUMENT], MAX_DOCUMENT_BYTES))
    pictures, notes = {}, []
    for file in _within_limit(deck):
        try:
            data = _read(archive, members[PurePosixPath(_path_of(file)).name], file.size)
        except (KeyError, *bundles.ZIP_FAULTS):
            data = b""
        if digest_of(data) == file.sha256 and _is_picture(file, data):
            pictures[file.sha256] = data
        else:
            notes.append(lacking(file))
    return deck, pictures, tuple(notes)


def _is_picture(file: FileRef, data: bytes) -> bool:
    is_plausible = file.name.lower().endswith(PICTURES) and len(data) <= MAX_PICTURE_BYTES
    return is_plausible and vetting.is_sound(file.name, data)


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo, limit: int) -> bytes:
    if info.file_size > limit:
        raise DeckError(_too_large(limit))
    if info.flag_bits & bundles.ZIP_ENCRYPTED or info.compress_type not in bundles.ZIP_METHODS:
        raise _damaged("it has a password or an unusual compression")
    with archive.open(info) as file:
        return file.read(info.file_size + 1)


def _within_limit(deck: Deck) -> tuple[FileRef, ...]:
    files = files_in(deck)
    if sum(file.size for file in files) > MAX_BUNDLE_BYTES:
        limit = MAX_BUNDLE_BYTES // MIB
        raise DeckError(_("A deck's pictures are at most {limit} MiB in all.", limit=limit))
    return files


def _path_of(file: FileRef) -> str:
    return f"pictures/{file.sha256}{'.png' if file.name.lower().endswith('.png') else '.jpg'}"


def lacking(file: FileRef) -> Note:
    return Note("picture", _("The picture {name} is missing or damaged.", name=file.name))


def _too_large(limit: int) -> str:
    return _("It is larger than {limit} MiB.", limit=limit // MIB)


def _damaged(cause: object) -> DeckError:
    return DeckError(_("It is damaged ({cause}).", cause=cause))
