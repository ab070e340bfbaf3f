"""The actions on players, turns, chance and the game as a whole."""

from functools import partial

from engine.cardtable.actions.dice import FlipCoins, RollDice
from engine.cardtable.flow import prompts
from engine.cardtable.flow.absence import SkipTurn
from engine.cardtable.flow.choices import ChooseSecretly, RevealChoices
from engine.cardtable.flow.commander import CommanderDamage, SetCasts, WaiveTax
from engine.cardtable.flow.dealing import Restart
from engine.cardtable.flow.endings import EndGame
from engine.cardtable.flow.knockouts import Concede, Eliminate
from engine.cardtable.flow.life import MAX_TOTAL, ChangeLife, Credit, Drain, SetLife
from engine.cardtable.flow.trackers import (
    ChangePoison,
    ChangeTracker,
    SetDaytime,
    SetTitle,
    Title,
    holds,
)
from engine.cardtable.flow.turns import CancelTurns, Pause, QueueTurns
from engine.cardtable.flow.variants import AbandonSchemes, Planeswalk, RollPlanarDie, StartScheme
from engine.cardtable.model.state import Prompt
from engine.cardtable.sparring.prompt import SetSparring
from engine.undo import AnswerUndo
from game.i18n import N_, _
from game.screens.cardtable.actions.asking import ask_number
from game.screens.cardtable.actions.rows import Call, Row, opens
from game.screens.cardtable.moments import ending, totals
from game.screens.cardtable.moments.answers import CreditDialog, suspects
from game.screens.cardtable.moments.choices import SecretChoice
from game.screens.cardtable.moments.commander import CommanderGrid, commanders
from game.screens.cardtable.moments.dice import style_of
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.moments.roller import Roller
from game.screens.cardtable.moments.sparring import SparringDialog
from game.words.cards.terms import refusal


def _set_life(call: Call) -> None:
    def send(life: int) -> None:
        if life != call.view.players[call.player].life:
            call.send(SetLife(life, call.player))

    life = call.view.players[call.player].life
    ask_number(call, _("Set life"), send, value=life, low=-MAX_TOTAL, high=MAX_TOTAL)


def _title(title: Title, icon: str, take: str, lose: str) -> Row:
    def is_held(call: Call) -> bool:
        return holds(call.view, call.player, title)

    return Row(
        title, take, icon, "player", lambda c: SetTitle(title, c.player, not is_held(c)),
        title=lambda c: _(lose if is_held(c) else take), group="titles",
    )  # fmt: skip


def _credit_prompt(call: Call) -> Prompt | None:
    ours = (
        it for it in prompts.running(call.view) if it.kind == "credit" and it.asked == call.seat
    )
    return next((it for it in ours if suspects(call.view, it)), None)


def _credit(call: Call) -> None:
    if prompt := _credit_prompt(call):
        call.open(CreditDialog(call, prompt))


def _why_no_restart(call: Call) -> str | None:
    if call.view.phase == "over":
        return call.objection(Restart())
    may = call.view.table.one_device or call.table.mirror.is_host
    return None if may else refusal("host_restarts")


def _can_respond(call: Call) -> bool:
    handover = call.table.part(Handover)
    return handover.is_shared and call.view.phase == "play" and bool(handover.responders)


def _has_planes(call: Call) -> bool:
    return bool(call.view.ids("plane") or call.view.ids("plane_deck"))


def _roll(sides: int, call: Call) -> RollDice:
    return RollDice(sides, 1, style_of(call.table.shell))


