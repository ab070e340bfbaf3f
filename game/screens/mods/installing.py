"""Installing what was dropped on the window or picked, on whatever screen."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.mods.bundle import MANIFEST
from engine.mods.problems import ModError
from game.i18n import _
from game.screens.mods.catalogue import title_of
from game.screens.mods.problems import ProblemsDialog
from game.store.mods.installing import Installed, install_mod
from game.ui import FileKind
from game.ui.overlay import ToastKind

if TYPE_CHECKING:
    from game.screens.app import App

MOD_FILES = FileKind("puzzle", (".zip",), MANIFEST)


def install(app: "App", paths: list[Path]) -> None:
    """A broken mod goes in too, to be listed with its reasons. A table keeps the screen."""
    shell, refused, last = app.shell, list[ModError](), None
    for path in paths:
        try:
            last = install_mod(path, even_broken=True, replace=True)
        except ModError as error:
            refused.append(error)
        else:
            shell.toast(*_outcome(last))
    if last and not app.visit:
        manifest = last.listing.manifest
        app.show_mods(manifest.game if manifest else None, last.listing.path)
    if problems := [problem for error in refused for problem in error.problems]:
        shell.push(ProblemsDialog(_("The mod was not installed"), problems))


def _outcome(done: Installed) -> tuple[str, ToastKind]:
    mod = title_of(done.listing)
    if not done.new:
        return _("{mod} is already installed.", mod=mod), "info"
    if done.listing.broken:
        return _("{mod} is installed, but it is broken.", mod=mod), "warning"
    if done.replaced:
        words = _(
            "{mod} is updated. The old one is in the folder “{folder}” of your profile.",
            mod=mod,
            folder=done.replaced.parent.name,
        )
        return words, "success"
    return _("{mod} is installed.", mod=mod), "success"
