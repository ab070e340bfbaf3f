"""What a later Parlour may add under the same protocol number, and this one must survive."""

import msgpack

from net import wire
from net.files.courier import Courier, Depot
from net.server.friends.messages import Presence
from net.server.groups.messages import Group
from net.server.service import CALL_BURST
from net.server.tables.messages import OpenTable
from net.succession import messages
from net.table import news
from net.table import requests as ask
from tests.support.server import Club
from tests.support.succession import playing, seconds_until_play_goes_on
from tests.support.table import Puppet, Table, unpack
from tools.soak.network import Station

NEW = wire.encode(["wave", {"hand": "left"}])


def test_a_table_outlives_its_host_with_new_messages_and_fields_on_every_link(monkeypatch):
    def speak_later(name):
        send = getattr(Station, name)

        def later(station, link, data):
            send(station, link, msgpack.packb([*unpack(data), {"added": 1}]))
            send(station, link, NEW)

        monkeypatch.setattr(Station, name, later)

    speak_later("send")
    speak_later("send_datagram")
    table, (hana, *others) = playing(3, password="sesame")
    hana.station.kill()
    assert seconds_until_play_goes_on(others) < 3
    table.network.run_until(lambda: all(p.mirror.finished for p in others), 60)
    assert [(p.reason, p.mirror.finished.audit.outcome) for p in others] == [(None, "passed")] * 2


def test_a_new_request_is_refused_in_its_turn_and_its_sender_stays():
    table = Table()
    pip = table.puppet()
    pip.say(wire.Ask(1, 0, {"type": "wave"}), wire.Ask(2, 0, ask.Chat("hi")))
    answers = [frame[1:3] for frame in pip.frames if frame[0] == "answer"]
    assert (answers, pip.reason) == ([[1, "unknown"], [2, None]], None)
    assert table.host.heard(news.Said)[-1].text == "hi"


def test_a_new_message_about_files_is_passed_over():
    told = []
    Courier(None, Depot(None), told.append).hear(1, NEW)
    assert told == []


def test_a_long_view_may_gain_a_field():
    packed = wire.deflated(wire.encode(bytes(300_000)))
    assert wire.inflated(msgpack.packb([*unpack(packed), 1]), 10**6) == wire.encode(bytes(300_000))


def test_a_link_must_still_begin_with_something_known():
    table = Table()
    assert Puppet(table.network).call(table.address).say(NEW).reason == "nonsense"
    canvass = messages.Canvass(table.ledger.lobby.id)
    assert Puppet(table.network).call(table.address).say(canvass, NEW).reason is None


def test_a_server_passes_over_a_new_message_on_either_kind_of_link_but_not_a_flood():
    club = Club()
    ana = club.member("Ana")
    ana.station.send(ana.link, NEW)
    canvass = messages.Canvass(ana.ask(OpenTable("estates")).id)
    assert Puppet(club.network, ana.key).call(club.address).say(canvass, NEW).reason is None
    for _ in range(2 * CALL_BURST):
        ana.station.send(ana.link, NEW)
    club.run()
    assert ana.reason == "flooding"


def test_a_new_role_is_read_as_a_members_and_a_new_standing_as_online():
    members = [[bytes(32), "Ana", "treasurer"], [bytes(32), "Ben", "owner"]]
    group = wire.decode(wire.encode(["pod", "Pod", "treasurer", members]), Group)
    assert [group.role, *(who.role for who in group.members)] == ["member", "member", "owner"]
    assert wire.decode(wire.encode([bytes(32), "busy"]), Presence).standing == "online"
