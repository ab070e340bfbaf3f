"""The pages of the Settings screen, in the order of their tabs."""

from typing import NamedTuple

from game.i18n import N_
from game.screens.cardtable.settings.page import CardsPage
from game.screens.settings.controls import ControlsPage
from game.screens.settings.desktop import DesktopPage
from game.screens.settings.dice import DicePage
from game.screens.settings.display import DisplayPage
from game.screens.settings.general import GeneralPage
from game.screens.settings.page import Page
from game.screens.settings.sound import SoundPage


class Tab(NamedTuple):
    name: str
    title: str
    page: type[Page]


PAGES = (
    Tab("general", N_("General"), GeneralPage),
    Tab("display", N_("Display"), DisplayPage),
    Tab("sound", N_("Sound"), SoundPage),
    Tab("controls", N_("Controls"), ControlsPage),
    Tab("dice", N_("Dice"), DicePage),
    Tab("cards", N_("Cards"), CardsPage),
    Tab("desktop", N_("Launchers"), DesktopPage),
)
