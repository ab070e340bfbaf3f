"""`parlour referee`: the rules over a pipe. Each line of JSON is answered with one."""

import argparse
import secrets
import sys
from random import Random
from typing import Any, Generic

from msgspec import Struct

from engine.chance import SEED_BYTES, seed_from_number
from engine.match import Match
from engine.plain import plain
from engine.rules import SPECTATOR, AnyRules, Command, Entrant, Lineup, Refusal, Seat
from game.cli import console
from game.cli.console import Failure
from game.cli.content import add_game, add_players, without_table
from game.cli.lines import Rejected, decode
from game.cli.play import own_deck
from game.scripting.assignments import sort_assignments


class Request(Struct, Generic[Command], frozen=True):
    """A seat, and one of the other three."""

    seat: Seat | None = None
    command: Command | None = None
    suggest: str | None = None
    view: bool = False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add_players(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same game")
    parser.add_argument("--first", type=int, metavar="SEAT", help="who starts (default: drawn)")
    parser.add_argument(
        "--deck",
        action="append",
        default=[],
        metavar="FILE",
        help="a deck's file or name; repeat it for each seat in turn (default: starter decks)",
    )


def run(options: argparse.Namespace) -> int:
    rules, content = without_table(options)
    if options.first is not None and options.first not in range(options.players):
        raise Failure(f"--first is a seat from 0 to {options.players - 1}, not {options.first}")
    given = options.seed is not None
    seed = seed_from_number(options.seed) if given else secrets.token_bytes(SEED_BYTES)
    match = Match(rules, content, options.players, seed)
    match.start(options.first, _lineup(options, rules, content))
    referee = Referee(match)
    console.say_json({"state": rules.describe(match.state)})
    for line in console.read_lines(sys.stdin.buffer):
        console.say_json(referee.answer(line))
    return 0


def _lineup(options: argparse.Namespace, rules: AnyRules, content: object) -> Lineup:
    """As at a table, teams are filled in turn and a deck must suit the format."""
    if len(options.deck) > options.players:
        raise Failure(f"--deck: there are {options.players} seats, and {len(options.deck)} decks")
    kits: list[Any] = [own_deck.fitting_kit(ref, content) for ref in options.deck]
    kits += [None] * (options.players - len(kits))
    teams = sort_assignments(rules, rules.settings(content), options.set).teams
    lineup = Lineup(
        tuple(Entrant("", seat % teams if teams else None, kit) for seat, kit in enumerate(kits))
    )
    if code := rules.objection(content, lineup):
        raise Failure(rules.refusals[code])
    return lineup


class Referee:
    """Answers requests about one match."""

    def __init__(self, match: Match[Any, Any, Any, Any]) -> None:
        self._match = match
        self._rules = match.rules
        self._random = Random(match.seed)
        self._request_type = Request[match.rules.command_type]  # type: ignore[name-defined]

    def answer(self, line: str | None) -> dict[str, object]:
        try:
            return self._serve(decode(line, self._request_type))
        except Rejected as rejected:
            return {"refused": rejected.code, "message": str(rejected)}
        except Refusal as refusal:
            return {"refused": refusal.code, "message": self._rules.refusals[refusal.code]}

    def _serve(self, request: Request[object]) -> dict[str, object]:
        match, seat = self._match, request.seat
        if sum((request.command is not None, request.suggest is not None, request.view)) != 1:
            raise Rejected("malformed", "A request has one of `command`, `suggest` and `view`.")
        if seat is not None and seat not in range(match.players):
            raise Rejected("no_such_seat", f"Seats count from 0 to {match.players - 1}.")
        if request.view:
            viewer = SPECTATOR if seat is None else frozenset({seat})
            return {"view": self._rules.describe(match.view(viewer))}
        if request.suggest is not None:
            return {"command": plain(self._suggest(seat, request.suggest))}
        entry = match.play(seat, request.command)
        return {"events": plain(entry.events), "state": self._rules.describe(match.state)}

    def _suggest(self, seat: Seat | None, name: str) -> object:
        bots = self._rules.bots
        if name not in bots:
            raise Rejected("no_such_bot", f"The bots are {', '.join(bots)}.")
        if self._rules.result(self._match.state):
            return None
        if seat is None:
            return self._rules.host_move(self._match.view(SPECTATOR))
        return bots[name](self._match.view(frozenset({seat})), seat, self._random)
