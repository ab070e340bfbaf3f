"""What plugs into the table's screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.model.events import Event
from game.ui import Device, Press, Stroke, Touch, Ui
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


class Part:
    """One job at the table. It is made when the first view has come, and listed in `parts.py`."""

    def __init__(self, table: CardTableScreen) -> None:
        self.table = table

    def draw(self, ui: Ui) -> None:
        """Boards lie at z 0 to 9, and held cards at 40."""

    def hints(self, ui: Ui) -> None:
        """Called last, so these replace the table's own."""

    def on_view(self) -> None:
        """The view has settled after an update or a snapshot, or another player is acting."""

    def on_event(self, event: Event) -> float:
        """An event has just changed the view. Return the seconds to hold before the next."""
        return 0.0

    def on_action(self, press: Press) -> bool:
        """Return True to keep a press from later parts, and from the controls."""
        return False

    def on_release(self, press: Press) -> None:
        """A key or button was let go."""

    def on_button(self, device: Device, name: str) -> bool:
        """A key or button by its own name. Return True to keep it from being an action."""
        return False

    def on_key(self, stroke: Stroke) -> bool:
        return False

    def on_touch(self, touch: Touch) -> bool:
        return False

    def on_wheel(self, x: float, y: float, rows: int) -> bool:
        return False

    def on_pad(self, device: Device, connected: bool) -> None:
        """A pad was plugged in or lost."""

    def on_refused(self, refused: news.Refused) -> None:
        """The table has refused a command, and the screen has said why."""

    def on_chat(self, line: news.Said | news.Notice) -> None:
        """A line has been added to the chat."""

    def tick(self, dt: float) -> None:
        """Called 60 times a second, also under a dialog."""

    def skip(self) -> None:
        """A press has ended all motion."""

    def closed(self) -> None:
        """The screen has left the stack."""
