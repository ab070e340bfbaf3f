"""GAME, `--mod` and `--set`, and the content that they add up to."""

import argparse
from collections.abc import Sequence

from engine.games import GAMES
from engine.rules import AnyRules, ContentError
from game.cli import console
from game.cli.console import Failure
from game.scripting.assignments import AssignmentError, sort_assignments
from game.store.mods.library import load_mods


def add_game(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", choices=list(GAMES), metavar="GAME", help=" or ".join(GAMES))
    add("--mod", action="append", default=[], help="an id or a folder; repeat it, in order")
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a rule, or seats, teams or a clock such as turn_seconds (0 is off); repeats",
    )


def add_players(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", type=int, required=True, metavar="N", help="how many seats")


def load_chosen(rules: AnyRules, mods: Sequence[str]) -> tuple[tuple[str, ...], object]:
    """The ids of the mods in play, and what they add up to. Their warnings are printed."""
    try:
        loaded = load_mods(rules.id, mods)
    except ContentError as error:
        raise Failure(str(error)) from None
    console.warn(*map(str, loaded.warnings))
    return tuple(mod.manifest.id for mod in loaded.mods), loaded.content


def without_table(options: argparse.Namespace) -> tuple[AnyRules, object, int | None]:
    """The rules, content and teams for a command that plays with no lobby and no clocks."""
    rules = GAMES[options.game]
    if options.players not in rules.players:
        low, high = rules.players[0], rules.players[-1]
        raise Failure(f"--players: {rules.id} is for {low} to {high}, not {options.players}")
    _ids, content = load_chosen(rules, options.mod)
    if not options.set:
        return rules, content, None
    try:
        chosen = sort_assignments(rules, rules.settings(content), options.set)
        content = rules.configure(content, chosen.rules)
    except (AssignmentError, ContentError) as error:
        raise Failure(f"--set: {error}") from None
    if chosen.seats or chosen.clocks:
        console.warn("There is no lobby here, so seats and clocks have no effect.")
    return rules, content, chosen.teams
