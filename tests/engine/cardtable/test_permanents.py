"""What can be done to cards in the open: status, counters, piles, attachments and control."""

import pytest

from engine.cardtable.actions.attachments import (
    Attach,
    Detach,
    ExileUnder,
    Ungroup,
    carried,
    exiled_under,
)
from engine.cardtable.actions.control import GiveControl, TakeControl
from engine.cardtable.actions.counters import (
    AddCounters,
    MakeCountersTemporary,
    MultiplyCounters,
    SetCounters,
    SetKeyword,
)
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.piles import Pile, ResizePile, Unpile, pile_of, size_of
from engine.cardtable.actions.showing import Show, Shown, StopShowing
from engine.cardtable.actions.stack import Cast
from engine.cardtable.actions.stats import FixStats, ModifyStats, ResetStats, fixed_bonus, stats_of
from engine.cardtable.actions.status import (
    AddLabel,
    Highlight,
    PhaseOut,
    RemoveLabel,
    StayTapped,
    Tap,
    Transform,
    TurnFaceDown,
)
from engine.cardtable.actions.tidying import Organise, UntapAll
from engine.cardtable.actions.tokens import Copy, CreateTokens
from engine.cardtable.model.cards import Face, printed_card
from engine.cardtable.model.content import Content
from engine.cardtable.model.content import Counter as Kind
from engine.cardtable.model.pieces import Counter, Keyword, Label
from engine.undo import Undo
from tests.support.cards import Table, card

BEAR = card("Bear", power="2", toughness="2")


def board(*cards, **options):
    table = Table(**options)
    return table, table.add(0, "battlefield", *cards)


def spot(table, key):
    return table.state.pieces[key].x, table.state.pieces[key].y


def test_untapping_all_is_one_step_lists_its_cards_and_spares_those_that_stay_tapped():
    table, keys = board("Ant", "Bee", "Cat")
    table.play(0, Tap(keys))
    table.play(0, StayTapped(keys[1:2]))
    [told] = table.play(1, UntapAll(player=0))
    assert [it.name for it in told.cards] == ["Ant", "Cat"]
    assert [table.state.pieces[key].status.tapped for key in keys] == [False, True, False]
    assert table.refusal(0, UntapAll()) == "nothing_tapped"
    table.play(1, Undo())
    assert all(table.state.pieces[key].status.tapped for key in keys)


def test_a_protected_permanent_can_only_be_taken():
    table, keys = board("Ant", online=True)
    attempts = [Tap(keys), PhaseOut(keys), Highlight(keys), AddCounters(keys), Copy(keys)]
    attempts += [
        GiveControl(keys, 1),
        UntapAll(0),
        Organise(0),
        TurnFaceDown(keys),
        ModifyStats(keys, 1),
    ]
    assert {table.refusal(1, command) for command in attempts} == {"protected"}
    assert table.refusal(1, TakeControl(keys)) is None
    table, keys = board("Ant", online=True, touch_anything=True)
    assert table.refusal(1, Tap(keys)) is None


def test_a_face_down_card_is_its_controllers_secret_until_it_is_shown_or_turned():
    table, keys = board(card("Dragon", power="7", toughness="7"), players=3)
    table.play(0, TurnFaceDown(keys))

    def seen():
        return [table.names("battlefield", 0, to=seat)[0] for seat in (0, 1, 2, None)]

    assert seen() == ["Dragon", None, None, None]
    assert stats_of(table.state, table.piece("Dragon")).total == (2, 2)
    assert (
        table.refusal(1, TurnFaceDown(keys, on=False))
        == table.refusal(1, Show(keys))
        == "hidden_card"
    )
    table.play(0, Show(keys, (1,)))
    assert seen() == ["Dragon", "Dragon", None, None]
    assert [it.cards[0].name for it in table.shown(2) if isinstance(it, Shown)] == [""]
    table.play(0, StopShowing(keys))
    assert seen() == ["Dragon", None, None, None]
    table.play(0, Copy(keys))
    assert table.names("battlefield", 0, to=1) == [None, "?"]
    table.play(0, TurnFaceDown(keys, on=False))
    assert seen() == ["Dragon"] * 4
    assert table.refusal(0, Show(keys)) == "already_public"


def test_only_a_face_up_card_with_two_faces_transforms():
    wolf = printed_card(Face("Man"), Face("Wolf", power="4", toughness="3"), layout="transform")
    table, keys = board(wolf, BEAR)
    table.play(0, Transform(keys))
    assert [piece.up.name for piece in table.state.at("battlefield", 0)] == ["Wolf", "Bear"]
    assert stats_of(table.state, table.state.pieces[keys[0]]).total == (4, 3)
    table.play(0, TurnFaceDown(keys[:1]))
    assert table.refusal(0, Transform(keys)) == "one_face"


