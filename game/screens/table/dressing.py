"""A board's theme, for any game: it is worn while the board is up, and its pictures come late."""

from functools import lru_cache
from typing import NamedTuple

from engine.files import files_in
from engine.mods.theme import PLAIN, Colours, Look, Theme
from game.stage.colour import WHITE
from game.stage.palette import BLACK
from game.stage.pictures import LARGE_SIDE, Picture, pictures
from game.store.mods.icons import icon_names
from game.ui import Colour, Rect, Screen, Ui, theme
from game.words.themed import wear, worn

LEAST_CONTRAST = 4.5
STEPS = 20
MAX_AHEAD = 200
"""So many pictures are decoded before they are needed, as a card shows only for a moment."""
PAPER_INK = "#566173"
"""The faintest ink that is used on paper."""
MAX_BACKDROP_GREY = 60


class Tones(NamedTuple):
    """A theme's colours, each moved towards black or white until words on it can be read."""

    background: Colour
    middle_top: Colour
    middle_bottom: Colour
    paper: Colour
    landmark: Colour


class Emblem(NamedTuple):
    """What stands for a tile or a card: its picture once that is ready, or else an icon."""

    icon: str = ""
    picture: Picture | None = None

    def draw(self, ui: Ui, room: Rect, colour: Colour, icon_size: float) -> None:
        if self.picture:
            ui.image(self.picture.name, self.picture.image, self.picture.fitted(room))
        elif self.icon:
            ui.icon(self.icon, room.cx, room.cy, icon_size, colour, stroke=1.8)


def emblem_of(*looks: Look, usual: str = "") -> Emblem:
    """From the first look that has an icon, and the first that has a picture."""
    icon = next((look.icon for look in looks if look.icon and look.icon in icon_names()), usual)
    return Emblem(icon, pictures().get(next((it.picture for it in looks if it.picture), None)))


@lru_cache(maxsize=512)
def behind(ink: Colour, wanted: Colour) -> Colour:
    """The colour nearest to the one wanted on which this ink can be read."""
    pole = max((WHITE, BLACK), key=lambda pole: theme.contrast(pole, ink))
    shades = (theme.mix(wanted, pole, step / STEPS) for step in range(STEPS))
    return next((it for it in shades if theme.contrast(ink, it) >= LEAST_CONTRAST), pole)


def tones() -> Tones:
    return _tones(worn().colours)


@lru_cache(maxsize=8)
def _tones(colours: Colours) -> Tones:
    def tone(wanted: Colour, ink: Colour, usual: Colour) -> Colour:
        return behind(ink, wanted) if wanted else usual

    return Tones(
        tone(colours.background, theme.MUTED, theme.BACKGROUND),
        tone(colours.middle_top, theme.MUTED, theme.SKY_TOP),
        tone(colours.middle_bottom, theme.MUTED, theme.SKY_BOTTOM),
        tone(colours.paper, PAPER_INK, theme.PAPER),
        tone(colours.landmark, theme.GOLD, theme.RAISED),
    )


def draw_middle(ui: Ui, rect: Rect, *, pictured: bool = True) -> None:
    """The middle of a board. High contrast goes without the backdrop."""
    ui.panel(rect, tones().middle_top, 10, fill_to=tones().middle_bottom)
    if not pictured or ui.palette is theme.HIGH_CONTRAST:
        return
    if backdrop := pictures().get(worn().backdrop, LARGE_SIDE):
        ui.cover(backdrop.name, backdrop.image, rect, 10, _dimming(backdrop))


def _dimming(backdrop: Picture) -> Colour:
    """Words stand on a backdrop, so a light one is darkened."""
    return theme.mix(BLACK, WHITE, min(1, MAX_BACKDROP_GREY / max(1, backdrop.grey)))


class Dressing:
    """A board calls `follow` before it words anything and on every tick, and `end` as it closes."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._theme, self._version = screen, PLAIN, 0

    def follow(self, wanted: Theme) -> None:
        wear(wanted)
        if wanted is not self._theme:
            if wanted != self._theme:
                pictures().keep_only(files_in(wanted))
                self._screen.mount.memory.forget_sections()
                self._version = -1
            self._theme = wanted
        if wanted != PLAIN and (version := pictures().version) != self._version:
            self._version = version
            for look in wanted.looks[:MAX_AHEAD]:
                pictures().get(look.picture)
            for screen in self._screen.shell.visible():
                screen.invalidate()

    def end(self) -> None:
        wear(PLAIN)
