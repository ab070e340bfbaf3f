"""What seats bring: decks in the lobby, and their pictures."""

import pytest
from msgspec.structs import replace

from engine.cardtable.actions.moving import Move
from engine.cardtable.decks.kit import Kit, kit_of
from engine.cardtable.model.cards import Card, Deck, Entry, Face, GameList, Pick, printed_card
from engine.files import FileRef
from engine.rules import KitLabel
from game.store.games.history import History
from game.store.mods.cache import FileCache
from net import limits, wire
from net.link import FileReceived
from net.table import requests as ask
from net.table.news import Refused
from tests.support.art import noise
from tests.support.cards import changes, shipped
from tests.support.cards_online import CardTable, hand, kit, play
from tests.support.table import Table


def labels(person):
    return [who.kit for who in person.mirror.lobby.players]


def wordy(size):
    """A kit of about 2 KiB a card."""
    faces = (Face(f"Tome {n}", text=f"{n:04}" * 500) for n in range(size))
    return Kit(Deck("Tomes", tuple(Entry(printed_card(face)) for face in faces)))


def test_others_are_told_only_a_decks_label():
    table = CardTable(2)
    hana, ann, ben = table.people
    assert ann.ask(ask.Bring(replace(kit("Secret", name="El\x1bves"), list_name="Fast"))) is None
    assert labels(ben)[1] == labels(hana)[1] == KitLabel("El ves", "Fast", 60)
    table.start()
    assert len(hand(ann)) == 7
    assert all(name.startswith("Secret") for name in hand(ann))
    assert not any(b"Secret" in data for data in ben.frames)


def test_bots_and_players_who_bring_nothing_get_starter_decks_as_the_seats_close_up():
    table = CardTable(0, seats=5)
    table.host.ask(ask.AddBot("normal", 3))
    starters = [shipped().starter_deck(seat) for seat in range(2)]
    assert [label.name for label in labels(table.host)] == [deck.name for deck in starters]
    table.start()
    assert table.state.decks == starters


def test_a_blocked_start_names_the_cause_and_the_player_until_the_format_suits():
    table = CardTable()
    hana, ann = table.people
    ann.ask(ask.Bring(kit("Small", 40)))
    assert hana.ask(ask.Start(force=True)) == "deck_too_few_cards"
    refused = hana.heard(Refused)[-1]
    assert (refused.message, refused.detail) == ("A deck has too few cards for this format.", "Ann")
    hana.ask(ask.Configure(changes=changes(format="limited")))
    assert labels(ann)[1].problems == ()
    table.start()


def test_a_table_that_starts_by_itself_waits_for_a_promised_deck_and_for_a_legal_one():
    table = CardTable(0, seats=2, start_at=2)
    ann = table.seat("Ann", kit=kit("Small", 40))
    assert ann.mirror.lobby.stage == "lobby"
    ann.ask(ask.Bring(kit("Large")))
    assert hand(ann)[0].startswith("Large")


def test_teams_that_a_variant_cannot_use_block_the_start():
    table = CardTable(2, rules={"variant": "two_headed_giant"})
    assert table.host.ask(ask.Start(force=True)) == "giants_in_pairs"


def test_teams_and_names_reach_the_rules():
    table = CardTable(3, teams=2, rules={"variant": "teams"})
    table.start()
    seated = [(player.name, player.team) for player in table.state.players]
    assert seated == [("Hana", 0), ("Ann", 1), ("Ben", 0), ("Cy", 1)]
    assert not table.state.table.one_device


def test_a_couch_brings_a_deck_for_each_seat_and_each_follows_its_player():
    table = CardTable(0, seats=3)
    hana = table.host
    hana.ask(ask.AddPlayer("Sis"))
    hana.ask(ask.Bring(kit("Hers", name="Hers"), 0))
    hana.ask(ask.Bring(kit("Sisters", name="Sister's"), 1))
    hana.ask(ask.Sit(2, leaving=0))
    table.start()
    assert [deck.name for deck in table.state.decks] == ["Sister's", "Hers"]
    assert table.state.table.one_device


def test_one_seat_is_enough_for_a_game():
    table = CardTable(0)
    table.deal()
    assert [player.phantom for player in table.host.mirror.view.players] == [False, True]


