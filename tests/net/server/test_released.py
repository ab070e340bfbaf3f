"""What a server says, stores and counts stays as it was released. Each of them may grow."""

import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from net import wire
from net.discovery.advert import Advert
from net.friendship import friend_code
from net.server import messages
from net.server.accounts import messages as accounts
from net.server.accounts.service import Accounts, AccountsConfig
from net.server.database import Database
from net.server.feedback import messages as feedback
from net.server.feedback.answers import Sieve, read_answers
from net.server.friends import messages as friends
from net.server.groups import messages as groups
from net.server.lounge import messages as lounge
from net.server.ranked import messages as ranked
from net.server.ranked.service import RankedConfig
from net.server.rendezvous import messages as rendezvous
from net.server.tables import messages as tables
from net.table import news
from net.table.lobby import Settings
from tests.support.server import Club

SAMPLES = Path(__file__).parents[2] / "samples"
MODULES = (messages, tables, rendezvous, accounts, lounge, ranked, friends, groups, feedback)
ENVELOPES = (messages.Call, messages.Push, messages.Opening)
EVERYTHING = RankedConfig(enabled=True), AccountsConfig(issuer="https://id.example")

KEY, ID, PLACE = bytes(range(32)), bytes(range(16)), ("192.0.2.7", 4000)
VALUES = [
    messages.Visit(1, "0.1.0", "Gil", "cat"),
    messages.Greeted("Club", "0.1.0", ("tables",), PLACE),
    messages.Ask(3, wire.raw(tables.ListGames())),
    messages.Answer(3, refusal="no_such_mod", detail="tiny"),
    messages.Told(wire.raw(tables.TablesChanged())),
    wire.OtherVersion("0.1.0"),
    advert := Advert(
        id=ID, code="GOLUR", key=KEY, name="Attic", game="estates", players=1, seats=4, version="1"
    ),
    ticket := tables.Ticket(ID, "GOLUR", ID),
    row := tables.TableRow(advert, "home", "pod", True, True),
    mod := tables.ModRow("base", "Estates", "The usual board"),
    tables.GameRow("estates", Settings(seats=6), (mod,)),
    tables.ListGames(),
    tables.ListTables(),
    tables.FindTable("GOLUR"),
    tables.OpenTable("estates", Settings(title="Attic"), ("easy",), "x", True, "pod"),
    tables.TablesChanged(),
    rendezvous.Attend(ID, (KEY,), (PLACE,), advert, True),
    rendezvous.Introduce(KEY),
    way := rendezvous.Way((PLACE,), KEY[:12]),
    rendezvous.Expect(way),
    policy := accounts.Policy("https://id.example", "parlour", "", True, False),
    account := accounts.Account("0a1b", "Ana"),
    accounts.Standing(policy, account, 3600),
    accounts.GetStanding(),
    accounts.SignIn("a.b.c", ID),
    accounts.Extend("opaque"),
    accounts.SignOut(),
    person := lounge.Person(KEY, "Ana", "cat", "IE", True),
    company := lounge.Company(3, (person,)),
    line := lounge.Spoke("estates", person, "Good game!", "gg"),
    lounge.Scene(company, (line,)),
    lounge.EnterLounge(),
    lounge.LeaveLounge(),
    lounge.ShowFlag("IE"),
    lounge.Say("cards", "hi"),
    ranked.Queue(3, 12, 220, ticket),
    change := ranked.Change(KEY, "Ana", 1, 1000, 1120),
    rated := ranked.Rated(ID, 1_800_000_000, (change,)),
    rung := ranked.Rung(1, KEY, "Ana", "cat", 1120, 1, 1, 120),
    ranked.Ladder("estates", 1, (rung,), rung, (rated,)),
    ranked.WatchQueue(),
    ranked.JoinQueue(),
    ranked.LeaveQueue(),
    ranked.GetLadder(100),
    ranked.GetRated(ID),
    named := friends.Named(KEY, "Bea"),
    presence := friends.Presence(KEY, "playing", "Ana", "cards", row),
    friends.Roll((presence,), (named,)),
    friends.ShareFriends((KEY,), (), True),
    friends.ListFriends(),
    friends.FindFriend("7K2MX9QD"),
    friends.Playing("cards"),
    friends.InviteFriend(KEY, "parlour://a", "cards"),
    friends.FriendsChanged(),
    friends.Invited(KEY, "parlour://a", "cards"),
    member := groups.Member(KEY, "Ana", "owner"),
    invitation := groups.Invitation("7K2MDX9Q4T", 3, 60),
    groups.Group("pod", "Pod", "owner", (member,), (invitation,)),
    groups.ListGroups(),
    groups.CreateGroup("Pod"),
    groups.JoinGroup(invitation.code),
    groups.RenameGroup("pod", "Pod"),
    groups.MakeInvitation("pod", 3),
    groups.WithdrawInvitation("pod", invitation.code),
    groups.SetRole("pod", KEY, "admin"),
    groups.Kick("pod", KEY),
    groups.LeaveGroup("pod"),
    groups.DisbandGroup("pod"),
    groups.GroupsChanged(),
    played := feedback.Played(ID, 1),
    finisher := feedback.Finisher(KEY, "Ana", 2, 1, True),
    feedback.Ended(played, "estates", "Attic", ("tiny",), 600, 9, "points", (finisher,)),
    feedback.Unrated(),
    feedback.Rate(played, 4, "Close"),
    feedback.RatingWanted(played),
    feedback.AmIAdmin(),
    feedback.GetAdminLink(),
    feedback.AdminLink("http://127.0.0.1:7878/admin?ticket=0a", 300),
]


