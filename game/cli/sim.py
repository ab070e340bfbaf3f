"""`parlour sim`: games between bots, on every core."""

import argparse
import multiprocessing
import os
import signal
import statistics
import time
from collections import Counter
from functools import partial
from typing import TypedDict

from engine.games import STUDIES
from engine.sim import HALF_TIME, MAX_TURNS, Tally, Trial
from game.cli import console, setup
from game.cli.console import Failure

MAX_GAMES = 10_000_000
GAMES_PER_BATCH = 20
DEFAULT_BOT = "normal"


class Summary(TypedDict):
    """What `--json` prints."""

    games: int
    commands: int
    cpu_seconds: float
    refused: int
    unfinished: int
    wins: list[int]
    wins_by_turn_order: list[int]
    median_turns: float
    endings: dict[str, int]
    bots: list[str]
    seed: int
    stalls: int
    fewest_turns: int
    most_turns: int
    refusals: dict[str, int]
    commands_by_type: dict[str, int]
    games_with_command: dict[str, int]
    events_by_type: dict[str, int]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    setup.add_game(parser)
    setup.add_players(parser)
    add = parser.add_argument
    add("--games", type=setup.whole(1, MAX_GAMES), required=True, metavar="N", help="how many")
    add("--seed", type=int, default=0, metavar="N", help="gives the same games (default: 0)")
    add(
        "--bots",
        default=DEFAULT_BOT,
        metavar="A,B,...",
        help=f"the last fills the other seats, and seats rotate (default: {DEFAULT_BOT})",
    )
    add("--strategy-games", type=setup.whole(0, MAX_GAMES), metavar="N")
    add("--jobs", type=setup.whole(1, 256), metavar="N", help="processes (default: one a core)")
    add("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    rules, content = setup.without_table(options)
    bots = [name.strip().lower() for name in options.bots.split(",")]
    study = STUDIES[rules.id]
    known = [*rules.bots, *study.strategies]
    if unknown := [name for name in bots if name not in known]:
        raise Failure(f"--bots: no bot is called {unknown[0]!r}; there are {', '.join(known)}")
    if len(bots) > options.players:
        raise Failure(f"--bots names {len(bots)} bots for {options.players} players")
    trial = Trial(rules, study, content, options.players, bots, options.seed)
    tally, seconds = _play_all(trial, options.games, options.jobs or _cores())
    summary = _summarise(trial, tally, seconds)
    if options.json:
        found = study.findings(content, tally.observed, tally.games)
        lead = {
            "half_time_leader_games": tally.led[HALF_TIME],
            "half_time_leader_win_rate": tally.led_and_won[HALF_TIME] / (tally.led[HALF_TIME] or 1),
            "half_time_favourite_win_rate": tally.half_time_favourite_won / tally.games,
        }
        console.say_json({**summary, **lead, **{m.key: value for m, value in found.figures}})
    else:
        console.say(*_report(summary, options.players))
    return 0


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play_all(trial: Trial, games: int, jobs: int) -> tuple[Tally, float]:
    """The tally, and the processor time that every process together spent on playing."""
    starts = range(0, games, GAMES_PER_BATCH)
    batches = (range(start, min(start + GAMES_PER_BATCH, games)) for start in starts)
    jobs = min(jobs, len(starts))
    if jobs == 1:
        return _play_batch(trial, range(games))
    total, seconds = Tally(), 0.0
    # Ctrl-C reaches the workers too. They leave it to this process, which then ends them.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for tally, spent in pool.imap_unordered(partial(_play_batch, trial), batches):
            total.add(tally)
            seconds += spent
    return total, seconds


def _play_batch(trial: Trial, numbers: range) -> tuple[Tally, float]:
    began = time.process_time()
    return trial.play(numbers), time.process_time() - began


def _summarise(trial: Trial, tally: Tally, seconds: float) -> Summary:
    return Summary(
        games=tally.games,
        commands=tally.commands.total(),
        cpu_seconds=round(seconds, 4),
        refused=tally.refusals.total(),
        unfinished=tally.unfinished,
        wins=[tally.wins_by_entry[entry] for entry in range(len(trial.bots))],
        wins_by_turn_order=[tally.wins_by_turn_order[place] for place in range(trial.players)],
        median_turns=statistics.median(tally.turns.elements()),
        endings=_ranked(tally.endings),
        bots=list(trial.bots),
        seed=trial.seed,
        stalls=tally.stalls,
        fewest_turns=min(tally.turns),
        most_turns=max(tally.turns),
        refusals=_ranked(tally.refusals),
        commands_by_type=_ranked(tally.commands),
        games_with_command=_ranked(tally.games_with),
        events_by_type=_ranked(tally.events),
    )


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _report(summary: Summary, players: int) -> list[str]:
    games, bots = summary["games"], summary["bots"]

    def share(count: int) -> str:
        return f"{count / games:.0%}"

    filled = players - len(bots) + 1
    names = [*bots[:-1], f"{bots[-1]} ×{filled}" if filled > 1 else bots[-1]]
    wins = (f"{name} {share(won)}" for name, won in zip(names, summary["wins"], strict=True))
    turns = f"{summary['fewest_turns']} to {summary['most_turns']}"
    overview = [
        ("Games", f"{games:,} in {summary['cpu_seconds']:.1f} s of processor time"),
        ("Turns", f"median {summary['median_turns']:g}, from {turns}"),
        ("Wins", ", ".join(wins)),
        ("Wins by turn order", ", ".join(map(share, summary["wins_by_turn_order"]))),
        ("Endings", ", ".join(f"{by} {share(n)}" for by, n in summary["endings"].items())),
        ("Unfinished", f"{summary['unfinished']:,} after {MAX_TURNS:,} turns"),
        ("Refused", f"{summary['refused']:,} of {summary['commands']:,} commands"),
    ]
    commands = [
        (kind, f"{count / games:.1f}", share(summary["games_with_command"][kind]))
        for kind, count in summary["commands_by_type"].items()
    ]
    heading = ("Command", "Per game", "In games")
    return [*console.columns(overview), "", *console.columns([heading, *commands])]
