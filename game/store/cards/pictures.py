"""Card pictures from the service. Each is fetched once, checked, and only ever scaled whole."""

from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.model.cards import Card
from engine.files import digest_of
from engine.mods.art import open_picture
from game.i18n import _
from game.store.cards.catalogue import Catalogue
from game.store.cards.service import Unavailable, art_crop
from game.store.mods.cache import FileCache

if TYPE_CHECKING:
    from PIL.Image import Image

FOLDER = "pictures"
WIDTHS = (146, 244, 488)
DEFAULT_WIDTH = 244


class Art(NamedTuple):
    """A card's art alone, which may be shown only with its artist and the copyright."""

    address: str
    artist: str


def art_of(card: Card, face: int = 0) -> Art | None:
    picture = card.face(face).picture
    address = art_crop(picture) if isinstance(picture, str) else None
    return Art(address, card.artist) if address and card.artist else None


def credit(artist: str) -> str:
    """The line that goes with a card's art wherever the whole card is not shown."""
    return _("Art by {artist}. ™ and © Wizards of the Coast.", artist=artist)


def decoded(data: bytes, width: int | None = None) -> "Image | None":
    """A picture in RGBA, no wider than a width and in its own proportions, if it is sound."""
    from PIL.Image import Resampling
    from PIL.ImageOps import exif_transpose

    try:
        image = open_picture(data)
        if width:
            image.draft(None, (width, width))
        image = exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        return None
    if width:
        image.thumbnail((width, 2 * width), Resampling.LANCZOS)
    return image


class Pictures:
    """For any thread. They have a folder of their own, so that no table can ask for them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.files = FileCache(catalogue.folder / FOLDER)

    def held(self, address: str) -> bytes | None:
        answer = self._catalogue.cache.answer(_question(address))
        return self.files.read(answer.ids[0]) if answer and answer.ids else None

    def fetch(self, address: str) -> bytes:
        """From the disk, or else from the service. Raises `Unavailable`."""
        if (data := self.held(address)) is not None:
            return data
        data = self._catalogue.client().picture(address)
        if data is None or decoded(data) is None:
            raise no_picture()
        self.files.keep(data)
        answer = {_question(address): [digest_of(data)]}
        self._catalogue.cache.remember(answer, self._catalogue.clock.time())
        return data


def no_picture() -> Unavailable:
    return Unavailable(_("Cards whose pictures are missing or damaged are drawn from their text."))


def _question(address: str) -> str:
    return f"picture|{address}"
