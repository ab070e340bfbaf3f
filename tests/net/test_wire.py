"""The wire, pinned. A sample that stops decoding is a new protocol."""

from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.rules import KitLabel
from net import limits, wire
from net.files import messages as files
from net.invite import Via
from net.table import requests as ask
from net.table.gestures import Gesture
from net.table.lobby import Knock, Occupant, Settings
from net.table.news import Clocks, Knocking, Notice, Proposal, Said
from tests.support.table import unpack
from tests.support.wire import FILES, KEY, LOBBY, TIMING, reads_with_added_fields

SAMPLE = Path(__file__).parent.parent / "samples" / f"wire-{wire.PROTOCOL}.txt"
VIA = Via(KEY, "example.org")
BUSY = Occupant(
    name="Gil", colour=2, key=KEY, ready=True, away=True, arrival=2, avatar="cat", team=1, wants=0,
    quiet=True, autoplay=True, stand_in="easy", kit=KitLabel("Elves", "main", 60), kit_number=1,
    bringing=True, expelled=True,
)  # fmt: skip
BUSY_LOBBY = replace(
    LOBBY,
    settings=Settings(timing=TIMING, via=VIA, unlisted=True),
    seats=(BUSY,),
    knocks=(Knock(KEY, "Ida", True),),
)
REQUESTS = [
    ask.Play(1, {"type": "bid", "amount": 130}, 7),
    ask.Chat("hi"),
    ask.SetMods(("base",), {"tiles": []}, {"salary": 1}),
    ask.SetPassword("x"),
    ask.Start(force=True),
    ask.Sit(2, 1),
    ask.AddPlayer("Sis", 3),
    ask.Stand(1),
    ask.Ready(ready=False),
    ask.Rename("Gil", 1),
    ask.Recolour(4, 1),
    ask.Rematch(),
    ask.AddBot("random", 2),
    ask.RemoveBot(2),
    ask.Configure("T", 5, False, {"salary": 1}, TIMING, None, 3, 0.5, True, 2),
    ask.SetAvatar("cat", 1),
    ask.SetTeam(1, 2),
    ask.Swap(2),
    ask.AnswerSwap(True, 1),
    ask.MovePlayer(2, 1, KEY),
    ask.OrderSeats((1, 0, 2)),
    ask.StandIn(1, "easy"),
    ask.Admit(KEY, False),
    ask.Expel(KEY),
    ask.Offer(FILES, ("base",)),
    ask.Bring({"deck": {"name": "Elves"}}, 1),
]
MESSAGES = [
    wire.Hello(1, "0.1.0", "Gil", 2, False, "x", KEY[:16], KEY[:16]),
    Knocking(),
    wire.Resync(),
    wire.Commitment(1, KEY),
    wire.Part(1, KEY),
    wire.Beat(1, 12),
    wire.Live(1, 7, Gesture(1, "drag", 2, 5000, 1600, (14, 15))),
    wire.Welcome(1, 0, KEY[:16], (("10.0.0.1", 7878),)),
    wire.OtherVersion("0.1.0"),
    wire.LobbyIs(LOBBY),
    wire.View(1, 0, 1, wire.raw({"turn": 0})),
    wire.Entry(1, 12, 1, wire.raw([ev.BidPlaced(1, 0)]), "ab", 1, wire.raw(cmd.Bid(0))),
    wire.Answer(3, "too_late"),
    wire.Pulse(1, 4, (0, 4, None)),
    Clocks(3_600_000, 12_000, 250, True, True, (45_000, 0)),
    Said(KEY, "Gil", 2, "hi", "hello"),
    Notice("joined", "Gil"),
    *(wire.Ask(3, 1, request) for request in REQUESTS),
    wire.Deflated(b"x"),
    files.Want(KEY.hex(), 32768),
    files.Piece(KEY.hex(), 32768, b"png"),
    files.Lack(KEY.hex(), 0),
    files.Have(KEY.hex()),
    wire.Hello(1, "0.1.0", "Gil", avatar="cat", seen=(1, 12), lines=3, brings=True),
    wire.LobbyIs(BUSY_LOBBY),
    wire.View(1, 12, 1, wire.raw({"turn": 0}), ((11, 4000, wire.raw([])),), 4500),
    wire.Pulse(1, 4, (0, 90), (None, "relayed"), Proposal(KEY, 40, 135)),
    wire.Ask(3, 1, ask.Configure(via=VIA, unlisted=True)),
]


def test_every_message_and_request_has_a_sample():
    kinds = {type(value) for value in MESSAGES + REQUESTS}
    assert kinds >= {
        *get_args(wire.FromHost),
        *get_args(wire.FromGuest),
        *get_args(ask.HostRequest),
        *get_args(files.Message),
        *(wire.Hello, wire.Beat, wire.Live, wire.Pulse, wire.Deflated),
    }


def test_the_stored_samples_are_what_is_sent_and_read():
    for line, message in zip(SAMPLE.read_text().split(), MESSAGES, strict=True):
        assert wire.decode(bytes.fromhex(line), type(message)) == message
        assert wire.encode(message).hex() == line


def test_any_messagepack_decoder_reads_a_message():
    bid = wire.Ask(3, 1, ask.Play(1, cmd.Bid(130), 7))
    play = {"type": "play", "seat": 1, "command": {"type": "bid", "amount": 130}, "decision": 7}
    assert unpack(wire.encode(bid)) == ["ask", 3, 1, play]
    entry = wire.Entry(1, 12, 1, wire.raw([ev.BidPlaced(1, None)]))
    assert unpack(wire.encode(entry)) == ["entry", 1, 12, 1, [["bid_placed", 1, None]], *[None] * 3]


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: type(message).__name__)
def test_added_fields_are_passed_over(message):
    assert reads_with_added_fields(message)


def test_a_message_that_inflates_past_its_limit_is_nonsense():
    packed = wire.deflated(bytes(limits.MIB))
    assert wire.inflated(packed, limits.MIB + 1) == bytes(limits.MIB)
    with pytest.raises(wire.Nonsense):
        wire.inflated(packed, limits.MIB - 1)
