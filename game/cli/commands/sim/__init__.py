"""`parlour sim`: games between bots on every core, and a report of how they went."""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from random import Random

from engine.games import STUDIES
from engine.sim import Trial
from game.cli import arguments, console
from game.cli.commands.sim import page, text
from game.cli.commands.sim.playing import Job, cores, play_all
from game.cli.commands.sim.report import DEFAULT_BOT, Report
from game.cli.commands.sim.summary import summarise
from game.cli.console import Failure
from game.cli.content import add_game, add_players, without_table

MAX_GAMES = 10_000_000
STRATEGY_GAMES = 200
"""At four players, enough to catch nine times in ten a strategy that wins 37%."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add_players(parser)
    add = parser.add_argument
    add("--games", type=arguments.whole(1, MAX_GAMES), required=True, metavar="N", help="how many")
    add("--seed", type=int, default=0, metavar="N", help="gives the same games (default: 0)")
    add(
        "--bots",
        default=DEFAULT_BOT,
        metavar="A,B,...",
        help="bots or one-track strategies; the last fills the other seats, and seats rotate "
        f"(default: {DEFAULT_BOT})",
    )
    add(
        "--strategy-games",
        type=arguments.whole(0, MAX_GAMES),
        metavar="N",
        help="further games for each one-track strategy; 0 skips them "
        f"(default: as many as --games, up to {STRATEGY_GAMES})",
    )
    add("--jobs", type=arguments.whole(1, 256), metavar="N", help="processes (default: one a core)")
    add("--html", type=Path, metavar="FILE", help="also write the report, with plots, to this file")
    arguments.add_json(parser)


def run(options: argparse.Namespace) -> int:
    trial = _trial(options)
    if options.html:
        _check_writable(options.html)
    each = options.strategy_games
    each = min(options.games, STRATEGY_GAMES) if each is None else each
    names = list(trial.study.strategies) if each else []
    jobs = [Job(", ".join(trial.bots), trial, options.games)]
    jobs += [Job(name, replace(trial, bots=[name, DEFAULT_BOT]), each) for name in names]
    main, *others = play_all(jobs, options.jobs or cores())
    tallies = {name: played.tally for name, played in zip(names, others, strict=True)}
    changes = [*(Path(mod).name or mod for mod in options.mod), *options.set]
    report = Report(trial, changes, main.tally, main.seconds, tallies)
    if options.json:
        console.say_json(summarise(report))
    else:
        console.say(*text.lines(report))
    if options.html:
        try:
            options.html.write_text(page.render(report), "utf-8")
        except OSError as error:
            raise Failure(f"--html: cannot write {options.html}: {error.strerror}") from None
    return 0


def _trial(options: argparse.Namespace) -> Trial:
    rules, content, teams = without_table(options)
    if teams is not None:
        console.warn("--set teams has no effect here: a variant with teams forms its own.")
    study = STUDIES[rules.id]
    bots = [name.strip().lower() for name in options.bots.split(",")]
    known = [*rules.bots, *study.stand_ins, *study.strategies]
    if unknown := [name for name in bots if name not in known]:
        raise Failure(f"--bots: no bot is called {unknown[0]!r}; there are {', '.join(known)}")
    if len(bots) > options.players:
        raise Failure(f"--bots names {len(bots)} bots for {options.players} players")
    if code := rules.objection(content, study.lineup(content, options.players, Random(0))):
        raise Failure(f"--players {options.players}: {rules.refusals[code]}")
    return Trial(rules, study, content, options.players, bots, options.seed)


def _check_writable(path: Path) -> None:
    """Find out now, and not after an hour of games."""
    try:
        if path.is_dir():
            problem = "it is a folder"
        elif not path.parent.is_dir():
            problem = f"there is no folder {path.parent}"
        elif not os.access(path if path.exists() else path.parent, os.W_OK):
            problem = "permission denied"
        else:
            return
    except OSError as error:
        problem = str(error.strerror)
    raise Failure(f"--html: cannot write {path}: {problem}")
