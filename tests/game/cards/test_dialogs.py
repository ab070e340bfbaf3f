"""The dialogs about cards, played in the real window."""

import pytest
from msgspec.structs import replace

from engine.cardtable.actions.attachments import Attach, Detach
from engine.cardtable.actions.dig import Dig
from engine.cardtable.actions.library import Mill, Shuffle
from engine.cardtable.actions.looking import LookAt, Search, looked_at
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.showing import Show
from engine.cardtable.actions.stats import stats_of
from engine.cardtable.flow.talk import MAX_NOTE_TEXT
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import Counter, Keyword, Label, Zone
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.dialogs.look import LookDialog
from game.screens.cardtable.dialogs.search import SearchDialog
from game.screens.cardtable.screen import CardTableScreen
from tools.gallery.cards.dialogs import BLADE
from tools.gallery.cards.table import StagedCards

LIBRARY = Subject(zone=Zone("library", 0))


@pytest.fixture
def game(driver):
    return StagedCards(driver, 2, "commander")


@pytest.fixture
def wolf(game):
    return game.put(0, "battlefield", "Wolf")


def run(game, row, subject=LIBRARY):
    game.screen.part(Actions).run(row, subject)
    game.catch_up()


def play(game, seat, command):
    game.play(seat, command)
    game.catch_up()


def press(game, *keys):
    for key in keys:
        game.driver.click(key)
        game.catch_up()


def pad(game, *buttons):
    for button in buttons:
        game.driver.pad.press(button)
        game.catch_up()


def names(game, zone, seat=0):
    return [piece.card.name for piece in game.state.at(zone, seat)]


def listed(driver):
    keys = driver.keys()
    return [key for key in keys if key.startswith("card:")]


def stack_library(game, *cards):
    play(game, 0, Move(game.put(0, "graveyard", *cards), "library"))
    assert names(game, "library")[: len(cards)] == list(cards)


def test_a_scry_is_ordered_by_dragging_and_clicking(driver, game):
    stack_library(game, "A", "B", "C", "D")
    run(game, "scry")
    press(game, "amount:4")
    a, b, c, d = listed(driver)
    driver.drag(driver.rect(c).centre, driver.rect(a).centre)
    driver.click(b)
    driver.drag(driver.rect(d).centre, (driver.rect("cancel").x - 60, driver.rect("cancel").y))
    assert names(game, "library")[:4] == ["A", "B", "C", "D"]
    press(game, "done")
    library = names(game, "library")
    assert (library[:2], library[-1], names(game, "exile")) == (["C", "A"], "B", ["D"])
    assert driver.screen is game.screen


def test_a_surveil_is_ordered_by_pad(game):
    stack_library(game, "A", "B", "C")
    play(game, 0, LookAt(3, "surveil"))
    pad(game, "x", "a", "right", "a", "menu")
    assert (names(game, "library")[:2], names(game, "graveyard")) == (["C", "B"], ["A"])


def test_cancelling_a_look_moves_nothing(driver, game):
    before = names(game, "library")
    play(game, 0, LookAt(3, "scry"))
    pad(game, "x", "y", "b")
    assert names(game, "library") == before
    assert driver.screen is game.screen


def test_a_look_lets_go_of_a_dragged_card_that_is_milled(driver, game):
    stack_library(game, "A", "B")
    play(game, 0, LookAt(2, "scry"))
    first = driver.rect(listed(driver)[0]).centre
    driver.drag(first, (first[0], 600), drop=False)
    play(game, 1, Mill(1, player=0))
    driver.drop((first[0], 600))
    assert len(listed(driver)) == 1
    press(game, "done")
    assert (names(game, "library")[0], names(game, "graveyard")) == ("B", ["A"])


def test_a_look_at_a_whole_library_scrolls_after_the_carried_card(driver, game):
    before = names(game, "library")
    play(game, 0, LookAt(100, "top"))
    pad(game, "a", "down", "up")
    assert driver.focus in listed(driver)
    pad(game, "a")
    assert driver.faults() == []
    pad(game, "menu")
    assert names(game, "library") == [*before[1:], before[0]]


@pytest.mark.parametrize(("command", "kind"), [(LookAt(2), LookDialog), (Search(), SearchDialog)])
def test_a_prompt_returns_on_a_new_screen_and_ends_with_a_shuffle(driver, game, command, kind):
    play(game, 0, command)
    game.screen = CardTableScreen(game)
    driver.show(game.screen)
    game.refresh()
    game.catch_up()
    assert isinstance(driver.screen, kind)
    play(game, 1, Shuffle(player=0))
    assert driver.screen is game.screen


