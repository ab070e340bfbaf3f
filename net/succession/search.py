"""Looking for the table: a call to each device that may know where it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from hmac import compare_digest

from net import limits, link, wire
from net.discovery.advert import BEACON_EPOCH, Advert, Listing
from net.invite import code_for
from net.link import TABLE_ID_BYTES, Address, Key, LinkEvent, LinkId, Links, Opened, TableId
from net.succession import messages
from net.succession.memory import Memory
from net.succession.messages import Contact, Status


def _beacon_id(table: TableId, key: Key) -> TableId:
    return blake2b(table + key, digest_size=TABLE_ID_BYTES, person=b"parlour beacon").digest()


def beacon(table: TableId, key: Key) -> Advert:
    """What a member announces while there is no host, in case every address has changed."""
    return Advert(
        id=_beacon_id(table, key),
        code=code_for(table),
        key=key,
        epoch=BEACON_EPOCH,
        name="",
        game="",
        players=0,
        seats=0,
        version=wire.VERSION,
    )


@dataclass(slots=True)
class _Call:
    link: LinkId | None
    """None while waiting to call again."""
    expires: float
    opened: Opened | None = None
    status: Status | None = None
    heard: float = 0.0


class Search:
    """Keeps calling, and knows what each device said last."""

    def __init__(self, links: Links, memory: Memory, now: float) -> None:
        assert memory.whereabouts is not None
        self._links, self._memory = links, memory
        self.table, self.since = memory.whereabouts.company.table, now
        self._last_host = memory.whereabouts.host
        self._addresses: dict[Key, tuple[Address, ...]] = {}
        self._calls: dict[Key, _Call] = {}
        self._keys: dict[LinkId, Key] = {}
        self._answered: dict[Key, float] = {}
        self.is_gone = False
        """Whether the server that ran the table has said that it is no more."""
        self.learn_of(memory.contacts)

    def owns(self, link_id: LinkId) -> bool:
        return link_id in self._keys

    def learn(self, key: Key, addresses: Sequence[Address]) -> None:
        """Take in where a device may be. A call to older addresses is made again at once."""
        known = self._addresses.get(key, ())
        is_full = len(self._addresses) >= limits.MAX_DEVICES_SOUGHT and not self._memory.trusts(key)
        if key == self._memory.me or is_full or set(addresses) <= set(known):
            return
        self._addresses[key] = tuple(dict.fromkeys([*addresses, *known]))[: limits.MAX_ADDRESSES]
        if (call := self._calls.get(key)) and not call.opened:
            call.expires = 0.0

    def learn_of(self, contacts: Iterable[Contact]) -> None:
        for contact in contacts:
            self.learn(contact.key, contact.addresses)

    def sight(self, listing: Listing) -> None:
        advert = listing.advert
        if advert.id in (self.table, _beacon_id(self.table, advert.key)):
            self.learn(advert.key, listing.addresses[: limits.MAX_ADDRESSES])

    def statuses(self, now: float) -> dict[Key, Status]:
        """Of the devices that are answering."""
        return {
            key: call.status
            for key, call in self._calls.items()
            if call.status and now - call.heard < limits.SILENCE_SECONDS
        }

    def present(self, now: float) -> set[Key]:
        """Who has answered lately, even if they have hung up since, as they do on spectators."""
        return {key for key, at in self._answered.items() if now - at < limits.SILENCE_SECONDS}

    def dial(self, now: float, *, everyone: bool) -> None:
        """Call the last host, or everyone, wherever no call is getting answers."""
        for key, addresses in self._addresses.items():
            call = self._calls.get(key)
            if (everyone or key == self._last_host) and (call is None or now >= call.expires):
                self._hang_up(key, now)
                link_id = self._links.connect(addresses, key, now)
                self._calls[key] = _Call(link_id, now + limits.REDIAL_SECONDS)
                self._keys[link_id] = key

    def send(self, key: Key, message: messages.Question) -> None:
        if (call := self._calls.get(key)) and call.link is not None:
            self._links.send(call.link, wire.encode(message))

    def on_link(self, event: LinkEvent, now: float) -> tuple[Key, messages.Reply] | None:
        """Gives any reply that is a matter for an election."""
        key = self._keys[event.link]
        call = self._calls[key]
        try:
            match event:
                case Opened():
                    call.opened, call.expires = event, now + limits.REDIAL_SECONDS
                    self.send(key, messages.Canvass(self.table))
                case link.Received():
                    reply: messages.Reply | None = wire.read(event.data, messages.Reply)
                    if isinstance(reply, Status):
                        self._on_status(key, call, reply, now)
                    call.heard, call.expires = now, now + limits.REDIAL_SECONDS
                    return (key, reply) if reply and call.status else None
                case link.Closed():
                    is_served = key == self._last_host and not self._memory.log.records
                    self.is_gone |= is_served and event.reason == "no_such_table"
                    self._hang_up(key, now)
                case _:
                    raise wire.Nonsense("not expected on this link")
        except wire.Nonsense:
            self.refuse(key, now)
        return None

    def refuse(self, key: Key, now: float) -> None:
        self._hang_up(key, now, link.CloseReason.NONSENSE)

    def take(self, key: Key) -> Opened:
        """Give up the link to a device, open, for a guest to use."""
        opened = self._calls.pop(key).opened
        assert opened is not None
        del self._keys[opened.link]
        return opened

    def close(self, now: float) -> None:
        for key in list(self._calls):
            self._hang_up(key, now)

    def _on_status(self, key: Key, call: _Call, status: Status, now: float) -> None:
        if not compare_digest(status.proof, self._memory.proof(key, self._memory.me)):
            raise wire.Nonsense("a stranger to the table")
        if status.hosting and not self._memory.accepts_as_host(key, status.warrant):
            raise wire.Nonsense("a host that nobody chose")
        call.status, self._answered[key] = status, now
        if status.host and self._memory.trusts(key):
            self.learn_of([status.host])

    def _hang_up(self, key: Key, now: float, reason: str = "done") -> None:
        if (call := self._calls.get(key)) and call.link is not None:
            self._links.close(call.link, reason)
            del self._keys[call.link]
        self._calls[key] = _Call(None, now + limits.RECALL_SECONDS)
