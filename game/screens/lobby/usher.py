"""What the lobby asks of its game. As it stands, it suits one with no kits and no teams."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from engine.mods.theme import AMOUNT, Theme, theme_of
from engine.rules import ContentError, KitLabel, Seat
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.lobby.rows import Row
from game.screens.mods.catalogue import named_content
from game.screens.table.screen import Feed
from game.ui import Rect, Ui
from net.table import requests
from net.table.lobby import Lobby, lineup

UNKNOWN_THEME = Theme(currency=AMOUNT)
"""For mods that this device lacks: bare figures are better than the wrong money."""


class Usher:
    headline: Sequence[str] = ()
    """The rules that matter so much that they stand on the first tab."""

    def __init__(self, feed: Feed) -> None:
        self.feed, self.mirror = feed, feed.mirror
        self._mods: tuple[str, ...] | None = None
        self._plain: Any = None
        self._configured: tuple[Mapping[str, int], Any] | None = None

    def content(self, lobby: Lobby) -> Any:
        """What the table will play with, if this device has its mods. It is sent at the start."""
        settings = lobby.settings
        if settings.mods != self._mods:
            self._mods, self._configured = settings.mods, None
            self._plain = named_content(lobby.game, settings.mods)
        if self._configured is None or self._configured[0] != settings.changes:
            content = None
            with suppress(ContentError):
                content = self._plain and self.mirror.rules.configure(self._plain, settings.changes)
            self._configured = settings.changes, content
        return self._configured[1]

    def theme(self, lobby: Lobby) -> Theme:
        return theme_of(content) if (content := self.content(lobby)) else UNKNOWN_THEME

    def objection(self, lobby: Lobby) -> str | None:
        """The code with which the rules would refuse to start."""
        content = self.content(lobby) if lobby.players else None
        return self.mirror.rules.objection(content, lineup(lobby, ())) if content else None

    def choice_label(self, lobby: Lobby, key: str, name: str) -> str:
        return LOOKS[lobby.game].setup().choice_label(key, name)

    def idle_rules(self, lobby: Lobby, values: Mapping[str, int]) -> Sequence[str]:
        """Those that would make no difference at this table."""
        return LOOKS[lobby.game].idle_rules(values)

    def changed(self, lobby: Lobby, key: str, value: int) -> requests.Configure:
        """The request for a new value of a rule, with all that follows from it."""
        return requests.Configure(changes=lobby.settings.changes | {key: value})

    def team_rows(self, lobby: Lobby) -> Iterator[Row]:
        """They follow the headline rules."""
        return iter(())

    def team_of(self, lobby: Lobby, seat: Seat) -> int | None:
        return who.team if (who := lobby.seats[seat]) else None

    def choose_kit(self, lobby: Lobby, seat: Seat) -> None:
        """Let the player pick what a seat brings."""

    def faults(self, lobby: Lobby, seat: Seat, label: KitLabel) -> list[str]:
        """What is wrong with a seat's kit, as sentences."""
        refusals = self.mirror.rules.refusals
        return [_(refusals.get(code, code)) for code in (*label.problems, *label.warnings)]

    def caution(self) -> str | None:
        """Why this device had better wait a moment before its game starts."""
        return None

    def draw_progress(self, ui: Ui, rect: Rect) -> Rect:
        """Take room from the left for a kit's pictures, while they come. Returns the rest."""
        return rect

    def follow(self, lobby: Lobby) -> bool:
        """Called on every tick. Returns whether the lobby should be drawn again."""
        return False
