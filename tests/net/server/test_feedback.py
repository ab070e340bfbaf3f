"""Ratings, admins' links, bans and caps, on a virtual clock."""

import logging

import pytest

from engine.estates.commands import Resign
from game.server import banning
from net.discovery.advert import Advert
from net.invite import code_for
from net.link import Address
from net.server.config import ConfigError
from net.server.database import Database
from net.server.feedback import admin, service
from net.server.feedback.admin import Admin, AdminConfig
from net.server.feedback.answers import Sieve, read_answers
from net.server.feedback.messages import (
    AmIAdmin,
    Ended,
    Finisher,
    GetAdminLink,
    Played,
    Rate,
    RatingWanted,
    Unrated,
)
from net.server.feedback.service import FeedbackConfig
from net.server.operating.bans import Ban
from net.server.operating.caps import CapsConfig
from net.server.rendezvous.messages import Attend
from net.server.tables.messages import OpenTable
from net.table import requests
from tests.support.server import NEW_YEAR, Club

ANA = b"a" * 32


class Scene(Club):
    """The calendar moves only when it is told to."""

    def __init__(self, *sections, folder=None):
        self.today, self.folder = NEW_YEAR, folder
        db = Database(folder / "server.db") if folder else None
        super().__init__(*sections, db=db, calendar=lambda: self.today)

    def play(self, winner, loser, watcher=None, password=""):
        ticket = winner.ask(OpenTable("estates", password=password))
        first, second = winner.sit(ticket), loser.sit(ticket)
        if watcher:
            watcher.sit(ticket, watch=True)
        assert first.ask(requests.Start(force=True)) is None
        self.network.run_until(lambda: second.mirror.view, 60)
        first.send(requests.Chat("between ourselves"))
        second.send(second.mirror.play(second.mirror.seats[0], Resign()))
        self.network.run_until(lambda: first.mirror.finished, 60)
        self.run()
        self.ticket = ticket
        return Played(ticket.id, first.mirror.lobby.match)

    def answers(self):
        games = read_answers(self.db.connection, Sieve()).games
        return [[(s.name, s.place, s.rating, s.comment) for s in game.seats] for game in games]

    def ban(self, target, until=None):
        with banning.changing(self.folder, self.today) as listed:
            listed[target] = Ban(target, until=until)
        self.run(1.5)

    def link(self, member):
        self.server.service(Admin).site = "http://127.0.0.1:1"
        return member.ask(GetAdminLink()).url.partition("ticket=")[2]


@pytest.fixture
def club():
    return Scene()


def test_each_player_rates_once_even_across_a_restart(club):
    ana, ben = club.member("Ana"), club.member("Ben")
    game = club.play(ana, ben)
    assert [push.game for push in ben.heard(RatingWanted)] == [game]
    ben.ask(Rate(game, 2, " Too\nshort \x1b"))
    club.restart()
    ana, ben = club.member("Ana", ana.key), club.member("Ben", ben.key)
    assert (ana.ask(Unrated()), ben.ask(Unrated())) == ((game,), ())
    assert ben.refusal(Rate(game, 5)) == "already_rated"
    ana.ask(Rate(game, 5))
    assert club.answers() == [[("Ana", 1, 5, ""), ("Ben", 2, 2, "Too short")]]


def test_a_spectator_or_a_stranger_cannot_rate_and_nobody_a_game_to_come(club):
    ana, ben, cy, dee = map(club.member, ("Ana", "Ben", "Cy", "Dee"))
    game = club.play(ana, ben, watcher=cy)
    assert [who.refusal(Rate(game, 1)) for who in (cy, dee)] == ["not_your_game"] * 2
    assert ana.refusal(Rate(Played(game.table, game.match + 1), 1)) == "not_your_game"
    assert (cy.heard(RatingWanted), club.answers()) == ([], [])


def test_a_refused_rating_can_be_given_again(club):
    ana = club.member("Ana")
    game = club.play(ana, club.member("Ben"))
    wrong = [Rate(game, 0), Rate(game, 6), Rate(game, 3, "é" * 501), Rate(game, 2.5)]
    assert list(map(ana.refusal, wrong)) == ["bad_rating"] * 2 + ["long_comment", "malformed"]
    ana.ask(Rate(game, 3, "🎲" * 500))
    assert club.answers()[0][0] == ("Ana", 1, 3, "🎲" * 500)


def test_after_a_day_a_game_is_closed_and_forgotten_unless_it_was_rated(club):
    ana, ben = club.member("Ana"), club.member("Ben")
    rated, unrated = club.play(ana, ben), club.play(ana, ben)
    ana.ask(Rate(rated, 4))
    club.today += service.OPEN_SECONDS + 1
    assert (ben.refusal(Rate(unrated, 1)), ben.ask(Unrated())) == ("not_your_game", ())
    latest = club.play(ben, ana)
    kept = club.db.rows("SELECT table_id FROM feedback_games ORDER BY id")
    assert kept == [(rated.table,), (latest.table,)]
    assert club.db.value("SELECT count(*) FROM feedback_seats") == 4


