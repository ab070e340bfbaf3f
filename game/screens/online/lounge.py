"""The Lounge tab: who is online, and a chat for each game."""

from collections import deque
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.i18n import N_, _, language, ngettext
from game.online.connection import Connection, Refusal
from game.screens.friends.befriending import befriend
from game.screens.games import LOOKS
from game.screens.online.flags import FLAG_WIDTH, FlagDialog, draw_flag
from game.screens.online.slice import Slice
from game.screens.table.chat import INDENT, QuickChat
from game.store.servers import MAX_MUTED
from game.ui import Action, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM
from game.words.seats import avatar_icon
from game.words.talk import PHRASES
from net.limits import CHAT_KEPT, MAX_CHAT_CHARACTERS
from net.server.lounge import messages
from net.server.lounge.messages import Company, Person, Scene, Spoke
from net.server.messages import Push
from net.table import requests
from net.table.lobby import tidy

if TYPE_CHECKING:
    from game.screens.app import App

PEOPLE_WIDTH = 360
TEXT_SIZE = 15
LINE_HEIGHT = 24
NAME_GAP = 10


class _Row(NamedTuple):
    text: str
    who: Person | None
    """The speaker, on the first row of what they said."""


class LoungeTab(Slice):
    title = N_("Lounge")

    def __init__(self, app: "App", connection: Connection) -> None:
        super().__init__(app, connection)
        self.game = next(iter(LOOKS))
        self.company = Company(0, ())
        self.rooms = {game: deque[Spoke](maxlen=CHAT_KEPT) for game in LOOKS}
        self._draft = ""
        self._layouts: dict[object, list[_Row]] = {}

    @property
    def offered(self) -> bool:
        return self.connection.offers("lounge")

    def connected(self) -> None:
        if self.offered and (flag := self.app.profile.settings.flag):
            self.connection.ask(messages.ShowFlag(flag))

    def shown(self) -> None:
        self.ask(messages.EnterLounge(), self._enter)

    def hidden(self) -> None:
        self.connection.ask(messages.LeaveLounge())

    def on_push(self, push: Push) -> None:
        if isinstance(push, Company):
            self.company = push
        elif isinstance(push, Spoke) and push.game in self.rooms:
            self.rooms[push.game].append(push)

    def build(self, ui: Ui, rect: Rect) -> None:
        people, chat = rect.cut_right(PEOPLE_WIDTH, gap=24)
        self._draw_chat(ui, chat)
        self._draw_people(ui, people)

    def _enter(self, scene: Scene) -> None:
        for room in self.rooms.values():
            room.clear()
        for push in (scene.company, *scene.lines):
            self.on_push(push)

    def _draw_chat(self, ui: Ui, rect: Rect) -> None:
        games = list(LOOKS)
        top, rest = rect.cut_top(44, gap=12)
        foot, lines = rest.cut_bottom(48, gap=12)
        index, titles = games.index(self.game), [_(look.title) for look in LOOKS.values()]

        def turn(index: int) -> None:
            self.game = games[index % len(games)]

        widgets.tabs(ui, "room", top, titles, index, turn, shoulders=False, size=15)
        ui.bind(Action.LEFT_TRIGGER, partial(turn, index - 1))
        ui.hint(Action.RIGHT_TRIGGER, titles[(index + 1) % len(games)], partial(turn, index + 1))
        ui.panel(lines, theme.mix(theme.PANEL, theme.BACKGROUND, 0.5))
        lines = lines.inset(16, 10)
        rows = self._laid_out(ui, lines.w - INDENT - BAR_ROOM)
        if not rows:
            ui.text(_("Nobody has said anything yet."), lines, 15, 400, theme.MUTED, "centre")
        draw, key = partial(self._draw_row, ui), f"lines:{self.game}"
        widgets.scroll_list(ui, key, lines, rows, LINE_HEIGHT, draw, gap=0, from_end=True)
        quick, field = foot.cut_right(48, gap=8)
        widgets.text_field(
            ui,
            "chat",
            field,
            self._draft,
            partial(setattr, self, "_draft"),
            label=_("Say something"),
            limit=MAX_CHAT_CHARACTERS,
            on_submit=self._say_draft,
            default=True,
        )
        widgets.icon_button(ui, "chat:quick", quick, "smile", _("Quick chat"), self._quick_chat)
        ui.hint(Action.TERTIARY, _("Quick chat"), self._quick_chat)

    def _laid_out(self, ui: Ui, width: float) -> list[_Row]:
        """Masking and wrapping are too slow to repeat for each letter that is typed."""
        muted, style = self.connection.server.muted, (width, ui.scale, language(), self.app.words)
        keys = [(line, style) for line in self.rooms[self.game] if line.who.key not in muted]
        self._layouts = {
            key: self._layouts.get(key) or self._rows(ui, key[0], width) for key in keys
        }
        return [row for key in keys for row in self._layouts[key]]

    def _rows(self, ui: Ui, line: Spoke, width: float) -> list[_Row]:
        """A name is drawn apart from the words, so that no line can pass for another's."""
        text = _(PHRASES[line.phrase]) if line.phrase in PHRASES else self.app.words.mask(line.text)
        room = width - ui.measure(self._name(line.who), TEXT_SIZE, 700) - NAME_GAP
        if ui.measure(text, TEXT_SIZE) <= room:
            return [_Row(text, line.who)]
        return [_Row("", line.who), *(_Row(part, None) for part in ui.wrap(text, width, TEXT_SIZE))]

    def _draw_row(self, ui: Ui, row: _Row, rect: Rect) -> None:
        mark, words = rect.cut_left(INDENT)
        if who := row.who:
            ink = theme.FOCUS if who.key == self.connection.identity.key else theme.MUTED
            ui.icon(avatar_icon(who.avatar), mark.x + 9, mark.cy, 17, ink)
            taken = ui.text(self._name(who), words, TEXT_SIZE, 700, ink)
            words = words.cut_left(taken.w + NAME_GAP)[1]
        if row.text:
            ui.text(row.text, words, TEXT_SIZE)

    def _draw_people(self, ui: Ui, rect: Rect) -> None:
        heading, body = rect.cut_top(44, gap=12)
        button, words = heading.cut_right(168, gap=8)
        ui.text(ngettext("{n} online", "{n} online", self.company.count), words, 20, 700)
        choose = partial(FlagDialog, self.app.profile.settings.flag, self._show_flag)
        label = _("Your flag")
        widgets.button(
            ui, "flag", button, label, lambda: self.shell.push(choose()), "outline", icon="flag"
        )
        widgets.scroll_list(
            ui, "people", body, self._people(), 52, partial(self._person, ui), gap=6
        )

    def _people(self) -> list[tuple[Person, bool]]:
        """With whether each is online. Whoever spoke and left is listed too, to be muted."""
        own = self.connection.identity.key
        people = {line.who.key: (line.who, False) for line in self.rooms[self.game]}
        people |= {who.key: (who, True) for who in self.company.people}
        return sorted(
            people.values(), key=lambda p: (p[0].key != own, not p[1], p[0].name.casefold())
        )

    def _person(self, ui: Ui, person: tuple[Person, bool], rect: Rect) -> None:
        who, is_online = person
        is_own = who.key == self.connection.identity.key
        is_muted = who.key in self.connection.server.muted
        is_friend = self.app.profile.friends.find(who.key) is not None
        if not is_own:
            hint, mute = _("Unmute") if is_muted else _("Mute"), partial(self._mute, who)
            ui.control(f"person:{who.key.hex()}", rect, mute, hint=hint, radius=10)
            if ui.focused(f"person:{who.key.hex()}") and not is_friend:
                ui.hint(
                    Action.SECONDARY,
                    _("Add as a friend"),
                    partial(befriend, self.shell, who.key, who.name),
                )
        ui.panel(rect, theme.RAISED, 10)
        mark, words = rect.inset(12, 6).cut_left(24, gap=12)
        ink = theme.FOCUS if is_own else theme.TEXT if is_online else theme.MUTED
        ui.icon(avatar_icon(who.avatar), *mark.centre, 22, ink)
        flag, words = words.cut_right(FLAG_WIDTH, gap=8)
        draw_flag(ui, flag, who.flag)
        notes = {
            _("You"): is_own,
            _("Friend"): is_friend,
            _("At a table"): is_online and who.at_table,
            _("Has left"): not is_online,
            _("Muted"): is_muted,
        }
        note = " · ".join(note for note, applies in notes.items() if applies)
        name, below = words.split_y(5, 4) if note else (words, words)
        ui.text(self._name(who), name, 16, 700, min_size=13)
        if note:
            ui.text(note, below, 13, colour=theme.MUTED)

    def _name(self, who: Person) -> str:
        return self.app.words.mask(who.name)

    def _mute(self, who: Person) -> None:
        server = self.connection.server
        others = tuple(key for key in server.muted if key != who.key)
        muted = others if who.key in server.muted else (*others, who.key)[-MAX_MUTED:]
        self.app.online.known.change(server.address, muted=muted)

    def _show_flag(self, flag: str) -> None:
        self.app.profile.change(flag=flag)
        for tab in self.app.online.slices(LoungeTab):
            tab.connection.ask(messages.ShowFlag(flag))

    def _say_draft(self) -> None:
        def keep(refusal: Refusal) -> None:
            self._draft = self._draft or text
            self.shell.toast(refusal.words, "warning")

        text, self._draft = tidy(self._draft), ""
        if text:
            self.ask(messages.Say(self.game, text), refused=keep)

    def _quick_chat(self) -> None:
        def say(chat: requests.Chat) -> None:
            self.ask(messages.Say(self.game, chat.text, chat.phrase))

        def pick(face: str) -> None:
            if self._draft:
                self._draft = (self._draft + face)[:MAX_CHAT_CHARACTERS]
            else:
                say(requests.Chat(face))

        self.shell.push(QuickChat(say, pick))
