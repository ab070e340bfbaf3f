"""Leaving for good while the table is paused: the resignation waits until it can be heard."""

import threading

from game.keeper import Keeper, Parting
from game.session import Session
from net.table import news

LISTEN_SECONDS = 0.2


class Farewell:
    """Stays at the table unseen, where it also counts towards the majority that must be back."""

    def __init__(self, session: Session, keeper: Keeper) -> None:
        self._session, self._keeper = session, keeper
        self.journal = keeper.shelf.path
        self._given_up = threading.Event()
        self.thread = threading.Thread(target=self._wait, name="farewell")
        self.thread.start()

    def give_up(self) -> None:
        self._given_up.set()

    def _wait(self) -> None:
        while not self._given_up.is_set():
            heard = self._session.wait(LISTEN_SECONDS)
            if any(isinstance(item, news.Resumed | news.Closed) for item in heard):
                break
        self._keeper.close(self._session, Parting.FOR_GOOD)
