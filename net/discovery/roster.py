"""Which of the announced tables are alive, and where. Packets and time are passed in."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from net.discovery.advert import Advert, Listing
from net.limits import DEAD_TABLE_SECONDS, PING_SECONDS
from net.link import Address, TableId
from net.transport import ping

# A new table is pinged eagerly, so that one lost packet does not keep it off the list.
EAGER_SECONDS = 1.0
EAGER_PING_SECONDS = 0.1
SMOOTHING = 0.25


@dataclass(frozen=True, slots=True)
class Sighting:
    """What one announcer last said."""

    advert: Advert
    revision: int
    addresses: tuple[Address, ...]


@dataclass(slots=True)
class _Answer:
    at: float
    latency: float


@dataclass(slots=True)
class _Entry:
    sighting: Sighting
    first_seen: float
    next_ping: float
    answers: dict[Address, _Answer] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Question:
    entry: _Entry
    address: Address
    at: float


class Roster:
    """An announcement outlives a killed host by many minutes, so only an answer lists a table."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self._questions: dict[bytes, _Question] = {}

    def see(self, sightings: Mapping[str, Sighting], now: float) -> None:
        """Take all that is announced at present, by the announcers' names."""
        known, self._entries = self._entries, {}
        for name, sighting in sightings.items():
            entry = self._entries[name] = known.get(name) or _Entry(sighting, now, now)
            if sighting.revision >= entry.sighting.revision:
                entry.sighting = sighting

    def pings(self, now: float) -> list[tuple[bytes, Address]]:
        """The pings that are due."""
        self._questions = {
            token: question
            for token, question in self._questions.items()
            if now - question.at < DEAD_TABLE_SECONDS
        }
        packets = []
        for entry in self._entries.values():
            if entry.next_ping > now:
                continue
            eager = not entry.answers and now - entry.first_seen < EAGER_SECONDS
            entry.next_ping = now + (EAGER_PING_SECONDS if eager else PING_SECONDS)
            for address in entry.sighting.addresses:
                token = os.urandom(ping.TOKEN_BYTES)
                self._questions[token] = _Question(entry, address, now)
                packets.append((ping.ping(entry.sighting.advert.id, token), address))
        return packets

    def receive(self, packet: bytes, now: float) -> None:
        question = self._questions.pop(ping.token_in(packet) or b"", None)
        if question is not None:
            latency = now - question.at
            answer = question.entry.answers.setdefault(question.address, _Answer(now, latency))
            answer.at = now
            answer.latency += SMOOTHING * (latency - answer.latency)

    def next_timer(self) -> float | None:
        return min((entry.next_ping for entry in self._entries.values()), default=None)

    def listings(self, now: float) -> tuple[Listing, ...]:
        """Each live table once, as its latest host describes it, in the order of their names."""
        tables: dict[TableId, Listing] = {}
        for entry in sorted(self._entries.values(), key=_seniority):
            working = sorted(
                (answer.latency, address)
                for address, answer in entry.answers.items()
                if now - answer.at < DEAD_TABLE_SECONDS
            )
            if working:
                advert, (latency, best) = entry.sighting.advert, working[0]
                tables[advert.id] = Listing(advert, best, latency, tuple(a for _, a in working))
        return tuple(sorted(tables.values(), key=lambda t: (t.advert.name.casefold(), t.advert.id)))


def _seniority(entry: _Entry) -> tuple[int, float]:
    return entry.sighting.advert.epoch, entry.first_seen
