"""Moments that the soak reaches only by chance, each set up on purpose."""

import pytest

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from net import limits
from net.table import news
from net.table import requests as ask
from net.table.lobby import Timing
from tests.support.succession import PEOPLE, members, playing, seated, seconds_until_play_goes_on


def test_a_status_that_crosses_with_a_hello_puts_nobody_out():
    table, (_, gil) = playing(2, **PEOPLE)
    table.network.delay = (0.3, 0.3)
    gil = gil.resumed()
    table.network.run(4)
    assert (gil.reason, gil.mirror.seats) == (None, (1,))


@pytest.mark.parametrize("gap", [0, 0.002, 0.01])
@pytest.mark.parametrize(
    ("devices", "leavers"), [(3, (0, 1)), (3, (1, 0)), (4, (0, 2, 3)), (6, (0, 1, 2, 3, 4))]
)
def test_people_who_leave_together_never_pause_the_last(devices, leavers, gap):
    table, people = playing(devices, **PEOPLE)
    (last,) = (person for n, person in enumerate(people) if n not in leavers)
    for n in leavers:
        people[n].send(ask.Leave())
        table.network.run(gap)
    table.network.run(1)
    assert [people[n].reason for n in leavers] == ["left"] * len(leavers)
    assert (last.mirror.is_host, members(last), last.heard(news.Paused)) == (True, 1, [])


def test_a_guest_whose_host_does_not_answer_leaves_all_the_same():
    table, (hana, gil, _) = playing(3, **PEOPLE)
    table.network.cut(gil.station, hana.station)
    gil.send(ask.Leave())
    table.network.run(limits.LEAVE_SECONDS + limits.HEARTBEAT_SECONDS)
    assert gil.reason == "left"


def test_a_player_whose_seat_a_rematch_clears_while_unheard_comes_in_again():
    table, (hana, gil, _) = playing(3, visitor={}, timing=Timing(game=9))
    table.network.cut(gil.station, hana.station)
    table.network.run_until(lambda: hana.mirror.finished, 60)
    assert hana.ask(ask.Rematch()) is None
    table.network.heal()
    table.network.run(4)
    assert (gil.reason, gil.mirror.lobby.stage, gil.mirror.seats) == (None, "lobby", (1,))


def lose_host(host, *others):
    host.station.kill()
    seconds_until_play_goes_on(others)


def test_a_new_host_shows_an_empty_entry_though_the_game_waits_for_the_lost_seat():
    table, (hana, *others) = playing(3, first=0, **PEOPLE)
    hana.station.kill()
    table.network.run(3)
    assert [person.heard(news.Update)[1:] for person in others] == [[news.Update(2, 2, ())]] * 2


def test_an_empty_entry_fails_the_audit_unless_a_new_host_made_it():
    table, (hana, gil) = playing(2, visitor={}, timing=Timing(game=3))
    hana.device.host._dealer.open_epoch(table.network.now)
    table.network.run_until(lambda: gil.mirror.finished, 60)
    audit = gil.mirror.finished.audit
    assert (audit.outcome, audit.entry, audit.fault) == ("failed", 2, "rules")


def test_a_swap_is_answered_under_the_next_host():
    _, (hana, gil, ida) = seated(3, **PEOPLE)
    gil.ask(ask.Swap(2))
    lose_host(hana, gil, ida)
    assert ida.ask(ask.AnswerSwap(accept=True)) is None
    assert gil.names[:3] == ["Hana", "Ida", "Gil"]


def test_an_open_offer_stays_private_and_is_accepted_under_the_next_host():
    table, (hana, gil, ida, kit) = playing(4, first=2, **PEOPLE)
    state = table.state
    place = next(place for place, estate in state.estates.items() if estate.owner == 2)
    offer = cmd.Offer(3, give_tiles=(state.content.tiles[place].id,), ask_cash=77)
    assert ida.ask(ask.Play(2, offer)) is None
    lose_host(hana, gil, ida, kit)
    assert gil.mirror.view.offers == ()
    assert kit.ask(ask.Play(3, cmd.Accept(kit.mirror.view.offers[0].id))) is None
    assert gil.mirror.view.estates[place].owner == 3


def until_someone_may_bribe(table, people):
    state = table.state

    def is_a_guest_in_jail():
        player = state.players[state.current]
        return state.current and player.jailed and state.phase == "before_move"

    table.fall_back_until(people, is_a_guest_in_jail)
    return state


def test_a_vote_that_was_cast_stays_secret_and_counts_under_the_next_host():
    table, people = playing(4, **PEOPLE)
    state = until_someone_may_bribe(table, people)
    briber = people[state.current]
    assert briber.ask(ask.Play(state.current, cmd.Bribe(3))) is None
    assert people[0].ask(ask.Play(0, cmd.Vote(accept=True))) is None
    lose_host(*people)
    assert people[1].device.host.ledger.match.state.ballot.votes == {0: True}
    assert briber.mirror.view.ballot.votes == {0: None}


def test_a_stand_in_plays_on_under_the_next_host():
    table, (hana, gil, ida, kit, lev) = playing(5, first=1, **PEOPLE)
    kit.ask(ask.Leave())
    assert hana.ask(ask.StandIn(3)) is None
    lose_host(hana, gil, ida, lev)
    table.host = gil
    table.fall_back_until([hana, gil, ida], lambda: 3 in ESTATES.waiting(table.state))
    table.network.run(10)
    assert 3 in [entry.seat for entry in table.ledger.match.entries]


def test_the_table_does_not_say_that_it_plays_for_someone_who_resigned():
    table, (hana, gil, ida, _) = playing(4, **PEOPLE)
    gil.send(ask.Play(1, cmd.Resign()))
    for person in (gil, ida):
        person.send(ask.Leave())
    table.network.run(limits.AWAY_SECONDS + 1)
    assert [n.name for n in hana.heard(news.Notice) if n.what == "autoplay"] == ["Ida"]


def an_auction(table, people):
    table.fall_back_until(people, lambda: table.state.phase == "auction")
    return max(ESTATES.waiting(table.state)), cmd.Bid(0)


def a_vote(table, people):
    briber = until_someone_may_bribe(table, people).current
    people[briber].ask(ask.Play(briber, cmd.Bribe(3)))
    return max(ESTATES.waiting(table.state)), cmd.Vote(accept=True)


def a_trade(table, people):
    state = table.state
    place = next(place for place, estate in state.estates.items() if estate.owner == state.current)
    to = 2 if state.current == 3 else 3
    offer = cmd.Offer(to, give_tiles=(state.content.tiles[place].id,), ask_cash=7)
    people[state.current].ask(ask.Play(state.current, offer))
    return to, cmd.Accept(state.offers[0].id)


@pytest.mark.parametrize("restarts", [False, True], ids=["dropped", "killed"])
@pytest.mark.parametrize("prompt", [an_auction, a_vote, a_trade])
def test_a_guest_comes_back_to_the_same_prompt(prompt, restarts):
    table, people = playing(4, password="sesame", **PEOPLE)
    seat, answer = prompt(table, people)
    person, seq = people[seat], table.ledger.match.seq
    view = ESTATES.copy(person.mirror.view)
    if restarts:
        person.visitor = {}
        person = person.resumed()
    else:
        person.cut_off_from(table.host)
        table.network.run(limits.IDLE_SECONDS + 2)
        assert person.mirror.interrupted
        table.network.heal()
    table.network.run(2)
    assert (person.mirror.interrupted, person.mirror.view, person.mirror.seq) == (None, view, seq)
    assert person.ask(ask.Play(seat, answer)) is None
    assert table.ledger.match.entries[seq].command == answer
