"""How much card data this device holds, and throwing it away."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.store.cards import pictures
from game.store.cards.bulk import Edition
from game.store.cards.catalogue import Catalogue


class Holdings(NamedTuple):
    cards: int
    pictures: int
    bulk: Edition | None
    bytes: int


def holdings(catalogue: Catalogue) -> Holdings:
    count = sum(1 for _file in (catalogue.folder / pictures.FOLDER).glob("*"))
    size = sum(map(_size, catalogue.folder.rglob("*")))
    return Holdings(len(catalogue.cache), count, catalogue.bulk.edition(), size)


def clear(catalogue: Catalogue, *, bulk: bool = False) -> None:
    """Forget cached cards and pictures. Decks keep their cards' text. Raises `OSError`."""
    if not catalogue.folder.exists():
        return
    catalogue.cache.clear()
    with suppress(FileNotFoundError):
        shutil.rmtree(catalogue.folder / pictures.FOLDER)
    if bulk:
        catalogue.bulk.path.unlink(missing_ok=True)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size if path.is_file() else 0
    except OSError:
        return 0
