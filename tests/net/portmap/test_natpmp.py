"""NAT-PMP against routers that misbehave. Each is made here, and listens on loopback."""

import socket
import struct
import threading
from contextlib import contextmanager

import pytest

from net.portmap.natpmp import NatPmp
from net.portmap.router import Lease
from tests.support.routers import HERE, fault_of


def mapped(port, outside_port, seconds, result=0):
    return struct.pack("!BBHIHHI", 0, 129, result, 0, port, outside_port, seconds)


@contextmanager
def answering(*packets, stranger=b""):
    """A NAT-PMP router that answers one question, after a stranger at another address has."""
    with socket.socket(type=socket.SOCK_DGRAM) as udp, socket.socket(type=udp.type) as other:
        udp.bind(("127.0.0.1", 0))
        other.bind(("127.0.0.2", 0))

        def answer():
            _, asker = udp.recvfrom(100)
            other.sendto(stranger, asker)
            for packet in packets:
                udp.sendto(packet, asker)

        thread = threading.Thread(target=answer, daemon=True)
        thread.start()
        yield NatPmp(HERE, udp.getsockname()[1])
        thread.join()


@pytest.mark.linux
def test_nat_pmp_skips_strangers_scraps_and_answers_about_another_port():
    packets = [b"\0", mapped(7878, 1, 1)[:12], mapped(9, 9, 9), mapped(7878, 7900, 60)]
    with answering(*packets, stranger=mapped(7878, 666, 60)) as pmp:
        assert pmp.forward(7878, 7878, 120) == Lease(7900, 60)


@pytest.mark.linux
@pytest.mark.parametrize(
    ("packet", "fault"),
    [
        (mapped(7878, 0, 0, 2), "refused"),
        (mapped(7878, 0, 0, 4), "taken"),
        (mapped(7878, 0, 9), "refused"),
    ],
)
def test_a_nat_pmp_refusal_is_named(packet, fault):
    with answering(packet) as pmp:
        assert fault_of(pmp.forward, 7878, 7878, 120) == fault
