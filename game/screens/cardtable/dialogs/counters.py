"""The counters and keywords on some cards, beside the catalogue from which more are added."""

from functools import partial

from engine.cardtable.actions.counters import (
    MAX_COUNT,
    MAX_FACTOR,
    MAX_NAME,
    AddCounters,
    MakeCountersTemporary,
    MultiplyCounters,
    SetCounters,
    SetKeyword,
)
from engine.cardtable.core.checks import one_line
from engine.cardtable.model.cards import name_key
from engine.cardtable.model.content import Counter, CounterKind
from game.i18n import N_, _, number
from game.screens.cardtable.actions.dialog import ROW
from game.screens.cardtable.actions.rows import Call, Order
from game.screens.cardtable.dialogs.base import OnCards
from game.ui import Action, DeviceKind, Rect, Ui, theme, widgets
from game.words.cards.terms import counter_name
from game.words.themed import name_of

KINDS: dict[CounterKind, str] = {
    "common": N_("Common"),
    "keyword": N_("Keywords"),
    "power_toughness": N_("Power"),
    "mana": N_("Mana"),
    "other": N_("Others"),
}
MODES = (N_("Add"), N_("Set to"), N_("Multiply by"))
ADD, SET, MULTIPLY = range(3)
LIMITS = {ADD: (1, MAX_COUNT), SET: (0, MAX_COUNT), MULTIPLY: (2, MAX_FACTOR)}
ACROSS = 3
EDITOR = 420
LINE = 40


