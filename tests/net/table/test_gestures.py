"""Cursors, drags and pings. They are the table's, so any game has them."""

from net import limits, wire
from net.table import requests as ask
from net.table.gestures import Gesture, Gestures
from net.table.lobby import RELAXED
from tests.support.table import Table


def playing():
    table = Table(seats=3, timing=RELAXED)
    people = table.join("Ann"), table.join("Ben"), table.join("Wes", watch=True)
    table.start()
    return table, *people


def test_a_gesture_reaches_everyone_else_and_no_journal():
    table, ann, ben, wes = playing()
    records, drag = len(table.journal.records), Gesture(1, "drag", 2, 500, 900, (7, 8))
    ann.ask(drag)
    assert [person.heard(Gesture) for person in (table.host, ben, wes)] == [[drag]] * 3
    assert ben.mirror.gestures[1, "drag"][0] == drag
    assert (ann.heard(Gesture), len(table.journal.records)) == ([], records)


def test_nobody_points_for_another_seat_or_outside_a_game():
    table, ann, ben, wes = playing()
    ann.ask(Gesture(0, "ping"))
    wes.ask(Gesture(1, "ping"))
    assert ann.ask(Gesture(1, "ping", x=2**40)) == "malformed"
    lobby = Table()
    lobby.join("Ann").ask(Gesture(1, "ping"))
    assert ben.heard(Gesture) == table.host.heard(Gesture) == lobby.host.heard(Gesture) == []


def test_a_busy_pointer_is_thinned_to_its_latest_and_loses_no_ping():
    table, ann, ben, _wes = playing()
    for x in range(200):
        ann.send(Gesture(1, "cursor", x=x))
        if x == 100:
            ann.send(Gesture(1, "ping"))
        table.network.run(0.005)
    table.network.run(0.2)
    heard = ben.heard(Gesture)
    assert 20 <= len(heard) <= limits.GESTURES_PER_SECOND + 3
    assert (heard[-1].x, heard.count(Gesture(1, "ping"))) == (199, 1)


def test_the_host_discards_a_flood():
    table = Table(seats=2, timing=RELAXED)
    pip = table.puppet()
    table.host.ask(ask.Start(force=True))
    for number in range(1, 500):
        pip.station.send_datagram(pip.link, wire.encode(wire.Live(1, number, Gesture(1, "ping"))))
    table.network.run(0.1)
    assert 0 < len(table.host.heard(Gesture)) <= limits.DATAGRAMS_PER_SECOND + 1


def test_a_doubled_or_overtaken_gesture_is_dropped_but_a_restarted_sender_is_heard():
    gestures, cursor = Gestures(), Gesture(1, "cursor")
    fresh = [gestures.is_fresh(number, cursor) for number in (500, 500, 499, 501, 1)]
    assert fresh == [True, False, False, True, True]
