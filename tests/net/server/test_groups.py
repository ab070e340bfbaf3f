"""Playgroups: ranks, invitations, and tables that only members know of."""

import pytest

from net.link import Address
from net.server.groups import messages
from net.server.groups.messages import (
    CreateGroup,
    DisbandGroup,
    GroupsChanged,
    JoinGroup,
    Kick,
    LeaveGroup,
    ListGroups,
    MakeInvitation,
    RenameGroup,
    SetRole,
    WithdrawInvitation,
)
from net.server.groups.service import INVITATION_SECONDS
from net.server.guessing import FREE_GUESSES
from net.server.tables.messages import FindTable, ListTables, OpenTable
from net.table.requests import Start
from tests.support.server import NEW_YEAR, Club


class Pod:
    """A group with one of each rank, and a stranger."""

    def __init__(self):
        self.today = NEW_YEAR
        self.club = Club(calendar=lambda: self.today)
        people = map(self.club.member, ("Ana", "Bea", "Cy", "Eve"))
        self.owner, self.admin, self.member, self.stranger = people
        self.id = self.owner.ask(CreateGroup("Pod")).id
        code = self.code(uses=2)
        self.admin.ask(JoinGroup(code))
        self.member.ask(JoinGroup(code))
        self.owner.ask(SetRole(self.id, self.admin.key, "admin"))

    def code(self, uses=10):
        return self.owner.ask(MakeInvitation(self.id, uses)).code

    def roles(self):
        return {who.name: who.role for who in self.admin.ask(ListGroups())[0].members}


@pytest.fixture
def pod():
    return Pod()


def test_each_rank_may_do_only_what_is_its_own(pod):
    group, owner, admin, member = pod.id, pod.owner.key, pod.admin.key, pod.member.key
    for_admins = [MakeInvitation(group), RenameGroup(group, "X"), Kick(group, member)]
    for_admins.insert(0, WithdrawInvitation(group, pod.code()))
    for_owner = [SetRole(group, member, "owner"), Kick(group, admin), DisbandGroup(group)]
    every = [*for_admins, *for_owner]
    assert {pod.stranger.refusal(call) for call in [*every, LeaveGroup(group)]} == {"no_such_group"}
    assert {pod.member.refusal(call) for call in every} == {"outranked"}
    assert {pod.admin.refusal(call) for call in [*for_owner, Kick(group, owner)]} == {"outranked"}
    assert pod.owner.refusal(SetRole(group, owner, "member")) == "outranked"
    assert pod.owner.refusal(SetRole(group, pod.stranger.key, "owner")) == "no_such_member"
    assert pod.roles() == {"Ana": "owner", "Bea": "admin", "Cy": "member"}
    assert {pod.admin.refusal(call) for call in for_admins} == {None}


def test_members_see_no_invitation_and_strangers_no_group(pod):
    code = pod.code()
    assert [each.code for each in pod.admin.ask(ListGroups())[0].invitations] == [code]
    assert pod.member.ask(ListGroups())[0].invitations == ()
    assert pod.stranger.ask(ListGroups()) == ()
    pod.owner.ask(RenameGroup(pod.id, "New"))
    assert (len(pod.member.heard(GroupsChanged)), pod.stranger.heard(GroupsChanged)) == (1, [])


def test_an_invitation_runs_out_and_a_member_does_not_use_it_up(pod):
    code = pod.code(uses=1)
    assert len(code) == 10
    pod.member.ask(JoinGroup(code))
    assert pod.stranger.ask(JoinGroup(f" {code[:5]}-{code[5:]} ".lower())).role == "member"
    assert pod.club.member("Late").refusal(JoinGroup(code)) == "no_such_invitation"


def test_an_invitation_lasts_seven_days(pod):
    code = pod.code()
    pod.today += 7 * 24 * 3600 - 1
    assert pod.stranger.refusal(JoinGroup(code)) is None
    pod.today = NEW_YEAR + INVITATION_SECONDS
    assert pod.club.member("Late").refusal(JoinGroup(code)) == "no_such_invitation"
    assert pod.owner.ask(ListGroups())[0].invitations == ()


def test_guessing_is_stopped_even_with_a_new_key(pod):
    right, host = JoinGroup(pod.code()), pod.stranger.station.address.host
    for n in range(FREE_GUESSES):
        assert pod.stranger.refusal(JoinGroup(f"{n:010}")) == "no_such_invitation"
    assert pod.stranger.refusal(right) == "too_many_guesses"
    assert pod.club.member("Eve", address=Address(host, 9)).refusal(right) == "too_many_guesses"
    assert pod.club.member("Dee").refusal(right) is None


