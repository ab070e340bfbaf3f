"""Puts scenes on the GPU: one atlas of cached textures, and one sprite list for each scene."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count

import arcade
from arcade.hitbox import algo_bounding_box
from arcade.texture_atlas import DefaultTextureAtlas

from game.stage.art import Art, GradientArt
from game.stage.colour import WHITE
from game.stage.frame import Frame, Piece
from game.stage.geometry import Viewport
from game.stage.scene import Scene, Transform

ATLAS_SIDE = 4096
ATLAS_CAPACITY = 4  # In units of 4,096 textures.
MAX_CACHED_TEXTURES = 4000
MAX_CACHED_PIXELS = 9_000_000
ROOMY = 0.4  # An atlas with less than this share in use is packed again, not doubled.
RENDERS_A_FRAME = 2
FAINT = 0.8  # Below this opacity a new piece may wait for its art.


class _Atlas(DefaultTextureAtlas):
    """When it is full it drops old art, and grows only if what is in use needs the room."""

    def __init__(self, context: arcade.ArcadeContext, drop_old: Callable[[], None]) -> None:
        super().__init__((ATLAS_SIDE, ATLAS_SIDE), border=1, ctx=context, capacity=ATLAS_CAPACITY)
        self._drop_old = drop_old

    def resize(self, size: tuple[int, int], force: bool = False) -> None:
        if not force:
            held = len(self.textures)
            self._drop_old()
            used = sum(texture.width * texture.height for texture in self.textures)
            if len(self.textures) < held and used < ROOMY * self.width * self.height:
                self.rebuild()
                return
        super().resize(size, force)


class Textures:
    """Rendered art. What was asked for longest ago is dropped, and lives on only in sprites."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.atlas = _Atlas(context, lambda: self._trim(len(self) // 2))
        self._cache: OrderedDict[Art, arcade.Texture] = OrderedDict()
        self._pixels = 0
        self._numbers = count()
        self.blank = self.get(GradientArt(WHITE, WHITE))

    def __len__(self) -> int:
        return len(self._cache)

    def __contains__(self, art: Art) -> bool:
        return art in self._cache

    def get(self, art: Art) -> arcade.Texture:
        texture = self._cache.get(art)
        if texture is not None:
            self._cache.move_to_end(art)
            return texture
        name = f"art-{next(self._numbers)}"
        texture = arcade.Texture(art.render(), hit_box_algorithm=algo_bounding_box, hash=name)
        self._cache[art] = texture
        self._pixels += texture.width * texture.height
        self._trim(MAX_CACHED_TEXTURES)
        return texture

    def _trim(self, most: int) -> None:
        while len(self._cache) > most or self._pixels > MAX_CACHED_PIXELS:
            _art, oldest = self._cache.popitem(last=False)
            self._pixels -= oldest.width * oldest.height


@dataclass(slots=True)
class _Shown:
    sprite: arcade.Sprite
    piece: Piece | None = None


class Sprites:
    """One sprite for each piece of a scene, touched only when the piece or its group changes."""

    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=textures.atlas)
        self._shown: dict[Hashable, _Shown] = {}
        self._spare: list[arcade.Sprite] = []
        self._frame: Frame | None = None
        self._pieces: list[Piece] = []
        self._order: list[_Shown] = []
        self._keys: list[Hashable] = []
        self._transforms: dict[str | None, Transform] = {}
        self._viewport: Viewport | None = None

    def draw(self, scene: Scene, viewport: Viewport, now: float, whole: bool = True) -> None:
        """Unless the picture must be `whole`, what fades in gets its new art over a few frames."""
        if scene.changed or viewport != self._viewport:
            self._update(scene, viewport, now, whole)
        gl = self._list.ctx
        # The window itself must stay opaque, or a compositor would show the desktop through it.
        self._list.draw(blend_function=(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE))

    def release(self) -> None:
        """Sprites and their list refer to each other; parting them frees the textures now."""
        for sprite in self._list:
            sprite.sprite_lists.clear()

    def _update(self, scene: Scene, viewport: Viewport, now: float, whole: bool) -> None:
        pieces, transforms = scene.pieces(), scene.transforms(now)
        before, resized = self._transforms, viewport != self._viewport
        moved = {key for key in {*before, *transforms} if before.get(key) != transforms.get(key)}
        # A frame that has paid for a build has no time to spare.
        spare = RENDERS_A_FRAME if scene.frame is self._frame else 0
        self._frame, self._transforms, self._viewport = scene.frame, transforms, viewport
        scene.changed = False
        if pieces is not self._pieces:
            self._arrange([piece.key for piece in pieces])
            self._pieces = pieces
        for piece, shown in zip(pieces, self._order, strict=True):
            old, shown.piece = shown.piece, piece
            if (piece is old or piece == old) and not resized and piece.group not in moved:
                continue
            transform = transforms.get(piece.group)
            if old is None or (old is not piece and old.art != piece.art):
                if piece.art not in self._textures:
                    spare -= 1
                    if spare < 0 and not whole and old is None and _is_faint(transform):
                        shown.piece, scene.changed = None, True
                        continue
                shown.sprite.texture = self._textures.get(piece.art)
            _pose(shown.sprite, piece, transform, viewport)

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
        depth |= dict.fromkeys(self._spare, -1)
        self._list.sort(key=depth.__getitem__)

    def _new_sprite(self) -> arcade.Sprite:
        sprite = arcade.Sprite(self._textures.blank)
        sprite.size = (0, 0)
        self._list.append(sprite)
        return sprite


def _is_faint(moved: Transform | None) -> bool:
    return moved is not None and moved.pose.alpha < FAINT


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
