"""Attacking and blocking. An attack is attack arrows, and a block a target arrow at an attacker.

The arrows are all that a bot remembers, and they go with their cards. So damage is dealt before
anything is buried, and whoever buries takes the dead of both sides at once if they may.
"""

from collections.abc import Iterator, Sequence

from engine.cardtable.actions.marks import ClearArrows, DrawArrows, arrows
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.status import Tap
from engine.cardtable.bots.fighters import Block, Fighter, best_blocks, damage_through, fighter
from engine.cardtable.bots.mana import is_ready
from engine.cardtable.core.handlers import Command
from engine.cardtable.core.permissions import may_touch_board
from engine.cardtable.flow import teams
from engine.cardtable.flow.commander import CommanderDamage
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.progress import has_attacked, has_followed_attack
from engine.cardtable.model.pieces import Arrow, PieceIds
from engine.cardtable.model.reading import is_creature
from engine.cardtable.model.state import State
from engine.rules import Seat

MOST_FIGHTERS = 60
"""On each side. It bounds the search for blocks."""
VICTORY = 1_000_000


def rivals(view: State, seat: Seat) -> list[Seat]:
    """In turn order, from the next."""
    others = set(teams.remaining(view)) - set(teams.side(view, seat))
    return sorted(others, key=lambda other: (other - seat) % len(view.players))


def defender(view: State, seat: Seat) -> Seat | None:
    """The rival with the most life, so that nobody is singled out and left to watch."""
    return max(rivals(view, seat), key=lambda rival: view.players[rival].life, default=None)


def attacks(view: State) -> list[Arrow]:
    return [it for it in arrows(view) if it.kind == "attack" and it.author == view.turn.active]


def declare(view: State, seat: Seat) -> Iterator[Command]:
    """With everything or, if that would go worse, with only those that no blocker can beat."""
    board = (it for it in view.at("battlefield", seat) if is_ready(view, it))
    ready = [fighter(view, it) for it in board if is_creature(it) or it.arrived < view.turn.round]
    able = [it for it in ready if it.power and "defender" not in it.keywords][:MOST_FIGHTERS]
    if not able or (target := defender(view, seat)) is None:
        return
    guards, life = _guards(view, target), view.players[target].life

    def merit(party: Sequence[Fighter]) -> int:
        blocks = best_blocks(party, guards, life, trades=_may_trade(view, target))
        damage = damage_through(party, blocks)
        return VICTORY if damage >= life else damage - sum(it.gain for it in blocks)

    if party := max(able, [it for it in able if merit([it]) >= 0], key=merit):
        yield DrawArrows(tuple([it.id for it in party]), "attack", player=target)


def fight(view: State, seat: Seat) -> Iterator[Command]:
    """Tap the attackers, deal what is not blocked, and bury the dead."""
    drawn, blocks = attacks(view), blocks_made(view)
    if drawn and (target := drawn[0].player) is not None:
        yield from _strike(
            view, target, [fighter(view, view.pieces[it.source]) for it in drawn], blocks
        )
    if any(it.blocker_dies or it.attacker_dies for it in blocks):
        # Or an attacker whose blocker is gone would look unblocked.
        yield ClearArrows("attack")
        yield from _bury(view, seat, blocks)


def _strike(
    view: State, target: Seat, attackers: Sequence[Fighter], blocks: Sequence[Block]
) -> Iterator[Command]:
    seat = view.turn.active
    awake = (it for it in attackers if not view.pieces[it.id].status.tapped)
    tiring = tuple([it.id for it in awake if "vigilance" not in it.keywords])
    # The table waits only for a person's blocks. Tapping one by one leaves time for a bot's.
    yield Tap(tiring[:1] if blocks_to_come(view, target) else tiring)
    damage = damage_through(attackers, blocks)
    for attacker in attackers:
        piece, dealt = view.pieces[attacker.id], damage_through([attacker], blocks)
        index = view.commander_index(piece) if piece.up and piece.owner == seat else None
        if dealt and index is not None:
            damage -= dealt
            if not has_followed_attack(view, CommanderDamage):
                yield CommanderDamage(target, seat, dealt, index)
            break
    if damage and not has_followed_attack(view, ChangeLife):
        yield ChangeLife(-damage, target)


def defend(view: State, seat: Seat) -> Iterator[Command]:
    """Block, and bury the dead once the attacker has dealt damage or cleared the arrows."""
    if not has_attacked(view):
        return
    for block in blocks_to_come(view, seat):
        yield DrawArrows((block.blocker.id,), card=block.attacker.id)
    if has_followed_attack(view, ChangeLife) or not attacks(view):
        own = view.ids("battlefield", seat)
        yield from _bury(view, seat, [it for it in blocks_made(view) if it.blocker.id in own])


def _guards(view: State, seat: Seat) -> list[Fighter]:
    board = (fighter(view, it) for it in view.at("battlefield", seat) if not it.status.tapped)
    return [it for it in board if it.can_block][:MOST_FIGHTERS]


def _may_trade(view: State, seat: Seat) -> bool:
    """Where each buries only their own, the first to do so would take the other's arrow away."""
    return may_touch_board(view, view.turn.active, seat) is None


def blocks_made(view: State) -> list[Block]:
    active, found = view.turn.active, list[Block]()
    for arrow in arrows(view):
        if arrow.kind == "target" and arrow.piece:
            pair = view.pieces[arrow.source], view.pieces[arrow.piece]
            in_play = all(it.zone.kind == "battlefield" for it in pair)
            if in_play and pair[0].controller != active == pair[1].controller:
                found.append(Block(*(fighter(view, it) for it in pair)))
    return [it for it in found if it.blocker.can_block]


def blocks_to_come(view: State, seat: Seat) -> list[Block]:
    aimed = [it.source for it in attacks(view) if it.player == seat][:MOST_FIGHTERS]
    if not aimed or any(has_followed_attack(view, it) for it in (ChangeLife, CommanderDamage)):
        return []
    attackers, made = [fighter(view, view.pieces[key]) for key in aimed], blocks_made(view)
    engaged = {it.id for block in made for it in block}
    trampled = damage_through((it for it in attackers if it.id in engaged), made)
    return best_blocks(
        [it for it in attackers if it.id not in engaged],
        [it for it in _guards(view, seat) if it.id not in engaged],
        view.players[seat].life - trampled,
        trades=_may_trade(view, seat),
    )


def dead_of(blocks: Sequence[Block]) -> PieceIds:
    """Of several creatures that block one, only one dies."""
    slain = {it.attacker.id: it.blocker.id for it in blocks if it.blocker_dies}
    return tuple(sorted({*slain.values(), *(it.attacker.id for it in blocks if it.attacker_dies)}))


def _bury(view: State, seat: Seat, blocks: Sequence[Block]) -> Iterator[Move]:
    dead = dead_of(blocks)
    yield Move(dead, "graveyard")
    yield Move(tuple([key for key in dead if view.pieces[key].controller == seat]), "graveyard")
