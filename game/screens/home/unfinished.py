"""Continue: the games that were left, or cut off, before their end."""

from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _, ngettext
from game.screens.games import LOOKS
from game.screens.menus import Entry
from game.store.games.journals import Unfinished
from game.ui import Confirm, Dialog, Rect, Ui, theme, widgets
from game.words.keeping import progress_words, saved_words

if TYPE_CHECKING:
    from game.screens.app import App

WIDTH = 860
ROW_HEIGHT = 88
GAP = 8
MAX_ROWS = 5


def continue_entries(app: "App") -> list[Entry]:
    """The home screen's card, if there is anything to go back to."""
    games = app.saved.games
    if not games:
        return []

    def show_list() -> None:
        app.shell.push(UnfinishedGames(app))

    latest = games[0]
    if not latest.opens:
        detail = ngettext("{n} saved game does not open", "{n} saved games do not open", len(games))
        return [Entry("continue", "triangle-alert", _("Continue"), detail, show_list)]
    on_press = show_list if len(games) > 1 or latest.problem else partial(app.tables.resume, latest)
    return [Entry("continue", "play", _("Continue"), _summary(latest), on_press)]


def _summary(game: Unfinished) -> str:
    return _(
        "{game}, {progress}, {saved}",
        game=_(LOOKS[game.label.game].title),
        progress=progress_words(game.label),
        saved=saved_words(game.saved),
    )


def table_title(game: Unfinished) -> str:
    return game.label.title or _(LOOKS[game.label.game].title)


class UnfinishedGames(Dialog):
    def __init__(self, app: "App") -> None:
        self._app = app

    def build(self, ui: Ui) -> None:
        games = self._app.saved.games
        height = 104 + max(1, min(MAX_ROWS, len(games))) * (ROW_HEIGHT + GAP) - GAP
        body = self.frame(ui, _("Continue"), WIDTH, height, icon="play")
        widgets.scroll_list(ui, "games", body, games, ROW_HEIGHT, partial(self._row, ui), gap=GAP)

    def _row(self, ui: Ui, game: Unfinished, rect: Rect) -> None:
        ui.panel(rect, theme.BACKGROUND, 12)
        mark, rest = rect.inset(12).cut_left(48, gap=12)
        buttons, words = rest.cut_right(264, gap=16)
        icon = "triangle-alert" if game.problem else LOOKS[game.label.game].icon
        ui.icon(icon, mark.cx, mark.cy, 28, theme.LOSS if game.problem else theme.FOCUS)
        title, first, second = words.rows(3)
        if game.opens:
            ui.text(table_title(game), title, 18, 700)
            ui.text(_summary(game), first, 14, colour=theme.MUTED)
        else:
            ui.text(_("A saved game that does not open"), title, 18, 700)
            ui.text(saved_words(game.saved), first, 14, colour=theme.MUTED)
        last = game.problem or ", ".join(game.label.players)
        ui.text(last, second, 14, colour=theme.LOSS if game.problem else theme.MUTED)
        resume, discard = buttons.centred(buttons.w, 44).columns(2, gap=8)
        key = game.path.stem
        if game.opens:
            go, is_first = partial(self._app.tables.resume, game), game is self._app.saved.games[0]
            kind: widgets.ButtonKind = "primary" if is_first else "quiet"
            widgets.button(ui, f"resume:{key}", resume, _("Resume"), go, kind, default=is_first)
        ask = partial(self._ask_to_discard, game)
        widgets.button(ui, f"discard:{key}", discard, _("Discard"), ask, "outline")

    def _ask_to_discard(self, game: Unfinished) -> None:
        if game.problem:
            words = _("It leaves this list, and its file stays in {path}.", path=game.path.parent)
        else:
            words = _("You will not be able to go back to {game}.", game=_summary(game))
        discard = partial(self._discard, game)
        self.shell.push(Confirm(_("Discard this game?"), words, _("Discard"), discard))

    def _discard(self, game: Unfinished) -> None:
        self._app.saved.discard(game)
        if not self._app.saved.games:
            self.close()
