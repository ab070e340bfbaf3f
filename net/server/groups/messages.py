"""What players ask about playgroups. To anyone outside one, it does not exist."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from net.server.messages import Call, Push
from net.table.lobby import Count, DeviceKey, Name, Word

MAX_MEMBERS = 100
MAX_GROUPS_EACH = 20
MAX_INVITATIONS = 20
INVITATION_CHARACTERS = 10
INVITATION_DAYS = 7
USUAL_USES = 10

REFUSALS: Mapping[str, str] = {
    "bad_group_name": "A playgroup needs a name that the word filter allows.",
    "too_many_groups": "You can be in 20 playgroups on one server. Leave one first.",
    "group_full": "That playgroup has 100 members, and room for no more.",
    "no_such_invitation": "That invitation is wrong, has expired or has run out.",
    "too_many_invitations": "A playgroup can have 20 open invitations. Withdraw one first.",
    "no_such_member": "They are not in this playgroup.",
    "outranked": "Your role in this playgroup does not allow that.",
    "hand_over_first": "Hand the playgroup over to another member before you leave it.",
}

Role: TypeAlias = Literal["owner", "admin", "member"]
RANKS: Mapping[str, int] = {"member": 0, "admin": 1, "owner": 2}


def _read_role(holder: "Member | Group") -> None:
    """A role that a later server adds is taken for the least."""
    if holder.role not in RANKS:
        force_setattr(holder, "role", "member")


class Member(Struct, frozen=True, array_like=True):
    key: DeviceKey
    name: Name
    role: Word

    def __post_init__(self) -> None:
        _read_role(self)


class Invitation(Struct, frozen=True, array_like=True):
    code: Word
    uses: Count
    """How many more people it lets in."""
    seconds: Count
    """How much longer it lasts."""


class Group(Struct, frozen=True, array_like=True):
    """A playgroup as one member sees it. Only its owner and admins see the invitations."""

    id: Name
    name: Name
    role: Word
    members: Annotated[tuple[Member, ...], Meta(max_length=MAX_MEMBERS)]
    invitations: Annotated[tuple[Invitation, ...], Meta(max_length=MAX_INVITATIONS)] = ()

    def __post_init__(self) -> None:
        _read_role(self)


class ListGroups(Call[tuple[Group, ...]], tag="groups.list", frozen=True):
    """After a change, the asker is told `GroupsChanged` once."""


class CreateGroup(Call[Group], tag="groups.create", frozen=True):
    name: Name


class JoinGroup(Call[Group], tag="groups.join", frozen=True):
    code: Word


class RenameGroup(Call[None], tag="groups.rename", frozen=True):
    group: Name
    name: Name


class MakeInvitation(Call[Invitation], tag="groups.invite", frozen=True):
    group: Name
    uses: Annotated[int, Meta(ge=1, le=MAX_MEMBERS)] = USUAL_USES


class WithdrawInvitation(Call[None], tag="groups.withdraw", frozen=True):
    group: Name
    code: Word


class SetRole(Call[None], tag="groups.role", frozen=True):
    """For the owner. Giving `owner` hands the group over, and leaves the giver an admin."""

    group: Name
    key: DeviceKey
    role: Role


class Kick(Call[None], tag="groups.kick", frozen=True):
    """Only an invitation made afterwards lets them back in."""

    group: Name
    key: DeviceKey


class LeaveGroup(Call[None], tag="groups.leave", frozen=True):
    """The last to leave ends the group."""

    group: Name


class DisbandGroup(Call[None], tag="groups.disband", frozen=True):
    group: Name


class GroupsChanged(Push, tag="groups.changed", frozen=True):
    pass
