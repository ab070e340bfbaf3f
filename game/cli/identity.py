"""`parlour identity`: show this profile's key, or take it to another device."""

import argparse
import sys
from pathlib import Path

from game.cli import common, console
from game.cli.console import Failure
from game.i18n import _
from game.store import identity, keys
from game.store.profile import IDENTITY_FILE, Profile

PIPE = Path("-")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(action=_show, json=False)
    add = parser.add_subparsers(metavar="ACTION").add_parser
    show = add("show", help="print your name and your key's fingerprint")
    show.add_argument("--json", action="store_true", help="print one JSON object")
    export = add("export", help="write your secret key to a new file")
    export.add_argument("file", type=Path, metavar="FILE", help="- is standard output")
    export.set_defaults(action=_export)
    take = add("import", help="use an exported key, and keep the old one")
    take.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    take.set_defaults(action=_import)


def run(options: argparse.Namespace) -> int:
    try:
        options.action(common.open_profile(with_key=True), options)
    except identity.IdentityError as error:
        raise Failure(str(error)) from None
    return 0


def _show(profile: Profile, options: argparse.Namespace) -> None:
    key, path = profile.identity.key, profile.folder / IDENTITY_FILE
    mark = identity.fingerprint(key)
    if options.json:
        shown = {"name": profile.name, "fingerprint": mark, "key": key.hex(), "file": str(path)}
        console.say_json(shown)
    else:
        rows = [(_("Name"), profile.name), (_("Fingerprint"), mark), (_("File"), path)]
        console.say(*console.columns(rows))


def _export(profile: Profile, options: argparse.Namespace) -> None:
    if options.file == PIPE:
        console.say(*identity.encode(profile.identity.to_bytes()).splitlines())
    else:
        keys.export_key(profile, options.file)
        console.say(_("Your key is saved in {path}.", path=options.file))
    console.warn(_(keys.EXPORT_WARNING))


def _import(profile: Profile, options: argparse.Namespace) -> None:
    if options.file == PIPE:
        secret = identity.decode_bytes(sys.stdin.buffer.read(identity.MAX_BYTES))
    else:
        secret = keys.read_key(options.file)
    console.say(keys.import_words(keys.import_key(profile, secret)))
    mark = identity.fingerprint(profile.identity.key)
    console.say(_("Fingerprint: {fingerprint}", fingerprint=mark))
