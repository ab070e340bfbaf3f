"""The Card Table among many devices: secrets, races, absences and matches that outlive a host."""

from random import Random

import msgspec
import pytest

from engine.cardtable.actions.library import Draw, Shuffle
from engine.cardtable.actions.looking import CloseLook, Search
from engine.cardtable.actions.moving import Move
from engine.cardtable.flow import series
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.mulligan import Keep, Mulligan
from engine.cardtable.game import CARDS
from engine.undo import Undo
from net import limits, wire
from net.guest.follower import Follower
from net.succession.messages import is_of_succession
from net.table import news
from net.table import requests as ask
from tests.support.cards_online import CardTable, hand, kit, play
from tools.soak.network import Network


def tags(messages):
    return {msgspec.msgpack.decode(data)[0] for data in messages}


def elected(table):
    """Kill the host, and give whoever takes over once everyone has found them."""
    table.people.remove(table.host)
    table.host.station.kill()
    table.network.run_until(lambda: any(person.mirror.is_host for person in table.people), 30)
    table.network.run(2)
    table.host = next(person for person in table.people if person.mirror.is_host)
    return table.host


def restarted(table, person):
    again = table.people[table.people.index(person)] = person.resumed()
    table.network.run_until(lambda: again.mirror.view, 30)
    return again


def a_secretive_game(word, type_line):
    """Ann does much with her cards and shows none. Gives all that the others were sent."""
    table = CardTable(0, Network(7), seats=4, rules={"best_of": 3})
    ann = table.seat("Ann", kit=kit(word, type_line=type_line))
    ben, cy, wes = table.seat("Ben"), table.seat("Cy"), table.join("Wes", watch=True)
    table.start()

    def ids(zone):
        return ann.mirror.view.ids(zone, 1)

    def do(person, command):
        assert play(person, command) is None, command

    do(ann, Mulligan())
    for person in table.people:
        do(person, Keep(ids("hand")[:1] if person is ann else ()))
    do(ann, Draw(3))
    do(ann, Move(ids("hand")[:2], "battlefield", face_down=True))
    ben = restarted(table, ben)
    do(ann, Move(ids("battlefield")[:1], "library", 3))
    do(ann, Move(ids("hand")[:1], "exile", face_down=True))
    do(ann, Undo())
    do(ann, Search())
    late = table.join("Lou", watch=True)
    do(ann, Move(ids("library")[5:6], "hand"))
    do(ann, CloseLook(shuffle=True))
    for person in (table.host, cy, ben):
        do(person, Concede())
    do(table.host, series.ConfirmEnding())
    do(ann, series.Sideboard((f"{word} 0",), (f"{word} 60",)))
    do(elected(table), series.NextGame())
    do(ann, Keep())
    assert word in hand(ann)[0]
    return [person.frames for person in (ben, wes, late)], table.seed


def test_twin_games_that_differ_in_hidden_cards_send_the_others_the_same():
    one, seed = a_secretive_game("Island", "Basic Land")
    other, _ = a_secretive_game("Leviathan of the Deep", "Creature")
    for first, second in zip(one, other, strict=True):
        readable = [
            [data for data in sent if not is_of_succession(data)] for sent in (first, second)
        ]
        assert readable[0] == readable[1]
        assert {"lobby", "view", "entry"} <= tags(readable[0])
        assert not any(b"Leviathan" in data or seed in data for data in second)


def test_a_spectator_chats_in_the_lobby_and_only_reads_during_the_game():
    table = CardTable()
    wes = table.join("Wes", watch=True)
    assert wes.ask(ask.Chat("Good luck")) is None
    table.deal()
    assert wes.ask(ask.Chat("Attack!")) == "only_watching"
    assert table.host.ask(ask.Chat("Thanks")) is None


def test_whoever_comes_late_gets_a_recap_without_others_secrets():
    table = CardTable()
    table.deal()
    table.network.run(5)
    play(table.people[1], Draw(2))
    table.network.run(3)
    views = [
        wire.decode_any(data, wire.View)
        for person in (table.join("Lou", watch=True), restarted(table, table.people[1]))
        for data in person.frames
        if wire.tag_of(data) == "view"
    ]
    first, last = (Follower(CARDS, 2, it).snapshot for it in (views[0], views[-1]))
    (_seq, seconds, late), resumed = first.recap[-1], last.recap[-1][2]
    assert 5 <= seconds <= first.seconds - 3
    assert [it.name for it in late.cards] == ["", ""]
    assert [it.name for it in resumed.cards] == hand(table.people[1])[-2:]


def test_a_view_packs_with_no_array_as_a_key():
    table = CardTable()
    table.deal()
    zones = msgspec.msgpack.decode(msgspec.msgpack.encode(table.host.mirror.view))["zones"]
    assert (len(zones["hand:1"]), zones["stack"]) == (7, [])
    assert {type(key) for key in zones} == {str}


