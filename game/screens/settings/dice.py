"""The Dice page: how dice and coins look, beside a table to try them on."""

from __future__ import annotations

import io
import random
from pathlib import Path
from typing import TYPE_CHECKING

from game.i18n import N_, _, pgettext
from game.screens.settings.page import GAP, NOTE_SIZE, ROW_HEIGHT, Page
from game.stage.dice.kinds import MAX_PIECES
from game.stage.dice.look import DiceLook
from game.stage.dice.pictures import PATTERNS, PictureError, read_picture
from game.store.files import write_atomically
from game.store.profile import Profile
from game.store.settings import Settings
from game.ui import Action, FileKind, FilePicker, Rect, Screen, Shell, Ui, theme, widgets
from game.ui.dice import DiceTray, Die, Rolled

if TYPE_CHECKING:
    from game.screens.app import App

FOLDER = "dice"
IMAGES = FileKind("image", (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"))
CONTROLS_WIDTH = 480
FELT, FELT_SHADE = "#245A4C", "#173F37"
COLOURS = {
    "#FFFFFF": N_("White"),
    "#EFE6CF": N_("Ivory"),
    "#F2C14E": N_("Gold"),
    "#E2711D": N_("Orange"),
    "#C62A34": N_("Red"),
    "#D9559B": N_("Pink"),
    "#7446C2": N_("Purple"),
    "#2458C9": N_("Blue"),
    "#14959E": N_("Teal"),
    "#2E9447": N_("Green"),
    "#20242C": N_("Black"),
}
FINISHES = {
    "plain": N_("Plain"),
    "pearl": N_("Pearl"),
    "marble": N_("Marble"),
    "glitter": N_("Glitter"),
    "translucent": N_("Translucent"),
}
METALS = {"gold": N_("Gold"), "silver": N_("Silver"), "copper": N_("Copper")}
PICTURES = {
    "": N_("No picture"),
    "stars": N_("Stars"),
    "waves": N_("Waves"),
    "tartan": N_("Tartan"),
}
HANDFULS = (
    (N_("One of each"), tuple(Die)),
    (N_("Two six-sided dice"), (Die.D6,) * 2),
    (N_("A twenty-sided die"), (Die.D20,)),
    (N_("Three coins"), (Die.COIN,) * 3),
    (N_("Twenty dice"), ((Die.D4, Die.D6, Die.D8, Die.D12, Die.D20) * 4)[:MAX_PIECES]),
)


def follow_dice(shell: Shell, profile: Profile) -> None:
    """Keep the shell's dice looking as the settings say."""

    def apply(settings: Settings) -> None:
        shell.dice_look = _look(settings, profile.folder)

    profile.follow(apply)


def _look(settings: Settings, profile_folder: Path) -> DiceLook:
    picture = settings.dice_picture
    if picture and picture not in PATTERNS:
        picture = str(profile_folder / FOLDER / Path(picture).name)
    return DiceLook(
        solid=settings.dice_style == "solid" and not settings.performance_mode,
        body=settings.dice_colour or None,
        ink=settings.dice_numbers,
        finish=settings.dice_finish,
        picture=picture,
        metal=settings.coin_metal,
    )


class DicePage(Page):
    def __init__(self, app: App, screen: Screen) -> None:
        super().__init__(app, screen)
        self.tray = DiceTray(screen)
        self._random = random.Random(0)
        self._folder = app.profile.folder / FOLDER
        self._own_pictures = self._list_pictures()
        self._handful = 0
        self._table = Rect(0, 0, 0, 0)
        self._laid_out: tuple[bool, int] | None = None

    def build(self, ui: Ui, rect: Rect) -> None:
        controls, preview = rect.cut_left(CONTROLS_WIDTH, gap=24)
        self._choices(ui, controls)
        row, felt = preview.cut_bottom(ROW_HEIGHT, gap=12)
        ui.panel(felt, FELT, 16, border=theme.LINE, border_width=2, fill_to=FELT_SHADE)
        which, roll = row.split_x(3, 2, gap=12)
        names = [_(name) for name, _dice in HANDFULS]
        widgets.chooser(ui, "handful", which, "", names, self._handful, self._pick_handful)
        widgets.button(ui, "test_roll", roll, _("Test roll"), self.roll, "primary", icon="dices")
        ui.hint(Action.TERTIARY, _("Test roll"), self.roll)
        self._table = felt.inset(22)
        if self._laid_out != (showing := (self.shell.dice_look.solid, self._handful)):
            self._laid_out = showing
            self._show(
                [1 if die in (Die.COIN, Die.PLANAR) else die.sides for die in self._dice],
                placed=True,
            )
        self.tray.draw(ui, self._table)

    def roll(self) -> None:
        self._show([self._random.randint(1, die.sides) for die in self._dice], placed=False)

    def tick(self, dt: float) -> None:
        self.tray.tick(dt)

    def skip(self) -> None:
        self.tray.skip()

    def on_files(self, paths: list[Path]) -> None:
        """Keep a small copy of an image, and put it on the dice."""
        for path in paths[:1]:
            copy, data = self._folder / f"{path.stem[:100]}.png", io.BytesIO()
            try:
                read_picture(path).save(data, "PNG")
                while copy.exists() and copy.read_bytes() != data.getvalue():
                    copy = copy.with_stem(f"{copy.stem}+")
                write_atomically(copy, data.getvalue())
            except PictureError as error:
                self.shell.toast(str(error), "error")
            except OSError as error:
                words = _("The picture could not be saved: {cause}", cause=error.strerror)
                self.shell.toast(words, "error")
            else:
                self._own_pictures = self._list_pictures()
                self.change(dice_picture=copy.name)

    @property
    def _dice(self) -> tuple[Die, ...]:
        return HANDFULS[self._handful][1]

    def _choices(self, ui: Ui, rect: Rect) -> None:
        styles = {"solid": pgettext("dice", "Solid"), "flat": pgettext("dice", "Flat")}
        bodies = {"": _("Each player’s own")} | _named(COLOURS)
        fields = (
            ("dice_style", pgettext("dice", "Style"), styles),
            ("dice_colour", _("Dice colour"), bodies),
            ("dice_numbers", _("Number colour"), _named(COLOURS)),
            ("dice_finish", pgettext("dice", "Finish"), _named(FINISHES)),
            ("dice_picture", _("Picture"), _named(PICTURES) | self._own_pictures),
            ("coin_metal", _("Coins"), _named(METALS)),
        )
        for field, label, options in fields:
            row, rect = rect.cut_top(ROW_HEIGHT, gap=GAP)
            value = getattr(self.settings, field)
            self.chooser(ui, field, row, label, options | {value: options.get(value, value)})
        if self.shell.dice_look.solid:
            row = rect.cut_top(ROW_HEIGHT)[0]
            widgets.button(ui, "own_picture", row, _("Choose a picture"), self._ask, icon="image")
            return
        if self.settings.performance_mode:
            note = _("Dice are flat in performance mode, and have no finish or picture.")
        else:
            note = _("Flat dice suit slow machines. They have no finish or picture.")
        ui.paragraph(note, rect.inset(4, 6), NOTE_SIZE, colour=theme.MUTED)

    def _ask(self) -> None:
        self.shell.push(FilePicker(_("Choose a picture"), IMAGES, lambda it: self.on_files([it])))

    def _list_pictures(self) -> dict[str, str]:
        files = sorted(self._folder.glob("[!.]*.*"))
        return {path.name: path.stem for path in files if path.name.isprintable()}

    def _pick_handful(self, index: int) -> None:
        self._handful = index

    def _show(self, values: list[int], placed: bool) -> None:
        colours = (theme.seat_style(seat % 7).colour for seat in range(len(values)))
        roll = list(map(Rolled, self._dice, values, colours))
        self.tray.clear()
        self.tray.throw(
            roll, self._table, seed=self._random.getrandbits(32), stay=True, placed=placed
        )


def _named(options: dict[str, str]) -> dict[str, str]:
    return {value: _(name) for value, name in options.items()}
