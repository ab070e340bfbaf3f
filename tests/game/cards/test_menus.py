"""Menus, shortcuts, the palette and the help, in the real window."""

from collections import Counter
from functools import cache

import pytest

from engine.cardtable.actions.library import Draw, Mill
from engine.cardtable.actions.moving import Move
from engine.cardtable.flow.talk import Notify, SetBadge
from engine.cardtable.model.pieces import Zone
from game.i18n import set_language
from game.screens.cardtable.actions import offers
from game.screens.cardtable.actions.groups import GROUPS
from game.screens.cardtable.actions.help import KEY_COLUMNS, Help
from game.screens.cardtable.actions.menu import Menu
from game.screens.cardtable.actions.palette import Palette
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.decks.editor import DeckEditor
from game.store.mods.icons import icon_archive
from game.store.profile import Profile
from game.ui import Action
from game.ui.input.bindings import bindings
from game.words.cards.terms import refusal
from tools import card_controls
from tools.gallery import audit
from tools.gallery.cards.table import StagedCards, staged_content
from tools.gallery.driver import ALT, CTRL, SHIFT

content = cache(staged_content)


class Table(StagedCards):
    def __init__(self, driver, players=2, **options):
        super().__init__(driver, players, content=content(), **options)
        self.actions = self.screen.part(Actions)
        self.creature = next(it for it in self.state.content.cards if it.is_creature)
        self.first, self.second = self.put(0, "battlefield", self.creature, self.creature)
        self.catch_up()

    def centre(self, thing):
        places = self.screen.places
        return (places.zone(thing) if isinstance(thing, Zone) else places.spot(thing).rect).centre

    def point_at(self, thing):
        self.catch_up()
        self.driver.hover_at(*self.centre(thing))

    def steer_to(self, card):
        self.driver.key(*(it.name for it in audit.routes(self.driver.screen)[f"card:{card}"]))

    def count(self, zone, seat=0):
        return len(self.state.ids(zone, seat))


@pytest.fixture
def table(driver):
    return Table(driver)


LIBRARY = Zone("library", 0)
SHORTCUTS = {
    "card": "T R F C + = - X G H E Shift+E S B I P A D O M",
    "library": "D 1 2 3 4 5 6 7 8 9 S U M E Shift+E O V T L H",
    "table": "U Ctrl+Z Ctrl+Y Ctrl+A Esc Ctrl+Enter Shift+R Enter Alt+1 Alt+6 Ctrl+Shift+1 "
    "Ctrl+Shift+4 ?",
}


@pytest.mark.parametrize("context", SHORTCUTS)
def test_no_shortcut_is_missing(context):
    keys = {key for row in rows().values() if row.context == context for key in row.keys}
    assert set(SHORTCUTS[context].split()) - keys == set()


def test_rows_have_real_icons_and_groups_and_the_help_shows_every_key():
    icons = {name.removesuffix(".svg") for name in icon_archive().namelist()}
    assert {it.icon for it in (*rows().values(), *GROUPS.values())} <= icons
    assert {row.group for row in rows().values()} - {""} == set(GROUPS)
    assert {row.context for row in rows().values() if row.keys} <= set(KEY_COLUMNS)


def test_the_manual_lists_the_controls_of_today():
    page = card_controls.PAGE.read_text(encoding="utf-8")
    assert page == card_controls.rewritten(page), "run python -m tools.card_controls"


def test_a_key_means_one_thing_at_a_time(table):
    for subject in (Subject((table.first,)), Subject(table.state.ids("hand", 0)[:1])):
        call = table.actions.call(subject)
        for context in KEY_COLUMNS:
            keys = Counter(key for row in offers.offered(call, context) for key in row.keys)
            assert max(keys.values()) == 1, keys


def test_the_same_key_follows_what_is_pointed_at(driver, table):
    table.point_at(table.first)
    driver.key("E")
    assert table.state.pieces[table.first].zone.kind == "exile"
    table.point_at(LIBRARY)
    driver.key("E", modifiers=SHIFT)
    assert [it.face_down for it in table.state.at("exile", 0)] == [False, True]
    held = table.count("hand")
    driver.key("3")
    assert table.count("hand") == held + 3


