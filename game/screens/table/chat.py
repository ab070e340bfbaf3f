"""Table talk: the lines so far, and a field for the next."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.i18n import _
from game.stage.fonts import can_draw
from game.ui import Dialog, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM
from game.words.table import notice_words, occupant_name
from game.words.talk import EMOJI, PHRASES, quick_phrase, said_words
from net.table import news, requests
from net.table.lobby import Occupant
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.screens.table.screen import Feed

MAX_CHARACTERS = 500
TEXT_SIZE = 14
LINE_HEIGHT = 22
INDENT = 26
EMOTICONS = (":-)", ":-D", ":-O", ":-(", ";-)", "B-)", ":-/", "<3", "+1")
"""For a computer with no emoji font."""


class _Row(NamedTuple):
    line: news.Said | news.Notice
    text: str
    leads: bool


@dataclass
class _Draft:
    text: str = ""


def chat_lines(ui: Ui, key: str, rect: Rect, mirror: Mirror, *, focusable: bool = True) -> None:
    """The chat, wrapped to fit, with the newest line last."""

    def draw(row: _Row, place: Rect) -> None:
        mark, words = place.cut_left(INDENT)
        said = row.line if isinstance(row.line, news.Said) else None
        if row.leads and said and said.colour is not None:
            widgets.seat_token(ui, said.colour, mark.x + 9, mark.cy, 9, rim=False)
        elif row.leads:
            ui.icon("eye" if said else "info", mark.x + 9, mark.cy, 16, theme.MUTED)
        ui.text(row.text, words, TEXT_SIZE, colour=theme.TEXT if said else theme.MUTED)

    mirror.unread = 0
    rows = list(_rows(ui, mirror, rect.w - INDENT - BAR_ROOM))
    if not rows:
        ui.text(_("Nobody has said anything yet."), rect.cut_top(22)[0], 14, colour=theme.MUTED)
    widgets.scroll_list(
        ui, key, rect, rows, LINE_HEIGHT, draw, gap=0, from_end=True, focusable=focusable
    )


def chat_box(ui: Ui, rect: Rect, feed: "Feed", *, default: bool = False) -> None:
    """The chat above its field, whose key is `chat`."""
    draft = ui.state("chat", _Draft)

    def say() -> None:
        if draft.text.strip():
            feed.send(requests.Chat(draft.text.strip()))
        draft.text = ""

    def pick(face: str) -> None:
        """An emoji joins what is being typed, and is otherwise sent by itself."""
        if draft.text:
            draft.text = (draft.text + face)[:MAX_CHARACTERS]
        else:
            feed.send(requests.Chat(face))

    field, lines = rect.cut_bottom(44, gap=8)
    row, lines = lines.cut_bottom(40, gap=12)
    quick, mute = row.split_x(3, 2, gap=8)
    push = ui.shell.push
    widgets.button(
        ui,
        "chat:quick",
        quick,
        _("Quick chat"),
        lambda: push(QuickChat(feed.send, pick)),
        icon="smile",
        size=15,
    )
    widgets.button(
        ui,
        "chat:mute",
        mute,
        _("Mute"),
        lambda: push(MuteDialog(feed.mirror)),
        icon="volume-x",
        size=15,
        disabled=None if feed.mirror.others else _("Nobody else is here."),
    )
    chat_lines(ui, "chat:lines", lines, feed.mirror)
    widgets.text_field(
        ui,
        "chat",
        field,
        draft.text,
        partial(setattr, draft, "text"),
        label=_("Say something"),
        limit=MAX_CHARACTERS,
        on_submit=say,
        default=default,
    )


class ChatDialog(Dialog):
    def __init__(self, feed: "Feed") -> None:
        self._feed = feed

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Chat"), 600, 480, icon="message-circle")
        chat_box(ui, body, self._feed, default=True)


class QuickChat(Dialog):
    """Something to say in one press, which matters most with a pad."""

    def __init__(
        self, say: Callable[[requests.Chat], object], on_emoji: Callable[[str], object]
    ) -> None:
        self._on_phrase, self._on_emoji = say, on_emoji

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Quick chat"), 640, 496, icon="smile")
        top, bottom = body.cut_top(120, gap=20)
        faces = [face for face in EMOJI if can_draw(face)] or EMOTICONS
        cells = (cell for row in top.rows(2, 8) for cell in row.columns(len(EMOJI) // 2, gap=8))
        for number, (face, cell) in enumerate(zip(faces, cells, strict=False)):
            focused = ui.control(f"emoji:{number}", cell, partial(self._pick, face), radius=10)
            ui.panel(cell, theme.LINE if focused else theme.RAISED, 10)
            ui.text(face, cell, 28, align="centre", min_size=16)
        rows = bottom.rows(math.ceil(len(PHRASES) / 2), 8)
        cells = (cell for row in rows for cell in row.columns(2, gap=8))
        for (phrase, words), cell in zip(PHRASES.items(), cells, strict=False):
            widgets.button(ui, f"phrase:{phrase}", cell, _(words), partial(self._say, phrase))

    def _pick(self, face: str) -> None:
        self.close()
        self._on_emoji(face)

    def _say(self, phrase: str) -> None:
        self.close()
        self._on_phrase(quick_phrase(phrase))


class MuteDialog(Dialog):
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror

    def build(self, ui: Ui) -> None:
        mirror, others = self._mirror, self._mirror.others

        def draw(who: Occupant, row: Rect) -> None:
            key, flip = f"mute:{(who.key or b'').hex()}", partial(mirror.mute, who)
            widgets.toggle(ui, key, row, occupant_name(who), who.key in mirror.muted, flip)

        height = 132 + 56 * min(max(1, len(others)), 7)
        body = self.frame(ui, _("Mute"), 520, height, icon="volume-x")
        note, body = body.cut_top(20, gap=16)
        ui.text(_("You will not see their chat. They are not told."), note, 15, colour=theme.MUTED)
        widgets.scroll_list(ui, "people", body, others, 48, draw)


def _rows(ui: Ui, mirror: Mirror, width: float) -> Iterator[_Row]:
    for line in mirror.chat:
        if mirror.is_muted(line):
            continue
        words = said_words(line) if isinstance(line, news.Said) else notice_words(line)
        for number, text in enumerate(ui.wrap(words, width, TEXT_SIZE)):
            yield _Row(line, text, number == 0)