def test_a_card_has_four_labels_of_twenty_characters():
    table, keys = board(BEAR)
    for text in ("a", "b", " c\n c ", "d" * 20):
        table.play(0, AddLabel(keys, text))
    assert table.refusal(0, AddLabel(keys, "e")) == "label_limit"
    assert table.refusal(0, AddLabel(keys, "e" * 21)) == "label_length"
    table.play(0, AddLabel(keys, "a", 5))
    table.play(0, RemoveLabel(keys, "b"))
    assert table.piece("Bear").status.labels == (Label("c c"), Label("d" * 20), Label("a", 5))
    table.play(0, RemoveLabel(keys))
    assert table.refusal(0, RemoveLabel(keys)) == "no_such_label"


def test_counters_are_added_set_multiplied_and_made_temporary():
    table, keys = board(BEAR, content=Content(counters=(Kind("charge", "Charge"),)))
    table.play(0, AddCounters(keys, "CHARGE", 3))
    table.play(0, AddCounters(keys, "charge", 2, temporary=True))
    table.play(0, SetCounters(keys, "jam", 4))
    table.play(0, MultiplyCounters(keys, "charge", 10))
    held = (Counter("charge", 30), Counter("charge", 20, True), Counter("jam", 4))
    assert table.piece("Bear").status.counters == held
    table.play(0, MakeCountersTemporary(keys, "charge", temporary=False))
    table.play(0, AddCounters(keys, "jam", -9))
    assert table.piece("Bear").status.counters == (Counter("charge", 50),)
    table.play(0, SetKeyword(keys, "flying", temporary=True))
    assert table.piece("Bear").status.keywords == (Keyword("flying", True),)
    table.play(0, SetKeyword(keys, "flying", on=False))
    assert table.piece("Bear").status.keywords == ()
    assert table.refusal(0, MultiplyCounters(keys, factor=11)) == "counter_factor"
    assert table.refusal(0, AddCounters(keys, "jam", -1)) == "no_such_counter"
    assert table.refusal(0, AddCounters(keys, "charge", 999_951)) == "counter_count"
    assert table.refusal(0, AddCounters(keys, " ")) == "counter_name"


def test_power_and_toughness_are_the_sum_of_their_parts_unless_fixed():
    table, keys = board(card("Goyf", power="*", toughness="4"))
    table.play(0, AddCounters(keys, "+1/+1", 3))
    table.play(0, AddCounters(keys, "-0/-1"))
    table.play(0, ModifyStats(keys, 2, 0))
    table.play(0, ModifyStats(keys, 1, -3, temporary=True))
    stats = stats_of(table.view(1), table.piece("Goyf"))
    assert (stats.printed, stats.counters, stats.lasting, stats.until_end) == (
        (0, 4),
        (3, 2),
        (2, 0),
        (1, -3),
    )
    assert stats.total == (6, 3) and stats.is_modified
    table.play(0, FixStats(keys, (0, 0)))
    assert stats_of(table.state, table.piece("Goyf")).total == (0, 0)
    table.play(0, ResetStats(keys))
    assert stats_of(table.state, table.piece("Goyf")).total == (3, 6)


@pytest.mark.parametrize(
    ("text", "bonus"),
    [
        ("Equipped creature gets +2/+0.\nEquip {1}", (2, 0)),
        (
            "Enchant creature\nEnchanted creature gets -1/\u22122 and has flying if it is red.",
            (-1, -2),
        ),
        ("Equipped creature has haste and gets +1/+1.", (1, 1)),
        ("Equipped creature gets +1/+1 for each land you control.", None),
        ("Enchanted creature gets +2/+2 as long as it is white.", None),
        ("{R}: Enchanted creature gets +1/+0 until end of turn.", None),
        ("Equipped creature gets +X/+X.", None),
    ],
)
def test_only_a_bonus_that_never_varies_is_offered(text, bonus):
    table, _ = board(card("Gear", "Artifact", text=text))
    assert fixed_bonus(table.piece("Gear")) == bonus


def test_matching_tokens_merge_and_come_apart_again():
    table, _ = board()
    table.play(0, CreateTokens(BEAR, 6))
    keys = table.state.ids("battlefield", 0)
    table.play(0, Tap(keys[-1:]))
    table.play(0, Pile(keys))

    def counts():
        return [piece.count for piece in table.state.at("battlefield", 0)]

    assert counts() == [5, 1] and size_of(pile_of(table.state, keys[0])) == 6
    table.play(0, Unpile(keys[0], 3, together=True))
    assert counts() == [3, 1, 2] and size_of(pile_of(table.state, keys[-1])) == 3
    table.play(0, Unpile(keys[0], 2))
    assert counts() == [1, 1, 2, 1, 1]
    assert len({(it.x, it.y) for it in table.state.at("battlefield", 0)}) == 4
    assert table.refusal(0, Unpile(keys[0])) == "pile_too_small"
    table.play(0, ResizePile(keys[0], 1_000))
    assert table.refusal(0, ResizePile(keys[0], 1_001)) == "pile_limit"
    assert table.refusal(0, Pile((keys[0], keys[-1]))) == "pile_limit"
    assert table.refusal(0, Unpile(keys[0], 101)) == "loose_limit"


