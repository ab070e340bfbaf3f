"""What friends and playgroups put on the wire stays as it was released."""

from pathlib import Path

from net import wire
from net.server.friends import messages as friends
from net.server.groups import messages as groups

SAMPLE = Path(__file__).parents[2] / "samples" / "friends-wire-1.txt"
KEY = bytes(range(32))
INVITATION = groups.Invitation("7K2MDX9Q4T", 3, 60)
MESSAGES = [
    friends.ShareFriends((KEY,), (), True),
    friends.ListFriends(),
    friends.FindFriend("7K2MX9QD"),
    friends.Playing("cards"),
    friends.InviteFriend(KEY, "parlour://a", "cards"),
    friends.FriendsChanged(),
    friends.Invited(KEY, "parlour://a", "cards"),
    friends.Roll((friends.Presence(KEY, "playing", "Ana", "cards"),), (friends.Named(KEY, "Bea"),)),
    groups.ListGroups(),
    groups.CreateGroup("Pod"),
    groups.JoinGroup(INVITATION.code),
    groups.RenameGroup("g", "Pod"),
    groups.MakeInvitation("g", 3),
    groups.WithdrawInvitation("g", INVITATION.code),
    groups.SetRole("g", KEY, "admin"),
    groups.Kick("g", KEY),
    groups.LeaveGroup("g"),
    groups.DisbandGroup("g"),
    groups.GroupsChanged(),
    groups.Group("g", "Pod", "owner", (groups.Member(KEY, "Ana", "owner"),), (INVITATION,)),
]


def test_the_first_version_of_each_message_still_reads():
    sample = dict(line.split() for line in SAMPLE.read_text().splitlines())
    kinds = [type(message) for message in MESSAGES]
    assert [wire.decode(bytes.fromhex(sample[kind.__name__]), kind) for kind in kinds] == MESSAGES
