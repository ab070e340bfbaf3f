"""The sparring phantom, by the lines of its rule."""

import pytest
from msgspec.structs import replace

from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.stack import Cast, Resolve
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.model.cards import Card
from engine.cardtable.model.content import Content
from engine.cardtable.model.pieces import Keyword, Status
from engine.cardtable.model.reactions import Phantom, ReactionCard
from engine.cardtable.model.state import Commander, Out
from engine.cardtable.sparring.aiming import can_hit
from engine.cardtable.sparring.odds import odds
from engine.cardtable.sparring.prompt import AnswerPhantom, SetSparring
from engine.cardtable.sparring.threat import threat
from engine.chance import Chance
from engine.undo import Undo
from tests.support.cards import Table, card, shipped

BEAR = card("Bear", cost="{1}{G}", colours="G")


def reaction(effect, cost="{1}", **keys):
    return ReactionCard(id=effect, name=effect.title(), cost=cost, effect=effect, **keys)


def sparring(*pool, round=5, level="realistic", **more):
    content = Content(reactions=pool, phantom=Phantom(powerful_lands=("Deep Well",)))
    table = Table(1, content=content, sparring=level, **more)
    table.staging().set_turn(round=round)
    return table


@pytest.fixture
def lucky(monkeypatch):
    """Every roll comes up. The draw among 68 picks the effect on arrival: `remove` at first."""
    draws = {}
    monkeypatch.setattr(Chance, "below", lambda self, limit: draws.get(limit, 0))
    return draws


def put_in_play(table, it=BEAR, source="graveyard", **how):
    table.play(0, Move(table.add(0, source, it), "battlefield", **how))
    return table.state.sparring.pending


def aimed_at(pending):
    return pending and [target.name for target in pending.targets]


