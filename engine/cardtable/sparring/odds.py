"""How likely the phantom is to react."""

from collections.abc import Mapping

from engine.cardtable.model.content import Intensity
from engine.cardtable.model.reactions import Effect
from engine.cardtable.model.sparring import ONE, Odds, Trigger
from engine.cardtable.model.state import State

MOST_CHANCE = 9_000
MOST_WEIGHT = 20_000
BASES: Mapping[Trigger, int] = {"cast": 720, "arrival": 4_200, "pass": 520}
INTENSITIES: Mapping[Intensity, int] = {
    "off": 0, "light": 4_500, "realistic": 10_000, "ruthless": 18_000,
}  # fmt: skip
PER_ROUND: Mapping[Intensity, int] = {"off": 0, "light": 1, "realistic": 1, "ruthless": 3}
PACE = (15, 35, 60, 85, 100, 100, 95, 85, 75, 70, 65, 60)
WIPE_PACE = (0, 0, 10, 30, 60, 85, 100, 100, 90, 80, 75, 70)
"""In hundredths, by round. The last goes on for ever."""
WIPE_WEIGHTS = (0, 10_000, 13_000, 25_000)
"""By the number of creatures."""
ON_ARRIVAL: Mapping[Effect, int] = {"remove": 58, "bounce": 7, "sacrifice": 3}


def intensity(state: State) -> Intensity:
    """Only a solo table spars."""
    if state.seats > 1:
        return "off"
    return state.sparring.intensity or state.content.options.sparring


def odds(trigger: Trigger, round_number: int, level: Intensity, amount: int) -> Odds:
    """`amount` is a card's threat or, for a passed turn, the number of creatures."""
    if trigger == "pass":
        paces, weight = WIPE_PACE, WIPE_WEIGHTS[min(amount, len(WIPE_WEIGHTS) - 1)]
    else:
        paces, weight = PACE, min(amount, MOST_WEIGHT)
    base, pace = BASES[trigger], paces[min(round_number, len(paces)) - 1] * ONE // 100
    chance = base * pace * INTENSITIES[level] * weight // ONE**3
    return Odds(base, pace, INTENSITIES[level], weight, min(chance, MOST_CHANCE))
