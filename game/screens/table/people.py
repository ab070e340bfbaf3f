"""Everyone at a table, in the lobby or in play, and what can be done about each of them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.rules import Seat
from game.i18n import _
from game.screens.avatars import draw_name
from game.screens.couch import Couch
from game.screens.friends.befriending import befriend, friend_of
from game.screens.menus import Command, Commands
from game.ui import Confirm, Dialog, Rect, Shell, Ui, theme, widgets
from game.words.reach import path_words, proposed
from game.words.seats import absence, knock_words
from game.words.table import bot_level, latency, occupant_name
from net.table import requests
from net.table.lobby import Knock, Lobby, Occupant
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.screens.table.screen import Feed

ROW_HEIGHT = 52
ROWS_SHOWN = 8
BUTTON_HEIGHT = 36
GAP = 6


class Place(NamedTuple):
    """Someone, and their seat: None in the gallery."""

    who: Occupant
    seat: Seat | None


def facts(shell: Shell, mirror: Mirror, lobby: Lobby, place: Place, couch: Couch) -> list[str]:
    """What is said under a name."""
    who, seat = place
    if who.bot:
        return [_("Bot"), bot_level(who.bot)]
    if seat is not None and seat in mirror.seats and (couch.is_shared or couch.expects_company):
        pad = couch.pad_of(seat)
        return [_("Pad {n}", n=pad.number + 1) if pad else _("Shared controls")]
    trips = mirror.latency.seats
    said = [_("You")] if mirror.entered and who.key == mirror.entered.key else []
    if who.key == lobby.host:
        said.append(_("Host"))
    elif seat is not None and seat < len(trips) and (trip := trips[seat]) is not None:
        said += filter(None, [latency(trip), path_words(mirror.latency.path(seat))])
    if who is proposed(mirror):
        said.append(_("best host"))
    if seat is None:
        said.append(_("Watching"))
    if friend := friend_of(shell, who.key):
        said.append(friend.nickname or _("Friend"))
    return said or [_("Guest")]


def commands(shell: Shell, feed: "Feed", lobby: Lobby, place: Place) -> list[Command]:
    """What this device can do about someone."""
    (who, seat), mirror = place, feed.mirror
    found = list(_seat_commands(shell, feed, lobby, place)) if lobby.stage == "lobby" else []
    if mirror.is_host and lobby.stage == "playing" and who.away and seat is not None:
        label = _("Stop the bot") if who.stand_in else _("Let a bot play until they are back")
        ask = requests.StandIn(seat, None) if who.stand_in else requests.StandIn(seat)
        found.append(Command("stand_in", "bot", label, partial(feed.send, ask)))
    is_other = who.key and mirror.entered and who.key != mirror.entered.key
    if is_other and who.key and shell.profile and not friend_of(shell, who.key):
        add = partial(befriend, shell, who.key, who.name)
        found.append(Command("befriend", "user-round-plus", _("Add as a friend"), add))
    if mirror.is_host and who.key and who.key != lobby.host:
        words = _("They cannot come back to this table.")
        if seat is not None and lobby.stage == "playing":
            words = _("They cannot come back to this table, and a bot takes their seat.")
            if not mirror.rules.plays_for_absent:
                words = _("They cannot come back to this table, and are out of the game.")
        title = _("Expel {name}?", name=occupant_name(who))
        sure = Confirm(title, words, _("Expel"), partial(feed.send, requests.Expel(who.key)))
        found.append(Command("expel", "user-round-x", _("Expel"), partial(shell.push, sure)))
    return found


def _seat_commands(shell: Shell, feed: "Feed", lobby: Lobby, place: Place) -> Iterator[Command]:
    (who, seat), mirror = place, feed.mirror
    if mirror.seats and seat is not None and seat not in mirror.seats:
        me = lobby.seats[mirror.seats[0]]
        label, ask = _("Swap seats") if who.bot else _("Ask to swap seats"), requests.Swap(seat)
        if me and me.wants == seat:
            label, ask = _("Stop asking to swap"), requests.Swap(None)
        yield Command("swap", "arrow-up-down", label, partial(feed.send, ask))
    if not mirror.is_host:
        return

    def move(to: Seat | None) -> Callable[[], None]:
        return partial(feed.send, requests.MovePlayer(to, seat, who.key))

    def label_of(to: Seat, other: Occupant | None) -> str:
        name = occupant_name(other) if other else _("free")
        return _("Seat {n}: {name}", n=to + 1, name=name)

    places = [
        Command(f"to:{to}", "armchair", label_of(to, other), move(to))
        for to, other in enumerate(lobby.seats)
        if to != seat
    ]
    if seat is not None and who.key:
        places.append(Command("to:gallery", "eye", _("The spectators"), move(None)))
    where = Commands(_("Move {name} to", name=occupant_name(who)), places)
    yield Command("move", "move", _("Move to another place"), partial(shell.push, where))
    if lobby.via and seat is not None and who.key not in (None, lobby.host):
        hand_over = partial(feed.send, requests.PassHost(seat))
        yield Command("pass_host", "crown", _("Make them the host"), hand_over)


def more_button(ui: Ui, room: Rect, feed: "Feed", lobby: Lobby, place: Place) -> Rect:
    """Opens someone's commands, if there are any. Returns the room left."""
    if not (found := commands(ui.shell, feed, lobby, place)):
        return room
    who, seat = place
    name = seat if seat is not None else (who.key or b"").hex()
    cell, room = room.cut_right(BUTTON_HEIGHT, gap=8)
    show = partial(ui.shell.push, Commands(occupant_name(who), found))
    widgets.icon_button(ui, f"more:{name}", cell, "ellipsis", _("More"), show)
    return room


