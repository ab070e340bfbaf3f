"""A real server and its clients on the simulated network, with a virtual clock."""

import itertools

from game.server.stock import ModStock
from net import wire
from net.link import Closed, Opened, Received
from net.server import messages
from net.server.config import Config
from net.server.core import Server
from net.server.database import Database
from net.server.premises import Surroundings
from net.server.services import SERVICES
from tests.support.table import SETTLE_SECONDS, Person
from tools.soak.network import Network

NEW_YEAR = 1_800_000_000.0
STOCK = ModStock()


class Refusal(Exception):
    def __init__(self, code, detail):
        super().__init__(code, detail)
        self.code, self.detail = code, detail


class Club:
    """A server with these sections of configuration. `run` lets time pass."""

    def __init__(self, *sections, network=None, services=SERVICES, db=None, **world):
        self.network = network or Network()
        self.config, self.services, self.db = Config(*sections), services, db or Database()
        self.world = Surroundings(
            **{
                "stock": STOCK,
                "post": self._post,
                "spawn": lambda work: work(),
                "calendar": lambda: NEW_YEAR + self.network.now,
                "entropy": self.network.random.randbytes,
            }
            | world
        )
        self.key = self.address = None
        self.start()

    def start(self):
        self.station = self.network.station(self.key, self.address)
        self.key, self.address = self.station.key, self.station.address
        self.server = self.station.node = Server(
            self.station, self.key, self.db, self.config, self.world, self.services
        )
        self.server.start(self.network.now)

    def restart(self):
        """Die without a word, and come back with the same database. Members must call again."""
        self.station.kill()
        self.start()

    def run(self, seconds=SETTLE_SECONDS):
        self.network.run(seconds)

    def member(self, name, key=None, address=None):
        return Member(self, name, key, address)

    def sit(self, name, target, key=None, **visitor):
        """A `Person` who has gone to a table: by its `Ticket`, or any other target."""
        if hasattr(target, "invite"):
            target = target.invite(self.address, self.key)
        person = Person(self.network, name, key, **visitor)
        person.device.join(target, self.network.now)
        self.network.run_until(lambda: person.mirror.lobby or person.reason, 60)
        self.run()
        return person

    def _post(self, job):
        self.network.later(0, lambda: job(self.network.now))


class Member:
    """A client of the services. `reason` is why its link was closed."""

    def __init__(self, club, name, key=None, address=None):
        self.club, self.name, self.station = club, name, club.network.station(key, address)
        self.key, self.station.node = self.station.key, self
        self.greeted = self.reason = None
        self.answers, self.pushes, self._ids = {}, [], itertools.count(1)
        self.link = self.station.connect([club.address], club.key, club.network.now)
        club.network.run_until(lambda: self.greeted or self.reason, 60)
        club.run()

    def ask(self, call):
        """The answer. Raises `Refusal`."""
        number = next(self._ids)
        self.station.send(self.link, wire.encode(messages.Ask(number, wire.raw(call))))
        self.club.network.run_until(lambda: number in self.answers, 60)
        self.club.run()
        answer = self.answers.pop(number)
        if answer.refusal:
            raise Refusal(answer.refusal, answer.detail)
        return wire.decode_any(answer.value, messages.answer_type(type(call)))

    def refusal(self, call):
        """The code with which a call is refused, or None."""
        try:
            self.ask(call)
        except Refusal as refusal:
            return refusal.code
        return None

    def heard(self, kind):
        """Every push of this kind so far."""
        tag = kind.__struct_config__.tag
        return [wire.decode(push, kind) for push in self.pushes if wire.tag_of(push) == tag]

    def sit(self, ticket, **visitor):
        return self.club.sit(self.name, ticket, self.key, **visitor)

    def leave(self):
        self.station.close(self.link, "left")
        self.club.run()

    def on_link(self, event, now):
        match event:
            case Opened():
                visit = messages.Visit(messages.PROTOCOL, wire.VERSION, self.name)
                self.station.send(event.link, wire.encode(visit))
            case Closed():
                self.reason = event.reason
            case Received():
                match message := wire.decode_any(event.data, messages.FromServer):
                    case messages.Greeted():
                        self.greeted = message
                    case messages.Answer():
                        self.answers[message.id] = message
                    case messages.Told():
                        self.pushes.append(bytes(message.push))

    def next_timer(self):
        return None
