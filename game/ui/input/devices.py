"""What screens know of the pads that are plugged in, and what the player has chosen for them."""

import os
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from game.ui.input.actions import Device, DeviceKind

DEFAULT_DEAD_ZONE = 0.2

# A GUID holds the USB vendor and product, each with its low byte first.
_SONY = "4c05"
_VALVE = "de28"
_STEAM_DECK = "0512"
_PLAYSTATION_NAMES = ("playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5")


class Family(Enum):
    """What is printed on a pad's buttons."""

    XBOX = "xbox"
    DECK = "deck"
    PLAYSTATION = "playstation"


class PadInfo(NamedTuple):
    name: str
    family: Family


def family_of(guid: str, name: str) -> Family:
    """Steam hides every pad behind a virtual one, so on a Deck that is taken to be the Deck's."""
    vendor, product, name = guid[8:12], guid[16:20], name.lower()
    if vendor == _SONY or any(word in name for word in _PLAYSTATION_NAMES):
        return Family.PLAYSTATION
    on_a_deck = product == _STEAM_DECK or os.environ.get("SteamDeck") == "1"  # noqa: SIM112
    return Family.DECK if (vendor == _VALVE and on_a_deck) or "steam deck" in name else Family.XBOX


@dataclass
class PadSet:
    connected: dict[Device, PadInfo] = field(default_factory=dict)
    last_used: Device | None = None
    """Whose glyphs are shown. A couch points it at the pad that the game waits for."""
    right_sticks: dict[Device, tuple[float, float]] = field(default_factory=dict)
    """Each stick that is outside the dead zone, from 0 at its edge to 1, with y down."""
    glyphs: Family | None = None
    """Shown for every pad, if it is set."""
    rumble: bool = True
    dead_zone: float = DEFAULT_DEAD_ZONE

    def family(self, device: Device | None = None) -> Family:
        """The glyphs for a pad; for any other device, those of the pad that was used last."""
        pad = device if device and device.kind is DeviceKind.PAD else self.last_used
        info = self.connected.get(pad) if pad else None
        info = info or next(iter(self.connected.values()), None)
        return self.glyphs or (info.family if info else Family.XBOX)
