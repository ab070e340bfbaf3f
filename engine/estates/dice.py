"""The roll for who starts, and the dice variant: rolled moves, doubles, and jail with a fine."""

from collections.abc import Iterator

from engine.chance import Chance
from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.debt import charge
from engine.estates.jail import check_prisoner
from engine.estates.landing import advance, arrest
from engine.estates.play import Handler, Handlers, Play, check_cash, check_turn
from engine.estates.rounds import end_round_if_due
from engine.estates.state import State
from engine.rules import Seat

SIDES = 6
DOUBLES_TO_JAIL = 3


def opening_rolls(chance: Chance, players: int, first: Seat) -> Iterator[ev.OpeningRolled]:
    """A die each, and those who tie for the highest throw again, until `first` has won.

    The dice are thrown freely, then passed round the table until the winning ones are with
    `first`. As that seat was drawn evenly, every run of throws is as likely as with real dice.
    """
    throws: list[dict[Seat, int]] = []
    tied = list(range(players))
    while len(tied) > 1:
        throws.append(throw := {seat: _die(chance) for seat in tied})
        tied = [seat for seat in tied if throw[seat] == max(throw.values())]
    for throw in throws:
        rolls = tuple(throw.get((seat - first + tied[0]) % players) for seat in range(players))
        yield ev.OpeningRolled(rolls, first if throw is throws[-1] else None)


def is_double(dice: tuple[int, ...]) -> bool:
    return len(dice) > 1 and len(set(dice)) == 1


def tries_left(state: State, seat: Seat) -> int:
    """How many more times a prisoner may roll for doubles. After the last, the fine is due."""
    return state.content.rules.jail_tries - state.players[seat].tries


def roll_again_if_due(play: Play) -> None:
    state = play.state
    if state.doubles and state.phase == "after_move":
        play.emit(ev.RollsAgain(state.current))


def count_turn(play: Play, seat: Seat) -> None:
    """With no hand to run out, it is turns that make a round."""
    if play.state.content.rules.movement_dice:
        play.emit(ev.TurnCounted(seat))
        end_round_if_due(play)


def _die(chance: Chance) -> int:
    return 1 + chance.below(SIDES)


def _check_roll(state: State, seat: Seat, command: cmd.Roll) -> str | None:
    if not state.content.rules.movement_dice:
        return "dice_off"
    return check_turn(state, seat, "before_move")


def _roll(play: Play, seat: Seat, command: cmd.Roll) -> None:
    state, player = play.state, play.state.players[seat]
    dice = tuple(_die(play.chance) for _ in range(state.content.rules.movement_dice))
    streak = state.doubles + 1 if is_double(dice) and not player.jailed else 0
    play.emit(ev.Rolled(seat, dice, streak))
    if streak == DOUBLES_TO_JAIL:
        arrest(play, seat)
    elif player.jailed:
        _try_the_door(play, seat, dice)
    if not player.jailed and not player.out:
        advance(play, seat, sum(dice))
    if state.auction is None and state.outcome is None:
        play.emit(ev.MoveEnded())


def _try_the_door(play: Play, seat: Seat, dice: tuple[int, ...]) -> None:
    if is_double(dice):
        play.emit(ev.Freed(seat, "doubles"))
    elif tries_left(play.state, seat) <= 0:
        charge(play, seat, None, play.state.content.rules.jail_fine, "fine")
        if not play.state.players[seat].out:
            play.emit(ev.Freed(seat, "fine"))


def _check_fine(state: State, seat: Seat, command: cmd.PayFine) -> str | None:
    rules = state.content.rules
    if not rules.movement_dice:
        return "dice_off"
    return check_prisoner(state, seat) or check_cash(state, seat, rules.jail_fine)


def _pay_fine(play: Play, seat: Seat, command: cmd.PayFine) -> None:
    if fine := play.state.content.rules.jail_fine:
        play.emit(ev.Paid(seat, None, fine, "fine"))
    play.emit(ev.Freed(seat, "fine"))


HANDLERS: Handlers = {
    cmd.Roll: Handler(_check_roll, _roll),
    cmd.PayFine: Handler(_check_fine, _pay_fine),
}
