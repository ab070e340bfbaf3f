"""Keeps codes from being found by trying them."""

from net.server.service import Client, Refuse
from net.timing import Allowance

FREE_GUESSES = 10
SECONDS_PER_GUESS = 60
GUESSERS_REMEMBERED = 8192


class Guesses:
    """Only wrong ones count: against the key, and against the address, as new keys are free."""

    def __init__(self) -> None:
        self._allowances: dict[object, Allowance] = {}

    def check(self, client: Client, now: float) -> None:
        """Call it before the code is looked up, so that a right one is refused like a wrong one."""
        for guesser in (client.key, client.address.host):
            if (allowance := self._allowances.get(guesser)) and now < allowance.next_at:
                raise Refuse("too_many_guesses")

    def missed(self, client: Client, now: float) -> None:
        for guesser in (client.key, client.address.host):
            fresh = Allowance(1 / SECONDS_PER_GUESS, FREE_GUESSES)
            allowance = self._allowances[guesser] = self._allowances.pop(guesser, fresh)
            allowance.take(now)
        while len(self._allowances) > GUESSERS_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
