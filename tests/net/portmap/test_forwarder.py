"""Finding the router, and keeping a port open at it."""

import ipaddress
import queue

import pytest

from net.link import Address
from net.portmap import router
from net.portmap.forwarder import Forwarder
from net.portmap.router import Route, find_route, public_host
from net.table.news import Forwarding
from net.transport.interfaces import Interface
from tests.support.routers import OUTSIDE, Scripted, fault_of
from tools.running import PATIENCE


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
