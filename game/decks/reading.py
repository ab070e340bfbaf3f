"""A deck from the bytes of a file, whose format is told by its content."""

import codecs
import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from engine.cardtable.decks.commanders import likely_commanders
from engine.cardtable.model.cards import (
    MAX_COPIES,
    MAX_NAME,
    Card,
    Deck,
    Entry,
    Section,
    card_key,
    name_key,
    numbered,
)
from engine.files import Digest
from engine.mods.bundle import MIB
from game.decks import package
from game.decks.problems import BrokenLine, DeckError, Note
from game.decks.readers.markup import read_markup
from game.decks.readers.names import tidy
from game.decks.readers.rows import MAX_LINES, MAX_LIST_BYTES, Row, Sheet
from game.decks.readers.table import find_header, read_table
from game.decks.readers.text import read_text
from game.i18n import _, number


@dataclass(frozen=True)
class Reading:
    """What a preview shows. The cards of a list have a name and a printing, and no more yet."""

    deck: Deck
    source: str = "package"
    """`text`, `csv`, `mtgo`, `cockatrice` or `package`."""
    notes: tuple[Note, ...] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)
    """How a name was written, where its slashes have been changed."""
    pictures: Mapping[Digest, bytes] = field(default_factory=dict)

    @property
    def candidates(self) -> tuple[Entry, ...]:
        """The cards that look like unmarked commanders. They stay where the list has them."""
        return likely_commanders(self.deck)


def read_file(path: Path, known: Container[str] = ()) -> Reading:
    """Like `read_deck`. A deck with no title takes the file's name."""
    data = bytes_of(path)
    try:
        return read_deck(data, path.stem, known)
    except DeckError as error:
        error.args = (f"{path}: {error}",)
        raise


def bytes_of(path: Path) -> bytes:
    """No more than shows a file to be too large. Raises `DeckError`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_LIST_BYTES + 1)
            if data.startswith(package.MAGIC):
                data += file.read(package.MAX_PACKAGE_BYTES)
    except OSError as error:
        cause = error.strerror or error
        raise DeckError(_("{path} cannot be read ({cause}).", path=path, cause=cause)) from None
    return data


def read_deck(data: bytes, title: str = "", known: Container[str] = ()) -> Reading:
    """Raises `DeckError`. `known` has the `name_key` of cards whose names are taken as written."""
    if data.startswith(package.MAGIC):
        deck, pictures, notes = package.unpack(data)
        return Reading(deck, notes=notes, pictures=pictures)
    lines = lines_of(data)
    sheet = Sheet(known)
    if (text := "\n".join(lines)).lstrip().startswith("<"):
        source = read_markup(text, sheet)
    elif header := find_header(lines):
        read_table(lines, header, sheet)
        source = "csv"
    else:
        read_text(lines, sheet)
        source = "text"
    entries = _entries(sheet)
    if not entries:
        raise DeckError(" ".join([_("There are no cards in it."), *map(str, sheet.notes[:3])]))
    name = "".join(filter(str.isprintable, tidy(sheet.title) or tidy(title)))[:MAX_NAME]
    notes = tuple(sorted(sheet.notes, key=lambda note: note.line or 0))
    spellings = {row.name: row.written for row in sheet.rows if row.written}
    return Reading(Deck(name, entries), source, notes, spellings)


def totals(deck: Deck, section: Section) -> dict[str, int]:
    """Each name in a section, with its copies of every printing."""
    counts: Counter[str] = Counter()
    for entry in deck.section(section):
        counts[entry.card.name] += entry.count
    return dict(counts)


def lines_of(data: bytes) -> list[str]:
    """A list's lines, as a `BrokenLine` numbers them from 1. Raises `DeckError`."""
    if len(data) > MAX_LIST_BYTES:
        raise DeckError(_("A deck list is at most {limit} MiB.", limit=MAX_LIST_BYTES // MIB))
    text = _decoded(data)
    if (
        "\0" in text
        or text.startswith(("%PDF", "{\\rtf"))
        or re.match(r'\s*\[?\s*\{\s*"', text[:99])
    ):
        raise DeckError(_("It is not a deck list. Save it as plain text, CSV or XML, in UTF-8."))
    lines = re.split(r"\r?\r?\n|\r", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise DeckError(_("A deck list has at most {limit} lines.", limit=number(MAX_LINES)))
    return ["" if line.startswith("```") else line for line in lines]  # Pasted from a chat.


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _entries(sheet: Sheet) -> tuple[Entry, ...]:
    """Lines of one printing are added up, under the first spelling of its name."""
    names: dict[str, str] = {}
    merged: dict[tuple[object, ...], Entry] = {}
    for row in _counted_once(sheet):
        if row.board == "outside":
            text = _("{name} is in a list that is not played, so it is left out.", name=row.name)
            sheet.note("left_out", text, row.line)
            continue
        if row.name.startswith("A-"):
            text = _("{name} is a card that Arena has rebalanced.", name=row.name)
            sheet.note("rebalanced", text, row.line)
        section: Section = "sideboard" if row.board == "companion" else row.board
        card = Card(names.setdefault(name_key(row.name), row.name), set=row.set, number=row.number)
        entry = merged.get((card, row.board)) or Entry(card, 0, section, row.board == "companion")
        if entry.count + row.copies > MAX_COPIES:
            copies = str(entry.count + row.copies)
            cause = _("a count is at most {limit}, not {text}", limit=MAX_COPIES, text=copies)
            raise BrokenLine(row.line, cause)
        merged[card, row.board] = replace(entry, count=entry.count + row.copies)
    return numbered(merged.values())


def _counted_once(sheet: Sheet) -> list[Row]:
    """Programs list a companion again in the sideboard, and some a commander again in the deck."""
    again = {"companion": "sideboard", "commander": "main"}
    owed: Counter[tuple[str, str]] = Counter()
    for row in sheet.rows:
        if row.board in again:
            owed[card_key(row.name), again[row.board]] += row.copies
    rows = []
    for row in sheet.rows:
        repeats = min(owed[card_key(row.name), row.board], row.copies)
        owed[card_key(row.name), row.board] -= repeats
        if repeats and row.board == "main":
            text = _("{name} is the commander, so it is not also in the deck.", name=row.name)
            sheet.note("commander_repeated", text, row.line)
        if row.copies > repeats:
            rows.append(row._replace(copies=row.copies - repeats))
    return rows
