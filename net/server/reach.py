"""A device's standing with the server that its table names. No game waits for that server."""

import itertools
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from net import limits, wire
from net.device.device import Device
from net.invite import Invite, Via
from net.link import Address, Closed, CloseReason, Key, LinkEvent, LinkId, Opened
from net.server.client import Client, Replied, StatusChanged, Tidings
from net.server.feedback import messages as feedback
from net.server.messages import PROTOCOL, Call, Visit
from net.server.rendezvous.caller import Caller
from net.server.rendezvous.messages import Attend, Expect
from net.table import news
from net.table.lobby import is_avatar, tidy
from net.table.plans import Visitor
from net.timing import earliest
from net.transport.endpoint import Endpoint

ATTEND_GAP_SECONDS = 0.2
REFUSED_GAP_SECONDS = 5.0
_PASSING = ("not_connected", "not_answered", "too_fast")


class AddedServers(Protocol):
    """The servers that the player has added. No other is ever called."""

    def has(self, key: Key) -> bool: ...

    def look_up(self, key: Key, then: Callable[[Sequence[Address], float], object]) -> None:
        """Lead to `then(addresses, now)` on the network thread, now or later."""


class Reach:
    """The `Node` around a `Device`, on the same socket: the server must see that socket's port."""

    def __init__(
        self,
        links: Endpoint,
        device: Device,
        visitor: Visitor,
        servers: AddedServers,
        tell: Callable[[news.Reach], None],
    ) -> None:
        self._links, self._device = links, device
        name = tidy(visitor.name)[: limits.MAX_NAME_CHARACTERS]
        avatar = visitor.avatar if is_avatar(visitor.avatar) else ""
        self._visit = Visit(PROTOCOL, wire.VERSION, name, avatar)
        self._servers, self._tell = servers, tell
        self._caller = Caller(links, self._ask)
        self._invite: Invite | None = None
        self._via: Via | None = None
        self._client: Client | None = None
        self._own_links: set[LinkId] = set()
        self._is_dialling = False
        self._server_link: LinkId | None = None
        self._tidings: deque[Tidings] = deque()
        self._numbers = itertools.count(1)
        self._said: tuple[int, Attend] | None = None
        self._say_at = float("-inf")
        self._takes_feedback = False
        self._reported: feedback.Played | None = None
        self._state = news.Reach()
        links.on_call = self._on_call

    def join(self, invite: Invite, now: float) -> None:
        self._invite = invite
        self._device.join(invite, now)

    def on_link(self, event: LinkEvent, now: float) -> None:
        if event.link in self._own_links:
            if self._client:
                self._client.on_link(event, now)
            self._take_tidings(now)
        elif isinstance(event, Closed) and (excuse := self._excuse(event)):
            self._device.guest.close(excuse, self._via.address if self._via else "")
            self._device.tick(now)
        else:
            self._device.on_link(event, now)

    def tick(self, now: float) -> None:
        self._device.tick(now)
        self._follow_table(now)
        if client := self._client:
            client.tick(now)
            self._take_tidings(now)
            self._attend(now)
            self._report_game(now)
        self._caller.tick(now)

    def next_timer(self) -> float | None:
        """While the device is at a table, its heartbeats are timers enough for the rest."""
        if self._device.guest.is_closed:
            return None
        client = self._client.next_timer() if self._client else None
        return earliest([self._device.next_timer(), self._caller.next_timer(), client])

    def _on_call(self, link: LinkId, key: Key, now: float) -> bool:
        if self._is_dialling:
            self._own_links.add(link)
            return False
        self._follow_table(now)
        if self._client:
            self._caller.call(link, key, now)
        return self._client is not None

    def _excuse(self, event: Closed) -> str | None:
        """A better reason for a first call that failed: a firewall is then the least likely."""
        device = self._device
        is_first = event.link == device.guest.link and not device.memory.whereabouts
        if is_first and self._via and event.reason in (CloseReason.NO_ANSWER, "wrong_key"):
            return self._caller.excuse if self._client else "needs_server"
        return None

    # The server

    def _follow_table(self, now: float) -> None:
        whereabouts, invite = self._device.memory.whereabouts, self._invite
        via = whereabouts.company.via if whereabouts else invite.via if invite else None
        via = None if self._device.guest.is_closed else via
        is_added = via is not None and self._servers.has(via.key)
        if (via, is_added) == (self._via, self._client is not None):
            return
        for link in self._own_links:
            self._links.close(link, "left")
        self._own_links.clear()
        self._via, self._client, self._server_link, self._caller.relay = via, None, None, None
        if via and is_added:
            look_up = partial(self._look_up, via.key)
            self._client = Client(self._links, self._visit, via.key, look_up, self._tidings.append)
        self._show(news.Reach("connecting" if is_added else "not_added" if via else "off"))

    def _look_up(self, key: Key) -> None:
        client = self._client

        def dial(addresses: Sequence[Address], now: float) -> None:
            if client and client is self._client:
                self._own_links.clear()
                self._is_dialling = True
                client.dial(addresses, now)
                self._is_dialling = False

        self._servers.look_up(key, dial)

    def _take_tidings(self, now: float) -> None:
        while self._tidings:
            match item := self._tidings.popleft():
                case StatusChanged():
                    self._on_status(item, item.peer)
                case Replied() if self._said and item.id == self._said[0]:
                    self._on_attended(item, now)
                case Replied():
                    self._caller.hear(item, now)
                case Expect():
                    self._caller.expect(item.way, now)

    def _on_status(self, change: StatusChanged, server: Opened | None) -> None:
        self._server_link = server.link if server else None
        self._caller.relay = server.address if server else None
        self._said, self._say_at, self._reported = None, float("-inf"), None
        self._takes_feedback = bool(change.greeted and feedback.SERVICE in change.greeted.services)
        if change.status in ("online", "unreachable"):
            self._show(news.Reach("connecting"))
        else:
            reason = change.detail if change.status == "refused" else change.status
            self._show(news.Reach("refused", reason))

    def _on_attended(self, reply: Replied, now: float) -> None:
        if reply.refusal is None:
            self._show(news.Reach("registered"))
            return
        self._said = None
        if reply.refusal not in _PASSING:
            self._say_at = now + REFUSED_GAP_SECONDS
            self._show(news.Reach("refused", reply.refusal))

    def _attend(self, now: float) -> None:
        if self._server_link is None or now < self._say_at:
            return
        self._say_at = now + ATTEND_GAP_SECONDS
        attend = self._attendance()
        if self._said is None or attend != self._said[1]:
            self._said = self._ask(attend, now), attend

    def _attendance(self) -> Attend:
        device, memory = self._device, self._device.memory
        if memory.whereabouts is None:
            assert self._invite is not None
            return Attend(self._invite.table_id)
        lobby = device.host.lobby if device.host else device.guest.lobby
        watchers = (who.key for who in (lobby.gallery if lobby else ()) if who.key)
        people = dict.fromkeys([*(contact.key for contact in memory.contacts), *watchers])
        return Attend(
            memory.whereabouts.company.table,
            tuple(people)[: limits.MAX_PEOPLE],
            self._links.addresses[: limits.MAX_ADDRESSES],
            device.host.advert(memory.me) if device.host else None,
            bool(lobby and lobby.settings.unlisted),
        )

    def _report_game(self, now: float) -> None:
        """Tell the server how a game here ended, so that its players can rate it."""
        host, said = self._device.host, self._said
        if not (self._takes_feedback and host and said and said[1].advert):
            return
        ledger, played = host.ledger, feedback.Played(host.lobby.id, host.lobby.match)
        if host.lobby.stage == "finished" and ledger.match and played != self._reported:
            self._reported, state = played, ledger.match.state
            result = ledger.rules.result(state)
            assert result is not None
            rounds, seconds = ledger.rules.round(state), ledger.played_for / 1000
            self._ask(feedback.Ended.of(host.lobby, result, rounds, seconds), now)

    def _ask(self, call: Call[Any], now: float) -> int:
        number = next(self._numbers)
        if self._client:
            self._client.ask(number, call, now)
        return number

    def _show(self, state: news.Reach) -> None:
        if state != self._state:
            self._state = state
            self._tell(state)
