"""A game in play, whichever game it is: its news is shown in order, at a pace that can be read."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from engine.mods.theme import theme_of
from engine.rules import Seat
from game.i18n import _
from game.screens.couch import Couch
from game.screens.couch.arrivals import Arrivals
from game.screens.table.chat import ChatDialog
from game.screens.table.dressing import Dressing
from game.screens.table.pacing import Beat, Pacing
from game.screens.table.pause import PauseMenu
from game.ui import Action, Device, MotionProfile, Press, Rect, Screen, Ui
from game.ui.input.actions import DIRECTIONS
from game.words.table import notice_words, occupant_name, refusal_words
from game.words.talk import said_words
from net.table import news, requests
from net.table.gestures import Gesture
from net.table.mirror import Countdown, Mirror

LOW_SECONDS = 3
"""The end of a turn's time, and of the bank, in which the clock ticks aloud."""
LAST_LOOK_SECONDS = 1.5
BUBBLE_CHARACTERS = 100


class Dated(NamedTuple):
    """What `narrate` said, with the journal's entry and the seconds since play began."""

    line: Any
    entry: int
    seconds: float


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


class Transport(Protocol):
    """The controls of a replay. A board that has them is silent and takes no commands."""

    speed: float

    @property
    def milliseconds(self) -> int:
        """How long the game had been going."""

    def draw(self, ui: Ui, rect: Rect) -> None:
        """Draw them in the room that the board has left free."""

    def hints(self, ui: Ui) -> None: ...

    def tick(self, dt: float) -> None: ...


