"""Pads, glyphs, rebinding, the on-screen keyboard, touch and the free pointer."""

import json
from random import Random

import pytest

from game.screens.app import App
from game.screens.settings.controls import LISTEN_SECONDS, Listener
from game.store.profile import Profile
from game.ui import Action, Device, DeviceKind, Prompt, Rect, Screen
from game.ui.entry.keyboards import PAGES
from game.ui.input.actions import DEFAULT_BINDINGS, KEYBOARD
from game.ui.input.bindings import assigned, bindings, rebind
from game.ui.input.devices import Family, family_of
from tools.gallery.common.kit import Sampler
from tools.gallery.driver import FRAME

FIRST, SECOND = Device(DeviceKind.PAD, 0), Device(DeviceKind.PAD, 1)
PLAYSTATION = "030000004c050000e60c000011810000"
DECK = "03000000de2800000512000010010000"
VIRTUAL = "03000000de280000ff11000001000000"


class Felt(Screen):
    """A card to drag and a button to press, with a free pointer."""

    free_pointer = True

    def __init__(self):
        self.card, self.log = Rect(100, 100, 100, 140), []

    def build(self, ui):
        ui.control("card", self.card, on_drag=self.drag)
        ui.control("button", Rect(700, 100, 580, 140), lambda: self.log.append("pressed"))

    def drag(self, x, y):
        self.card = Rect.around(x, y, 100, 140)

    def on_pad(self, device, connected):
        self.log.append((device, connected))


@pytest.fixture
def felt(driver):
    driver.show(Felt())
    return driver.screen


@pytest.fixture
def kit(driver):
    driver.show(Sampler())
    return driver.screen


@pytest.fixture
def app(driver, tmp_path):
    profile = Profile(tmp_path)
    profile.change(networking=False)
    app = App(driver.shell, profile)
    app.show_settings("controls")
    driver.step()
    return app


@pytest.fixture
def prompt(driver, kit):
    driver.choose("name")
    return driver.screen


def plug(driver, *guid):
    pad = driver.new_pad(*guid)
    pad.plug()
    return pad


def lean(driver, x, y, seconds):
    driver.pad.stick(x, y, right=True)
    driver.advance(seconds)
    driver.pad.stick(0, 0, right=True)


def test_unplugging_mid_drag_drops_the_card_where_it_is_and_replugging_goes_on(driver, felt):
    lean(driver, 0, 0.5, 0.1)
    driver.pad.hold("a")
    driver.pad.stick(0, 1, right=True)
    driver.advance(0.2)
    dropped = felt.card
    assert dropped.y > 250
    driver.pad.unplug()
    driver.advance(1)
    assert driver.sees("Pad 1 disconnected") and driver.shell.device == KEYBOARD
    assert not driver.shell.router.holding(FIRST, Action.CONFIRM)
    driver.pad = plug(driver)
    assert driver.focus == "card"
    lean(driver, 0, 1, 0.1)
    assert felt.card == dropped and felt.log == [(FIRST, False), (FIRST, True)]


def test_a_pad_that_fails_as_it_is_read_counts_as_unplugged(driver, kit):
    driver.reach("row:0")
    driver.pad.hold("down")
    driver.pad.device.close()  # What pyglet does after an error in reading.
    driver.shell.rumble()
    driver.advance(1)
    assert driver.focus == "row:1" and driver.sees("Pad 1 disconnected")
    assert driver.pad.controller.rumbles == []


def test_a_pad_that_opens_only_half_is_closed_again(driver, kit):
    pad = driver.new_pad()

    def run_out_of_effects():
        pad.device.open()
        raise OSError(28, "No space left on device")

    pad.controller.open = run_out_of_effects
    pad.plug()
    driver.step()
    assert not pad.device.is_open and list(driver.shell.pads.connected) == [FIRST]


def test_closing_the_window_closes_every_pad(second_driver):
    window, pads = second_driver.window, (second_driver.pad, plug(second_driver))
    assert [pad.device.is_open for pad in pads] == [True, True]
    second_driver.send("on_close")
    window.tick(FRAME)
    assert window.closed and [pad.device.is_open for pad in pads] == [False, False]


def test_pads_that_come_back_in_another_order_keep_their_numbers(driver, felt):
    plug(driver, PLAYSTATION).unplug()
    driver.pad.unplug()
    plug(driver, PLAYSTATION)
    assert list(driver.shell.pads.connected) == [SECOND]


def test_rumble_reaches_one_pad_and_obeys_its_switch(driver, app):
    second = plug(driver)
    driver.shell.rumble(SECOND)
    driver.choose("rumble")
    driver.shell.rumble()
    assert (driver.pad.controller.rumbles, second.controller.rumbles) == ([], [(0.3, 0.15)])


@pytest.mark.parametrize(
    ("guid", "on_a_deck", "family"),
    [
        (PLAYSTATION, "1", Family.PLAYSTATION),
        (DECK, "", Family.DECK),
        (VIRTUAL, "1", Family.DECK),
        (VIRTUAL, "", Family.XBOX),
        ("XINPUTCONTROLLER", "", Family.XBOX),
    ],
)
def test_a_pad_is_known_by_its_maker(monkeypatch, guid, on_a_deck, family):
    monkeypatch.setenv("SteamDeck", on_a_deck)
    assert family_of(guid, "Pad") is family


def test_hints_follow_the_pad_used_last_unless_a_family_is_chosen(driver, app):
    sony = plug(driver, PLAYSTATION)
    driver.pad.press("down")
    assert {"RB", "B"} <= set(driver.hints())
    sony.press("down")
    assert "R1" in driver.hints() and "B" not in driver.hints()
    app.profile.change(glyphs="deck")
    assert {"R1", "B"} <= set(driver.hints())


