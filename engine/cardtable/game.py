"""The Card Table, as the rails see it."""

from collections.abc import Callable, Mapping
from typing import Any, Union, get_args

from engine.cardtable import catalogue
from engine.cardtable.bots import BOTS, clash
from engine.cardtable.contract import apply, describe, legal, sanity, secrecy, tuning
from engine.cardtable.contract.undoing import CardUndoing
from engine.cardtable.core.handlers import Command
from engine.cardtable.core.play import Play
from engine.cardtable.decks import kit
from engine.cardtable.flow import absence, dealing, decisions, knockouts, series, teams
from engine.cardtable.model.content import Content
from engine.cardtable.model.events import Event, is_narration
from engine.cardtable.model.pieces import MAX_PLAYERS
from engine.cardtable.model.state import State, copy, empty_table
from engine.chance import Chance
from engine.plain import plain
from engine.rules import (
    Bot,
    Clock,
    Lineup,
    Refusal,
    Reply,
    Result,
    Rules,
    Seat,
    rule_values,
)
from engine.undo import UndoCommand, Undoing

Emit = Callable[[Event], None]


class CardTable:
    id = "cards"
    players = range(1, MAX_PLAYERS + 1)
    content_type = Content
    state_type = State
    command_type: Any = Union[(*catalogue.HANDLERS, *get_args(UndoCommand))]
    event_type: Any = Union[(*apply.CHANGES, *catalogue.NARRATIONS)]
    kit_type: Any = kit.Kit
    clocks: Mapping[str, Clock] = {"turn": Clock(0), "mulligan": Clock(0)}
    """Off, unless the host sets them."""
    time_up: Command | None = None
    resign: Command = knockouts.Concede()
    game_result: Callable[[State], Result | None] | None = staticmethod(series.game_result)
    recaps: Callable[[Event], bool] | None = staticmethod(is_narration)
    has_teams = True
    plays_for_absent = False
    hears_spectators = False
    refusals: Mapping[str, str] = catalogue.REFUSALS
    bots: Mapping[str, Bot[State, Command]] = BOTS
    understudies: Mapping[str, str] = {}
    undoing: Undoing[State, Command, Event] | None = CardUndoing()
    reply_due: Callable[[State], Reply[Command] | None] | None = staticmethod(clash.reply_due)
    adviser = "normal"

    settings = staticmethod(tuning.settings)
    configure = staticmethod(tuning.configure)
    label_kit = staticmethod(kit.label)
    objection = staticmethod(teams.objection)
    decision = staticmethod(decisions.decision)
    answers_decision = staticmethod(decisions.answers_decision)
    fallback = staticmethod(decisions.fallback)
    waiting = staticmethod(decisions.waiting)
    duties = staticmethod(absence.duties)
    is_hosts = staticmethod(series.is_hosts)
    host_move = staticmethod(series.host_move)
    result = staticmethod(series.result)
    apply = staticmethod(apply.apply)
    copy = staticmethod(copy)
    view = staticmethod(secrecy.view)
    redact = staticmethod(secrecy.redact)

    def blank(self, content: Content, players: int) -> State:
        return empty_table(content, players, content.options.phantoms if players == 1 else 0)

    def start(
        self, state: State, first: Seat | None, chance: Chance, emit: Emit, lineup: Lineup
    ) -> None:
        dealing.start(Play(state, None, chance, emit), first, lineup)

    def handle(
        self, state: State, seat: Seat | None, command: Command, chance: Chance, emit: Emit
    ) -> None:
        if code := catalogue.check(state, seat, command):
            raise Refusal(code)
        catalogue.carry_out(Play(state, seat, chance, emit), command)

    def seats(self, state: State) -> int:
        return state.seats

    def turn(self, state: State) -> int:
        return state.turn.number

    def round(self, state: State) -> int:
        return state.turn.round

    def describe_content(self, state: State) -> dict[str, object]:
        rules = rule_values(self.settings(state.content))
        return {"rules": rules, "format": plain(state.content.format)}

    def describe(self, state: State) -> dict[str, object]:
        return describe.describe(state, self.waiting(state))

    check_view = staticmethod(sanity.check_view)
    legal = staticmethod(legal.legal)


CARDS: Rules[Content, State, Command, Event] = CardTable()
