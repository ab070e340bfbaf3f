"""Several players at one screen, with a pad each or one between them, in the real window."""

import pytest

from engine.estates import commands as cmd
from game.screens.couch import Curtain
from game.screens.estates.decisions.blind import BlindEntry
from game.screens.lobby import LobbyScreen
from game.table.keeper import Parting
from game.table.session import Session
from game.words.estates.terms import money
from net.keeping import MemoryShelf
from net.table import requests
from net.table.lobby import Settings, Timing
from net.table.plans import Visitor
from net.transport.identity import Identity
from tests.support.front import backed_up, reaches, says, watching
from tests.support.table import Table
from tools.gallery.common.couch import open_auction, open_vote, plugged, sofa
from tools.gallery.common.front import board_of, lobby_of, neighbour, plan


def plays(scene):
    return [(each.seat, each.command) for each in scene.sent if isinstance(each, requests.Play)]


def join(driver, app, pad, name):
    pad.press("a")
    driver.type(name)
    pad.press("start")
    driver.wait(lambda: name in app.visit.couch.names.values())


def pads_by_name(app):
    couch = app.visit.couch
    return {name: (pad := couch.pad_of(seat)) and pad.number for seat, name in couch.names.items()}


def test_pads_claim_seats_in_the_lobby_and_keep_them_when_seats_close_up(driver, app):
    open_couch(driver)
    second = plugged(driver)
    second.press("a")
    driver.type("ada")
    second.press("start")
    says(driver, "already has that name")
    second.press("b")
    join(driver, app, second, "Bo")
    driver.pad.press("x", "start")
    says(driver, "Shared controls")
    driver.reach("sit:5")
    second.press("a")
    driver.wait(lambda: lobby_of(app).seats[5])
    driver.choose("edit:5")
    driver.choose("avatar:cat")
    driver.choose("done")
    assert app.profile.settings.avatar != "cat"
    driver.pad.press("start")
    board_of(driver, app)
    assert list(pads_by_name(app).items()) == [("Ada", 0), ("Player 3", None), ("Bo", 1)]


def open_couch(driver):
    driver.choose("couch")
    driver.choose("game:estates")
    reaches(driver, LobbyScreen)


def test_a_stray_press_neither_answers_for_another_pad_nor_starts_nor_closes_the_table(driver, app):
    open_couch(driver)
    second, third = plugged(driver), plugged(driver)
    second.press("a")
    third.press("a", "start")
    assert driver.sees("Who is joining?") and driver.sees("pad 2 answers first")
    second.press("a")
    driver.wait(lambda: pads_by_name(app) == {"Ada": 0, "Player 2": 1})
    second.press("start")
    assert driver.sees("Pad 3 has not joined.")
    second.press("a", "b")
    assert driver.sees("Leave the table?") and lobby_of(app).stage == "lobby"


def test_chosen_names_are_offered_at_the_next_table(driver, app):
    open_couch(driver)
    second = plugged(driver)
    join(driver, app, second, "Bo")
    driver.pad.press("x", "start")
    says(driver, "Shared controls")
    driver.pad.press("b")
    driver.choose("yes")
    driver.wait(lambda: driver.has("couch"))
    assert app.profile.settings.companions == ("Bo",)
    open_couch(driver)
    second.press("a", "a")
    driver.wait(lambda: pads_by_name(app) == {"Ada": 0, "Bo": 1})


def test_a_pad_in_the_wrong_hands_is_given_up_during_the_game(driver):
    scene, (ada, bruno) = sofa(driver, people=3, pads=2)
    scene.show()
    ada.press("start")
    driver.choose("players")
    assert driver.sees("Shared controls") and not driver.sees("Host")
    driver.choose("release:1")
    ada.press("b", "b")
    bruno.press("a")
    assert driver.sees("Who has pad 2?") and driver.has("claim:2")


