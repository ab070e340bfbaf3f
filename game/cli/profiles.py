"""The player's profile, as a command opens it."""

from game import i18n
from game.cli import console
from game.cli.console import Failure
from game.i18n import _
from game.store.profile import SETTINGS_FILE, Profile


def open_profile(*, with_key: bool = False) -> Profile:
    """The player's profile, with its language in force and its notices printed."""
    profile = Profile()
    use_language(profile)
    if with_key:
        profile.identity  # noqa: B018 - loading it may bring a notice
    console.warn(*profile.take_notices())
    return profile


def use_language(profile: Profile) -> None:
    try:
        i18n.set_language(profile.settings.language or i18n.system_language())
    except i18n.LanguageError as error:
        console.warn(str(error))


def need_network(profile: Profile) -> None:
    if not profile.settings.networking:
        path = profile.folder / SETTINGS_FILE
        raise Failure(_('Networking is off. Set "networking" to true in {path}.', path=path))
