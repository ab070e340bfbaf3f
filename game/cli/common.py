"""What commands share that needs no game, and so is quick to import."""

import argparse
from collections.abc import Callable

from game import i18n
from game.cli import console
from game.cli.console import Failure
from game.i18n import _
from game.store.profile import SETTINGS_FILE, Profile


def seconds(most: float) -> Callable[[str], float]:
    """An argument type: a time, which may have a fraction."""

    def read(text: str) -> float:
        try:
            if 0 <= (value := float(text)) <= most:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds from 0 to {most:g}")

    return read


def actions_of(parser: argparse.ArgumentParser) -> Callable[..., Callable[..., object]]:
    """`action(name, act, summary)` adds one that has `--json`, and gives its `add_argument`."""
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, act: Callable[..., object], summary: str) -> Callable[..., object]:
        own = actions.add_parser(name, help=summary, description=summary)
        own.add_argument("--json", action="store_true", help="print JSON")
        own.set_defaults(action=act)
        return own.add_argument

    return action


def open_profile(*, with_key: bool = False) -> Profile:
    """The player's profile, with its language in force and its notices printed."""
    profile = Profile()
    use_language(profile)
    if with_key:
        profile.identity  # noqa: B018 - loading it may bring a notice
    for notice in profile.take_notices():
        console.warn(notice)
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
