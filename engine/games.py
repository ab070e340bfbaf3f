"""Every game on the rails, by its id."""

from collections.abc import Mapping

from engine.estates.game import ESTATES
from engine.rules import AnyRules

GAMES: Mapping[str, AnyRules] = {rules.id: rules for rules in [ESTATES]}
