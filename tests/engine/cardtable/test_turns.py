"""The deal, mulligans, turns, helpers and variants."""

from collections import Counter as Tally

import pytest
from msgspec.structs import replace

from engine.cardtable.actions.moving import Move
from engine.cardtable.decks.kit import Kit
from engine.cardtable.flow import teams
from engine.cardtable.flow.dealing import Restart
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.mulligan import Keep, Mulligan, to_bottom
from engine.cardtable.flow.talk import WriteNote
from engine.cardtable.flow.trackers import ChangeTracker, SetTitle
from engine.cardtable.flow.turns import CancelTurns, PassTurn, Pause, QueueTurns
from engine.cardtable.flow.upkeep import reminders
from engine.cardtable.flow.variants import AbandonSchemes, Planeswalk, RollPlanarDie, StartScheme
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Deck, Entry
from engine.cardtable.model.content import FREE, Content
from engine.cardtable.model.pieces import Arrow, Counter, Keyword, Marker, Status
from engine.rules import Entrant, Lineup
from engine.undo import Undo
from tests.support.cards import Table, card, content_with
from tests.support.cards_flow import begun, dealt, entrant, lives, passes, sizes


def test_the_deal_puts_each_section_in_its_zone_and_shows_only_what_may_be_seen():
    table = dealt(deck={"commander": 2, "sideboard": 3, "tokens": 1, "planes": 2, "schemes": 2})
    counts = [sizes(table, zone) for zone in ("hand", "library", "command", "sideboard")]
    assert counts == [[7, 7], [23, 23], [2, 2], [3, 3]]
    assert len(table.state.pieces) == 70
    known = Tally(piece.zone.kind for piece in table.view(0).pieces.values() if piece.card)
    assert known == {"hand": 7, "command": 4, "sideboard": 3}
    assert table.names("library", 0) != sorted(table.names("library", 0))
    assert (table.state.phase, CARDS.waiting(table.state)) == ("mulligan", [0, 1])


def test_a_companion_starts_in_the_command_zone_but_is_no_commander():
    deck = Deck("Pets", (Entry(card("Cat"), 2, "sideboard", companion=True),))
    table = Table.dealt(1, entrants=[Entrant(kit=Kit(deck))])
    assert table.names("command", 0) == table.names("sideboard", 0) == ["Cat"]
    assert table.state.players[0].commanders == ()


def test_chance_can_make_anyone_the_starter():
    firsts = {Table.dealt(3, first=None, seed=seed).state.turn.first for seed in range(20)}
    assert firsts == {0, 1, 2}


def test_a_shared_deck_is_dealt_once_and_nobody_is_asked_to_keep():
    content = Content(formats=(replace(FREE, shared_deck=True),))
    table = dealt(3, content=content, mulligan="none", hand_size=5, auto_draw=False)
    assert (table.state.phase, sizes(table, "hand")) == ("play", [5, 5, 5])
    assert (len(table.state.ids("library", 2)), len(table.state.pieces)) == (15, 30)
    assert {piece.owner for piece in table.state.at("hand", 2)} == {2}


@pytest.mark.parametrize(
    ("rule", "owed"),
    [
        ("london", [[0], [1], [2], [3], [3]]),
        ("first_free", [[0], [0], [1], [2], [3]]),
        ("friendly", [[0]] * 5),
        ("free", [[0, 1, 2, 3]] * 5),
    ],
)
def test_each_mulligan_rule_has_its_price_capped_by_the_hand(rule, owed):
    table = dealt(mulligan=rule, hand_size=3)
    for expected in owed:
        assert list(to_bottom(table.state, 0)) == expected
        table.play(0, Mulligan())
        assert sizes(table, "hand") == [3, 3]


def test_keeping_bottoms_exactly_what_is_owed_and_play_waits_for_everyone():
    table = dealt()
    table.play(0, Mulligan())
    table.play(0, Mulligan())
    hand, names = table.state.ids("hand", 0), table.names("hand", 0)
    assert table.refusal(0, Keep(hand[:1])) == "bottom_more"
    assert table.refusal(0, Keep(hand[:3])) == "bottom_fewer"
    assert table.refusal(0, Keep(hand[:1] * 2)) == "repeated_card"
    assert table.refusal(0, Keep(table.state.ids("hand", 1)[:2])) == "not_your_hand"
    table.play(0, Keep(hand[:2]))
    assert table.names("library", 0)[-2:] == names[:2]
    assert table.refusal(0, Mulligan()) == "already_kept"
    assert table.refusal(0, PassTurn()) == "still_choosing_hands"
    table.play(1, CARDS.fallback(table.state, 1))
    assert (table.state.phase, sizes(table, "hand")) == ("play", [5, 7])


def test_there_are_at_most_twenty_mulligans():
    table = dealt(1)
    assert [table.refusal(0, Mulligan()) for _ in range(21)] == [None] * 20 + ["too_many_mulligans"]


