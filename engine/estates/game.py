"""Estates, as the rails see it."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from engine.chance import Chance
from engine.estates import apply, describe, legal, sanity, secrecy, tuning, turns, winning
from engine.estates import commands as cmd
from engine.estates.bots import BOTS, UNDERSTUDIES
from engine.estates.content import Content
from engine.estates.events import Emit, Event
from engine.estates.play import Play
from engine.estates.refusals import REFUSALS
from engine.estates.state import State
from engine.rules import (
    Bot,
    Clock,
    Decision,
    Duty,
    KitLabel,
    Lineup,
    Presence,
    Refusal,
    Reply,
    Result,
    Rules,
    Seat,
)
from engine.undo import Undoing

CLOCKS = {
    "turn": Clock(12, banked=True),
    "jail": Clock(20, banked=True),
    "auction": Clock(12),
    "vote": Clock(5),
}
ANY_TIME = (cmd.Offer, cmd.Accept, cmd.Decline, cmd.Withdraw, cmd.Resign, cmd.TimeUp)
ROUTINE = frozenset({cmd.Move, cmd.EndTurn, cmd.Sell, cmd.Mortgage, cmd.Redeem, cmd.Boost})
"""These close nothing and score nothing, unless they end a round or put someone out."""


class Estates:
    id = "estates"
    players = sanity.PLAYERS
    content_type = Content
    state_type = State
    command_type: Any = cmd.Command
    event_type: Any = Event
    kit_type: Any = None
    clocks: Mapping[str, Clock] = CLOCKS
    time_up: cmd.Command | None = cmd.TimeUp()
    resign: cmd.Command = cmd.Resign()
    game_result: Callable[[State], Result | None] | None = None
    recaps: Callable[[Event], bool] | None = staticmethod(secrecy.is_public)
    has_teams = False
    plays_for_absent = True
    hears_spectators = True
    refusals: Mapping[str, str] = REFUSALS
    bots: Mapping[str, Bot[State, cmd.Command]] = BOTS
    understudies: Mapping[str, str] = UNDERSTUDIES
    reply_due: Callable[[State], Reply[cmd.Command] | None] | None = None
    adviser = "hard"
    undoing: Undoing[State, cmd.Command, Event] | None = None

    settings = staticmethod(tuning.settings)
    configure = staticmethod(tuning.configure)
    blank = staticmethod(turns.blank)
    apply = staticmethod(apply.apply)
    view = staticmethod(secrecy.view)
    redact = staticmethod(secrecy.redact)
    check_view = staticmethod(sanity.check_view)
    waiting = staticmethod(legal.waiting)
    fallback = staticmethod(legal.fallback)
    result = staticmethod(winning.result)
    describe_content = staticmethod(describe.describe_content)
    describe = staticmethod(describe.describe)
    legal = staticmethod(legal.legal)

    def label_kit(self, content: Content, kit: None, seat: Seat) -> KitLabel | None:
        return None

    def objection(self, content: Content, lineup: Lineup) -> str | None:
        return None

    def start(
        self, state: State, first: Seat | None, chance: Chance, emit: Emit, lineup: Lineup
    ) -> None:
        turns.open_game(Play(state, chance, emit), first)

    def handle(
        self, state: State, seat: Seat | None, command: cmd.Command, chance: Chance, emit: Emit
    ) -> None:
        if seat is None:
            if state.outcome is not None:
                raise Refusal("game_over")
            if not isinstance(command, cmd.TimeUp):
                raise Refusal("no_such_seat")
            emit(winning.leader_wins(state, "time"))
            return
        if code := legal.check(state, seat, command):
            raise Refusal(code)
        play = Play(state, chance, emit)
        kind, rounds, fallen = type(command), state.round, state.fallen
        # In the first turn, the deal itself may have made a winner.
        routine = kind in ROUTINE and state.turn > 0
        legal.HANDLERS[kind].carry_out(play, seat, command)
        if not routine or state.round != rounds or state.fallen != fallen:
            turns.settle(play)

    def decision(self, state: State) -> Decision:
        if state.phase in ("auction", "vote"):
            return Decision(state.decision, state.phase)
        jailed = state.phase == "before_move" and state.players[state.current].jailed
        return Decision(state.decision, "jail" if jailed else "turn")

    def answers_decision(self, command: cmd.Command) -> bool:
        return not isinstance(command, ANY_TIME)

    def duties(self, state: State, presence: Sequence[Presence]) -> Sequence[Duty[cmd.Command]]:
        return ()

    def is_hosts(self, command: cmd.Command) -> bool:
        return False

    def host_move(self, view: State) -> cmd.Command | None:
        return None

    def copy(self, state: State) -> State:
        return deepcopy(state, {id(state.content): state.content})

    def seats(self, state: State) -> int:
        return len(state.players)

    def turn(self, state: State) -> int:
        return state.turn

    def round(self, state: State) -> int:
        """A game that reaches its limit ends in the last round, not in one after it."""
        return min(state.round + 1, state.content.rules.round_limit or state.round + 1)


ESTATES: Rules[Content, State, cmd.Command, Event] = Estates()
