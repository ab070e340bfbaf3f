"""Puts scenes on the GPU: one atlas of cached textures, and one sprite list for each scene."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import compress, count
from operator import attrgetter, itemgetter, ne
from weakref import WeakValueDictionary

import arcade
from arcade.hitbox import algo_bounding_box
from arcade.texture_atlas import DefaultTextureAtlas
from pyglet.image.atlas import Allocator, AllocatorException

from game.stage.art import Art, GradientArt
from game.stage.budget import Budget
from game.stage.colour import WHITE
from game.stage.frame import Key, Piece
from game.stage.geometry import Viewport
from game.stage.scene import Leaver, Scene, Transform
from game.stage.shelves import Shelves

ATLAS_SIDE = 4096
ATLAS_CAPACITY = 4  # In units of 4,096 textures.
MAX_CACHED_TEXTURES = 600
MAX_CACHED_PIXELS = 9_000_000
SPARE_SPRITES = 160  # Made with a whole picture, so that a prompt need not make its own.
ROOMY = 0.4  # An atlas with less than this share in use is packed again, not doubled.


class _Allocator(Allocator):
    """Pyglet's own never reuses room."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.shelves = Shelves(width, height)

    def alloc(self, width: int, height: int) -> tuple[int, int]:
        if corner := self.shelves.take(width, height):
            return corner
        raise AllocatorException(f"no room for {width}x{height}")


