"""From the first launch to a finished game of cards, once with each kind of controls."""

import pytest

from engine.cardtable.actions.dice import DiceRolled
from engine.cardtable.actions.looking import looked_at
from engine.cardtable.actions.marks import arrows
from engine.cardtable.model.pieces import Zone
from game.screens.app import App
from game.screens.cardtable.handling.targets import card_key, zone_key
from game.screens.summary.screen import Summary
from tests.support.front import heard_by
from tools.gallery.common.front import board_of
from tools.gallery.driver import CTRL

DECK = "// NAME: Night Watch\n12 Lantern Page\n12 Gatehouse Ox\n12 Pennant Rider\n"
LIBRARY = Zone("library", 0)
PHANTOM = 1


class AtADesk:
    """Clicks, drags and shortcuts."""

    def __init__(self, driver):
        self.driver, self.press, self.board = driver, driver.click, None

    def centre(self, thing):
        places = self.board.places
        return (places.zone(thing) if isinstance(thing, Zone) else places.spot(thing).rect).centre

    def shortcut(self, thing, key):
        self.driver.hover_at(*self.centre(thing))
        self.driver.type(key)

    def pick(self, key):
        self.driver.double_click_at(*self.driver.rect(key).centre)

    def table_menu(self, *keys):
        self.driver.right_click_at(*self.board.places.from_field(0, 8000, 7000))
        for key in keys:
            self.press(key)

    def play(self, card):
        self.driver.drag(self.centre(card), self.board.places.from_field(0, 3000, 3000))

    def tap(self, card):
        self.driver.double_click_at(*self.centre(card))

    def open_counters(self, card):
        self.shortcut(card, "c")

    def scry_two(self):
        self.shortcut(LIBRARY, "s")
        self.driver.key("2", "ENTER")

    def bottom(self, card):
        self.driver.hover(card_key(card))
        self.driver.key("X")

    def search(self):
        self.shortcut(LIBRARY, "t")

    def attack(self, card):
        self.shortcut(card, "d")
        self.driver.click_at(*self.board.places.player(PHANTOM).centre)

    def roll(self):
        self.driver.key("K", modifiers=CTRL)
        self.driver.type("d20")
        self.driver.key("ENTER")

    def undo(self):
        self.driver.key("Z", modifiers=CTRL)

    def back(self):
        self.driver.key("ESCAPE")


class OnASofa:
    """The d-pad and the buttons, with no pointer."""

    def __init__(self, driver):
        self.driver, self.press, self.board = driver, driver.choose, None
        self.pick = driver.choose

    def menu(self, of, *keys):
        self.driver.reach(of)
        self.driver.pad.press("y")
        for key in keys:
            self.press(key)

    def table_menu(self, *keys):
        self.menu(zone_key(LIBRARY))
        self.driver.pad.press("y")
        for key in keys:
            self.press(key)

    def play(self, card):
        self.press(card_key(card))
        self.driver.pad.press("a")

    def tap(self, card):
        self.driver.reach(card_key(card))
        self.driver.pad.press("x")

    def open_counters(self, card):
        self.menu(card_key(card), "group:card:counters", "counters")

    def scry_two(self):
        self.menu(zone_key(LIBRARY), "group:library:look", "scry")
        self.driver.pad.press("right", "a")

    def bottom(self, card):
        self.driver.reach(card_key(card))
        self.driver.pad.press("x")

    def search(self):
        self.menu(zone_key(LIBRARY), "search")

    def attack(self, card):
        self.menu(card_key(card), "attack")
        self.driver.pad.press("a")

    def roll(self):
        self.table_menu("group:table:dice", "d20")

    def undo(self):
        self.table_menu("undo")

    def back(self):
        self.driver.pad.press("b")


