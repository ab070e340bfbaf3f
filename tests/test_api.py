"""The offered Python names do what docs/api.md says."""

import json
import re
from pathlib import Path

import pytest

import parlour
from game.store.games.history import History
from tests.support.recordings import recorded

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
SAMPLES = Path(__file__).parent / "samples"
EXAMPLES = re.findall(r"## ([^\n]*)\n.*?```python\n(.*?)```\s*```text\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(("title", "code", "printed"), EXAMPLES, ids=[it[0] for it in EXAMPLES])
def test_an_example_prints_what_the_page_shows(title, code, printed, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    History().add(recorded()[1])
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_every_example_is_run_and_every_offered_name_is_on_the_page():
    assert len(EXAMPLES) == PAGE.count("```python")
    assert [name for name in parlour.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


@pytest.mark.parametrize("name", parlour.GAMES)
def test_a_seed_gives_one_game_whose_legal_commands_are_accepted_as_json(name):
    def played():
        game = parlour.Game(name, 2, seed=3)
        game.play_out(["normal", "random"], limit=40)
        return game

    game = played()
    assert json.loads(json.dumps(game.state())) == played().state()
    seat = game.seats[game.waiting[0]]
    assert game.play(seat.number, json.loads(json.dumps(seat.legal()[0])))


def test_a_command_that_is_not_understood_is_refused_and_changes_nothing():
    game = parlour.Game("estates", 2, seed=1)
    before = game.state()
    with pytest.raises(parlour.Refusal, match="malformed") as refused:
        game.play(0, {"type": "bid", "amount": "much"})
    assert "amount" in refused.value.__notes__[0]
    assert game.state() == before


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"game": "chess"}, ValueError, "the games are estates, cards"),
        ({"players": 99}, ValueError, "not 99"),
        ({"first": 2}, ValueError, "from 0 to 1, not 2"),
        ({"mods": "dice"}, TypeError, "mods is a list"),
        ({"mods": ["dise"]}, parlour.ContentError, "no such mod"),
        ({"rules": {"startin_tiles": 1}}, parlour.ContentError, "starting_tiles"),
        ({"rules": {"turn_seconds": 5}}, parlour.ContentError, "clocks"),
        ({"decks": ["mine"]}, parlour.DeckError, "not played with decks"),
        ({"game": "cards", "decks": [Path("absent.txt")]}, parlour.DeckError, "absent.txt"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        parlour.Game(**{"game": "estates", "players": 2} | arguments)


@pytest.mark.parametrize("ref", ["base", "card-table"])
def test_the_rules_of_a_mod_can_be_given_back_to_a_game(ref):
    mod = parlour.load_mod(ref)
    changed = parlour.Game(mod.game, 2, rules=mod.rules, seed=1)
    assert changed.state() == parlour.Game(mod.game, 2, seed=1).state()


def test_a_recording_of_cards_keeps_a_hand_from_a_spectator():
    recording = parlour.read_recording(SAMPLES / "recording-cards-1.parlour")
    assert (recording.game, recording.damage) == ("cards", None)
    assert recording.steps[1].command["type"]
    hands = (recording.view(1, seat)["players"][0]["hand"] for seat in (0, None))
    assert [hand[0]["name"] is None for hand in hands] == [False, True]
