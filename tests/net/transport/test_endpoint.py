import random

import pytest

from net import limits
from net.link import (
    Address,
    Closed,
    CloseReason,
    DatagramReceived,
    FileReceived,
    Opened,
    Received,
)
from net.transport.frames import Kind, frame
from net.transport.identity import Identity
from net.transport.peer import MAIN_STREAM
from net.transport.quic import Connection
from tests.support.quic import Wire

NOWHERE = Address("192.168.9.9", 7878)


class Pair:
    """A guest linked to a host: `up` is the guest's link, and `down` the host's."""

    def __init__(self, **conditions):
        self.wire = Wire(**conditions)
        self.host, self.guest = self.wire.device(), self.wire.device()
        self.up, self.down = self.wire.join(self.guest, self.host)


@pytest.fixture
def pair():
    return Pair()


def first_packet(wire, target):
    quic = Connection(target)
    quic.connect(target, wire.now)
    return quic.datagrams_to_send(wire.now)[0][0]


def test_a_link_opens_with_each_side_knowing_the_others_key(pair):
    host, guest = pair.host, pair.guest
    assert guest.events == [Opened(pair.up, host.identity.key, host.address, inbound=False)]
    assert host.events == [Opened(pair.down, guest.identity.key, guest.address, inbound=True)]
    assert guest.links.round_trip(pair.up) == pytest.approx(0.004, abs=0.002)


def test_a_caller_without_a_key_learns_who_answered():
    wire = Wire()
    host, guest = wire.device(), wire.device()
    guest.links.connect([host.address], None, wire.now)
    wire.until(lambda: guest.events)
    assert guest.events[0].key == host.identity.key


def test_a_host_with_another_key_is_refused_before_it_learns_who_called():
    wire = Wire()
    host, guest = wire.device(), wire.device()
    link = guest.links.connect([host.address], Identity.generate().key, wire.now)
    wire.run(limits.CONNECT_SECONDS + 1)
    assert guest.events == [Closed(link, CloseReason.WRONG_KEY)]
    assert host.events == []
    assert host.links.is_idle and guest.links.is_idle


def test_a_host_that_shows_a_key_it_does_not_hold_is_refused():
    wire = Wire()
    host, guest = wire.device(), wire.device()
    host.links._credentials.private_key = Identity.generate().private_key
    guest.links.connect([host.address], host.identity.key, wire.now)
    wire.run(limits.CONNECT_SECONDS + 1)
    assert [type(event) for event in guest.events] == [Closed]


def test_a_guest_that_claims_a_key_it_does_not_hold_is_never_let_in():
    wire = Wire()
    claimed = Identity.generate()
    claimed.key = Identity.generate().key
    host, guest = wire.device(), wire.device(claimed)
    guest.links.connect([host.address], host.identity.key, wire.now)
    wire.until(lambda: guest.events)
    assert [type(event) for event in guest.events] == [Closed]
    assert host.events == []


def test_a_call_tries_every_address_and_opens_one_link():
    wire = Wire()
    host, stranger, guest = wire.device(), wire.device(), wire.device()
    host.aliases = [Address("10.8.0.1", 7878)]
    addresses = [NOWHERE, stranger.address, host.address, *host.aliases]
    guest.links.connect(addresses, host.identity.key, wire.now)
    assert wire.until(lambda: guest.events) < 0.1
    wire.run(limits.CONNECT_SECONDS + 1)
    assert [type(event) for event in guest.events + host.events] == [Opened, Opened]
    assert stranger.events == []


def test_a_host_may_answer_from_another_of_its_addresses():
    wire = Wire()
    host, guest = wire.device(), wire.device()
    host.aliases = [Address("192.168.0.200", 7878)]
    guest.links.connect(host.aliases, None, wire.now)
    wire.until(lambda: guest.events)
    assert guest.got(Opened)[0].address == host.aliases[0]


@pytest.mark.parametrize(
    "addresses",
    [[], [NOWHERE], [Address("friend", 1), Address("224.0.0.1", 1), Address("10.0.0.1", 70000)]],
)
def test_a_call_that_nobody_answers_says_so_once(addresses):
    wire = Wire()
    guest = wire.device()
    link = guest.links.connect(addresses, None, wire.now)
    wire.run(limits.CONNECT_SECONDS + 1)
    assert guest.events == [Closed(link, CloseReason.NO_ANSWER)]


