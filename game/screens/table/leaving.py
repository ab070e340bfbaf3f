"""The questions that come before leaving a table or closing the window."""

from functools import partial
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from game.i18n import _
from game.screens.games import LOOKS
from game.screens.menus import Choices, Entry
from game.table.keeper import Keeper, Parting
from game.ui import Confirm, Shell
from game.words.ranked import absence_words
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.screens.table.screen import Feed, TableScreen


@runtime_checkable
class Live(Protocol):
    """A feed whose game goes into a journal."""

    mirror: Mirror
    keeper: Keeper
    board: "TableScreen | None"

    @property
    def owes_resignation(self) -> bool: ...

    def leave(self, parting: Parting = ...) -> None: ...


def ask_to_leave(shell: Shell, feed: "Feed") -> None:
    title = _("Leave the table?")
    if isinstance(feed, Live) and feed.keeper.has_game and not feed.mirror.finished:
        stay = Entry("stay", "play", _("Stay"), _("Back to the game"), lambda: None)
        shell.push(Choices(title, [stay, *_ways_to_leave(shell, feed)]))
    else:
        shell.push(Confirm(title, _cost(feed.mirror), _("Leave"), feed.leave, no=_("Stay")))


def ask_to_quit(shell: Shell, feed: "Feed | None" = None) -> None:
    cost = _cost(feed.mirror) if feed else _("The window will close.")
    if isinstance(feed, Live) and feed.keeper.has_game and not feed.keeper.shelf.is_saved:
        cost = f"{_unsaved()}."
    shell.push(Confirm(_("Quit Parlour?"), cost, _("Quit"), shell.quit, no=_("Stay")))


def _ways_to_leave(shell: Shell, table: Live) -> list[Entry]:
    def way(key: str, icon: str, title: str, detail: str, parting: Parting) -> Entry:
        return Entry(key, icon, title, detail, partial(table.leave, parting))

    mirror, keep = table.mirror, partial(way, "keep", "save", _("Keep for later"))
    detail = _("This device forgets the game")
    farewell = _("You will not be able to go back to this game.")
    if table.owes_resignation:
        detail = _("You resign, so that nobody waits for you")
        farewell = _("You will resign, and will not be able to go back to this game.")
        if mirror.interrupted:
            farewell += " " + _("The others are told when play goes on, if Parlour is still open.")
    if _has_heir(mirror):
        heir = _("Another player becomes the host, and they play on")
        stops = _("Stops the game for everyone, until another evening")
        ways = [
            keep(stops if table.keeper.shelf.is_saved else _unsaved(), Parting.ADJOURN),
            way("hand_over", "crown", _("Hand over and step out"), heir, Parting.STEP_OUT),
        ]
        farewell += " " + _("Another player will become the host.")
    elif _runs_table(mirror) or mirror.interrupted:
        back = _("Continue brings you back to this very moment")
        ways = [keep(back if table.keeper.shelf.is_saved else _unsaved(), Parting.ADJOURN)]
    elif mirror.is_ranked and table.owes_resignation:
        ways = [Entry("keep", "timer", _("Step away"), absence_words(), table.leave)]
    else:
        ways = [keep(_("The others play on, and your seat is kept"), Parting.STEP_OUT)]
    go = partial(table.leave, Parting.FOR_GOOD)
    confirm = Confirm(_("Leave for good?"), farewell, _("Leave"), go, no=_("Stay"))
    ask = partial(shell.push, confirm)
    if table.board and (end := LOOKS[mirror.rules.id].setup().ender(table.board)):
        ways.append(Entry("end", "flag", _("End the game"), _("Say who won, and how"), end))
    return [*ways, Entry("for_good", "log-out", _("Leave for good"), detail, ask)]


def _unsaved() -> str:
    return _("Saving has failed, so the game may be lost")


def _runs_table(mirror: Mirror) -> bool:
    return mirror.is_host and not (mirror.lobby and mirror.lobby.served)


def _has_heir(mirror: Mirror) -> bool:
    """Whether this device is the host, and another is there to take over."""
    lobby = mirror.lobby
    if lobby is None or not _runs_table(mirror) or mirror.interrupted:
        return False
    return any(who.key not in (None, lobby.host) and not who.away for who in lobby.players)


def _cost(mirror: Mirror) -> str:
    playing = mirror.lobby is not None and mirror.lobby.stage == "playing"
    kept = _("The game is kept, and Continue brings you back to it.")
    if _has_heir(mirror):
        heir = _("You are the host, so the table will be handed over to another player.")
        return f"{heir} {kept}" if playing else heir
    if playing and mirror.is_ranked:
        return absence_words()
    if playing and (mirror.seats or _runs_table(mirror)):
        return kept
    if _runs_table(mirror):
        return _("The table will close.")
    return _("You can join again while the table is open.")
