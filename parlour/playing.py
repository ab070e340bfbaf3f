"""A game that a program drives, with no table, clock or network."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import msgspec

from engine import games
from engine.chance import SEED_BYTES, seed_from_number
from engine.match import Match
from engine.rules import SPECTATOR, AnyRules, ContentError, Entrant, Lineup, Refusal, Result
from game.scripting.assignments import AssignmentError, Assignments, sort_assignments
from game.store.mods.library import load_content
from parlour.decks import kit_for
from parlour.values import Json, as_json, each_as_json, viewer_of

GAMES: tuple[str, ...] = tuple(games.GAMES)
MAX_COMMANDS = 100_000
"""Where `play_out` stops by default, as some bots never end a game."""

Bot: TypeAlias = Callable[["Seat"], Json | None]


class Game:
    """A game, dealt and ready for its first command."""

    def __init__(
        self,
        game: str,
        players: int,
        *,
        mods: Sequence[str | Path] = (),
        rules: Mapping[str, int | str] | None = None,
        decks: Sequence[str | Path | None] = (),
        seed: int | None = None,
        first: int | None = None,
    ) -> None:
        if game not in GAMES:
            raise ValueError(f"the games are {', '.join(GAMES)}, not {game!r}")
        self._rules = games.GAMES[game]
        if players not in (allowed := self._rules.players):
            raise ValueError(f"{game} is for {allowed[0]} to {allowed[-1]}, not {players!r}")
        viewer_of(first, players)
        content = load_content(game, _listed("mods", mods))
        chosen = _chosen(self._rules, content, rules or {})
        content = self._rules.configure(content, chosen.rules) if chosen.rules else content
        lineup = _lineup(self._rules, content, players, _listed("decks", decks), chosen.teams)
        key = secrets.token_bytes(SEED_BYTES) if seed is None else seed_from_number(seed)
        self._match = Match(self._rules, content, players, key)
        self._match.start(first, lineup)
        random = Random(key)
        self.seats = tuple(Seat(self._match, number, random) for number in range(players))

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that must act before the game can go on."""
        return tuple(self._rules.waiting(self._match.state))

    @property
    def result(self) -> Result | None:
        return self._rules.result(self._match.state)

    def state(self) -> Json:
        """The whole game, secrets and all."""
        return as_json(self._rules.describe(self._match.state))

    def play(self, seat: int | None, command: Json) -> list[Json]:
        """Carry out a command and return its events, or raise `Refusal` and change nothing."""
        viewer_of(seat, len(self.seats))
        try:
            typed = msgspec.convert(command, self._rules.command_type, str_keys=True)
        except msgspec.ValidationError as error:
            raise _refusal("malformed", f"{error}.") from None
        try:
            return each_as_json(self._match.play(seat, typed).events)
        except Refusal as refusal:
            raise _refusal(refusal.code, self._rules.refusals[refusal.code]) from None

    def play_out(self, bots: Sequence[Bot | str], *, limit: int = MAX_COMMANDS) -> Result | None:
        """Let a bot, or the name of one of ours, play each seat, for at most `limit` commands."""
        if len(_listed("bots", bots)) != len(self.seats):
            raise ValueError(f"there are {len(self.seats)} seats, and {len(bots)} bots")
        for _command in range(limit):
            if self.result or not (move := self._next_move(bots)):
                break
            self.play(*move)
        return self.result

    def _next_move(self, bots: Sequence[Bot | str]) -> tuple[int | None, Json] | None:
        if not (waiting := self.waiting):
            move = self._rules.host_move(self._match.view(SPECTATOR))
            return None if move is None else (None, as_json(move))
        # The others come first, or an offer to one of them would lapse unanswered.
        others = (seat.number for seat in self.seats if seat.number not in waiting)
        for number in (*others, *waiting):
            seat, bot = self.seats[number], bots[number]
            if (command := seat.suggest(bot) if isinstance(bot, str) else bot(seat)) is not None:
                return number, command
        return waiting[0], as_json(self._rules.fallback(self._match.state, waiting[0]))


class Seat:
    """All that one player may know of a game, as it stands. A bot is given this alone."""

    def __init__(self, match: Match[Any, Any, Any, Any], number: int, random: Random) -> None:
        self.number = number
        self._match, self._rules, self._random = match, match.rules, random

    @property
    def is_waited_for(self) -> bool:
        return self.number in self._rules.waiting(self._match.state)

    def view(self) -> Json:
        return as_json(self._rules.describe(self._view()))

    def legal(self) -> list[Json]:
        """Commands that would be accepted now. One with an amount stands for many."""
        options = self._rules.legal(self._view(), self.number)
        return each_as_json(option.command for option in options if option.refusal is None)

    def suggest(self, bot: str = "normal") -> Json | None:
        """What one of our bots would do here, if anything."""
        if bot not in self._rules.bots:
            raise ValueError(f"the bots are {', '.join(self._rules.bots)}, not {bot!r}")
        if self._rules.result(self._match.state):
            return None
        command = self._rules.bots[bot](self._view(), self.number, self._random)
        return None if command is None else as_json(command)

    def _view(self) -> Any:
        return self._match.view(frozenset({self.number}))


def _refusal(code: str, sentence: str) -> Refusal:
    refusal = Refusal(code)
    refusal.add_note(sentence)
    return refusal


def _listed(name: str, values: Sequence[Any]) -> Sequence[Any]:
    if isinstance(values, str | Path):
        raise TypeError(f"{name} is a list, such as [{str(values)!r}]")
    return values


def _chosen(rules: AnyRules, content: object, changes: Mapping[str, int | str]) -> Assignments:
    texts = [f"{key}={value}" for key, value in changes.items()]
    try:
        chosen = sort_assignments(rules, rules.settings(content), texts)
    except AssignmentError as error:
        raise ContentError(str(error)) from None
    if chosen.seats or chosen.clocks:
        raise ContentError("A game with no table has no seats or clocks to set.")
    return chosen


def _lineup(
    rules: AnyRules,
    content: object,
    players: int,
    decks: Sequence[str | Path | None],
    teams: int | None,
) -> Lineup:
    """As at a table, teams are filled in turn."""
    if len(decks) > players:
        raise ValueError(f"there are {players} seats, and {len(decks)} decks")
    kits = [None if ref is None else kit_for(ref, content) for ref in decks]
    kits += [None] * (players - len(kits))
    lineup = Lineup(
        tuple(Entrant("", seat % teams if teams else None, kit) for seat, kit in enumerate(kits))
    )
    if code := rules.objection(content, lineup):
        raise ContentError(rules.refusals[code])
    return lineup
