"""This device's own addresses, and which of them it may use."""

import ipaddress
import os
import re
from typing import NamedTuple

import ifaddr

VARIABLE = "PARLOUR_INTERFACES"

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|dummy)"
    r"|tailscale|virtual|vpn|vmware|wireguard",
    re.IGNORECASE,
)


class NetworkError(Exception):
    """The network cannot be used as asked. The message says why, to a player."""


class Interface(NamedTuple):
    name: str
    address: ipaddress.IPv4Interface

    @property
    def host(self) -> str:
        return str(self.address.ip)


def chosen_hosts() -> tuple[str, ...]:
    """The addresses that PARLOUR_INTERFACES names. None at all means every one."""
    hosts = os.environ.get(VARIABLE, "").replace(",", " ").split()
    for host in hosts:
        try:
            ipaddress.IPv4Address(host)
        except ValueError:
            raise NetworkError(
                f"{VARIABLE} lists addresses such as 192.168.1.20, and {host!r} is not one."
            ) from None
    return () if "0.0.0.0" in hosts else tuple(dict.fromkeys(hosts))


def interfaces() -> list[Interface]:
    """Every IPv4 address of this device, those that friends are likeliest to reach first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    found = {
        ip.ip: Interface(adapter.nice_name, ipaddress.IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    return sorted(found.values(), key=_unlikeliness)


def own_hosts(chosen: tuple[str, ...]) -> tuple[str, ...]:
    """The addresses to tell others about. Loopback counts only when there is nothing else."""
    if chosen:
        return chosen
    found = interfaces()
    reachable = [interface for interface in found if not interface.address.is_loopback]
    return tuple(interface.host for interface in reachable or found)


def _unlikeliness(interface: Interface) -> tuple[bool, ...]:
    ip = interface.address.ip
    return (
        ip.is_loopback,
        bool(_VIRTUAL.search(interface.name)),
        ip.is_link_local,
        not ip.is_private,
        not interface.host.startswith("192.168."),
    )
