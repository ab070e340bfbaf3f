"""Many players in one process: real devices, each with its own key and socket."""

import gc
import heapq
import itertools
import selectors
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from random import Random

from net import wire
from net.device.device import Device
from net.link import Address, Key, LinkEvent, Node, Opened, Received
from net.server import messages
from net.server.tables.messages import OpenTable, Ticket
from net.table import news, requests
from net.table.lobby import Settings
from net.table.mirror import Mirror
from net.table.plans import Visitor
from net.transport.endpoint import Endpoint
from net.transport.identity import Identity
from net.transport.sockets import MAX_PACKET_BYTES

GAME, LEVEL = "estates", "easy"
PLAYERS = 4
COMMAND_SECONDS = 1.0
OPENING_AT_ONCE = 2
LOOK_SECONDS = 0.1
PATIENCE_SECONDS = 180.0


class Player:
    """A device's socket and QUIC, and whatever node is running on them."""

    def __init__(self, crowd: "Crowd") -> None:
        self._crowd, self.identity = crowd, Identity.generate()
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.setblocking(False)
        self.links = Endpoint(self.identity, tuple)
        self.node: Node | None = None
        self.mirror = Mirror()
        self.asked_at: float | None = None
        self.due: float | None = None
        crowd.selector.register(self.socket, selectors.EVENT_READ, self)

    def sit(self, ticket: Ticket) -> None:
        self.device = self.node = Device(
            self.links, self.identity.key, Visitor(name="P"), self._hear
        )
        self.device.join(ticket.invite(self._crowd.address, self._crowd.key), time.monotonic())
        self._crowd.at(0, self.drive)

    def drive(self) -> None:
        assert self.node is not None
        links, now = self.links, time.monotonic()
        with suppress(OSError):
            while True:
                packet, source = self.socket.recvfrom(MAX_PACKET_BYTES)
                links.receive(packet, Address(*source), now)
        links.handle_timers(now)
        while event := links.next_event():
            self.node.on_link(event, now)
        if (due := self.node.next_timer()) is not None and due <= now:
            self.node.tick(now)
        for packet, address in links.flush(now):
            self.socket.sendto(packet, address)
        timers = [at for at in (links.next_timer(), self.node.next_timer()) if at is not None]
        if timers and (self.due is None or min(timers) < self.due):
            self.due = min(timers)
            self._crowd.at(self.due, self._wake)

    def _wake(self) -> None:
        if self.due is not None and self.due <= time.monotonic():
            self.due = None
            self.drive()

    def _hear(self, item: news.News) -> None:
        now = time.monotonic()
        self.mirror.fold(item, now)
        if isinstance(item, news.Closed):
            raise RuntimeError(f"A player was turned away: {item}")
        if isinstance(item, news.Update | news.Refused) and self.asked_at is not None:
            if isinstance(item, news.Update):
                self._crowd.samples.append(now - self.asked_at)
            self.asked_at = None


class Party:
    """Four players. It is its first player's node until the server has opened their table."""

    def __init__(self, crowd: "Crowd") -> None:
        self._crowd, self.players = crowd, [Player(crowd) for _ in range(PLAYERS)]
        first = self.players[0]
        first.node = self
        first.links.connect([crowd.address], crowd.key, time.monotonic())
        first.drive()
        self._next_at = time.monotonic() + crowd.random.random() * COMMAND_SECONDS
        crowd.at(self._next_at, self._play)

    @property
    def is_playing(self) -> bool:
        return all(player.mirror.seq for player in self.players)

    def on_link(self, event: LinkEvent, now: float) -> None:
        links = self.players[0].links
        if isinstance(event, Opened):
            call = OpenTable(GAME, Settings(seats=PLAYERS, start_at=PLAYERS))
            links.send(
                event.link, wire.encode(messages.Visit(messages.PROTOCOL, wire.VERSION, "P"))
            )
            links.send(event.link, wire.encode(messages.Ask(1, wire.raw(call))))
        elif not isinstance(event, Received):
            raise RuntimeError(f"The server opened no table: {event}")
        elif wire.tag_of(event.data) == "answer":
            ticket = wire.decode(wire.decode(event.data, messages.Answer).value, Ticket)
            links.close(event.link, "left")
            for player in self.players:
                player.sit(ticket)

    def tick(self, now: float) -> None:
        pass

    def next_timer(self) -> float | None:
        return None

    def _play(self) -> None:
        self._next_at += COMMAND_SECONDS
        self._crowd.at(self._next_at, self._play)
        for player in self.players if self.is_playing else ():
            mirror, seat = player.mirror, player.mirror.seats[0]
            if player.asked_at is None and seat in mirror.rules.waiting(mirror.view):
                command = mirror.rules.bots[LEVEL](mirror.view, seat, self._crowd.random)
                command = command or mirror.rules.fallback(mirror.view, seat)
                player.asked_at = time.monotonic()
                player.device.request(requests.Play(seat, command), player.asked_at)
                return player.drive()
        return None


class Crowd:
    def __init__(self, address: Address, key: Key) -> None:
        self.address, self.key = address, key
        self.selector, self.random = selectors.DefaultSelector(), Random()
        self.samples: list[float] = []
        self._parties: list[Party] = []
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def at(self, when: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (when, next(self._order), action))

    def grow(self, tables: int) -> None:
        """Until so many are playing."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        opening: list[Party] = []
        while opening or len(self._parties) < tables:
            while len(opening) < OPENING_AT_ONCE and len(self._parties) < tables:
                opening.append(Party(self))
                self._parties.append(opening[-1])
            self.measure(LOOK_SECONDS)
            opening = [party for party in opening if not party.is_playing]
            if time.monotonic() > give_up_at:
                raise TimeoutError("The tables did not start")

    def measure(self, seconds: float) -> list[float]:
        """Each command's wait. One that is still unanswered counts with its wait so far."""
        self.samples, end = [], time.monotonic() + seconds
        self.run(lambda: time.monotonic() >= end)
        asked = (player.asked_at for party in self._parties for player in party.players)
        return [*self.samples, *(time.monotonic() - at for at in asked if at is not None)]

    def run(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            wait = self._agenda[0][0] - time.monotonic() if self._agenda else COMMAND_SECONDS
            for ready, _ in self.selector.select(max(0.0, wait)):
                ready.data.drive()
            now, due = time.monotonic(), []
            while self._agenda and self._agenda[0][0] <= now:
                due.append(heapq.heappop(self._agenda)[2])
            for action in due:
                action()


def obey(pipe: Connection, address: Address, key: Key) -> None:
    """A process's life: it is told a method of `Crowd` and its argument, and sends the result."""
    crowd = Crowd(address, key)
    # Collections here would be timed as the server's.
    gc.disable()
    while True:
        method, argument = pipe.recv()
        pipe.send(getattr(crowd, method)(argument))
        crowd.run(pipe.poll)
