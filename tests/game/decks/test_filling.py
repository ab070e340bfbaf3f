"""From a list's names to cards: with the service, with none, and with a name that nobody knows."""

import pytest
from msgspec.structs import replace

from engine.cardtable.actions.moving import Move
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.series import ConfirmEnding, NextGame, Sideboard
from engine.cardtable.model.cards import Card, Deck, Entry, Face, numbered
from engine.cardtable.model.content import Content
from engine.files import FileRef
from engine.recording import Playback, Player, Recording, Step
from engine.rules import Entrant
from game.decks.bringing import load_deck
from game.decks.filling import filled, lacks_cards, unknown_names
from game.decks.reading import Reading, read_deck
from game.decks.sets import CardSets
from game.store.cards.catalogue import Catalogue
from game.store.games.recordings import read_recording, write_recording
from game.store.profile import Profile
from tests.support.cards import Table

OURS = Card("Home Brew", (Face("Home Brew", type_line="Sorcery"),), id="home_brew")
SETS = CardSets(Content(cards=(OURS,)))


@pytest.fixture(autouse=True)
def _no_other_sets(monkeypatch):
    monkeypatch.setattr("game.decks.sets.sound_mods", lambda game: [])


def offline(text):
    with Catalogue(Profile(), offline=True) as nothing:
        return filled(read_deck(text.encode()), SETS, nothing)


def test_filling_a_deck_keeps_every_entry_and_adds_its_tokens_once(scryfall, catalogue):
    own = FileRef.of("fox.png", b"fox")
    mods = Card("Forest", (Face("Forest", icon="trees"),), id="forest")
    cards = [Card("call the thicket"), Card("Mine"), Card("Hedge Fox", (Face("Fox", picture=own),))]
    deck = Deck(entries=numbered(Entry(it, 3) for it in [*cards, mods]))
    full = filled(Reading(deck), SETS, catalogue)
    entries = full.deck.entries
    assert [(it.id, it.card.name, it.count, it.section) for it in entries] == [
        (1, "Call the Thicket", 3, "main"),
        (2, "Mine", 3, "main"),
        (3, "Hedge Fox", 3, "main"),
        (4, "Forest", 3, "main"),
        (5, "Beast", 1, "tokens"),
    ]
    assert entries[2].card.front.picture == own and entries[3].card == mods
    assert len(full.notes) == 1 and len(scryfall.asked) == 2
    again = Deck(entries=(deck.entries[0], entries[4]))
    assert len(filled(Reading(again), SETS, catalogue).deck.entries) == 2


@pytest.mark.parametrize("written", ["Ebb / Surge", "Ebb/Surge", "Ebb // Surge", "Ebb"])
def test_every_spelling_of_two_faces_finds_one_card(catalogue, written):
    (entry,) = filled(read_deck(f"2 {written}".encode()), SETS, catalogue).deck.entries
    assert (entry.card.name, len(entry.card.faces), entry.count) == ("Ebb // Surge", 2, 2)


def test_basic_lands_and_installed_cards_need_no_card_data_and_give_no_notice():
    reading = offline("9 forest (M21) 274\n2 Snow-Covered Island\n1 Wastes\n1 Home Brew (ABC) 1")
    cards = [entry.card for entry in reading.deck.entries]
    assert [(it.name, it.front.type_line, it.identity) for it in cards] == [
        ("Forest", "Basic Land — Forest", "G"),
        ("Snow-Covered Island", "Basic Snow Land — Island", "U"),
        ("Wastes", "Basic Land", ""),
        ("Home Brew", "Sorcery", ""),
    ]
    assert (cards[0].set, cards[0].number, reading.notes) == ("M21", "274", ())


def test_only_an_unknown_name_is_said_to_be_missing():
    reading = offline("9 Forest\n1 Nobody")
    assert unknown_names(reading.deck) == ["Nobody"]
    assert reading.notes[-1].text.endswith("alone: Nobody")


def test_a_basic_land_gets_its_printing_once_there_is_a_service(catalogue):
    deck = filled(offline("9 Forest (AAA) 6"), SETS, catalogue).deck
    assert deck.entries[0].card.front.picture and not lacks_cards(deck)


def test_a_printing_with_no_picture_keeps_its_text_until_it_gets_one(catalogue):
    whole = filled(read_deck(b"1 Hedge Fox"), SETS, catalogue).deck
    card = whole.entries[0].card
    bare = Deck(
        entries=numbered([Entry(replace(card, faces=(replace(card.front, picture=None),)))])
    )
    assert filled(Reading(bare), SETS, catalogue).deck == whole
    catalogue.cache.clear()
    with Catalogue(Profile(), offline=True) as nothing:
        assert filled(Reading(bare), SETS, nothing) == Reading(bare)


def test_an_unknown_name_survives_every_zone_sideboarding_a_save_and_a_replay(tmp_path):
    (path := tmp_path / "deck.txt").write_text("1 Nobody\n6 Forest\n\n1 Stranger")
    kit = load_deck(Profile(), path, offline=True).kit
    table = Table.dealt(
        entrants=[Entrant("A", kit=kit), Entrant("B", kit=kit)], best_of=3, mulligan="none"
    )
    for zone in ("battlefield", "graveyard", "exile", "command", "sideboard", "hand", "library"):
        (piece,) = (
            it for it in table.state.pieces.values() if (it.card.name, it.owner) == ("Nobody", 0)
        )
        table.play(0, Move((piece.id,), zone))
        assert "Nobody" in table.names(zone, 0)
    table.play(0, Concede())
    table.play(None, ConfirmEnding())
    table.play(0, Sideboard(("Nobody",), ("Stranger",)))
    table.play(None, NextGame())
    assert table.names("sideboard", 0) == ["Nobody"] and "Stranger" in table.names("hand", 0)

    match = table.match
    steps = tuple(Step(it.seq, 0, tuple(it.events), it.seat, it.command) for it in match.entries)
    players = Player("A", 0), Player("B", 1)
    recording = Recording(
        id="0-1", game="cards", players=players, started=0, steps=steps, content=match.content
    )
    write_recording(saved := tmp_path / "game.parlour", recording)
    playback = Playback(read_recording(saved).recording)
    assert playback.seek(playback.length).pieces == table.state.pieces
