"""Who a device is: an ed25519 key pair."""

from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from net.link import KEY_BYTES, Key

SIGNATURE_BYTES = 64


class Identity:
    """A private key. Its public half, `key`, is how every table knows this device."""

    def __init__(self, private_key: Ed25519PrivateKey) -> None:
        self.private_key = private_key
        self.key: Key = private_key.public_key().public_bytes_raw()

    @classmethod
    def generate(cls) -> Self:
        return cls(Ed25519PrivateKey.generate())

    @classmethod
    def from_bytes(cls, secret: bytes) -> Self:
        """Restore what `to_bytes` gave. Raises ValueError for anything of another length."""
        if len(secret) != KEY_BYTES:
            raise ValueError(f"a private key is {KEY_BYTES} bytes long, not {len(secret)}")
        return cls(Ed25519PrivateKey.from_private_bytes(secret))

    def to_bytes(self) -> bytes:
        """The secret half: whoever has it can take this player's seats."""
        return self.private_key.private_bytes_raw()

    def sign(self, message: bytes) -> bytes:
        return self.private_key.sign(message)

    def __repr__(self) -> str:
        return f"Identity({self.key.hex()[:8]}…)"


def verify(key: Key, signature: bytes, message: bytes) -> bool:
    """Whether the holder of `key` signed `message`. A malformed key or signature is a no."""
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True
