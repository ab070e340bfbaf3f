"""Card data for the screens. No call waits: threads do the work, and a screen looks each frame."""

import itertools
import logging
import queue
import threading
from collections.abc import Callable, Container
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from engine.cardtable.cards import Deck, Picture
from engine.files import FileRef
from game.i18n import _
from game.store.cards.catalogue import Catalogue
from game.store.cards.filling import filled, translated
from game.store.cards.pictures import DEFAULT_WIDTH, Pictures, decoded, no_picture
from game.store.cards.service import Busy, Unavailable
from game.store.mods.cache import file_cache

if TYPE_CHECKING:
    from PIL.Image import Image

DOWNLOADERS = 4
MAX_MEMORY_PIXELS = 32_000_000
RETRY_SECONDS = 30.0
_ON_SCREEN, _AHEAD = 0, 1

T = TypeVar("T")
_Key = tuple[str | FileRef, int | None]
log = logging.getLogger(__name__)


@dataclass
class Preparation:
    """A deck on its way to the table: first its cards are looked up, then its pictures fetched."""

    deck: Deck
    """It can be played at any moment. It is replaced by the filled one when `has_cards`."""
    has_cards: bool = False
    done: int = 0
    total: int = 0
    """Of cards until `has_cards`, and then of pictures."""
    is_finished: bool = False
    is_cancelled: bool = False
    """Set it to leave the remaining pictures unfetched."""


class _Crew:
    """Threads that share a line of work, the most urgent first. They never delay quitting."""

    def __init__(self, size: int) -> None:
        self._line: queue.PriorityQueue[tuple[int, int, Callable[[], object] | None]]
        self._line, self._tickets = queue.PriorityQueue(), itertools.count()
        self._size = size
        for _each in range(size):
            threading.Thread(target=self._work, name="cards", daemon=True).start()

    def add(self, work: Callable[[], object] | None, urgency: int = _ON_SCREEN) -> None:
        self._line.put((urgency, next(self._tickets), work))

    def wait(self) -> None:
        self._line.join()

    def dismiss(self) -> None:
        for _each in range(self._size):
            self.add(None, _ON_SCREEN - 1)

    def _work(self) -> None:
        while work := self._line.get()[2]:
            try:
                work()
            except Exception:
                log.exception("Fetching card data failed")
            finally:
                self._line.task_done()


class Fetcher:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.arrivals = 0
        """Rises with each picture that is ready. Whoever lacked one asks again when it has."""
        self._pictures, self._own = Pictures(catalogue), file_cache(catalogue.profile.folder)
        # A picture that is on the disk must not wait behind one that the network is slow with.
        self._askers, self._decoders, self._downloaders = _Crew(1), _Crew(1), _Crew(DOWNLOADERS)
        self._lock = threading.Lock()
        self._ready: dict[_Key, Image] = {}
        self._pixels = 0
        self._coming: set[_Key] = set()
        self._failed: dict[str | FileRef, tuple[float, int]] = {}
        self._notices: dict[str, bool] = {}
        self._is_closed = False

    def prepare(self, deck: Deck, language: str = "", told: Container[str] = ()) -> Preparation:
        """Fill in a deck's cards, in a language if one is given, and cache its pictures.

        The notices in `told` are not given again.
        """
        preparation = Preparation(deck)
        self._askers.add(partial(self._prepare, preparation, language, told), _AHEAD)
        return preparation

    def ask(self, question: Callable[[Catalogue], T]) -> Future[T]:
        """`ask(lambda it: it.search(text))`. Cancel the future when the player types on."""
        future: Future[T] = Future()

        def answer() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(question(self.catalogue))
                except Exception as error:
                    future.set_exception(error)

        self._askers.add(answer)
        return future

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
                self._decoders.add(partial(self._load, key))
        return image

    def take_notices(self) -> list[str]:
        """Translated sentences that the player should see, each given once for a deck."""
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

    def _prepare(self, preparation: Preparation, language: str, told: Container[str]) -> None:
        def tell(done: int, total: int) -> None:
            preparation.done, preparation.total = done, total

        addresses: list[str] = []
        try:
            if preparation.is_cancelled:
                return
            deck, notices = filled(preparation.deck, self.catalogue, tell)
            if language:
                deck, more = translated(deck, self.catalogue, language)
                notices += more
            with self._lock:
                self._notices = {it: False for it, given in self._notices.items() if not given}
            self._notice(*(notice for notice in notices if notice not in told))
            preparation.deck, addresses = deck, _addresses(deck)
        finally:
            tell(0, len(addresses))
            preparation.has_cards, preparation.is_finished = True, not addresses
        for address in addresses:
            self._downloaders.add(partial(self._fetch_ahead, preparation, address), _AHEAD)

    def _fetch_ahead(self, preparation: Preparation, address: str) -> None:
        try:
            if not preparation.is_cancelled:
                self._download(address)
        finally:
            with self._lock:
                preparation.done += 1
                preparation.is_finished = preparation.done == preparation.total

    def _load(self, key: _Key) -> None:
        picture = key[0]
        if isinstance(picture, FileRef):
            files = self._own.arrivals
            self._decode(key, self._own.read(picture.sha256), files)
        elif (data := self._pictures.held(picture)) is not None:
            self._decode(key, data)
        else:
            self._downloaders.add(lambda: self._decode(key, self._download(picture)))

    def _download(self, address: str) -> bytes | None:
        try:
            return None if self._is_closed else self._pictures.fetch(address)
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

    def _notice(self, *notices: str) -> None:
        with self._lock:
            for notice in notices:
                self._notices.setdefault(notice, False)


def _addresses(deck: Deck) -> list[str]:
    faces = (face.picture for entry in deck.entries for face in entry.card.faces)
    pictures = (deck.back, deck.mat.picture if deck.mat else None, *faces)
    return list(dict.fromkeys(it for it in pictures if it and isinstance(it, str)))
