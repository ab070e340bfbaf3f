"""A few of the soak's evenings, and proof that it would notice a broken succession."""

import re

import pytest

from net.host.audience import Audience
from net.host.reception import Reception
from net.succession import election, quorum
from net.succession.leader import Leader
from tools.soak.__main__ import failure_of, main
from tools.soak.evening import WEATHERS, Evening

SEEDS_SEARCHED = 300
CARD_EVENINGS = (18, 19, 21)
"""Of crashes, of cuts and of both. These take far longer than evenings of Estates."""
RARE_EVENINGS = (
    403,  # A guest canvasses the host anew while its hello is held up on its last canvass's link.
    565,  # A host tries to start a rematch without the members that its log needs.
    642,  # A voter left under a host who is no longer a member.
)


@pytest.mark.parametrize("seed", [*range(3 * len(WEATHERS)), *CARD_EVENINGS, *RARE_EVENINGS])
def test_every_promise_is_kept_through_a_bad_evening(seed):
    assert failure_of(seed) is None


def test_one_seed_repeats_an_evening():
    evenings = Evening(2), Evening(2)
    for evening in evenings:
        evening.play()
    assert evenings[0].diary == evenings[1].diary
    assert evenings[0].watch.stories[1].packed == evenings[1].watch.stories[1].packed


def commit_with_one_copy_too_few(patch):
    patch.setattr(quorum, "copies", lambda members: max(1, members - quorum.majority(members)))


def elect_without_a_majority(patch):
    patch.setattr(quorum, "can_elect", lambda groups, voters: True)


def keep_the_candidates_own_log(patch):
    pledge = election._pledge

    def choose(attempt):
        voters = {key: each.left_under for key, each in attempt._pledges.items()}
        if quorum.can_elect(pledge(attempt._memory).groups, voters):
            attempt.source = attempt._memory.me

    patch.setattr(election._Attempt, "_choose_log", choose)


def count_a_leavers_pledge_alone(patch):
    can_elect = quorum.can_elect
    patch.setattr(
        quorum, "can_elect", lambda groups, voters: can_elect(groups, dict.fromkeys(voters))
    )


def show_before_the_commit(patch):
    patch.setattr(Audience, "_hold", lambda self, to, data: self._held.append((0, to.link, data)))


def forget_which_commands_were_handled(patch):
    welcome = Reception._welcome

    def forgetful(self, caller, heard, now):
        welcome(self, caller, heard, now)
        caller.handled = 0

    patch.setattr(Reception, "_welcome", forgetful)


def reveal_the_key_early(patch):
    patch.setattr(Leader, "may_reveal", True)


def show_everyone_the_first_seats_secrets(patch):
    entry = Audience._entry
    patch.setattr(
        Audience,
        "_entry",
        lambda self, match, _, recent: entry(self, match, frozenset({0}), recent),
    )


# What the soak must say, and a seed from which the search is short.
PLANTED = {
    commit_with_one_copy_too_few: ("has lost|two hosts", 7),
    elect_without_a_majority: ("two hosts play on", 54),
    keep_the_candidates_own_log: ("has lost", 10),
    count_a_leavers_pledge_alone: ("has lost|two hosts", 50),
    show_before_the_commit: ("before its commit", 0),
    forget_which_commands_were_handled: ("doubled|applied twice", 39),
    reveal_the_key_early: ("the key, before the end", 0),
    show_everyone_the_first_seats_secrets: ("as its viewer may see it", 0),
}


@pytest.mark.parametrize("plant", PLANTED)
def test_a_planted_bug_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    words, first = PLANTED[plant]
    failures = map(failure_of, range(first, first + SEEDS_SEARCHED))
    assert any(re.search(words, failure or "") for failure in failures)


def test_a_failure_names_the_command_that_repeats_it(monkeypatch, capsys):
    reveal_the_key_early(monkeypatch)
    assert main(["--first", "7", "--seeds", "2"]) == 1
    assert "python -m tools.soak --first 8 --seeds 1" in capsys.readouterr().out
    assert main(["--first", "8", "--seeds", "1"]) == 1
    assert "Ann hosts" in capsys.readouterr().out
