"""The games that were finished on this device, and the way to each one's summary and replay."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.recording import Playback
from game.i18n import _, ngettext, number
from game.screens.history.lines import OUTCOMES, date_words, draw_game, draw_leg
from game.screens.history.sieves import Sieves
from game.screens.page import draw_page
from game.screens.replay import open_file, open_replay
from game.screens.summary.report import PastSummary
from game.store.games.history import History, HistoryError, Outcome, Page, PastGame
from game.ui import Action, Confirm, FileKind, FilePicker, Notice, Rect, Screen, Ui, theme, widgets

ROW_HEIGHT = 70
BUTTON = 44
MAX_SEARCH_CHARACTERS = 60
MOST_LEGS = 5
RECORDINGS = FileKind("history", (".parlour",))

FILTERS: tuple[Outcome | None, ...] = (None, *OUTCOMES)


class _Line(NamedTuple):
    game: PastGame
    lists_legs: bool = False


def _lines(games: Iterable[PastGame]) -> Iterator[_Line]:
    for game in games:
        yield _Line(game)
        if game.legs:
            yield _Line(game, lists_legs=True)


class HistoryScreen(Screen):
    def __init__(self, history: History, kit: str | None = None) -> None:
        self._history = history
        self._text, self._filter = "", 0
        self._sieves = Sieves(history, kit, partial(self._turn, 0))
        self._won = 0
        self._page = Page((), 0, 0)
        self._problem: str | None = None
        self._listing = 0
        """Counts the lists shown, so that each starts at its top."""
        self._load(0)

    def build(self, ui: Ui) -> None:
        heading, body = draw_page(ui, self, _("History"))
        self._heading(ui, heading)
        if self._sieves.are_useful:
            sieves, body = body.cut_top(44, gap=12)
            self._sieves.draw(ui, sieves)
        if self._page.games:
            foot, body = body.cut_bottom(40, gap=8)
            rows = f"games:{self._listing}"
            lines = list(_lines(self._page.games))
            widgets.scroll_list(ui, rows, body, lines, ROW_HEIGHT, partial(self._line, ui))
            self._pager(ui, foot)
        else:
            self._empty(ui, body)

    @property
    def _filtered(self) -> bool:
        return bool(self._text.strip() or self._filter or self._sieves.are_set)

    def _heading(self, ui: Ui, rect: Rect) -> None:
        place, rect = rect.cut_right(48, gap=12)
        widgets.icon_button(ui, "file", place, "folder-open", _("Replay a file"), self._pick)
        if self._page.total or self._filtered:
            results, rect = rect.cut_right(420, gap=12)
            field, rect = rect.cut_right(360, gap=12)
            hint, limit = _("Find a player, deck or table"), MAX_SEARCH_CHARACTERS
            widgets.text_field(
                ui, "search", field, self._text, self._search, placeholder=hint, limit=limit
            )
            labels = [_(OUTCOMES[each][0]) if each else _("All") for each in FILTERS]
            widgets.tabs(ui, "result", results, labels, self._filter, self._choose_result, size=15)

    def _empty(self, ui: Ui, rect: Rect) -> None:
        if self._problem:
            icon, title, detail = "triangle-alert", _("History cannot be shown"), self._problem
        elif self._filtered:
            icon, title = "search-x", _("No game matches")
            detail = _("Try other words, or another result.")
        else:
            icon, title = "history", _("No finished games yet")
            detail = _("Every game that you finish is kept here, with its result and a replay.")
        mark, rest = rect.centred(720, 260).cut_top(96, gap=20)
        ui.disc(*mark.centre, 48, theme.RAISED)
        ui.icon(icon, *mark.centre, 44, theme.GOLD, stroke=1.8)
        line, rest = rest.cut_top(32, gap=8)
        ui.text(title, line, 24, 700, align="centre")
        ui.paragraph(detail, rest, 16, colour=theme.MUTED, align="centre")

    def _line(self, ui: Ui, line: _Line, rect: Rect) -> None:
        (self._legs if line.lists_legs else self._row)(ui, line.game, rect)

    def _legs(self, ui: Ui, game: PastGame, rect: Rect) -> None:
        """A match's games, each of which opens its own page of the summary."""
        mark, rest = rect.cut_right(2 * BUTTON + 16)[1].inset(0, 4).moved(dy=-4).cut_left(60)
        ui.icon("corner-down-right", *mark.centre, 22, theme.MUTED)
        legs = list(enumerate(game.legs, start=1))[-MOST_LEGS:]
        for (n, leg), cell in zip(legs, rest.columns(max(3, len(legs)), gap=8), strict=False):
            show = partial(self._open, game, replay=False, page=n)
            ui.control(f"game:{game.id}:{n}", cell, show, hint=_("Summary"), radius=10)
            draw_leg(ui, cell, game, n, leg)

    def _row(self, ui: Ui, game: PastGame, rect: Rect) -> None:
        key = f"game:{game.id}"
        buttons, card = rect.cut_right(2 * BUTTON + 8, gap=8)
        show = partial(self._open, game, replay=False)
        first = game is self._page.games[0]
        focused = ui.control(key, card, show, hint=_("Summary"), default=first)
        ui.panel(card, theme.mix(theme.RAISED, theme.LINE, 0.5) if focused else theme.RAISED)
        draw_game(ui, card.inset(16, 11), game)
        replay, delete = partial(self._open, game, replay=True), partial(self._ask, game)
        play, trash = buttons.centred(buttons.w, BUTTON).columns(2, gap=8)
        focused |= widgets.icon_button(ui, f"{key}:replay", play, "play", _("Replay"), replay)
        focused |= widgets.icon_button(
            ui, f"{key}:delete", trash, "trash-2", _("Delete"), delete, "outline"
        )
        if focused:
            ui.hint(Action.SECONDARY, _("Replay"), replay)
            ui.hint(Action.TERTIARY, _("Delete"), delete)

    def _pager(self, ui: Ui, rect: Rect) -> None:
        page = self._page
        tally = [ngettext("{n} game", "{n} games", page.total)]
        tally += [ngettext("{n} won", "{n} won", self._won)] if not self._filter else []
        ui.text(" · ".join(tally), rect, 15, 500, theme.MUTED)
        if page.pages == 1:
            return
        newer, words, older = rect.cut_right(400)[0].columns(3, gap=8)
        where = _("Page {n} of {pages}", n=number(page.number + 1), pages=number(page.pages))
        ui.text(where, words, 15, 600, align="centre", min_size=13)
        for key, cell, label, action, to in (
            ("newer", newer, _("Newer"), Action.LEFT_TRIGGER, page.number - 1),
            ("older", older, _("Older"), Action.RIGHT_TRIGGER, page.number + 1),
        ):
            why_not = None if 0 <= to < page.pages else _("There are no more pages.")
            widgets.button(ui, key, cell, label, partial(self._turn, to), disabled=why_not)
            ui.hint(action, label, partial(self._turn, to), disabled=why_not)

    def _search(self, text: str) -> None:
        self._text = text
        self._turn(0)

    def _choose_result(self, index: int) -> None:
        self._filter = index
        self._turn(0)

    def _turn(self, page: int) -> None:
        self._listing += 1
        self._load(page)

    def _load(self, page: int) -> None:
        try:
            find = partial(self._sieves.page, text=self._text)
            self._page = find(page, outcome=FILTERS[self._filter])
            self._won = find(0, outcome="won").total
            self._problem = None
        except HistoryError as error:
            self._page, self._problem = Page((), 0, 0), str(error)

    def _open(self, game: PastGame, *, replay: bool, page: int = 0) -> None:
        try:
            opened = self._history.open(game.id)
        except HistoryError as error:
            self.shell.push(Notice(_("This game cannot be shown"), str(error)))
            return
        recording = opened.recording
        if replay or opened.damage or recording.result is None:
            open_replay(self.shell, opened)
        else:
            self.shell.push(PastSummary(Playback(recording), recording.result, page))

    def _pick(self) -> None:
        self.shell.push(FilePicker(_("Replay a file"), RECORDINGS, partial(open_file, self.shell)))

    def on_files(self, paths: list[Path]) -> None:
        if paths and RECORDINGS.matches(paths[0]):
            open_file(self.shell, paths[0])
        else:
            super().on_files(paths)

    def _ask(self, game: PastGame) -> None:
        message = _(
            "The game of {date} and its replay are removed for good.", date=date_words(game.started)
        )
        delete = partial(self._delete, game)
        self.shell.push(Confirm(_("Delete this game?"), message, _("Delete"), delete))

    def _delete(self, game: PastGame) -> None:
        try:
            self._history.delete(game.id)
        except HistoryError as error:
            self.shell.push(Notice(_("The game could not be deleted"), str(error)))
        self._load(self._page.number)
