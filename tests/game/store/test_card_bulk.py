"""Bulk data, searches with and without it, and `parlour cards`."""

import gzip
import json
import threading

import pytest

from game.cli import main
from game.cli.commands import doctor
from game.store.cards.bulk import Edition
from game.store.cards.matching import Wanted
from game.store.cards.service import VARIABLE, Unavailable
from game.store.cards.updating import _download, _Job, update_bulk
from game.store.locks import FileLock
from game.store.settings import Settings
from tests.support.scryfall import BEAST, CARDS, token


def index(scryfall, catalogue, kind="cards", file="oracle_cards"):
    """As an update does it, without the wait for a new process."""
    catalogue.folder.mkdir(parents=True, exist_ok=True)
    address = f"{scryfall.address}/bulk/{file}.jsonl.gz"
    job = _Job(catalogue.client().service, address, catalogue.bulk.path, kind, "2026-01-01")
    return _download(job, lambda step: None)


@pytest.fixture(params=["service", "bulk"])
def either(request, scryfall, catalogue, monkeypatch):
    if request.param == "bulk":
        index(scryfall, catalogue, "languages", "all_cards")
        monkeypatch.setenv(VARIABLE, "off")
    return catalogue


def test_cards_are_searched_by_words_of_their_names(either):
    def names(text):
        return [it.name for it in either.search(text).cards]

    assert names("FOX") == ["Élan of the Fox", "Hedge Fox"]
    assert names('fox") hed') == ["Hedge Fox"]
    assert names("miller's") == ["Miller’s Cub // Mill Bear"]
    assert names("beast") == names("%") == []


@pytest.mark.parametrize(
    ("phrase", "numbers"),
    [
        ("green 3/3 beast", "1"),
        ("Beast", "123"),
        ("3 / 3", "13"),
        ("a 1/1 black and white Spirit creature token with flying", "4"),
        ("white spirit", ""),
        ("colourless", "5"),
        ("trample", "2"),
        ("fox", ""),
    ],
)
def test_tokens_are_searched_by_a_phrase(either, phrase, numbers):
    assert "".join(it.number for it in either.search_tokens(phrase).cards) == numbers


def test_printings_languages_and_tokens_need_no_service(either):
    wanted = [Wanted("Hedge Fox", "zzz"), Wanted("Call the Thicket"), Wanted("Ebb / Surge")]
    cards, notices = either.find(wanted)
    fox, call, split = cards.values()
    assert (fox.set, split.name, notices) == ("bbb", "Ebb // Surge", ())
    assert len(either.printings(fox).cards) == 2
    assert either.in_language([fox], "es").cards[0].language == "es"
    assert [it.id for it in either.tokens_of([fox, call]).cards] == [BEAST["id"]]


def test_a_token_that_is_held_in_another_printing_is_chosen_by_its_makers_text(scryfall, catalogue):
    scryfall.cards[scryfall.cards.index(BEAST)] = token("Beast", "G", "3/3", number="9", set="tbbb")
    index(scryfall, catalogue)
    scryfall.close()
    cards = catalogue.find([Wanted("Call the Thicket")]).cards.values()
    assert [it.set for it in catalogue.tokens_of(cards).cards] == ["tbbb"]


def test_an_update_reports_progress_is_not_repeated_and_spares_the_service(scryfall, catalogue):
    steps = []
    edition = Edition("printings", scryfall.updated, len(CARDS) - 2, 0)
    assert update_bulk(catalogue, "printings", steps.append) == (edition, True)
    assert steps[-1].received == steps[-1].size > 0
    assert update_bulk(catalogue) == (edition, False)
    assert len(catalogue.find([Wanted("Forest"), Wanted("Hedge Fox", "aaa", "1")]).cards) == 2
    assert scryfall.paths() == ["/bulk-data", "/bulk/default_cards.jsonl.gz", "/bulk-data"]


def test_an_update_that_fails_keeps_the_old_data(scryfall, catalogue):
    old = index(scryfall, catalogue)

    def fails(cause, **more):
        with pytest.raises(Unavailable, match=cause):
            update_bulk(catalogue, **more)
        assert catalogue.bulk.edition() == old and not list(catalogue.folder.glob("*.draft"))

    scryfall.replies["/bulk/"] = (200, scryfall.bulk(CARDS)[:-30])
    fails("cut short")
    stop = threading.Event()
    stop.set()
    fails("stopped", stop=stop)
    lock = FileLock(catalogue.folder / "bulk.lock")
    fails("another update")
    lock.release()
    for file, cause in [
        ({}, "no jsonl_download_uri"),
        ({"jsonl_download_uri": "http://x.invalid/cards.jsonl.gz"}, "not the service's"),
    ]:
        listed = {"data": [{"type": "oracle_cards", **file}]}
        scryfall.replies["/bulk-data"] = (200, json.dumps(listed).encode())
        fails(cause)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "not cards"), (b"<html>\n" * 999, "not cards"), (b"x" * 2**21, "too long")],
    ids=["empty", "page", "endless"],
)
def test_a_file_that_is_not_cards_is_refused(scryfall, catalogue, data, cause):
    scryfall.replies["/bulk/"] = (200, gzip.compress(data))
    with pytest.raises(ValueError, match=cause):
        index(scryfall, catalogue)


def test_one_bad_line_is_counted_and_gzip_may_be_an_encoding(scryfall, catalogue):
    data = scryfall.bulk([*CARDS, {"object": "error"}])
    scryfall.replies["/bulk/"] = (200, data, {"Content-Encoding": "gzip"})
    assert index(scryfall, catalogue)[2:] == (len(CARDS), 1)


def test_damaged_bulk_data_is_named_and_the_service_stands_in(catalogue):
    catalogue.folder.mkdir(parents=True)
    catalogue.bulk.path.write_bytes(b"rubbish" * 999)
    cards, notices = catalogue.find([Wanted("Forest")])
    assert len(cards) == 1 and "damaged" in notices[0]


def test_the_command_looks_up_updates_counts_and_clears(scryfall, capsys, monkeypatch):
    def cards(*arguments):
        assert main(["cards", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert cards("show", "hedge", "fox", "--set", "AAA")["faces"][0]["power"] == "2"
    assert cards("update", "--kind", "languages")["cards"] == len(CARDS)
    monkeypatch.setenv(VARIABLE, "off")
    assert cards("show", "Hedge Fox", "--language", "es")["language"] == "es"
    assert [it["set"] for it in cards("printings", "Hedge Fox")] == ["bbb", "aaa"]
    assert [it["name"] for it in cards("search", "--tokens", "green", "3/3")] == ["Beast"]
    status = cards("status")
    assert (status["service"], status["cards"], status["bulk"]["kind"]) == (None, 1, "languages")
    assert cards("clear")["cards"] == 1 and cards("status")["bulk"]
    assert main(["cards", "show", "Ebb"]) == 0 and "Surge {R}" in capsys.readouterr().out
    cards("clear", "--bulk")
    assert main(["cards", "show", "Ebb"]) == main(["cards", "update"]) == 1
    assert "No card called Ebb was found. The card service is" in capsys.readouterr().err


def test_the_doctor_only_warns_of_a_service_that_does_not_answer(scryfall, monkeypatch):
    assert doctor.check_cards(Settings()).status == "ok"
    scryfall.close()
    assert doctor.check_cards(Settings()).status == "warning"
    monkeypatch.setenv(VARIABLE, "off")
    assert doctor.check_cards(Settings()).status == "skipped"
