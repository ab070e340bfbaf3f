"""Getting into a game at the Card Table and out of it, in the real window."""

from functools import partial

import pytest
from msgspec.structs import replace

from engine.cardtable.flow import series
from game.decks.reading import read_deck
from game.screens.app import App
from game.screens.cardtable.setup.interlude import GameOver
from game.screens.cardtable.setup.sideboarding import Sideboarding
from game.screens.cardtable.setup.usher import format_change
from game.screens.learning.graduation import Graduation
from game.screens.lobby import LobbyScreen
from game.screens.summary.screen import Summary
from game.store.games.history import History
from game.store.mods.library import load_content
from game.ui import MotionProfile
from net.table import news, requests
from net.table.lobby import Settings
from net.table.plans import Plan
from tests.support.scryfall import hold
from tools.gallery.cards.setup import (
    MODS,
    NO_MULLIGANS,
    answered,
    await_screen,
    dealt,
    deliberately,
    end_game,
    lift_curtain,
    open_match,
)
from tools.gallery.cards.table import StagedCards
from tools.gallery.common.front import board_of, lobby_of, neighbour, plan


@pytest.fixture
def app(driver):
    app = App(driver.shell)
    app.profile.change(name="Mara", networking=False)
    driver.shell.motion = MotionProfile.INSTANT
    driver.step()
    yield app
    app.close()


def own_deck(app, name="Brew", format="commander"):
    deck = next(it for it in load_content("cards").decks if it.format == format)
    return app.decks.add(replace(deck, name=name))


def bots_lobby(driver, app):
    app.tables.play_bots("cards")
    await_screen(driver, LobbyScreen)
    driver.settle()


def change(driver, app, key, times=1):
    for _time in range(times):
        answered(driver, app, partial(driver.click, key))


def await_tip(driver, app, key):
    driver.wait(lambda: app.coach.tip and app.coach.tip.key == key)
    driver.step()


def names(app):
    return [who.name for who in lobby_of(app).players]


def test_three_presses_begin_a_solo_game_with_the_latest_deck_and_its_format(driver, app):
    own_deck(app)
    app.profile.change(phantoms=8, sparring="light")
    driver.choose("game:cards")
    driver.pad.press("a")
    driver.click("phantoms:more")
    driver.click("sparring:more")
    driver.choose("play")
    view = dealt(driver, app)
    assert (view.players[0].deck_name, view.players[0].life) == ("Brew", 40)
    assert (len(view.players), view.content.options.sparring) == (10, "realistic")


def test_solo_says_why_a_deck_cannot_start(driver, app):
    own_deck(app, format="constructed")
    for key in ("game:cards", "solo"):
        driver.choose(key)
    driver.click("format:less")
    assert not driver.enabled("play")
    assert driver.sees("100")


def test_a_seat_has_the_latest_deck_that_suits_the_format(driver, app):
    own_deck(app)
    bots_lobby(driver, app)
    driver.wait(lambda: lobby_of(app).seats[0].kit.name == "Brew")
    assert lobby_of(app).choices["format"] == "commander"
    driver.wait(lambda: driver.enabled("start"))


def test_the_host_picks_a_bots_deck(driver, app):
    own_deck(app, format="constructed")
    bots_lobby(driver, app)
    driver.choose("kit:1")
    driver.pad.press("a")
    driver.wait(lambda: lobby_of(app).seats[1].kit.name == "Brew")
    assert isinstance(driver.screen, LobbyScreen)


def test_a_deck_in_the_library_starts_a_solo_game_at_once(driver, app):
    own_deck(app)
    driver.choose("kits:cards")
    driver.pad.press("a")
    assert dealt(driver, app).players[0].deck_name == "Brew"


def test_a_solo_game_waits_for_the_cards_that_are_being_looked_up(scryfall, driver, app):
    app.profile.change(networking=True)
    app.decks.add(read_deck(b"40 Hedge Fox").deck)
    release = hold(app.decks.fetcher)
    driver.choose("kits:cards")
    driver.pad.press("a")
    assert driver.sees("Play without waiting") and app.visit is None
    release()
    assert dealt(driver, app).decks[0].entries[0].card.is_creature


def test_a_seat_brings_its_deck_again_when_its_cards_are_found(scryfall, driver, app):
    app.profile.change(networking=True)
    app.decks.add(read_deck(b"40 hedge fox\n1 Call the Thicket").deck)
    release = hold(app.decks.fetcher)
    bots_lobby(driver, app)
    first = driver.wait(lambda: lobby_of(app).seats[0].kit_number)
    driver.wait(lambda: driver.enabled("start"))
    driver.choose("start")
    assert driver.sees("still being looked up") and driver.faults() == []
    release()
    driver.wait(lambda: lobby_of(app).seats[0].kit_number > first)
    await_screen(driver, LobbyScreen)
    driver.wait(lambda: driver.enabled("start"))
    driver.choose("start")
    assert dealt(driver, app).decks[0].entries[0].card.is_creature