def test_the_buttons_shown_are_those_of_the_pad_that_is_awaited(driver):
    from tools.gallery.fake_pad import PLAYSTATION_PAD  # It needs the driver's display.

    scene, _pads = sofa(driver, people=2, pads=1)
    bruno, couch = driver.new_pad(PLAYSTATION_PAD), scene.screen.couch
    bruno.plug()
    couch.claim(couch.pads[1], "Bruno")
    scene.show()
    bruno.press("a")
    assert driver.sees("LB") and not driver.sees("L1")
    scene.stand_before(0, "jail")
    scene.show()
    for command in (cmd.Move(2), cmd.EndTurn()):
        scene.act(0, command)
        scene.rest()
    assert driver.sees("L1") and not driver.sees("LB")
    bruno.unplug()
    assert driver.sees("Bruno can use any pad for now.")


def test_a_pad_plays_only_its_own_seat_and_a_lost_one_blocks_nothing(driver):
    scene, (ada, bruno) = sofa(driver, people=2, pads=2)
    scene.show()
    focus = driver.focus
    bruno.press("right", "a")
    assert (plays(scene), driver.focus) == ([], focus)
    assert driver.sees("Ada’s turn") and driver.sees("Ada has the controls")
    ada.unplug()
    bruno.press("right")
    assert driver.focus != focus
    ada.plug()
    bruno.press("a")
    assert plays(scene) == []
    ada.press("a")
    assert [seat for seat, _move in plays(scene)] == [0]


def test_bids_are_tapped_at_once_and_show_only_while_a_trigger_is_held(driver):
    scene, (ada, bruno, chiyo) = sofa(driver, people=3, pads=3)
    open_auction(scene)
    ada.press("x")
    price, before = scene.state.auction.price, driver.texts()
    for pad, button in ((ada, "up"), (bruno, "right"), (ada, "right"), (bruno, "right")):
        pad.press(button)
    assert driver.texts() == before and driver.faults() == []
    ada.hold("lt")
    driver.step()
    assert money(price + 55) in driver.texts() and money(price + 10) not in driver.texts()
    ada.release("lt")
    driver.step()
    assert driver.texts() == before
    for pad, button in ((bruno, "a"), (chiyo, "y"), (ada, "a")):
        pad.press(button)
    scene.rest()
    assert plays(scene) == [(1, cmd.Bid(price + 10)), (2, cmd.Bid(0)), (0, cmd.Bid(price + 55))]
    assert driver.screen is scene.screen and not driver.sees(money(price + 55))


def test_votes_are_blind_and_an_unplugged_player_answers_behind_the_curtain(driver):
    scene, (ada, bruno) = sofa(driver, people=2, pads=2)
    open_vote(scene)
    assert isinstance(driver.screen, BlindEntry) and driver.faults() == []
    bruno.unplug()
    ada.press("right", "a")
    for _press in ("lift", "refuse"):
        scene.rest()
        ada.press("a")
    assert plays(scene) == [(0, cmd.Vote(True)), (1, cmd.Vote(False))]


def test_the_curtain_tells_another_pad_whom_it_waits_for(driver):
    scene, (ada, bruno) = sofa(driver, people=2, pads=2)
    open_auction(scene)
    ada.press("rb")
    scene.rest()
    bruno.press("a")
    assert isinstance(driver.screen, Curtain) and driver.sees("Ada has the controls.")


def test_one_keyboard_is_passed_around_behind_the_curtain(driver):
    scene, _pads = sofa(driver, people=2, pads=0)
    open_auction(scene)
    for name, amount in (("Ada", "777"), ("Bruno", "654")):
        assert isinstance(driver.screen, Curtain) and driver.sees(f"Over to {name}")
        assert driver.faults() == []
        driver.key("ENTER")
        scene.rest()
        assert not driver.sees("777")
        driver.type(amount)
        driver.key("ENTER")
        scene.rest()
    assert plays(scene) == [(0, cmd.Bid(777)), (1, cmd.Bid(654))]
    assert not driver.sees("654")


