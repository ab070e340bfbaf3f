import pytest

from net.discovery.roster import Roster, Sighting
from net.link import Address
from net.transport import ping
from tests.support.echo import advert

LAN, VPN, DOCKER = (Address(host, 7878) for host in ("192.168.0.2", "10.8.0.2", "172.17.0.1"))
TABLE = advert()


def watch(roster, start, seconds, latencies):
    """Let time pass while the given addresses answer for TABLE, and return the list."""
    for step in range(round(seconds * 10)):
        now = start + step / 10
        for packet, address in roster.pings(now):
            if address in latencies and (pong := ping.answer(packet, TABLE.id)):
                roster.receive(pong, now + latencies[address])
    return roster.listings(start + seconds)


def seeing(**sightings):
    roster = Roster()
    roster.see(sightings, 0)
    return roster


def test_a_table_is_listed_only_once_it_answers():
    roster = seeing(a=Sighting(TABLE, 1, (LAN,)))
    assert watch(roster, 0, 1, {}) == ()
    assert watch(roster, 1, 1, {LAN: 0.003})[0].latency == pytest.approx(0.003)


def test_a_dead_table_is_dropped_within_five_seconds_and_can_come_back():
    roster = seeing(a=Sighting(TABLE, 1, (LAN,)))
    watch(roster, 0, 1, {LAN: 0.003})
    assert len(watch(roster, 1, 3, {})) == 1
    assert watch(roster, 4, 1.5, {}) == ()
    assert len(watch(roster, 5.5, 1, {LAN: 0.003})) == 1


def test_a_host_with_several_addresses_is_listed_once_at_the_quickest():
    roster = seeing(a=Sighting(TABLE, 1, (DOCKER, VPN, LAN)))
    (table,) = watch(roster, 0, 1, {VPN: 0.04, LAN: 0.002})
    assert (table.address, table.addresses) == (LAN, (LAN, VPN))


def test_the_highest_epoch_that_answers_wins():
    later = advert(id=TABLE.id, epoch=2)
    roster = seeing(new=Sighting(later, 1, (VPN,)), old=Sighting(TABLE, 50, (LAN,)))
    assert [table.advert for table in watch(roster, 0, 1, {LAN: 0.001})] == [TABLE]
    assert [table.advert for table in watch(roster, 1, 1, {LAN: 0.001, VPN: 0.05})] == [later]


def test_an_older_revision_does_not_replace_a_newer():
    roster = seeing(a=Sighting(TABLE, 2, (LAN,)))
    roster.see({"a": Sighting(advert(id=TABLE.id, name="Stale"), 1, (LAN,))}, 0)
    assert watch(roster, 0, 1, {LAN: 0.001})[0].advert == TABLE


def test_another_table_on_the_same_port_does_not_keep_a_dead_one_listed():
    assert watch(seeing(a=Sighting(advert(), 1, (LAN,))), 0, 1, {LAN: 0.001}) == ()


def test_an_answer_to_no_question_lists_nothing():
    roster = seeing(a=Sighting(TABLE, 1, (LAN,)))
    ((question, _),) = roster.pings(0)
    for packet in (question, b"", ping.answer(ping.ping(TABLE.id, bytes(8)), TABLE.id)):
        roster.receive(packet, 0)
    assert roster.listings(0) == ()
