"""The author's kit: the Mods screen, the file picker, the live preview, and mods in the lobby."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from game.i18n import _
from game.screens.app import App
from game.screens.lobby import LobbyScreen
from game.screens.mods.installing import MOD_FILES
from game.store.mods.library import mods_folder
from game.ui import FilePicker
from tools.gallery.common.front import lobby_of
from tools.gallery.driver import Driver

RULES = "data/rules.toml"
TILES = "data/properties.toml"
BRIDGE = (
    '[[tile]]\nid = "toll"\nafter = "eel_quay"\nname = "{name}"\ntype = "tax"\namount = {amount}\n'
)


def write_mod(folder: Path, files: dict[str, str], manifest: str = "") -> Path:
    """A mod whose id is its folder's name."""
    head = f'id = "{folder.name}"\nversion = "1.0.0"\nauthor = "Mara"\nmin_game_version = "0.1.0"\n'
    for file, text in ({"manifest.toml": head + manifest} | files).items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text, encoding="utf-8")
    return folder


def leg(driver: Driver) -> None:
    about = 'name = "Toll roads"\ndescription = "A bridge that charges, and a leaner start."\n'
    files = {
        TILES: BRIDGE.format(name="Toll Bridge", amount=75),
        RULES: "[rules]\nstarting_balance = 1000\ngo_salery = 250\n",
    }
    tolls = write_mod(mods_folder() / "tolls", files, about)
    wrong = '[rules]\ngo_salary = "lots"\nvelocity_min = 9\n'
    wonky = write_mod(mods_folder() / "wonky", {RULES: wrong})
    app = App(driver.shell)
    try:
        _list(driver)
        _preview(driver, tolls)
        _pick(driver)
        _lobby(driver, app)
    finally:
        app.profile.change(mods={})
        for folder in (tolls, wonky):
            shutil.rmtree(folder)


def _list(driver: Driver) -> None:
    for key in ("mods", "mod:highroller", "mod:tolls"):
        driver.choose(key)
    driver.shot("mods")
    driver.reach("mod:wonky")
    driver.shot("mods-broken")
    driver.pad.press("a")
    driver.shot("mods-problems")
    driver.pad.press("b")


def _preview(driver: Driver, tolls: Path) -> None:
    driver.reach("mod:tolls")
    driver.pad.press("x")
    (tolls / RULES).write_text("[rules]\nstarting_balance = 1000\n")
    driver.wait(lambda: not driver.sees("go_salery"))
    driver.choose("sample")
    driver.advance(1.5)
    driver.shot("preview")
    (tolls / TILES).write_text(BRIDGE.format(name="Toll Bridge", amount='"some"'))
    driver.wait(lambda: driver.sees("1 error"))
    driver.shot("preview-broken")
    (tolls / TILES).write_text(BRIDGE.format(name="Toll Bridge", amount=75))
    driver.pad.press("b")
    driver.advance(0.5)


def _pick(driver: Driver) -> None:
    with TemporaryDirectory() as scratch:
        downloads = Path(scratch, "Downloads")
        write_mod(downloads / "canals", {})
        for name in ("Holiday photos", "Recipes"):
            (downloads / name).mkdir()
        for name in ("moon-base-2.zip", "moon-base-10.zip"):
            (downloads / name).touch()
        driver.shell.push(FilePicker(_("Install from file"), MOD_FILES, print, start=downloads))
        driver.reach("file:canals")
        driver.shot("file-picker")
        driver.pad.press("b")


def _lobby(driver: Driver, app: App) -> None:
    app.tables.host("estates")
    driver.wait(lambda: isinstance(driver.screen, LobbyScreen) and driver.has("tab:3"))
    driver.choose("tab:3")
    driver.choose("up:tolls")
    driver.wait(lambda: lobby_of(app).settings.mods == ("base", "tolls", "highroller"))
    driver.shot("lobby-mods-ordered")
    app.go_home()
