"""Bringing files in: the picker, and the route of a drop."""

from pathlib import Path

import pytest

from game.ui import FileKind, FilePicker, Screen

DECKS = FileKind("layers", (".txt", ".dek"))


class Blank(Screen):
    def build(self, ui):
        ui.backdrop()


@pytest.fixture
def picked(driver, tmp_path):
    (tmp_path / "old").mkdir()
    for name in ("Deck 10.TXT", "deck 2.dek", "photo.png", ".hidden.txt", "old/élan.txt"):
        (tmp_path / name).touch()
    picked = []
    driver.show(Blank())
    driver.shell.push(FilePicker("Open", DECKS, picked.append, start=tmp_path))
    return picked


def files(driver):
    keys = driver.keys()
    return [key.removeprefix("file:") for key in keys if key.startswith("file:")]


def test_folders_come_first_and_then_the_files_of_the_kind(driver, picked):
    assert files(driver) == ["old", "deck 2.dek", "Deck 10.TXT"]
    assert driver.faults() == []


def test_a_pad_goes_down_and_up_and_picks(driver, picked, tmp_path):
    driver.pad.press("a", "x")
    assert driver.focus == "file:old"
    driver.pad.press("a", "a")
    assert picked == [tmp_path / "old" / "élan.txt"] and isinstance(driver.screen, Blank)


def test_the_shoulders_page_through_a_long_folder(driver, picked, tmp_path):
    for number in range(40):
        (tmp_path / "old" / f"{number}.txt").touch()
    driver.pad.press("a")
    page = len(files(driver))
    driver.pad.press("rightshoulder", "rightshoulder", "leftshoulder")
    assert driver.focus == f"file:{page}.txt"
    driver.key("END")
    assert driver.focus == "file:élan.txt"


def test_a_folder_that_has_gone_says_so_and_can_be_left(driver, picked, tmp_path):
    assert driver.focus == "file:old"
    (tmp_path / "old").rename(tmp_path / "new")
    driver.pad.press("a")
    assert driver.sees("This folder cannot be read")
    driver.pad.press("a")
    assert "new" in files(driver)


def test_a_typed_path_must_be_there(driver, picked, tmp_path):
    driver.click("path")
    driver.type("deck 2")
    driver.key("ENTER")
    assert driver.sees("There is no such file or folder.")
    driver.type(".dek")
    driver.key("ENTER")
    assert picked == [tmp_path / "deck 2.dek"]


def test_a_drop_on_the_picker_picks(driver, picked, tmp_path):
    driver.shell.drops.take(DECKS, pytest.fail)
    driver.drop_files(tmp_path / "deck 2.dek")
    assert picked == [tmp_path / "deck 2.dek"]


def test_each_kind_goes_to_its_taker_and_the_rest_to_the_screen(driver):
    decks, rest, screen = [], [], Blank()
    screen.on_files = rest.extend
    driver.show(screen)
    driver.shell.drops.take(DECKS, decks.extend)
    driver.drop_files("a.TXT", "b.png", "c.dek")
    assert (decks, rest) == ([Path("a.TXT"), Path("c.dek")], [Path("b.png")])
