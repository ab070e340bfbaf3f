"""One QUIC connection, from the handshake through the proof of keys to the goodbye.

TLS proves the key of the device that was called. That device then sends a challenge, and the
caller signs it together with the key that it saw, so a proof is worthless at any other table.
"""

import logging
import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from aioquic.quic import events
from aioquic.quic.packet import QuicErrorCode

from net import limits
from net.link import (
    KEY_BYTES,
    Address,
    Closed,
    CloseReason,
    DatagramReceived,
    FileReceived,
    Key,
    LinkEvent,
    LinkId,
    Opened,
    Received,
)
from net.transport.frames import FrameReader, Kind, Violation, frame
from net.transport.identity import SIGNATURE_BYTES, Identity, verify
from net.transport.quic import Connection, key_in

PROOF_LABEL = b"parlour guest key, version 1\0"
NONCE_BYTES = 32
MAIN_STREAM = 1  # The first two-way stream that the called side opens.
_MAX_REASON_BYTES = 4 * limits.MAX_REASON_CHARACTERS

log = logging.getLogger(__name__)


class Stage(Enum):
    HANDSHAKE = auto()
    AWAITING_CHALLENGE = auto()
    AWAITING_PROOF = auto()
    AWAITING_WELCOME = auto()
    OPEN = auto()
    LEAVING = auto()
    ENDED = auto()


_EXPECTED = {
    Stage.AWAITING_CHALLENGE: {Kind.CHALLENGE: NONCE_BYTES},
    Stage.AWAITING_PROOF: {Kind.PROOF: KEY_BYTES + SIGNATURE_BYTES},
    Stage.AWAITING_WELCOME: {Kind.WELCOME: 0},
}


@dataclass(frozen=True, slots=True)
class Answered:
    """The right device answered at this address, so the call needs no other."""

    link: LinkId


