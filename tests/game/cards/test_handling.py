"""Handling cards in the real window, by mouse, keys and pad."""

import math
from pathlib import Path

import pytest
from msgspec.json import encode

from engine.cardtable.actions.attachments import Attach
from engine.cardtable.actions.marks import DrawArrows, PlaceMarker, arrows, markers
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.piles import Pile
from engine.cardtable.flow.turns import PassTurn, Pause
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import NO_PIECE, STACK, Zone
from engine.undo import Undo
from game.screens.cardtable.actions.menu import Menu
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.faces import studio
from game.screens.cardtable.handling.part import Handling
from game.screens.cardtable.handling.presence import Presence
from game.screens.cardtable.screen import CardTableScreen
from game.store.document import NewerFormat
from game.store.games.notes import FILE_NAME, read_notes, write_notes
from net.table import news, requests
from net.table.gestures import Gesture
from tools.gallery.cards.handling import centre
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import ALT, CTRL, SHIFT

SAMPLE = Path(__file__).parents[2] / "samples" / "private-notes-1.json"


class Staged(StagedCards):
    """Three players. This device's has three creatures out."""

    def __init__(self, driver, **options):
        super().__init__(driver, 3, **options)
        self.ids = self.put(0, "battlefield", *[self.card("creature")] * 3)
        self.catch_up()
        self.handling = self.screen.part(Handling)

    def card(self, kind):
        cards = self.state.content.by_id.values()
        return next(it for it in cards if it.has_type(kind) and not it.is_double_faced)

    def at(self, key):
        return centre(self, key)

    def zone(self, kind, seat=0):
        return self.screen.places.near(self.state.zone(kind, seat)).centre

    def bare(self, x=6_000, y=5_000):
        return self.screen.places.from_field(0, x, y)

    def piece(self, key):
        return self.state.pieces[key]

    def drawn(self, key):
        return self.screen.mount.scene.drawn(f"card:{key}", self.now)[:2]

    def run(self, row, **subject):
        self.screen.part(Actions).run(row, Subject(**subject))
        self.driver.step()

    @property
    def gestures(self):
        return [it for it in self.sent if isinstance(it, Gesture)]


@pytest.fixture
def table(driver):
    return Staged(driver)


def beside(point, dx, dy=0):
    return point[0] + dx, point[1] + dy


def test_a_click_selects_a_modifier_toggles_and_a_box_goes_by_centres(driver, table):
    one, two, three = table.ids
    driver.drag(table.at(one), beside(table.at(one), 4))
    assert (table.screen.selected, table.commands) == ({one}, [])
    driver.click_at(*table.at(two), CTRL)
    driver.click_at(*table.at(one), SHIFT)
    assert table.screen.selected == {two}
    driver.drag(table.bare(), beside(table.at(three), -3, -3), CTRL)
    assert table.screen.selected == {two, three}
    driver.drag(table.bare(), beside(table.at(two), 3, -3))
    assert table.screen.selected == {three}
    driver.click_at(*table.bare())
    assert table.screen.selected == set()


def test_a_group_keeps_its_offsets_brings_what_it_carries_and_is_one_undo(driver, table):
    one, two, _three = table.ids
    rune, twin = table.put(0, "battlefield", table.card("enchantment"), table.card("land"))
    table.play(0, Attach((rune,), one))
    table.play(0, Pile((two, twin)))
    table.catch_up()
    keys, before = (one, two, rune, twin), dict(table.state.pieces)
    were = [table.at(key) for key in keys]
    table.handling.select({one, two})
    driver.drag(were[0], beside(were[0], 300, 150), drop=False)
    assert [table.drawn(key) for key in keys] == [beside(it, 300, 150) for it in were]
    driver.drop(beside(were[0], 300, 150))
    table.catch_up()
    for key in (one, two, twin):
        assert math.dist(table.at(key), beside(were[keys.index(key)], 300, 150)) < 2
    assert (table.piece(rune).status.attached_to, table.piece(twin).under) == (one, two)
    table.play(0, Undo())
    assert table.state.pieces == before


