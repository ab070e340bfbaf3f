"""The deck library: the picker, an import with a broken line, and both editors."""

from unittest.mock import patch

from game.screens.app import App
from game.screens.cardtable.decks.picker import DeckPicker
from tools.gallery.driver import Driver


def pool_text(app: App) -> str:
    """A Commander list with no commander marked, an unknown name and a broken line."""
    deck = next(it.deck for it in app.decks.decks if it.format.commanders and it.mod)
    entries = (*deck.section("commander"), *deck.section("main"))
    lines = [f"{entry.count} {entry.card.name}" for entry in entries]
    lines[4:4] = ["1 Homemade Wyrm", "5000 Forest"]
    return "\n".join(lines)


def leg(driver: Driver) -> None:
    with patch.dict("os.environ", PARLOUR_CARD_SERVICE="off"):
        app = App(driver.shell)
        try:
            driver.shell.push(DeckPicker(app, print))
            _import(driver, app)
            _library(driver)
            _editors(driver)
        finally:
            app.show_only_home()
            app.decks.fetcher.wait()
            app.profile.change(deck_view="grid", deck_groups="none")
            (app.decks.library.folder / "friday-pool.json").unlink(missing_ok=True)


def _shot(driver: Driver, name: str) -> None:
    driver.clear_toasts()
    driver.shot(f"cards-{name}")


def _import(driver: Driver, app: App) -> None:
    driver.shell.copy(pool_text(app))
    driver.choose("import")
    driver.choose("paste")
    _shot(driver, "import-broken")
    driver.choose("skip")
    driver.wait(lambda: not driver.sees("Looking up"))
    while not driver.has("commander"):
        driver.choose("format")
    _shot(driver, "import")
    driver.choose("commander")
    _shot(driver, "import-commander")
    driver.pad.press("b")
    driver.reach("name")
    driver.type("Friday pool")
    driver.pad.press("start")
    driver.wait(lambda: app.decks.progress() is None)


def _library(driver: Driver) -> None:
    driver.pad.press("y")
    _shot(driver, "deck-menu")
    driver.choose("favourite")
    driver.pad.press("y")
    driver.choose("text")
    _shot(driver, "deck-export")
    driver.pad.press("b")
    _shot(driver, "decks")
    driver.pad.press("back")
    _shot(driver, "deck-filters")
    driver.pad.press("b")
    driver.choose("sort")
    driver.choose("group")
    driver.choose("view")
    _shot(driver, "deck-order")
    driver.pad.press("b")
    driver.reach("deck:friday-pool")
    _shot(driver, "decks-list")


def _editors(driver: Driver) -> None:
    driver.pad.press("x")
    driver.pad.press("dpdown")
    _shot(driver, "deck-editor")
    driver.pad.press("a")
    driver.choose("printing")
    driver.wait(lambda: driver.has("card:0"))
    _shot(driver, "deck-printings")
    driver.pad.press("b")
    driver.choose("properties")
    _shot(driver, "deck-properties")
    driver.pad.press("b")
    driver.choose("lists")
    driver.choose("whole")
    driver.pad.press("back")
    driver.type("acorn")
    driver.pad.press("dpright")
    driver.pad.press("a")
    driver.pad.press("back")
    driver.key(*["BACKSPACE"] * 5)
    _shot(driver, "game-list")
