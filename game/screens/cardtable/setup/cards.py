"""The Card Table's part in home, the lobby, the Mods screen and the summary.

What needs the table's own screen is imported when it is first used, so that menus open sooner.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from engine.cardtable.game import CARDS
from engine.cardtable.model.content import Content
from game.decks.listing import latest
from game.i18n import _, language, ngettext
from game.screens.cardtable.decks.picker import DeckPicker
from game.screens.cardtable.setup import solo
from game.screens.cardtable.setup.usher import CardUsher, format_change
from game.screens.games import LOOKS
from game.screens.menus import Entry
from game.screens.mods.catalogue import named_content
from game.screens.setup import Setup
from game.screens.summary.account import Account, Ending
from game.screens.table.screen import Feed, TableScreen
from game.words.cards import terms

if TYPE_CHECKING:
    from game.screens.app import App


class CardSetup(Setup):
    def ways(self, app: "App") -> list[Entry]:
        bots, _couch, lan = super().ways(app)
        alone = partial(solo.open_solo, app)
        couch = partial(app.tables.play_couch, self.game)
        passing = _("2 to 10 players, with a curtain between turns")
        return [
            Entry("solo", "ghost", _("Play solo"), _("Try a deck against phantoms"), alone),
            lan,
            Entry("shared", "sofa", _("Share this screen"), passing, couch),
            bots._replace(detail=_("Practice: they cast, attack and block")),
        ]

    def show_kits(self, app: "App") -> None:
        app.shell.push(DeckPicker(app, partial(solo.play_at_once, app)))

    def usual_changes(self, app: "App", content: Content) -> Mapping[str, int]:
        """The format of the latest deck, if the player has played or added any."""
        known = [it for it in app.decks.decks if it.marks.last_used or it.marks.added]
        return format_change(content, found.format.id) if (found := latest(known)) else {}

    def usher(self, app: "App", feed: Feed) -> CardUsher:
        return CardUsher(app, feed)

    def choice_label(self, key: str, name: str) -> str:
        if key != "format":
            return terms.choice_label(key, name)
        return _format_names(language()).get(name) or name.replace("_", " ").capitalize()

    def contents(self, content: Content) -> Sequence[str]:
        cards, decks, formats = len(content.cards), len(content.recipes), len(content.formats)
        tokens = len(content.quick_tokens) + len(content.helper_tokens)
        counts = (
            (cards, ngettext("{n} card", "{n} cards", cards)),
            (decks, ngettext("{n} deck", "{n} decks", decks)),
            (tokens, ngettext("{n} token", "{n} tokens", tokens)),
            (formats, ngettext("{n} format", "{n} formats", formats)),
        )
        return [words for count, words in counts if count]

    def ender(self, board: TableScreen) -> Callable[[], object] | None:
        from game.screens.cardtable.actions.part import Actions
        from game.screens.cardtable.screen import CardTableScreen

        if not (isinstance(board, CardTableScreen) and board.seats) or board.view.table.outcome:
            return None

        def end() -> None:
            for screen in board.shell.stack[board.shell.stack.index(board) + 1 :]:
                screen.close()
            board.part(Actions).run("end")

        return end

    def accounts(self, ending: Ending) -> Sequence[Account]:
        from game.screens.cardtable.setup.accounts import accounts

        return accounts(ending)


@cache
def _format_names(code: str) -> dict[str, str]:
    """The usual formats by id, in a language."""
    content: Content | None = named_content(CARDS.id, LOOKS[CARDS.id].mods)
    if content is None:
        return {}
    return {it.id: content.theme.phrase(code, it.id, it.name) or it.name for it in content.formats}
