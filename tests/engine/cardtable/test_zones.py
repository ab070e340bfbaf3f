"""Zones and visibility, with the leaks and stale views that other tables have had."""

from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from engine.cardtable.actions.moving import Move
from engine.cardtable.core.placement import CREATURE_ROW, LAND_ROW, OTHER_ROW
from engine.cardtable.game import CARDS
from engine.cardtable.model.content import Content, Format, Options
from engine.cardtable.model.events import AboutCards, NotesSet
from engine.cardtable.model.pieces import EVERYONE, FRESH, Arrow, Counter, Note, Zone, audience
from engine.rules import ContentError
from engine.undo import Undo
from tests.support.cards import Table, card

PLACES = [
    *[(zone, {}) for zone in ("library", "hand", "battlefield", "graveyard", "exile")],
    *[(zone, {}) for zone in ("command", "sideboard")],
    ("battlefield", {"face_down": True}),
    ("exile", {"face_down": True}),
    ("exile", {"face_down": True, "blind": True}),
]


def knows(zone, how, viewer):
    """The rule, said again: seat 0 owns and controls the card."""
    if zone == "library" or how.get("blind"):
        return False
    return viewer == 0 or not (zone in ("hand", "sideboard") or how)


def sent(table, viewer):
    return msgspec.msgpack.encode([table.shown(viewer), table.view(viewer)])


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_between_any_two_zones_a_card_is_named_only_to_who_saw_it_before_or_after(viewer):
    for (source, was), (to, how) in product(PLACES, PLACES):
        table = Table(2)
        cards = table.add(0, source, "Secret", **was)
        table.play(0, Move(cards, to, **how))
        now = was if source == to == "battlefield" else how
        before, after = knows(source, was, viewer), knows(to, now, viewer)
        [told] = [event for event in table.shown(viewer) if isinstance(event, AboutCards)]
        assert bool(told.cards[0].name) == (before or after)
        assert table.names(to, 0, to=viewer) == ["Secret" if after else None]
        assert (b"Secret" in sent(table, viewer)) == (before or after)
        table.play(0, Undo())
        assert (b"Secret" in sent(table, viewer)) == before


@pytest.mark.parametrize(
    "how",
    [
        {"to": "battlefield", "face_down": True},
        {"to": "exile", "face_down": True},
        {"to": "library"},
        {"to": "library", "position": "random"},
        {"to": "library", "position": "shuffle"},
        {"to": "sideboard"},
        {"to": "hand", "position": 1},
    ],
)
def test_nobody_can_tell_which_card_left_a_hand_for_a_hidden_place(how):
    def seen(pick):
        table = Table(2)
        table.add(0, "library", "A", "B")
        table.add(0, "hand", card("Forest", "Land"), "Bear")
        table.play(0, Move(table.add(0, "battlefield", "Bounced"), "hand"))
        table.play(0, Move((table.state.ids("hand", 0)[pick],), **how))
        moved = sent(table, 1), sent(table, None)
        table.play(0, Undo())
        return moved, sent(table, 1), sent(table, None)

    assert seen(0) == seen(1) == seen(2)


def test_nobody_can_tell_where_in_a_library_a_searched_card_lay():
    def seen(pick):
        table = Table(2)
        cards = table.add(0, "library", "A", "B", "C")
        table.staging().show(cards, audience([0]))
        table.play(0, Move((cards[pick],), "hand"))
        return sent(table, 1)

    assert seen(0) == seen(1) == seen(2)


def test_the_order_in_which_public_cards_go_into_a_library_is_secret():
    def seen(step):
        table = Table(2)
        table.play(0, Move(table.add(0, "graveyard", "A", "B", "C")[::step], "library"))
        assert table.names("library", 0) == ["A", "B", "C"][::step]
        return sent(table, 1)

    assert seen(1) == seen(-1)


def test_a_shuffle_clears_every_peek_and_no_id_survives_it():
    table = Table(2)
    cards = table.add(0, "library", *"ABCDEFGH")
    table.staging().show(cards[:1], EVERYONE)
    table.staging().show(cards[1:3], audience([0]))
    assert table.names("library", 0, to=0)[:4] == ["A", "B", "C", None]
    assert table.names("library", 0, to=None)[:2] == ["A", None]
    table.staging().shuffle("library", 0)
    after = table.state.ids("library", 0)
    assert list(after) == sorted(after) and not set(after) & set(cards)
    assert table.names("library", 0, to=0) == [None] * 8
    assert sorted(table.names("library", 0)) == list("ABCDEFGH") != table.names("library", 0)


def test_teammates_see_a_hand_but_not_a_sideboard():
    table = Table(3)
    table.staging().set_player(0, allies=audience([2]))
    table.add(0, "hand", "Held")
    table.add(0, "sideboard", "Spare")
    assert [table.names("hand", 0, to=seat) for seat in (1, 2)] == [[None], ["Held"]]
    assert table.names("sideboard", 0, to=2) == [None]


def test_a_zone_change_withdraws_what_was_shown_and_records_the_round():
    table = Table(2)
    cards = table.add(0, "hand", "Bear")
    table.staging().show(cards, audience([1]))
    table.staging().set_turn(round=4)
    table.play(0, Move(cards, "exile", face_down=True))
    assert table.names("exile", 0, to=1) == [None]
    assert table.piece("Bear").arrived == 4


