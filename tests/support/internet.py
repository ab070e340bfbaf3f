"""Homes behind routers, a server between them, and real QUIC, all on a virtual clock."""

import heapq
import itertools
from random import Random

from engine.games import GAMES
from net.device.device import Device
from net.host.ledger import found
from net.invite import Via
from net.link import Address
from net.server.config import Config
from net.server.core import Server
from net.server.database import Database
from net.server.feedback.service import Feedback
from net.server.premises import Surroundings
from net.server.reach import Reach
from net.server.rendezvous.service import Rendezvous
from net.server.tables.service import Tables
from net.table.lobby import Settings
from net.table.mirror import Mirror
from net.table.plans import Plan, Visitor
from net.transport.endpoint import Endpoint
from net.transport.identity import Identity
from tests.support.server import STOCK

SERVER = Address("203.0.113.1", 7878)


class Router:
    """Lets in only replies. A `symmetric` one takes a new port for each destination."""

    def __init__(self, host, symmetric):
        self.host, self.symmetric = host, symmetric
        self._ports, self._holes = {}, {}

    def outward(self, source, target):
        mapping = (source, target if self.symmetric else None)
        port = self._ports.setdefault(mapping, 40000 + len(self._ports))
        self._holes[port, target] = source
        return Address(self.host, port)

    def inward(self, source, target):
        return self._holes.get((target.port, source))


class Computer:
    def __init__(self, internet, address, identity=None, router=None, delay=0.005):
        self.internet, self.address, self.router, self.delay = internet, address, router, delay
        self.identity = identity or Identity.from_bytes(internet.entropy(32))
        self.key = self.identity.key
        self.links = Endpoint(self.identity, lambda: (address,))
        self.node = None
        internet.computers.append(self)

    def kill(self):
        self.internet.computers.remove(self)


class Player(Computer):
    """Someone in a home of their own, unless given another's `router`."""

    def __init__(self, internet, name, *, symmetric=False, added=True, router=None, **more):
        number = next(internet.numbers)
        router = router or Router(f"198.51.100.{number}", symmetric)
        shelf, visitor = more.pop("shelf", None), Visitor(name=name, **more.pop("visitor", {}))
        super().__init__(internet, Address(f"192.168.1.{number}", 7878), router=router, **more)
        self.mirror, self.news, self.added = Mirror(), [], added
        self.device = Device(
            self.links, self.key, visitor, self._hear, entropy=internet.entropy, shelf=shelf
        )
        self.node = Reach(self.links, self.device, visitor, self, self._hear)

    def has(self, key):
        return self.added and key == self.internet.via.key

    def look_up(self, key, then):
        then([SERVER], self.internet.now)

    def host(self, **settings):
        content = STOCK.load("estates", ()).content
        settings = Settings(via=self.internet.via, **settings)
        plan = Plan(game=GAMES["estates"].id, content=content, settings=settings)
        self.device.serve(found(plan, self.key, Random(self.key).randbytes), self.internet.now)
        self.internet.until(lambda: self.mirror.reach.state == "registered")
        return self

    def join(self, invite):
        self.node.join(invite, self.internet.now)
        self.internet.until(lambda: self.mirror.lobby or self.mirror.closed)
        self.internet.run(0.6)
        return self

    def ask(self, request):
        self.device.request(request, self.internet.now)

    @property
    def invite(self):
        return self.mirror.entered.invite

    def _hear(self, item):
        self.news.append(item)
        self.mirror.fold(item)


class Internet:
    """A packet takes its sender's `delay` and its receiver's. `sent` keeps every one."""

    def __init__(self, *sections):
        self.now, self.computers, self.sent = 100.0, [], []
        self.numbers, self._flying = itertools.count(1), []
        self._order, self._config, self.entropy = itertools.count(), sections, Random(0).randbytes
        self._identity = Identity.from_bytes(self.entropy(32))
        self.via = Via(self._identity.key, SERVER.host)
        self.start_server()

    def start_server(self):
        self.machine = machine = Computer(self, SERVER, self._identity, delay=0.0)
        world = Surroundings(
            stock=STOCK,
            post=lambda job: job(self.now),
            spawn=lambda work: work(),
            entropy=self.entropy,
        )
        config, services = Config(*self._config), (Tables, Rendezvous, Feedback)
        self.server = Server(machine.links, machine.key, Database(), config, world, services)
        self.server.start(self.now)
        machine.node = self.server

    def until(self, condition, within=30.0):
        end = self.now + within
        self._drive()
        while not condition():
            assert self.now < end, "it never happened"
            timers = [
                t for c in self.computers for t in (c.links.next_timer(), c.node.next_timer())
            ]
            timers += [end, self._flying[0][0] if self._flying else None]
            self.now = max(self.now + 1e-4, min(timer for timer in timers if timer is not None))
            while self._flying and self._flying[0][0] <= self.now:
                _, _, packet, source, computer = heapq.heappop(self._flying)
                computer.links.receive(packet, source, self.now)
            self._drive()

    def run(self, seconds):
        end = self.now + seconds
        self.until(lambda: self.now >= end, seconds)

    def _drive(self):
        for computer in self.computers:
            computer.links.handle_timers(self.now)
            while event := computer.links.next_event():
                computer.node.on_link(event, self.now)
            computer.node.tick(self.now)
            for packet, target in computer.links.flush(self.now):
                self._send(computer, packet, target)

    def _send(self, sender, packet, target):
        router = sender.router
        is_at_home = target.host.startswith("192.168.")
        source = router.outward(sender.address, target) if router else sender.address
        self.sent.append((packet, source, target))
        for each in self.computers:
            if each.router is router and is_at_home:
                is_for_it, source = each.address == target, sender.address
            elif each.router and each.router is not router:
                is_to_home = target.host == each.router.host
                is_for_it = is_to_home and each.router.inward(source, target) == each.address
            else:
                is_for_it = not each.router and each.address == target
            if is_for_it:
                at = self.now + sender.delay + each.delay
                heapq.heappush(self._flying, (at, next(self._order), packet, source, each))
