"""What the real window draws, and when."""

from itertools import count

import pytest
from PIL import Image, ImageChops

from game.stage import art, text
from game.stage.art import ImageArt
from game.stage.budget import Budget
from game.stage.colour import rgba
from game.stage.display import display_problem
from game.stage.fonts import face
from game.stage.motion import FADE
from game.stage.sprites import Textures
from game.stage.text import TextArt
from game.ui import Rect, Screen


class Drawing(Screen):
    def __init__(self, draw):
        self.build = draw


def test_art_reaches_the_screen_pixel_for_pixel(driver):
    noise = Image.effect_noise((33, 20), 80).convert("RGB")
    driver.show(Drawing(lambda ui: ui.image("noise", noise, Rect(100, 50, 33, 20))))
    difference = ImageChops.difference(driver.picture().crop((100, 50, 133, 70)), noise)
    assert max(high for _low, high in difference.getextrema()) <= 2


def test_a_sliced_panel_has_no_seams(driver):
    driver.show(Drawing(lambda ui: ui.panel(Rect(100, 100, 601, 300), "#FF000080")))
    assert len(driver.picture().crop((100, 200, 701, 201)).getcolors()) == 1


@pytest.mark.parametrize("size", [(1280, 720), (1280, 800), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("scale", [0.75, 1, 2])
def test_layout_and_clicks_agree_at_every_size(driver, size, scale):
    pressed = []

    def draw(ui):
        corner = Rect(ui.area.right - 30, ui.area.bottom - 30, 20, 20)
        ui.panel(corner, "#FF00FF", 0)
        ui.control("corner", corner, lambda: pressed.append(True))

    driver.resize(*size)
    driver.shell.interface_scale = scale
    driver.show(Drawing(draw))
    x, y = driver.pixel(*driver.rect("corner").centre)
    assert driver.picture().getpixel((x, size[1] - y)) == rgba("#FF00FF")[:3]
    driver.click("corner")
    assert pressed


def test_an_idle_screen_is_not_drawn_again(driver):
    clock = [1]
    driver.show(
        Drawing(lambda ui: ui.live("t", lambda: clock[0], lambda ui, n: ui.text(str(n), ui.area)))
    )
    driver.window.draw(0)
    drawn = driver.window.frames_drawn
    driver.step(10)
    driver.window.draw(0)
    assert driver.window.frames_drawn == drawn
    clock[0] = 2
    driver.step()
    driver.window.draw(0)
    assert driver.window.frames_drawn == drawn + 1
    assert driver.texts() == ["2"]


def test_a_stall_is_not_replayed(driver):
    driver.picture()  # Before its first frame a window catches up on nothing.
    ticks = []
    driver.shell.on_tick.append(ticks.append)
    driver.window.on_update(30)
    assert 14 <= len(ticks) <= 16 and set(ticks) == {1 / 60}


def fill(textures, sheets, side):
    sheet = Image.new("RGBA", (side, side), "red")
    for number in range(sheets):
        textures.atlas.add(textures.get(ImageArt(f"sheet {side} {number}", side, side, sheet)))


def test_unused_textures_are_freed_so_the_atlas_does_not_grow(driver):
    textures = Textures(driver.window.ctx)
    size = textures.atlas.size
    fill(textures, 500, side=40)
    fill(textures, 24, side=1000)
    assert textures.atlas.size == size


def test_what_is_on_show_outlasts_a_full_atlas(driver):
    driver.show(Drawing(lambda ui: ui.text("Still here", ui.area, 40)))
    before = driver.picture()
    fill(driver.window.textures, 24, side=1000)
    assert driver.picture() == before


def test_a_custom_layer_is_called_with_the_scale(driver):
    scales = []
    driver.show(Drawing(lambda ui: ui.custom(scales.append)))
    driver.picture()
    assert scales == [1]


def test_f11_toggles_full_screen_and_comes_back_to_the_same_size(driver):
    driver.show(Drawing(lambda ui: ui.backdrop()))
    driver.key("F11")
    assert driver.window.fullscreen
    driver.key("ENTER", modifiers=4)  # Alt
    assert not driver.window.fullscreen and driver.window.get_size() == (1280, 800)


def test_a_working_display_has_no_problem(driver):
    assert display_problem() is None
    driver.window.switch_to()


@pytest.fixture
def slow(driver, monkeypatch):
    """A machine so slow that a frame has time for nothing but the one image that it owes."""
    monkeypatch.setattr(driver.window, "budget", Budget(clock=count().__next__))
    return driver


def lines_on_show(driver):
    driver.window.draw(0)
    sprites = driver.window._sprites[driver.screen.mount.scene]
    drawn = [shown.piece.art for shown in sprites._shown.values() if shown.piece]
    return [each.text for each in drawn if isinstance(each, TextArt)]


def show_lines(driver, lines):
    def draw(ui):
        with ui.group("lines", ui.area):
            for line, row in zip(lines, ui.area.rows(6), strict=False):
                ui.text(line, row)

    driver.show(Drawing(draw))
    return lines_on_show(driver)


def test_a_new_group_appears_from_back_to_front_as_time_allows(slow):
    lines = []
    show_lines(slow, lines)
    lines += ["new one", "new two", "new three"]
    slow.screen.invalidate()
    assert [lines_on_show(slow) for _frame in range(4)] == [lines[:n] for n in range(4)]


def test_a_changed_group_keeps_its_whole_old_look_until_the_new_is_ready(slow):
    old = ["old one", "old two", "old three"]
    lines = list(old)
    assert show_lines(slow, lines) == old
    lines[:] = ["changed one", "changed two"]
    slow.screen.invalidate()
    assert [lines_on_show(slow) for _frame in range(3)] == [old, old, lines]


def test_what_fades_out_does_not_blink_while_other_art_is_late(slow):
    keys = ["going"]

    def draw(ui):
        with ui.group(keys[0], ui.area, FADE):
            ui.text(f"{keys[0]} slowly", ui.area)

    slow.show(Drawing(draw))
    slow.settle()
    assert lines_on_show(slow) == ["going slowly"]
    keys[0] = "coming"
    slow.screen.invalidate()
    assert lines_on_show(slow) == ["going slowly"]


def test_art_arrives_even_if_every_frame_rebuilds(slow):
    lines = ["before the drag"]
    show_lines(slow, lines)
    for step in range(3):
        lines[:] = [f"dragged to {step}"]
        slow.screen.invalidate()
        shown = lines_on_show(slow)
        assert step != 1 or shown == lines
    assert lines_on_show(slow) == lines


@pytest.mark.parametrize("shadow", [0, 8])
@pytest.mark.parametrize("fill_to", [None, "#884422"])
def test_a_stretched_panel_looks_like_one_drawn_whole(shadow, fill_to):
    panel = art.PanelArt(210, 150, 12, "#224466", fill_to, "#FFCC00", 2, shadow, art.TOP_CORNERS)
    difference = ImageChops.difference(panel.render(), art._draw_panel(panel))
    assert max(most for _least, most in difference.getextrema()) <= 2


@pytest.mark.parametrize("line", ["Wavy Avenue, 1,120", "Ünï Жук 17:05", "Αθήνα"])
def test_text_is_measured_as_pillow_draws_it(line):
    font = face(None, 19.5, 700).font
    drawn = sum(font.getlength(run.text, features=run.features) for run in text._runs(line))
    assert text.width(line, 19.5, 700) == pytest.approx(drawn, abs=0.2)


def test_a_full_atlas_drops_old_art_and_does_not_grow(driver):
    textures = type(driver.window.textures)(driver.window.ctx)
    size, dot = textures.atlas.size, Image.new("RGBA", (1, 1))
    for number in range(12):  # Each is taller than the last, so it needs a shelf of its own.
        textures.atlas.add(textures.get(ImageArt("tall", 40, 400 + number, dot)))
    assert textures.atlas.size == size
