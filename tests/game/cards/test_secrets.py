"""What a shared screen keeps from whoever has it, and what the large card leaves in sight."""

import pytest

from engine.cardtable.actions.looking import LookAt
from engine.cardtable.actions.showing import Show
from engine.cardtable.model.cards import Card, Face
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.dialogs.inspection import InspectDialog
from game.screens.cardtable.faces import rules_text
from game.screens.cardtable.faces.preview import preview_of
from game.screens.cardtable.faces.studio import Studio
from game.screens.cardtable.screen import CardTableScreen
from game.screens.couch import Curtain
from tools.gallery.cards.table import StagedCards

SECRET = "Zebra"


@pytest.fixture
def game(driver):
    return StagedCards(driver, 2, seats=range(2))


@pytest.fixture
def faces_up(monkeypatch):
    """The name of each card that the table or the preview has drawn."""
    names = set()

    def note(_studio, card, _seat):
        names.add(card.name)
        return card

    monkeypatch.setattr(Studio, "printing", note)
    return names


def point_at(game, key):
    game.driver.hover_at(*game.screen.places.spot(key).rect.centre)
    game.driver.advance(0.3)


def inspect(game, key):
    game.screen.part(Actions).run("inspect", Subject((key,)))
    game.driver.step()
    assert isinstance(game.driver.screen, InspectDialog)


@pytest.mark.parametrize("zone", ["hand", "sideboard", "battlefield", "exile"])
def test_a_rivals_secret_is_not_drawn_previewed_or_inspected(driver, game, faces_up, zone):
    (key,) = game.put(1, zone, SECRET, face_down=zone in ("battlefield", "exile"))
    game.screen.show_board(1)
    game.catch_up()
    point_at(game, key)
    assert SECRET not in faces_up
    inspect(game, key)
    assert not driver.sees(SECRET)


def test_ones_own_face_down_card_is_previewed(game, faces_up):
    point_at(game, *game.put(0, "battlefield", SECRET, face_down=True))
    assert SECRET in faces_up


def test_a_card_shown_to_everyone_is_open_in_a_covered_hand(game, faces_up):
    shown = game.put(1, "hand", SECRET)
    game.play(1, Show(shown))
    game.screen.show_board(1)
    game.catch_up()
    assert SECRET in faces_up


def test_what_a_rival_saw_of_my_library_stays_face_down(game):
    game.play(1, LookAt(player=0))
    game.catch_up()
    top = game.screen.view.at("library", 0)[0]
    assert top.card and game.screen.shows_back(top)


def test_a_rivals_open_look_waits_behind_the_curtain(driver, game):
    game.play(1, LookAt())
    game.screen.show_board(1)
    game.catch_up()
    assert game.screen.is_in_front and driver.sees("Bruno is looking at a library.")
    driver.key("TAB")
    driver.step()
    assert isinstance(driver.screen, Curtain) and driver.screen.seat == 1


def test_long_rules_text_is_whole_in_the_preview(driver, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        rules_text, "draw_block", lambda _ui, block, *_at: drawn.extend(block.lines)
    )
    game = StagedCards(driver)
    text = "Whenever a creature attacks, its controller may draw a card and discard a card.\n" * 10
    point_at(game, *game.put(0, "battlefield", Card("Tome", (Face("Tome", text=f"{text}Finis"),))))
    driver.picture()
    assert "Finis" in [line.words for line in drawn]


def test_a_continued_game_opens_behind_the_curtain(driver, game):
    driver.show(again := CardTableScreen(game))
    again.on_view()
    driver.step()
    assert isinstance(driver.screen, Curtain) and again.covered == {0, 1}


def test_a_pad_at_rest_on_its_hand_leaves_the_other_players_in_sight(driver):
    game = StagedCards(driver, 4, "commander")
    driver.reach(f"card:{game.state.ids('hand', 0)[0]}")
    driver.advance(0.3)
    room, boards = preview_of(driver.shell).shown.room, game.screen.places.boards
    assert not any(room.overlaps(boards[seat].rect) for seat in (1, 2, 3))


def test_the_preview_of_an_opening_hand_leaves_its_buttons_in_sight(driver):
    StagedCards(driver, kept=False)
    driver.hover("hand:0")
    driver.advance(0.3)
    room = preview_of(driver.shell).shown.room
    assert not any(room.overlaps(driver.rect(key)) for key in ("keep", "mulligan"))


def test_inspect_draws_symbols(driver):
    game = StagedCards(driver)
    card = Card("Kettle", faces=(Face("Kettle", text="{T}: Add {G} twice."),))
    inspect(game, *game.put(0, "battlefield", card))
    assert driver.sees("twice.") and not driver.sees("{")
