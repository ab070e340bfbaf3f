"""The Card Table's boards: layouts, life, secrecy on screen, and motion between zones."""

from itertools import combinations
from types import SimpleNamespace

import pytest
from msgspec.json import encode

from engine.cardtable import catalogue
from engine.cardtable.actions.attachments import Attach
from engine.cardtable.actions.counters import AddCounters
from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.status import Tap
from engine.cardtable.core.placement import CREATURE_ROW, LAND_ROW, OTHER_ROW, SLOTS
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.model.pieces import Zone
from game import i18n
from game.screens.cardtable import faces
from game.screens.cardtable.board import layouts, plan, scenes
from game.screens.cardtable.board.rows import CHOICES
from game.screens.mods.preview import Preview
from game.ui import Rect
from game.words.themed import in_language
from tools.gallery.cards.board import mid_game
from tools.gallery.cards.table import StagedCards

AREAS = [Rect(12, 46, w, h) for w, h in ((1256, 632), (1256, 500), (916, 712), (1887, 712))]
"""The smallest window, with a replay's controls, with a side panel, and ultrawide."""


@pytest.mark.parametrize("players", range(1, 11))
def test_no_layout_overlaps(players):
    order = list(range(players))
    pairs = [order[at : at + 2] for at in range(0, players, 2)]
    chosen = [it._replace(share=share) for it in CHOICES for share in (20, 70, 80)]
    for area in AREAS:
        for layout in chosen:
            for sides in (pairs, [order[:1], order[1:] or order[:1]][: min(players, 2)]):
                cells = layouts.arrange(area, layout, sides, order, 0, players - 1).cells
                assert sorted(cells) == order
                for seat, cell in cells.items():
                    assert area.inset(-0.01).encloses(cell) and cell.w >= 40 and cell.h >= 28
                    board = plan.plan_board(seat, cell, plan.STRIP_ZONES, has_rail=seat == 0)
                    parts = (board.life, board.field, board.hand, board.rail, *board.zones.values())
                    parts = [it.inset(0.51) for it in parts if it != plan.NOWHERE]
                    assert all(it.w > 0 and it.h > 0 and cell.encloses(it) for it in parts), board
                    assert not any(a.overlaps(b) for a, b in combinations(parts, 2)), board
                assert not any(a.overlaps(b) for a, b in combinations(cells.values(), 2))


@pytest.mark.parametrize(
    ("size", "detail"),
    [
        ((400, 63), "numbers"),
        ((119, 160), "field"),
        ((120, 160), "counts"),
        ((400, 160), "zones"),
        ((420, 340), "full"),
    ],
)
def test_a_larger_cell_shows_more(size, detail):
    assert plan.plan_board(0, Rect(0, 0, *size), plan.STRIP_ZONES).detail == detail


@pytest.mark.parametrize("stored", ["", "grid", "wheel top 70", "split top 81", "split left 50"])
def test_a_stored_layout_that_makes_no_sense_is_ignored(stored):
    assert layouts.read(stored) is None


def test_every_narration_has_a_scene_or_a_reason():
    told = {it.__struct_config__.tag for it in catalogue.NARRATIONS}
    staged = {it.__struct_config__.tag for it in scenes.SCENES}
    assert told - staged == set(scenes.UNSTAGED)


def test_a_layout_is_remembered_for_its_player_count_and_apart_for_spectators(driver):
    StagedCards(driver, 3)
    driver.click("bar:layout")
    driver.click("focus:right")
    assert StagedCards(driver, 3).screen.seating.layout == layouts.Layout("focus", "right")
    assert StagedCards(driver, 2).screen.seating.layout.name == "split"
    assert StagedCards(driver, 3, seats=()).screen.seating.layout.name == "grid"


def test_the_divider_is_dragged_within_its_limits(driver):
    screen = StagedCards(driver).screen
    driver.drag(driver.rect("divider").centre, (640, 790))
    assert screen.seating.layout.share == 20
    assert driver.faults() == []


def test_a_spectator_follows_the_turn(driver):
    table = StagedCards(driver, 3, seats=())
    table.play(0, PassTurn())
    table.catch_up()
    assert (table.screen.viewed, table.screen.seat) == (1, None)


def test_clicks_on_life_show_at_once_and_are_one_command(driver):
    table = StagedCards(driver)
    for key in ("minus", "minus", "plus", "minus"):
        driver.click(f"life:0:{key}")
        driver.advance(0.3)
    assert table.commands == [] and {"18", "-2"} <= set(driver.texts())
    driver.advance(0.5)
    driver.scroll("life:1", 3)
    driver.click("pass")
    assert table.commands == [ChangeLife(-2, 0), ChangeLife(-3, 1), PassTurn()]


def test_twin_games_are_the_same_to_an_opponent_in_every_message_and_pixel(driver):
    twins = []
    for secret in ("Truffle Boar", "Peat Fen"):
        driver.reset()
        table, seen = StagedCards(driver, seats=(1,)), []
        played, *_rest = table.put(0, "hand", secret, secret, secret)
        table.play(0, Move((played,), "battlefield", face_down=True))
        table.play(0, Move(table.state.ids("hand", 0)[-1:], "exile", face_down=True))
        seen += [encode(it.events) for it in table.news]
        for viewed in (1, 0):
            table.screen.show_board(viewed)
            table.catch_up()
            seen.append(driver.picture().tobytes())
        assert len(table.state.ids("exile", 0)) == len(table.state.ids("battlefield", 0)) == 1
        twins.append([*seen, encode(table.screen.view)])
    assert len(twins[0]) == 5 and twins[0] == twins[1]


