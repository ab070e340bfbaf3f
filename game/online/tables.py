"""A server's rows as the listings and targets that the rest of the game knows."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.i18n import _
from game.online.connection import Connection
from game.words.manners import masked_tables
from net.discovery.advert import Listing
from net.invite import Invite, Via
from net.manners import NO_FILTER, WordFilter
from net.server.tables.messages import TableRow


def in_order(rows: Iterable[TableRow]) -> list[TableRow]:
    """The player's own, then those with a free seat, then those to watch."""

    def rank(row: TableRow) -> tuple[bool, bool, str, bytes]:
        advert = row.advert
        is_closed = advert.started or advert.players >= advert.seats
        return not row.yours, is_closed, advert.name.casefold(), advert.id

    return sorted(rows, key=rank)


def listing_of(connection: Connection, row: TableRow, words: WordFilter = NO_FILTER) -> Listing:
    advert = replace(row.advert, name=_("Showcase")) if row.kind == "showcase" else row.advert
    listing = Listing(advert, connection.address, connection.latency, (connection.address,))
    return masked_tables((listing,), words)[0]


def target_of(connection: Connection, row: TableRow) -> Listing | Invite:
    """A player's own table is reached through the server, and any other is on it."""
    if (advert := row.advert).key == connection.key:
        return listing_of(connection, row)
    return Invite(
        (), advert.key, advert.id, b"", Via(connection.key, str(connection.server.address))
    )