def test_play_begins_with_the_next_seat_when_the_undecided_starter_concedes():
    table = dealt(3)
    table.play(1, Keep())
    table.play(2, Keep())
    table.play(0, Concede())
    assert (table.state.phase, table.state.turn.active) == ("play", 1)
    assert passes(table, 2) == [(2, 1), (1, 2)]


@pytest.mark.parametrize(
    ("players", "rule", "held"),
    [(1, "usual", 7), (2, "usual", 7), (3, "usual", 8), (3, "skip", 7), (2, "draw", 8)],
)
def test_the_starter_skips_their_first_draw_with_one_or_two_players(players, rule, held):
    assert sizes(begun(players, first_draw=rule), "hand")[0] == held


def test_rounds_advance_on_crossing_the_starter_even_one_who_is_out():
    table = begun(3, first=1)
    assert table.refusal(0, PassTurn()) == "not_your_turn"
    assert passes(table, 4) == [(2, 1), (0, 1), (1, 2), (2, 2)]
    table.play(1, Concede())
    assert passes(table, 2) == [(0, 2), (2, 3)]
    assert passes(begun(1), 2) == [(0, 2), (0, 3)]


def test_extra_turns_precede_seat_order_and_never_advance_the_round():
    table = begun(3)
    passes(table, 1)
    table.play(0, QueueTurns(2))
    table.play(0, QueueTurns(1, player=1))
    assert table.refusal(0, QueueTurns(18)) == "too_many_turns"
    assert passes(table, 5) == [(0, 1), (0, 1), (1, 1), (2, 1), (0, 2)]
    table.play(2, QueueTurns(20))
    table.play(0, CancelTurns(2))
    assert passes(table) == [(1, 2)]
    assert Table(1).refusal(0, QueueTurns(player=1)) == "phantom_turn"


def test_passing_returns_borrowed_cards_and_clears_everything_temporary():
    table = Table()
    lasting = Status(counters=(Counter("+1/+1"),), keywords=(Keyword("reach"),), lasting=(1, 1))
    status = replace(
        lasting,
        tapped=True,
        counters=(*lasting.counters, Counter("+1/+1", 2, True)),
        keywords=(*lasting.keywords, Keyword("haste", True)),
        until_end=(3, 3),
        borrowed_from=1,
    )
    [bear] = table.add(0, "battlefield", "Bear", status=status)
    table.staging().set_marks([Arrow(50, 0, "attack", bear, player=1), Marker(51, 0, 0, 5, 5)])
    table.play(0, WriteNote("This turn", temporary=True))
    table.play(0, WriteNote("Always"))
    before = table.match.view(frozenset())
    passes(table)
    assert (table.piece("Bear").controller, table.piece("Bear").status) == (1, lasting)
    assert list(table.state.marks) == [51]
    assert [note.text for note in table.state.notes.values()] == ["Always"]
    table.play(0, Undo())
    assert replace(table.view(None), undo=before.undo) == before


def test_a_turn_starts_by_untapping_and_drawing():
    table = begun()
    table.add(1, "battlefield", "Bear", status=Status(tapped=True))
    table.add(1, "battlefield", "Frozen", status=Status(tapped=True, stays_tapped=True))
    table.add(0, "battlefield", "Theirs", status=Status(tapped=True))
    passes(table)
    tapped = [table.piece(name).status.tapped for name in ("Bear", "Frozen", "Theirs")]
    assert (tapped, sizes(table, "hand")) == ([False, True, True], [7, 8])
    assert reminders(table.state) == []


def test_helpers_that_are_off_become_reminders():
    table = begun(auto_untap=False, auto_draw=False)
    table.add(1, "battlefield", "Bear", status=Status(tapped=True))
    table.play(1, ChangeTracker("rad", 2))
    table.play(1, SetTitle("monarch"))
    passes(table)
    assert (table.piece("Bear").status.tapped, sizes(table, "hand")) == (True, [7, 7])
    assert reminders(table.state) == ["untap", "draw", "rad", "monarch"]


@pytest.mark.parametrize(
    ("helper", "face_down", "expected"),
    [
        (True, False, [(Counter("loyalty", 4),), (Counter("lore", 1),), ()]),
        (True, True, [(), (), ()]),
        (False, False, [(), (), ()]),
    ],
)
def test_entry_counters_are_printed_loyalty_and_one_lore(helper, face_down, expected):
    table = Table(entry_counters=helper)
    walker, saga = card("Sage", "Planeswalker", loyalty="4"), card("Tale", "Enchantment — Saga")
    table.play(
        0, Move(table.add(0, "hand", walker, saga, "Bear"), "battlefield", face_down=face_down)
    )
    table.play(0, Move(table.state.ids("battlefield", 0), "battlefield", player=1))
    assert [table.piece(name).status.counters for name in ("Sage", "Tale", "Bear")] == expected


