"""What the real window draws, and when."""

import pytest
from PIL import Image, ImageChops

from game.stage.art import ImageArt
from game.stage.colour import rgba
from game.stage.display import display_problem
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
    ticks = []
    driver.shell.on_tick.append(ticks.append)
    driver.window.on_update(30)
    assert 14 <= len(ticks) <= 16 and set(ticks) == {1 / 60}


def test_unused_textures_are_freed_so_the_atlas_does_not_grow(driver):
    textures = driver.window.textures
    size = textures.atlas.size
    driver.show(Drawing(lambda ui: ui.text("Still here", ui.area, 40)))
    before = driver.picture()
    sheet = Image.new("RGBA", (1000, 1000), "red")
    for number in range(24):
        textures.atlas.add(textures.get(ImageArt(f"sheet {number}", 1000, 1000, sheet)))
    assert textures.atlas.size == size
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


def test_what_fades_in_gets_all_its_art_within_a_few_frames(driver):
    def draw(ui):
        with ui.group("faint", ui.area, alpha=0.5):
            for number, row in enumerate(ui.area.rows(6)):
                ui.text(f"a faint line {number}", row)

    driver.show(Drawing(draw))
    textures, rendered = driver.window.textures, []
    lines = [piece.art for piece in driver.shell.top.mount.scene.pieces()]
    for _frame in range(4):
        driver.window.draw(0)
        rendered.append(sum(art in textures for art in lines))
    assert rendered == [0, 2, 4, 6]


def test_a_full_atlas_drops_old_art_and_does_not_grow(driver):
    textures = type(driver.window.textures)(driver.window.ctx)
    size, dot = textures.atlas.size, Image.new("RGBA", (1, 1))
    for number in range(12):  # Each is taller than the last, so it needs a shelf of its own.
        textures.atlas.add(textures.get(ImageArt("tall", 40, 400 + number, dot)))
    assert textures.atlas.size == size
