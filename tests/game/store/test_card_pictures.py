"""Card pictures: where they may come from, their cache, and the screens' fetcher."""

from contextlib import closing

import pytest

from engine.cardtable.model.cards import Card, Deck, Entry, numbered
from engine.files import FileRef
from game.store.cards import fetcher as limits
from game.store.cards.fetcher import Fetcher
from game.store.cards.matching import Wanted
from game.store.cards.pictures import WIDTHS, Pictures, art_of
from game.store.cards.service import SCRYFALL, SCRYFALL_PICTURES, VARIABLE, Service, Unavailable
from game.store.mods.cache import file_cache
from tests.support.scryfall import MockScryfall, jpeg

PATH = "/normal/front/a/b/ab12.jpg?17"
NAMES = ("Hedge Fox", "Miller's Cub", "Ebb // Surge", "Call the Thicket")


@pytest.fixture
def fetcher(catalogue):
    with closing(Fetcher(catalogue)) as fetcher:
        yield fetcher


def shown(fetcher, picture, width=244):
    fetcher.picture(picture, width)
    fetcher.wait()
    return fetcher.picture(picture, width)


@pytest.mark.parametrize(
    ("address", "fetched"),
    [
        (SCRYFALL_PICTURES + PATH, SCRYFALL_PICTURES + PATH),
        (SCRYFALL_PICTURES + "/new/form.png", SCRYFALL_PICTURES + "/new/form.png"),
        ("http://x.invalid/old/place" + PATH, SCRYFALL_PICTURES + PATH),
        (SCRYFALL_PICTURES + ".x.invalid/a.jpg", None),
        (SCRYFALL_PICTURES + "@x.invalid/a.jpg", None),
        (SCRYFALL_PICTURES + ":81/a.jpg", None),
        (SCRYFALL_PICTURES + "/../a.jpg", None),
        (SCRYFALL_PICTURES + "/all.jsonl.gz", None),
        (SCRYFALL + "/cards/random?format=image", None),
        ("file:///a.jpg", None),
    ],
)
def test_an_address_in_a_deck_leads_to_the_picture_host_or_nowhere(address, fetched):
    assert Service(SCRYFALL).picture(address) == fetched


def test_no_address_or_redirect_reaches_another_server(scryfall, fetcher):
    with closing(MockScryfall()) as other:
        assert shown(fetcher, other.address + "/spy.jpg") is None
        assert shown(fetcher, scryfall.address + "/cards/search?q=x") is None
        assert shown(fetcher, other.address + PATH), "our own service has that card"
        scryfall.replies["/"] = (302, b"", {"Location": other.address + PATH})
        assert shown(fetcher, scryfall.address + "/moved.jpg") is None
        assert other.asked == [] and len(scryfall.asked) == 2


@pytest.fixture
def deck(catalogue):
    return Deck(entries=numbered(map(Entry, catalogue.find(map(Wanted, NAMES)).cards.values())))


def test_pictures_are_fetched_while_the_caller_goes_on(scryfall, fetcher, deck, monkeypatch):
    scryfall.gate.clear()
    coming = fetcher.prefetch(deck)
    searching = fetcher.ask(lambda it: it.search_tokens("cog"))
    assert not any(it.done() for it in (*coming, searching))
    scryfall.gate.set()
    fetcher.wait()
    assert [it.result() for it in coming] == [True] * 5
    assert searching.result().cards[0].name == "Cog"
    monkeypatch.setenv(VARIABLE, "off")
    picture = deck.entries[1].card.faces[1].picture
    sizes = [shown(fetcher, picture, width).size for width in WIDTHS]
    assert sizes == [(146, 203), (244, 340), (488, 680)] and fetcher.arrivals == 3
    assert not list(file_cache().folder.glob("*")), "they must not travel"
    assert shown(fetcher, scryfall.address + PATH) is None and fetcher.take_notices() == []


def test_a_service_that_is_gone_is_told_of_once(scryfall, fetcher, deck):
    scryfall.close()
    for told in (1, 0):
        fetcher.prefetch(deck)
        fetcher.wait()
        assert ["cannot be reached" in it for it in fetcher.take_notices()] == [True] * told


@pytest.mark.parametrize(
    "reply",
    [
        (404, b""),
        (200, b"<html>"),
        (200, jpeg((488, 680))[:900]),
        (200, jpeg((9000, 8))),
        (200, bytes(9 * 2**20)),
        (429, b""),
    ],
    ids=["missing", "page", "cut", "wide", "heavy", "busy"],
)
def test_a_bad_picture_gives_one_notice_and_is_tried_again_later(scryfall, fetcher, reply):
    scryfall.replies["/normal"] = reply
    address = scryfall.address + PATH
    assert shown(fetcher, address) is None and shown(fetcher, address) is None
    assert len(scryfall.asked) == len(fetcher.take_notices()) == 1
    scryfall.replies.clear()
    scryfall.clock.now += limits.RETRY_SECONDS
    assert shown(fetcher, address)


def test_a_damaged_file_is_fetched_again(scryfall, catalogue):
    pictures, address = Pictures(catalogue), scryfall.address + PATH
    data = pictures.fetch(address)
    next(pictures.files.folder.iterdir()).write_bytes(data[:-9])
    assert pictures.fetch(address) == data and len(scryfall.asked) == 2
    scryfall.close()
    with pytest.raises(Unavailable, match="cannot be reached"):
        pictures.fetch(address + "1")


def test_art_comes_with_its_artist(catalogue, fetcher):
    art = art_of(catalogue.find([Wanted("Forest")]).cards[Wanted("Forest")])
    assert art.artist == "Parlour" and shown(fetcher, art.address, None).size == (626, 457)
    assert art_of(Card("Mine")) is None


def test_a_players_own_picture_shows_once_it_has_come(fetcher):
    own = FileRef.of("mine.jpg", jpeg((300, 420)))
    assert shown(fetcher, own) is None
    file_cache().keep(jpeg((300, 420)))
    assert shown(fetcher, own).width == 244


def test_memory_holds_the_pictures_that_were_used_last(scryfall, fetcher, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY_PIXELS", 2 * 244 * 340)
    first, second, third = (f"{scryfall.address}{PATH}{n}" for n in range(3))
    for address in (first, second, first, third):
        shown(fetcher, address)
    assert fetcher.picture(first) and fetcher.picture(second) is None