def test_a_glance_at_the_table_keeps_the_order(driver, game):
    stack_library(game, "A", "B")
    play(game, 0, LookAt(2, "scry"))
    pad(game, "x", "view")
    assert driver.screen is game.screen
    pad(game, "view", "menu")
    assert names(game, "library")[-1] == "A"


def test_closing_a_search_offers_a_shuffle_that_keeps_the_top(driver, game):
    game.put(0, "library", "Zebra Crossing")
    before = names(game, "library")
    run(game, "search")
    driver.type("zébra")
    press(game, "to:top")  # The only match needs no picking.
    driver.key("ESCAPE")
    assert driver.sees("stays there")
    driver.key("ENTER")
    game.catch_up()
    after = names(game, "library")
    assert after[0] == "Zebra Crossing"
    assert after[1:] != [name for name in before if name != "Zebra Crossing"]
    assert driver.screen is game.screen


def test_two_matching_lands_are_fetched_from_one_tile(driver, game):
    game.put(0, "library", "Swamp", "Swamp", "Swamp")
    run(game, "find_land")
    press(game, "colour:B", "supertypes:more", "supertypes:more")
    (swamps,) = listed(driver)
    press(game, swamps, swamps, "to:tapped", "keep")
    assert names(game, "battlefield") == ["Swamp", "Swamp"]
    assert all(piece.status.tapped for piece in game.state.at("battlefield", 0))


def test_the_pad_reaches_the_last_card_of_a_library(driver, game):
    run(game, "view_library")
    last = looked_at(game.state, 0)[-1]
    driver.reach(f"card:{last.id}")
    pad(game, "x")
    assert names(game, "hand")[-1] == last.card.name


def test_a_card_is_taken_unseen_from_another_library(driver, game):
    run(game, "search", Subject(zone=Zone("library", 1)))
    press(game, listed(driver)[0], "to:steal")
    (taken,) = game.state.everywhere("exile")
    assert (taken.owner, taken.is_known_to(0), taken.is_known_to(1)) == (1, True, False)


def test_the_zone_viewer_divides_rounds_and_moves_anyones_cards(driver, game):
    (old,) = game.put(1, "graveyard", "Old", arrived=1)
    game.state.turn = replace(game.state.turn, round=2)
    game.refresh()
    play(game, 1, Mill(1))
    run(game, "graveyards", Subject())
    press(game, "player:1")
    assert driver.sees("Earlier rounds")
    assert listed(driver)[-1] == f"card:{old}"
    press(game, f"card:{old}")
    driver.key("2")
    game.catch_up()
    assert names(game, "battlefield") == ["Old"]


def test_a_picked_card_that_leaves_is_not_moved(driver, game):
    gone, kept = game.put(0, "graveyard", "Gone", "Kept")
    run(game, "graveyards", Subject())
    press(game, f"card:{gone}", f"card:{kept}")
    play(game, 1, Move((gone,), "exile"))
    press(game, "to:battlefield")
    assert (names(game, "battlefield"), names(game, "exile")) == (["Kept"], ["Gone"])


def test_a_shared_screen_keeps_another_sideboard_face_down(driver):
    game = StagedCards(driver, 2, seats=(0, 1))
    (secret,) = game.put(1, "sideboard", "Secret")
    game.screen.show_board(0)
    run(game, "view_sideboard", Subject(zone=Zone("sideboard", 1)))
    assert driver.screen.tile(game.screen.view.pieces[secret]).card is None


def test_another_hand_is_seen_until_its_dialog_closes(driver, game):
    run(game, "inspect_hand", Subject(zone=Zone("hand", 1)))
    pad(game, "x")
    assert len(names(game, "graveyard", 1)) == 1
    assert all(piece.is_known_to(0) for piece in game.state.at("hand", 1))
    pad(game, "b")
    assert not any(piece.is_known_to(0) for piece in game.state.at("hand", 1))


def test_shown_cards_and_digs_are_offered_without_interrupting(driver, game):
    card = game.state.ids("hand", 1)[0]
    play(game, 1, Show((card,), (0,)))
    assert driver.screen is game.screen
    pad(game, "view")
    assert listed(driver) == [f"card:{card}"]
    pad(game, "b")
    play(game, 1, Dig("reveal_n", 2))
    assert driver.sees("Bruno digs")
    press(game, "offer:dig:1")
    assert len(listed(driver)) == 3


def test_a_repeated_discover_is_routed_each_time(driver, game):
    stack_library(game, "Forest", "A", "B")
    run(game, "dig")
    press(game, "repeats:more", "dig")
    press(game, listed(driver)[0], "to:hand", "done")
    assert (names(game, "hand")[-1], names(game, "library")[-1]) == ("A", "Forest")
    pad(game, "menu")
    assert names(game, "stack") == ["B"]
    assert driver.screen is game.screen


