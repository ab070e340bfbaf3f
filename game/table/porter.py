"""A session's thread for files: it reads, writes, decodes, packs and installs them."""

import logging
import queue
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from engine.files import FileRef
from engine.mods.bundle import Bundle
from engine.mods.manifest import open_mod
from engine.mods.problems import ModError
from game.i18n import _
from game.store.mods.bundles import read_bundle, zipped
from game.store.mods.cache import FileCache
from game.store.mods.installing import file_name, install_mod
from game.store.mods.library import SHIPPED
from game.store.mods.vetting import unzipped
from net.files import sets
from net.files.courier import Job
from net.table import news
from net.table.lobby import MODS_SET
from net.table.requests import Offer

CLOSE_SECONDS = 5.0

log = logging.getLogger(__name__)


class Porter:
    """Its methods return at once. `send` and `tell` are called on its own thread."""

    def __init__(
        self, cache: FileCache, send: Callable[[Offer], None], tell: Callable[[news.News], None]
    ) -> None:
        self._cache, self._send, self._tell = cache, send, tell
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="files", daemon=True)
        self._first = threading.Lock()

    def do(self, job: Job) -> None:
        """Most tables have no file, so the thread starts with its first job."""
        self._jobs.put(job)
        if self._first.acquire(blocking=False):
            self._thread.start()

    def offer(self, name: str, files: Mapping[str, bytes]) -> None:
        self.do(partial(self._offer, name, dict(files)))

    def offer_bundles(self, mods: tuple[str, ...], content: object) -> None:
        """Let guests keep the mods that made this content, but for those that everyone has."""
        if bundles := self._cache.bundles_of(content):
            self.do(partial(self._offer_bundles, mods, bundles))

    def install(self, arrived: news.FilesArrived) -> None:
        for file in arrived.files:
            self.do(partial(self._keep, file))

    def close(self) -> None:
        """Wait a while for what is still to be written."""
        self._jobs.put(None)
        if self._thread.is_alive():
            self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while job := self._jobs.get():
            # A game can go on without a picture.
            try:
                job()
            except Exception:
                log.exception("A file could not be dealt with")

    def _offer(self, name: str, files: Mapping[str, bytes], mods: tuple[str, ...] = ()) -> None:
        named, index = sets.describe(name, [FileRef.of(*file) for file in files.items()])
        if not sets.is_too_large(named):
            for data in (*files.values(), index):
                self._cache.keep(data)
        self._send(Offer(named, mods))

    def _offer_bundles(self, mods: tuple[str, ...], bundles: tuple[Bundle, ...]) -> None:
        if zips := own_zips(bundles):
            self._offer(MODS_SET, zips, mods)

    def _keep(self, file: FileRef) -> None:
        self._tell(self._install(file))

    def _install(self, file: FileRef) -> news.ModKept:
        try:
            bundle = unzipped(file.name, self._cache.read(file.sha256) or b"")
            # One that works only on top of another at this table is worth keeping too.
            installed = install_mod(bundle, even_broken=True)
        except (ModError, OSError) as error:
            cause = str(error).partition("\n")[0]
            return news.ModKept(_("The mod cannot be kept: {cause}", cause=cause), False)
        title = installed.listing.title
        if installed.replaced:
            words = _(
                "{mod} is now among your mods. Your old copy is in {path}.",
                mod=title,
                path=installed.replaced,
            )
        elif installed.new:
            words = _("{mod} is now among your mods.", mod=title)
        else:
            words = _("You have {mod} already.", mod=title)
        return news.ModKept(words, True)


def own_zips(bundles: Iterable[Bundle]) -> dict[str, bytes]:
    """Each that not everyone has, packed, by file name."""
    own = [bundle for bundle in bundles if not _is_shipped(bundle)]
    return {f"{file_name(open_mod(each).manifest.id)}.zip": zipped(each) for each in own}


def _is_shipped(bundle: Bundle) -> bool:
    path = SHIPPED / bundle.name
    return path.is_dir() and read_bundle(path).files == bundle.files
