"""A guest's requests on their way. They outlast a link, and are sent again on the next."""

from collections import deque
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.games import GAMES
from net import limits, wire
from net.link import Key
from net.table.lobby import Lobby
from net.table.requests import Bring, HostRequest, SetMods


class Outbox:
    """`refuse` is given each request that cannot be sent, with a code and a detail."""

    def __init__(self, key: Key, refuse: Callable[[HostRequest, str, str], None]) -> None:
        self._key, self._refuse = key, refuse
        self._unsent: deque[tuple[HostRequest, int | None]] = deque()
        self.unanswered: dict[int, wire.Ask] = {}
        self._last_id = 0

    def add(self, request: HostRequest, match: int | None) -> None:
        self._unsent.append((request, match))

    def due(self, lobby: Lobby) -> Iterator[wire.Ask]:
        """It keeps within the host's burst, so no honest device is ever taken for a flooder."""
        while self._unsent and len(self.unanswered) < limits.COMMAND_BURST:
            request, match = self._unsent.popleft()
            if lobby.served and isinstance(request, SetMods):
                # A server plays only its own copies.
                request = replace(request, content=None)
            ask = wire.Ask(self._last_id + 1, lobby.match if match is None else match, request)
            try:
                wire.retype(ask, wire.Ask)
            except wire.Nonsense as error:
                self._refuse(request, "malformed", str(error))
                continue
            if self._fits(ask, lobby):
                self._last_id, self.unanswered[ask.id] = ask.id, ask
                yield ask
            else:
                self._refuse(request, "too_large", "")

    def again(self, lobby: Lobby, handled: int) -> Iterator[wire.Ask]:
        """All that a new link must carry. `handled` may be from an earlier process's requests."""
        self._last_id = max(self._last_id, handled)
        for ask in list(self.unanswered.values()):
            if self._fits(ask, lobby):
                yield ask
            else:
                self._refuse(self.unanswered.pop(ask.id).request, "too_large", "")
        yield from self.due(lobby)

    def _fits(self, ask: wire.Ask, lobby: Lobby) -> bool:
        """The host's own link is a queue, which takes content of any size."""
        is_kit = isinstance(ask.request, Bring) and GAMES[lobby.game].kit_type is not None
        most = limits.MAX_KIT_MESSAGE_BYTES if is_kit else limits.MAX_MESSAGE_BYTES
        return lobby.hosted_on == self._key or len(wire.encode(ask)) <= most
