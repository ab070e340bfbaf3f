"""Which pad plays which of this device's seats. The table is never told."""

from engine.rules import Seat
from game.ui import Device, DeviceKind, Shell
from net.table.mirror import Mirror


class Couch:
    """A pad is claimed under its player's name, which stays while seats move and close up.

    A claim outlasts an unplugged pad, but counts only while that pad is there.
    """

    def __init__(self, shell: Shell, mirror: Mirror) -> None:
        self._shell, self._mirror = shell, mirror
        self._claims: dict[Device, str | None] = {}
        """None for a pad that is passed around."""
        self.expects_company = False
        """Whether the table was opened for a couch, so that no pad's owner goes without saying."""

    @property
    def is_shared(self) -> bool:
        return len(self._mirror.seats) > 1

    @property
    def pads(self) -> list[Device]:
        """Those that are plugged in."""
        return list(self._shell.pads.connected)

    @property
    def names(self) -> dict[Seat, str]:
        """This device's players."""
        seats = self._mirror.lobby.seats if self._mirror.lobby else ()
        return {seat: who.name for seat in self._mirror.seats if (who := seats[seat])}

    @property
    def padless(self) -> list[Seat]:
        return [seat for seat in self._mirror.seats if self.pad_of(seat) is None]

    def claim(self, pad: Device, name: str | None) -> None:
        """Give a pad to a player, in place of any that they had, or with None to everyone."""
        if name is not None:
            self.release(name)
        self._claims[pad] = name

    def release(self, name: str) -> None:
        self._claims = {pad: held for pad, held in self._claims.items() if held != name}

    def rename(self, old: str, new: str) -> None:
        self._claims = {pad: new if held == old else held for pad, held in self._claims.items()}

    def pad_of(self, seat: Seat) -> Device | None:
        return next((pad for pad in self.pads if self.seat_of(pad) == seat), None)

    def seat_of(self, device: Device) -> Seat | None:
        holder = self._claims.get(device)
        return next((seat for seat, name in self.names.items() if name == holder), None)

    def await_pad(self, seat: Seat) -> None:
        """Show the buttons of this seat's pad, which may be of another make than the last."""
        pads = self._shell.pads
        before = pads.family()
        pads.last_used = self.pad_of(seat) or pads.last_used
        if pads.family() is not before:
            self._shell.redraw()

    def is_stranger(self, device: Device) -> bool:
        """Whether it is a pad of which nobody has said whose it is."""
        is_common = device in self._claims and self._claims[device] is None
        return device.kind is DeviceKind.PAD and not is_common and self.seat_of(device) is None

    def may_act(self, device: Device, seat: Seat) -> bool:
        """Keyboard and mouse are everyone's, and a seat with no pad may borrow any."""
        if not self.is_shared or device.kind is not DeviceKind.PAD:
            return True
        return self.pad_of(seat) in (None, device)

    def seat_for(self, device: Device, acting: Seat) -> Seat:
        """Whom a press is for: the seat that is acting if it may be, and else the pad's own."""
        own = self.seat_of(device)
        return acting if own is None or self.may_act(device, acting) else own
