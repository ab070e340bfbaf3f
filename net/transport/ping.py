"""The browser's question to a table, "are you there?", outside any connection.

The answer is exactly as long as the question, so it cannot be used to amplify a flood. Both start
with a zero byte, which no QUIC packet does.
"""

from net.link import TABLE_ID_BYTES, TableId

TOKEN_BYTES = 8
_PING = b"\0parlour?"
_PONG = b"\0parlour!"
PACKET_BYTES = len(_PING) + TABLE_ID_BYTES + TOKEN_BYTES


def ping(table_id: TableId, token: bytes) -> bytes:
    return _PING + table_id + token


def table_in(packet: bytes) -> TableId:
    """The table that this asks for, if it is a ping."""
    return packet[len(_PING) : len(_PING) + TABLE_ID_BYTES]


def answer(packet: bytes, table_id: TableId) -> bytes | None:
    """The reply, if this is a ping for that table."""
    if len(packet) == PACKET_BYTES and packet.startswith(_PING + table_id):
        return _PONG + packet[len(_PING) :]
    return None


def token_in(packet: bytes) -> bytes | None:
    """The token of the ping that this answers, if it is an answer."""
    if len(packet) == PACKET_BYTES and packet.startswith(_PONG):
        return packet[-TOKEN_BYTES:]
    return None
