"""One file for each deck, so that a damaged one never costs another."""

import itertools
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine.cardtable.decks.legality import infer_format
from engine.cardtable.model.cards import Deck, name_key
from engine.cardtable.model.content import Content
from engine.files import Digest, FileRef, digest_of, files_in
from engine.mods.art import ArtError, open_picture
from engine.mods.bundle import MAX_PICTURE_BYTES
from engine.mods.problems import did_you_mean, quoted
from game.decks import package
from game.decks.listing import Listed
from game.decks.marks import Marks, read_marks, write_marks
from game.decks.problems import DeckError
from game.decks.sets import CardSets
from game.i18n import _
from game.store.document import NewerFormat
from game.store.files import create_atomically, read_limited, set_aside, write_atomically
from game.store.mods import vetting
from game.store.mods.cache import file_cache
from game.store.profile import Profile

FOLDER = "decks"
MARKS_FILE = "deck-marks.json"
MAX_STEM = 48
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
"""Windows has no file of these names."""


class Library:
    """A change that cannot be made raises `DeckError`. What cannot be read gives a notice."""

    def __init__(
        self, profile: Profile, table: Content | None = None, now: Callable[[], float] = time.time
    ) -> None:
        self.profile, self.sets, self._now = profile, CardSets(table), now
        self.folder = profile.folder / FOLDER
        self._marks_file = profile.folder / MARKS_FILE
        self._notices: dict[str, None] = {}
        self._read_before: dict[Path, tuple[tuple[int, ...], Deck]] = {}
        self._listed: dict[str, Listed] = {}

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, {}
        return list(notices)

    def decks(self) -> list[Listed]:
        """The player's decks, then those of mods."""
        marks = self._marks() or {}
        found = [(deck.id, "", deck) for deck in self._own()]
        found += [(ref, mod, deck) for ref, (mod, deck) in self.sets.decks.items()]
        self._listed = {
            ref: self._listing(ref, mod, deck, marks.get(ref, Marks())) for ref, mod, deck in found
        }
        return list(self._listed.values())

    def find(self, wanted: str) -> Listed:
        """By its ref, or else by its name however that is typed. The player's own comes first."""
        decks, key = self.decks(), name_key(wanted)
        named = [it for it in decks if key in (name_key(it.deck.name), it.deck.id)]
        found = (
            [it for it in decks if it.ref == wanted] or [it for it in named if not it.mod] or named
        )
        if len(found) > 1:
            refs = ", ".join(it.ref for it in found)
            raise DeckError(
                _("Several decks are called {name}: {refs}.", name=quoted(wanted), refs=refs)
            )
        if not found:
            missing = _("No deck or file is called {name}", name=quoted(wanted))
            hint = did_you_mean(wanted, (it.ref for it in decks))
            raise DeckError("\n".join([*self.take_notices(), missing + (hint or ".")]))
        return found[0]

    def add(self, deck: Deck, pictures: Mapping[Digest, bytes] | None = None) -> Deck:
        """Keep a deck under a new id, beside any other of its name."""
        stem = "-".join(re.findall("[a-z0-9]+", name_key(deck.name)))[:MAX_STEM].strip("-")
        stem = f"deck-{stem}".strip("-") if not stem or _DEVICES.fullmatch(stem) else stem
        with self._writing():
            self._keep_pictures(deck, pictures or {})
            self.folder.mkdir(parents=True, exist_ok=True)
            for id in itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2))):
                kept = replace(deck, id=id)
                with suppress(FileExistsError):
                    if not self._path(id).exists():
                        create_atomically(self._path(id), package.encode(kept))
                        break
        self._set_marks(kept.id, lambda _old: Marks(added=self._now()))
        return kept

    def save(self, deck: Deck, pictures: Mapping[Digest, bytes] | None = None) -> Deck:
        """Replace the player's deck of this id. To keep an edit of a mod's deck, `add` it."""
        with self._writing():
            path = self._existing(deck.id)
            self._keep_pictures(deck, pictures or {})
            write_atomically(path, package.encode(deck))
        self._read_before.pop(path, None)
        return deck

    def keep_copy(self, ref: str) -> Path:
        """Write a deck as a package in `removed/`, from which it can be imported again."""
        with self._writing():
            data, _notes = package.pack(self._read(self._existing(ref)), self.picture)
            kept = self.folder / "removed" / f"{ref}-{digest_of(data)[:8]}{package.SUFFIX}"
            write_atomically(kept, data)
        return kept

    def remove(self, ref: str) -> Path:
        """Returns where its copy is."""
        kept = self.keep_copy(ref)
        with self._writing():
            self._path(ref).unlink()
        return kept

    def mark(self, ref: str, **values: object) -> None:
        """`mark(ref, favourite=True)`, for any field of `Marks`."""
        self._set_marks(ref, lambda old: msgspec.convert(msgspec.to_builtins(old) | values, Marks))

    def use(self, ref: str, list_name: str = "") -> None:
        self.mark(ref, last_used=self._now(), last_list=list_name)

    def set_tags(self, listed: Listed, *tags: str) -> None:
        tidy = {name_key(tag): " ".join(tag.split()) for tag in tags if tag.strip()}
        if listed.mod:
            self.mark(listed.ref, tags=tuple(tidy.values()))
        else:
            self.save(replace(listed.deck, tags=tuple(tidy.values())))

    def add_picture(self, path: Path) -> FileRef:
        """Keep a picture for a card, a back or a mat. It is never evicted."""
        try:
            data = read_limited(path, MAX_PICTURE_BYTES)
            # Its own name is left behind, as other players are sent the reference.
            name = "picture.png" if open_picture(data).format == "PNG" else "picture.jpg"
            if not vetting.is_sound(name, data):
                raise ArtError("it is damaged or cut short")
        except (OSError, ValueError) as error:
            raise DeckError(_unreadable(path, error)) from None
        file = FileRef.of(name, data)
        with self._writing():
            write_atomically(self._picture_path(file.sha256), data)
        file_cache(self.profile.folder).keep(data)
        return file

    def picture(self, sha256: Digest) -> bytes | None:
        return (
            self._own_picture(sha256)
            or file_cache(self.profile.folder).read(sha256)
            or self.sets.picture(sha256)
        )

    def with_usual_mat(self, deck: Deck) -> Deck:
        """A deck as it goes to a table, where the others see its mat."""
        return deck if deck.mat else replace(deck, mat=self.profile.settings.mat)

    def lend_pictures(self, deck: Deck, extra: Mapping[Digest, bytes] | None = None) -> None:
        """Put a deck's pictures where screens and tables look for them."""
        for file in files_in(deck):
            if data := (extra or {}).get(file.sha256) or self.picture(file.sha256):
                file_cache(self.profile.folder).keep(data)
            else:
                self._notices[package.lacking(file).text] = None

    def _listing(self, ref: str, mod: str, deck: Deck, marks: Marks) -> Listed:
        """The same one while nothing has changed, as it keeps what a search works out."""
        old = self._listed.get(ref)
        if old and old.deck is deck and old.marks == marks:
            return old
        return Listed(ref, deck, infer_format(deck, self.sets.formats), marks, mod)

    def _own(self) -> Iterator[Deck]:
        for path in sorted(self.folder.glob("[!.]*.json")):
            try:
                yield self._read(path)
            except (OSError, package.NewerDeck) as error:
                self._notices[_unreadable(path, error)] = None
            except ValueError as error:
                self._set_aside(path, error)

    def _read(self, path: Path) -> Deck:
        """Its file's name is its id, so that a file may be copied or renamed by hand."""
        status = path.stat()
        stamp = status.st_ino, status.st_mtime_ns, status.st_size
        if path not in self._read_before or self._read_before[path][0] != stamp:
            deck = package.decode(read_limited(path, package.MAX_DOCUMENT_BYTES))
            self._read_before[path] = stamp, replace(deck, id=path.stem)
        return self._read_before[path][1]

    def _path(self, id: str) -> Path:
        return self.folder / f"{id}.json"

    def _existing(self, id: str) -> Path:
        if (path := self._path(id)).parent != self.folder or ":" in id or not path.is_file():
            raise DeckError(_("{name} is not one of your own decks.", name=quoted(id)))
        return path

    def _picture_path(self, sha256: Digest) -> Path:
        return self.folder / "pictures" / sha256

    def _own_picture(self, sha256: Digest) -> bytes | None:
        with suppress(OSError, ValueError):
            data = read_limited(self._picture_path(sha256), MAX_PICTURE_BYTES)
            return data if digest_of(data) == sha256 else None
        return None

    def _keep_pictures(self, deck: Deck, pictures: Mapping[Digest, bytes]) -> None:
        for file in files_in(deck):
            if self._own_picture(file.sha256):
                continue
            if data := pictures.get(file.sha256) or self.picture(file.sha256):
                write_atomically(self._picture_path(file.sha256), data)

    def _marks(self) -> dict[str, Marks] | None:
        """None if their file must not be written over."""
        try:
            return read_marks(self._marks_file)
        except (OSError, NewerFormat) as error:
            self._notices[_unreadable(self._marks_file, error)] = None
        except ValueError as error:
            return {} if self._set_aside(self._marks_file, error) else None
        return None

    def _set_marks(self, ref: str, change: Callable[[Marks], Marks]) -> None:
        """A mark that cannot be kept is only a notice, as it must not stop a game."""
        if (marks := self._marks()) is None:
            return
        try:
            with self._writing():
                write_marks(self._marks_file, marks | {ref: change(marks.get(ref, Marks()))})
        except DeckError as error:
            self._notices[str(error)] = None

    def _set_aside(self, path: Path, cause: Exception) -> bool:
        notice, is_moved = _unreadable(path, cause), False
        with suppress(OSError):
            notice += " " + _("Moved to {path}.", path=set_aside(path))
            is_moved = True
        self._notices[notice] = None
        return is_moved

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = error.strerror or error
            text = _("Decks cannot be saved in {path} ({cause}).", path=self.folder, cause=cause)
            raise DeckError(text) from None


def _unreadable(path: Path, error: Exception) -> str:
    cause = getattr(error, "strerror", None) or str(error).rstrip(".")
    return _("{path} cannot be read ({cause}).", path=path, cause=cause)