@pytest.mark.parametrize("addresses", [[], [NOWHERE]])
def test_a_call_given_up_is_not_heard_of_again(addresses):
    wire = Wire()
    guest = wire.device()
    guest.links.close(guest.links.connect(addresses, None, wire.now), "never mind")
    wire.run(limits.CONNECT_SECONDS + 1)
    assert guest.events == []
    assert guest.links.is_idle


def test_one_device_calls_and_is_called_at_once(pair):
    back, at_guest = pair.wire.join(pair.host, pair.guest)
    pair.host.links.send(back, b"second")
    pair.host.links.send(pair.down, b"first")
    pair.wire.run(0.1)
    assert set(pair.guest.got(Received)) == {
        Received(at_guest, b"second"),
        Received(pair.up, b"first"),
    }


@pytest.mark.parametrize("seed", range(12))
def test_at_30_percent_loss_a_link_opens_and_frames_arrive_in_order(seed):
    pair = Pair(seed=seed, loss=0.3)
    frames = [bytes([n]) * n * 20 for n in range(30)]
    for data in frames:
        pair.host.links.send(pair.down, data)
        pair.wire.run(0.02)
    pair.wire.until(lambda: len(pair.guest.got(Received)) == len(frames), within=2)
    assert pair.guest.data(Received) == frames


def test_a_link_survives_its_round_trip_becoming_much_longer(pair):
    pair.wire.delay = 0.3
    for _ in range(10):
        pair.host.links.send(pair.down, b"tick")
        pair.wire.run(1)
    assert len(pair.guest.got(Received)) == 10
    assert pair.host.links.round_trip(pair.down) > 0.2


def test_frames_queued_together_share_a_packet(pair):
    pair.wire.run(0.5)
    pair.wire.sent.clear()
    for _ in range(10):
        pair.host.links.send(pair.down, b"a small update")
    pair.wire.until(lambda: len(pair.guest.got(Received)) == 10)
    assert len(pair.wire.sent) == 1


def test_a_frame_does_not_wait_behind_a_file_even_on_bad_wifi():
    pair = Pair(loss=0.3)
    file = random.Random(1).randbytes(limits.MIB)
    pair.host.links.send_file(pair.down, file)
    pair.host.links.send(pair.down, b"your turn")
    pair.wire.until(lambda: pair.guest.got(FileReceived), within=2)
    assert pair.guest.events[1:] == [Received(pair.up, b"your turn"), FileReceived(pair.up, file)]


def test_more_files_than_there_are_streams_all_arrive(pair):
    files = [str(n).encode() for n in range(300)]
    for file in files:
        pair.host.links.send_file(pair.down, file)
    pair.wire.run(1)
    assert sorted(pair.guest.data(FileReceived)) == sorted(files)


@pytest.mark.parametrize("seed", range(10))
def test_nothing_is_reported_before_the_link_opens(seed):
    wire = Wire(seed=seed, loss=0.3)
    host, guest = wire.device(), wire.device()
    host.on_event = lambda event: [host.links.send_file(event.link, bytes(900)) for _ in range(4)]
    wire.join(guest, host)
    wire.until(lambda: len(guest.events) == 5)
    assert [type(event) for event in guest.events] == [Opened] + [FileReceived] * 4


def test_the_largest_datagram_arrives_and_a_larger_one_is_a_mistake(pair):
    pair.guest.links.send_datagram(pair.up, bytes(limits.MAX_DATAGRAM_BYTES))
    pair.wire.run(0.1)
    assert pair.host.data(DatagramReceived) == [bytes(limits.MAX_DATAGRAM_BYTES)]
    with pytest.raises(ValueError, match="1158"):
        pair.guest.links.send_datagram(pair.up, bytes(limits.MAX_DATAGRAM_BYTES + 1))


def test_a_backlog_of_datagrams_keeps_only_the_newest(pair):
    for n in range(200):
        pair.guest.links.send_datagram(pair.up, bytes([n]))
    pair.wire.run(0.1)
    newest = range(200 - limits.MAX_QUEUED_DATAGRAMS, 200)
    assert pair.host.data(DatagramReceived) == [bytes([n]) for n in newest]