class _Atlas(DefaultTextureAtlas):
    """When it is full it drops old art, and grows only if what is in use needs the room."""

    def __init__(self, context: arcade.ArcadeContext, drop_old: Callable[[], None]) -> None:
        super().__init__((ATLAS_SIDE, ATLAS_SIDE), border=1, ctx=context, capacity=ATLAS_CAPACITY)
        self._drop_old = drop_old

    @property
    def _allocator(self) -> Allocator:
        return self._room

    @_allocator.setter
    def _allocator(self, fresh: Allocator) -> None:
        self._room = _Allocator(fresh.width, fresh.height)

    def _remove_texture_by_identifiers(self, atlas_name: str, hash: str) -> None:
        region, edge = self._image_regions.get(hash), self.border
        super()._remove_texture_by_identifiers(atlas_name, hash)
        if region and hash not in self._image_regions:
            self._room.shelves.give_back(region.x - edge, region.y - edge, region.width + 2 * edge)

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
        self.atlas = _Atlas(context, lambda: self._trim(len(self) // 2, self._pixels // 2))
        self._cache: OrderedDict[Art, arcade.Texture] = OrderedDict()
        self._alive: WeakValueDictionary[Art, arcade.Texture] = WeakValueDictionary()
        self._pixels = 0
        self._numbers = count()
        self.blank = self.get(GradientArt(WHITE, WHITE))

    def __len__(self) -> int:
        return len(self._cache)

    def __contains__(self, art: Art) -> bool:
        return art in self._alive

    def get(self, art: Art) -> arcade.Texture:
        texture = self._cache.get(art)
        if texture is not None:
            self._cache.move_to_end(art)
            return texture
        if (texture := self._alive.get(art)) is None:
            name = f"art-{next(self._numbers)}"
            texture = arcade.Texture(art.render(), hit_box_algorithm=algo_bounding_box, hash=name)
        self._cache[art] = self._alive[art] = texture
        self._pixels += texture.width * texture.height
        self._trim(MAX_CACHED_TEXTURES, MAX_CACHED_PIXELS)
        return texture

    def _trim(self, most: int, most_pixels: int) -> None:
        while len(self._cache) > most or self._pixels > most_pixels:
            _art, oldest = self._cache.popitem(last=False)
            self._pixels -= oldest.width * oldest.height


@dataclass(slots=True)
class _Shown:
    sprite: arcade.Sprite
    piece: Piece | None = None
    held: bool = False
    """Whether it keeps an old look, and so has not followed its group."""


class Sprites:
    """One sprite for each piece of a scene, touched only when the piece or its group changes."""

    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=textures.atlas)
        self._shown: dict[Key, _Shown] = {}
        self._spare: list[arcade.Sprite] = []
        self._pieces: list[Piece] = []
        self._order: list[_Shown] = []
        self._keys: list[Key] = []
        self._surplus: set[Key] = set()
        self._arriving: set[Hashable] = set()
        """Owners that have appeared only in part."""
        self._transforms: dict[str | None, Transform] = {}
        self._viewport: Viewport | None = None
        self._late: list[tuple[Piece, _Shown]] = []
        """Pieces whose sprites have yet to catch up with them, from back to front."""
        self._ready: dict[Art, arcade.Texture] = {}
        """Their art, safe from being dropped before it is shown."""

    @property
    def late(self) -> bool:
        """Whether some piece still waits for its art."""
        return bool(self._late)

    def draw(self, scene: Scene, viewport: Viewport, now: float, budget: Budget | None) -> None:
        """With no budget the picture is whole. With one, new art may take a few frames."""
        if scene.changed or self._late or viewport != self._viewport:
            self._update(scene, viewport, now, budget)
        gl = self._list.ctx
        # The window itself must stay opaque, or a compositor would show the desktop through it.
        self._list.draw(blend_function=(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE))

    def release(self) -> None:
        """Sprites and their list refer to each other; parting them frees the textures now."""
        for sprite in self._list:
            sprite.sprite_lists.clear()

    def _update(self, scene: Scene, viewport: Viewport, now: float, budget: Budget | None) -> None:
        pieces, transforms, before = scene.pieces(), scene.transforms(now), self._transforms
        moved = {key for key, new in transforms.items() if new != before.get(key)}
        moved |= before.keys() - transforms.keys()
        if self._viewport not in (None, viewport):
            budget, self._pieces = None, []
            for shown in self._shown.values():
                shown.piece = None
        self._transforms, self._viewport, scene.changed = transforms, viewport, False
        if pieces is not self._pieces:
            self._arrange(pieces)
        if budget is None:
            self._spare += (self._new_sprite() for _ in range(len(self._spare), SPARE_SPRITES))
        if self._late:
            self._catch_up(viewport, budget)
        if moved:
            for piece, shown in zip(pieces, self._order, strict=True):
                if piece.group in moved and not shown.held:
                    _pose(shown.sprite, piece, transforms.get(piece.group), viewport)

    def _catch_up(self, viewport: Viewport, budget: Budget | None) -> None:
        """What is new appears from back to front. What changes does so at once with its owner."""
        waiting: set[Hashable] = set()
        first = len(self._late)
        for index, (piece, shown) in enumerate(self._late):
            if not self._has_art(piece, shown, budget):
                waiting.add(piece.key[0])
                first = min(first, index)
        showing = {key[0] for key, each in self._shown.items() if each.piece} if waiting else set()
        held = waiting & showing - self._arriving
        late, self._late = self._late, []
        for index, (piece, shown) in enumerate(late):
            owner = piece.key[0]
            is_new = owner not in showing and not isinstance(owner, Leaver)
            if owner in held or (index >= first and (is_new or owner in waiting)):
                shown.held = True
                self._late.append((piece, shown))
                continue
            if shown.piece is None or shown.piece.art != piece.art:
                shown.sprite.texture = self._ready[piece.art]
            shown.piece, shown.held = piece, False
            _pose(shown.sprite, piece, self._transforms.get(piece.group), viewport)
        self._arriving = {piece.key[0] for piece, _shown in self._late} - held
        self._retire(held)
        if not self._late:
            self._ready.clear()

    def _has_art(self, piece: Piece, shown: _Shown, budget: Budget | None) -> bool:
        art = piece.art
        if (shown.piece and shown.piece.art == art) or art in self._ready:
            return True
        if budget is None or art in self._textures:
            self._ready[art] = self._textures.get(art)
        elif budget.allows():
            self._ready[art] = texture = self._textures.get(art)
            self._textures.atlas.add(texture)
        return art in self._ready

    def _arrange(self, pieces: list[Piece]) -> None:
        keys = [piece.key for piece in pieces]
        if keys != self._keys:
            self._reorder(keys)
        self._pieces, self._late = pieces, []
        for piece, shown in zip(pieces, self._order, strict=True):
            if piece is shown.piece and not shown.held:
                continue
            if piece == shown.piece and not shown.held:
                shown.piece = piece
            else:
                self._late.append((piece, shown))
        if not self._late:
            self._retire(set())

    def _reorder(self, keys: list[Key]) -> None:
        """Only from the first difference on: the back of a scene seldom changes."""
        same = next(compress(count(), map(ne, keys, self._keys)), min(len(keys), len(self._keys)))
        moved = keys[same:]
        self._surplus = self._surplus.union(self._keys[same:]).difference(moved)
        self._keys, self._order[same:] = keys, map(self._claim, moved)
        depth = dict(zip(map(attrgetter("sprite"), self._order), count()))
        if self._surplus:
            last = dict(zip(map(itemgetter(0), keys), count()))
            depth |= {self._shown[key].sprite: last.get(key[0], -1) for key in self._surplus}
        depth |= dict.fromkeys(self._spare, -1)
        self._list.sort(key=depth.__getitem__)

    def _claim(self, key: Key) -> _Shown:
        if (shown := self._shown.get(key)) is None:
            sprite = self._spare.pop() if self._spare else self._new_sprite()
            shown = self._shown[key] = _Shown(sprite)
        return shown

    def _retire(self, held: set[Hashable]) -> None:
        """Hide the sprites that have no piece any more, unless their owner keeps its old look."""
        for key in list(self._surplus):
            if key[0] in held:
                self._shown[key].held = True
                continue
            self._surplus.remove(key)
            sprite = self._shown.pop(key).sprite
            sprite.texture, sprite.size = self._textures.blank, (0, 0)
            self._spare.append(sprite)

    def _new_sprite(self) -> arcade.Sprite:
        sprite = arcade.Sprite(self._textures.blank)
        sprite.size = (0, 0)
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
