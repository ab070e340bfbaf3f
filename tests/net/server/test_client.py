import pytest

from net import wire
from net.invite import TargetError
from net.server import messages
from net.server.address import ServerAddress, parse_server, server_link
from net.server.client import Client, Replied, StatusChanged
from net.server.lounge.messages import EnterLounge, Say, Spoke
from tests.support.server import Club

KEY = bytes(range(32))
LINK = server_link("club.example.org", 9000, KEY)


class Player:
    def __init__(self, club, key=None, protocol=messages.PROTOCOL):
        self.club, self.told, self.addresses = club, [], [club.address]
        station, visit = club.network.station(), messages.Visit(protocol, wire.VERSION, "Ana")
        self.client = station.node = Client(station, visit, key, self._look_up, self.told.append)

    def _look_up(self):
        self.client.dial(self.addresses, self.club.network.now)

    def ask(self, number, call):
        self.client.ask(number, call, self.club.network.now)

    def after(self, seconds):
        self.club.run(seconds)
        last = [item for item in self.told if isinstance(item, StatusChanged)][-1]
        return last.status, last.detail


def test_answers_and_pushes_arrive_typed():
    ana = Player(Club())
    assert ana.after(2) == ("online", "")
    ana.ask(1, EnterLounge())
    ana.ask(2, Say("estates", "hi"))
    ana.ask(3, Say("chess", "hi"))
    ana.after(1)
    replies = {item.id: item for item in ana.told if isinstance(item, Replied)}
    assert replies[1].value.company.count == 1
    assert (replies[2].refusal, replies[3].refusal) == (None, "no_such_room")
    assert [item.text for item in ana.told if isinstance(item, Spoke)] == ["hi"]


def test_it_comes_back_after_a_crash_and_a_lost_call_is_answered_once():
    ana = Player(club := Club())
    ana.after(2)
    club.restart()
    ana.ask(1, EnterLounge())
    assert ana.after(60) == ("online", "")
    assert [item for item in ana.told if isinstance(item, Replied)] == [
        Replied(1, refusal="not_connected")
    ]


def test_the_first_key_is_pinned():
    ana = Player(club := Club())
    ana.after(2)
    club.station.kill()
    club.key = None
    club.start()
    assert ana.after(60) == ("changed_key", "wrong_key")
    assert club.server.clients == {}


def test_a_name_is_looked_up_again_for_each_try():
    ana = Player(club := Club())
    ana.addresses = []
    assert ana.after(2) == ("unreachable", "unknown_host")
    ana.addresses = [club.address]
    assert ana.after(20) == ("online", "")


def test_another_protocol_gives_the_servers_version():
    assert Player(Club(), protocol=999).after(2) == ("other_version", wire.VERSION)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" Club.Example.org. ", ServerAddress("club.example.org")),
        ("https://club.example.org:9000/", ServerAddress("club.example.org", 9000)),
        ("192.0.2.7：80\u200b", ServerAddress("192.0.2.7", 80)),
        ("bücher.example", ServerAddress("xn--bcher-kva.example")),
        (f"Come to <{LINK.upper()}>!", ServerAddress("club.example.org", 9000, KEY)),
    ],
)
def test_an_address_reads_as_people_write_it(text, address):
    assert parse_server(text) == address


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty"),
        ("a b", "bad_address"),
        ("192.0.2.300", "bad_address"),
        ("224.0.0.1", "bad_address"),
        ("[::1]:7878", "bad_address"),
        ("a..b", "bad_address"),
        ("club:70000", "bad_port"),
        (LINK[:-3], "bad_link"),
        ("parlour://aebagbaf", "table_invite"),
        ("x" * 5000, "too_long"),
    ],
)
def test_a_bad_address_says_why(text, code):
    with pytest.raises(TargetError) as caught:
        parse_server(text)
    assert caught.value.code == code