@pytest.mark.parametrize(
    ("it", "expected"),
    [
        (BEAR, 8_500),
        (Card("Never Heard Of It"), 5_500),
        (card("Titan", cost="{12}"), 16_000),
        (card("Again", "Sorcery", cost="{3}", text="Take an extra turn after this one."), 14_000),
        (card("Seek", "Sorcery", cost="{3}", text="Search your library for a card."), 13_000),
        (card("Sage", "Planeswalker", cost="{3}", text="+1: Draw a card."), 14_400),
        (card("Doom", "Sorcery", cost="{3}", text="Destroy all creatures."), 12_000),
        (card("Flag", "Artifact", cost="{3}", text="Creatures you control get +1/+1."), 11_500),
        (card("Veil", "Instant", cost="{3}", text="Target creature gains hexproof."), 11_500),
        (card("Stab", "Instant", cost="{3}", text="Destroy target creature."), 11_000),
        (card("Levy", "Sorcery", cost="{3}", text="Create two 1/1 Militia tokens."), 11_000),
        (card("Dig", "Sorcery", cost="{3}", text="Return a card from your graveyard."), 11_000),
        (card("Rock", "Artifact", cost="{3}", text="{T}: Add {C}."), 7_000),
        (card("Trek", "Sorcery", cost="{3}", text="Search your library for a land card."), 7_000),
        (card("Elf", cost="{G}", text="{T}: Add {G}."), 4_900),
        (card("Druid", cost="{2}{G}", text="{T}: Add {G}."), 10_000),
        (card("All", cost="{7}", text="Take an extra turn. Draw a card."), 25_000),
        (Card("Forest"), 0),
        (card("Field", "Land"), 0),
        (card("Keep", "Legendary Land"), 15_000),
        (card("DEEP WELL", "Land"), 15_000),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_threat_follows_mana_value_and_what_a_card_is_for(it, expected):
    table = sparring()
    table.add(0, "battlefield", it)
    assert threat(table.state, table.piece(it.name)).value == expected


def test_a_commander_is_a_greater_threat_a_token_less_and_a_face_down_card_tells_nothing():
    table = sparring()
    table.staging().set_player(0, commanders=(Commander("Bear"),))
    for fields in ({}, {"kind": "token"}, {"face_down": True}):
        table.add(0, "battlefield", BEAR, **fields)
    values = [threat(table.state, it).value for it in table.state.at("battlefield", 0)]
    assert values == [14_450, 5_100, 5_500]


@pytest.mark.parametrize(
    ("asked", "chance"),
    [
        (("cast", 5, "realistic", 10_000), 720),
        (("cast", 1, "realistic", 25_000), 216),
        (("arrival", 3, "light", 10_000), 1_134),
        (("arrival", 40, "realistic", 10_000), 2_520),
        (("arrival", 5, "ruthless", 20_000), 9_000),
        (("arrival", 5, "off", 20_000), 0),
        (("pass", 2, "ruthless", 5), 0),
        (("pass", 7, "realistic", 0), 0),
        (("pass", 7, "realistic", 1), 520),
        (("pass", 7, "realistic", 2), 676),
        (("pass", 12, "realistic", 9), 910),
    ],
)
def test_chance_is_base_by_pace_by_intensity_by_weight(asked, chance):
    assert odds(*asked).chance == chance


@pytest.mark.parametrize(
    ("answer", "text", "hits"),
    [
        (reaction("remove"), "Flying, hexproof", False),
        (reaction("bounce"), "Shroud (It can't be the target of spells.)", False),
        (reaction("remove"), "Other creatures you control have flying, hexproof, and haste.", True),
        (reaction("remove", untargeted=True), "Hexproof", True),
        (reaction("counter"), "Hexproof", True),
        (reaction("counter"), "This spell can’t be countered.", False),
        (reaction("wipe"), "Shroud", True),
        (reaction("wipe"), "Indestructible", False),
        (reaction("remove"), "Indestructible", False),
        (reaction("remove", exile=True), "Indestructible", True),
        (reaction("bounce"), "Indestructible", True),
        (reaction("sacrifice"), "Hexproof, indestructible", True),
        (reaction("remove", targets=("artifact", "noncreature")), "", False),
        (reaction("remove", targets=("nonland",), min_value=2, max_value=2), "", True),
        (reaction("remove", min_value=3), "", False),
        (reaction("remove", max_value=1), "", False),
        (reaction("remove", monocoloured=True), "", False),
    ],
)
def test_a_reaction_hits_what_it_names_unless_that_is_immune(answer, text, hits):
    table = sparring()
    table.add(0, "battlefield", card("Gold", cost="{R}{G}", colours="RG", text=text))
    assert can_hit(answer, table.piece("Gold")) is hits


def test_a_countered_spell_goes_to_the_graveyard_and_the_prompt_says_why(lucky):
    table = sparring(reaction("counter"))
    table.play(0, Cast(table.add(0, "hand", BEAR)))
    pending = table.view(0).sparring.pending
    assert (pending.reasoning.provoker, pending.reasoning.odds.chance) == ("Bear", 612)
    assert (pending.card.card.front.cost, pending.phantom) == ("{1}", 1)
    table.play(0, AnswerPhantom())
    assert table.names("graveyard", 0) == ["Bear"]
    assert table.state.sparring.past == (replace(pending, answer="resolve"),)
    table.play(0, Undo())
    assert (table.state.sparring.pending, table.names("stack")) == (pending, ["Bear"])


def test_only_a_nonland_from_the_hand_or_command_zone_is_countered(lucky):
    def countered(*args):
        return bool(put_in_play(sparring(reaction("counter")), *args))

    assert countered(BEAR, "hand")
    assert countered(BEAR, "command")
    assert not countered(BEAR, "graveyard")
    assert not countered(card("Keep", "Legendary Land"), "hand")


@pytest.mark.parametrize(
    ("answer", "draw", "zone"),
    [
        (reaction("remove"), 57, "graveyard"),
        (reaction("remove", exile=True), 0, "exile"),
        (reaction("bounce"), 58, "hand"),
        (reaction("bounce"), 64, "hand"),
        (reaction("sacrifice"), 65, "graveyard"),
    ],
)
def test_a_resolved_permanent_is_removed_bounced_or_sacrificed(lucky, answer, draw, zone):
    table, lucky[68] = sparring(answer), draw
    table.play(0, Cast(table.add(0, "hand", BEAR)))
    table.play(0, Resolve())
    table.play(0, AnswerPhantom())
    assert table.names(zone, 0) == ["Bear"]


@pytest.mark.parametrize("answer", ["have_answer", "does_not_apply"])
def test_the_other_answers_leave_the_card_alone(lucky, answer):
    table = sparring(reaction("remove"))
    put_in_play(table)
    table.play(0, AnswerPhantom(answer))
    assert table.names("battlefield", 0) == ["Bear"]
    assert table.state.sparring.past[0].answer == answer
    assert table.refusal(0, AnswerPhantom()) == "no_reaction"


def test_an_immune_newcomer_turns_it_on_the_greatest_threat_that_it_can_hit(lucky):
    table = sparring(reaction("remove"))
    table.add(0, "battlefield", Card("Forest"), BEAR, card("Ogre", cost="{4}"))
    table.add(0, "battlefield", card("Wyrm", cost="{7}"), status=Status(phased_out=True))
    shielded = Status(keywords=(Keyword("hexproof"),))
    table.add(0, "battlefield", card("Giant", cost="{6}"), status=shielded)
    pending = put_in_play(table, card("Ghost", text="Shroud"))
    assert (aimed_at(pending), pending.reasoning.redirected) == (["Ogre"], True)


def test_the_player_picks_a_sacrifice_and_it_needs_a_creature(lucky):
    table, lucky[68] = sparring(reaction("sacrifice")), 67
    assert put_in_play(table, card("Rock", "Artifact")) is None
    (rats,) = table.add(0, "battlefield", "Rat", kind="token", count=3)
    put_in_play(table)
    assert table.refusal(0, AnswerPhantom()) == "choose_sacrifice"
    assert table.refusal(0, AnswerPhantom(sacrifice=table.piece("Rock").id)) == "choose_sacrifice"
    table.play(0, AnswerPhantom(sacrifice=rats))
    assert (table.piece("Rat").count, table.names("graveyard", 0)) == (2, [])


def test_a_wipe_is_paid_for_in_the_incoming_round_and_spares_the_indestructible(lucky):
    table = sparring(reaction("wipe", "{4}", targets=("creature",)), round=2)
    table.add(0, "battlefield", BEAR, card("Golem", text="Indestructible"), Card("Forest"))
    table.play(0, PassTurn())
    assert table.state.sparring.pending is None
    table.play(0, PassTurn())
    assert table.state.sparring.pending.reasoning.creatures == 2
    table.play(0, AnswerPhantom())
    assert table.names("battlefield", 0) == ["Golem", "Forest"]


def test_its_mana_is_the_round_unless_the_card_is_free(lucky):
    assert not put_in_play(sparring(reaction("remove", "{5}{B}")))
    assert put_in_play(sparring(reaction("remove", "{4}{B}")))
    assert put_in_play(sparring(reaction("remove", "{9}", free=True)))


@pytest.mark.parametrize(("level", "most"), [("off", 0), ("light", 1), ("ruthless", 3)])
def test_reactions_in_a_round_are_limited_by_an_intensity_that_can_change(lucky, level, most):
    table = sparring(reaction("remove"))
    table.play(0, SetSparring(level))
    for _ in range(2):
        for _ in range(5):
            if put_in_play(table):
                table.play(0, AnswerPhantom())
        table.play(0, PassTurn())
    assert [it.round for it in table.state.sparring.past] == [5] * most + [6] * most


def test_nothing_is_rolled_while_a_reaction_is_pending_and_its_target_may_leave(lucky):
    table = sparring(reaction("remove"), level="ruthless")
    first = put_in_play(table)
    assert put_in_play(table, card("Ogre")) == first
    table.play(0, Move((table.piece("Bear").id,), "hand"))
    table.play(0, AnswerPhantom())
    assert table.names("graveyard", 0) == []


def test_a_face_down_card_is_not_named(lucky):
    pending = put_in_play(sparring(reaction("remove")), face_down=True)
    assert (aimed_at(pending), pending.reasoning.provoker) == ([""], "")


def test_only_a_phantom_that_is_still_in_reacts_and_only_to_a_solo_player(lucky):
    table = sparring(reaction("remove"), phantoms=2)
    table.staging().set_player(1, out=Out("life", 1, 1))
    assert put_in_play(table).phantom == 2
    duel = Table(2, content=Content(reactions=(reaction("remove"),)), sparring="ruthless")
    assert put_in_play(duel) is None
    assert duel.refusal(0, SetSparring("light")) == "solo_only"


def test_a_seed_gives_the_same_reactions_everywhere():
    tables = [sparring(*shipped().reactions, seed=seed) for seed in range(12)]
    names = [(it := put_in_play(table)) and it.card.id for table in tables]
    assert {seed: name for seed, name in enumerate(names) if name} == {
        5: "struck_from_the_rolls",
        6: "stray_ember",
        8: "powder_keg_surprise",
    }
