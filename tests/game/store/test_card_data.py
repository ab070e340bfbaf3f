"""Looking cards up: the service's limits and quirks, the cache, and every layout."""

import json
import shutil
from email.utils import formatdate
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest

from engine.cardtable.model.cards import Card
from game.store.cards import catalogue as limits
from game.store.cards.catalogue import DAY, Catalogue
from game.store.cards.matching import Wanted
from game.store.cards.printing import read_printing
from game.store.cards.service import SCRYFALL, VARIABLE, Service, Unavailable, chosen_service
from game.store.profile import Profile
from game.store.settings import Settings
from tests.support.scryfall import CARDS, card, face

SHARED = Path(__file__).parents[4] / "shared/data/scryfall"
SAMPLE = Path(__file__).parents[2] / "samples/cards-1"
FOX = Wanted("Hedge Fox")


def one(catalogue, *wanted, **more):
    return catalogue.find([Wanted(*wanted, **more)]).cards.get(Wanted(*wanted, **more))


def many(scryfall, count):
    scryfall.cards = [card(face(f"Fox {n}"), number=str(n)) for n in range(count)]
    return [Wanted(f"Fox {n}") for n in range(count)]


def test_requests_name_the_app_hold_75_cards_and_come_twice_a_second(scryfall, catalogue):
    wanted = many(scryfall, 160)
    found = catalogue.find(wanted)
    assert [found.cards[it].name for it in wanted] == [it.name for it in wanted]
    assert [len(it.body["identifiers"]) for it in scryfall.asked] == [75, 75, 10]
    with Catalogue(Profile(), scryfall.clock) as another_process:
        another_process.search("fox 15")
    assert [b.at - a.at for a, b in pairwise(scryfall.asked)] == [0.5] * 3
    for asked in scryfall.asked:
        assert asked.headers["User-Agent"].startswith("Parlour/")
        assert "application/json" in asked.headers["Accept"]


def test_a_clock_that_is_put_back_costs_one_gap(scryfall, catalogue):
    one(catalogue, "Forest")
    scryfall.clock.now -= DAY
    before = scryfall.clock.now
    assert one(catalogue, "Hedge Fox") and scryfall.clock.now - before == 0.5


