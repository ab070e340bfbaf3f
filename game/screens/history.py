"""The games that were finished on this device, and the way to each one's summary and replay."""

from datetime import datetime
from functools import partial

from babel import Locale
from babel.dates import format_date, format_time

from engine.recording import Playback
from game.i18n import N_, _, language, ngettext, number
from game.screens.games import LOOKS
from game.screens.joining import Notice
from game.screens.replay import open_replay
from game.screens.replay.script import occupant
from game.screens.skyline import draw_skyline
from game.screens.summary import PastSummary
from game.store.history import History, HistoryError, Outcome, Page, PastGame
from game.ui import Action, Confirm, Rect, Screen, Ui, theme, widgets
from game.words.table import occupant_name

MAX_SIZE = (1152, 860)
ROW_HEIGHT = 70
BUTTON = 44
MAX_SEARCH_CHARACTERS = 60
LEAST_NAME_WIDTH = 96

OUTCOMES: dict[Outcome, tuple[str, str, str]] = {
    "won": (N_("Won"), "trophy", theme.GOLD),
    "lost": (N_("Lost"), "flag", theme.TEXT),
    "drawn": (N_("Drawn"), "equal", theme.TEXT),
    "watched": (N_("Watched"), "eye", theme.MUTED),
}
"""The word, icon and colour of each."""
FILTERS: tuple[Outcome | None, ...] = (None, *OUTCOMES)


class HistoryScreen(Screen):
    def __init__(self, history: History) -> None:
        self._history = history
        self._text, self._filter = "", 0
        self._page = Page((), 0, 0)
        self._problem: str | None = None
        self._listing = 0
        """Counts the lists shown, so that each starts at its top."""
        self._load(0)

    def build(self, ui: Ui) -> None:
        draw_skyline(ui)
        width, height = MAX_SIZE
        panel = ui.area.centred(width, min(height, ui.area.h - 56))
        ui.panel(panel, theme.PANEL, 14, shadow=10)
        heading, body = panel.inset(24).cut_top(48, gap=16)
        self._heading(ui, heading)
        if self._page.games:
            foot, body = body.cut_bottom(40, gap=8)
            rows = f"games:{self._listing}"
            widgets.scroll_list(
                ui, rows, body, self._page.games, ROW_HEIGHT, partial(self._row, ui)
            )
            self._pager(ui, foot)
        else:
            self._empty(ui, body)
        ui.hint(Action.BACK, _("Back"), self.close)

    @property
    def _filtered(self) -> bool:
        return bool(self._text.strip() or self._filter)

    def _heading(self, ui: Ui, rect: Rect) -> None:
        back, rect = rect.cut_left(48, gap=16)
        widgets.icon_button(ui, "back", back, "arrow-left", _("Back"), self.close)
        if self._page.total or self._filtered:
            results, rect = rect.cut_right(420, gap=12)
            field, rect = rect.cut_right(360, gap=12)
            hint, limit = _("Find a player, table or mod"), MAX_SEARCH_CHARACTERS
            widgets.text_field(
                ui, "search", field, self._text, self._search, placeholder=hint, limit=limit
            )
            labels = [_(OUTCOMES[each][0]) if each else _("All") for each in FILTERS]
            widgets.tabs(ui, "result", results, labels, self._filter, self._choose_result, size=15)
        ui.text(_("History"), rect, 32, 800, min_size=20)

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

    def _row(self, ui: Ui, game: PastGame, rect: Rect) -> None:
        key = f"game:{game.id}"
        buttons, card = rect.cut_right(2 * BUTTON + 8, gap=8)
        show = partial(self._open, game, replay=False)
        first = game is self._page.games[0]
        focused = ui.control(key, card, show, hint=_("Summary"), default=first)
        ui.panel(card, theme.mix(theme.RAISED, theme.LINE, 0.5) if focused else theme.RAISED)
        _draw_game(ui, card.inset(16, 11), game)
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
        ui.text(ngettext("{n} game", "{n} games", page.total), rect, 15, 500, theme.MUTED)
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
            self._page = self._history.page(page, text=self._text, outcome=FILTERS[self._filter])
            self._problem = None
        except HistoryError as error:
            self._page, self._problem = Page((), 0, 0), str(error)

    def _open(self, game: PastGame, *, replay: bool) -> None:
        try:
            opened = self._history.open(game.id)
        except HistoryError as error:
            self.shell.push(Notice(_("This game cannot be shown"), str(error)))
            return
        recording = opened.recording
        if replay or game.game not in LOOKS or opened.damage or recording.result is None:
            open_replay(self.shell, opened)
        else:
            self.shell.push(PastSummary(Playback(recording), recording.result))

    def _ask(self, game: PastGame) -> None:
        message = _(
            "The game of {date} and its replay are removed for good.", date=_date(game.started)
        )
        delete = partial(self._delete, game)
        self.shell.push(Confirm(_("Delete this game?"), message, _("Delete"), delete))

    def _delete(self, game: PastGame) -> None:
        try:
            self._history.delete(game.id)
        except HistoryError as error:
            self.shell.push(Notice(_("The game could not be deleted"), str(error)))
        self._load(self._page.number)


