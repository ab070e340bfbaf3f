"""`parlour cards`: look cards up, and keep their data for a party without internet."""

import argparse
import sys

import msgspec

from engine.cardtable.model.cards import Card
from game.cli import arguments, console, profiles
from game.cli.console import Failure
from game.i18n import _, ngettext
from game.store.cards import upkeep
from game.store.cards.bulk import KINDS, Edition
from game.store.cards.catalogue import Catalogue, Results
from game.store.cards.matching import Wanted
from game.store.cards.service import Unavailable, chosen_service

MEGABYTE = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = arguments.Actions(parser).add
    show = add("show", _show, "show a card")
    printings = add("printings", _printings, "list a card's printings")
    for each in (show, printings):
        each.add_argument("words", nargs="+", metavar="NAME")
        each.add_argument("--language", default="en", metavar="CODE", help="such as es or fr")
    show.add_argument("--set", default="", metavar="CODE", help="a set's code")
    show.add_argument("--number", default="", metavar="N", help="its collector number in that set")
    search = add("search", _search, "find cards by words of their names")
    search.add_argument("words", nargs="+", metavar="WORD")
    search.add_argument("--tokens", action="store_true", help="find tokens: green 3/3 beast")
    update = add("update", _update, "download every card, to look them up without internet")
    update.add_argument(
        "--kind", choices=KINDS, help="one printing of each card, every printing, or every language"
    )
    add("status", _status, "show the service, and what this device holds")
    clear = add("clear", _clear, "forget cached cards and pictures")
    clear.add_argument("--bulk", action="store_true", help="remove the bulk data too")


def run(options: argparse.Namespace) -> int:
    with Catalogue(profiles.open_profile()) as catalogue:
        try:
            options.action(catalogue, options)
        except Unavailable as error:
            raise Failure(str(error)) from None
    return 0


def _found(catalogue: Catalogue, wanted: Wanted) -> Card:
    lookup = catalogue.find([wanted])
    if wanted not in lookup.cards:
        reasons = lookup.notices[:-1]
        raise Failure(" ".join([_("No card called {name} was found.", name=wanted.name), *reasons]))
    console.warn(*lookup.notices)
    return lookup.cards[wanted]


def _show(catalogue: Catalogue, options: argparse.Namespace) -> None:
    if options.number and not options.set:
        raise Failure("--number needs --set")
    card = _found(catalogue, Wanted(_text(options), options.set, options.number))
    (card,), notices = catalogue.in_language([card], options.language)
    console.warn(*notices)
    if options.json:
        console.say_json(_as_json(card))
        return
    for face in card.faces:
        size = f"{face.power}/{face.toughness}" if face.power else face.loyalty
        lines = (f"{face.name} {face.cost}".strip(), face.type_line, *face.text.split("\n"), size)
        console.say(*filter(None, lines), "")
    console.say(*console.columns([_printing_row(card)]))


def _printings(catalogue: Catalogue, options: argparse.Namespace) -> None:
    results = catalogue.printings(_found(catalogue, Wanted(_text(options))), options.language)
    _list(results, [_printing_row(card) for card in results.cards], options)


def _search(catalogue: Catalogue, options: argparse.Namespace) -> None:
    results = (catalogue.search_tokens if options.tokens else catalogue.search)(_text(options))
    _list(results, [_card_row(card) for card in results.cards], options)


def _list(results: Results, rows: list[tuple[str, ...]], options: argparse.Namespace) -> None:
    if results.notices and not rows:
        raise Failure(" ".join(results.notices))
    console.warn(*results.notices)
    if options.json:
        console.say_json([_as_json(card) for card in results.cards])
    else:
        console.say(*console.columns(rows) or [_("No card fits.")])


def _update(catalogue: Catalogue, options: argparse.Namespace) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from game.store.cards.updating import update_bulk

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(_("Card data"), total=None)
        edition, is_new = update_bulk(
            catalogue,
            options.kind,
            lambda step: bar.update(task, completed=step.received, total=step.size or None),
        )
    if options.json:
        console.say_json({**edition._asdict(), "new": is_new})
    else:
        console.say(*[] if is_new else [_("The bulk data is up to date.")], _described(edition))


def _status(catalogue: Catalogue, options: argparse.Namespace) -> None:
    service, problem = None, None
    try:
        service = chosen_service(catalogue.profile.settings).address
    except Unavailable as error:
        problem = str(error)
    held = upkeep.holdings(catalogue)
    if catalogue.bulk.is_damaged:
        console.warn(_("The bulk card data is damaged. Run `parlour cards update`."))
    if options.json:
        where = {"service": service, "problem": problem, "folder": str(catalogue.folder)}
        console.say_json(where | held._asdict() | {"bulk": held.bulk and held.bulk._asdict()})
        return
    rows = [
        (_("Card service"), service or problem),
        (_("Cached cards"), held.cards),
        (_("Cached pictures"), held.pictures),
        (_("Bulk data"), _described(held.bulk) if held.bulk else "-"),
        (_("Folder"), f"{catalogue.folder} ({held.bytes / MEGABYTE:.1f} MB)"),
    ]
    console.say(*console.columns(rows))


def _clear(catalogue: Catalogue, options: argparse.Namespace) -> None:
    before = upkeep.holdings(catalogue)
    try:
        upkeep.clear(catalogue, bulk=options.bulk)
    except OSError as error:
        raise Failure(f"{error.filename}: {error.strerror}") from None
    freed = max(before.bytes - upkeep.holdings(catalogue).bytes, 0)
    if options.json:
        console.say_json({"cards": before.cards, "pictures": before.pictures, "bytes": freed})
    else:
        console.say(_("The card cache is empty. Your decks keep their cards."))


def _text(options: argparse.Namespace) -> str:
    return " ".join(options.words)


def _described(edition: Edition) -> str:
    held = ngettext(
        "{n} card, from {date}", "{n} cards, from {date}", edition.cards, date=edition.updated[:10]
    )
    return f"{held} (--kind {edition.kind})"


def _card_row(card: Card) -> tuple[str, ...]:
    face = card.front
    size = f"{face.power}/{face.toughness}" if face.power else ""
    return card.name, face.cost or face.colours, face.type_line, size


def _printing_row(card: Card) -> tuple[str, ...]:
    return card.set.upper(), card.number, card.language, card.artist


def _as_json(card: Card) -> dict[str, object]:
    """With every key, be it empty or not."""
    faces = [msgspec.structs.asdict(face) for face in card.faces]
    return msgspec.structs.asdict(card) | {"faces": faces}