def test_face_down_tokens_never_merge_since_that_would_tell_that_they_match():
    table = Table()
    keys = table.add(0, "battlefield", BEAR, BEAR, kind="token", face_down=True)
    table.play(0, Pile(keys))
    assert table.state.ids("battlefield", 0) == keys


def test_a_pile_taps_and_moves_as_one_and_a_card_dragged_off_leaves_it():
    table, keys = board("Ant", "Bee", "Cat")
    table.play(0, Pile(keys))
    assert table.refusal(0, ResizePile(keys[0], 2)) == "not_a_token"
    table.play(0, Tap(keys[:1]))
    assert table.piece("Cat").status.tapped
    table.play(0, Move(keys[:1], "battlefield", points=((5_000, 5_000),)))
    assert {spot(table, key) for key in keys} == {(5_000, 5_000)}
    table.play(0, Move(keys[1:2], "battlefield", points=((10, 10),)))
    assert [it.card.name for it in pile_of(table.state, keys[0])] == ["Ant", "Cat"]
    table.play(0, Move(keys[:1], "graveyard"))
    assert table.names("graveyard", 0) == ["Ant", "Cat"]


@pytest.mark.parametrize("leave", [Cast, lambda head: ExileUnder(head, 4)])
def test_a_pile_that_loses_its_head_stays_a_pile(leave):
    table, keys = board("Ant", "Bee", "Cat", "Den")
    table.play(0, Pile(keys[:3]))
    table.play(0, leave(keys[:1]))
    assert [it.card.name for it in pile_of(table.state, keys[2])] == ["Bee", "Cat"]


def test_attachments_make_no_cycle_and_keep_their_offsets_in_a_drag():
    table, (bear, sword, rune) = board(BEAR, "Sword", "Rune")
    table.play(0, Attach((sword,), bear))
    table.play(0, Attach((rune,), sword))
    for command in (Attach((bear,), rune), Attach((bear,), bear), Pile((rune, bear))):
        assert table.refusal(0, command) == "circular"
    assert carried(table.state, [bear]) == {sword: bear, rune: bear}
    table.play(0, Move((bear,), "battlefield", points=((3_000, 3_000),)))
    assert [spot(table, key) for key in (sword, rune)] == [(3_100, 2_800), (3_200, 2_600)]
    table.play(0, Detach((sword,)))
    assert table.refusal(0, Detach((sword,))) == "not_attached"


def test_borrowed_control_keeps_status_and_only_the_last_controllers_attachments():
    table, (bear, sword) = board(BEAR, "Sword", players=3, online=True)
    curse = table.add(2, "battlefield", "Curse")
    table.play(2, Attach(curse, bear))
    for command in (Attach((sword,), bear), Tap((bear,)), AddCounters((bear,))):
        table.play(0, command)
    table.play(1, TakeControl((bear,), temporary=True))
    assert table.names("battlefield", 1) == ["Bear", "Sword"]
    assert (spot(table, bear), spot(table, sword)) == ((600, 1_600), (700, 1_400))
    assert (table.piece("Curse").controller, table.piece("Curse").status.attached_to) == (2, bear)
    status = table.piece("Bear").status
    assert (status.tapped, status.counters, status.borrowed_from) == (True, (Counter("+1/+1"),), 0)
    table.play(2, TakeControl((bear,), temporary=True))
    assert table.piece("Bear").status.borrowed_from == 0
    table.play(2, TakeControl((bear,)))
    assert table.piece("Bear").status.borrowed_from is None
    assert table.refusal(2, GiveControl((bear,), 2)) == "already_controlled"


def test_exiled_cards_are_grouped_until_their_host_leaves():
    table, (ring, _, _) = board("Ring", "Ant", "Bee")
    victims = table.state.ids("battlefield", 0)[1:]
    table.play(0, ExileUnder(victims, ring))
    table.play(0, Ungroup(victims[:1]))
    assert [it.card.name for it in exiled_under(table.state, ring)] == ["Bee"]
    table.play(0, Move((ring,), "graveyard"))
    assert table.names("exile", 0) == ["Ant", "Bee"] and not exiled_under(table.state, ring)


def test_organising_makes_alphabetical_rows_that_tell_nothing_of_face_down_cards():
    table, keys = board("Zebra", "Émeu", card("Isle", "Land"), card("Orb", "Artifact"), "Fox")
    hidden = table.add(0, "battlefield", card("Zoo", "Land"), "Ant", face_down=True)
    table.play(0, Organise())
    assert [spot(table, key) for key in (*keys, *hidden)] == [
        *[(2_400, 1_600), (600, 1_600), (600, 8_000), (600, 4_800), (1_500, 1_600)],
        *[(3_300, 1_600), (4_200, 1_600)],
    ]
    table.add(0, "battlefield", *[BEAR] * 20)
    table.play(0, Organise())
    row = {it.x for it in table.state.at("battlefield", 0) if it.y == 1_600}
    assert (len(row), min(row), max(row)) == (25, 600, 9_600)
