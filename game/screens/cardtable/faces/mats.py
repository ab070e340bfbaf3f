"""What lies under a board: plain cloth, a player's picture, or a card's art with its credit."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps

from engine.cardtable.model.cards import Mat
from engine.cardtable.model.state import State
from engine.files import FileRef
from engine.rules import Seat
from game.screens.cardtable.faces.inks import BLACK, WHITE
from game.screens.cardtable.faces.studio import studio
from game.stage.art import ALL_CORNERS, MARGIN, PanelArt
from game.store.cards.pictures import credit
from game.ui import Colour, Rect, Shell, Ui, theme

MAX_WIDTH = 1600
"""In pixels. A wider mat is enlarged as it is drawn."""
MAX_KEPT = 12
CREDIT_HEIGHT = 20


class _Cut(NamedTuple):
    """A mat's picture as one board needs it, in pixels."""

    picture: str | FileRef
    w: int
    h: int
    radius: float
    blur: float


@dataclass(frozen=True, slots=True)
class _MatArt:
    cut: _Cut
    image: Image.Image = field(compare=False)

    def render(self) -> Image.Image:
        return self.image


class _Cutter:
    """Crops and blurs off the main thread."""

    def __init__(self, shell: Shell) -> None:
        self._studio = studio(shell)
        self._jobs: dict[_Cut, Future[_MatArt]] = {}

    def get(self, cut: _Cut) -> _MatArt | None:
        """Until it is ready, the last one of that shape, so that a slider causes no flicker."""
        if job := self._jobs.pop(cut, None):
            self._jobs[cut] = job
        elif source := self._studio.fetcher.picture(cut.picture, MAX_WIDTH):
            job = self._jobs[cut] = self._studio.worker.submit(_cut_out, source, cut)
            job.add_done_callback(self._count)
            if len(self._jobs) > MAX_KEPT:
                self._jobs.pop(next(iter(self._jobs))).cancel()
        alike = (job for it, job in reversed(self._jobs.items()) if it[:3] == cut[:3])
        return next((job.result() for job in alike if job.done()), None)

    def _count(self, job: object) -> None:
        self._studio.finished += 1


def _cut_out(source: Image.Image, cut: _Cut) -> _MatArt:
    """The service's art is shown whole, and a player's own picture fills the board."""
    size = cut.w, cut.h
    if isinstance(cut.picture, str):
        image = ImageOps.pad(source, size, color=(0, 0, 0, 0))
    else:
        image = ImageOps.fit(source, size).filter(ImageFilter.GaussianBlur(cut.blur))
    shape = PanelArt(*size, cut.radius, WHITE, None, None, 0, 0, ALL_CORNERS).render()
    return _MatArt(cut, ImageChops.multiply(ImageOps.expand(image, MARGIN), shape))


def mat_of(shell: Shell, view: State, seat: Seat) -> Mat | None:
    looks, is_own = studio(shell), seat < view.seats and view.decks[seat] is not None
    return looks.mats.get(seat, view.players[seat].mat or (looks.settings.mat if is_own else None))


def draw_mat(ui: Ui, mat: Mat | None, rect: Rect, colour: Colour, radius: float = 14) -> None:
    """High contrast goes without pictures, and so does art whose credit would not fit."""
    top, foot = (theme.mix(theme.BACKGROUND, colour, share) for share in (0.24, 0.13))
    ui.panel(rect, top, radius, fill_to=foot)
    if not (mat and mat.picture) or ui.palette is theme.HIGH_CONTRAST:
        return
    is_art = isinstance(mat.picture, str)
    words = credit(mat.artist) if is_art else ""
    width = ui.measure(words, theme.MIN_TEXT_SIZE) + 16
    if is_art and (not mat.artist or width > rect.w - 2 * radius):
        return
    zoom = min(ui.scale, MAX_WIDTH / max(rect.w, 1))
    w, h = max(1, round(rect.w * zoom)), max(1, round(rect.h * zoom))
    cut = _Cut(mat.picture, w, h, radius * zoom, 0 if is_art else mat.blur * zoom)
    tint = WHITE if is_art else theme.mix(WHITE, BLACK, mat.dimming / 100)

    def draw(ui: Ui, art: _MatArt | None) -> None:
        if art:
            ui.art(art, rect, tint)
        if art and is_art:
            line = Rect(rect.cx - width / 2, rect.y + 2, width, CREDIT_HEIGHT)
            ui.panel(line, theme.BACKGROUND, 6)
            ui.text(words, line, theme.MIN_TEXT_SIZE, colour=theme.MUTED, align="centre")

    cutter = ui.shell.service(_Cutter)
    ui.live(ui.next_key(), studio(ui.shell).watch(lambda: cutter.get(cut)), draw)
