from engine.cardtable.actions.moving import MOVABLE, Move
from engine.undo import AnswerUndo, Redo, Undo
from tests.support.cards_moves.registry import a_player, a_point, declare, generates, some_cards

ZONES = sorted(MOVABLE)


@generates(Move)
def _move(state, seat, rng):
    to = rng.choice([*(zone for zone in ZONES if zone != "stack"), "battlefield", "battlefield"])
    positions = ["top", "bottom", 2, *["random", "shuffle", "random_bottom"] * (to == "library")]
    return Move(
        some_cards(state, seat, rng, *ZONES),
        to,
        rng.choice(positions),
        points=tuple(a_point(rng) for _ in range(rng.randrange(2))),
        player=a_player(state, rng) if rng.random() < 0.2 else None,
        face_down=to in ("battlefield", "exile") and rng.random() < 0.25,
        blind=to == "exile" and rng.random() < 0.2,
        tapped=rng.random() < 0.1,
    )


declare(Undo, Redo)
generates(AnswerUndo)(lambda state, seat, rng: AnswerUndo(rng.random() < 0.8))
