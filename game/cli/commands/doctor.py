"""`parlour doctor`: try each thing that Parlour needs, and say how to mend what fails."""

import argparse
import os
import secrets
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from engine.mods.manifest import GAME_VERSION
from game.cli import arguments, console, profiles
from game.i18n import N_, _, ngettext
from game.stage.display import display_problem
from game.stage.sound import output
from game.store.cards.catalogue import Catalogue
from game.store.cards.service import SwitchedOff, Unavailable
from game.store.profile import Profile
from game.store.settings import Settings
from net.discovery import Advert, Announcer, Browser
from net.discovery.advert import BEACON_EPOCH
from net.invite import code_for
from net.limits import DEFAULT_PORT, PORTS_TRIED
from net.link import TABLE_ID_BYTES, Address
from net.transport import ping
from net.transport.interfaces import VARIABLE, NetworkError, chosen_hosts, own_hosts
from net.transport.sockets import Port

PATIENCE_SECONDS = 5.0
GLANCE_SECONDS = 0.02
LAST_PORT = DEFAULT_PORT + PORTS_TRIED - 1
INPUT_DEVICES = Path("/dev/input")

Status = Literal["ok", "skipped", "warning", "failed"]
STATUSES: dict[Status, str] = {
    "ok": N_("ok"),
    "skipped": N_("skipped"),
    "warning": N_("warning"),
    "failed": N_("failed"),
}


class Finding(NamedTuple):
    status: Status
    detail: str
    remedy: str | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_json(parser)


def run(options: argparse.Namespace) -> int:
    settings = profiles.open_profile().settings
    found = {name: check(settings) for name, (_title, check) in CHECKS.items()}
    if options.json:
        console.say_json([{"check": name, **each._asdict()} for name, each in found.items()])
    else:
        rows = []
        for name, (status, detail, remedy) in found.items():
            rows.append((_(CHECKS[name][0]), _(STATUSES[status]), detail))
            rows += [("", "", remedy)] if remedy else []
        console.say(*console.columns(rows))
    return int(any(finding.status == "failed" for finding in found.values()))


def check_display(settings: Settings) -> Finding:
    if problem := display_problem():
        remedy = _(
            "Start Parlour from a desktop (Wayland needs XWayland), with an up-to-date graphics "
            "driver. `parlour host` and `parlour join` need no display."
        )
        return Finding("failed", problem, remedy)
    return Finding("ok", _("A window opens, with OpenGL 3.3."))


def check_pads(settings: Settings) -> Finding:
    import pyglet

    pyglet.options.shadow_window = False
    try:
        names = [str(pad.name) for pad in pyglet.input.get_controllers()]
    except Exception:  # Each platform's driver fails in a way of its own.
        names = []
    if names:
        return Finding("ok", ", ".join(names))
    if any(not os.access(path, os.R_OK) for path in INPUT_DEVICES.glob("by-id/*-event-joystick")):
        remedy = _("Install Steam’s udev rules (steam-devices), then plug it in again.")
        return Finding("failed", _("A controller is connected, but you may not read it."), remedy)
    remedy = _("Plug one in or pair it. On a Steam Deck, start Parlour from Steam.")
    return Finding("warning", _("No controller was found. Keyboard and mouse still work."), remedy)


def check_sound(settings: Settings) -> Finding:
    if output.is_switched_off():
        return Finding("skipped", _("{variable} switches sound off.", variable=output.VARIABLE))
    outputs = output.Outputs()
    try:
        outputs.scan()
        with outputs.open(settings.sound_device):
            detail = _("{device} opens.", device=settings.sound_device or _("The default output"))
    except output.NoPortAudio as error:
        remedy = _("Install libportaudio2 (Debian, Ubuntu) or portaudio (Fedora, Arch).")
        if sys.platform != "linux":
            remedy = _("Install Parlour again: PortAudio comes with it.")
        return Finding("failed", str(error), remedy)
    except output.SoundError as error:
        remedy = _("Connect speakers or headphones, or choose another output in Settings, Sound.")
        return Finding("failed", str(error), remedy)
    if not settings.volume:
        return Finding("warning", _("The volume is at zero."), _("Raise it in Settings, Sound."))
    return Finding("ok", detail)


