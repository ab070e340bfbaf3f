"""The word filter with Parlour's own lists."""

from functools import cache, lru_cache
from pathlib import Path

from msgspec.structs import replace

from net.discovery.advert import Listing
from net.manners import NO_FILTER, WordFilter

WORDS_FOLDER = Path(__file__).resolve().parents[2] / "assets" / "words"


def word_filter(enabled: bool) -> WordFilter:
    """The filter of every language at once, as a table may speak several."""
    return _listed_words() if enabled else NO_FILTER


@cache
def _listed_words() -> WordFilter:
    files = sorted(WORDS_FOLDER.glob("*.txt"))
    lines = (line.strip() for file in files for line in file.read_text("utf-8-sig").splitlines())
    return WordFilter(line for line in lines if not line.startswith("#"))


def masked_tables(tables: tuple[Listing, ...], words: WordFilter) -> tuple[Listing, ...]:
    """Cheap enough to ask on every frame."""
    return tuple(
        replace(table, advert=replace(table.advert, name=_masked(table.advert.name, words)))
        for table in tables
    )


@lru_cache(maxsize=512)
def _masked(title: str, words: WordFilter) -> str:
    return words.mask(title)
