"""aioquic, set up for keys instead of certificates and for a party's Wi-Fi.

This is the only module that reaches into aioquic's private state.
"""

import datetime
import ipaddress
import logging
import ssl

from aioquic.buffer import Buffer  # type: ignore[attr-defined]
from aioquic.quic.configuration import SMALLEST_MAX_DATAGRAM_SIZE, QuicConfiguration
from aioquic.quic.congestion.base import K_GRANULARITY, register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection, QuicConnectionState
from aioquic.quic.packet import QuicPacketType, QuicProtocolVersion, pull_quic_header
from aioquic.tls import Epoch
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from net.limits import IDLE_SECONDS, MAX_DATAGRAM_BYTES, MAX_QUEUED_DATAGRAMS
from net.link import Address, Key
from net.transport.identity import Identity

PROTOCOL = "parlour"
CONNECTION_ID_BYTES = 8
LAN_WINDOW_PACKETS = 64
LAN_FIRST_ROUND_TRIP = 0.025
INTERNET_FIRST_ROUND_TRIP = 0.1
LAN_PROBES_PER_BACK_OFF = 4
ACK_SECONDS = 0.01
"""How long an acknowledgement waits for a packet to ride on. QUIC allows 25 ms."""
LAN_ACK_PATIENCE = 1.5 * ACK_SECONDS
"""Beyond a round trip, before a packet is taken for lost."""
BULK_BYTES = 1000
_DATAGRAM_FRAME_OVERHEAD = 3

# Without a handler, aioquic's warnings about bad peers would land on the player's terminal.
logging.getLogger("quic").addHandler(logging.NullHandler())


class _FlooredReno(RenoCongestionControl):
    """On a LAN, loss means weak Wi-Fi, not a crowded path, so slowing right down helps nobody."""

    @property
    def congestion_window(self) -> int:
        return max(self._window, LAN_WINDOW_PACKETS * SMALLEST_MAX_DATAGRAM_SIZE)

    @congestion_window.setter
    def congestion_window(self, size: int) -> None:
        self._window = size


register_congestion_control("floored-reno", _FlooredReno)


class Connection(QuicConnection):
    """A QUIC connection that recovers quickly on a LAN and says how much it is holding."""

    def __init__(
        self, address: Address, host: "Credentials | None" = None, first_id: bytes | None = None
    ) -> None:
        """Prepare to call `address`; or, as `host`, to answer its packet for `first_id`."""
        self._on_lan = ipaddress.ip_address(address.host).is_private and not address.is_relayed
        self._probes = 0
        configuration = QuicConfiguration(
            alpn_protocols=[PROTOCOL],
            certificate=host and host.certificate,
            congestion_control_algorithm="floored-reno" if self._on_lan else "reno",
            connection_id_length=CONNECTION_ID_BYTES,
            idle_timeout=IDLE_SECONDS,
            initial_rtt=LAN_FIRST_ROUND_TRIP if self._on_lan else INTERNET_FIRST_ROUND_TRIP,
            is_client=host is None,
            max_datagram_frame_size=MAX_DATAGRAM_BYTES + _DATAGRAM_FRAME_OVERHEAD,
            migrate_to_preferred_address=False,
            private_key=host and host.private_key,
            supported_versions=[QuicProtocolVersion.VERSION_1],
            # No authority vouches for a player: the caller checks the key itself.
            verify_mode=ssl.CERT_NONE,
        )
        super().__init__(configuration=configuration, original_destination_connection_id=first_id)

    def handle_timer(self, now: float) -> None:
        """Probe several times at each wait before doubling it.

        The wait must still grow, or a round trip that became longer would never be measured.
        """
        back_off = self._loss._pto_count
        super().handle_timer(now)
        if self._on_lan and self._loss._pto_count > back_off:
            self._probes += 1
            if self._probes < LAN_PROBES_PER_BACK_OFF * (back_off + 1):
                self._loss._pto_count = back_off

    def receive_datagram(self, data: bytes, addr: Address, now: float) -> None:
        """Only a small packet that comes in its turn has its acknowledgement held back."""
        space = self._spaces.get(Epoch.ONE_RTT) if self._handshake_confirmed else None
        before = space.largest_received_packet if space else 0
        self._ack_delay = ACK_SECONDS if space else K_GRANULARITY
        super().receive_datagram(data, addr, now)
        if space and (len(data) > BULK_BYTES or space.largest_received_packet != before + 1):
            self._acknowledge_by(now + K_GRANULARITY)
        if self._on_lan:
            self._loss.max_ack_delay = LAN_ACK_PATIENCE
        if self._loss._rtt_min <= K_GRANULARITY:
            # aioquic rounds a shorter trip up to this, and would then count the holding as travel.
            self._loss._rtt_min = 0.0
        self._probes = min(self._probes, LAN_PROBES_PER_BACK_OFF * self._loss._pto_count)

    def send_stream_data(self, stream_id: int, data: bytes, end_stream: bool = False) -> None:
        super().send_stream_data(stream_id, data, end_stream)
        self._acknowledge_by(0.0)

    def send_datagram_frame(self, data: bytes) -> None:
        """Queue a datagram, dropping the stalest if the peer is not keeping up."""
        if len(data) <= (self.get_datagram_frame_capacity() or -1):
            super().send_datagram_frame(data)
            self._acknowledge_by(0.0)
        if len(self._datagrams_pending) > MAX_QUEUED_DATAGRAMS:
            self._datagrams_pending.popleft()

    def _acknowledge_by(self, when: float) -> None:
        space = self._spaces.get(Epoch.ONE_RTT)
        if space and space.ack_at is not None:
            space.ack_at = min(space.ack_at, when)

    @property
    def has_begun(self) -> bool:
        """Whether any packet from the peer has made sense."""
        return self._state is not QuicConnectionState.FIRSTFLIGHT

    @property
    def proven_address(self) -> Address | None:
        """The latest address at which the peer has shown that it receives."""
        proven = (Address(*path.addr) for path in self._network_paths if path.is_validated)
        return next(proven, None)

    @property
    def round_trip(self) -> float:
        return self._loss._rtt_smoothed

    def unacknowledged(self, *, but_for: int | None = None) -> int:
        """How many bytes, on all streams but for one, the peer has yet to confirm."""
        streams = self._streams.values()
        return sum(len(stream.sender._buffer) for stream in streams if stream.stream_id != but_for)


class Credentials:
    """An identity in the form that TLS wants: its key inside a certificate signed by itself."""

    def __init__(self, identity: Identity) -> None:
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, PROTOCOL)])
        self.private_key = identity.private_key
        self.certificate = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=identity.private_key.public_key(),
            serial_number=1,
            not_valid_before=datetime.datetime(2000, 1, 1),
            not_valid_after=datetime.datetime(9999, 12, 31),
        ).sign(identity.private_key, None)


def key_in(certificates: list[x509.Certificate]) -> Key | None:
    """The ed25519 key that the host proved in the handshake."""
    key = certificates[0].public_key() if certificates else None
    return key.public_bytes_raw() if isinstance(key, Ed25519PublicKey) else None


def destination(packet: bytes) -> tuple[bytes, bool] | None:
    """A packet's connection id and whether it could start a connection; None if it is not QUIC."""
    try:
        header = pull_quic_header(Buffer(data=packet), host_cid_length=CONNECTION_ID_BYTES)
    except ValueError:
        return None
    is_first = (
        header.packet_type is QuicPacketType.INITIAL
        and header.version == QuicProtocolVersion.VERSION_1
        and len(packet) >= SMALLEST_MAX_DATAGRAM_SIZE
    )
    return header.destination_cid, is_first
