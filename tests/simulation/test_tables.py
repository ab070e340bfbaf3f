"""Whole games between real hosts and guests, on a bad network with a tap on it."""

import msgpack

from engine.estates import commands as cmd
from engine.estates import events as ev
from net.table import news
from net.table import requests as ask
from net.table.lobby import Timing
from tests.support.table import Table, unpack
from tools.soak.network import Network

BOT = {"bot": "normal", "pace": 0}
SEALED_ENTRY_BYTES = 256
UPDATE_BUDGET_BYTES = 400


def bad_network(seed):
    return Network(seed, loss=0.2, delay=(0.005, 0.08), duplicates=0.1)


def test_three_devices_agree_through_loss_and_a_one_way_partition():
    table = Table(bad_network(1), host=BOT, bots=("normal",), pace=0)
    gil, ida = table.join("Gil", **BOT), table.join("Ida", **BOT)
    table.start()
    table.network.run(3)
    table.network.cut(gil.station, table.host.station)
    table.network.run(15)
    table.network.heal()
    kit = table.join("Kit", watch=True)
    table.finish(gil, ida, kit)
    last = table.ledger.match.seq
    assert gil.seqs == list(range(1, last + 1))
    assert len(gil.heard(news.Snapshot)) == 1
    assert kit.heard(news.Snapshot)[0].seq > 1

    playing = [data for data in gil.frames if unpack(data)[0] in ("entry", "clocks", "answer")]
    assert sum(map(len, playing)) / last + SEALED_ENTRY_BYTES < UPDATE_BUDGET_BYTES


def test_the_others_play_on_when_a_guest_is_killed():
    timing = Timing(game=90, decisions=dict.fromkeys(("turn", "jail", "auction", "vote"), 1))
    table = Table(bad_network(2), host=BOT, timing=timing)
    gil, ida, jo = (table.join(name, **BOT) for name in ("Gil", "Ida", "Jo"))
    table.start()
    jo.station.kill()
    table.finish(gil, ida)
    assert gil.mirror.lobby.seats[3].away
    assert table.state.turn > 12


def test_one_seed_reproduces_every_message():
    def traffic():
        table = Table(bad_network(3), host=BOT, bots=("random",), pace=0)
        table.join("Gil", **BOT)
        table.start()
        table.network.run(3)
        # Key shares alone come from the system's randomness, and steer nothing.
        tap = table.network.tap
        return [(s.at, len(s.data) if b"store" in s.data[:8] else s.data) for s in tap]

    assert traffic() == traffic()


def parts(value):
    """The value and everything inside it."""
    yield value
    if isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from parts(inner)


def leaks(message, seats):
    """What the message holds that those seats may not know, judged without our own decoders."""
    for part in parts(message):
        match part:
            case ["shuffled", *_] | {"decks": _}:
                yield "deck order"
            case ["bid_placed" | "vote_cast" as kind, seat, value]:
                if value is not None and seat not in seats:
                    yield kind
            case {"bids": cast} | {"votes": cast}:
                if any(value is not None and seat not in seats for seat, value in cast.items()):
                    yield "cast in a view"
            case ["offered" | "offer_closed", [_, sender, to, *_], *_]:
                if not seats & {sender, to}:
                    yield "offer"
            case {"offers": offers, "declined": declined}:
                if any(not seats & {offer[1], offer[2]} for offer in offers + declined):
                    yield "offer in a view"
            case ["entry", _, _, _, _, _, timed_out, command]:
                if (timed_out is not None or command is not None) and timed_out not in seats:
                    yield "time-out"


def test_no_secret_reaches_a_device_that_may_not_know_it():
    table = Table(Network(4), seats=5, bots=("normal",), first=0)
    couch, ida = table.join("Gil"), table.join("Ida")
    couch.ask(ask.AddPlayer("Sis"))
    people = [couch, ida, table.join("Kit", watch=True)]
    table.start()
    state, (own_seat, _) = table.state, couch.mirror.seats

    def play(person, seat, command):
        """Then take fresh views at the worst moment, with the secret still on the table."""
        assert person.ask(ask.Play(seat, command)) is None
        people.append(table.join("Kit", watch=True))
        people.append(table.join("Ida", key=ida.key))

    tile = next(place for place, estate in state.estates.items() if estate.owner == own_seat)
    play(couch, own_seat, cmd.Offer(0, give_tiles=(state.content.tiles[tile].id,), ask_cash=77))
    state.players[0].jailed = True
    play(table.host, 0, cmd.Bribe(400))
    play(couch, own_seat, cmd.Vote(accept=True))
    table.network.run_until(lambda: state.auction)
    table.network.run(0.1)
    play(couch, own_seat, cmd.Bid(state.auction.price + 7))
    table.network.run(30)

    match = table.ledger.match
    events = [event for entry in match.entries for event in entry.events]
    assert {ev.Shuffled, ev.BidPlaced, ev.VoteCast, ev.Offered} <= set(map(type, events))
    orders = [msgpack.packb(event.order) for event in events if isinstance(event, ev.Shuffled)]
    seats = {person.station: set(person.mirror.seats) for person in people}
    assert len(seats[couch.station]) == 2
    told = [sent for sent in table.network.tap if sent.receiver in seats]
    for sent in told:
        assert list(leaks(unpack(sent.data), seats[sent.receiver])) == []
        assert not any(secret in sent.data for secret in (table.seed, *orders))
    # The same search does find the couch's secrets, when asked on behalf of a spectator.
    own = [unpack(sent.data) for sent in told if sent.receiver is couch.station]
    found = {leak for message in own for leak in leaks(message, set())}
    assert found == {"bid_placed", "vote_cast", "offer", "time-out"}
