"""A guest's way to take a table's mod home."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.ui import Confirm, Shell
from net.table import requests


def ask_to_keep_mod(shell: Shell, send: Callable[[requests.Request], None]) -> None:
    message = _(
        "It is copied to your mods, so that you can play it without this host. "
        "If you have another version, that is set aside, not deleted."
    )
    keep = partial(send, requests.KeepMods())
    shell.push(Confirm(_("Keep this mod?"), message, _("Keep it"), keep, danger=False))
