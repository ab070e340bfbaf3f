"""The `normal` bot's choices."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.estates import commands as cmd
from engine.estates.bots import BOTS
from engine.estates.bots.appraisal import Appraisal
from engine.estates.game import ESTATES
from engine.estates.state import Auction, Ballot, Estate, Proposal, Scheduled
from engine.estates.trade import proposal
from tests.support.estates_bots import choice, content, play


def scene(*owned, cash=1000, phase="after_move", players=3):
    """Seat 0 is on turn, after the truce; `owned` has each seat's tiles."""
    state = ESTATES.blank(content(), players)
    state.phase, state.round = phase, 1
    state.estates = {tile: Estate(seat) for seat, tiles in enumerate(owned) for tile in tiles}
    for player in state.players:
        player.cash, player.cycles = cash, 1
    return state


def offer(give_cash=0, give=(), ask=()):
    return Proposal(7, 0, 1, give_cash, give, 0, ask, (), 0)


def test_a_choice_depends_on_the_view_alone_and_leaves_it_unchanged():
    view = play(content(), ["normal"] * 4, 3, 50).view(frozenset(range(4)))
    reordered = replace(view, estates=dict(reversed(view.estates.items())))
    before = repr(view)
    for phase in ("before_move", "after_move"):
        for seat in range(4):
            twins = [replace(seen, phase=phase, current=seat) for seen in (view, reordered)]
            assert len({BOTS["normal"](twin, seat, Random(1)) for twin in twins}) == 1
    assert repr(view) == before


def test_a_bot_with_nothing_to_do_does_nothing():
    assert choice(scene(), seat=1) is None


def test_it_steers_round_a_high_rent_and_towards_a_tile_that_it_needs():
    state = scene([5, 7], [4], phase="before_move")
    assert choice(state) == cmd.Move(6)
    state.estates[6] = Estate(1, level=5)
    assert choice(state) != cmd.Move(6)


def test_it_bids_more_for_a_tile_that_completes_a_group_and_never_all_its_cash():
    def bid(*owned, cash=1000):
        state = scene(*owned, cash=cash, phase="auction")
        state.auction = Auction(6, 120, {})
        return choice(state).amount

    assert bid([5, 7]) > bid([], [5, 7]) > bid() >= 120
    assert 120 <= bid([5, 7], cash=200) < 200
    assert bid([5, 7], cash=119) == 0


def test_it_redeems_a_whole_group_then_builds_and_keeps_a_reserve():
    state = scene([1, 2, 3])
    assert isinstance(choice(state), cmd.Build)
    state.estates[2] = Estate(0, mortgaged=True)
    assert choice(state) == cmd.Redeem("rope_walk")
    assert choice(scene([1, 2, 3], cash=60)) == cmd.EndTurn()


def test_it_spends_its_last_cash_on_a_building_that_wins_before_moving():
    state = scene(cash=50, phase="before_move")
    state.estates = dict.fromkeys((1, 2, 3), Estate(0, level=4))
    state.players[0].bonus = 13
    assert choice(state) == cmd.Build("tannery_row")


def test_it_leaves_the_last_conglomerate_when_a_rival_would_win_by_it():
    state = scene()
    state.estates = dict.fromkeys((1, 2, 3), Estate(0, level=4))
    state.conglomerates = 1
    assert isinstance(choice(state), cmd.Build)
    state.players[1].bonus = 10
    assert not isinstance(choice(state), cmd.Build)


def test_it_takes_over_only_a_tile_that_is_worth_the_price():
    wanted, idle = scene([5, 7], [6]), scene([], [6])
    wanted.players[0].position = idle.players[0].position = 6
    assert (choice(wanted), choice(idle)) == (cmd.TakeOver("heron_way"), cmd.EndTurn())


def test_it_boosts_the_tile_that_a_rivals_last_card_leads_to():
    state = scene([6])
    assert choice(state) == cmd.EndTurn()
    state.estates[6] = Estate(0, level=2)
    state.players[1].hand = (6,)
    assert choice(state) == cmd.Boost("heron_way")