@pytest.mark.parametrize("pads", [1, 2])
def test_two_players_on_one_couch_trade(driver, pads):
    scene, held = sofa(driver, people=2, pads=pads, players=2)
    scene.give(0, "solar_farm")
    scene.show()
    driver.pad.press("y")
    if pads == 1:
        driver.choose("trader:0")
    driver.choose("trade:tile:solar_farm")
    assert driver.sees("Ada gives") and not driver.sees("will see this offer")
    driver.choose("trade:send")
    scene.rest()
    if driver.screen is not scene.screen:
        driver.pad.press("b")
    says(driver, "Offer from Ada to Bruno")
    held[-1].press("y")
    if pads == 1:
        driver.choose("trader:1")
    scene.rest()
    driver.screen.focus("trade:accept")
    if pads == 2:
        driver.pad.press("a")
        assert scene.state.offers
    held[-1].press("a")
    assert scene.state.estates[scene.state.content.index["solar_farm"]].owner == 1


def test_a_resignation_is_for_the_player_who_asked_whichever_pad_agrees(driver):
    scene, (ada, bruno) = sofa(driver, people=2, pads=2)
    scene.show()
    bruno.press("start")
    driver.screen.focus("resign")
    bruno.press("a")
    says(driver, "Resign for Bruno?")
    ada.press("right", "a")
    assert plays(scene) == [(1, cmd.Resign())]


def test_shared_clocks_allow_for_a_couch_taking_turns():
    table = Table()
    gil = table.join("Gil")
    gil.ask(requests.AddPlayer("Sis"))
    assert gil.mirror.lobby.timing.decisions == {"turn": 12, "jail": 20, "auction": 24, "vote": 10}


def test_a_couch_at_a_lan_table_outlasts_its_host_and_a_restart(driver, app):
    with neighbour("Bea", plan(Settings(seats=3, first=1, timing=Timing()))) as bea:
        beas, second = watching(bea), plugged(driver)
        driver.pad.press("down")
        app.tables.join(driver.wait(lambda: beas().entered).invite)
        reaches(driver, LobbyScreen)
        join(driver, app, second, "Bo")
        assert driver.faults() == []
        second.press("start")
        driver.wait(lambda: [who.ready for who in beas().lobby.players[1:]] == [True, True])
        bea.send(requests.Start())
        board = board_of(driver, app)
        driver.wait(lambda: board.mirror.seq and not board.busy)
    driver.wait(lambda: board.mirror.is_host and not board.busy)
    assert pads_by_name(app) == {"Ada": 0, "Bo": 1}
    app.go_home()
    driver.wait(lambda: driver.has("continue"))
    driver.choose("continue")
    board = board_of(driver, app)
    driver.wait(lambda: driver.screen is board and not (board.busy or board.mirror.interrupted))
    driver.pad.press("a")
    says(driver, "Who has pad 1?")
    driver.choose("claim:1")
    second.press("a", "a")
    assert pads_by_name(app) == {"Ada": 0, "Bo": 1}
    seq = board.mirror.seq
    driver.pad.press("a")
    driver.wait(lambda: board.mirror.seq > seq)


def test_leaving_a_paused_table_for_good_resigns_once_it_is_back(driver, app):
    app.tables.open(plan(Settings(seats=2, start_at=2, first=0, timing=Timing())), lan=True)
    who, shelf = (Identity.generate(), Visitor(name="Bea")), MemoryShelf()
    bea = Session.join(*who, driver.wait(lambda: app.visit.mirror.entered).invite, shelf)
    try:
        beas, mirror = backed_up(driver, bea), board_of(driver, app).mirror
        driver.wait(lambda: mirror.seq)
        app.visit.leave(Parting.ADJOURN)
        driver.wait(lambda: beas().closed and driver.has("continue"))
        bea.close()
        driver.choose("continue")
        says(driver, "Waiting for Bea to come back")
        driver.wait(lambda: driver.has("alone"))
        for key in ("leave", "for_good"):
            driver.choose(key)
        says(driver, "You will resign")
        driver.choose("yes")
        assert not driver.has("continue")
        bea = Session.resume(*who, shelf)
        beas = watching(bea)
        assert driver.wait(lambda: beas().finished).result.winners == beas().seats
    finally:
        bea.close()
    driver.wait(lambda: not any(app.saved.journals.folder.iterdir()))