def test_whoever_is_kicked_needs_a_new_invitation_and_their_own_end(pod):
    earlier, theirs = pod.code(), pod.admin.ask(MakeInvitation(pod.id)).code
    pod.owner.ask(Kick(pod.id, pod.admin.key))
    assert pod.admin.refusal(JoinGroup(earlier)) == "no_such_invitation"
    assert pod.stranger.refusal(JoinGroup(theirs)) == "no_such_invitation"
    assert pod.stranger.refusal(JoinGroup(earlier)) is None
    assert pod.admin.ask(JoinGroup(pod.code())).role == "member"


def test_the_owner_hands_over_before_leaving_and_the_last_to_leave_ends_it(pod):
    assert pod.owner.refusal(LeaveGroup(pod.id)) == "hand_over_first"
    pod.owner.ask(SetRole(pod.id, pod.member.key, "owner"))
    assert pod.roles() == {"Cy": "owner", "Ana": "admin", "Bea": "admin"}
    code = pod.member.ask(MakeInvitation(pod.id)).code
    for who in (pod.owner, pod.admin, pod.member):
        who.ask(LeaveGroup(pod.id))
    assert pod.stranger.refusal(JoinGroup(code)) == "no_such_invitation"
    assert pod.club.server.metrics()["groups"] == 0


def test_the_hundred_and_first_member_is_refused_and_uses_up_nothing(pod):
    code = pod.code(uses=100)
    for n in range(97):
        guest = pod.club.member(f"Guest {n}")
        guest.ask(JoinGroup(code))
        guest.leave()
    assert pod.stranger.refusal(JoinGroup(code)) == "group_full"
    (group,) = pod.owner.ask(ListGroups())
    assert (len(group.members), group.invitations[0].uses) == (100, 3)


def test_groups_names_and_invitations_have_limits(pod):
    assert pod.owner.refusal(CreateGroup("  ")) == "bad_group_name"
    made = [pod.owner.refusal(CreateGroup("More")) for _n in range(messages.MAX_GROUPS_EACH)]
    assert made == [None] * 19 + ["too_many_groups"]
    assert pod.club.server.metrics()["groups"] == 20
    made = [pod.admin.refusal(MakeInvitation(pod.id)) for _n in range(21)]
    assert made == [None] * 20 + ["too_many_invitations"]


def test_a_stranger_cannot_open_list_find_watch_or_join_a_groups_table(pod):
    assert pod.stranger.refusal(OpenTable("estates", group=pod.id)) == "no_such_group"
    ticket = pod.member.ask(OpenTable("estates", group=pod.id))
    pod.member.sit(ticket)
    assert pod.stranger.ask(ListTables()) == ()
    assert pod.stranger.refusal(FindTable(ticket.code)) == "no_such_table"
    for watch in (False, True):
        turned_away = pod.stranger.sit(ticket, watch=watch)
        assert (turned_away.reason, turned_away.mirror.lobby) == ("no_such_table", None)
    (row,) = pod.admin.ask(ListTables())
    assert pod.admin.sit(row.ticket).mirror.seats


def test_a_groups_table_is_not_announced_on_the_servers_network():
    heard = []
    club = Club(announce=lambda _table, advert: heard.append(advert))
    ana = club.member("Ana")
    ana.sit(ana.ask(OpenTable("estates", group=ana.ask(CreateGroup("Pod")).id)))
    listed = ana.ask(OpenTable("estates"))
    assert {advert.id for advert in heard if advert} == {listed.id}


@pytest.mark.parametrize("in_play", [False, True])
def test_a_kick_puts_someone_out_of_the_groups_table(pod, in_play):
    ticket = pod.owner.ask(OpenTable("estates", bots=("easy",), group=pod.id))
    host, guest = pod.owner.sit(ticket), pod.member.sit(ticket)
    if in_play:
        host.send(Start(force=True))
        pod.club.run(3)
        assert guest.mirror.lobby.stage == "playing"
    pod.owner.ask(Kick(pod.id, pod.member.key))
    pod.club.run(3)
    assert (guest.reason, host.reason) == ("expelled", None)
    assert pod.member.sit(ticket).reason == "no_such_table"


def test_disbanding_closes_the_groups_tables(pod):
    guest = pod.member.sit(pod.member.ask(OpenTable("estates", group=pod.id)))
    pod.owner.ask(DisbandGroup(pod.id))
    assert (guest.reason, pod.club.server.tables.all) == ("table_closed", {})
    assert pod.member.ask(ListGroups()) == ()
