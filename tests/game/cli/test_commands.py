"""The command line: its failures, the referee and the simulator."""

import io
import json
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from engine.estates import commands as cmd
from engine.estates.study import ESTATES_STUDY
from engine.games import GAMES
from engine.sim import Trial
from game.cli import SUBCOMMANDS, USUAL_ACTIONS, console, main
from game.cli.commands import sim
from game.scripting.assignments import sort_assignments
from game.store.mods.library import load_content
from game.store.profile import Profile
from net.table.lobby import Timing
from tests.support.terminal import PARLOUR, ROOT

ESTATES = GAMES["estates"]
REFEREE = ["referee", "estates", "--players", "3", "--seed", "1", "--first", "0"]
SIM = ["sim", "estates", "--players", "3", "--set", "round_limit=1"]


@pytest.fixture
def parlour(capsys, monkeypatch):

    def parlour(*arguments, lines=()):
        encoded = (x if isinstance(x, bytes) else json.dumps(x).encode() for x in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(encoded))))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return parlour


def replies(result):
    assert (result.status, result.err) == (0, "")
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_every_command_has_help_and_is_in_the_main_help(parlour, name):
    result = parlour(name, "--help")
    assert result.status == 0
    assert result.out.startswith(f"usage: parlour {name}")
    assert f"  {name} " in parlour("--help").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("hots", "did you mean host"),
        ("--size big", "1280x800"),
        ("--join 12", "five letters"),
        ("sim chess --players 2 --games 1", "estates"),
        ("sim estates --players 7 --games 1", "2 to 6"),
        ("sim estates --players 2 --games 0", "--games"),
        ("sim estates --players 2 --games 1 --bots clever", "'clever'"),
        ("sim estates --players 2 --games 1 --bots random,random,random", "3 bots for 2"),
        ("referee estates --players 2 --first 2", "from 0 to 1"),
        ("referee estates --players 2 --mod standrd", 'did you mean "standard"'),
        ("referee estates --players 2 --set go_salry=1", "Did you mean go_salary"),
        ("referee estates --players 2 --set go_salary", "KEY=VALUE"),
        ("referee estates --players 2 --set go_salary=lots", "from 0 to 100000"),
        ("referee estates --players 2 --set velocity_min=9", "velocity_m"),
        ("host estates --bots 6", "room for 5"),
        ("host estates --set seats=3 --start-at 4", "3 seats"),
        ("host estates --set seats=9", "from 2 to 6"),
        ("host estates --pace nan", "--pace"),
        ("host estates --port 70000", "--port"),
        ("host estates --name a\x1b[2Jb", "control codes"),
        ("host estates --password " + "é" * 65, "128 bytes"),
        ("join 127.0.0.1:0", "port"),
        ("list --wait -1", "--wait"),
        ("list --js", "unrecognized"),
        ("history --page 0", "from 1 to"),
        ("ladder", "--server"),
        ("identity export - --json", "not JSON"),
    ],
)
def test_bad_arguments_get_one_line_that_names_the_cause(parlour, arguments, cause):
    result = parlour(*arguments.split(" "))
    assert result.status != 0
    assert result.out == ""
    [line] = result.err.splitlines()
    assert cause in line


@pytest.mark.parametrize("name", USUAL_ACTIONS)
def test_a_command_with_a_usual_action_takes_its_flags_without_it(parlour, name):
    assert replies(parlour(name, "--json")) == replies(parlour(name, USUAL_ACTIONS[name], "--json"))


def test_the_referee_tells_the_board(parlour):
    _opening, reply = replies(parlour(*REFEREE, "--set", "go_salary=7", lines=[{"content": True}]))
    content = reply["content"]
    assert (content["rules"]["go_salary"], content["tiles"][0]["type"]) == (7, "go")


