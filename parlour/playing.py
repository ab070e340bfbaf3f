"""A game that a program drives, with no table, clock or network."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import msgspec

from engine import games
from engine.rules import SPECTATOR, AnyRules, ContentError, Result
from engine.rules import Refusal as RulesRefusal
from game.scripting import matches
from game.scripting.assignments import AssignmentError, Assignments, sort_assignments
from game.store.mods.library import load_content
from game.store.profile import Profile
from parlour.values import Json, as_json, check_seat, each_as_json

GAMES: tuple[str, ...] = tuple(games.GAMES)
MAX_COMMANDS = 100_000
"""Where `play_out` stops by default, as some bots never end a game."""

Bot: TypeAlias = Callable[["Seat"], Json | None]


class Refusal(Exception):
    """A command that is not allowed. Its `code` is for programs, and its `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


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
        check_seat(first, players)
        if len(_listed("decks", decks)) > players:
            raise ValueError(f"there are {players} seats, and {len(decks)} decks")
        content = load_content(game, _listed("mods", mods))
        chosen = _chosen(self._rules, content, rules or {})
        content = self._rules.configure(content, chosen.rules) if chosen.rules else content
        kits = [None if ref is None else _kit(ref, content) for ref in decks]
        self._match = matches.deal(
            self._rules, content, players, kits=kits, teams=chosen.teams, seed=seed, first=first
        )
        random = Random(self._match.seed)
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

    def content(self) -> Json:
        """What never changes, and everyone knows: the board and the rules."""
        return self._rules.describe_content(self._match.state)

    def play(self, seat: int | None, command: Json) -> list[Json]:
        """Carry out a command and return its events, or raise `Refusal` and change nothing."""
        check_seat(seat, len(self.seats))
        try:
            typed = msgspec.convert(command, self._rules.command_type, str_keys=True)
        except msgspec.ValidationError as error:
            raise Refusal("malformed", f"{error}.") from None
        try:
            return each_as_json(self._match.play(seat, typed).events)
        except RulesRefusal as refusal:
            raise Refusal(refusal.code, self._rules.refusals[refusal.code]) from None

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
    """All that one player may know of a game, as it stands. `Game` makes it, and a bot gets it."""

    def __init__(self, match: matches.AnyMatch, number: int, random: Random) -> None:
        self.number = number
        self._match, self._rules, self._random = match, match.rules, random

    @property
    def is_waited_for(self) -> bool:
        return self.number in self._rules.waiting(self._match.state)

    def view(self) -> Json:
        return as_json(self._rules.describe(self._view()))

    def content(self) -> Json:
        """What never changes, and everyone knows: the board and the rules."""
        return self._rules.describe_content(self._match.state)

    def legal(self) -> list[Json]:
        """Commands that would be accepted now. One with an amount stands for many."""
        options = self._rules.legal(self._view(), self.number)
        return each_as_json(option.command for option in options if option.refusal is None)

    def suggest(self, bot: str = "normal") -> Json | None:
        """What one of our bots would do here, if anything."""
        if bot not in self._rules.bots:
            raise ValueError(f"the bots are {', '.join(self._rules.bots)}, not {bot!r}")
        command = matches.suggestion(self._match, self.number, bot, self._random)
        return None if command is None else as_json(command)

    def _view(self) -> Any:
        return self._match.view(matches.viewer_of(self.number))


def _listed(name: str, values: Sequence[Any]) -> Sequence[Any]:
    if isinstance(values, str | Path):
        raise TypeError(f"{name} is a list, such as [{str(values)!r}]")
    return values


def _kit(ref: str | Path, content: object) -> object:
    return matches.fitting_deck(Profile(), ref, content, offline=True).kit


def _chosen(rules: AnyRules, content: object, changes: Mapping[str, int | str]) -> Assignments:
    texts = [f"{key}={value}" for key, value in changes.items()]
    try:
        chosen = sort_assignments(rules, rules.settings(content), texts)
    except AssignmentError as error:
        raise ContentError(str(error)) from None
    if chosen.seats or chosen.clocks:
        raise ContentError("A game with no table has no seats or clocks to set.")
    return chosen
