"""What a device says to a server from its table's own socket, so that the server sees that port."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from net.discovery.advert import Advert
from net.limits import MAX_PEOPLE
from net.server.messages import Call, Push
from net.succession.messages import Id
from net.table.lobby import DeviceKey
from net.transport.circuits import TOKEN_BYTES
from net.wire import Places

SERVICE = "rendezvous"
HOME_KIND = "home"
"""The `kind` of a player's own table in the server's list."""

REFUSALS: Mapping[str, str] = {
    "not_registered": "The server does not know that table. Its host may have left.",
    "not_a_member": "Only those at a table can reach its players.",
    "bad_advert": "The server cannot list that table.",
}

Token: TypeAlias = Annotated[bytes, Meta(min_length=TOKEN_BYTES, max_length=TOKEN_BYTES)]


class Attend(Call[None], tag="rendezvous.attend", frozen=True):
    """This link is at a table, or on its way there. It replaces whatever the link said before."""

    table: Id
    people: Annotated[tuple[DeviceKey, ...], Meta(max_length=MAX_PEOPLE)] = ()
    """Whoever this device knows to be at the table."""
    places: Places = ()
    """Its addresses at home, for those behind the same router."""
    advert: Advert | None = None
    """From the host alone. It registers the table."""
    unlisted: bool = False
    """With an advert: only `people` find the table in the list or by its code."""


class Way(Struct, frozen=True, array_like=True):
    """How to reach another device. The first of its `places` is where the server sees it."""

    places: Annotated[Places, Meta(min_length=1)]
    token: Token | None = None
    """The receiver's end of a circuit through the relay, if there is to be one."""


class Introduce(Call[Way], tag="rendezvous.introduce", frozen=True):
    """Asks for another device at the same table, which is told to `Expect` this one."""

    key: DeviceKey


class Expect(Push, tag="rendezvous.expect", frozen=True):
    way: Way
