"""From a game's ending to the next deal: the result, making it final, and sideboarding."""

from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable import catalogue
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow import series
from engine.cardtable.flow.summary import places
from engine.cardtable.model.state import copy
from engine.rules import Result, Seat
from engine.undo import Undo
from game.i18n import _, pgettext
from game.screens.cardtable.part import Part
from game.screens.cardtable.setup.sideboarding import Sideboarding
from game.screens.couch import Curtain
from game.screens.summary.account import Ending
from game.screens.summary.report import Report
from game.screens.table.leaving import ask_to_leave
from game.ui import Action, Confirm, Rect, Screen, Ui, widgets
from game.ui.focus import Handler
from game.ui.guard import Guard
from game.words.cards import terms

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

LAST_LOOK_SECONDS = 1.2


class Interlude(Part):
    """All that it shows follows from the view, so an undo or a new deal takes it away."""

    def __init__(self, table: "CardTableScreen") -> None:
        super().__init__(table)
        self._report: GameOver | None = None
        self._above: list[Screen] = []
        """What the report has opened, which goes with it."""
        self._show_in: float | None = None
        self._is_undoing = False

    def on_view(self) -> None:
        view = self.table.view
        if view.table.outcome is None or self.table.transport:
            self.closed()
            self._report = self._show_in = None
        elif self._report is None and not view.series.over:
            self._report = GameOver(self.table, self)
            self._show_in = self.table.shell.motion.seconds(LAST_LOOK_SECONDS)
        elif self._report and view.undo.agreed and not self._is_undoing:
            self._report.close()  # The question whether to undo must be seen.
        elif self._report:
            self._report.invalidate()
        self._is_undoing = bool(view.undo.agreed)

    def tick(self, dt: float) -> None:
        table = self.table
        if self._report and table.mirror.finished:
            self.closed()
            self._report = self._show_in = None
            table.summarise()
        elif self._show_in is not None and table.is_in_front:
            self._show_in -= dt
            if self._show_in <= 0:
                self.show()

    def hints(self, ui: Ui) -> None:
        if self._report:
            ui.hint(Action.BACK, _("Summary"), self.show)

    def closed(self) -> None:
        for screen in filter(None, (*self._above, self._report)):
            self.table.shell.remove(screen)
        self._above = []

    def show(self) -> None:
        self._show_in = None
        if self._report and self._report not in self.table.shell.stack:
            self.table.shell.push(self._report)

    def open(self, screen: Screen) -> None:
        self._above.append(screen)
        self.table.shell.push(screen)

    def send_as_host(self, command: Command) -> None:
        self.table.feed.send(self.table.mirror.play(None, command))

    def sideboard(self, seats: list[Seat]) -> None:
        """Each of these in turn. On a shared screen, a curtain comes before each."""
        if not seats:
            return
        table, seat = self.table, seats[0]
        show = partial(self.open, Sideboarding(table, seat, partial(self.sideboard, seats[1:])))
        if len(table.seats) == 1:
            show()
        else:
            why = _("Sideboard for the next game")
            self.open(Curtain(table.couch, seat, table.colours[seat], why, show, table.pause))


