"""The Card Table, typed and refereed."""

import json
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cardtable.catalogue import HANDLERS
from engine.cardtable.flow.mulligan import Keep
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Face, printed_card
from engine.plain import plain
from engine.rules import Refusal
from engine.undo import UNDO_COMMANDS
from game.cli.commands.referee import Referee
from game.cli.dialects import DIALECTS
from game.cli.lines import Rejected
from game.cli.play import typed
from game.cli.play.text_front import TextFront
from game.store.mods.library import load_content
from net.table import news, requests
from net.table.lobby import Lobby, Occupant, Settings
from net.table.mirror import Mirror
from tests.support.cards import Table, card, changes
from tests.support.cards_play import attempts, entrants
from tools import card_reference

DIALECT, CONTENT = DIALECTS["cards"], load_content("cards")
KEYS = [bytes([seat]) * 32 for seat in range(2)]
SHEETS = [*(it for it in DIALECT.topics["sheets"] if it != "card"), "help", "help all", "notify"]


def seated(table, seat=0):
    seats = tuple(Occupant(name=n, key=key) for n, key in zip(["Ada", "Bo"], KEYS, strict=True))
    lobby = Lobby(
        id=bytes(16),
        code="GOLUR",
        game="cards",
        host=KEYS[0],
        settings=Settings(),
        seats=seats,
        stage="playing",
    )
    mirror = Mirror()
    mirror.fold(news.Entered(KEYS[seat], None, None))
    mirror.fold(news.LobbyChanged(lobby))
    mirror.fold(news.Snapshot(1, table.match.seq, 1, table.match.view(frozenset({seat}))))
    return mirror


def laid():
    """Ids: 1, 2 Forest; 3 Bear; 4 Ulm; 5 Path; 6 Ebb; 7 Bear in hand; 8, 9 Bo's."""
    table = Table(2)
    forest = card("Forest", "Basic Land")
    table.add(0, "battlefield", forest, forest, "Bear", "Ulm, Élder Sage")
    split = printed_card(
        Face("Ebb", type_line="Instant"), Face("Surge", type_line="Sorcery"), layout="split"
    )
    table.add(0, "hand", card("Path to Exile", "Instant"), split, "Bear")
    table.add(1, "battlefield", "Bear Cub")
    table.add(1, "hand", "Hidden Thing")
    return table


