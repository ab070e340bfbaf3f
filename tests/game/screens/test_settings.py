"""The Settings screen, and what each setting does to the window."""

import copy
import json
from itertools import product

import pytest

from game import i18n, system
from game.cli import main
from game.screens.app import App
from game.screens.settings.display import scales_that_fit
from game.screens.settings.pages import PAGES
from game.stage import fonts, text
from game.stage.geometry import Viewport
from game.store.profile import Profile
from game.ui import MotionProfile, Rect, Screen, theme

SPANISH = """
msgid "Settings"
msgstr "Ajustes"

msgid ""
"Some settings could not be read ({cause}) and are back to their defaults. The old file is {path}."
msgstr "Ajustes dañados ({cause}): {path}"
"""


@pytest.fixture
def spanish(tmp_path, monkeypatch):
    (tmp_path / "es.po").write_text(SPANISH, encoding="utf-8")
    monkeypatch.setattr(i18n, "LOCALE_FOLDER", tmp_path)


@pytest.fixture
def app(driver):
    profile = Profile()
    profile.change(name="Mara")
    return App(driver.shell, profile)


@pytest.fixture
def two_monitors(driver, monkeypatch):
    """The display's one screen as two, side by side."""
    window = driver.window
    left, right = (copy.copy(window.display.get_screens()[0]) for _side in range(2))
    left.width = right.width = right.x = left.width // 2
    screens = [left, right]
    monkeypatch.setattr(window.display, "get_screens", lambda: screens)
    yield screens
    if window.fullscreen:
        window.toggle_fullscreen()
    window.set_location(0, 0)
    window.dispatch_events()
    window.on_move(0, 0)


class Sample(Screen):
    def build(self, ui):
        ui.fill(ui.bounds, theme.PAPER)
        ui.section("kept", 1, lambda ui: ui.panel(Rect(100, 100, 200, 100), theme.PANEL, shadow=12))


def test_every_page_fits_the_smallest_canvas_and_the_pad_reaches_it(driver, app):
    driver.resize(1280, 720)
    driver.shell.open_settings()
    for tab in PAGES:
        assert isinstance(driver.screen.page, tab.page)
        assert driver.faults() == []
        driver.pad.press("rightshoulder")


def test_a_language_applies_at_once_and_is_kept(spanish, driver, app):
    app.show_settings()
    assert driver.sees("System (English)")
    driver.click("language:less")
    assert driver.sees("Ajustes") and driver.sees("Español")
    assert Profile().settings.language == "es"


@pytest.mark.parametrize(
    ("named", "chosen"), [("es_MX.UTF-8", "es"), ("ja:es", "es"), ("en_GB:es", "en"), ("C", "en")]
)
def test_the_first_language_is_the_systems(spanish, monkeypatch, named, chosen):
    monkeypatch.setenv("LANGUAGE", named)
    assert i18n.system_language() == chosen


def test_the_terminal_tells_of_damage_in_the_systems_language(spanish, home, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "es")
    home.mkdir()
    (home / "settings.json").write_text("{")
    assert main(["history"]) == 0
    assert "Ajustes dañados" in capsys.readouterr().err


def test_a_damaged_file_is_a_notice_in_the_window(driver, home):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"name": "Mara", "motion": "wild"}))
    App(driver.shell)
    driver.step()
    assert driver.sees("bad value for motion")
    assert driver.shell.motion is MotionProfile.FULL


@pytest.mark.parametrize(
    ("size", "least", "most"),
    [
        ((1280, 720), 100, 100),
        ((1280, 800), 100, 100),
        ((1920, 1080), 75, 110),
        ((2560, 1440), 60, 110),
        ((3840, 2160), 50, 110),
    ],
)
def test_the_range_of_the_interface_scale(size, least, most):
    scales = scales_that_fit(Viewport.fit(*size))
    assert (scales[0], scales[-1]) == (least, most)


def test_the_interface_scale_changes_sizes_or_says_why_not(driver, app):
    app.show_settings("display")
    assert not driver.enabled("interface_scale") and driver.sees("larger would not fit")
    driver.resize(1920, 1080)
    driver.reach("interface_scale")
    for direction, scale, note in (("right", 1.485, "largest"), ("left", 1.0125, "smallest")):
        for _press in range(8):
            driver.pad.press(direction)
        assert driver.shell.viewport.scale == pytest.approx(scale)
        assert driver.sees(f"This is the {note}")


