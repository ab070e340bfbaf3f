"""Friends on a server: who may know where someone is, and who may invite them."""

import pytest

from net.friendship import friend_code, in_halves
from net.server.friends.messages import (
    INVITE_AGAIN_SECONDS,
    FindFriend,
    FriendsChanged,
    Invited,
    InviteFriend,
    ListFriends,
    Named,
    Playing,
    Presence,
    ShareFriends,
)
from net.server.friends.service import KEPT_SECONDS
from net.server.groups.messages import CreateGroup
from net.server.guessing import FREE_GUESSES, SECONDS_PER_GUESS
from net.server.tables.messages import OpenTable
from tests.support.server import NEW_YEAR, Club


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def pair(club):
    ana, bea = club.member("Ana"), club.member("Bea")
    ana.ask(ShareFriends((bea.key,)))
    bea.ask(ShareFriends((ana.key,)))
    return ana, bea


def seen_by(member):
    (presence,) = member.ask(ListFriends()).friends
    return presence


def link(club, ticket):
    return str(ticket.invite(club.address, club.key))


def test_adding_someone_asks_them_and_tells_the_asker_nothing(club):
    ana, eve = club.member("Ana"), club.member("Eve")
    ana.ask(ShareFriends(()))
    assert eve.ask(ShareFriends((ana.key,))).friends == (Presence(ana.key, "unanswered"),)
    assert len(ana.heard(FriendsChanged)) == 1
    assert ana.ask(ListFriends()).asking == (Named(eve.key, "Eve"),)

    assert ana.ask(ShareFriends((), ignored=(eve.key,))).asking == ()
    ana.sit(ana.ask(OpenTable("estates")))
    ana.leave()
    assert eve.heard(FriendsChanged) == []
    assert seen_by(eve) == Presence(ana.key, "unanswered")


def test_friends_are_told_of_each_coming_going_and_game(club, pair):
    ana, bea = pair
    assert seen_by(ana) == Presence(bea.key, "online", "Bea")
    told = len(ana.heard(FriendsChanged))
    bea.ask(Playing("cards"))
    assert seen_by(ana) == Presence(bea.key, "playing", "Bea", "cards")
    bea.leave()
    assert seen_by(ana) == Presence(bea.key, "offline", "Bea")
    club.member("Bea", bea.key)
    assert len(ana.heard(FriendsChanged)) == told + 3
    assert seen_by(ana).standing == "online"


def test_a_friend_at_a_listed_table_can_be_followed(pair):
    ana, bea = pair
    seen_by(ana)
    told, ticket = len(ana.heard(FriendsChanged)), bea.ask(OpenTable("estates"))
    bea.sit(ticket)
    assert len(ana.heard(FriendsChanged)) == told + 1
    assert seen_by(ana).table.advert.code == ticket.code


@pytest.mark.parametrize("kind", ["private", "group"])
def test_not_even_a_friend_learns_of_a_table_that_is_closed_to_them(pair, kind):
    ana, bea = pair
    terms = {"private": True} if kind == "private" else {"group": bea.ask(CreateGroup("Pod")).id}
    bea.sit(bea.ask(OpenTable("estates", **terms)))
    assert seen_by(ana) == Presence(bea.key, "playing", "Bea")


def test_someone_who_appears_offline_gives_no_sign_at_all(club, pair):
    ana, bea = pair
    bea.ask(ShareFriends((ana.key,), hidden=True))
    assert seen_by(ana).standing == "offline"
    told = len(ana.pushes)
    bea.leave()
    club.member("Bea", bea.key).ask(Playing("cards"))
    assert len(ana.pushes) == told
    invite = link(club, ana.ask(OpenTable("estates")))
    assert ana.refusal(InviteFriend(bea.key, invite)) == "friend_not_here"


def test_removing_a_friend_ends_the_sight_of_each_other_and_their_invitations(club, pair):
    ana, bea = pair
    assert ana.ask(ShareFriends((), ignored=(bea.key,))).asking == ()
    assert seen_by(bea) == Presence(ana.key, "unanswered")
    invite = link(club, bea.ask(OpenTable("estates")))
    assert bea.refusal(InviteFriend(ana.key, invite)) == "friend_not_here"
    assert ana.heard(Invited) == []


def test_an_invitation_reaches_a_friend_and_cannot_be_repeated_at_once(club, pair):
    ana, bea = pair
    call = InviteFriend(bea.key, link(club, ana.ask(OpenTable("estates", private=True))), "estates")
    assert [ana.refusal(call), ana.refusal(call)] == [None, "invited_already"]
    assert bea.heard(Invited) == [Invited(ana.key, call.link, "estates")]
    club.run(INVITE_AGAIN_SECONDS)
    assert ana.refusal(call) is None


@pytest.mark.parametrize("text", ["", "GOLUR", "192.0.2.1:7878", "parlour://abc"])
def test_only_a_tables_invite_is_passed_on(pair, text):
    ana, bea = pair
    assert ana.refusal(InviteFriend(bea.key, text)) == "malformed"


def test_a_friend_outside_the_playgroup_is_not_invited_to_its_table(club, pair):
    ana, bea = pair
    ticket = ana.ask(OpenTable("estates", group=ana.ask(CreateGroup("Pod")).id))
    assert ana.refusal(InviteFriend(bea.key, link(club, ticket))) == "friend_kept_out"


def test_a_code_finds_its_owner_and_guessing_is_slowed(club, pair):
    ana, bea = pair
    right = FindFriend(in_halves(friend_code(bea.key)).lower())
    assert ana.ask(right) == Named(bea.key, "Bea")
    wrong = {ana.refusal(FindFriend(f"{n:08}")) for n in range(FREE_GUESSES)}
    assert wrong == {"no_such_friend_code"}
    assert ana.refusal(right) == "too_many_guesses"
    club.run(SECONDS_PER_GUESS)
    assert ana.refusal(right) is None


def test_friendships_outlive_the_server(club, pair):
    ana, bea = pair
    club.restart()
    assert seen_by(club.member("Ana", ana.key)) == Presence(bea.key, "offline", "Bea")


def test_someone_long_away_is_forgotten_until_they_return():
    today = NEW_YEAR
    club = Club(calendar=lambda: today)
    ana, bea = club.member("Ana"), club.member("Bea")
    ana.ask(ShareFriends((bea.key,)))
    bea.ask(ShareFriends((ana.key,)))
    bea.leave()
    for standing in ("offline", "unanswered"):
        today += KEPT_SECONDS * 0.6
        assert seen_by(club.member("Ana", ana.key)).standing == standing
    rows = "SELECT key FROM friend_people UNION SELECT key FROM friend_wishes"
    assert club.db.rows(rows) == [(ana.key,)]
    club.member("Bea", bea.key).ask(ShareFriends((ana.key,)))
    assert seen_by(ana).standing == "online"
