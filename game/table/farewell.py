"""Leaving for good while the table is paused: the resignation waits until it can be heard."""

import threading

from game.table.keeper import Keeper, Parting
from game.table.session import Session
from net.table import news, requests
from net.table.mirror import Mirror

LISTEN_SECONDS = 0.2


class Farewell:
    """Stays at the table unseen, where it also counts towards the majority that must be back."""

    def __init__(self, session: Session, keeper: Keeper, seen: Mirror, resign: object) -> None:
        self._session, self._keeper, self._resign = session, keeper, resign
        self._mirror = Mirror()
        self._mirror.entered, self._mirror.lobby = seen.entered, seen.lobby
        self.journal = keeper.shelf.path
        self._given_up = threading.Event()
        self.thread = threading.Thread(target=self._wait, name="farewell")
        self.thread.start()

    def give_up(self) -> None:
        self._given_up.set()

    def _wait(self) -> None:
        if self._hears_play_resume():
            for seat in self._mirror.seats:
                self._session.send(requests.Play(seat, self._resign))
        self._keeper.close(self._session, Parting.FOR_GOOD)

    def _hears_play_resume(self) -> bool:
        while not self._given_up.is_set():
            heard = self._session.wait(LISTEN_SECONDS)
            for item in heard:
                if isinstance(item, news.Entered | news.LobbyChanged):
                    self._mirror.fold(item)
            if any(isinstance(item, news.Resumed | news.Closed) for item in heard):
                return True
        return False
