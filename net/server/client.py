"""A player's link to one server's services: a `Node` that keeps calling until it is answered."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from net import limits, wire
from net.link import Address, Closed, CloseReason, Key, LinkEvent, LinkId, Links, Opened, Received
from net.server import messages
from net.server.messages import Call, Greeted, Push
from net.timing import earliest

RETRY_SECONDS = (0.5, 1.0, 2.0, 4.0, 8.0, 15.0)
"""The wait after each failure in a row. The last is repeated."""
REFUSED_RETRY_SECONDS = 60.0
ANSWER_SECONDS = 30.0
MEASURE_SECONDS = 2.0

Status: TypeAlias = Literal[
    "off", "connecting", "online", "unreachable", "changed_key", "other_version", "refused"
]


@dataclass(frozen=True, slots=True)
class StatusChanged:
    status: Status
    detail: str = ""
    """The other version, or the reason for which the link closed."""
    greeted: Greeted | None = None
    peer: Opened | None = None


@dataclass(frozen=True, slots=True)
class Replied:
    """Each call gets one, even if the link is lost."""

    id: int
    value: Any = None
    refusal: str | None = None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Measured:
    round_trip: float


Tidings: TypeAlias = StatusChanged | Replied | Measured | Push


class Client:
    """Before each try it calls `look_up`, which must lead, then or later, to `dial`.

    With no `key`, the first server to greet it is the only one that it accepts from then on.
    """

    def __init__(
        self,
        links: Links,
        visit: messages.Visit,
        key: Key | None,
        look_up: Callable[[], object],
        tell: Callable[[Tidings], object],
    ) -> None:
        self._links, self._visit, self._key = links, visit, key
        self._look_up, self._tell = look_up, tell
        self._link: LinkId | None = None
        self._peer: Opened | None = None
        self._is_greeted = False
        self._failures = 0
        self._retry_at: float | None = float("-inf")
        self._greeting_due: float | None = None
        self._measure_at: float | None = None
        self._waiting: dict[int, tuple[type, float]] = {}
        """Each call's kind, and when it is given up; earliest first."""

    def dial(self, addresses: Sequence[Address], now: float) -> None:
        if addresses:
            self._link = self._links.connect(addresses, self._key, now)
        else:
            self._fail("unreachable", "unknown_host", now)

    def ask(self, number: int, call: Call[Any], now: float) -> None:
        data = wire.encode(messages.Ask(number, wire.raw(call)))
        if self._link is None or not self._is_greeted:
            self._tell(Replied(number, refusal="not_connected"))
        elif len(data) > limits.MAX_MESSAGE_BYTES:
            self._tell(Replied(number, refusal="malformed"))
        else:
            self._waiting[number] = type(call), now + ANSWER_SECONDS
            self._links.send(self._link, data)

    def give_up(self, reason: str) -> None:
        """Its network has stopped: say so, and answer whoever waits."""
        self._link = None
        self._fail("unreachable", reason, 0.0)

    def on_link(self, event: LinkEvent, now: float) -> None:
        if event.link != self._link:
            return
        match event:
            case Opened():
                self._peer, self._greeting_due = event, now + limits.HELLO_SECONDS
                self._links.limit(event.link, limits.MAX_VIEW_BYTES)
                self._links.send(event.link, wire.encode(self._visit))
            case Closed():
                self._fail(_status_after(event.reason), event.reason, now)
            case Received():
                try:
                    self._hear(wire.read(event.data, messages.FromServer), now)
                except wire.Nonsense:
                    self._fail("unreachable", CloseReason.NONSENSE, now)

    def tick(self, now: float) -> None:
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            self._look_up()
        if self._greeting_due is not None and now >= self._greeting_due:
            self._fail("unreachable", CloseReason.NO_ANSWER, now)
        if (lost_at := self._lost_at()) is not None and now >= lost_at:
            self._fail("unreachable", CloseReason.LOST, now)
        if self._link is not None and self._measure_at is not None and now >= self._measure_at:
            self._measure_at = now + MEASURE_SECONDS
            self._tell(Measured(self._links.round_trip(self._link) or 0.0))
        for number in [number for number, (_kind, due) in self._waiting.items() if now >= due]:
            del self._waiting[number]
            self._tell(Replied(number, refusal="not_answered"))

    def next_timer(self) -> float | None:
        dues = (due for _kind, due in itertools.islice(self._waiting.values(), 1))
        timers = self._retry_at, self._greeting_due, self._measure_at, self._lost_at()
        return earliest([*timers, *dues])

    def _lost_at(self) -> float | None:
        """A server that has died, or started afresh, says nothing to an old link."""
        heard = None if self._link is None else self._links.heard_at(self._link)
        return None if heard is None else heard + limits.SERVER_SILENCE_SECONDS

    def _hear(self, message: messages.FromServer | None, now: float) -> None:
        match message:
            case wire.OtherVersion():
                self._fail("other_version", message.version, now)
            case Greeted() if self._peer and not self._is_greeted:
                self._key, self._is_greeted, self._failures = self._peer.key, True, 0
                self._greeting_due, self._measure_at = None, now + MEASURE_SECONDS
                self._tell(Measured(self._links.round_trip(self._peer.link) or 0.0))
                self._tell(StatusChanged("online", greeted=message, peer=self._peer))
            case messages.Answer() if message.id in self._waiting:
                self._tell(_reply(message, self._waiting.pop(message.id)[0]))
            case messages.Told() if self._is_greeted:
                tag = wire.tag_of(message.push)
                if kind := next((k for k in _kinds(Push) if k.__struct_config__.tag == tag), None):
                    self._tell(wire.decode(message.push, kind))

    def _fail(self, status: Status, detail: str, now: float) -> None:
        if self._link is not None:
            self._links.close(self._link, "left")
        self._link = self._peer = self._greeting_due = self._measure_at = None
        self._is_greeted = False
        wait = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._retry_at = now + (wait if status == "unreachable" else REFUSED_RETRY_SECONDS)
        self._failures += 1
        self._tell(StatusChanged(status, detail))
        waiting, self._waiting = self._waiting, {}
        for number in waiting:
            self._tell(Replied(number, refusal="not_connected"))


def _status_after(reason: str) -> Status:
    if reason == CloseReason.WRONG_KEY:
        return "changed_key"
    return "unreachable" if reason in tuple(CloseReason) else "refused"


def _reply(answer: messages.Answer, call: type) -> Replied:
    if answer.refusal:
        return Replied(answer.id, refusal=answer.refusal, detail=answer.detail)
    try:
        return Replied(answer.id, wire.decode_any(answer.value, messages.answer_type(call)))
    except wire.Nonsense:
        return Replied(answer.id, refusal="unreadable")


def _kinds(base: type[Push]) -> Iterator[type[Push]]:
    """Every push that has been imported. Nothing in this process could want another."""
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)
