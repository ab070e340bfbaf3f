"""Every game on the rails, by its id. Each is imported only when it is first asked for."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import TypeVar, cast

from engine.mods.loading import AnyModFormat
from engine.rules import AnyRules
from engine.study import AnyStudy

T = TypeVar("T")


class _Imported(Mapping[str, T]):
    def __init__(self, **names: str) -> None:
        self._names = names
        self._found: dict[str, T] = {}

    def __getitem__(self, game: str) -> T:
        if game not in self._found:
            self._found[game] = cast(T, resolve_name(self._names[game]))
        return self._found[game]

    def __contains__(self, game: object) -> bool:
        return game in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


GAMES: Mapping[str, AnyRules] = _Imported(
    estates="engine.estates.game:ESTATES", cards="engine.cardtable.game:CARDS"
)
MOD_FORMATS: Mapping[str, AnyModFormat] = _Imported(
    estates="engine.estates.loading:ESTATES_MODS", cards="engine.cardtable.mods.loading:CARD_MODS"
)
STUDIES: Mapping[str, AnyStudy] = _Imported(
    estates="engine.estates.study:ESTATES_STUDY", cards="engine.cardtable.study:CARD_STUDY"
)
