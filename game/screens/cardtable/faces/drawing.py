"""A card in a rect: its picture once that is ready, and otherwise its text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from engine.cardtable.model.cards import Card, Picture
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.state import State
from engine.files import FileRef
from game.i18n import language
from game.screens.cardtable.faces.inks import EDGE, NAMED_WIDTH, PALETTE, ROUNDING, WHITE
from game.screens.cardtable.faces.printing import Print, draw_print
from game.screens.cardtable.faces.scenery import outline
from game.screens.cardtable.faces.studio import studio
from game.stage.art import MARGIN
from game.ui import Rect, Ui, theme
from game.words.themed import fingerprint

RATIO = 63 / 88
"""A card's width over its height."""
LARGE = 200
PHASED_OPACITY = 0.4


def card_rect(room: Rect) -> Rect:
    """The largest card in the middle of a room."""
    height = min(room.h, room.w / RATIO)
    return room.centred(height * RATIO, height)


def corner_radius(rect: Rect) -> float:
    return min(rect.w, rect.h) * ROUNDING


def draw_card(
    ui: Ui,
    card: Card | None,
    rect: Rect,
    *,
    face: int = 0,
    back: Picture = None,
    kind: str = "card",
    opacity: float = 1,
    stats: bool = True,
) -> None:
    """A face, or with no card a back. Without `stats`, the place of a badge is left empty."""
    if card is None:
        picture, printed = back, Print(None, palette=ui.palette)
    else:
        is_shared = card.layout == "flip" or not card.is_double_faced
        picture = card.face(face).picture or (card.front.picture if is_shared else None)
        printed = Print(card, face, kind, stats, language(), fingerprint(), ui.palette)
    if rect.w >= NAMED_WIDTH and opacity == 1 and studio(ui.shell).has_shadows:
        ui.panel(rect.inset(1), EDGE, corner_radius(rect), shadow=3 if rect.w < LARGE else 10)
    if picture:
        _pictured(ui, picture, printed, rect, opacity)
    else:
        draw_print(ui, printed, rect, opacity)


def draw_back(ui: Ui, rect: Rect, back: Picture = None) -> None:
    draw_card(ui, None, rect, back=back)


def draw_piece(ui: Ui, view: State, piece: Piece, rect: Rect, *, covered: bool = False) -> None:
    """A piece as the table sees it, upright: turn its group to tap it. Badges are drawn apart."""
    card, status = None if covered or piece.face_down else piece.card, piece.status
    if status.highlight is not None:
        width = 2 if rect.w < NAMED_WIDTH else 4
        ui.panel(rect.inset(-width), PALETTE[status.highlight], corner_radius(rect) + width)
    draw_card(
        ui,
        card and studio(ui.shell).printing(card, piece.controller),
        rect,
        face=piece.face,
        back=view.players[piece.owner].back,
        kind=piece.kind,
        opacity=PHASED_OPACITY if status.phased_out else 1,
        stats=piece.zone.kind != "battlefield",
    )


class _Loaded(NamedTuple):
    art: "PictureArt"
    is_final: bool


def _pictured(ui: Ui, picture: str | FileRef, printed: Print, rect: Rect, opacity: float) -> None:
    pictures, (w, h) = studio(ui.shell), ui.pixels_of(rect)
    width = pictures.width_for(w, sharp=rect.w >= LARGE)
    loaded: _Loaded | None = None

    def load() -> _Loaded | None:
        nonlocal loaded
        if not (loaded and loaded.is_final):
            image, is_final = pictures.picture(picture, width)
            if image:
                loaded = _Loaded(PictureArt(picture, image.width, w, h, image), is_final)
        return loaded

    def draw(ui: Ui, shown: _Loaded | None) -> None:
        if shown:
            ui.art(shown.art, rect, WHITE if opacity == 1 else theme.fade(WHITE, opacity))
        else:
            draw_print(ui, printed, rect, opacity)

    if (first := load()) and first.is_final:
        draw(ui, first)
    else:
        ui.live(ui.next_key(), pictures.watch(load), draw)


@dataclass(frozen=True, slots=True)
class PictureArt:
    """A whole picture in a card's outline. It is never stretched, and only its corners are cut."""

    picture: str | FileRef
    source_width: int
    w: int
    h: int
    image: Image.Image = field(compare=False)

    def render(self) -> Image.Image:
        fitted = ImageOps.pad(self.image, (self.w, self.h), Image.Resampling.BICUBIC, EDGE)
        shape = outline(self.w, self.h, min(self.w, self.h) * ROUNDING)
        return ImageChops.multiply(ImageOps.expand(fitted, MARGIN), shape)