LINES = {
    "play bear tapped": ("move", {"cards": [7], "to": "battlefield", "tapped": True}),
    "play path": ("cast", {"cards": [5]}),
    "cast surge": ("cast", {"cards": [6], "face": 1}),
    "move path to exile to graveyard": ("move", {"cards": [5], "to": "graveyard"}),
    "move bear to 3": ("move", {"cards": [3], "to": "library", "position": 2}),
    "bury bear cub": ("move", {"cards": [8], "to": "graveyard"}),
    "TAP 2 forests, ulm, elder sage, #3": ("tap", {"cards": [1, 2, 4, 3]}),
    "tap lands": ("tap", {"cards": [1, 2]}),
    "tap forest, forest": ("tap", {"cards": [1, 2]}),
    "untap": ("untap_all", {}),
    "activate ulm": ("activate", {"cards": [4]}),
    "resolve": ("resolve", {}),
    "counter -2 lore on bear": ("add_counters", {"cards": [3], "name": "lore", "amount": -2}),
    "counter set 4 on bear eot": ("set_counters", {"name": "+1/+1", "count": 4, "temporary": True}),
    "counter times 3 on bear": ("multiply_counters", {"factor": 3}),
    "counter lasting on bear": ("make_counters_temporary", {"temporary": False}),
    "keyword remove flying on bear": ("set_keyword", {"name": "flying", "on": False}),
    "pump +2/-1 bear eot": ("modify_stats", {"power": 2, "toughness": -1, "temporary": True}),
    "pump fix 0/1 bear": ("fix_stats", {"stats": [0, 1]}),
    "pump reset bear": ("reset_stats", {}),
    "transform bear": ("transform", {}),
    "turn bear": ("turn_face_down", {"on": True}),
    "phase bear": ("phase_out", {}),
    "freeze bear": ("stay_tapped", {}),
    "label My Pet on bear colour=3": ("add_label", {"text": "My Pet", "colour": 3}),
    "label remove on bear": ("remove_label", {"text": None}),
    "highlight bear off": ("highlight", {"colour": None}),
    "attach ulm to cub": ("attach", {"cards": [4], "to": 8}),
    "detach ulm": ("detach", {}),
    "tuck cub under ulm": ("exile_under", {"cards": [8], "to": 4}),
    "untuck 8": ("ungroup", {}),
    "give bear to bo": ("give_control", {"player": 1}),
    "take cub eot": ("take_control", {"temporary": True}),
    "show path @bo": ("show", {"to": [1]}),
    "hide path": ("stop_showing", {}),
    "pile lands": ("pile", {}),
    "pile bear size=9": ("resize_pile", {"count": 9}),
    "unpile bear count=2 together": ("unpile", {"count": 2, "together": True}),
    "draw 2 @bo": ("draw", {"count": 2, "player": 1}),
    "mill 3": ("mill", {"count": 3}),
    "manifest": ("manifest", {"count": 1}),
    "exiletop 2 blind": ("exile_top", {"count": 2, "how": "blind"}),
    "shuffle bottom 4": ("shuffle", {"count": 4, "end": "bottom"}),
    "look 2 bottom @2": ("look", {"count": 2, "how": "bottom", "player": 1}),
    "search land": ("search", {"how": "land"}),
    "dig cascade 4 repeat=2": ("dig", {"preset": "cascade", "number": 4, "repeats": 2}),
    "route 1 to top; 2 3 to bottom rest=hand": ("route", {"bottom": [2, 3], "rest": "hand"}),
    "done shuffle": ("close_look", {"shuffle": True}),
    "top always": ("reveal_top", {"on": True, "always": True}),
    "steal @bo": ("steal", {"player": 1}),
    "wheel 7": ("wheel", {"count": 7}),
    "token 2 green 3/3 beast": ("create_tokens", {"token": "green 3/3 beast", "count": 2}),
    "copy bear count=3": ("copy", {"count": 3}),
    "attack creatures": ("draw_arrows", {"cards": [3, 4], "kind": "attack", "player": 1}),
    "target bear at cub": ("draw_arrows", {"kind": "target", "card": 8}),
    "clear all": ("clear_arrows", {"everyone": True}),
    "marker at=10,20": ("place_marker", {"x": 10, "y": 20}),
    "marker 4 at=1,2": ("move_marker", {"marker": 4}),
    "marker remove 4": ("remove_marker", {"marker": 4}),
    "roll 2d20": ("roll_dice", {"sides": 20, "count": 2}),
    "flip streak thumbs=1": ("flip_coins", {"count": None, "thumbs": 1}),
    "tidy": ("organise", {}),
    "random graveyard to exile": ("take_random", {"zone": "graveyard", "to": "exile"}),
    "empty exile to library": ("empty_zone", {"zone": "exile", "to": "shuffle"}),
    "hit 3": ("change_life", {"change": -3, "player": 1}),
    "life -1 opponents": ("change_life", {"change": -1, "scope": "opponents"}),
    "life 12 bo": ("set_life", {"life": 12, "player": 1}),
    "drain 2": ("drain", {"amount": 2}),
    "credit bear @bo": ("credit", {"card": 3, "player": 1}),
    "poison 2 @bo": ("change_poison", {"change": 2, "player": 1}),
    "damage 5": ("commander_damage", {"player": 1, "owner": 0, "change": 5}),
    "tax casts=2": ("set_casts", {"casts": 2}),
    "tax waive": ("waive_tax", {"waived": True}),
    "track energy -2": ("change_tracker", {"name": "energy", "change": -2}),
    "become monarch": ("set_title", {"title": "monarch"}),
    "daytime night": ("set_daytime", {"daytime": "night"}),
    "choose 7": ("choose_secretly", {"number": 7}),
    "unseal": ("reveal_choices", {}),
    "discard creatures": ("discard", {"cards": [7]}),
    "discard random 2 @bo": ("discard_at_random", {"count": 2, "player": 1}),
    "discard all": ("discard_hand", {}),
    "sort type": ("sort_hand", {"by": "type"}),
    "sort bear": ("arrange_hand", {"order": [7, 5, 6]}),
    "reveal to @bo": ("reveal_hand", {"player": None, "to": [1]}),
    "peek bo": ("inspect_hand", {"player": 1}),
    "conceal": ("conceal_hand", {"player": 0}),
    "notify good luck": ("notify", {"notice": "good_luck"}),
    "status wait": ("set_badge", {"badge": "wait"}),
    "note Pay 2 pin=bear": ("write_note", {"text": "Pay 2", "pinned": 3}),
    "note remove 1": ("remove_note", {"note": 1}),
    "keephand bear": ("keep", {"bottom": [7]}),
    "extra 2": ("queue_turns", {"count": 2}),
    "extra off": ("cancel_turns", {}),
    "abandon 1": ("abandon_schemes", {}),
    "sparring light": ("set_sparring", {"intensity": "light"}),
    "allow bear": ("answer_phantom", {"answer": "resolve", "sacrifice": 3}),
    "out bo": ("eliminate", {"player": 1}),
    "finish @bo combo Well played": (
        "end_game",
        {"winners": [1], "method": "combo", "note": "Well played"},
    ),
    "restart now @bo": ("restart", {"first": 1}),
    "no": ("answer_undo", {"agree": False}),
}
BARE = {
    "mulligan": "mulligan", "pass": "pass_turn", "undo": "undo", "redo": "redo",
    "skip": "skip_turn",
    "pause": "pause", "scheme": "start_scheme", "planeswalk": "planeswalk", "stay": "still_in",
    "planar": "roll_planar_die", "concede now": "concede", "confirm": "confirm_ending",
    "sided": "ready_for_next", "next": "next_game", "endmatch": "end_match",
}  # fmt: skip
LINES |= {line: (tag, {}) for line, tag in BARE.items()}


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_its_command(line):
    tag, fields = LINES[line]
    command = typed.interpret(line, seated(laid())).command
    assert command.__struct_config__.tag == tag
    assert {key: plain(getattr(command, key)) for key in fields} == fields


