"""Dice in the real window: the tray, and the page of settings."""

import subprocess
import sys

import pytest
from PIL import Image, ImageChops

from game.screens.app import App
from game.stage.dice.look import FINISHES, DiceLook
from game.stage.motion import MotionProfile
from game.store.profile import Profile
from game.ui import Rect, Screen
from game.ui.dice import DiceTray, Die, Rolled
from game.ui.files import folders

FELT = Rect(300, 200, 600, 400)


class Table(Screen):
    def __init__(self):
        self.tray = DiceTray(self)

    def build(self, ui):
        self.tray.draw(ui)

    def tick(self, dt):
        self.tray.tick(dt)

    def skip(self):
        self.tray.skip()


@pytest.fixture
def tray(driver):
    driver.show(Table())
    return driver.screen.tray


@pytest.fixture
def app(driver, tmp_path):
    app = App(driver.shell, Profile(tmp_path / "profile"))
    app.profile.change(name="Ada", welcomed=True, networking=False)
    app.show_settings("dice")
    driver.settle()
    return app


def pips(driver):
    """Count the bright white spots on the screen."""
    image = driver.picture().convert("RGB").crop((*FELT[:2], FELT.right, FELT.bottom))
    data = image.getchannel("B").tobytes()
    white, spots = {at for at, blue in enumerate(data) if blue > 215}, 0
    while white:
        spot = [white.pop()]
        for at in spot:
            near = white & {at - 1, at + 1, at - image.width, at + image.width}
            white -= near
            spot += near
        spots += len(spot) > 40
    return spots


@pytest.mark.parametrize("solid", [True, False])
def test_the_screen_shows_as_many_pips_as_were_decided(driver, tray, solid):
    driver.shell.dice_look = DiceLook(solid=solid)
    for value in range(1, 7):
        tray.clear()
        seconds = tray.throw([Rolled(Die.D6, value)], FELT, seed=value)
        for _tick in range(round(seconds * 60) + 15):
            driver.shell.tick(1 / 60)
        assert pips(driver) == value


def test_a_result_shows_for_its_time_and_asks_for_no_frames(driver, tray):
    seconds = tray.throw([Rolled(Die.D20, 20)], FELT, caption="Twenty")
    driver.advance(seconds - 0.1)
    assert tray.rolling
    assert not driver.sees("Twenty")
    driver.advance(2.2)
    assert driver.sees("Twenty")
    assert not driver.screen.mount.scene.frame.customs
    driver.advance(0.2)
    assert not tray.busy


def test_one_press_lands_the_dice_and_the_next_puts_them_away(driver, tray):
    tray.throw([Rolled(Die.D6, 5)], FELT)
    driver.pad.press("a")
    assert pips(driver) == 5
    driver.pad.press("a")
    assert pips(driver) == 0


def test_reduced_motion_shows_only_the_result(driver, tray):
    driver.shell.motion = MotionProfile.REDUCED
    assert tray.throw([Rolled(Die.D6, 3), Rolled(Die.D6, 4)], FELT) == 0
    driver.step()
    assert pips(driver) == 7


def test_two_rolls_wait_and_the_newest_is_kept(driver, tray):
    for number in "1234":
        tray.throw([Rolled(Die.D6, int(number))], FELT, caption=f"Roll {number}")
    for number in "134":
        tray.skip()
        driver.step()
        assert driver.sees(f"Roll {number}")
        tray.skip()
    assert not tray.busy


def test_impacts_are_heard_and_die_away(driver, tray, monkeypatch):
    heard = []
    monkeypatch.setattr(driver.shell, "on_cue", [lambda *cue: heard.append(cue)])
    driver.advance(tray.throw([Rolled(Die.D8, 1), Rolled(Die.COIN, 2)], FELT))
    assert {name for name, _strength in heard} >= {"dice_shake", "die_hit", "coin_hit"}
    assert 0 < heard[-1][1] < 0.5 < heard[1][1] <= 1


def test_a_pad_changes_the_finish_and_rolls(driver, app):
    driver.reach("dice_finish")
    for finish in FINISHES[1:]:
        before = driver.picture().convert("RGB").crop((620, 220, 1170, 590))
        driver.pad.press("dpright")
        assert Profile(app.profile.folder).settings.dice_finish == finish
        after = driver.picture().convert("RGB").crop((620, 220, 1170, 590))
        assert ImageChops.difference(before, after).getbbox()
    driver.choose("test_roll")
    assert driver.screen.page.tray.rolling
    assert driver.faults() == []


def test_a_dropped_image_goes_on_the_dice(driver, app, tmp_path):
    def magenta():
        colours = driver.picture().convert("RGB").getcolors(1 << 20)
        return sum(count for count, (r, g, b) in colours if min(r, b) > 180 and g < 70)

    assert magenta() == 0
    Image.new("RGB", (900, 300), "#FF00FF").save(tmp_path / "Mon chat é.JPG")
    driver.drop_files(tmp_path / "Mon chat é.JPG")
    assert driver.sees("Mon chat é")
    assert magenta() > 2000


def test_a_pad_picks_an_image_for_the_dice(driver, app, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "places", lambda: [folders.Place("Pictures", "image", tmp_path)])
    Image.new("RGB", (64, 64), "#FF00FF").save(tmp_path / "cat.webp")
    driver.choose("own_picture")
    driver.choose("file:cat.webp")
    assert app.profile.settings.dice_picture == "cat.png"


def test_a_file_that_is_no_image_is_named_and_changes_nothing(driver, app, tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    driver.drop_files(tmp_path / "notes.png")
    assert driver.sees("notes.png cannot be read")
    assert app.profile.settings.dice_picture == ""


def test_the_app_starts_without_numpy():
    code = "import sys, game.launch; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
