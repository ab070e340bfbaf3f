"""Card pictures: where they may come from, their cache, and the screens' fetcher."""

from contextlib import closing

import pytest

from engine.cardtable.cards import Card, Deck, Entry, numbered
from engine.files import FileRef
from game.store.cards import fetcher as limits
from game.store.cards.fetcher import Fetcher
from game.store.cards.matching import Wanted
from game.store.cards.pictures import WIDTHS, Pictures, art_of
from game.store.cards.service import SCRYFALL, SCRYFALL_PICTURES, VARIABLE, Service, Unavailable
from game.store.mods.cache import file_cache
from tests.support.scryfall import MockScryfall, jpeg

PATH = "/normal/front/a/b/ab12.jpg?17"
NAMES = ("Hedge Fox", "Miller's Cub", "Ebb // Surge", "Call the Thicket", "Mine")
DECK = Deck(entries=numbered(Entry(Card(name), 4) for name in NAMES))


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


def test_a_deck_is_prepared_while_the_caller_goes_on(scryfall, fetcher, monkeypatch):
    scryfall.gate.clear()
    preparing = fetcher.prepare(DECK)
    searching = fetcher.ask(lambda it: it.search_tokens("cog"))
    assert preparing.deck == DECK and not preparing.has_cards and not searching.done()
    scryfall.gate.set()
    fetcher.wait()
    assert (preparing.done, preparing.total, preparing.is_finished) == (6, 6, True)
    assert searching.result().cards[0].name == "Cog"
    assert ["Mine" in it for it in fetcher.take_notices()] == [True]
    assert fetcher.take_notices() == []
    monkeypatch.setenv(VARIABLE, "off")
    picture = preparing.deck.entries[1].card.faces[1].picture
    sizes = [shown(fetcher, picture, width).size for width in WIDTHS]
    assert sizes == [(146, 203), (244, 340), (488, 680)] and fetcher.arrivals == 3
    assert not list(file_cache().folder.glob("*")), "they must not travel"


def test_without_a_network_a_deck_is_ready_as_it_is(scryfall, fetcher):
    scryfall.close()
    preparing = fetcher.prepare(DECK)
    fetcher.wait()
    assert preparing.is_finished and preparing.deck == DECK
    assert "cannot be reached" in fetcher.take_notices()[0]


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
