"""Keeps the player signed in to a server that has accounts, whatever screen they are on."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.online.connection import Connection
from game.screens.menus import Entry
from game.screens.online.slice import Slice
from game.store.sign_ins import SignInFile

if TYPE_CHECKING:
    from game.online.accounts.keeper import Keeper
    from game.screens.app import App


class AccountSlice(Slice):
    def __init__(self, app: "App", connection: Connection) -> None:
        super().__init__(app, connection)
        self.keeper: Keeper | None = None

    def connected(self) -> None:
        if self.keeper and self.keeper.server != self.connection.key:
            self.keeper.cancel()
            self.keeper = None
        if self.connection.offers("accounts"):
            # Imported here as httpx is slow to load, and most servers have no accounts.
            from game.online.accounts.keeper import Keeper

            warn = partial(self.shell.toast, kind="warning")
            self.keeper = self.keeper or Keeper(self.connection, self.app.profile.folder, warn)
            self.keeper.connected()

    def removed(self) -> None:
        SignInFile(self.app.profile.folder, self.connection.key).forget()

    def tick(self, dt: float) -> None:
        if self.keeper and self.keeper.tick():
            self.invalidate()

    def actions(self) -> list[Entry]:
        if not (self.keeper and self.keeper.standing and self.connection.offers("accounts")):
            return []
        show = partial(self._show, self.keeper)
        if self.keeper.account:
            return [Entry("account", "badge-check", _("Account"), None, show)]
        label = _("Sign in") if self.keeper.standing.policy.guests_play else _("Sign in to play")
        return [Entry("account", "log-in", label, None, show)]

    def _show(self, keeper: "Keeper") -> None:
        from game.screens.online.account_dialog import AccountDialog

        self.shell.push(AccountDialog(keeper))
