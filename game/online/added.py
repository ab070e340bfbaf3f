"""The servers that a player has added, as a table's network thread needs them."""

from collections.abc import Callable, Sequence

from game.online.names import resolve_later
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
        resolve_later(self._addresses[key], self._network, then)
