"""The report as `--json` prints it. Scripts rely on these keys."""

from engine.study import Row, Table
from game.cli.commands.sim.odds import Rate
from game.cli.commands.sim.report import Report, Verdict, ranked

PLACES = 4


def summarise(report: Report) -> dict[str, object]:
    tally, trial = report.tally, report.trial
    favourite = Rate(tally.half_time_favourite_won, tally.games - tally.unfinished)
    return {
        "games": tally.games,
        "commands": tally.commands.total(),
        "cpu_seconds": round(report.seconds, PLACES),
        "refused": tally.refusals.total(),
        "unfinished": tally.unfinished,
        "wins": [rate.wins for _, rate in report.bots],
        "wins_by_turn_order": [rate.wins for rate in report.turn_order],
        "median_turns": report.median_turns,
        "endings": ranked(tally.endings),
        "bots": list(trial.bots),
        "seed": trial.seed,
        "stalls": tally.stalls,
        "fewest_turns": min(tally.turns),
        "most_turns": max(tally.turns),
        "games_by_turns": dict(sorted(tally.turns.items())),
        "half_time_leader_games": report.half_time.games,
        "half_time_leader_win_rate": _share(report.half_time),
        "half_time_favourite_win_rate": _share(favourite),
        "leader_win_rates": [_share(rate) for rate in report.leads],
        **{measure.key: round(value, PLACES) for measure, value in report.findings.figures},
        "strategies": {verdict.name: _strategy(verdict) for verdict in report.verdicts},
        "warnings": report.warnings,
        "refusals": ranked(tally.refusals),
        "commands_by_type": ranked(tally.commands),
        "games_with_command": ranked(tally.games_with),
        "events_by_type": ranked(tally.events),
        **{table.key: [_row(table, row) for row in table.rows] for table in report.findings.tables},
    }


def _share(rate: Rate) -> float | None:
    return round(rate.share, PLACES) if rate.games else None


def _strategy(verdict: Verdict) -> dict[str, object]:
    return {
        "games": verdict.rate.games,
        "wins": verdict.rate.wins,
        "win_rate": _share(verdict.rate),
        "interval": [round(bound, PLACES) for bound in verdict.rate.interval],
        "p_value": float(f"{verdict.luck:.3g}"),
        "dominates": verdict.dominates,
        "unfinished": verdict.unfinished,
    }


def _row(table: Table, row: Row) -> dict[str, object]:
    values = zip(table.measures, row.values, strict=True)
    measured = {measure.key: value and round(value, PLACES) for measure, value in values}
    return {"id": row.id, "name": row.name, "group": row.group, **measured}