@pytest.mark.parametrize("size", [(1256, 210), (412, 160), (132, 160), (276, 232), (564, 352)])
@pytest.mark.parametrize("counts", [(5, 1, 6), (9, 3, 2), (2, 0, 3), (11, 11, 11)])
def test_no_card_lies_on_another_on_a_small_board_and_each_is_found_again(size, counts):
    rows = zip((CREATURE_ROW, OTHER_ROW, LAND_ROW), counts, strict=True)
    pieces = [SimpleNamespace(x=x, y=y) for y, count in rows for x in SLOTS[:count]]
    board = plan.plan_board(1, Rect(0, 0, *size), plan.STRIP_ZONES)
    board = plan.watched(board, pieces, 1, is_viewed=False)
    rects = [Rect.around(*board.centre_of(it.x, it.y), *board.card) for it in pieces]
    assert not any(a.inset(0.5).overlaps(b.inset(0.5)) for a, b in combinations(rects, 2))
    for it in pieces:
        assert board.to_field(*board.from_field(it.x, it.y)) == (it.x, it.y)


def test_a_duel_folds_the_rivals_rows_so_that_their_cards_have_names(driver):
    board = mid_game(driver, 2, "constructed").screen.places.boards[1]
    assert board.window.fold and board.card[0] >= faces.NAMED_WIDTH


def test_a_thumbnail_is_drawn_at_most_ten_times_a_second_and_ends_up_right(driver):
    table, drawn = StagedCards(driver, 3), []
    (boar,) = table.put(1, "battlefield", "Truffle Boar")
    table.catch_up()
    for _frame in range(31):
        table.play(1, AddCounters((boar,), "charge"))
        driver.step()
        drawn.append(table.screen.mount.layout.sections["cards:1"])
    assert 4 <= len({id(it) for it in drawn}) <= 6
    table.play(1, Tap((boar,), True))
    driver.advance(0.6)
    assert table.screen.mount.scene.drawn(f"card:{boar}", driver.shell.now).angle == 90


def test_the_table_words_a_mods_cards_in_the_players_language(driver):
    i18n.set_language("es")
    StagedCards(driver, 2).catch_up()
    assert in_language("Lantern Page") == "Paje del farol"
    driver.shell.reset()
    assert in_language("Lantern Page") == "Lantern Page"


def test_a_click_on_the_cloth_of_any_board_views_it(driver):
    screen = StagedCards(driver, 4).screen
    for layout, seat in (("focus", 2), ("grid", 3)):
        screen.choose_layout(layout)
        driver.step()
        driver.click_at(*screen.places.boards[seat].field.centre)
        assert screen.viewed == seat


def test_a_pad_reaches_the_cards_of_a_viewed_board_however_small(driver):
    table = StagedCards(driver, 8)
    (boar,) = table.put(0, "battlefield", "Truffle Boar")
    table.screen.choose_layout("grid")
    table.catch_up()
    assert not table.screen.places.boards[0].is_full and driver.faults() == []
    driver.reach(f"card:{boar}")
    driver.pad.press("x")
    assert table.state.pieces[boar].status.tapped


def test_a_toast_keeps_off_the_cards(driver):
    screen = mid_game(driver, 4).screen
    driver.shell.toast("Hello")
    assert not any(screen.toast_room().overlaps(it.bounds) for it in screen.places.spots)


def test_a_knock_out_stops_the_table_for_a_moment(driver):
    table = StagedCards(driver, 3)
    table.play(1, Concede())
    driver.advance(0.5)
    assert table.screen.busy
    driver.advance(0.6)
    assert not table.screen.busy


def test_a_drawn_card_travels_from_the_library_and_a_tapped_one_turns(driver):
    table = StagedCards(driver)
    (boar,) = table.put(0, "battlefield", "Truffle Boar")
    table.play(0, Draw(2))
    driver.step()
    screen, last = table.screen, table.state.ids("hand", 0)[-1]
    pose = screen.mount.scene.drawn(f"card:{last}", driver.shell.now)
    assert screen.places.zone(Zone("library", 0)).contains(pose.x, pose.y)
    table.play(0, Tap((boar,), True))
    table.catch_up()
    assert (
        screen.mount.scene.drawn(f"card:{last}", driver.shell.now).x
        == screen.places.spot(last).rect.cx
    )
    assert screen.mount.scene.drawn(f"card:{boar}", driver.shell.now).angle == 90


def test_another_players_attachment_is_drawn_behind_its_host(driver):
    table = StagedCards(driver)
    (boar,), (aura,) = (
        table.put(0, "battlefield", "Truffle Boar"),
        table.put(1, "battlefield", "Sea-Fog Slumber"),
    )
    table.play(1, Attach((aura,), boar))
    table.catch_up()
    places = table.screen.places
    assert places.spot(aura).board == 0 and places.spot(aura).rect.overlaps(places.spot(boar).rect)
    assert places.at(*places.spot(boar).rect.centre).piece == boar


def test_the_preview_of_a_mod_pages_through_its_cards(driver):
    Preview(driver.shell, "cards", "Starter decks", ["card-table", "starter-decks"], print)
    driver.step()
    assert driver.sees("Page 1 of") and driver.faults() == []
    driver.pad.press("rb")
    assert driver.sees("Page 2 of")
    driver.pad.press("x")
    assert not driver.has("showcase")