class TableScreen(Screen):
    """A subclass writes `build`, calls `table_hints` in it, and overrides the `on_` hooks.

    The view is there before `opened`. An override of `tick`, `skip` or `closed` calls this one.
    """

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.mirror = feed.mirror
        self.transport: Transport | None = None
        self.is_preview = False
        """Whether it is here to show off a mod."""
        self._update: news.Update | None = None
        self._events: Iterator[Any] = iter(())
        self._hold = 0.0
        self._pacing = Pacing()
        self._share = 1.0
        self._to_skip = 0
        """How many of the updates that wait were there when the player skipped."""
        self._last_tick: int | None = None
        self._summary_in: float | None = None
        self._dressing = Dressing(self)

    def dress(self) -> None:
        """Wear the table's theme. A `build` begins so, as another screen may have changed it."""
        self._dressing.follow(theme_of(getattr(self.mirror.view, "content", None)))

    def closed(self) -> None:
        self._dressing.end()

    def on_view(self) -> None:
        """A fresh view has replaced the last. The first comes just after `opened`."""

    def on_update(self, update: news.Update) -> None:
        """An update is about to be shown; none of its events has changed the view yet."""

    def on_event(self, event: Any) -> float:
        """An event has just changed the view. Return the seconds to hold before the next."""
        return 0.0

    def beat(self, event: Any) -> Beat:
        """What `on_event` will ask for, so that a long update can be hurried evenly."""
        return Beat()

    def on_shown(self, update: news.Update) -> None:
        """The update's last event has had its time."""

    def on_refused(self, refused: news.Refused) -> None:
        self.shell.toast(refusal_words(refused), "warning")

    def on_chat(self, line: news.Said | news.Notice) -> None:
        """A line has been added to `mirror.chat`."""

    def shows(self, said: news.Said) -> bool:
        """Whether a line of chat is in sight already, and needs no toast."""
        return isinstance(self.shell.top, ChatDialog)

    def narrate(self, event: Any, view: Any) -> object | None:
        """The log's line, if any, for an event that has just changed a view."""
        return None

    def on_recap(self, snapshot: news.Snapshot) -> None:
        """A fresh view has come with some of the events that led to it."""

    def retell(self, lines: Sequence[Dated]) -> None:
        """Replace the log with lines from `narrate`, as a replay has jumped."""

    def resignation(self) -> tuple[Seat, object] | None:
        """The seat and command with which the player can resign now, if they can."""
        return None

    def resign_all(self) -> None:
        """Give up every seat of this device."""
        if resignation := self.resignation():
            for seat in self.seats:
                self.send(resignation[1], seat)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """This device's seats: none for a spectator."""
        return self.mirror.seats

    @cached_property
    def couch(self) -> Couch:
        """Whose pad is whose. A visit sets it, so that the lobby's claims hold."""
        return Couch(self.shell, self.mirror)

    @property
    def is_in_front(self) -> bool:
        return self.shell.top is self

    def is_out_of_turn(self, press: Press, acting: Seat | None) -> bool:
        """For `on_action`: on a couch, the focus belongs to the pad of the seat that is acting."""
        if acting is None or not self.couch.is_shared:
            return False
        if Arrivals(self.shell, self.couch, self.mirror, self.feed.send).greet(press):
            return True
        if self.couch.may_act(press.device, acting):
            return False
        self.couch.await_pad(acting)
        if press.action is Action.CONFIRM:
            self.shell.toast(_("{name} has the controls.", name=self.names[acting]))
        return press.action is Action.CONFIRM or press.action in DIRECTIONS

    def on_pad(self, device: Device, connected: bool) -> None:
        seat = self.couch.seat_of(device)
        if not connected and seat is not None and self.couch.is_shared and self.couch.pads:
            self.shell.toast(_("{name} can use any pad for now.", name=self.names[seat]))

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

    @property
    def rushing(self) -> bool:
        """Whether the event being shown gets no time, as it is skipped or long past."""
        return not self._share

    @property
    def pace(self) -> float:
        """The share of its usual length that the motion of the event being shown may take."""
        if self.shell.motion is MotionProfile.INSTANT:
            return 0.0
        return self._share / (self.transport.speed if self.transport else 1)

    def seconds(self, usual: float) -> float:
        """How long a motion of the event being shown takes, by the profile and the pace."""
        return self.shell.motion.seconds(usual) * self.pace

    def countdown(self, seat: Seat) -> Countdown | None:
        return self.mirror.countdown(seat, self.feed.now)

    def urgency(self) -> str | None:
        if self.mirror.interrupted:
            return None
        clocks = filter(None, map(self.countdown, self.seats))
        left = min((clock.left + clock.bank for clock in clocks), default=None)
        return None if left is None else _("The game is waiting for you: {n} s", n=math.ceil(left))

    def game_left(self) -> float | None:
        return self.mirror.game_left(self.feed.now)

    def send(self, command: object, seat: Seat | None = None) -> None:
        """Play a command for a seat of this device, by default its first."""
        if self.seats:
            self.feed.send(self.mirror.play(self.seats[0] if seat is None else seat, command))

    def cue(self, name: str, strength: float = 1.0) -> None:
        if not self.transport:
            self.shell.cue(name, strength)

    def rumble(self, seat: Seat | None = None) -> None:
        """Shake a seat's own pad on a couch, and otherwise every pad."""
        if not self.transport:
            pad = self.couch.pad_of(seat) if seat is not None and self.couch.is_shared else None
            self.shell.rumble(pad)

    def table_hints(self, ui: Ui) -> None:
        """Bind chat and pause. Call it before the screen's own hints, which may rebind Back."""
        unread = self.mirror.unread
        ui.hint(Action.NEXT, _("Chat ({n})", n=unread) if unread else _("Chat"), self.open_chat)
        ui.hint(Action.MENU, _("Pause"), self.pause)
        if self.mirror.finished and self._summary_in is None:
            ui.hint(Action.BACK, _("Summary"), self.feed.show_summary)
        else:
            ui.bind(Action.BACK, self.pause)

    def pause(self) -> None:
        self.shell.push(PauseMenu(self))

    def open_chat(self) -> None:
        self.mirror.unread = 0
        self.shell.push(ChatDialog(self.feed))

    def receive(self, item: news.News, at: float) -> None:
        """Fold and show news that arrived at a time on the feed's clock."""
        if not isinstance(item, Gesture):  # They come in a stream, and are drawn with no build.
            self.invalidate()
        if isinstance(item, news.Update):
            self.on_update(item)
            self._update, self._events = item, self.mirror.steps(item)
            self._hold, self._pacing = 0.0, Pacing(map(self.beat, item.events))
            if self._to_skip:
                self._to_skip -= 1
                self._pacing.skip()
            self._play_on()
            return
        self.mirror.fold(item, at)
        match item:
            case news.Snapshot():
                self.dress()
                self.on_view()
                self.on_recap(item)
                self.feed.send(requests.Shown(item.seq))
            case news.Refused():
                self.on_refused(item)
            case news.Said() | news.Notice() if not self.mirror.is_muted(item):
                self._announce(item)
                self.on_chat(item)
            case news.Finished():
                self._summary_in = self.shell.motion.seconds(LAST_LOOK_SECONDS)

    def tick(self, dt: float) -> None:
        self.dress()
        self._hold -= dt * (self.transport.speed if self.transport else 1)
        self._play_on()
        self._tick_aloud()
        if self.transport:
            self.transport.tick(dt)
        if self._summary_in is not None and not self.moving:
            self._summary_in -= dt
            if self._summary_in <= 0:
                self.summarise()

    def summarise(self) -> None:
        """Show the summary now, with no last look at the board."""
        self._summary_in = None
        self.feed.show_summary()

    def skip(self) -> None:
        self._hold, self._to_skip = 0.0, self.feed.behind
        self._pacing.skip()
        self._play_on()

    def _tick_aloud(self) -> None:
        clocks = () if self.busy else filter(None, map(self.countdown, self.seats))
        second = min((math.ceil(clock.left or clock.bank) for clock in clocks), default=0)
        if 0 < second <= LOW_SECONDS and second != self._last_tick:
            self.cue("low_time")
        self._last_tick = second

    def _announce(self, line: news.Said | news.Notice) -> None:
        if isinstance(line, news.Notice):
            self._announce_notice(line)
        elif self.mirror.is_heard(line):
            self.shell.cue("chat")
            if not self.shows(line):
                words = textwrap.wrap(
                    said_words(line), BUBBLE_CHARACTERS, max_lines=1, placeholder="…"
                )
                self.shell.toast("".join(words), "chat")

    def _announce_notice(self, notice: news.Notice) -> None:
        """Comings and goings explain a wait, so they are not left in the chat alone."""
        lobby, entered = self.mirror.lobby, self.mirror.entered
        me = lobby.person(entered.key) if lobby and entered else None
        if me is None or me.name != notice.name:
            self.shell.toast(notice_words(notice))

    def _play_on(self) -> None:
        while (update := self._update) and self._hold <= 0:
            self.invalidate()
            for event in self._events:
                # What the last hold overran, by part of a frame, is taken off this one.
                self._hold += self._show(event)
                break
            else:
                self._update = None
                self.on_shown(update)
                self.feed.send(requests.Shown(update.seq))

    def _show(self, event: Any) -> float:
        beat, behind = self.beat(event), self.feed.behind
        self._share = self._pacing.share(beat, behind)
        beat = beat._replace(seconds=self.on_event(event))
        return self._pacing.spend(beat, behind, self.shell.motion)
