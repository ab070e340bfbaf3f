"""How far a count of wins can be trusted."""

from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_NEGLIGIBLE = 1e-18


class Rate(NamedTuple):
    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound with few games and near 0 and 1."""
        weight = self.games + _Z**2
        middle = (self.wins + _Z**2 / 2) / weight
        reach = _Z * sqrt(self.wins * (1 - self.share) + _Z**2 / 4) / weight
        return max(middle - reach, 0.0), min(middle + reach, 1.0)

    def luck(self, fair: float) -> float:
        """The exact chance of so many wins or more, for one who wins a `fair` share of games."""
        games, total = self.games, 0.0
        for wins in range(self.wins, games + 1):
            ways = lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1)
            total += (term := exp(ways + wins * log(fair) + (games - wins) * log(1 - fair)))
            if wins > games * fair and term < _NEGLIGIBLE:
                break
        return min(total, 1.0)
