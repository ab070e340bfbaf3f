"""`KEY=VALUE`, from `--set` or a typed `set`: a rule of the game, or an option of the lobby."""

import difflib
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.rules import AnyRules, Setting
from game.i18n import _
from net.table.lobby import MAX_CLOCK_SECONDS, Timing, standard_timing

MAX_DIGITS = 18

_SWITCHES = {"true": 1, "on": 1, "yes": 1, "false": 0, "off": 0, "no": 0}
_CLOCK_SUFFIX = "_seconds"
_LEADING_CLOCK = "turn"


class AssignmentError(ValueError):
    """The message names the key, and what it takes."""


@dataclass
class Assignments:
    rules: dict[str, int] = field(default_factory=dict)
    seats: int | None = None
    teams: int | None = None
    clocks: dict[str, int] = field(default_factory=dict)
    """Seconds, by `game`, `bank` or a kind of decision."""

    def timing(self, rules: AnyRules, present: Timing | None = None) -> Timing | None:
        """The clocks with these changes, or None if there are none.

        Decisions that are not named keep their proportion to the turn, so that `turn_seconds`
        alone makes a whole game quick, slow or untimed.
        """
        if not self.clocks:
            return None
        standard = standard_timing(rules)
        present = present or standard
        decisions = dict(present.decisions)
        if _LEADING_CLOCK in self.clocks:
            turn, usual = self.clocks[_LEADING_CLOCK], standard.decisions[_LEADING_CLOCK] or 1
            for kind, seconds in standard.decisions.items():
                decisions[kind] = min(math.ceil(seconds * turn / usual), MAX_CLOCK_SECONDS)
        decisions |= {kind: self.clocks[kind] for kind in rules.clocks if kind in self.clocks}
        game, bank = self.clocks.get("game", present.game), self.clocks.get("bank", present.bank)
        return Timing(game, bank, decisions)


def sort_assignments(
    rules: AnyRules, settings: Sequence[Setting], texts: Iterable[str]
) -> Assignments:
    """Check each assignment against its key's range. The last for a key wins."""
    clocks = {kind + _CLOCK_SUFFIX: kind for kind in ("game", "bank", *rules.clocks)}
    ranges = {setting.key: (setting.low, setting.high) for setting in settings}
    ranges |= dict.fromkeys(clocks, (0, MAX_CLOCK_SECONDS))
    ranges["seats"] = (rules.players[0], rules.players[-1])
    ranges |= {"teams": (0, rules.players[-1])} if rules.has_teams else {}
    named = {setting.key: setting.choices for setting in settings if setting.choices}
    chosen = Assignments()
    for text in texts:
        key, equals, written = (part.strip() for part in text.partition("="))
        if not equals:
            raise AssignmentError(_("Write KEY=VALUE, not {text}.", text=repr(text)))
        key = key.lower().replace("-", "_")
        if key not in ranges:
            raise AssignmentError(_no_such_key(key, list(ranges)))
        value = (
            _choice(key, written, named[key])
            if key in named
            else _value(key, written, *ranges[key])
        )
        if key == "seats":
            chosen.seats = value
        elif key == "teams":
            chosen.teams = value
        elif key in clocks:
            chosen.clocks[clocks[key]] = value
        else:
            chosen.rules[key] = value
    return chosen


def _no_such_key(key: str, known: list[str]) -> str:
    if near := difflib.get_close_matches(key, known, n=1):
        return _("Nothing is called {key}. Did you mean {near}?", key=repr(key), near=near[0])
    return _("Nothing is called {key}. There are: {keys}.", key=repr(key), keys=", ".join(known))


def _choice(key: str, written: str, choices: Mapping[str, int]) -> int:
    name = written.lower().replace("-", "_")
    for choice, value in choices.items():
        if choice.lower().replace("-", "_") == name:
            return value
    names = ", ".join(choices)
    raise AssignmentError(
        _("{key} is one of {choices}, not {value}.", key=key, choices=names, value=repr(written))
    )


def _value(key: str, written: str, low: int, high: int) -> int:
    value = _SWITCHES.get(written.lower())
    if value is None and len(written) <= MAX_DIGITS:
        try:
            value = int(written)
        except ValueError:
            value = None
    if value is None or not low <= value <= high:
        sentence = _(
            "{key} is a whole number from {low} to {high}, not {value}.",
            key=key,
            low=low,
            high=high,
            value=repr(written),
        )
        raise AssignmentError(sentence)
    return value
