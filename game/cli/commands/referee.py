"""`parlour referee`: the rules over a pipe. Each line of JSON is answered with one."""

import argparse
import sys
from random import Random
from typing import Generic

from msgspec import Struct

from engine.plain import plain
from engine.rules import Command, ContentError, Refusal, Seat
from game.cli import console, profiles
from game.cli.console import Failure
from game.cli.content import add_game, add_players, without_table
from game.cli.lines import Rejected, decode
from game.decks.problems import DeckError
from game.scripting import matches
from game.scripting.matches import AnyMatch
from game.words.decks import fault_text


class Request(Struct, Generic[Command], frozen=True):
    """A seat, and one of the other four."""

    seat: Seat | None = None
    command: Command | None = None
    suggest: str | None = None
    view: bool = False
    content: bool = False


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
    match = _deal(options)
    referee = Referee(match)
    console.say_json({"state": match.rules.describe(match.state)})
    for line in console.read_lines(sys.stdin.buffer):
        console.say_json(referee.answer(line))
    return 0


def _deal(options: argparse.Namespace) -> AnyMatch:
    rules, content, teams = without_table(options)
    players, seed, first = options.players, options.seed, options.first
    if first is not None and first not in range(players):
        raise Failure(f"--first is a seat from 0 to {players - 1}, not {first}")
    if len(options.deck) > players:
        raise Failure(f"--deck: there are {players} seats, and {len(options.deck)} decks")
    kits = [_kit(ref, content) for ref in options.deck]
    try:
        return matches.deal(rules, content, players, kits=kits, teams=teams, seed=seed, first=first)
    except ContentError as error:
        raise Failure(str(error)) from None


def _kit(ref: str, content: object) -> object:
    try:
        brought = matches.fitting_deck(profiles.open_profile(), ref, content, offline=False)
    except DeckError as error:
        raise Failure(f"--deck: {error}") from None
    console.warn(*brought.notices, *map(fault_text, brought.faults))
    return brought.kit


class Referee:
    """Answers requests about one match."""

    def __init__(self, match: AnyMatch) -> None:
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
        match, rules, seat, bot = self._match, self._rules, request.seat, request.suggest
        if sum((request.command is not None, bot is not None, request.view, request.content)) != 1:
            wanted = "`command`, `suggest`, `view` and `content`"
            raise Rejected("malformed", f"A request has one of {wanted}.")
        if seat is not None and seat not in range(match.players):
            raise Rejected("no_such_seat", f"Seats count from 0 to {match.players - 1}.")
        if request.content:
            return {"content": rules.describe_content(match.state)}
        if request.view:
            return {"view": rules.describe(match.view(matches.viewer_of(seat)))}
        if bot is None:
            events = match.play(seat, request.command).events
            return {"events": plain(events), "state": rules.describe(match.state)}
        if bot not in rules.bots:
            raise Rejected("no_such_bot", f"The bots are {', '.join(rules.bots)}.")
        return {"command": plain(matches.suggestion(match, seat, bot, self._random))}
