"""Answering what the table and the other players ask, on any turn."""

from collections.abc import Iterator
from random import Random

from engine.cardtable.bots.combat import attacks, rivals
from engine.cardtable.bots.fighters import fighter
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow import prompts
from engine.cardtable.flow.absence import SkipTurn
from engine.cardtable.flow.choices import ChooseSecretly
from engine.cardtable.flow.knockouts import Eliminate, lethal
from engine.cardtable.flow.life import Credit
from engine.cardtable.flow.talk import SetBadge
from engine.cardtable.flow.teams import life_sharers
from engine.cardtable.model.state import Badge, State
from engine.cardtable.sparring.prompt import AnswerPhantom, at_stake
from engine.cardtable.sparring.threat import threat
from engine.rules import Seat

HIGHEST_NUMBER = 10
WORDS = ("yes", "no")
RESIGNED: Badge = "no_response"


def answers(view: State, seat: Seat, random: Random) -> Iterator[Command]:
    yield from _credit(view, seat)
    yield from _face_defeat(view, seat)
    for place, player in enumerate(view.players):
        prompt = prompts.about(view, "knock_out", place) if place != seat else None
        # Someone who says that they are still in is taken at their word.
        if (player.phantom and lethal(view, place)) or (prompt and not prompt.silenced):
            yield Eliminate(place)
    if reaction := view.sparring.pending:
        stakes = at_stake(view, reaction) if reaction.card.effect == "sacrifice" else []
        least = min(stakes, key=lambda it: threat(view, it).value, default=None)
        yield AnswerPhantom(sacrifice=least.id) if least else AnswerPhantom()
    yield from _choose(view, seat, random)
    yield SkipTurn()


def _face_defeat(view: State, seat: Seat) -> Iterator[Command]:
    """It cannot tell a person from a bot, so with shared life it only says "no response".

    The team goes out once all of it says so, or when a teammate confirms or runs out of time.
    """
    cause, prompt = lethal(view, seat), prompts.about(view, "knock_out", seat)
    is_beaten = cause is not None and not (prompt and prompt.silenced)
    sharers = life_sharers(view, seat) if cause == "life" else []
    mates = [it for it in sharers if it != seat and not view.players[it].out]
    if is_beaten and all(view.attendance[it].badge == RESIGNED for it in mates):
        yield Eliminate()
    if is_beaten != (view.attendance[seat].badge == RESIGNED):
        yield SetBadge(RESIGNED)


def _credit(view: State, seat: Seat) -> Iterator[Command]:
    for prompt in view.prompts:
        if prompt.kind == "credit" and prompt.asked == seat:
            attackers = [view.pieces[it.source] for it in attacks(view)]
            for source in sorted(attackers, key=lambda it: -fighter(view, it).power):
                yield Credit(prompt.victim, source.id)


def _choose(view: State, seat: Seat, random: Random) -> Iterator[Command]:
    """Join in a secret choice that someone has begun. Revealing is left to them."""
    kind = next((it.choice_kind for it in view.players if it.choice_kind), None)
    if kind is None or view.players[seat].choice_kind:
        return
    if kind == "number":
        yield ChooseSecretly(number=random.randint(0, HIGHEST_NUMBER))
    elif kind == "player":
        yield ChooseSecretly(player=random.choice(rivals(view, seat) or [seat]))
    else:
        yield ChooseSecretly(word=random.choice(WORDS))
