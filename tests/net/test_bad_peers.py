"""Whatever one device sends, the other plays on or leaves with a reason."""

from functools import cache

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from net import limits, wire
from net.table import news
from net.table import requests as ask
from net.table.lobby import Timing
from tests.support.fuzzing import FUZZ, mutated
from tests.support.table import Person, Puppet, Table, unpack
from tools.soak.network import Network


@cache
def recorded():
    """The key of a guest, and the frames that a host sent it."""
    table = Table(host={"bot": "normal"}, bots=("normal",))
    gil = table.join("Gil", bot="normal")
    table.start()
    table.network.run_until(lambda: gil.mirror.seq > limits.DIGEST_EVERY)
    return gil.key, gil.frames


def guest_told(frames):
    network = Network()
    host, gil = Puppet(network), Person(network, "Gil", recorded()[0])
    gil.device.join(host.station.address, 0)
    network.run(0.1)
    return host.say(*frames), gil


def entry_at(seq):
    frames = list(recorded()[1])
    return frames, next(n for n, f in enumerate(frames) if unpack(f)[:3] == ["entry", 1, seq])


@pytest.mark.parametrize(
    ("frames", "reason"),
    [
        ([b"\xc1"], "nonsense"),
        ([b"\x91" * 60_000], "nonsense"),
        ([wire.Ask(1, 0, {"type": "chat", "text": 7})], "nonsense"),
        ([["wave"]] * 300, "flooding"),
        ([b"x" * (limits.MAX_MESSAGE_BYTES + 1)], "too_large"),
        ([wire.Ask(n + 1, 0, ask.Ready()) for n in range(300)], "flooding"),
    ],
    ids=["junk", "deep", "ill_typed", "unknown_flood", "large", "flood"],
)
def test_a_bad_guest_is_told_and_dropped_and_the_table_plays_on(frames, reason):
    table = Table(host={"bot": "normal"}, bots=("normal",))
    pip = table.puppet(watch=True)
    table.start()
    assert pip.say(*frames).reason == reason
    table.network.run(10)
    assert table.host.mirror.seq > 5
    assert table.host.mirror.lobby.gallery == ()


def test_a_hello_must_be_small_and_soon():
    table = Table()
    assert table.puppet("x" * limits.MAX_HELLO_BYTES).reason == "too_large"
    silent = Puppet(table.network).call(table.address)
    table.network.run(limits.HELLO_SECONDS + 0.1)
    assert silent.reason == "too_slow"


def test_excess_commands_wait_and_an_honest_guest_is_never_dropped():
    table = Table()
    gil = table.join("Gil")
    for n in range(300):
        gil.send(ask.Chat(str(n)))
    table.network.run(1)
    assert len(table.host.heard(news.Said)) == pytest.approx(60 + 30, abs=2)
    assert gil.ask(ask.Chat("x" * limits.MAX_MESSAGE_BYTES)) is None
    table.network.run(10)
    assert [said.text for said in table.host.heard(news.Said)] == [str(n) for n in range(300)]
    assert ([refused.code for refused in gil.heard(news.Refused)], gil.reason) == (
        ["too_large"],
        None,
    )


@pytest.mark.parametrize(
    ("seq", "events", "noticed_at"),
    [
        (5, None, 5),
        (5, [["paid", 99, None, 1, "tax"]], 5),
        (5, [["moved", 0, 9999, 1]], 5),
        (49, "and a gift", 50),
    ],
    ids=["gap", "fails_to_apply", "impossible", "digest"],
)
def test_a_guest_out_of_step_asks_for_a_fresh_view(seq, events, noticed_at):
    frames, at = entry_at(seq)
    entry = unpack(frames.pop(at))
    if events:
        gift = [*entry[4], ["paid", None, 0, 1, "salary"]]
        entry[4] = gift if events == "and a gift" else events
        frames.insert(at, msgpack.packb(entry))
    host, gil = guest_told(frames)
    assert (host.frames.count(["resync"]), gil.mirror.seq) == (1, noticed_at - 1)


def test_a_fresh_view_mends_a_guest():
    table = Table(host={"bot": "normal"}, bots=("normal",), pace=0.1)
    gil = table.join("Gil", bot="normal")
    table.start()
    gil.device.guest._game.view.players[0].cash += 1
    table.network.run_until(lambda: gil.mirror.seq > limits.DIGEST_EVERY)
    table.network.run_until(lambda: gil.mirror.seq == table.ledger.match.seq)
    assert len(gil.heard(news.Snapshot)) == 2
    assert gil.mirror.view == table.ledger.match.view(frozenset({2}))


def test_a_guest_leaves_a_host_whose_view_is_not_of_its_lobby():
    frames, at = entry_at(1)
    view = unpack(frames[at - 1])
    view[4]["players"] *= 2
    assert guest_told([*frames[: at - 1], msgpack.packb(view)])[1].reason == "bad_host"


@FUZZ
@given(st.data())
def test_no_mutated_message_harms_a_guest(data):
    frames = recorded()[1][:30]
    at = data.draw(st.integers(0, len(frames) - 1))
    frames[at] = mutated(data.draw, frames[at])
    _, gil = guest_told(frames)
    assert gil.reason in (None, "bad_host", "other_game")
    if gil.mirror.view:
        ESTATES.check_view(gil.mirror.view)


REQUESTS = [
    ask.Play(1, cmd.Offer(0, 5, ("t02",), 1, ("t04",)), 1),
    ask.Play(1, cmd.Move(3), 1),
    ask.Sit(2, 1),
    ask.AddPlayer("Sis", 3),
    ask.Stand(1),
    ask.Rename("Pip", 1),
    ask.Recolour(4, 1),
    ask.Chat("hello"),
    ask.AddBot("normal", 2),
    ask.Configure("T", 5, True, {"a": 1}, Timing(1, 2, {"turn": 3}), 1, 3, 0.5),
    ask.SetMods(("base",), {"tiles": []}, {"a": 1}),
]


@FUZZ
@given(st.sampled_from(REQUESTS), st.booleans(), st.booleans(), st.data())
def test_no_mutated_message_harms_a_host(request_, started, as_owner, data):
    table = Table(first=1)
    gil, pip = table.join("Gil"), table.puppet()
    if started:
        table.start()
    frame = mutated(data.draw, wire.encode(wire.Ask(9, int(started), request_)))
    if as_owner:
        table.host.device._links.send(table.host.device.guest.link, frame)
        table.host.device.tick(table.network.now)
    else:
        pip.say(frame)
    table.network.run(0.1)
    assert pip.reason in (None, "nonsense", "host_left")
    assert gil.reason is None or (as_owner and table.host.reason == "nonsense")


def test_excess_datagrams_are_discarded_unread():
    table = Table()
    pip = table.puppet()
    for _ in range(2 * limits.DATAGRAMS_PER_SECOND):
        pip.station.send_datagram(pip.link, wire.encode(wire.Beat(0, 0)))
    table.network.run(0.004)
    pip.station.send_datagram(pip.link, b"unreadable")
    table.network.run(1)
    assert pip.reason is None
    pip.station.send_datagram(pip.link, b"unreadable")
    table.network.run(1)
    assert pip.reason == "nonsense"
