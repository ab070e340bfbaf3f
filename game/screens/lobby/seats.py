"""Who sits where, and who watches."""

import random
from dataclasses import dataclass, field
from functools import partial

from engine.rules import Seat
from game.i18n import _
from game.screens.avatars import draw_name
from game.screens.couch.arrivals import Arrivals
from game.screens.games import LOOKS
from game.screens.lobby.kits import draw_kit_line
from game.screens.lobby.looks import NameAndLook
from game.screens.lobby.usher import Usher
from game.screens.table.people import PeopleDialog, Place, facts, more_button
from game.screens.table.screen import Feed
from game.store.profile import Profile
from game.ui import Action, Rect, Ui, theme, widgets
from game.words.table import BOT_LEVELS, bot_level, occupant_name
from net.table import requests
from net.table.lobby import Lobby, Occupant

ROW_HEIGHTS = (52, 68)
ROW_GAP = 6
BUTTON_HEIGHT = 36
KIT_HEIGHT = 30
KIT_ROW_HEIGHT = 88
FEW_SEATS = 6
"""A larger table shows only its first free seat."""


@dataclass
class _Drag:
    asked: requests.MovePlayer | None = None
    """The last move that a drag asked for. Asked twice, it would be undone."""


@dataclass
class Seats:
    ui: Ui
    feed: Feed
    lobby: Lobby
    profile: Profile
    arrivals: Arrivals
    usher: Usher
    rows: dict[Seat, Rect] = field(default_factory=dict)

    def draw(self, rect: Rect) -> None:
        ui, seats = self.ui, self.lobby.seats
        heading, body = rect.cut_top(32, gap=12)
        if self.arrivals.has_room:
            place, heading = heading.cut_right(176, gap=8)
            label, add = _("Add a player"), self.arrivals.add_player
            widgets.button(ui, "add_player", place, label, add, icon="sofa", size=14)
            ui.hint(Action.SECONDARY, label, add)
        if self.feed.mirror.is_host and len(self.lobby.players) > 1:
            place, heading = heading.cut_right(BUTTON_HEIGHT, gap=8)
            hint = _("Shuffle the seats")
            widgets.icon_button(ui, "shuffle", place, "shuffle", hint, self._shuffle)
        ui.text(_("Players"), heading.inset(4, 0), 20, 700)
        count = _("{taken} of {seats}", taken=len(self.lobby.players), seats=len(seats))
        ui.text(count, heading.inset(4, 0), 14, colour=theme.MUTED, align="right")
        gallery, body = body.cut_bottom(BUTTON_HEIGHT, gap=8)
        free = [seat for seat, who in enumerate(seats) if who is None]
        spare = free[1:] if len(seats) > FEW_SEATS else ()
        listed = [seat for seat in range(len(seats)) if seat not in spare]
        fitting = (body.h + ROW_GAP) // max(1, len(listed)) - ROW_GAP
        height = max(ROW_HEIGHTS[0], min(ROW_HEIGHTS[1], fitting))
        height = KIT_ROW_HEIGHT if self.feed.mirror.rules.kit_type else height
        widgets.scroll_list(ui, "seats", body, listed, height, self._row, gap=ROW_GAP)
        self._gallery(gallery)
        if self.feed.mirror.is_host and None in seats:
            ui.hint(Action.TERTIARY, _("Add a bot"), self._add_bot(None))

    def _ask(self, request: requests.Request) -> partial[None]:
        return partial(self.feed.send, request)

    def _shuffle(self) -> None:
        """Free seats go last."""
        seats = self.lobby.seats
        order = random.sample(range(len(seats)), len(seats))
        order.sort(key=lambda seat: seats[seat] is None)
        self.feed.send(requests.OrderSeats(tuple(order)))

    def _drag(self, seat: Seat, _x: float, y: float) -> None:
        to = next((to for to, row in self.rows.items() if row.y <= y < row.bottom), seat)
        drag = self.ui.state("seats:drag", _Drag)
        move = requests.MovePlayer(to, seat) if to != seat else None
        if move and move != drag.asked:
            self.feed.send(move)
        drag.asked = move

    def _levels(self) -> list[str]:
        order = [*BOT_LEVELS, *self.feed.mirror.rules.bots]
        return sorted(self.feed.mirror.rules.bots, key=order.index)

    def _add_bot(self, seat: Seat | None) -> partial[None]:
        return self._ask(requests.AddBot(LOOKS[self.lobby.game].usual_bot, seat))

    def _row(self, seat: Seat, rect: Rect) -> None:
        """A player's row travels with them to another seat."""
        ui, self.rows[seat] = self.ui, rect
        if who := self.lobby.seats[seat]:
            with ui.group(f"player:{who.colour}", rect):
                self._seat(seat, who, rect)
            return
        token, rest = rect.inset(10, 0).cut_left(36, gap=12)
        ui.panel(rect, None, 10, border=theme.RAISED)
        widgets.seat_token(ui, None, *token.centre, 18)
        self._free_seat(seat, rest.centred(rest.w, BUTTON_HEIGHT))

    def _seat(self, seat: Seat, who: Occupant, rect: Rect) -> None:
        ui, mirror = self.ui, self.feed.mirror
        own = seat in mirror.seats
        edge = theme.seat_style(who.colour).colour if own else None
        ui.panel(rect, theme.RAISED, 10, border=edge, border_width=1)
        token, rest = rect.inset(10, 0).cut_left(36, gap=12)
        widgets.seat_token(ui, who.colour, *token.centre, 18)
        if mirror.is_host and len(self.lobby.seats) > 1:
            drag = partial(self._drag, seat)
            ui.control(f"grip:{who.colour}", token, focusable=False, on_drag=drag)
            if who.kit:
                ui.icon("grip-horizontal", token.cx, token.bottom - 12, 16, theme.MUTED)
        if who.kit:
            line, rest = rest.inset(0, 6).cut_bottom(KIT_HEIGHT, gap=4)
            draw_kit_line(ui, line, self.usher, self.lobby, seat)
        tools = rest.centred(rest.w, BUTTON_HEIGHT)
        if not own:
            tools = more_button(ui, tools, self.feed, self.lobby, Place(who, seat))
        if who.bot and mirror.is_host:
            tools = self._bot_tools(seat, who.bot, tools)
        elif who.bot is None:
            if own and self.arrivals.couch.is_shared:
                cross, tools = tools.cut_right(BUTTON_HEIGHT, gap=8)
                go, hint = self._ask(requests.Stand(seat)), _("Remove player")
                widgets.icon_button(ui, f"remove:{seat}", cross, "x", hint, go)
            if own and not mirror.is_ranked:
                pencil, tools = tools.cut_right(BUTTON_HEIGHT, gap=8)
                edit, hint = partial(self._edit, seat), _("Name and look")
                widgets.icon_button(ui, f"edit:{seat}", pencil, "pencil", hint, edit)
            tools = self._state(who, tools)
        name, detail = tools.centred(tools.w, 40).split_y(11, 9)
        draw_name(ui, name, who)
        said = facts(ui.shell, mirror, self.lobby, Place(who, seat), self.arrivals.couch)
        if who.wants is not None and who.wants < len(self.lobby.seats):
            said = [_("Wants seat {n}", n=who.wants + 1)]
        ui.text(" · ".join(said), detail, 13, colour=theme.MUTED)

    def _edit(self, seat: Seat) -> None:
        self.ui.shell.push(NameAndLook(self.feed, self.profile, self.arrivals.couch, seat))

    def _sit(self, seat: Seat) -> None:
        self.feed.send(requests.Sit(seat, self.arrivals.couch.seat_of(self.ui.shell.device)))

    def _state(self, who: Occupant, room: Rect) -> Rect:
        icon, words, ink = "hourglass", _("Not ready"), theme.MUTED
        if who.away:
            icon, words, ink = "wifi-off", _("Away"), theme.FOCUS
        elif who.key == self.lobby.host or self.feed.mirror.is_ranked:
            return room
        elif who.ready:
            icon, words, ink = "circle-check", _("Ready"), theme.GAIN
        place, room = room.cut_right(104, gap=4)
        taken = self.ui.text(words, place.cut_left(24)[1].moved(-4), 14, 600, ink, "right")
        self.ui.icon(icon, taken.x - 14, place.cy, 16, ink)
        return room

    def _bot_tools(self, seat: Seat, level: str, room: Rect) -> Rect:
        remove, room = room.cut_right(BUTTON_HEIGHT, gap=8)
        change, room = room.cut_right(104, gap=8)
        levels = self._levels()
        following = levels[(levels.index(level) + 1) % len(levels)]
        widgets.button(
            self.ui,
            f"level:{seat}",
            change,
            bot_level(level),
            self._ask(requests.AddBot(following, seat)),
            icon="gauge",
            hint=_("Change level"),
            size=14,
        )
        ask = self._ask(requests.RemoveBot(seat))
        widgets.icon_button(self.ui, f"remove:{seat}", remove, "x", _("Remove bot"), ask)
        return room

    def _free_seat(self, seat: Seat, room: Rect) -> None:
        if self.feed.mirror.is_ranked:
            self.ui.text(_("On their way…"), room, 16, colour=theme.MUTED, min_size=13)
            return
        add = partial(widgets.button, self.ui, size=14)
        if self.feed.mirror.is_host:
            place, room = room.cut_right(self.ui.measure(_("Add a bot"), 14, 650) + 52, gap=8)
            add(f"bot:{seat}", place, _("Add a bot"), self._add_bot(seat), icon="bot")
        place, room = room.cut_right(max(92, self.ui.measure(_("Sit here"), 14, 650) + 24), gap=8)
        add(f"sit:{seat}", place, _("Sit here"), partial(self._sit, seat), "outline")
        if self.ui.measure(label := _("Free seat"), 13) < room.w:
            self.ui.text(label, room, 16, colour=theme.MUTED, min_size=13)

    def _gallery(self, rect: Rect) -> None:
        ui, lobby, mirror = self.ui, self.lobby, self.feed.mirror
        is_needed = len(lobby.seats) == 1 or mirror.is_ranked
        if mirror.seats and not is_needed and (lobby.settings.spectators or mirror.is_host):
            place, rect = rect.cut_right(136, gap=8)
            stand = self._ask(requests.Stand())
            widgets.button(ui, "stand", place, _("Just watch"), stand, "outline", size=14)
        words = _("Nobody is watching") if lobby.settings.spectators else _("No spectators")
        if lobby.gallery:
            words = _("Watching: {names}", names=", ".join(map(occupant_name, lobby.gallery)))
        mark, rest = rect.cut_left(BUTTON_HEIGHT, gap=8)
        show = partial(ui.shell.push, PeopleDialog(self.feed, self.arrivals.couch))
        widgets.icon_button(ui, "people", mark, "eye", _("Everyone here"), show)
        ui.text(words, rest, 14, colour=theme.MUTED)
