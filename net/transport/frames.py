"""Frames on a QUIC stream: one byte of kind, three of length, then the payload."""

from enum import IntEnum

from net.link import CloseReason

_HEADER_BYTES = 4
MAX_FRAME_BYTES = 2**24 - 1


class Kind(IntEnum):
    """What a frame holds. The first three, in order, open a link."""

    CHALLENGE = 1
    PROOF = 2
    WELCOME = 3
    MESSAGE = 4
    FILE = 5
    GOODBYE = 6


class Violation(Exception):
    """The peer broke a rule of the link."""

    def __init__(self, reason: CloseReason) -> None:
        super().__init__(reason)
        self.reason = reason


def frame(kind: Kind, payload: bytes = b"") -> bytes:
    if len(payload) > MAX_FRAME_BYTES:
        raise ValueError(f"a frame holds {MAX_FRAME_BYTES} bytes at most, not {len(payload)}")
    return bytes([kind]) + len(payload).to_bytes(_HEADER_BYTES - 1) + payload


class FrameReader:
    """Cuts a stream's bytes into frames."""

    def __init__(self) -> None:
        self.buffer = bytearray()

    def check(self, allowed: dict[Kind, int]) -> int | None:
        """Where the next frame ends, given the kinds expected and their largest sizes.

        A frame is judged by its header, so an oversized one is refused before it has arrived.
        """
        if len(self.buffer) < _HEADER_BYTES:
            return None
        if self.buffer[0] not in allowed:
            raise Violation(CloseReason.NONSENSE)
        size = int.from_bytes(self.buffer[1:_HEADER_BYTES])
        if size > allowed[Kind(self.buffer[0])]:
            raise Violation(CloseReason.TOO_LARGE)
        return _HEADER_BYTES + size

    def next_frame(self, allowed: dict[Kind, int]) -> tuple[Kind, bytes] | None:
        """Take the next frame, if all of it is here."""
        end = self.check(allowed)
        if end is None or len(self.buffer) < end:
            return None
        kind, payload = Kind(self.buffer[0]), bytes(self.buffer[_HEADER_BYTES:end])
        del self.buffer[:end]
        return kind, payload
