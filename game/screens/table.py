"""A game in play, whichever game it is: its news is shown in order, at a pace that can be read."""

from collections.abc import Iterator
from typing import Any, Protocol

from engine.rules import Seat
from game.i18n import _
from game.screens.chat import ChatDialog
from game.screens.pause import PauseMenu
from game.ui import Action, Screen, Ui
from game.words.table import occupant_name, refusal_words
from net.table import news, requests
from net.table.mirror import Countdown, Mirror

MAX_UPDATE_SECONDS = 4.0
HURRY_BEHIND = 3
"""With this many updates waiting, holds are halved; with twice as many, dropped."""
LAST_LOOK_SECONDS = 1.5


class Feed(Protocol):
    """Where a board's news comes from and its commands go: a live table, or a recording.

    It calls `TableScreen.receive` with each piece of news, but never while the screen is `busy`.
    """

    mirror: Mirror

    @property
    def now(self) -> float:
        """The time for the mirror's countdowns."""

    @property
    def behind(self) -> int:
        """How many updates wait to be shown."""

    def send(self, request: requests.Request) -> None: ...

    def show_summary(self) -> None: ...

    def leave(self) -> None: ...


class TableScreen(Screen):
    """A subclass writes `build`, calls `table_hints` in it, and overrides the `on_` hooks.

    The view is there before `opened`. If a subclass overrides `tick` or `skip`, it calls this one.
    """

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.mirror = feed.mirror
        self._update: news.Update | None = None
        self._events: Iterator[Any] = iter(())
        self._hold = 0.0
        self._allowance = 0.0
        self._summary_in: float | None = None

    def on_view(self) -> None:
        """A fresh view has replaced the last. The first comes just after `opened`."""

    def on_update(self, update: news.Update) -> None:
        """An update is about to be shown; none of its events has changed the view yet."""

    def on_event(self, event: Any) -> float:
        """An event has just changed the view. Return the seconds to hold before the next."""
        return 0.0

    def on_shown(self, update: news.Update) -> None:
        """The update's last event has had its time."""

    def on_refused(self, refused: news.Refused) -> None:
        self.shell.toast(refusal_words(refused), "warning")

    def on_chat(self, line: news.Said | news.Notice) -> None:
        """A line has been added to `mirror.chat`."""

    def resignation(self) -> tuple[Seat, object] | None:
        """The seat and command with which the player can resign now, if they can."""
        return None

    @property
    def seats(self) -> tuple[Seat, ...]:
        """This device's seats: none for a spectator."""
        return self.mirror.seats

    @property
    def names(self) -> list[str]:
        """Each seat's name."""
        seats = self.mirror.lobby.seats if self.mirror.lobby else ()
        return [occupant_name(who) if who else _("Nobody") for who in seats]

    @property
    def colours(self) -> list[int]:
        """Each seat's place in the palette, for `theme.seat_style` and `widgets.seat_token`."""
        seats = self.mirror.lobby.seats if self.mirror.lobby else ()
        return [who.colour if who else seat for seat, who in enumerate(seats)]

    @property
    def busy(self) -> bool:
        """Whether an update is half shown, so that the view is not one to decide on."""
        return self._update is not None

    def countdown(self, seat: Seat) -> Countdown | None:
        return self.mirror.countdown(seat, self.feed.now)

    def game_left(self) -> float | None:
        return self.mirror.game_left(self.feed.now)

    def send(self, command: object, seat: Seat | None = None) -> None:
        """Play a command for a seat of this device, by default its first."""
        if self.seats:
            self.feed.send(self.mirror.play(self.seats[0] if seat is None else seat, command))

    def table_hints(self, ui: Ui) -> None:
        """Bind chat and pause. Call it before the screen's own hints, which may rebind Back."""
        ui.hint(Action.NEXT, _("Chat"), self.open_chat)
        ui.hint(Action.MENU, _("Pause"), self.pause)
        if self.mirror.finished and self._summary_in is None:
            ui.hint(Action.BACK, _("Summary"), self.feed.show_summary)
        else:
            ui.bind(Action.BACK, self.pause)

    def pause(self) -> None:
        self.shell.push(PauseMenu(self))

    def open_chat(self) -> None:
        self.shell.push(ChatDialog(self.feed))

    def receive(self, item: news.News, at: float) -> None:
        """Fold and show news that arrived at a time on the feed's clock."""
        self.invalidate()
        if isinstance(item, news.Update):
            self.on_update(item)
            self._update, self._events = item, self.mirror.steps(item)
            self._hold, self._allowance = 0.0, MAX_UPDATE_SECONDS
            self._play_on()
            return
        self.mirror.fold(item, at)
        match item:
            case news.Snapshot():
                self.on_view()
                self.feed.send(requests.Shown(item.seq))
            case news.Refused():
                self.on_refused(item)
            case news.Said() | news.Notice():
                self.on_chat(item)
            case news.Finished():
                self._summary_in = self.shell.motion.seconds(LAST_LOOK_SECONDS)

    def tick(self, dt: float) -> None:
        self._hold -= dt
        self._play_on()
        if self._summary_in is not None and not self.moving:
            self._summary_in -= dt
            if self._summary_in <= 0:
                self._summary_in = None
                self.feed.show_summary()

    def skip(self) -> None:
        self._hold = self._allowance = 0.0
        self._play_on()

    def _play_on(self) -> None:
        while (update := self._update) and self._hold <= 0:
            self.invalidate()
            for event in self._events:
                self._hold = self._paced(self.on_event(event))
                break
            else:
                self._update = None
                self.on_shown(update)
                self.feed.send(requests.Shown(update.seq))

    def _paced(self, wanted: float) -> float:
        share = max(0.0, 1 - self.feed.behind // HURRY_BEHIND / 2)
        seconds = min(self.shell.motion.seconds(wanted) * share, self._allowance)
        self._allowance -= seconds
        return seconds
