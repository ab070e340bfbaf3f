"""Bringing a deck in: from the clipboard, a file or a drop. A broken line can be mended here."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.decks.problems import BrokenLine, DeckError, Note
from game.decks.readers.rows import MAX_LINE_CHARACTERS
from game.decks.reading import bytes_of, lines_of, read_deck
from game.i18n import _
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.decks.dropping import DECK_FILES
from game.screens.cardtable.decks.parts import sentence
from game.screens.cardtable.decks.preview import ImportPreview
from game.screens.menus import Choices, Entry
from game.ui import Dialog, FilePicker, Notice, Prompt, Rect, Ui, theme, widgets

MAX_FILES_AT_ONCE = 20
LINES_SHOWN = 7


def offer(desk: Desk) -> None:
    pasting = _("Copy the list in your deck builder first")
    browsing = _("Or drop it on the window at any time")
    entries = [
        Entry("paste", "clipboard-paste", _("Paste a list"), pasting, partial(paste, desk)),
        Entry("file", "folder-open", _("Open a file"), browsing, partial(browse, desk)),
    ]
    desk.shell.push(Choices(_("Import a deck"), entries))


def paste(desk: Desk) -> None:
    if (text := desk.shell.paste()).strip():
        bring(desk, text.encode(errors="replace"), "")
    else:
        desk.shell.toast(_("The clipboard is empty. Copy a deck list first."), "warning")


def browse(desk: Desk) -> None:
    desk.shell.push(FilePicker(_("Import a deck"), DECK_FILES, lambda it: open_files(desk, [it])))


def open_files(desk: Desk, paths: list[Path]) -> None:
    """Each gets its own preview, the first on top."""
    if len(paths) > MAX_FILES_AT_ONCE:
        desk.shell.toast(
            _("Import up to {limit} decks at once.", limit=MAX_FILES_AT_ONCE), "warning"
        )
        return
    for path in reversed(paths):
        try:
            bring(desk, bytes_of(path), path.stem)
        except DeckError as error:
            desk.shell.push(Notice(_("The deck was not imported"), str(error)))


def bring(desk: Desk, data: bytes, title: str, dropped: tuple[Note, ...] = ()) -> None:
    """`dropped` has a note for each line that the player has left out."""
    try:
        reading = read_deck(data, title, desk.library.sets.names)
    except BrokenLine as error:
        desk.shell.push(Mending(desk, lines_of(data), title, error, dropped))
    except DeckError as error:
        cause = f"{title}: {error}" if title else str(error)
        desk.shell.push(Notice(_("The deck was not imported"), cause))
    else:
        notes = (it._replace(line=it.line and _as_given(it.line, dropped)) for it in reading.notes)
        desk.shell.push(ImportPreview(desk, replace(reading, notes=(*dropped, *notes))))


def _as_given(line: int, dropped: tuple[Note, ...]) -> int:
    """A line's number in the player's own list, which still has those that were left out."""
    for gone in sorted(note.line or 0 for note in dropped):
        line += gone <= line
    return line


class Mending(Dialog):
    """Shows a broken line among its neighbours. Only a copy of the list is ever changed."""

    def __init__(
        self, desk: Desk, lines: list[str], title: str, error: BrokenLine, dropped: tuple[Note, ...]
    ) -> None:
        self._desk, self._lines, self._title = desk, lines, title
        self._error, self._dropped = error, dropped
        self._at = max(0, min(error.line, len(lines)) - 1)
        self._number = _as_given(error.line, dropped)

    def build(self, ui: Ui) -> None:
        title = _("Line {line} cannot be read", line=self._number)
        body = self.frame(ui, title, 800, 464, icon="triangle-alert")
        buttons, body = body.cut_bottom(48, gap=16)
        cause, body = body.cut_top(48, gap=8)
        ui.paragraph(sentence(self._error.cause), cause, 17, 600)
        ui.panel(body, theme.BACKGROUND, 10)
        first = max(0, min(self._at - LINES_SHOWN // 2, len(self._lines) - LINES_SHOWN))
        rows = body.inset(8).rows(LINES_SHOWN)
        for index, row in zip(range(first, len(self._lines)), rows, strict=False):
            self._line(ui, row, index)
        cancel, skip, mend = buttons.split_x(2, 3, 3, gap=12)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self.close, "outline")
        widgets.button(ui, "skip", skip, _("Leave the line out"), self._leave_out)
        widgets.button(ui, "mend", mend, _("Correct it"), self._ask, "primary", default=True)

    def _line(self, ui: Ui, rect: Rect, index: int) -> None:
        is_broken = index == self._at
        if is_broken:
            ui.panel(rect, theme.mix(theme.BACKGROUND, theme.LOSS, 0.25), 6, border=theme.LOSS)
        place, words = rect.inset(8, 0).cut_left(48, gap=16)
        ink = theme.TEXT if is_broken else theme.MUTED
        ui.text(str(_as_given(index + 1, self._dropped)), place, 15, 600, ink, "right")
        ui.text(self._lines[index][:MAX_LINE_CHARACTERS], words, 16, 500, ink)

    def _ask(self) -> None:
        title, line = _("Line {line}", line=self._number), self._lines[self._at]
        limit = MAX_LINE_CHARACTERS
        self.shell.push(Prompt(title, self._correct, value=line[:limit], limit=limit))

    def _correct(self, text: str) -> None:
        if not text.strip():
            self._leave_out()
            return
        self._lines[self._at] = text
        self._read_again()

    def _leave_out(self) -> None:
        """The line goes altogether, as a blank one would begin a sideboard."""
        line = " ".join(self._lines.pop(self._at).split())[:80]
        self._dropped += (Note("left_out", _("You left out “{line}”.", line=line), self._number),)
        self._read_again()

    def _read_again(self) -> None:
        self.close()
        bring(self._desk, "\n".join(self._lines).encode(), self._title, self._dropped)
