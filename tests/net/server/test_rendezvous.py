"""A player's own table, reached from behind other routers through a server."""

from dataclasses import replace

import pytest

from engine.estates.commands import Resign
from net.invite import Invite
from net.keeping import MemoryShelf
from net.limits import APPROVAL_SECONDS, SERVER_SILENCE_SECONDS
from net.server.rendezvous.service import Rendezvous, RendezvousConfig
from net.table import news
from net.table import requests as ask
from tests.support.internet import SERVER, Internet, Player

BOT = {"bot": "normal", "pace": 0.2}


@pytest.fixture
def internet():
    return Internet()


def table_of(internet, *guests, symmetric=False, **settings):
    host = Player(internet, "Hana", symmetric=symmetric).host(**settings)
    return host, *(Player(internet, g, symmetric=symmetric).join(host.invite) for g in guests)


def hear_each_other(internet, speaker, *listeners, text="hello"):
    speaker.ask(ask.Chat(text))
    chats = [listener.mirror.chat for listener in listeners]
    internet.until(lambda: all(getattr(chat[-1], "text", "") == text for chat in chats))


def test_two_homes_punch_through_and_the_relay_carries_nothing(internet):
    host, gil = table_of(internet, "Gil")
    assert gil.mirror.latency.paths == host.mirror.latency.paths == (None, "direct", None, None)
    assert internet.server.counts["relayed_bytes"] == 0


def test_routers_that_defeat_punching_are_relayed_and_the_server_reads_nothing(internet):
    host, gil = table_of(internet, "Gil", symmetric=True)
    hear_each_other(internet, gil, host, text="a secret plan")
    assert gil.mirror.latency.path(1) == "relayed"
    assert internet.server.counts["relayed_bytes"] > 0
    assert not any(b"secret plan" in packet for packet, _, _ in internet.sent)
    assert not any(address.is_relayed for address in gil.invite.addresses)


def test_a_listed_table_is_joined_without_its_secret_and_asks_for_its_password(internet):
    [host] = table_of(internet, title="Attic")
    [row] = internet.server.service(Rendezvous).listed(b"")
    assert (row.advert.name, row.advert.code) == ("Attic", host.mirror.lobby.code)
    listed = Invite((), row.advert.key, row.advert.id, b"", internet.via)
    assert Player(internet, "Gil").join(listed).mirror.seats == (1,)
    host.ask(ask.SetPassword("sesame"))
    assert Player(internet, "Eve").join(listed).mirror.closed.reason == "password_needed"


def test_an_unlisted_table_is_shown_to_its_own_people_alone_and_its_invite_works(internet):
    host, gil = table_of(internet, "Gil", unlisted=True)
    listed = internet.server.service(Rendezvous).listed
    assert gil.mirror.seats == (1,) and not list(listed(bytes(32)))
    assert [(row.private, row.yours) for row in listed(gil.key)] == [(True, True)]
    host.ask(ask.Configure(unlisted=False))
    internet.until(lambda: list(listed(bytes(32))))


def test_a_dead_server_is_noticed_within_seconds(internet):
    [host] = table_of(internet)
    internet.machine.kill()
    internet.until(lambda: host.mirror.reach.state == "connecting", SERVER_SILENCE_SECONDS + 0.1)


def test_two_behind_one_router_meet_at_home(internet):
    [host] = table_of(internet, symmetric=True)
    gil = Player(internet, "Gil", router=host.router).join(replace(host.invite, addresses=()))
    assert gil.mirror.latency.path(1) == "direct"


def test_a_server_that_the_player_has_not_added_is_never_called(internet):
    [host] = table_of(internet)
    eve = Player(internet, "Eve", added=False).join(host.invite)
    assert eve.mirror.closed.reason == "needs_server" and SERVER.host in str(eve.mirror.closed)
    assert not [t for _, s, t in internet.sent if s.host == eve.router.host and t == SERVER]


def test_a_failure_says_whether_it_was_the_table_the_server_or_the_way():
    internet = Internet(RendezvousConfig(relay_kib=0))
    [host] = table_of(internet, symmetric=True)
    assert Player(internet, "Gil").join(host.invite).mirror.closed.reason == "no_way"
    host.ask(ask.Configure(via=None))
    invite = replace(host.invite, via=internet.via)
    assert Player(internet, "Ida").join(invite).mirror.closed.reason == "not_registered"
    assert host.invite.via is None and not list(internet.server.service(Rendezvous).listed(b""))
    internet.machine.kill()
    assert Player(internet, "Jo").join(invite).mirror.closed.reason == "server_silent"