def test_an_attachment_that_is_dragged_away_alone_comes_off(driver, table):
    host, rune, _three = table.ids
    table.play(0, Attach((rune,), host))
    table.catch_up()
    edge = table.screen.places.spot(rune).rect.right - 4, table.at(rune)[1]
    driver.drag(edge, table.bare(), drop=False)
    assert driver.sees("Detach")
    driver.drop(table.bare())
    assert table.piece(rune).status.attached_to == NO_PIECE and len(table.commands) == 1


def test_a_drag_does_not_rebuild_the_screen(driver, table):
    table.play(0, DrawArrows(table.ids[:1], "attack", player=1))
    table.catch_up()
    driver.drag(table.at(table.ids[0]), table.bare(), drop=False)
    layout = table.screen.mount.layout
    for point in (table.bare(9_000, 9_000), table.zone("graveyard"), table.zone("battlefield", 2)):
        table.news.append(Gesture(1, "cursor", 2, round(point[0]), 0))
        driver.drag_to(point)
    assert table.screen.mount.layout is layout and driver.sees("To Chiyo")


@pytest.mark.parametrize(
    ("kind", "seat", "modifiers", "index"),
    [
        ("graveyard", 0, 0, -1),
        ("exile", 0, 0, -1),
        ("hand", 0, 0, -1),
        ("library", 0, 0, 0),
        ("library", 0, SHIFT, -1),
        ("stack", None, 0, -1),
        ("battlefield", 2, 0, -1),
    ],
)
def test_a_drop_lands_in_its_zone(driver, table, kind, seat, modifiers, index):
    (key,) = table.put(0, "battlefield", Card("Only One"))
    driver.drag(table.at(key), table.zone(kind, seat), modifiers)
    assert table.state.at(kind, seat)[index].card.name == "Only One"


def test_a_hand_is_put_in_order_and_other_drops_in_place_send_nothing(driver, table):
    (dead,) = table.put(0, "graveyard", table.card("land"))
    driver.drag(table.at(dead), beside(table.at(dead), 9))
    driver.drag(table.zone("library"), beside(table.zone("library"), 9))
    assert table.commands == []
    hand, cards = table.state.ids("hand", 0), [it.card for it in table.state.at("hand", 0)]
    driver.drag(table.at(hand[0]), beside(table.at(hand[2]), 20))
    assert [it.card for it in table.state.at("hand", 0)] == [*cards[1:3], cards[0], *cards[3:]]
    table.catch_up()
    assert table.screen.held == {}


def test_a_dropped_card_waits_for_the_answer_and_goes_back_with_the_reason(driver, table):
    key, asked = table.ids[0], []
    home, table.send = table.at(key), asked.append
    driver.drag(home, table.bare())
    driver.advance(1)
    assert math.dist(table.drawn(key), table.bare()) < 2
    request = next(it for it in asked if isinstance(it, requests.Play))
    table.news.append(news.Refused("table_full", "The table has no room for more cards.", request))
    driver.settle()
    assert table.drawn(key) == home and driver.sees("The table has no room")


def test_a_drop_that_the_rules_refuse_is_never_sent(driver, table):
    key = table.ids[0]
    driver.drag(table.at(key), table.zone("graveyard"), drop=False)
    table.play(1, Pause())
    driver.step(2)
    driver.drop(table.zone("graveyard"))
    assert (table.commands, table.screen.held) == ([], {})


def test_a_protected_permanent_cannot_be_lifted_and_nothing_is_said(driver, table):
    (theirs,) = table.put(1, "battlefield", table.card("creature"))
    driver.drag(table.at(theirs), table.bare())
    assert (table.commands, driver.toasts()) == ([], [])


