"""Every game on the rails, by its id."""

from collections.abc import Mapping

from engine.cardtable.game import CARDS
from engine.cardtable.mods.loading import CARD_MODS
from engine.cardtable.study import CARD_STUDY
from engine.estates.game import ESTATES
from engine.estates.loading import ESTATES_MODS
from engine.estates.study import ESTATES_STUDY
from engine.mods.loading import AnyModFormat
from engine.rules import AnyRules
from engine.study import AnyStudy

GAMES: Mapping[str, AnyRules] = {ESTATES.id: ESTATES, CARDS.id: CARDS}
MOD_FORMATS: Mapping[str, AnyModFormat] = {ESTATES.id: ESTATES_MODS, CARDS.id: CARD_MODS}
STUDIES: Mapping[str, AnyStudy] = {ESTATES.id: ESTATES_STUDY, CARDS.id: CARD_STUDY}
