"""Real processes in network namespaces."""

import json
import sys

from tests.support.namespaces import lan  # noqa: F401


def start(network, host):
    process = network.popen(host, [sys.executable, "-m", "tests.support.echo"])

    def ask(command):
        print(command, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    return ask


def test_a_host_with_a_vpn_and_25_interfaces_is_listed_once_and_reached(lan):  # noqa: F811
    host, guest = lan.host(connected=False), lan.host(connected=False)
    for computer in (host, guest):
        lan.add_interface(computer, "docker0", "172.17.0.1")
        for number in range(23):
            lan.add_interface(computer, f"br-{number}", f"192.168.{number}.1")
        lan.connect(computer)
    lan.add_interface(host, "tun0", "10.8.0.2")
    table, player = start(lan, host), start(lan, guest)
    assert player(f"find {table('announce')} {host.address}") == [[host.address]]
    assert player(f"join {host.address}") == "Opened"
    assert player("say hello") == "hello"


def test_play_goes_on_from_no_network_through_loss_and_new_addresses(lan):  # noqa: F811
    host, guest = lan.host(connected=False), lan.host(connected=False)
    table, player = start(lan, host), start(lan, guest)
    code = table("announce")
    assert player("problem") == "This computer is not connected to a network."

    lan.connect(host)
    lan.connect(guest)
    assert player(f"find {code} {host.address}") == [[host.address]]

    lan.lose(20)
    assert player(f"join {host.address}") == "Opened"
    assert [player(f"say {n}") for n in range(10)] == [str(n) for n in range(10)]
    lan.change_address(guest)
    assert player("say moved") == "moved"

    lan.lose(0)
    lan.change_address(host)
    assert player(f"find {code} {host.address}") == [[host.address]]