def check_udp(port: Port) -> Finding:
    hosts, token = own_hosts(chosen_hosts()), secrets.token_bytes(ping.TOKEN_BYTES)
    if not hosts:
        raise NetworkError(_("This computer is not connected to a network."))
    port.send(token, Address(hosts[0], port.number))
    where = ", ".join(f"{host}:{port.number}" for host in hosts)
    if token not in (packet for packet, _sender in port.wait(PATIENCE_SECONDS)):
        return Finding("failed", _("Nothing arrives at {address}.", address=where), _firewall())
    if all(host.startswith("127.") for host in hosts):
        detail = _("Only this computer can reach {address}.", address=where)
        return Finding("warning", detail, _connect())
    detail = _("A table can open at {address}.", address=where)
    return Finding("ok", detail, _firewall())


def check_discovery(port: Port) -> Finding:
    """Announce a beacon, which no list shows, and look for it as a friend's device would."""
    table = secrets.token_bytes(TABLE_ID_BYTES)
    beacon = Advert(
        id=table,
        code=code_for(table),
        key=bytes(32),
        epoch=BEACON_EPOCH,
        name="doctor",
        game="doctor",
        players=1,
        seats=1,
        version=GAME_VERSION,
    )
    give_up = time.monotonic() + PATIENCE_SECONDS
    with Browser() as browser, closing(Announcer()) as announcer:
        announcer.announce([beacon], port.number)
        while not any(seen.advert.id == table for seen in browser.sightings()):
            if (problem := browser.problem or announcer.problem) or time.monotonic() > give_up:
                remedy = _(
                    "Allow UDP port 5353 (mDNS) in your firewall, and leave any VPN. "
                    "An invite or an address works without it."
                )
                return Finding("failed", problem or _("An announced table is not heard."), remedy)
            for packet, sender in port.wait(GLANCE_SECONDS):
                if reply := ping.answer(packet, table):
                    port.send(reply, sender)
        count = len(browser.tables())
    detail = ngettext(
        "Announcing works, and {n} table is in sight.",
        "Announcing works, and {n} tables are in sight.",
        count,
    )
    return Finding("ok", detail)


def check_cards(settings: Settings) -> Finding:
    """Never a failure, since a card that cannot be looked up still plays."""
    with Catalogue(Profile()) as catalogue:
        has_bulk = catalogue.bulk.edition() is not None
        remedy = _("For a party without internet, run `parlour cards update` beforehand.")
        try:
            client = catalogue.client()
            client.bulk_files()
        except Unavailable as error:
            status: Status = "skipped" if isinstance(error, SwitchedOff) else "warning"
            return Finding(status, str(error), None if has_bulk else remedy)
        detail = _("{address} answers.", address=client.service.address)
        return Finding("ok", detail, None if has_bulk else remedy)


def _on_a_port(check: Callable[[Port], Finding]) -> Callable[[Settings], Finding]:
    def checked(settings: Settings) -> Finding:
        if not settings.networking:
            remedy = _("To play with friends, turn it on in Settings, General.")
            return Finding("skipped", _("Networking is off."), remedy)
        try:
            with closing(Port(range(DEFAULT_PORT, LAST_PORT + 1))) as port:
                return check(port)
        except NetworkError as error:
            return Finding("failed", str(error), _connect())

    return checked


def _connect() -> str:
    if os.environ.get(VARIABLE):
        return _("Unset {variable}, or give it this computer’s address.", variable=VARIABLE)
    return _("Connect to the same Wi-Fi or cable as your friends.")


def _firewall() -> str:
    return _(
        "If friends cannot join, allow UDP ports {first} to {last} in your firewall, and avoid "
        "guest Wi-Fi.",
        first=DEFAULT_PORT,
        last=LAST_PORT,
    )


CHECKS: dict[str, tuple[str, Callable[[Settings], Finding]]] = {
    "display": (N_("Display"), check_display),
    "pads": (N_("Controllers"), check_pads),
    "sound": (N_("Sound"), check_sound),
    "udp": (N_("UDP"), _on_a_port(check_udp)),
    "discovery": (N_("Discovery"), _on_a_port(check_discovery)),
    "cards": (N_("Card data"), check_cards),
}
