"""The library, packages and `parlour deck`."""

import io
import json
import shutil
import zipfile
from itertools import count
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image

from engine.cardtable.decks import editing, legality
from engine.cardtable.model.cards import Card, Deck, Entry, GameList, Pick, numbered
from engine.cardtable.model.content import Content, Format, Options
from engine.files import files_in
from game.cli import main
from game.decks import package, sets
from game.decks.arena import arena_text
from game.decks.basics import BASICS
from game.decks.bringing import load_deck
from game.decks.library import Library
from game.decks.listing import Query, grouped, latest, search
from game.decks.problems import DeckError
from game.decks.reading import read_deck, read_file, totals
from game.store.mods import library as mods
from game.store.mods.cache import file_cache
from game.store.profile import Profile
from game.words import decks as words

SAMPLES = Path(__file__).parents[2] / "samples"
DECK = Deck("Élan vital", numbered([Entry(Card("Unheard Of")), Entry(BASICS["forest"], 120)]))
LED = Format(id="led", name="Led", min_cards=100, max_cards=100, copies=1, commanders=2)
TABLE = Content(formats=(LED,), options=Options(format="led"))


@pytest.fixture(scope="module")
def shipped():
    return [mods.load_mods("cards", [mod]) for mod in ("starter-decks", "playing-cards")]


@pytest.fixture(autouse=True)
def _load_the_mods_once(shipped, monkeypatch):
    monkeypatch.setattr(sets, "sound_mods", lambda game: shipped)


@pytest.fixture
def library():
    return Library(Profile(), now=count(1).__next__)


@pytest.fixture
def pictured(library, tmp_path):
    files = []
    for colour in ("red", "blue"):
        Image.new("RGB", (8, 8), colour).save(path := tmp_path / f"{colour}.png")
        files.append(library.add_picture(path))
    chosen = GameList("Hundred", (Pick(2, 99),), (1,))
    return library.add(
        replace(editing.set_picture(DECK, 1, files[0]), back=files[1], lists=(chosen,))
    )


def own(library):
    return [it.ref for it in library.decks() if not it.mod]


def deck(capsys, *arguments):
    status = main(["deck", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_decks_of_one_name_are_both_kept_and_no_name_leaves_the_folder(library):
    for name in ("Élan vital", "elan vital", "../../CON", "龍"):
        library.add(replace(DECK, name=name))
    assert set(own(library)) == {"elan-vital", "elan-vital-2", "deck-con", "deck"}
    with pytest.raises(DeckError, match="Several"):
        library.find("ELAN VITAL")
    with pytest.raises(DeckError, match="not one of your own"):
        library.remove("../settings")


def test_a_damaged_or_newer_file_costs_no_other_deck(library):
    library.add(DECK)
    (library.folder / "cut.json").write_text('{"version": 1, "de')
    (library.folder / "new.json").write_text('{"version": 2}')
    (library.profile.folder / "deck-marks.json").write_bytes(b"\xff")
    assert own(library) == ["elan-vital"]
    assert len(library.take_notices()) == 3
    assert {it.name for it in library.folder.iterdir()} == {
        "elan-vital.json",
        "cut.json.damaged",
        "new.json",
    }


def test_a_disk_that_fails_is_named(library):
    library.profile.folder.mkdir()
    library.folder.write_text("in the way")
    with pytest.raises(DeckError, match="cannot be saved"):
        library.add(DECK)


def test_the_samples_of_version_1_open(home):
    shutil.copytree(SAMPLES / "decks-1", home)
    listed = Library(Profile()).find("elan-vital")
    reading = read_file(home / "elan-vital.parlourdeck")
    assert listed.marks.favourite and listed.deck == reading.deck
    assert (reading.deck.count(), reading.deck.lists[0].name, len(reading.pictures)) == (
        121,
        "Hundred",
        2,
    )


def test_a_package_opens_whole_in_another_profile(pictured, capsys, tmp_path, monkeypatch):
    path = tmp_path / "mine.parlourdeck"
    assert deck(capsys, "export", "elan vital", path)[0] == 0
    assert "exists" in deck(capsys, "export", "elan vital", path)[2]
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / "friend"))
    assert deck(capsys, "import", path)[0] == deck(capsys, "import", path)[0] == 0
    theirs = Library(Profile())
    assert [it.deck for it in theirs.decks() if not it.mod] == [pictured]
    assert all(theirs.picture(file.sha256) for file in files_in(pictured))


def test_pictures_outlast_the_cache_and_an_oversized_deck_brings_its_list(pictured, home):
    shutil.rmtree(home / "cache")
    kit, _, faults = load_deck(Profile(), "elan-vital", TABLE)
    assert (kit.list_name, kit.deck.count("commander"), kit.deck.count(), faults) == (
        "Hundred",
        1,
        100,
        (),
    )
    assert all(file_cache().read(file.sha256) for file in files_in(pictured))
    assert Library(Profile()).find("elan-vital").marks.last_list == "Hundred"


