"""What `parlour sim` reports, and when it warns."""

import json
import shlex
import sys
from collections import Counter
from html.parser import HTMLParser
from math import comb

import pytest
from msgspec.structs import replace

from engine.estates.game import ESTATES
from engine.estates.study import ESTATES_STUDY
from engine.sim import Tally, Trial
from game.cli import main
from game.cli.commands.sim import page, text
from game.cli.commands.sim.odds import Rate
from game.cli.commands.sim.report import Report
from game.cli.commands.sim.summary import summarise
from game.store.mods.library import load_content

SHORT = "--players 2 --games 2 --set round_limit=1 --jobs 1"


@pytest.fixture
def sim(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["sim", "estates", *shlex.split(line)]), *capsys.readouterr())


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.texts = Counter(), set(), []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(data)


def report_of(miser_wins, games):
    """A report in which, of five strategies at four players, only the miser has won."""
    tallies = {name: Tally(games=games) for name in ESTATES_STUDY.strategies}
    tallies["miser"].wins_by_entry[0] = miser_wins
    return Report(Trial(ESTATES, ESTATES_STUDY, None, 4, ["normal"], 0), [], Tally(), 0, tallies)


def test_the_odds_match_known_values():
    assert Rate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Rate(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    for wins in (0, 3, 12, 30):
        exact = sum(comb(30, k) * 3 ** (30 - k) for k in range(wins, 31)) / 4**30
        assert Rate(wins, 30).luck(0.25) == pytest.approx(exact)


@pytest.mark.parametrize(
    ("wins", "games", "warned"), [(3, 3, False), (4, 4, True), (65, 200, False), (66, 200, True)]
)
def test_a_strategy_dominates_only_when_luck_cannot_explain_its_wins(wins, games, warned):
    report = report_of(wins, games)
    assert [warning.split(":")[0] for warning in report.warnings] == ["miser dominates"] * warned
    assert (report.reassurance is None) == warned


def test_too_few_games_clear_nobody():
    assert "too few to clear miser. " in report_of(50, 200).reassurance
    assert report_of(30, 200).reassurance.startswith("Every one-track strategy wins less")


def test_the_standard_game_is_warned_of_its_miser(sim, monkeypatch):
    monkeypatch.setattr(ESTATES_STUDY, "strategies", {"miser": ESTATES_STUDY.strategies["miser"]})
    _, out, _ = sim("--mod standard --players 4 --games 1 --strategy-games 20 --jobs 1 --json")
    summary = json.loads(out)
    assert summary["strategies"]["miser"]["dominates"]
    assert summary["warnings"][0].startswith("miser dominates")


def test_the_strategies_games_are_kept_out_of_the_other_figures(sim):
    tried, skipped = (json.loads(sim(f"{SHORT} --json --strategy-games {n}")[1]) for n in (1, 0))
    assert [found["games"] for found in tried.pop("strategies").values()] == [1] * 5
    assert skipped.pop("strategies") == {}
    assert tried | {"cpu_seconds": 0} == skipped | {"cpu_seconds": 0}


def test_the_page_has_its_plots_and_needs_nothing_else(sim, tmp_path):
    assert sim(f"{SHORT} --html 'my report.html'")[::2] == (0, "")
    markup = (tmp_path / "my report.html").read_text("utf-8")
    found = Page(markup)
    assert found.tags["svg"] == 3 and {"miser", "Tiles"} <= set(found.texts)
    assert not found.attributes & {"src", "href"} and "url(" not in markup


@pytest.mark.parametrize(("path", "cause"), [(".", "is a folder"), ("no/r.html", "no folder no")])
def test_a_page_that_cannot_be_written_is_refused_before_any_game(sim, path, cause):
    status, out, err = sim(f"--players 2 --games 10000000 --html {path}")
    assert (status, out) == (1, "") and cause in err


def test_a_mods_names_stay_text():
    name, content = '"><script>alert(1)</script> &amp; 島', load_content("estates")
    tiles = [replace(tile, name=name + "\x1b") for tile in content.tiles]
    tiles = tuple(replace(t, group=name) if hasattr(t, "group") else t for t in tiles)
    trial = Trial(ESTATES, ESTATES_STUDY, replace(content, tiles=tiles), 2, ["normal"], 0)
    report = Report(trial, [name], Tally(games=1, turns=Counter({9: 1})), 0, {})
    found = Page(page.render(report))
    assert "script" not in found.tags
    assert found.texts.count(name + "\ufffd") == len(tiles) and f"Estates: {name}" in found.texts
    assert "\x1b" not in "".join(text.lines(report))


def test_games_that_never_end_are_warned_of_in_every_form(monkeypatch):
    monkeypatch.setattr("engine.sim.MAX_TURNS", 2)
    trial = Trial(ESTATES, ESTATES_STUDY, load_content("estates"), 2, ["normal"], 0)
    report = Report(trial, [], trial.play([0]), 0, {})
    summary = summarise(report)
    [warning] = summary["warnings"]
    assert summary["half_time_leader_win_rate"] is None
    assert f"Warning: {warning}" in text.lines(report)
    assert warning in Page(page.render(report)).texts


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_json(sim, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = sim(f"{SHORT} --json")
    assert json.loads(out)["games"] == 2 and "12/12" in err