def test_a_direct_table_outlives_the_server_and_registers_again(internet):
    host, gil = table_of(internet, "Gil")
    internet.machine.kill()
    internet.until(lambda: host.mirror.reach.state == "connecting")
    hear_each_other(internet, gil, host)
    internet.start_server()
    internet.until(lambda: host.mirror.reach.state == "registered")
    assert Player(internet, "Ida").join(host.invite).mirror.seats == (2,)
    assert not any(isinstance(item, news.Reconnecting) for item in gil.news)


def test_a_relayed_table_waits_for_the_server_and_goes_on(internet):
    host, gil = table_of(internet, "Gil", symmetric=True)
    internet.machine.kill()
    internet.until(lambda: gil.mirror.interrupted)
    internet.start_server()
    hear_each_other(internet, gil, host, gil)
    assert gil.mirror.seats == (1,) and not gil.mirror.interrupted


@pytest.mark.parametrize("symmetric", [False, True])
def test_a_game_outlives_its_host_who_comes_back_from_another_home(internet, symmetric):
    shelf = MemoryShelf()
    host = Player(internet, "Hana", symmetric=symmetric, shelf=shelf, visitor=BOT).host(start_at=3)
    gil, ida = (Player(internet, n, symmetric=symmetric, visitor=BOT) for n in ("Gil", "Ida"))
    gil.join(host.invite)
    ida.join(host.invite)
    internet.until(lambda: ida.mirror.seq > 3)
    host.kill()
    internet.until(lambda: gil.mirror.epoch == ida.mirror.epoch == 2)
    internet.run(0.5)
    [row] = internet.server.service(Rendezvous).listed(b"")
    assert row.advert.key == gil.mirror.lobby.host != host.key

    back = Player(internet, "Hana", symmetric=symmetric, shelf=shelf, identity=host.identity)
    back.device.resume(internet.now)
    internet.until(lambda: back.mirror.latency.path(0))
    assert back.mirror.latency.path(0) == ("relayed" if symmetric else "direct")


def test_a_relayed_newcomer_can_wait_long_for_the_hosts_answer(internet):
    [host] = table_of(internet, symmetric=True, approval=True)
    gil = Player(internet, "Gil", symmetric=True)
    gil.node.join(replace(host.invite, secret=b""), internet.now)
    internet.run(APPROVAL_SECONDS - 3)
    host.ask(ask.Admit(gil.key))
    internet.until(lambda: gil.mirror.seats)


def test_the_host_tells_the_server_of_a_game_so_that_its_players_can_rate_it(internet):
    host, gil = table_of(internet, "Gil", title="Attic")
    host.ask(ask.Start(force=True))
    internet.until(lambda: gil.mirror.view)
    gil.ask(gil.mirror.play(1, Resign()))
    rows = "SELECT title, kind, key, won FROM feedback_games JOIN feedback_seats ON game_id = id"
    internet.until(lambda: internet.server.db.rows(rows))
    expected = {("Attic", "home", host.key, True), ("Attic", "home", gil.key, False)}
    assert set(internet.server.db.rows(rows)) == expected


def test_a_host_that_leaves_hands_over_through_the_relay(internet):
    host, gil = table_of(internet, "Gil", symmetric=True)
    internet.run(3)
    host.ask(ask.Leave())
    internet.until(lambda: gil.mirror.is_host)


def test_the_lobby_proposes_the_player_in_the_middle_and_the_host_can_accept(internet):
    host = Player(internet, "Hana", delay=0.04).host()
    gil, ida = (Player(internet, n, delay=d) for n, d in [("Gil", 0.002), ("Ida", 0.03)])
    gil.join(host.invite)
    ida.join(host.invite)
    internet.until(lambda: ida.mirror.latency.proposal)
    proposal = ida.mirror.latency.proposal
    assert (proposal.key, proposal.worst, proposal.present) == (
        gil.key,
        pytest.approx(84, abs=10),
        pytest.approx(140, abs=10),
    )
    ida.ask(ask.PassHost())
    assert ida.news[-1].code == "host_only"
    host.ask(ask.PassHost())
    internet.run(6)
    for player in (host, gil, ida):
        lobby = player.mirror.lobby
        assert lobby.host == gil.key and player.mirror.latency.proposal is None
        assert [(who.name, who.away) for who in lobby.players] == [
            (name, False) for name in ("Hana", "Gil", "Ida")
        ]
    gil.ask(ask.PassHost(3))
    assert gil.news[-1].code == "no_heir"
    gil.ask(ask.Start(force=True))
    internet.until(lambda: host.mirror.seq)
    gil.ask(ask.PassHost(0))
    assert gil.news[-1].code == "already_started"