class GameOver(Report):
    """The summary of a game that is not final yet, or that another will follow."""

    def __init__(self, table: "CardTableScreen", interlude: Interlude) -> None:
        self._table, self._interlude = table, interlude
        view, game = copy(table.view), table.mirror.rules.id
        result = Result((), places(view), "")
        super().__init__(Ending(game, view, result, table.names, table.colours, table.seats, None))

    def opened(self) -> None:
        self._guard = Guard(self.shell)

    def closed(self) -> None:
        """The table below still wears its theme."""

    def _buttons(self, ui: Ui, rect: Rect) -> None:
        table = self._table
        self._guard.watch(ui)
        main, second, board, away = rect.split_x(1.4, 1.1, 1, 1, gap=12)
        if table.view.series.confirmed:
            self._between_games(ui, main, second)
        else:
            self._unconfirmed(ui, main, second)
        widgets.button(ui, "board", board, _("View table"), self.close, icon="eye")
        if table.mirror.is_host and series.is_between_games(table.view):
            widgets.button(ui, "end_match", away, _("End the match"), self._ask_to_end, "outline")
        else:
            leave = partial(ask_to_leave, self.shell, table.feed)
            widgets.button(ui, "leave", away, _("Leave"), leave, "outline", icon="log-out")
        ui.hint(Action.MENU, _("Pause"), table.pause)
        ui.hint(Action.NEXT, _("Chat"), table.open_chat)
        ui.hint(Action.BACK, _("View table"), self.close)

    def _unconfirmed(self, ui: Ui, main: Rect, second: Rect) -> None:
        table = self._table
        confirm = self._guard(partial(self._interlude.send_as_host, series.ConfirmEnding()))
        if table.mirror.is_host:
            _primary(ui, "confirm", main, _("Confirm the result"), confirm, "check")
        else:
            _waiting(ui, main, _("The host confirms the result."))
        last = table.view.undo.seat
        seat = last if last in table.seats else next(iter(table.seats), None)
        why_not = _("Spectators only watch.")
        if seat is not None:
            code = catalogue.check(table.view, seat, Undo())
            why_not = terms.refusal(code) if code else ""
        undo = partial(table.send, Undo(), seat)
        widgets.button(ui, "undo", second, _("Undo"), undo, icon="undo-2", disabled=why_not or None)

    def _between_games(self, ui: Ui, main: Rect, second: Rect) -> None:
        table, interlude = self._table, self._interlude
        view = table.view
        stocked = [s for s in table.seats if (deck := view.decks[s]) and deck.count("sideboard")]
        unready = [seat for seat in table.seats if seat not in view.series.ready]
        lacking = None if stocked else _("You have no sideboard.")
        swap = partial(interlude.sideboard, [s for s in stocked if s in unready] or stocked)
        label = _("Sideboard")
        widgets.button(
            ui, "sideboard", second, label, swap, icon="arrow-left-right", disabled=lacking
        )
        if table.mirror.is_host:
            seats = table.mirror.lobby.seats if table.mirror.lobby else ()
            others = (seats[seat] for seat in series.unready(view) if seat not in table.seats)
            busy = [who.name for who in others if who and not who.bot]
            icon = "hourglass" if busy else "play"
            _primary(
                ui, "next", main, _("Next game"), self._guard(partial(self._next_game, busy)), icon
            )
        elif unready:
            _primary(
                ui,
                "ready",
                main,
                _("I am ready"),
                self._guard(partial(self._ready, unready)),
                "check",
            )
        else:
            _waiting(ui, main, _("The host begins the next game."))

    def _ready(self, seats: list[Seat]) -> None:
        for seat in seats:
            self._table.send(series.ReadyForNext(), seat)

    def _next_game(self, busy: list[str]) -> None:
        begin = partial(self._interlude.send_as_host, series.NextGame())
        if not busy:
            begin()
            return
        words = _("Still sideboarding: {names}.", names=", ".join(busy))
        self._interlude.open(
            Confirm(
                _("Start anyway?"),
                words,
                pgettext("verb", "Start"),
                begin,
                no=_("Wait"),
                danger=False,
            )
        )

    def _ask_to_end(self) -> None:
        end = partial(self._interlude.send_as_host, series.EndMatch())
        words = _("The score stands as it is.")
        self._interlude.open(Confirm(_("End the match?"), words, _("End the match"), end))


def _primary(ui: Ui, key: str, rect: Rect, label: str, press: Handler, icon: str) -> None:
    widgets.button(ui, key, rect, label, press, "primary", icon=icon, default=True)


def _waiting(ui: Ui, rect: Rect, why: str) -> None:
    label = _("Waiting for the host")
    widgets.button(ui, "waiting", rect, label, None, icon="hourglass", disabled=why, default=True)
