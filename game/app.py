"""The application: one player's profile, the tables on their network, and the one they are at.

What the home screen does not need is imported when it is first used, so that it is up sooner.
"""

import signal
import threading
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.games import GAMES
from engine.rules import ContentError
from game.i18n import _
from game.screens import joining
from game.screens.appearance import Appearance
from game.screens.decks.dropping import DECK_FILES
from game.screens.games import LOOKS
from game.screens.home import HomeScreen
from game.screens.learning.coach import Coach
from game.screens.learning.welcome import greet
from game.screens.mods.catalogue import Stack, public_name, usual_stack
from game.screens.mods.installing import MOD_FILES, install
from game.screens.settings.controls import apply_controls
from game.screens.settings.dice import follow_dice
from game.screens.table import TableScreen
from game.screens.unfinished import table_title
from game.store.history import History
from game.store.journals import JournalError, Journals, Unfinished
from game.store.links import Letterbox
from game.store.mods import load_content
from game.store.profile import Profile
from game.store.recordings import Opened
from game.store.servers import FILE_NAME as SERVERS_FILE
from game.store.servers import KnownServer, ServerList
from game.table.keeper import Keeper, Parting
from game.ui import Screen, Shell
from game.ui.dice import prepare_dice
from game.words.manners import masked_tables, word_filter
from game.words.table import usual_title
from net.discovery.advert import Listing
from net.discovery.browser import Browser
from net.invite import Target, Via
from net.manners import WordFilter
from net.table.lobby import Settings
from net.table.plans import Plan, Visitor

if TYPE_CHECKING:
    from game.screens.decks.desk import Desk
    from game.screens.online.hub import Hub
    from game.screens.visit import Visit
    from game.stage.sound.speaker import Speaker
    from game.table.farewell import Farewell

SOLO_BOTS = 3
BROWSE_AFTER_SECONDS = 0.1
"""Starting discovery is slow, so it waits for the first frames."""


