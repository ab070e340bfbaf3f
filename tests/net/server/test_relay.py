"""Whom the server introduces, and what its relay will and will not carry."""

import pytest
from msgspec.structs import replace

from net import wire
from net.discovery.advert import Advert
from net.invite import code_for
from net.limits import KIB, LINGER_SECONDS, MAX_MEMBERS
from net.link import Address
from net.server.client import Client, Replied
from net.server.messages import PROTOCOL, Visit
from net.server.rendezvous import relay
from net.server.rendezvous.messages import Attend, Expect, Introduce
from net.server.rendezvous.service import Rendezvous, RendezvousConfig
from net.transport.circuits import TOKEN_BYTES, unwrap, wrap
from tests.support.internet import SERVER, Computer, Internet

TABLE = bytes(range(16))
PACKET = b"\x40" + bytes(KIB - 1)


class Caller(Computer):
    """Speaks to the services by hand, from a public address."""

    def __init__(self, internet):
        super().__init__(internet, Address(f"198.51.100.{next(internet.numbers)}", 7878))
        self.tidings, self.relayed = [], []
        self.links.on_plain = lambda packet, _source, _now: self.relayed.append(unwrap(packet)[1])
        visit, key = Visit(PROTOCOL, wire.VERSION, "Gil"), internet.via.key
        self.node = Client(self.links, visit, key, self._dial, self.tidings.append)
        internet.run(0.2)

    def _dial(self):
        self.node.dial([SERVER], self.internet.now)

    def ask(self, call):
        self.node.ask(1, call, self.internet.now)
        self.internet.run(0.05)
        reply = [each for each in self.tidings if isinstance(each, Replied)][-1]
        return reply.refusal or reply.value

    def register(self, *people, **changes):
        plain = {"name": "Attic", "game": "estates", "players": 1, "seats": 4, "version": "1"}
        advert = Advert(id=TABLE, code=code_for(TABLE), key=self.key, **plain)
        keys = tuple(each.key for each in people)
        return self.ask(Attend(TABLE, keys, advert=replace(advert, **changes)))

    def call(self, other, *people):
        self.ask(Attend(TABLE, tuple(each.key for each in people)))
        return self.ask(Introduce(other.key))

    def gets_through(self, token, other, count=1, packet=PACKET):
        other.relayed.clear()
        for _ in range(count):
            self.links.send_plain(wrap(token, packet), SERVER)
        self.internet.run(0.05)
        return len(other.relayed)


@pytest.fixture
def internet():
    return Internet(RendezvousConfig(relay_kib=200))


def test_members_are_relayed_both_ways_within_the_rate(internet):
    host, gil = Caller(internet), Caller(internet)
    host.register(gil)
    token = gil.call(host).token
    [expected] = [each.way for each in host.tidings if isinstance(each, Expect)]
    assert expected.places == (tuple(gil.address),) and expected.token != token
    assert host.gets_through(expected.token, gil) == 1 and gil.relayed == [PACKET]
    assert gil.gets_through(token, host, 400) == pytest.approx(200, abs=1)
    internet.run(0.45)
    assert gil.gets_through(token, host, 400) == pytest.approx(100, abs=2)


def test_a_stranger_cannot_relay_even_with_a_members_token(internet):
    host, gil, eve = Caller(internet), Caller(internet), Caller(internet)
    host.register(gil)
    token = gil.call(host, host).token
    assert eve.ask(Introduce(host.key)) == "not_registered"
    assert eve.call(gil, gil, host) == "not_a_member"
    assert eve.gets_through(token, host) == eve.gets_through(bytes(TOKEN_BYTES), host) == 0
    assert eve.relayed == gil.relayed == []


def test_only_what_looks_like_quic_is_carried(internet):
    host, gil = Caller(internet), Caller(internet)
    host.register(gil)
    token = gil.call(host).token
    for packet in (b"", b"\0parlour?", b"\x40" * (relay.MAX_PACKET_BYTES + 1)):
        assert gil.gets_through(token, host, packet=packet) == 0


def test_a_newcomer_gets_one_handshake_with_the_host_until_let_in_or_given_up(
    internet, monkeypatch
):
    monkeypatch.setattr(relay, "HANDSHAKE_SECONDS", 2.0)
    host, gil, eve = Caller(internet), Caller(internet), Caller(internet)
    host.register()
    gils, eves = gil.call(host, host).token, eve.call(host, host).token
    assert eve.gets_through(eves, host, 400) == relay.HANDSHAKE_BYTES // KIB
    host.register(gil)
    internet.run(2)
    assert (gil.gets_through(gils, host), eve.gets_through(eves, host)) == (1, 0)
    host.register()
    internet.run(2)
    assert gil.gets_through(gils, host) == 0


def test_a_newcomer_cannot_go_on_asking_for_handshakes(internet):
    host, eve = Caller(internet), Caller(internet)
    host.register()
    for _ in range(MAX_MEMBERS):
        assert eve.gets_through(eve.call(host).token, host, 33) == 32
    assert eve.gets_through(eve.call(host).token, host) == 0
    eve.ask(Attend(bytes(16)))
    assert eve.call(host).token is None
    host.register(eve)
    assert eve.gets_through(eve.call(host).token, host, 33) == 33


def test_a_circuit_ends_with_its_table(internet):
    host, gil = Caller(internet), Caller(internet)
    host.register(gil)
    token = gil.call(host).token
    host.ask(Attend(bytes(16)))
    internet.run(LINGER_SECONDS)
    assert gil.gets_through(token, host) == 0
    assert internet.server.metrics().items() >= {("registered_tables", 0), ("relay_circuits", 0)}


def test_nothing_is_sent_to_an_address_that_a_client_merely_names(internet):
    host, gil = Caller(internet), Caller(internet)
    host.register(gil)
    gil.ask(Attend(TABLE, places=(("198.51.100.250", 53),)))
    gil.gets_through(gil.ask(Introduce(host.key)).token, host)
    assert {target for _, _, target in internet.sent} == {SERVER, host.address, gil.address}
    assert [len(each.way.places) for each in host.tidings if isinstance(each, Expect)] == [1]


def test_a_stranger_cannot_take_a_tables_place_in_the_list_but_its_next_host_does(internet):
    host, gil, eve = Caller(internet), Caller(internet), Caller(internet)
    host.register(gil)
    eve.register(host, epoch=9)
    listed = internet.server.service(Rendezvous).listed
    assert [row.advert.key for row in listed(b"")] == [host.key]
    gil.register(host, epoch=2)
    assert [row.advert.key for row in listed(b"")] == [gil.key]


@pytest.mark.parametrize(
    "lie",
    [
        {"code": "GOLUR"},
        {"key": bytes(32)},
        {"name": "a\x1b[2J"},
        {"colours": (99,)},
        {"game": "x"},
    ],
)
def test_an_advert_that_a_list_could_not_show_is_refused(internet, lie):
    assert Caller(internet).register(**lie) == "bad_advert"
