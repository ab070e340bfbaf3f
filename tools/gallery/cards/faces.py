"""Every kind of text card, badges and the preview, mats, and the Card Table's settings."""

from msgspec.structs import replace
from PIL import Image

from engine.cardtable.model.cards import Card, Face, printed_card
from engine.cardtable.model.content import Content
from engine.cardtable.model.pieces import Counter, Keyword, Label, Status
from game.screens.app import App
from game.screens.cardtable import faces
from game.screens.cardtable.actions.part import Actions
from game.store.mods.library import load_content
from game.ui import Rect, Screen, Ui, theme
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import Driver

SPLIT = printed_card(
    Face("Ebb", "{1}{U}", "Instant", "Return target creature to its owner's hand.", colours="U"),
    Face("Surge", "{X}{R/G}{R/P}", "Sorcery", "Surge deals X damage to any target.", colours="R"),
    layout="split",
)
WORDY = printed_card(
    Face(
        "Maren, Warden of the Four Winds",
        "{G}{W}{U}{B}",
        "Legendary Creature — Angel Advisor",
        "Flying, vigilance\n{2}{W/U}, {T}: Put a counter on each of your permanents. "
        "(Choose a kind that is already there.)",
        "4",
        "4",
        colours="WUBG",
    )
)
NAMES = (
    *("Odile, Keeper of Beacons", "Wandering Pollard", "Tale of the Long Watch"),
    *("Moonshy Shepherd", "Mystery Guest", "King of Hearts", "Nine of Clubs", "Red Joker"),
)
BUSY = Status(
    counters=(Counter("+1/+1", 2), Counter("shield", 1, temporary=True)),
    keywords=(Keyword("flying"),),
    labels=(Label("Goaded", 1),),
    until_end=(2, 0),
    highlight=2,
)


def specimens(content: Content) -> list[Card | None]:
    named = (content.named(name) or Card(name) for name in NAMES)
    odd = {card.layout: card for card in content.cards if card.layout in ("planar", "scheme")}
    return [WORDY, SPLIT, *named, None, content.quick_tokens[0], *odd.values(), *content.cards[::9]]


class Specimens(Screen):
    def __init__(self, cards: list[Card | None]) -> None:
        self._cards = cards

    def build(self, ui: Ui) -> None:
        ui.fill(ui.bounds, theme.SKY_TOP)
        rows = ui.area.inset(8).split_y(340, 137, 137, 50, gap=8)
        self._row(ui, rows[0], self._cards)
        self._row(ui, rows[1], self._cards)
        self._row(ui, rows[2], self._cards[12:])
        self._row(ui, rows[3], self._cards)

    def _row(self, ui: Ui, row: Rect, cards: list[Card | None]) -> None:
        width = row.h * faces.RATIO
        for card, rect in zip(
            cards, row.columns(int(row.w // (width + 4)), 4, width), strict=False
        ):
            faces.draw_card(ui, card, rect)


def leg(driver: Driver) -> None:
    app = App(driver.shell)
    driver.shell.push(Specimens(specimens(load_content("cards", ("playing-cards",)))))
    driver.shot("cards-faces")
    driver.shell.pop()
    app.show_settings("cards")
    driver.shot("cards-settings-looks")
    driver.choose("section:1")
    driver.shot("cards-settings-playing")
    driver.choose("section:2")
    faces.studio(driver.shell).wait()
    driver.shot("cards-settings-data")
    driver.shell.pop()
    _table(driver, app)


def _table(driver: Driver, app: App) -> None:
    game = StagedCards(driver, 4, "commander")
    keys = game.put(0, "battlefield", "Moonshy Shepherd", WORDY, "Wandering Pollard", SPLIT)
    tokens = game.put(0, "battlefield", game.state.content.quick_tokens[0], kind="token")
    play = game.staging()
    statuses = (BUSY, Status(tapped=True, borrowed_from=1), Status(phased_out=True))
    play.put(
        replace(game.state.pieces[key], status=status)
        for key, status in zip(keys, statuses, strict=False)
    )
    play.put([replace(game.state.pieces[keys[3]], face_down=True, y=1600, x=4200)])
    play.put([replace(game.state.pieces[tokens[0]], count=12)])
    game.refresh()
    game.catch_up()
    spot = game.screen.places.spot(keys[0])
    assert spot
    driver.hover_at(*spot.rect.centre)
    driver.advance(0.3)
    driver.shot("cards-preview")
    game.screen.part(Actions).run("mat")
    picture = app.profile.folder / "mat.png"
    picture.parent.mkdir(parents=True, exist_ok=True)
    shape = Image.effect_mandelbrot((640, 400), (-0.8, 0.05, -0.64, 0.15), 120)
    Image.merge("RGB", (shape, shape.point(lambda it: 60 + it), shape.point(_sea))).save(picture)
    driver.screen.on_files([picture])
    _wait_for_mats(driver)
    driver.shot("cards-mat")
    driver.choose("use")
    _wait_for_mats(driver)
    driver.shot("cards-mat-table")
    app.profile.change(mat=None)


def _sea(grey: int) -> int:
    return 130 + grey // 2


def _wait_for_mats(driver: Driver) -> None:
    """A picture is first decoded, and then cut."""
    for _stage in range(3):
        driver.step()
        faces.studio(driver.shell).wait()
