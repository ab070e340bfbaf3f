"""Creatures as the practice bot weighs them: who may block whom, and who would die."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cardtable.actions.stats import stats_of
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import Piece, PieceId
from engine.cardtable.model.reading import face_of, is_creature, keywords_of, plain
from engine.cardtable.model.state import State

UNREAD_SIZE = 2
"""A name that nobody knows fights as a face-down card would."""


class Fighter(NamedTuple):
    id: PieceId
    power: int
    toughness: int
    keywords: frozenset[str]
    can_block: bool
    can_be_blocked: bool

    @property
    def worth(self) -> int:
        return self.power + self.toughness

    @property
    def damage(self) -> int:
        return self.power * (1 + ("double strike" in self.keywords))

    @property
    def is_quick(self) -> bool:
        return not self.keywords.isdisjoint(("first strike", "double strike"))


class Block(NamedTuple):
    blocker: Fighter
    attacker: Fighter

    @property
    def blocker_dies(self) -> bool:
        return _slays(self.attacker, self.blocker)

    @property
    def attacker_dies(self) -> bool:
        return _slays(self.blocker, self.attacker)

    @property
    def gain(self) -> int:
        """To the blocker's side."""
        return self.attacker.worth * self.attacker_dies - self.blocker.worth * self.blocker_dies


def is_unread(card: Card) -> bool:
    return not card.is_known and not card.is_land


def fighter(view: State, piece: Piece) -> Fighter:
    """A pile of tokens attacks as one, and takes no part in blocks."""
    unread = piece.up is not None and piece.card is not None and is_unread(piece.card)
    fights, keywords = unread or is_creature(piece), keywords_of(piece)
    power, toughness = (UNREAD_SIZE, UNREAD_SIZE) if unread else stats_of(view, piece).total
    text, single = plain(face_of(piece).text), fights and piece.count == 1
    rested = not (piece.status.tapped or piece.status.phased_out)
    return Fighter(
        piece.id,
        max(power, 0) * piece.count * fights,
        toughness,
        keywords,
        can_block=single and rested and "can't block." not in text,
        can_be_blocked=single and "menace" not in keywords and "can't be blocked." not in text,
    )


def damage_through(attackers: Iterable[Fighter], blocks: Sequence[Block]) -> int:
    return sum(_through(it, [b.blocker for b in blocks if b.attacker == it]) for it in attackers)


def best_blocks(
    attackers: Sequence[Fighter], blockers: Sequence[Fighter], life: int, *, trades: bool
) -> list[Block]:
    """One blocker to an attacker: where it survives or trades evenly, or to stay in the game."""
    free, blocks = [it for it in blockers if it.can_block], list[Block]()
    threat = sum(it.damage for it in attackers)
    for attacker in sorted(attackers, key=lambda it: -it.damage):
        options = [Block(it, attacker) for it in free if _reaches(it, attacker)]
        if threat < life:
            options = [it for it in options if not it.blocker_dies or (trades and _is_even(it))]
        if best := max(options, key=lambda it: (it.gain, -it.blocker.worth), default=None):
            blocks.append(best)
            free.remove(best.blocker)
            threat -= attacker.damage - _through(attacker, [best.blocker])
    return blocks


def _is_even(block: Block) -> bool:
    return block.attacker_dies and block.gain >= 0


def _reaches(blocker: Fighter, attacker: Fighter) -> bool:
    out_of_reach = "flying" in attacker.keywords and blocker.keywords.isdisjoint(
        ("flying", "reach")
    )
    return attacker.can_be_blocked and not out_of_reach


def _through(attacker: Fighter, blockers: Sequence[Fighter]) -> int:
    if blockers and "trample" not in attacker.keywords:
        return 0
    return max(attacker.damage - sum(it.toughness for it in blockers), 0)


def _slays(one: Fighter, other: Fighter) -> bool:
    falls_first = other.is_quick and not one.is_quick and _is_lethal(other, other.power, one)
    return not falls_first and _is_lethal(one, one.damage, other)


def _is_lethal(source: Fighter, damage: int, victim: Fighter) -> bool:
    enough = damage >= victim.toughness or "deathtouch" in source.keywords
    return damage > 0 and enough and "indestructible" not in victim.keywords
