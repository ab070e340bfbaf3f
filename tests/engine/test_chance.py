from collections import Counter

from engine.chance import Chance, seed_from_number
from engine.estates.game import ESTATES
from engine.match import Match
from tests.support.estates_bots import content


def test_draws_are_the_same_on_every_platform():
    chance = Chance(seed_from_number(1), 7)
    assert [chance.below(1000) for _ in range(4)] == [580, 469, 6, 685]


def test_every_order_of_a_shuffle_is_about_as_likely():
    orders = Counter(tuple(Chance(b"seed", entry).shuffled("abc")) for entry in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_chance_does_not_show_its_seed():
    assert repr(Chance(b"secret", 7)) == "<Chance of entry 7>"


def test_a_new_hosts_empty_entry_passes_over_no_roll():
    steady, upset = (Match(ESTATES, content(), 3, bytes(32)) for _ in range(2))
    steady.start()
    upset.start()
    for _ in range(40):
        upset.skip()
        heir, upset = upset, Match(ESTATES, content(), 3, bytes(32))
        for entry in heir.entries:
            upset.restore(entry)
        seat = ESTATES.waiting(steady.state)[0]
        command = ESTATES.fallback(steady.state, seat)
        assert upset.play(seat, command).events == steady.play(seat, command).events