def test_more_than_a_few_decks_are_left_to_the_bulk_data(scryfall, catalogue, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ASKED", 10)
    found = catalogue.find(many(scryfall, 12))
    assert len(found.cards) == 10 and "parlour cards update" in found.notices[0]


def test_a_miss_shifts_no_other_card_and_is_named(catalogue):
    found = catalogue.find(map(Wanted, ["Forest", "No Such Card", "Hedge Fox"]))
    assert {it.name: got.name for it, got in found.cards.items()} == {
        "Forest": "Forest",
        "Hedge Fox": "Hedge Fox",
    }
    assert len(found.notices) == 1 and found.notices[0].endswith(": No Such Card")


@pytest.mark.parametrize(
    ("wanted", "name", "code"),
    [
        (Wanted("Hedge Fox", "AAA"), "Hedge Fox", "aaa"),
        (Wanted("Hedge Fox", "AAA", "1"), "Hedge Fox", "aaa"),
        (Wanted("Hedge Fox", id=CARDS[1]["id"]), "Hedge Fox", "aaa"),
        (Wanted("Hedge Fox", "aaa", "6"), "Hedge Fox", "aaa"),
        (Wanted("Hedge Fox", "ZZZ", "9"), "Hedge Fox", "bbb"),
        (Wanted("hedge  FOX", "not a set", id="12"), "Hedge Fox", "bbb"),
        (Wanted("Ebb // Surge"), "Ebb // Surge", "aaa"),
        (Wanted("Ebb /// Surge", "ZZZ"), "Ebb // Surge", "aaa"),
        (Wanted("Ebb/Surge"), "Ebb // Surge", "aaa"),
        (Wanted("Miller's Cub"), "Miller’s Cub // Mill Bear", "aaa"),
        (Wanted("Mill Bear"), "Miller’s Cub // Mill Bear", "aaa"),
        (Wanted("Elan of the Fox"), "Élan of the Fox", "aaa"),
    ],
)
def test_a_card_is_found_however_its_list_names_it(catalogue, wanted, name, code):
    found = catalogue.find([wanted])
    assert (found.cards[wanted].name, found.cards[wanted].set, found.notices) == (name, code, ())


def test_a_front_face_does_not_stand_for_another_split_card(catalogue):
    assert one(catalogue, "Ebb // Trickle") is None


def test_two_printings_of_one_card_stay_apart(catalogue):
    wanted = [Wanted("Hedge Fox", "aaa"), Wanted("Hedge Fox", "bbb", "7")]
    assert [catalogue.find(wanted).cards[it].set for it in wanted] == ["aaa", "bbb"]


def test_a_foreign_name_is_found_by_its_number_and_the_player_is_told(catalogue):
    cards, notices = catalogue.find([Wanted("Bosque", "AAA", "6")])
    assert [it.name for it in cards.values()] == ["Forest"] and "taken to be Forest" in notices[0]


def test_a_card_is_cached_for_a_week_and_a_miss_for_a_day(scryfall, catalogue):
    def asked_after(days):
        scryfall.clock.now += days * DAY
        scryfall.asked.clear()
        with Catalogue(Profile(), scryfall.clock) as later:
            assert list(later.find([FOX, Wanted("Nothing")]).cards) == [FOX]
        return [way["name"] for it in scryfall.asked for way in it.body["identifiers"]]

    assert asked_after(0) == ["Hedge Fox", "Nothing"]
    assert asked_after(0.99) == []
    assert asked_after(1) == ["Nothing"]
    assert asked_after(6) == ["Hedge Fox", "Nothing"]


@pytest.mark.parametrize(("header", "seconds"), [(None, 30), ("90", 90), ("date", 60), ("?", 30)])
def test_after_a_429_no_process_asks_until_the_time_is_up(scryfall, catalogue, header, seconds):
    start = scryfall.clock.now
    header = formatdate(start + 60, usegmt=True) if header == "date" else header
    scryfall.replies["/"] = (429, b"", {"Retry-After": header} if header else {})
    assert f"Try again in {seconds} s" in catalogue.find([FOX]).notices[0]
    assert scryfall.clock.now == start
    scryfall.replies.clear()
    scryfall.clock.now += seconds - 1
    with Catalogue(Profile(), scryfall.clock) as another:
        assert "Try again in 1 s" in another.search("fox").notices[0]
        assert len(scryfall.asked) == 1
        scryfall.clock.now += 1
        assert one(another, "Hedge Fox")


@pytest.mark.parametrize(
    "reply",
    [
        (500, b""),
        (404, b""),
        (200, b"<html>Sign in to the Wi-Fi</html>"),
        (200, b'{"data": 3}'),
        (200, b'{"data": [', {"Content-Length": 99}),
        (302, b"", {"Location": "/bulk-data"}),
    ],
)
def test_a_bad_answer_gives_a_notice_and_is_not_cached_as_a_miss(scryfall, catalogue, reply):
    scryfall.replies["/cards"] = reply
    cards, notices = catalogue.find([FOX])
    assert not cards and notices[0].startswith("The card service") and len(scryfall.asked) == 1
    scryfall.replies.clear()
    scryfall.clock.now += 20
    assert one(catalogue, "Hedge Fox")


def test_without_a_network_old_cards_still_serve(scryfall, catalogue):
    catalogue.find([FOX])
    scryfall.close()
    scryfall.clock.now += 400 * DAY
    cards, notices = catalogue.find([FOX, Wanted("Hedge Fox", "zzz"), Wanted("Forest")])
    assert len(cards) == 2 and "cannot be reached" in notices[0] and "Forest" in notices[1]
    assert "Errno" not in notices[0]
    assert [it.name for it in catalogue.search("hedge").cards] == ["Hedge Fox"]


def test_a_damaged_cache_begins_again_and_an_unwritable_one_is_memory(
    scryfall, catalogue, tmp_path
):
    catalogue.folder.mkdir(parents=True)
    (catalogue.folder / "cards.sqlite").write_bytes(b"not a database" * 99)
    assert one(catalogue, "Forest") and len(Catalogue(Profile()).cache) == 1
    (tmp_path / "file").touch()
    with Catalogue(Profile(tmp_path / "file"), scryfall.clock) as homeless:
        assert one(homeless, "Forest") and one(homeless, "Forest") and len(scryfall.asked) == 2


def test_the_stored_sample_still_opens(home):
    shutil.copytree(SAMPLE, home / "cache" / SAMPLE.name)
    with Catalogue(Profile()) as stored:
        assert stored.cache.named("forest")[0].card.is_land
        assert stored.bulk.edition().kind == "cards"
        assert one(stored, "Surge").faces[1].cost == "{R}"


def test_the_service_is_the_variable_or_the_setting_and_tests_never_get_the_real_one(monkeypatch):
    with pytest.raises(Unavailable, match="switched off"):
        chosen_service(Settings())
    monkeypatch.delenv(VARIABLE)
    with pytest.raises(Unavailable, match="PARLOUR_INTERFACES"):
        chosen_service(Settings())
    monkeypatch.delenv("PARLOUR_INTERFACES")
    assert chosen_service(Settings()) == Service(SCRYFALL)
    assert chosen_service(Settings(card_service="http://x.invalid:81/a/")).address.endswith("81/a")
    for settings, cause in [
        (Settings(card_service="OFF"), "switched off"),
        (Settings(networking=False), "Networking"),
        (Settings(card_service="scryfall"), "web address"),
        (Settings(card_service="http://x.invalid:99999"), "web address"),
    ]:
        with pytest.raises(Unavailable, match=cause):
            chosen_service(settings)


def test_printings_are_listed_newest_first_and_chosen_by_language(catalogue):
    fox, forest = one(catalogue, "Hedge Fox"), one(catalogue, "Forest")
    assert [it.set for it in catalogue.printings(fox).cards] == ["bbb", "aaa"]
    cards = fox, forest, Card("Mine")
    spanish = catalogue.in_language(cards, "es_MX").cards
    assert [it.language for it in spanish] == ["es", "en", ""] and spanish[0].is_creature
    assert catalogue.in_language(spanish, "en").cards[0].id == CARDS[1]["id"]
    assert catalogue.in_language(cards, "fr").cards == cards, "its picture is only a placeholder"
    assert one(catalogue, "Zorro del seto").name == "Hedge Fox"


def test_printings_are_read_from_every_page(scryfall, catalogue):
    scryfall.cards = [card(face("Hedge Fox"), number=str(n)) for n in range(180)]
    assert len(catalogue.printings(one(catalogue, "Hedge Fox")).cards) == 180


def test_arenas_own_code_for_a_set_finds_that_printing(scryfall, catalogue):
    scryfall.cards += [card(face("Hedge Fox"), set="dom", number="9")]
    assert one(catalogue, "Hedge Fox", "DAR", "9").set == "dom"


def test_a_card_that_is_too_long_or_broken_cannot_spoil_a_deck():
    long = card(face("N" * 999, "T" * 999, "{G}" * 999, "x" * 9999, "1" * 99 + "/1"), cmc=1e30)
    read = read_printing(json.dumps(long).encode()).card
    assert msgspec.json.decode(msgspec.json.encode(read), type=Card) == read
    for broken in (b"[]", b'{"id": "1"}', b'{"id": "1", "name": ""}', b"\xff"):
        assert read_printing(broken) is None


@pytest.mark.skipif(not SHARED.exists(), reason="needs saved answers of the service")
@pytest.mark.parametrize(
    ("file", "faces", "pictures", "value", "colours"),
    [
        ("normal", 1, 1, 4, "W"),
        ("token", 1, 1, 0, "R"),
        ("planar", 1, 1, 0, ""),
        ("scheme", 1, 1, 0, ""),
        ("split", 2, 1, 8, "R"),
        ("split_five_faces", 5, 1, 13, "WUBRG"),
        ("flip", 2, 1, 1, "W"),
        ("adventure_trimmed", 2, 1, 7, "B"),
        ("transform", 2, 2, 1, "U"),
        ("modal_dfc", 2, 2, 2, "R"),
        ("modal_dfc_missing_image", 2, 0, 3, "G"),
        ("double_faced_token", 2, 2, 0, ""),
        ("reversible_card", 2, 2, 2, ""),
    ],
)
def test_every_real_layout_is_read(scryfall, catalogue, file, faces, pictures, value, colours):
    scryfall.cards = [json.loads((SHARED / f"{file}.json").read_bytes())]
    found = one(catalogue, scryfall.cards[0]["name"])
    addresses = {it.picture for it in found.faces} - {None}
    assert (len(found.faces), len(addresses)) == (faces, pictures)
    assert (found.mana_value, found.colours) == (value, colours) and found.artist
    assert all(it.startswith(scryfall.address) for it in addresses)
    assert [it.id for it in catalogue.printings(found).cards] == [found.id]


@pytest.mark.skipif(not SHARED.exists(), reason="needs saved answers of the service")
def test_a_real_answer_with_a_miss_is_matched_by_name(scryfall, catalogue):
    answer = json.loads((SHARED / "collection_response.json").read_bytes())
    scryfall.replies["/cards"] = (200, scryfall.encode(answer))
    names = [it["name"] for it in answer["not_found"] + answer["data"]]
    found = catalogue.find(map(Wanted, names)).cards
    assert [(it.name, got.name) for it, got in found.items()] == [(it, it) for it in names[1:]]
