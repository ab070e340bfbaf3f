"""`parlour mod`: make, check, preview, pack and install mods."""

import argparse
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from engine.games import MOD_FORMATS
from engine.mods.problems import ModError
from game.cli import arguments, console, profiles
from game.cli.commands.mod import reports
from game.cli.console import Failure
from game.i18n import _
from game.store.mods import authoring, installing, library
from game.store.profile import Profile

MOD_HELP = "a folder, a zip, or the id of an installed mod"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = arguments.Actions(parser).add
    add = action(
        "new", _new, "start a mod: a small board or card set that plays at once"
    ).add_argument
    add("folder", type=Path, metavar="FOLDER", help="a new or empty folder; it gives the id")
    add("--game", choices=list(MOD_FORMATS), default=next(iter(MOD_FORMATS)))
    add("--name", help="what players see (default: the folder's name)")
    add("--author", help="default: your name")
    add = action("check", _check, "show a mod's errors, warnings and overrides").add_argument
    add("mods", nargs="*", default=["."], metavar="MOD", help=f"{MOD_HELP}; several are stacked")
    add("--strict", action="store_true", help="fail on a warning too")
    add = action("preview", _preview, "show a mod in a window that follows each save").add_argument
    add("mod", nargs="?", default=".", metavar="MOD", help=MOD_HELP)
    add = action("list", _list, "show the installed mods, and why any is broken").add_argument
    add("--game", choices=list(MOD_FORMATS), help="only this game's")
    add = action("pack", _pack, "check a mod and write it as a zip").add_argument
    add("mod", nargs="?", default=".", metavar="MOD", help=MOD_HELP)
    add("-o", "--output", type=Path, default=Path(), help="a zip, or a folder for ID-VERSION.zip")
    add = action("install", _install, "check a mod and copy it into your profile").add_argument
    add("source", type=Path, metavar="PATH", help="a folder or a zip")
    add("--force", action="store_true", help="install it even if it has errors")
    add = action(
        "remove", _remove, "move an installed mod to removed-mods in your profile"
    ).add_argument
    add("mod", metavar="MOD", help="its id, or its path")
    add = action(
        "schemas", _schemas, "write or renew the JSON Schemas in a mod's folder"
    ).add_argument
    add("mod", nargs="?", default=".", metavar="MOD", help="a folder, or an installed one's id")


def run(options: argparse.Namespace) -> int:
    try:
        return int(options.action(options, profiles.open_profile()))
    except ModError as error:
        if options.json:
            console.say_json({"ok": False, "problems": reports.problems_json(error.problems)})
        raise Failure(str(error)) from None


def _new(options: argparse.Namespace, profile: Profile) -> int:
    folder = authoring.create_mod(
        options.name or options.folder.resolve().name,
        options.game,
        options.author or profile.name,
        options.folder,
    )
    return _done(
        options,
        {"path": str(folder.absolute())},
        _("Made {path}. Edit its files, then:", path=folder),
        *reports.next_steps(folder, options.game),
    )


def _check(options: argparse.Namespace, profile: Profile) -> int:
    try:
        loaded = library.check_mod(*library.find_mods(options.mods))
    except ModError as error:
        if options.json:
            raise
        console.warn(*map(str, error.problems), reports.tally(error.problems))
        return 1
    ok = not (options.strict and loaded.warnings)
    if options.json:
        console.say_json({"ok": ok, **reports.loaded_json(loaded)})
    else:
        console.warn(*map(str, loaded.warnings))
        console.say(*map(str, loaded.overrides), *reports.summary(loaded))
    return 0 if ok else 1


def _preview(options: argparse.Namespace, profile: Profile) -> int:
    path = library.path_of(options.mod).resolve()
    mod = library.find_mod(path)
    if mod.manifest.game not in MOD_FORMATS:
        library.check_mod(mod)  # It says which games there are.
    from game.stage.display import DisplayError, display_problem

    if problem := display_problem():
        raise Failure(problem)
    from game import launch
    from game.screens.mods.preview import preview_alone

    try:
        launch.run(
            windowed=True, profile=profile, opening=partial(preview_alone, mod.manifest, path)
        )
    except DisplayError as error:
        raise Failure(str(error)) from None
    return _done(options, {"path": str(path)})


def _list(options: argparse.Namespace, profile: Profile) -> int:
    listings = library.list_mods(options.game)
    enabled = {ref for refs in profile.settings.mods.values() for ref in refs}
    if options.json:
        console.say_json([reports.listing_json(one, one.ref in enabled) for one in listings])
    else:
        console.say(*reports.table(listings, enabled))
        console.say("", _("Your mods go in {path}.", path=library.mods_folder()))
    return 0


def _pack(options: argparse.Namespace, profile: Profile) -> int:
    mod = library.find_mod(options.mod)
    console.warn(*map(str, library.check_mod(mod).warnings))
    path = authoring.pack_mod(mod, options.output)
    return _done(options, {"path": str(path.absolute())}, _("Wrote {path}.", path=path))


def _install(options: argparse.Namespace, profile: Profile) -> int:
    installed = installing.install_mod(options.source, even_broken=options.force)
    listing, old = installed.listing, installed.replaced
    console.warn(*map(str, listing.problems))
    if installed.new:
        lines = [_("Installed {name} as {path}.", name=listing.title, path=listing.path)]
    else:
        lines = [_("{name} is already installed as {path}.", name=listing.title, path=listing.path)]
    if old:
        lines.append(_("The copy that it replaces is now {path}.", path=old))
    if listing.ref == str(listing.path):
        lines.append(_("Another mod has the same id, so choose this one by its path."))
    facts = {"ref": listing.ref, "path": str(listing.path), "new": installed.new}
    return _done(options, facts | {"replaced": str(old) if old else None}, *lines)


def _remove(options: argparse.Namespace, profile: Profile) -> int:
    path = installing.remove_mod(library.path_of(options.mod))
    return _done(options, {"path": str(path)}, _("Moved to {path}.", path=path))


def _schemas(options: argparse.Namespace, profile: Profile) -> int:
    path = authoring.write_schemas(library.path_of(options.mod))
    return _done(options, {"path": str(path.absolute())}, _("Wrote {path}.", path=path))


def _done(options: argparse.Namespace, facts: Mapping[str, object], *lines: str) -> int:
    console.report(options.json, {"ok": True, **facts}, *lines)
    return 0
