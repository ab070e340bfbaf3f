"""Drawing from, looking into and digging through a library."""

import pytest

from engine.cardtable.actions.dig import Dig, Route
from engine.cardtable.actions.library import (
    Draw,
    ExileTop,
    Manifest,
    Mill,
    RevealTop,
    Shuffle,
    Steal,
    TookTop,
    Wheel,
)
from engine.cardtable.actions.looking import CloseLook, LookAt, Search, looked_at
from engine.cardtable.actions.moving import Move
from engine.cardtable.model.cards import Card
from engine.cardtable.model.content import Content, Format
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.filters import Filter
from engine.cardtable.model.pieces import ONLOOKERS
from tests.support.cards import Table, card

LETTERS = list("ABCDEFGHIJKL")
MIXED = [
    Card("Forest"),
    card("Giant", cost="{4}{R}", colours="R"),
    card("Éclair", "Instant", cost="{2}{U}", colours="U"),
    card("Queen", "Legendary Creature", cost="{1}{W}", colours="W"),
    card("Orb", "Artifact", cost="{1}"),
    card("Cave", "Land"),
]


def stocked(cards=LETTERS, **options):
    table = Table(**options)
    return table, table.add(0, "library", *cards)


def letters(table, zone="library", seat=0, to="host"):
    return "".join(name or "?" for name in table.names(zone, seat, to=to))


def listed(table, seat=0, wanted=None):
    return {it.card.name: it.id for it in looked_at(table.view(seat), seat, wanted)}


@pytest.mark.parametrize(
    ("command", "zone", "owner_sees", "sender_sees"),
    [
        (Draw(2, player=0), "hand", "AB", "??"),
        (Mill(2, player=0), "graveyard", "AB", "AB"),
        (Manifest(2, player=0), "battlefield", "AB", "??"),
        (ExileTop(2, player=0), "exile", "AB", "AB"),
        (ExileTop(2, "face_down", player=0), "exile", "AB", "??"),
        (ExileTop(2, "blind", player=0), "exile", "??", "??"),
        (Steal(player=0), "exile", "?", "A"),
    ],
)
def test_the_top_is_taken_on_anothers_behalf(command, zone, owner_sees, sender_sees):
    table, _ = stocked(online=True)
    table.play(1, command)
    assert (letters(table, zone, to=0), letters(table, zone, to=1)) == (owner_sees, sender_sees)
    [told] = [event for event in table.shown(1) if isinstance(event, AboutCards)]
    assert "".join(it.name or "?" for it in told.cards) == sender_sees


def test_a_short_library_gives_what_it_has():
    table, _ = stocked()
    assert table.refusal(0, Draw(0)) == "too_few"
    assert table.play(0, Draw(15))[0].short == 3
    assert table.refusal(0, Draw()) == "empty_library"
    assert table.refusal(0, Draw(player=5)) == "no_such_player"


def test_everyone_draws_from_and_looks_into_a_shared_deck():
    shared = Content(formats=(Format(id="free", name="Free", shared_deck=True),))
    table, _ = stocked(content=shared)
    table.play(1, Draw(2))
    table.play(1, LookAt(1))
    assert (letters(table, "hand", 1, to=1), list(listed(table, 1))) == ("AB", ["C"])


@pytest.mark.parametrize(("end", "part"), [("top", slice(0, 8)), ("bottom", slice(4, 12))])
def test_a_partial_shuffle_leaves_the_rest_in_place(end, part):
    table, keys = stocked()
    table.play(0, Shuffle(8, end))
    now = list(letters(table))
    assert now != LETTERS and set(table.state.ids("library", 0)[part]).isdisjoint(keys)
    now[part] = sorted(now[part])
    assert now == LETTERS


def test_a_revealed_top_goes_with_a_shuffle_unless_it_is_always_revealed():
    table, _ = stocked("ABCD")
    table.play(0, RevealTop())
    assert letters(table, to=None) == "A???"
    table.play(0, Shuffle())
    assert letters(table, to=None) == "????"
    table.play(0, RevealTop(always=True))
    for command in (Draw(), Shuffle(), Wheel(0)):
        table.play(0, command)
        assert letters(table, to=None).rstrip("?") == letters(table)[0]
    table.play(0, RevealTop(on=False))
    table.play(0, Draw())
    assert letters(table, to=None) == "???"


def test_with_the_top_revealed_everyone_sees_each_card_that_is_drawn():
    table, _ = stocked()
    table.play(0, RevealTop(always=True))
    table.play(0, Draw(3))
    drawn = next(it for it in table.match.entries[-1].events if isinstance(it, TookTop))
    assert [it.name for it in drawn.cards if it.known & ONLOOKERS] == ["A", "B", "C"]
    assert letters(table, "hand", to=None) == "???"


def test_a_wheel_draws_as_many_as_it_shuffled_in_or_a_given_number():
    table, _ = stocked()
    table.play(0, Draw(3))
    table.play(1, Wheel(player=0))
    assert len(letters(table, "hand")) == 3 and letters(table, "hand") != "ABC"
    table.play(0, Wheel(7))
    assert sorted(letters(table, "hand") + letters(table)) == LETTERS and len(letters(table)) == 5


def test_a_scry_is_in_the_state_and_cancelling_it_moves_nothing():
    table, _ = stocked()
    table.play(0, LookAt(3, "scry"))
    rejoined = table.match.view(frozenset({0}))
    assert [it.card.name for it in looked_at(rejoined, 0)] == ["A", "B", "C"]
    assert letters(table, to=1) == "?" * 12
    assert table.refusal(0, Search()) == "already_looking"
    table.play(0, CloseLook())
    assert list(letters(table)) == LETTERS and table.refusal(0, Route()) == "not_looking"


