"""The cards of a board. Each is one group with a lasting key, so it travels wherever it goes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from engine.cardtable.model.pieces import FRESH, Piece, PieceId, ZoneKind
from engine.cardtable.model.state import State
from game.screens.cardtable import faces
from game.screens.cardtable.board.plan import Board
from game.screens.cardtable.board.spots import Spot
from game.ui import STILL, Colour, Motion, Point, Rect, Ui, theme

LAYERS: Mapping[ZoneKind, float] = {"hand": 3, "stack": 4}
FIELD_Z, RAISED_Z, HELD_Z = 1, 7, 40
DEPTH = 1e-4
RAISE, HELD_SCALE = 0.14, 1.06
HOVER = theme.TEXT
EXILED_ALPHA = 0.7
QUICK = Motion(0.12)


class Touched(NamedTuple):
    """What players are doing to a board's cards, apart from the game."""

    selected: frozenset[PieceId] = frozenset()
    away: frozenset[PieceId] = frozenset()
    """Held, and so drawn elsewhere."""
    hovered: PieceId | None = None
    covered: frozenset[PieceId] = frozenset()


class Look(NamedTuple):
    spot: Spot
    z: float
    ring: Colour | None = None
    is_covered: bool = False
    scale: float = 1.0
    motion: Motion | None = None


class Painter(NamedTuple):
    view: State
    motion: Callable[[PieceId], Motion]
    turns: Mapping[PieceId, int]
    """How often each card has turned over where it lay."""

    def draw_all(self, spots: Sequence[Spot], board: Board | None, how: Touched, ui: Ui) -> None:
        for depth, spot in enumerate(spots):
            key, kind = spot.piece.id, spot.piece.zone.kind
            if key in how.away:
                continue
            ring = theme.FOCUS if key in how.selected else HOVER if key == how.hovered else None
            z = LAYERS.get(kind, FIELD_Z) + depth * DEPTH
            look = Look(spot, z, ring, key in how.covered)
            if key == how.hovered and kind == "hand" and board and board.is_full:
                up = spot._replace(rect=spot.rect.moved(dy=-round(spot.rect.h * RAISE)), angle=0)
                look = look._replace(spot=up, z=RAISED_Z, motion=QUICK)
            ui.section(f"card:{key}", look, partial(self._draw, look))

    def draw_held(
        self, ui: Ui, spot: Spot, at: Point, depth: int, *, selected: bool, covered: bool
    ) -> None:
        """A card from a fan straightens, and a tapped one stays tapped."""
        rect, angle = Rect.around(*at, spot.rect.w, spot.rect.h), 90 * (spot.angle == 90)
        ring = theme.FOCUS if selected else None
        moved = spot._replace(rect=rect, angle=angle)
        self._draw(Look(moved, HELD_Z + depth * DEPTH, ring, covered, HELD_SCALE, STILL), ui)

    def _draw(self, look: Look, ui: Ui) -> None:
        spot, z, ring, is_covered, scale, motion = look
        piece, rect, motion = spot.piece, spot.rect, motion or self.motion(spot.id)
        alpha = EXILED_ALPHA if spot.tucked and piece.zone.kind == "exile" else 1
        key, face = f"card:{piece.id}", self.turns.get(piece.id)
        is_large = rect.w >= faces.NAMED_WIDTH
        with ui.group(
            key, rect, motion, alpha=alpha, angle=spot.angle, scale=scale, z=z, face=face
        ):
            if ring:
                edge = (4 if is_large else 2) * (1 if piece.status.highlight is None else 2)
                ui.panel(rect.inset(-edge), ring, faces.corner_radius(rect) + edge)
            faces.draw_piece(ui, self.view, piece, rect, covered=is_covered)
        if is_large and not is_covered and _has_badges(piece):
            with ui.group(f"badges:{piece.id}", rect, motion, scale=scale, z=z + DEPTH / 2):
                faces.draw_badges(ui, self.view, piece, spot.bounds)


def _has_badges(piece: Piece) -> bool:
    is_marked = piece.shown or piece.face_down or piece.status != FRESH
    return piece.zone.kind in ("battlefield", "stack") or bool(is_marked)
