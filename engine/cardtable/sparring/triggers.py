"""What provokes the phantom, and what it answers with."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.cardtable.core.play import Play
from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.reactions import Effect, ReactionCard
from engine.cardtable.model.reading import is_land
from engine.cardtable.model.sparring import ONE, Reaction, Reasoning, Target, Trigger
from engine.cardtable.model.state import State
from engine.cardtable.sparring.aiming import PLAYER, affordable, can_hit, creatures, permanents
from engine.cardtable.sparring.odds import ON_ARRIVAL, PER_ROUND, intensity, odds
from engine.cardtable.sparring.threat import threat
from engine.rules import Seat


def may_react(state: State) -> bool:
    sparring = state.sparring
    if not (limit := PER_ROUND[intensity(state)]) or sparring.pending or state.phase != "play":
        return False
    so_far = sum(reaction.round == state.turn.round for reaction in sparring.past[-limit:])
    return so_far < limit and bool(_phantoms(state))


def roll(play: Play) -> Reaction | None:
    """The first reaction that the command which was just carried out provokes."""
    return next(filter(None, _rolls(play)), None)


def _rolls(play: Play) -> Iterator[Reaction | None]:
    state = play.state
    for moved in play.moves:
        piece = moved.after and state.pieces.get(moved.after.id)
        if not piece or piece.kind != "card" or piece.controller != PLAYER:
            continue
        source, zone = moved.before.zone.kind, piece.zone.kind
        arrives = zone == "battlefield" != source
        if source in ("hand", "command") and (zone == "stack" or arrives) and not is_land(piece):
            yield _counter(play, piece)
        if arrives:
            yield _greet(play, piece)
    if state.turn.number > play.turn_before.number:
        yield _wipe(play)


def _counter(play: Play, spell: Piece) -> Reaction | None:
    reasoning = _provoked_by(play, "cast", spell)
    if reasoning is None:
        return None
    return _aim(play, affordable(play.state, "counter"), [spell], reasoning)


def _greet(play: Play, newcomer: Piece) -> Reaction | None:
    state = play.state
    if not (reasoning := _provoked_by(play, "arrival", newcomer)):
        return None
    effect = _arrival_effect(play)
    cards = affordable(state, effect)
    if effect == "sacrifice":
        return _aim(play, cards, creatures(state), reasoning)
    if reaction := _aim(play, cards, [newcomer], reasoning):
        return reaction
    others = [it for it in permanents(state) if it.id != newcomer.id]
    threats = {it.id: threat(state, it).value for it in others}
    ranked = sorted((it for it in others if threats[it.id]), key=lambda it: -threats[it.id])
    reasoning = replace(reasoning, redirected=True)
    return next(filter(None, (_aim(play, cards, [it], reasoning) for it in ranked)), None)


def _wipe(play: Play) -> Reaction | None:
    state = play.state
    army = creatures(state)
    count = sum(it.count for it in army)
    chances = odds("pass", state.turn.round, intensity(state), count)
    if not _comes_up(play, chances.chance):
        return None
    cards = [card for card in affordable(state, "wipe") if any(can_hit(card, it) for it in army)]
    return _aim(play, cards, permanents(state), Reasoning("pass", chances, creatures=count))


def _provoked_by(play: Play, trigger: Trigger, piece: Piece) -> Reasoning | None:
    danger = threat(play.state, piece)
    chances = odds(trigger, play.state.turn.round, intensity(play.state), danger.value)
    if not _comes_up(play, chances.chance):
        return None
    return Reasoning(trigger, chances, target(piece).name, danger)


def _aim(
    play: Play, cards: Sequence[ReactionCard], pieces: Sequence[Piece], reasoning: Reasoning
) -> Reaction | None:
    """A random one of the cards that can hit any of the pieces."""
    if not (able := [card for card in cards if any(can_hit(card, it) for it in pieces)]):
        return None
    card, phantom = play.chance.choice(able), play.chance.choice(_phantoms(play.state))
    targets = tuple([target(it) for it in pieces if can_hit(card, it)])
    return Reaction(card, phantom, play.state.turn.round, targets, reasoning)


def target(piece: Piece) -> Target:
    return Target(piece.id, piece.up.name if piece.up else "")


def _comes_up(play: Play, chance: int) -> bool:
    return chance > 0 and play.chance.below(ONE) < chance


def _arrival_effect(play: Play) -> Effect:
    return play.chance.choice([it for it, share in ON_ARRIVAL.items() for _ in range(share)])


def _phantoms(state: State) -> list[Seat]:
    return [place for place, it in enumerate(state.players) if it.phantom and not it.out]