@pytest.mark.parametrize("seed", range(8))
def test_closing_delivers_what_was_queued_and_then_the_reason(seed):
    pair = Pair(seed=seed, loss=0.25)
    pair.host.links.send_file(pair.down, bytes(50_000))
    pair.host.links.send(pair.down, b"sorry")
    pair.host.links.close(pair.down, "full")
    pair.host.links.send(pair.down, b"too late")
    pair.wire.until(lambda: pair.host.links.is_idle and pair.guest.links.is_idle)
    assert pair.guest.data(FileReceived) == [bytes(50_000)]
    assert pair.guest.data(Received) == [b"sorry"]
    assert pair.guest.events[-1] == Closed(pair.up, "full")
    assert pair.host.events == pair.host.got(Opened)


def test_a_reason_cannot_steer_a_terminal(pair):
    pair.host.links._send(pair.down, Kind.GOODBYE, b"\x1b[2Jbye\n\xff" + b"!" * 500)
    pair.wire.run(0.1)
    (reason,) = pair.guest.reasons
    assert reason.isprintable() and len(reason) <= limits.MAX_REASON_CHARACTERS


def test_closing_on_a_dead_peer_does_not_take_long(pair):
    pair.guest.alive = False
    pair.host.links.close(pair.down, "bye")
    assert pair.wire.until(lambda: pair.host.links.is_idle) <= limits.LINGER_SECONDS + 0.01


@pytest.mark.parametrize(
    ("method", "size"), [("send", limits.MAX_HELLO_BYTES + 1), ("send_file", 0), ("send_file", 9)]
)
def test_a_stranger_may_send_no_more_than_a_hello(pair, method, size):
    getattr(pair.guest.links, method)(pair.up, bytes(size))
    pair.wire.run(0.5)
    assert pair.host.events[1:] == [Closed(pair.down, CloseReason.TOO_LARGE)]
    assert pair.guest.reasons == [CloseReason.TOO_LARGE]


def test_a_new_limit_holds_from_the_very_next_frame(pair):
    pair.host.on_event = lambda event: pair.host.links.limit(pair.down, 10_000)
    for size in (limits.MAX_HELLO_BYTES, 10_000, 10_001, 1):
        pair.guest.links.send(pair.up, bytes(size))
    pair.wire.run(0.5)
    assert [len(data) for data in pair.host.data(Received)] == [limits.MAX_HELLO_BYTES, 10_000]
    assert pair.host.reasons == [CloseReason.TOO_LARGE]


def test_an_oversized_file_is_refused_before_it_has_arrived(pair):
    pair.host.links.limit(pair.down, 100, limits.MAX_DECK_BYTES)
    pair.guest.links.send_file(pair.up, bytes(limits.MAX_DECK_BYTES + 1))
    pair.wire.until(lambda: pair.guest.got(Closed))
    assert pair.guest.reasons == [CloseReason.TOO_LARGE]
    assert sum(len(packet) for packet, _, _ in pair.wire.sent) < limits.MAX_DECK_BYTES / 4


@pytest.mark.parametrize(
    "misdeed",
    [
        lambda quic: quic.send_stream_data(MAIN_STREAM, b"GET / HTTP/1.1"),
        lambda quic: quic.send_stream_data(MAIN_STREAM, frame(Kind.PROOF)),
        lambda quic: quic.send_stream_data(0, frame(Kind.MESSAGE)),
        lambda quic: quic.send_stream_data(2, frame(Kind.FILE, b"cut")[:-1], True),
        lambda quic: quic.send_stream_data(2, frame(Kind.FILE) + bytes(9000)),
        lambda quic: quic.reset_stream(MAIN_STREAM, 0),
        lambda quic: quic.stop_stream(MAIN_STREAM, 0),
    ],
)
def test_a_peer_that_breaks_the_framing_is_dropped(pair, misdeed):
    pair.host.links.limit(pair.down, 100, 100)
    misdeed(pair.guest.links._open_peer(pair.up).quic)
    pair.wire.run(limits.KEEP_ALIVE_SECONDS + 0.5)
    assert pair.host.events[1:] == [Closed(pair.down, CloseReason.NONSENSE)]


