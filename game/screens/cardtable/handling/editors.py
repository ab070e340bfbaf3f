"""Writing a note, and choosing a marker's look."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.cardtable.flow.talk import MAX_NOTE_TEXT
from engine.cardtable.model.pieces import NO_PIECE, Note
from game.i18n import _, number
from game.screens.cardtable.dialogs.marking import swatches
from game.screens.cardtable.faces import PALETTE
from game.screens.cardtable.handling.marks import MARKER_SIZES
from game.screens.cardtable.handling.notebook import NEW, Notebook, is_private
from game.ui import DeviceKind, Dialog, Ui, theme, widgets
from game.ui.entry.editing import entry_height


class NoteEditor(Dialog):
    """`is_there` says whether the permanent that the note may be pinned to still is."""

    def __init__(self, notebook: Notebook, note: Note, is_there: Callable[[], bool]) -> None:
        self._notebook, self._note, self._is_there = notebook, note, is_there
        self._is_private, self._is_pinned = is_private(note), bool(note.pinned)

    def build(self, ui: Ui) -> None:
        note, can_pin = self._note, self._is_there()
        title = _("Write a note") if note.id == NEW else _("Edit the note")
        body = self.frame(ui, title, 640, 532 if can_pin else 480, icon="sticky-note")
        field, body = body.cut_top(entry_height(4), 2)
        count, body = body.cut_top(18, 4)
        used = f"{number(len(note.text))} / {number(MAX_NOTE_TEXT)}"
        ui.text(used, count, 13, 500, theme.MUTED, "right")
        widgets.text_field(
            ui, "text", field, note.text, lambda text: self._change(text=text),
            label=title, limit=MAX_NOTE_TEXT, on_submit=self._submit, default=True,
        )  # fmt: skip
        row, body = body.cut_top(40, 12)
        swatches(ui, row, note.colour, lambda colour: self._change(colour=colour), rows=1)
        buttons, body = body.cut_bottom(48, 16)
        first, second, third = body.rows(3, 8, height=44)
        words = _("Private: it stays on this device")
        widgets.toggle(ui, "private", first, words, self._is_private, self._set_private)
        words, change = _("Only until the turn passes"), self._change
        widgets.toggle(
            ui, "temporary", second, words, note.temporary, lambda on: change(temporary=on)
        )
        if can_pin:
            widgets.toggle(ui, "pinned", third, _("Pinned to the card"), self._is_pinned, self._pin)
        cancel, save = buttons.columns(2, 12)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self.dismiss)
        objection = self._notebook.objection(self._written(), private=self._is_private)
        widgets.button(ui, "save", save, _("Save"), self._save, kind="primary", disabled=objection)

    def _written(self) -> Note:
        """If it went while it was being edited, as a temporary one does, it is written anew."""
        note = self._note
        return replace(
            note,
            id=note.id if note.id in self._notebook.notes() else NEW,
            text=note.text.strip(),
            pinned=note.pinned if self._is_pinned and self._is_there() else NO_PIECE,
        )

    def _change(self, **fields: object) -> None:
        self._note = replace(self._note, **fields)

    def _set_private(self, on: bool) -> None:
        self._is_private = on

    def _pin(self, on: bool) -> None:
        self._is_pinned = on

    def _submit(self) -> None:
        """A pad's keyboard comes back here, so that a secret is not published by accident."""
        if self.shell.device.kind is DeviceKind.KEYBOARD:
            self._save()

    def _save(self) -> None:
        note = self._written()
        if objection := self._notebook.objection(note, private=self._is_private):
            self.shell.toast(objection, "warning")
        else:
            self.close()
            self._notebook.write(note, private=self._is_private)


class MarkerEditor(Dialog):
    def __init__(self, colour: int, size: int, on_done: Callable[[int, int], object]) -> None:
        self._colour, self._size, self._on_done = colour, size, on_done

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Marker"), 520, 332, icon="map-pin")
        grid, body = body.cut_top(92, 12)
        grid, sample = grid.split_x(5, 1, gap=12)
        swatches(ui, grid, self._colour, partial(setattr, self, "_colour"))
        radius = MARKER_SIZES[self._size] / 2
        ui.disc(*sample.centre, radius, PALETTE[self._colour], border=theme.INK, shadow=3)
        sizes, change = [_("Small"), _("Medium"), _("Large")], partial(setattr, self, "_size")
        widgets.chooser(ui, "size", body.cut_top(52)[0], _("Size"), sizes, self._size, change)
        cancel, done = body.cut_bottom(48)[0].columns(2, 12)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self.dismiss)
        widgets.button(ui, "done", done, _("Done"), self._done, kind="primary", default=True)

    def _done(self) -> None:
        self.close()
        self._on_done(self._colour, self._size)
