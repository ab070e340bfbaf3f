"""Who is enough. Any set that can commit shares a device with any set that can elect."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from net.link import Key

Groups: TypeAlias = Sequence[Sequence[Key]]
"""The members and, while a change is unsettled, the former members. Each group must agree."""


def majority(members: int) -> int:
    return members // 2 + 1


def copies(members: int) -> int:
    """How many members must store a record: the host and N - M guests."""
    return members - majority(members) + 1


def safe_end(groups: Groups, stored: Mapping[Key, int]) -> int:
    """How much of the log enough members have."""
    return min(
        sorted((stored.get(key, 0) for key in group), reverse=True)[copies(len(group)) - 1]
        for group in groups
    )


def can_commit(groups: Groups, present: Collection[Key]) -> bool:
    return all(sum(key in present for key in group) >= copies(len(group)) for group in groups)


def can_elect(groups: Groups, voters: Mapping[Key, Key | None]) -> bool:
    """`voters` gives the host, if any, under which each one left on purpose.

    That host counted the leaver as storing everything, so the leaver counts only beside it.
    """
    counted = dict(voters)
    while lone := [key for key, host in counted.items() if host and host not in counted]:
        for key in lone:
            del counted[key]
    return all(sum(key in counted for key in group) >= majority(len(group)) for group in groups)
