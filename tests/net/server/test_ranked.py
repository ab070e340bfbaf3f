"""Ranked play on a real server, with a virtual clock."""

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from engine.estates.commands import Resign
from net.server.accounts.messages import SignIn, SignOut
from net.server.accounts.service import AccountsConfig
from net.server.config import ConfigError
from net.server.ranked.messages import (
    GetLadder,
    GetRated,
    JoinQueue,
    LeaveQueue,
    Queue,
    Rated,
    WatchQueue,
)
from net.server.ranked.ratings import MODEL, Ratings, shown
from net.server.ranked.service import Ranked, RankedConfig
from net.server.service import Service
from net.server.services import SERVICES
from net.server.tables.config import TablesConfig
from net.server.tables.messages import OpenTable
from net.table import requests
from tests.support.server import NEW_YEAR, Club, Refusal
from tools.gallery.online.issuer import LoopbackIssuer

NAMES = ("Ana", "Ben", "Cai", "Dee", "Eli")


class Killed(BaseException):
    """Nothing catches it, as nothing catches SIGKILL."""


@pytest.fixture
def club():
    return Club(RankedConfig(enabled=True))


def queued(club, count, names=NAMES):
    members = [club.member(name) for name in names[:count]]
    for member in members:
        member.ask(JoinQueue())
    club.run(1)
    return members


def ticket(member):
    return member.ask(WatchQueue()).ticket


def seated(club, count=4):
    members = queued(club, 4)
    people = [member.sit(ticket(member)) for member in members[:count]]
    club.run(1)
    return members, people


def resign(*people):
    for person in people:
        assert person.ask(person.mirror.play(person.mirror.seats[0], Resign())) is None


def ladder(club):
    return [(r.name, r.rating, r.games) for r in club.member("Zed").ask(GetLadder()).rungs]


def places(member):
    return {change.name: change.place for change in member.heard(Rated)[-1].changes}


def after_one_game():
    """By the spec's formula and the library's defaults, best first."""
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in range(4)], ranks=[1.0, 2.0, 3.0, 4.0])
    skills = [round(1000 + 40 * (skill.mu - 3 * skill.sigma)) for (skill,) in rated]
    return [(name, rating, 1) for name, rating in zip(NAMES, skills, strict=False)]