def test_motion_follows_the_system_until_it_is_chosen(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(system.sys, "platform", "linux")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert not system.prefers_reduced_motion()
    (tmp_path / "kdeglobals").write_text("[KDE]\nAnimationDurationFactor=0\n")
    App(driver.shell).show_settings()
    seen = []
    for _turn in range(4):
        seen.append(driver.shell.motion.value)
        driver.choose("motion")
    assert seen == ["reduced", "full", "reduced", "instant"]


@pytest.mark.parametrize(("palette", "least"), [(theme.STANDARD, 4.5), (theme.HIGH_CONTRAST, 7)])
def test_text_has_contrast_on_every_surface(palette, least):
    accents = (theme.FOCUS, theme.GAIN, theme.LOSS)
    seats = [seat.colour for seat in theme.SEATS]
    pairs = [
        *product((theme.TEXT, theme.MUTED, *accents), (theme.BACKGROUND, theme.PANEL)),
        *product((theme.TEXT, theme.MUTED, theme.FOCUS), (theme.RAISED, theme.SKY_TOP)),
        *product([theme.TEXT], (theme.LINE, theme.SKY_BOTTOM)),
        *product(seats, (theme.PANEL, theme.RAISED)),
        *product([theme.INK], (theme.PAPER, theme.TEXT, *accents, *seats)),
    ]
    ratios = {pair: theme.contrast(palette.ink(pair[0]), palette.fill(pair[1])) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


def test_high_contrast_and_performance_mode_reach_a_screen_that_is_open(driver, app):
    def inside_edge_and_below():
        picture = driver.picture()
        return [picture.getpixel((200, y)) for y in (150, 100, 203)]

    driver.show(Sample())
    inside, _edge, shadowed = inside_edge_and_below()
    assert inside == (0x18, 0x24, 0x34) and shadowed != (0xF3, 0xED, 0xDD)
    app.profile.change(high_contrast=True, performance_mode=True)
    assert inside_edge_and_below() == [(0, 0, 0), (0x76, 0x86, 0x9C), (255, 255, 255)]
    assert driver.shell.motion is MotionProfile.REDUCED


def draw_for(driver, seconds, rate):
    for _frame in range(seconds * rate):
        driver.window.frame_rate.count(1 / rate)
    driver.step()


def test_two_slow_minutes_offer_performance_mode_once(driver, app):
    app.profile.change(frame_counter=True)
    for seconds, rate in ((110, 16), (2, 64), (119, 16)):
        draw_for(driver, seconds, rate)
    assert driver.sees("16 fps") and not driver.sees("performance mode")
    draw_for(driver, 1, 16)
    assert driver.sees("Turn on performance mode?")
    driver.pad.press("b")
    draw_for(driver, 200, 16)
    assert not driver.sees("performance mode")
    assert Profile().settings.performance_offered


def test_only_frames_that_are_drawn_are_timed(driver, app):
    driver.picture()
    for _update in range(20):
        driver.window.on_update(0.1)
    assert driver.window.frame_rate.per_second is None
    for _update in range(4):
        driver.window.frames_drawn += 1
        driver.window.on_update(0.25)
    assert driver.window.frame_rate.per_second == 5


def test_turning_networking_off_stops_looking_for_tables(driver, app, monkeypatch):
    class Browser:
        problem, running = None, 0

        def __init__(self):
            Browser.running += 1

        def tables(self):
            return ()

        def close(self):
            Browser.running -= 1

    monkeypatch.setattr("game.screens.app.discovery.Browser", Browser)
    app.show_settings()
    driver.advance(0.2)
    assert Browser.running == 1
    driver.choose("networking")
    driver.step()
    assert Browser.running == 0


def test_full_screen_stays_on_its_monitor(driver, app, two_monitors):
    window, second = driver.window, two_monitors[1]
    app.show_settings("display")
    driver.choose("monitor")
    driver.choose("display")
    assert window.fullscreen and window.get_location()[0] == second.x
    driver.choose("monitor")
    assert window.get_location()[0] == 0
    driver.key("F11")
    assert not window.fullscreen and window.get_location()[0] < second.x
    saved = Profile().settings
    assert (saved.monitor, saved.full_screen) == (0, False)


def test_a_saved_monitor_that_is_gone_falls_back(driver):
    import arcade

    from game.stage.window import StageWindow

    window = StageWindow("Parlour", (320, 240), 7, theme.BACKGROUND, vsync=False)
    try:
        assert window.monitor == 0
    finally:
        window.close()
        arcade.set_window(driver.window)
        driver.window.switch_to()
        driver.window.ctx.activate(driver.window.ctx)


@pytest.mark.parametrize("monitor", [(1280, 800), (1366, 768), (1920, 1080), (3840, 2160)])
def test_a_new_window_leaves_room_for_its_frame(driver, monitor):
    from game.stage.window import windowed_size

    width, height = windowed_size(*monitor)
    assert monitor[0] / 2 < width < monitor[0] and monitor[1] / 2 < height <= monitor[1] - 80


def test_latin_greek_and_cyrillic_need_no_system_font():
    blocks = ((0xC0, 0x148), (0x14A, 0x17F), (0x391, 0x3A1), (0x3A3, 0x3CE), (0x400, 0x45F))
    letters = [chr(code) for first, last in blocks for code in range(first, last + 1)]
    letters += "ȘșȚțẞệễơưΆΈΉΊΌΎΏҐґҚқӘәҢң"
    assert [each for each in letters if fonts.font_for(each) or not fonts.can_draw(each)] == []


def test_a_name_in_another_script_is_drawn_with_a_system_font():
    if fonts.font_for("क") is None:
        pytest.skip("no system font has Devanagari")
    pictures = {text.TextArt(each, 20, 500).render().tobytes() for each in "कम\U0010fffd"}
    assert len(pictures) == 3