def test_a_guest_brings_a_deck_waits_for_the_host_and_says_when_they_are_ready(driver, app):
    own_deck(app, format="constructed")
    app.profile.change(networking=True)
    settings = Settings(seats=2, mods=MODS, changes={"best_of": 3, "mulligan": NO_MULLIGANS})
    with neighbour(
        "Bea", Plan(game="cards", content=load_content("cards"), settings=settings)
    ) as bea:
        entered = driver.wait(lambda: [it for it in bea.poll() if isinstance(it, news.Entered)])
        app.tables.join(entered[0].invite)
        await_screen(driver, LobbyScreen)
        driver.wait(lambda: lobby_of(app).seats[1].kit.name == "Brew")
        bea.send(requests.Start(force=True))
        view = dealt(driver, app)
        end_game(driver, app, 1)
        assert driver.has("waiting") and not driver.has("confirm")
        bea.send(requests.Play(None, series.ConfirmEnding()))
        deliberately(driver, "ready")
        driver.wait(lambda: view.series.ready == (1,))
        driver.choose("sideboard")
        bea.send(requests.Play(None, series.NextGame()))
        driver.wait(lambda: driver.screen is app.visit.board)
        assert view.series.game == 2


def test_a_guest_is_asked_before_being_ready_with_cards_still_to_come(scryfall, driver, app):
    app.profile.change(networking=True)
    app.decks.add(read_deck(b"60 hedge fox").deck)
    release = hold(app.decks.fetcher)
    content = load_content("cards")
    settings = Settings(seats=2, mods=MODS, changes=format_change(content, "free"))
    with neighbour("Bea", Plan(game="cards", content=content, settings=settings)) as bea:
        entered = driver.wait(lambda: [it for it in bea.poll() if isinstance(it, news.Entered)])
        app.tables.join(entered[0].invite)
        await_screen(driver, LobbyScreen)
        driver.wait(lambda: lobby_of(app).seats[1].kit_number)
        driver.choose("ready")
        assert driver.sees("Ready anyway?")
        driver.choose("yes")
        driver.wait(lambda: lobby_of(app).seats[1].ready)
        release()


def test_the_host_is_told_that_an_expelled_player_is_out(driver):
    StagedCards(driver, 3).screen.pause()
    for key in ("players", "more:1", "expel"):
        driver.choose(key)
    assert driver.sees("out of the game")


def test_a_format_brings_its_own_life(driver, app):
    bots_lobby(driver, app)
    answered(driver, app, lambda: app.visit.send(requests.Configure(changes={"life": 7})))
    change(driver, app, "rule:format:less")
    assert next(rule.value for rule in lobby_of(app).rules if rule.key == "life") == 40


def test_variants_form_their_teams_and_say_what_blocks_the_start(driver, app):
    bots_lobby(driver, app)
    change(driver, app, "rule:variant:more")
    assert [who.team for who in lobby_of(app).players] == [0, 1, 0, 1]
    change(driver, app, "team:0")
    change(driver, app, "team:2")
    assert driver.sees("Everyone is on the same team") and not driver.enabled("start")
    change(driver, app, "rule:variant:more", 2)
    change(driver, app, "archenemy:less")
    driver.wait(lambda: [who.team for who in lobby_of(app).players] == [1, 1, 1, 0])
    driver.choose("start")
    assert dealt(driver, app).table.archenemy == 3


def test_seats_are_dragged_and_shuffled_and_the_starter_stays_the_same_person(driver, app):
    bots_lobby(driver, app)
    change(driver, app, "first:more")
    before = names(app)
    grip, below = driver.rect("grip:0"), driver.rect("grip:1")
    answered(driver, app, lambda: driver.drag(grip.centre, below.centre))
    assert names(app) == [before[1], "Mara", *before[2:]]
    dragged = names(app)
    driver.wait(lambda: names(app) != dragged or driver.click("shuffle"))
    assert sorted(names(app)) == sorted(before)
    assert lobby_of(app).seats[lobby_of(app).settings.first].name == "Mara"


def test_an_order_of_seats_must_name_each_once(driver, app):
    bots_lobby(driver, app)
    before = names(app)
    app.visit.send(requests.OrderSeats((0, 0, 1, 2)))
    driver.wait(driver.toasts)
    assert names(app) == before


