"""Deck files, in any format that Parlour imports."""

from dataclasses import dataclass
from pathlib import Path

from game.decks.reading import read_file, totals


@dataclass(frozen=True, kw_only=True)
class Deck:
    """Each section has the copies of each card, by its name."""

    name: str
    main: dict[str, int]
    sideboard: dict[str, int]
    commander: dict[str, int]
    notes: tuple[str, ...]
    """A sentence for each thing that was left out or assumed."""


def read_deck(path: str | Path) -> Deck:
    """Raises `DeckError`."""
    reading = read_file(Path(path))
    return Deck(
        name=reading.deck.name,
        main=totals(reading.deck, "main"),
        sideboard=totals(reading.deck, "sideboard"),
        commander=totals(reading.deck, "commander"),
        notes=tuple(map(str, reading.notes)),
    )
