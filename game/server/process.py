"""A server on a real port: its folder, its threads, and their orderly end."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import Self

from game.server import folder as files
from game.server.stock import ModStock
from game.server.web.site import Site, open_site
from game.store.locks import FileLock, Locked
from game.store.mods.cache import file_cache
from game.table.worker import WORKER
from game.words.manners import word_filter
from net.discovery import Advert, Announcer
from net.files.courier import Depot, Job
from net.link import Address, TableId
from net.server.config import Config, ConfigError, ServerConfig
from net.server.core import Server
from net.server.database import Checkpoints, Database, DatabaseError
from net.server.premises import Surroundings
from net.server.services import SERVICES
from net.server.tables.config import TablesConfig
from net.transport.identity import Identity
from net.transport.interfaces import NetworkError
from net.transport.network import Network

SLOW_JOBS_AT_ONCE = 4

log = logging.getLogger(__name__)


class Running:
    """Also a context manager. Only the network thread may touch `server`: use `server.post`."""

    def __init__(self, config: Config, identity: Identity | None = None) -> None:
        """Takes the folder and the port. Raises `ConfigError`."""
        self.config, self.folder = config, files.folder_of(config)
        self.failed = threading.Event()
        self.site: Site | None = None
        self._undo = ExitStack()
        try:
            with ExitStack() as undo:
                self._prepare(identity, undo)
                self._undo = undo.pop_all()
        except Locked:
            raise ConfigError(f"Another server is running in {self.folder}.") from None
        except (DatabaseError, NetworkError) as error:
            raise ConfigError(str(error)) from None
        except OSError as error:
            raise ConfigError(f"{error.filename} cannot be used: {error.strerror}.") from None

    @property
    def address(self) -> Address:
        """Its likeliest."""
        return next(iter(self.network.links.addresses), Address("127.0.0.1", self.port))

    def start(self) -> Self:
        """Take up the stored tables, and begin to answer. Raises `ConfigError`."""
        try:
            for game in self.config[TablesConfig].games:
                self._stock.mods(game)
            self.server.start(self.network.now())
            self.site = open_site(self.server, self.port)
        except BaseException:
            self.server.stop()
            self.stop()
            raise
        self._undo.callback(self._wind_down)
        if self.site:
            self._undo.callback(self.site.close)
        self.network.start(self.server, on_error=self._on_error)
        return self

    def stop(self) -> None:
        """Guests are told that the link is down, and keep calling until the server is back."""
        self._undo.close()

    __enter__ = start

    def __exit__(self, *_details: object) -> None:
        self.stop()

    def _prepare(self, identity: Identity | None, undo: ExitStack) -> None:
        own = self.config[ServerConfig]
        (self.folder / files.MODS_FOLDER).mkdir(parents=True, exist_ok=True)
        undo.callback(FileLock(self.folder / files.LOCK_FILE).release)
        db = undo.enter_context(closing(Database(self.folder / files.DATABASE_FILE)))
        identity = identity or files.identity_in(db)
        undo.enter_context(closing(Checkpoints(db)))
        self.network = Network.open(identity, own.port, most_links=own.max_links)
        self._hang_up = undo.enter_context(ExitStack())
        self._hang_up.callback(self.network.stop)
        self.key, self.port = identity.key, self.network.port or 0
        self._porter = ThreadPoolExecutor(1, "files")
        helpers = ThreadPoolExecutor(SLOW_JOBS_AT_ONCE, "slow")
        undo.callback(self._porter.shutdown, cancel_futures=True)
        undo.callback(helpers.shutdown, wait=False, cancel_futures=True)
        self._announcer = undo.enter_context(closing(Announcer(log.warning)))
        self._adverts: dict[TableId, Advert] = {}
        depot = Depot(file_cache(self.folder), self._carry, self._carry_back)
        self._stock = ModStock(self.folder / files.MODS_FOLDER, depot)
        world = Surroundings(
            stock=self._stock,
            post=self.network.call,
            spawn=helpers.submit,
            words=word_filter(own.word_filter),
            thinker=WORKER.think,
            announce=self._announce if self.config[TablesConfig].lan else None,
        )
        self.server = Server(self.network.links, self.key, db, self.config, world, SERVICES)

    def _wind_down(self) -> None:
        if self.failed.is_set():
            self.server.stop()
        self.network.call(lambda _now: self.server.stop())
        self._hang_up.close()

    def _carry(self, job: Job) -> None:
        self._porter.submit(_forgiving, job)

    def _carry_back(self, job: Job) -> None:
        self.network.call(lambda _now: _forgiving(job))

    def _announce(self, table: TableId, advert: Advert | None) -> None:
        if advert:
            self._adverts[table] = advert
        else:
            self._adverts.pop(table, None)
        self.network.answer_pings(*self._adverts)
        self._announcer.announce(self._adverts.values(), self.port)

    def _on_error(self, error: Exception) -> None:
        log.critical("The server stopped", exc_info=error)
        self.failed.set()


def _forgiving(job: Job) -> None:
    """A game can go on without a picture."""
    try:
        job()
    except Exception:
        log.exception("A file could not be dealt with")