def test_a_broken_mod_is_named_with_its_file_and_key(parlour, tmp_path):
    mod = tmp_path / "mine"
    (mod / "data").mkdir(parents=True)
    (mod / "manifest.toml").write_bytes((ROOT / "mods/highroller/manifest.toml").read_bytes())
    (mod / "data/rules.toml").write_text("[rules]\ngo_salary = -5\n")
    result = parlour(*REFEREE, "--mod", mod)
    assert result.status == 1
    assert "data/rules.toml:2" in result.err and "go_salary" in result.err


def fail(_options):
    return 1 / 0


def fail_in_a_thread(options):
    thread = threading.Thread(target=fail, args=[options])
    thread.start()
    thread.join()
    return 1


@pytest.mark.parametrize("run", [fail, fail_in_a_thread])
def test_a_fault_is_one_line_and_its_traceback_goes_to_a_file(parlour, monkeypatch, home, run):
    monkeypatch.setattr(sim, "run", run)
    result = parlour(*SIM, "--games", 1)
    assert result.status == 1
    [line] = result.err.splitlines()
    assert str(home / "crash.log") in line
    assert "Traceback" in (home / "crash.log").read_text()


@pytest.mark.parametrize("arguments", [["list"], ["join", "GOLUR"]])
def test_with_networking_off_nothing_looks_for_a_table(parlour, arguments):
    Profile().change(networking=False)
    result = parlour(*arguments)
    assert result.status == 1
    assert "Networking is off" in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_with_no_display_the_game_says_so_and_points_to_the_terminal(parlour, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    result = parlour()
    assert result.status == 1
    assert "no display" in result.err and "parlour host estates" in result.err


def test_no_terminal_command_loads_arcade():
    modules = ", ".join(f"game.cli.commands.{name}" for name in SUBCOMMANDS)
    script = f"import sys, {modules}; print({{'arcade', 'pyglet'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"


def test_a_reader_that_goes_away_ends_the_command_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PARLOUR, *REFEREE], cwd=ROOT, **pipes) as process:
        assert "state" in json.loads(process.stdout.readline())
        process.stdout.close()
        process.stdin.write(b"{}\n")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_text_from_others_cannot_drive_the_terminal(capsys):
    console.say("a\x1b]0;x\x07b\x9b2J\r\nc\u202ed\udc80", "Zoë 👩‍🚀 {cash} [bold]")
    assert capsys.readouterr().out == "a�]0;x�b�2J  c�d�\nZoë 👩‍🚀 {cash} [bold]\n"


@pytest.mark.parametrize(
    ("texts", "timing"),
    [
        (["turn_seconds=0"], Timing(3600, 45, {"turn": 0, "jail": 0, "auction": 0, "vote": 0})),
        (
            ["vote_seconds=9", "turn_seconds=24", "bank_seconds=off", "game_seconds=60"],
            Timing(60, 0, {"turn": 24, "jail": 40, "auction": 24, "vote": 9}),
        ),
        (["seats=3"], None),
    ],
)
def test_clocks_that_are_not_named_keep_their_proportion_to_the_turn(texts, timing):
    assert sort_assignments(ESTATES, [], texts).timing(ESTATES) == timing


def test_the_referee_applies_mods_in_order_and_then_rules(parlour):
    mods = ["--mod", "standard", "--mod", "highroller"]
    [opening] = replies(parlour(*REFEREE, *mods, "--set", "velocity_max=4"))
    player = opening["state"]["players"][0]
    assert (player["cash"], player["hand"]) == (3000, [2, 3, 4])