def with_rating(club, name, rating):
    member = club.member(name)
    row = (
        "estates",
        member.key.hex(),
        member.key,
        name,
        "",
        (rating - 1000) / 40 + 3,
        1.0,
        rating,
        9,
        0,
        0,
    )
    club.db.execute("INSERT INTO ranked_players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
    member.ask(JoinQueue())
    return member


@pytest.mark.parametrize(("mu", "sigma", "rating"), [(25, 25 / 3, 1000), (30, 2, 1960), (-9, 8, 0)])
def test_a_rating_is_shown_on_the_scale_of_the_spec(mu, sigma, rating):
    assert shown(MODEL.rating(float(mu), float(sigma))) == rating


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


@pytest.fixture
def issuer():
    with LoopbackIssuer() as issuer:
        issuer.clock = lambda: NEW_YEAR
        yield issuer


def with_accounts(issuer, **config):
    accounts = AccountsConfig(issuer=issuer.address, **config)
    return Club(RankedConfig(enabled=True), accounts, calendar=issuer.clock)


def sign_in(issuer, *devices):
    for device in devices:
        device.ask(SignIn(issuer.token(jti=device.key.hex()), bytes(16)))


def test_ranked_may_need_an_account_and_an_account_has_one_place(issuer):
    club = with_accounts(issuer, ranked=True)
    desk, deck = club.member("Ana"), club.member("Ana")
    assert desk.refusal(JoinQueue()) == "ranked_needs_account"
    sign_in(issuer, desk, deck)
    assert [each.refusal(JoinQueue()) for each in (desk, deck)] == [None, "account_in_use"]
    desk.ask(SignOut())
    assert deck.refusal(JoinQueue()) == "account_in_use"
    desk.ask(LeaveQueue())
    assert deck.refusal(JoinQueue()) is None


def test_a_rating_moves_to_its_account_and_signing_out_escapes_no_loss(issuer):
    club = with_accounts(issuer)
    (desk, *rivals), (_ana, *others) = seated(club)
    resign(*reversed(others))
    deck = club.member("Ana")
    sign_in(issuer, desk, deck)
    won = desk.ask(GetLadder()).own.rating
    mine = deck.ask(GetLadder())
    assert (mine.own.rating, mine.players, mine.rungs[0].key) == (won, 4, deck.key)
    assert mine.recent[0].change_of(deck.key).after == won > 1000

    for member in (deck, *rivals):
        member.ask(JoinQueue())
    club.network.run_until(lambda: any(queue.ticket for queue in deck.heard(Queue)), 61)
    people = [member.sit(ticket(member)) for member in (deck, *rivals)]
    club.run(1)
    deck.ask(SignOut())
    resign(*people[:3])
    own = desk.ask(GetLadder()).own
    assert (own.games, own.gain < 0, deck.ask(GetLadder()).own.games) == (2, True, 0)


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


def test_nobody_has_powers_and_a_stranger_only_watches(club):
    members, (ana, *_) = seated(club, 3)
    stranger = club.sit("Dee", ticket(members[0]))
    assert (stranger.mirror.seats, stranger.mirror.is_ranked) == ((), False)
    assert ana.mirror.is_ranked
    for request in (
        requests.Start(force=True),
        requests.AddBot(),
        requests.AddPlayer("Two"),
        requests.Configure(seats=3),
        requests.Expel(members[1].key),
        requests.SetPassword("x"),
        requests.MovePlayer(3, key=stranger.key),
        requests.Sit(3),
    ):
        assert {ana.ask(request), stranger.ask(request)} <= {"host_only", "fixed_seats"}, request
    assert ana.names == ["Ana", "Ben", "Cai", None]
    members[3].sit(ticket(members[3]))
    club.run(1)
    assert ana.mirror.lobby.stage == "playing"
    assert stranger.ask(requests.Play(0, Resign())) == "not_your_seat"
    assert ana.ask(requests.Play(1, Resign())) == "not_your_seat"


def test_two_start_after_fifteen_seconds_and_only_they_are_rated(club):
    members, (ana, ben) = seated(club, 2)
    club.run(11)
    assert ana.mirror.lobby.stage == "lobby"
    club.run(4)
    assert (ana.mirror.lobby.stage, ana.names) == ("playing", ["Ana", "Ben"])
    assert members[2].refusal(JoinQueue()) == "missed_game"
    resign(ben)
    assert [name for name, *_ in ladder(club)] == ["Ana", "Ben"]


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


def test_a_finished_game_moves_the_ratings_and_tells_each_player(club):
    members, (ana, ben, cai, dee) = seated(club)
    resign(dee, cai, ben)
    assert ladder(club) == after_one_game()
    (rated,) = members[3].heard(Rated)
    assert [(each.before, each.gain > 0) for each in rated.changes[::3]] == [(1000, 1), (1000, 0)]
    assert members[0].ask(GetRated(rated.table)) == rated
    mine = members[0].ask(GetLadder(skip=3))
    assert (mine.own.place, mine.own.wins, mine.recent) == (1, 1, (rated,))
    assert [(rung.place, rung.name) for rung in mine.rungs] == [(4, "Dee")]
    for person in (ana, ben, cai, dee):
        person.ask(requests.Rematch())
        person.send(requests.Leave())
    club.run(62)
    assert (club.server.tables.all, ladder(club)) == ({}, after_one_game())


def test_a_name_does_not_bring_its_rating(club):
    resign(*seated(club)[1][1:])
    own = club.member("Ana").ask(GetLadder()).own
    assert (own.place, own.rating) == (None, 1000)


def test_only_someone_who_is_out_of_their_game_may_queue_again(club):
    members, people = seated(club)
    resign(people[3])
    assert members[0].ask(JoinQueue()).ticket.id == people[0].mirror.lobby.id
    assert members[3].ask(JoinQueue()) == Queue(1, 0, 100)


def test_leaving_or_going_silent_is_a_loss_even_if_everyone_does(club):
    members, (ana, ben, cai, dee) = seated(club)
    dee.send(requests.Leave())
    club.run(2)
    cai.station.kill()
    club.run(8)
    ben.send(requests.Leave())
    club.run(2)
    ana.send(requests.Leave())
    club.run(122)
    assert places(members[3]) == {"Ana": 1, "Ben": 2, "Cai": 3, "Dee": 4}


def test_whoever_is_back_in_time_plays_on(club):
    members, (ana, ben) = seated(club, 2)
    club.run(15)
    ben.send(requests.Leave())
    club.run(100)
    members[1].sit(members[1].heard(Queue)[-1].ticket)
    club.run(30)
    resign(ana)
    assert places(members[1]) == {"Ben": 1, "Ana": 2}


def test_a_forfeit_passes_the_audit_of_whoever_stayed(club):
    _, (ana, ben) = seated(club, 2)
    club.run(15)
    ben.station.kill()
    club.run(135)
    assert (ana.mirror.finished.result.places, ana.mirror.finished.audit.outcome) == (
        (1, 2),
        "passed",
    )


def test_a_game_goes_on_after_the_server_dies_and_is_rated_once(club):
    _, (_ana, ben, cai, dee) = seated(club)
    resign(dee)
    club.restart()
    club.run(30)
    resign(cai, ben)
    for _ in range(2):
        club.restart()
        club.run(2)
        assert ladder(club) == after_one_game()


def test_nobody_loses_a_game_that_nobody_could_go_back_to(club):
    for person in seated(club)[1]:
        person.station.kill()
    club.restart()
    club.run(130)
    assert ladder(club) == []


@pytest.mark.parametrize("moment", ["before", "after"])
def test_dying_beside_the_rating_of_a_game_rates_it_once(moment):
    class Killer(Service):
        name = "killer"

        def on_finished(self, outcome, now):
            raise Killed

    services = list(SERVICES)
    services.insert(services.index(Ranked) + (moment == "after"), Killer)
    club = Club(RankedConfig(enabled=True), services=services)
    _, (_ana, ben, cai, dee) = seated(club)
    resign(dee, cai)
    with pytest.raises(Killed):
        resign(ben)
    assert club.db.value("SELECT count(*) FROM ranked_players") == 0
    club.services = SERVICES
    club.restart()
    club.run(2)
    assert ladder(club) == after_one_game()


def test_a_rating_that_fails_is_tried_again(club, monkeypatch):
    _, (_ana, ben, cai, dee) = seated(club)
    with monkeypatch.context() as patch:
        patch.setattr(Ratings, "rate", lambda *_: 1 / 0)
        resign(dee, cai, ben)
    club.run(1)
    assert ladder(club) == after_one_game()


def test_equal_places_gain_equally(club):
    ana = seated(club)[1][0]
    lobby = replace(ana.mirror.lobby, id=bytes(len(ana.mirror.lobby.id)))
    holders = {who.key: who.name for who in lobby.players}
    rated = Ratings(club.db, "estates").rate(lobby, holders, (1, 2, 2, 4), 0)
    first, second, third, last = (change.after for change in rated.changes)
    assert first > second == third > last
    assert [rung.place for rung in club.member("Zed").ask(GetLadder()).rungs] == [1, 2, 2, 4]
