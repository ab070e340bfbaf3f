"""The pawns, which hop from tile to tile."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.estates.holdings import survivors
from engine.estates.state import State
from engine.rules import Seat
from game.screens.estates.ring import Ring
from game.ui import Motion, Offstage, Rect, Ui, theme, widgets

Z = 4.5
HOP_HEIGHT = 16
HOP_SECONDS = 0.085
MAX_HOPS = 40
WALK_SECONDS = (0.25, 1.0)
LEAP_HEIGHT = 90
LEAP_SECONDS = 0.45

_SHUFFLE = Motion(0.4, exit=Offstage(scale=2))


class Walk(NamedTuple):
    """A pawn's way to a tile. With no steps it is one leap."""

    tile: int
    steps: int
    seconds: float


def walk_seconds(steps: int) -> float:
    least, most = WALK_SECONDS
    return min(most, max(least, HOP_SECONDS * abs(steps)))


def draw_pawns(
    ui: Ui, ring: Ring, view: State, colours: Sequence[int], walks: Mapping[Seat, Walk]
) -> None:
    seats = survivors(view)
    for seat in seats:
        player = view.players[seat]
        crowd = [each for each in seats if view.players[each].position == player.position]
        slot = ring.slots[player.position]
        x, y = slot.pawn(crowd.index(seat), len(crowd))
        radius, walk = slot.pawn_radius, walks.get(seat)
        motion = _walk(ring, walk) if walk and walk.tile == player.position else _SHUFFLE
        on_turn = view.decision > 0 and seat == view.current
        with ui.group(f"pawn:{seat}", Rect.around(x, y, 2 * radius), motion, z=Z + on_turn):
            if on_turn:
                ui.disc(x, y, radius + 4, theme.fade(theme.INK, 0.55), border=theme.GOLD)
            widgets.seat_token(ui, colours[seat], x, y, radius)
            if player.jailed:
                corner = (x + 0.7 * radius, y + 0.7 * radius)
                ui.disc(*corner, 9, theme.LOSS, border=theme.BACKGROUND, border_width=1)
                ui.icon("lock", *corner, 11, theme.INK, stroke=3)


def _walk(ring: Ring, move: Walk) -> Motion:
    way, length = (1 if move.steps > 0 else -1), abs(move.steps)
    behind = range(min(length - 1, MAX_HOPS), 0, -1)
    path = tuple(ring.slots[(move.tile - way * back) % len(ring.slots)].pawn() for back in behind)
    hop = HOP_HEIGHT if length else LEAP_HEIGHT
    return _SHUFFLE._replace(seconds=move.seconds, path=path, hop=hop)
