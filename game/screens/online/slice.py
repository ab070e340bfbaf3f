"""The base of each part of a community server that a player sees."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from game.screens.menus import Entry
from game.ui import Rect, Ui

if TYPE_CHECKING:
    from game.online.connection import Connection, Refusal
    from game.screens.app import App
    from net.server.messages import Call, Push

A = TypeVar("A")


class Slice:
    """There is one for each added server, on whatever screen. With a `title` it is a tab."""

    title = ""
    """Untranslated."""

    def __init__(self, app: App, connection: Connection) -> None:
        self.app, self.shell, self.connection = app, app.shell, connection
        self.is_shown = False

    @property
    def offered(self) -> bool:
        """Whether the server has what this tab shows. Asked only while it is online."""
        return True

    @property
    def badge(self) -> int:
        """How many things wait in its tab."""
        return 0

    def actions(self) -> list[Entry]:
        """Buttons for the top of the Online screen."""
        return []

    def build(self, ui: Ui, rect: Rect) -> None:
        """Describe the tab in a rect of at least 1104x470."""

    def connected(self) -> None:
        """Called on each connection, as the server forgets what the last one subscribed to."""

    def disconnected(self) -> None:
        """Called when the connection is lost or closed."""

    def removed(self) -> None:
        """Called when the player removes the server."""

    def on_push(self, push: Push) -> None:
        """Called with every push, of whatever service."""

    def tick(self, dt: float) -> None:
        """Called 60 times a second."""

    def shown(self) -> None:
        """Called when its tab comes to the front, and again after a reconnection."""

    def hidden(self) -> None:
        """Called when the player leaves its tab."""

    def ask(
        self,
        call: Call[A],
        then: Callable[[A], object] | None = None,
        refused: Callable[[Refusal], object] | None = None,
    ) -> None:
        """A refusal is by default a toast."""
        self.connection.ask(call, then, refused or self._toast)

    def invalidate(self) -> None:
        """Redraw. Each answer and push does that by itself."""
        self.app.online.redraw()

    def _toast(self, refusal: Refusal) -> None:
        self.shell.toast(refusal.words, "warning")