def test_only_the_host_of_a_players_table_reports_it_and_only_those_there_rate_it(club):
    ana, ben, cy = map(club.member, ("Ana", "Ben", "Cy"))
    game = Played(bytes(16), 1)
    plain = {"name": "Attic", "game": "estates", "players": 3, "seats": 4, "version": "1"}
    advert = Advert(id=game.table, code=code_for(game.table), key=ana.key, **plain)
    ana.ask(Attend(game.table, (ben.key, cy.key), advert=advert))
    ben.ask(Attend(game.table, (ana.key,)))
    seats = tuple(Finisher(who.key, who.name, 0, 1, True) for who in (ana, ben, cy))
    ended = Ended(game, "estates", "Attic", (), 600, 9, "points", seats)
    assert [who.refusal(ended) for who in (ben, cy)] == ["not_registered"] * 2
    assert [ana.refusal(ended), ana.refusal(ended)] == [None, None]
    assert [push.game for push in ben.heard(RatingWanted)] == [game]
    assert [who.refusal(Rate(game, 4)) for who in (ben, cy)] == [None, "not_your_game"]
    assert club.answers() == [[("Ana", 1, None, ""), ("Ben", 1, 4, ""), ("Cy", 1, None, "")]]


def test_nothing_is_offered_that_the_operator_has_not_asked_for():
    ana = Scene(FeedbackConfig(enabled=False)).member("Ana")
    assert [ana.refusal(call) for call in (Unrated(), GetAdminLink())] == ["not_offered"] * 2


def test_only_a_named_key_gets_a_link():
    club = Scene(AdminConfig(people=(ANA.hex().upper(), "account:someone")))
    ana, namesake = club.member("Ana", ANA), club.member("Ana")
    assert (ana.ask(AmIAdmin()), namesake.ask(AmIAdmin())) == (True, False)
    assert namesake.refusal(GetAdminLink()) == "not_admin"


@pytest.mark.parametrize("person", ["Ana", "account:", ANA.hex()[:-2]])
def test_an_admin_who_could_never_match_stops_the_start(person):
    with pytest.raises(ConfigError, match="neither account:ID nor a key"):
        Scene(AdminConfig(people=(person,)))


def test_a_link_works_once_and_soon_and_its_session_ends(tmp_path):
    club = Scene(AdminConfig(people=(ANA.hex(),)), folder=tmp_path)
    ana, door = club.member("Ana", ANA), club.server.service(Admin)
    replaced, late = club.link(ana), club.link(ana)
    assert (door.redeem(replaced), door.reader(late)) == (None, None)
    club.today += admin.TICKET_SECONDS
    assert door.redeem(late) is None
    session = door.redeem(ticket := club.link(ana))
    assert (door.reader(session), door.redeem(ticket), door.redeem(session)) == ("Ana", None, None)
    club.today += admin.SESSION_SECONDS
    assert door.reader(session) is None
    session = door.redeem(club.link(ana))
    club.ban(ANA.hex())
    assert door.reader(session) is None


def test_a_ban_drops_a_key_from_its_table_too_until_it_ends(tmp_path):
    club = Scene(folder=tmp_path)
    ana, ben = club.member("Ana", ANA), club.member("Ben")
    ticket = ben.ask(OpenTable("estates"))
    host, guest = ben.sit(ticket), ana.sit(ticket)
    club.ban(ANA.hex(), until=int(NEW_YEAR) + 60)
    assert (ana.reason, guest.reason, ben.reason, host.reason) == ("banned", "banned", None, None)
    club.restart()
    assert (club.member("Ana", ANA).reason, ana.sit(ticket).reason) == ("banned", "banned")
    club.today += 60
    assert club.member("Ana", ANA).greeted


def test_a_ban_covers_a_network_and_outlasts_damage_to_its_file(tmp_path, caplog):
    club = Scene(folder=tmp_path)
    inside = club.member("Ana", address=Address("10.9.8.7", 1))
    club.ban("10.9.8.0/24")
    (tmp_path / "bans.json").write_text("{")
    club.run(3)
    again, outside = (club.member("Ana", address=Address(h, 2)) for h in ("10.9.8.1", "10.9.9.7"))
    assert (inside.reason, again.reason, outside.reason) == ("banned", "banned", None)
    assert caplog.text.count("The bans stay as they were") == 1
    with pytest.raises(ConfigError, match=r"bans\.json cannot be read"):
        club.restart()


def test_caps_count_the_open_links_of_a_key_and_of_an_address():
    club = Scene(CapsConfig(per_key=2, per_address=3))
    by_key = [club.member("Ana", ANA) for _ in range(3)]
    by_address = [club.member("Ben", address=Address("10.9.8.7", port)) for port in range(1, 5)]
    assert [each.reason for each in by_key] == [None, None, "too_many_links"]
    assert [each.reason for each in by_address] == [None, None, None, "too_many_links"]
    by_key[0].leave()
    assert club.member("Ana", ANA).greeted


def test_the_log_says_who_came_and_keeps_no_secret(caplog):
    caplog.set_level(logging.DEBUG, "net")
    club = Scene(AdminConfig(people=(ANA.hex(),)))
    ana = club.member("Ana", ANA)
    ana.ask(Rate(club.play(ana, club.member("Ben"), password="hunter2"), 1, "in confidence"))
    session = club.server.service(Admin).redeem(ticket := club.link(ana))
    assert f"'Ana' ({ANA.hex()}) came from {ana.station.address}" in caplog.text
    assert "A game of estates ended" in caplog.text
    secrets = ["hunter2", "in confidence", "between ourselves", ticket, session]
    secrets += [club.ticket.secret.hex(), "parlour://"]
    assert [secret for secret in secrets if secret in caplog.text] == []