def test_a_peer_that_stops_reading_is_dropped_before_memory_fills(pair):
    pair.guest.alive = False
    for _ in range(limits.MAX_QUEUED_BYTES // limits.MIB):
        pair.host.links.send(pair.down, bytes(limits.MIB))
    pair.wire.run(0.01)
    assert pair.host.reasons == [CloseReason.TOO_SLOW]
    assert pair.host.links.is_idle


def test_a_link_idle_for_three_timeouts_stays_open(pair):
    pair.wire.run(3 * limits.IDLE_SECONDS)
    pair.guest.links.send(pair.up, b"still here")
    pair.wire.run(0.1)
    assert pair.host.events[1:] == [Received(pair.down, b"still here")]


def test_when_one_of_three_guests_dies_the_others_play_on():
    wire = Wire()
    host, *guests = (wire.device() for _ in range(4))
    links = [wire.join(guest, host)[1] for guest in guests]
    guests[0].alive = False
    wire.until(lambda: host.got(Closed), within=limits.IDLE_SECONDS + 3)
    for link in links:
        host.links.send(link, b"go on")
    wire.run(0.1)
    assert host.got(Closed) == [Closed(links[0], CloseReason.LOST)]
    assert [guest.data(Received) for guest in guests] == [[], [b"go on"], [b"go on"]]


def test_a_link_picks_up_soon_after_an_outage(pair):
    pair.wire.loss = 1.0
    pair.host.links.send(pair.down, b"are you there?")
    pair.wire.run(limits.IDLE_SECONDS / 2)
    pair.wire.loss = 0.0
    pair.wire.until(lambda: pair.guest.got(Received), within=limits.KEEP_ALIVE_SECONDS + 0.1)
    assert pair.guest.data(Received) == [b"are you there?"]


def test_a_guests_change_of_address_heals(pair):
    pair.wire.run(0.1)
    for number in range(12):
        pair.guest.address = Address(f"192.168.7.{number}", 4000)
        pair.host.links.send(pair.down, b"found you")
        pair.wire.run(limits.KEEP_ALIVE_SECONDS + 0.5)
        assert pair.host.links.address_of(pair.down) == pair.guest.address
    assert pair.guest.data(Received) == [b"found you"] * 12


def test_garbage_and_damaged_packets_change_nothing(pair):
    chance = random.Random(0)
    real = [packet for packet, _, _ in pair.wire.sent]
    for _ in range(1500):
        packet = bytearray(chance.choice(real))
        packet[chance.randrange(min(40, len(packet)))] ^= chance.randrange(1, 256)
        cut = packet[: chance.randrange(len(packet))]
        for bad in (packet, cut, chance.randbytes(chance.randrange(1400))):
            chance.choice([pair.host, pair.guest]).links.receive(bytes(bad), NOWHERE, pair.wire.now)
    pair.guest.links.send(pair.up, b"unharmed")
    pair.wire.run(0.1)
    assert pair.host.events[1:] == [Received(pair.down, b"unharmed")]
    assert pair.wire.join(pair.wire.device(), pair.host)


def test_half_open_handshakes_are_capped_and_forgotten():
    wire = Wire()
    host, guest = wire.device(), wire.device()
    for port in range(1, limits.MAX_HALF_OPEN + 10):
        host.links.receive(first_packet(wire, host.address), NOWHERE._replace(port=port), wire.now)
    wire.run(0.01)
    assert len({target for _, _, target in wire.sent}) == limits.MAX_HALF_OPEN_PER_HOST
    link, _ = wire.join(guest, host)
    assert wire.now < 101
    guest.links.close(link, "bye")
    wire.until(lambda: host.links.is_idle, within=limits.PROOF_SECONDS)
    assert [type(event) for event in host.events] == [Opened, Closed]


def test_only_a_lan_gets_the_window_floor():
    lan, internet = (Connection(Address(host, 1)) for host in ("192.168.0.1", "100.64.0.1"))
    for quic in (lan, internet):
        quic._loss._cc.on_persistent_congestion()
    assert (lan._loss.congestion_window, internet._loss.congestion_window) == (64 * 1200, 2400)
