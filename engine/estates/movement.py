"""Playing a movement card."""

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.landing import advance
from engine.estates.play import Handler, Handlers, Play, check_turn
from engine.estates.rounds import end_round_if_due
from engine.estates.state import Player, State
from engine.rules import Seat


def playable(player: Player) -> tuple[int, ...]:
    """The cards to choose from: the hand, or the next step of a Legal Route."""
    return player.route[:1] or player.hand


def play_card(play: Play, seat: Seat, value: int) -> None:
    state = play.state
    play.emit(ev.CardPlayed(seat, value))
    if not playable(state.players[seat]):
        play.emit(ev.HandRefilled(seat))
        end_round_if_due(play)
    advance(play, seat, value)
    if state.auction is None and state.outcome is None:
        play.emit(ev.MoveEnded())


def _check(state: State, seat: Seat, command: cmd.Move) -> str | None:
    if state.content.rules.movement_dice:
        return "dice_on"
    if refusal := check_turn(state, seat, "before_move"):
        return refusal
    if state.players[seat].jailed:
        return "in_jail"
    return None if command.value in playable(state.players[seat]) else "card_not_playable"


def _move(play: Play, seat: Seat, command: cmd.Move) -> None:
    play_card(play, seat, command.value)


HANDLERS: Handlers = {cmd.Move: Handler(_check, _move)}
