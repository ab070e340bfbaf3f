"""Playing lands, and casting, paying for and resolving spells."""

from collections.abc import Iterator

from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.marks import DrawArrows, arrows
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Cast, Resolve
from engine.cardtable.actions.status import Tap
from engine.cardtable.actions.tokens import CreateTokens
from engine.cardtable.bots import mana
from engine.cardtable.bots.combat import defender, rivals
from engine.cardtable.bots.effects import Effects, effects_of, kills
from engine.cardtable.bots.fighters import fighter, is_unread
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow.commander import TAX_PER_CAST, tax
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.progress import has_done
from engine.cardtable.model.cards import Card, colours_in
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.reading import face_of, has_keyword, is_creature
from engine.cardtable.model.state import State
from engine.rules import Seat


def lay(view: State, seat: Seat) -> Iterator[Command]:
    """In each round, one land, and one card that has no cost or type to go by."""
    hand = [(it, it.card) for it in view.at("hand", seat) if it.card]
    laid = [it for it in view.at("battlefield", seat) if it.arrived == view.turn.round]
    lands = [it for it, card in hand if card.is_land]
    if lands and not any(it.card and it.card.is_land for it in laid):
        have = "".join(map(mana.makes, mana.sources(view, seat)))
        wanted = "".join(colours_in(card.front.cost) for _, card in hand)

        def use(land: Piece) -> float:
            return sum(wanted.count(it) / (1 + have.count(it)) ** 2 for it in mana.makes(land))

        yield Move((max(lands, key=use).id,), "battlefield")
    if not any(it.card and _is_plain(it.card) for it in laid):
        yield from (Move((it.id,), "battlefield") for it, card in hand if _is_plain(card))


def cast(view: State, seat: Seat) -> Iterator[Command]:
    """The dearest spell that it can pay for and has a use for."""
    available = mana.sources(view, seat)
    held = [(it, it.card) for zone in ("command", "hand") for it in view.at(zone, seat) if it.card]
    for piece, card in sorted(held, key=lambda pair: -pair[1].mana_value):
        cost, extra = card.front.cost, _tax(view, piece) if piece.zone.kind == "command" else 0
        if (
            cost
            and mana.payment(cost, extra, available) is not None
            and _is_useful(view, seat, card)
        ):
            yield Cast((piece.id,))


def finish(view: State, seat: Seat) -> Iterator[Command]:
    """Pay for its spell on the stack, carry out what it understands of it, and resolve it."""
    own = [it for it in view.at("stack") if it.controller == seat]
    if own and has_done(view, Cast):
        steps = _steps(view, seat, own[-1])
        yield from (it for it in steps if type(it) is Move or not has_done(view, type(it), Cast))
    yield from (Resolve(it.id) for it in reversed(own))


def casualties(view: State) -> Iterator[Move]:
    """What the spells on the stack that are aimed at creatures do to them."""
    for arrow in arrows(view):
        if arrow.kind == "target" and arrow.piece:
            spell, victim = view.pieces[arrow.source], view.pieces[arrow.piece]
            effects = effects_of(face_of(spell))
            if spell.zone.kind == "stack" and kills(view, effects, victim):
                yield Move((victim.id,), "exile" if effects.exiles else "graveyard")


def _steps(view: State, seat: Seat, spell: Piece) -> Iterator[Command]:
    face, available = face_of(spell), mana.sources(view, seat)
    effects = effects_of(face)
    if paid := mana.payment(face.cost, max(_tax(view, spell) - TAX_PER_CAST, 0), available):
        yield Tap(tuple([it.id for it in paid]))
    target = defender(view, seat)
    lethal = target is not None and 0 < view.players[target].life <= effects.burns
    if not lethal and (victim := _victim(view, seat, effects)):
        yield DrawArrows((spell.id,), card=victim.id)
    elif effects.burns and target is not None and not has_done(view, DrawArrows, Cast):
        yield ChangeLife(-effects.burns, target)
    yield from casualties(view)
    if effects.wipes:
        for board in range(view.seats):
            doomed = [it for it in _army(view, board) if not has_keyword(it, "indestructible")]
            yield Move(tuple([it.id for it in doomed]), "graveyard")
    if effects.gains:
        yield ChangeLife(effects.gains)
    if effects.draws:
        yield Draw(count=effects.draws)
    if effects.tokens:
        yield CreateTokens(effects.token, effects.tokens)


def _is_plain(card: Card) -> bool:
    """A playing card, or a name that nobody knows."""
    spell = card.front.cost or card.has_type("instant") or card.has_type("sorcery")
    return is_unread(card) or not (spell or card.is_permanent)


def _is_useful(view: State, seat: Seat, card: Card) -> bool:
    effects = effects_of(card.front)
    if card.is_permanent:
        return True
    if effects.wipes:
        theirs = sum(len(_army(view, rival)) for rival in rivals(view, seat))
        return theirs > len(_army(view, seat))
    return not effects.counters and (not effects.needs_victim or bool(_victim(view, seat, effects)))


def _victim(view: State, seat: Seat, effects: Effects) -> Piece | None:
    if not (effects.wounds or effects.destroys or effects.exiles):
        return None
    theirs = (it for rival in rivals(view, seat) for it in view.at("battlefield", rival))
    mortal = [it for it in theirs if kills(view, effects, it)]
    return max(mortal, key=lambda it: fighter(view, it).power, default=None)


def _army(view: State, seat: Seat) -> list[Piece]:
    return [it for it in view.at("battlefield", seat) if is_creature(it)]


def _tax(view: State, piece: Piece) -> int:
    index = view.commander_index(piece)
    return 0 if index is None else tax(view, piece.owner, index)
