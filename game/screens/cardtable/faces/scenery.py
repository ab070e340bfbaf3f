"""The art of a text card: a landscape for its colour, and an icon for what it is."""

import zlib
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from PIL import Image, ImageOps

from engine.cardtable.model.cards import Face
from game.screens.cardtable.faces.inks import BLACK, WHITE, Ink, colours_of, is_land
from game.stage.art import ALL_CORNERS, MARGIN, IconArt, PanelArt, rasterise
from game.stage.canvas import Canvas
from game.stage.colour import rgba
from game.store.mods.icons import icon_names
from game.ui import Colour, Rect, theme

SKY, SHADE = 160, 56
"""Greys of a scene."""
LANDSCAPE_PIXELS = 288
MAX_ICON_PIXELS = 256

UNKNOWN = "circle-question-mark"
LANDS = {"W": "wheat", "U": "waves-horizontal", "B": "sprout", "R": "mountain", "G": "trees"}
ICONS = {
    "feather": "angel pegasus",
    "bird": "bird griffin phoenix drake",
    "cat": "cat",
    "dog": "dog wolf werewolf fox",
    "rabbit": "rabbit",
    "rat": "rat mouse",
    "squirrel": "squirrel",
    "turtle": "turtle",
    "fish": "fish merfolk serpent leviathan kraken",
    "bug": "insect spider",
    "worm": "wurm snake",
    "flame": "dragon devil elemental goblin",
    "skull": "zombie skeleton demon horror vampire",
    "ghost": "spirit specter illusion",
    "tree-deciduous": "treefolk dryad",
    "sprout": "plant saproling fungus",
    "leaf": "elf druid",
    "wand-sparkles": "wizard warlock shaman faerie",
    "venetian-mask": "rogue ninja assassin",
    "shield": "knight soldier cleric",
    "axe": "warrior berserker dwarf giant",
    "bot": "construct golem thopter myr",
    "brick-wall": "wall",
    "sword": "equipment",
    "sailboat": "vehicle pirate",
    "coins": "treasure",
    "apple": "food",
    "search": "clue",
    "book-open": "saga class",
    "crown": "planeswalker",
    "castle": "battle dungeon",
    "orbit": "plane phenomenon",
    "eye": "scheme",
    "user": "human",
    "paw-print": "creature",
    "zap": "instant",
    "scroll": "sorcery",
    "sparkles": "enchantment",
    "gem": "artifact",
}
"""For a card that names no icon: the first one whose words are on its type line."""

# Each is a far and a near skyline, in a square of 100.
_SKYLINES = {
    "W": ("M0 74Q30 66 60 73T100 70", "M0 86Q40 78 100 88"),
    "U": ("M0 74q8-7 17 0t17 0 17 0 17 0 17 0 17 0", "M-8 87q10-8 20 0t20 0 20 0 20 0 20 0 20 0"),
    "B": ("M0 72l7-20 4 22 9 3 62 1 5-30 5 26 8-4", "M0 84l14 3 4-12 4 14 50 1 5-9 4 8 19-3"),
    "R": ("M0 66l13-20 15 26 12-8 20 14 24-36 16 22", "M0 88l20-14 22 16 26-6 12-9 20 13"),
    "G": (
        "M0 72l6-22 6 18 5-12 6 20 54 0 6-22 5 14 6-24 6 26",
        "M0 84Q22 72 50 86T100 80",
    ),
    "": ("M0 76h9v-14h8v8h9v8h48v-12h8v-10h9v18h9", "M0 88h100"),
}


def icon_of(face: Face) -> str:
    if face.icon in icon_names():
        return face.icon
    if is_land(face):
        return LANDS.get(colours_of(face), "map")
    fitting = (icon for icon, words in ICONS.items() if any(map(face.has_type, words.split())))
    return next(fitting, "sparkle" if face.type_line or face.text else UNKNOWN)


def draw_scene(ui: Canvas, face: Face, ink: Ink, rect: Rect, radius: float, icon: Rect) -> None:
    """`icon` is the part of the rect that nothing else will cover."""
    mirrored = zlib.crc32(face.name.encode(errors="replace")) % 2 == 1
    size = min(icon.w * 0.62, icon.h * 0.74)
    stroke = 2.2 if size < 24 else 1.7 if size < 70 else 1.25
    emblem = IconArt(icon_of(face), round(size * ui.scale), stroke) if size >= 6 else None
    middle = round((icon.cy - rect.y) * ui.scale)
    skyline, (w, h) = colours_of(face)[:1], ui.pixels_of(rect)
    sky = theme.mix(ink.scene, BLACK, 0.55) if ui.palette is theme.HIGH_CONTRAST else ink.scene
    ui.art(SceneArt(sky, skyline, mirrored, w, h, radius * ui.scale, emblem, middle), rect)


@dataclass(frozen=True, slots=True)
class SceneArt:
    """Painted in greys and then coloured, which is several times quicker than an SVG."""

    sky: Colour
    skyline: str
    mirrored: bool
    w: int
    h: int
    radius: float
    emblem: IconArt | None
    middle: int

    def render(self) -> Image.Image:
        greys = _landscape(self.skyline).resize((self.w, self.h), Image.Resampling.BILINEAR)
        greys = ImageOps.mirror(greys) if self.mirrored else greys
        if self.emblem:
            mask = _mask(self.emblem)
            x, y = (self.w - mask.width) // 2, self.middle - mask.height // 2
            greys.paste(SHADE, (x, y + mask.height // 28), mask)
            greys.paste(255, (x, y), mask)
        greys = ImageOps.expand(greys, MARGIN)
        greys.putpalette(_tones(self.sky))
        image = greys.convert("RGBA")
        image.putalpha(outline(self.w, self.h, self.radius).getchannel("A"))
        return image


@lru_cache(maxsize=8)
def outline(w: int, h: int, radius: float) -> Image.Image:
    """A white rounded rectangle, with the margin that all art has."""
    return PanelArt(w, h, radius, WHITE, None, None, 0, 0, ALL_CORNERS).render()


@lru_cache(maxsize=128)
def _mask(icon: IconArt) -> Image.Image:
    if icon.size <= MAX_ICON_PIXELS:
        return icon.render().getchannel("A")
    smaller = _mask(replace(icon, size=MAX_ICON_PIXELS))
    return smaller.resize((icon.size, icon.size), Image.Resampling.BICUBIC)


@cache
def _tones(sky: Colour) -> list[int]:
    """From black, through the sky's own colour at `SKY`, to nearly white."""
    darker = (theme.mix(BLACK, sky, grey / SKY) for grey in range(SKY))
    lighter = (theme.mix(sky, WHITE, 0.88 * grey / (255 - SKY)) for grey in range(256 - SKY))
    return [part for tone in (*darker, *lighter) for part in rgba(tone)[:3]]


@cache
def _landscape(skyline: str) -> Image.Image:
    side = LANDSCAPE_PIXELS
    glow = Image.radial_gradient("L").resize((side, side), box=(30, 10, 226, 206))
    greys = glow.point([round(SKY * max(0.3, 1.02 - far / 290)) for far in range(256)])
    for path, share in zip(_SKYLINES[skyline], (0.5, 0.33), strict=True):
        shape = f'<path d="{path}V100H0z"/>'
        source = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shape}</svg>'
        greys.paste(round(SKY * share), mask=rasterise(source, side, side).getchannel("A"))
    return greys