def test_double_clicks_and_the_library(driver, table):
    one, two, three = table.ids
    table.handling.select({one, two})
    driver.double_click_at(*table.at(one))
    assert [table.piece(it).status.tapped for it in table.ids] == [True, True, False]
    (land,) = table.put(0, "hand", table.card("land"))
    driver.double_click_at(*table.at(land))
    assert table.piece(land).zone.kind == "battlefield"
    held = len(table.state.ids("hand", 0))
    driver.click_at(*table.zone("library"))
    assert len(table.state.ids("hand", 0)) == held + 1
    table.play(0, Move((three,), "graveyard"))
    table.catch_up()
    driver.double_click_at(*table.zone("graveyard"))
    assert driver.screen.modal and driver.has(f"card:{three}")


def test_a_key_acts_on_what_is_hovered_and_else_on_the_selection(driver, table):
    one, two, _three = table.ids
    driver.click_at(*table.at(one))
    driver.hover_at(*table.at(two))
    driver.key("T")
    driver.hover_at(*table.bare())
    driver.key("G")
    assert table.piece(two).status.tapped and table.piece(one).zone.kind == "graveyard"


@pytest.mark.parametrize("is_on", [True, False])
def test_a_hold_opens_the_menu_if_the_player_wants_that(driver, table, is_on):
    studio(driver.shell).profile.change(hold_for_menu=is_on)
    driver.drag(table.at(table.ids[0]), table.at(table.ids[0]), drop=False)
    driver.advance(0.6)
    assert isinstance(driver.screen, Menu) == is_on


@pytest.mark.parametrize("how", ["hovered", "selected", "pressed", "dragged", "lifted", "aimed"])
def test_a_card_that_vanishes_is_let_go(driver, table, how):
    (token,) = table.put(0, "battlefield", table.card("creature"), kind="token")
    at = table.at(token)
    driver.hover_at(*at)
    if how == "selected":
        driver.click_at(*at)
    elif how in ("pressed", "dragged"):
        driver.drag(at, at if how == "pressed" else table.bare(), drop=False)
    elif how == "lifted":
        driver.pad.press("a")
    elif how == "aimed":
        driver.key("A")
    assert table.handling.is_busy == (how in ("dragged", "lifted", "aimed"))
    table.play(0, Move((token,), "graveyard"))
    driver.step(2)
    driver.drag_to(table.bare(8_000))
    driver.drop(table.bare(8_000))
    screen = table.screen
    assert screen.hovered != token and (screen.selected, screen.held) == (set(), {})
    assert not table.handling.is_busy and table.commands == []


def test_attaching_and_arrows_await_a_target(driver, table):
    one, two, three = table.ids
    for leave in (lambda: driver.key("ESCAPE"), lambda: driver.click_at(*table.bare())):
        driver.hover_at(*table.at(one))
        driver.key("A")
        assert driver.sees("Choose what to attach it to")
        leave()
        assert not table.handling.is_busy and table.commands == []
    driver.hover_at(*table.at(two))
    driver.key("D")
    driver.click_at(*table.zone("battlefield", 2))
    driver.right_drag(table.at(three), table.at(two))
    drawn = [(it.kind, it.source, it.piece, it.player) for it in arrows(table.state)]
    assert drawn == [("attack", two, NO_PIECE, 2), ("target", three, two, None)]
    driver.hover_at(*table.at(one))
    driver.key("A")
    driver.click_at(*table.at(three))
    assert table.piece(one).status.attached_to == three and table.screen.viewed == 0


def test_an_arrow_at_a_teammate_is_drawn_with_a_warning(driver):
    table = Staged(driver, teams=(0, 0, 1), variant="teams", friendly_fire=False)
    driver.right_drag(table.at(table.ids[0]), table.zone("battlefield", 1))
    assert len(arrows(table.state)) == 1 and driver.sees("That is your teammate.")


@pytest.mark.parametrize(("kind", "zone"), [("land", Zone("battlefield", 0)), ("instant", STACK)])
def test_a_pad_plays_a_card_in_two_presses_and_the_focus_goes_with_it(driver, table, kind, zone):
    (key,) = table.put(0, "hand", table.card(kind))
    driver.reach(f"card:{key}")
    driver.pad.press("a", "a")
    table.catch_up()
    assert table.piece(key).zone == zone
    assert table.screen.hovered == key


