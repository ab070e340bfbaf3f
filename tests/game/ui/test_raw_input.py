"""Keys, clicks and the wheel as they came, and sliding a group with no build."""

import pytest

from game.ui import Action, Dialog, Rect, Screen, widgets
from tools.gallery.driver import CTRL, SHIFT

BOX = Rect(100, 100, 80, 80)


class Raw(Screen):
    def __init__(self, field=False):
        self.heard, self.builds, self.field, self.text = [], 0, field, ""

    def build(self, ui):
        self.builds += 1
        with ui.group("box", BOX):
            ui.panel(BOX, "#FFFFFF")
        ui.bind(Action.SECONDARY, lambda: self.heard.append("secondary"))
        if self.field:
            widgets.text_field(ui, "field", Rect(400, 400, 300, 48), self.text, self.write)

    def write(self, text):
        self.text = text

    def on_key(self, stroke):
        if stroke.chord in ("X", "Ctrl+Shift+Z", "7", "?"):
            self.heard.append(stroke.chord)
            return True
        return False

    def on_touch(self, touch):
        if touch.kind != "move":
            self.heard.append(touch.kind + " twice" * touch.double + " ctrl" * touch.modifiers.ctrl)
        return True

    def on_wheel(self, x, y, rows):
        self.heard.append(rows)
        return True


class Cover(Dialog):
    def build(self, ui):
        self.frame(ui, "Cover", 300, 200)


@pytest.fixture
def raw(driver):
    driver.show(Raw())
    return driver.screen


def test_a_kept_key_is_heard_once_and_is_no_action(driver, raw):
    driver.key("X", "7")
    driver.key("Z", modifiers=CTRL | SHIFT)
    driver.type("?")
    assert raw.heard == ["X", "7", "Ctrl+Shift+Z", "?"]


def test_no_key_is_a_shortcut_in_a_text_field(driver):
    driver.show(raw := Raw(field=True))
    driver.type("x7?")
    assert (raw.heard, raw.text) == ([], "x7?")


def test_clicks_are_told_apart(driver, raw):
    driver.click_at(50, 50, CTRL)
    driver.click_at(60, 50)
    driver.double_click_at(60, 50)
    driver.click_at(60, 50)
    driver.right_click_at(60, 50)
    driver.send("on_mouse_scroll", 5, 5, 0, -2)
    presses = [it for it in raw.heard if not str(it).startswith("up")]
    assert presses == ["down ctrl", "down", "down", "down twice", "down", "menu", 2]


@pytest.mark.parametrize(("reach", "heard"), [(3, ["down", "hold"]), (30, ["down"])])
def test_only_a_still_press_is_a_hold(driver, raw, reach, heard):
    driver.drag((50, 50), (50 + reach, 50), drop=False)
    driver.advance(1.2)
    assert raw.heard == heard


def test_a_drag_is_cancelled_by_a_dialog_and_by_leaving_the_window(driver, raw):
    driver.drag((50, 50), (90, 90), drop=False)
    driver.send("on_deactivate")
    driver.drag((50, 50), (90, 90), drop=False)
    driver.shell.push(Cover())
    driver.step()
    driver.drop((90, 90))
    assert raw.heard == ["down", "cancel"] * 2


def test_a_slid_group_needs_no_build_and_travels_home_from_there(driver, raw):
    builds, scene = raw.builds, raw.mount.scene
    scene.slide("box", 600, 300)
    driver.step()
    assert (driver.picture().getpixel((600, 300)), raw.builds) == ((255, 255, 255), builds)
    raw.invalidate()
    driver.step(2)
    assert BOX.cx < scene.drawn("box", driver.shell.now).x < 600
