"""The few effects that the practice bot understands. It leaves the rest of a text unplayed."""

import re
from functools import lru_cache

from msgspec import Struct

from engine.cardtable.actions.stats import stats_of
from engine.cardtable.model.cards import Face
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.reading import has_keyword, is_creature, plain
from engine.cardtable.model.state import State

_WORDS = {"a": 1, "an": 1, "two": 2, "three": 3, "four": 4}
_COUNT = rf"({'|'.join(_WORDS)}|[0-9]{{1,2}})"
_ENTERS = re.compile(r"^when [^,.\n]{1,80} enters[^,.\n]{0,40}, (.*)", re.MULTILINE)
_TOKENS = re.compile(rf"\bcreate {_COUNT} ([0-9]{{1,2}}/[0-9]{{1,2}} [a-z ]{{1,60}}?) tokens?\b")


class Effects(Struct, frozen=True):
    draws: int
    gains: int
    """Life, for its caster."""
    burns: int
    """Damage that can go to a player."""
    wounds: int
    """Damage that can go to a creature."""
    destroys: bool
    exiles: bool
    wipes: bool
    counters: bool
    tokens: int
    token: str

    @property
    def needs_victim(self) -> bool:
        return not self.burns and bool(self.wounds or self.destroys or self.exiles)


@lru_cache(maxsize=4_096)
def effects_of(face: Face) -> Effects:
    """What a spell does, or what a permanent does as it enters."""
    text = plain(face.text)
    if face.is_permanent:
        text = "\n".join(_ENTERS.findall(text))

    def number(*patterns: str) -> int:
        found = (re.search(pattern.replace("#", _COUNT), text) for pattern in patterns)
        return next((_count(it[1]) for it in found if it), 0)

    tokens = _TOKENS.search(text)
    return Effects(
        draws=number(r"\bdraw # cards?\b"),
        gains=number(r"\byou gain # life"),
        burns=number(r"deals # damage to (?:any target|target player)", r"opponent loses # life"),
        wounds=number(r"deals # damage to (?:any target|target creature)", r"creature gets -./-#"),
        destroys=bool(re.search(r"destroy target creature( or \w+)?\.", text)),
        exiles=bool(re.search(r"exile target creature( or \w+)?\.", text)),
        wipes="destroy all creatures." in text,
        counters="counter target" in text and not face.is_permanent,
        tokens=_count(tokens[1]) if tokens else 0,
        token=tokens[2] if tokens else "",
    )


def kills(view: State, effects: Effects, victim: Piece) -> bool:
    if not is_creature(victim) or victim.status.phased_out or victim.zone.kind != "battlefield":
        return False
    if has_keyword(victim, "hexproof") or has_keyword(victim, "shroud"):
        return False
    wounded = effects.wounds > 0 and stats_of(view, victim).toughness <= effects.wounds
    destroyed = (effects.destroys or wounded) and not has_keyword(victim, "indestructible")
    return effects.exiles or destroyed


def _count(word: str) -> int:
    return _WORDS.get(word) or int(word)