def test_a_pad_steps_a_card_through_zones_and_boards(driver, table):
    one, two, three = table.ids
    driver.reach(f"card:{one}")
    driver.pad.press("a", "down", "down", "right", "a")
    assert math.dist((table.piece(one).x, table.piece(one).y), (1_500, 4_800)) < 20
    driver.reach(f"card:{two}")
    driver.pad.press("a", "rb", "rb", "a")
    assert table.piece(two).controller == 2
    driver.reach(f"card:{three}")
    driver.pad.press("a", "lb", "lb", "lb", "x")
    assert driver.sees("Bottom of the library")
    driver.pad.press("a")
    assert table.commands[-1] == Move((three,), "library", "bottom")


def test_the_shoulders_step_through_zones_and_boards(driver, table):
    seen = []
    for _press in range(6):
        driver.pad.press("lb")
        seen.append(table.handling.pointed().zone.kind)
    assert seen == ["battlefield", "sideboard", "library", "graveyard", "exile", "hand"]
    driver.pad.press("rb")
    assert table.screen.viewed == 1


def test_a_pad_sweeps_a_selection_taps_it_and_attacks(driver, table):
    driver.reach(f"card:{table.ids[0]}")
    driver.pad.hold("lt")
    driver.pad.press("right", "right")
    driver.pad.release("lt")
    driver.pad.press("x")
    assert all(table.piece(key).status.tapped for key in table.ids)
    driver.pad.press("y")
    driver.choose("attack")
    driver.pad.press("rb", "a")
    assert [it.player for it in arrows(table.state)] == [2, 2, 2]
    driver.pad.press("b")
    assert table.screen.selected == set() and driver.screen is table.screen


def test_the_right_stick_goes_on_from_where_the_card_is(driver, table):
    (key,) = table.put(0, "hand", table.card("land"))
    driver.reach(f"card:{key}")
    driver.pad.press("a")
    x, y = table.handling.held_at
    driver.pad.stick(1, 0, right=True)
    driver.step(20)
    driver.pad.stick(0, 0, right=True)
    driver.pad.press("a")
    table.catch_up()
    assert table.at(key)[0] > x + 300 and abs(table.at(key)[1] - y) < 3


@pytest.mark.parametrize("by_stick", [False, True])
def test_a_pad_unplugged_mid_drag_puts_its_card_back_and_goes_on_when_replugged(
    driver, table, by_stick
):
    one, two, _three = table.ids
    driver.reach(f"card:{one}")
    driver.pad.press("a", "down")
    driver.pad.stick(by_stick, 0, right=True)
    driver.pad.hold("lt")
    driver.step(5)
    assert table.screen.held
    driver.pad.unplug()
    driver.settle()
    assert (table.commands, table.drawn(one)) == ([], table.at(one))
    driver.pad = driver.new_pad()
    driver.pad.plug()
    driver.advance(0.5)
    assert driver.focus == f"card:{one}" and not driver.shell.router.pointers.shown
    driver.pad.press("right", "x")
    assert table.piece(two).status.tapped and not table.screen.selected


def test_the_keyboard_alone_plays_a_card(driver, table):
    driver.key("RIGHT")
    key = table.screen.hovered
    driver.key("SPACE", "G", "ENTER")
    assert table.piece(key).zone.kind in ("battlefield", "stack") and len(table.commands) == 1


def test_every_card_can_be_reached_though_some_lie_on_each_other(driver, table):
    table.play(0, Move(table.ids, "battlefield", points=((5_000, 5_000),) * 3))
    table.catch_up()
    assert driver.faults() == []


def test_a_marker_is_dragged_stepped_and_removed(driver, table):
    table.play(0, PlaceMarker(6_000, 5_000))
    table.catch_up()
    driver.drag(table.bare(), table.bare(3_000, 8_000))
    (marker,) = markers(table.state)
    assert math.dist((marker.x, marker.y), (3_000, 8_000)) < 40
    driver.choose(f"marker:{marker.id}")
    driver.pad.press("right", "a")
    assert markers(table.state)[0].x > marker.x + 200
    driver.double_click_at(*driver.rect(f"marker:{marker.id}").centre)
    assert markers(table.state) == []


