"""The first screen: what to play, and the tables on this network."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.i18n import _, number
from game.screens.friends.circle import Circle
from game.screens.games import LOOKS
from game.screens.home.nearby import draw_nearby, nearby_state
from game.screens.home.profile import ProfileDialog
from game.screens.home.skyline import draw_skyline
from game.screens.home.unfinished import UnfinishedGames, continue_entries
from game.screens.learning.rules import show_usual_rules
from game.screens.menus import CARD_HEIGHT, GAP, Choices, Entry, draw_menu, draw_tiles
from game.screens.table.leaving import ask_to_quit
from game.screens.visit import joining
from game.ui import Action, Rect, Screen, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.app import App

CONTENT_SIZE = (1152, 588)
MENU_WIDTH = 440
HEADING_HEIGHT = 124
TILE_HEIGHT = 80


class HomeScreen(Screen):
    def __init__(self, app: "App") -> None:
        self._app = app
        self._shown: object = None

    def entries(self) -> list[Entry]:
        return [*continue_entries(self._app), *(self._game_entry(game) for game in LOOKS)]

    def tiles(self) -> list[list[Entry]]:
        """The rows under the cards: other ways to play, and then all the rest."""
        app = self._app
        quick = partial(app.tables.play_bots, next(iter(LOOKS)), at_once=True)
        collections = (
            Entry(f"kits:{game}", "library-big", _(look.kits), None, partial(self._kits, game))
            for game, look in LOOKS.items()
            if look.kits
        )
        playing = [
            Entry("quick", "zap", _("Quick game"), None, quick),
            Entry("couch", "sofa", _("Play on this couch"), None, self._couch),
            *collections,
        ]
        rest = [
            Entry("learn", "graduation-cap", _("How to play"), None, self._learn),
            Entry("history", "history", _("History"), None, app.show_history),
            Entry("mods", "puzzle", _("Mods"), None, app.show_mods),
            Entry("settings", "settings", _("Settings"), None, app.show_settings),
        ]
        return [playing, rest]

    def tick(self, dt: float) -> None:
        if self in self.shell.visible() and (state := nearby_state(self._app)) != self._shown:
            self._shown = state
            self.invalidate()

    def build(self, ui: Ui) -> None:
        draw_skyline(ui)
        left, right = ui.area.centred(*CONTENT_SIZE).moved(dy=-12).cut_left(MENU_WIDTH, gap=56)
        entries = self.entries()
        tile_rows = self.tiles()
        tiles_height = len(tile_rows) * (TILE_HEIGHT + GAP) - GAP
        room = min(left.h - HEADING_HEIGHT, len(entries) * (CARD_HEIGHT + 20 + GAP) + tiles_height)
        menu, heading = left.centred(left.w, room + HEADING_HEIGHT).cut_bottom(room)
        top = heading.cy - 62
        ui.text("Parlour", Rect(left.x, top, left.w, 64), 72, 800)
        tagline = Rect(left.x + 3, top + 72, left.w, 28)
        ui.text(_("Game night on any network"), tagline, 20, colour=theme.MUTED)
        tiles, menu = menu.cut_bottom(tiles_height, gap=GAP)
        draw_menu(ui, menu, entries, theme.PANEL)
        for row, cell in zip(tile_rows, tiles.rows(len(tile_rows), GAP), strict=True):
            draw_tiles(ui, cell, row)

        corner, right = right.cut_top(40, gap=GAP)
        self._corner(ui, corner)
        ui.panel(right, theme.PANEL, 14, shadow=10)
        buttons, tables = right.inset(24).cut_bottom(56, gap=GAP)
        draw_nearby(ui, tables, self._app)
        code, host, online = buttons.split_x(8, 8, 5, gap=GAP)
        ask = partial(joining.ask_for_target, self._app)
        wide = partial(widgets.button, ui, kind="outline")
        wide("code", code, _("Join with a code"), ask, icon="key-round")
        wide("host", host, _("Host a table"), self._host, icon="radio-tower")
        wide("online", online, _("Online"), self._app.show_online, icon="globe")
        if self._app.saved.games:
            ui.hint(Action.SECONDARY, _("Saved games"), self._saved_games)
        ui.hint(Action.TERTIARY, _("Host a table"), self._host)
        ui.hint(Action.BACK, _("Quit"), partial(ask_to_quit, self.shell))

    def _corner(self, ui: Ui, rect: Rect) -> None:
        small = partial(widgets.button, ui, kind="outline", size=15)
        leave, rect = rect.cut_right(ui.measure(_("Quit"), 15, 650) + 68, gap=GAP)
        playing_as = _("Playing as {name}", name=self._app.profile.name)
        waiting = self.shell.service(Circle).waiting
        label = f"{_('Friends')} · {number(waiting)}" if waiting else _("Friends")
        friends, rect = rect.cut_left(ui.measure(label, 15, 650) + 68, gap=GAP)
        small("friends", friends, label, self._app.show_friends, icon="heart")
        name = rect.cut_right(min(rect.w, ui.measure(playing_as, 15, 650) + 68))[0]
        small("profile", name, playing_as, self._profile, icon="user-round")
        small("quit", leave, _("Quit"), partial(ask_to_quit, self.shell), icon="power")

    def _game_entry(self, game: str) -> Entry:
        look = LOOKS[game]
        detail = _(
            "{blurb}. {least}–{most} players",
            blurb=_(look.blurb),
            least=look.players[0],
            most=look.players[-1],
        )
        return Entry(f"game:{game}", look.icon, _(look.title), detail, partial(self._start, game))

    def _start(self, game: str) -> None:
        look = LOOKS[game]
        self.shell.push(Choices(_(look.title), look.setup().ways(self._app)))

    def _saved_games(self) -> None:
        self.shell.push(UnfinishedGames(self._app))

    def _kits(self, game: str) -> None:
        LOOKS[game].setup().show_kits(self._app)

    def _host(self) -> None:
        self._choose_game(_("Host a table"), self._app.tables.host)

    def _couch(self) -> None:
        self._choose_game(_("Play on this couch"), self._app.tables.play_couch)

    def _learn(self) -> None:
        self._choose_game(_("How to play"), self._teach)

    def _teach(self, game: str) -> None:
        guided = partial(self._app.tables.play_guided, game)
        rules = partial(show_usual_rules, self.shell, game)
        short = _("Five minutes, with nothing to read first")
        ways = [
            Entry("guided", "graduation-cap", _("Play a guided game"), short, guided),
            Entry("rules", "book-open", _("Read the rules"), _("A few short pages"), rules),
        ]
        self.shell.push(Choices(_("How to play"), ways))

    def _choose_game(self, title: str, then: Callable[[str], object]) -> None:
        games = [self._game_entry(game)._replace(on_press=partial(then, game)) for game in LOOKS]
        if len(games) == 1:
            games[0].on_press()
        else:
            self.shell.push(Choices(title, games))

    def _profile(self) -> None:
        self.shell.push(ProfileDialog(self._app))

    def on_files(self, paths: list[Path]) -> None:
        if paths and paths[0].suffix == ".key":
            self.shell.push(dialog := ProfileDialog(self._app))
            dialog.on_files(paths)
        else:
            super().on_files(paths)
