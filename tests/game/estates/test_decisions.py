"""Every decision of Estates, made through the real window."""

import pytest

from engine.estates import commands as cmd
from game.screens.estates.screen import EstatesScreen
from tests.support.estates_window import Hands
from tools.gallery.estates import decisions as scenes
from tools.gallery.estates.board import StagedTable
from tools.gallery.estates.decisions import Scene


@pytest.fixture
def scene(driver):
    return scenes.midgame(driver)


@pytest.fixture(params=["mouse", "keyboard", "pad"])
def hands(request, driver):
    return Hands(driver, request.param)


@pytest.fixture
def pad(driver):
    return Hands(driver, "pad")


def drum(driver, button, times=15):
    for _ in range(times):
        driver.pad.press(button)
        driver.advance(0.15)


@pytest.mark.parametrize("arrange", scenes.SCENES, ids=lambda arrange: arrange.__name__)
def test_each_decision_is_laid_out_without_fault(driver, scene, arrange):
    arrange(scene)
    scene.rest()
    assert driver.faults() == []
    driver.resize(1280, 720)
    assert driver.faults() == []


@pytest.mark.parametrize(
    "arrange", [scenes.auction, scenes.vote, scenes.notice], ids=lambda arrange: arrange.__name__
)
def test_a_player_who_comes_back_is_asked_the_same(driver, scene, arrange):
    arrange(scene)
    scene.rest()
    asked = driver.keys()
    scene.screen = EstatesScreen(scene)
    driver.show(scene.screen)
    scene.show()
    assert driver.keys() == asked
    assert driver.sees("You came back in round 1")


def test_a_quick_amount_is_bid_with_any_device(driver, scene, hands):
    scenes.auction(scene)
    hands.choose("auction:quick:125")
    assert driver.sees("Cash left if you win") and driver.sees("$1,575")
    hands.choose("auction:bid")
    assert scene.commands == [cmd.Bid(225)]


@pytest.mark.parametrize(("typed", "bid"), [("333", 333), ("5", 180), ("99999", 1800)])
def test_a_typed_bid_stays_between_the_price_and_the_cash(driver, scene, typed, bid):
    scenes.auction(scene)
    scene.rest()
    driver.type(typed)
    driver.key("ENTER")
    assert scene.commands == [cmd.Bid(bid)]


def test_the_lander_is_told_that_they_must_bid_and_what_comes_back(driver, scene):
    scene.stand_before(0, "copper_cross")
    scene.show()
    scene.act(0, cmd.Move(2))
    assert not driver.enabled("auction:pass")
    assert driver.sees("you must bid") and driver.sees("$1,638")


def test_a_player_who_cannot_afford_the_tile_can_only_pass(driver, scene, pad):
    scene.state.players[0].cash = 179
    scenes.auction(scene)
    assert not driver.has("auction:bid")
    pad.choose("auction:pass")
    assert scene.commands == [cmd.Bid(0)]


@pytest.mark.parametrize(
    "arrange", [scenes.auction, scenes.vote, scenes.route, scenes.bribe, scenes.manage]
)
def test_drumming_on_a_spends_nothing(driver, scene, arrange):
    arrange(scene)
    drum(driver, "a")
    assert scene.commands == []


def test_a_double_press_on_resume_does_not_bid(driver, scene):
    scenes.auction(scene)
    driver.pad.press("menu")
    scene.rest()
    driver.pad.press("a", "a")
    assert scene.commands == []


def test_a_rivals_bid_does_not_disturb_the_amount_being_entered(driver, scene, pad):
    scenes.auction(scene)
    driver.pad.press("right", "right")
    scene.act(3, cmd.Bid(0))
    pad.choose("auction:amount")
    assert scene.commands == [cmd.Bid(190)]


def test_building_shows_its_cost_and_rent_and_follows_the_game(driver, scene, hands):
    scene.show()
    hands.button("secondary")
    assert driver.sees("Rent $70 → $150") and not driver.enabled("build:mercer_street")
    for tile in ("glover_yard", "silk_arcade"):
        hands.choose(f"build:{tile}")
        scene.catch_up()
    assert scene.state.players[0].cash == 1600
    assert driver.enabled("build:mercer_street")


