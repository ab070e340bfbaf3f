"""Best-of matches: the score, sideboards, and who starts next."""

import pytest

from engine.cardtable.flow import series
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.series import ConfirmEnding, EndMatch, NextGame, ReadyForNext, Sideboard
from engine.cardtable.game import CARDS
from engine.rules import Entrant, Result
from engine.undo import Undo
from tests.support.cards import Table
from tests.support.cards_online import kit


def match(players=2, best_of=3, **options):
    entrants = [Entrant(f"P{seat}", kit=kit(f"Card{seat}", 10)) for seat in range(players)]
    return Table.dealt(players, entrants=entrants, best_of=best_of, **options)


def lose(table, *seats):
    for seat in seats:
        table.play(seat, Concede())
    table.play(None, ConfirmEnding())


@pytest.mark.parametrize(("best_of", "losers"), [(1, [0]), (3, [1, 0, 0]), (5, [0, 1, 0, 0])])
def test_the_loser_starts_until_someone_has_won_most_of_the_games(best_of, losers):
    table = match(best_of=best_of)
    for seat in losers[:-1]:
        lose(table, seat)
        assert CARDS.result(table.state) is None
        table.play(None, NextGame())
        assert (table.state.turn.first, table.state.phase) == (seat, "mulligan")
    lose(table, losers[-1])
    assert CARDS.result(table.view(None)) == Result((1,), (2, 1), "concession")
    assert table.refusal(None, NextGame()) == "match_over"


def test_undoing_an_ending_retracts_its_point_until_it_is_confirmed():
    table = match()
    table.play(0, Concede())
    assert series.score(table.state) == (0, 1)
    assert table.refusal(None, NextGame()) == "not_confirmed"
    table.play(0, Undo())
    assert series.score(table.state) == (0, 0)
    lose(table, 1)
    assert table.refusal(0, Undo()) == "nothing_to_undo"
    assert series.score(table.state) == (1, 0)


def test_a_swap_is_even_secret_and_lasts_for_the_rest_of_the_match():
    table, swap = match(online=True), Sideboard(("card0 3",), ("Card0 10",))
    assert table.refusal(0, swap) == "still_choosing_hands"
    lose(table, 0)
    assert table.refusal(0, Sideboard(("Card0 3",), ())) == "uneven_swap"
    assert table.refusal(1, swap) == "not_in_main_deck"
    assert table.refusal(0, Sideboard(("Card0 3", "Card0 4"), ("Card0 10",) * 2)) == (
        "not_in_sideboard"
    )
    table.play(0, swap)
    assert table.shown(1) == [series.Sideboarded(0)]
    for next_loser in (1, 0):
        table.play(None, NextGame())
        assert table.names("sideboard", 0) == ["Card0 3", "Card0 11"]
        assert "Card0 10" in table.names("library", 0) + table.names("hand", 0)
        lose(table, next_loser)


def test_a_host_that_plays_by_itself_waits_for_everyone_to_be_ready():
    table = match()
    table.play(0, Concede())
    assert CARDS.host_move(table.state) == ConfirmEnding()
    table.play(None, ConfirmEnding())
    for seat in (0, 1):
        assert (CARDS.host_move(table.state), CARDS.waiting(table.state)[0]) == (None, seat)
        assert CARDS.fallback(table.state, seat) == ReadyForNext()
        table.play(seat, ReadyForNext())
    assert CARDS.host_move(table.state) == NextGame()


@pytest.mark.parametrize(("games", "winners"), [([(0, 1)], (2,)), ([(0, 1), (0, 2)], (1, 2))])
def test_a_match_that_is_cut_short_goes_to_whoever_leads(games, winners):
    table = match(3, best_of=5)
    for number, losers in enumerate(games):
        if number:
            table.play(None, NextGame())
        lose(table, *losers)
    table.play(None, EndMatch())
    result = CARDS.result(table.state)
    assert result.winners == winners
    assert result.places == tuple(1 if seat in winners else 3 - (seat == 1) for seat in range(3))
