"""A guest with no mods at a modded table: its files arrive, it plays, and it keeps the mod."""

import os
import tempfile
import threading
from contextlib import closing
from pathlib import Path

from engine.files import Digest
from engine.games import MOD_FORMATS
from engine.mods.bundle import MANIFEST, PICTURES, Bundle
from engine.mods.loading import load
from engine.mods.manifest import open_mod
from game.screens.app import App
from game.stage.pictures import pictures
from game.store.mods.cache import FileCache
from game.store.mods.library import find_mod, mods_folder
from game.table.session import Session
from game.ui import MotionProfile
from net.table import requests
from net.table.lobby import Settings
from net.table.mirror import Mirror
from net.table.plans import Plan, Visitor
from net.transport.identity import Identity
from tools.gallery.common.front import GAME, SEED, board_of
from tools.gallery.driver import Driver

MOD = "beas-orbit"
PIECES_BEFORE_THE_PICTURE = 12


class _SlowCache(FileCache):
    """Stops part of the way, so that the bar can be seen."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.go_on, self.is_stopped = threading.Event(), False
        self._pieces = 0

    def piece(self, sha256: Digest, at: int, size: int) -> bytes | None:
        self._pieces += 1
        if self._pieces > PIECES_BEFORE_THE_PICTURE:
            self.is_stopped = True
            self.go_on.wait()
        return super().piece(sha256, at, size)


def _plan(cache: FileCache) -> Plan:
    """The re-themed board under another name, known only to the host's cache."""
    files = dict(find_mod("far-orbit").bundle.files)
    # New hashes, so that no earlier leg has left these in the guest's cache.
    files |= {name: data + os.urandom(8) for name, data in files.items() if name.endswith(PICTURES)}
    manifest = files[MANIFEST].replace(b"far-orbit", MOD.encode())
    files[MANIFEST] = manifest.replace(b"Far Orbit", b"Orbit by Bea")
    loaded = load(MOD_FORMATS[GAME], [open_mod(Bundle(MOD, files))], find_mod)
    cache.lend((mod.bundle for mod in loaded.mods), loaded.content)
    settings = Settings(title="Living room", mods=("base", MOD), first=2)
    return Plan(game=GAME, content=loaded.content, settings=settings, bots=("normal",), seed=SEED)


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    app.profile.change(name="Mara")
    driver.shell.motion = MotionProfile.INSTANT
    with tempfile.TemporaryDirectory() as folder:
        cache = _SlowCache(Path(folder))
        who = Identity.generate(), Visitor(name="Bea")
        with closing(Session.host(*who, _plan(cache), lan=True, port=0, cache=cache)) as host:
            try:
                _visit(driver, app, host, cache)
            finally:
                cache.go_on.set()
                app.go_home()
                (mods_folder() / f"{MOD}.zip").unlink(missing_ok=True)


def _visit(driver: Driver, app: App, host: Session, cache: _SlowCache) -> None:
    table = Mirror()
    while not (table.entered and table.entered.invite):
        for item in host.wait():
            table.fold(item)
    app.tables.join(table.entered.invite)
    assert app.visit
    mirror = app.visit.mirror
    driver.wait(lambda: cache.is_stopped and mirror.fetching.done)
    driver.shot("lobby-fetching")
    cache.go_on.set()
    driver.wait(lambda: driver.has("keep-mod"))
    driver.reach("keep-mod")
    driver.shot("lobby-keep-mod")
    driver.pad.press("a")
    driver.shot("keep-mod")
    driver.pad.press("b")
    host.send(requests.Start(force=True))
    board_of(driver, app)
    driver.wait(lambda: mirror.seq)
    driver.settle()
    pictures().wait()
    driver.shot("visiting-board")
    driver.pad.press("start")
    driver.shot("visiting-pause")
    driver.choose("keep-mod")
    driver.choose("yes")
    driver.wait(lambda: mirror.has_kept_mods)