class CountersDialog(OnCards):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._words, self._kind = "", 0
        self._mode, self._amount, self._temporary = ADD, 1, False

    def opened(self) -> None:
        is_pad, listed = self.shell.device.kind is DeviceKind.PAD, self._listed()
        self.focus(f"counter:{listed[0].id}" if is_pad and listed else "words")

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Counters"), 1160, 656, icon="circle-plus")
        editor, room = body.cut_left(EDITOR, gap=24)
        card, editor = editor.cut_top(252, gap=8)
        self.draw_subject(ui, card)
        self._editor(ui, editor)
        field, room = room.cut_top(ROW, gap=8)
        widgets.text_field(
            ui, "words", field, self._words, partial(setattr, self, "_words"), limit=MAX_NAME,
            placeholder=_("Search, or name your own"), on_submit=self._submit,
        )  # fmt: skip
        bar, room = room.cut_top(ROW, gap=12)
        widgets.tabs(ui, "kind", bar, [_(it) for it in KINDS.values()], self._kind, self._shelve)
        foot, room = room.cut_bottom(2 * ROW + 8, gap=12)
        listed = self._listed()
        rows = [listed[at : at + ACROSS] for at in range(0, len(listed), ACROSS)]
        key = f"catalogue:{self._kind}:{self._words}"
        widgets.scroll_list(ui, key, room, rows, ROW, partial(self._chips, ui), gap=6)
        self._options(ui, foot)

    def _listed(self) -> list[Counter]:
        """A search covers every tab, and ends with the words themselves."""
        counters, kind = self.view.content.counters, list(KINDS)[self._kind]
        if not (wanted := name_key(self._words)):
            listed = [it for it in counters if it.kind == kind]
            return sorted(listed, key=lambda it: name_key(name_of(it)) if kind == "other" else "")
        names = {it: (name_key(name_of(it)), name_key(it.name)) for it in counters}
        found = [it for it in counters if any(wanted in name for name in names[it])]
        found.sort(key=lambda it: (wanted not in names[it], not names[it][0].startswith(wanted)))
        if not (found and wanted in names[found[0]]) and (own := one_line(self._words)):
            found = [it for it in found if it.id != own]
            found.append(Counter(own, own, "keyword" if kind == "keyword" else "other", icon="pen"))
        return found

    def _chips(self, ui: Ui, counters: list[Counter], row: Rect) -> None:
        for counter, cell in zip(counters, row.columns(ACROSS, gap=6), strict=False):
            widgets.button(
                ui, f"counter:{counter.id}", cell, counter_name(self.view, counter.id),
                partial(self.send, self._order(counter)),
                icon=counter.icon or None, size=15, hint=_(MODES[self._mode]),
            )  # fmt: skip

    def _options(self, ui: Ui, room: Rect) -> None:
        upper, lower = room.rows(2, gap=8)
        amount, modes = upper.cut_right(180, gap=8)
        labels, (low, high) = [_(it) for it in MODES], LIMITS[self._mode]
        widgets.tabs(ui, "mode", modes, labels, self._mode, self._set_mode, shoulders=False)
        change = partial(setattr, self, "_amount")
        widgets.stepper(ui, "amount", amount, self._amount, change, low=low, high=high)
        ui.bind(Action.LEFT_TRIGGER, partial(change, max(low, self._amount - 1)))
        ui.hint(Action.RIGHT_TRIGGER, _("More"), partial(change, min(high, self._amount + 1)))
        done, switch = lower.cut_right(180, gap=8)
        label, time = _("Until end of turn"), partial(setattr, self, "_temporary")
        widgets.toggle(ui, "temporary", switch, label, self._temporary, time)
        ui.hint(Action.TERTIARY, label, partial(time, not self._temporary))
        widgets.button(ui, "done", done, _("Done"), self.close, "primary")

    def _editor(self, ui: Ui, room: Rect) -> None:
        statuses = [piece.status for piece in self.pieces]
        counts: dict[tuple[str, bool], list[int]] = {}
        for counter in (it for status in statuses for it in status.counters):
            counts.setdefault((counter.name, counter.temporary), []).append(counter.count)
        keywords = dict.fromkeys(it for status in statuses for it in status.keywords)
        lines = [*counts.items(), *(((it.name, it.temporary), []) for it in keywords)]
        foot, room = room.cut_bottom(ROW, gap=8)
        ui.panel(room, theme.BACKGROUND)
        if not lines:
            ui.text(_("No counters yet"), room, 15, 500, theme.MUTED, "centre")
        widgets.scroll_list(
            ui, "held", room.inset(6), lines, LINE, lambda it, row: self._line(ui, row, *it), gap=4
        )
        factor = self._amount if self._mode == MULTIPLY else 2
        every = MultiplyCounters(self.cards, factor=factor)
        widgets.button(
            ui, "multiply", foot, _("Multiply all by {n}", n=factor), partial(self.send, every),
            "outline", disabled=self.why_not(every),
        )  # fmt: skip

    def _line(self, ui: Ui, row: Rect, kind: tuple[str, bool], counts: list[int]) -> None:
        """A keyword has no counts."""
        (name, temporary), cards = kind, self.cards
        key = f"{'held' if counts else 'keyword'}:{name}:{int(temporary)}"

        def button(part: str, icon: str, hint: str, order: Order, lit: bool = False) -> None:
            nonlocal row
            cell, row = row.cut_right(LINE, gap=4)
            press = partial(self.send, order)
            widgets.icon_button(
                ui, f"{key}:{part}", cell, icon, hint, press, "primary" if lit else "quiet"
            )

        remove = (
            SetCounters(cards, name, 0, temporary) if counts else SetKeyword(cards, name, False)
        )
        timing = MakeCountersTemporary if counts else partial(SetKeyword, on=True)
        hint = _("Make it last") if temporary else _("Until end of turn")
        button("remove", "trash-2", _("Remove"), remove)
        button("time", "clock", hint, timing(cards, name, temporary=not temporary), temporary)
        if counts:
            button("more", "plus", _("More"), AddCounters(cards, name, 1, temporary))
            figure, row = row.cut_right(64, gap=4)
            span = "–".join(map(number, sorted({min(counts), max(counts)})))
            ui.text(span, figure, 18, 700, align="centre", min_size=13)
            button("less", "minus", _("Fewer"), AddCounters(cards, name, -1, temporary))
        ui.text(counter_name(self.view, name), row.inset(8, 0), 16, 600, min_size=13)

    def _order(self, counter: Counter) -> Order:
        cards, name, amount = self.cards, counter.id, self._amount
        if counter.kind == "keyword":
            return SetKeyword(cards, name, temporary=self._temporary)
        if self._mode == MULTIPLY:
            return MultiplyCounters(cards, name, amount)
        return (AddCounters if self._mode == ADD else SetCounters)(
            cards, name, amount, self._temporary
        )

    def _submit(self) -> None:
        """Enter takes the best match and closes. The pad's keyboard only searches."""
        for best in self._listed()[:1]:
            if self.shell.device.kind is DeviceKind.KEYBOARD:
                self.finish(self._order(best))
            else:
                self.focus(f"counter:{best.id}")

    def _shelve(self, index: int) -> None:
        self._kind, self._words = index, ""

    def _set_mode(self, mode: int) -> None:
        low, high = LIMITS[mode]
        self._mode, self._amount = mode, max(low, min(high, self._amount))
