"""A game alone: a deck, its format, some phantoms and how hard they fight."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from engine.cardtable.decks.kit import Kit
from engine.cardtable.decks.legality import check_deck
from engine.cardtable.game import CARDS
from engine.cardtable.model.content import Content, Format, Intensity
from engine.rules import ContentError
from game.decks.listing import latest
from game.i18n import _, pgettext
from game.screens.cardtable.decks.desk import Chosen
from game.screens.cardtable.decks.picker import DeckPicker
from game.screens.cardtable.setup.usher import format_change
from game.screens.lobby.rows import Amount, Choice, Link, Row, draw_rows
from game.screens.mods.catalogue import public_name, usual_stack
from game.store.mods.library import load_content
from game.ui import Action, Dialog, Notice, Ui, theme, widgets
from game.words.cards import terms
from game.words.decks import fault_text
from game.words.table import kit_name
from game.words.themed import name_of, wear
from net.table.lobby import Settings
from net.table.plans import Plan

if TYPE_CHECKING:
    from game.screens.app import App

SIZE = (640, 440)
INTENSITIES: tuple[Intensity, ...] = get_args(Intensity)
MAX_PHANTOMS = CARDS.players[-1] - 1


def open_solo(app: "App") -> None:
    if dialog := _solo(app, None):
        app.shell.push(dialog)


def play_at_once(app: "App", choice: Chosen) -> None:
    """A deck that cannot start, or not yet, stops at the dialog, which says why."""
    if dialog := _solo(app, choice):
        if dialog.problem or dialog.is_looking_up:
            app.shell.push(dialog)
        if not dialog.problem:
            dialog.play()


def _solo(app: "App", choice: Chosen | None) -> "Solo | None":
    try:
        mods = usual_stack(app.profile, CARDS.id)
        return Solo(app, tuple(map(public_name, mods)), load_content(CARDS.id, mods), choice)
    except ContentError as error:
        app.shell.push(Notice(_("The table cannot be opened"), str(error)))
        return None


class Solo(Dialog):
    def __init__(
        self, app: "App", mods: tuple[str, ...], content: Content, choice: Chosen | None
    ) -> None:
        self._app, self._mods, self._content = app, mods, content
        self._format, self._choice = content.format, choice
        self._is_waiting = False
        if choice:
            self._take(choice)
        elif listed := latest(it for it in app.decks.decks if it.marks.last_used or not it.mod):
            self._take(Chosen(listed, listed.format, Kit(listed.deck)), refit=True)

    @property
    def problem(self) -> str | None:
        faults = check_deck(self._choice.kit.deck, self._format) if self._choice else ()
        return next((fault_text(fault) for fault in faults if fault.blocks), None)

    @property
    def is_looking_up(self) -> bool:
        return self._choice is not None and self._app.decks.is_looking_up(self._choice.listed)

    def tick(self, dt: float) -> None:
        if self._choice and (renewed := self._app.decks.renewed(self._choice)):
            self._choice = renewed
            self.invalidate()
        if self._is_waiting and not self.is_looking_up:
            self._is_waiting = False
            self.invalidate()
            if self.shell.top is self and not self.problem:
                self._begin(at_once=True)

    def closed(self) -> None:
        wear()

    def build(self, ui: Ui) -> None:
        wear(self._content.theme)
        body = self.frame(ui, _("Play solo"), *SIZE, icon="ghost")
        buttons, body = body.cut_bottom(52, gap=8)
        line, body = body.cut_bottom(40)
        draw_rows(ui, "solo", body, self._rows(), editable=True)
        if problem := self.problem:
            ui.paragraph(problem, line.inset(4, 0), 14, 600, theme.LOSS, line_height=1.3)
        else:
            self._app.decks.draw_progress(ui, line.inset(4, 0))
        more, play = buttons.columns(2, gap=12)
        lobby = partial(self._begin, at_once=False)
        widgets.button(ui, "more", more, _("All the options"), lobby, "outline", icon="settings-2")
        add = partial(widgets.button, ui, icon="play", default=True, size=18, disabled=problem)
        label = _("Play without waiting") if self._is_waiting else pgettext("game", "Play")
        add("play", play, label, self.play, "primary")
        ui.hint(Action.MENU, label, self.play, disabled=problem)

    def play(self) -> None:
        """A deck's text is fixed once it is dealt, so the first press waits for what is coming."""
        self._is_waiting = self.is_looking_up and not self._is_waiting
        if not self._is_waiting:
            self._begin(at_once=True)

    def _begin(self, *, at_once: bool) -> None:
        settings = self._app.profile.settings
        changes = format_change(self._content, self._format.id)
        changes |= {"phantoms": settings.phantoms, "sparring": INTENSITIES.index(settings.sparring)}
        table = Settings(seats=1, start_at=int(at_once), mods=self._mods, changes=changes)
        plan = Plan(game=CARDS.id, content=self._content, settings=table)
        self._app.tables.open(plan, kit=self._choice and self._choice.kit)

    def _rows(self) -> list[Row]:
        formats, profile = self._content.formats, self._app.profile
        kit = self._choice.kit if self._choice else Kit(self._table().starter_deck(0))
        values: dict[str, Amount | Choice] = {
            "format": Choice(
                [name_of(it) for it in formats],
                formats.index(self._format),
                lambda index: self._fit(formats[index]),
            ),
            "phantoms": Amount(
                profile.settings.phantoms, lambda n: profile.change(phantoms=n), 1, MAX_PHANTOMS
            ),
            "sparring": Choice(
                [terms.choice_label("sparring", it) for it in INTENSITIES],
                INTENSITIES.index(profile.settings.sparring),
                lambda index: profile.change(sparring=INTENSITIES[index]),
            ),
        }
        deck = Link(kit_name(kit.deck.name, kit.list_name), self._pick, "layers")
        return [
            Row("deck", _("Deck"), _("Choose another, or import your own."), deck),
            *(
                Row(key, terms.rule_label(key), terms.rule_help(key), it)
                for key, it in values.items()
            ),
        ]

    def _table(self) -> Content:
        return CARDS.configure(self._content, format_change(self._content, self._format.id))

    def _pick(self) -> None:
        def take(choice: Chosen) -> None:
            picker.close()
            self._take(choice)
            self.focus("play")

        self.shell.push(picker := DeckPicker(self._app, take))

    def _take(self, choice: Chosen, *, refit: bool = False) -> None:
        """The table takes the deck's format, if its mods have that."""
        suited = [it for it in self._content.formats if it.id == choice.format.id]
        self._choice, self._format = choice, suited[0] if suited else self._format
        if refit or not suited:
            self._fit(self._format)

    def _fit(self, format: Format) -> None:
        self._format, desk = format, self._app.decks
        if listed := self._choice and self._choice.listed:
            self._choice = desk.choice(listed, format, desk.usual_list(listed, format))