class App:
    """Shows the home screen in a shell, and runs on the shell's tick until that quits."""

    def __init__(self, shell: Shell, profile: Profile | None = None) -> None:
        self.shell = shell
        self.profile = shell.profile = profile or Profile()
        Appearance(shell, self.profile)
        follow_dice(shell, self.profile)
        self.visit: Visit | None = None
        self.journals = Journals(self.profile.folder)
        self.unfinished = self.journals.unfinished()
        self._goodbyes: list[threading.Thread] = []
        self._farewells: list[Farewell] = []
        self._browser: Browser | None = None
        self._browse_at = shell.now + BROWSE_AFTER_SECONDS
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
        from game.screens.decks.desk import Desk

        return self.shell.service(Desk)

    @cached_property
    def online(self) -> "Hub":
        from game.screens.online.hub import Hub

        hub = Hub(self)
        self.shell.on_tick.append(hub.tick)
        self.shell.on_quit.append(hub.close)
        return hub

    def import_decks(self, paths: list[Path]) -> None:
        from game.screens.decks.importing import open_files

        open_files(self.decks, paths)

    def tables(self) -> tuple[Listing, ...]:
        return masked_tables(self._browser.tables(), self.words) if self._browser else ()

    def is_at_table(self) -> bool:
        """In a lobby, a game or a replay."""
        return bool(self.visit) or any(isinstance(each, TableScreen) for each in self.shell.stack)

    @property
    def words(self) -> WordFilter:
        return word_filter(self.profile.settings.word_filter)

    @property
    def network_problem(self) -> str | None:
        return self._browser.problem if self._browser else None

    def play_bots(self, game: str, *, at_once: bool = False, mods: Stack = ()) -> None:
        """Open a table of bots that needs no network, in its lobby or with the game begun."""
        seats = min(SOLO_BOTS + 1, GAMES[game].players[-1])
        settings = Settings(seats=seats, start_at=seats if at_once else 0)
        bots = (LOOKS[game].usual_bot,) * (seats - 1)
        self._open_usual(game, settings, bots, lan=False, mods=mods)

    def play_guided(self, game: str) -> None:
        """Begin the short game that teaches this one."""
        try:
            self.open_table(LOOKS[game].course().guided())
        except ContentError as error:
            self.shell.push(joining.Notice(_("The table cannot be opened"), str(error)))

    def play_couch(self, game: str) -> None:
        """Open a table for several people at this screen, which needs no network."""
        before = self.visit
        self._open_usual(game, Settings(seats=GAMES[game].players[-1]), (), lan=False)
        if self.visit and self.visit is not before:
            self.visit.couch.expects_company = True

    def host(self, game: str, via: Via | None = None, *, unlisted: bool = False) -> None:
        """Open a table that the network can see, and with `via`, one that the internet reaches."""
        title, seats = usual_title(self.profile.name), GAMES[game].players[-1]
        settings = Settings(title=title, seats=seats, via=via, unlisted=unlisted)
        self._open_usual(game, settings, (), lan=True)

    def open_table(
        self, plan: Plan, *, lan: bool = False, watch: bool = False, kit: object = None
    ) -> None:
        """Host any table at all. Raises `ContentError` for a plan that cannot be played."""
        again = partial(self.open_table, plan, lan=lan, watch=watch, kit=kit)
        if lan and not self._may_network(again):
            return
        from game.screens.visit import Visit
        from game.table.session import Session

        with Keeper(self.journals) as keeper:
            session = Session.host(
                self.profile.identity,
                self._visitor(watch, kit=kit),
                plan,
                keeper.shelf,
                lan=lan,
                servers=self._servers if lan else (),
            )
        solo = partial(self.play_bots, plan.game)
        self._begin(Visit(self, session, keeper, partial(joining.hosting_failed, self.shell, solo)))

    def join(self, target: Listing | Target, *, watch: bool = False, password: str = "") -> None:
        if not self._may_network(partial(self.join, target, watch=watch, password=password)):
            return
        from game.screens.visit import Visit
        from game.table.session import Session

        visitor = self._visitor(watch, password)
        keeper = Keeper(self.journals)
        session = Session.join(
            self.profile.identity, visitor, target, keeper.shelf, servers=self._servers
        )
        attempt = joining.Attempt(self, target, watch, password)
        visit = Visit(self, session, keeper, attempt.failed)
        self._begin(visit)
        self.shell.push(joining.Progress(attempt.title, visit.leave))

    def resume(self, game: Unfinished) -> None:
        """Go back to an unfinished game, as whatever this device now is at its table."""
        if game.label.lan and not self._may_network(partial(self.resume, game)):
            return
        from game.screens.visit import Visit
        from game.table.session import Session

        title = _("The game cannot be continued")
        self._finish_leaving()
        try:
            keeper = Keeper(self.journals, self.journals.open(game.path))
        except JournalError as error:
            self.shell.push(joining.Notice(title, str(error)))
            return
        visitor = self._visitor(game.label.watching)
        session = Session.resume(self.profile.identity, visitor, keeper.shelf, self._servers)
        visit = Visit(self, session, keeper, partial(joining.failed, self.shell, title))
        self._begin(visit)
        waiting = _("Going back to {table}", table=table_title(game))
        self.shell.push(joining.Progress(waiting, visit.leave))

    def discard(self, game: Unfinished) -> None:
        self._finish_leaving()
        try:
            self.journals.discard(game)
        except JournalError as error:
            self.shell.toast(str(error), "warning")
        self._list_unfinished()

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

    def go_home(self, parting: Parting = Parting.STEP_OUT) -> None:
        """Leave the table, if there is one, and go back to the screen that led to it."""
        if visit := self.visit:
            self.visit = None
            goodbye = visit.end(parting)
            if isinstance(goodbye, threading.Thread):
                self._goodbyes.append(goodbye)
            else:
                self._farewells.append(goodbye)
                self._list_unfinished()
        self.show_only_home()
        if visit and self._came_from:
            self.shell.push(self._came_from)

    def show_only_home(self) -> None:
        for screen in reversed(self.shell.stack[1:]):
            screen.close()

    def close(self) -> None:
        self._came_from = None
        self.go_home()
        for farewell in self._farewells:
            farewell.give_up()
        self._letterbox.close()
        if self._browser:
            self._browser.close()

    def _open_usual(
        self, game: str, settings: Settings, bots: tuple[str, ...], lan: bool, mods: Stack = ()
    ) -> None:
        try:
            mods = mods or self._usual_mods(game)
            content = load_content(game, mods)
            changes = settings.changes or LOOKS[game].setup().usual_changes(self, content)
            settings = replace(settings, mods=tuple(map(public_name, mods)), changes=dict(changes))
            self.open_table(Plan(game=game, content=content, settings=settings, bots=bots), lan=lan)
        except ContentError as error:
            self.shell.push(joining.Notice(_("The table cannot be opened"), str(error)))

    def _usual_mods(self, game: str) -> Stack:
        mods = usual_stack(self.profile, game)
        enabled = self.profile.settings.mods.get(game, ())
        if lost := ", ".join(public_name(ref) for ref in enabled if ref not in mods):
            self.shell.toast(_("Left out, as broken or gone: {mods}", mods=lost), "warning")
        return mods

    def _may_network(self, then: partial[None]) -> bool:
        if not self.profile.settings.networking:
            joining.ask_to_network(self, then)
        return self.profile.settings.networking

    def _visitor(self, watch: bool, password: str = "", kit: object = None) -> Visitor:
        return Visitor(
            name=self.profile.name,
            avatar=self.profile.settings.avatar,
            watch=watch,
            password=password,
            kit=kit,
            animates=True,
            words=self.words,
        )

    @property
    def _servers(self) -> tuple[KnownServer, ...]:
        return ServerList(self.profile.folder).servers

    def _begin(self, visit: "Visit") -> None:
        came_from = self._online_screen if self._online_screen in self.shell.stack else None
        self._came_from = None
        self.go_home()
        self.visit, self._came_from = visit, came_from
        if came_from:
            self.shell.push(came_from)

    def _finish_leaving(self) -> None:
        """A journal is whole, and free, once its table has been left."""
        while self._goodbyes:
            self._goodbyes.pop().join()
        self._list_unfinished()

    def _list_unfinished(self) -> None:
        forsaken = {farewell.journal for farewell in self._farewells}
        self.unfinished = [game for game in self.journals.unfinished() if game.path not in forsaken]
        for screen in self.shell.visible():
            screen.invalidate()

    def _tick(self, dt: float) -> None:
        if self._goodbyes and not self.visit and not any(t.is_alive() for t in self._goodbyes):
            self._finish_leaving()
        if self._browser and not self.profile.settings.networking:
            self._browser.close()
            self._browser = None
        if not self._browser and self.profile.settings.networking:
            self._browser = Browser() if self.shell.now >= self._browse_at else None
        if self._servers_wait and self.shell.now >= self._browse_at:
            self._servers_wait = False
            self.online.redraw()
        for notice in self.profile.take_notices():
            self.shell.toast(notice, "warning")
        if link := self._letterbox.take(self.shell.now):
            self.shell.platform.activate()
            joining.ask_for_target(self, link)
        if self.visit:
            self.visit.tick()


