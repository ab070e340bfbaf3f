"""Answering what the table and the other players ask, on any turn."""

from collections.abc import Iterator
from random import Random

from engine.cardtable.bots.combat import attacks, rivals
from engine.cardtable.bots.fighters import fighter
from engine.cardtable.core.handlers import Command
from engine.cardtable.flow import prompts
from engine.cardtable.flow.absence import SkipTurn
from engine.cardtable.flow.choices import ChooseSecretly
from engine.cardtable.flow.knockouts import Concede, Eliminate, lethal
from engine.cardtable.flow.life import Credit
from engine.cardtable.model.state import State
from engine.cardtable.sparring.prompt import AnswerPhantom, at_stake
from engine.cardtable.sparring.threat import threat
from engine.rules import Seat

HIGHEST_NUMBER = 10
WORDS = ("yes", "no")


def answers(view: State, seat: Seat, random: Random) -> Iterator[Command]:
    yield from _credit(view, seat)
    if lethal(view, seat):
        yield Concede() if lethal(view, seat) == "life" else Eliminate()
    for place, player in enumerate(view.players):
        prompt = prompts.about(view, "knock_out", place)
        # Someone who says that they are still in is taken at their word.
        if (player.phantom and lethal(view, place)) or (prompt and not prompt.silenced):
            yield Eliminate(place)
    if reaction := view.sparring.pending:
        stakes = at_stake(view, reaction) if reaction.card.effect == "sacrifice" else []
        least = min(stakes, key=lambda it: threat(view, it).value, default=None)
        yield AnswerPhantom(sacrifice=least.id) if least else AnswerPhantom()
    yield from _choose(view, seat, random)
    yield SkipTurn()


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
