"""Motion tells what happened, keeps to its time, and gives way to the player."""

from types import SimpleNamespace
from typing import get_args

import pytest

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.state import Estate, Proposal
from game.screens.estates import city
from game.screens.estates.choreography import SCENES, STILL, THROWN, beat_of, perform
from game.screens.estates.screen import EstatesScreen
from game.screens.table.pacing import MAX_UPDATE_SECONDS, Beat, Pacing
from game.store.mods.library import load_content
from game.ui import MotionProfile
from net.table import news, requests
from net.table.lobby import Timing
from net.table.mirror import Mirror
from tests.support.table import Table
from tools.gallery.estates.board import StagedTable

OFFER = Proposal(0, 1, 0, 10, (), 0, (), (), 0)
SAMPLES = [
    ev.TurnBegan(1, 1),
    ev.RollsAgain(0),
    ev.CardPlayed(0, 2),
    ev.HandRefilled(0),
    ev.Moved(0, 4, 4),
    ev.CardDrawn(0, "chance", 0),
    ev.Paid(0, 1, 40, "rent", 1),
    ev.AuctionOpened(1, 60),
    ev.BidPlaced(1, None),
    ev.AuctionClosed(1, (60, 0), 0),
    ev.Acquired(0, 1, "takeover", 1),
    ev.LevelChanged(0, 1, 1, 0),
    ev.MortgageChanged(0, 1, True),
    ev.BoostsChanged(0, 1, 1),
    ev.Audited(0, 10),
    ev.JailCardGained(0),
    ev.Jailed(0),
    ev.Freed(0, "card"),
    ev.BribeOffered(0, 50),
    ev.VoteCast(1, None),
    ev.VoteClosed(0, True),
    ev.Offered(OFFER),
    ev.OfferClosed(OFFER, "declined"),
    ev.Traded(0, 1),
    ev.SpotlightMoved(1, 9),
    ev.Forecast(0, 9),
    ev.MarketOpened(0, 9),
    ev.MarketClosed(0),
    ev.RoundEnded(1, 0, 2),
    ev.WentOut(1, "resignation"),
    ev.Won(0, "points"),
]


def staged(driver, players=2):
    return StagedTable(driver, players, load_content("estates", ["base"], {"starting_tiles": 0}))


def show(table, *events):
    table.news.append(news.Update(table.mirror.seq + len(table.news) + 1, 0, events, None, None))


def seconds_to_show(table):
    began = table.now
    table.driver.wait(lambda: not table.news and not table.screen.busy)
    return table.now - began


def drawn(table, ending):
    scene = table.screen.mount.scene
    (key,) = (group.key for group in scene.frame.groups if group.key.endswith(ending))
    return scene.drawn(key, table.now)


def test_every_event_has_motion_or_a_reason_for_none():
    kinds = [*SCENES, *THROWN, *STILL]
    assert len(kinds) == len(set(kinds))
    assert set(kinds) == set(get_args(ev.Event))
    assert all(reason.endswith(".") for reason in STILL.values())
    assert {type(event) for event in SAMPLES} == set(SCENES)


def test_each_scene_moves_something_and_then_lets_the_screen_rest(driver):
    table = staged(driver)
    board, scene = table.screen, table.screen.mount.scene
    for event in SAMPLES:
        still = scene.pieces()
        perform(board._effects, event, "Words")
        if isinstance(event, ev.Moved):
            board.view.players[0].position = event.tile
        board.invalidate()
        driver.step(2)
        moved = board.moving or scene.pieces() != still
        driver.advance(0.5)
        assert moved or scene.pieces() != still, event
        driver.advance(MAX_UPDATE_SECONDS - 0.5)
        scene.changed = False
        driver.step()
        assert not scene.changed, event


def test_routine_events_hold_the_table_for_half_a_second_at_most():
    long = {type(each) for each in SAMPLES if beat_of(each) > Beat(0.5) and not beat_of(each).read}
    assert long == {ev.Jailed}


def test_what_arrives_while_a_player_decides_holds_nothing_up():
    during = (ev.BidPlaced, ev.VoteCast, ev.Offered, ev.OfferClosed, ev.TurnBegan)
    assert {beat_of(each).seconds for each in SAMPLES if isinstance(each, during)} == {0}


def test_money_travels_from_payer_to_payee(driver):
    table = staged(driver, 6)
    show(table, ev.Paid(1, 5, 40, "trade"))
    driver.step()
    panels = [
        group.rect for group in table.screen.mount.scene.frame.groups if "player:" in group.key
    ]
    assert drawn(table, ":tag").y == pytest.approx(panels[1].cy, abs=20)
    driver.advance(0.25)
    assert panels[1].bottom < drawn(table, ":tag").y < panels[5].y
    driver.advance(0.25)
    assert drawn(table, ":tag").y == pytest.approx(panels[5].cy, abs=20)


def test_a_pawn_sounds_each_hop_and_a_loss_is_felt(driver):
    table, cues = staged(driver), driver.listen()
    rumbles = driver.pad.controller.rumbles
    driver.pad.press("dpright")
    rumbles.clear()
    show(table, ev.Moved(0, 4, 4), ev.Paid(1, 0, 5, "rent", 4))
    seconds_to_show(table)
    assert (sorted(cues), rumbles) == (["coins", *["step"] * 4], [])
    show(table, ev.Paid(0, 1, 5, "rent", 4))
    seconds_to_show(table)
    assert (cues[-1], len(rumbles)) == ("pay", 1)


