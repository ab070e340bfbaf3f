"""The board of Estates in the real window."""

import math
from itertools import combinations, pairwise
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.game import ESTATES
from game.screens.estates.log import LINE_HEIGHT, Entry, Log
from game.screens.estates.ring import lay_out
from game.screens.estates.tiles import draw_tile, face_of
from game.screens.table.pacing import MAX_UPDATE_SECONDS
from game.store.mods.library import load_content
from game.ui import Rect, Screen
from net.table import news, requests
from tools.gallery.estates.board import StagedTable, board_of


def content(**changes):
    return load_content("estates", ["base"], {"starting_tiles": 0, **changes})


@pytest.mark.parametrize("tiles", [2, 3, 5, 12, 32, 33, 34, 35, 40, 60, 400])
def test_a_ring_of_any_size_has_a_place_for_each_tile_beside_the_last(tiles):
    board = Rect(0, 0, 915, 744)
    ring = lay_out(board, tiles)
    rects = [slot.rect for slot in ring.slots]
    assert len(rects) == tiles
    assert all(board.inset(-0.01).encloses(rect) and min(rect.w, rect.h) > 0 for rect in rects)
    assert not any(a.overlaps(b) for a, b in combinations([*rects, ring.middle], 2))
    if tiles >= 8:
        assert all(a.inset(-4).overlaps(b) for a, b in pairwise([*rects, rects[0]]))


@pytest.mark.parametrize("tiles", [12, 40, 60, 101, 251, 400])
def test_the_markers_of_a_hand_stay_on_the_board_and_can_be_told_apart(tiles):
    board = Rect(0, 0, 915, 664)
    markers = [slot.marker for slot in lay_out(board, tiles).slots]
    assert all(board.inset(8).contains(*marker) for marker in markers)
    assert min(math.dist(a, b) for a, b in pairwise(markers)) >= 13


@pytest.mark.parametrize(
    ("size", "players", "tiles"),
    [((1280, 800), 4, 32), ((1280, 720), 6, 33), ((1920, 1080), 2, 12), ((1280, 800), 5, 60)],
)
def test_nothing_overlaps_or_is_out_of_reach(driver, size, players, tiles):
    driver.resize(*size)
    table = StagedTable(driver, players, board_of(tiles))
    assert driver.sees("Your move")
    assert driver.faults() == []
    table.play_until(lambda state: state.turn >= 4 * players)
    assert len(table.state.estates) > players
    assert driver.faults() == []


def test_a_card_says_where_it_lands_and_what_happens_there(driver):
    StagedTable(driver, 2, content())
    texts = driver.texts()
    assert texts[texts.index("Auction $80") - 2 :][:3] == ["3", "Eel Quay", "Auction $80"]
    assert driver.rect("marker:3")


@pytest.mark.parametrize(
    "play",
    [
        lambda driver: driver.click("card:3"),
        lambda driver: driver.click("marker:3"),
        lambda driver: driver.key("RIGHT", "ENTER"),
        lambda driver: driver.choose("card:3"),
    ],
)
def test_a_card_is_played_by_mouse_keys_or_pad(driver, play):
    table = StagedTable(driver, 2, content())
    play(driver)
    assert table.commands == [cmd.Move(3)]


def test_every_card_of_the_largest_hand_can_be_reached(driver):
    table = StagedTable(driver, 2, content(velocity_min=1, velocity_max=255))
    assert driver.faults() == []
    driver.click("hand:right")
    assert not driver.has("card:1")
    driver.scroll("card:6", 300)
    driver.hover("card:255")
    driver.key(*["LEFT"] * 6, "ENTER")
    assert table.commands == [cmd.Move(249)]


def test_an_update_is_reported_as_shown_only_when_its_motion_ends(driver):
    table = StagedTable(driver, 2, content())
    driver.click("card:6")
    driver.advance(0.2)
    assert requests.Shown(2) not in table.sent
    driver.advance(0.8)
    assert requests.Shown(2) in table.sent


def test_no_update_outlasts_its_limit(driver):
    table = StagedTable(driver, 6, content(starting_tiles=3))
    for _command in range(12):
        table.bot_plays()
        began = driver.shell.now
        driver.wait(lambda: table.mirror.seq == table.match.seq and not table.screen.busy)
        assert driver.shell.now - began <= MAX_UPDATE_SECONDS + 0.5


def test_a_press_that_skips_the_motion_does_not_end_the_turn(driver):
    table = StagedTable(driver, 2, content(velocity_max=8, velocity_min=7))
    driver.choose("card:8")
    assert table.screen.busy
    driver.pad.press("a")
    assert not table.screen.busy
    assert table.commands == [cmd.Move(8)]
    driver.pad.press("a")
    assert table.commands == [cmd.Move(8), cmd.EndTurn()]


