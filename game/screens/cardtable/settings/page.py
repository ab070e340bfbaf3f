"""The Card Table's page of Settings: how cards look, how they are played, and their data."""

from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.model.cards import Mat
from game.decks.library import Library
from game.i18n import N_, _
from game.screens.cardtable import faces
from game.screens.cardtable.faces.mat_dialog import MatDialog
from game.screens.cardtable.faces.samples import sample_cards
from game.screens.cardtable.settings.service import ServicePage
from game.screens.settings.page import CONTROL_WIDTH, GAP, ROW_HEIGHT, Page, noted_rows
from game.store.cards.pictures import WIDTHS
from game.store.settings import CARD_SIZES, PREVIEW_WIDTHS
from game.ui import Rect, Screen, Ui, theme, widgets
from game.words.cards.terms import CHOICES

if TYPE_CHECKING:
    from game.screens.app import App

SECTIONS = (N_("Looks"), N_("Playing"), N_("Card data"))
SAMPLE_HEIGHT = 130
SWITCHES = {
    "bonus_offers": (N_("Bonus offers"), N_("Offers to apply an attachment’s fixed +N/+N.")),
    "live_movement": (N_("Live movement"), N_("Shows the other players’ cursors and drags.")),
    "follow_turn": (N_("Follow the turn"), N_("A shared screen goes to each turn’s board.")),
    "hold_for_menu": (N_("Hold for the menu"), N_("Holding a card for a moment opens its menu.")),
    "trackers": (N_("Always show trackers"), N_("Energy, experience and the rest, even at 0.")),
    "phantom_life": (N_("Phantom life"), N_("Shows the life of a solo player’s opponents.")),
}


class CardsPage(Page):
    def __init__(self, app: "App", screen: Screen) -> None:
        super().__init__(app, screen)
        self._section = 0
        self._service = ServicePage(app, screen)

    def build(self, ui: Ui, rect: Rect) -> None:
        tabs, rect = rect.cut_top(44, gap=12)
        names = [_(name) for name in SECTIONS]
        tabs = tabs.cut_left(CONTROL_WIDTH)[0]
        widgets.tabs(ui, "section", tabs, names, self._section, self._turn, shoulders=False)
        (self._looks, self._playing, self._service.build)[self._section](ui, rect)

    def tick(self, dt: float) -> None:
        self._service.tick(dt)

    def _turn(self, section: int) -> None:
        self._section = section

    def _looks(self, ui: Ui, rect: Rect) -> None:
        controls, cloth = rect.cut_left(CONTROL_WIDTH, gap=24)
        size, preview, width, shadows, panel, mat = controls.rows(6, GAP, ROW_HEIGHT + 8)
        self._stepper(ui, "card_size", size, _("Card size"), CARD_SIZES)
        self._stepper(ui, "preview_width", preview, _("Preview size"), PREVIEW_WIDTHS)
        is_slow = self.settings.performance_mode
        why_not = _("Performance mode, under Display, decides this.") if is_slow else None
        widgets.chooser(
            ui,
            "picture_width",
            width,
            _("Picture quality"),
            [_pixels(each) for each in WIDTHS],
            0 if is_slow else WIDTHS.index(self.settings.picture_width),
            lambda index: self.change(picture_width=WIDTHS[index]),
            disabled=why_not,
        )
        for key, row, label in (
            ("card_shadows", shadows, _("Shadows")),
            ("status_panel", panel, _("Status under the preview")),
        ):
            on = getattr(self.settings, key) and not is_slow
            widgets.toggle(ui, key, row, label, on, partial(self._set, key), disabled=why_not)
        widgets.button(ui, "mat", mat, _("My usual mat…"), self._choose_mat, icon="image")
        self._sample(ui, cloth.cut_top(mat.bottom - cloth.y)[0])

    def _sample(self, ui: Ui, cloth: Rect) -> None:
        faces.draw_mat(ui, self.settings.mat, cloth, theme.seat_style(2).colour)
        height = SAMPLE_HEIGHT * self.settings.card_size / 100
        step = height * faces.RATIO + 12
        cards = sample_cards()[: int(cloth.w // step)]
        cells = cloth.centred(step * len(cards), height).columns(len(cards))
        for card, rect in zip(cards, map(faces.card_rect, cells), strict=True):
            faces.draw_card(ui, card, rect)
            faces.previews(ui, rect, card)

    def _playing(self, ui: Ui, rect: Rect) -> None:
        row = noted_rows(ui, rect)
        for key, (label, note) in SWITCHES.items():
            self.toggle(ui, key, row(_(note)), _(label))
        levels = {key: _(name) for key, name in CHOICES["sparring"].items()}
        self.chooser(ui, "sparring", row(_("What a solo game starts with.")), _("Sparring"), levels)

    def _stepper(self, ui: Ui, key: str, rect: Rect, label: str, values: range) -> None:
        widgets.stepper(
            ui,
            key,
            rect,
            getattr(self.settings, key),
            partial(self._set, key),
            low=values[0],
            high=values[-1],
            step=values.step,
            label=label,
            show=_percent if values is CARD_SIZES else _pixels,
            size=16,
        )

    def _set(self, key: str, value: int | Mat | None) -> None:
        self.change(**{key: value})

    def _choose_mat(self) -> None:
        decks = (listed.deck for listed in Library(self.app.profile).decks())
        cards = (entry.card for deck in decks for entry in deck.entries)
        note = _("It lies under each deck that has no mat of its own.")
        self.shell.push(MatDialog(self.settings.mat, cards, partial(self._set, "mat"), note=note))


def _percent(share: int) -> str:
    return _("{share}%", share=share)


def _pixels(width: int) -> str:
    return _("{n} px", n=width)
