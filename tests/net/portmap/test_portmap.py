"""Port mapping against routers that misbehave. Each is made here, and listens on loopback."""

import ipaddress
import queue
import socket
import struct
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from net.link import Address
from net.portmap import router
from net.portmap.forwarder import Forwarder
from net.portmap.natpmp import NatPmp
from net.portmap.router import Lease, Route, RouterError, find_route, public_host
from net.portmap.upnp import MAX_ANSWER_BYTES, Upnp
from net.table.news import Forwarding
from net.transport.interfaces import Interface
from tests.support.routers import OUTSIDE, Scripted

HERE = Route("127.0.0.1", "127.0.0.1")
PATIENCE = 60


def fault_of(call, *arguments):
    with pytest.raises(RouterError) as caught:
        call(*arguments)
    return caught.value.fault


@pytest.mark.parametrize(
    ("claimed", "fault"),
    [
        *((host, "double_nat") for host in ("192.168.0.2", "10.1.1.1", "172.16.0.9", "100.64.0.1")),
        *((host, "no_address") for host in ("", "0.0.0.0", "127.0.0.1", "224.0.0.1", "a.example")),
    ],
)
def test_only_a_public_address_goes_in_an_invite(claimed, fault):
    assert fault_of(public_host, claimed) == fault


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ("", Route("192.168.1.5", "192.168.1.1")),
        ("10.0.0.5", Route("10.0.0.5", "10.0.0.1")),
        ("127.0.0.1", None),
        ("11.22.33.5", None),
    ],
)
def test_the_router_is_the_gateway_of_a_private_network_that_may_be_used(
    monkeypatch, chosen, expected
):
    hosts = ["11.22.33.5", "192.168.1.5", "10.0.0.5", "127.0.0.1"]
    own = [Interface("eth", ipaddress.IPv4Interface(f"{host}/24")) for host in hosts]
    gateways = [(host.removesuffix("5") + "1", "eth", True) for host in hosts[:3]]
    monkeypatch.setenv("PARLOUR_INTERFACES", chosen)
    monkeypatch.setattr(router, "interfaces", lambda: own)
    monkeypatch.setattr(router.netifaces, "gateways", lambda: {router.netifaces.AF_INET: gateways})
    if expected:
        assert find_route() == expected
    else:
        assert fault_of(find_route) == "not_allowed"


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


def description(scpd="/scpd"):
    return f"""<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceType>igd</deviceType>
    <UDN>uuid:1</UDN><serviceList><service><serviceId>wan</serviceId>
    <serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>
    <SCPDURL>{scpd}</SCPDURL><controlURL>/control</controlURL><eventSubURL>/events</eventSubURL>
    </service></serviceList></device></root>"""


SCPD = """<scpd xmlns="urn:schemas-upnp-org:service-1-0"><serviceStateTable/>
<actionList><action><name>AddPortMapping</name></action></actionList></scpd>"""


def soap_fault(code):
    return f"""<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><s:Fault>
    <detail><UPnPError xmlns="urn:schemas-upnp-org:control-1-0"><errorCode>{code}</errorCode>
    <errorDescription>No</errorDescription></UPnPError></detail></s:Fault></s:Body></s:Envelope>"""


@contextmanager
def serving(pages, host="127.0.0.1"):
    """Yields its address, and the paths that it has been asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body = pages[self.path]
            self.send_response(status)
            if status == 302:
                self.send_header("Location", body)
            self.end_headers()
            self.wfile.write(body.encode())

        do_POST = do_GET  # noqa: N815

    with HTTPServer((host, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://{host}:{server.server_port}", asked
        server.shutdown()


@pytest.mark.linux
def test_upnp_follows_no_answer_away_from_the_router():
    with serving({}, "127.0.0.2") as (elsewhere, asked):
        assert fault_of(Upnp, HERE, elsewhere) == "nonsense"
        with serving({"/": (302, elsewhere)}) as (url, _asked):
            assert fault_of(Upnp, HERE, url) == "nonsense"
        with serving({"/": (200, description(f"{elsewhere}/scpd"))}) as (url, _asked):
            assert fault_of(Upnp, HERE, url) == "no_router"
    assert asked == []


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<html>",
        description() + " " * MAX_ANSWER_BYTES,
        '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
    ],
    ids=["empty", "not XML", "too long", "entities"],
)
def test_a_description_that_is_unfit_is_nonsense(body):
    with serving({"/": (200, body), "/scpd": (200, SCPD)}) as (url, _asked):
        assert fault_of(Upnp, HERE, url) == "nonsense"


@pytest.mark.parametrize(
    ("code", "fault", "tries"), [(718, "taken", 5), (725, "only_for_ever", 1), (606, "refused", 1)]
)
def test_a_upnp_refusal_is_named(code, fault, tries):
    pages = {"/": (200, description()), "/scpd": (200, SCPD), "/control": (500, soap_fault(code))}
    with serving(pages) as (url, asked):
        assert fault_of(Upnp(HERE, url).forward, 7878, 7878, 120) == fault
    assert asked.count("/control") == tries


def keep_open(*routers):
    told = queue.SimpleQueue()
    forwarder = Forwarder(7878, told.put, lambda: [lambda r=r: r for r in routers], lease_seconds=1)
    forwarder.want(True)
    assert told.get(timeout=PATIENCE) == Forwarding("asking")
    return forwarder, lambda: told.get(timeout=PATIENCE)


def test_behind_two_routers_no_port_is_opened_and_that_is_the_reason_given():
    inner = Scripted("192.168.0.2")
    forwarder, hear = keep_open(inner, Scripted(None))
    assert (hear(), inner.ports) == (Forwarding("failed", fault="double_nat"), {})
    forwarder.close()


def test_a_lost_port_is_asked_for_again_and_may_come_back_at_a_new_address():
    home = Scripted(OUTSIDE, None, None, "11.22.33.45")
    forwarder, hear = keep_open(home)
    assert hear() == Forwarding("open", Address(OUTSIDE, 7878), "upnp")
    assert hear() == Forwarding("lost", fault="no_router")
    assert hear().address == Address("11.22.33.45", 7878)
    forwarder.close()
    assert (hear(), home.ports) == (Forwarding(), {})
