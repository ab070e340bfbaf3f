"""The table as one screen or terminal knows it, kept up by folding news."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.games import GAMES
from engine.rules import AnyRules, Seat
from net.link import Key
from net.table import news
from net.table.gestures import Gesture, GestureKind
from net.table.lobby import MODS_SET, Lobby, Occupant
from net.table.requests import Play

CHAT_LINES = 200


class Countdown(NamedTuple):
    """A waiting seat's time, in seconds: `left` of `allowed`, and then its `bank`."""

    left: float
    allowed: float
    bank: float


class Mirror:
    """Fold news in order, as fast or as slowly as it is shown. It belongs to one thread.

    `now` is in seconds on any steady clock, and matters only to the countdowns.
    """

    def __init__(self) -> None:
        self.entered: news.Entered | None = None
        self.lobby: Lobby | None = None
        self.view: Any = None
        self.seq = 0
        self.epoch = 0
        self.clocks = news.Clocks()
        self.latency = news.Latency(None, ())
        self.reach = news.Reach()
        self.forwarding = news.Forwarding()
        self.gestures: dict[tuple[Seat, GestureKind], tuple[Gesture, float]] = {}
        """The latest of each kind from each seat of another device, and when it came."""
        self.fetching = news.Fetching()
        self.has_kept_mods = False
        """Whether the table's present mods have been installed here."""
        self.chat: deque[news.Said | news.Notice] = deque(maxlen=CHAT_LINES)
        self.muted: set[Key] = set()
        """Whose chat is hidden on this device. The table is never told."""
        self.unread = 0
        """Lines heard from others since whoever shows the chat last set this to zero."""
        self.finished: news.Finished | None = None
        self.closed: news.Closed | None = None
        self.interrupted: news.Reconnecting | news.Paused | None = None
        """Why play has stopped, for as long as it has."""
        self._clocks_at = 0.0

    @property
    def rules(self) -> AnyRules:
        """The table's game. Known once there is a lobby."""
        if self.lobby is None:
            raise LookupError("no lobby has arrived yet")
        return GAMES[self.lobby.game]

    @property
    def seats(self) -> tuple[Seat, ...]:
        """This device's seats."""
        return self.lobby.seats_of(self.entered.key) if self.lobby and self.entered else ()

    @property
    def is_host(self) -> bool:
        return bool(self.lobby and self.entered and self.lobby.host == self.entered.key)

    @property
    def is_ranked(self) -> bool:
        """Whether this device has a seat at a table whose players and rules a server has chosen."""
        lobby, invite = self.lobby, self.entered and self.entered.invite
        return bool(lobby and invite and lobby.served and lobby.host == invite.key and self.seats)

    @property
    def others(self) -> list[Occupant]:
        """One person for each other device at the table."""
        if not (self.lobby and self.entered):
            return []
        keys = dict.fromkeys(who.key for who in (*self.lobby.players, *self.lobby.gallery))
        people = (self.lobby.person(key) for key in keys if key and key != self.entered.key)
        return list(filter(None, people))

    @property
    def can_keep_mods(self) -> bool:
        offered = self.lobby is not None and any(s.name == MODS_SET for s in self.lobby.files)
        return offered and not (self.is_host or self.has_kept_mods)

    def mute(self, who: Occupant, muted: bool) -> None:
        if who.key:
            (self.muted.add if muted else self.muted.discard)(who.key)

    def is_muted(self, item: news.News) -> bool:
        return isinstance(item, news.Said) and item.key in self.muted

    def is_heard(self, line: news.Said | news.Notice) -> bool:
        """Whether it is chat from another device that is not muted."""
        own = self.entered.key if self.entered else None
        return isinstance(line, news.Said) and line.key != own and not self.is_muted(line)

    def fold(self, item: news.News, now: float = 0.0) -> None:
        match item:
            case news.Entered():
                self.entered = item
            case news.LobbyChanged():
                if self.lobby and self.lobby.settings.mods != item.lobby.settings.mods:
                    self.has_kept_mods = False
                self.lobby = item.lobby
            case news.Fetching():
                self.fetching = item
            case news.ModKept():
                self.has_kept_mods = item.is_installed
            case news.Snapshot():
                self.view, self.seq, self.epoch = item.view, item.seq, item.epoch
                self.finished, self.gestures = None, {}
            case news.Update():
                for _ in self.steps(item):
                    pass
            case news.Clocks():
                self.clocks, self._clocks_at = item, now
            case news.Latency():
                self.latency = item
            case news.Reach():
                self.reach = item
            case news.Forwarding():
                self.forwarding = item
            case Gesture():
                self.gestures[item.seat, item.kind] = item, now
            case news.Said() | news.Notice():
                self.chat.append(item)
                self.unread += self.is_heard(item)
            case news.Finished():
                self.finished, self.clocks = item, news.Clocks()
            case news.Reconnecting() | news.Paused():
                self.interrupted = item
            case news.Resumed():
                self.interrupted = None
            case news.Closed():
                self.closed = item

    def steps(self, update: news.Update) -> Iterator[Any]:
        """Fold an update one event at a time, yielding each once it has changed the view."""
        for event in update.events:
            self.rules.apply(self.view, event)
            yield event
        self.seq, self.epoch = update.seq, update.epoch

    def play(self, seat: Seat | None, command: object) -> Play:
        """The request for a command, naming the decision in this view."""
        return Play(seat, command, self.rules.decision(self.view).id)

    def game_left(self, now: float) -> float | None:
        """The seconds on the game clock, if there is one."""
        if self.clocks.game is None:
            return None
        return max(0.0, self.clocks.game / 1000 - (now - self._clocks_at))

    def countdown(self, seat: Seat, now: float) -> Countdown | None:
        """The seat's time, if the game is waiting for it against a clock."""
        clocks = self.clocks
        if clocks.allowed is None or self.view is None or seat not in self.rules.waiting(self.view):
            return None
        allowed = clocks.allowed / 1000
        spent = clocks.spent / 1000 + (now - self._clocks_at if clocks.running else 0.0)
        bank = clocks.banks[seat] / 1000 if clocks.banked and seat < len(clocks.banks) else 0.0
        overrun = max(0.0, spent - allowed)
        return Countdown(max(0.0, allowed - spent), allowed, max(0.0, bank - overrun))
