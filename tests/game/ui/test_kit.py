"""The kit in the real window, by keyboard, mouse and pad."""

from pathlib import Path

import pytest

from game.ui import Action, Confirm, DeviceKind, Prompt, Rect, Screen, theme, widgets
from tools.gallery.common.kit import Sampler
from tools.gallery.driver import CTRL


@pytest.fixture
def kit(driver):
    driver.show(Sampler())
    return driver.screen


@pytest.mark.parametrize("size", [(1280, 720), (1280, 800), (2560, 1080)])
def test_the_kit_and_its_dialogs_have_no_layout_faults(driver, kit, size):
    driver.resize(*size)
    assert driver.faults() == []
    for dialog in (Prompt("Name", print), Confirm("Sure?", "word " * 900, "Yes", print)):
        driver.shell.push(dialog)
        assert driver.faults() == []


def test_the_audit_finds_each_kind_of_fault(driver):
    class Faulty(Screen):
        def build(self, ui):
            ui.text("tiny", Rect(0, 0, 99, 20), 11)
            ui.text("over", Rect(0, 0, 99, 20))
            ui.text("outside", Rect(1260, 50, 99, 20))
            ui.control("one", Rect(0, 100, 50, 50))
            ui.control("two", Rect(0, 100, 50, 50))

    driver.show(Faulty())
    assert driver.faults() == [
        "text 'tiny' is only 11 px",
        "text 'outside' is clipped by the edge",
        "text 'tiny' overlaps 'over'",
        "control 'one' overlaps 'two'",
        "control 'two' cannot be reached by pad",
    ]


def test_focus_moves_by_position_with_keys_pad_and_pointer(driver, kit):
    driver.hover("primary")
    driver.key("RIGHT")
    assert driver.focus == "quiet"
    driver.pad.press("down")
    assert driver.focus == "danger"


def test_a_dialog_takes_all_input_and_gives_the_focus_back(driver, kit):
    driver.choose("outline")
    driver.click_at(*kit.mount.layout.control("row:0").rect.centre)
    assert kit.picked is None and driver.sees("Leave the table?")
    driver.key("ESCAPE")
    assert driver.screen is kit and driver.focus == "outline"


@pytest.mark.parametrize("button", ["a", "b"])
def test_mashing_one_button_never_confirms(driver, kit, button):
    driver.choose("danger")
    driver.pad.press(*[button] * 9)
    assert kit in driver.shell.stack


def test_a_disabled_control_can_be_focused_and_says_why(driver, kit):
    driver.reach("history")
    assert "No games" in driver.texts()
    driver.pad.press("a")
    assert driver.toasts() == ["No games"]


def test_hints_follow_the_last_device_and_can_be_clicked(driver, kit):
    driver.pad.press("down")
    assert "RB" in driver.texts()
    driver.key("UP")
    assert "Enter" in driver.texts() and "RB" not in driver.texts()
    driver.click("hint:next")
    assert kit.tab == 1


def test_buttons_that_do_the_same_share_one_hint(driver, kit):
    driver.shell.push(Confirm("Leave?", "The count is lost.", "Leave", print, no="Stay"))
    driver.pad.press("left")
    bar = [label.text for label in driver.shell.overlay.mount.layout.frame.labels]
    assert bar == ["A", "B", "Stay"]
    driver.click("hint:back")
    assert driver.screen is kit


def test_every_value_can_be_changed_by_mouse(driver, kit):
    for key in ("tabs:1", "sound", "pace:less", "bid:more", "volume:track", "row:3"):
        driver.click(key)
    assert (kit.tab, kit.sound, kit.pace, kit.bid, kit.volume) == (1, False, 1, 181, 0.5)
    assert kit.picked == 3


def test_a_held_stepper_accelerates_and_stops_at_its_limit(driver, kit):
    driver.reach("bid")
    driver.pad.hold("right")
    driver.advance(0.8)
    slow = kit.bid - 180
    driver.advance(0.8)
    assert 1 < slow < (kit.bid - 180 - slow) / 3
    driver.pad.release("right")
    driver.pad.hold("left")
    driver.advance(3)
    assert kit.bid == 50


def test_a_stepper_takes_digits_that_start_below_its_lowest_value(driver, kit):
    driver.reach("bid")
    driver.type("1250")
    assert kit.bid == 1250
    driver.key("BACKSPACE")
    assert kit.bid == 125


def test_letters_in_a_field_are_text_and_not_actions(driver, kit):
    driver.click("name")
    driver.type("Way {x} é")
    driver.key("BACKSPACE")
    assert kit.name == "Way {x} " and driver.screen is kit and driver.focus == "name"
    assert not driver.has("hint:tertiary")


@pytest.mark.parametrize("prompted", [False, True])
def test_typing_goes_where_the_caret_is(driver, kit, prompted):
    from pyglet.window import key

    driver.click("name:keyboard" if prompted else "name")
    driver.type("xacz")
    driver.key("LEFT", "LEFT")
    driver.type("bb")
    driver.key("BACKSPACE", "RIGHT")
    driver.send("on_text_motion", key.MOTION_DELETE)
    driver.send("on_text_motion", key.MOTION_BEGINNING_OF_LINE)
    driver.send("on_text_motion", key.MOTION_DELETE)
    driver.send("on_text_motion", key.MOTION_END_OF_LINE)
    driver.type("d")
    assert (driver.screen.value if prompted else kit.name) == "abcd"


