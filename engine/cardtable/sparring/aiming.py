"""Which of the phantom's cards can hit what."""

from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.reactions import Effect, ReactionCard, TargetType
from engine.cardtable.model.reading import face_of, has_keyword, is_creature, is_land, plain
from engine.cardtable.model.state import State
from engine.cardtable.sparring.threat import value_of

PLAYER = 0
"""A table that spars has one seat."""


def permanents(state: State) -> list[Piece]:
    return [it for it in state.at("battlefield", PLAYER) if not it.status.phased_out]


def creatures(state: State) -> list[Piece]:
    return [it for it in permanents(state) if is_creature(it)]


def affordable(state: State, effect: Effect) -> list[ReactionCard]:
    pool = state.content.reactions
    return [card for card in pool if card.effect == effect and card.mana <= state.turn.round]


def can_hit(card: ReactionCard, piece: Piece) -> bool:
    return _fits(card, piece) and not _is_immune(card, piece)


def _fits(card: ReactionCard, piece: Piece) -> bool:
    value = value_of(piece)
    return (
        (not card.targets or any(_is_a(piece, kind) for kind in card.targets))
        and card.min_value <= value <= (card.max_value or value)
        and (not card.monocoloured or len(face_of(piece).colours) == 1)
    )


def _is_a(piece: Piece, kind: TargetType) -> bool:
    match kind:
        case "land":
            return is_land(piece)
        case "nonland":
            return not is_land(piece)
        case "noncreature":
            return not is_creature(piece)
    return face_of(piece).has_type(kind)


def _is_immune(card: ReactionCard, piece: Piece) -> bool:
    if card.effect == "counter":
        return "this spell can't be countered" in plain(face_of(piece).text)
    targets = card.effect in ("remove", "bounce") and not card.untargeted
    destroys = card.effect in ("remove", "wipe") and not card.exile
    shielded = has_keyword(piece, "hexproof") or has_keyword(piece, "shroud")
    return (targets and shielded) or (destroys and has_keyword(piece, "indestructible"))
