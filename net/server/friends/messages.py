"""What players say to a server about their friends. The list itself belongs to the profile."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from net.friendship import MAX_FRIENDS, MAX_IGNORED
from net.invite import MAX_TARGET_CHARACTERS
from net.server.messages import Call, Push
from net.server.tables.messages import TableRow
from net.table.lobby import DeviceKey, Name, Word

MAX_ASKING = 50
INVITE_AGAIN_SECONDS = 30

REFUSALS: Mapping[str, str] = {
    "no_such_friend_code": "Nobody with that friend code has been to this server.",
    "too_many_guesses": "Too many wrong codes were tried. Wait a minute.",
    "friend_not_here": "Only a friend who is online, and has added you too, can be invited.",
    "invited_already": "You have just invited them. Give them a moment.",
    "friend_kept_out": "That table is not open to them.",
}

STANDINGS = ("unanswered", "offline", "online", "playing")
"""The liveliest is last."""
Link: TypeAlias = Annotated[str, Meta(max_length=MAX_TARGET_CHARACTERS)]


class Named(Struct, frozen=True, array_like=True):
    key: DeviceKey
    name: Name


class Presence(Struct, frozen=True, array_like=True):
    """Of someone who has not added the asker too, it says only `unanswered`."""

    key: DeviceKey
    standing: Word
    """One of `STANDINGS`. Any that a later server adds is read as `online`."""
    name: Name = ""
    game: Word = ""
    """What they are playing, unless it is at a table that the asker may not know of."""
    table: TableRow | None = None
    """Where, if the asker could also find it in the server's list."""

    def __post_init__(self) -> None:
        if self.standing not in STANDINGS:
            force_setattr(self, "standing", "online")


class Roll(Struct, frozen=True, array_like=True):
    friends: Annotated[tuple[Presence, ...], Meta(max_length=MAX_FRIENDS)] = ()
    asking: Annotated[tuple[Named, ...], Meta(max_length=MAX_ASKING)] = ()
    """Who has added the asker, and is neither added nor ignored in turn."""


class ShareFriends(Call[Roll], tag="friends.share", frozen=True):
    """Replaces what the server knew. It also does what `ListFriends` does."""

    friends: Annotated[tuple[DeviceKey, ...], Meta(max_length=MAX_FRIENDS)]
    ignored: Annotated[tuple[DeviceKey, ...], Meta(max_length=MAX_IGNORED)] = ()
    hidden: bool = False


class ListFriends(Call[Roll], tag="friends.list", frozen=True):
    """After a change, the asker is told `FriendsChanged` once."""


class FindFriend(Call[Named], tag="friends.find", frozen=True):
    code: Word


class Playing(Call[None], tag="friends.playing", frozen=True):
    """The game at which the asker sits on a player's own machine, or nothing."""

    game: Word


class InviteFriend(Call[None], tag="friends.invite", frozen=True):
    to: DeviceKey
    link: Link
    game: Word = ""


class FriendsChanged(Push, tag="friends.changed", frozen=True):
    pass


class Invited(Push, tag="friends.invited", frozen=True):
    by: DeviceKey
    link: Link
    game: Word = ""
