"""Only a device that was elected, or handed the table, can host it."""

import pytest
from msgspec.structs import replace

from net import wire
from net.discovery.advert import Listing
from net.keeping import MemoryShelf
from net.succession import sealing
from net.succession.journal import SealedJournal
from net.succession.memory import Memory, Whereabouts
from net.succession.messages import Company, Reveal, Status, Term
from net.table import news
from net.table import requests as ask
from net.table.lobby import Timing
from tests.support.succession import PEOPLE, playing, seated, seconds_until_play_goes_on


def pose(person, warrant=b""):
    """Make a device tell all who look for the table that it is the latest host."""
    person.device._tether.status = lambda now: Status(Term(99), hosting=True, warrant=warrant)


def hellos(table, sender, receiver):
    sent = (s for s in table.network.tap if (s.sender, s.receiver) == (sender, receiver))
    return sum(wire.tag_of(each.data) == "hello" for each in sent)


@pytest.mark.parametrize("copies_the_warrant", [False, True])
def test_a_player_who_poses_as_host_is_not_joined_and_a_true_one_is_elected(copies_the_warrant):
    table, (hana, *honest, lev) = playing(5, **PEOPLE)
    pose(lev, hana.device.leader.journal.warrant if copies_the_warrant else b"")
    hana.station.kill()
    assert seconds_until_play_goes_on(honest) < 5
    assert [hellos(table, person.station, lev.station) for person in honest] == [0] * 3


def test_a_spectator_who_announces_the_table_is_not_joined():
    table, (hana, gil) = playing(2, **PEOPLE)
    wyn, log = table.join("Wyn", watch=True), list(gil.shelf.records)
    pose(wyn)
    hana.station.kill()
    table.network.run(2)
    advert = replace(hana.adverts[-1], key=wyn.key, epoch=9)
    gil.device.sight(
        [Listing(advert, wyn.station.address, 0, wyn.station.addresses)], table.network.now
    )
    table.network.run(3)
    assert hellos(table, gil.station, wyn.station) == 0
    assert (gil.mirror.interrupted, gil.shelf.records) == (news.Paused(("Hana",)), log)


def test_a_host_that_a_returning_player_never_met_is_believed():
    table, (hana, ida) = seated(2, **PEOPLE)
    ida.station.kill()
    new = table.join("Nia")
    table.network.run(2)
    hana.ask(ask.Leave())
    ida = ida.resumed()
    assert new.mirror.is_host and not ida.device.memory.trusts(new.key)
    where = new.station
    ida.device.sight(
        [Listing(new.adverts[-1], where.address, 0, where.addresses)], table.network.now
    )
    table.network.run(3)
    assert ida.mirror.lobby.host == new.key


def test_a_table_on_a_server_has_no_host_but_the_server():
    server, other = b"s" * 32, b"o" * 32
    memory = Memory(MemoryShelf(), bytes(32), bytes)
    memory.locate(Whereabouts(Company(bytes(16), bytes(16), ()), server, 7878))
    assert [memory.accepts_as_host(key, b"") for key in (server, other)] == [True, False]


def test_the_key_that_a_finished_match_reveals_makes_nobody_a_host():
    table, (_, gil) = playing(2, timing=Timing(game=3))
    table.network.run_until(lambda: gil.mirror.finished, 60)
    (sent,) = [each.data for each in table.network.tap if wire.tag_of(each.data) == "reveal"]
    with pytest.raises(sealing.Unreadable):
        sealing.signet_in(gil.device.memory.log.roster, wire.decode(sent, Reveal).key)


def test_a_log_that_no_host_of_the_table_wrote_is_not_taken_over():
    table, (hana, gil) = playing(2, **PEOPLE)
    entropy, shelf = table.network.random.randbytes, MemoryShelf()
    forged = SealedJournal.found(Memory(shelf, gil.key, entropy), table.journal.records, entropy)
    hana.shelf.replace(shelf.records)
    with pytest.raises(sealing.Unreadable, match="no host of this table"):
        SealedJournal.inherit(Memory(hana.shelf, hana.key, entropy), Term(9), forged.key, entropy)