def test_a_paused_game_takes_no_action_and_waits_for_nobody():
    table = Table()
    table.play(1, Pause())
    assert (table.refusal(0, PassTurn()), CARDS.waiting(table.state)) == ("paused", [])
    table.play(0, Pause(False))
    assert table.refusal(0, Pause(False)) == "not_paused"
    assert passes(table) == [(1, 1)]


def test_restarting_deals_afresh_and_clears_the_undo_history():
    table = begun(3)
    hand, decision = table.names("hand", 1), CARDS.decision(table.state)
    table.play(0, ChangeLife(-3))
    table.play(2, Concede())
    table.play(0, Restart(first=1))
    assert (lives(table), sizes(table, "hand")) == ([20] * 3, [7] * 3)
    assert (table.state.standing(), table.state.turn.active) == ([0, 1, 2], 1)
    assert table.names("hand", 1) != hand
    assert CARDS.decision(table.state).id > decision.id
    assert table.refusal(0, Undo()) == "nothing_to_undo"


def test_online_only_the_host_restarts():
    table = begun(online=True)
    assert table.refusal(1, Restart()) == "host_restarts"
    assert table.refusal(None, Restart()) is None


@pytest.mark.parametrize(
    ("variant", "sides", "code"),
    [
        ("none", [None, None], None),
        ("none", [0, 1], "teams_too_small"),
        ("teams", [None, None, None], "teams_too_small"),
        ("teams", [0, 0], "one_team"),
        ("teams", [0, None, 0], None),
        ("two_headed_giant", [None] * 2, "giants_in_pairs"),
        ("two_headed_giant", [None] * 5, "giants_in_pairs"),
        ("two_headed_giant", [None] * 6, None),
        ("archenemy", [0, 0, 1, 1], "no_archenemy"),
        ("archenemy", [0, 0, 1, 0], None),
        ("archenemy", [None] * 4, None),
    ],
)
def test_a_variant_objects_to_seats_that_cannot_play_it(variant, sides, code):
    lineup = Lineup(tuple(Entrant(team=team) for team in sides))
    assert CARDS.objection(content_with(variant=variant), lineup) == code


@pytest.mark.parametrize("team_hands", [True, False])
def test_teammates_see_each_others_hands_unless_that_is_off(team_hands):
    table = dealt(teams=[0, 1, 0], team_hands=team_hands)
    assert any(table.names("hand", 0, to=2)) == team_hands
    assert not any(table.names("hand", 0, to=1))


def test_giants_are_adjacent_pairs_on_thirty_life_without_friendly_fire():
    table = begun(4, variant="two_headed_giant", friendly_fire=True)
    table.play(0, ChangeLife(-2, scope="opponents"))
    assert lives(table) == [30, 30, 26, 26]
    assert [teams.is_friendly_fire(table.state, 0, it) for it in range(3)] == [False, True, False]
    assert passes(table, 2) == [(1, 1), (2, 1)]


def test_only_the_archenemy_starts_and_abandons_schemes():
    entrants = [entrant(0), entrant(1, schemes=3), entrant(2)]
    table = Table.dealt(3, entrants=entrants, variant="archenemy", mulligan="none", first=1)
    assert (lives(table), teams.side(table.state, 0)) == ([20, 40, 20], [0, 2])
    assert reminders(table.state) == ["scheme"]
    assert not any(table.names("scheme_deck", 1, to=1))
    top = table.names("scheme_deck", 1)[0]
    assert table.refusal(0, StartScheme()) == "not_archenemy"
    table.play(1, StartScheme())
    assert table.names("schemes", 1, to=None) == [top]
    abandon = AbandonSchemes(table.state.ids("schemes", 1))
    assert table.refusal(0, abandon) == "not_archenemy"
    table.play(1, abandon)
    assert table.names("scheme_deck", 1)[-1] == top


def test_everyones_planes_shuffle_together_and_planeswalking_bottoms_the_one_that_is_up():
    table = begun(deck={"planes": 2}, planechase=True)
    [plane], deck = table.names("plane", to=None), table.names("plane_deck")
    assert (len(deck), any(table.names("plane_deck", to=0))) == (3, False)
    table.play(0, Planeswalk())
    assert (table.names("plane"), table.names("plane_deck")) == (deck[:1], [*deck[1:], plane])
    assert begun(deck={"planes": 2}).refusal(0, Planeswalk()) == "no_planes"


def test_the_planar_die_has_four_blanks_and_costs_one_more_for_each_roll_of_a_turn():
    table = begun(deck={"planes": 2}, planechase=True)
    told = [table.play(0, RollPlanarDie()) for _ in range(600)]
    faces = Tally(roll.face for roll, *_ in told)
    assert faces == pytest.approx({"planeswalk": 100, "chaos": 100, "blank": 400}, abs=35)
    assert all(bool(walk) == (roll.face == "planeswalk") for roll, *walk in told)
    assert [roll.cost for roll, *_ in told[:3]] == [0, 1, 2]
    passes(table)
    assert table.play(1, RollPlanarDie())[0].cost == 0