def test_leaving_the_battlefield_clears_everything_and_lets_go_of_the_rest():
    table = Table(2)
    bear, aura = table.add(0, "battlefield", "Bear", "Aura")
    staging = table.staging()
    staging.set_status([bear], tapped=True, counters=(Counter("+1/+1"),), fixed=(1, 1), highlight=3)
    staging.set_status([aura], attached_to=bear)
    staging.set_marks([Arrow(table.state.next_id, 0, "target", aura, bear)])
    staging.emit(NotesSet((Note(1, 0, "mind this", pinned=bear),)))
    table.play(1, Move((bear,), "battlefield", player=1))
    table.play(1, Move((bear,), "graveyard"))
    assert table.piece("Bear").zone == Zone("graveyard", 0)
    assert table.piece("Bear").controller == 0
    assert table.piece("Bear").status == table.piece("Aura").status == FRESH
    assert (table.state.marks, table.state.notes[1].pinned) == ({}, 0)


def test_a_change_of_control_keeps_status_and_carries_only_the_last_controllers_attachments():
    table = Table(3)
    [bear] = table.add(0, "battlefield", "Bear", face_down=True)
    table.staging().set_status([bear], tapped=True, counters=(Counter("charge", 2),))
    attached = table.add(0, "battlefield", "Sword") + table.add(2, "battlefield", "Curse")
    table.staging().set_status(attached, attached_to=bear)
    status = table.piece("Bear").status
    table.play(1, Move((bear,), "battlefield", player=1))
    assert table.names("battlefield", 1, to=1) == ["Bear", "Sword"]
    assert table.names("battlefield", 1, to=0) == [None, "Sword"]
    assert table.names("battlefield", 2) == ["Curse"]
    assert table.piece("Bear").status == status
    assert table.piece("Curse").status.attached_to == bear


def test_tokens_vanish_off_the_battlefield_and_abilities_off_the_stack():
    table = Table(2)
    table.play(0, Move(table.add(0, "battlefield", "Elf", kind="token"), "library", "shuffle"))
    table.play(0, Move(table.add(0, "stack", "Trigger", kind="ability"), "battlefield"))
    assert (table.state.pieces, table.state.zones["stack"]) == ({}, ())


def test_cards_take_the_free_slots_of_their_rows():
    table = Table(2)
    cards = table.add(0, "hand", "Bear", "Elk", card("Forest", "Land"), card("Rock", "Artifact"))
    table.play(0, Move(cards, "battlefield"))
    assert [(it.x, it.y) for it in table.state.at("battlefield", 0)] == [
        *[(600, CREATURE_ROW), (1_500, CREATURE_ROW)],
        *[(600, LAND_ROW), (600, OTHER_ROW)],
    ]


def test_anothers_card_is_handled_only_if_it_is_known_and_not_protected():
    def refusal(zone, shown=(), face_down=False, **options):
        table = Table(2, **options)
        cards = table.add(0, zone, "Bear", face_down=face_down)
        table.staging().show(cards, audience(shown))
        return table.refusal(1, Move(cards, "exile"))

    assert refusal("graveyard", online=True) is refusal("battlefield") is None
    assert (
        refusal("hand") == refusal("library") == refusal("exile", face_down=True) == "hidden_card"
    )
    assert refusal("hand", shown=[1]) is refusal("hand", touch_anything=True) is None
    assert refusal("battlefield", online=True) == "protected"
    assert refusal("battlefield", online=True, protected_battlefield=False) is None
    assert refusal("battlefield", online=True, touch_anything=True) is None


def test_everyone_draws_from_a_shared_deck_and_discards_to_one_pile():
    shared = Format(id="pack", name="Pack", shared_deck=True)
    table = Table(2, content=Content(formats=(shared,), options=Options(format="pack")))
    table.add(0, "library", "Ace", "Two")
    table.staging().draw(1)
    assert [table.names("hand", 1, to=seat) for seat in (0, 1)] == [[None], ["Ace"]]
    table.play(1, Move(table.state.ids("hand", 1), "graveyard"))
    assert table.piece("Ace").zone == Zone("graveyard", 0)


def _changed(view, key, **fields):
    view.pieces[key] = replace(view.pieces[key], **fields)


@pytest.mark.parametrize(
    ("part", "spoil"),
    [
        ("players", lambda view: view.attendance.pop()),
        ("seats", lambda view: _changed(view, 1, controller=7)),
        ("zones", lambda view: view.zones.pop("stack")),
        ("pieces", lambda view: view.zones.update({"stack": (1,)})),
        ("knowledge", lambda view: _changed(view, 1, known=0)),
        ("piles", lambda view: _changed(view, 1, under=1)),
        ("arrows", lambda view: view.marks.update({9: Arrow(9, 0, "attack", 5)})),
        ("points", lambda view: _changed(view, 1, x=-1)),
    ],
)
def test_an_impossible_view_is_refused_with_its_fault(part, spoil):
    table = Table(2)
    table.add(0, "battlefield", "Bear")
    CARDS.check_view(view := table.view(1))
    spoil(view)
    with pytest.raises(ContentError, match=part):
        CARDS.check_view(view)
