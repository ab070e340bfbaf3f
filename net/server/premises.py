"""What a server is given to work with, and shares with each of its tables."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from net.discovery.advert import Advert
from net.link import Key, LinkId, Links, Opened, TableId
from net.manners import NO_FILTER, WordFilter
from net.server.config import Config
from net.server.database import Database
from net.server.tables.orders import Stock
from net.table.thinking import Thinker

Job: TypeAlias = Callable[[float], object]


@dataclass(frozen=True, slots=True, kw_only=True)
class Surroundings:
    """All that the server needs of the real world, and that a simulation replaces."""

    stock: Stock
    post: Callable[[Job], None]
    """Runs `job(now)` on the server's thread. Any thread may call it."""
    spawn: Callable[[Callable[[], None]], object]
    """Runs a function on another thread."""
    calendar: Callable[[], float] = time.time
    """The seconds since 1970, for what is stored. `now` starts afresh with each process."""
    entropy: Callable[[int], bytes] = os.urandom
    words: WordFilter = NO_FILTER
    thinker: Thinker | None = None
    announce: Callable[[TableId, Advert | None], None] | None = None


class Premises:
    def __init__(
        self, links: Links, key: Key, db: Database, config: Config, world: Surroundings
    ) -> None:
        self.links, self.key, self.db, self.config, self.world = links, key, db, config, world
        self.calendar, self.entropy, self.words = world.calendar, world.entropy, world.words
        self.opened: dict[LinkId, Opened] = {}
        """Every link, of either kind."""
