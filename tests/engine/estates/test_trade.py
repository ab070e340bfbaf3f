"""Offers between players."""

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from tests.support.estates import Game


def test_a_stale_offer_is_refused_and_stays_listed():
    game = Game()
    game.give(0, "a1")
    game.play(0, cmd.Offer(1, give_tiles=("a1",), ask_cash=1500))
    game.play(0, cmd.Mortgage("a1"))
    assert game.refusal(1, cmd.Accept(0)) == "mortgage_changed"
    game.play(0, cmd.Redeem("a1"))
    game.play(1, cmd.Accept(0))
    assert (game.cash[1], game.estate("a1").owner, game.state.offers) == (0, 1, ())


def test_an_offer_is_checked_again_when_its_cash_has_been_traded_away():
    game = Game()
    for rival in (1, 2):
        game.play(0, cmd.Offer(rival, give_cash=1500))
    game.play(1, cmd.Accept(0))
    assert game.refusal(2, cmd.Accept(1)) == "cash_not_there"
    assert (game.cash[0], game.state.players[0].out) == (0, False)


def test_someone_elses_offer_is_refused_like_one_that_does_not_exist():
    game = Game()
    game.play(0, cmd.Offer(1, give_cash=5))
    for answer in (cmd.Accept, cmd.Decline, cmd.Withdraw):
        assert game.refusal(2, answer(0)) == game.refusal(2, answer(7))


def test_offers_win_no_time():
    game = Game()
    before = ESTATES.decision(game.state)
    game.play(0, cmd.Offer(1, give_cash=5))
    game.play(1, cmd.Accept(0))
    assert ESTATES.decision(game.state) == before
