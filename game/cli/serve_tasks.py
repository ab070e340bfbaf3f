"""`parlour serve TASK`: what an operator does to a server's folder. Each raises `ConfigError`."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from game.cli import console
from game.server import backup
from game.server.folder import DATABASE_FILE, folder_of
from game.store.files import write_atomically
from game.store.locks import FileLock, Locked
from net.server.config import Config, ConfigError
from net.server.operating import bans
from net.server.operating.bans import Ban, BanError
from net.table.lobby import tidy

UNITS = {"m": 60, "h": 60 * 60, "d": 24 * 60 * 60, "w": 7 * 24 * 60 * 60}
BANS_LOCK = "bans.lock"


def back_up(config: Config, words: Sequence[str]) -> int:
    target = Path(_only(words, "backup FILE|FOLDER")).expanduser()
    console.say(f"Backed up to {backup.back_up(_served_folder(config), target)}")
    return 0


def restore(config: Config, words: Sequence[str]) -> int:
    folder = folder_of(config)
    aside = backup.restore(folder, Path(_only(words, "restore FILE")).expanduser())
    console.say(f"Restored to {folder}", *([f"What was there is in {aside}"] if aside else []))
    return 0


def ban(config: Config, words: Sequence[str]) -> int:
    first, *rest = words or [_only(words, "ban KEY|ADDRESS [7d] [REASON]")]
    date, until = int(time.time()), None
    if rest and rest[0][:1].isdigit():
        if not (length := re.fullmatch(r"([1-9][0-9]{0,4})([mhdw])", rest[0].lower())):
            raise ConfigError(f"{rest[0]!r} is not a length of time. Write 30m, 12h, 7d or 2w.")
        until, rest = date + int(length[1]) * UNITS[length[2]], rest[1:]
    with _changing(config) as listed:
        new = Ban(bans.spell_target(first), date, until, tidy(" ".join(rest)))
        listed[new.target] = new
    console.say(f"Banned {new.target} {_term(new)}.")
    return 0


def unban(config: Config, words: Sequence[str]) -> int:
    with _changing(config) as listed:
        target = bans.spell_target(_only(words, "unban KEY|ADDRESS"))
        if listed.pop(target, None) is None:
            raise ConfigError(f"{target} is not on the list. See `parlour serve bans`.")
    console.say(f"Lifted the ban on {target}.")
    return 0


def list_bans(config: Config, words: Sequence[str]) -> int:
    if words:
        raise ConfigError("Write it like this: parlour serve bans")
    listed = _in_force(_served_folder(config)).values()
    rows = [(each.target, _term(each), each.reason) for each in listed]
    console.say(*(console.columns(rows) if rows else ["Nobody is banned."]))
    return 0


def _only(words: Sequence[str], usage: str) -> str:
    if len(words) != 1:
        raise ConfigError(f"Write it like this: parlour serve {usage}")
    return words[0]


def _served_folder(config: Config) -> Path:
    """So that a forgotten flag cannot ban someone from a server that does not exist."""
    folder = folder_of(config)
    try:
        (folder / DATABASE_FILE).stat()
    except PermissionError:
        raise ConfigError(f"{folder} is closed to you. Run this as the server’s user.") from None
    except OSError:
        raise ConfigError(f"No server has run in {folder}. Give its --data or --config.") from None
    return folder


def _in_force(folder: Path) -> dict[str, Ban]:
    try:
        listed = bans.read_bans(folder / bans.FILE_NAME)
    except BanError as error:
        raise ConfigError(str(error)) from None
    return {each.target: each for each in listed if each.holds(time.time())}


@contextmanager
def _changing(config: Config) -> Iterator[dict[str, Ban]]:
    folder = _served_folder(config)
    try:
        lock = FileLock(folder / BANS_LOCK)
        try:
            yield (listed := _in_force(folder))
            write_atomically(folder / bans.FILE_NAME, bans.encode_bans(list(listed.values())))
        finally:
            lock.release()
    except Locked:
        raise ConfigError("Another command is changing the bans. Try again.") from None
    except BanError as error:
        raise ConfigError(str(error)) from None
    except OSError as error:
        raise ConfigError(f"The bans in {folder} cannot be changed: {error.strerror}.") from None


def _term(ban: Ban) -> str:
    if ban.until is None:
        return "for good"
    return time.strftime("until %Y-%m-%d %H:%M UTC", time.gmtime(ban.until))