def test_pasted_text_is_one_line_within_the_limit(driver, kit):
    driver.click("name")
    driver.shell.copy("one\ntwo" + "o" * 99 + "\n")
    driver.key("V", modifiers=CTRL)
    assert kit.name == "one two".ljust(24, "o")


def test_the_key_that_opens_a_prompt_is_not_typed_into_it(driver):
    class Chat(Screen):
        def build(self, ui):
            ui.bind(Action.NEXT, lambda: self.shell.push(Prompt("Say", print)))

    driver.show(Chat())
    driver.key("E", "E")
    assert driver.screen.value == "e"


def test_a_pad_alone_can_enter_text(driver, kit):
    driver.choose("name")
    driver.pad.press("lt", "a", "right", "a", "a", "x", "menu")
    assert kit.name == "Qw"


def test_a_prompt_keeps_text_that_its_check_refuses(driver, kit):
    taken = []
    driver.shell.push(Prompt("Code", taken.append, check=lambda t: None if len(t) > 2 else "Short"))
    driver.type("ab")
    driver.key("ENTER")
    assert driver.sees("Short") and not taken
    driver.click("key:0:0")
    driver.click("done")
    assert taken == ["ab1"]


def test_a_list_follows_the_focus_and_the_wheel(driver, kit):
    driver.reach("row:0")
    driver.choose("row:29")
    assert kit.picked == 29 and not driver.has("row:0")
    driver.scroll("row:29", -40)
    assert driver.has("row:0")


def test_a_stick_has_a_dead_zone_and_repeats(driver, kit):
    driver.reach("row:0")
    driver.pad.stick(0.1, 0.3)
    driver.advance(1)
    assert driver.focus == "row:0"
    driver.pad.stick(0.1, 0.9)
    assert driver.focus == "row:1"
    driver.advance(0.6)
    assert driver.focus == "row:4"


def test_unplugging_a_pad_leaves_no_button_stuck_and_keeps_the_focus(driver, kit):
    driver.reach("row:0")
    driver.pad.hold("down")
    driver.pad.unplug()
    driver.advance(1)
    assert driver.focus == "row:1" and not driver.pad.device.is_open
    driver.pad = driver.new_pad()
    driver.pad.plug()
    driver.pad.press("a")
    assert kit.picked == 1


def test_a_pad_that_cannot_be_opened_is_skipped_with_a_notice(driver, kit):
    broken = driver.new_pad()
    broken.device.open_error = OSError(28, "No space left on device")
    broken.plug()
    assert driver.sees("No space left") and len(driver.window.pads.devices) == 1


def test_a_press_knows_its_pad(driver, kit):
    presses = []
    kit.on_action = presses.append
    second = driver.new_pad()
    second.plug()
    second.press("lt")
    assert presses == [(Action.LEFT_TRIGGER, (DeviceKind.PAD, 1), 0)]


def test_dropped_files_go_to_the_screen_in_front(driver, kit):
    dropped = []
    kit.on_files = dropped.extend
    driver.drop_files("deck.txt")
    assert dropped == [Path("deck.txt")]


class Board(Screen):
    cash = builds = panels = 0

    def build(self, ui):
        self.builds += 1
        ui.section("panel", (), self.panel)
        ui.counter("cash", self.cash, Rect(0, 200, 200, 20))
        widgets.button(ui, "b", Rect(0, 60, 99, 40), "B", print)
        widgets.button(ui, "c", Rect(0, 120, 99, 40), "C", print)

    def panel(self, ui):
        self.panels += 1
        widgets.button(ui, "a", Rect(0, 0, 99, 40), "A", print)


def test_a_section_is_drawn_again_only_when_focus_enters_or_leaves_it(driver):
    driver.show(board := Board())
    before = board.panels
    driver.key("DOWN", "DOWN", "UP")
    assert board.panels == before + 1


def test_a_number_counts_without_a_rebuild_and_a_press_skips_it(driver):
    driver.show(board := Board())
    board.cash = 1000
    board.invalidate()
    driver.step()
    builds = board.builds
    driver.step(5)
    assert 0 < int(driver.texts()[3]) < 1000 and board.builds == builds
    driver.key("X")
    assert driver.texts()[3] == "1,000"


def test_text_colours_and_seat_symbols_have_enough_contrast():
    grounds = (theme.BACKGROUND, theme.PANEL, theme.RAISED)
    pairs = [(ink, ground) for ink in (theme.TEXT, theme.MUTED, theme.FOCUS) for ground in grounds]
    pairs += [(theme.INK, seat.colour) for seat in theme.SEATS]
    assert min(theme.contrast(*pair) for pair in pairs) >= 4.5
    assert len({seat.icon for seat in theme.SEATS}) == 10