def test_the_last_seconds_tick_once_each(driver):
    table, cues = staged(driver), driver.listen()
    table.news.append(news.Clocks(None, 12_000, 7_000, True, False, ()))
    driver.advance(1.5)
    assert cues == []
    driver.advance(5)
    assert cues == ["low_time"] * 3


def test_a_crowded_update_is_hurried_evenly_and_its_end_is_still_seen(driver):
    table = staged(driver)
    show(table, *[ev.Paid(None, 0, 1, "card")] * 40, ev.WentOut(1, "resignation"))
    began = table.now
    driver.wait(lambda: table.screen.view.players[1].out)
    assert seconds_to_show(table) >= 1.4
    assert table.now - began <= MAX_UPDATE_SECONDS
    assert driver.sees("Bruno resigned")


@pytest.mark.parametrize(
    ("profile", "moving", "reading"),
    [("full", 0.5, 1.5), ("reduced", 0.15, 1.5), ("instant", 0, 0)],
)
def test_reduced_motion_keeps_the_time_to_read(profile, moving, reading):
    beats = Beat(0.5), Beat(1.5, read=True)
    pacing = Pacing(beats)
    assert [pacing.spend(beat, 0, MotionProfile(profile)) for beat in beats] == [moving, reading]


def test_instant_motion_shows_everything_at_once_and_moves_nothing(driver):
    table = staged(driver)
    driver.shell.motion = MotionProfile.INSTANT
    show(table, ev.Moved(0, 4, 4), ev.Paid(0, 1, 5, "rent", 4), ev.Jailed(0), ev.Won(1, "points"))
    driver.step()
    assert not table.screen.busy and not table.screen.moving
    assert driver.sees("Bruno wins on points")


def test_a_screen_that_has_fallen_behind_catches_up(driver):
    table = staged(driver)
    for _update in range(60):
        show(table, ev.Paid(None, 1, 1, "card"), ev.Paid(1, None, 1, "card"))
    assert seconds_to_show(table) < MAX_UPDATE_SECONDS


def test_one_press_skips_all_that_waits_in_silence(driver):
    table = staged(driver)
    for _update in range(3):
        show(table, ev.Paid(None, 1, 1, "card"), ev.Audited(1, 10))
    driver.step()
    cues = driver.listen()
    driver.pad.press("a")
    assert not table.news and not table.screen.busy
    assert not {"coins", "pay"} & set(cues)
    show(table, ev.Paid(None, 1, 1, "card"))
    assert seconds_to_show(table) >= 0.35


def test_the_table_hears_that_bids_are_shown_only_after_they_have_turned_over(driver):
    table = staged(driver)
    table.play(0, cmd.Move(2))
    table.play(1, cmd.Bid(111))
    table.catch_up()
    table.play(0, cmd.Bid(77))
    driver.advance(0.3)
    assert not driver.sees("$111")
    driver.advance(0.9)
    assert driver.sees("$111") and requests.Shown(table.match.seq) not in table.sent
    seconds_to_show(table)
    assert table.sent[-1] == requests.Shown(table.match.seq)


def test_a_real_tables_clock_starts_when_the_board_has_shown_the_deal(driver):
    table = Table(host={"animates": True}, bots=("normal",), timing=Timing(decisions={"turn": 10}))
    table.start()
    host, mirror = table.host, Mirror()
    while mirror.view is None:
        mirror.fold(host.news.pop(0))
    board = EstatesScreen(SimpleNamespace(mirror=mirror, behind=0, now=0.0, send=host.send))
    driver.show(board)
    board.receive(host.news.pop(0), 0.0)
    while not board.busy:
        board.receive(host.news.pop(0), 0.0)
    began = table.network.now
    while board.busy:
        assert not host.mirror.clocks.running
        table.network.run(1 / 60)
        driver.step()
    assert table.network.now - began > 1
    table.network.run(0.3)
    assert host.mirror.clocks.running


def test_a_building_rises_on_its_own_lot_and_no_other_moves(driver):
    table = staged(driver)
    view = table.screen.view
    view.estates.update({1: Estate(0, level=2), 2: Estate(1)})
    before = city.skyline(view, [0, 1])
    table.screen.invalidate()
    driver.settle()
    crown = f"{before[0].look.colour}:crown"
    heights = [drawn(table, crown).y]
    show(table, ev.LevelChanged(0, 1, 3, 2))
    for _look in range(3):
        driver.advance(0.15)
        heights.append(drawn(table, crown).y)
    assert heights == sorted(set(heights), reverse=True)
    assert city.skyline(view, [0, 1]) == (before[0]._replace(storeys=6), *before[1:])


@pytest.mark.parametrize(("size", "players"), [((1280, 720), 6), ((1280, 800), 2)])
def test_piled_notices_leave_the_clock_in_view(driver, size, players):
    driver.resize(*size)
    table = staged(driver, players)
    table.news.append(news.Clocks(None, 12_000, 0, False, False, ()))
    for name in ("Ada", "Bruno", "Chiyo"):
        driver.shell.toast(f"{name} would like to join. Answer under Players in the menu, please.")
    driver.settle()
    labels = table.screen.mount.scene.frame.all_labels()
    (clock,) = (label.rect for label in labels if label.text == "12 s")
    toasts = [g.rect for g in driver.shell.overlay.mount.scene.frame.groups if "toast" in g.key]
    assert len(toasts) == 3
    assert not any(toast.overlaps(clock) for toast in toasts)
    assert driver.faults() == []
