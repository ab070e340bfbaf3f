"""The phantom in words: what it plays, and why."""

from engine.cardtable.model.events import Named
from engine.cardtable.model.sparring import ONE, Reaction
from engine.cardtable.sparring import prompt
from game.i18n import N_, _, number
from game.words.cards.telling import Teller, listed, says
from game.words.cards.terms import card_name, choice_label
from game.words.themed import name_of

EFFECTS = {
    "remove": N_("{name} cast {card} to remove {cards}."),
    "counter": N_("{name} cast {card} to counter {cards}."),
    "wipe": N_("{name} cast {card} to wipe out {cards}."),
    "bounce": N_("{name} cast {card} to return {cards} to the hand."),
    "sacrifice": N_("{name} cast {card}, which demands a sacrifice from: {cards}."),
}
ANSWERS = {
    "resolve": N_("{name} let {card} resolve."),
    "have_answer": N_("{name} had an answer to {card}."),
    "does_not_apply": N_("{name} ruled that {card} does not apply."),
}


def targets(reaction: Reaction) -> tuple[Named, ...]:
    return tuple(Named(target.id, target.name) for target in reaction.targets)


def reasoning(reaction: Reaction) -> str:
    why = reaction.reasoning
    chance = number(round(100 * why.odds.chance / ONE))
    if why.threat is None:
        return _(
            "The turn was passed with creatures in play, so the chance was {chance}%.",
            chance=chance,
        )
    threat = number(round(why.threat.value / ONE, 2))
    sentence = _(
        "It rated the threat at {threat}, so the chance was {chance}%.",
        threat=threat,
        chance=chance,
    )
    other = _("The newcomer was immune, so it chose the next greatest threat.")
    return f"{sentence} {other}" if why.redirected else sentence


def _reacted(t: Teller, e: prompt.PhantomReacted) -> str:
    card, name = e.reaction.card, t.who(e.reaction.phantom)
    shown = f"{name_of(card)} {card.cost}".strip()
    return t.say(EFFECTS[card.effect], name=name, card=shown, cards=listed(targets(e.reaction)))


def _changed(t: Teller, e: prompt.SparringChanged) -> str:
    return t.say(
        N_("{name} changed the sparring: {level}."), level=choice_label("sparring", e.intensity)
    )


ROWS = (
    says(prompt.PhantomReacted, "phantom", _reacted),
    says(
        prompt.PhantomAnswered,
        "phantom",
        lambda t, e: t.say(ANSWERS[e.answer], card=card_name(e.name)),
    ),
    says(prompt.SparringChanged, "phantom", _changed),
)
