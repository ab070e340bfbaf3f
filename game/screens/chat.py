"""Table talk: the lines so far, and a field for the next."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.i18n import _
from game.ui import Dialog, Rect, Ui, theme, widgets
from game.ui.widgets.lists import BAR_ROOM
from game.words.table import notice_words
from net.table import news, requests
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.screens.table import Feed

MAX_CHARACTERS = 500
TEXT_SIZE = 14
LINE_HEIGHT = 22
INDENT = 26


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

    field, lines = rect.cut_bottom(44, gap=12)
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


def _rows(ui: Ui, mirror: Mirror, width: float) -> Iterator[_Row]:
    for line in mirror.chat:
        if isinstance(line, news.Said):
            words = _("{name}: {text}", name=line.name, text=line.text)
        else:
            words = notice_words(line)
        for number, text in enumerate(ui.wrap(words, width, TEXT_SIZE)):
            yield _Row(line, text, number == 0)