def test_a_dig_takes_a_filter_of_ones_own(driver, game):
    stack_library(game, "Forest", "Beast", "Wolf")
    run(game, "dig")
    press(game, "preset:reveal_until", "colour:G", "subtype")
    driver.type("wolf")
    press(game, "dig")
    look = game.state.players[0].look
    assert (len(look.cards), look.hits) == (3, look.cards[-1:])


def test_counters_are_found_named_and_edited(driver, game, wolf):
    for words in ("", "char", "Gremlin grease"):
        run(game, "counters", Subject(wolf))
        driver.type(words)
        driver.key("ENTER")
        game.catch_up()
    run(game, "counters", Subject(wolf))
    press(game, "held:+1/+1:0:more", "held:charge:0:time", "multiply")
    press(game, "held:Gremlin grease:0:remove", "kind:1", "temporary", "counter:flying")
    status = game.state.pieces[wolf[0]].status
    assert status.counters == (Counter("+1/+1", 4), Counter("charge", 2, True))
    assert status.keywords == (Keyword("flying", True),)


def test_stats_labels_and_highlights_are_set_by_pad(driver, game, wolf):
    driver.pad.press("up")
    run(game, "stats", Subject(wolf))
    pad(game, "right", "right", "down", "left", "a")
    run(game, "label", Subject(wolf))
    pad(game, "a")
    driver.spell("ok")
    pad(game, "menu", "a")
    run(game, "highlight", Subject(wolf))
    pad(game, "right", "a")
    status = game.state.pieces[wolf[0]].status
    assert (status.until_end, status.labels, status.highlight) == ((2, -1), (Label("ok", 2),), 1)


@pytest.mark.parametrize("row", ["counters", "stats", "label", "highlight", "inspect"])
def test_a_dialog_closes_when_its_card_dies(driver, game, wolf, row):
    run(game, row, Subject(wolf))
    assert driver.screen is not game.screen
    play(game, 0, Move(wolf, "graveyard"))
    assert driver.screen is game.screen


def search_tokens(game, words):
    run(game, "tokens", Subject())
    press(game, "shelf:3")
    game.driver.type(words)
    game.driver.wait(lambda: not game.driver.sees("Searching…"))


def test_the_card_service_is_searched_once_for_a_phrase(scryfall, game):
    search_tokens(game, "green 4/4 beast")
    press(game, "count:more", "pile", "player:more", "token:0")
    (pile,) = game.state.at("battlefield", 1)
    assert (pile.count, pile.card.front.text) == (2, "Trample")
    assert scryfall.paths().count("/cards/search") == 1


def test_a_phrase_makes_a_token_with_no_service(game):
    search_tokens(game, "red 7/1 yak")
    press(game, "token:0")
    (yak,) = game.state.at("battlefield", 0)
    assert (yak.card.name, yak.card.colours, stats_of(game.state, yak).total) == (
        "Yak",
        "R",
        (7, 1),
    )


def test_a_custom_token_and_a_copy_of_a_real_card(driver, game):
    game.put(1, "battlefield", Card("Relic"))
    run(game, "tokens", Subject())
    press(game, "shelf:4")
    driver.reach("token:0")
    pad(game, "x", "rb")
    driver.type("Ox")
    press(game, "power:more", "create")
    relic, ox = game.state.at("battlefield", 0)
    assert (relic.card.name, relic.kind) == ("Relic", "token")
    assert (ox.card.name, stats_of(game.state, ox).total) == ("Ox", (2, 1))


def test_an_attachments_bonus_is_offered_for_twenty_seconds(driver, game, wolf):
    blade = game.put(0, "battlefield", BLADE)
    play(game, 0, Attach(blade, wolf[0]))
    driver.advance(19)
    assert driver.has("offer:bonus")
    driver.advance(1.1)
    assert not driver.has("offer:bonus")
    play(game, 0, Attach(blade, wolf[0]))
    play(game, 0, Detach(blade))
    assert not driver.has("offer:bonus")
    play(game, 0, Attach(blade, wolf[0]))
    pad(game, "view")
    assert game.state.pieces[wolf[0]].status.lasting == (2, 1)
    assert not driver.has("offer:bonus")


@pytest.mark.parametrize(
    "text", [("Block with  the wolf " * 10)[:MAX_NOTE_TEXT], "W" * 100], ids=["words", "one"]
)
def test_the_longest_note_is_seen_whole_while_it_is_written(driver, game, text):
    run(game, "note_write", Subject())
    driver.type(text)
    lines = [it for it in driver.texts() if it in text and len(it) > 8]
    assert len(lines) > 2
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    driver.pad.press("a")
    assert driver.faults() == []
