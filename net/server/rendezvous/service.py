"""Who is at which player's table, and who may be introduced to whom.

It stores nothing. Each device says who its fellows are, so a server that has just started learns
it all again, and no device can make itself a member of another's table.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta

from engine.games import GAMES
from net import limits, wire
from net.discovery.advert import Advert
from net.invite import code_for
from net.link import Key, LinkId, TableId
from net.server.config import Config, Section, flag
from net.server.messages import Call
from net.server.rendezvous.messages import HOME_KIND, SERVICE, Attend, Expect, Introduce, Way
from net.server.rendezvous.relay import Circuit, Relay, Wires
from net.server.service import Client, Commons, Handler, Refuse
from net.server.tables.messages import TableRow
from net.server.tables.service import WithTables
from net.table.lobby import MAX_MODS, Colour, Count, Name, Word
from net.timing import Allowance

HOSTLESS_SECONDS = 300.0
"""How long a table is live without a host, so that its members can find another."""
MAX_ADVERT_BYTES = 10 * limits.KIB
MAX_NEWCOMERS = 16
"""How many may be relayed to one device at once."""
SECONDS_PER_HANDSHAKE = 10
"""How often a link is given another, once it has had one with everyone that a table can hold."""

_AdvertFields = tuple[
    Name,
    Annotated[tuple[Word, ...], Meta(max_length=MAX_MODS + 2)],
    Annotated[tuple[Colour, ...], Meta(max_length=limits.MAX_PLAYERS)],
    tuple[Annotated[int, Meta(ge=0, le=limits.MAX_PEOPLE)], ...],
    tuple[Count, ...],
]


class RendezvousConfig(Section, frozen=True, kw_only=True):
    enabled: bool = True
    """Whether players may register their own tables."""
    relay_kib: Annotated[
        int, Meta(ge=0), flag("--relay-kib", "KiB a second between two relayed players; 0 is none")
    ] = 256
    relay_total_kib: Annotated[int, Meta(ge=1)] = 8192
    """KiB a second for the whole relay."""


@dataclass(slots=True)
class _Attendee:
    client: Client
    said: Attend

    def names(self, other: "_Attendee") -> bool:
        return other.client.key in self.said.people


@dataclass(slots=True)
class HomeTable:
    id: TableId
    attendees: dict[Key, _Attendee] = field(default_factory=dict)
    hosted_at: float = float("-inf")
    """When it last had a host."""

    @property
    def host(self) -> _Attendee | None:
        """The first to say so, unless one of its own people has since taken over."""
        best = None
        for each in self.attendees.values():
            if (advert := each.said.advert) and (
                best is None or (best[0].names(each) and advert.epoch > best[1])
            ):
                best = each, advert.epoch
        return best[0] if best else None

    def row(self, viewer: Key) -> TableRow | None:
        """None if it has no host, or is not for this person to find."""
        if (host := self.host) is None or (advert := host.said.advert) is None:
            return None
        is_theirs = viewer in host.said.people
        if host.said.unlisted and not is_theirs:
            return None
        return TableRow(advert, HOME_KIND, private=host.said.unlisted, yours=is_theirs)


class Rendezvous(WithTables):
    name = SERVICE
    section = RendezvousConfig
    totals = ("introductions", "relayed_bytes", "relay_drops")

    def __init__(self, server: Commons) -> None:
        super().__init__(server)
        config, links = server.config[RendezvousConfig], server.links
        self._attendees: dict[LinkId, _Attendee] = {}
        self._homes: dict[TableId, HomeTable] = {}
        self._handshakes: dict[LinkId, Allowance] = {}
        self._relay: Relay | None = None
        if config.relay_kib and isinstance(links, Wires):
            rates = config.relay_kib * limits.KIB, config.relay_total_kib * limits.KIB
            self._relay = Relay(links, server.entropy, server.counts, *rates)

    @classmethod
    def is_wanted(cls, config: Config) -> bool:
        return config[RendezvousConfig].enabled

    def handlers(self) -> Mapping[type[Call[Any]], Handler]:
        return {Attend: self._attend, Introduce: self._introduce}

    def listed(self, key: Key) -> Iterable[TableRow]:
        return filter(None, (table.row(key) for table in self._homes.values()))

    def where(self, key: Key) -> HomeTable | None:
        """The table that someone says they are at, if its host says so too."""
        for client in self.server.clients_of(key):
            if attendee := self._attendees.get(client.link):
                table = self._homes[attendee.said.table]
                if (host := table.host) and (host is attendee or host.names(attendee)):
                    return table
        return None

    def hosted_by(self, client: Client) -> HomeTable | None:
        attendee = self._attendees.get(client.link)
        table = self._homes[attendee.said.table] if attendee else None
        return table if table and table.host is attendee else None

    def metrics(self) -> Iterable[tuple[str, float]]:
        yield "registered_tables", sum(table.host is not None for table in self._homes.values())
        yield "relay_circuits", self._relay.circuits if self._relay else 0

    def on_leave(self, client: Client, now: float) -> None:
        self._handshakes.pop(client.link, None)
        self._remove(client.link, now)

    def _attend(self, client: Client, call: Attend, now: float) -> None:
        if call.advert:
            self._vet(client, call.table, call.advert)
        attendee = self._attendees.get(client.link)
        if attendee is None or attendee.said.table != call.table:
            if refusal := self.server.objection(lambda each: each.check_order(client.key, "")):
                raise refusal
            self._remove(client.link, now)
            attendee = self._add(client, call.table, now)
        table, last, attendee.said = self._homes[call.table], attendee.said, call
        if last.advert:
            table.hosted_at = now
        for link, circuit in self._circuits_of(attendee, now).items():
            are_members = self._are_members(attendee, self._attendees[link], now)
            circuit.rate(is_between_members=are_members, now=now)
        if last != call and (last.advert or call.advert):
            self._changed(table, now)
        elif last != call:
            self.server.tell_move(client.key, now)

    def _changed(self, table: HomeTable, now: float) -> None:
        self.tables.changed(now)
        for key in table.attendees:
            self.server.tell_move(key, now)

    def _vet(self, client: Client, table: TableId, advert: Advert) -> None:
        words = (*advert.mods, advert.format, advert.version)
        sizes = (advert.players, advert.seats, advert.spectators)
        fields = (advert.name, words, advert.colours, sizes, (advert.epoch, advert.round))
        try:
            wire.retype(fields, _AdvertFields)
        except wire.Nonsense:
            raise Refuse("bad_advert") from None
        is_own = (advert.id, advert.key, advert.code) == (table, client.key, code_for(table))
        if not is_own or advert.game not in GAMES or len(wire.encode(advert)) > MAX_ADVERT_BYTES:
            raise Refuse("bad_advert")
        if self.server.words.objects_to(advert.name):
            raise Refuse("rude_title")

    def _add(self, client: Client, table_id: TableId, now: float) -> _Attendee:
        table = self._homes.get(table_id) or HomeTable(table_id)
        if earlier := table.attendees.get(client.key):
            self._remove(earlier.client.link, now)
        self._homes[table_id] = table
        attendee = _Attendee(client, Attend(table_id))
        self._attendees[client.link] = table.attendees[client.key] = attendee
        return attendee

    def _remove(self, link: LinkId, now: float) -> None:
        if (attendee := self._attendees.pop(link, None)) is None:
            return
        table = self._homes[attendee.said.table]
        del table.attendees[attendee.client.key]
        if not table.attendees:
            del self._homes[attendee.said.table]
        if self._relay:
            self._relay.forget(link, now)
        if attendee.said.advert:
            table.hosted_at = now
            self._changed(table, now)

    def _introduce(self, client: Client, call: Introduce, now: float) -> Way:
        caller = self._attendees.get(client.link)
        callee = caller and self._homes[caller.said.table].attendees.get(call.key)
        if caller is None or callee is None or callee is caller:
            raise Refuse("not_registered")
        if not (callee.said.advert or callee.names(caller)):
            raise Refuse("not_a_member")
        circuit = self._circuit(caller, callee, now)
        self.server.push(callee.client, Expect(self._way(callee, caller, circuit)))
        self.server.counts["introductions"] += 1
        return self._way(caller, callee, circuit)

    def _way(self, start: _Attendee, goal: _Attendee, circuit: Circuit | None) -> Way:
        here, there = (
            self.server.links.address_of(each.client.link) or each.client.address
            for each in (start, goal)
        )
        at_home = goal.said.places if here.host == there.host else ()
        places = (there, *at_home)[: limits.MAX_ADDRESSES]
        return Way(places, circuit.token(start.client.link) if circuit else None)

    def _circuits_of(self, attendee: _Attendee, now: float) -> dict[LinkId, Circuit]:
        return self._relay.circuits_of(attendee.client.link, now) if self._relay else {}

    def _circuit(self, caller: _Attendee, callee: _Attendee, now: float) -> Circuit | None:
        circuit = self._circuits_of(callee, now).get(caller.client.link)
        are_members = self._are_members(caller, callee, now)
        is_wanted = circuit is None or circuit.is_spent
        if self._relay and is_wanted and (are_members or self._may_knock(caller, callee, now)):
            circuit = circuit or self._relay.open(caller.client.link, callee.client.link, now)
            circuit.renew(now)
        if circuit:
            circuit.rate(is_between_members=are_members, now=now)
        return circuit

    def _may_knock(self, caller: _Attendee, callee: _Attendee, now: float) -> bool:
        circuits = self._circuits_of(callee, now).values()
        newcomers = sum(each.handshake_ends is not None for each in circuits)
        fresh = Allowance(1 / SECONDS_PER_HANDSHAKE, limits.MAX_MEMBERS)
        allowance = self._handshakes.setdefault(caller.client.link, fresh)
        return (newcomers < MAX_NEWCOMERS or callee.names(caller)) and allowance.take(now)

    def _are_members(self, one: _Attendee, other: _Attendee, now: float) -> bool:
        table = self._homes[one.said.table]
        is_live = table.host is not None or now < table.hosted_at + HOSTLESS_SECONDS
        pairs = ((one, other), (other, one))
        is_let_in = any(host.said.advert and host.names(guest) for host, guest in pairs)
        return is_let_in or (is_live and one.names(other) and other.names(one))