def test_a_marker_is_carried_to_another_board_by_mouse_and_by_pad(driver, table):
    table.play(0, PlaceMarker(6_000, 5_000))
    table.catch_up()
    driver.drag(table.bare(), table.zone("battlefield", 2))
    (marker,) = markers(table.state)
    assert marker.board == 2
    table.screen.show_board(2)
    table.catch_up()
    driver.choose(f"marker:{marker.id}")
    driver.pad.press("rb", "rb", "a")
    assert markers(table.state)[0].board == 1


def test_a_public_note_is_written_and_pinned_by_dropping_it_on_a_card(driver, table):
    table.run("note_write")
    driver.type("Tap it")
    driver.key("ENTER")
    driver.drag(driver.rect("note:1").centre, table.at(table.ids[1]))
    assert [(it.text, it.pinned) for it in table.state.notes.values()] == [("Tap it", table.ids[1])]


def test_a_private_note_is_never_sent_and_survives_a_restart(driver, table):
    table.run("note_pin", cards=table.ids[:1])
    driver.type("Bluffing")
    driver.click("private")
    driver.click("temporary")
    driver.click("save")
    assert driver.sees("Bluffing") and b"Bluffing" not in encode(table.sent)
    table.screen = CardTableScreen(table)
    driver.show(table.screen)
    table.refresh()
    notebook = table.screen.part(Handling).marks.notebook
    assert driver.sees("Bluffing") and notebook.notes()[-1].pinned == table.ids[0]
    table.play(0, Move(table.ids[:1], "graveyard"))
    table.catch_up()
    assert notebook.notes()[-1].pinned == NO_PIECE
    table.play(0, PassTurn())
    table.catch_up()
    assert not driver.sees("Bluffing")


def test_stored_notes_open_and_a_bad_file_is_not_lost(tmp_path):
    (notes,) = read_notes(SAMPLE).values()
    assert (notes[0].text, notes[0].turn) == ("They kept two blue open", 4)
    path = tmp_path / FILE_NAME
    path.write_text("{oops")
    write_notes(path, "game", notes)
    assert read_notes(path) == {"game": notes}
    assert path.with_name(f"{FILE_NAME}.damaged").read_text() == "{oops"
    path.write_text('{"version": 2}')
    with pytest.raises(NewerFormat):
        write_notes(path, "game", notes)
    assert path.read_text() == '{"version": 2}'


def test_gestures_tell_nothing_of_a_hidden_card(driver):
    told = []
    for kind in ("land", "creature", "instant"):
        table = Staged(driver)
        (key,) = table.put(0, "hand", table.card(kind))
        driver.reach(f"card:{key}")
        driver.pad.press("a")
        driver.advance(0.3)
        told.append([it for it in table.gestures if it.things])
        driver.pad.press("b")
    assert told[0] == told[1] == told[2] and told[0][0].things == (NO_PIECE,)
    table.sent.clear()
    for card in table.state.ids("hand", 0):
        driver.hover_at(*table.at(card))
        driver.advance(0.1)
    assert {(it.x, it.y, it.things) for it in table.gestures} == {(0, 0, ())}


def test_an_alt_click_pings_and_selects_nothing(driver, table):
    driver.click_at(*table.at(table.ids[0]), ALT)
    assert [it.kind for it in table.gestures].count("ping") == 1 and not table.screen.selected


def test_a_strange_gesture_does_no_harm_and_a_lost_drop_lapses(driver, table):
    presence = table.screen.part(Presence)
    table.news += [Gesture(2, "drag", 2**31 - 1, -5, 2**30, (-1,)), Gesture(2, "ping", -7)]
    table.news.append(Gesture(1, "drag", 2, -(2**31), 2**31 - 1, tuple(range(100))))
    driver.step(3)
    assert list(presence.seen) == [1] and driver.faults() == []
    driver.advance(2.1)
    assert presence.seen == {}
