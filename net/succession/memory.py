"""All that a device remembers of a table across a crash: the log, its pledge, and who was there."""

from functools import cached_property
from hashlib import blake2b
from typing import Literal, TypeVar

from msgspec import Struct

from net import wire
from net.keeping import Shelf
from net.link import Entropy, Key
from net.succession.log import Log
from net.succession.messages import Company, Contact, Term
from net.succession.sealing import BOX_BYTES, box_of, is_warrant, lock_of
from net.table.lobby import DeviceKey

T = TypeVar("T")


class Whereabouts(Struct, frozen=True):
    """How to find the table again."""

    company: Company
    host: DeviceKey
    port: int | None
    """This device's own, or None at a table with no network."""
    version: Literal[1] = 1
    """Of all the slots and records on the shelf."""


class Standing(Struct, frozen=True):
    pledged: Term = Term()
    left_under: DeviceKey | None = None


def _read(shelf: Shelf, slot: str, kind: type[T]) -> T | None:
    try:
        return wire.decode(shelf.get(slot) or b"", kind)
    except wire.Nonsense:
        return None


def whereabouts_on(shelf: Shelf) -> Whereabouts | None:
    """None if the shelf holds no table that this version can go back to."""
    return _read(shelf, "whereabouts", Whereabouts)


def proof_of(secret: bytes, prover: Key, asker: Key) -> bytes:
    return blake2b(prover + asker, digest_size=16, key=secret, person=b"parlour peer").digest()


class Memory:
    """Each change is on the shelf before any other device hears of it."""

    def __init__(self, shelf: Shelf, me: Key, entropy: Entropy) -> None:
        self._shelf, self.me, self._entropy = shelf, me, entropy
        self.log = Log(shelf)
        self.whereabouts = whereabouts_on(shelf)
        standing = _read(shelf, "standing", Standing) or Standing()
        self.pledged = max(standing.pledged, self.log.outline.rank[0])
        self.left_under = standing.left_under

    @cached_property
    def private_box(self) -> bytes:
        """What unwraps this device's shares."""
        private = self._shelf.get("box") or b""
        if len(private) != BOX_BYTES:
            private = self._entropy(BOX_BYTES)
            self._shelf.put("box", private)
        return private

    @cached_property
    def box(self) -> bytes:
        return box_of(self.private_box)

    @property
    def key(self) -> bytes | None:
        """The log's key, which only a device that has hosted it keeps."""
        key, roster = self._shelf.get("key"), self.log.roster
        return key if key and roster and lock_of(key) == roster.lock else None

    @property
    def contacts(self) -> tuple[Contact, ...]:
        return self.whereabouts.company.contacts if self.whereabouts else ()

    def contact(self, key: Key) -> Contact | None:
        return next((contact for contact in self.contacts if contact.key == key), None)

    def trusts(self, key: Key) -> bool:
        """Whether that device may have a say in who hosts."""
        return self.log.is_member(key) or self.contact(key) is not None

    def proof(self, prover: Key, asker: Key) -> bytes:
        """What shows that a device was let in to this table, and is of no use to another."""
        assert self.whereabouts is not None
        return proof_of(self.whereabouts.company.secret, prover, asker)

    def accepts_as_host(self, key: Key, warrant: bytes) -> bool:
        """Whether that device has shown that it was elected, or handed the table."""
        assert self.whereabouts is not None
        if (signet := self.whereabouts.company.signet) is None:
            return key == self.whereabouts.host
        return is_warrant(signet, warrant, key)

    def keep_key(self, key: bytes) -> None:
        self._shelf.put("key", key)

    def pledge(self, term: Term) -> None:
        """Never again acknowledge an earlier term."""
        self._stand(max(term, self.pledged), self.left_under)

    def retire(self, under: Key | None) -> None:
        """Leave on purpose under this host; or, with None, count fully again."""
        self._stand(self.pledged, under)

    def locate(self, whereabouts: Whereabouts) -> None:
        if whereabouts != self.whereabouts:
            self.whereabouts = whereabouts
            self._shelf.put("whereabouts", wire.encode(whereabouts))

    def _stand(self, pledged: Term, left_under: Key | None) -> None:
        if (pledged, left_under) != (self.pledged, self.left_under):
            self.pledged, self.left_under = pledged, left_under
            self._shelf.put("standing", wire.encode(Standing(pledged, left_under)))
