"""The benchmark runs and reports what it promises. How fast things are is not tested."""

import json
import os
import sys

import pytest

from tools.bench import net, server
from tools.bench.__main__ import main
from tools.bench.figures import percentile
from tools.bench.refresh import refreshed


def test_a_percentile_is_one_of_the_samples():
    assert [percentile(range(200, 0, -1), p) for p in (50, 99, 100)] == [100, 198, 200]
    assert percentile([7], 99) == 7


def test_a_run_refreshes_its_own_rows_and_marks_a_missed_aim():
    page = "| `a`, `b` | 1 / 2 | ≤ 1,000 | How |\n| `c` | 3: **missed** | ≥ 4 | |\n"
    page += "| `d` | 7 | | |\n"
    assert refreshed(page, {"a": 0.5, "b": 1200, "c": 4.5, "d": None}).splitlines() == [
        "| `a`, `b` | 0.5 / 1,200: **missed** | ≤ 1,000 | How |",
        "| `c` | 4.5 | ≥ 4 | |",
        "| `d` | 7 | | |",
    ]


def test_a_part_that_fails_is_named_and_gives_status_1(monkeypatch, capsys):
    monkeypatch.setattr(net, "measure", lambda: 1 / 0)
    assert main(["net", "--json"]) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {} and "net failed" in printed.err


def test_an_unknown_part_is_refused_with_the_names_of_the_parts(capsys):
    with pytest.raises(SystemExit):
        main(["nets"])
    assert "choose from" in capsys.readouterr().err


def test_without_root_it_says_so_and_measures_what_loopback_allows(monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    small = {"PLAYERS": 2, "COMMANDS": 3, "METERED_ROUNDS": 1, "TRIALS": 1, "TABLE_SIZES": ()}
    for name, value in small.items():
        monkeypatch.setattr(net, name, value)

    assert main(["net", "--json"]) == 0
    printed = capsys.readouterr()
    figures = json.loads(printed.out)
    assert "need Linux and root" in printed.err
    assert (figures["network"], figures["lossy_ms_p99"]) == ("loopback", None)
    assert figures["bytes_per_update"] > 128, "the sealed entry alone is that large"
    assert 0 < figures["lan_ms_p50"] <= figures["lan_ms_p99"]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_server_is_given_more_tables_until_it_misses_its_aim(monkeypatch, capsys):
    small = {"TABLES": 1, "STEP": 1, "SECONDS": 2, "STEP_SECONDS": 2, "SETTLING_SECONDS": 0}
    for name, value in small.items():
        monkeypatch.setattr(server, name, value)
    monkeypatch.setattr(server.Trial, "holds", property(lambda trial: trial.tables < 2))

    assert main(["server", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["tables"], figures["tables_breaking"]) == (1, 2)
    assert 0 < figures["server_ms_p50"] <= figures["server_ms_p99"] and figures["server_mb"] > 10
