"""The sparring phantom: its prompt, what it has played, and how hard it plays."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, get_args

from engine.cardtable.model.content import Intensity
from engine.cardtable.model.pieces import NO_PIECE, PieceId
from engine.cardtable.model.sparring import ONE, Reaction
from engine.cardtable.sparring.odds import intensity
from engine.cardtable.sparring.prompt import AnswerPhantom, SetSparring, at_stake
from game.i18n import N_, _, number
from game.screens.cardtable.actions.dialog import BUTTON, GAP, ROW, TableDialog
from game.screens.cardtable.faces import RATIO, draw_card
from game.screens.cardtable.moments.base import Question
from game.screens.cardtable.moments.picking import pick_from
from game.ui import POP, Action, Device, DeviceKind, Dialog, Rect, Ui, theme, widgets
from game.words.cards import sparring as words
from game.words.cards.telling import card_count, listed
from game.words.cards.terms import choice_label, refusal, rule_label
from game.words.themed import name_of

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

CARD_WIDTH = 260
NAMED = 2
"""More targets than this are only counted."""
ANSWER_KEY = "A"
HINT = "sparring"
"""Its name among the hints that a player has had."""
LEVELS: tuple[Intensity, ...] = get_args(Intensity)
ANSWERS = {
    "resolve": N_("Resolved"),
    "have_answer": N_("Answered"),
    "does_not_apply": N_("Did not apply"),
}
EXPLANATION = (
    ("ghost", N_(
        "The phantom plays like an opponent with cards in hand. Now and then it counters "
        "a spell, removes a permanent or wipes the board."
    )),
    ("gauge", N_(
        "Greater threats draw more fire, most of all in the middle rounds. It has as much"
        " mana as the number of the round."
    )),
    ("scale", N_(
        "You are the judge. Let its card resolve, say that you have an answer and play "
        "it, or rule that it does not apply."
    )),
)  # fmt: skip


def _hit(reaction: Reaction) -> str:
    targets = words.targets(reaction)
    return listed(targets) if len(targets) <= NAMED else card_count(len(targets))


def what_it_does(table: CardTableScreen, reaction: Reaction) -> str:
    return _(
        words.EFFECTS[reaction.card.effect],
        name=table.names[reaction.phantom],
        card=name_of(reaction.card),
        cards=_hit(reaction),
    )


def explain_once(table: CardTableScreen) -> None:
    profile = table.shell.profile
    if profile and HINT not in (seen := profile.settings.hints_seen):
        profile.change(hints_seen=sorted({*seen, HINT}))
        table.shell.push(Explainer())


class Explainer(Dialog):
    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("How sparring works"), 680, 424, icon="ghost")
        row, body = body.cut_bottom(BUTTON, gap=12)
        for (icon, text), place in zip(EXPLANATION, body.rows(3, gap=GAP), strict=True):
            mark, lines = place.cut_left(44, gap=16)
            ui.disc(mark.cx, mark.y + 24, 22, theme.RAISED)
            ui.icon(icon, mark.cx, mark.y + 24, 22, theme.GOLD)
            ui.paragraph(_(text), lines, 17)
        widgets.button(ui, "done", row.centred(220, BUTTON), _("Got it"), self.close, "primary")


class PhantomPrompt(Question):
    def __init__(self, table: CardTableScreen, reaction: Reaction) -> None:
        super().__init__(table, table.seats[0], reaction)
        self._reaction, self._sacrifice = reaction, NO_PIECE

    def opened(self) -> None:
        if self.why_not(AnswerPhantom()):
            self.focus("stake:0")
        explain_once(self.table)

    def on_button(self, device: Device, name: str) -> bool:
        if is_answer := device.kind is DeviceKind.KEYBOARD and name == ANSWER_KEY:
            self.guarded(AnswerPhantom("have_answer"))()
        return is_answer

    def build(self, ui: Ui) -> None:
        self.guard.watch(ui)
        reaction = self._reaction
        title = _("{name} responds", name=self.table.names[reaction.phantom])
        row, body = self.frame(ui, title, 960, 540, icon="ghost").cut_bottom(BUTTON, gap=24)
        card, body = body.cut_left(CARD_WIDTH, gap=28)
        card = card.cut_top(CARD_WIDTH / RATIO)[0]
        with ui.group("reaction", card, POP):
            draw_card(ui, reaction.card.card, card)
        stake = at_stake(self.view, reaction)
        chooses = reaction.card.effect == "sacrifice" and len(stake) > 1
        effect = refusal("choose_sacrifice") if chooses else what_it_does(self.table, reaction)
        body = body.cut_top(ui.paragraph(effect, body.cut_top(76)[0], 18, 650), gap=6)[1]
        why = words.reasoning(reaction)
        body = body.cut_top(ui.paragraph(why, body, 15, colour=theme.MUTED), gap=10)[1]
        odds, body = body.cut_top(52, gap=14)
        _draw_odds(ui, odds, reaction)
        pick = self._pick if chooses else None
        pick_from(
            ui, "stake", body, stake, pick, _("Sacrifice"), picked=[self._sacrifice], mark="skull"
        )
        self._draw_answers(ui, row)
        ui.hint(Action.TERTIARY, _("How sparring works"), lambda: self.shell.push(Explainer()))
        self.table_hints(ui)

    def _draw_answers(self, ui: Ui, row: Rect) -> None:
        left, middle, right = row.columns(3, gap=12)
        dismiss = self.guarded(AnswerPhantom("does_not_apply"))
        widgets.button(ui, "does_not_apply", left, _("Doesn’t apply"), dismiss, icon="ban")
        ui.hint(Action.BACK, _("Doesn’t apply"), dismiss)
        answer, label = self.guarded(AnswerPhantom("have_answer")), _("I have an answer")
        if self.shell.device.kind is DeviceKind.PAD:
            ui.hint(Action.SECONDARY, label, answer)
        else:
            label = f"{label} ({ANSWER_KEY})"
        widgets.button(ui, "have_answer", middle, label, answer, icon="shield")
        order = AnswerPhantom("resolve", self._sacrifice)
        resolve, why_not = self.guarded(order), self.why_not(order)
        widgets.button(
            ui, "resolve", right, _("Resolve"), resolve, "primary", icon="check", disabled=why_not,
            default=True,
        )  # fmt: skip

    def _pick(self, card: PieceId) -> None:
        self._sacrifice = card
        self.guard.lift()
        self.focus("resolve")


def _draw_odds(ui: Ui, rect: Rect, reaction: Reaction) -> None:
    odds = reaction.reasoning.odds
    factors = {
        _("Base"): odds.base,
        _("Pace"): odds.pace,
        _("Intensity"): odds.intensity,
        _("Threat"): odds.weight,
    }
    for (label, value), cell in zip(factors.items(), rect.columns(4, gap=24), strict=True):
        ui.panel(cell, theme.RAISED, 8)
        name, figure = cell.inset(6, 5).cut_top(18)
        ui.text(label, name, 13, 600, theme.MUTED, "centre")
        ui.text(number(round(value / ONE, 3)), figure, 17, 700, align="centre")
        if cell.x > rect.x:
            ui.icon("x", cell.x - 12, cell.cy, 13, theme.MUTED)


class SparringDialog(TableDialog):
    def opened(self) -> None:
        self.focus(f"level:{LEVELS.index(intensity(self.view))}")

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, rule_label("sparring"), 940, 560, icon="ghost")
        levels, body = body.cut_top(BUTTON, gap=16)
        labels = [choice_label("sparring", level) for level in LEVELS]
        widgets.tabs(ui, "level", levels, labels, LEVELS.index(intensity(self.view)), self._set)
        card, body = body.cut_right(CARD_WIDTH - 20, gap=24)
        more, card = card.cut_bottom(ROW, gap=GAP)
        explain = partial(self.shell.push, Explainer())
        widgets.button(ui, "explain", more, _("How it works"), explain, "outline", icon="info")
        past = list(enumerate(self.view.sparring.past))[::-1]
        if not past:
            ui.panel(body, theme.BACKGROUND)
            ui.text(_("The phantom has played nothing yet."), body, 16, 500, theme.MUTED, "centre")
            ui.icon("ghost", *card.centre, 96, theme.LINE, stroke=1.2)
            return
        widgets.scroll_list(ui, "past", body, past, 56, partial(self._draw_past, ui))
        shown = next((it for index, it in past if ui.focused(f"past:{index}")), past[0][1])
        draw_card(ui, shown.card.card, card.cut_top(card.w / RATIO)[0])

    def _draw_past(self, ui: Ui, item: tuple[int, Reaction], rect: Rect) -> None:
        index, reaction = item
        ui.control(f"past:{index}", rect, radius=10)
        ui.panel(rect, theme.RAISED, 10)
        upper, lower = rect.inset(14, 6).rows(2)
        answer, name = upper.cut_right(150, gap=GAP)
        when, hit = lower.cut_right(100, gap=GAP)
        ink = theme.LOSS if reaction.answer == "resolve" else theme.GAIN
        ui.text(name_of(reaction.card), name, 16, 650)
        ui.text(_(ANSWERS[reaction.answer or "resolve"]), answer, 14, 650, ink, "right")
        ui.text(_hit(reaction), hit, 14, 500, theme.MUTED)
        ui.text(_("Round {n}", n=reaction.round), when, 14, 500, theme.MUTED, "right")

    def _set(self, index: int) -> None:
        if LEVELS[index] != intensity(self.view):
            self.send(SetSparring(LEVELS[index]))
            if index:
                explain_once(self.table)
