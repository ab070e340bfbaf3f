"""Getting one call through two routers: ask the server, punch, and only then use the relay."""

from collections.abc import Callable
from dataclasses import dataclass

from net import limits
from net.link import Address, Key, LinkId
from net.server.client import Replied
from net.server.rendezvous.messages import Introduce, Way
from net.timing import earliest
from net.transport.circuits import PUNCH
from net.transport.endpoint import Endpoint

MAX_PUNCHED = 64


@dataclass(slots=True)
class _Call:
    key: Key
    ends: float
    ask_at: float | None
    asked: int | None = None
    circuit: Address | None = None
    relay_at: float | None = None


class Caller:
    """Widens a device's calls with what the server knows. `ask` gives each question's number."""

    def __init__(self, links: Endpoint, ask: Callable[[Introduce, float], int]) -> None:
        self._links, self._ask = links, ask
        self._calls: dict[LinkId, _Call] = {}
        self._punches: dict[Address, list[float]] = {}
        self.relay: Address | None = None
        """The server's address, while it is answering."""
        self.excuse = "server_silent"
        """Why the latest call would have failed, as one of the table's `CLOSINGS`."""

    def call(self, link: LinkId, key: Key, now: float) -> None:
        self._calls[link] = _Call(key, now + limits.CONNECT_SECONDS, now)
        self.excuse = "server_silent"

    def expect(self, way: Way, now: float) -> None:
        """Open this device's router to a caller, and be ready for it through the relay too."""
        self._open_circuit(way)
        if len(self._punches) < MAX_PUNCHED:
            self._punches.setdefault(Address(*way.places[0]), [now + at for at in limits.PUNCHES])

    def hear(self, reply: Replied, now: float) -> None:
        link = next((link for link, call in self._calls.items() if call.asked == reply.id), None)
        if link is None:
            return
        call = self._calls[link]
        if reply.refusal:
            call.ask_at = now + limits.INTRODUCTION_RETRY_SECONDS
            if reply.refusal in ("not_registered", "not_a_member"):
                self.excuse = "not_registered"
            return
        self.excuse = "no_way"
        for place in reply.value.places:
            self._links.widen(link, Address(*place), now)
        call.circuit = self._open_circuit(reply.value)
        call.relay_at = now + limits.PUNCH_SECONDS if call.circuit else None

    def tick(self, now: float) -> None:
        for link, call in list(self._calls.items()):
            if now >= call.ends or not self._links.is_held(link):
                self._links.release(link)
                del self._calls[link]
            elif self.relay and call.ask_at is not None and now >= call.ask_at:
                call.ask_at = None
                call.asked = self._ask(Introduce(call.key), now)
            elif call.circuit and call.relay_at is not None and now >= call.relay_at:
                self._fall_back(link, call, call.circuit, now)
        for address, times in list(self._punches.items()):
            if now >= times[0]:
                self._links.send_plain(PUNCH, address)
                del times[0]
            if not times:
                del self._punches[address]

    def next_timer(self) -> float | None:
        calls = self._calls.values()
        return earliest(
            [
                *(at for c in calls for at in (c.ends, c.relay_at, self.relay and c.ask_at)),
                *(times[0] for times in self._punches.values()),
            ]
        )

    def _fall_back(self, link: LinkId, call: _Call, circuit: Address, now: float) -> None:
        """A direct way that has begun to answer is given a little longer."""
        if self._links.has_echo(link) and now < call.ends - limits.CONNECT_SECONDS / 2:
            call.relay_at = now + limits.PUNCH_SECONDS
        else:
            call.relay_at = None
            self._links.widen(link, circuit, now)

    def _open_circuit(self, way: Way) -> Address | None:
        if way.token is None or self.relay is None:
            return None
        return self._links.circuits.open(way.token, self.relay, Address(*way.places[0]))
