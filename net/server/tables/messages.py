"""What players ask about hosted tables. They sit at one over a link of its own, as at any table."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from net.discovery.advert import Advert
from net.invite import Invite
from net.limits import MAX_PASSWORD_BYTES, MAX_PLAYERS
from net.link import SECRET_BYTES, Address, Key
from net.server.messages import Call, Push
from net.succession.messages import Id
from net.table.lobby import Line, Name, Settings, Word

REFUSALS: Mapping[str, str] = {
    "no_such_table": "No table on this server has that code.",
    "no_such_game": "This server does not host that game.",
    "no_such_mod": "This server does not have that mod.",
    "no_such_group": "You are not in that playgroup.",
    "bad_table": "A table cannot be opened with those settings.",
    "rude_title": "The word filter does not allow that name for a table.",
    "server_full": "This server has no room for another table.",
    "too_many_tables": "You have too many tables open on this server.",
}


class Ticket(Struct, frozen=True, array_like=True):
    """The way to a table. A `secret` of zeros stands in for no password."""

    id: Id
    code: Word
    secret: Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)] = bytes(
        SECRET_BYTES
    )

    def invite(self, address: Address, server: Key) -> Invite:
        return Invite((address,), server, self.id, self.secret)


class TableRow(Struct, frozen=True, array_like=True):
    advert: Advert
    kind: Word = ""
    """Such as `ranked` or `showcase`. A player's table has none."""
    group: Word = ""
    private: bool = False
    yours: bool = False
    """Whether the asker has a seat there."""

    @property
    def ticket(self) -> Ticket:
        return Ticket(self.advert.id, self.advert.code)


class ModRow(Struct, frozen=True, array_like=True):
    id: Word
    name: Line
    description: Line = ""


class GameRow(Struct, frozen=True, array_like=True):
    """A game that the server hosts, with the operator's defaults and the mods to pick from."""

    game: Word
    defaults: Settings
    mods: tuple[ModRow, ...]


class ListGames(Call[tuple[GameRow, ...]], tag="tables.games", frozen=True):
    pass


class ListTables(Call[tuple[TableRow, ...]], tag="tables.list", frozen=True):
    """After a change, the asker is told `TablesChanged` once."""


class FindTable(Call[TableRow], tag="tables.find", frozen=True):
    code: Word


class OpenTable(Call[Ticket], tag="tables.open", frozen=True):
    """The asker gets the lobby's powers."""

    game: Word
    settings: Settings | None = None
    """None takes the operator's defaults."""
    bots: Annotated[tuple[Word, ...], Meta(max_length=MAX_PLAYERS)] = ()
    password: Annotated[str, Meta(max_length=MAX_PASSWORD_BYTES)] = ""
    private: bool = False
    """Unlisted, and only for those who have its invite."""
    group: Name = ""
    """The playgroup whose members alone may see it and come in."""


class TablesChanged(Push, tag="tables.changed", frozen=True):
    pass
