"""Real QUIC endpoints joined by an imaginary wire, on a virtual clock."""

import heapq
import itertools
import random

from net.link import Address, Closed, Opened
from net.transport.endpoint import Endpoint
from net.transport.identity import Identity


class Device:
    def __init__(self, host, identity):
        self.identity = identity
        self.address = Address(host, 7878)
        self.aliases = []
        self.links = Endpoint(identity, lambda: (self.address,))
        self.events = []
        self.on_event = lambda event: None
        self.alive = True

    def got(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def data(self, kind):
        return [event.data for event in self.got(kind)]

    @property
    def reasons(self):
        return [event.reason for event in self.got(Closed)]


class Wire:
    def __init__(self, seed=0, loss=0.0, delay=0.002):
        self.now = 100.0
        self.loss, self.delay = loss, delay
        self.random = random.Random(seed)
        self.devices = []
        self.sent = []
        self._flying = []
        self._order = itertools.count()

    def device(self, identity=None):
        host = f"192.168.0.{len(self.devices) + 1}"
        self.devices.append(Device(host, identity or Identity.generate()))
        return self.devices[-1]

    def join(self, guest, host):
        """Connect, and return the link as the guest and as the host know it."""
        before = len(host.got(Opened))
        link = guest.links.connect([host.address], host.identity.key, self.now)
        self.until(lambda: any(event.link == link for event in guest.got(Opened)))
        return link, host.got(Opened)[before].link

    def until(self, condition, within=10.0):
        """Run until the condition holds, and return how long that took."""
        start = self.now
        self._drive()
        while not condition():
            assert self.now < start + within, "it never happened"
            self._step(start + within)
        return self.now - start

    def run(self, seconds):
        end = self.now + seconds
        self.until(lambda: self.now >= end, seconds)

    def _step(self, end):
        timers = [device.links.next_timer() for device in self.devices if device.alive]
        timers += [end, self._flying[0][0] if self._flying else None]
        self.now = max(self.now + 1e-6, min(timer for timer in timers if timer is not None))
        while self._flying and self._flying[0][0] <= self.now:
            _, _, packet, source, target = heapq.heappop(self._flying)
            for device in self.devices:
                if device.alive and target in (device.address, *device.aliases):
                    device.links.receive(packet, source, self.now)
        self._drive()

    def _drive(self):
        for device in self.devices:
            if not device.alive:
                continue
            device.links.handle_timers(self.now)
            while event := device.links.next_event():
                device.events.append(event)
                device.on_event(event)
            for packet, target in device.links.flush(self.now):
                self.sent.append((packet, device.address, target))
                if self.random.random() >= self.loss:
                    flight = (self.now + self.delay, next(self._order))
                    heapq.heappush(self._flying, (*flight, packet, device.address, target))
