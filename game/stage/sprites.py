"""Puts scenes on the GPU: one atlas of cached textures, and one sprite list for each scene."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import count

import arcade
from arcade.hitbox import algo_bounding_box
from arcade.texture_atlas import DefaultTextureAtlas

from game.stage.art import Art, GradientArt
from game.stage.colour import WHITE
from game.stage.frame import Piece
from game.stage.geometry import Viewport
from game.stage.scene import Scene, Transform

ATLAS_SIDE = 4096
ATLAS_CAPACITY = 4  # In units of 4,096 textures.
MAX_CACHED_TEXTURES = 4000
MAX_CACHED_PIXELS = 9_000_000


class Textures:
    """Rendered art. What was asked for longest ago is dropped, and lives on only in sprites."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        size = (ATLAS_SIDE, ATLAS_SIDE)
        self.atlas = DefaultTextureAtlas(size, border=1, ctx=context, capacity=ATLAS_CAPACITY)
        self._cache: OrderedDict[Art, arcade.Texture] = OrderedDict()
        self._pixels = 0
        self._numbers = count()
        self.blank = self.get(GradientArt(WHITE, WHITE))

    def __len__(self) -> int:
        return len(self._cache)

    def get(self, art: Art) -> arcade.Texture:
        texture = self._cache.get(art)
        if texture is not None:
            self._cache.move_to_end(art)
            return texture
        name = f"art-{next(self._numbers)}"
        texture = arcade.Texture(art.render(), hit_box_algorithm=algo_bounding_box, hash=name)
        self._cache[art] = texture
        self._pixels += texture.width * texture.height
        while len(self._cache) > MAX_CACHED_TEXTURES or self._pixels > MAX_CACHED_PIXELS:
            _art, oldest = self._cache.popitem(last=False)
            self._pixels -= oldest.width * oldest.height
        return texture


@dataclass(slots=True)
class _Shown:
    sprite: arcade.Sprite
    piece: Piece | None = None
    transform: Transform | None = None


class Sprites:
    """One sprite for each piece of a scene, touched only when the piece or its group changes."""

    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=textures.atlas)
        self._shown: dict[Hashable, _Shown] = {}
        self._spare: list[arcade.Sprite] = []
        self._pieces: list[Piece] = []
        self._order: list[_Shown] = []
        self._keys: list[Hashable] = []
        self._viewport: Viewport | None = None

    def draw(self, scene: Scene, viewport: Viewport, now: float) -> None:
        if scene.changed or viewport != self._viewport:
            self._update(scene, viewport, now)
            scene.changed = False
        gl = self._list.ctx
        # The window itself must stay opaque, or a compositor would show the desktop through it.
        self._list.draw(blend_function=(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE))

    def release(self) -> None:
        """Sprites and their list refer to each other; parting them frees the textures now."""
        for sprite in self._list:
            sprite.sprite_lists.clear()

    def _update(self, scene: Scene, viewport: Viewport, now: float) -> None:
        pieces, resized = scene.pieces(), viewport != self._viewport
        if pieces is not self._pieces:
            self._arrange([piece.key for piece in pieces])
        self._pieces, self._viewport = pieces, viewport
        transforms = scene.transforms(now)
        for piece, shown in zip(pieces, self._order, strict=True):
            transform = transforms.get(piece.group)
            same = piece is shown.piece or piece == shown.piece
            if resized or not same or transform != shown.transform:
                if shown.piece is None or (not same and shown.piece.art != piece.art):
                    shown.sprite.texture = self._textures.get(piece.art)
                _pose(shown.sprite, piece, transform, viewport)
            shown.piece, shown.transform = piece, transform

    def _arrange(self, keys: list[Hashable]) -> None:
        if keys == self._keys:
            return
        for key in self._shown.keys() - set(keys):
            sprite = self._shown.pop(key).sprite
            sprite.texture, sprite.size = self._textures.blank, (0, 0)
            self._spare.append(sprite)
        for key in keys:
            if key not in self._shown:
                self._shown[key] = _Shown(self._spare.pop() if self._spare else self._new_sprite())
        self._keys, self._order = keys, [self._shown[key] for key in keys]
        depth = {shown.sprite: index for index, shown in enumerate(self._order)}
        self._list.sort(key=lambda sprite: depth.get(sprite, -1))

    def _new_sprite(self) -> arcade.Sprite:
        sprite = arcade.Sprite(self._textures.blank)
        self._list.append(sprite)
        return sprite


def _pose(sprite: arcade.Sprite, piece: Piece, moved: Transform | None, view: Viewport) -> None:
    _key, _art, x, y, w, h, tint, _group, _z, angle = piece
    if moved is not None:
        pose = moved.pose
        x, y = moved.apply(x / view.scale, y / view.scale)
        x, y = x * view.scale, y * view.scale
        w, h, angle = w * pose.scale * pose.squeeze, h * pose.scale, angle + pose.angle
        tint = (tint[0], tint[1], tint[2], round(tint[3] * min(1, max(0, pose.alpha))))
    sprite.position = (x, view.height - y)
    sprite.size = (w, h)
    sprite.angle = angle
    sprite.color = tint
