"""Choosing a file by pad, keys or mouse, without leaving the game's window."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.i18n import _
from game.stage.geometry import Rect
from game.ui import theme, widgets
from game.ui.builder import Ui
from game.ui.dialogs import Dialog
from game.ui.entry.prompt import Prompt
from game.ui.files import folders
from game.ui.files.drops import FileKind, is_folder, is_there
from game.ui.input.actions import Action
from game.ui.widgets.lists import ScrollState

SIZE = (960, 620)
PLACES_WIDTH = 220
ROW_HEIGHT = 44
ROW_GAP = 4
MAX_PATH_CHARACTERS = 1024


class FilePicker(Dialog):
    """Lists folders, and files of one kind. It closes before it calls `on_pick`."""

    takes_all_files = True

    def __init__(
        self,
        title: str,
        kind: FileKind,
        on_pick: Callable[[Path], object],
        *,
        start: Path | None = None,
    ) -> None:
        self._title, self._kind, self._on_pick = title, kind, on_pick
        self._places = folders.places()
        self._entries: list[folders.Entry] = []
        self._note = ""
        self._wanted: int | None = None
        """A row to bring into view and focus."""
        self._shown = range(0)
        self.folder = start or self._places[0].path
        self._enter(self.folder)

    def build(self, ui: Ui) -> None:
        self._browser(ui, self.frame(ui, self._title, *SIZE, icon=self._kind.icon))

    def _browser(self, ui: Ui, body: Rect) -> None:
        side, body = body.cut_left(PLACES_WIDTH, gap=16)
        place = partial(self._place, ui)
        widgets.scroll_list(ui, "places", side, self._places, ROW_HEIGHT, place, gap=ROW_GAP)
        bar, body = body.cut_top(ROW_HEIGHT, gap=8)
        self._address(ui, bar)
        ui.panel(body, theme.BACKGROUND, 10)
        body = body.inset(6)
        if not self._entries:
            ui.text(self._note, body.inset(16), 16, 500, theme.MUTED, "centre", min_size=13)
            return
        if self._note:
            foot, body = body.cut_bottom(24)
            ui.text(self._note, foot, 14, 500, theme.MUTED, "centre")
        self._list(ui, body)

    def on_files(self, paths: list[Path]) -> None:
        if self._kind.matches(paths[0]):
            self._pick(paths[0])
        else:
            super().on_files(paths)

    def _list(self, ui: Ui, rect: Rect) -> None:
        if self._wanted is not None:
            ui.state("files", ScrollState).first, self._wanted = max(0, self._wanted - 2), None
        rows, row = range(len(self._entries)), partial(self._row, ui)
        self._shown = widgets.scroll_list(ui, "files", rect, rows, ROW_HEIGHT, row, gap=ROW_GAP)
        if len(self._shown) < len(rows):
            ui.bind(Action.PREVIOUS, partial(self._turn, -1))
            ui.hint(Action.NEXT, _("Next page"), partial(self._turn, 1))
            ui.bind(Action.FIRST, partial(self._go_to, 0))
            ui.bind(Action.LAST, partial(self._go_to, len(rows) - 1))

    def _place(self, ui: Ui, place: folders.Place, rect: Rect) -> None:
        here = place.path == self.folder
        key, enter = f"place:{self._places.index(place)}", partial(self._enter, place.path)
        if ui.control(key, rect, enter, hint=_("Open"), radius=10) or here:
            ui.panel(rect, theme.RAISED, 10)
        mark, words = rect.inset(12, 0).cut_left(20, gap=10)
        ui.icon(place.icon, *mark.centre, 20, theme.FOCUS if here else theme.MUTED)
        ui.text(_(place.name), words, 16, 650, min_size=13)

    def _address(self, ui: Ui, rect: Rect) -> None:
        up, field = rect.cut_left(ROW_HEIGHT, gap=8)
        at_top = _("There is no folder above.") if self.folder.parent == self.folder else None
        above = partial(self._enter, self.folder.parent)
        widgets.icon_button(ui, "up", up, "arrow-up", _("Folder above"), above, disabled=at_top)
        ui.hint(Action.SECONDARY, _("Folder above"), above, disabled=at_top)
        ui.control("path", field, self._ask, hint=_("Type a path"), radius=10)
        ui.panel(field, theme.RAISED, 10)
        mark, words = field.inset(14, 0).cut_right(18, gap=8)
        ui.icon("pencil", *mark.centre, 16, theme.FOCUS)
        # The end of a path says most, so a long one loses its start.
        parts = self.folder.parts
        tails = (str(Path("…", *parts[first:])) for first in range(2, len(parts)))
        forms = [str(self.folder), *tails]
        shown = next((form for form in forms if ui.measure(form, 15, 500) <= words.w), forms[-1])
        ui.text(shown, words, 15, 500)

    def _row(self, ui: Ui, index: int, rect: Rect) -> None:
        path = self._entries[index].path
        wanted = self._kind.matches(path)
        press = partial(self._pick if wanted else self._enter, path)
        hint = _("Choose") if wanted else _("Open")
        if ui.control(f"file:{path.name}", rect, press, hint=hint, default=True, radius=8):
            ui.panel(rect, theme.RAISED, 8)
        mark, words = rect.inset(12, 0).cut_left(22, gap=12)
        icon, ink = (self._kind.icon, theme.FOCUS) if wanted else ("folder", theme.MUTED)
        ui.icon(icon, *mark.centre, 22, ink)
        arrow, words = words.cut_right(18, gap=8)
        if not wanted:
            ui.icon("chevron-right", *arrow.centre, 18, theme.MUTED)
        ui.text(path.name, words, 16, 650 if wanted else 500, min_size=13)

    def _enter(self, folder: Path) -> None:
        came_from, self.folder = self.folder, folder
        try:
            self._entries, whole = folders.entries(folder, self._kind)
        except OSError as error:
            self._entries = []
            self._note = _("This folder cannot be read: {cause}", cause=error.strerror)
        else:
            too_many = _("This folder is too full to list whole. Type the path.")
            self._note = too_many if not whole else "" if self._entries else self._emptiness()
        paths = [entry.path for entry in self._entries]
        if paths:
            self._go_to(paths.index(came_from) if came_from in paths else 0)
        else:
            self.focus("up")

    def _emptiness(self) -> str:
        return _("There is nothing to choose in this folder.")

    def _turn(self, pages: int) -> None:
        keys = {f"file:{self._entries[row].path.name}": row for row in self._shown}
        row = keys.get(self.focus_key or "", self._shown.start) + pages * len(self._shown)
        self._go_to(max(0, min(len(self._entries) - 1, row)))

    def _go_to(self, row: int) -> None:
        self._wanted = row
        self.focus(f"file:{self._entries[row].path.name}")

    def _ask(self) -> None:
        def check(text: str) -> str | None:
            path = folders.typed_path(text, self.folder)
            if not is_there(path):
                return _("There is no such file or folder.")
            usable = is_folder(path) or self._kind.matches(path)
            return None if usable else _("“{file}” cannot be used here.", file=path.name)

        def submit(text: str) -> None:
            path = folders.typed_path(text, self.folder)
            (self._pick if self._kind.matches(path) else self._enter)(path)

        here, limit = str(self.folder).rstrip(os.sep) + os.sep, MAX_PATH_CHARACTERS
        self.shell.push(Prompt(_("Type a path"), submit, value=here, limit=limit, check=check))

    def _pick(self, path: Path) -> None:
        self.close()
        self._on_pick(path)


class FolderPicker(FilePicker):
    """Chooses where to save something. `on_pick` gets the folder."""

    def __init__(
        self, title: str, on_pick: Callable[[Path], object], *, start: Path | None = None
    ) -> None:
        super().__init__(title, FileKind("folder", ()), on_pick, start=start)
        self.focus("save")

    def build(self, ui: Ui) -> None:
        foot, body = self.frame(ui, self._title, *SIZE, icon="save").cut_bottom(48, gap=12)
        self._browser(ui, body)
        save, label = partial(self._pick, self.folder), _("Save in this folder")
        widgets.button(ui, "save", foot.cut_right(300)[0], label, save, "primary", icon="check")
        ui.hint(Action.MENU, label, save)

    def _emptiness(self) -> str:
        return _("This folder has no folders in it.")