def name_of(kind):
    return kind.__struct_config__.tag or f"{kind.__module__.split('.')[-2]}.{kind.__name__}"


def begins_with(now, then):
    """Whether a message is the earlier one, but for fields that were added."""
    if isinstance(then, list):
        return len(now) >= len(then) and all(map(begins_with, now, then))
    if isinstance(then, dict):
        return all(key in now and begins_with(now[key], it) for key, it in then.items())
    return now == then


@pytest.fixture(scope="module")
def sample():
    lines = (SAMPLES / f"server-wire-{messages.PROTOCOL}.txt").read_text().splitlines()
    return {name: bytes.fromhex(data) for name, data in map(str.split, lines)}


def test_every_message_has_a_sample_that_is_still_sent_and_read(sample):
    found = (it for module in MODULES for name, it in vars(module).items() if name[0] != "_")
    kinds = {it for it in found if getattr(it, "__module__", "").startswith("net.server")}
    structs = {it for it in kinds if hasattr(it, "__struct_config__")} - set(ENVELOPES)
    assert structs <= set(map(type, VALUES))
    for value in VALUES:
        stored = sample[name_of(type(value))]
        assert wire.decode(stored, type(value)) == value
        assert begins_with(*map(msgspec.msgpack.decode, (wire.encode(value), stored))), value
    assert accounts.nonce(b"s" * 32, b"p" * 32, bytes(16)) == sample["accounts.nonce"].hex()


def test_a_field_from_a_later_version_is_passed_over(sample):
    for value in VALUES:
        known = msgspec.msgpack.decode(sample[name_of(type(value))])
        later = [*known, "new"] if isinstance(known, list) else known | {"new": 1}
        assert wire.decode(msgspec.msgpack.encode(later), type(value)) == value


def offline(*sections, **more):
    """Nothing is done on another thread, so the issuer is never called."""
    return Club(*sections, spawn=lambda _work: None, **more)


def test_the_sample_database_still_serves_all_that_it_holds(tmp_path):
    with closing(Database(Path(shutil.copy(SAMPLES / "server-1.sqlite", tmp_path)))) as db:
        club = offline(*EVERYTHING, db=db)
        (table,) = club.server.tables.all.values()
        stored = table.host.ledger.match.seq
        seated = club.sit("Ana", table.ticket, KEY)
        assert (table.lobby.settings.title, seated.mirror.seats) == ("Friday", (0,))
        assert seated.heard(news.Snapshot)[0].seq >= stored > 10
        ana = club.member("Ana", KEY)
        assert club.server.service(Accounts).account_of(KEY).name == "Mara Ito"
        assert (ana.ask(ranked.GetLadder()).own.place, len(ana.ask(ranked.GetLadder()).recent)) == (
            1,
            1,
        )
        assert [(it.standing, it.name) for it in ana.ask(friends.ListFriends()).friends] == [
            ("offline", "Ben")
        ]
        assert ana.ask(friends.FindFriend(friend_code(KEY))).name == "Ana"
        (group,) = ana.ask(groups.ListGroups())
        assert (group.name, len(group.members), len(group.invitations)) == ("Pod", 2, 1)
        assert read_answers(db.connection, Sieve()).games[0].seats[0].comment == "Good"