def test_the_lobbys_rules_are_in_the_themes_money(driver, app):
    app.tables.open(plan(Settings(mods=("base", "far-orbit")), bots=1))
    await_screen(driver, LobbyScreen)
    driver.choose("rules")
    said = []
    for _page in range(4):
        said += driver.texts()
        driver.pad.press("rb")
    sign = load_content("estates", ("far-orbit",)).theme.currency.replace("{amount}", "").strip()
    assert sign in " ".join(said) and "$" not in " ".join(said)


def test_an_ending_can_be_undone_until_it_is_confirmed(driver, app):
    open_match(driver, app, company=False, best_of=1)
    end_game(driver, app, 0)
    driver.choose("undo")
    driver.wait(lambda: not isinstance(driver.screen, GameOver))
    end_game(driver, app, 1, "poison")
    deliberately(driver, "confirm")
    await_screen(driver, Summary)
    assert driver.sees("Ada wins") and driver.sees("Won by poison.")
    assert driver.sees("Out in round 1")


def test_each_player_of_a_shared_screen_sideboards_and_history_keeps_every_game(driver, app):
    open_match(driver, app, company=True)
    view = dealt(driver, app)
    before = list(view.decks)
    end_game(driver, app, 0)
    deliberately(driver, "confirm")
    driver.wait(lambda: driver.has("sideboard"))
    driver.choose("sideboard")
    for name in ("Mara", "Bea"):
        lift_curtain(driver)
        await_screen(driver, Sideboarding)
        assert driver.sees(f"{name}’s sideboard")
        for section, is_even in (("main", False), ("sideboard", True)):
            keys = driver.keys()
            driver.choose(next(key for key in keys if key.startswith(f"{section}:")))
            assert driver.enabled("done") == is_even
        driver.pad.press("start")
    driver.wait(lambda: view.series.ready == (0, 1))
    for was, deck in zip(before, view.decks, strict=True):
        assert deck != was and deck.count("main") == was.count("main")
    deliberately(driver, "next")
    end_game(driver, app, 0)
    assert view.turn.first == 1
    deliberately(driver, "confirm")
    await_screen(driver, Summary)
    assert driver.sees("Best of 3: 2–0")
    app.go_home()

    (match,) = History(app.profile.folder).page().games
    assert [leg.result.winners for leg in match.legs] == [(0,), (0,)]
    app.show_history(kit=before[0].name)
    driver.choose(f"game:{match.id}:2")
    assert driver.sees("Won by combat.") and driver.faults() == []
    app.show_only_home()
    app.show_history(kit="Never played")
    assert driver.sees("No game matches")


def test_leaving_offers_to_end_the_game_or_to_keep_it_for_later(driver, app):
    open_match(driver, app, company=False)
    board_of(driver, app).pause()
    driver.choose("leave")
    driver.choose("end")
    assert driver.shell.stack[-2] is app.visit.board and driver.screen.modal
    driver.pad.press("b")
    app.visit.board.pause()
    driver.choose("leave")
    driver.choose("keep")
    driver.wait(lambda: driver.has("continue"))
    driver.choose("continue")
    assert dealt(driver, app).content.options.best_of == 3


def test_the_guided_game_is_won_by_doing_what_each_tip_says(driver, app):
    app.tables.play_guided("cards")
    board = board_of(driver, app)
    deliberately(driver, "keep")
    for lesson, button in (
        ("land", "x"),
        ("mana", "x"),
        ("cast", "x"),
        ("pass", "a"),
        ("attack", "x"),
    ):
        await_tip(driver, app, lesson)
        driver.pad.press(button)
    await_tip(driver, app, "damage")
    driver.pad.press("a")
    await_tip(driver, app, "total")
    for _point in range(3):
        driver.pad.press("left")
    driver.wait(lambda: board.view.players[1].life == 0)
    if not driver.has("out"):
        driver.pad.press("b")
    await_tip(driver, app, "out")
    deliberately(driver, "out")
    deliberately(driver, "confirm")
    await_screen(driver, Graduation)
    assert driver.sees("You win!")


def test_a_first_game_has_a_hint_that_goes_once_it_is_followed(driver, app):
    app.profile.change(welcomed=True)
    for key in ("game:cards", "solo", "play", "keep"):
        deliberately(driver, key)
    await_tip(driver, app, "play")
    driver.double_click_at(*app.coach.tip.at.centre)
    driver.wait(lambda: len(app.visit.board.view.ids("hand", 0)) == 6)
    driver.wait(lambda: not app.coach.tip or app.coach.tip.key != "play")
