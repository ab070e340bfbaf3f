"""The art of a text card: a landscape for its colour, and an icon for what it is."""

import zlib
from functools import lru_cache

from engine.cardtable.cards import Face
from game.screens.cardtable.faces.inks import BLACK, WHITE, Ink, colours_of, is_land
from game.stage.canvas import Canvas
from game.store.icons import icon_names
from game.ui import Colour, Rect, theme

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
    w, h = ui.pixels_of(rect)
    ui.svg(_scene(ink.scene, colours_of(face)[:1], w, h, radius * ui.scale, mirrored), rect)
    size = min(icon.w * 0.62, icon.h * 0.74)
    if size >= 6:
        stroke = 2.2 if size < 24 else 1.7 if size < 70 else 1.25
        light = theme.mix(ink.scene, WHITE, 0.88)
        if size >= 24:
            shade = theme.fade(BLACK, 0.3)
            ui.icon(icon_of(face), icon.cx, icon.cy + size / 28, size, shade, stroke=stroke)
        ui.icon(icon_of(face), *icon.centre, size, light, stroke=stroke)


@lru_cache(maxsize=256)
def _scene(sky: Colour, colour: str, w: int, h: int, radius: float, mirrored: bool) -> str:
    far, near = _SKYLINES[colour]
    top, low, hill, ground = (theme.mix(sky, BLACK, share) for share in (0.62, 0.08, 0.45, 0.66))
    flip = " translate(100 0) scale(-1 1)" if mirrored else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}">'
        f'<radialGradient id="s" cy=".72" r=".85"><stop stop-color="{low}"/>'
        f'<stop offset="1" stop-color="{top}"/></radialGradient>'
        f'<clipPath id="c"><rect width="{w}" height="{h}" rx="{radius}"/></clipPath>'
        f'<g clip-path="url(#c)"><rect width="{w}" height="{h}" fill="url(#s)"/>'
        f'<circle cx="{w / 2}" cy="{h / 2}" r="{min(w, h) * 0.44}" fill="#fff" opacity=".06"/>'
        f'<g transform="scale({w / 100} {h / 100}){flip}">'
        f'<path d="{far}V100H0z" fill="{hill}"/><path d="{near}V100H0z" fill="{ground}"/>'
        "</g></g></svg>"
    )