class Peer:
    """The far end of one connection. What arrived is read only as events are asked for."""

    def __init__(
        self,
        link: LinkId,
        quic: Connection,
        identity: Identity,
        address: Address,
        now: float,
        pinned: Key | None = None,
    ) -> None:
        self.link = link
        self.quic = quic
        self.first_address = address
        self.inbound = not quic.configuration.is_client
        self.stage = Stage.HANDSHAKE
        self.was_opened = False
        self.connection_ids = {quic.host_cid}
        self.frame_limit = limits.MAX_HELLO_BYTES if self.inbound else limits.MAX_VIEW_BYTES
        self.file_limit = 0 if self.inbound else limits.MAX_FILE_BYTES
        self.timer: float | None = None
        self.heard_at = now
        self._identity = identity
        self._key = pinned or b""
        self._nonce = os.urandom(NONCE_BYTES)
        self._frames = FrameReader()
        self._files: dict[int, FrameReader] = {}
        self._ended_files: deque[int] = deque()
        self._outbox: deque[LinkEvent | Answered] = deque()
        self._queued_at_most = 0
        self._goodbye: bytes | None = None
        self._reason = ""
        self._left_at: float | None = None
        self._least_unacknowledged = limits.MAX_QUEUED_BYTES
        self._deadline = now + (limits.PROOF_SECONDS if self.inbound else limits.CONNECT_SECONDS)

    @property
    def address(self) -> Address:
        return self.quic.proven_address or self.first_address

    # Driving

    def receive(self, packet: bytes, source: Address, now: float) -> None:
        # A host with two addresses on one network may answer from the one that was not called.
        address = source if self.inbound else self.first_address
        self._guarded(lambda: self.quic.receive_datagram(packet, address, now))
        self.heard_at = now
        if self.stage is Stage.OPEN:
            self._deadline = now + limits.KEEP_ALIVE_SECONDS

    def handle_timer(self, now: float) -> None:
        self._guarded(lambda: self.quic.handle_timer(now))
        if now < self._deadline:
            return
        if self.stage is Stage.OPEN:
            self.quic.send_ping(0)
            self._deadline = now + limits.KEEP_ALIVE_SECONDS
        elif self.stage is not Stage.LEAVING:
            self.abort(CloseReason.NO_ANSWER)

    def flush(self, now: float) -> list[tuple[bytes, Address]]:
        """The packets to send. It also sets `timer`."""
        if self.stage is Stage.LEAVING:
            self._linger(now)
        elif self.stage is Stage.OPEN:
            self._deadline = min(self._deadline, now + limits.KEEP_ALIVE_SECONDS)
        packets: list[tuple[bytes, Address]] = []
        self._guarded(lambda: packets.extend(self.quic.datagrams_to_send(now)))
        timer = self.quic.get_timer()
        self.timer = self._deadline if timer is None else min(timer, self._deadline)
        return packets

    def next_event(self) -> LinkEvent | Answered | None:
        try:
            while not self._outbox and self._read():
                pass
        except Violation as violation:
            self._refuse(violation.reason)
        return self._outbox.popleft() if self._outbox else None

    @property
    def has_events(self) -> bool:
        return bool(self._outbox)

    def _guarded(self, step: Callable[[], None]) -> None:
        """Whatever a stranger's packets make the library raise costs only this connection."""
        try:
            step()
        except Exception:
            log.info("dropped the connection to %s", self.first_address, exc_info=True)
            self.abort(CloseReason.NONSENSE)

    # Sending

    def send(self, kind: Kind, payload: bytes = b"") -> None:
        data = frame(kind, payload)
        self._queued_at_most += len(data)
        if self._queued_at_most > limits.MAX_QUEUED_BYTES:
            self._queued_at_most = self.quic.unacknowledged() + len(data)
        if self._queued_at_most > limits.MAX_QUEUED_BYTES:
            self.abort(CloseReason.TOO_SLOW)
        elif kind is Kind.FILE:
            stream = self.quic.get_next_available_stream_id(is_unidirectional=True)
            self.quic.send_stream_data(stream, data, end_stream=True)
        elif self.quic.can_send_stream_data(MAIN_STREAM):
            self.quic.send_stream_data(MAIN_STREAM, data)
        else:
            self.abort(CloseReason.NONSENSE)

    def leave(self, reason: str) -> None:
        """Deliver what is queued, say why, and hang up."""
        self._reason = _tidy(reason)
        if self.stage is Stage.OPEN:
            self.stage = Stage.LEAVING
            self._goodbye = self._reason.encode()
        elif self.stage is not Stage.LEAVING:
            self._hang_up(self._reason)

    def abort(self, reason: str) -> None:
        """Hang up at once, and report it."""
        if self.stage not in (Stage.LEAVING, Stage.ENDED):
            self._outbox.append(Closed(self.link, reason))
        self._hang_up(reason)

    def _refuse(self, reason: CloseReason) -> None:
        self._outbox.append(Closed(self.link, reason))
        self.leave(reason)

    def _hang_up(self, reason: str) -> None:
        self.stage = Stage.ENDED
        self.quic.close(QuicErrorCode.NO_ERROR, reason_phrase=reason)

    def _linger(self, now: float) -> None:
        """Stay for as long as the peer keeps confirming what is left, within reason."""
        # Files keep no order with frames, so the goodbye waits until they are in.
        if self._goodbye is not None and not self.quic.unacknowledged(but_for=MAIN_STREAM):
            self.send(Kind.GOODBYE, self._goodbye)
            self._goodbye = None
        if self._left_at is None:
            self._left_at = now
        left = self.quic.unacknowledged()
        if left < self._least_unacknowledged:
            self._least_unacknowledged = left
            self._deadline = min(now + limits.LINGER_SECONDS, self._left_at + limits.IDLE_SECONDS)
        if not left or now >= self._deadline or self.quic.is_closing():
            self._hang_up(self._reason)

    # Reading

    def _read(self) -> bool:
        """Take one step through what has arrived. False when there is nothing left."""
        if self.stage is Stage.ENDED:
            return False
        if self.stage is Stage.OPEN and self._ended_files:
            self._on_file_end(self._files.pop(self._ended_files.popleft()))
        elif (allowed := self._allowed()) and (found := self._frames.next_frame(allowed)):
            self._on_frame(*found)
        elif event := self.quic.next_event():
            self._on_quic(event)
        else:
            return False
        return True

    def _allowed(self) -> dict[Kind, int] | None:
        if self.stage is Stage.OPEN:
            return {Kind.MESSAGE: self.frame_limit, Kind.GOODBYE: _MAX_REASON_BYTES}
        return _EXPECTED.get(self.stage)

    def _on_quic(self, event: events.QuicEvent) -> None:
        match event:
            case events.ConnectionIdIssued():
                self.connection_ids.add(event.connection_id)
            case events.ConnectionIdRetired():
                self.connection_ids.discard(event.connection_id)
            case events.ConnectionTerminated():
                self.abort(self._why(event))
            case _ if self.stage is Stage.LEAVING:
                pass
            case events.HandshakeCompleted():
                self._on_handshake(event)
            case events.StreamDataReceived() if event.stream_id == MAIN_STREAM:
                self._frames.buffer += event.data
            case events.StreamDataReceived():
                self._on_file_data(event)
            case events.DatagramFrameReceived() if self.stage is Stage.OPEN:
                self._outbox.append(DatagramReceived(self.link, event.data))
            case events.StreamReset() | events.StopSendingReceived():
                raise Violation(CloseReason.NONSENSE)

    def _why(self, event: events.ConnectionTerminated) -> str:
        if not self.was_opened:
            return CloseReason.NO_ANSWER
        on_purpose = event.frame_type is None and event.error_code == QuicErrorCode.NO_ERROR
        return _tidy(event.reason_phrase) if on_purpose else CloseReason.LOST

    def _on_handshake(self, event: events.HandshakeCompleted) -> None:
        if self.inbound:
            self.stage = Stage.AWAITING_PROOF
            self.send(Kind.CHALLENGE, self._nonce)
            return
        key = key_in(event.peer_certificates)
        if key is None or self._key not in (b"", key):
            raise Violation(CloseReason.WRONG_KEY)
        self._key = key
        self.stage = Stage.AWAITING_CHALLENGE

    def _on_frame(self, kind: Kind, payload: bytes) -> None:
        match kind:
            case Kind.MESSAGE:
                self._outbox.append(Received(self.link, payload))
            case Kind.CHALLENGE:
                self.stage = Stage.AWAITING_WELCOME
                self._outbox.append(Answered(self.link))
                signature = self._identity.sign(PROOF_LABEL + self._key + payload)
                self.send(Kind.PROOF, self._identity.key + signature)
            case Kind.PROOF:
                self._key, signature = payload[:KEY_BYTES], payload[KEY_BYTES:]
                if not verify(self._key, signature, PROOF_LABEL + self._identity.key + self._nonce):
                    raise Violation(CloseReason.WRONG_KEY)
                self._open()
                self.send(Kind.WELCOME)
            case Kind.WELCOME:
                self._open()
            case Kind.GOODBYE:
                self.abort(_tidy(payload.decode(errors="replace")))

    def _open(self) -> None:
        self.stage = Stage.OPEN
        self.was_opened = True
        self._outbox.append(Opened(self.link, self._key, self.address, self.inbound))

    def _on_file_data(self, event: events.StreamDataReceived) -> None:
        is_one_way = event.stream_id & 2
        if not is_one_way:
            raise Violation(CloseReason.NONSENSE)
        reader = self._files.setdefault(event.stream_id, FrameReader())
        reader.buffer += event.data
        arriving = sum(len(file.buffer) for file in self._files.values())
        if not self.file_limit or arriving > limits.MAX_QUEUED_BYTES:
            raise Violation(CloseReason.TOO_LARGE)
        end = reader.check({Kind.FILE: self.file_limit})
        if end is not None and len(reader.buffer) > end:
            raise Violation(CloseReason.NONSENSE)
        # A file can overtake the welcome, so it waits its turn.
        if event.end_stream and event.stream_id not in self._ended_files:
            self._ended_files.append(event.stream_id)

    def _on_file_end(self, reader: FrameReader) -> None:
        found = reader.next_frame({Kind.FILE: self.file_limit})
        if found is None:
            raise Violation(CloseReason.NONSENSE)
        self._outbox.append(FileReceived(self.link, found[1]))


def _tidy(reason: str) -> str:
    """A reason may be shown to a player, so it is short and cannot steer a terminal."""
    return "".join(c for c in reason[: limits.MAX_REASON_CHARACTERS] if c.isprintable())
