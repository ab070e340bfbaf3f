from collections import Counter

from engine.chance import Chance, seed_from_number


def test_draws_are_the_same_on_every_platform():
    chance = Chance(seed_from_number(1), 7)
    assert [chance.below(1000) for _ in range(4)] == [580, 469, 6, 685]


def test_every_order_of_a_shuffle_is_about_as_likely():
    orders = Counter(tuple(Chance(b"seed", entry).shuffled("abc")) for entry in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
