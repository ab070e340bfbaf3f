"""Rating a game, on a virtual clock."""

import pytest

from net.discovery.advert import Advert
from net.invite import code_for
from net.server.feedback import service
from net.server.feedback.messages import (
    Ended,
    Finisher,
    GetAdminLink,
    Played,
    Rate,
    RatingWanted,
    Unrated,
)
from net.server.feedback.service import FeedbackConfig
from net.server.rendezvous.messages import Attend
from tests.support.feedback import Scene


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
