"""The cryptography: records sealed with a match's key, and that key split among the members.

The key also unwraps the table's signet: a key pair with which a host shows that it was elected or
handed the table. So a finished match reveals only its reading key, which is made from the key.
"""

from collections.abc import Mapping
from hashlib import blake2b

from Cryptodome.Protocol.SecretSharing import Shamir
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM, AESGCMSIV

from net import wire
from net.limits import SMALLEST_SEALED_BYTES
from net.link import Entropy, Key
from net.succession.messages import Member, Roster, Term
from net.succession.quorum import majority
from net.transport.identity import Identity, verify

MATCH_KEY_BYTES = 16
BOX_BYTES = 32
_NONCE_BYTES = 12
_END = b"\x80"
_WARRANT_LABEL = b"parlour host, version 1\0"


class Unreadable(ValueError):
    """A record or share that this key does not open."""


def lock_of(key: bytes) -> bytes:
    return _derived(key, b"parlour lock")


def reading_key(key: bytes) -> bytes:
    """What seals and opens the records."""
    return _derived(key, b"parlour read")


def signet_in(roster: Roster, key: bytes) -> Identity:
    try:
        return Identity.from_bytes(_casket(key).decrypt(bytes(_NONCE_BYTES), roster.signet, None))
    except (InvalidTag, ValueError):
        raise Unreadable("the signet") from None


def warrant(signet: Identity, host: Key) -> bytes:
    """A link proves its device's key, so this is of no use to any other."""
    return signet.sign(_WARRANT_LABEL + host)


def is_warrant(signet: Key, signature: bytes, host: Key) -> bool:
    return verify(signet, signature, _WARRANT_LABEL + host)


def seal(reading: bytes, term: Term, index: int, plain: bytes) -> bytes:
    """Pad to a power of two and encrypt. The result opens only at this place in the log."""
    size = max(SMALLEST_SEALED_BYTES, 1 << len(plain).bit_length())
    padded = (plain + _END).ljust(size, b"\0")
    return AESGCMSIV(reading).encrypt(_nonce(term, index), padded, None)


def unseal(reading: bytes, term: Term, index: int, body: bytes) -> bytes:
    try:
        return AESGCMSIV(reading).decrypt(_nonce(term, index), body, None).rstrip(b"\0")[:-1]
    except InvalidTag:
        raise Unreadable(f"record {index}") from None


def box_of(private: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw()


def is_box(box: bytes) -> bool:
    """Whether a share can be wrapped for it. A few values are no key at all."""
    try:
        _wrapper(bytes(BOX_BYTES), box)
    except ValueError:
        return False
    return True


def deal(
    key: bytes,
    signet: Identity,
    boxes: Mapping[Key, bytes],
    first: int,
    before: tuple[Key, ...],
    entropy: Entropy,
) -> Roster:
    """Split the key so that any majority opens it, and wrap each share for its owner alone.

    Shares ride in the log, since a record can be committed before a majority has heard of it.
    """
    dealer = entropy(BOX_BYTES)
    shares = Shamir.split(majority(len(boxes)), len(boxes), key, ssss=False)
    members = tuple(
        Member(owner, box, _wrapper(dealer, box).encrypt(bytes(_NONCE_BYTES), share, None))
        for (owner, box), (_, share) in zip(boxes.items(), shares, strict=True)
    )
    wrapped = _casket(key).encrypt(bytes(_NONCE_BYTES), signet.to_bytes(), None)
    return Roster(first, lock_of(key), box_of(dealer), members, wrapped, before)


def unwrap(private: bytes, dealer: bytes, share: bytes) -> bytes | None:
    """A member's own share, or None if it was wrapped for another."""
    try:
        return _wrapper(private, dealer).decrypt(bytes(_NONCE_BYTES), share, None)
    except (InvalidTag, ValueError):
        return None


def combine(roster: Roster, shares: Mapping[Key, bytes]) -> bytes | None:
    """The key, if these members' shares give it."""
    numbered = [(n, shares[m.key]) for n, m in enumerate(roster.members, 1) if m.key in shares]
    key = Shamir.combine(numbered, ssss=False)
    return key if lock_of(key) == roster.lock else None


def _derived(key: bytes, purpose: bytes) -> bytes:
    return blake2b(key, digest_size=MATCH_KEY_BYTES, person=purpose).digest()


def _casket(key: bytes) -> AESGCMSIV:
    """A cipher that only ever wraps one value."""
    return AESGCMSIV(_derived(key, b"parlour signet"))


def _nonce(term: Term, index: int) -> bytes:
    return blake2b(wire.encode((term, index)), digest_size=_NONCE_BYTES).digest()


def _wrapper(private: bytes, public: bytes) -> AESGCM:
    """A cipher that is used once, as each deal has a dealer's key of its own."""
    theirs = X25519PublicKey.from_public_bytes(public)
    shared = X25519PrivateKey.from_private_bytes(private).exchange(theirs)
    return AESGCM(blake2b(shared, digest_size=32, person=b"parlour share").digest())
