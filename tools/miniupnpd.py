"""Debian's miniupnpd, for the routers of `tools.namespaces`.

Installing its package would start the daemon and rewrite this machine's firewall. So the package
is only unpacked, which runs none of its scripts, and the program is only run in a namespace.
"""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from tools.environment import ROOT
from tools.namespaces import HOME_SUBNET, Host, Lan, Unavailable

PACKAGE = "miniupnpd-nftables"
PROGRAM = ROOT / "build" / "miniupnpd"

# With no syslog it writes to the console, a line for each port that it refuses, and a slow
# console stalls the machine.
_WITHOUT_CONSOLE = [
    *["unshare", "--mount", "sh", "-c"],
    'mount --bind /dev/null /dev/console 2>/dev/null; exec "$0" "$@"',
]
_CHAINS = """
    table inet miniupnpd {
        chain miniupnpd {}
        chain prerouting_miniupnpd {}
        chain postrouting_miniupnpd {}
        chain forward { type filter hook forward priority 0; jump miniupnpd; }
        chain prerouting { type nat hook prerouting priority -110; jump prerouting_miniupnpd; }
    }
"""
_SETTINGS = """\
ext_ifname=eth0
listening_ip=home
ipv6_disable=yes
enable_upnp={upnp}
enable_natpmp={natpmp}
secure_mode=yes
uuid=6f1c2a52-0000-4000-8000-000000000001
upnp_table_name=miniupnpd
upnp_nat_table_name=miniupnpd
upnp_forward_chain=miniupnpd
upnp_nat_chain=prerouting_miniupnpd
upnp_nat_postrouting_chain=postrouting_miniupnpd
{verdict} 1024-65535 {subnet}.0/24 1024-65535
deny 0-65535 0.0.0.0/0 0-65535
"""


def unpack() -> Path:
    """The program, fetched once. Raises `Unavailable`."""
    if PROGRAM.exists():
        return PROGRAM
    if not shutil.which("apt-get"):
        raise Unavailable(f"put a miniupnpd that is built for nftables at {PROGRAM}")
    PROGRAM.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=PROGRAM.parent) as folder:
        fetch = ["apt-get", "download", PACKAGE]
        fetched = subprocess.run(fetch, cwd=folder, capture_output=True, text=True)
        if fetched.returncode:
            raise Unavailable(f"{PACKAGE} cannot be downloaded: {fetched.stderr.strip()}")
        subprocess.run(["dpkg-deb", "--extract", *Path(folder).glob("*.deb"), folder], check=True)
        Path(folder, "usr/sbin/miniupnpd").replace(PROGRAM)
    return PROGRAM


class Gateway:
    """The daemon on the router of a `Lan.behind_router` host."""

    def __init__(self, lan: Lan, home: Host, *protocols: str, refuses: bool = False) -> None:
        assert home.router is not None and home.router.namespace
        self._lan, self._router = lan, home.router
        self._router.home.mkdir(parents=True, exist_ok=True)
        self._settings = self._router.home / "miniupnpd.conf"
        upnp, natpmp = ("yes" if name in protocols else "no" for name in ("upnp", "nat-pmp"))
        verdict = "deny" if refuses else "allow"
        self._settings.write_text(
            _SETTINGS.format(upnp=upnp, natpmp=natpmp, verdict=verdict, subnet=HOME_SUBNET)
        )
        self._start()

    def forwarded(self) -> list[str]:
        """The kernel's rule for each port that is open."""
        listed = self._lan.nft(self._router, "list chain inet miniupnpd prerouting_miniupnpd")
        return [line.strip() for line in listed.splitlines() if "dnat" in line]

    def restart(self) -> None:
        """As after a power cut: every lease is forgotten."""
        self._daemon.kill()
        self._daemon.wait()
        self._lan.nft(self._router, "delete table inet miniupnpd")
        self._start()

    def _start(self) -> None:
        self._lan.nft(self._router, _CHAINS)
        folder = self._router.home
        (folder / "pid").unlink(missing_ok=True)
        command = [*_WITHOUT_CONSOLE, unpack(), "-d", "-f", self._settings, "-P", folder / "pid"]
        with (folder / "log").open("w") as log:
            self._daemon = self._lan.popen(self._router, command, stdout=log, stderr=log)
        while "listening " not in (said := (folder / "log").read_text()).lower():
            if self._daemon.poll() is not None:
                raise RuntimeError(f"miniupnpd did not start: {said}")
            time.sleep(0.02)