def test_a_button_that_is_taken_swaps_and_is_remembered_until_a_reset(driver, app, tmp_path):
    driver.choose("buttons:confirm")
    driver.pad.press("b")
    assert Profile(tmp_path).settings.buttons == {"confirm": "b", "back": "a"}
    assert driver.hints()[:2] == ["B", "Change"] and driver.sees("have swapped")
    assert driver.faults() == []
    for key in ("reset", "yes"):
        driver.reach(key)
        driver.pad.press("b")
    assert driver.shell.bindings == DEFAULT_BINDINGS


def test_a_key_is_rebound_and_the_old_one_is_free(driver, app):
    driver.click("keys:next")
    driver.key("LALT")
    assert isinstance(driver.screen, Listener) and driver.faults() == []
    driver.key("N", "E")
    assert driver.has("keys:next") and "N" in driver.hints()
    driver.key("N")
    assert not driver.has("keys:next")


def test_listening_ends_by_waiting_or_with_the_other_device(driver, app):
    driver.choose("buttons:menu")
    driver.advance(LISTEN_SECONDS + 0.1)
    driver.choose("keys:menu")
    driver.pad.press("b")
    assert driver.focus == "keys:menu" and driver.shell.bindings == DEFAULT_BINDINGS


@pytest.mark.parametrize("kind", [DeviceKind.KEYBOARD, DeviceKind.PAD])
def test_no_series_of_choices_leaves_an_action_without_an_input_of_its_own(kind):
    chance, chosen, usual = Random(4), {}, assigned(kind, {})
    names = [name for binding in DEFAULT_BINDINGS.values() for name in binding.names(kind)]
    for _choice in range(200):
        action, name = chance.choice(list(usual)), chance.choice(names)
        chosen = rebind(kind, chosen, action, name)
        table = bindings({}, chosen) if kind is DeviceKind.PAD else bindings(chosen, {})
        bound = [name for binding in table.values() for name in binding.names(kind)]
        assert table[action].names(kind)[0] == name and len(bound) == len(set(bound))
        assert all(table[each].names(kind) for each in usual)


def test_nonsense_in_the_file_locks_nobody_out(driver, tmp_path):
    wrong = {"keys": {"back": "BANANA", "jump": "J"}, "buttons": {"confirm": "z", "first": "a"}}
    (tmp_path / "settings.json").write_text(json.dumps({**wrong, "networking": False}))
    App(driver.shell, Profile(tmp_path)).show_settings("controls")
    driver.choose("keys:back")
    driver.pad.press("b")
    driver.key("ESCAPE")
    assert len(driver.shell.stack) == 1


def test_enter_finishes_a_text_whatever_it_is_bound_to(driver, app):
    said = []
    app.profile.change(keys={"confirm": "K", "menu": "ENTER"})
    driver.shell.push(Prompt("Say", said.append))
    driver.key("O", "K", "ENTER")
    assert said == ["ok"]


def test_a_wider_dead_zone_quiets_a_drifting_stick(driver, app):
    app.profile.change(dead_zone=0.5)
    driver.reach("keys:confirm")
    driver.pad.stick(0, 0.65)
    assert driver.focus == "keys:confirm"
    driver.pad.stick(0, 0.9)
    assert driver.focus == "keys:back"


def test_a_held_stepper_speeds_up(driver, kit):
    driver.reach("bid")
    driver.pad.hold("right")
    driver.advance(1)
    first_second = kit.bid - 180
    driver.advance(3)
    assert 5 < first_second < 15 and kit.bid > 500


def test_the_keyboard_has_every_letter_of_five_alphabets():
    letters = set("".join(row for page in PAGES for row in page.rows))
    greek, russian = map(chr, range(0x3B1, 0x3CA)), map(chr, range(0x430, 0x450))
    assert {*"abcdefghijklmnopqrstuvwxyzáéíóúüñ¿¡àâæçèêëîïôœùûÿё", *greek, *russian} <= letters


def test_a_pad_spells_on_every_page(driver, kit, prompt):
    driver.spell("Zoë Ωж?")
    for _page in PAGES:
        driver.pad.press("rt")
        assert driver.faults() == []
    driver.pad.press("menu")
    assert kit.name == "Zoë Ωж?"


def test_a_pad_moves_the_caret_pastes_locks_shift_and_holds_delete(driver, prompt):
    driver.shell.copy("-.-\n")
    driver.pad.press("lt", "lt", "a", "left", "a", "lb")
    driver.choose("key:paste")
    assert prompt.value == "Q-.-P"
    driver.pad.hold("x")
    driver.advance(1)
    assert prompt.value == "P"


def test_a_finger_taps_without_hovering_and_swipes_a_list_without_pressing(driver, kit):
    def touch(key, rise=0):
        x, y = driver.pixel(*driver.rect(key).centre)
        driver.send("on_mouse_press", x, y, 1, 0)
        driver.send("on_mouse_drag", x, y + rise, 0, rise, 1, 0)
        driver.send("on_mouse_release", x, y + rise, 1, 0)
        driver.step()

    touch("sound")
    touch("row:6", rise=140)
    assert not kit.sound and kit.picked is None
    assert driver.has("row:3") and not driver.has("row:2")
    touch("row:5", rise=4)
    assert kit.picked == 5


def test_the_right_stick_points_only_where_a_screen_asks(driver, felt):
    lean(driver, 1, 0, 2)
    driver.pad.press("a")
    assert driver.focus == "button" and felt.log == ["pressed"]
    driver.pad.press("left")
    assert driver.focus == "card" and not driver.shell.router.pointers.shown
    felt.free_pointer = False
    lean(driver, 1, 0, 1)
    assert driver.focus == "card"
