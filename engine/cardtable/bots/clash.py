"""A combat between a person and practice bots: when a bot waits, and how it will come out."""

from typing import NamedTuple

from engine.cardtable.actions.marks import ClearArrows
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.status import Tap
from engine.cardtable.bots.combat import attacks, blocks_made, blocks_to_come, dead_of
from engine.cardtable.bots.fighters import damage_through, fighter
from engine.cardtable.core.handlers import Command
from engine.cardtable.core.permissions import may_handle
from engine.cardtable.flow.commander import CommanderDamage
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.progress import has_followed_attack
from engine.cardtable.flow.talk import Notify
from engine.cardtable.model.pieces import PieceId, PieceIds
from engine.cardtable.model.reading import is_creature
from engine.cardtable.model.state import State
from engine.rules import Reply, Seat

GO_AHEAD = Notify("ok")


class Clash(NamedTuple):
    """The attack that is on the table, as the bots read it."""

    damage: dict[Seat, dict[PieceId, int]]
    """What each defender takes from each attacker."""
    blocked: int
    dead: PieceIds
    is_ready: bool
    """Whether no bot would add a block."""


def clash(view: State) -> Clash | None:
    """None unless players are being attacked, and no damage has been dealt yet."""
    drawn = attacks(view) if view.phase == "play" else []
    aimed = [(it.player, view.pieces[it.source]) for it in drawn if it.player is not None]
    is_dealt = any(has_followed_attack(view, it) for it in (ChangeLife, CommanderDamage))
    if not aimed or len(aimed) < len(drawn) or is_dealt:
        return None
    attackers = {piece.id for _, piece in aimed}
    blocks = [it for it in blocks_made(view) if it.attacker.id in attackers]
    damage: dict[Seat, dict[PieceId, int]] = {}
    for target, piece in aimed:
        damage.setdefault(target, {})[piece.id] = damage_through([fighter(view, piece)], blocks)
    is_ready = not any(blocks_to_come(view, target) for target in damage)
    return Clash(damage, len({it.attacker.id for it in blocks}), dead_of(blocks), is_ready)


def reply_due(view: State) -> Reply[Command] | None:
    """A defender who has something to block with, until the attackers begin to tap."""
    if view.undo.agreed or has_followed_attack(view, Tap) or (found := clash(view)) is None:
        return None
    for seat in found.damage:
        awake = (it for it in view.at("battlefield", seat) if not it.status.tapped)
        is_here = seat < view.seats and not view.attendance[seat].absence
        if is_here and any(is_creature(it) or fighter(view, it).can_block for it in awake):
            return Reply(seat, GO_AHEAD)
    return None


def settlement(view: State, found: Clash) -> list[Command]:
    """What the attacker plays to tap, deal the damage and bury the dead that they may handle."""
    seat, orders = view.turn.active, list[Command]()
    attackers = {key: view.pieces[key] for hits in found.damage.values() for key in hits}
    awake = (fighter(view, it) for it in attackers.values() if not it.status.tapped)
    if tiring := tuple([it.id for it in awake if "vigilance" not in it.keywords]):
        orders.append(Tap(tiring))
    for target, hits in found.damage.items():
        plain = 0
        for key, dealt in hits.items():
            piece = attackers[key]
            index = view.commander_index(piece) if piece.up else None
            if dealt and index is not None:
                orders.append(CommanderDamage(target, piece.owner, dealt, index))
            else:
                plain += dealt
        if plain:
            orders.append(ChangeLife(-plain, target))
    orders.append(ClearArrows("attack"))
    if dead := tuple([key for key in found.dead if not may_handle(view, seat, [key])]):
        orders.append(Move(dead, "graveyard"))
    return orders
