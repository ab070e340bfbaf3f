import ipaddress
import queue
import socket
import subprocess
import sys
import threading
import time

import pytest

from net import limits
from net.link import Address, Closed, CloseReason, Received
from net.transport import interfaces, ping
from net.transport.identity import Identity, verify
from net.transport.interfaces import NetworkError
from net.transport.network import Network
from tests.support.echo import PATIENCE, Echo
from tests.support.namespaces import ROOT


@pytest.fixture
def echoes():
    made = []
    yield lambda **options: made.append(Echo(**options)) or made[-1]
    for echo in made:
        echo.stop()


class Alarm:
    """A node that notes its events, and when its timer rang."""

    def __init__(self):
        self.due = None
        self.notes = queue.Queue()

    def on_link(self, event, now):
        self.notes.put(event)

    def tick(self, now):
        if self.due is not None and now >= self.due:
            self.due = None
            self.notes.put("rang")

    def next_timer(self):
        return self.due


def test_two_devices_talk_and_one_says_that_it_is_leaving(echoes):
    host, guest = echoes(), echoes()
    link = guest.connect(host.network.links.addresses, host.identity.key).link
    assert guest.ask(link, b"hello") == Received(link, b"hello")
    host.stop()
    assert guest.events.get(timeout=PATIENCE) == Closed(link, CloseReason.SHUT_DOWN)


def test_the_usual_port_gives_way_to_the_next_free_one(echoes):
    ports = {echoes(port=None).network.port for _ in range(2)}
    assert len(ports) == 2
    assert ports <= set(range(7878, 7878 + limits.PORTS_TRIED))


def test_a_port_that_was_asked_for_is_never_swapped(echoes):
    port = echoes().network.port
    with pytest.raises(NetworkError, match=f"port {port} is in use"):
        Network.open(Identity.generate(), port)
    with pytest.raises(NetworkError, match="not 70000"):
        Network.open(Identity.generate(), 70000)


@pytest.mark.parametrize(("value", "complaint"), [("eth0", "not one"), ("192.0.2.123", "lacks")])
def test_a_wrong_list_of_interfaces_is_named(monkeypatch, value, complaint):
    monkeypatch.setenv("PARLOUR_INTERFACES", value)
    with pytest.raises(NetworkError, match=f"PARLOUR_INTERFACES.*{complaint}"):
        Network.open(Identity.generate())


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_each_listed_address_is_served(echoes, monkeypatch):
    guest = echoes()
    monkeypatch.setenv("PARLOUR_INTERFACES", "127.0.0.2, 127.0.0.3")
    addresses = echoes().network.links.addresses
    assert [guest.connect([each]).address.host for each in addresses] == ["127.0.0.2", "127.0.0.3"]


def test_real_interfaces_come_before_virtual_ones():
    names = {"wlan0": "10.0.0.5", "docker0": "172.17.0.1", "tun0": "100.64.0.1", "lo": "127.0.0.1"}
    known = [interfaces.Interface(n, ipaddress.IPv4Interface(ip)) for n, ip in names.items()]
    backwards = known[::-1]
    assert sorted(backwards, key=interfaces._unlikeliness) == known


def test_only_a_ping_for_this_table_is_answered_and_never_at_greater_length(echoes):
    host, table_id = echoes(), bytes(range(16))
    host.network.answer_pings(table_id)
    question = ping.ping(table_id, b"the last")
    ignored = [b"", b"\xc0" * 3000, ping.ping(bytes(16), b"stranger"), question[:-1]]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(PATIENCE)
        for packet in (*ignored, ping.answer(ping.ping(table_id, bytes(8)), table_id), question):
            udp.sendto(packet, host.network.links.addresses[0])
        answer = udp.recv(2048)
    assert (ping.token_in(answer), len(answer)) == (b"the last", len(question))


@pytest.mark.parametrize("online", [True, False])
def test_calls_and_timers_wake_the_thread(online):
    network = Network.open(Identity.generate(), 0) if online else Network.offline()
    node = Alarm()
    network.start(node)
    time.sleep(0.05)  # So that it is probably asleep. The test passes either way.
    network.call(lambda now: node.notes.put(threading.current_thread().name))
    network.call(lambda now: setattr(node, "due", now + 0.02))
    assert [node.notes.get(timeout=PATIENCE) for _ in range(2)] == ["network", "rang"]
    network.call(lambda now: node.notes.put("last call"))
    network.stop()
    assert node.notes.get_nowait() == "last call"


def test_offline_there_is_no_socket_and_a_call_fails(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    network, node = Network.offline(), Alarm()
    network.start(node)
    network.call(lambda now: network.links.connect([Address("127.0.0.1", 1)], None, now))
    assert node.notes.get(timeout=PATIENCE).reason == CloseReason.OFFLINE
    assert (network.port, network.links.addresses) == (None, ())
    network.stop()


def test_an_error_on_the_thread_is_reported():
    network, errors = Network.offline(), queue.Queue()
    network.start(Alarm(), on_error=errors.put)
    network.call(lambda now: 1 / 0)
    assert isinstance(errors.get(timeout=PATIENCE), ZeroDivisionError)
    assert isinstance(network.failure, ZeroDivisionError)
    network.stop()


def test_solo_play_and_the_home_screen_do_not_wait_for_the_slow_libraries():
    program = (
        "import sys, net.discovery, net.invite, net.transport.network as n; n.Network.offline();"
        "print(sorted({'aioquic', 'zeroconf'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"[]"


def test_a_restored_identity_signs_as_the_same_key():
    identity = Identity.generate()
    signature = Identity.from_bytes(identity.to_bytes()).sign(b"mine")
    assert verify(identity.key, signature, b"mine")
    assert not verify(identity.key, signature, b"yours")
    assert not verify(b"short", signature, b"mine")
    with pytest.raises(ValueError, match="32 bytes long, not 3"):
        Identity.from_bytes(b"cut")
