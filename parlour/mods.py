"""A mod, checked as `parlour mod check` checks it."""

from dataclasses import dataclass
from pathlib import Path

from engine.games import GAMES
from engine.rules import rule_values
from game.store.mods.library import check_mod, find_mod, path_of


@dataclass(frozen=True, kw_only=True)
class Mod:
    id: str
    name: str
    version: str
    game: str
    path: Path
    """Its folder or zip. An id means the installed copy, which may be older, or absent."""
    rules: dict[str, int | str]
    """Each rule that a host may change, with its value under this mod."""
    warnings: tuple[str, ...]


def load_mod(ref: str | Path) -> Mod:
    """By id, folder or zip, on top of what it requires. Raises `ContentError`."""
    mod = find_mod(ref)
    loaded, manifest = check_mod(mod), mod.manifest
    return Mod(
        id=manifest.id,
        name=manifest.title,
        version=manifest.version,
        game=manifest.game,
        path=path_of(ref).absolute(),
        rules=rule_values(GAMES[manifest.game].settings(loaded.content)),
        warnings=tuple(map(str, loaded.warnings)),
    )
