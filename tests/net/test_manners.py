"""The word filter, by itself and at a table."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.words.manners import word_filter
from game.words.talk import as_read
from net.table import news
from net.table import requests as ask
from tests.support.table import Table

WORDS = word_filter(True)
RUDE = [
    *["shit", "SH1T", "$h!t", "s h i t", "s.h.i.t", "sh it", "shiiiiit", "shït", "ｓｈｉｔ"],
    *["f*ck", "f_u_c_k", "f*u*c*k", "f u u c k", "fu\u200bck", "xXfuckXx", "fuсk", "motherfucker"],
    *["a55", "a s s", "b1tch", "c u n t", "cabrón", "coño", "m13rd4", "enculé", "p u t a i n"],
]
INNOCENT = [
    *["Scunthorpe", "classic", "assassin", "cocktail", "Dickens", "peacock", "shiitake", "Sussex"],
    *["pass", "cl@ss", "as soon as", "it's hit", "this hit", "put a house on it", "$455", "as"],
    *["computadora", "cono", "disputa", "salopette", "je suis en retard", "pique-nique", "assess"],
    *["Matsushita", "Penistone", "spice", "Niger", "if u click", "4" * 500, "*" * 500, "a " * 250],
]


@pytest.mark.parametrize("word", RUDE)
def test_a_rude_word_is_masked_however_it_is_spelt(word):
    assert WORDS.mask(f"oh {word}, no") == f"oh {'*' * len(word)}, no"


@pytest.mark.parametrize("text", INNOCENT, ids=lambda text: text[:20])
def test_an_innocent_text_passes(text):
    assert WORDS.mask(text) == text


@settings(max_examples=50)
@given(st.text())
def test_masking_only_ever_puts_stars_in_place_of_characters(text):
    assert all(new in (old, "*") for old, new in zip(text, WORDS.mask(text), strict=True))


def test_a_table_refuses_rude_names_and_titles():
    table = Table(host={"words": WORDS})
    assert table.join("Sh1thead").reason == "rude_name"
    assert table.join("Scunthorpe").ask(ask.Rename("b i t c h")) == "rude_name"
    assert table.host.ask(ask.AddPlayer("a55")) == "rude_name"
    assert table.host.ask(ask.Configure(title="Fuck it")) == "rude_title"
    assert table.host.names[:3] == ["Hana", "Scunthorpe", None]


def test_a_password_is_never_filtered():
    table = Table(host={"words": WORDS})
    assert table.host.ask(ask.SetPassword("shit")) is None
    assert table.join("Gil", password="****").reason == "wrong_password"
    assert table.join("Ivy", password="shit").reason is None


def test_each_reader_decides_what_is_masked_whatever_the_host_allows():
    table = Table(title="Shit show")
    table.join("Twat").ask(ask.Chat("oh shit"))
    said = table.host.heard(news.Said)[-1]
    assert as_read(said, word_filter(False)).text == "oh shit"
    assert (as_read(said, WORDS).name, as_read(said, WORDS).text) == ("****", "oh ****")
    lobby = as_read(table.host.heard(news.LobbyChanged)[-1], WORDS).lobby
    assert (lobby.settings.title, lobby.players[1].name) == ("**** show", "****")