def test_bids_stay_sealed_and_then_turn_over_together(driver):
    table = StagedTable(driver, 3, content())
    table.play(0, cmd.Move(2))
    table.play(1, cmd.Bid(111))
    table.play(2, cmd.Bid(222))
    table.catch_up()
    assert driver.texts().count("Has bid") >= 2
    table.play(0, cmd.Bid(77))
    driver.step(2)
    assert driver.sees("Bids for Rope Walk")
    assert not {"$77", "$111", "$222"} & set(driver.texts())
    driver.advance(0.6)
    assert {"$77", "$111", "$222"} <= set(driver.texts())


def test_a_deed_is_read_by_pad_and_the_hand_comes_back(driver):
    StagedTable(driver, 2, content())
    driver.pad.press("leftshoulder")
    assert driver.faults() == []
    driver.reach("tile:2")
    assert driver.sees("Nobody owns it")
    driver.pad.press("b")
    assert driver.focus == "card:2"


def test_a_deed_shows_only_while_the_pointer_is_on_its_tile(driver):
    table = StagedTable(driver, 2, content())
    driver.hover("card:2")
    driver.hover("tile:0")
    assert driver.sees("Passing or reaching this tile pays $300.")
    driver.hover("tab:log")
    assert not driver.sees("Passing")
    driver.click("card:2")
    assert table.screen.busy
    assert not driver.focus.startswith("tile:")


def test_a_time_out_tells_the_player_what_was_played(driver):
    table = StagedTable(driver, 2, content())
    table.play(0, cmd.Move(4), timed_out=True)
    driver.step()
    assert driver.sees("the table played your 4")


def test_the_clock_counts_down_into_the_bank(driver):
    table = StagedTable(driver, 2, content())
    table.news.append(news.Clocks(None, 12_000, 10_500, True, True, (45_000, 45_000)))
    driver.step()
    assert driver.sees("2 s · bank 45 s")
    driver.advance(3)
    assert driver.sees("0 s · bank 44 s")


def test_a_spectator_follows_a_whole_game_and_can_play_nothing(driver):
    table = StagedTable(driver, 3, content(round_limit=2), watching=True)
    assert driver.sees("Watching")
    driver.key("ENTER", "X", "Y")
    while ESTATES.waiting(table.state):
        table.bot_plays()
        driver.step(2)
    driver.wait(lambda: table.mirror.seq == table.match.seq)
    assert table.commands == []
    assert driver.sees(f"{table.screen.names[table.state.outcome.winner]} wins")
    driver.key("TAB")
    driver.scroll("log:all", -10_000)
    assert driver.sees(table.screen.log.entries[0].text)


def test_the_log_never_begins_in_the_middle_of_a_sentence(driver):
    log = Log()
    log.entries += [Entry(0, "Ada paid a great deal of rent to somebody tail"), Entry(1, "Last")]

    class Side(Screen):
        def build(self, ui):
            log.draw_lines(ui, "log", Rect(0, 0, 260, 2 * LINE_HEIGHT), focusable=False)

    driver.show(Side())
    assert driver.sees("Last") and not driver.sees("tail")


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_a_pawn_does_not_stand_on_the_buildings(driver, monkeypatch, level):
    table = StagedTable(driver, 2, board_of(32))
    slot, drawn = lay_out(Rect(0, 0, 915, 744), 32).slots[1], []
    estate = SimpleNamespace(level=level, mortgaged=False)
    face = face_of(table.state, 1, [0, 1])._replace(estate=estate, tower=level == 5)

    class Tile(Screen):
        def build(self, ui):
            with monkeypatch.context() as patch:
                patch.setattr(type(ui), "svg", lambda _ui, _art, rect: drawn.append(rect))
                draw_tile(ui, "tile", slot.rect, face)

    driver.show(Tile())
    pawn = Rect.around(*slot.pawn(), 2 * (slot.pawn_radius + 4))
    assert drawn and not any(rect.overlaps(pawn) for rect in drawn)


def test_comings_and_goings_are_told_on_the_board_and_kept_in_the_log(driver):
    table = StagedTable(driver, 2, content())
    table.news.extend([news.Notice("away", "Bruno"), news.Notice("back", "Ada")])
    table.catch_up()
    assert driver.toasts() == ["Bruno is away."]
    away, back = table.screen.log.entries[-2:]
    assert "A bot can play for them" in away.text and back.text == "Ada is back."


def test_a_turn_that_waits_for_someone_away_says_what_will_happen(driver):
    table = StagedTable(driver, 2, content(), first=1)
    assert driver.sees("Bruno’s turn") and not driver.sees("plays for them")
    lobby = table.mirror.lobby
    seats = (lobby.seats[0], replace(lobby.seats[1], away=True))
    table.news.append(news.LobbyChanged(replace(lobby, seats=seats)))
    table.catch_up()
    assert driver.sees("The table plays for them after 30 s") and driver.faults() == []


def test_a_late_spectators_log_tells_what_was_missed_once(driver):
    table = StagedTable(driver, 2, content(), watching=True)
    assert not driver.sees("You came in")
    recap = ((2, 0.0, ev.Jailed(1)),)
    table.news.extend([news.Snapshot(1, 2, 0, table.match.view(frozenset()), recap)] * 2)
    table.catch_up()
    assert driver.sees("You came in during round 1")
    assert driver.texts().count("Bruno went to jail.") == 1
