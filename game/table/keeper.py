"""Looks after one visit's journal: labels it as news comes, and at the end keeps or removes it."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from game.store.games.journal_file import Label
from game.store.games.journals import Journals
from game.store.games.shelves import DiskShelf
from net.table import news, requests
from net.table.lobby import Lobby
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.table.session import Session


class Parting(Enum):
    """How a player leaves a game under way."""

    STEP_OUT = auto()
    """The others play on, and the player may come back."""
    ADJOURN = auto()
    """The same, but a host stops the game for everyone."""
    FOR_GOOD = auto()


class Keeper:
    """For a new shelf, or for one that was opened to go back to its game."""

    def __init__(self, journals: Journals, shelf: DiskShelf | None = None) -> None:
        self.shelf = shelf or journals.create()
        self._journals = journals
        self._entered: news.Entered | None = None
        self._lobby: Lobby | None = None
        self._filed_match: int | None = None
        self._is_expelled = False

    def __enter__(self) -> Self:
        """For while a session is being made, so that a failure leaves no journal open."""
        return self

    def __exit__(self, kind: type[BaseException] | None, *_details: object) -> None:
        if kind:
            self.close(None)

    @property
    def has_game(self) -> bool:
        """Whether there is a game under way that this device has a part in."""
        label, lobby, entered = self.shelf.label, self._lobby, self._entered
        hosts = bool(lobby and entered and lobby.hosted_on == entered.key)
        return label.stage == "playing" and (hosts or not label.watching) and not self._is_expelled

    def hear(self, item: news.News) -> None:
        """Call it as news arrives, however long that then waits to be shown."""
        match item:
            case news.Entered():
                self._entered = item
            case news.LobbyChanged():
                self._lobby = item.lobby
                self._relabel()
            case news.Finished() if self._lobby and item.journal and not item.trouble:
                self._filed_match = self._lobby.match
                self._relabel()
            case news.Closed("expelled"):
                self._is_expelled = True

    def note_round(self, mirror: Mirror) -> None:
        label = self.shelf.label
        if label.stage == "playing" and mirror.view is not None:
            self.shelf.relabel(replace(label, round=mirror.rules.round(mirror.view)))

    def close(self, session: "Session | None", parting: Parting = Parting.STEP_OUT) -> bool:
        """Leave the table, which takes a moment. True if the game can be gone back to."""
        if session:
            if parting is Parting.ADJOURN:
                session.send(requests.Leave(keep=True))
            session.close()
            for item in session.poll():
                self.hear(item)
        keep = self.has_game and parting is not Parting.FOR_GOOD and not self.shelf.is_empty
        is_over = parting is Parting.FOR_GOOD or self.shelf.label.stage == "filed"
        self.shelf.close(keep=keep)
        if is_over:
            self._journals.forget_table(self.shelf.label.table)
        return keep and self.shelf.is_saved

    def _relabel(self) -> None:
        lobby, entered = self._lobby, self._entered
        if lobby is None or entered is None:
            return
        label = Label(
            stage="lobby",
            table=lobby.id,
            code=lobby.code,
            game=lobby.game,
            title=lobby.settings.title,
            players=tuple(player.name for player in lobby.players),
            lan=entered.invite is not None,
            served=lobby.served,
            watching=not lobby.seats_of(entered.key),
        )
        if lobby.stage != "lobby":
            is_filed = lobby.match == self._filed_match
            stage = "filed" if is_filed else "playing"
            label = replace(label, stage=stage, round=self.shelf.label.round)
        self.shelf.relabel(label)
