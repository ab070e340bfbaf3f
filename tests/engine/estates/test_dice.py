"""The roll for who starts, and the dice variant."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine.chance import Chance, seed_from_number
from engine.estates import commands as cmd
from engine.estates import dice
from engine.estates import events as ev
from engine.estates.game import ESTATES
from engine.match import Match, digest
from game.store.mods.library import load_content
from tests.support.estates import Game, load_dice
from tests.support.estates_bots import moves


@pytest.fixture
def game():
    return Game(movement_dice=2, expropriation=100, win_victory_points=50)


def roll(game, *faces, to=None):
    """The player on turn rolls these faces, from where they lead to a tile."""
    seat = game.state.current
    if to is not None:
        game.players[seat].position = game.state.content.index[to] - sum(faces)
    load_dice(game.match, *faces)
    return game.play(seat, cmd.Roll())


def quiet_turns(game, turns):
    for _ in range(turns):
        roll(game, 1, 2, to=None if game.players[game.state.current].jailed else "jail")
        game.play(game.state.current, cmd.EndTurn())


@pytest.fixture
def jailed(game):
    roll(game, 1, 2, to="arrest")
    game.play(0, cmd.EndTurn())
    quiet_turns(game, 2)
    return game


@pytest.mark.parametrize("players", range(2, 7))
def test_the_highest_die_starts_and_only_those_who_tie_roll_again(players):
    content, ties = load_content("estates", ["base"]), 0
    for seed in range(40):
        match = Match(ESTATES, content, players, seed_from_number(seed))
        throws = [e for e in match.start().events if isinstance(e, ev.OpeningRolled)]
        contenders = list(range(players))
        for throw in throws:
            assert [seat for seat, die in enumerate(throw.rolls) if die] == contenders
            best = max(throw.rolls[seat] for seat in contenders)
            contenders = [seat for seat in contenders if throw.rolls[seat] == best]
            assert throw.first == (contenders[0] if len(contenders) == 1 else None)
        assert contenders == [match.state.current]
        ties += len(throws) - 1
    assert ties


def test_every_first_throw_is_as_likely_as_with_real_dice():
    seen = Counter()
    for entry in range(7200):
        chance = Chance(seed_from_number(1), entry)
        seen[next(dice.opening_rolls(chance.aside(), 2, chance.below(2))).rolls] += 1
    assert len(seen) == 36
    assert sum((count - 200) ** 2 / 200 for count in seen.values()) < 66.6  # Chi-square, p = 0.001


def test_nobody_rolls_when_the_host_names_who_starts(game):
    assert not any(isinstance(e, ev.OpeningRolled) for e in game.match.entries[0].events)


def test_a_roll_moves_by_its_sum_and_pays_the_salary(game):
    game.players[0].position = 10
    assert roll(game, 3, 4) == [
        ev.Rolled(0, (3, 4), 0),
        ev.Moved(0, 4, 7),
        ev.Paid(None, 0, 200, "salary"),
        ev.MoveEnded(),
    ]
    assert game.refusal(0, cmd.Roll()) == "wrong_phase"


def test_each_way_of_moving_refuses_the_commands_of_the_other(jailed):
    for command in (cmd.Move(1), cmd.Bribe(10), cmd.Route(())):
        assert jailed.refusal(0, command) == "dice_on"
    for command in (cmd.Roll(), cmd.PayFine()):
        assert Game().refusal(0, command) == "dice_off"


def test_a_double_rolls_again_once_its_auction_is_over(game):
    roll(game, 3, 3)
    assert game.refusal(0, cmd.Roll()) == "wrong_phase"
    game.bid(0, 0, 0)
    assert game.refusal(0, cmd.EndTurn()) == "wrong_phase"
    assert ESTATES.fallback(game.state, 0) == cmd.Roll()
    assert roll(game, 1, 2, to="jail")[-1] == ev.MoveEnded()


def test_the_tile_of_a_double_can_be_taken_over_before_the_next_roll(game):
    game.give(1, "b1")
    game.players[0].position = game.state.content.index["b1"]
    assert game.refusal(0, cmd.TakeOver("b1")) == "wrong_phase"
    roll(game, 2, 2, to="b1")
    game.play(0, cmd.TakeOver("b1"))
    assert (game.estate("b1").owner, game.state.phase) == (0, "before_move")


def test_the_third_double_goes_to_jail_without_moving(game):
    roll(game, 1, 1, to="jail")
    roll(game, 2, 2, to="jail")
    assert roll(game, 6, 6) == [ev.Rolled(0, (6, 6), 3), ev.Jailed(0), ev.MoveEnded()]


def test_a_double_that_ends_in_jail_or_ruin_rolls_no_more(game):
    assert roll(game, 2, 2, to="arrest")[-2:] == [ev.Jailed(0), ev.MoveEnded()]
    game.play(0, cmd.EndTurn())
    game.players[1].cash = 0
    assert roll(game, 2, 2, to="tax")[-1] == ev.TurnBegan(2, 2)
    assert game.state.doubles == 0


def test_one_die_has_no_doubles():
    assert roll(Game(movement_dice=1), 4)[-1] == ev.MoveEnded()


def test_a_double_leaves_jail_and_earns_no_second_roll(jailed):
    events = roll(jailed, 2, 2)
    assert events[:3] == [ev.Rolled(0, (2, 2), 0), ev.Freed(0, "doubles"), ev.Moved(0, 8, 4)]
    assert jailed.state.phase == "after_move"


def test_the_fine_is_due_after_three_tries(jailed):
    quiet_turns(jailed, 6)
    assert (jailed.players[0].jailed, dice.tries_left(jailed.state, 0)) == (True, 1)
    assert roll(jailed, 1, 3)[1:4] == [
        ev.Paid(0, None, 50, "fine"),
        ev.Freed(0, "fine"),
        ev.Moved(0, 8, 4),
    ]
    assert dice.tries_left(jailed.state, 0) == 3


def test_a_fine_that_is_due_is_a_debt(jailed):
    quiet_turns(jailed, 6)
    jailed.players[0].cash = 49
    assert jailed.refusal(0, cmd.PayFine()) == "insufficient_funds"
    events = roll(jailed, 1, 3)
    assert events[1:3] == [ev.Paid(0, None, 49, "fine"), ev.WentOut(0, "bankruptcy")]
    assert jailed.state.current == 1


@pytest.mark.parametrize(("way", "cash"), [(cmd.PayFine(), 1450), (cmd.UseJailCard(), 1500)])
def test_a_fine_or_a_card_leads_to_an_ordinary_roll(jailed, way, cash):
    jailed.players[0].jail_cards = 1
    jailed.play(0, way)
    assert jailed.cash[0] == cash
    assert jailed.refusal(0, cmd.PayFine()) == "not_in_jail"
    assert roll(jailed, 2, 2)[-1] == ev.RollsAgain(0)


@pytest.mark.parametrize("ignores_jailed", [0, 1])
def test_a_round_is_five_turns_each_with_doubles_and_jail(ignores_jailed):
    game = Game(movement_dice=2, win_victory_points=50, bonus_ignores_jailed=ignores_jailed)
    roll(game, 2, 2, to="jail")
    quiet_turns(game, 11)
    roll(game, 1, 2, to="arrest")
    game.play(2, cmd.EndTurn())
    quiet_turns(game, 2)
    assert game.state.round == 0
    quiet_turns(game, 1)
    assert (game.state.round, [player.bonus for player in game.players]) == (1, [2, 0, 0])


@pytest.mark.parametrize("bot", ["normal", "random"])
def test_bots_finish_a_game_of_the_dice_mod(bot):
    match = Match(ESTATES, load_content("estates", ["dice"]), 3, seed_from_number(3))
    match.start()
    for _seat, view, _command in moves(match, [ESTATES.bots[bot]] * 3, Random(0)):
        ESTATES.check_view(view)
    assert match.state.turn <= 15 * 5 * 3


def test_the_digest_tells_the_fields_of_the_variant_apart(game):
    view = game.match.view(frozenset())
    rules = replace(view.content.rules, jail_fine=51)
    others = [
        replace(view, doubles=1),
        replace(view, players=[replace(player, tries=1) for player in view.players]),
        replace(view, content=replace(view.content, rules=rules)),
    ]
    assert len({digest(each) for each in (view, *others)}) == 4
