"""The deck library in the real window. Card data comes from the mock, or from nowhere."""

from functools import cache
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from PIL import Image

from engine.cardtable.model.cards import Card, Deck, Entry, numbered
from engine.files import FileRef
from game.decks.library import Library
from game.decks.reading import read_deck
from game.screens.app import App
from game.screens.cardtable.decks.desk import RETRY_SECONDS
from game.screens.cardtable.decks.finding import offered
from game.screens.cardtable.decks.picker import DeckPicker
from game.screens.cardtable.decks.preview import ImportPreview
from game.store.games.history import History
from game.store.mods.library import load_content, sound_mods
from tests.support.recordings import recorded
from tests.support.scryfall import hold
from tools.gallery.cards.table import staged_content
from tools.gallery.driver import CTRL

FOXES = "4 Hedge Fox (AAA) 1\n2 Call the Thicket\n1 Nobody Knows\n\n3 Ebb/Surge\n"
shipped_mods = cache(sound_mods)


@pytest.fixture
def room(driver, tmp_path, monkeypatch):
    monkeypatch.setattr("game.decks.sets.sound_mods", shipped_mods)
    monkeypatch.setattr("game.store.cards.client.CARD_GAP_SECONDS", 0)
    app = App(driver.shell)
    app.decks.exports = tmp_path
    picked = []

    def show(table=None):
        driver.shell.push(DeckPicker(app, picked.append, table=table))
        driver.step()

    yield SimpleNamespace(app=app, desk=app.decks, picked=picked, show=show)
    app.decks.fetcher.wait()


def own(room):
    """The player's decks, read afresh from the disk."""
    return {it.deck.name: it for it in Library(room.app.profile).decks() if not it.mod}


def counts(deck, section="main"):
    return {entry.card.name: entry.count for entry in deck.section(section)}


def shown(driver):
    keys = driver.keys()
    return [key.removeprefix("deck:") for key in keys if key.startswith("deck:")]


def paste(driver, text):
    driver.shell.copy(text)
    driver.key("V", modifiers=CTRL)


def looked_up(driver):
    driver.wait(lambda: not driver.sees("Looking up"))


def keep(driver):
    looked_up(driver)
    driver.click("keep")


def bring(driver, room, text=FOXES):
    room.show()
    paste(driver, text)
    keep(driver)
    driver.wait(lambda: room.desk.progress() is None)


def test_a_pasted_list_is_previewed_and_kept_with_its_cards(scryfall, driver, room):
    room.show()
    paste(driver, FOXES)
    looked_up(driver)
    assert driver.sees("Main deck · 7") and driver.sees("Sideboard · 3") and driver.sees("Unknown")
    assert any("sideboard" in text for text in driver.texts())
    assert driver.faults() == [] and own(room) == {}
    driver.click("keep")
    deck = own(room)["Unnamed deck"].deck
    assert counts(deck) == {"Hedge Fox": 4, "Call the Thicket": 2, "Nobody Knows": 1}
    assert counts(deck, "tokens") == {"Beast": 1}
    assert driver.focus == f"deck:{deck.id}"


def test_a_deck_that_is_kept_at_once_waits_for_its_cards(scryfall, driver, room):
    release = hold(room.desk.fetcher)
    room.show()
    paste(driver, FOXES)
    driver.click("keep")
    driver.click("keep")
    assert driver.sees("Looking up cards") and driver.sees("Adding") and own(room) == {}
    release()
    driver.wait(lambda: isinstance(driver.screen, DeckPicker))
    assert driver.sees("not found")
    driver.pad.press("a")
    assert room.picked[0].kit.deck.entries[0].card.is_creature and len(own(room)) == 1
    driver.wait(lambda: room.desk.progress() is None)
    assert any(".jpg" in path for path in scryfall.paths())


def test_a_deck_that_the_service_failed_is_kept_and_looked_up_later(scryfall, driver, room):
    scryfall.replies["/cards"] = (200, b"<html>Sign in to the Wi-Fi</html>")
    bring(driver, room, "4 Hedge Fox\n9 Forest")
    assert driver.sees("1 card is known by its name alone")
    scryfall.replies.clear()
    driver.shell.now += RETRY_SECONDS
    driver.pad.press("a")
    driver.wait(lambda: room.desk.progress() is None)
    assert all(it.card.front.picture for it in own(room)["Unnamed deck"].deck.entries)


