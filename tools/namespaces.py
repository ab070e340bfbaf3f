"""A private LAN for real processes: hosts in network namespaces, on one bridge.

The bridge has a namespace of its own as well, so nothing here can reach a real interface.
"""

import os
import shutil
import subprocess
import sys
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.environment import ROOT

SUBNET = "192.168.77"
HOME_SUBNET = "192.168.1"


class Unavailable(Exception):
    """This machine, or this user, cannot do that."""


@dataclass
class Host:
    """One computer. Its LAN interface is `eth0`, and `home` is its Parlour profile."""

    namespace: str
    address: str | None
    home: Path
    router: "Host | None" = None


def _tool(name: str) -> str:
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"])
    if path := shutil.which(name, path=folders):
        return path
    raise Unavailable(f"the program {name} is not installed")


def _run(*args: str, script: str | None = None) -> str:
    done = subprocess.run(args, input=script, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(args)}: {done.stderr.strip()}")
    return done.stdout


class Lan:
    """Open it, add hosts, and close it whatever happens. Profiles are made in `folder`."""

    _INTERFACES = ""

    def __init__(self, folder: Path) -> None:
        self.subnet = SUBNET
        """The first three numbers of each address. Change it before adding hosts."""
        self._folder = folder
        self._prefix = f"parlour-{uuid.uuid4().hex[:8]}"
        self._namespaces: list[str] = []
        self._hosts: list[Host] = []
        self._processes: list[subprocess.Popen[str]] = []
        self._switch = ""

    def open(self) -> None:
        if sys.platform != "linux" or os.geteuid() != 0:
            raise Unavailable("network namespaces need Linux and root")
        try:
            self._switch = self._namespace("switch")
            self._ip(self._switch, "link add lan type bridge mcast_snooping 0", "link set lan up")
        except RuntimeError as error:
            raise Unavailable(f"network namespaces are not available: {error}") from None

    def hosts(self, count: int) -> list[Host]:
        return [self.host() for _ in range(count)]

    def host(self, *, connected: bool = True) -> Host:
        """A new computer. One that is not connected has no interface up, not even loopback."""
        name = f"host{len(self._hosts) + 1}"
        host = Host(self._namespace(name), None, self._folder / name)
        self._hosts.append(host)
        if connected:
            self.connect(host)
        return host

    def connect(self, host: Host) -> None:
        """Plug a host into the LAN."""
        number = self._hosts.index(host) + 1
        host.address = f"{self.subnet}.{number}"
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

    def behind_router(self, *, symmetric: bool = False) -> Host:
        """A new computer in a home of its own, for which this LAN is the internet.

        Its router lets in only replies. A `symmetric` one also takes a new port for each
        destination, which defeats hole punching.
        """
        router, host = self.host(), self.host(connected=False)
        host.address, host.router = f"{HOME_SUBNET}.{len(self._hosts)}", router
        self._ip(
            router.namespace,
            f"link add home type veth peer name eth0 netns {host.namespace}",
            f"address add {HOME_SUBNET}.254/24 dev home",
            "link set home up",
        )
        self._ip(
            host.namespace,
            f"address add {host.address}/24 dev eth0",
            "link set lo up",
            "link set eth0 up",
            f"route add default via {HOME_SUBNET}.254",
        )
        script = f"""
            table ip router {{
                chain outward {{
                    type nat hook postrouting priority srcnat
                    oifname "eth0" masquerade {"fully-random" if symmetric else ""}
                }}
                chain unasked {{
                    type filter hook input priority 0
                    iifname "eth0" drop
                }}
            }}
        """
        _run(*self._inside(router), "sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        self.nft(router, script)
        return host

    def add_interface(self, host: Host, name: str, address: str) -> None:
        """Give a host an interface that leads nowhere, as Docker or a VPN would."""
        self._ip(
            host.namespace,
            f"link add {name} type bridge",
            f"address add {address}/24 dev {name}",
            f"link set {name} up",
        )

    def add_address(self, host: Host, address: str) -> None:
        """Give a host a second address on its network, to stand for a neighbour."""
        self._ip(host.namespace, f"address add {address}/24 dev eth0")

    def change_address(self, host: Host) -> None:
        """Move a host to another address on the LAN, as a new lease would."""
        assert host.address is not None
        old, host.address = host.address, f"{self.subnet}.{int(host.address.split('.')[-1]) + 50}"
        self._ip(
            host.namespace,
            f"address del {old}/24 dev eth0",
            f"address add {host.address}/24 dev eth0",
        )

    def lose(self, percent: int, *hosts: Host) -> None:
        """Drop this share of the UDP packets that reach these hosts, or all hosts so far."""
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
            self.nft(host, script)

    def nft(self, host: Host, script: str) -> str:
        """Change or list the firewall of a host that has a namespace of its own."""
        inside = [_tool("ip"), "netns", "exec", host.namespace]
        return _run(*inside, _tool("nft"), "-f", "-", script=script + "\n")

    def popen(
        self,
        host: Host,
        args: Sequence[object],
        *,
        env: dict[str, str] | None = None,
        **options: Any,
    ) -> subprocess.Popen[str]:
        """Start a process on a host, in that host's profile and free to use all its interfaces.

        Standard input and output are text pipes unless `options` say otherwise.
        """
        environment = {**os.environ, "PARLOUR_HOME": str(host.home)}
        environment["PARLOUR_INTERFACES"] = self._INTERFACES
        if not self._INTERFACES:
            del environment["PARLOUR_INTERFACES"]
        pipes: dict[str, Any] = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "text": True,
            "cwd": ROOT,
        }
        command = [*self._inside(host), *map(str, args)]
        process = subprocess.Popen(command, env=environment | (env or {}), **(pipes | options))
        self._processes.append(process)
        return process

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()
        for namespace in self._namespaces:
            _run(_tool("ip"), "netns", "delete", namespace)

    def _namespace(self, name: str) -> str:
        namespace = f"{self._prefix}-{name}"
        _run(_tool("ip"), "netns", "add", namespace)
        self._namespaces.append(namespace)
        return namespace

    def _inside(self, host: Host) -> list[str]:
        return [_tool("ip"), "netns", "exec", host.namespace]

    def _ip(self, namespace: str, *commands: str) -> None:
        _run(_tool("ip"), "-netns", namespace, "-batch", "-", script="\n".join(commands) + "\n")


class Loopback(Lan):
    """For want of root: every host is this computer, with a profile of its own."""

    _INTERFACES = "127.0.0.1"

    def open(self) -> None:
        pass

    def host(self, *, connected: bool = True) -> Host:
        self._hosts.append(Host("", self._INTERFACES, self._folder / f"host{len(self._hosts) + 1}"))
        return self._hosts[-1]

    def lose(self, percent: int, *hosts: Host) -> None:
        raise Unavailable("loopback loses no packets")

    def _inside(self, host: Host) -> list[str]:
        return []

    def _ip(self, namespace: str, *commands: str) -> None:
        raise Unavailable("loopback has one address")
