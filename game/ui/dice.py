"""The tray in which any screen throws dice whose values are already decided."""

from __future__ import annotations

import importlib
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from game.stage.dice import flat
from game.stage.dice.kinds import Die, Piece, Rolled, pieces_of
from game.stage.dice.look import DiceLook
from game.stage.geometry import Rect
from game.stage.motion import POP, MotionProfile
from game.ui import theme
from game.ui.builder import Ui
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.stage.dice.solid import SolidThrow
    from game.ui.shell import Shell

__all__ = ["SHOW_SECONDS", "DiceTray", "Die", "Rolled", "prepare_dice"]

SHOW_SECONDS = 2.2
MAX_QUEUED = 2
PREPARE_AFTER_SECONDS = 0.5
CAPTION_HEIGHT = 44
Z = 50


@dataclass(slots=True)
class _Roll:
    pieces: list[Piece]
    rect: Rect
    caption: str
    seconds: float
    stay: bool
    solid: SolidThrow | None
    look: DiceLook | None
    age: float = 0.0

    @property
    def rolling(self) -> bool:
        return self.age < self.seconds


class DiceTray:
    """Its screen passes on `tick` and `skip`, and calls `draw` at the end of `build`."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._rolls: deque[_Roll] = deque()
        self.muted = False
        _load_ahead()

    @property
    def busy(self) -> bool:
        """Whether any dice are on the table."""
        return bool(self._rolls)

    @property
    def rolling(self) -> bool:
        """Whether any result is still to be seen."""
        return len(self._rolls) > 1 or any(roll.rolling for roll in self._rolls)

    def throw(
        self,
        roll: Sequence[Rolled],
        rect: Rect,
        *,
        seed: int = 0,
        caption: str = "",
        stay: bool = False,
        placed: bool = False,
        look: DiceLook | None = None,
    ) -> float:
        """Throw dice in a rect, and return the seconds until they rest, after any before them.

        They are then shown with their `caption` for `SHOW_SECONDS` or until a press, or if they
        `stay`, until the next roll. `placed` dice are laid down without a throw. The seed shapes
        only the motion. With two rolls waiting, the older is dropped. A `look` is that of another
        player's dice.
        """
        pieces, shell = pieces_of(roll), self._screen.shell
        if not pieces:
            return 0.0
        thrown = shell.motion is MotionProfile.FULL and not placed
        seconds, solid = flat.SECONDS * thrown, None
        if shell.dice_look.solid:
            from game.stage.dice.solid import SolidThrow

            solid = SolidThrow(pieces, _table(rect, caption), seed, thrown)
            seconds = solid.seconds
        if len(self._rolls) > MAX_QUEUED:
            del self._rolls[1]
        wait = sum(max(0, each.seconds + SHOW_SECONDS - each.age) for each in self._rolls)
        self._rolls.append(_Roll(pieces, rect, caption, seconds, stay, solid, look))
        if not placed:
            self._sound("dice_shake" if thrown else pieces[0].cue, 0.6)
        self._screen.invalidate()
        return wait + seconds

    def tick(self, dt: float) -> None:
        if not self._rolls:
            return
        roll = self._rolls[0]
        was_rolling = roll.rolling
        roll.age += dt
        if was_rolling:
            if roll.solid:
                impacts = roll.solid.advance(roll.age)
            else:
                impacts = flat.impacts(roll.pieces, roll.age - dt, roll.age)
            for cue, strength in impacts:
                self._sound(cue, strength)
            if not roll.rolling:
                self._screen.invalidate()
        elif roll.age >= roll.seconds + SHOW_SECONDS:
            self._put_away()

    def skip(self) -> None:
        """Bring rolling dice to rest, or put away those that are at rest."""
        if self._rolls and self._rolls[0].rolling:
            self._rolls[0].age = self._rolls[0].seconds
            self._screen.invalidate()
        elif self._rolls:
            self._put_away()

    def clear(self) -> None:
        """Take away all dice, and the rolls that wait."""
        if self._rolls:
            self._rolls.clear()
            self._screen.invalidate()

    def draw(self, ui: Ui, rect: Rect | None = None) -> None:
        """Draw the dice, in `rect` if the layout has changed since they were thrown."""
        if not self._rolls:
            return
        roll = self._rolls[0]
        rect, look = rect or roll.rect, roll.look or ui.shell.dice_look
        table = _table(rect, roll.caption)
        if solid := roll.solid:
            ui.custom(
                lambda scale: solid.draw(roll.age, table, look, scale), still=not roll.rolling
            )
        else:
            with ui.group("dice:flat", table, POP, z=Z):
                ui.live(
                    "dice:faces",
                    lambda: flat.beats_left(roll.seconds - roll.age),
                    partial(flat.draw, roll.pieces, table, look),
                )
        if roll.caption and not roll.rolling:
            width = min(rect.w, ui.measure(roll.caption, 18, 700) + 44)
            pill = rect.cut_bottom(CAPTION_HEIGHT)[0].centred(width, 36)
            with ui.group("dice:caption", pill, POP, z=Z):
                ui.panel(pill, theme.PANEL, 18, border=theme.GOLD, border_width=1.5, shadow=6)
                ui.text(roll.caption, pill.inset(16, 0), 18, 700, theme.TEXT, "centre", min_size=13)

    def _put_away(self) -> None:
        if len(self._rolls) > 1 or not self._rolls[0].stay:
            self._rolls.popleft()
            self._screen.invalidate()

    def _sound(self, cue: str, strength: float) -> None:
        if not self.muted:
            self._screen.shell.cue(cue, strength)


def prepare_dice(shell: Shell) -> None:
    """Get solid dice ready in a quiet moment after the first screen is up."""
    begin = shell.now + PREPARE_AFTER_SECONDS

    def try_now(_dt: float) -> None:
        if shell.now < begin or not shell.dice_look.solid or _load_ahead().is_alive():
            return
        if not any(scene.moving for scene in shell.scenes()):
            from game.stage.dice.solid import warm_up

            shell.on_tick.remove(try_now)
            warm_up()

    shell.on_tick.append(try_now)


def _table(rect: Rect, caption: str) -> Rect:
    return rect.cut_bottom(CAPTION_HEIGHT)[1] if caption else rect


@cache
def _load_ahead() -> threading.Thread:
    """Import numpy and draw the numerals on another thread, so that no roll waits for them."""

    def load() -> None:
        importlib.import_module("game.stage.dice.solid").prepare()

    loader = threading.Thread(target=load, name="dice")
    loader.start()
    return loader
