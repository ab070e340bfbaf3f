"""The places that can hold a shortcut, for the command and the settings page alike."""

import sys
from typing import NamedTuple, Protocol

from game.desktop import linux, macos, steam, windows
from game.desktop.launcher import ShortcutError
from game.i18n import N_, _


class System(Protocol):
    """`add` and `remove` can be repeated, and raise `ShortcutError` or `OSError`."""

    def is_added(self) -> bool: ...

    def add(self) -> None: ...

    def remove(self) -> None: ...


class Place(NamedTuple):
    system: System
    added: str
    removed: str

    def is_added(self) -> bool:
        try:
            return self.system.is_added()
        except OSError:
            return False

    def change(self, wanted: bool) -> str:
        """Add or remove the shortcut, and say what was done. Raises `ShortcutError`."""
        try:
            (self.system.add if wanted else self.system.remove)()
        except OSError as error:
            raise ShortcutError(_("The shortcut cannot be changed: {cause}", cause=error)) from None
        return _(self.added if wanted else self.removed)


_DESKTOPS: dict[str, System] = {"win32": windows, "darwin": macos}

PLACES = {
    "desktop": Place(
        _DESKTOPS.get(sys.platform, linux),
        N_("Parlour is among your applications, and opens invite links."),
        N_("Parlour is no longer among your applications."),
    ),
    "steam": Place(
        steam,
        N_("Parlour will be in your library when Steam next starts."),
        N_("Parlour will be gone from your library when Steam next starts."),
    ),
}