def test_every_command_of_a_player_or_a_host_has_a_verb():
    kinds = [it for it, handler in HANDLERS.items() if handler.sender != "table"]
    tags = {it.__struct_config__.tag for it in (*kinds, *UNDO_COMMANDS)}
    assert tags - {tag for tag, _fields in LINES.values()} == {"sideboard"}  # It is played below.


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tap", "write: CARDS"),
        ("tap 99", "number 99"),
        ("tap 3 forest", "too few"),
        ("tap e", "could be any of"),
        ("card hidden thing", "No card that fits"),
        ("draw two", r"write: \[N\]"),
        ("pass now", "Nothing follows"),
        ("highlight bear colour=99", "out of range"),
        ("move bear to attic", "write: CARDS to"),
        ("draw @nobody", "No player"),
    ],
)
def test_a_mistake_is_named(line, cause):
    with pytest.raises(Rejected, match=cause):
        typed.interpret(line, seated(laid()))


WORDS = st.sampled_from(sorted({word for line in LINES for word in line.split()} | {",", ";", "@"}))


@settings(max_examples=400)
@given(st.sampled_from(list(DIALECT.verbs)), st.lists(WORDS | st.text(max_size=4), max_size=5))
def test_whatever_is_typed_gets_a_request_an_answer_or_a_reason(word, rest):
    try:
        answer = typed.interpret(" ".join([word, *rest]), seated(laid()))
    except Rejected as rejected:
        answer = [str(rejected)]
    assert isinstance(answer, requests.Play) or all(isinstance(line, str) for line in answer)


def test_keep_keeps_a_hand_until_play_begins_and_only_then_leaves_the_table():
    table = Table.dealt(2, content=CONTENT)
    assert typed.interpret("keep", seated(table)).command == Keep()
    table.play(0, Keep())
    assert isinstance(typed.interpret("keep", seated(table)), requests.Play)
    table.play(1, Keep())
    assert typed.interpret("keep", seated(table)) == requests.Leave(keep=True)


def test_a_search_says_how_to_take_a_card_to_whoever_routes_one():
    table = laid()
    table.add(0, "library", "Bear")
    table.play(0, typed.interpret("search", seated(table)).command)
    with pytest.raises(Rejected, match="move CARD to hand"):
        typed.interpret("route bear to hand", seated(table))


def test_a_fallen_commander_is_shown_the_way_home_and_then_its_tax(capsys):
    content = load_content("cards", changes=changes(format="commander"))
    table = Table.dealt(2, content=content)
    table.play(1, Keep())
    front = TextFront(seated(table), attended=True)

    def enter(line):
        if request := front.read(line):
            entry = table.match.play(0, request.command)
            front.show(news.Update(entry.seq, 1, tuple(table.shown(0))))
        return capsys.readouterr().out

    for line in ("keep", "cast commander", "resolve"):
        enter(line)
    advice = enter("bury commander").partition("Type ")[2].partition(" to return")[0]
    assert "graveyard → command zone" in enter(advice)
    assert "casts: 1, tax: 2" in enter("command")


def test_the_log_numbers_its_lines_for_an_undo_to_there(capsys):
    table = laid()
    front = TextFront(seated(table), attended=True)

    def enter(line):
        if request := front.read(line):
            entry = table.match.play(0, request.command)
            front.show(news.Update(entry.seq, 1, tuple(table.shown(0))))
        return capsys.readouterr().out

    for line in ("tap bear", "life -3", "bury ulm"):
        enter(line)
    assert enter("log 2").splitlines() == [
        "  3  Ada lost 3 life, and has 17.",
        "  4  Ada moved Ulm, Élder Sage: battlefield → graveyard.",
    ]
    enter("undo to 3")
    assert (table.state.players[0].life, table.names("graveyard", 0)) == (20, [])
    assert enter("log") == "  2  Ada tapped Bear.\n"


