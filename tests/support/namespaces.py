"""A private LAN for real processes: hosts in network namespaces, on one bridge.

The bridge has a namespace of its own as well, so nothing here can reach a real interface.

    from tests.support.namespaces import lan  # noqa: F401

    def test_something(lan):
        host, guest = lan.hosts(2)
        lan.lose(20)
        table = lan.popen(host, [*PARLOUR, "host", "estates", "--json"])
"""

import os
import shutil
import subprocess
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PARLOUR = [sys.executable, "-c", "import sys; from game.cli import main; sys.exit(main())"]
SUBNET = "192.168.77"


@dataclass
class Host:
    """One computer. Its LAN interface is `eth0`, and `home` is its Parlour profile."""

    namespace: str
    address: str | None
    home: Path


def _tool(name):
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"]))


def _run(*args, script=None):
    done = subprocess.run(args, input=script, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(args)}: {done.stderr.strip()}")


class Lan:
    def __init__(self, folder):
        self._folder = folder
        self._prefix = f"parlour-{uuid.uuid4().hex[:8]}"
        self._namespaces = []
        self._hosts = []
        self._processes = []
        self._switch = None

    def open(self):
        self._switch = self._namespace("switch")
        self._ip(self._switch, "link add lan type bridge mcast_snooping 0", "link set lan up")

    def hosts(self, count):
        return [self.host() for _ in range(count)]

    def host(self, *, connected=True):
        """A new computer. One that is not connected has no interface up, not even loopback."""
        name = f"host{len(self._hosts) + 1}"
        host = Host(self._namespace(name), None, self._folder / name)
        self._hosts.append(host)
        if connected:
            self.connect(host)
        return host

    def connect(self, host):
        """Plug a host into the LAN."""
        number = self._hosts.index(host) + 1
        host.address = f"{SUBNET}.{number}"
        self._ip(
            self._switch,
            f"link add port{number} type veth peer name eth0 netns {host.namespace}",
            f"link set port{number} master lan up",
        )
        self._ip(
            host.namespace,
            f"address add {host.address}/24 dev eth0",
            "link set lo up",
            "link set eth0 up",
        )

    def add_interface(self, host, name, address):
        """Give a host an interface that leads nowhere, as Docker or a VPN would."""
        self._ip(
            host.namespace,
            f"link add {name} type bridge",
            f"address add {address}/24 dev {name}",
            f"link set {name} up",
        )

    def change_address(self, host):
        """Move a host to another address on the LAN, as a new lease would."""
        old, host.address = host.address, f"{SUBNET}.{int(host.address.split('.')[-1]) + 50}"
        self._ip(
            host.namespace,
            f"address del {old}/24 dev eth0",
            f"address add {host.address}/24 dev eth0",
        )

    def lose(self, percent, *hosts):
        """Drop this share of the UDP packets that reach these hosts, or all hosts so far."""
        if not _tool("nft"):
            pytest.skip("packet loss needs nftables")
        share = f"numgen random mod 100 < {percent}" if percent < 100 else ""
        rule = f'iifname "eth0" meta l4proto udp {share} drop' if percent else ""
        script = f"""
            flush ruleset
            table ip loss {{
                chain arriving {{
                    type filter hook prerouting priority 0
                    {rule}
                }}
            }}
        """
        for host in hosts or self._hosts:
            _run(*self._inside(host), _tool("nft"), "-f", "-", script=script)

    def popen(self, host, args, *, env=None, **options):
        """Start a process on a host, in that host's profile and free to use all its interfaces.

        Standard input and output are text pipes unless `options` say otherwise.
        """
        environment = {**os.environ, "PARLOUR_HOME": str(host.home)}
        environment.pop("PARLOUR_INTERFACES", None)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
        command = [*self._inside(host), *map(str, args)]
        process = subprocess.Popen(command, env=environment | (env or {}), **(pipes | options))
        self._processes.append(process)
        return process

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()
        for namespace in self._namespaces:
            _run(_tool("ip"), "netns", "delete", namespace)

    def _namespace(self, name):
        namespace = f"{self._prefix}-{name}"
        _run(_tool("ip"), "netns", "add", namespace)
        self._namespaces.append(namespace)
        return namespace

    def _inside(self, host):
        return [_tool("ip"), "netns", "exec", host.namespace]

    def _ip(self, namespace, *commands):
        _run(_tool("ip"), "-netns", namespace, "-batch", "-", script="\n".join(commands) + "\n")


@pytest.fixture
def lan(tmp_path):
    """An empty LAN. Its processes are killed and its namespaces deleted when the test ends."""
    if sys.platform != "linux" or os.geteuid() != 0 or not _tool("ip"):
        pytest.skip("network namespaces need Linux, root and iproute2")
    network = Lan(tmp_path)
    try:
        try:
            network.open()
        except RuntimeError as error:
            pytest.skip(f"network namespaces are not available: {error}")
        yield network
    finally:
        network.close()
