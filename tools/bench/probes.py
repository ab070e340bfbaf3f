"""Small devices that `net` runs on its LAN: `python -m tools.bench.probes look|meter [INVITE]`."""

import queue
import sys
import time

from net import link
from net.device.device import Device
from net.discovery.browser import Browser
from net.invite import Invite, parse_target
from net.table import news
from net.table.plans import Visitor
from net.transport.identity import Identity
from net.transport.network import Network

LOOK_SECONDS = 0.005


def look() -> None:
    """Browse as an open home screen does, and print each table's code as it appears."""
    seen: set[str] = set()
    with Browser() as browser:
        print("looking", flush=True)
        while True:
            for code in {table.advert.code for table in browser.tables()} - seen:
                seen.add(code)
                print(code, flush=True)
            time.sleep(LOOK_SECONDS)


class _MeteredDevice(Device):
    received = 0

    def on_link(self, event: link.LinkEvent, now: float) -> None:
        if isinstance(event, link.Received | link.DatagramReceived | link.FileReceived):
            self.received += len(event.data)
        super().on_link(event, now)


def meter(invite: str) -> None:
    """Play a seat, and print how many updates followed the opening one, and their bytes."""
    identity, target = Identity.generate(), parse_target(invite)
    assert isinstance(target, Invite)
    network = Network.open(identity, 0)
    heard: queue.SimpleQueue[tuple[news.News, int]] = queue.SimpleQueue()
    device: _MeteredDevice = _MeteredDevice(
        network.links,
        identity.key,
        Visitor(name="Meter", bot="normal", pace=0),
        lambda item: heard.put((item, device.received)),
    )
    network.start(device)
    network.call(lambda now: device.join(target, now))
    totals = []
    while not isinstance((told := heard.get())[0], news.Finished | news.Closed):
        if isinstance(told[0], news.Update):
            totals.append(told[1])
    network.stop()
    print("metered", len(totals) - 1, totals[-1] - totals[0], flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "look":
        look()
    else:
        meter(sys.argv[2])
