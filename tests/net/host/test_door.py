"""Who is let in, who waits, and who is put out."""

import pytest

from net import limits
from net.table import news
from net.table import requests as ask
from net.table.lobby import RELAXED
from tests.support.seats import knock, three, watching
from tests.support.table import Table


@pytest.mark.parametrize("watch", [False, True])
def test_expulsion_is_for_good_even_with_the_invite(watch):
    table = Table()
    gil = table.join("Gil", watch=watch)
    assert table.host.ask(ask.Expel(table.host.key)) == "not_yourself"
    table.host.ask(ask.Expel(gil.key))
    again = table.join("Gilbert", gil.mirror.entered.invite, gil.key)
    assert (gil.reason, again.reason) == ("expelled", "expelled")
    assert table.host.mirror.lobby.person(gil.key) is None


def test_a_new_host_remembers_who_was_expelled_and_still_minds_the_door():
    table, gil, ivy = three(timing=RELAXED)
    zed = table.join("Zed")
    table.host.ask(ask.Configure(approval=True))
    table.host.ask(ask.Expel(zed.key))
    table.start()
    table.network.run(1)
    table.host.station.kill()
    table.network.run_until(lambda: ivy.mirror.lobby.host == gil.key, 30)
    table.network.run(1)
    table.address = gil.station.address
    assert knock(table, "Zed", zed.key, watch=True).reason == "expelled"
    una = knock(table, "Una", watch=True)
    assert gil.ask(ask.Admit(una.key)) is None
    assert watching(una) == ["Una"]


def test_a_bot_takes_the_seat_of_a_player_expelled_in_play():
    table, gil, ivy = three(timing=RELAXED, first=1)
    table.start()
    table.host.ask(ask.Expel(gil.key))
    table.network.run_until(lambda: ivy.mirror.seq > 1, 10)
    assert (gil.reason, ivy.names) == ("expelled", ["Hana", "Ada", "Ivy"])
    assert table.ledger.match.entries[1].seat == 1


def test_a_newcomer_waits_for_the_host_and_is_shown_nothing_meanwhile():
    table = Table(approval=True)
    gil, ivy = knock(table, "Gil"), knock(table, "Ivy", watch=True)
    table.network.run(limits.APPROVAL_SECONDS - 5)
    assert gil.news == [news.Knocking()]
    knocks = table.host.mirror.lobby.knocks
    assert [(each.name, each.watch) for each in knocks] == [("Gil", False), ("Ivy", True)]
    table.host.ask(ask.Admit(gil.key))
    table.host.ask(ask.Admit(ivy.key, False))
    assert (gil.names[1], ivy.reason, table.host.mirror.lobby.knocks) == ("Gil", "declined", ())


def test_no_answer_is_a_refusal_and_only_so_many_may_wait():
    table = Table(approval=True)
    people = [knock(table, "Gil") for _ in range(limits.MAX_KNOCKS + 1)]
    table.network.run(limits.APPROVAL_SECONDS)
    assert [each.reason for each in people] == ["unanswered"] * limits.MAX_KNOCKS + ["crowded"]
    assert table.host.mirror.lobby.knocks == ()


def test_an_invite_or_a_returning_key_needs_no_approval():
    table = Table(approval=True)
    gil = table.join("Gil", table.host.mirror.entered.invite)
    gil.ask(ask.Leave())
    assert table.host.names[1] is None
    assert knock(table, "Gil", gil.key).names[1] == "Gil"


def test_the_password_comes_before_the_host_is_asked():
    table = Table(approval=True, password="biscuit")
    assert knock(table, "Ivy", password="cake").reason == "wrong_password"
    gil = knock(table, "Gil", password="biscuit")
    table.host.ask(ask.Admit(gil.key))
    assert gil.names[1] == "Gil"
