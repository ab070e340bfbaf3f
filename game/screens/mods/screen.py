"""The Mods screen: which mods new tables start with, and all that an author needs to know."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.mods.problems import ModError, Problem
from game.desktop.file_manager import show_folder
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.mods.catalogue import Catalogue, Stack, named_content, title_of, usual_stack
from game.screens.mods.installing import MOD_FILES, install
from game.screens.mods.preview import Preview
from game.screens.mods.problems import ProblemsDialog, draw_problems
from game.screens.mods.stacking import Stacker
from game.screens.page import draw_page
from game.store.mods.authoring import create_mod
from game.store.mods.installing import remove_mod, removed_folder
from game.store.mods.library import Listing, enable_mods, listing_of, load_mods, mods_folder
from game.ui import Action, Confirm, FilePicker, Notice, Prompt, Rect, Screen, Ui, theme, widgets

if TYPE_CHECKING:
    from game.screens.app import App

LIST_WIDTH = 452
BUTTON_HEIGHT = 44
ABOUT_LINES = 4
MAX_NAME_CHARACTERS = 40


class ModsScreen(Screen):
    def __init__(self, app: "App", game: str) -> None:
        self._app = app
        self._turn(game)

    def _turn(self, game: str) -> None:
        app, self.game = self._app, game
        self._catalogue = Catalogue(game)
        self._stacker = Stacker(self, self._catalogue, self._enable)
        self._stack = usual_stack(app.profile, game)
        self._overrides: dict[str, tuple[Problem, ...]] = {}
        self._contents: dict[str, Any] = {}

    def show(self, path: Path) -> None:
        """Go to a mod that has just arrived."""
        self._catalogue.reload()
        self._restack()
        for mod in self._catalogue.mods.values():
            if mod.path == path:
                self._stacker.reveal(mod.ref)

    def tick(self, dt: float) -> None:
        if self in self.shell.visible() and self._catalogue.refresh(self.shell.now):
            self._restack()

    def build(self, ui: Ui) -> None:
        heading, body = draw_page(ui, self, _("Mods"))
        left, right = body.cut_left(LIST_WIDTH, gap=20)
        tabs, left = left.cut_top(BUTTON_HEIGHT, gap=12)
        games, titles = list(LOOKS), [_(look.title) for look in LOOKS.values()]
        widgets.tabs(
            ui, "game", tabs, titles, games.index(self.game), lambda n: self._turn(games[n])
        )
        note, left = left.cut_bottom(40, gap=8)
        self._stacker.draw(ui, left, self._stack)
        words = _("New tables start with the mods that are on. Where two differ, the later wins.")
        ui.paragraph(words, note.inset(4, 0), 14, colour=theme.MUTED)
        self._heading(ui, heading)
        ui.panel(right, theme.BACKGROUND, 12)
        if mod := self._catalogue.mods.get(self._stacker.current or ""):
            self._details(ui, right.inset(20), mod)

    def _heading(self, ui: Ui, rect: Rect) -> None:
        for key, icon, label, press in (
            ("new", "plus", _("New mod"), self._ask_for_name),
            ("install", "download", _("Install from file"), self._pick),
            ("folder", "folder-open", _("Mods folder"), partial(self._open, mods_folder())),
        ):
            cell, rect = rect.cut_right(ui.measure(label, 16, 650) + 72, gap=12)
            widgets.button(ui, key, cell, label, press, "outline", icon=icon)
        ui.hint(Action.TERTIARY, _("Install from file"), self._pick)

    def _details(self, ui: Ui, rect: Rect, mod: Listing) -> None:
        title, rect = rect.cut_top(32)
        ui.text(title_of(mod), title, 24, 800, min_size=16)
        line, rect = rect.cut_top(22, gap=8)
        ui.text(" · ".join(_facts(mod)), line, 14, 500, theme.MUTED)
        if mod.manifest and (about := mod.manifest.description):
            room = rect.cut_top(ABOUT_LINES * 22)[0]
            height = ui.paragraph(_(about) if mod.shipped else about, room, 16)
            rect = rect.cut_top(height, gap=4)[1]
        if counts := self._contents_of(mod):
            line, rect = rect.cut_top(26)
            ui.text(" · ".join(counts), line, 15, 650, theme.FOCUS, min_size=13)
        buttons, rect = rect.cut_top(8)[1].cut_top(BUTTON_HEIGHT, gap=16)
        self._actions(ui, buttons, mod)
        line, rect = rect.cut_top(24, gap=8)
        overrides = self._overrides_of(mod)
        kinds = [(_("Errors"), "error"), (_("Warnings"), "warning"), (_("Overrides"), "override")]
        found = (*mod.problems, *overrides)
        for label, severity in kinds:
            count = sum(problem.severity == severity for problem in found)
            ink = theme.TEXT if count else theme.MUTED
            line = line.cut_left(ui.text(f"{label}  {count}", line, 15, 700, ink).w, gap=28)[1]
        ui.fill(Rect(rect.x, rect.y - 5, rect.w, 1), theme.LINE)
        if found:
            draw_problems(ui, f"problems:{mod.ref}", rect.inset(0, 4), found)
        else:
            words = _("It loads cleanly, and replaces nothing of another mod.")
            ui.text(words, rect.cut_top(32)[0], 15, 500, theme.MUTED)

    def _actions(self, ui: Ui, rect: Rect, mod: Listing) -> None:
        look, folder, remove = rect.columns(3, gap=12)
        preview = partial(self._preview, mod)
        widgets.button(ui, "preview", look, _("Preview"), preview, "primary", icon="eye")
        ui.hint(Action.SECONDARY, _("Preview"), preview)
        show = partial(self._open, mod.path if mod.path.is_dir() else mod.path.parent)
        widgets.button(ui, "open", folder, _("Open folder"), show, icon="folder-open")
        fixed = _("It comes with Parlour.") if mod.shipped else None
        ask = partial(self._ask_to_remove, mod)
        widgets.button(ui, "remove", remove, _("Remove"), ask, icon="trash-2", disabled=fixed)

    def _restack(self) -> None:
        self._stack = usual_stack(self._app.profile, self.game)
        self._overrides.clear()
        self._contents.clear()
        self.invalidate()

    def _enable(self, stack: Stack) -> None:
        enable_mods(self._app.profile, self.game, stack)
        self._stack = stack
        self._overrides.clear()

    def _stack_with(self, mod: Listing) -> Stack:
        """The enabled mods and this one, or this one alone if it cannot join them."""
        if mod.ref in self._stack:
            return self._stack
        try:
            return self._catalogue.switched(self._stack, mod.ref)
        except ModError:
            return (mod.ref,)

    def _contents_of(self, mod: Listing) -> Sequence[str]:
        """What a table would have with this mod, and those that it needs."""
        if mod.ref not in self._contents:
            self._contents[mod.ref] = None if mod.broken else named_content(self.game, [mod.ref])
        content = self._contents[mod.ref]
        return LOOKS[self.game].setup().contents(content) if content else ()

    def _overrides_of(self, mod: Listing) -> tuple[Problem, ...]:
        if mod.ref not in self._overrides:
            try:
                found = load_mods(self.game, self._stack_with(mod)).overrides
            except ModError:
                found = ()
            self._overrides[mod.ref] = tuple(it for it in found if it.place.mod == mod.path.name)
        return self._overrides[mod.ref]

    def _preview(self, mod: Listing) -> None:
        # By its path, as its author may change its id.
        stack = [mod.path if ref == mod.ref else ref for ref in self._stack_with(mod)]

        def play() -> None:
            refs = (listing_of(it).ref if isinstance(it, Path) else it for it in stack)
            self._app.tables.play_bots(self.game, mods=tuple(refs))

        try:
            Preview(self.shell, self.game, title_of(mod), stack, play)
        except ModError as error:
            self.shell.push(ProblemsDialog(_("These mods cannot be played"), error.problems))

    def _pick(self) -> None:
        def take(path: Path) -> None:
            install(self._app, [path])

        self.shell.push(FilePicker(_("Install from file"), MOD_FILES, take))

    def _open(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            show_folder(folder)
        except OSError:
            self.shell.copy(str(folder))
            words = _("Its path is copied: {path}", path=folder)
            self.shell.push(Notice(_("The folder cannot be opened"), words))
        else:
            self.shell.toast(_("Opening {path}", path=folder))

    def _ask_for_name(self) -> None:
        def check(name: str) -> str | None:
            return None if name.strip() else _("Give it a name.")

        about = _("It starts as a small mod that works, with notes on what to change.")
        limit = MAX_NAME_CHARACTERS
        self.shell.push(Prompt(_("New mod"), self._create, message=about, limit=limit, check=check))

    def _create(self, name: str) -> None:
        try:
            self.show(create_mod(name, self.game, self._app.profile.name))
        except ModError as error:
            self.shell.push(ProblemsDialog(_("The mod was not made"), error.problems))
        else:
            words = _("Open its folder, then keep the preview beside your editor.")
            self.shell.toast(words, "success")

    def _ask_to_remove(self, mod: Listing) -> None:
        title = _("Remove {mod}?", mod=title_of(mod))
        words = _(
            "It moves to the folder “{folder}” of your profile. Games played with it still open.",
            folder=removed_folder().name,
        )
        self.shell.push(Confirm(title, words, _("Remove"), partial(self._remove, mod)))

    def _remove(self, mod: Listing) -> None:
        try:
            remove_mod(mod.path)
        except ModError as error:
            self.shell.push(ProblemsDialog(_("The mod was not removed"), error.problems))
            return
        kept = self._app.profile.settings.mods.get(self.game, ())
        enable_mods(self._app.profile, self.game, [ref for ref in kept if ref != mod.ref])
        self._catalogue.reload()
        self._restack()
        self._stacker.reveal(self._stack[0])


def _facts(mod: Listing) -> list[str]:
    source = _("Comes with Parlour") if mod.shipped else f"{mod.path.parent.name}/{mod.path.name}"
    if mod.manifest is None:
        return [source]
    manifest = mod.manifest
    needs = _("needs {mods}", mods=", ".join(manifest.requires)) if manifest.requires else ""
    author = "" if mod.shipped else manifest.author
    return [fact for fact in (f"{manifest.id} {manifest.version}", author, source, needs) if fact]
