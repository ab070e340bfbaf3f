"""Home, joining, the lobby, pause and the summary, in the real window and at real tables."""

import subprocess
import sys

import pytest

from engine.estates import commands
from engine.games import GAMES
from game.screens.games import LOOKS
from game.screens.home.screen import HomeScreen
from game.screens.lobby import LobbyScreen
from game.screens.summary.screen import Summary
from game.store.profile import Profile
from net.table import requests
from net.table.lobby import RELAXED, Settings, standard_timing
from tests.support.front import LONG_NAME, reaches, says, watching
from tools.gallery.common.front import board_of, lobby_of, neighbour, plan

pytestmark = pytest.mark.usefixtures("bare_board")


def focus_on_table(driver, app, session):
    """Bring the focus to a neighbour's table in the list, and return `watching` it."""
    mirror = watching(session)
    table_id = driver.wait(lambda: mirror().lobby).id
    driver.wait(lambda: any(each.advert.id == table_id for each in app.discovery.tables()))
    driver.step()
    driver.reach("code")
    driver.pad.press("up")
    driver.reach(f"table:{table_id.hex()}")
    return mirror


def bots_lobby(driver):
    driver.choose("game:estates")
    driver.choose("bots")
    reaches(driver, LobbyScreen)


def resign(driver):
    driver.pad.press("start")
    driver.choose("resign")
    assert driver.focus == "no"
    driver.choose("yes")


def test_quitting_asks_first_with_the_safe_answer_focused(driver, app):
    reaches(driver, HomeScreen)
    driver.key("ESCAPE", "ENTER")
    assert not driver.window.quitting
    driver.click("quit")
    driver.click("yes")
    assert driver.window.quitting


def test_a_new_name_is_kept_in_the_profile(driver, app):
    driver.click("profile")
    driver.click("name")
    driver.type(" {cash}")
    driver.key("ENTER")
    driver.key("ESCAPE")
    assert driver.sees("Playing as Ada {cash}")
    assert Profile().name == "Ada {cash}"


def test_with_no_network_a_quick_game_still_begins(driver, app, monkeypatch):
    monkeypatch.setenv("PARLOUR_INTERFACES", "no such address")
    says(driver, "No network")
    driver.click("host")
    driver.click("game:estates")
    says(driver, "The table cannot be opened")
    driver.key("ESCAPE")
    driver.click("quick")
    assert len(board_of(driver, app).names) == 4


def test_with_networking_off_nothing_opens_until_the_player_agrees(driver, app):
    app.profile.change(networking=False)
    driver.advance(0.5)
    driver.click("host")
    driver.click("game:estates")
    assert app.visit is None
    driver.click("yes")
    reaches(driver, LobbyScreen)
    assert Profile().settings.networking


def test_a_mistyped_code_is_explained_and_kept(driver, app):
    driver.click("code")
    driver.type("GOL")
    driver.key("ENTER")
    says(driver, "has five letters, such as")
    assert driver.screen.value == "GOL"


@pytest.mark.parametrize("address", ["300.1.1.1", "224.0.0.1"])
def test_a_wrong_address_is_explained_in_the_players_language(driver, app, address):
    app.profile.change(language="es")
    driver.click("code")
    driver.type(address)
    driver.key("ENTER")
    assert driver.sees(f"{address} no es")


def test_the_host_changes_bots_colour_rules_clocks_and_mods_by_pad(driver, app):
    bots_lobby(driver)
    assert lobby_of(app).timing == RELAXED
    driver.choose("remove:3")
    driver.choose("level:1")
    driver.choose("edit:0")
    driver.choose("colour:7")
    driver.pad.press("b", "rightshoulder")
    driver.reach("rule:win_victory_points")
    points = next(rule.value for rule in lobby_of(app).rules if rule.key == "win_victory_points")
    driver.pad.press("right", "right", "right", "rightshoulder")
    assert driver.faults() == []
    driver.choose("pace")
    driver.pad.press("rightshoulder")
    driver.choose("mod:highroller")
    driver.wait(lambda: lobby_of(app).settings.mods == ("base", "highroller"))
    lobby = lobby_of(app)
    rules = {rule.key: rule.value for rule in lobby.rules}
    assert (rules["win_victory_points"], rules["starting_balance"]) == (points + 3, 3000)
    assert lobby.timing == standard_timing(app.visit.mirror.rules)
    assert (len(lobby.players), lobby.seats[0].colour) == (3, 7)
    assert lobby.seats[1].bot != "normal"
    driver.choose("start")
    assert board_of(driver, app).colours[0] == 7


def test_a_broken_mod_is_named_with_its_file_and_key(driver, app, home):
    data = home / "mods" / "wonky" / "data"
    data.mkdir(parents=True)
    (data.parent / "manifest.toml").write_text(
        'id = "wonky"\nversion = "1.0.0"\nauthor = "A"\nmin_game_version = "0.1.0"\n'
    )
    (data / "rules.toml").write_text('[rules]\ngo_salary = "lots"\n')
    bots_lobby(driver)
    driver.click("tab:3")
    driver.click("mod:wonky")
    says(driver, "wonky is broken")
    assert driver.sees("rules.toml") and driver.sees("go_salary")


