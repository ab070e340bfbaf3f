"""Deck files, in any format that Parlour imports."""

from dataclasses import dataclass
from pathlib import Path

from engine.cardtable.content import Content
from engine.cardtable.kit import Kit
from game.decks.reading import read_file, totals
from game.decks.rows import DeckError
from game.store.decks.bringing import load_deck
from game.store.profile import Profile
from game.words.decks import fault_text


@dataclass(frozen=True, kw_only=True)
class Deck:
    """Each section has the copies of each card, by its name."""

    name: str
    main: dict[str, int]
    sideboard: dict[str, int]
    commanders: dict[str, int]
    notes: tuple[str, ...]
    """A sentence for each thing that was left out or assumed."""


def read_deck(path: str | Path) -> Deck:
    """Raises `DeckError`."""
    reading = read_file(Path(path))
    return Deck(
        name=reading.deck.name,
        main=totals(reading.deck, "main"),
        sideboard=totals(reading.deck, "sideboard"),
        commanders=totals(reading.deck, "commander"),
        notes=tuple(map(str, reading.notes)),
    )


def kit_for(ref: str | Path, content: object) -> Kit:
    """A file, or a deck in the library, that suits the format. No card service is asked."""
    if not isinstance(content, Content):
        raise DeckError("This game is not played with decks.")
    brought = load_deck(Profile(), ref, content, offline=True)
    if blocking := [fault_text(fault) for fault in brought.faults if fault.blocks]:
        raise DeckError(f"{ref}: {content.format.name}: {' '.join(blocking)}")
    return brought.kit
