"""A guest's side of replication: it stores what its host sends, and says so."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from msgspec.structs import replace

from net import limits, wire
from net.link import Links, Opened
from net.succession import messages
from net.succession.log import Intake
from net.succession.memory import Memory, Whereabouts
from net.succession.messages import Company, Contact, Handover
from net.succession.opening import open_log
from net.succession.sealing import Unreadable, lock_of
from net.table.records import Record

_Heard: TypeAlias = messages.FromLeader | messages.Status | messages.Pledge


class Replica:
    """Lasts as long as one link to one host, which must be closed before any new pledge."""

    def __init__(
        self,
        links: Links,
        memory: Memory,
        host: Opened,
        reveal: Callable[[Sequence[Record], float], None],
    ) -> None:
        self._links, self._memory, self.host, self._reveal = links, memory, host, reveal
        self._intake: Intake | None = None
        self._revealed: bytes | None = None
        self._has_retired = False
        self.waiting_for: tuple[str, ...] = ()
        self.handover: Handover | None = None
        places = links.addresses[: limits.MAX_ADDRESSES]
        self._send(messages.Holding(memory.pledged, memory.log.outline, memory.box, places))

    def hear(self, data: bytes, now: float) -> None:
        """Raises `Nonsense`."""
        memory = self._memory
        message: _Heard = wire.decode_any(data, _Heard)
        match message:
            case messages.Status() | messages.Pledge() if not self._intake:
                pass  # The link began as a canvass, and this crossed with the hello.
            case Company():
                self._locate(message)
            case messages.Waiting():
                # A host that cannot hear this device counts it among the missing.
                own = memory.contact(memory.me)
                self.waiting_for = tuple(n for n in message.names if not own or n != own.name)
            case messages.Lead() if not self._intake and message.term >= memory.pledged:
                memory.pledge(message.term)
                self._intake = Intake(memory.log, message.term)
            case messages.Store() if self._intake:
                if self._intake.take(message) and not self._has_retired:
                    memory.retire(None)
                    self._send(messages.Stored(memory.log.end))
            case messages.Reveal() if self._intake:
                self._open(message.key, now)
            case messages.Disclosure() if not self._intake:
                plain = wire.inflated(message.records, limits.MAX_LOG_BYTES)
                self._reveal(wire.decode(plain, list[Record]), now)
            case Handover() if memory.whereabouts and self._is_sound(message):
                memory.locate(replace(memory.whereabouts, host=message.heir))
                self.handover = message
            case _:
                raise wire.Nonsense("out of order")

    def retire(self) -> None:
        """Let the host go on at once without this device, which is about to leave."""
        if self._intake and not self._has_retired:
            self._has_retired = True
            self._memory.retire(self.host.key)
            self._send(messages.Retire())

    def _is_sound(self, handover: Handover) -> bool:
        if handover.heir != self._memory.me:
            return handover.key is None
        roster = self._memory.log.roster
        return bool(self._intake and roster and lock_of(handover.key or b"") == roster.lock)

    def _open(self, key: bytes, now: float) -> None:
        if key != self._revealed:
            self._revealed = key
            # The audit says so if the records never come.
            with suppress(Unreadable):
                self._reveal(open_log(self._memory.log, key), now)

    def _locate(self, company: Company) -> None:
        last, host, own = self._memory.whereabouts, self.host, self._links.addresses
        if last and (last.company.table, last.company.signet) != (company.table, company.signet):
            raise wire.Nonsense("another table")

        def as_reached(contact: Contact) -> Contact:
            places = dict.fromkeys([(host.address.host, host.address.port), *contact.places])
            return replace(contact, places=tuple(places)[: limits.MAX_ADDRESSES])

        reached = None if host.address.is_relayed else host.key
        contacts = tuple(as_reached(c) if c.key == reached else c for c in company.contacts)
        company = replace(company, contacts=contacts)
        self._memory.locate(Whereabouts(company, host.key, own[0].port if own else 0))

    def _send(self, message: messages.ToLeader) -> None:
        self._links.send(self.host.link, wire.encode(message))
