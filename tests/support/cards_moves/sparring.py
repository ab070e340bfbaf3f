from engine.cardtable.sparring.prompt import AnswerPhantom, SetSparring
from tests.support.cards_moves.registry import a_card, generates


@generates(AnswerPhantom)
def _answer(state, seat, rng):
    answer = rng.choice(["resolve", "resolve", "have_answer", "does_not_apply"])
    return AnswerPhantom(answer, a_card(state, seat, rng, "battlefield"))


@generates(SetSparring)
def _set(state, seat, rng):
    return SetSparring(rng.choice(["off", "light", "realistic", *["ruthless"] * 5]))
