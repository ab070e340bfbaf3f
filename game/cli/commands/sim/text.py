"""The report in the terminal. What matters most comes last, where it stays on the screen."""

from engine.sim import MAX_TURNS
from engine.study import Table
from game.cli import console
from game.cli.commands.sim.report import DEFAULT_BOT, Report, ranked, shown, span

MAX_NAME_CHARACTERS = 28


def lines(report: Report) -> list[str]:
    parts = [
        *map(_table, report.findings.tables),
        _commands(report),
        _overview(report),
        _strategies(report),
        [
            *(f"Warning: {warning}" for warning in report.warnings),
            *filter(None, [report.reassurance]),
        ],
    ]
    return [line for part in parts if part for line in ("", *part)][1:]


def _overview(report: Report) -> list[str]:
    tally, lead = report.tally, report.half_time
    turns = f"{min(tally.turns)} to {max(tally.turns)}"
    endings = (f"{by} {count / tally.games:.0%}" for by, count in ranked(tally.endings).items())
    leader = f"wins {lead.share:.0%} (likely {span(lead)}) of the {lead.games:,} games with one"
    return console.columns(
        [
            ("Games", f"{tally.games:,} in {report.seconds:.1f} s of processor time"),
            ("Turns", f"median {report.median_turns:g}, from {turns}"),
            ("Wins", ", ".join(f"{name} {rate.share:.0%}" for name, rate in report.bots)),
            ("Wins by turn order", ", ".join(f"{rate.share:.0%}" for rate in report.turn_order)),
            ("Half-time leader", leader if lead.games else "none"),
            ("Endings", ", ".join(endings) or "none"),
            *((m.label, shown(value, m.unit)) for m, value in report.findings.figures),
            ("Unfinished", f"{tally.unfinished:,} after {MAX_TURNS:,} turns"),
            ("Refused", f"{tally.refusals.total():,} of {tally.commands.total():,} commands"),
        ]
    )


def _strategies(report: Report) -> list[str]:
    rows = [(v.name, f"{v.rate.share:.0%}", span(v.rate), v.habit) for v in report.verdicts]
    heading = (f"Against {DEFAULT_BOT}", "Wins", "Likely", "Habit")
    return console.columns([heading, *rows]) if rows else []


def _commands(report: Report) -> list[str]:
    tally = report.tally
    rows = [
        (kind, f"{count / tally.games:.1f}", f"{tally.games_with[kind] / tally.games:.0%}")
        for kind, count in ranked(tally.commands).items()
    ]
    return console.columns([("Command", "Per game", "In games"), *rows])


def _table(table: Table) -> list[str]:
    rows = [[table.title, "Group", *(measure.label for measure in table.measures)]]
    for row in table.rows:
        values = zip(table.measures, row.values, strict=True)
        numbers = [shown(value, m.unit).rjust(len(m.label)) for m, value in values]
        rows.append([_short(row.name), _short(row.group or ""), *numbers])
    return console.columns(rows)


def _short(name: str) -> str:
    return name if len(name) <= MAX_NAME_CHARACTERS else name[: MAX_NAME_CHARACTERS - 1] + "…"
