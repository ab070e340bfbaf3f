"""The author's kit on screen: enabling, ordering, installing, and the live preview."""

import os
import shutil

import pytest

from game.screens.app import App
from game.screens.cardtable.panel.chronicle import Chronicle
from game.screens.games import LOOKS
from game.screens.home.screen import HomeScreen
from game.screens.lobby import LobbyScreen
from game.screens.mods import screen as mods_screen
from game.screens.mods.preview import Preview, preview_alone
from game.screens.mods.screen import ModsScreen
from game.store.mods.library import SHIPPED, find_mod, list_mods, mods_folder
from game.store.mods.watch import Watch
from game.store.profile import Profile
from net.table import requests
from tools.gallery.common.front import lobby_of, neighbour
from tools.gallery.common.mods import BRIDGE, RULES, TILES, write_mod


@pytest.fixture
def app(driver):
    return App(driver.shell)


def cash_mod(name, cash, folder=None):
    rules = f"[rules]\nstarting_balance = {cash}\n"
    return write_mod((folder or mods_folder()) / name, {RULES: rules})


def enabled():
    return Profile().settings.mods["estates"]


def lobby(driver, app):
    driver.wait(lambda: isinstance(driver.screen, LobbyScreen) and driver.has("tab:3"))
    return lobby_of(app)


def cash(table):
    return next(rule.value for rule in table.rules if rule.key == "starting_balance")


def test_mods_are_enabled_and_ordered_by_pad_and_new_tables_start_with_them(driver, app):
    cash_mod("lean", 700)
    for key in ("mods", "mod:lean", "mod:highroller"):
        driver.choose(key)
    assert enabled() == ("base", "lean", "highroller")
    assert driver.sees("3000 replaces 700 of lean/data/rules.toml:2")
    driver.pad.press("lt", "lt")
    assert enabled() == ("base", "highroller", "lean")
    assert driver.faults() == []
    app.tables.play_bots("estates")
    assert cash(lobby(driver, app)) == 700


def test_the_lobby_orders_mods_for_its_table_alone(driver, app):
    cash_mod("lean", 700)
    app.tables.play_bots("estates")
    lobby(driver, app)
    for key in ("tab:3", "mod:highroller", "mod:lean", "up:lean"):
        driver.choose(key)
    driver.wait(lambda: lobby_of(app).settings.mods == ("base", "lean", "highroller"))
    assert cash(lobby_of(app)) == 3000
    assert Profile().settings.mods == {}


def test_a_whole_board_takes_the_place_of_the_usual_one_and_gives_it_back(driver, app):
    board = shutil.copytree(SHIPPED / "base", mods_folder() / "moon")
    write_mod(board, {})
    for key in ("mods", "mod:highroller", "mod:moon"):
        driver.choose(key)
    assert enabled() == ("moon", "highroller")
    driver.choose("mod:moon")
    assert enabled() == ("base", "highroller")


def test_a_mod_that_breaks_is_listed_with_its_reason_and_left_out_of_the_game(driver, app):
    mod = cash_mod("lean", 700)
    driver.choose("mods")
    driver.choose("mod:lean")
    (mod / RULES).write_text('[rules]\nstarting_balance = "lots"\n')
    driver.wait(lambda: driver.sees("1 error"))
    assert driver.sees("lean/data/rules.toml:2") and driver.sees("must be a whole number")
    app.tables.play_bots("estates")
    assert driver.sees("Left out, as broken or gone: lean")
    assert lobby(driver, app).settings.mods == ("base",)


def test_a_dropped_folder_and_zip_are_installed_and_shown(driver, app, tmp_path):
    packed = shutil.make_archive(tmp_path / "Rich (1)", "zip", cash_mod("rich", 9000, tmp_path))
    driver.drop_files(cash_mod("lean", 700, tmp_path), packed)
    assert isinstance(driver.screen, ModsScreen) and driver.focus == "mod:rich"
    assert {"lean", "rich"} <= {mod.ref for mod in list_mods() if not mod.broken}
    driver.drop_files(cash_mod("lean", 800, tmp_path))
    assert driver.sees("lean is updated") and driver.sees("800 replaces")
    assert len(driver.shell.stack) == 2


def test_a_drop_that_is_no_mod_says_why_and_installs_nothing(driver, app, tmp_path):
    (tmp_path / "torn.zip").write_bytes(b"PK\x03\x04")
    (tmp_path / "photos").mkdir()
    driver.drop_files(tmp_path / "notes.odt")
    assert driver.sees("“notes.odt” cannot be used here.")
    driver.drop_files(tmp_path / "torn.zip", tmp_path / "photos")
    assert driver.sees("is not a sound zip") and driver.sees("photos/manifest.toml")
    driver.pad.press("a")
    assert isinstance(driver.screen, HomeScreen)
    assert all(mod.shipped for mod in list_mods())