def test_a_host_is_told_why_the_game_cannot_start_yet(driver, app):
    driver.click("host")
    driver.click("game:estates")
    reaches(driver, LobbyScreen)
    assert driver.sees("needs 1 more player") and not driver.enabled("start")
    driver.click("tab:2")
    assert driver.sees("Automatic") and not driver.sees("Relaxed")
    driver.click("copy:code")
    assert driver.shell.paste() == lobby_of(app).code
    driver.click("invite")
    driver.click("copy:invite")
    driver.key("ESCAPE")
    invite = app.visit.mirror.entered.invite
    assert driver.shell.paste() == str(invite)
    with neighbour(LONG_NAME, invite) as guest:
        says(driver, f"{LONG_NAME} is not ready")
        guest.send(requests.Ready())
        says(driver, "Everyone is ready")
        driver.click("start")
        assert board_of(driver, app).names == ["Ada", LONG_NAME]
        seen = watching(guest)
        driver.wait(lambda: seen().seq)
        guest.send(requests.Play(1, commands.Resign()))
        reaches(driver, Summary)
        guest.send(requests.Rematch())
        says(driver, "wants a rematch")


def test_a_guest_joins_a_listed_table_with_its_password_and_sees_changes_live(driver, app):
    with neighbour("Bea", plan(Settings(title=LONG_NAME), password="open sesame")) as bea:
        hosts = focus_on_table(driver, app, bea)
        assert driver.faults() == []
        driver.pad.press("a")
        driver.type("wrong")
        driver.key("ENTER")
        says(driver, "That is the wrong password")
        driver.type("open sesame")
        driver.key("ENTER")
        reaches(driver, LobbyScreen)
        driver.click("tab:1")
        bea.send(requests.Configure(changes={"go_salary": 777}))
        says(driver, "777")
        assert not driver.has("rule:go_salary:more")
        assert driver.sees("Say when you are ready") and not driver.sees("Ada is not ready")
        driver.click("ready")
        driver.click("chat")
        driver.type("hello {name}")
        driver.key("ENTER")
        driver.wait(lambda: getattr([None, *hosts().chat][-1], "text", "") == "hello {name}")
        assert hosts().lobby.seats[1].ready
        bea.send(requests.Configure(changes={"go_salary": 778}))
        says(driver, "Are you still ready?")
    says(driver, "You are now the host")
    reaches(driver, LobbyScreen)


def test_whoever_finds_a_game_under_way_can_watch_it(driver, app):
    with neighbour("Bea", plan(Settings(start_at=2), bots=1)) as bea:
        hosts = watching(bea)
        driver.wait(lambda: hosts().view)
        driver.click("code")
        driver.type(str(hosts().entered.address))
        driver.key("ENTER")
        says(driver, "That game has already started")
        driver.click("yes")
        assert board_of(driver, app).seats == ()


def test_resigning_leads_to_the_summary_and_a_rematch(driver, app):
    app.tables.open(plan(Settings(seats=2, start_at=2), bots=1))
    first = board_of(driver, app)
    resign(driver)
    reaches(driver, Summary)
    for _press in range(40):  # Drumming on A does not skip the result.
        driver.pad.press("a")
    assert not app.visit.rematch_asked and isinstance(driver.screen, Summary)
    assert driver.sees("The last one standing") and driver.sees("Net worth")
    assert driver.sees("Every shuffle and roll checked out")
    driver.choose("board")
    assert driver.screen is first
    driver.pad.press("b")
    driver.advance(1)
    driver.choose("rematch")
    reaches(driver, LobbyScreen)
    driver.choose("start")
    assert board_of(driver, app) is not first
    driver.pad.press("start")
    driver.choose("leave")
    driver.choose("for_good")
    says(driver, "You will not be able to go back")
    driver.choose("yes")
    reaches(driver, HomeScreen)


def test_a_table_that_was_to_start_by_itself_can_be_made_smaller(driver, app):
    app.tables.open(plan(Settings(seats=4, start_at=4), bots=1))
    reaches(driver, LobbyScreen)
    driver.click("seats:less")
    driver.wait(lambda: len(lobby_of(app).seats) == 3)


def test_a_guest_keeps_the_summary_while_the_host_moves_on(driver, app):
    with neighbour("Bea", plan(Settings())) as bea:
        hosts = watching(bea)
        app.tables.join(driver.wait(lambda: hosts().entered).invite)
        reaches(driver, LobbyScreen)
        bea.send(requests.Start(force=True))
        board_of(driver, app)
        bea.send(requests.Play(0, commands.Resign()))
        says(driver, "You win!")
        bea.send(requests.Rematch())
        says(driver, "Back to the lobby")
        says(driver, "The lobby is open for a rematch")
        bea.send(requests.Leave(keep=True))
    says(driver, "for another evening")
    assert not driver.enabled("rematch")
    driver.click("leave")
    reaches(driver, HomeScreen)


def test_the_home_screen_knows_each_games_players_without_importing_its_rules():
    assert {it: LOOKS[it].players for it in LOOKS} == {it: GAMES[it].players for it in GAMES}
    probe = "import sys, game.screens.games; print('engine.cardtable.catalogue' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "False\n"
