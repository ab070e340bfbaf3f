"""The report as one HTML file, which loads nothing and runs nothing."""

from importlib.resources import files
from xml.etree.ElementTree import Element

from engine.study import Measure, Table
from game.cli.commands.sim import plots
from game.cli.commands.sim.plots import bar, rate_bar
from game.cli.commands.sim.report import DEFAULT_BOT, Report, ranked, shown, span
from game.render.markup import document, tag

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def render(report: Report) -> str:
    title = f"{report.trial.rules.id.title()}: {', '.join(report.changes) or 'the default game'}"
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    cards = [
        *([_strategies(report)] if report.verdicts else []),
        *_plots(report),
        _outcomes(report),
        *map(_table, report.findings.tables),
        _commands(report),
    ]
    body = tag("body", _header(report, title), _figures(report), tag("main", *cards))
    policy = tag("meta", http_equiv="Content-Security-Policy", content=POLICY)
    return document(title, style, body, policy)


def _header(report: Report, title: str) -> Element:
    trial, bots = report.trial, ", ".join(name for name, _ in report.bots)
    about = f"{report.tally.games:,} games · {trial.players} players · {bots} · seed {trial.seed}"
    notices = [tag("p", warning, kind="notice warning") for warning in report.warnings]
    if report.reassurance:
        notices.append(tag("p", report.reassurance, kind="notice"))
    brand = tag("p", "Parlour simulation", kind="brand")
    return tag("header", brand, tag("h1", title), tag("p", about, kind="about"), *notices)


def _figures(report: Report) -> Element:
    lead = report.half_time
    figures = [
        ("Median turns", f"{report.median_turns:g}"),
        ("Half-time leader wins", f"{lead.share:.0%}" if lead.games else "–"),
        *(
            (measure.label, shown(value, measure.unit))
            for measure, value in report.findings.figures
        ),
    ]
    return tag("dl", *(tag("div", tag("dt", label), tag("dd", value)) for label, value in figures))


def _strategies(report: Report) -> Element:
    fair, verdicts = report.fair_share, report.verdicts
    top = min(1.15 * max(fair, *(verdict.rate.interval[1] for verdict in verdicts)), 1)
    rows = [
        tag(
            "tr",
            tag("th", verdict.name, tag("small", verdict.habit)),
            _plotted(rate_bar(verdict.rate, fair, top, "loss" if verdict.dominates else "")),
            tag("td", f"{verdict.rate.share:.0%}", tag("small", span(verdict.rate)), kind="number"),
        )
        for verdict in verdicts
    ]
    note = (
        f"Wins in {verdicts[0].rate.games:,} further games each, against {DEFAULT_BOT} bots. The "
        f"dashed line is a fair share, {fair:.0%}; the whiskers are 95% intervals."
    )
    return _card("One-track strategies", note, tag("table", *rows), kind="wide")


def _plots(report: Report) -> list[Element]:
    tally, fair = report.tally, report.fair_share
    lengths = f"Games by their turns, from {min(tally.turns):,} to {max(tally.turns):,}."
    places = [ORDINALS.get(place, f"{place}th") for place in range(1, report.trial.players + 1)]
    order = "Wins by place in turn order, beside a fair share."
    leads = "How often a sole leader on points goes on to win."
    return [
        _card("Length", lengths, plots.histogram(tally.turns, report.median_turns)),
        _card("Turn order", order, plots.columns(order, report.turn_order, places, fair)),
        _card("Comebacks", leads, plots.curve(leads, report.leads, fair)),
    ]


def _outcomes(report: Report) -> Element:
    tally = report.tally
    endings = ranked(tally.endings) | ({"unfinished": tally.unfinished} if tally.unfinished else {})
    shares = [(by.replace("_", " "), count / tally.games) for by, count in endings.items()]
    winners = _shares([(name, rate.share) for name, rate in report.bots])
    parts = [tag("h2", "Winners"), winners] if len(report.bots) > 1 else []
    return _card("Endings", "How the games were won.", _shares(shares), *parts)


def _shares(shares: list[tuple[str, float]]) -> Element:
    rows = (
        tag("tr", tag("th", name), _plotted(bar(share)), tag("td", f"{share:.1%}", kind="number"))
        for name, share in shares
    )
    return tag("table", *rows)


def _table(table: Table) -> Element:
    columns = zip(*(row.values for row in table.rows), strict=True)
    tops = [max(value or 0 for value in column) for column in columns]
    headings = (cell for measure in table.measures for cell in _heading(measure))
    rows = [tag("tr", tag("td"), tag("th", "Group"), *headings, kind="head")]
    for row in table.rows:
        cells = [tag("th", row.name, kind="name", title=row.name, dir="auto")]
        cells.append(tag("td", row.group or "", kind="name group", dir="auto"))
        for measure, value, top in zip(table.measures, row.values, tops, strict=True):
            cells.append(tag("td", shown(value, measure.unit), kind="number"))
            if measure.plotted:
                cells.append(tag("td") if value is None else _plotted(bar(value / (top or 1))))
        rows.append(tag("tr", *cells, kind="" if row.group else "plain"))
    return _card(table.title, table.note, tag("table", *rows, kind="dense"), kind="wide")


def _heading(measure: Measure) -> list[Element]:
    label = tag("th", measure.label, kind="number")
    return [label, tag("td")] if measure.plotted else [label]


def _commands(report: Report) -> Element:
    tally = report.tally
    headings = (tag("th", label, kind="number") for label in ("Per game", "In games"))
    rows = [tag("tr", tag("td"), *headings, tag("td"), kind="head")]
    for kind, count in ranked(tally.commands).items():
        share = tally.games_with[kind] / tally.games
        numbers = (f"{count / tally.games:,.1f}", f"{share:.0%}")
        cells = (tag("td", number, kind="number") for number in numbers)
        rows.append(tag("tr", tag("th", kind), *cells, _plotted(bar(share))))
    note = "What the bots played. A command that is missing, or rare, may not be worth its price."
    return _card("Commands", note, tag("table", *rows, kind="dense"), kind="wide")


def _plotted(plot: Element) -> Element:
    return tag("td", plot, kind="plot")


def _card(title: str, note: str, *parts: Element, kind: str = "") -> Element:
    return tag("section", tag("h2", title), tag("p", note), *parts, kind=kind)