def test_a_librarys_keys_do_nothing_to_it_from_afar(driver, table):
    driver.hover_at(*table.screen.places.from_field(0, 5000, 5000))
    driver.key("H", "M", "D", "E", "P", "C", "5")
    assert table.commands == []
    assert driver.screen is table.screen


def test_a_cards_keys_act_on_the_selection_when_nothing_is_pointed_at(driver, table):
    for piece in (table.first, table.second):
        driver.click_at(*table.centre(piece), CTRL)
    driver.hover_at(*table.screen.places.from_field(0, 5000, 5000))
    for key in "t++-":
        driver.type(key)
        table.catch_up()
    for piece in table.state.at("battlefield", 0):
        assert piece.status.tapped
        assert [(it.name, it.count) for it in piece.status.counters] == [("+1/+1", 1)]


def test_notices_statuses_and_undo_have_keys(driver, table):
    driver.key("2", modifiers=ALT)
    driver.key("3", modifiers=CTRL | SHIFT)
    assert table.commands == [Notify("responding"), SetBadge("thinking")]
    driver.key("Z", modifiers=CTRL)
    assert driver.toasts()[-1] == refusal("not_your_action")


def test_a_key_that_was_rebound_keeps_its_action(driver, table):
    driver.shell.bindings = bindings({Action.TERTIARY.value: "T"}, {})
    table.point_at(table.first)
    driver.key("T")
    assert isinstance(driver.screen, Menu)


def test_shortcuts_rest_in_a_menu(driver, table):
    driver.right_click_at(*table.centre(table.first))
    assert driver.sees("Tap")
    driver.key("T", "G")
    assert table.commands == []
    driver.click("tap")
    assert table.state.pieces[table.first].status.tapped


def test_a_submenu_opens_under_a_resting_mouse_and_a_click_elsewhere_closes_all(driver, table):
    driver.right_click_at(*table.centre(table.first))
    driver.hover("group:card:move")
    assert not driver.has("to_graveyard")
    driver.advance(0.3)
    assert driver.has("to_graveyard")
    assert driver.faults() == []
    driver.click_at(1270, 10)
    assert driver.screen is table.screen
    assert table.commands == []


def test_a_right_click_beside_a_menu_opens_the_next(driver, table):
    driver.right_click_at(*table.centre(table.first))
    driver.right_click_at(*table.centre(LIBRARY))
    assert driver.has("shuffle")
    assert len(driver.shell.stack) == 2


def test_a_pad_goes_round_a_menu_and_in_and_out_of_submenus(driver, table):
    table.actions.open_menu(Subject((table.first,)), (1270, 700))
    driver.pad.press("up")
    assert driver.focus == "all"
    driver.reach("group:card:move")
    driver.pad.press("right")
    assert driver.focus == "to_graveyard"
    driver.pad.press("left")
    assert (driver.focus, driver.has("to_graveyard")) == ("group:card:move", False)
    driver.pad.press("y")
    assert driver.has("untap_all")


@pytest.mark.parametrize("row", [None, "to_place"])
def test_a_menu_or_question_closes_when_its_card_vanishes(driver, table, row):
    subject = Subject((table.first,))
    table.actions.run(row, subject) if row else table.actions.open_menu(subject, (300, 300))
    table.play(0, Move((table.first,), "library", "shuffle"))
    table.catch_up()
    assert driver.screen is table.screen


def test_a_players_menu_acts_on_their_behalf(driver, table):
    table.actions.open_menu(Subject(player=1), (300, 100))
    for key in ("zone:library", "group:library:top", "mill_many", "amount:4"):
        driver.choose(key)
    assert table.commands == [Mill(4, player=1)]
    assert table.count("graveyard", 1) == 4


def test_what_cannot_be_done_says_why(driver, table):
    table.actions.open_menu(Subject(zone=Zone("graveyard", 0)), (300, 100))
    driver.choose("graveyard_exile")
    assert isinstance(driver.screen, Menu)
    assert table.commands == []
    assert driver.toasts() == ["There is no card there."]