def test_a_mod_dropped_on_the_lobby_can_be_chosen_there(driver, app, tmp_path):
    app.tables.play_bots("estates")
    lobby(driver, app)
    driver.choose("tab:3")
    driver.drop_files(cash_mod("lean", 700, tmp_path))
    driver.wait(lambda: driver.has("mod:lean"))
    assert isinstance(driver.screen, LobbyScreen)


def test_a_mod_is_made_opened_and_removed_by_pad(driver, app, home, monkeypatch):
    opened = []
    monkeypatch.setattr(mods_screen, "show_folder", opened.append)
    driver.choose("mods")
    driver.choose("new")
    driver.spell("we")
    driver.choose("done")
    assert driver.focus == "mod:we"
    driver.pad.press("a")
    driver.choose("open")
    assert opened == [mods_folder() / "we"] and "we" in enabled()
    driver.choose("remove")
    assert driver.focus == "no"
    driver.choose("yes")
    assert not driver.has("mod:we") and "we" not in enabled()
    assert (home / "removed-mods" / "we" / "manifest.toml").exists()


def test_the_preview_follows_saves_and_keeps_the_last_good_board(driver, app):
    mod = write_mod(mods_folder() / "tolls", {TILES: BRIDGE.format(name="Toll", amount=5)})
    driver.choose("mods")
    driver.reach("mod:tolls")
    driver.pad.press("x")
    assert "Toll" in driver.texts() and driver.sees("was dealt")
    (mod / TILES).write_text(BRIDGE.format(name="Ferry", amount=5), encoding="utf-16")
    driver.advance(0.5)
    assert "Ferry" in driver.texts() and "Toll" not in driver.texts()
    (mod / TILES).write_text(BRIDGE.format(name="Barge", amount="5 5"))
    driver.advance(0.5)
    assert "Ferry" in driver.texts() and driver.sees("tolls/data/properties.toml:6")
    assert not driver.enabled("play") and driver.faults() == []
    shutil.rmtree(mod)
    driver.advance(0.5)
    assert "Ferry" in driver.texts() and driver.sees("no such folder")
    write_mod(mod, {TILES: BRIDGE.format(name="Barge", amount=5)})
    driver.advance(0.5)
    assert "Barge" in driver.texts() and not driver.sees("error")
    driver.choose("play")
    assert lobby(driver, app).settings.mods == ("base", "tolls")


def test_the_bots_play_on_in_a_preview_of_the_card_table_and_fill_its_log(driver, app):
    preview = Preview(driver.shell, "cards", "Starter decks", LOOKS["cards"].mods, print)
    driver.choose("sample")
    driver.step(10)
    assert preview.board.part(Chronicle).log.lines


def test_the_preview_survives_its_board_shrinking_under_the_inspected_tile(driver, app):
    mod = write_mod(mods_folder() / "tolls", {TILES: BRIDGE.format(name="Toll", amount=5)})
    driver.choose("mods")
    driver.reach("mod:tolls")
    driver.pad.press("x", "a")
    driver.advance(0.3)
    driver.pad.press("y")
    last = len(driver.screen.view.content.tiles) - 1
    driver.reach(f"tile:{last}")
    (mod / TILES).unlink()
    driver.advance(0.5)
    assert not driver.has(f"tile:{last}") and driver.focus.startswith("tile:")


def test_a_save_is_told_once_and_only_when_it_is_over(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text("a = 1")
    watch = Watch([tmp_path])
    (tmp_path / ".rules.toml.swp").write_text("litter")
    assert [watch.has_changed(now) for now in (1, 2)] == [False, False]
    file.write_text("")
    assert not watch.has_changed(3)
    file.write_text("a = 2")
    os.utime(file, ns=(1, 1))
    assert [watch.has_changed(now) for now in (4, 5, 6)] == [False, True, False]


def test_start_anyway_follows_who_is_ready_and_then_goes(driver, app):
    app.tables.host("estates")
    lobby(driver, app)
    invite = app.visit.mirror.entered.invite
    with neighbour("Bea", invite) as bea, neighbour("Cal", invite) as cal:
        driver.wait(lambda: len(lobby_of(app).players) == 3)
        driver.click("start")
        bea.send(requests.Ready())
        driver.wait(lambda: driver.sees("Cal is not ready.") and not driver.sees("are not ready"))
        assert driver.sees("Start anyway?")
        cal.send(requests.Ready())
        driver.wait(lambda: isinstance(driver.screen, LobbyScreen))
        assert lobby_of(app).stage != "playing"


def test_a_folder_that_is_not_installed_is_previewed_followed_and_played(driver, app, tmp_path):
    folder = cash_mod("lean", "700\ngo_salery = 1", tmp_path / "work")
    preview_alone(find_mod(folder).manifest, folder, app)
    driver.wait(lambda: driver.sees("go_salery"))
    driver.choose("sample")
    assert driver.sees("1 warning") and not driver.sees("go_salery")
    (folder / RULES).write_text("[rules]\nstarting_balance = 900\ngo_sallary = 1\n")
    driver.wait(lambda: driver.sees("go_sallary"))
    driver.choose("play")
    assert cash(lobby(driver, app)) == 900
