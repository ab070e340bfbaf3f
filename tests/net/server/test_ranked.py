"""Ranked games and their ratings, on a virtual clock."""

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from engine.estates.commands import Resign
from net.server.accounts.messages import SignIn, SignOut
from net.server.accounts.service import AccountsConfig
from net.server.ranked.messages import (
    GetLadder,
    GetRated,
    JoinQueue,
    LeaveQueue,
    Queue,
    Rated,
)
from net.server.ranked.ratings import MODEL, Ratings, shown
from net.server.ranked.service import Ranked, RankedConfig
from net.server.service import Service
from net.server.services import SERVICES
from net.table import requests
from tests.support.ranked import NAMES, ladder, seated, ticket
from tests.support.server import NEW_YEAR, Club
from tools.gallery.online.issuer import LoopbackIssuer


class Killed(BaseException):
    """Nothing catches it, as nothing catches SIGKILL."""


@pytest.fixture
def club():
    return Club(RankedConfig(enabled=True))


def resign(*people):
    for person in people:
        assert person.ask(person.mirror.play(person.mirror.seats[0], Resign())) is None


def places(member):
    return {change.name: change.place for change in member.heard(Rated)[-1].changes}


def after_one_game():
    """Worked out apart from the server, with the library's defaults. The best comes first."""
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in range(4)], ranks=[1.0, 2.0, 3.0, 4.0])
    skills = [round(1000 + 40 * (skill.mu - 3 * skill.sigma)) for (skill,) in rated]
    return [(name, rating, 1) for name, rating in zip(NAMES, skills, strict=False)]


@pytest.mark.parametrize(("mu", "sigma", "rating"), [(25, 25 / 3, 1000), (30, 2, 1960), (-9, 8, 0)])
def test_a_rating_is_shown_as_1000_plus_40_times_its_cautious_estimate(mu, sigma, rating):
    assert shown(MODEL.rating(float(mu), float(sigma))) == rating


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