def test_it_leaves_jail_by_card_or_route_and_bribes_only_to_keep_its_rents():
    state = scene(phase="before_move")
    state.players[0].jailed = True
    assert {type(choice(state, seed=seed)) for seed in range(9)} == {cmd.Route}
    state.estates = dict.fromkeys((29, 30), Estate(0, level=3))
    assert {type(choice(state, seed=seed)) for seed in range(9)} == {cmd.Route, cmd.Bribe}
    state.players[0].jail_cards = 1
    assert choice(state) == cmd.UseJailCard()


@pytest.mark.parametrize(
    ("amount", "bonus", "yes"), [(2, 0, False), (200, 0, True), (200, 15, False)]
)
def test_it_takes_a_good_bribe_unless_the_briber_is_about_to_win(amount, bonus, yes):
    state = scene([6], phase="vote")
    state.ballot, state.players[0].bonus = Ballot(amount, {}), bonus
    assert choice(state, seat=1) == cmd.Vote(yes)


def test_it_answers_offers_off_turn_by_what_both_sides_gain():
    def reply(terms, bonus=0):
        state = scene([5, 7], [6])
        state.offers, state.players[0].bonus = (terms,), bonus
        return type(choice(state, seat=1))

    assert reply(offer(give_cash=1)) is cmd.Accept
    assert reply(offer(give_cash=150, ask=(6,))) is cmd.Decline
    assert reply(offer(give_cash=900, ask=(6,))) is cmd.Accept
    assert reply(offer(give_cash=900, ask=(6,)), bonus=15) is cmd.Decline
    assert reply(offer(give_cash=5000, ask=(6,))) is cmd.Decline


def test_it_sells_no_group_to_a_rival_whom_a_tower_and_a_bonus_would_then_make_the_winner():
    state = scene([5, 7], [6])
    state.offers = (offer(give_cash=1000, ask=(6,)),)
    state.players[0].bonus = 10
    assert choice(state, seat=1) == cmd.Accept(7)
    state.players[0].bonus = 11
    assert choice(state, seat=1) == cmd.Decline(7)


def test_it_breaks_up_a_group_once_its_owner_is_near_victory():
    state = scene([], [9, 10, 11], cash=2000)
    state.players[0].position = 9
    assert choice(state) == cmd.EndTurn()
    state.players[1].bonus = 14
    assert choice(state) == cmd.TakeOver("mercer_street")


def test_it_spends_its_reserve_on_a_takeover_that_wins():
    state = scene([5, 7], [6], cash=480)
    state.players[0].position = 6
    assert not isinstance(choice(state), cmd.TakeOver)
    state.players[0].bonus = 15
    assert choice(state) == cmd.TakeOver("heron_way")


def test_it_builds_before_the_move_that_ends_the_round():
    state = scene([1, 2, 3], phase="before_move")
    state.players[0].hand = (4,)
    assert choice(state) == cmd.Move(4)
    state.players[1].cycles = state.players[2].cycles = 2
    assert isinstance(choice(state), cmd.Build)


def test_it_reads_the_forecast_and_boosts_nothing_on_the_eve_of_a_slump():
    state = scene([6])
    state.estates[6], state.players[1].hand = Estate(0, level=1), (6,)
    assert choice(state) == cmd.Boost("heron_way")
    state.forecast = (Scheduled(1, 1), Scheduled(1, 3))
    assert choice(state) == cmd.EndTurn()
    rents = [Appraisal(state, 0).market("rent_multiplier", turns) for turns in range(10)]
    assert rents == [1, *[0.5] * 8, 1]


def test_it_proposes_a_swap_that_completes_a_group_for_each_and_never_asks_twice():
    state = scene([5, 7, 10], [6, 9, 11])
    made = choice(state)
    assert (made.to, made.give_tiles, made.ask_tiles) == (1, ("glover_yard",), ("heron_way",))
    state.offers = (proposal(state, 0, made),)
    assert (choice(state), choice(state, seat=1)) == (cmd.EndTurn(), cmd.Accept(0))
    state.offers, state.declined, state.turn = (), state.offers, 30
    assert choice(state).ask_tiles == ("mercer_street", "silk_arcade")
    state.turn = 3
    assert choice(state) == cmd.EndTurn()


def test_it_withdraws_an_offer_that_has_gone_stale():
    state = scene([5, 7], [], [6])
    state.offers = (offer(give_cash=400, ask=(6,)),)
    assert choice(state) == cmd.Withdraw(7)
