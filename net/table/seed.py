"""A match's seed: the host commits to its part, and only then does each guest add one."""

from hashlib import blake2b

from msgspec import Struct

from engine.chance import SEED_BYTES
from net.link import Key


def commitment(host_part: bytes) -> bytes:
    """What binds the host to its part without showing it."""
    return blake2b(host_part, digest_size=SEED_BYTES, person=b"parlour promise").digest()


class Parts(Struct, frozen=True, array_like=True):
    """All that went into a seed."""

    host: bytes
    guests: dict[Key, bytes] = {}

    def seed(self) -> bytes:
        mixed = blake2b(self.host, digest_size=SEED_BYTES, person=b"parlour seed")
        for key in sorted(self.guests):
            mixed.update(self.guests[key])
        return mixed.digest()
