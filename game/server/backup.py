"""A server as one zip, made while it runs; and that zip as a server again."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec

from game.server.folder import CONFIG_FILE, DATABASE_FILE, LOCK_FILE, MODS_FOLDER
from game.store.locks import FileLock, Locked
from net import wire
from net.server.config import ConfigError
from net.server.database import APPLICATION_ID
from net.server.operating import bans

LABEL_FILE = "backup.json"
KEPT = (DATABASE_FILE, bans.FILE_NAME, CONFIG_FILE, MODS_FOLDER)
REPLACED = (*KEPT, f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm")
"""A log left beside the restored database would be played into it."""
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError)


class _Label(msgspec.Struct, frozen=True):
    version: Literal[1]
    parlour: str
    made: datetime


def back_up(folder: Path, target: Path) -> Path:
    """Into a new file, or a dated one in a folder. It appears whole. Raises `ConfigError`."""
    made = datetime.now(UTC).replace(microsecond=0)
    if target.is_dir():
        target /= f"parlour-{made:%Y%m%d-%H%M%S}.zip"
    if target.exists():
        raise ConfigError(f"{target} exists already. Name a new file, or a folder.")
    try:
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as scratch:
            copy, packed = Path(scratch, DATABASE_FILE), Path(scratch, "zip")
            with _opened(folder / DATABASE_FILE) as live:
                live.execute("VACUUM INTO ?", [str(copy)])
            _check(copy)
            packed.touch(0o600)
            with packed.open("wb") as stream:
                with zipfile.ZipFile(
                    stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
                ) as archive:
                    archive.writestr(LABEL_FILE, msgspec.json.encode(_Label(1, wire.VERSION, made)))
                    archive.write(copy, DATABASE_FILE)
                    for path in _other_files(folder):
                        archive.write(path, path.relative_to(folder))
                stream.flush()
                os.fsync(stream.fileno())
            packed.replace(target)
    except OSError as error:
        raise ConfigError(f"{target} cannot be made: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise ConfigError(f"{folder / DATABASE_FILE} cannot be copied: {error}.") from None
    return target


def restore(folder: Path, source: Path) -> Path | None:
    """Returns where what was there has gone, if anything was. Raises `ConfigError`."""
    try:
        with zipfile.ZipFile(source) as archive:
            msgspec.json.decode(archive.read(LABEL_FILE), type=_Label)
            folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(folder / LOCK_FILE)
            try:
                return _unpack(archive, folder)
            finally:
                lock.release()
    except Locked:
        raise ConfigError(f"A server is running in {folder}. Stop it first.") from None
    except OSError as error:
        raise ConfigError(f"{error.filename or folder} cannot be used: {error.strerror}.") from None
    except msgspec.DecodeError:
        raise ConfigError(f"{source} is damaged, or was made by a newer Parlour.") from None
    except (*_ZIP_ERRORS, sqlite3.Error, bans.BanError):
        raise ConfigError(f"{source} is damaged, or is not a server’s backup.") from None


def _unpack(archive: zipfile.ZipFile, folder: Path) -> Path | None:
    members = [each for each in archive.infolist() if each.filename.split("/")[0] in KEPT]
    if sum(each.file_size for each in members) > shutil.disk_usage(folder).free:
        raise ConfigError(f"{folder} has too little room for that backup.")
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=folder) as scratch:
        archive.extractall(scratch, members)
        _check(Path(scratch, DATABASE_FILE))
        bans.read_bans(Path(scratch, bans.FILE_NAME))
        Path(scratch, DATABASE_FILE).chmod(0o600)
        aside = _set_aside(folder)
        for path in list(Path(scratch).iterdir()):
            path.replace(folder / path.name)
    return aside


def _set_aside(folder: Path) -> Path | None:
    if not (present := [name for name in REPLACED if (folder / name).exists()]):
        return None
    prefix = f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
    aside = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
    for name in present:
        (folder / name).replace(aside / name)
    return aside


def _other_files(folder: Path) -> Iterator[Path]:
    yield from (path for name in (bans.FILE_NAME, CONFIG_FILE) if (path := folder / name).is_file())
    for parent, _folders, names in os.walk(folder / MODS_FOLDER, followlinks=True):
        yield from (path for name in sorted(names) if (path := Path(parent, name)).is_file())


def _opened(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    """It is never created. Under the write-ahead log, a reader makes no writer wait."""
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True))


def _check(path: Path) -> None:
    with _opened(path) as db:
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise sqlite3.DatabaseError("it is not a Parlour server's")
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
