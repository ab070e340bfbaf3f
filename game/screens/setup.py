"""What a game adds to the screens before and after it. As it stands, it adds nothing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from game.i18n import _
from game.screens.menus import Entry

if TYPE_CHECKING:
    from game.screens.app import App
    from game.screens.lobby.usher import Usher
    from game.screens.summary.account import Account, Ending
    from game.screens.table.screen import Feed, TableScreen


class Setup:
    """A `GameLook` may name a subclass."""

    def __init__(self, game: str) -> None:
        self.game = game

    def ways(self, app: "App") -> list[Entry]:
        """The menu behind the game's card on the home screen."""
        bots, host = partial(app.tables.play_bots, self.game), partial(app.tables.host, self.game)
        couch, together = partial(app.tables.play_couch, self.game), _("Share this screen")
        nearby = _("Friends nearby see it at once")
        return [
            Entry("bots", "bot", _("Play against bots"), _("Needs no network"), bots),
            Entry("couch", "sofa", _("Play on this couch"), together, couch),
            Entry("lan", "radio-tower", _("Host a table"), nearby, host),
        ]

    def show_kits(self, app: "App") -> None:
        """Open the player's collection, in a game whose look names one."""

    def usual_changes(self, app: "App", content: Any) -> Mapping[str, int]:
        """The rules that a new table starts with, on top of its mods."""
        return {}

    def usher(self, app: "App", feed: "Feed") -> "Usher":
        from game.screens.lobby.usher import Usher

        return Usher(feed)

    def choice_label(self, key: str, name: str) -> str:
        """What a rule's named value is called."""
        return name

    def contents(self, content: Any) -> Sequence[str]:
        """A few counts of what some mods give."""
        return ()

    def ender(self, board: "TableScreen") -> Callable[[], object] | None:
        """What asks how the game has ended, if a player may end it now."""
        return None

    def accounts(self, ending: "Ending") -> Sequence["Account"]:
        """The pages of the summary: the whole, and then any games of a match."""
        from game.screens.summary.account import plain_account

        return [plain_account(ending)]