def test_only_a_list_leaves_the_device():
    pool = Deck("Pool", (Entry(Card("Chosen"), 4, id=1), Entry(Card("Spare"), 4, id=2)))
    chosen = GameList("Few", (Pick(1, 2),))
    brought = kit_of(replace(pool, lists=(chosen,)), chosen)
    assert (brought.list_name, brought.deck.count()) == ("Few", 2)
    assert b"Spare" not in wire.encode(brought)


def test_a_deck_is_refused_for_anothers_seat_in_play_or_in_a_game_without_decks():
    table = CardTable()
    _hana, ann = table.people
    assert ann.ask(ask.Bring(kit("X"), 0)) == "not_your_seat"
    assert ann.ask(ask.Bring({"deck": 7})) == "malformed"
    table.start()
    assert ann.ask(ask.Bring(kit("X"))) == "already_started"
    estates = Table(seats=2)
    assert estates.join("Ann", kit=kit("X", 1)).ask(ask.Bring(kit("X", 1))) == "no_kits"
    estates.start()


@pytest.mark.parametrize(("size", "refusal"), [(500, None), (1100, "too_large")])
def test_a_deck_may_pass_the_limit_of_a_message_but_not_its_own(size, refusal):
    for person in CardTable().people:
        assert person.ask(ask.Bring(wordy(size))) == refusal
        assert person.reason is None


def test_no_other_message_may_be_that_large():
    pip = CardTable(0, seats=2).puppet()
    pip.say(wire.Ask(1, 0, ask.Chat("x" * limits.MAX_MESSAGE_BYTES)))
    assert pip.reason == "too_large"


def test_replaced_decks_do_not_pile_up_and_the_last_outlives_the_host():
    table = CardTable(2)
    hana, ann, _ben = table.people
    for _ in range(12):
        ann.ask(ask.Bring(wordy(60)))
        table.network.run(0.4)
    assert sum(len(sealed.body) for sealed in ann.device.memory.log.records) < limits.MIB
    hana.station.kill()
    table.network.run_until(lambda: ann.mirror.is_host, 30)
    assert ann.ask(ask.Start(force=True)) is None
    assert hand(ann)[0].startswith("Tome")


def test_the_deck_of_one_who_stood_up_is_forgotten():
    table = CardTable()
    table.people[1].ask(ask.Bring(kit("Secret")))
    table.people[1].ask(ask.Stand())
    assert table.ledger.kits == {}


def test_a_picture_reaches_a_rival_only_when_its_card_is_shown(tmp_path):
    caches = {name: FileCache(tmp_path / name) for name in ("Hana", "Ann", "Ben")}
    files = [FileRef.of(f"{n}.png", noise(n, 8)) for n in range(9)]
    for n in range(9):
        caches["Ann"].keep(noise(n, 8))
    table = CardTable(0, seats=3, host={"cache": caches["Hana"]}, rules={"format": "free"})
    ben = table.seat("Ben", cache=caches["Ben"])
    ann = table.seat("Ann", cache=caches["Ann"], kit=kit("Own", 9, pictures=files))
    table.deal()
    assert all(caches["Hana"].holds(file) for file in files)
    to_ben = [s for s in table.network.tap if s.receiver is ben.station]
    assert not any(s.kind is FileReceived for s in to_ben)
    assert not any(file.sha256.encode() in data for file in files for data in ben.frames)

    piece = ann.mirror.view.at("hand", 2)[0]
    play(ann, Move((piece.id,), "battlefield"))
    assert [file for file in files if caches["Ben"].holds(file)] == [piece.card.front.picture]


def test_history_keeps_and_finds_the_names_of_decks_and_lists(tmp_path):
    table = CardTable(0, seats=2, pace=0, host={"bot": "normal", "pace": 0}, rules={"life": 1})
    table.host.ask(ask.Bring(replace(kit("Bear", name="Été"), list_name="Fast")))
    table.host.ask(ask.AddBot("normal"))
    table.start()
    table.finish()
    history = History(tmp_path)
    history.add(table.host.mirror.finished.recording)
    [game] = history.page(text="ete fast", kit="Été").games
    assert history.open(game.id).recording.players[0].part == game.players[0].part == "Fast"
    assert history.page(kit=game.players[1].kit).total == 0
    formats = ("constructed", "commander")
    assert [history.page(choices={"format": name}).total for name in formats] == [1, 0]
    assert game.rounds == table.state.turn.round
