"""The Friends tab, which also keeps one server told of the list and of what is being played."""

from typing import TYPE_CHECKING

from game.i18n import N_
from game.online.connection import Connection, Refusal
from game.online.friends import invite_in, learn_names, shared
from game.screens.friends.circle import Circle
from game.screens.friends.panel import FriendsPanel
from game.screens.friends.prompt import prompt_if_due
from game.screens.online.slice import Slice
from game.screens.online.subscription import REFRESH_SECONDS
from game.store.friends import Pages
from game.ui import Rect, Ui
from net.link import Key
from net.server.friends import messages
from net.server.messages import Push

if TYPE_CHECKING:
    from game.screens.app import App


class FriendsTab(Slice):
    title = N_("Friends")

    def __init__(self, app: "App", connection: Connection) -> None:
        super().__init__(app, connection)
        self.presences: dict[Key, messages.Presence] = {}
        self.asking: tuple[messages.Named, ...] = ()
        self._book, self._circle = app.profile.friends, app.shell.service(Circle)
        self._panel = FriendsPanel(app)
        self._told: Pages | None = None
        self._game = ""
        self._is_stale = False
        self._ask_at = 0.0

    @property
    def offered(self) -> bool:
        return self.connection.offers("friends")

    @property
    def badge(self) -> int:
        return self._circle.waiting

    def connected(self) -> None:
        if self.offered:
            self._book.reload()
            self._circle.tabs.append(self)

    def disconnected(self) -> None:
        if self in self._circle.tabs:
            self._circle.tabs.remove(self)
        self.presences, self.asking, self._told, self._game = {}, (), None, ""

    def on_push(self, push: Push) -> None:
        self._is_stale |= isinstance(push, messages.FriendsChanged)
        if isinstance(push, messages.Invited) and (invite := invite_in(push, self.connection)):
            self._circle.receive(push.by, invite, push.game)

    def tick(self, dt: float) -> None:
        prompt_if_due(self.app)
        if self not in self._circle.tabs or self.shell.now < self._ask_at:
            return
        self._ask_at = self.shell.now + REFRESH_SECONDS
        if self._told != self._book.pages:
            self._told, self._is_stale = self._book.pages, False
            self.ask(shared(self._book), self._note, self._try_again)
        elif self._is_stale:
            self._is_stale = False
            self.ask(messages.ListFriends(), self._note, self._try_again)
        if (game := self._game_at_home()) != self._game:
            self._game = game
            self.connection.ask(messages.Playing(game))

    def build(self, ui: Ui, rect: Rect) -> None:
        self._panel.build(ui, rect)

    def _game_at_home(self) -> str:
        """The server knows of its own tables, and of which of them may be spoken of."""
        mirror = self.app.visit.mirror if self.app.visit else None
        if not (mirror and mirror.lobby and mirror.entered):
            return ""
        invite = mirror.entered.invite
        is_served = invite and any(invite.key == it.key for it in self.app.online.connections)
        return "" if is_served else mirror.lobby.game

    def _note(self, roll: messages.Roll) -> None:
        self.presences, self.asking = {each.key: each for each in roll.friends}, roll.asking
        learn_names(self._book, roll)

    def _try_again(self, refusal: Refusal) -> None:
        if refusal.is_passing:
            self._told = None
