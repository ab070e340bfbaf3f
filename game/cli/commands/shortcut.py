"""`parlour shortcut`: add Parlour to the desktop or to Steam, or take it away."""

import argparse
from functools import partial

from game.cli import arguments, console, profiles
from game.cli.console import Failure
from game.desktop.launcher import ShortcutError
from game.desktop.shortcuts import PLACES
from game.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = arguments.Actions(parser).add
    add("show", _show, "say where there is a shortcut")
    for action in (
        add("add", partial(_change, wanted=True), "add or renew a shortcut"),
        add("remove", partial(_change, wanted=False), "take a shortcut away"),
    ):
        action.add_argument("place", choices=PLACES, help="desktop also opens parlour:// links")


def run(options: argparse.Namespace) -> int:
    profiles.open_profile()
    try:
        lines = options.action(options)
    except ShortcutError as error:
        raise Failure(str(error)) from None
    console.report(options.json, _added(), *lines)
    return 0


def _added() -> dict[str, bool]:
    return {name: place.is_added() for name, place in PLACES.items()}


def _show(options: argparse.Namespace) -> list[str]:
    rows = [(name, _("added") if there else _("not added")) for name, there in _added().items()]
    return console.columns(rows)


def _change(options: argparse.Namespace, *, wanted: bool) -> list[str]:
    return [PLACES[options.place].change(wanted)]
