import pytest

from net.limits import CHAT_KEPT
from net.server.friends.messages import ShareFriends
from net.server.lounge.messages import (
    Company,
    EnterLounge,
    LeaveLounge,
    Say,
    ShowFlag,
    Spoke,
)
from net.server.lounge.service import LINE_BURST, LoungeConfig
from net.server.tables.messages import OpenTable
from tests.support.server import Club


@pytest.fixture
def club():
    return Club()


def company(member):
    member.club.run(2)
    return [(who.name, who.flag, who.at_table) for who in member.heard(Company)[-1].people]


def test_the_lounge_follows_who_comes_shows_a_flag_sits_down_and_goes(club):
    ana = club.member("Ana")
    assert ana.ask(EnterLounge()).company.count == 1
    bo = club.member("Bo")
    club.member("Bo again", bo.key).leave()
    assert company(ana) == [("Ana", "", False), ("Bo", "", False)]
    bo.ask(ShowFlag("IE"))
    ana.sit(ana.ask(OpenTable("estates")))
    assert company(ana) == [("Ana", "", True), ("Bo", "IE", False)]
    bo.leave()
    assert company(ana) == [("Ana", "", True)]


def test_a_line_goes_to_those_inside_and_the_latest_wait_for_newcomers(club):
    ana, bo, cy = map(club.member, ["Ana", "Bo", "Cy"])
    bo.ask(EnterLounge())
    cy.ask(EnterLounge())
    cy.ask(LeaveLounge())
    ana.ask(Say("cards", " <b>{name}</b>  hi "))
    assert [(s.game, s.who.key, s.text) for s in bo.heard(Spoke)] == [
        ("cards", ana.key, "<b>{name}</b> hi")
    ]
    assert cy.heard(Spoke) == []
    for number in range(CHAT_KEPT + 1):
        club.run(1)
        ana.ask(Say("estates", str(number)))
    kept = [line.text for line in cy.ask(EnterLounge()).lines]
    assert kept == [*map(str, range(1, CHAT_KEPT + 1)), "<b>{name}</b> hi"]


def test_chatter_is_slowed_for_one_key_on_all_its_links(club):
    ana, bo = club.member("Ana"), club.member("Bo")
    links = [ana, club.member("Ana", ana.key)]
    began, said = club.network.now, 0
    while not (code := links[said % 2].refusal(Say("estates", "hi"))):
        said += 1
        assert said < 100
    assert code == "chatting_fast"
    assert LINE_BURST <= said <= LINE_BURST + club.network.now - began
    assert bo.refusal(Say("estates", "hi")) is None
    club.run(1)
    assert ana.refusal(Say("estates", "hi")) is None


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (Say("chess", "hi"), "no_such_room"),
        (Say("estates", "  "), "bad_chat"),
        (Say("estates", "x" * 501), "malformed"),
        (Say("estates", "\x1b[2J"), "malformed"),
        (ShowFlag("<i"), "malformed"),
    ],
)
def test_bad_talk_is_refused(club, call, code):
    assert club.member("Ana").refusal(call) == code


def test_an_operator_may_close_the_lounge():
    ana = Club(LoungeConfig(enabled=False)).member("Ana")
    assert "lounge" not in ana.greeted.services
    assert ana.refusal(EnterLounge()) == "not_offered"


def test_whoever_appears_offline_is_listed_only_while_they_look_in(club):
    ana, bo = club.member("Ana"), club.member("Bo")
    ana.ask(EnterLounge())
    bo.ask(ShareFriends((), hidden=True))
    assert company(ana) == [("Ana", "", False)]
    told = len(ana.pushes)
    bo.leave()
    bo = club.member("Bo", bo.key)
    club.run(2)
    assert len(ana.pushes) == told
    bo.ask(EnterLounge())
    assert company(ana) == [("Ana", "", False), ("Bo", "", False)]
