"""Getting in, and everything that is settled before a game."""

import pytest

from engine.rules import ContentError
from game.store.mods.library import load_mods
from net import limits, wire
from net.link import Address
from net.table import news
from net.table import requests as ask
from net.table.lobby import RELAXED, Timing
from tests.support.table import Person, Puppet, Table


def test_the_newest_bot_gives_way_to_a_person():
    table = Table(seats=3, bots=("normal", "random"))
    assert table.join("Gil").names == table.host.names == ["Hana", "Ada", "Gil"]
    assert table.join("Ida").names == ["Hana", "Ida", "Gil"]
    assert table.join("Jo").reason == "full"
    assert table.join("Kit", watch=True).mirror.lobby.gallery[0].name == "Kit"


def test_a_ready_that_crosses_with_the_start_is_no_fault():
    table = Table()
    gil = table.join("Gil")
    table.start()
    lobby = table.ledger.lobby
    assert gil.ask(ask.Ready()) is None
    assert table.ledger.lobby == lobby


def test_a_refusal_to_enter_says_why():
    table = Table(bots=("normal",), spectators=False)
    assert table.join("Gil", watch=True).reason == "no_spectators"
    assert table.join("Gil", Address("10.0.0.99", 7878)).reason == "no_answer"
    table.start()
    assert table.join("Gil").reason == "started"


def test_another_version_is_refused_naming_both():
    table = Table()
    newer = Puppet(table.network).call(table.address)
    newer.say(["hello", wire.PROTOCOL + 1, "9.0", {"all": "new"}])
    assert (newer.frames, newer.reason) == ([["other_version", wire.VERSION]], "other_version")

    host, guest = Puppet(table.network), Person(table.network, "Gil")
    guest.device.join(host.station.address, table.network.now)
    table.network.run(1)
    host.say(wire.OtherVersion("9.{0}"))
    expected = f"That table runs Parlour 9.{{0}}, and you have {wire.VERSION}."
    assert str(guest.mirror.closed) == expected


def test_a_password_is_exact_and_an_invite_or_a_seat_stands_in_for_it():
    table = Table(password=" Sésame ")
    assert table.join("Gil").reason == "password_needed"
    assert table.join("Gil", password="Sésame").reason == "wrong_password"
    assert table.join("Ida", table.host.mirror.entered.invite).mirror.seats == (1,)
    gil = table.join("Gil", password=" Sésame ")
    gil.station.kill()
    assert table.join("Gil", key=gil.key).mirror.seats == (2,)
    assert "Sésame".encode() not in wire.encode(table.journal.records)


def test_wrong_passwords_slow_down():
    table = Table(password="secret")
    guesser = Puppet(table.network)
    hello = wire.Hello(wire.PROTOCOL, wire.VERSION, "Pip", password="guess")
    answered = []
    for _ in range(5):
        guesser.link = guesser.reason = None
        guesser.call(table.address).say(hello)
        table.network.run_until(lambda: guesser.reason)
        answered.append(table.network.now)
    assert answered == pytest.approx([0, 0.5, 1.5, 3.5, 7.5], abs=0.15)


def test_only_the_host_sets_the_table_and_guests_see_it_live():
    table = Table()
    gil = table.join("Gil")
    for request in (ask.Configure(seats=2), ask.AddBot(), ask.Start(), ask.SetPassword("x")):
        assert gil.ask(request) == "host_only"
    assert table.host.ask(ask.Configure(seats=6, title="Friday")) is None
    assert (len(gil.names), gil.mirror.lobby.settings.title) == (6, "Friday")


def test_ready_marks_reset_when_the_rules_change():
    table = Table()
    gil, rule = table.join("Gil"), table.host.mirror.lobby.rules[0]
    assert table.host.ask(ask.Start()) == "not_ready"
    gil.ask(ask.Ready())
    table.host.ask(ask.Configure(title="Friday"))
    assert gil.mirror.lobby.seats[1].ready
    table.host.ask(ask.Configure(changes={rule.key: rule.value + 1}))
    assert not gil.mirror.lobby.seats[1].ready
    assert gil.mirror.lobby.rules[0].value == rule.value + 1