def test_looked_at_cards_are_ordered_among_top_bottom_graveyard_and_exile():
    table, keys = stocked()
    a, b, c, d, e, f, g = keys[:7]
    table.play(0, LookAt(6, "surveil"))
    assert table.refusal(0, Route(top=(g,))) == "not_looking"
    assert table.refusal(0, Route(top=(a,), exile=(a,))) == "repeated_card"
    table.play(0, Route(top=(c, a), bottom=(f, b), graveyard=(d,), exile=(e,)))
    assert (letters(table), letters(table, to=0)) == ("CAGHIJKLFB", "CA??????FB")
    assert (letters(table, "graveyard"), letters(table, "exile")) == ("D", "E")


def test_others_learn_only_how_many_scried_cards_went_where():
    def seen(first, second, third):
        table, keys = stocked()
        table.play(0, LookAt(3, "scry"))
        table.play(0, Route(top=(keys[first], keys[second]), bottom=(keys[third],)))
        return table.shown(1), table.view(1)

    assert seen(0, 1, 2) == seen(2, 1, 0)


def test_a_look_follows_cards_that_leave_and_ends_with_a_shuffle():
    table, _ = stocked()
    table.play(0, LookAt(4))
    table.play(1, Mill(player=0))
    table.play(0, Move((listed(table)["C"],), "hand"))
    assert list(listed(table)) == ["B", "D"]
    table.play(1, Shuffle(player=0))
    assert table.state.players[0].look is None
    table.play(0, LookAt(2, "bottom"))
    assert "".join(listed(table)) == letters(table)[-2:]


def test_closing_a_search_shuffles_all_but_what_was_put_on_top():
    table, _ = stocked()
    table.play(0, Search())
    for name, to in [("K", "library"), ("B", "hand"), ("F", "library"), ("K", "library")]:
        table.play(0, Move((listed(table)[name],), to))
    table.play(0, CloseLook(shuffle=True))
    assert (letters(table, to=0), letters(table, "hand")) == ("KF" + "?" * 9, "B")
    assert list(letters(table)[2:]) != sorted(letters(table)[2:])


def test_anothers_library_is_searched_openly_and_forgotten_on_closing():
    table, _ = stocked(MIXED, online=True)
    [told] = table.play(1, Search("land", player=0))
    assert (told.seat, told.player, list(listed(table, 1))) == (1, 0, ["Cave", "Forest"])
    table.play(1, Steal(listed(table, 1)["Cave"]))
    table.play(1, CloseLook())
    assert letters(table, to=1) == "?????"
    assert (letters(table, "exile", to=0), letters(table, "exile", to=1)) == ("?", "Cave")


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        (Filter(name="ECLA"), ["Éclair"]),
        (Filter(types=("Instant", "artifact")), ["Éclair", "Orb"]),
        (Filter(supertypes=("basic",), types=("forest",)), ["Forest"]),
        (Filter(colours="RW"), ["Giant", "Queen"]),
        (Filter(colours="C", nonland=True), ["Orb"]),
        (Filter(min_value=2, max_value=3), ["Éclair", "Queen"]),
    ],
)
def test_a_search_is_filtered_and_listed_by_name(wanted, names):
    table, _ = stocked(MIXED)
    table.play(0, Search())
    assert list(listed(table, wanted=wanted)) == names


@pytest.mark.parametrize(
    ("dig", "revealed", "hits"),
    [
        (Dig("discover", 3), 3, ["Éclair"]),
        (Dig("cascade", 3), 4, ["Queen"]),
        (Dig("cascade", 0), 6, []),
        (Dig("jodah", 9), 4, ["Queen"]),
        (Dig("sunbird", 4), 4, ["Éclair"]),
        (Dig("reveal_n", 2), 2, []),
        (Dig("reveal_until", 2, Filter(types=("creature",))), 4, ["Giant", "Queen"]),
        (Dig("custom", 9, Filter(nonland=True), depth=3), 3, ["Giant", "Éclair"]),
    ],
)
def test_a_dig_is_seen_by_all_then_stacks_its_hits_and_bottoms_the_rest(dig, revealed, hits):
    table, _ = stocked(MIXED)
    names = [it.name for it in MIXED]
    table.play(0, dig)
    assert table.names("library", 0, to=None) == names[:revealed] + [None] * (6 - revealed)
    table.play(0, Route())
    assert table.names("stack") == hits
    assert table.names("library", 0)[: 6 - revealed] == names[revealed:]
    assert not any(table.names("library", 0, to=0))


def test_a_repeated_dig_asks_after_each_reveal():
    table, _ = stocked(MIXED)
    assert table.refusal(0, Dig("cascade", 9, repeats=21)) == "dig_repeats"
    assert table.refusal(0, Dig("sunbird", 9, repeats=2)) == "dig_repeats"
    table.play(0, Dig("discover", 9, repeats=2))
    table.play(0, Route(hits="hand", rest="graveyard"))
    assert list(listed(table)) == ["Éclair"]
    table.play(0, Route(top=(listed(table)["Éclair"],)))
    assert table.state.players[0].look is None
    tops = [table.names(zone, 0)[0] for zone in ("hand", "graveyard", "library")]
    assert tops == ["Giant", "Forest", "Éclair"]