def test_a_broken_line_is_numbered_and_mended_without_losing_the_rest(driver, room):
    room.show()
    paste(driver, "4 Shock\n2000 Forest\n9999 Swamp\n2 Opt\n7777 Island")
    assert driver.sees("Line 2 cannot be read")
    driver.click("mend")
    driver.key(*["BACKSPACE"] * len("00 Forest"))
    driver.type(" Forest")
    driver.key("ENTER")
    assert driver.sees("Line 3 cannot be read")
    driver.click("skip")
    assert driver.sees("Line 5 cannot be read")
    driver.click("skip")
    assert driver.sees("Line 3: You left out “9999 Swamp”")
    keep(driver)
    assert counts(own(room)["Unnamed deck"].deck) == {"Shock": 4, "Forest": 20, "Opt": 2}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_dropped_on_home_is_imported_however_it_was_saved(driver, room, tmp_path, encoding):
    (path := tmp_path / "Élan.TXT").write_bytes("4 Élan\r\n2 Opt\r\n".encode(encoding))
    driver.drop_files(path)
    keep(driver)
    assert counts(own(room)["Élan"].deck) == {"Élan": 4, "Opt": 2}


def test_what_is_no_deck_says_why(driver, room, tmp_path):
    (path := tmp_path / "notes.txt").write_bytes(b"%PDF-1.7")
    driver.drop_files(path)
    assert driver.sees("The deck was not imported") and driver.sees("not a deck list")


def test_the_commander_is_assumed_and_can_be_changed_by_pad(driver, room):
    room.show()
    driver.shell.copy("\n".join(f"1 Card {a}{b}" for a in "abcdefghij" for b in "abcdefghij"))
    driver.pad.press("start")
    driver.choose("paste")
    looked_up(driver)
    assert driver.sees("taken to be Card aa")
    driver.choose("commander")
    driver.choose("card:0")
    driver.choose("card:2")
    driver.pad.press("b")
    driver.pad.press("start")
    listed = own(room)["Card ac"]
    assert (listed.commanders, listed.size, listed.format.id) == (("Card ac",), 100, "commander")


def test_search_filters_and_favourites_narrow_and_order_the_decks(driver, room):
    room.show()
    driver.key("F", modifiers=CTRL)
    driver.type("hill stamp")
    assert [ref.partition(":")[0] for ref in shown(driver)] == ["starter-decks"]
    (hill,) = shown(driver)
    driver.key("ENTER")
    driver.pad.press("y")
    driver.choose("favourite")
    driver.click("search")
    driver.type("zzz")
    driver.click("everything")
    assert shown(driver)[0] == hill and len(shown(driver)) > 1
    driver.pad.press("back")
    driver.choose("favourites")
    driver.choose("done")
    assert shown(driver) == [hill]


def test_a_double_click_plays_and_that_deck_is_preselected_next_time(driver, room):
    room.show()
    ref = shown(driver)[1]
    driver.click(f"deck:{ref}")
    driver.advance(1)
    assert room.picked == []
    driver.double_click_at(*driver.rect(f"deck:{ref}").centre)
    assert [(it.listed.ref, it.format.id) for it in room.picked] == [(ref, "constructed")]
    driver.key("ESCAPE")
    room.show()
    assert driver.focus == f"deck:{ref}"


def test_a_table_refuses_a_deck_that_cannot_start_and_offers_one_that_can(driver, room):
    content = load_content("cards")
    table = replace(content, options=replace(content.options, format="commander"))
    assert room.desk.usual(table).kit.deck.count("commander") == 1
    room.show(table)
    driver.choose(next(f"deck:{it.ref}" for it in room.desk.decks if it.format.id == "constructed"))
    assert room.picked == [] and driver.sees("needs 100 cards")


