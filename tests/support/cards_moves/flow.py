from typing import get_args

from engine.cardtable.flow import (
    absence,
    choices,
    commander,
    dealing,
    endings,
    hand,
    knockouts,
    life,
    mulligan,
    prompts,
    talk,
    trackers,
    turns,
    variants,
)
from engine.cardtable.model.state import Badge
from tests.support.cards_moves.registry import (
    a_card,
    a_player,
    a_point,
    declare,
    generates,
    player,
    some_cards,
)


def _maybe_player(state, rng):
    return a_player(state, rng) if rng.random() < 0.6 else None


declare(mulligan.Mulligan, turns.PassTurn)
declare(variants.StartScheme, variants.Planeswalk, variants.RollPlanarDie)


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


declare(choices.RevealChoices, absence.SkipTurn, knockouts.Concede)


declare(hand.InspectHand, hand.ConcealHand, hand.DiscardHand, player=player)
declare(knockouts.Eliminate, absence.KeepFor, absence.Expel, player=player)


def _a_change(rng):
    return rng.choice([-25, -7, -5, -2, -1, 0, 1, 1, 3, 12])


def _a_victim(state, rng):
    return rng.choice(state.prompts).victim if state.prompts else a_player(state, rng)


@generates(life.ChangeLife)
def _change_life(state, seat, rng):
    scope = rng.choice(["player", *get_args(life.Scope)])
    return life.ChangeLife(_a_change(rng), _maybe_player(state, rng), scope)


@generates(life.SetLife)
def _set_life(state, seat, rng):
    return life.SetLife(rng.choice([0, 10, 40, life.MAX_TOTAL]), _maybe_player(state, rng))


@generates(life.Drain)
def _drain(state, seat, rng):
    return life.Drain(rng.randint(1, 6))


@generates(life.Credit)
def _credit(state, seat, rng):
    card = a_card(state, seat, rng, "battlefield", "graveyard", "command")
    return life.Credit(_a_victim(state, rng), card)


@generates(commander.SetCasts)
def _set_casts(state, seat, rng):
    return commander.SetCasts(a_player(state, rng), rng.randrange(4), rng.choice([0, 0, 1]))


@generates(commander.WaiveTax)
def _waive(state, seat, rng):
    return commander.WaiveTax(a_player(state, rng), rng.choice([0, 0, 1]), rng.random() < 0.5)


@generates(commander.CommanderDamage)
def _commander_damage(state, seat, rng):
    players = a_player(state, rng), a_player(state, rng)
    return commander.CommanderDamage(*players, -_a_change(rng), rng.choice([0, 0, 1]))


@generates(trackers.ChangePoison)
def _poison(state, seat, rng):
    return trackers.ChangePoison(_a_change(rng), _maybe_player(state, rng))


@generates(trackers.ChangeTracker)
def _tracker(state, seat, rng):
    name = rng.choice([*trackers.STANDARD_TRACKERS, "Tickets", " "])
    return trackers.ChangeTracker(name, -_a_change(rng), _maybe_player(state, rng))


@generates(trackers.SetTitle)
def _title(state, seat, rng):
    title = rng.choice(get_args(trackers.Title))
    return trackers.SetTitle(title, _maybe_player(state, rng), rng.random() < 0.7)


@generates(trackers.SetDaytime)
def _daytime(state, seat, rng):
    return trackers.SetDaytime(rng.choice(["day", "night", None]))


@generates(choices.ChooseSecretly)
def _choose(state, seat, rng):
    fields = [{"number": rng.randrange(3)}, {"player": a_player(state, rng)}, {"word": "silk"}, {}]
    return choices.ChooseSecretly(**rng.choice(fields))


@generates(hand.ArrangeHand)
def _arrange(state, seat, rng):
    held = state.ids("hand", seat)
    return hand.ArrangeHand(tuple(rng.sample(held, len(held))))


@generates(hand.SortHand)
def _sort(state, seat, rng):
    return hand.SortHand(rng.choice(get_args(hand.SortKey)))


@generates(hand.RevealHand)
def _reveal(state, seat, rng):
    to = tuple(a_player(state, rng) for _ in range(rng.randrange(3)))
    return hand.RevealHand(_maybe_player(state, rng), to)


@generates(hand.Discard)
def _discard(state, seat, rng):
    return hand.Discard(some_cards(state, seat, rng, "hand"))


@generates(hand.DiscardAtRandom)
def _discard_at_random(state, seat, rng):
    return hand.DiscardAtRandom(rng.randint(1, 3), _maybe_player(state, rng))


@generates(talk.Notify)
def _notify(state, seat, rng):
    return talk.Notify(rng.choice(get_args(talk.Signal) + get_args(talk.Courtesy)))


@generates(talk.SetBadge)
def _badge(state, seat, rng):
    return talk.SetBadge(rng.choice(get_args(Badge)))


@generates(talk.WriteNote)
def _write_note(state, seat, rng):
    return talk.WriteNote(
        rng.choice(["Upkeep!", "Pay 2", ""]),
        rng.choice([None, None, *state.notes]),
        _maybe_player(state, rng),
        *a_point(rng),
        temporary=rng.random() < 0.4,
        pinned=a_card(state, seat, rng, "battlefield") if rng.random() < 0.5 else 0,
    )


@generates(talk.RemoveNote)
def _remove_note(state, seat, rng):
    return talk.RemoveNote(rng.choice([1, *state.notes]))


@generates(prompts.Lapse)
def _lapse(state, seat, rng):
    return prompts.Lapse(rng.choice([1, *(prompt.id for prompt in state.prompts)]))


@generates(knockouts.StillIn)
def _still_in(state, seat, rng):
    return knockouts.StillIn(_a_victim(state, rng))


@generates(endings.EndGame)
def _end(state, seat, rng):
    winners, out = (tuple(a_player(state, rng) for _ in range(rng.randrange(2))) for _ in "wo")
    return endings.EndGame(winners, rng.choice(["combo", "mill", "draw"]), "Close one", out)


@generates(absence.MarkAbsence)
def _mark_absence(state, seat, rng):
    player = rng.choice([state.turn.active, a_player(state, rng)])
    return absence.MarkAbsence(player, rng.choice(["away", "long_away", "long_away", None]))
