"""Typed commands: what people write, and what the terminal says back."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.chance import seed_from_number
from engine.estates import commands as cmd
from engine.games import GAMES
from engine.match import Match
from game.cli.dialects import DIALECTS
from game.cli.lines import Rejected
from game.cli.play import typed
from game.store.mods.library import load_content
from net.table import news, requests
from net.table.lobby import Lobby, Occupant, Settings
from net.table.mirror import Mirror

RULES, CONTENT = GAMES["estates"], load_content("estates")
NAMES = ["Ada", "Bo Peep", "Bob"]
KEYS = [bytes([seat]) * 32 for seat in range(3)]


def opened(seed=1):
    match = Match(RULES, CONTENT, 3, seed_from_number(seed))
    match.start(0)
    return match


def seated(match, seat=0):
    lobby = Lobby(
        id=bytes(16),
        code="GOLUR",
        game="estates",
        host=KEYS[0],
        settings=Settings(changes={"rent_boost": 5}),
        seats=tuple(Occupant(name=name, key=key) for name, key in zip(NAMES, KEYS, strict=True)),
        rules=tuple(RULES.settings(CONTENT)),
        stage="playing",
    )
    mirror = Mirror()
    mirror.fold(news.Entered(KEYS[seat], None, None))
    mirror.fold(news.LobbyChanged(lobby))
    mirror.fold(news.Snapshot(1, match.seq, 1, match.view(frozenset({seat}))))
    return mirror


def test_every_game_has_a_dialect_whose_words_are_its_own():
    assert DIALECTS.keys() == GAMES.keys()
    assert not any(dialect.verbs.keys() & typed.VERBS.keys() for dialect in DIALECTS.values())


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("  MOVE   3 ", cmd.Move(3)),
        ("bid $1,200", cmd.Bid(1200)),
        ("pass", cmd.Bid(0)),
        ("roll", cmd.Roll()),
        ("fine", cmd.PayFine()),
        ("build rope_walk", cmd.Build("rope_walk")),
        ("sell Rope  WALK", cmd.Sell("rope_walk")),
        ("mortgage tann", cmd.Mortgage("tannery_row")),
        ("redeem 2", cmd.Redeem("rope_walk")),
        ("take", cmd.TakeOver("start")),
        ("route 4, 3 2", cmd.Route((4, 3, 2))),
        ("offer bob 1,000, rope for eel", cmd.Offer(2, 1000, ("rope_walk",), 0, ("eel_quay",))),
        ("offer peep nothing for #1 + 50", cmd.Offer(1, 0, (), 50, ("tannery_row",))),
        ("offer 2 20,eel for", cmd.Offer(1, 20, ("eel_quay",))),
        ("resign now", cmd.Resign()),
    ],
)
def test_commands_are_read_as_people_write_them(line, command):
    request = typed.interpret(line, seated(opened()))
    assert (request.seat, request.command) == (0, command)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("biuld 2", "Did you mean build"),
        ("move three", "whole number"),
        ("bid " + "9" * 5000, "whole number"),
        ("build atlantis", "No tile is called 'atlantis'"),
        ("offer b 5 for 6", "Bo Peep, Bob"),
        ("offer bob 5", "Write it like this"),
        ("accept", "number"),
        ("set go_salary=-1", "from 0 to"),
        ("mods nowhere", "no such mod"),
    ],
)
def test_a_mistake_is_explained(line, cause):
    with pytest.raises(Rejected, match=cause):
        typed.interpret(line, seated(opened()))


def test_resigning_asks_first():
    assert "resign now" in typed.interpret("resign", seated(opened()))[0]


def test_setting_one_rule_keeps_those_set_before():
    request = typed.interpret("set go_salary 5 seats=3", seated(opened()))
    assert request == requests.Configure(seats=3, changes={"rent_boost": 5, "go_salary": 5})


@settings(max_examples=200)
@given(
    st.sampled_from([*typed.VERBS, *DIALECTS["estates"].verbs]),
    st.text(max_size=12) | st.text("0123456789²$#,+= for", max_size=12),
)
def test_whatever_is_typed_gets_a_request_an_answer_or_a_reason(word, rest):
    try:
        answer = typed.interpret(f"{word} {rest}", seated(opened()))
    except Rejected as rejected:
        answer = [str(rejected)]
    assert isinstance(answer, requests.Request) or all(isinstance(line, str) for line in answer)


@pytest.mark.parametrize("level", ["normal", "random"])
def test_all_that_a_bot_plays_can_be_typed_and_every_sheet_can_be_shown(level):
    match, random, dialect = opened(seed=2), Random(2), DIALECTS["estates"]
    for step in range(400):
        if not (waiting := RULES.waiting(match.state)):
            break
        seat = next((offer.to for offer in match.state.offers), waiting[0])
        mirror = seated(match, seat)
        command = typed.suggestion(mirror, level, random) or RULES.fallback(match.state, seat)
        line = dialect.spell(typed.scene(mirror), command)
        assert typed.interpret(line, mirror).command == command
        assert dialect.prompt(typed.scene(mirror))
        sheets = ["board", "players", "offers", "market", "options", "who", "rules", "help"]
        assert typed.interpret(sheets[step % len(sheets)], mirror)
        match.play(seat, command)
    assert match.seq > 100
