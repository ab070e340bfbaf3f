"""Whole tables of real hosts and guests on the simulated network."""

import msgpack

from net import wire
from net.device.device import Device
from net.files.courier import Depot
from net.host.ledger import found
from net.keeping import MemoryShelf
from net.link import Closed, Opened, Received
from net.table import news
from net.table.lobby import Settings
from net.table.mirror import Mirror
from net.table.plans import Plan, Visitor
from net.table.requests import Play, Start
from tests.support.estates_bots import content
from tools.soak.network import Network

SETTLE_SECONDS = 0.1
MAX_FALLBACKS = 2_000


def unpack(data):
    """A message as a decoder that knows nothing of ours reads it."""
    return msgpack.unpackb(data, strict_map_key=False)


class Person:
    """A device, with all the news that it had and a mirror of it."""

    def __init__(self, network, name, key=None, shelf=None, address=None, cache=None, **visitor):
        self.network, self.station = network, network.station(key, address)
        self.name, self.visitor, self.shelf = name, visitor, shelf or MemoryShelf()
        self.key, self.cache = self.station.key, cache
        self.news, self.adverts, self.mirror = [], [], Mirror()
        self.device = self.station.node = Device(
            self.station,
            self.key,
            Visitor(name=name, **visitor),
            self._hear,
            self.adverts.append,
            network.random.randbytes,
            shelf=self.shelf,
            depot=cache and Depot(cache),
        )

    def resumed(self, *, moved=False):
        """A new process of this device, which goes back to the table on its shelf."""
        self.station.kill()
        address = None if moved else self.station.address
        again = Person(
            self.network, self.name, self.key, self.shelf, address, self.cache, **self.visitor
        )
        again.device.resume(self.network.now)
        return again

    def _hear(self, item):
        self.news.append(item)
        self.mirror.fold(item, self.network.now)

    def heard(self, kind):
        return [item for item in self.news if isinstance(item, kind)]

    def send(self, request):
        self.device.request(request, self.network.now)

    def ask(self, request):
        """Send a request, let the table answer, and give the refusal's code if there was one."""
        before = len(self.heard(news.Refused))
        self.send(request)
        self.network.run(SETTLE_SECONDS)
        return next((refused.code for refused in self.heard(news.Refused)[before:]), None)

    def cut_off_from(self, other):
        """Nothing passes either way until the network heals."""
        self.network.cut(self.station, other.station)
        self.network.cut(other.station, self.station)

    @property
    def frames(self):
        """Every message that its key has been sent, over all its links."""
        tap = self.network.tap
        return [s.data for s in tap if s.kind is Received and s.receiver.key == self.key]

    @property
    def seqs(self):
        return [update.seq for update in self.heard(news.Update)]

    @property
    def reason(self):
        return self.mirror.closed and self.mirror.closed.reason

    @property
    def names(self):
        return [who and who.name for who in self.mirror.lobby.seats]


class Puppet:
    """A node that says only what a test tells it to."""

    def __init__(self, network, key=None):
        self.network, self.station = network, network.station(key)
        self.station.node = self
        self.link = self.reason = None
        self.frames = []

    def call(self, address):
        self.station.connect([address], None, self.network.now)
        self.network.run_until(lambda: self.link)
        return self

    def say(self, *messages):
        for message in messages:
            data = message if isinstance(message, bytes) else wire.encode(message)
            self.station.send(self.link, data)
        self.network.run(SETTLE_SECONDS)
        return self

    def on_link(self, event, now):
        match event:
            case Opened():
                self.link = event.link
            case Received():
                self.frames.append(unpack(event.data))
            case Closed():
                self.reason = event.reason

    def next_timer(self):
        return None


class Table:
    """Hana hosts. Keyword arguments are settings."""

    def __init__(
        self,
        network=None,
        *,
        host=None,
        bots=(),
        password="",
        repeatable=True,
        playing=None,
        game="estates",
        **settings,
    ):
        self.network = network = network or Network()
        self.host = Person(network, "Hana", **host or {})
        self.seed = network.random.randbytes(32) if repeatable else None
        plan = Plan(
            game=game,
            content=playing or content(),
            settings=Settings(**settings),
            bots=bots,
            password=password,
            seed=self.seed,
        )
        self.host.device.serve(found(plan, self.host.key, network.random.randbytes), network.now)
        self.address = self.host.station.address

    @property
    def ledger(self):
        return self.host.device.host.ledger

    @property
    def journal(self):
        return self.ledger.journal

    @property
    def state(self):
        return self.ledger.match.state

    def join(self, name, target=None, key=None, **visitor):
        person = Person(self.network, name, key, **visitor)
        person.device.join(target or self.address, self.network.now)
        self.network.run_until(lambda: person.mirror.lobby or person.reason, 60)
        self.network.run(SETTLE_SECONDS)
        return person

    def puppet(self, name="Pip", key=None, **hello):
        greeting = wire.Hello(wire.PROTOCOL, wire.VERSION, name, **hello)
        return Puppet(self.network, key).call(self.address).say(greeting)

    def start(self):
        assert self.host.ask(Start(force=True)) is None

    def fall_back_until(self, people, condition):
        """`people`, in seat order, play what a time-out would."""
        rules = self.ledger.rules
        for _ in range(MAX_FALLBACKS):
            if condition():
                return
            seat = rules.waiting(self.state)[0]
            assert people[seat].ask(Play(seat, rules.fallback(self.state, seat))) is None
        raise AssertionError("it never happened")

    def finish(self, *people):
        """Play to the end, and check that all of them agree with the host's true state."""
        people = (self.host, *people)
        self.network.run_until(lambda: all(person.mirror.finished for person in people), 7200)
        assert {person.mirror.finished.digest for person in people} == {self.ledger.match.digest()}
