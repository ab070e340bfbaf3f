"""The ranked queue, up to the start of a game, on a virtual clock."""

import pytest

from net.server.config import ConfigError
from net.server.ranked.messages import (
    JoinQueue,
    LeaveQueue,
    Queue,
    WatchQueue,
)
from net.server.ranked.service import RankedConfig
from net.server.tables.config import TablesConfig
from net.server.tables.messages import OpenTable
from net.table import requests
from tests.support.ranked import NAMES, ladder, queued, seated, ticket
from tests.support.server import Club, Refusal


@pytest.fixture
def club():
    return Club(RankedConfig(enabled=True))


def with_rating(club, name, rating):
    member = club.member(name)
    mu = (rating - 1000) / 40 + 3
    row = ("estates", member.key.hex(), member.key, name, "", mu, 1.0, rating, 9, 0, 0)
    club.db.execute("INSERT INTO ranked_players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
    member.ask(JoinQueue())
    return member


def test_there_is_no_queue_unless_the_operator_wants_one():
    assert Club().member("Ana").refusal(JoinQueue()) == "not_offered"
    with pytest.raises(ConfigError, match="--ranked needs"):
        Club(RankedConfig(enabled=True), TablesConfig(games=("cards",)))


def test_the_queue_shows_its_size_and_is_left_by_asking_or_by_going(club):
    watcher = club.member("Wes")
    assert watcher.ask(WatchQueue()) == Queue(0)
    ana, ben, cai = queued(club, 3)
    assert cai.ask(JoinQueue()).size == 3
    assert ana.ask(LeaveQueue()) == Queue(2)
    ben.leave()
    club.run(70)
    assert watcher.heard(Queue)[-1] == Queue(1)
    assert (cai.heard(Queue)[-1].window, club.server.tables.all) == (None, {})


def test_one_key_has_one_place_however_many_links_it_has(club):
    (ana,) = queued(club, 1)
    again = club.member("Ana", ana.key)
    assert again.ask(JoinQueue()).size == 1
    ana.leave()
    club.run(70)
    assert (again.heard(Queue)[-1].size, club.server.tables.all) == (1, {})


def test_four_get_a_table_at_once_and_a_fifth_waits(club):
    *four, eli = queued(club, 5)
    assert len({member.heard(Queue)[-1].ticket for member in four} - {None}) == 1
    assert (eli.heard(Queue)[-1].size, ticket(eli)) == (1, None)


@pytest.mark.parametrize("count", [2, 3])
def test_any_two_play_after_a_minute(club, count):
    members = [with_rating(club, NAMES[n], 3000 * n) for n in range(count)]
    club.run(58)
    assert not any(map(ticket, members))
    club.run(2)
    assert all(map(ticket, members))


def test_the_window_widens_until_it_reaches_a_fourth(club):
    ana, *_, dee = (
        with_rating(club, *each) for each in zip(NAMES, [1000] * 3 + [1400], strict=False)
    )
    club.run(27)
    assert ticket(dee) is None
    assert 370 <= ana.heard(Queue)[-1].window < 400
    club.run(3)
    assert ticket(dee)


def test_the_nearest_in_rating_are_preferred(club):
    ratings = (1000, 2000, 1010, 990, 1020)
    members = [with_rating(club, *each) for each in zip(NAMES, ratings, strict=True)]
    club.run(1)
    assert [member.name for member in members if not ticket(member)] == ["Ben"]


def test_a_full_server_keeps_the_queue_waiting():
    club = Club(RankedConfig(enabled=True), TablesConfig(max_tables=1))
    other = club.member("Oz").ask(OpenTable("estates"))
    ana, *_ = queued(club, 4)
    assert ana.ask(WatchQueue()).size == 4
    club.server.tables.close(club.server.tables.all[other.id], "table_closed", club.network.now)
    club.run(1)
    assert ticket(ana)


def test_a_table_to_which_only_one_comes_is_called_off(club):
    members, (ana,) = seated(club, 1)
    club.run(46)
    assert (ana.reason, ticket(members[0]), ladder(club)) == ("called_off", None, [])


def test_each_missed_game_costs_a_longer_wait_and_whoever_came_has_none(club):
    members = [club.member(name) for name in NAMES[:4]]
    for minutes in (2, 5):
        for member in members:
            member.ask(JoinQueue())
        club.run(1)
        members[0].sit(ticket(members[0]))
        club.run(45)
        assert members[0].refusal(JoinQueue()) is None
        members[0].ask(LeaveQueue())
        with pytest.raises(Refusal, match=f"missed_game.*{minutes - 1}:5"):
            members[1].ask(JoinQueue())
        club.run(60 * minutes)


def test_whoever_waited_alone_past_the_start_may_give_up_but_not_before(club):
    members, (ana,) = seated(club, 1)
    ana.send(requests.Leave())
    club.run(1)
    ben = members[1].sit(ticket(members[1]))
    club.run(15)
    ben.send(requests.Leave())
    club.run(30)
    assert [member.refusal(JoinQueue()) for member in members[:2]] == ["missed_game", None]


def test_a_table_that_a_restart_emptied_costs_nobody_a_wait(club):
    ana, *_ = queued(club, 4)
    club.restart()
    club.run(46)
    assert club.member("Ana", ana.key).ask(JoinQueue()).waited == 0
