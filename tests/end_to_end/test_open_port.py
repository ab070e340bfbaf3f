"""A host at home, a real miniupnpd on its router, and a guest outside, with no server."""

import sys

import pytest

from net.invite import parse_target
from tests.support.terminal import BOT, PATIENCE, SHORT_GAME, Running
from tests.support.waiting import eventually
from tools.miniupnpd import Gateway
from tools.namespaces import Unavailable

# Routers and Parlour both turn down the ranges kept for examples. No packet can leave the bridge.
PUBLIC_LOOKING = "11.22.33"
BOTH = ["nat-pmp", "upnp"]
FORWARDER = """
import json, sys, msgspec
from net.portmap.forwarder import Forwarder
def tell(item): print(json.dumps({"event": "port", **msgspec.to_builtins(item)}), flush=True)
forwarder = Forwarder(7878, tell, lease_seconds=int(sys.argv[1]))
for line in sys.stdin:
    forwarder.want(line.strip() == "open")
"""
WINDOW = """
from game import launch
from net.table.lobby import Settings
from net.table.requests import OpenPort
from tools.gallery.common.front import plan
def host(game):
    game.tables.open(plan(Settings(mods=("base",))), lan=True)
    game.visit.send(OpenPort())
launch.run(windowed=True, size=(640, 400), opening=host)
"""
COUNTER = """
    table ip watch {
        chain leaving {
            type filter hook output priority 0
            oifname != "lo" counter
        }
    }
"""


def home_with(lan, *protocols, subnet=PUBLIC_LOOKING, **settings):
    lan.subnet = subnet
    try:
        home = lan.behind_router()
        return home, Gateway(lan, home, *protocols, **settings) if protocols else None
    except Unavailable as error:
        pytest.skip(str(error))


def forwarder(lan, home, seconds=120, **options):
    running = Running(lan.popen(home, [sys.executable, "-c", FORWARDER, seconds], **options))
    running.send("open")
    return running


def outcome(running):
    return running.event("port", where=lambda event: event["state"] in ("open", "failed"))


@pytest.mark.parametrize("protocol", BOTH)
def test_a_guest_outside_joins_by_the_invite_and_the_port_closes_on_leaving(lan, protocol):
    home, gateway = home_with(lan, protocol)
    table = ["estates", "--open-port", "--start-at", 2, *SHORT_GAME]
    host = lan.parlour(home, "host", *table, *BOT)
    port = outcome(host)
    outside = f"{home.router.address}:7878"
    assert (port["state"], port["protocol"], port["address"]) == ("open", protocol, outside)
    addresses = [str(address) for address in parse_target(port["invite"]).addresses]
    assert addresses == [f"{home.address}:7878", outside]
    [rule] = gateway.forwarded()
    assert f"{home.address}:7878" in rule

    guest = lan.parlour(lan.behind_router(), "join", port["invite"], *BOT)
    assert guest.event("finished")["digest"] == host.event("finished")["digest"]
    assert host.end() == 0
    assert gateway.forwarded() == []


@pytest.mark.linux
def test_the_port_is_shut_until_asked_for_and_again_when_told_or_terminated(lan):
    home, gateway = home_with(lan, *BOTH)
    host = lan.parlour(home, "host", "estates", "--json")
    lobby = host.event("lobby")
    assert gateway.forwarded() == []
    host.send({"type": "open_port"})
    assert outcome(host)["invite"] != lobby["invite"]
    host.send({"type": "open_port", "open": False})
    closed = host.event("port")
    assert (closed["state"], closed["invite"], gateway.forwarded()) == ("off", lobby["invite"], [])
    host.send({"type": "open_port"})
    assert outcome(host)["state"] == "open" and gateway.forwarded()
    host.process.terminate()
    assert host.end() == 0
    assert gateway.forwarded() == []


@pytest.mark.linux
def test_a_window_that_is_terminated_closes_its_port(lan, desktop):
    home, gateway = home_with(lan, *BOTH)
    window = lan.popen(home, [sys.executable, "-c", WINDOW])
    eventually(lambda: window.poll() is not None or gateway.forwarded())
    assert gateway.forwarded()
    window.terminate()
    assert window.wait(PATIENCE) == 0
    assert gateway.forwarded() == []


@pytest.mark.parametrize("protocol", BOTH)
def test_a_lease_comes_back_after_the_router_restarts_and_runs_out_after_a_crash(lan, protocol):
    home, gateway = home_with(lan, protocol)
    host = forwarder(lan, home, seconds=2)
    assert outcome(host)["state"] == "open"
    gateway.restart()
    eventually(gateway.forwarded)
    host.kill()
    eventually(lambda: not gateway.forwarded())


@pytest.mark.parametrize("protocol", BOTH)
def test_a_neighbours_port_is_left_alone_and_another_is_taken(lan, protocol):
    home, gateway = home_with(lan, protocol)
    assert outcome(forwarder(lan, home))["address"][1] == 7878
    lan.add_address(home, "192.168.1.99")
    second = forwarder(lan, home, env={"PARLOUR_INTERFACES": "192.168.1.99"})
    assert outcome(second)["address"][1] != 7878
    second.send("close")
    assert second.event("port")["state"] == "off"
    [rule] = gateway.forwarded()
    assert f"{home.address}:7878" in rule


@pytest.mark.parametrize(
    ("protocols", "settings", "fault"),
    [
        ([], {}, "no_router"),
        (["nat-pmp"], {"refuses": True}, "refused"),
        (["upnp"], {"refuses": True}, "refused"),
        # This router keeps a private outside address to itself.
        (BOTH, {"subnet": "100.64.0"}, "no_address"),
    ],
)
def test_a_port_that_cannot_be_opened_says_why(lan, protocols, settings, fault):
    home, gateway = home_with(lan, *protocols, **settings)
    assert outcome(forwarder(lan, home))["fault"] == fault
    assert not (gateway and gateway.forwarded())


@pytest.mark.linux
def test_kept_to_loopback_not_one_packet_leaves(lan):
    home, _gateway = home_with(lan, *BOTH)
    lan.nft(home, COUNTER)
    loopback = {"PARLOUR_INTERFACES": "127.0.0.1"}
    host = lan.parlour(home, "host", "estates", "--open-port", "--json", env=loopback)
    assert outcome(host)["reason"] == "not_allowed"
    host.process.terminate()
    assert host.end() == 0
    assert "counter packets 0 " in lan.nft(home, "list table ip watch")
