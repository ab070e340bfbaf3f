"""Who would make a better host."""

import pytest

from net.succession.messages import Trip
from net.succession.proposal import propose
from net.table import news


@pytest.mark.parametrize(
    ("relayed", "expected"), [(False, news.Proposal(b"b", 60, 85)), (True, None)]
)
def test_a_relayed_path_counts_one_and_a_half_times(relayed, expected):
    trips = {b"a": [Trip(b"b", 20), Trip(b"c", 85)], b"b": [Trip(b"c", 60, relayed)]}
    assert propose(b"a", [b"a", b"b", b"c"], trips) == expected


def test_nobody_is_proposed_who_cannot_reach_everyone():
    assert propose(b"a", [b"a", b"b", b"c"], {b"a": [Trip(b"b", 5), Trip(b"c", 300)]}) is None
