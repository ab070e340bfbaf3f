"""`parlour deck`: read deck lists, and keep a library of them."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from engine.cardtable.decks.legality import check_deck, infer_format
from engine.cardtable.model.cards import Deck, Section, name_key
from game.cli import arguments, console, profiles
from game.cli.arguments import PIPE
from game.cli.console import Failure
from game.decks import bringing, package
from game.decks.arena import arena_text
from game.decks.filling import filled
from game.decks.library import Library
from game.decks.listing import ORDERS, Listed, Query, search
from game.decks.problems import DeckError
from game.decks.reading import Reading, read_deck, read_file, totals
from game.i18n import _
from game.render.lines import printable
from game.store.cards.catalogue import Catalogue
from game.store.files import create_atomically, write_atomically
from game.words.decks import SECTIONS, fault_text

FILE_HELP = "a deck list or a package; - is standard input"
DECK_HELP = "its id or name, as `deck list` shows it"
_ZONES: tuple[Section, ...] = ("main", "sideboard", "commander")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = arguments.Actions(parser).add
    add = action(
        "read", _read, "show what a file holds, with no network and no change"
    ).add_argument
    add("file", type=Path, metavar="FILE", help=FILE_HELP)
    add("--details", action="store_true", help="add the name, notes and other sections to the JSON")
    add = action(
        "import", _import, "look up a file's cards and keep it in your library"
    ).add_argument
    add("file", type=Path, metavar="FILE", help=FILE_HELP)
    add("--name", help="default: its title, or the file's name")
    add("--commander", action="append", metavar="CARD", help="repeat it for a pair")
    add("--format", metavar="ID", help="default: the format that it fits")
    add("--tag", action="append", default=[], help="may be repeated")
    add("--replace", action="store_true", help="replace your deck of the same name")
    add("--offline", action="store_true", help="use only the card data on this device")
    add = action("export", _export, "write a deck as Arena text, or as a package").add_argument
    add("deck", metavar="DECK", help=DECK_HELP)
    add("file", nargs="?", type=Path, default=PIPE, metavar="FILE", help="default: print it")
    add("--package", action="store_true", help=f"with lists and pictures, as for {package.SUFFIX}")
    add("--force", action="store_true", help="replace FILE if it exists")
    add = action("list", _list, "show your decks and those of your mods").add_argument
    add("words", nargs="*", metavar="WORD", help="in a deck's name, tags or cards")
    add("--format", default="", metavar="ID", help="only this format's")
    add("--tag", action="append", default=[], help="only those with this tag")
    add("--sort", choices=list(ORDERS), default="name")
    add = action(
        "remove", _remove, "move one of your decks to decks/removed in your profile"
    ).add_argument
    add("deck", metavar="DECK", help=DECK_HELP)


def run(options: argparse.Namespace) -> int:
    library = Library(profiles.open_profile())
    try:
        options.action(options, library)
    except DeckError as error:
        raise Failure(str(error)) from None
    finally:
        console.warn(*library.take_notices())
    return 0


def _read(options: argparse.Namespace, library: Library) -> None:
    reading = _reading(options.file)
    deck = reading.deck
    if options.json and options.details:
        console.say_json(_details(reading))
        return
    console.warn(*map(str, reading.notes))
    if options.json:
        console.say_json({zone: totals(deck, zone) for zone in _ZONES})
        console.warn(*_others(deck, (section for section in SECTIONS if section not in _ZONES)))
        return
    console.say(deck.name)
    for section, title in SECTIONS.items():
        if cards := totals(deck, section):
            lines = (f"{count:>4} {name}" for name, count in cards.items())
            console.say("", f"{_(title)} ({deck.count(section)})", *lines)
    if likely := reading.candidates:
        names = " + ".join(entry.card.name for entry in likely)
        console.warn(*[_("No commander is marked. If there is one, it may be {name}.", name=names)])


def _import(options: argparse.Namespace, library: Library) -> None:
    formats = {format.id: format for format in library.sets.formats}
    if options.format and options.format not in formats:
        raise Failure(_("The formats are {formats}.", formats=", ".join(formats)))
    reading = _reading(options.file, library.sets.names)
    with Catalogue(library.profile, offline=options.offline) as catalogue:
        reading = filled(reading, library.sets, catalogue)
    if options.commander:
        reading = bringing.with_commanders(reading, options.commander)
    format = formats.get(options.format) or infer_format(reading.deck, library.sets.formats)
    reading = bringing.with_assumed_commanders(reading, format)
    deck = replace(
        reading.deck,
        name=printable(options.name or reading.deck.name) or _("Unnamed deck"),
        format=options.format or reading.deck.format,
        tags=tuple(dict.fromkeys((*reading.deck.tags, *options.tag))),
    )
    listed = library.find(_keep(library, deck, reading, options.replace).id)
    if options.json:
        console.say_json(_details(reading) | _listed_json(listed))
        return
    console.warn(*[*map(str, reading.notes), *map(fault_text, check_deck(deck, format))])
    console.say(*console.columns([_row(listed)]))


def _keep(library: Library, deck: Deck, reading: Reading, replacing: bool) -> Deck:
    """Importing a deck again changes nothing. One that it replaces is kept in `removed/`."""
    twins = [
        it for it in library.decks() if not it.mod and name_key(it.deck.name) == name_key(deck.name)
    ]
    for twin in twins:
        if twin.deck == replace(deck, id=twin.ref):
            return library.save(twin.deck, reading.pictures)
    if not (replacing and twins):
        return library.add(deck, reading.pictures)
    old = library.find(deck.name) if len(twins) > 1 else twins[0]
    library.keep_copy(old.ref)
    return library.save(replace(deck, id=old.ref), reading.pictures)


def _export(options: argparse.Namespace, library: Library) -> None:
    listed, path = library.find(options.deck), options.file
    deck = listed.deck
    if options.package or path.suffix.lower() in (package.SUFFIX, ".zip"):
        if path == PIPE:
            raise Failure(
                _("A package needs a file, such as {path}.", path=deck.id + package.SUFFIX)
            )
        data, notes = package.pack(replace(deck, tags=listed.tags), library.picture)
        console.warn(*map(str, notes))
    elif path != PIPE:
        data = arena_text(deck).encode()
    elif options.json:
        return console.say_json({"text": arena_text(deck), **_details(Reading(deck))})
    else:
        return console.say(*arena_text(deck).splitlines())
    try:
        (write_atomically if options.force else create_atomically)(path, data)
    except FileExistsError:
        raise Failure(_("{path} exists. Add --force to replace it.", path=path)) from None
    except OSError as error:
        cause = error.strerror or error
        raise Failure(_("{path} cannot be written ({cause}).", path=path, cause=cause)) from None
    return console.report(
        options.json, {"path": str(path.absolute())}, _("Wrote {path}.", path=path)
    )


def _list(options: argparse.Namespace, library: Library) -> None:
    query = Query(" ".join(options.words), options.format, tuple(options.tag), order=options.sort)
    decks = search(library.decks(), query)
    if options.json:
        console.say_json(list(map(_listed_json, decks)))
    else:
        console.say(*console.columns(list(map(_row, decks))) or [_("No deck was found.")])


def _remove(options: argparse.Namespace, library: Library) -> None:
    path = library.remove(library.find(options.deck).ref)
    console.report(options.json, {"path": str(path.absolute())}, _("Moved to {path}.", path=path))


def _reading(path: Path, known: frozenset[str] = frozenset()) -> Reading:
    if path == PIPE:
        return read_deck(sys.stdin.buffer.read(package.MAX_PACKAGE_BYTES + 1), known=known)
    return read_file(path, known)


def _details(reading: Reading) -> dict[str, object]:
    return {
        "name": reading.deck.name,
        "source": reading.source,
        **{section: totals(reading.deck, section) for section in SECTIONS},
        "companions": [entry.card.name for entry in reading.deck.entries if entry.companion],
        "candidates": [entry.card.name for entry in reading.candidates],
        "notes": [note._asdict() for note in reading.notes],
    }


def _listed_json(it: Listed) -> dict[str, object]:
    return {
        "id": it.ref,
        "name": it.deck.name,
        "format": it.format.id,
        "size": it.size,
        **{zone: totals(it.deck, zone) for zone in _ZONES},
        "colours": it.colours,
        "tags": it.tags,
        "lists": [chosen.name for chosen in it.deck.lists],
        "favourite": it.marks.favourite,
        "last_used": console.moment(it.marks.last_used) if it.marks.last_used else None,
        "language": it.language,
        "mod": it.mod or None,
        "faults": [
            {"code": fault.code, "blocks": fault.blocks, "message": fault_text(fault)}
            for fault in check_deck(it.deck, it.format)
        ],
    }


def _row(it: Listed) -> list[object]:
    return [it.ref, it.deck.name, _(it.format.name), it.size, it.colours, ", ".join(it.tags)]


def _others(deck: Deck, sections: Iterable[Section]) -> Iterable[str]:
    """The sections that plain JSON has no key for."""
    for section in sections:
        if cards := totals(deck, section):
            yield f"{_(SECTIONS[section])}: " + "; ".join(
                f"{n} {name}" for name, n in cards.items()
            )
