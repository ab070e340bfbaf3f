"""A game imagined from one seat's view, in which a bot tries things out by the real rules."""

from collections.abc import Iterable
from copy import copy
from functools import partial
from random import Random

from engine.chance import Chance
from engine.estates import commands as cmd
from engine.estates import legal, secrecy, turns
from engine.estates.apply import apply
from engine.estates.bots import normal
from engine.estates.play import Play
from engine.estates.state import Secrets, State
from engine.rules import Seat


class Sandbox:
    """The decks, dice and later forecasts are made up from the turn's number and the `world`.

    So two plans tried in one world meet the same luck, and no true secret can sway a choice.
    """

    def __init__(self, view: State, world: int = 0) -> None:
        self.state = state = secrecy.view(view, frozenset())
        self._seed = f"{view.turn} {world}".encode()
        self._emit = partial(apply, state)
        self.commands = 0
        state.secrets = Secrets({})

    def play(self, seat: Seat, command: cmd.Command) -> bool:
        """Carry out a command, unless the rules refuse it."""
        state = self.state
        self.commands += 1
        if legal.check(state, seat, command):
            return False
        if state.secrets and not state.secrets.decks and state.phase == "before_move":
            state.secrets.decks = {
                deck: self._shuffled(len(state.content.deck(deck))) for deck in turns.DECKS
            }
        play = Play(state, Chance(self._seed, state.decision), self._emit)
        legal.HANDLERS[type(command)].carry_out(play, seat, command)
        turns.settle(play)
        return True

    def play_all(self, seat: Seat, plan: Iterable[cmd.Command]) -> bool:
        return all(self.play(seat, command) for command in plan)

    def play_on(self, until_turn: int, most_commands: int) -> None:
        """Let `normal` play every seat."""
        state, turn = self.state, None
        while state.turn < until_turn and self.commands < most_commands and not state.outcome:
            if turn != state.turn:
                turn, rng = state.turn, Random(self._seed + state.turn.to_bytes(8))
            seat = state.offers[0].to if state.offers else legal.waiting(state)[0]
            command = normal.choose(state, seat, rng)
            if command is None or not self.play(seat, command):
                self.play(seat, legal.fallback(state, seat))

    def _shuffled(self, count: int) -> list[int]:
        return Random(self._seed).sample(range(count), count)


def sketch(view: State) -> State:
    """A copy whose cash and estates may be changed by hand."""
    state = copy(view)
    state.players, state.estates = [copy(player) for player in view.players], dict(view.estates)
    return state