def test_a_deck_is_exported_deleted_after_asking_and_comes_back_whole(driver, room, tmp_path):
    bring(driver, room)
    deck = own(room)["Unnamed deck"].deck
    for item in ("copy", "text", "text", "package", "delete"):
        driver.pad.press("y")
        driver.choose(item)
        if item in ("text", "package"):
            driver.pad.press("a")
    assert driver.shell.paste() == (tmp_path / "unnamed-deck-2.txt").read_text()
    assert "4 Hedge Fox (AAA) 1" in driver.shell.paste()
    assert driver.focus == "no" and own(room)
    driver.choose("yes")
    assert own(room) == {}
    driver.drop_files((tmp_path / "unnamed-deck.parlourdeck").rename(tmp_path / "deck.zip"))
    assert isinstance(driver.screen, ImportPreview)
    keep(driver)
    assert own(room)["Unnamed deck"].deck == deck


def test_an_export_goes_to_the_folder_that_a_pad_chooses(driver, room, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    room.desk.add(Deck("Foxes", numbered([Entry(Card("Hedge Fox"), 4)])))
    room.show()
    driver.pad.press("y")
    for key in ("text", "file:stick", "save"):
        driver.choose(key)
    assert "4 Hedge Fox" in (folder / "foxes.txt").read_text() and room.desk.exports == folder


def test_a_new_deck_is_built_by_pad_alone(scryfall, driver, room):
    room.show()
    driver.choose("new")
    driver.spell("den")
    driver.choose("done")
    driver.choose("search")
    driver.spell("hedge fox")
    driver.choose("done")
    looked_up(driver)
    driver.choose("found:0")
    driver.reach("entry:1")
    for button in "yyyx":
        driver.pad.press(button)
    for keys in (("move", "to:sideboard:1"), ("printing",)):
        driver.choose("entry:1")
        for key in keys:
            driver.choose(key)
    driver.wait(lambda: driver.has("card:1"))
    driver.choose("card:1")
    driver.pad.press("b")
    entries = own(room)["den"].deck.entries
    assert [(it.section, it.count, it.card.set.lower()) for it in entries] == [
        ("main", 2, "aaa"),
        ("sideboard", 1, "bbb"),
    ]


def test_the_editor_offers_basic_lands_with_no_card_data(room):
    first, *_others, bare = offered("swa", "main", room.desk.library.sets, ())
    assert (first.name, first.is_known, bare) == ("Swamp", True, Card("swa"))


def test_editing_a_mods_deck_makes_one_copy_and_can_be_undone(driver, room):
    room.show()
    name = room.desk.find(driver.screen.selected).deck.name
    driver.pad.press("x")
    for _each in range(2):
        driver.pad.press("y")
        driver.advance(1)
    assert [(it.ref.count(":"), it.size) for it in own(room).values()] == [(0, 62)]
    driver.key("Z", modifiers=CTRL)
    driver.pad.press("b")
    assert own(room)[name].size == 61 and len(list(room.desk.library.folder.glob("*.json"))) == 1


def test_own_pictures_tags_and_language_are_saved(scryfall, driver, room, tmp_path):
    Image.new("RGB", (63, 88), "teal").save(picture := tmp_path / "mine.png")
    bring(driver, room)
    driver.pad.press("x")
    driver.choose("entry:2")
    driver.choose("picture:0")
    driver.drop_files(picture)
    driver.choose("properties")
    driver.choose("back")
    driver.drop_files(picture)
    driver.click("tags")
    driver.type("foxes, Friday")
    driver.key("ENTER")
    driver.choose("language")
    driver.choose("language:es")
    driver.wait(lambda: room.desk.progress() is None)
    driver.pad.press("b")
    driver.pad.press("b")
    deck = own(room)["Unnamed deck"].deck
    assert isinstance(deck.back, FileRef) and deck.entries[1].card.front.picture == deck.back
    assert (deck.tags, deck.entries[0].card.language) == (("foxes", "Friday"), "es")


def test_an_incomplete_list_saves_and_a_finished_one_is_played(driver, room):
    cards = [Entry(Card("Arch")), Entry(Card("Bolt", set="A")), Entry(Card("Bolt", set="B"))]
    room.desk.add(Deck("Pool", numbered([*cards, Entry(Card("Forest"), 98)]), format="commander"))
    room.show()
    driver.pad.press("y")
    for key in ("lists", "empty", "commander:1", "copy:2", "copy:3", "copy:4"):
        driver.choose(key)
    driver.pad.press("x")
    assert driver.sees("99 of 100") and driver.sees("needs 100 cards") and driver.faults() == []
    driver.advance(1)
    (saved,) = own(room)["Pool"].deck.lists
    assert (saved.commanders, [(it.entry, it.count) for it in saved.picks]) == (
        (1,),
        [(3, 1), (4, 97)],
    )
    driver.pad.press("y")
    driver.pad.press("b")
    driver.pad.press("a")
    kit = room.picked[0].kit
    assert (kit.list_name, counts(kit.deck)) == ("List 1", {"Bolt": 1, "Forest": 98})


def test_a_deck_that_cannot_be_saved_stays_in_its_preview(driver, room):
    room.show()
    room.desk.library.folder.parent.mkdir(parents=True, exist_ok=True)
    room.desk.library.folder.write_text("in the way")
    paste(driver, FOXES)
    keep(driver)
    assert isinstance(driver.screen, ImportPreview) and driver.sees("cannot be saved")


def test_a_duplicate_is_selected_and_every_size_of_view_is_sound(driver, room):
    room.show()
    original = room.desk.find(driver.screen.selected)
    driver.pad.press("y")
    driver.choose("duplicate")
    (copy,) = own(room).values()
    assert copy.deck.entries == original.deck.entries and driver.focus == f"deck:{copy.ref}"
    for view in ("grid", "list"):
        for size in (1, 4):
            driver.screen.arrange(deck_view=view, deck_size=size, deck_groups="colours")
            driver.screen.invalidate()
            assert driver.faults() == [] and copy.ref in shown(driver)


def test_what_the_preview_said_is_not_said_again(scryfall, driver, room):
    room.show()
    paste(driver, FOXES)
    keep(driver)
    assert driver.sees("is in your library")
    cues = driver.listen()
    driver.wait(lambda: room.desk.progress() is None)
    driver.shell.now += RETRY_SECONDS
    for button in "xb":
        driver.pad.press(button)
        driver.wait(lambda: room.desk.progress() is None)
    assert "notice" not in cues


def test_a_second_printing_joins_the_first(scryfall, driver, room):
    bring(driver, room)
    driver.pad.press("x")
    for key in ("entry:1", "another"):
        driver.choose(key)
    driver.wait(lambda: driver.has("card:1"))
    driver.choose("card:1" if driver.focus == "card:0" else "card:0")
    driver.pad.press("b")
    foxes = [it for it in own(room)["Unnamed deck"].deck.entries if it.card.name == "Hedge Fox"]
    assert [it.count for it in foxes] == [4, 1] and foxes[0].card.id != foxes[1].card.id


def test_a_pad_scrolls_to_the_last_fault_of_a_deck(driver, room):
    doubles = "".join(f"2 Stranger {letter}\n" for letter in "ABCDEFGHIJKL")
    bring(driver, room, f"Commander\n1 Leader\n\nDeck\n{doubles}")
    assert not driver.sees("Stranger L: 2")
    driver.reach("faults")
    for _line in range(40):
        if driver.focus == "faults" and not driver.sees("Stranger L: 2"):
            driver.pad.press("dpdown")
    assert driver.sees("Stranger L: 2")


def test_a_pack_of_playing_cards_shows_no_mana(room):
    assert [it.colours for it in room.desk.decks if it.ref.startswith("playing-cards")] == ["", ""]


def test_at_a_table_a_pool_with_no_list_leads_to_making_one(driver, room):
    room.desk.add(read_deck(b"1 Hedge Fox\n103 Forest").deck)
    room.show(staged_content("commander"))
    driver.reach(f"deck:{room.desk.newest}")
    driver.click("play")
    assert driver.has("whole") and not room.picked


def test_a_renamed_deck_keeps_its_history(room):
    recording = recorded(3)[1]
    players = tuple(replace(it, kit="Foxes") for it in recording.players)
    history = History(room.app.profile.folder)
    history.add(replace(recording, players=players, seats=(1,)))
    listed = room.desk.add(Deck("Foxes"))
    room.desk.keep(listed, replace(listed.deck, name="Vixens"))
    (game,) = history.page(kit="Vixens", text="vixens").games
    assert [it.kit for it in game.players] == ["Foxes", "Vixens", "Foxes"]
