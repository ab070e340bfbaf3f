"""The download of every card, which goes on when Settings is closed."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor

from game.i18n import _
from game.screens.cardtable.decks.lookup import Progress
from game.screens.cardtable.faces import studio
from game.store.cards.service import Unavailable
from game.store.cards.updating import Downloaded, Update, update_bulk
from game.ui import Shell

MEGABYTE = 1_000_000


class Download:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._step = Downloaded(0, 0, 0)
        self._job: Future[Update] | None = None
        self._stop = threading.Event()
        shell.on_tick.append(self._tick)
        shell.on_quit.append(self.cancel)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, kind: str) -> None:
        self._stop, self._step = threading.Event(), Downloaded(0, 0, 0)
        # Its own thread, as it takes minutes; quitting waits for it to remove its draft.
        catalogue, worker = studio(self._shell).fetcher.catalogue, ThreadPoolExecutor(1, "cards")
        self._job = worker.submit(update_bulk, catalogue, kind, self._tell, self._stop)
        worker.shutdown(wait=False)

    def progress(self) -> Progress:
        received, size, cards = self._step
        words = _("{size} MB so far. Cards: {n}.", size=received // MEGABYTE, n=cards)
        return Progress(words, received / size if size else 0)

    def cancel(self) -> None:
        self._stop.set()

    def _tell(self, step: Downloaded) -> None:
        self._step = step

    def _tick(self, dt: float) -> None:
        if not (self._job and self._job.done()):
            return
        job, self._job = self._job, None
        try:
            is_new = job.result().is_new
        except Unavailable as error:
            self._shell.toast(str(error), "info" if self._stop.is_set() else "error")
        else:
            ready = _("Cards can now be looked up without the internet.")
            self._shell.toast(ready if is_new else _("The bulk data is up to date."), "success")
