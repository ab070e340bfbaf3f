"""The Card Table's page of Settings, and the mat dialog."""

import pytest
from PIL import Image

from game.screens.app import App
from game.screens.cardtable import faces
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.settings.download import Download
from game.store.cards import service, upkeep
from game.store.profile import Profile
from tools.gallery.cards.table import StagedCards


@pytest.fixture
def app(driver):
    app = App(driver.shell)
    app.show_settings("cards")
    driver.step()
    return app


def test_a_pad_changes_looks_and_they_are_kept(driver, app):
    for key in ("card_size", "preview_width", "picture_width"):
        driver.reach(key)
        driver.pad.press("dpright")
    driver.choose("section:1")
    driver.choose("hold_for_menu")
    kept = Profile().settings
    assert (kept.card_size, kept.preview_width, kept.picture_width) == (105, 340, 488)
    assert kept.hold_for_menu


def test_performance_mode_lowers_the_quality(driver, app):
    looks = faces.studio(driver.shell)
    assert (looks.width_for(300), looks.has_shadows) == (244, True)
    app.profile.change(performance_mode=True)
    assert (looks.width_for(300), looks.has_shadows) == (146, False)


def test_the_service_takes_only_an_address_and_remembers_it(driver, app, scryfall, monkeypatch):
    monkeypatch.delenv(service.VARIABLE)
    app.profile.change(card_service="off")
    driver.click("section:2")
    driver.click("address")
    driver.type("nonsense")
    driver.key("ENTER")
    assert "web address" in driver.screen.problem
    driver.screen.value = scryfall.address
    driver.key("ENTER")
    driver.click("card_service")
    assert app.profile.settings.card_service == "off"
    driver.click("card_service")
    assert app.profile.settings.card_service == scryfall.address


def test_bulk_data_is_downloaded_and_cleared(driver, app, scryfall):
    catalogue = faces.studio(driver.shell).fetcher.catalogue
    driver.click("section:2")
    driver.click("download")
    assert driver.sees("Stop the download")
    driver.wait(lambda: not driver.shell.service(Download).is_running)
    driver.wait(lambda: driver.sees("Update"))
    assert upkeep.holdings(catalogue).bulk.cards > 0
    driver.click("clear")
    driver.click("yes")
    driver.wait(lambda: driver.sees("None has been downloaded."))
    assert upkeep.holdings(catalogue).bulk is None


def test_a_mat_shows_as_it_changes_and_cancel_puts_it_back(driver, tmp_path):
    game = StagedCards(driver)
    Image.new("RGB", (64, 40), "red").save(picture := tmp_path / "mat.png")
    (broken := tmp_path / "broken.png").write_text("no")

    def worn():
        return faces.mat_of(driver.shell, game.screen.view, 0)

    for ending in ("cancel", "use"):
        game.screen.part(Actions).run("mat")
        driver.screen.on_files([broken])
        assert "broken.png" in driver.toasts()[-1]
        assert worn() is None
        driver.screen.on_files([picture])
        driver.step()
        driver.reach("blur")
        driver.pad.press("dpright")
        assert (worn().dimming, worn().blur) == (35, 1)
        driver.choose(ending)
    assert Profile().settings.mat == worn()
