"""What the player has in front of them, as far as tips need to know."""

from dataclasses import dataclass
from functools import reduce

from engine.estates import commands as cmd
from engine.estates import holdings, legal
from engine.estates.state import State
from engine.rules import Seat
from game.screens.estates import market
from game.screens.estates.plan import Plan, plan
from game.screens.estates.screen import EstatesScreen
from game.ui import Rect, Ui
from game.ui.focus import Control


@dataclass(frozen=True)
class Scene:
    board: EstatesScreen
    view: State
    seat: Seat
    layout: Plan
    controls: list[Control]
    """Those of the board, or of the dialog that covers it."""

    @classmethod
    def of(cls, board: EstatesScreen, ui: Ui) -> "Scene | None":
        """None while the player has nothing to decide on."""
        view, seat, top = board.view, board.seat, ui.shell.top
        if seat is None or top is None or view.outcome or board.inspecting:
            return None
        if board.busy and top is board:
            return None
        rows = market.ROWS if view.content.events else 1
        layout = plan(ui.area, len(view.content.tiles), len(view.players), rows)
        return cls(board, view, seat, layout, top.mount.layout.controls)

    def find(self, *prefixes: str) -> Rect | None:
        """The rect round every usable control whose key starts in one of these ways."""
        rects = [control.rect for control in self.usable(*prefixes)]
        return reduce(union, rects) if rects else None

    def usable(self, *prefixes: str) -> list[Control]:
        return [c for c in self.controls if c.key.startswith(prefixes) and not c.disabled]

    def can(self, command: cmd.Command) -> bool:
        return legal.check(self.view, self.seat, command) is None

    @property
    def can_build(self) -> bool:
        tiles = self.view.content.tiles
        return any(self.can(cmd.Build(tiles[tile].id)) for tile in self.tiles)

    @property
    def tiles(self) -> list[int]:
        return holdings.tiles_of(self.view, self.seat)

    @property
    def hand(self) -> Rect | None:
        return self.find("card:") if self.view.current == self.seat else None


def union(one: Rect, other: Rect) -> Rect:
    x, y = min(one.x, other.x), min(one.y, other.y)
    return Rect(x, y, max(one.right, other.right) - x, max(one.bottom, other.bottom) - y)
