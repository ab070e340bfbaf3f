"""What it costs to keep a table waiting and not come: a wait before queueing again."""

import math

from net.server.service import Refuse

WAIT_SECONDS = (2 * 60, 5 * 60, 15 * 60, 60 * 60)
"""After each game missed. The last is repeated."""
FORGIVEN_SECONDS = 24 * 60 * 60


class NoShows:
    """By the holder of a rating. A restart forgives them too."""

    def __init__(self) -> None:
        self._missed: dict[str, tuple[int, float]] = {}
        """How many games, and when the last was."""

    def note(self, holder: str, now: float) -> None:
        self._missed = {k: it for k, it in self._missed.items() if now < it[1] + FORGIVEN_SECONDS}
        self._missed[holder] = self._missed.get(holder, (0, now))[0] + 1, now

    def check(self, holder: str, now: float) -> None:
        if missed := self._missed.get(holder):
            games, at = missed
            if (left := math.ceil(at + WAIT_SECONDS[:games][-1] - now)) > 0:
                raise Refuse("missed_game", "{}:{:02}".format(*divmod(left, 60)))
