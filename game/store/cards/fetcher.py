"""Card data for the screens. No call waits: threads do the work, and a screen looks each frame."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from engine.cardtable.model.cards import Deck, Picture
from engine.files import FileRef
from game.i18n import _
from game.store.cards.catalogue import Catalogue
from game.store.cards.crew import Crew
from game.store.cards.pictures import DEFAULT_WIDTH, Pictures, decoded, no_picture
from game.store.cards.service import Busy, SwitchedOff, Unavailable
from game.store.mods.cache import file_cache

if TYPE_CHECKING:
    from PIL.Image import Image

DOWNLOADERS = 4
MAX_MEMORY_PIXELS = 32_000_000
RETRY_SECONDS = 30.0

T = TypeVar("T")
_Key = tuple[str | FileRef, int | None]


class Fetcher:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.arrivals = 0
        """Rises with each picture that is ready. Whoever lacked one asks again when it has."""
        self._pictures, self._own = Pictures(catalogue), file_cache(catalogue.profile.folder)
        # A picture that is on the disk must not wait behind one that the network is slow with.
        self._askers, self._decoders, self._downloaders = Crew(1), Crew(1), Crew(DOWNLOADERS)
        self._lock = threading.Lock()
        self._ready: dict[_Key, Image] = {}
        self._pixels = 0
        self._coming: set[_Key] = set()
        self._failed: dict[str | FileRef, tuple[float, int]] = {}
        self._notices: dict[str, bool] = {}
        self._is_closed = False

    def ask(self, question: Callable[[Catalogue], T]) -> Future[T]:
        """`ask(lambda it: it.search(text))`. Cancel the future when the player types on."""
        return self._askers.submit(partial(question, self.catalogue))

    def prefetch(self, deck: Deck) -> list[Future[bool]]:
        """Cache a deck's pictures, after those that a screen waits for. A future for each."""

        def fetch(address: str) -> bool:
            return self._download(address) is not None

        return [self._downloaders.submit(partial(fetch, it), later=True) for it in _addresses(deck)]

    def picture(self, picture: Picture, width: int | None = DEFAULT_WIDTH) -> "Image | None":
        """A face's picture, a back or a mat. None means not yet, or never: draw the text instead.

        With no width it is as large as it came.
        """
        if not picture:
            return None
        key = (picture, width)
        with self._lock:
            if image := self._ready.pop(key, None):
                self._ready[key] = image
            elif key not in self._coming and not self._has_failed(picture):
                self._coming.add(key)
                self._decoders.submit(partial(self._load, key))
        return image

    def take_notices(self) -> list[str]:
        """Translated sentences that the player should see, each given once."""
        with self._lock:
            new = [notice for notice, is_given in self._notices.items() if not is_given]
            self._notices = dict.fromkeys(self._notices, True)
        return new

    def wait(self) -> None:
        """Until all that was asked for is done. It is for screenshots and tests."""
        for crew in (self._askers, self._decoders, self._downloaders):
            crew.wait()

    def close(self) -> None:
        self._is_closed = True
        for crew in (self._askers, self._decoders, self._downloaders):
            crew.dismiss()

    def _load(self, key: _Key) -> None:
        picture = key[0]
        if isinstance(picture, FileRef):
            files = self._own.arrivals
            self._decode(key, self._own.read(picture.sha256), files)
        elif (data := self._pictures.held(picture)) is not None:
            self._decode(key, data)
        else:
            self._downloaders.submit(lambda: self._decode(key, self._download(picture)))

    def _download(self, address: str) -> bytes | None:
        try:
            return None if self._is_closed else self._pictures.fetch(address)
        except SwitchedOff:
            pass  # The player chose to do without.
        except Busy:
            # Its own words count the seconds down, and each would be a new notice.
            self._notice(_("The card service is busy, so some pictures will come later."))
        except Unavailable as error:
            self._notice(str(error))
        return None

    def _decode(self, key: _Key, data: bytes | None, files: int = 0) -> None:
        image = decoded(data, key[1]) if data is not None else None
        if data is not None and image is None:
            self._notice(str(no_picture()))
        with self._lock:
            self._coming.discard(key)
            if image is None:
                self._failed[key[0]] = (self.catalogue.clock.time(), files)
                return
            self._ready[key] = image
            self._pixels += image.width * image.height
            while self._pixels > MAX_MEMORY_PIXELS and len(self._ready) > 1:
                oldest = self._ready.pop(next(iter(self._ready)))
                self._pixels -= oldest.width * oldest.height
            self.arrivals += 1

    def _has_failed(self, picture: str | FileRef) -> bool:
        """A player's own picture is tried again when a file comes, and any other in a while."""
        if picture not in self._failed:
            return False
        when, files = self._failed[picture]
        if isinstance(picture, FileRef):
            return files == self._own.arrivals
        return abs(self.catalogue.clock.time() - when) < RETRY_SECONDS

    def _notice(self, notice: str) -> None:
        with self._lock:
            self._notices.setdefault(notice, False)


def _addresses(deck: Deck) -> list[str]:
    faces = (face.picture for entry in deck.entries for face in entry.card.faces)
    pictures = (deck.back, deck.mat.picture if deck.mat else None, *faces)
    return list(dict.fromkeys(it for it in pictures if it and isinstance(it, str)))
