"""The servers that a player has added, as a table's network thread needs them."""

import threading
from collections.abc import Callable, Sequence

from game.online.names import resolve
from game.store.servers import KnownServer
from net.link import Address, Key
from net.transport.network import Network


class Added:
    def __init__(self, servers: Sequence[KnownServer], network: Network) -> None:
        self._addresses = {server.key: server.address for server in reversed(servers)}
        self._network = network

    def has(self, key: Key) -> bool:
        return key in self._addresses

    def look_up(self, key: Key, then: Callable[[Sequence[Address], float], object]) -> None:
        def work() -> None:
            addresses = resolve(self._addresses[key])
            self._network.call(lambda now: then(addresses, now))

        threading.Thread(target=work, name="resolver", daemon=True).start()
