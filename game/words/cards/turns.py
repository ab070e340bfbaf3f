"""The sentences for a game's course: the deal, turns, variants, undo, knock-outs and the match."""

from collections.abc import Sequence

from engine.cardtable.actions import entering
from engine.cardtable.flow import (
    absence,
    dealing,
    knockouts,
    mulligan,
    series,
    turns,
    upkeep,
    variants,
)
from engine.cardtable.model.events import UndoStepped
from engine.cardtable.model.state import Outcome, State
from game.i18n import N_, _
from game.words.cards.telling import Teller, card_count, says, times
from game.words.cards.terms import CAUSES, METHODS, card_name, counter_name, player_name

UNDO_STEPS = {
    "undone": N_("{name} undid an action."),
    "redone": N_("{name} redid an action."),
    "asked": N_("{name} asked to undo an action."),
    "agreed": N_("{name} agreed to the undo."),
    "refused": N_("{name} refused the undo."),
    "withdrawn": N_("{name} no longer asks to undo."),
}
PLANAR_FACES = {"planeswalk": N_("planeswalk"), "chaos": N_("chaos"), "blank": N_("a blank")}
ABSENCES = {
    "away": N_("{player} is away from the table."),
    "long_away": N_("{player} is still away, so their turn can be skipped."),
    None: N_("{player} is back at the table."),
}
REMINDERS: dict[upkeep.Reminder, str] = {
    "untap": N_("Remember to untap."),
    "draw": N_("Remember to draw."),
    "rad": N_("Remember your rad counters."),
    "scheme": N_("Remember to start a scheme."),
    "monarch": N_("The monarch draws as the turn ends."),
}


def ending(view: State, outcome: Outcome, names: Sequence[str]) -> str:
    if outcome.winners:
        winners = ", ".join(player_name(view, names, seat) for seat in outcome.winners)
        said = _(
            "The game goes to {names}: {method}.", names=winners, method=_(METHODS[outcome.method])
        )
    elif outcome.method == "draw":
        said = _("The game is a draw.")
    else:
        said = _("The game is lost: {method}.", method=_(METHODS[outcome.method]))
    return f"{said} {outcome.note}".strip()


def score(view: State, wins: Sequence[int], names: Sequence[str]) -> str:
    each = (f"{player_name(view, names, seat)} {won}" for seat, won in enumerate(wins))
    return _("Match score: {score}.", score=", ".join(each))


def _dealt(t: Teller, e: dealing.Dealt) -> str:
    drawn, chosen = (
        N_("The hands are dealt. By lot, {name} starts."),
        N_("The hands are dealt. {name} starts."),
    )
    return t.say(drawn if e.by_chance else chosen, name=t.who(e.first))


def _kept(t: Teller, e: mulligan.Kept) -> str:
    own, forced = N_("{name} kept {cards}."), N_("The table kept {cards} for {name}.")
    return t.say(forced if e.automatic else own, cards=card_count(e.cards))


def _passed(t: Teller, e: turns.TurnPassed) -> str:
    if e.skipped_by is None:
        return t.say(N_("{name} passed the turn."))
    return t.say(N_("{other} skipped {name}’s turn."), other=t.who(e.skipped_by))


def _began(t: Teller, e: turns.TurnBegan) -> str:
    extra, usual = (
        N_("Round {round}: an extra turn for {name}."),
        N_("Round {round}: {name}’s turn."),
    )
    return t.say(extra if e.extra else usual)


def _queued(t: Teller, e: turns.TurnsQueued) -> str:
    if e.count < 0:
        return t.say(N_("{name} cancelled {player}’s extra turns."))
    return t.say(N_("{name} queued extra turns for {player}: {count}."))


def _drew(t: Teller, e: upkeep.TurnDrew) -> str:
    drew, empty = N_("{player} drew {cards}."), N_("{player}’s library is empty.")
    return t.say(drew if e.cards else empty, player=t.who(e.seat))


def _entered(t: Teller, e: entering.EnteredWith) -> str:
    what = times(counter_name(t.view, e.counter), e.count)
    return t.say(N_("{cards} entered with counters: {what}."), what=what)


def _rolled(t: Teller, e: variants.PlanarDieRolled) -> str:
    template = N_("{name} rolled the planar die for {cost} mana: {face}.")
    return t.say(template, face=_(PLANAR_FACES[e.face]))


def _out(t: Teller, e: knockouts.KnockedOut) -> str:
    said = t.say(N_("{player} is out: {cause}."), cause=_(CAUSES[e.cause]))
    if e.culprit is None:
        return said
    culprit = ", ".join(filter(None, [t.who(e.culprit.seat), card_name(e.culprit.source)]))
    return _("{sentence} (by {name})", sentence=said, name=culprit)


def _confirmed(t: Teller, e: series.EndingConfirmed) -> str:
    said = _("The ending is confirmed.")
    return (
        f"{said} {score(t.view, e.score, t.names)}" if t.view.content.options.best_of > 1 else said
    )


def _cut_short(t: Teller, e: series.MatchEnded) -> str:
    return f"{_('The host ended the match.')} {score(t.view, e.score, t.names)}"


ROWS = (
    says(UndoStepped, "talk", lambda t, e: t.say(UNDO_STEPS[e.step])),
    says(dealing.Dealt, "turn", _dealt),
    says(dealing.Restarted, "turn", N_("The game starts again.")),
    says(mulligan.Mulliganed, "turn", N_("{name} took mulligan number {mulligans}.")),
    says(mulligan.Kept, "turn", _kept),
    says(turns.TurnPassed, "turn", _passed),
    says(turns.TurnBegan, "turn", _began),
    says(turns.TurnsQueued, "turn", _queued),
    says(
        turns.Paused,
        "turn",
        lambda t, e: t.say(
            N_("{name} paused the game.") if e.paused else N_("{name} resumed the game.")
        ),
    ),
    says(upkeep.TurnUntapped, "card", N_("{name} untapped {cards}.")),
    says(upkeep.TurnDrew, "library", _drew),
    says(upkeep.ControlReturned, "card", N_("{name} got {cards} back.")),
    says(entering.EnteredWith, "card", _entered),
    says(variants.SchemeStarted, "table", N_("{name} set {cards} in motion.")),
    says(variants.SchemesAbandoned, "table", N_("{name} abandoned {cards}.")),
    says(variants.Planeswalked, "table", N_("The plane is now {cards}.")),
    says(variants.PlanarDieRolled, "chance", _rolled),
    says(absence.AbsenceChanged, "talk", lambda t, e: t.say(ABSENCES[e.absence])),
    says(
        knockouts.LethalReached,
        "ending",
        lambda t, e: t.say(N_("{player} may be out: {cause}."), cause=_(CAUSES[e.cause])),
    ),
    says(knockouts.StayedIn, "ending", N_("{player} is still in.")),
    says(knockouts.KnockedOut, "ending", _out),
    says(knockouts.GameEnded, "ending", lambda t, e: ending(t.view, e.outcome, t.names)),
    says(series.EndingConfirmed, "ending", _confirmed),
    says(series.Sideboarded, "ending", N_("{name} used the sideboard.")),
    says(series.ReadiedForNext, "ending", N_("{name} is ready for the next game.")),
    says(series.NextGameBegun, "turn", N_("Game {game} begins.")),
    says(series.MatchEnded, "ending", _cut_short),
)
