"""Ending a game, starting it again, and leaving it. Each asks first."""

from functools import partial

from engine.cardtable.flow import teams
from engine.cardtable.flow.dealing import Restart
from engine.cardtable.flow.endings import MAX_END_NOTE, EndGame
from engine.cardtable.flow.knockouts import METHODS, Concede, Eliminate, lethal
from engine.cardtable.model.state import Method
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable.actions.dialog import BUTTON, CHROME, GAP, ROW, TableDialog
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.moments.base import cells, draw_player, tall
from game.ui import Confirm, Rect, Ui, theme, widgets
from game.words.cards import terms


def ask_to_concede(call: Call) -> None:
    title = _("Concede?")
    if call.table.couch.is_shared:
        title = _("Concede for {name}?", name=call.table.names[call.seat])
    message = _("You will be out of this game, and can stay to watch the rest.")
    concede = partial(call.send, Concede())
    call.open(Confirm(title, message, _("Concede"), concede, no=_("Play on")))


def ask_to_eliminate(call: Call, victim: Seat) -> None:
    title = _("Eliminate {name}?", name=call.table.names[victim])
    message = _("They will be out of this game. Their cards stay where they are.")
    call.open(Confirm(title, message, _("Eliminate"), partial(call.send, Eliminate(victim))))


class RestartDialog(TableDialog):
    _starter = 0
    """0 leaves it to chance, and the seats follow."""

    @property
    def is_moot(self) -> bool:
        return self.view.phase == "over"

    def build(self, ui: Ui) -> None:
        chooses = self.view.seats > 1
        body = self.frame(ui, _("Start again?"), 560, 236 + 56 * chooses, icon="rotate-ccw")
        row, body = body.cut_bottom(BUTTON, gap=20)
        if chooses:
            starter, body = body.cut_bottom(ROW, gap=12)
            names = [_("Random"), *self.table.names[: self.view.seats]]
            change = partial(setattr, self, "_starter")
            widgets.chooser(ui, "starter", starter, _("Who starts"), names, self._starter, change)
        words = _("The table is cleared and new hands are dealt. This cannot be undone.")
        ui.paragraph(words, body, 17, colour=theme.MUTED)
        no, yes = row.columns(2, gap=12)
        widgets.button(ui, "no", no, _("Play on"), self.close, default=True)
        widgets.button(ui, "yes", yes, _("Restart"), self._restart, "danger")

    def _restart(self) -> None:
        """Unchecked: online the table plays it for its host, and the rules refuse any seat."""
        self.close()
        self.call.send(Restart(self._starter - 1 if self._starter else None))


class EndDialog(TableDialog):
    """It starts from what the totals say: whoever has a lethal one is out."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        left = teams.remaining(self.view)
        causes = {it: cause for it in left if (cause := lethal(self.view, it))}
        self._out, self._winners, self._note = set(causes), set[Seat](), ""
        self._method: Method = next((METHODS[it] for it in causes.values()), "combat")
        alive = [it for it in left if it not in causes]
        if causes and alive and set(alive) <= set(teams.side(self.view, alive[0])):
            self._winners = set(teams.side(self.view, alive[0]))

    @property
    def is_moot(self) -> bool:
        return self.view.phase == "over"

    def build(self, ui: Ui) -> None:
        count = len(self.view.players)
        across = 1 if count <= 4 else 2
        height = CHROME + tall(count, across) + 16 + tall(2) + 24 + BUTTON
        body = self.frame(ui, _("End the game"), 160 + 500 * across, height, icon="flag")
        row, body = body.cut_bottom(BUTTON, gap=24)
        details, body = body.cut_bottom(tall(2), gap=16)
        for seat, cell in enumerate(cells(body, count, across)):
            self._draw_player(ui, cell, seat)
        method, note = details.rows(2, GAP)
        methods = list(terms.METHODS)
        labels = [(word := _(it))[:1].upper() + word[1:] for it in terms.METHODS.values()]
        index = methods.index(self._method)
        widgets.chooser(
            ui, "method", method, _("How it ended"), labels, index,
            lambda n: self._set_method(methods[n]),
        )  # fmt: skip
        change, hint = partial(setattr, self, "_note"), _("A note, if you like")
        widgets.text_field(
            ui, "note", note, self._note, change, placeholder=hint, limit=MAX_END_NOTE
        )
        order = EndGame(
            tuple(sorted(self._winners)), self._method, self._note, tuple(sorted(self._out))
        )
        no, yes = row.columns(2, gap=12)
        widgets.button(ui, "no", no, _("Play on"), self.close)
        end, why_not = partial(self.finish, order), self.why_not(order)
        widgets.button(
            ui, "end", yes, _("End the game"), end, "primary", icon="flag", disabled=why_not
        )

    def _draw_player(self, ui: Ui, rect: Rect, seat: Seat) -> None:
        ui.panel(rect, theme.RAISED, 10)
        out, rest = rect.inset(12, 4).moved(dx=4).cut_right(132, gap=6)
        won, name = rest.cut_right(132, gap=GAP)
        draw_player(ui, self.table, seat, name)
        is_gone = self.view.players[seat].out is not None
        kind: widgets.ButtonKind = "primary" if seat in self._winners else "outline"
        toggle = partial(self._toggle_winner, seat)
        widgets.button(
            ui, f"won:{seat}", won, _("Won"), toggle, kind, icon="trophy", size=15,
            default=seat == self.seat,
        )  # fmt: skip
        kind = "danger" if seat in self._out else "outline"
        gone = _("That player is already out.") if is_gone else None
        toggle = partial(self._toggle_out, seat)
        widgets.button(
            ui, f"out:{seat}", out, _("Out"), toggle, kind, icon="skull", size=15, disabled=gone
        )

    def _toggle_winner(self, seat: Seat) -> None:
        self._winners ^= set(teams.side(self.view, seat))
        self._out.discard(seat)
        if self._method == "draw":
            self._method = "combat"

    def _toggle_out(self, seat: Seat) -> None:
        self._out ^= {seat}
        if len(teams.side(self.view, seat)) == 1:
            self._winners.discard(seat)

    def _set_method(self, method: Method) -> None:
        self._method = method
        if method == "draw":
            self._winners.clear()
