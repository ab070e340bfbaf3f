"""The arithmetic that lets no two hosts play on."""

import pytest

from net.succession import quorum


@pytest.mark.parametrize("members", range(1, 12))
def test_whoever_can_commit_meets_whoever_can_elect(members):
    assert quorum.copies(members) + quorum.majority(members) == members + 1


def test_a_leavers_pledge_counts_only_beside_its_hosts():
    group = [[b"host", b"left", b"other"]]
    assert not quorum.can_elect(group, {b"left": b"host", b"other": None})
    assert quorum.can_elect(group, {b"left": b"host", b"host": None})