def run(
    *,
    windowed: bool = False,
    size: tuple[int, int] | None = None,
    join: Target | None = None,
    link: str | None = None,
    replay: Opened | None = None,
    opening: Callable[[App], object] = greet,
    profile: Profile | None = None,
) -> None:
    """Open the window and play until it closes. Raises `DisplayError`."""
    from game.desktop.window_icon import wear_icon
    from game.ui.window import open_window

    profile = profile or Profile()
    settings = profile.settings
    full_screen = settings.full_screen and not windowed
    window = open_window(size, full_screen, monitor=settings.monitor)

    def remember_window() -> None:
        profile.change(monitor=window.monitor)

    def finish_loading(_dt: float) -> None:
        """The icon, and numpy for the sound, are slow, so they wait for the first frame."""
        if not window.frames_drawn:
            return
        from game.screens.soundtrack import Soundtrack
        from game.stage.sound import output

        window.shell.on_tick.remove(finish_loading)
        wear_icon(window)
        if not output.is_switched_off():
            window.push_handlers(Soundtrack(app.shell, profile, app.speaker, app.is_at_table))

    # Being told to stop is leaving on purpose: the table is handed on, and its port closed.
    former = signal.signal(signal.SIGTERM, lambda *_args: window.quit())
    try:
        app = App(window.shell, profile)
        window.shell.on_tick.append(finish_loading)
        prepare_dice(window.shell)
        window.shell.on_quit.append(remember_window)
        if join is not None:
            app.join(join)
        elif link is not None:
            joining.ask_for_target(app, link)
        elif replay is None:
            opening(app)
        if replay is not None:
            from game.screens.replay import open_replay

            open_replay(window.shell, replay)
        window.run()
    finally:
        signal.signal(signal.SIGTERM, former)
        window.close()