def test_a_private_note_is_kept_on_the_device_and_never_sent():
    table = laid()

    def enter(line, seat=0):
        return [it.split() for it in typed.interpret(f"private {line}", seated(table, seat))]

    enter("Bluff pin=bear")
    assert enter("Soon eot") == [["1", "Bluff", "with", "#3"], ["2", "Soon"]]
    assert enter("", seat=1) == [["-"]]
    table.play(0, PassTurn())
    assert enter("Fold edit=1") == [["1", "Fold", "with", "#3"]]
    for line, cause in [("remove 2", "no longer there"), ("x" * 201, "1 to 200")]:
        with pytest.raises(Rejected, match=cause):
            enter(line)
    assert enter("remove 1") == [["-"]]


def test_the_commander_is_cast_by_that_word():
    table = Table.dealt(2, entrants=entrants(2, Random(1)), content=CONTENT, format="commander")
    cast = typed.interpret("cast commander", seated(table)).command
    assert cast.cards == table.state.ids("command", 0)


def test_a_match_is_played_on_by_typing():
    table = Table.dealt(2, content=CONTENT, best_of=3)

    def enter(seat, line):
        command = typed.interpret(line, seated(table, seat)).command
        table.play(None if CARDS.is_hosts(command) else seat, command)

    for seat, line in [(0, "keep"), (1, "keep"), (1, "concede now"), (0, "confirm")]:
        enter(seat, line)
    assert typed.interpret("score", seated(table)) == [
        "The game goes to Ada: concession.",
        "  1.  Ada",
        "  2.  Bo   out in round 1: concession",
        "Turns: 1. Rounds: 1.",
        "Match score: Ada 1, Bo 0.",
    ]
    deck = table.state.decks[1]
    going, coming = (deck.section(it)[0].card.name for it in ("main", "sideboard"))
    enter(1, f"side {going} for {coming}")
    assert going in [it.card.name for it in table.state.decks[1].section("sideboard")]
    enter(1, "ready")
    enter(0, "next")
    assert (table.state.series.game, table.state.turn.first) == (2, 1)


def test_in_random_play_every_command_can_be_spelt_and_every_sheet_shown():
    table = Table.dealt(2, entrants=entrants(2, Random(4)), content=CONTENT, best_of=5)
    for step, (seat, command) in enumerate(attempts(table.match, 4, 500)):
        mirror = seated(table, seat or 0)
        scene = typed.scene(mirror)
        assert typed.interpret(SHEETS[step % len(SHEETS)], mirror)
        assert DIALECT.prompt(scene)
        try:
            table.match.play(seat, command)
        except Refusal:
            continue
        assert typed.interpret(DIALECT.spell(scene, command), mirror).command == command


def test_the_referee_plays_a_game_to_its_end_by_its_own_suggestions():
    match = Table.dealt(2, content=CONTENT).match
    referee = Referee(match)
    while not CARDS.result(match.state):
        for seat in (None, 0, 1):
            if command := referee.answer(json.dumps({"seat": seat, "suggest": "normal"}))[
                "command"
            ]:
                assert "events" in referee.answer(json.dumps({"seat": seat, "command": command}))
                break
        else:
            pytest.fail("nobody has a move")
    assert len(CARDS.result(match.state).winners) == 1


def referee(*flags, lines=()):
    command = [sys.executable, "-m", "game", "referee", "cards", "--players", "2", *map(str, flags)]
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def test_the_referee_deals_a_deck_hides_it_in_views_and_refuses_bad_lines(tmp_path):
    (deck := tmp_path / "deck.txt").write_text("60 Forest\n")
    lines = [
        '{"seat":1,"view":true}',
        "{",
        '{"seat":0,"command":{"type":"tap","cards":"x"}}',
        '{"seat":0,"command":{"type":"pass_turn"}}',
    ]
    opening, view, *refused = map(
        json.loads, referee("--deck", deck, lines=lines).stdout.splitlines()
    )
    assert {it["name"] for it in opening["state"]["players"][0]["hand"]} == {"Forest"}
    assert {it["name"] for it in view["view"]["players"][0]["hand"]} == {None}
    assert [it["refused"] for it in refused] == ["malformed", "malformed", "still_choosing_hands"]
    deck.write_text("6 Forest\n")
    short = referee("--deck", deck)
    assert (short.returncode, "needs 60 cards, and has 6" in short.stderr) == (1, True)


def test_the_reference_is_what_the_code_has():
    page = card_reference.PAGE.read_text("utf-8")
    assert card_reference.rewritten(page) == page, "run python -m tools.card_reference"
    section = page.partition("### State")[2].partition("### Events")[0]
    assert [key for key in CARDS.describe(laid().state) if f"`{key}`" not in section] == []
