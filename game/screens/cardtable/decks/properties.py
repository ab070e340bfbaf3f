"""A deck's name, format, tags, language, back and mat."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.cardtable.model.cards import MAX_NAME, MAX_TAGS, Deck, Mat
from engine.files import FileRef
from game.decks.listing import Listed
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.decks import parts
from game.screens.cardtable.decks.arranging import tongue
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.faces.mat_dialog import PICTURES, MatDialog
from game.screens.menus import Command, Commands
from game.ui import STILL, Dialog, FilePicker, Prompt, Rect, Shell, Ui, theme, widgets
from game.words.themed import in_language

LANGUAGES = ("en", "es", "fr", "de", "it", "pt", "ja", "ko", "ru", "zhs", "zht")
"""Those that cards are printed in."""
MAX_TAG = 64


def ask_for_name(shell: Shell, title: str, name: str, on_name: Callable[[str], object]) -> None:
    def submit(text: str) -> None:
        on_name(" ".join(text.split()) or name or _("Unnamed deck"))

    placeholder = _("The deck’s name")
    shell.push(Prompt(title, submit, value=name, placeholder=placeholder, limit=MAX_NAME))


def ask_for_picture(desk: Desk, on_picture: Callable[[FileRef], object]) -> None:
    def keep(path: Path) -> None:
        with desk.changing() as library:
            on_picture(library.add_picture(path))

    desk.shell.push(FilePicker(_("Choose a picture"), PICTURES, keep))


def tags_in(text: str) -> list[str]:
    return [tag.strip() for tag in text.split(",") if tag.strip()]


def _tags_problem(text: str) -> str | None:
    tags = tags_in(text)
    if len(tags) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in tags):
        return _("Up to {tags} tags, of {limit} characters each.", tags=MAX_TAGS, limit=MAX_TAG)
    return None


class Properties(Dialog):
    """Each change is saved as it is made. A mod's deck is followed to its copy."""

    def __init__(
        self, desk: Desk, listed: Listed, on_close: Callable[[Listed], object] | None = None
    ) -> None:
        self._desk, self._opened, self._on_close = desk, listed, on_close

    @property
    def listed(self) -> Listed:
        return self._desk.find(self._opened.ref) or self._opened

    def closed(self) -> None:
        if self._on_close:
            self._on_close(self.listed)

    def build(self, ui: Ui) -> None:
        listed, deck = self.listed, self.listed.deck
        body = self.frame(ui, _("Properties"), 680, 592, icon="sliders-horizontal")
        looks, form = body.cut_bottom(256)
        rows = form.rows(4, 8, 48)
        rename = partial(ask_for_name, self.shell, _("Rename"), deck.name, self._rename)
        button = partial(widgets.button, ui, align="left")
        button("name", rows[0], parts.deck_name(deck), rename, icon="pencil", hint=_("Rename"))
        tags = ", ".join(listed.tags) or _("Add tags")
        button("tags", rows[1], tags, self._ask_for_tags, icon="tag", hint=_("Change"))
        inferred = in_language(self._desk.format_of(replace(deck, format="")).name)
        formats = {"": _("{format} (guessed)", format=inferred)}
        formats |= {it.id: in_language(it.name) for it in self._desk.library.sets.formats}
        parts.choose_among(ui, "format", rows[2], _("Format"), formats, deck.format, self._format)
        why_not = _("This deck belongs to a mod.") if listed.mod else None
        name = tongue(listed.language or LANGUAGES[0])
        label = _("Cards in: {language}", language=name)
        button("language", rows[3], label, self._languages, icon="languages", disabled=why_not)
        back, mat = looks.split_x(2, 3, gap=16)
        self._back(ui, back, deck)
        self._mat(ui, mat, deck)

    def _back(self, ui: Ui, rect: Rect, deck: Deck) -> None:
        row, room = rect.cut_bottom(48, gap=8)
        ui.panel(room, theme.BACKGROUND, 12)
        with ui.group("back", room, STILL):
            faces.draw_back(ui, faces.card_rect(room.inset(10)), deck.back)
        if deck.back:
            clear, row = row.cut_right(48, gap=8)
            usual = partial(self._set_back, None)
            widgets.icon_button(ui, "back:clear", clear, "x", _("Remove the picture"), usual)
        choose = partial(ask_for_picture, self._desk, self._set_back)
        widgets.button(ui, "back", row, _("Card back"), choose, icon="image")

    def _mat(self, ui: Ui, rect: Rect, deck: Deck) -> None:
        row, room = rect.cut_bottom(48, gap=8)
        faces.draw_mat(ui, deck.mat, room, parts.tint(self.listed.colours, 1), 12)
        widgets.button(ui, "mat", row, _("Mat"), self._choose_mat, icon="image")

    def _choose_mat(self) -> None:
        deck = self.listed.deck
        self.shell.push(MatDialog(deck.mat, [entry.card for entry in deck.entries], self._set_mat))

    def _languages(self) -> None:
        items = [
            Command(
                f"language:{code}",
                "check" if code == self.listed.language else "languages",
                tongue(code),
                partial(self._translate, code),
            )
            for code in LANGUAGES
        ]
        self.shell.push(Commands(_("Language"), items))

    def _translate(self, code: str) -> None:
        with self._desk.changing() as library:
            library.mark(self.listed.ref, language=code)
        self._desk.prepare(self.listed, code)

    def _ask_for_tags(self) -> None:
        def keep(text: str) -> None:
            with self._desk.changing() as library:
                library.set_tags(self.listed, *tags_in(text))

        listed = self.listed
        value = ", ".join(listed.marks.tags if listed.mod else listed.tags)
        message, limit = _("Put commas between them."), MAX_TAGS * (MAX_TAG + 2)
        self.shell.push(
            Prompt(_("Tags"), keep, value=value, message=message, limit=limit, check=_tags_problem)
        )

    def _rename(self, name: str) -> None:
        self._keep(replace(self.listed.deck, name=name))

    def _format(self, format_id: str) -> None:
        self._keep(replace(self.listed.deck, format=format_id))

    def _set_back(self, picture: FileRef | None) -> None:
        self._keep(replace(self.listed.deck, back=picture))

    def _set_mat(self, mat: Mat | None) -> None:
        self._keep(replace(self.listed.deck, mat=mat))

    def _keep(self, deck: Deck) -> None:
        if deck != self.listed.deck:
            self._opened = self._desk.keep(self.listed, deck) or self._opened
        self.invalidate()
