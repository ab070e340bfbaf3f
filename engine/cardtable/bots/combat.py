"""Attacking. Nobody blocks, so the defender loses as much life as the attackers have power."""

from collections.abc import Iterator

from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.actions.stats import stats_of
from engine.cardtable.actions.status import Tap
from engine.cardtable.bots.mana import is_ready
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow import teams
from engine.cardtable.flow.commander import CommanderDamage
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.progress import has_done
from engine.cardtable.model.cards import Card
from engine.cardtable.model.pieces import Arrow, Piece
from engine.cardtable.model.reading import has_keyword, is_creature
from engine.cardtable.model.state import State
from engine.rules import Seat

MOST_ATTACKERS = 100
UNREAD_POWER = 2
"""A name that nobody knows attacks as a face-down card would."""


def rivals(view: State, seat: Seat) -> list[Seat]:
    """In turn order, from the next."""
    others = set(teams.remaining(view)) - set(teams.side(view, seat))
    return sorted(others, key=lambda other: (other - seat) % len(view.players))


def defender(view: State, seat: Seat) -> Seat | None:
    """The rival with the most life, so that nobody is singled out and left to watch."""
    return max(rivals(view, seat), key=lambda rival: view.players[rival].life, default=None)


def is_unread(card: Card) -> bool:
    return not card.is_known and not card.is_land


def power(view: State, piece: Piece) -> int:
    unread = piece.up is not None and piece.card is not None and is_unread(piece.card)
    each = UNREAD_POWER if unread else stats_of(view, piece).power * is_creature(piece)
    return max(each, 0) * piece.count


def attacks(view: State, seat: Seat) -> list[Arrow]:
    arrows = (mark for mark in view.marks.values() if isinstance(mark, Arrow))
    return [it for it in arrows if it.kind == "attack" and it.author == seat]


def declare(view: State, seat: Seat) -> Iterator[Command]:
    able = [
        it.id
        for it in view.at("battlefield", seat)
        if is_ready(view, it) and not has_keyword(it, "defender") and power(view, it)
        if is_creature(it) or it.arrived < view.turn.round
    ]
    if able and (target := defender(view, seat)) is not None:
        yield DrawArrows(tuple(able[:MOST_ATTACKERS]), "attack", player=target)


def fight(view: State, seat: Seat) -> Iterator[Command]:
    """Tap the attackers, and deal their damage: a commander's goes on the grid."""
    arrows = attacks(view, seat)
    attackers, target = [view.pieces[it.source] for it in arrows], arrows[0].player
    tiring = (it for it in attackers if not it.status.tapped and not has_keyword(it, "vigilance"))
    yield Tap(tuple([it.id for it in tiring]))
    if target is None:
        return
    damage = sum(power(view, it) for it in attackers)
    for piece in attackers:
        if piece.up and piece.owner == seat and (index := view.commander_index(piece)) is not None:
            damage -= power(view, piece)
            if not has_done(view, CommanderDamage, DrawArrows):
                yield CommanderDamage(target, seat, power(view, piece), index)
            break
    if damage and not has_done(view, ChangeLife, DrawArrows):
        yield ChangeLife(-damage, target)
