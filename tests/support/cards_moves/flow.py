from engine.cardtable.flow import dealing, mulligan, turns, variants
from tests.support.cards_moves.registry import a_player, generates, some_cards


def _maybe_player(state, rng):
    return a_player(state, rng) if rng.random() < 0.6 else None


def _bare(*commands):
    for command in commands:
        generates(command)(lambda state, seat, rng, command=command: command())


_bare(mulligan.Mulligan, turns.PassTurn)
_bare(variants.StartScheme, variants.Planeswalk, variants.RollPlanarDie)


@generates(dealing.Restart)
def _restart(state, seat, rng):
    return dealing.Restart(_maybe_player(state, rng) if rng.random() < 0.2 else 9)


@generates(mulligan.Keep)
def _keep(state, seat, rng):
    count = rng.choice(mulligan.to_bottom(state, seat))
    return mulligan.Keep(tuple(rng.sample(state.ids("hand", seat), count)))


@generates(turns.QueueTurns)
def _queue(state, seat, rng):
    return turns.QueueTurns(rng.choice([1, 1, 2, 20]), _maybe_player(state, rng))


@generates(turns.CancelTurns)
def _cancel(state, seat, rng):
    return turns.CancelTurns(_maybe_player(state, rng))


@generates(turns.Pause)
def _pause(state, seat, rng):
    return turns.Pause(not state.table.paused and rng.random() < 0.2)


@generates(variants.AbandonSchemes)
def _abandon(state, seat, rng):
    return variants.AbandonSchemes(some_cards(state, seat, rng, "schemes"))
