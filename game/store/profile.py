"""One player's settings and key. A disk that fails gives a notice, and the game goes on."""

import getpass
import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from game.i18n import N_, _
from game.store import home
from game.store import identity as identity_file
from game.store import settings as settings_file
from game.store.files import create_atomically, read_limited, set_aside, write_atomically
from game.store.friends import FriendBook
from game.store.settings import Settings, Stored
from net.limits import MAX_NAME_CHARACTERS

if TYPE_CHECKING:
    from net.transport.identity import Identity

SETTINGS_FILE = "settings.json"
IDENTITY_FILE = "identity.key"


class Profile:
    """The profile in a folder, by default `home()`. Nothing is written until something is new."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home()
        self._notices: list[tuple[str, dict[str, object]]] = []
        self._may_save = True
        self._stored = Stored()
        self._followers: list[Callable[[Settings], object]] = []
        self._load_settings()

    @property
    def settings(self) -> Settings:
        return self._stored.settings

    @property
    def name(self) -> str:
        """The player's chosen name or, until there is one, that of their account."""
        # A file that was edited by hand may hold control codes.
        shown = (" " if unicodedata.category(c) == "Cc" else c for c in self.settings.name)
        return unicodedata.normalize("NFC", "".join(shown)).strip() or _account_name()

    def change(self, **values: object) -> None:
        """Change settings and save them: `change(full_screen=False)`.

        Raises `ValueError`, and changes nothing, for a key or value that `Settings` does not allow.
        """
        settings = settings_file.changed(self.settings, values)
        if settings != self.settings:
            self._stored = self._stored._replace(settings=settings)
            self._save_settings()
            for follower in self._followers:
                follower(self.settings)

    def follow(self, apply: Callable[[Settings], object]) -> None:
        """Have `apply` called with the settings now, and after each change."""
        self._followers.append(apply)
        apply(self.settings)

    def take_notices(self) -> list[str]:
        """Translated sentences that the player should see, each given once."""
        notices, self._notices = self._notices, []
        of_friends = self.friends.take_notices() if "friends" in vars(self) else []
        return [_(message, **values) for message, values in notices] + of_friends

    @cached_property
    def friends(self) -> FriendBook:
        return FriendBook(self.folder)

    @cached_property
    def identity(self) -> "Identity":
        """This player's key, made on first use."""
        # Imported here because cryptography is slow to load, and many commands need no key.
        from net.transport.identity import Identity

        path = self.folder / IDENTITY_FILE
        fresh = Identity.generate()
        try:
            if (secret := self._read_secret(path)) is None:
                try:
                    text = identity_file.encode(fresh.to_bytes())
                    create_atomically(path, text.encode())
                except FileExistsError:
                    secret = self._read_secret(path)
        except OSError as error:
            self._notice(
                N_(
                    "Your key cannot be kept in {path} ({cause}), so tables will not know you "
                    "after you quit."
                ),
                path=path,
                cause=_cause(error),
            )
            return fresh
        return fresh if secret is None else Identity.from_bytes(secret)

    def _read_secret(self, path: Path) -> bytes | None:
        try:
            return identity_file.read(path)
        except FileNotFoundError:
            return None
        except identity_file.IdentityError as error:
            cause = str(error)
        kept = set_aside(path)
        self._notice(
            N_("Your key was damaged, so you have a new one. The old file is {path}. {cause}"),
            path=kept,
            cause=cause,
        )
        return None

    def _load_settings(self) -> None:
        path = self.folder / SETTINGS_FILE
        try:
            self._stored = settings_file.decode(read_limited(path, settings_file.MAX_FILE_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self._leave_alone(path, error)
        except ValueError as error:
            self._start_again(path, str(error))
        else:
            if faults := self._stored.faults:
                self._start_again(path, f"bad value for {', '.join(faults)}")

    def _start_again(self, path: Path, cause: str) -> None:
        try:
            kept = set_aside(path)
        except OSError:
            self._leave_alone(path, ValueError(cause))
            return
        self._notice(
            N_(
                "Some settings could not be read ({cause}) and are back to their defaults. "
                "The old file is {path}."
            ),
            cause=cause,
            path=kept,
        )
        self._save_settings()

    def _leave_alone(self, path: Path, error: Exception) -> None:
        """A file that could be neither read nor moved must not be written over."""
        self._may_save = False
        self._notice(
            N_("{path} cannot be read ({cause}), so changes to settings last until you quit."),
            path=path,
            cause=_cause(error),
        )

    def _save_settings(self) -> None:
        if not self._may_save:
            return
        try:
            write_atomically(self.folder / SETTINGS_FILE, settings_file.encode(self._stored))
        except OSError as error:
            self._notice(
                N_("Settings cannot be saved in {path} ({cause}), so they last until you quit."),
                path=self.folder,
                cause=_cause(error),
            )

    def _notice(self, message: str, **values: object) -> None:
        """Translated when it is taken, as the language is not known until settings are read."""
        if (message, values) not in self._notices:
            self._notices.append((message, values))


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _account_name() -> str:
    try:
        account = getpass.getuser()
    except (OSError, KeyError, ImportError):
        account = ""
    account = "".join(filter(str.isprintable, account)).strip()
    return (account[:1].upper() + account[1:])[:MAX_NAME_CHARACTERS] or _("Player")
