"""Short questions: whether a player is out, what did it, and whether an undo is agreed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.flow import prompts, teams
from engine.cardtable.flow.knockouts import Eliminate, StillIn
from engine.cardtable.flow.life import Credit
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import Arrow, Piece, PieceId
from engine.cardtable.model.reading import is_land
from engine.cardtable.model.state import Prompt, State
from engine.rules import Seat
from engine.undo import AnswerUndo
from game.i18n import _, number
from game.screens.cardtable.actions.dialog import BUTTON, TableDialog
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.moments.base import Question
from game.screens.cardtable.moments.picking import pick_from
from game.ui import Action, Ui, theme, widgets
from game.words.cards.log import tell
from game.words.cards.terms import card_name

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

LETHAL_ICONS = {"life": "heart-crack", "poison": "biohazard", "commander": "swords"}
MAX_SUSPECTS = 24
RECENT_SPELLS = 3


class KnockOut(Question):
    def __init__(self, table: CardTableScreen, prompt: Prompt) -> None:
        super().__init__(table, prompt.asked, prompt.id)
        self._prompt = prompt

    def opened(self) -> None:
        self.table.rumble(self.seat)

    def build(self, ui: Ui) -> None:
        table, victim = self.table, self._prompt.victim
        title = _("Are you out?")
        if self._prompt.cause == "life" and len(teams.life_sharers(self.view, victim)) > 1:
            title = _("Is your team out?")
        elif table.seats != (victim,):
            title = _("Is {name} out?", name=table.names[victim])
        row, body = self.frame(ui, title, 560, 292, icon="skull").cut_bottom(BUTTON, gap=20)
        badge, words = body.cut_left(120, gap=20)
        total, cause = self._cause()
        ui.panel(badge, theme.mix(theme.PANEL, theme.LOSS, 0.18), 12)
        mark, figure = badge.inset(8, 14).cut_top(32)
        ui.icon(LETHAL_ICONS[self._prompt.cause], *mark.centre, 28, theme.LOSS)
        ui.text(number(total), figure, 44, 800, theme.LOSS, "centre", min_size=13)
        rest = words.cut_top(ui.paragraph(cause, words, 17, 650), gap=8)[1]
        advice = _(
            "If a card says otherwise, play on. The table asks again when the cause changes."
        )
        ui.paragraph(advice, rest, 15, colour=theme.MUTED)
        stay, out = row.columns(2, gap=12)
        still_in, leave = self.guarded(StillIn(victim)), self.guarded(Eliminate(victim))
        widgets.button(ui, "still_in", stay, _("Still in"), still_in, icon="heart", default=True)
        widgets.button(ui, "out", out, _("Knocked out"), leave, "danger", icon="skull")
        ui.hint(Action.BACK, _("Still in"), still_in)
        self.table_hints(ui)

    def _cause(self) -> tuple[int, str]:
        player = self.view.players[self._prompt.victim]
        if self._prompt.cause == "poison":
            return player.poison, _("This much poison is lethal.")
        if self._prompt.cause == "commander" and player.damage:
            worst = max(player.damage, key=lambda cell: cell.amount)
            name = card_name(self.view.players[worst.owner].commanders[worst.commander].name)
            return worst.amount, _("This much damage from {commander} is lethal.", commander=name)
        return player.life, _("No life is left.")


class UndoVote(Question):
    def __init__(self, table: CardTableScreen, seat: Seat, action: Narration | None) -> None:
        """`action` is what would be taken back, if this device saw it."""
        super().__init__(table, seat, table.view.undo.entry)
        self._action = action

    def build(self, ui: Ui) -> None:
        table, undo = self.table, self.view.undo
        title = _("{name} asks to undo", name=table.names[undo.seat or 0])
        row, body = self.frame(
            ui, title, 560, 312 if self._action else 268, icon="undo-2"
        ).cut_bottom(BUTTON, gap=16)
        votes, words = body.cut_bottom(28, gap=8)
        if self._action and (told := tell(self.view, self._action, table.names)):
            words = words.cut_top(ui.paragraph(told.text, words.cut_top(48)[0], 17, 650), gap=8)[1]
        why = _("Their last action used chance or showed a card, so everyone must agree.")
        ui.paragraph(why, words, 17, colour=theme.MUTED)
        voters = self.view.standing()
        for seat, cell in zip(voters, votes.columns(len(voters), 12, 36), strict=True):
            widgets.seat_token(ui, table.colours[seat], cell.x + 14, cell.cy, 14, rim=False)
            if seat in undo.agreed:
                ui.disc(cell.x + 28, cell.cy + 8, 8, theme.GAIN, border=theme.PANEL)
                ui.icon("check", cell.x + 28, cell.cy + 8, 11, theme.INK, stroke=3.5)
        if table.couch.is_shared:
            asked = _("{name} answers", name=table.names[self.seat])
            ui.text(asked, votes.cut_left(48 * len(voters))[1], 15, 650, align="right", min_size=13)
        no, yes = row.columns(2, gap=12)
        refuse, agree = self.guarded(AnswerUndo(agree=False)), self.guarded(AnswerUndo())
        widgets.button(ui, "refuse", no, _("Refuse"), refuse, icon="x")
        widgets.button(ui, "agree", yes, _("Agree"), agree, "primary", icon="check", default=True)
        ui.hint(Action.BACK, _("Refuse"), refuse)
        self.table_hints(ui)


def suspects(view: State, prompt: Prompt) -> list[Piece]:
    """The likeliest sources first, each name once: attackers, spells, and then permanents."""
    arrows = [it for it in view.marks.values() if isinstance(it, Arrow)]
    aimed = [view.pieces[it.source] for it in arrows if it.player == prompt.victim]
    spells = [*view.at("stack")[::-1], *view.at("graveyard", prompt.asked)[::-1][:RECENT_SPELLS]]
    board = view.at("battlefield", prompt.asked)
    board.sort(key=lambda it: (is_land(it), not it.status.tapped))
    named: dict[str, Piece] = {}
    for piece in (*aimed, *spells, *board):
        if piece.up:
            named.setdefault(piece.up.name, piece)
    return list(named.values())[:MAX_SUSPECTS]


class CreditDialog(TableDialog):
    def __init__(self, call: Call, prompt: Prompt) -> None:
        super().__init__(call)
        self._prompt = prompt

    @property
    def is_moot(self) -> bool:
        return self._prompt not in prompts.running(self.view)

    def build(self, ui: Ui) -> None:
        victim, cards = self._prompt.victim, suspects(self.view, self._prompt)
        title = _(
            "What cost {name} {n} life?", name=self.table.names[victim], n=self._prompt.amount
        )
        body = self.frame(ui, title, 1000, 380 if len(cards) <= 6 else 560, icon="swords")
        pick_from(ui, "source", body, cards, self._credit, _("Credit this card"))

    def _credit(self, card: PieceId) -> None:
        self.finish(Credit(self._prompt.victim, card))
