"""Leaving a game: lethal totals and their prompts, conceding, and being eliminated."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cardtable.core.checks import whose
from engine.cardtable.core.handlers import UNFINISHED, Area, Command
from engine.cardtable.core.permissions import still_in
from engine.cardtable.core.play import Play
from engine.cardtable.flow import prompts, teams, turns
from engine.cardtable.flow.trackers import holds, set_title
from engine.cardtable.model.events import Narration
from engine.cardtable.model.pieces import Place
from engine.cardtable.model.state import Blow, Cause, Damage, Method, Out, Outcome, Prompt, State
from engine.rules import Seat

METHODS: dict[Cause, Method] = {
    "life": "combat",
    "poison": "poison",
    "commander": "commander",
    "concession": "concession",
    "eliminated": "alternative",
    "expelled": "concession",
}
"""How a game is said to be won, by the cause of its last knock-out."""


class Concede(Command, tag="concede", frozen=True):
    pass


class Eliminate(Command, tag="eliminate", frozen=True):
    """Confirm a knock-out, or put a player out for a reason that the table cannot see."""

    player: Place | None = None


class StillIn(Command, tag="still_in", frozen=True):
    player: Place | None = None
    """A phantom, whom the solo player answers for."""


class LethalReached(Narration, tag="lethal_reached", frozen=True):
    player: Seat
    cause: Cause


class StayedIn(Narration, tag="stayed_in", frozen=True):
    player: Seat


class KnockedOut(Narration, tag="knocked_out", frozen=True):
    seat: Seat | None
    player: Seat
    cause: Cause
    culprit: Blow | None


class GameEnded(Narration, tag="game_ended", frozen=True):
    seat: Seat | None
    outcome: Outcome


AREA = Area(
    events=[LethalReached, StayedIn, KnockedOut, GameEnded],
    refusals={"victim_decides": "That player has 15 seconds to answer first."},
)


def lethal(state: State, seat: Seat) -> Cause | None:
    player = state.players[seat]
    if player.life <= 0:
        return "life"
    if player.poison >= state.content.options.poison_limit:
        return "poison"
    return "commander" if player.damage and _lethal_damage(state, seat) else None


def _lethal_damage(state: State, seat: Seat) -> list[Damage]:
    limit = state.content.options.commander_damage_limit
    return [cell for cell in state.players[seat].damage if cell.amount >= limit]


@AREA.settles
def _warn(play: Play, _: Command) -> None:
    state = play.state
    if state.phase != "play" or not state.content.options.lethal_warnings:
        return
    for seat in teams.remaining(state):
        cause, old = lethal(state, seat), prompts.about(state, "knock_out", seat)
        if cause is None:
            if old:
                prompts.swap(play, old, None)
            continue
        amount = len(_lethal_damage(state, seat)) if cause == "commander" else 0
        if old is None or (old.cause, old.amount) != (cause, amount):
            asked = 0 if state.players[seat].phantom else seat
            new = Prompt(prompts.new_id(state), "knock_out", seat, asked, cause, amount)
            prompts.swap(play, old, new)
            play.emit(LethalReached(seat, cause))


def knock_out(play: Play, victims: Sequence[Seat], cause: Cause | None = None) -> None:
    """Put players out together. With no `cause`, each goes out by whatever is lethal to them."""
    state = play.state
    order = 1 + max((it.out.order for it in state.players if it.out), default=0)
    for seat in victims:
        why = cause or lethal(state, seat) or "eliminated"
        culprit = _culprit(state, seat, why)
        play.set_player(seat, out=Out(why, state.turn.round, order, culprit))
        prompts.swap(play, prompts.about(state, "knock_out", seat), None)
        play.emit(KnockedOut(play.by, seat, why, culprit))
        for title in ("monarch", "initiative"):
            if holds(state, seat, title):
                set_title(play, seat, title, held=False)
    play.set_turn(extra=tuple([seat for seat in state.turn.extra if seat not in victims]))


def _culprit(state: State, seat: Seat, cause: Cause) -> Blow | None:
    if cause == "life":
        return state.players[seat].last_blow
    if cause == "commander":
        cell = max(_lethal_damage(state, seat), key=lambda it: it.amount)
        return Blow(cell.owner, state.players[cell.owner].commanders[cell.commander].name)
    return Blow(state.turn.active) if cause == "poison" and seat != state.turn.active else None


def leave(play: Play, victims: Sequence[Seat], cause: Cause | None = None) -> None:
    """Knock players out, and then end the game or move it on."""
    state = play.state
    knock_out(play, victims, cause)
    left, out = teams.remaining(state), state.players[victims[0]].out
    assert out
    if not left:
        finish(play, Outcome((), "draw"))
    elif not state.standing():
        finish(play, Outcome((), METHODS[out.cause]))
    elif set(left) <= set(winners := teams.side(state, left[0])):
        finish(play, Outcome(tuple(winners), METHODS[out.cause]))
    elif state.table.started and state.turn.active in victims:
        turns.pass_turn(play)


def finish(play: Play, outcome: Outcome) -> None:
    play.set_prompts(())
    play.set_table(outcome=outcome, paused=False)
    play.emit(GameEnded(play.by, outcome))


@AREA.handles(Concede, phases=UNFINISHED)
def _concede(play: Play, _: Concede) -> None:
    leave(play, [play.seat], "concession")


def _sharing_fate(state: State, victim: Seat) -> list[Seat]:
    """Those who share a life total go out by it, or stay in, together."""
    together = teams.life_sharers(state, victim) if lethal(state, victim) == "life" else [victim]
    return [seat for seat in together if state.players[seat].out is None]


def _check_eliminate(state: State, seat: Seat, command: Eliminate) -> str | None:
    if code := still_in(state, command.player):
        return code
    prompt = prompts.about(state, "knock_out", whose(seat, command.player))
    answering = prompt and prompt.asked != seat and prompt in prompts.running(state)
    return "victim_decides" if answering else None


@AREA.handles(Eliminate, _check_eliminate)
def _eliminate(play: Play, command: Eliminate) -> None:
    leave(play, _sharing_fate(play.state, play.whom(command.player)))


def _check_still_in(state: State, seat: Seat, command: StillIn) -> str | None:
    prompt = prompts.about(state, "knock_out", whose(seat, command.player))
    return None if prompt and prompt.asked == seat and not prompt.silenced else "no_such_prompt"


@AREA.handles(StillIn, _check_still_in)
def _still_in(play: Play, command: StillIn) -> None:
    state, victim = play.state, play.whom(command.player)
    for seat in _sharing_fate(state, victim):
        if prompt := prompts.about(state, "knock_out", seat):
            prompts.swap(play, prompt, replace(prompt, silenced=True))
    play.emit(StayedIn(victim))
