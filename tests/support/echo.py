"""The smallest table there is: it announces itself and repeats what it is sent.

As a program, for tests in namespaces, it obeys one command a line and answers each in JSON.
"""

import json
import os
import queue
import sys

import msgspec

from net.discovery import Advert, Announcer, Browser
from net.invite import code_for
from net.link import Address, Opened, Received
from net.transport.identity import Identity
from net.transport.network import Network
from tests.support.waiting import eventually

PATIENCE = 30


def advert(**changes):
    table_id = changes.get("id") or os.urandom(16)
    plain = Advert(
        id=table_id,
        code=code_for(table_id),
        key=bytes(32),
        name="Friday night",
        game="estates",
        players=1,
        seats=4,
        version="0.1.0",
    )
    return msgspec.structs.replace(plain, **changes)


class Echo:
    """A node on a real port. It answers the links that called it, and can call others."""

    def __init__(self, port=0):
        self.identity = Identity.generate()
        self.network = Network.open(self.identity, port)
        self.announcer = Announcer()
        self.events = queue.Queue()
        self._callers = set()
        self.network.start(self)

    def on_link(self, event, now):
        if isinstance(event, Opened) and event.inbound:
            self._callers.add(event.link)
        elif isinstance(event, Received) and event.link in self._callers:
            self.network.links.send(event.link, event.data)
        else:
            self.events.put(event)

    def tick(self, now):
        pass

    def next_timer(self):
        return None

    def announce(self, **changes):
        table = advert(key=self.identity.key, **changes)
        self.network.answer_pings(table.id)
        self.announcer.announce([table], self.network.port)
        return table

    def connect(self, addresses, key=None):
        self.network.call(lambda now: self.network.links.connect(addresses, key, now))
        return self.events.get(timeout=PATIENCE)

    def ask(self, link, data):
        self.network.call(lambda now: self.network.links.send(link, data))
        return self.events.get(timeout=PATIENCE)

    def stop(self):
        self.announcer.withdraw()
        self.network.stop()


class Console:
    def __init__(self):
        self.echo = Echo(port=None)
        self.browser = Browser()
        self.link = None

    def announce(self):
        return self.echo.announce().code

    def problem(self):
        return eventually(lambda: self.browser.problem)

    def find(self, code, host):
        """Every listing of the code, once one of them is at this host."""

        def listings():
            found = [t for t in self.browser.tables() if t.advert.code == code]
            hosts = [[address.host for address in table.addresses] for table in found]
            return any(host in each for each in hosts) and hosts

        return eventually(listings)

    def join(self, host):
        event = self.echo.connect([Address(host, 7878)])
        self.link = event.link
        return type(event).__name__

    def say(self, text):
        return self.echo.ask(self.link, text.encode()).data.decode()


if __name__ == "__main__":
    console = Console()
    for line in sys.stdin:
        command, *arguments = line.split()
        print(json.dumps(getattr(console, command)(*arguments)), flush=True)