def test_ten_devices_that_handle_one_pile_at_once_lose_no_card():
    table = CardTable(9, rules={"touch_anything": 1})
    table.deal()
    play(table.host, Move(table.state.ids("hand", 0), "graveyard"))
    cards, random = len(table.state.pieces), Random(1)
    table.network.delay = (0.02, 0.2)
    for _ in range(12):
        for seat, person in enumerate(table.people):
            view = person.mirror.view
            zones = ("graveyard", "exile", "battlefield")
            pile = [piece.id for zone in zones for piece in view.everywhere(zone)]
            person.send(ask.Play(seat, Move(tuple(random.sample(pile, 3)), random.choice(zones))))
        table.network.run(0.05)
        for view in (table.state, *(person.mirror.view for person in table.people)):
            placed = sorted(key for keys in view.zones.values() for key in keys)
            assert placed == list(view.pieces)
            assert len(placed) == cards
    table.network.run(3)
    assert table.ledger.match.seq > 100
    for seat, person in enumerate(table.people):
        assert person.mirror.view == CARDS.view(table.state, frozenset({seat}))


def test_twenty_draws_with_no_wait_on_a_slow_link_give_twenty_cards():
    table = CardTable()
    table.deal()
    ann, table.network.delay = table.people[1], (0.2, 0.2)
    before = len(hand(ann))
    for _ in range(20):
        ann.send(ask.Play(1, Draw()))
    table.network.run(2)
    assert len(hand(ann)) == before + 20


def test_a_killed_guest_is_back_behind_a_password_with_the_same_hand_and_search():
    table = CardTable(0, seats=3, password="sesame")
    ann = table.seat("Ann", password="sesame")
    table.seat("Ben", password="sesame")
    table.deal()
    play(ann, Search())
    view, held = ann.mirror.view, hand(ann)
    ann.visitor = {}
    ann = restarted(table, ann)
    assert (ann.mirror.seats, hand(ann), ann.mirror.view) == ((1,), held, view)
    assert all(piece.card for piece in ann.mirror.view.at("library", 1))
    assert play(ann, CloseLook()) is None


def test_an_absentees_hand_is_kept_after_a_minute_and_their_return_is_seen():
    table = CardTable(2)
    table.start()
    hana, ann, ben = table.people
    play(hana, Keep())
    play(ben, Keep())
    ann.station.kill()
    table.network.run(55)
    assert table.state.attendance[1].absence
    assert table.state.phase == "mulligan"
    table.network.run(15)
    assert table.state.phase == "play"
    restarted(table, ann)
    table.network.run(1)
    assert not ben.mirror.view.attendance[1].absence


def test_an_expelled_player_is_out_of_this_game_and_the_next():
    table = CardTable(2, rules={"best_of": 3})
    table.deal()
    hana, ann, ben = table.people
    hana.ask(ask.Expel(ann.key))
    assert (ben.mirror.view.players[1].out.cause, ben.names[1]) == ("expelled", "Ann")
    play(ben, Concede())
    play(hana, series.ConfirmEnding())
    play(hana, series.NextGame())
    assert [bool(player.out) for player in ben.mirror.view.players] == [False, True, False]


def test_a_match_outlives_its_host_and_is_revealed_only_at_its_end():
    table = CardTable(0, seats=3, repeatable=False, rules={"best_of": 3})
    ann, ben = table.seat("Ann", kit=kit("Elf")), table.seat("Ben")
    hana = table.host
    table.deal()
    play(ann, Concede())
    play(hana, Concede())
    assert play(ann, series.ConfirmEnding()) == "host_only"
    assert play(hana, series.ConfirmEnding()) is None
    assert play(hana, Undo()) is not None
    assert play(ann, series.Sideboard(("Elf 1",), ("Elf 61",))) is None
    assert "reveal" not in tags(ben.frames)

    host = elected(table)
    assert play(host, series.NextGame()) is None
    assert (series.score(ben.mirror.view), ben.mirror.view.turn.first) == ((0, 0, 1), 1)
    assert [piece.card.name for piece in ann.mirror.view.at("sideboard", 1)] == ["Elf 1", "Elf 60"]
    assert ben.mirror.finished is None
    host.ask(ask.Expel(hana.key))
    play(ann, Concede())
    play(host, series.ConfirmEnding())
    table.finish(ann, ben)
    finished = ben.mirror.finished
    assert (finished.result.winners, finished.audit.outcome) == ((2,), "passed")
    assert finished.recording.is_whole
    assert "reveal" in tags(ben.frames)
    assert finished.recording.players[1].kit == "Mine"


def test_a_host_in_the_gallery_confirms_and_nobody_else_plays_from_no_seat():
    table = CardTable(2, seats=2, host={"watch": True})
    hana = table.people.pop(0)
    table.deal()
    ann, _ben = table.people
    assert ann.ask(ask.Play(None, Shuffle())) == play(hana, Shuffle()) == "not_your_seat"
    play(ann, Concede())
    table.network.run(limits.AWAY_SECONDS)
    assert not ann.heard(news.Finished)
    play(hana, series.ConfirmEnding())
    table.finish(*table.people)


@pytest.mark.parametrize("host", [{"bot": "normal"}, {"watch": True, "is_unattended": True}])
def test_bots_play_a_whole_match_with_nobody_at_the_host(host):
    rules, bots = {"best_of": 3, "life": 3}, ("normal",) * (1 + ("watch" in host))
    table = CardTable(0, seats=3, bots=bots, pace=0, host=host | {"pace": 0}, rules=rules)
    ann = table.seat("Ann", bot="normal", pace=0)
    table.start()
    table.finish(ann)
    assert max(series.score(table.state)) == 2
    assert ann.mirror.finished.audit.outcome == "passed"
