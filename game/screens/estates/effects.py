"""The means by which the board tells what an event did. `choreography` says which are used."""

from collections.abc import Callable
from functools import partial
from itertools import count

from engine.estates.state import State
from engine.rules import Seat
from game.screens.estates.pawns import Walk
from game.screens.estates.plan import Plan
from game.screens.estates.showcases import Bids, Showcase, draw_showcase
from game.screens.table.flourishes import Flourishes
from game.screens.table.screen import TableScreen
from game.ui import Point, Rect, Ui, theme

SEALED_SECONDS = 0.45
LINGER_SECONDS = 1.0
"""How long a showcase stays after the table has gone on."""


class Effects(Flourishes):
    def __init__(
        self,
        table: TableScreen,
        plan: Callable[[], Plan],
        card_places: Callable[[], dict[int, Rect]],
    ) -> None:
        super().__init__(table)
        self.table, self.plan, self.card_places = table, plan, card_places
        self.walks: dict[Seat, Walk] = {}
        """The latest move of each pawn in the update being shown."""
        self.words = ""
        """The sentence of the event being shown."""
        self._showcase: Showcase | None = None
        self._showcase_key, self._showcase_ends = "", 0.0
        self._showcase_numbers = count()

    @property
    def view(self) -> State:
        view: State = self.table.mirror.view
        return view

    def style(self, seat: Seat) -> theme.SeatStyle:
        return theme.seat_style(self.table.colours[seat])

    def tile(self, place: int) -> Rect:
        return self.plan().ring.slots[place].rect

    def beside(self, place: int) -> Point:
        """The inner edge of a tile, clear of its words and of money that lands on it."""
        slot = self.plan().ring.slots[place]
        (dx, dy), rect = slot.inward, slot.rect
        return rect.cx + dx * (rect.w / 2 + 14), rect.cy + dy * (rect.h / 2 + 14)

    def under(self, seat: Seat) -> Rect:
        """The tile that a seat's pawn stands on."""
        return self.tile(self.view.players[seat].position)

    def panel(self, seat: Seat) -> Rect:
        return self.plan().players[seat]

    def purse(self, seat: Seat) -> Point:
        """Where things leave a player and reach them: beside their cash."""
        panel = self.panel(seat)
        return panel.right - 148, panel.y + 22

    def cue(self, name: str, strength: float = 1.0) -> None:
        """Events that are skipped or caught up on would all sound at once, so they are silent."""
        if not self.table.rushing:
            self.table.cue(name, strength)

    def hurt(self, seat: Seat | None) -> None:
        """Let a player of this device feel a loss."""
        if seat in self.table.seats and not self.table.rushing:
            self.table.rumble(seat)

    def show(self, showcase: Showcase, seconds: float) -> None:
        """Hold something up over the city. Bids turn over when all have seen them sealed."""
        self._showcase, self._showcase_key = showcase, f"showcase:{next(self._showcase_numbers)}"
        self._showcase_ends = self.table.shell.now + seconds + LINGER_SECONDS
        if isinstance(showcase, Bids):
            self.later(SEALED_SECONDS, partial(self._unseal, showcase))

    def tick(self) -> None:
        super().tick()
        if self._showcase and self.table.shell.now >= self._showcase_ends:
            self._showcase = None
            self.table.invalidate()

    def clear(self) -> None:
        super().clear()
        if self._showcase or self.walks:
            self._showcase, self.walks = None, {}
            self.table.invalidate()

    def draw_showcase(self, ui: Ui) -> None:
        if self._showcase:
            table, room = self.table, self.plan().city.moved(dy=40)
            inputs = (self._showcase_key, room, self._showcase, table.names, table.colours)
            ui.section("showcase", inputs, lambda ui: draw_showcase(ui, *inputs))

    def _unseal(self, bids: Bids) -> None:
        if self._showcase is bids:
            self._showcase = bids._replace(sealed=False)
            self.cue("gavel")
            self.table.invalidate()
