"""Secret choices: making one, and seeing them all at once."""

from functools import partial

from engine.cardtable.flow.choices import MAX_WORD, ChoicesRevealed, ChooseSecretly, RevealChoices
from engine.cardtable.flow.life import MAX_TOTAL
from game.i18n import _, number
from game.screens.cardtable.actions.dialog import BUTTON, CHROME, TableDialog
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.moments.base import cells, draw_player, tall
from game.ui import POP, Rect, Ui, theme, widgets
from game.ui.guard import Guard

NUMBER, PLAYER, WORD = range(3)
CHIP = 32


class SecretChoice(TableDialog):
    """On a shared device it goes round the players, and forgets each choice as it is made."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._kind, self._number, self._player, self._word = NUMBER, 0, 0, ""

    @property
    def is_moot(self) -> bool:
        return False

    def build(self, ui: Ui) -> None:
        table, seats = self.table, self.view.standing()
        title = _("A secret choice")
        if table.couch.is_shared:
            title = _("{name}’s secret choice", name=table.names[self.seat])
        height = CHROME + 2 * (BUTTON + 16) + tall(len(seats), 2, CHIP) + 24 + BUTTON
        row, body = self.frame(ui, title, 620, height, icon="lock").cut_bottom(BUTTON, gap=24)
        kinds, body = body.cut_top(BUTTON, gap=16)
        labels = [_("A number"), _("A player"), _("A word")]
        widgets.tabs(ui, "kind", kinds, labels, self._kind, partial(setattr, self, "_kind"))
        entry, body = body.cut_top(BUTTON, gap=16)
        order = self._draw_entry(ui, entry)
        for seat, cell in zip(seats, cells(body, len(seats), 2, CHIP), strict=True):
            has_chosen = self.view.players[seat].choice_kind is not None
            state, name = cell.inset(8, 0).cut_right(96, gap=4)
            draw_player(ui, self.table, seat, name, 15)
            words, ink = (_("Chosen"), theme.GAIN) if has_chosen else (_("Not yet"), theme.MUTED)
            ui.text(words, state, 14, 600, ink, "right", min_size=13)
        left, right = row.columns(2, gap=12)
        reveal, why_not = partial(self.finish, RevealChoices()), self.why_not(RevealChoices())
        widgets.button(ui, "reveal", left, _("Reveal all"), reveal, icon="eye", disabled=why_not)
        choose, why_not = partial(self._choose, order), self.why_not(order)
        widgets.button(ui, "choose", right, _("Choose"), choose, "primary", disabled=why_not)

    def _draw_entry(self, ui: Ui, rect: Rect) -> ChooseSecretly:
        if self._kind == NUMBER:
            change = partial(setattr, self, "_number")
            order = ChooseSecretly(number=self._number)
            widgets.stepper(
                ui, "number", rect, self._number, change, high=MAX_TOTAL,
                on_press=partial(self._choose, order), hint=_("Choose"), default=True,
            )  # fmt: skip
            return order
        if self._kind == PLAYER:
            change = partial(setattr, self, "_player")
            widgets.chooser(ui, "player", rect, "", self.table.names, self._player, change)
            return ChooseSecretly(player=self._player)
        change = partial(setattr, self, "_word")
        widgets.text_field(
            ui, "word", rect, self._word, change, placeholder=_("A word"), limit=MAX_WORD
        )
        return ChooseSecretly(word=self._word)

    def _choose(self, order: ChooseSecretly) -> None:
        view, chooser = self.view, self.seat
        ours = [it for it in view.standing() if it in self.table.seats and it != chooser]
        self.send(order)
        self._number, self._player, self._word = 0, 0, ""
        if waiting := [seat for seat in ours if view.players[seat].choice_kind is None]:
            self.call = Call(self.table, waiting[0])
            self.focus(None)
        elif not ours:
            self.close()


class Revealed(TableDialog):
    def __init__(self, call: Call, event: ChoicesRevealed) -> None:
        super().__init__(call)
        self._choices = event.choices

    @property
    def is_moot(self) -> bool:
        return False

    def opened(self) -> None:
        self._done = Guard(self.shell)(self.close)

    def build(self, ui: Ui) -> None:
        count = len(self._choices)
        across = 1 if count <= 5 else 2
        height = CHROME + tall(count, across, 56) + 20 + BUTTON
        body = self.frame(ui, _("The secret choices"), 56 + 544 * across, height, icon="lock-open")
        row, body = body.cut_bottom(BUTTON, gap=20)
        for choice, cell in zip(self._choices, cells(body, count, across, 56), strict=True):
            with ui.group(f"choice:{choice.seat}", cell, POP):
                ui.panel(cell, theme.RAISED, 10)
                name, value = cell.inset(14, 0).cut_left(190, gap=12)
                draw_player(ui, self.table, choice.seat, name)
                words = choice.value
                if choice.kind != "word":
                    is_player = choice.kind == "player"
                    words = self.table.names[int(words)] if is_player else number(int(words))
                if ui.measure(words, 16, 700) > value.w:
                    ui.paragraph(words, value.inset(0, 8), 14, 700, theme.GOLD, "right")
                else:
                    ui.text(words, value, 24, 700, theme.GOLD, "right", min_size=16)
        widgets.button(ui, "done", row.centred(220, BUTTON), _("Done"), self._done, "primary")