class PeopleDialog(Dialog):
    """Those who wait to come in, the players and the gallery. The host also minds the door here."""

    def __init__(self, feed: "Feed", couch: Couch) -> None:
        self._feed, self._couch = feed, couch

    def build(self, ui: Ui) -> None:
        mirror = self._feed.mirror
        if (lobby := mirror.lobby) is None:
            return
        rows: list[Knock | Place] = [
            *(lobby.knocks if mirror.is_host else ()),
            *(Place(who, seat) for seat, who in enumerate(lobby.seats) if who),
            *(Place(who, None) for who in lobby.gallery),
        ]
        has_door = bool(mirror.is_host and mirror.entered and mirror.entered.invite)
        height = 104 + min(len(rows), ROWS_SHOWN) * (ROW_HEIGHT + GAP) - GAP + 60 * has_door
        body = self.frame(ui, _("Players"), 680, height, icon="users-round")
        door, body = body.cut_bottom(60 * has_door)
        draw = partial(self._row, ui, lobby)
        widgets.scroll_list(ui, "people", body, rows, ROW_HEIGHT, draw, gap=GAP)
        if has_door:
            self._door(ui, door.cut_bottom(44)[0], lobby)

    def _door(self, ui: Ui, rect: Rect, lobby: Lobby) -> None:
        send, settings = self._feed.send, lobby.settings
        left, right = rect.columns(2, gap=12)
        widgets.toggle(
            ui,
            "spectators",
            left,
            _("Spectators may come"),
            settings.spectators,
            lambda on: send(requests.Configure(spectators=on)),
        )
        widgets.toggle(
            ui,
            "approval",
            right,
            _("Ask me first"),
            settings.approval,
            lambda on: send(requests.Configure(approval=on)),
        )

    def _row(self, ui: Ui, lobby: Lobby, row: Knock | Place, rect: Rect) -> None:
        ui.panel(rect, theme.RAISED, 10)
        token, rest = rect.inset(10, 0).cut_left(36, gap=12)
        room = rest.centred(rest.w, BUTTON_HEIGHT)
        if isinstance(row, Knock):
            ui.icon("door-open", *token.centre, 22, theme.FOCUS)
            draw_knock(ui, room, self._feed, row)
            return
        if row.seat is None:
            ui.icon("eye", *token.centre, 22, theme.MUTED)
        else:
            widgets.seat_token(ui, row.who.colour, *token.centre, 18)
        rest = self._release(ui, more_button(ui, room, self._feed, lobby, row), row)
        if rest is room:
            # A row that takes no focus would stop a pad from scrolling past it.
            ui.control(f"person:{row.seat}:{(row.who.key or b'').hex()}", rect, radius=10)
        if row.who.away:
            state, rest = rest.cut_right(220, gap=8)
            taken = ui.text(absence(row.who), state.moved(-4), 14, 600, theme.FOCUS, "right")
            ui.icon("wifi-off", taken.x - 14, state.cy, 16, theme.FOCUS)
        name, detail = rest.centred(rest.w, 40).split_y(11, 9)
        draw_name(ui, name, row.who)
        said = facts(self.shell, self._feed.mirror, lobby, row, self._couch)
        ui.text(" · ".join(said), detail, 13, colour=theme.MUTED)

    def _release(self, ui: Ui, room: Rect, place: Place) -> Rect:
        """A pad that is given up asks whose it is at its next press. Returns the room left."""
        couch, (who, seat) = self._couch, place
        if seat is None or not couch.is_shared or not (pad := couch.pad_of(seat)):
            return room
        cell, room = room.cut_right(240, gap=8)
        label, release = _("Give up pad {n}", n=pad.number + 1), partial(couch.release, who.name)
        widgets.button(ui, f"release:{seat}", cell, label, release, "outline", size=15)
        return room


def draw_knock(ui: Ui, rect: Rect, feed: "Feed", knock: Knock) -> None:
    def answer(accept: bool) -> None:
        feed.send(requests.Admit(knock.key, accept))

    key, labels = f"knock:{knock.key.hex()}", (_("Let in"), _("Turn away"))
    draw_question(ui, rect, key, knock_words(knock), labels, answer)


def draw_question(
    ui: Ui,
    rect: Rect,
    key: str,
    words: str,
    labels: tuple[str, str],
    answer: Callable[[bool], object],
) -> None:
    """It waits in place, since a dialog would take a press meant for something else."""
    no, rect = rect.cut_right(120, gap=8)
    yes, rect = rect.cut_right(120, gap=16)
    ui.text(words, rect, 17, 700, theme.FOCUS, min_size=14)
    widgets.button(ui, f"{key}:yes", yes, labels[0], partial(answer, True), "primary", size=15)
    widgets.button(ui, f"{key}:no", no, labels[1], partial(answer, False), "outline", size=15)
