"""What all the cards in one window share: the player's settings, pictures and printings."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar
from weakref import WeakValueDictionary

from PIL.Image import Image

from engine.cardtable.model.cards import Card, Mat
from engine.files import FileRef
from engine.rules import Seat
from game.i18n import language
from game.store.cards.catalogue import Catalogue, Results
from game.store.cards.fetcher import RETRY_SECONDS, Fetcher
from game.store.mods.cache import file_cache
from game.store.profile import Profile
from game.store.settings import Settings
from game.ui import Shell

WIDTHS = (32, 48, 72, 104, 146, 244, 488, 976)
"""A picture is held at the least of these that covers its card, so small cards take little room."""
LOW_QUALITY = 146
ARRIVALS_A_TICK = 12
"""Pictures that come in a flood are shown over several frames."""
BATCH = 20
"""The cards whose printings are asked for at once."""

T = TypeVar("T")


class Studio:
    def __init__(self, shell: Shell) -> None:
        self._shell, self.profile = shell, shell.profile or Profile()
        self.version = (0, 0, 0)
        """Changes when whatever lacked a picture should ask again."""
        self.localised: frozenset[Seat] = frozenset()
        """The boards that show printings in the player's language."""
        self.mats: dict[Seat, Mat | None] = {}
        """Those that were changed during this game, which only this device sees."""
        self.worker = ThreadPoolExecutor(1, "mats")
        self._allowance, self._is_awaited = ARRIVALS_A_TICK, False
        self.finished = 0
        """How many jobs the worker has done."""
        self._latest: WeakValueDictionary[str | FileRef, Image] = WeakValueDictionary()
        self._printings: dict[tuple[Card, str], Card] = {}
        self._wanted: list[Card] = []
        self._asking: tuple[list[Card], str, Future[Results]] | None = None
        self._seen = self.settings
        self.profile.follow(self._apply)
        shell.on_tick.append(self._tick)
        shell.on_quit.append(self._close)

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @cached_property
    def fetcher(self) -> Fetcher:
        """Made on first use, since it starts threads. Its notices are shown here."""
        return Fetcher(Catalogue(self.profile))

    @property
    def has_shadows(self) -> bool:
        return self.settings.card_shadows and not self.settings.performance_mode

    def width_for(self, pixels: int, *, sharp: bool = False) -> int:
        """How wide a picture is held for a card so wide. What is `sharp` ignores the setting."""
        fitting = next((width for width in WIDTHS if width >= pixels), WIDTHS[-1])
        most = LOW_QUALITY if self.settings.performance_mode else self.settings.picture_width
        return fitting if sharp else min(fitting, most)

    def picture(self, picture: str | FileRef, width: int) -> tuple[Image | None, bool]:
        """The picture and True or, until it is ready, any other size of it that is at hand."""
        if image := self.fetcher.picture(picture, width):
            self._latest[picture] = image
            return image, True
        return self._latest.get(picture), False

    def watch(self, get: Callable[[], T | None]) -> Callable[[], T | None]:
        """For `ui.live`: `get()`, asked again only when something may have arrived."""
        seen, got = self.version, get()

        def current() -> T | None:
            nonlocal seen, got
            if seen is not self.version and self._allowance > 0:
                seen, had, got = self.version, got, get() or got
                self._allowance -= got is not had and not self._is_awaited
            return got

        return current

    def localise(self, board: Seat, on: bool) -> None:
        self.localised = self.localised | {board} if on else self.localised - {board}
        self._shell.redraw()

    def printing(self, card: Card, board: Seat) -> Card:
        """The card as a board shows it. Only one that has a picture from the service can differ."""
        if board not in self.localised or not isinstance(card.front.picture, str):
            return card
        key = card, language()
        if key not in self._printings:
            self._printings[key] = card
            self._wanted.append(card)
        return self._printings[key]

    def wait(self) -> None:
        """Until all that was asked for has come. It is for screenshots and tests."""
        self._tick(0)
        self.fetcher.wait()
        self.worker.submit(int).result()
        self._tick(0)
        self._is_awaited = True

    def _tick(self, dt: float) -> None:
        self._allowance = ARRIVALS_A_TICK
        if self._asking or self._wanted:
            self._translate()
        if "fetcher" not in vars(self):
            return
        files = file_cache(self.profile.folder).arrivals
        version = self.fetcher.arrivals + self.finished, files, int(self._shell.now / RETRY_SECONDS)
        if version != self.version:
            self.version = version
        for notice in self.fetcher.take_notices():
            self._shell.toast(notice, "warning")

    def _translate(self) -> None:
        if self._asking is None:
            cards, self._wanted, code = self._wanted[:BATCH], self._wanted[BATCH:], language()
            self._asking = cards, code, self.fetcher.ask(lambda it: it.in_language(cards, code))
        cards, code, answer = self._asking
        if not answer.done():
            return
        self._asking, (found, notices) = None, answer.result()
        self._printings |= {(card, code): it for card, it in zip(cards, found, strict=True)}
        for notice in notices:
            self._shell.toast(notice, "warning")
        self._shell.redraw()

    def _apply(self, settings: Settings) -> None:
        if settings != self._seen:
            self._seen = settings
            self._shell.redraw()

    def _close(self) -> None:
        self.worker.shutdown(wait=False, cancel_futures=True)
        if "fetcher" in vars(self):
            self.fetcher.close()


def studio(shell: Shell) -> Studio:
    return shell.service(Studio)


def settings_of(shell: Shell) -> Settings:
    """Every screen is built afresh when they change."""
    return studio(shell).settings
