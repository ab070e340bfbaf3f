"""Seats, the door and stand-ins from a terminal, at tables on the simulated network."""

import json

import pytest

from engine.estates.commands import Resign
from game.cli.lines import Rejected
from game.cli.play import typed
from game.cli.play.json_front import JsonFront
from game.cli.play.text_front import TextFront
from net.table import news
from net.table import requests as ask
from net.table.lobby import Timing
from net.table.mirror import Mirror
from tests.support.seats import knock, three, with_pip_away
from tests.support.table import Table


def enter(person, line):
    assert person.ask(typed.interpret(line, person.mirror)) is None


def printed(person, front, capsys):
    for item in person.news:
        front.show(item)
    return capsys.readouterr().out


def test_seats_are_swapped_and_people_moved_by_name_or_number(capsys):
    table, gil, ivy = three()
    enter(gil, "swap ivy")
    said = printed(ivy, TextFront(Mirror(), True), capsys)
    assert said.count("Gil asks to swap seats with you. Type swap yes or swap no.") == 1
    enter(ivy, "swap yes")
    enter(gil, "name Gil the Great")
    enter(table.host, "place gil the great gallery")
    enter(table.host, "place 5 4")
    enter(table.host, "expel 2")
    assert (gil.names, ivy.reason) == (["Hana", None, None, "Gil the Great"], "expelled")


def test_the_host_is_asked_and_the_newcomer_told_to_wait(capsys):
    table = Table()
    enter(table.host, "approval on")
    gil, ivy = knock(table, "Gil"), knock(table, "Ivy")
    assert "Waiting for the host" in printed(gil, TextFront(Mirror(), True), capsys)
    assert "Type admit Ivy or deny Ivy." in printed(table.host, TextFront(Mirror(), True), capsys)
    enter(table.host, "deny ivy")
    enter(table.host, "admit")
    assert (gil.names[1], ivy.reason) == ("Gil", "declined")


def test_a_script_answers_a_knock_with_the_key_that_it_was_shown(capsys):
    table = Table(approval=True)
    gil, front = knock(table, "Gil"), JsonFront(Mirror())
    lobby = json.loads(printed(table.host, front, capsys).splitlines()[-1])
    assert lobby["knocks"][0]["key"] == gil.key.hex()
    request = front.read(json.dumps({"type": "admit", "key": lobby["knocks"][0]["key"]}))
    assert request == ask.Admit(gil.key)
    for key in ("xyz", 5):
        assert front.read(json.dumps({"type": "admit", "key": key})) is None
        assert json.loads(capsys.readouterr().out)["reason"] == "malformed"


def test_who_shows_latency_and_who_plays_for_someone_away():
    table, _pip = with_pip_away()
    enter(table.host, "standin pip random")
    table.network.run(0.6)
    lines = typed.interpret("who", table.host.mirror)
    assert (lines[1].endswith(" ms"), lines[3].endswith("away: a bot plays")) == (True, True)
    enter(table.host, "standin 4 off")
    assert table.host.mirror.lobby.seats[3].stand_in is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("expel", "Add a name"),
        ("expel Zed", "Nobody here is called"),
        ("expel gil", "Several people"),
        ("expel Ada", "is a bot"),
        ("place Ada", "Write it like this"),
        ("admit", "Nobody is waiting"),
        ("avatar dragon", "The avatars are"),
    ],
)
def test_a_mistake_about_people_names_its_cause(line, words):
    table = Table(bots=("normal",))
    table.join("Gil")
    table.join("GIL")
    with pytest.raises(Rejected, match=words):
        typed.interpret(line, table.host.mirror)


def test_a_busy_lobby_prints_what_changed_and_then_what_to_type(capsys):
    table, gil, ivy = three()
    front = TextFront(Mirror(), True)
    enter(gil, "ready")
    printed(gil, front, capsys)
    gil.news.clear()
    enter(ivy, "ready")
    enter(table.host, "set go_salary=777")
    assert [" ".join(line.split()) for line in printed(gil, front, capsys).splitlines()] == [
        "3 Ivy",
        "Now: go_salary=777",
        "2 Gil you, not ready",
        "3 Ivy not ready",
        "Type ready to agree.",
    ]


def test_whoever_is_waited_for_is_told_once_how_long_they_have(capsys, monkeypatch):
    monkeypatch.setattr("game.cli.play.text_front.time.monotonic", lambda: 0.0)
    table, gil, ivy = three(first=1, timing=Timing(decisions={"turn": 30}, bank=45))
    table.start()
    table.network.run(10)
    said = printed(gil, TextFront(Mirror(), True), capsys)
    assert said.count("You have") == 1 and said.endswith("You have 30 s, and 45 s in the bank.\n")
    assert "You have" not in printed(ivy, TextFront(Mirror(), True), capsys)
    assert "You came" not in said


def test_a_wish_for_a_rematch_is_heard_by_all_and_so_is_the_answer(capsys):
    table, gil, ivy = three()
    table.start()
    for person in (gil, ivy):
        person.ask(person.mirror.play(person.mirror.seats[0], Resign()))
    enter(gil, "rematch")
    enter(table.host, "rematch")
    hosts, gils, ivys = (
        printed(person, TextFront(Mirror(), True), capsys).partition("Digest")[2]
        for person in (table.host, gil, ivy)
    )
    assert "Gil wants a rematch." in hosts and "Type start" in hosts
    assert "The host begins the rematch." in gils and "wants" not in gils and "agree" not in gils
    assert "The lobby is open for a rematch.\nType ready to agree." in ivys
    late = table.join("Fay")
    enter(table.host, "expel ivy")
    said = printed(late, TextFront(Mirror(), True), capsys)
    assert "The last game here has ended" in said
    assert "Ivy was expelled." in said and "Gil joined." not in said


def test_a_latecomer_is_told_how_far_the_game_has_got(capsys):
    table, _gil, _ivy = three()
    table.start()
    fay = knock(table, "Fay", watch=True)
    assert "You came in during round 1." in printed(fay, TextFront(Mirror(), False), capsys)


def test_a_download_that_stalls_is_told_once_and_so_is_its_going_on(capsys):
    front = TextFront(Mirror(), True)
    for stalled in (False, True, True, False):
        front.show(news.Fetching(done=1, total=9, stalled=stalled))
    said = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert said == ["Fetching", "Waiting", "Fetching"]


@pytest.mark.parametrize(("missing", "is_own_fault"), [(("Hana", "Ivy"), True), (("Ivy",), False)])
def test_whoever_loses_all_the_others_at_once_is_told_to_look_at_their_own_link(
    capsys, missing, is_own_fault
):
    table, gil, _ivy = three()
    table.start()
    gil.news.append(news.Paused(missing))
    assert ("Wi-Fi" in printed(gil, TextFront(Mirror(), True), capsys)) == is_own_fault
    assert ("cut_off" in printed(gil, JsonFront(Mirror()), capsys)) == is_own_fault
