"""Downloading the bulk data. A process of its own indexes it, so that no frame waits for that."""

import gzip
import io
import multiprocessing
import signal
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

import httpx

from engine.mods.bundle import MIB
from game.i18n import _
from game.store.cards import client, shelf
from game.store.cards.bulk import KINDS, Edition
from game.store.cards.catalogue import Catalogue
from game.store.cards.printing import Printing, read_printing
from game.store.cards.service import Service, Unavailable
from game.store.files import replace_file
from game.store.locks import FileLock, Locked

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_LINE_BYTES = 1 * MIB
MAX_UNPACKED_BYTES = 16 * 1024 * MIB
MAX_FAULTS_AT_FIRST = 100
MAX_FAULTY_SHARE = 0.01
LINES_A_REPORT = 500
GLANCE_SECONDS = 0.1
_GZIP = b"\x1f\x8b"


class Downloaded(NamedTuple):
    received: int
    size: int
    """In bytes, or 0 if the service did not say."""
    cards: int


class Update(NamedTuple):
    edition: Edition
    is_new: bool


def update_bulk(
    catalogue: Catalogue,
    kind: str | None = None,
    progress: Callable[[Downloaded], object] = lambda step: None,
    stop: threading.Event | None = None,
) -> Update:
    """Fetch one of `KINDS`, by default the one that is held. It waits until that is done.

    Raises `Unavailable`, and then the data that was held is as it was.
    """
    held = catalogue.bulk.edition()
    kind = kind or (held.kind if held and held.kind in KINDS else "cards")
    asking = catalogue.client()
    file = next((it for it in asking.bulk_files() if it.type == KINDS[kind]), None)
    if file is None or not file.jsonl_download_uri:
        raise _failed(f"the service gives no jsonl_download_uri for {KINDS[kind]}")
    if not asking.service.serves(file.jsonl_download_uri):
        raise _failed("the file is on a host that is not the service's")
    is_latest = held and file.updated_at and (held.kind, held.updated) == (kind, file.updated_at)
    if held and is_latest and catalogue.bulk.is_sound():
        return Update(held, is_new=False)
    path = catalogue.bulk.path
    try:
        lock = FileLock(path.with_suffix(".lock"))
    except Locked:
        raise _failed("another update is running") from None
    draft = path.with_suffix(".draft")
    try:
        draft.unlink(missing_ok=True)
        job = _Job(asking.service, file.jsonl_download_uri, draft, kind, file.updated_at)
        edition = _run_apart(job, progress, stop or threading.Event())
        replace_file(draft, path)
    except OSError as error:
        raise _failed(error.strerror or error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
        lock.release()
    return Update(edition, is_new=True)


def _failed(cause: object) -> Unavailable:
    return Unavailable(_("The bulk card data stays as it was: {cause}.", cause=cause))


class _Job(NamedTuple):
    service: Service
    address: str
    draft: Path
    kind: str
    updated: str


def _run_apart(
    job: _Job, progress: Callable[[Downloaded], object], stop: threading.Event
) -> Edition:
    # A fork would copy the threads' locks, and the window.
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=_serve, args=[job, far_end], name="cards", daemon=True)
    with far_end:
        process.start()
    try:
        while not stop.is_set():
            match pipe.recv() if pipe.poll(GLANCE_SECONDS) else None:
                case Downloaded() as step:
                    progress(step)
                case Edition() as edition:
                    return edition
                case str(cause):
                    raise _failed(cause)
        raise _failed("the update was stopped")
    except EOFError:
        raise _failed("the update ended early") from None
    finally:
        pipe.close()
        process.kill()
        process.join()


def _serve(job: _Job, pipe: Connection) -> None:
    # Ctrl+C reaches the whole process group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    outcome: Edition | str
    try:
        outcome = _download(job, pipe.send)
    except EOFError:
        outcome = "the file is cut short"
    except (httpx.HTTPError, OSError, ValueError, sqlite3.Error, zlib.error) as error:
        outcome = str(error).rstrip(".") or type(error).__name__
    with suppress(OSError):
        pipe.send(outcome)


def _download(job: _Job, tell: Callable[[Downloaded], object]) -> Edition:
    with client.connect(job.service) as http, http.stream("GET", job.address) as response:
        if not response.is_success:
            raise ValueError(f"HTTP {response.status_code}")
        size = int(response.headers.get("Content-Length", 0))
        reading = _Reading(_unpacked(response.iter_bytes()))

        def report() -> None:
            tell(Downloaded(response.num_bytes_downloaded, size, reading.cards))

        with closing(sqlite3.connect(job.draft)) as database:
            # A draft that fails is thrown away, so it needs no journal.
            database.executescript("PRAGMA journal_mode = OFF;" + shelf.TABLES)
            shelf.shelve(database, reading.printings(report))
            database.executescript(shelf.INDEXES)
            edition = Edition(job.kind, job.updated, reading.cards, reading.skipped)
            with database:
                database.execute("CREATE TABLE edition (kind, updated, cards, skipped)")
                database.execute("INSERT INTO edition VALUES (?, ?, ?, ?)", edition)
    return edition


class _Reading:
    """JSON Lines, a card to each. A few that cannot be read are skipped, and many are a fault."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile) -> None:
        self._file = file
        self.cards = self.skipped = 0

    def printings(self, report: Callable[[], None]) -> Iterator[Printing]:
        unpacked = 0
        while line := self._file.readline(MAX_LINE_BYTES + 1):
            unpacked += len(line)
            if len(line) > MAX_LINE_BYTES or unpacked > MAX_UNPACKED_BYTES:
                raise ValueError("the file, or a line of it, is too long")
            if printing := read_printing(line):
                self.cards += 1
                yield printing
                if self.cards % LINES_A_REPORT == 0:
                    report()
            elif line.strip():
                self.skipped += 1
                if self.skipped > MAX_FAULTS_AT_FIRST + self.cards:
                    break
        if not self.cards or self.skipped > max(1, self.cards * MAX_FAULTY_SHARE):
            raise ValueError("the file is not cards in JSON Lines")
        report()


class _Stream(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._rest = pieces, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        self._rest = self._rest or next(self._pieces, b"")
        piece, self._rest = self._rest[: len(view)], self._rest[len(view) :]
        view[: len(piece)] = piece
        return len(piece)


def _unpacked(pieces: Iterator[bytes]) -> IO[bytes] | gzip.GzipFile:
    """A server may call the gzip an encoding, and then it has been undone already."""
    file = io.BufferedReader(_Stream(pieces))
    return gzip.GzipFile(fileobj=file) if file.peek(1)[:1] == _GZIP[:1] else file