def test_the_referee_refuses_each_bad_line_with_one_line_and_changes_nothing(parlour):
    bad = {
        b"not json": "malformed",
        b"": "malformed",
        b"\xff\xfe": "malformed",
        b"[]": "malformed",
        b"{}": "malformed",
        b'{"x":' + b"[" * 30_000: "malformed",
        b" " * 200_000 + b"{}": "malformed",
        b'{"seat":true,"view":true}': "malformed",
        b'{"seat":0,"command":{"type":"fly"}}': "malformed",
        b'{"seat":0,"command":{"type":"move","value":"3"}}': "malformed",
        b'{"seat":0,"view":true,"suggest":"random"}': "malformed",
        b'{"seat":-1,"view":true}': "no_such_seat",
        b'{"seat":3,"command":{"type":"resign"}}': "no_such_seat",
        b'{"seat":0,"suggest":"clever"}': "no_such_bot",
        b'{"seat":1,"command":{"type":"move","value":3}}': "not_your_turn",
        b'{"seat":0,"command":{"type":"time_up"}}': "table_only",
    }
    view = {"seat": 0, "view": True}
    _, before, *refusals, after = replies(parlour(*REFEREE, lines=[view, *bad, view]))
    assert [reply["refused"] for reply in refusals] == list(bad.values())
    assert all(reply["message"] for reply in refusals)
    assert before == after


def test_the_referee_reads_a_byte_order_mark_and_windows_line_ends(parlour):
    line = b'\xef\xbb\xbf{"seat":null,"command":{"type":"time_up"}}\r'
    assert replies(parlour(*REFEREE, lines=[line]))[1]["state"]["outcome"]["by"] == "time"


def test_the_referee_shows_a_bid_only_to_the_bidder(parlour):
    lines = [
        {"seat": 0, "command": {"type": "move", "value": 3}},
        {"seat": 1, "command": {"type": "bid", "amount": 777}},
        *({"seat": seat, "view": True} for seat in (1, 0, None)),
    ]
    views = replies(parlour(*REFEREE, "--mod", "standard", lines=lines))[3:]
    assert ["777" in json.dumps(view["view"]) for view in views] == [True, False, False]


def test_the_referee_accepts_what_it_suggests_and_one_seed_gives_one_game(parlour):
    ask = [{"seat": seat, "suggest": "normal"} for seat in (0, 1)]
    opening, mine, idle = replies(parlour(*REFEREE, lines=ask))
    again, played = replies(parlour(*REFEREE, lines=[{"seat": 0, **mine}]))
    assert idle == {"command": None}
    assert again == opening
    assert played["events"] and played["state"] != opening["state"]


def test_sim_adds_up_and_gives_the_same_games_on_any_number_of_cores(parlour):
    arguments = [*SIM, "--games", 24, "--bots", "normal,random", "--strategy-games", 2, "--json"]
    [one], [two] = (replies(parlour(*arguments, "--jobs", jobs)) for jobs in (1, 2))
    assert one.pop("cpu_seconds") > 0 and two.pop("cpu_seconds") > 0
    assert one == two
    assert (one["games"], one["refused"], one["unfinished"]) == (24, 0, 0)
    assert (len(one["wins"]), len(one["wins_by_turn_order"])) == (2, 3)
    assert sum(one["wins"]) == sum(one["wins_by_turn_order"]) == sum(one["endings"].values()) == 24
    assert one["commands"] > 24 * one["median_turns"] > 0


def test_sim_reports_in_words_too(parlour):
    report = parlour(*SIM, "--games", 2).out
    assert "normal ×3 100%" in report and "end_turn" in report


def test_the_last_bot_fills_the_other_seats_and_seats_rotate():
    trial = Trial(ESTATES, ESTATES_STUDY, None, 3, ["normal", "random"], 0)
    assert [trial.entries(game) for game in range(3)] == [[0, 1, 1], [1, 0, 1], [1, 1, 0]]


@pytest.mark.parametrize(("choice", "counted"), [(cmd.Move(99), "refusals"), (None, "stalls")])
def test_a_bot_that_cannot_play_is_counted_and_so_is_an_endless_game(monkeypatch, choice, counted):
    monkeypatch.setattr(ESTATES, "bots", {"broken": lambda view, seat, random: choice})
    monkeypatch.setattr("engine.sim.MAX_TURNS", 3)
    tally = Trial(ESTATES, ESTATES_STUDY, load_content("estates"), 2, ["broken"], 0).play([0])
    assert getattr(tally, counted)
    assert (tally.unfinished, tally.turns, tally.wins_by_entry) == (1, {3: 1}, {})