def test_a_protected_permanent_ignores_keys_in_silence(driver, table):
    (theirs,) = table.put(1, "battlefield", table.creature)
    table.actions.run("tap", Subject((theirs,)))
    assert (table.commands, driver.toasts()) == ([], [])
    table.actions.open_menu(Subject((theirs,)), (400, 100))
    assert driver.keys() == ["card_ping", "note_pin", "group:card:control", "inspect", "all"]
    table.actions.run("take_control", Subject((theirs,)))
    assert table.state.pieces[theirs].controller == 0


def test_a_spectator_is_offered_only_what_changes_nothing(driver):
    table = Table(driver, seats=())
    found = list(offers.everything(table.actions.call(Subject((table.first,)))))
    assert found
    assert all(offer.row.anyone for offer in found)
    table.actions.run("draw_mine")
    assert driver.toasts() == ["Spectators cannot act."]


def test_the_palette_finds_by_part_of_a_name_and_remembers(driver, table):
    driver.key("K", modifiers=CTRL)
    driver.type("MILL a")
    driver.key("ENTER")
    assert table.commands == [Mill(player=0)]
    table.catch_up()
    driver.pad.press("y", "lt")
    assert driver.focus == "mill"
    driver.pad.press("a")
    assert table.count("graveyard") == 2


def test_the_palette_remembers_at_the_next_table(driver, tmp_path):
    driver.shell.profile = Profile(tmp_path)
    Table(driver).actions.run("palette")
    driver.type("mill a")
    driver.key("ENTER")
    driver.reset()
    driver.shell.profile = Profile(tmp_path)
    Table(driver)
    driver.pad.press("y", "lt")
    assert driver.focus == "mill"


def test_the_palette_ignores_accents(driver, table):
    set_language("fr")
    driver.key("K", modifiers=CTRL)
    driver.type("melanger")
    assert driver.screen.found()[0].label.startswith("Mélanger")


def test_a_pad_searches_the_palette(driver, table):
    driver.pad.press("y", "lt", "x")
    driver.spell("untap al")
    driver.pad.press("start")
    assert isinstance(driver.screen, Palette)
    assert driver.focus == "untap_all"


def test_the_pads_trigger_draws_and_the_bar_names_true_keys(driver, table):
    driver.pad.press("rt")
    assert table.commands in ([Draw()], [Draw(player=0)])
    table.point_at(table.first)
    bar = driver.hints()
    assert bar[bar.index("Tap") - 1] == "T"
    assert bar[bar.index("Draw a card") - 1] == "Ctrl+D"


def test_the_question_mark_opens_and_closes_the_help(driver, table):
    driver.type("?")
    assert isinstance(driver.screen, Help)
    assert driver.sees("Ctrl+Enter")
    driver.type("?")
    assert driver.screen is table.screen


def test_on_a_shared_screen_no_menu_names_another_players_secret(driver):
    table = Table(driver, seats=range(2))
    (morph,) = table.put(1, "battlefield", "Gatehouse Ox", face_down=True)
    (held,) = table.put(1, "hand", "Gatehouse Ox")
    for subject in (Subject((morph,)), Subject((held,), Zone("hand", 1))):
        table.actions.open_menu(subject, (300, 100))
        assert not driver.sees("Gatehouse Ox")
        assert not driver.has("play_tapped")
        driver.key("ESCAPE")


def test_the_palette_puts_the_card_that_is_pointed_at_first(driver, table):
    table.point_at(table.first)
    driver.key("K", modifiers=CTRL)
    driver.type("exile")
    driver.key("ENTER")
    assert table.commands == [Move((table.first,), "exile")]


def test_a_card_is_played_and_tapped_with_the_keyboard_alone(driver, table):
    (card,) = table.put(0, "hand", table.creature)
    table.catch_up()
    table.steer_to(card)
    driver.key("SPACE", "SPACE")
    table.catch_up()
    assert table.state.pieces[card].zone.kind == "battlefield"
    table.steer_to(card)
    driver.key("T")
    assert table.state.pieces[card].status.tapped


def test_the_top_bar_opens_the_deck_in_its_editor_and_the_game_waits_below(driver, table):
    driver.click("bar:more")
    driver.click("edit_deck")
    assert isinstance(driver.screen, DeckEditor)
    assert driver.sees(table.state.decks[0].name)
    driver.key("ESCAPE")
    assert driver.screen is table.screen
