"""Dice and coins, thrown on the table in their player's style."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from engine.cardtable.actions.dice import CoinsFlipped, DiceRolled, FlipCoins, RollDice, Style
from engine.cardtable.flow.variants import PlanarDieRolled
from engine.cardtable.model.events import Event
from engine.rules import Seat
from game.i18n import _, number
from game.screens.cardtable.faces import settings_of
from game.screens.cardtable.part import Part
from game.stage.dice.kinds import CHAOS, CROSS, CROWN, MAX_PIECES, PLANESWALK
from game.stage.dice.look import DiceLook
from game.stage.dice.pictures import PATTERNS
from game.ui import Rect, Shell, Touch, Ui, theme
from game.ui.dice import DiceTray, Die, Rolled
from game.words.cards.turns import PLANAR_FACES

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

PLANAR_VALUES = {"planeswalk": PLANESWALK, "chaos": CHAOS, "blank": 3}
LISTED = 6
"""Up to so many results are spelt out in the caption."""
TRAY = (760, 380)
CLEARANCE = 12
PREVIEW_MARGIN, LEAST_WIDTH = 28, 480


def style_of(shell: Shell) -> Style | None:
    """What others need to draw this player's dice. A picture of one's own stays at home."""
    look, usual = shell.dice_look, DiceLook()
    fields = {
        "body": look.body or "",
        "ink": "" if look.ink == usual.ink else look.ink,
        "finish": look.finish,
        "pattern": look.picture if look.picture in PATTERNS else "",
        "metal": look.metal,
    }
    style = msgspec.convert(fields, Style)
    return None if style == Style() else style


def look_of(style: Style | None) -> DiceLook:
    if style is None:
        return DiceLook()
    return DiceLook(
        body=style.body or None,
        ink=style.ink or DiceLook().ink,
        finish=style.finish,
        picture=style.pattern if style.pattern in PATTERNS else "",
        metal=style.metal,
    )


class Dice(Part):
    """Play goes on while they roll, but for a planeswalk, which waits for its die."""

    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.tray = DiceTray(table)
        self.last_roll, self.last_flip = RollDice(20), FlipCoins()
        self._skipped_at: float | None = None
        self._styles: dict[Seat, Style | None] = {}

    def on_event(self, event: Event) -> float:
        match event:
            case DiceRolled(seat, sides, results):
                self._styles[seat] = event.style
                self._throw(seat, Die(f"d{sides}"), list(results), _rolled(event))
            case CoinsFlipped(seat):
                self._styles[seat] = event.style
                self._throw(seat, Die.COIN, coins_of(event), _flipped(event))
            case PlanarDieRolled(seat, face):
                seconds = self._throw(
                    seat, Die.PLANAR, [PLANAR_VALUES[face]], _(PLANAR_FACES[face])
                )
                return min(seconds, 2.0) if face == "planeswalk" else 0.0
        return 0.0

    def draw(self, ui: Ui) -> None:
        self.tray.draw(ui, self._room)

    def tick(self, dt: float) -> None:
        transport = self.table.transport
        self.tray.tick(dt * (transport.speed if transport else 1))

    def on_touch(self, touch: Touch) -> bool:
        """A click that another part keeps ends no motion, but it still counts for the dice."""
        if touch.kind == "down":
            self.skip()
        return False

    def skip(self) -> None:
        if self._skipped_at != self.table.shell.now:
            self._skipped_at = self.table.shell.now
            self.tray.skip()

    @property
    def _room(self) -> Rect:
        """In the middle, which the large card covers on neither side."""
        table = self.table
        board = table.places.boards[table.viewed]
        room = board.field if board.is_full and board.field.h >= 280 else table.seating.area
        bounds, preview = table.shell.viewport.bounds, settings_of(table.shell).preview_width
        width = max(bounds.w - 2 * (preview + PREVIEW_MARGIN), LEAST_WIDTH)
        room = Rect(bounds.cx - width / 2, room.y, width, room.h)
        return room.centred(min(room.w, TRAY[0]), min(room.h - 2 * CLEARANCE, TRAY[1]))

    def _throw(self, seat: Seat, die: Die, values: list[int], result: str) -> float:
        table = self.table
        colour = theme.seat_style(table.colours[seat]).colour
        self.tray.muted = table.transport is not None
        is_own = seat in table.seats and not table.transport
        return self.tray.throw(
            [Rolled(die, value, colour) for value in values[:MAX_PIECES]],
            self._room,
            seed=table.changes + sum(values),
            caption=_("{name}: {result}", name=table.names[seat], result=result),
            placed=table.rushing,
            look=None if is_own else look_of(self._styles.get(seat)),
        )


def _rolled(event: DiceRolled) -> str:
    results, total = event.results, number(sum(event.results))
    if len(results) == 1:
        return total
    told = (
        " + ".join(map(str, results)) if len(results) <= LISTED else f"{len(results)}d{event.sides}"
    )
    return f"{told} = {total}"


def coins_of(event: CoinsFlipped) -> list[int]:
    """The last flips, if not all fit, since a streak is decided by its end."""
    flips = event.heads[-max(1, MAX_PIECES // event.coins) :]
    return [CROWN if coin < heads else CROSS for heads in flips for coin in range(event.coins)]


def _flipped(event: CoinsFlipped) -> str:
    won, lost = event.wins, len(event.heads) - event.wins
    if len(event.heads) == 1 and not event.until_lost:
        return _("heads") if won else _("tails")
    return _("{won} won, {lost} lost", won=number(won), lost=number(lost))