@pytest.mark.parametrize(
    ("key", "command"),
    [
        ("sell:mercer_street", cmd.Sell("mercer_street")),
        ("loan:kiln_road", cmd.Mortgage("kiln_road")),
        ("loan:heron_way", cmd.Redeem("heron_way")),
        ("boost:opera_steps", cmd.Boost("opera_steps")),
    ],
)
def test_each_action_on_a_tile_is_played(scene, pad, key, command):
    scenes.manage(scene)
    pad.choose(key)
    assert scene.commands == [command]


def test_an_action_that_is_not_available_says_why(driver, scene, pad):
    scenes.manage(scene)
    pad.choose("build:kiln_road")
    assert driver.sees("You need the whole group.")
    assert scene.commands == []


def test_the_last_tile_of_a_long_list_can_be_reached(driver, pad):
    scene = Scene(driver, win_victory_points=0)
    scene.give(0, *(tile.id for tile in scene.state.content.properties.values()))
    scenes.manage(scene)
    pad.choose("build:comet_tower")
    assert scene.commands == [cmd.Build("comet_tower")]


def test_the_clock_runs_inside_a_dialog(driver, scene):
    scenes.manage(scene)
    driver.advance(3.5)
    assert driver.sees("The game is waiting for you: 54 s")


def test_a_takeover_asks_first_with_the_safe_answer_chosen(driver, scene, pad):
    scenes.takeover(scene)
    assert driver.focus == "no" and driver.sees("+$130") and driver.sees("4 → 1")
    assert scene.commands == []
    pad.choose("yes")
    assert scene.commands == [cmd.TakeOver("eel_quay")]


def test_a_takeover_waits_for_the_end_of_the_truce(driver):
    scene = scenes.Scene(driver, truce_rounds=1)
    scene.give(1, "eel_quay")
    scene.stand_before(0, "eel_quay")
    scene.show()
    scene.act(0, cmd.Move(2))
    assert driver.has("takeover") and not driver.enabled("takeover")


def test_the_build_buttons_say_when_the_turns_limit_is_reached(driver, scene):
    scene.state.built = 3
    scenes.manage(scene)
    assert driver.sees("More next turn") and not driver.enabled("build:glover_yard")
    assert driver.faults() == []


def test_the_takeover_question_goes_when_the_turn_does(driver, scene):
    scenes.takeover(scene)
    scene.act(0, cmd.EndTurn())
    assert driver.screen is scene.screen


def test_an_offer_is_made_with_any_device(driver, scene, hands):
    scene.show()
    hands.button("tertiary")
    assert driver.sees("Put something in the offer.") and not driver.enabled("trade:send")
    for key in ("with:2", "tile:kiln_road", "tile:lark_rise", "send"):
        hands.choose(f"trade:{key}")
    assert scene.commands == [cmd.Offer(2, 0, ("kiln_road",), 0, ("lark_rise",))]


def test_a_trade_shows_what_it_does_to_both_sides(driver, scene):
    scenes.trade(scene)
    assert driver.texts().count("Group completed") == 2
    assert driver.sees("Cash $1,800 → $1,450") and driver.sees("Points 4 → 8")
    assert not driver.enabled("trade:tile:eel_quay")


def test_a_trade_that_hands_a_rival_the_game_says_so(driver, scene):
    scene.state.players[1].bonus = 12
    scenes.offer(scene)
    assert driver.sees("This trade would win the game for Bruno.")


def test_an_auction_interrupts_a_trade_and_the_draft_is_kept(driver, scene, pad):
    scene.state.current = 1
    scene.stand_before(1, "copper_cross")
    scenes.trade(scene)
    scene.act(1, cmd.Move(2))
    assert driver.screen is scene.screen and driver.focus == "auction:amount"
    for seat in range(4):
        scene.act(seat, cmd.Bid(0))
    pad.button("tertiary")
    pad.choose("trade:send")
    assert scene.commands == [cmd.Offer(1, 350, ("solar_farm",), 0, ("lantern_hill", "rialto_row"))]


def test_an_incoming_offer_is_noticed_without_taking_the_focus(driver, scene):
    scene.show()
    driver.reach("card:4")
    scene.act(1, cmd.Offer(0, 100))
    assert driver.sees("Offer from Bruno") and driver.focus == "card:4"
    driver.click("offer:notice")
    assert driver.enabled("trade:accept")


@pytest.mark.parametrize(
    ("key", "command"), [("accept", cmd.Accept(0)), ("decline", cmd.Decline(0))]
)
def test_an_offer_is_answered_with_any_device(scene, hands, key, command):
    scenes.notice(scene)
    hands.button("tertiary")
    hands.choose(f"trade:{key}")
    assert scene.commands == [command]


