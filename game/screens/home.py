"""The first screen: what to play, and the tables on this network."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.games import GAMES
from game.i18n import _
from game.screens import joining
from game.screens.games import LOOKS
from game.screens.nearby import draw_nearby, nearby_state
from game.screens.pause import ask_to_quit
from game.screens.skyline import draw_skyline
from game.ui import Action, Dialog, Prompt, Rect, Screen, Ui, theme, widgets
from net.limits import MAX_NAME_CHARACTERS

if TYPE_CHECKING:
    from game.app import App

CONTENT_SIZE = (1152, 552)
MENU_WIDTH = 440
CARD_HEIGHT = 76
GAP = 12


class Entry(NamedTuple):
    """A card of a menu."""

    key: str
    icon: str
    title: str
    detail: str | None
    on_press: Callable[[], object]


class HomeScreen(Screen):
    def __init__(self, app: "App") -> None:
        self._app = app
        self._shown: object = None

    def entries(self) -> list[Entry]:
        app = self._app
        quick = partial(app.play_bots, next(iter(LOOKS)), at_once=True)
        playing_as = _("Playing as {name}", name=app.profile.name)
        return [
            *(self._game_entry(game) for game in LOOKS),
            Entry("quick", "zap", _("Quick game"), _("Straight in, against three bots"), quick),
            Entry("name", "user-round", playing_as, _("Change your name"), self._rename),
            Entry("quit", "power", _("Quit"), None, partial(ask_to_quit, self.shell)),
        ]

    def tick(self, dt: float) -> None:
        if self in self.shell.visible() and (state := nearby_state(self._app)) != self._shown:
            self._shown = state
            self.invalidate()

    def build(self, ui: Ui) -> None:
        draw_skyline(ui)
        left, right = ui.area.centred(*CONTENT_SIZE).moved(dy=-20).cut_left(MENU_WIDTH, gap=56)
        entries = self.entries()
        room = min(left.h - 124, len(entries) * (CARD_HEIGHT + 8 + GAP) - GAP)
        menu, heading = left.cut_bottom(room)
        top = heading.cy - 62
        ui.text("Parlour", Rect(left.x, top, left.w, 64), 72, 800)
        tagline = Rect(left.x + 3, top + 72, left.w, 28)
        ui.text(_("Game night on any network"), tagline, 20, colour=theme.MUTED)
        draw_menu(ui, menu, entries, theme.PANEL)

        ui.panel(right, theme.PANEL, 14, shadow=10)
        buttons, tables = right.inset(24).cut_bottom(56, gap=GAP)
        draw_nearby(ui, tables, self._app)
        code, host = buttons.columns(2, gap=GAP)
        ask = partial(joining.ask_for_target, self._app)
        wide = partial(widgets.button, ui, kind="outline", align="left")
        wide("code", code, _("Join with a code"), ask, icon="key-round")
        wide("host", host, _("Host a table"), self._host, icon="radio-tower")
        ui.hint(Action.TERTIARY, _("Host a table"), self._host)
        ui.hint(Action.BACK, _("Quit"), partial(ask_to_quit, self.shell))

    def _game_entry(self, game: str) -> Entry:
        look, players = LOOKS[game], GAMES[game].players
        detail = _(
            "{blurb}. {least}–{most} players",
            blurb=_(look.blurb),
            least=players[0],
            most=players[-1],
        )
        return Entry(f"game:{game}", look.icon, _(look.title), detail, partial(self._start, game))

    def _start(self, game: str) -> None:
        bots, host = partial(self._app.play_bots, game), partial(self._app.host, game)
        ways = [
            Entry("bots", "bot", _("Play against bots"), _("Needs no network"), bots),
            Entry(
                "lan", "radio-tower", _("Host a table"), _("Friends nearby see it at once"), host
            ),
        ]
        self.shell.push(Choices(_(LOOKS[game].title), ways))

    def _host(self) -> None:
        games = [
            self._game_entry(game)._replace(on_press=partial(self._app.host, game))
            for game in LOOKS
        ]
        if len(games) == 1:
            games[0].on_press()
        else:
            self.shell.push(Choices(_("Host a table"), games))

    def _rename(self) -> None:
        profile = self._app.profile
        self.shell.push(
            Prompt(
                _("Your name"),
                lambda name: profile.change(name=name),
                value=profile.name,
                message=_("The others at a table see this name."),
                limit=MAX_NAME_CHARACTERS,
                check=lambda name: None if name else _("Type a name."),
            )
        )


class Choices(Dialog):
    """A short menu. Whatever an entry opens takes its place."""

    def __init__(self, title: str, entries: Sequence[Entry]) -> None:
        self._title, self._entries = title, entries

    def build(self, ui: Ui) -> None:
        height = 104 + len(self._entries) * (CARD_HEIGHT + 8 + GAP) - GAP
        entries = [each._replace(on_press=partial(self._choose, each)) for each in self._entries]
        draw_menu(ui, self.frame(ui, self._title, 520, height), entries, theme.RAISED)

    def _choose(self, entry: Entry) -> None:
        self.close()
        entry.on_press()


def draw_menu(ui: Ui, rect: Rect, entries: Sequence[Entry], fill: str) -> None:
    for entry, row in zip(entries, rect.rows(len(entries), GAP), strict=True):
        key, icon, title, detail, on_press = entry
        first = entry is entries[0]
        widgets.menu_card(
            ui, key, row, icon, title, detail, on_press, default=first, hint=_("Choose"), fill=fill
        )