class Evening:
    def __init__(self, driver, player):
        self.driver, self.player, self.app = driver, player, App(driver.shell)
        self.board, self.events = None, []

    @property
    def view(self):
        return self.board.view

    def until(self, condition):
        """Wait for the table's answer, and for the cards to lie still."""
        self.driver.wait(lambda: condition() and not (self.board.busy or self.board.feed.behind))
        self.driver.settle()

    def press(self, *keys):
        for key in keys:
            self.driver.wait(lambda key=key: self.driver.enabled(key))
            self.driver.settle()
            self.player.press(key)

    def first(self, kind):
        keys = self.driver.keys
        return self.driver.wait(lambda: [it for it in keys() if it.startswith(kind)])[0]

    def import_a_deck_and_sit_down(self):
        self.app.profile.change(name="Ada")
        self.driver.shell.copy(DECK)
        self.press("game:cards", "solo", "deck", "import", "paste", "keep")
        self.driver.wait(lambda: self.driver.has("deck:night-watch"))
        self.driver.settle()
        self.player.pick("deck:night-watch")
        self.press("play")
        self.board = self.player.board = board_of(self.driver, self.app)
        self.events = heard_by(self.board)
        self.until(lambda: self.view.ids("hand", 0))
        assert self.view.decks[0].name == "Night Watch"
        assert all(card.is_creature for card in self.view.decks[0].cards("main"))

    def mulligan(self):
        self.press("mulligan")
        self.until(lambda: self.view.players[0].mulligans == 1)
        self.press("hand:0", "keep")
        self.until(lambda: self.view.phase == "play")
        assert len(self.view.ids("hand", 0)) == 6

    def play_tap_and_count(self):
        self.player.play(self.view.ids("hand", 0)[-1])
        self.until(lambda: self.view.ids("battlefield", 0))
        (card,) = self.view.ids("battlefield", 0)
        self.player.tap(card)
        self.until(lambda: self.view.pieces[card].status.tapped)
        self.player.open_counters(card)
        self.press("counter:+1/+1")
        self.until(lambda: self.view.pieces[card].status.counters)
        if self.driver.screen is not self.board:
            self.player.back()
        return card

    def scry(self):
        self.player.scry_two()
        self.until(lambda: self.view.players[0].look)
        first, second = looked_at(self.view, 0)
        self.driver.wait(lambda: self.driver.has(card_key(first.id)))
        self.player.bottom(first.id)
        self.press("done")
        self.until(lambda: not self.view.players[0].look)
        return second.card.name

    def search(self, top):
        self.player.search()
        self.until(lambda: self.view.players[0].look)
        assert self.view.at("library", 0)[0].card.name == top
        self.press(self.first("card:"), "to:hand")
        self.until(lambda: len(self.view.ids("hand", 0)) == 6)
        self.player.back()
        self.press("shuffle")
        self.until(lambda: not self.view.players[0].look)

    def make_a_token(self):
        self.player.table_menu("tokens")
        self.press(self.first("token:"))
        self.until(lambda: any(it.kind == "token" for it in self.view.at("battlefield", 0)))

    def attack_and_think_again(self, card):
        self.player.attack(card)
        self.until(lambda: arrows(self.view))
        assert [(it.kind, it.source, it.player) for it in arrows(self.view)] == [
            ("attack", card, PHANTOM)
        ]
        self.player.undo()
        self.until(lambda: not arrows(self.view))

    def roll(self):
        self.player.roll()
        self.until(lambda: any(isinstance(it, DiceRolled) for it in self.events))
        self.driver.advance(5)

    def finish(self):
        self.player.table_menu("group:table:game", "end")
        self.press("won:0", "end")
        self.driver.wait(lambda: self.driver.has("confirm"))
        self.driver.advance(1)  # A press that comes at once is taken for an accident.
        self.press("confirm")
        self.driver.wait(lambda: isinstance(self.driver.screen, Summary))
        assert self.view.table.outcome.winners == (0,)


@pytest.mark.parametrize("controls", [AtADesk, OnASofa])
def test_a_deck_is_imported_and_played_to_the_end(driver, controls):
    evening = Evening(driver, controls(driver))
    evening.import_a_deck_and_sit_down()
    evening.mulligan()
    card = evening.play_tap_and_count()
    evening.search(top=evening.scry())
    evening.make_a_token()
    evening.attack_and_think_again(card)
    evening.roll()
    evening.finish()