def test_the_game_is_played_with_the_chosen_mods():
    table = Table()
    gil, standard = table.join("Gil"), load_mods("estates", ["standard"]).content
    assert table.host.ask(ask.SetMods(("standard",), standard)) is None
    table.start()
    assert gil.mirror.view.content == standard


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (ask.Configure(seats=7), "bad_setting"),
        (ask.Configure(changes={"no_such_rule": 1}), "bad_setting"),
        (ask.Configure(timing=Timing(decisions={"nap": 1})), "bad_setting"),
        (ask.Configure(timing=Timing(game=-1)), "malformed"),
        (ask.Configure(pace=float("nan")), "bad_setting"),
        (ask.Configure(first=5), "no_such_seat"),
        (ask.SetMods(("x",), {"tiles": 3}), "bad_setting"),
        (ask.AddBot("genius"), "no_such_bot"),
        (ask.RemoveBot(0), "no_such_bot"),
        (ask.Sit(1), "seat_taken"),
        (ask.Sit(-1), "no_such_seat"),
        (ask.Stand(1), "not_your_seat"),
        (ask.Rename(" \n"), "bad_name"),
        (ask.Rename("x" * 33), "bad_name"),
        (ask.Recolour(1), "colour_taken"),
        (ask.Chat("x" * 501), "bad_chat"),
        (ask.SetPassword("é" * 65), "bad_password"),
        (ask.Play(0, {"type": "end_turn"}), "not_playing"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(request_, code):
    table = Table()
    table.join("Gil")
    written = len(table.journal.records)
    assert table.host.ask(request_) == code
    assert len(table.journal.records) == written


def test_a_plan_that_cannot_be_played_names_the_cause():
    with pytest.raises(ContentError, match="seats: 2 to 6"):
        Table(seats=9)


def test_players_move_between_seats_and_the_gallery():
    table = Table(bots=("normal",))
    gil = table.join("Gil")
    gil.ask(ask.Sit(3))
    table.host.ask(ask.Stand())
    assert gil.names == [None, "Ada", None, "Gil"]
    gil.ask(ask.AddPlayer("Sis"))
    gil.ask(ask.Recolour(gil.mirror.lobby.seats[1].colour, seat=3))
    assert gil.mirror.seats == (0, 3)
    assert len({who.colour for who in gil.mirror.lobby.players}) == 3


def test_free_seats_close_up_and_the_chosen_player_still_starts():
    table = Table()
    gil = table.join("Gil")
    gil.ask(ask.Sit(3))
    table.host.ask(ask.Configure(first=3))
    table.start()
    assert (gil.names, gil.mirror.view.current) == (["Hana", "Gil"], 1)


def test_a_table_starts_when_enough_seats_are_taken():
    table = Table(bots=("normal",), start_at=3)
    assert table.host.mirror.lobby.stage == "lobby"
    assert table.join("Gil").mirror.seq == 1


def test_clocks_are_relaxed_against_bots_alone():
    table = Table(bots=("normal",))
    assert table.host.mirror.lobby.timing == RELAXED
    timing = table.join("Gil").mirror.lobby.timing
    assert timing == Timing(3600, 45, {"turn": 12, "jail": 20, "auction": 12, "vote": 5})


def test_a_lost_guest_keeps_its_lobby_seat_for_a_while_and_one_that_leaves_does_not():
    table = Table()
    gil, ida = table.join("Gil"), table.join("Ida")
    gil.station.kill()
    ida.ask(ask.Leave())
    table.network.run(limits.IDLE_SECONDS + 3)
    assert (table.host.names[1:3], table.host.mirror.lobby.seats[1].away) == (["Gil", None], True)
    table.network.run(limits.AWAY_SECONDS)
    assert table.host.names[1] is None


def test_chat_is_plain_text_and_reaches_those_who_come_later():
    table = Table()
    table.join("G\x1b[2Jil").ask(ask.Chat("hi\x1b[31m\n{cash} 🎲"))
    (said,) = table.join("Ida").heard(news.Said)
    assert (said.name, said.text) == ("G [2Jil", "hi [31m {cash} 🎲")


def test_the_advert_follows_the_table_and_ends_with_it():
    table = Table(title="Friday")
    gil = table.join("Gil")
    table.start()
    advert = table.host.adverts[-1]
    assert (advert.name, advert.players, advert.started, advert.round) == ("Friday", 2, True, 1)
    table.host.ask(ask.Leave(keep=True))
    assert (table.host.adverts[-1], table.host.reason, gil.reason) == (None, "left", "kept")
