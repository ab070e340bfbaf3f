"""Who this player is: their name and key, and the word filter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.i18n import _
from game.screens.avatars import AvatarDialog
from game.store import identity, keys
from game.store.files import free_path
from game.store.identity import IdentityError
from game.ui import (
    Confirm,
    Dialog,
    FileKind,
    FilePicker,
    FolderPicker,
    Notice,
    Prompt,
    Ui,
    theme,
    widgets,
)
from game.words.seats import avatar_icon
from game.words.talk import name_problem
from net.limits import MAX_NAME_CHARACTERS
from net.transport.identity import Identity

if TYPE_CHECKING:
    from game.screens.app import App

EXPORT_NAME = "parlour-identity.key"
KEY_FILES = FileKind("key-round", (".key", ".txt"))


def name_prompt(app: "App", *, blank: bool = False) -> Prompt:
    """A `blank` one has no name to rub out first, and keeps the old one if it is left empty."""
    old = app.profile.name if blank else ""
    return Prompt(
        _("Your name"),
        lambda name: app.profile.change(name=name or old),
        value="" if blank else app.profile.name,
        placeholder=old,
        message=_("The others at a table see this name."),
        limit=MAX_NAME_CHARACTERS,
        check=lambda name: name_problem(name or old, app.words),
    )


class ProfileDialog(Dialog):
    takes_all_files = True

    def __init__(self, app: "App") -> None:
        self._app, self._profile = app, app.profile
        leave = _("Leave the table before you import a key.")
        self._obstacle = leave if app.visit else keys.import_obstacle(app.profile)

    def build(self, ui: Ui) -> None:
        profile, button = self._profile, partial(widgets.button, ui)
        body = self.frame(ui, _("Profile"), 640, 484, icon="user-round")
        row, body = body.cut_top(48, gap=12)
        change, name = row.cut_right(200, gap=12)
        face, name = name.cut_left(48, gap=12)
        avatar = profile.settings.avatar
        pick = AvatarDialog(avatar, lambda chosen: profile.change(avatar=chosen))
        icon, hint = avatar_icon(avatar), _("Change avatar")
        widgets.icon_button(ui, "avatar", face, icon, hint, partial(self.shell.push, pick))
        ui.text(profile.name, name, 26, 700, min_size=16)
        button("name", change, _("Change name"), self._rename, icon="pencil", default=True)
        row, body = body.cut_top(48, gap=20)
        label, on = _("Filter rude words in chat and names"), profile.settings.word_filter
        widgets.toggle(ui, "word_filter", row, label, on, lambda on: profile.change(word_filter=on))

        card, body = body.cut_top(128, gap=16)
        ui.panel(card, theme.BACKGROUND, 10)
        top, words = card.inset(20, 16).cut_top(36, gap=10)
        mark, top = top.cut_left(28, gap=12)
        ui.icon("key-round", *mark.centre, 24, theme.FOCUS)
        ui.text(identity.fingerprint(profile.identity.key), top, 26, 700, theme.FOCUS)
        about = _(
            "Tables know you by the key with this fingerprint. To be the same player on another "
            "device, export it here, and paste it or drop its file there."
        )
        ui.paragraph(about, words, 15, colour=theme.MUTED)

        (save, copy), (load, paste) = (row.columns(2, gap=12) for row in body.rows(2, 12, 48))
        to_file, to_clipboard = partial(self._warn, self._save), partial(self._warn, self._copy)
        button("export", save, _("Export to a file"), to_file, icon="upload")
        button("copy", copy, _("Copy the key"), to_clipboard, icon="copy")
        why_not = self._obstacle
        button("import", load, _("Import a file"), self._load, icon="download", disabled=why_not)
        button("paste", paste, _("Paste a key"), self._paste, icon="clipboard", disabled=why_not)

    def on_files(self, paths: list[Path]) -> None:
        if paths:
            self._offer(partial(keys.read_key, paths[0]))

    def _rename(self) -> None:
        self.shell.push(name_prompt(self._app))

    def _warn(self, then: Callable[[], object]) -> None:
        self.shell.push(Confirm(_("Export your key?"), _(keys.EXPORT_WARNING), _("Export"), then))

    def _copy(self) -> None:
        self.shell.copy(identity.encode(self._profile.identity.to_bytes()))
        self.shell.toast(_("Your key is copied."), "success")

    def _save(self) -> None:
        def save(folder: Path) -> None:
            path = free_path(folder / EXPORT_NAME)
            try:
                keys.export_key(self._profile, path)
            except IdentityError as error:
                self.shell.push(Notice(_("The key was not exported"), str(error)))
            else:
                self.shell.toast(_("Your key is saved in {path}.", path=path), "success")

        self.shell.push(FolderPicker(_("Export to a file"), save))

    def _load(self) -> None:
        self.shell.push(FilePicker(_("Import a file"), KEY_FILES, lambda it: self.on_files([it])))

    def _paste(self) -> None:
        self._offer(lambda: identity.decode(self.shell.paste()))

    def _offer(self, read: Callable[[], bytes]) -> None:
        try:
            secret = read()
        except IdentityError as error:
            self._refuse(str(error))
            return
        words = _(
            "Tables will know you by the key {fingerprint}. Your present key is kept in your "
            "profile folder.",
            fingerprint=identity.fingerprint(Identity.from_bytes(secret).key),
        )
        take = partial(self._import, secret)
        self.shell.push(Confirm(_("Import this key?"), words, _("Import"), take, danger=False))

    def _import(self, secret: bytes) -> None:
        if self._obstacle:
            self._refuse(self._obstacle)
            return
        try:
            self.shell.toast(keys.import_words(keys.import_key(self._profile, secret)), "success")
        except IdentityError as error:
            self._refuse(str(error))

    def _refuse(self, why: str) -> None:
        self.shell.push(Notice(_("The key was not imported"), why))
