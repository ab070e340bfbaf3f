"""Swaps, moves, the door and the Players page, by pad in the real window."""

import pytest

from game.screens.lobby import LobbyScreen
from game.store.mods.icons import icon_names
from game.words.seats import AVATARS
from net.table import requests
from net.table.lobby import RELAXED, Settings
from tests.support.front import LONG_NAME, reaches, says, watching
from tools.gallery.common.front import board_of, lobby_of, neighbour, plan

pytestmark = pytest.mark.usefixtures("bare_board")


@pytest.fixture
def host(driver, app):
    settings = Settings(mods=("base",), timing=RELAXED, first=0, approval=True)
    app.tables.open(plan(settings, bots=1), lan=True)
    reaches(driver, LobbyScreen)
    return app


def seat_of(host, name):
    seats = enumerate(lobby_of(host).seats)
    return next((seat for seat, who in seats if who and who.name == name), None)


def test_every_avatar_is_an_icon():
    assert AVATARS.keys() <= icon_names()


def test_an_avatar_is_kept_for_the_next_table(driver, host):
    driver.choose("edit:0")
    driver.choose("avatar:cat")
    assert driver.faults() == []
    host.tables.play_bots("estates")
    reaches(driver, LobbyScreen)
    assert (lobby_of(host).seats[0].avatar, host.profile.settings.avatar) == ("cat", "cat")


def test_the_host_admits_swaps_with_and_moves_a_newcomer(driver, host):
    with neighbour(LONG_NAME, host.visit.mirror.entered.address) as guest:
        knock = driver.wait(lambda: lobby_of(host).knocks)[0]
        driver.choose(f"knock:{knock.key.hex()}:yes")
        driver.wait(lambda: driver.has("more:2"))
        guest.send(requests.Swap(0))
        driver.wait(lambda: driver.has("swap:yes"))
        assert driver.faults() == []
        driver.choose("swap:yes")
        driver.wait(lambda: seat_of(host, LONG_NAME) == 0)
        for key in ("more:0", "move", "to:gallery"):
            driver.choose(key)
            assert driver.faults() == []
        driver.wait(lambda: lobby_of(host).gallery)
        driver.choose("people")
        says(driver, "Watching")


def test_the_players_page_holds_the_hosts_powers_in_play(driver, host):
    invite = host.visit.mirror.entered.invite
    with neighbour("Bea", invite) as bea, neighbour("Cal", invite, watch=True) as cal:
        driver.wait(lambda: seat_of(host, "Bea") and lobby_of(host).gallery)
        host.visit.send(requests.Start(force=True))
        board_of(driver, host)
        bea.close()
        driver.pad.press("start")
        driver.choose("players")
        says(driver, "Away")
        for key in ("more:2", "stand_in"):
            driver.choose(key)
        says(driver, "Away: a bot plays")
        for key in (f"more:{lobby_of(host).gallery[0].key.hex()}", "expel", "yes", "spectators"):
            driver.choose(key)
        mirror = watching(cal)
        assert driver.wait(lambda: mirror().closed).reason == "expelled"
        driver.wait(lambda: not lobby_of(host).settings.spectators)


def test_a_newcomer_sees_that_it_waits_and_then_why_not(driver, app):
    with neighbour("Bea", plan(Settings(mods=("base",), approval=True))) as bea:
        mirror = watching(bea)
        app.tables.join(driver.wait(lambda: mirror().entered).address)
        says(driver, "Waiting for the host to let you in")
        knock = driver.wait(lambda: mirror().lobby.knocks)[0]
        bea.send(requests.Admit(knock.key, False))
        says(driver, "The host did not let you in.")
