"""Taking a player's key to another device: exporting it, and importing one in its place."""

import itertools
from pathlib import Path

from game.i18n import N_, _
from game.store import identity
from game.store.files import create_atomically, write_atomically
from game.store.games.journals import Journals
from game.store.identity import IdentityError
from game.store.profile import IDENTITY_FILE, Profile

EXPORT_WARNING = N_(
    "Whoever has your key can take your seats and see your hands. "
    "Use it only on your own devices, and never send it to anyone."
)


def export_key(profile: Profile, path: Path) -> None:
    """Write the key to a new file that only its owner can read. Raises `IdentityError`."""
    try:
        create_atomically(path, identity.encode(profile.identity.to_bytes()).encode())
    except FileExistsError:
        raise IdentityError(_("{path} is already there. Choose another name.", path=path)) from None
    except OSError as error:
        raise _failed(N_("{path} cannot be written: {cause}."), path, error) from None


def read_key(path: Path) -> bytes:
    """The secret in an exported file. Raises `IdentityError`."""
    try:
        return identity.read(path)
    except OSError as error:
        raise _failed(N_("{path} cannot be read: {cause}."), path, error) from None


def import_obstacle(profile: Profile) -> str | None:
    """Why the key must stay as it is for now: the seat in an unfinished game belongs to it."""
    if any(game.opens for game in Journals(profile.folder).unfinished()):
        return _("An unfinished game needs your present key. Finish or discard it first.")
    return None


def import_key(profile: Profile, secret: bytes) -> Path | None:
    """Use this key from now on, and return where the old one is kept: None if it is the same.

    Raises `IdentityError`, and the key is then unchanged.
    """
    old = profile.identity.to_bytes()
    if secret == old:
        return None
    if obstacle := import_obstacle(profile):
        raise IdentityError(obstacle)
    names = (profile.folder / f"identity-old-{n}.key" for n in itertools.count(1))
    kept, path = next(name for name in names if not name.exists()), profile.folder / IDENTITY_FILE
    export_key(profile, kept)
    try:
        write_atomically(path, identity.encode(secret).encode())
    except OSError as error:
        raise _failed(N_("{path} cannot be written: {cause}."), path, error) from None
    del profile.identity
    return kept


def import_words(kept: Path | None) -> str:
    if kept is None:
        return _("That is already your key.")
    return _("The key is imported. Your old one is kept in {path}.", path=kept)


def _failed(message: str, path: Path, error: OSError) -> IdentityError:
    return IdentityError(_(message, path=path, cause=error.strerror or error))
