"""Power and toughness, labels and highlights."""

from collections.abc import Callable
from functools import partial

from engine.cardtable.actions.stats import (
    MAX_STAT,
    FixStats,
    ModifyStats,
    Pair,
    ResetStats,
    stats_of,
)
from engine.cardtable.actions.status import MAX_LABEL, MAX_LABELS, AddLabel, Highlight, RemoveLabel
from game.i18n import N_, _
from game.screens.cardtable import faces
from game.screens.cardtable.actions.dialog import ROW
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.dialogs.base import OnCards
from game.ui import Action, DeviceKind, Rect, Ui, theme, widgets

MODES = (N_("Until end of turn"), N_("Lasting"), N_("Set to"))
TEMPORARY, LASTING, FIXED = range(3)
QUICK = ((1, 1), (2, 2), (3, 3), (1, 0), (2, 0), (-1, -1), (-2, -2))
CARD = 196


def signed(pair: Pair) -> str:
    return f"{pair[0]:+}/{pair[1]:+}"


class StatsDialog(OnCards):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._mode = TEMPORARY
        self._pair: Pair = (0, 0)

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Power and toughness"), 900, 460, icon="swords")
        card, room = body.cut_left(CARD, gap=24)
        self.draw_subject(ui, card)
        modes, quick, power, toughness, result = room.rows(5, 10, ROW + 4)
        widgets.tabs(ui, "mode", modes, [_(it) for it in MODES], self._mode, self._set_mode)
        is_fixed = self._mode == FIXED
        pairs = [(n, n) for n in range(len(QUICK))] if is_fixed else QUICK
        for pair, cell in zip(pairs, quick.columns(len(QUICK), gap=6), strict=True):
            label = "{}/{}".format(*pair) if is_fixed else signed(pair)
            widgets.button(ui, f"quick:{label}", cell, label, partial(self._apply, pair), size=15)
        for index, (key, label, row) in enumerate(
            (("power", _("Power"), power), ("toughness", _("Toughness"), toughness))
        ):
            widgets.stepper(
                ui, key, row, self._pair[index], partial(self._set, index), label=label,
                low=-MAX_STAT, high=MAX_STAT, show=str if is_fixed else "{:+}".format,
                on_press=partial(self._apply, self._pair), hint=_("Apply"), default=index == 0,
            )  # fmt: skip
        self._result(ui, result)
        reset, apply = room.cut_bottom(48)[0].columns(2, gap=12)
        label, clear = _("Back to printed"), partial(self.finish, ResetStats(self.cards))
        widgets.button(ui, "reset", reset, label, clear, icon="undo-2")
        press = partial(self._apply, self._pair)
        widgets.button(ui, "apply", apply, _("Apply"), press, "primary")

    def _result(self, ui: Ui, rect: Rect) -> None:
        for piece in self.pieces[:1]:
            stats, (power, toughness) = stats_of(self.view, piece), self._pair
            if self._mode != FIXED and stats.fixed:
                words = _("A fixed value overrides this.")
                ui.text(words, rect, 16, 600, theme.GOLD, "centre", min_size=13)
                return
            if self._mode != FIXED:
                power, toughness = stats.power + power, stats.toughness + toughness
            words = f"{stats.power}/{stats.toughness}  →  {power}/{toughness}"
            ui.text(words, rect, 28, 700, theme.GOLD, "centre", min_size=16)

    def _set(self, index: int, value: int) -> None:
        self._pair = (self._pair[0], value) if index else (value, self._pair[1])

    def _set_mode(self, mode: int) -> None:
        if mode == FIXED and self.pieces:
            self._pair = stats_of(self.view, self.pieces[0]).total
        elif self._mode == FIXED:
            self._pair = (0, 0)
        self._mode = mode

    def _apply(self, pair: Pair) -> None:
        if self._mode == FIXED:
            self.finish(FixStats(self.cards, pair))
        elif any(pair):
            self.finish(ModifyStats(self.cards, *pair, temporary=self._mode == TEMPORARY))
        else:
            self.close()


class LabelDialog(OnCards):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._text, self._colour = "", 2

    def build(self, ui: Ui) -> None:
        card, room = self.frame(ui, _("Labels"), 860, 460, icon="tag").cut_left(CARD, gap=24)
        self.draw_subject(ui, card)
        field, room = room.cut_top(48, gap=12)
        widgets.text_field(
            ui, "text", field, self._text, partial(setattr, self, "_text"), limit=MAX_LABEL,
            label=_("A new label"), on_submit=self._submit, default=True,
        )  # fmt: skip
        colours, room = room.cut_top(2 * ROW + 6, gap=16)
        swatches(ui, colours, self._colour, partial(setattr, self, "_colour"))
        foot, room = room.cut_bottom(48, gap=12)
        labels = {it.text: it.colour for piece in self.pieces for it in piece.status.labels}
        cells = [cell for row in room.rows(MAX_LABELS // 2, 6, ROW) for cell in row.columns(2, 6)]
        for (text, colour), cell in zip(labels.items(), cells, strict=False):
            remove, fill = partial(self.send, RemoveLabel(self.cards, text)), faces.PALETTE[colour]
            ui.control(f"label:{text}", cell, remove, hint=_("Remove"))
            ui.panel(cell, fill)
            cross, words = cell.inset(12, 0).cut_right(20, gap=4)
            ui.text(text, words, 16, 650, theme.ink_on(fill), min_size=13)
            ui.icon("x", *cross.centre, 18, theme.ink_on(fill))
        clear, add = foot.columns(2, gap=12)
        for key, cell, label, order in (
            ("clear", clear, _("Remove all"), RemoveLabel(self.cards)),
            ("add", add, _("Add"), self._order),
        ):
            widgets.button(
                ui, key, cell, label, partial(self.finish, order),
                "primary" if key == "add" else "quiet", disabled=self.why_not(order),
            )  # fmt: skip

    @property
    def _order(self) -> AddLabel:
        return AddLabel(self.cards, self._text, self._colour)

    def _submit(self) -> None:
        if self.shell.device.kind is DeviceKind.KEYBOARD:
            self.finish(self._order)
        else:
            self.focus("add")


class HighlightDialog(OnCards):
    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Highlight"), 560, 264, icon="highlighter")
        foot, room = body.cut_bottom(48, gap=16)
        lit = next((piece.status.highlight for piece in self.pieces), None)
        swatches(ui, room, lit, lambda colour: self.finish(Highlight(self.cards, colour)))
        label, clear = _("No highlight"), partial(self.finish, Highlight(self.cards, None))
        widgets.button(ui, "none", foot, label, clear, icon="eraser", default=lit is not None)
        ui.hint(Action.SECONDARY, label, clear)


def swatches(
    ui: Ui, room: Rect, chosen: int | None, on_pick: Callable[[int], object], rows: int = 2
) -> None:
    across = len(faces.PALETTE) // rows
    cells = [cell for row in room.rows(rows, 4) for cell in row.columns(across, 4)]
    for index, (colour, cell) in enumerate(zip(faces.PALETTE, cells, strict=True)):
        name = _(faces.COLOUR_NAMES[colour])
        ui.control(f"colour:{index}", cell, partial(on_pick, index), hint=name, radius=10)
        ui.panel(cell.inset(2), colour, 8, border=theme.LINE, border_width=1)
        if index == chosen:
            ui.icon("check", *cell.centre, 22, theme.ink_on(colour), stroke=3)