ROWS = [
    Row("player", N_("Life and trackers…"), "heart-pulse", "player", run=opens(totals.PlayerDialog),
        sends=(ChangeLife, ChangePoison, ChangeTracker, SetTitle, SetDaytime), rank=10),
    Row("set_life", N_("Set life…"), "heart", "player", lambda c: ChangeLife(1, c.player),
        _set_life, (SetLife,), rank=12),
    Row("poison", N_("One more poison"), "biohazard", "player",
        lambda c: ChangePoison(1, c.player), rank=14),
    _title("monarch", "crown", N_("Become the monarch"), N_("Stop being the monarch")),
    _title("initiative", "castle", N_("Take the initiative"), N_("Lose the initiative")),
    _title("blessing", "landmark", N_("Get the city’s blessing"), N_("Lose the city’s blessing")),
    Row("extra_turn", N_("Queue an extra turn"), "repeat", "player",
        lambda c: QueueTurns(1, c.player), when=lambda c: c.player < c.view.seats, group="turn"),
    Row("cancel_turns", N_("Cancel extra turns"), "repeat-2", "player",
        lambda c: CancelTurns(c.player), when=lambda c: c.player in c.view.turn.extra,
        group="turn"),
    Row("eliminate", N_("Eliminate…"), "skull", "player", lambda c: Eliminate(c.player),
        lambda c: ending.ask_to_eliminate(c, c.player), (Eliminate,), rank=90),

    Row("life_all", N_("Life for everyone…"), "users-round", "table", lambda c: ChangeLife(1),
        opens(totals.LifeForMany, totals.EVERYONE), (ChangeLife,), group="life"),
    Row("life_opponents", N_("Life for all opponents…"), "heart-crack", "table", lambda c: Drain(),
        opens(totals.LifeForMany, totals.OPPONENTS), (ChangeLife,), group="life"),
    Row("drain", N_("Drain…"), "droplet", "table", lambda c: Drain(),
        opens(totals.LifeForMany, totals.DRAIN), (Drain,), group="life"),
    Row("extort", N_("Extort"), "droplets", "table", lambda c: Drain(), group="life"),
    Row("commander_damage", N_("Commander damage and tax…"), "swords", "table",
        run=opens(CommanderGrid), sends=(CommanderDamage, SetCasts, WaiveTax),
        when=lambda c: bool(commanders(c.view)), group="life"),
    Row("daytime", N_("Day or night"), "sun-moon", "table",
        lambda c: SetDaytime("night" if c.view.table.daytime == "day" else "day"), group="life",
        title=lambda c: _("Make it night") if c.view.table.daytime == "day" else _("Make it day")),
    Row("credit", N_("Credit a card…"), "swords", "table", run=_credit, sends=(Credit,),
        when=lambda c: _credit_prompt(c) is not None, rank=5),

    Row("dice", N_("Dice and coins…"), "dices", "table", lambda c: RollDice(), opens(Roller),
        (RollDice, FlipCoins), group="dice", rank=10),
    Row("d6", N_("Roll a d6"), "dice-5", "table", partial(_roll, 6), group="dice"),
    Row("d20", N_("Roll a d20"), "hexagon", "table", partial(_roll, 20), group="dice"),
    Row("coin", N_("Flip a coin"), "coins", "table",
        lambda c: FlipCoins(style=style_of(c.table.shell)), group="dice"),
    Row("secret_choice", N_("Make a secret choice…"), "lock", "table",
        lambda c: ChooseSecretly(number=0), opens(SecretChoice), (ChooseSecretly,),
        group="secret"),
    Row("reveal_choices", N_("Reveal the secret choices"), "lock-open", "table",
        lambda c: RevealChoices(), when=lambda c: any(it.choice_kind for it in c.view.players),
        group="secret"),

    Row("planar_die", N_("Roll the planar die"), "dices", "plane", lambda c: RollPlanarDie(),
        when=_has_planes),
    Row("planeswalk", N_("Planeswalk"), "orbit", "plane", lambda c: Planeswalk(), when=_has_planes),
    Row("start_scheme", N_("Start a scheme"), "drama", "scheme_deck", lambda c: StartScheme(),
        when=lambda c: c.seat == c.view.table.archenemy),
    Row("abandon_scheme", N_("Abandon"), "arrow-down-to-line", "card",
        lambda c: AbandonSchemes(c.cards), within=("schemes",), rank=5),

    Row("respond", N_("Respond"), "zap", "table", run=lambda c: c.table.part(Handover).respond(),
        keys=("Shift+R",), when=_can_respond, rank=8),
    Row("back_to_turn", N_("Back to the turn"), "undo-2", "table",
        run=lambda c: c.table.part(Handover).back_to_turn(),
        when=lambda c: c.table.part(Handover).responder is not None, rank=6),
    Row("skip_turn", N_("Skip their turn"), "skip-forward", "table", lambda c: SkipTurn(),
        when=lambda c: c.view.attendance[c.view.turn.active].absence is not None, rank=6),
    Row("withdraw_undo", N_("Stop asking to undo"), "x", "table", lambda c: AnswerUndo(agree=False),
        when=lambda c: bool(c.view.undo.agreed) and c.view.undo.seat == c.seat, rank=6),

    Row("pause_game", N_("Pause the game"), "pause", "table",
        lambda c: Pause(not c.view.table.paused), group="game", rank=10,
        title=lambda c: _("Resume the game") if c.view.table.paused else _("Pause the game")),
    Row("sparring", N_("Sparring…"), "ghost", "table", run=opens(SparringDialog),
        sends=(SetSparring,), when=lambda c: c.view.seats == 1, group="game"),
    Row("restart", N_("Restart…"), "rotate-ccw", "table", run=opens(ending.RestartDialog),
        sends=(Restart,), why_not=_why_no_restart, group="game", rank=70),
    Row("end", N_("End the game…"), "flag", "table", lambda c: EndGame(), opens(ending.EndDialog),
        (EndGame,), group="game", rank=72),
    Row("concede", N_("Concede…"), "flag-off", "table", lambda c: Concede(),
        ending.ask_to_concede, (Concede,), group="game", rank=74),
]  # fmt: skip