def test_a_bad_picture_is_a_note_and_a_bad_package_is_refused(pictured, library, tmp_path):
    data, _ = package.pack(pictured, lambda sha256: b"not it")
    reading = read_deck(data)
    assert (reading.deck, reading.pictures, reading.notes[0].code) == (pictured, {}, "picture")
    for name, content, cause in (
        ("deck.json", b" " * (package.MAX_DOCUMENT_BYTES + 1), "larger than"),
        ("deck.json", b'{"version": 2}', "newer"),
        ("deck.json", b'{"version": 1, "deck": {"name": 7}}', "damaged"),
        ("xl/workbook.xml", b"", "as CSV"),
    ):
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, content)
        with pytest.raises(DeckError, match=cause):
            read_deck(packed.getvalue())
    with pytest.raises(DeckError, match="damaged"):
        read_deck(data[:-30])
    with pytest.raises(DeckError, match="PNG or JPEG"):
        library.add_picture(SAMPLES / "link-1.txt")


def test_names_come_from_sets_then_the_service_and_an_unknown_one_stays(
    scryfall, shipped, tmp_path
):
    ours = shipped[0].content.cards[0]
    (path := tmp_path / "a.txt").write_text(
        f"1 hedge fox\n1 {ours.name.upper()}\n1 Ebb/Surge\n1 Nobody"
    )
    kit, notices, faults = load_deck(Profile(), path, TABLE)
    assert [(it.name, it.is_known) for it in kit.deck.cards("main")][-3:] == [
        (ours.name, True),
        ("Ebb // Surge", True),
        ("Nobody", False),
    ]
    assert "Nobody" in notices[0] and faults[0].code == "too_few_cards"


def test_an_unmarked_commander_is_assumed_only_where_one_is_needed(tmp_path):
    (path := tmp_path / "a.txt").write_text("1 Krenko\n99 Mountain")
    kit, notices, faults = load_deck(Profile(), path, TABLE)
    assert (totals(kit.deck, "commander"), faults) == ({"Krenko": 1}, ())
    assert "taken to be Krenko" in notices[-1]
    assert load_deck(Profile(), path, Content()).kit.deck.count("commander") == 0


def test_a_commander_after_a_blank_line_is_not_also_called_a_sideboard(tmp_path):
    (path := tmp_path / "a.txt").write_text("99 Mountain\n\n1 Krenko")
    notices = " ".join(load_deck(Profile(), path, TABLE).notices)
    assert "taken to be Krenko" in notices and "sideboard" not in notices


def test_each_shipped_deck_survives_arena_text(library, tmp_path):
    for listed in library.decks():
        (path := tmp_path / "a.txt").write_text(arena_text(listed.deck), "utf-8")
        again = load_deck(Profile(), path).kit.deck
        for section in ("main", "sideboard", "commander"):
            assert again.cards(section) == listed.deck.cards(section)


def test_the_picker_searches_filters_sorts_and_groups(library):
    library.add(DECK)
    library.add(replace(DECK, name="Zoo", tags=("Fast", "Cheap")))
    theirs = next(it for it in library.decks() if it.mod)
    library.set_tags(theirs, "fast ", "")
    library.mark("zoo", favourite=True, language="es")
    library.use("elan-vital")
    decks = library.decks()

    def refs(**query):
        return [it.ref for it in search(decks, Query(**query))]

    assert refs(text="ELAN unheard") == ["elan-vital"]
    assert refs(tags=("FAST",)) == ["zoo", theirs.ref]
    assert refs(favourites=True) == refs(language="es") == ["zoo"]
    assert refs(order="last_used")[:2] == ["zoo", "elan-vital"]
    assert refs(own=True, format="commander") == ["zoo", "elan-vital"]
    assert refs(own=True, format="constructed") == []
    assert list(grouped(search(decks, Query(own=True)), "tag")) == ["", "Cheap", "Fast"]
    assert latest(decks).ref == "elan-vital"


def test_read_prints_three_zones_and_asks_no_service(scryfall, capsys):
    status, out, err = deck(capsys, "read", SAMPLES / "decks/cockatrice.cod", "--json")
    expected = json.loads((SAMPLES / "decks/expected.json").read_bytes())
    assert (status, json.loads(out)) == (0, expected["cockatrice.cod"])
    assert "Goblin Token" in err and not scryfall.asked
    status, out, err = deck(capsys, "read", SAMPLES / "decks/bad_huge_count.txt", "--json")
    assert (status, out, err.count("\n")) == (1, "", 1) and "line 2" in err


def test_a_replaced_or_removed_deck_can_be_had_again(capsys, home):
    deck(capsys, "import", SAMPLES / "decks/mtgo.csv", "--name", "Mine")
    deck(
        capsys,
        "import",
        SAMPLES / "decks/mtgo.dek",
        "--name",
        "mine",
        "--replace",
        "--commander",
        "wear/tear",
    )
    (listed,) = [it for it in json.loads(deck(capsys, "list", "--json")[1]) if not it["mod"]]
    assert (listed["id"], listed["commander"]) == ("mine", {"Wear // Tear": 1})
    assert deck(capsys, "remove", "mine")[0] == 0
    assert deck(capsys, "export", "mine")[0] == 1
    assert sorted(read_file(it).deck.count() for it in (home / "decks/removed").iterdir()) == [6, 8]


def test_every_fault_and_refused_edit_has_a_sentence():
    assert set(words.FAULTS) == set(get_args(legality.Code))
    assert set(words.EDITS) == set(get_args(editing.Reason))
