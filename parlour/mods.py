"""A mod, checked as `parlour mod check` checks it."""

from dataclasses import dataclass
from pathlib import Path

from engine.games import GAMES
from game.store.mods.library import check_mod, find_mod


@dataclass(frozen=True, kw_only=True)
class Mod:
    id: str
    title: str
    game: str
    rules: dict[str, int | str]
    """Each rule that a host may change, with its value under this mod."""
    warnings: tuple[str, ...]


def load_mod(ref: str | Path) -> Mod:
    """By id, folder or zip, on top of what it requires. Raises `ContentError`."""
    mod = find_mod(ref)
    loaded, manifest = check_mod(mod), mod.manifest
    rules: dict[str, int | str] = {}
    for setting in GAMES[manifest.game].settings(loaded.content):
        names = (name for name, value in setting.choices.items() if value == setting.value)
        rules[setting.key] = next(names, setting.value)
    return Mod(
        id=manifest.id,
        title=manifest.title,
        game=manifest.game,
        rules=rules,
        warnings=tuple(map(str, loaded.warnings)),
    )
