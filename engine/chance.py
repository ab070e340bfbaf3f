"""Seeded randomness: the same on every platform, and unpredictable without the seed."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

SEED_BYTES = 32
_ASIDE = 2**63
"""A count of draws that no entry reaches."""


def seed_from_number(number: int) -> bytes:
    """The seed that a `--seed` flag or a test names."""
    return blake2b(str(number).encode(), digest_size=SEED_BYTES).digest()


class Chance(Struct):
    """The draws of one journal entry: a hash of its number and a counter, keyed by the seed."""

    _seed: bytes
    _entry: int
    draws: int = 0

    def __repr__(self) -> str:
        """The seed is a secret, which must not reach a log."""
        return f"<Chance of entry {self._entry}>"

    def below(self, limit: int) -> int:
        """A number from 0 to `limit - 1`. With 128 bits drawn, the bias cannot be measured."""
        message = self._entry.to_bytes(8, "big") + self.draws.to_bytes(8, "big")
        self.draws += 1
        digest = blake2b(message, key=self._seed, digest_size=16).digest()
        return int.from_bytes(digest, "big") % limit

    def aside(self) -> "Chance":
        """Other draws for the same entry, which leave these as they would have been."""
        return Chance(self._seed, self._entry, _ASIDE)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