def _date(seconds: int) -> str:
    when, locale = datetime.fromtimestamp(seconds), Locale.parse(language())
    return f"{format_date(when, locale=locale)}, {format_time(when, 'short', locale=locale)}"


def _length(seconds: int) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    if hours:
        return _("{hours} h {minutes} min", hours=number(hours), minutes=number(minutes))
    return _("{n} min", n=number(minutes))


def _draw_game(ui: Ui, rect: Rect, game: PastGame) -> None:
    word, icon, colour = OUTCOMES[game.outcome]
    mark, rect = rect.cut_left(32, gap=12)
    ui.icon(icon, *mark.centre, 28, colour, stroke=1.8)
    result, rect = rect.cut_left(96, gap=8)
    top, bottom = result.rows(2)
    ui.text(_(word), top if game.seats else result, 18, 700, colour, min_size=14)
    if game.seats:
        place = min(game.result.places[seat] for seat in game.seats)
        words = _("{place} of {all}", place=number(place), all=number(len(game.players)))
        ui.text(words, bottom, 14, 500, theme.MUTED)
    top, bottom = rect.rows(2, gap=2)
    taken = ui.text(
        f"{_date(game.started)} · {_length(game.seconds)}", top, 14, 500, theme.MUTED, "right"
    )
    look = LOOKS.get(game.game)
    title = " · ".join(filter(None, (_(look.title) if look else game.game, game.title)))
    top = top.cut_right(taken.w + 16)[1]
    top = top.cut_left(ui.text(title, top, 16, 700).w + 12)[1]
    if game.audit == "failed":
        top = top.cut_left(ui.text(_("Failed its audit"), top, 14, 700, theme.LOSS).w + 12)[1]
    ui.text(", ".join(game.mods), top, 14, 500, theme.MUTED)
    _draw_places(ui, bottom, game)


def _draw_places(ui: Ui, rect: Rect, game: PastGame) -> None:
    """The players from first to last. At a crowded table only the first few are named."""
    places = game.result.places
    order = sorted(range(len(places)), key=places.__getitem__)
    for rank, seat in enumerate(order):
        player, left = game.players[seat], len(order) - rank
        share = (rect.w - 48 * left) / left
        figure, rect = rect.cut_left(ui.measure(number(places[seat]), 13, 700) + 1, gap=4)
        ui.text(number(places[seat]), figure, 13, 700, theme.MUTED)
        token, rect = rect.cut_left(20, gap=6)
        widgets.seat_token(ui, player.colour, *token.centre, 10, rim=False)
        if rect.w - 48 * (left - 1) >= LEAST_NAME_WIDTH:
            room = rect.cut_left(max(LEAST_NAME_WIDTH - 16, share))[0]
            weight = 700 if seat in game.seats else 500
            name = ui.text(occupant_name(occupant(player)), room, 14, weight)
            rect = rect.cut_left(name.w + 16)[1]
