"""One player's profile, the table that they are at, and the way from screen to screen.

What the home screen does not need is imported when it is first used, so that it is up sooner.
"""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.screens.app.appearance import Appearance
from game.screens.app.discovery import Discovery
from game.screens.app.saved import SavedGames
from game.screens.app.tables import Tables
from game.screens.cardtable.decks.dropping import DECK_FILES
from game.screens.games import LOOKS
from game.screens.home.screen import HomeScreen
from game.screens.learning.coach import Coach
from game.screens.mods.installing import MOD_FILES, install
from game.screens.settings.controls import apply_controls
from game.screens.settings.dice import follow_dice
from game.screens.table.screen import TableScreen
from game.screens.visit import joining
from game.store.games.history import History
from game.store.links import Letterbox
from game.store.profile import Profile
from game.store.servers import FILE_NAME as SERVERS_FILE
from game.table.keeper import Parting
from game.ui import Screen, Shell
from game.words.manners import word_filter
from net.manners import WordFilter

if TYPE_CHECKING:
    from game.screens.cardtable.decks.desk import Desk
    from game.screens.online.hub import Hub
    from game.screens.visit.feed import Visit
    from game.stage.sound.speaker import Speaker

NETWORK_AFTER_SECONDS = 0.1
"""Starting discovery is slow, so it waits for the first frames."""


class App:
    """Shows the home screen in a shell, and runs on the shell's tick until that quits."""

    def __init__(self, shell: Shell, profile: Profile | None = None) -> None:
        self.shell = shell
        self.profile = shell.profile = profile or Profile()
        Appearance(shell, self.profile)
        follow_dice(shell, self.profile)
        self.visit: Visit | None = None
        self.tables = Tables(self)
        self.saved = SavedGames(shell, self.profile.folder)
        self.discovery = Discovery(self.profile)
        self._network_at = shell.now + NETWORK_AFTER_SECONDS
        self._servers_wait = (self.profile.folder / SERVERS_FILE).exists()
        self._online_screen: Screen | None = None
        self._came_from: Screen | None = None
        """The Online screen, if the present table was reached from it."""
        self._letterbox = Letterbox(self.profile.folder)
        self.profile.follow(partial(apply_controls, shell))
        shell.on_tick.append(self._tick)
        shell.on_quit.append(self.close)
        shell.open_settings = self.show_settings
        shell.drops.take(DECK_FILES, self.import_decks)
        shell.drops.take(MOD_FILES, partial(install, self))
        self.coach = Coach(self)
        shell.reset(HomeScreen(self))

    @cached_property
    def speaker(self) -> "Speaker":
        from game.stage.sound.speaker import Speaker

        return Speaker()

    @property
    def decks(self) -> "Desk":
        from game.screens.cardtable.decks.desk import Desk

        return self.shell.service(Desk)

    @cached_property
    def online(self) -> "Hub":
        from game.screens.online.hub import Hub

        hub = Hub(self)
        self.shell.on_tick.append(hub.tick)
        self.shell.on_quit.append(hub.close)
        return hub

    def import_decks(self, paths: list[Path]) -> None:
        from game.screens.cardtable.decks.importing import open_files

        open_files(self.decks, paths)

    def is_at_table(self) -> bool:
        """In a lobby, a game or a replay."""
        return bool(self.visit) or any(isinstance(each, TableScreen) for each in self.shell.stack)

    @property
    def words(self) -> WordFilter:
        return word_filter(self.profile.settings.word_filter)

    def show_history(self, kit: str | None = None) -> None:
        """All finished games, or those played with one kit."""
        from game.screens.history import HistoryScreen

        self.shell.push(HistoryScreen(History(self.profile.folder), kit))

    def show_mods(self, game: str | None = None, mod: Path | None = None) -> None:
        """Open a game's Mods screen, unless it is open, and go to a mod if one is given."""
        from game.screens.mods.screen import ModsScreen

        game = game if game and game in LOOKS else next(iter(LOOKS))
        screen = self.shell.visible()[0]
        if not (isinstance(screen, ModsScreen) and screen.game == game):
            self.show_only_home()
            self.shell.push(screen := ModsScreen(self, game))
        if mod:
            screen.show(mod)

    def show_online(self, tab: str | None = None) -> None:
        """Open the Online screen, unless it is in front, and go to a tab if one is given."""
        from game.screens.online.screen import OnlineScreen

        screen = self.shell.visible()[0]
        if not isinstance(screen, OnlineScreen):
            self._online_screen = OnlineScreen(self, tab)
            self.shell.push(self._online_screen)
        elif tab:
            screen.turn(tab)

    def ask_for_server(self, link: str = "") -> None:
        from game.screens.online.servers import ask_for_server

        ask_for_server(self, link)

    def show_friends(self) -> None:
        from game.screens.friends.panel import FriendsScreen

        self.shell.push(FriendsScreen(self))

    def show_settings(self, page: str | None = None) -> None:
        from game.screens.settings.screen import SettingsScreen

        self.shell.push(SettingsScreen(self, page))

    def begin(self, visit: "Visit") -> None:
        """Leave any table for this one."""
        came_from = self._online_screen if self._online_screen in self.shell.stack else None
        self._came_from = None
        self.go_home()
        self.visit, self._came_from = visit, came_from
        if came_from:
            self.shell.push(came_from)

    def go_home(self, parting: Parting = Parting.STEP_OUT) -> None:
        """Leave the table, if there is one, and go back to the screen that led to it."""
        if visit := self.visit:
            self.visit = None
            self.saved.see_off(visit.end(parting))
        self.show_only_home()
        if visit and self._came_from:
            self.shell.push(self._came_from)

    def show_only_home(self) -> None:
        for screen in reversed(self.shell.stack[1:]):
            screen.close()

    def close(self) -> None:
        self._came_from = None
        self.go_home()
        self.saved.close()
        self._letterbox.close()
        self.discovery.close()

    def _tick(self, dt: float) -> None:
        if not self.visit:
            self.saved.tick()
        if self.shell.now >= self._network_at:
            self.discovery.tick()
            if self._servers_wait:
                self._servers_wait = False
                self.online.redraw()
        for notice in self.profile.take_notices():
            self.shell.toast(notice, "warning")
        if link := self._letterbox.take(self.shell.now):
            self.shell.platform.activate()
            joining.ask_for_target(self, link)
        if self.visit:
            self.visit.tick()
