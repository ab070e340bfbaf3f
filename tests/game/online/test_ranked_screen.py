"""The Ranked tab, in the real window against a real server."""

import pytest

from game.screens.online.ranked import RankedTab
from game.table.keeper import Parting
from net.server.ranked.messages import LADDER_PAGE, JoinQueue, Queue, WatchQueue
from net.server.ranked.service import RankedConfig
from tools.gallery.online.community import Community, hear


@pytest.fixture
def club():
    with Community(RankedConfig(enabled=True)) as club:
        yield club


@pytest.fixture
def tab(driver, club):
    """The player is in the queue."""
    app = club.open_app(driver)
    app.show_online("ranked")
    (tab,) = app.online.slices(RankedTab)
    driver.wait(lambda: tab.ladder)
    driver.choose("queue")
    driver.wait(lambda: tab.queue.waited is not None)
    return tab


def test_going_to_another_table_leaves_the_queue(driver, club, tab):
    tab.app.tables.play_bots("estates")
    driver.wait(lambda: tab.queue == Queue(0))
    assert club.player("Ana").call(WatchQueue()).size == 0


def test_turning_to_the_last_page_of_the_ladder_keeps_the_focus(driver, club):
    def fill(_now):
        insert = "INSERT INTO ranked_players VALUES ('estates', ?2, ?1, ?2, '', 25, 8, ?3, 1, 0, 0)"
        for place in range(1, LADDER_PAGE + 2):
            club.running.server.db.execute(insert, bytes([place]) * 32, f"P{place}", 2000 - place)

    club.running.server.post(fill)
    club.open_app(driver).show_online("ranked")
    driver.wait(lambda: driver.sees("1 / 2"))
    driver.choose("lower")
    driver.wait(lambda: driver.sees(f"P{LADDER_PAGE + 1}"))
    assert driver.focus == "lower" and not driver.enabled("lower")
    assert driver.faults() == []


def test_a_player_is_fetched_from_any_screen_and_may_step_away_and_return(driver, club, tab):
    app = tab.app
    app.show_only_home()
    rivals = [club.player(name) for name in ("Ana", "Ben", "Cai")]
    for rival in rivals:
        rival.call(JoinQueue())
    for rival in rivals:
        club.sit(rival, hear(rival, Queue, lambda queue: queue.ticket).ticket)
    driver.wait(lambda: app.visit and app.visit.board)
    seats = app.visit.mirror.seats
    app.visit.leave(Parting.STEP_OUT)
    app.show_online("ranked")
    driver.wait(lambda: driver.sees("Your game is waiting"))
    assert driver.faults() == []
    driver.choose("queue")
    driver.wait(lambda: app.visit and app.visit.board)
    assert (app.visit.mirror.seats, app.visit.mirror.is_ranked) == (seats, True)
