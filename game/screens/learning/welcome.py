"""The first launch: a name and a language, and then the offer of a guided game."""

import random
from functools import partial
from typing import TYPE_CHECKING

from game import i18n
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.home.profile import name_prompt
from game.screens.home.skyline import draw_skyline
from game.screens.menus import Entry, draw_menu
from game.screens.table.leaving import ask_to_quit
from game.ui import FADE, Action, Rect, Screen, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.app import App

CONTENT_SIZE = (600, 500)
CARD_HEIGHT = 340
NAMELESS_ACCOUNTS = ("deck", "root", "user", "admin", "guest")
"""Every Steam Deck's account is `deck`, which would give a whole table one name."""
NICKNAMES = ("Comet", "Domino", "Juniper", "Maple", "Marble", "Pepper", "Pixel", "Tango", "Ziggy")


def greet(app: "App") -> None:
    """Open the welcome, unless this profile has been through it."""
    if not app.profile.settings.welcomed:
        if not app.profile.settings.name and app.profile.name.lower() in NAMELESS_ACCOUNTS:
            app.profile.change(name=random.choice(NICKNAMES))
        app.shell.push(WelcomeScreen(app))


class WelcomeScreen(Screen):
    def __init__(self, app: "App") -> None:
        self._app = app
        self._suggested = app.profile.name
        self._is_named = False

    def build(self, ui: Ui) -> None:
        draw_skyline(ui)
        heading, rest = ui.area.centred(*CONTENT_SIZE).moved(dy=-32).cut_top(112, gap=32)
        title, tagline = heading.cut_top(76, gap=4)
        ui.text("Parlour", title, 72, 800, align="centre")
        ui.text(_("Game night on any network"), tagline, 20, 500, theme.MUTED, "centre")
        card = rest.cut_top(CARD_HEIGHT)[0]
        ui.panel(card, theme.PANEL, 14, shadow=10)
        with ui.group(f"page:{self._is_named}", card, FADE):
            (self._offer if self._is_named else self._ask_name)(ui, card.inset(28))

    def _ask_name(self, ui: Ui, rect: Rect) -> None:
        name = self._app.profile.name
        question, rect = rect.cut_top(36, gap=16)
        ui.text(_("What shall we call you?"), question, 26, 700, min_size=18)
        go, rect = rect.cut_top(80, gap=16)
        label = _("Play as {name}", name=name)
        widgets.button(
            ui, "welcome:go", go, label, self._accept, "primary", icon="play", default=True, size=24
        )
        rename, language = rect.rows(2, gap=16)
        ask = partial(self.shell.push, name_prompt(self._app, blank=name == self._suggested))
        widgets.button(ui, "welcome:name", rename, _("Change name"), ask, "outline", icon="pencil")
        codes = i18n.languages()
        widgets.chooser(
            ui,
            "welcome:language",
            language,
            _("Language"),
            [i18n.language_name(code) for code in codes],
            codes.index(i18n.language()),
            lambda index: self._app.profile.change(language=codes[index]),
        )
        ui.hint(Action.BACK, _("Quit"), partial(ask_to_quit, self.shell))

    def _offer(self, ui: Ui, rect: Rect) -> None:
        greeting, rect = rect.cut_top(36, gap=4)
        ui.text(_("Welcome, {name}", name=self._app.profile.name), greeting, 26, 700, min_size=18)
        note, rect = rect.cut_top(28, gap=16)
        ui.text(_("The quickest way to learn is to play."), note, 17, colour=theme.MUTED)
        guided = _("Five minutes, with nothing to read first")
        later = _("It waits for you under How to play")
        ways = [
            Entry("welcome:guided", "graduation-cap", _("Play a guided game"), guided, self._learn),
            Entry("welcome:skip", "house", _("Not now"), later, self._finish),
        ]
        draw_menu(ui, rect, ways, theme.RAISED)
        ui.hint(Action.BACK, _("Back"), partial(self._turn, named=False))

    def _accept(self) -> None:
        self._app.profile.change(name=self._app.profile.name)
        self._turn(named=True)

    def _turn(self, *, named: bool) -> None:
        self._is_named = named
        self.focus(None)

    def _finish(self) -> None:
        self._app.profile.change(welcomed=True)
        self.close()

    def _learn(self) -> None:
        self._finish()
        self._app.tables.play_guided(next(iter(LOOKS)))
