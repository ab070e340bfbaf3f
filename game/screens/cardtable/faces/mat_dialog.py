"""Choosing a mat, which is seen as it changes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.cardtable.model.cards import Card, Mat
from game.decks.library import Library
from game.decks.problems import DeckError
from game.i18n import _
from game.screens.cardtable.faces.drawing import card_rect, draw_card
from game.screens.cardtable.faces.mats import draw_mat
from game.screens.cardtable.faces.samples import sample_cards
from game.screens.cardtable.faces.studio import studio
from game.store.cards.pictures import art_of
from game.ui import Dialog, FileKind, FilePicker, Rect, Ui, theme, widgets

PICTURES = FileKind("image", (".png", ".jpg", ".jpeg"))
SIZE = (1120, 520)
CONTROLS_WIDTH = 480
ROW = 52
MAX_DIMMING = 90
MAX_BLUR = 20


class Use(NamedTuple):
    """A button that ends the dialog."""

    key: str
    label: str
    on_done: Callable[[Mat | None], object]
    disabled: str | None = None


class MatDialog(Dialog):
    """`cards` offer their art. `on_change` hears of each change, and of its undoing on Cancel."""

    takes_all_files = True

    def __init__(
        self,
        mat: Mat | None,
        cards: Iterable[Card],
        on_done: Callable[[Mat | None], object] | Sequence[Use],
        *,
        on_change: Callable[[Mat | None], object] = lambda mat: None,
        note: str = "",
    ) -> None:
        self._before, self._mat = mat, mat or Mat()
        self._uses = [Use("use", _("Use this mat"), on_done)] if callable(on_done) else on_done
        self._on_change, self._note = on_change, note
        self._arts = list({card.name: art for card in cards if (art := art_of(card))}.items())

    @property
    def mat(self) -> Mat | None:
        return self._mat if self._mat.picture else None

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Mat"), *SIZE, icon="image")
        foot, body = body.cut_bottom(48, gap=20)
        controls, cloth = body.cut_left(CONTROLS_WIDTH, gap=24)
        draw_mat(ui, self.mat, cloth, theme.seat_style(2).colour)
        for card, cell in zip(sample_cards(), cloth.centred(340, 140).columns(3, 12), strict=True):
            draw_card(ui, card, card_rect(cell))
        self._controls(ui, controls)
        cancel, *cells = foot.columns(len(self._uses) + 1, gap=12)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self.dismiss)
        for use, cell in zip(self._uses, cells, strict=True):
            kind: widgets.ButtonKind = "primary" if use is self._uses[-1] else "quiet"
            finish = partial(self._finish, use)
            widgets.button(ui, use.key, cell, use.label, finish, kind, disabled=use.disabled)

    def on_files(self, paths: list[Path]) -> None:
        self._take(paths[0])

    def dismiss(self) -> None:
        self._on_change(self._before)
        self.close()

    def _controls(self, ui: Ui, rect: Rect) -> None:
        mat, (sources, art, dimming, blur) = self._mat, rect.rows(4, 8, ROW)
        file, plain = sources.columns(2, gap=8)
        widgets.button(
            ui, "file", file, _("From a file…"), self._browse, icon="image", default=True
        )
        clear = partial(self._change, picture=None, artist="")
        widgets.button(ui, "plain", plain, _("Plain cloth"), clear, icon="square")
        addresses = [None, *(it.address for _name, it in self._arts)]
        widgets.chooser(
            ui,
            "art",
            art,
            _("Card art"),
            [_("None"), *(name for name, _art in self._arts)],
            addresses.index(mat.picture) if mat.picture in addresses else 0,
            self._choose_art,
            disabled=None
            if self._arts
            else _("None of these cards has art from the card service."),
        )
        why_not = None if mat.picture else _("Choose a picture first.")
        if isinstance(mat.picture, str):
            why_not = _("A card’s art is always shown unaltered.")
        sliders = (
            ("dimming", dimming, _("Dimming"), MAX_DIMMING, 5, _("{share}%", share=mat.dimming)),
            ("blur", blur, _("Blur"), MAX_BLUR, 1, _("{n} px", n=mat.blur)),
        )
        for key, row, label, most, step, words in sliders:
            slide, value, show = partial(self._slide, key), getattr(mat, key), partial(_same, words)
            widgets.slider(
                ui, key, row, label, value, slide, high=most, step=step, show=show, disabled=why_not
            )
        ui.paragraph(self._note, rect.cut_top(4 * (ROW + 8) + 8)[1], 14, colour=theme.MUTED)

    def _browse(self) -> None:
        self.shell.push(FilePicker(_("Choose a picture"), PICTURES, self._take))

    def _take(self, path: Path) -> None:
        try:
            self._change(picture=Library(studio(self.shell).profile).add_picture(path), artist="")
        except DeckError as error:
            self.shell.toast(str(error), "error")

    def _choose_art(self, index: int) -> None:
        address, artist = self._arts[index - 1][1] if index else (None, "")
        self._change(picture=address, artist=artist)

    def _slide(self, key: str, value: float) -> None:
        self._change(**{key: round(value)})

    def _change(self, **values: object) -> None:
        self._mat = replace(self._mat, **values)
        self._on_change(self.mat)
        self.invalidate()

    def _finish(self, use: Use) -> None:
        self.close()
        use.on_done(self.mat)


def _same(words: str, value: float) -> str:
    return words
