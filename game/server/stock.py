"""A server's mods: those that are shipped, and those in its folder."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from engine.files import FileRef, files_in
from engine.mods.loading import Loaded
from engine.rules import ContentError
from game.store.mods.library import list_mods, load_mods
from game.table.porter import own_zips
from net.files import sets
from net.files.courier import Depot
from net.limits import MAX_CHAT_CHARACTERS
from net.server.tables.messages import ModRow
from net.server.tables.orders import Goods
from net.table.lobby import MODS_SET, tidy

STACKS_KEPT = 32

log = logging.getLogger(__name__)


class ModStock:
    """A `Stock`. Mods are known only by id, so that no client can name a path."""

    def __init__(self, folder: Path | None = None, depot: Depot | None = None) -> None:
        self._folder, self.depot = folder, depot
        self.mods = cache(self._list)
        self._stacks = lru_cache(STACKS_KEPT)(self._stack)

    def load(self, game: str, mods: tuple[str, ...]) -> Goods:
        if isinstance(goods := self._stacks(game, mods), str):
            raise ContentError(goods)
        return goods

    def _list(self, game: str) -> Sequence[ModRow]:
        rows = []
        for listing in list_mods(game, self._folder, check_shipped=False):
            manifest = listing.manifest
            if manifest is None or listing.broken or listing.ref != manifest.id:
                log.warning("The mod %s is left out: see `parlour mod check`", listing.path)
            else:
                words = (
                    tidy(text)[:MAX_CHAT_CHARACTERS]
                    for text in (manifest.title, manifest.description)
                )
                rows.append(ModRow(manifest.id, *words))
        return rows

    def _stack(self, game: str, mods: tuple[str, ...]) -> Goods | str:
        """A failure is as slow as a success, so it is remembered too."""
        try:
            return self._load(game, mods)
        except ContentError as error:
            return str(error)

    def _load(self, game: str, mods: tuple[str, ...]) -> Goods:
        for mod in mods:
            if mod not in {row.id for row in self.mods(game)}:
                raise ContentError(f"This server has no mod called {mod!r}.")
        loaded = load_mods(game, mods, folder=self._folder)
        return self._stored(loaded, self.depot) if self.depot else Goods(loaded.content)

    def _stored(self, loaded: Loaded[object], depot: Depot) -> Goods:
        """With its files on disk, so that a table outlives the removal of its mods."""
        named = {file.sha256 for file in files_in(loaded.content)}
        bundles = [mod.bundle for mod in loaded.mods]
        for bundle in bundles:
            for name, data in bundle.files.items():
                if FileRef.of(name, data).sha256 in named:
                    depot.store.keep(data)
        zips = own_zips(bundles)
        offer, index = sets.describe(MODS_SET, [FileRef.of(*file) for file in zips.items()])
        if not zips or sets.is_too_large(offer):
            return Goods(loaded.content)
        for data in (*zips.values(), index):
            depot.store.keep(data)
        return Goods(loaded.content, offer)
