"""Draws all pieces in two calls, shadows and then bodies. The shader traces each as a solid."""

import math
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription

from game.stage.colour import rgba
from game.stage.dice import marks, pictures
from game.stage.dice.kinds import MAX_PIECES, Piece
from game.stage.dice.look import FINISHES, DiceLook
from game.stage.dice.shapes import SHAPES, Array

TILT = math.radians(19)  # The eye is a little to the player's side of straight above.

_LAYOUT = {"centre": 3, "row0": 3, "row1": 3, "row2": 3, "body": 3, "ink": 3, "faces": 4, "cut": 3}
_SOLIDS = list({id(shape): shape for shape in SHAPES.values()}.values())
_STARTS = np.cumsum([0, *(len(shape.normals) for shape in _SOLIDS)])
_FIRST_PLANE = {id(shape): int(start) for shape, start in zip(_SOLIDS, _STARTS, strict=False)}


def traits(pieces: Sequence[Piece], look: DiceLook) -> Array:
    """The part of each piece's row that does not change as it moves."""
    rows = []
    for index, piece in enumerate(pieces):
        shape = SHAPES[piece.kind]
        body, ink = (np.array(rgba(colour)[:3]) / 255 for colour in look.colours(piece))
        faces = _FIRST_PLANE[id(shape)], len(shape.normals), marks.FIRST_CELL[piece.kind], index
        rows.append([*body, *ink, *faces, shape.bevel, shape.reach, piece.kind == "coin"])
    return np.array(rows)


class Painter:
    def __init__(self, context: ArcadeContext) -> None:
        self._context, folder = context, files("game.stage.dice")
        self._program = context.program(
            vertex_shader=(folder / "dice.vert").read_text("utf-8"),
            fragment_shader=(folder / "dice.frag").read_text("utf-8"),
        )
        planes = np.vstack([np.column_stack([each.normals, each.depths]) for each in _SOLIDS])
        self._program["planes"] = planes.ravel().tolist()
        self._program["ups"] = np.vstack([each.ups for each in _SOLIDS]).ravel().tolist()
        self._program["eye"] = 0, -math.sin(TILT), math.cos(TILT)
        self._program["picture"] = 1
        sheet, side = marks.sheet(), pictures.SIDE
        self._marks = context.texture(sheet.size, components=1, data=sheet.tobytes())
        self._marks.build_mipmaps(max_level=4)
        self._picture = context.texture((side, side), components=4)
        self._picture_name: str | None = None
        self._rows = context.buffer(reserve=MAX_PIECES * sum(_LAYOUT.values()) * 4, usage="stream")
        formats = " ".join(f"{count}f" for count in _LAYOUT.values())
        names = [f"in_{name}" for name in _LAYOUT]
        square = context.buffer(data=np.array([-1, -1, 1, -1, -1, 1, 1, 1], "f4").tobytes())
        self._quads = context.geometry(
            [
                BufferDescription(square, "2f", ["in_corner"]),
                BufferDescription(self._rows, formats, names, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )

    def draw(
        self,
        rows: Array,
        look: DiceLook,
        place: tuple[float, float, float],
        opacity: float,
        settled: float,
    ) -> None:
        """`place` is the table's middle and a unit's length, in pixels from the bottom left.

        As `settled` goes from 0 to 1, the top faces come to stand out.
        """
        gl, program = self._context, self._program
        if look.picture != self._picture_name:
            self._picture_name = look.picture
            self._picture.write(pictures.picture(look.picture).convert("RGBa").tobytes())
            self._picture.build_mipmaps()
        nearness = rows[:, 2] * math.cos(TILT) - rows[:, 1] * math.sin(TILT)
        self._rows.write(rows[nearness.argsort()].astype("f4").tobytes())
        self._picture.use(1)
        self._marks.use(0)
        program["window"], program["place"] = gl.screen.viewport[2:], place
        program["opacity"], program["settled"] = opacity, settled
        program["finish"] = FINISHES.index(look.finish)
        with gl.enabled(gl.BLEND):
            gl.blend_func = gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE
            for shadows in (1, 0):
                program["shadows"] = shadows
                self._quads.render(program, vertices=4, instances=len(rows))
            gl.blend_func = gl.BLEND_DEFAULT


@lru_cache(maxsize=1)
def painter(context: ArcadeContext) -> Painter:
    return Painter(context)
