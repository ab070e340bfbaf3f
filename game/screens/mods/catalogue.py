"""One game's installed mods, kept up to date, and the stacks that can be made of them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.games import MOD_FORMATS
from engine.mods.problems import ModError
from game.i18n import _
from game.screens.games import LOOKS
from game.store.mods.library import Listing, enabled_mods, list_mods, load_mods, mods_folder
from game.store.mods.watch import Watch
from game.store.profile import Profile

Stack = tuple[str, ...]
"""The refs of mods, lowest first. The first is the board, and the last wins."""


def usual_stack(profile: Profile, game: str) -> Stack:
    """What a new table starts with: the enabled mods that can be played, on their board."""
    stack = enabled_mods(profile, game)
    return _grounded(game, stack) if stack else LOOKS[game].mods


def public_name(ref: str) -> str:
    """What a table is told, which must not be a path on this device."""
    return Path(ref).name if Path(ref).is_absolute() else ref


def named_content(game: str, names: Sequence[str]) -> Any:
    """What this device's mods of a table's names give, or None if it lacks one."""
    with suppress(ModError):
        return load_mods(game, names).content
    with suppress(ModError):
        return load_mods(game, Catalogue(game).refs(names)).content
    return None


def title_of(mod: Listing) -> str:
    return _(mod.title) if mod.shipped else mod.title


class Catalogue:
    def __init__(self, game: str) -> None:
        self.game = game
        self.reload()

    def reload(self) -> None:
        self._watch = Watch([mods_folder()])
        self.mods = {mod.ref: mod for mod in list_mods(self.game)}

    def refresh(self, now: float) -> bool:
        """Read the mods again if one has changed on disk, and say whether one had."""
        if changed := self._watch.has_changed(now):
            self.reload()
        return changed

    def refs(self, names: Sequence[str]) -> Stack:
        """The stack that a table's public names stand for."""
        known = {public_name(ref): ref for ref in reversed(self.mods)}
        return tuple(dict.fromkeys(known.get(name, name) for name in names))

    def switched(self, stack: Stack, ref: str) -> Stack:
        """The stack with a mod turned on or off. A new board keeps the mods that suit it.

        Raises `ModError` if the mod cannot join it.
        """
        others = tuple(each for each in stack if each != ref)
        if ref in stack:
            return _grounded(self.game, self._playable((), others))
        board, base = self._board_of(ref), MOD_FORMATS[self.game].base
        if board in stack or (board == base and ref != base):
            load_mods(self.game, (*stack, ref))
            return (*stack, ref)
        return self._playable(tuple(dict.fromkeys((board, ref))), others[1:])

    def _board_of(self, ref: str) -> str:
        lowest, *above = load_mods(self.game, [ref]).mods
        return lowest.manifest.id if above else ref

    def _playable(self, stack: Stack, extras: Stack) -> Stack:
        for ref in extras:
            with suppress(ModError):
                load_mods(self.game, (*stack, ref))
                stack += (ref,)
        return stack


def _grounded(game: str, stack: Stack) -> Stack:
    """The stack with the board that it implies written out."""
    lowest, *above = load_mods(game, stack[:1]).mods
    board = (lowest.manifest.id,) if above or not stack else ()
    return tuple(dict.fromkeys((*board, *stack)))
