"""`parlour identity`: show this profile's key, or take it to another device."""

import argparse
import sys
from pathlib import Path

from game.cli import arguments, console, profiles
from game.cli.arguments import PIPE
from game.cli.console import Failure
from game.i18n import _
from game.store import identity, keys
from game.store.profile import IDENTITY_FILE, Profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = arguments.Actions(parser).add
    add("show", _show, "print your name and your key's fingerprint")
    export = add("export", _export, "write your secret key to a new file")
    export.add_argument("file", type=Path, metavar="FILE", help="- is standard output")
    take = add("import", _import, "use an exported key, and keep the old one")
    take.add_argument("file", type=Path, metavar="FILE", help="- is standard input")


def run(options: argparse.Namespace) -> int:
    try:
        options.action(profiles.open_profile(with_key=True), options)
    except identity.IdentityError as error:
        raise Failure(str(error)) from None
    return 0


def _show(profile: Profile, options: argparse.Namespace) -> None:
    facts = _as_json(profile)
    labels = {"name": _("Name"), "fingerprint": _("Fingerprint"), "path": _("File")}
    rows = [(label, facts[key]) for key, label in labels.items()]
    console.report(options.json, facts, *console.columns(rows))


def _export(profile: Profile, options: argparse.Namespace) -> None:
    if options.file != PIPE:
        keys.export_key(profile, options.file)
        facts = _as_json(profile) | {"path": str(options.file.absolute())}
        console.report(options.json, facts, _("Your key is saved in {path}.", path=options.file))
    elif options.json:
        raise Failure("--json: a key that is exported to a pipe is not JSON")
    else:
        console.say(*identity.encode(profile.identity.to_bytes()).splitlines())
    console.warn(_(keys.EXPORT_WARNING))


def _import(profile: Profile, options: argparse.Namespace) -> None:
    if options.file == PIPE:
        secret = identity.decode_bytes(sys.stdin.buffer.read(identity.MAX_BYTES))
    else:
        secret = keys.read_key(options.file)
    words, facts = keys.import_words(keys.import_key(profile, secret)), _as_json(profile)
    mark = _("Fingerprint: {fingerprint}", fingerprint=facts["fingerprint"])
    console.report(options.json, facts, words, mark)


def _as_json(profile: Profile) -> dict[str, str]:
    key, path = profile.identity.key, profile.folder / IDENTITY_FILE
    mark = identity.fingerprint(key)
    return {"name": profile.name, "fingerprint": mark, "key": key.hex(), "path": str(path)}
