"""The welcome, the guided game, hints and the rules page."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.estates import holdings
from engine.estates.game import ESTATES
from engine.match import Match
from game.screens.app import App
from game.screens.estates.teaching import COURSE, guided
from game.screens.home.screen import HomeScreen
from game.screens.learning.welcome import NICKNAMES, WelcomeScreen
from game.store.mods.library import load_content
from game.store.profile import Profile
from game.ui import MotionProfile
from net.table.lobby import Settings, standard_timing
from tools.gallery.common import front
from tools.gallery.common.learning import await_question, first_launch, follow_tips


@pytest.fixture(autouse=True)
def quick_tutor(monkeypatch):
    monkeypatch.setattr(guided, "PACE", 0.001)


@pytest.fixture
def app(driver, tmp_path):
    profile = Profile(tmp_path / "profile")
    profile.change(welcomed=True, networking=False)
    app = App(driver.shell, profile)
    driver.shell.motion = MotionProfile.INSTANT
    return app


def open_game(driver, app, **settings):
    usual = {"seats": 2, "start_at": 2, "first": 0, "mods": ("base",), "pace": 0.001}
    app.tables.open(front.plan(Settings(**usual | settings), bots=1))
    await_question(driver, app)
    return app.visit.board


def rules_text(mods=("base",), **changes):
    settings = ESTATES.settings(load_content("estates", mods, changes))
    chapters = COURSE.chapters({rule.key: rule.value for rule in settings})
    return " ".join(f"{t.title}: {t.words}" for chapter in chapters for t in chapter.topics)


def test_the_welcome_takes_a_name_in_one_press_and_comes_once(driver, tmp_path, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "deck")
    first_launch(driver, tmp_path)
    assert isinstance(driver.screen, WelcomeScreen)
    driver.pad.press("a")
    driver.choose("welcome:skip")
    assert Profile(tmp_path).name in NICKNAMES
    driver.reset()
    first_launch(driver, tmp_path)
    assert isinstance(driver.screen, HomeScreen)


def test_the_guided_game_teaches_every_step_and_is_won_by_following_it(driver, app):
    app.tables.play_guided("estates")
    taught = []
    follow_tips(driver, app, lambda tip: taught.append(tip.key))
    wanted = ["move", "bid", "rent", "groups", "win", "offer", "answer", "build", "aim", "takeover"]
    assert [key for key in dict.fromkeys(taught) if key in wanted] == wanted
    assert driver.sees("You win!")
    driver.pad.press("a")
    driver.wait(lambda: app.visit.board and len(app.visit.board.names) == 4)


@pytest.mark.parametrize("manner", ["random", "idle"])
def test_the_guided_game_ends_soon_whatever_the_player_does(manner):
    plan = guided.plan()
    for seed in range(15):
        match, rng = Match(ESTATES, plan.content, 2, plan.seed), Random(seed)
        match.start(0)
        while match.state.outcome is None:
            mine, theirs = (match.view(frozenset({seat})) for seat in range(2))
            if command := ESTATES.bots["tutor"](theirs, 1, rng):
                match.play(1, command)
            else:
                wild = manner == "random" and ESTATES.bots["random"](mine, 0, rng)
                match.play(0, wild or ESTATES.fallback(mine, 0))
            assert match.state.turn <= 30
        assert holdings.buildings(match.state, 1) == 0


def test_the_guided_game_takes_no_number_from_base(monkeypatch):
    usual, before = load_content("estates", ("base",)), guided.content()
    tiles = [
        replace(tile, price=999, house_cost=7, rents=(1,) * 6)
        if place in usual.properties
        else tile
        for place, tile in enumerate(usual.tiles)
    ]
    retuned = replace(usual, tiles=tuple(tiles), rules=replace(usual.rules, go_salary=1))
    monkeypatch.setattr(guided, "load_content", lambda *_: retuned)
    assert guided.content() == before


def test_a_guided_game_is_still_guided_after_continue_and_skipping_leaves_nothing(driver, app):
    app.profile.change(hints=False)
    app.tables.play_guided("estates")
    await_question(driver, app)
    app.go_home()
    driver.wait(lambda: driver.has("continue"))
    driver.choose("continue")
    await_question(driver, app)
    assert app.coach.tip.key == "move"
    driver.pad.press("start")
    driver.choose("skip")
    driver.wait(lambda: not driver.has("continue"))
    assert isinstance(driver.screen, HomeScreen)


def test_a_hint_takes_no_press_and_comes_once_until_it_is_reset(driver, app):
    board = open_game(driver, app)
    assert app.coach.tip.key == "move"
    seq = board.mirror.seq
    driver.pad.press("a")
    driver.wait(lambda: board.mirror.seq > seq and not board.busy)
    driver.step()
    assert "estates:move" in Profile(app.profile.folder).settings.hints_seen
    open_game(driver, app)
    assert app.coach.tip is None

    driver.pad.press("start")
    driver.choose("settings")
    driver.choose("hints_seen")
    assert driver.faults() == []
    driver.pad.press("b", "b")
    assert app.coach.tip.key == "move"


def test_hints_can_be_switched_off(driver, app):
    app.profile.change(hints=False)
    open_game(driver, app)
    assert app.coach.tip is None


def test_the_rules_follow_the_numbers_and_leave_out_what_is_off():
    assert "first to 7 points" in rules_text(win_victory_points=7)
    assert "Pay 250% of its price" in rules_text(expropriation=250)
    assert "Takeovers" not in rules_text(expropriation=0)
    dice = rules_text(movement_dice=2, jail_fine=75)
    assert "Roll 2 dice" in dice
    assert "$75" in dice
    assert "Legal Route" not in dice


def test_the_pause_menu_shows_the_hosts_rules_and_clocks(driver, app):
    open_game(driver, app, changes={"go_salary": 345}, timing=standard_timing(ESTATES))
    driver.pad.press("start")
    driver.choose("rules")
    said = []
    for _page in range(5):
        assert driver.faults() == []
        said += driver.texts()
        driver.pad.press("rb")
    grant = "Add $100 for each point that you trail the leader."
    assert f"Passing or reaching Start pays $345. {grant}" in " ".join(said)
    assert "Time bank" in said


def test_the_lobby_opens_the_rules(driver, app):
    app.tables.play_bots("estates")
    driver.wait(lambda: driver.has("rules"))
    driver.choose("rules")
    assert driver.sees("The rules at this table")