def test_a_counter_offer_starts_from_the_terms_and_declines_them(driver, scene, pad):
    scenes.offer(scene)
    pad.choose("trade:counter")
    pad.focus("trade:ask:cash")
    driver.pad.press("right")
    pad.choose("trade:send")
    assert scene.commands == [
        cmd.Decline(0),
        cmd.Offer(1, 0, ("opera_steps",), 130, ("fibre_grid",)),
    ]


def test_an_offer_that_slides_under_the_finger_is_not_accepted(driver, scene, pad):
    scenes.offer(scene)
    pad.focus("trade:accept")
    scene.rest()
    scene.act(1, cmd.Withdraw(0))
    driver.pad.press("a")
    assert scene.commands == []


def test_a_stale_offer_says_why_and_cannot_be_accepted(driver, scene):
    scenes.offer(scene)
    scene.act(0, cmd.Mortgage("opera_steps"))
    assert driver.sees("A tile was mortgaged or redeemed since the offer was made.")
    assert not driver.enabled("trade:accept")


def test_an_own_offer_is_withdrawn(driver, scene, pad):
    scene.show()
    scene.act(0, cmd.Offer(1, 50))
    driver.pad.press("y", "rb")
    pad.choose("trade:withdraw")
    assert scene.commands == [cmd.Withdraw(0)]


def test_a_trade_closes_when_the_last_rival_resigns(driver):
    scene = Scene(driver, players=2)
    scene.give(0, "kiln_road")
    scene.show()
    driver.pad.press("y")
    scene.play(1, cmd.Resign())
    driver.step(2)
    assert driver.screen is scene.screen and not driver.sees("Send offer")


def test_a_trade_turns_to_another_partner_when_its_own_resigns(driver, scene):
    scenes.trade(scene)
    scene.act(1, cmd.Resign())
    assert driver.sees("Chiyo gives") and not driver.has("trade:tile:lantern_hill")


def test_a_spectator_sees_an_auction_and_cannot_bid(driver):
    table = StagedTable(driver, watching=True)
    table.play_until(lambda state: state.auction)
    assert driver.sees("Bids start at") and not driver.has("auction:bid")


def test_a_jail_card_frees_the_prisoner_to_move(driver, scene, pad):
    scene.state.players[0].jail_cards = 1
    scenes.jail(scene)
    pad.choose("jail:card")
    scene.catch_up()
    assert scene.commands == [cmd.UseJailCard()] and driver.enabled("card:2")


def test_a_bribe_shows_each_share_and_is_put_to_the_vote(driver, scene, pad):
    scenes.bribe(scene)
    driver.type("100")
    assert driver.sees("+$33") and driver.sees("2 of 3")
    pad.choose("jail:commit")
    scene.catch_up()
    assert scene.commands == [cmd.Bribe(100)]
    assert driver.sees("Waiting for Bruno, Chiyo, Dmitri") and not driver.has("vote:yes")


def test_a_legal_route_is_ordered_with_any_device(driver, scene, hands):
    scenes.jail(scene)
    for key in ("route", "up:6", "up:6", "down:2", "commit"):
        hands.choose(f"jail:{key}")
    assert scene.commands == [cmd.Route((3, 2, 6, 4, 5))]


def test_a_route_through_go_to_jail_shows_where_it_ends(driver, scene, pad):
    scenes.route(scene)
    assert not driver.sees("Not reached")
    pad.choose("jail:down:4")
    pad.choose("jail:down:4")
    assert driver.sees("Arrested") and driver.sees("Not reached: the route ends in jail")


@pytest.mark.parametrize(("key", "accept"), [("vote:yes", True), ("vote:no", False)])
def test_a_vote_is_cast_with_any_device(driver, scene, hands, key, accept):
    scenes.vote(scene)
    assert driver.sees("+$50")
    hands.choose(key)
    assert scene.commands == [cmd.Vote(accept)]


@pytest.mark.parametrize("button", ["a", "b"])
def test_repeated_presses_never_resign(driver, scene, button):
    scene.show()
    driver.pad.press("menu")
    driver.choose("resign")
    drum(driver, button, times=9)
    assert cmd.Resign() not in scene.commands


def test_resigning_is_its_own_confirmed_action(driver, scene):
    scene.show()
    driver.pad.press("menu")
    driver.choose("resign")
    driver.choose("yes")
    assert scene.commands == [cmd.Resign()]
