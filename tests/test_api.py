"""The offered Python names do what docs/api.md says."""

import dataclasses
import inspect
import json
import re
from pathlib import Path

import pytest

import parlour
from engine.match import digest
from engine.rules import SPECTATOR
from game.cli import main
from game.store.games import journal_file
from game.store.games.history import History
from net.table import requests
from tests.support.recordings import recorded
from tests.support.table import Table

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
    assert "amount" in refused.value.message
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
        ({"decks": ["mine"]}, parlour.DeckError, "deck"),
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


def test_a_mod_that_is_not_installed_is_played_by_its_path(tmp_path):
    assert main(["mod", "new", str(tmp_path / "town")]) == 0
    mod = parlour.load_mod(tmp_path / "town")
    assert len(parlour.Game(mod.game, 2, mods=[mod.path]).content()["tiles"]) == 16


def test_a_recording_of_cards_keeps_a_hand_from_a_spectator():
    recording = parlour.read_recording(SAMPLES / "recording-cards-1.parlour")
    assert (recording.game, recording.damage) == ("cards", None)
    assert recording.steps[1].command["type"]
    hands = (recording.view(1, seat)["players"][0]["hand"] for seat in (0, None))
    assert [hand[0]["name"] is None for hand in hands] == [False, True]


def offered(name, value):
    """A line for each thing that a program may write, with the names of its arguments."""

    def call(function):
        arguments = inspect.signature(function).parameters.values()
        bare = [it.replace(annotation=it.empty) for it in arguments if it.name != "self"]
        return str(inspect.Signature(bare))

    if inspect.isfunction(value):
        yield name + call(value)
    elif dataclasses.is_dataclass(value) or hasattr(value, "__struct_fields__"):
        yield f"{name}: {' '.join(inspect.signature(value).parameters)}"
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield f"{name}: {'ValueError' if issubclass(value, ValueError) else 'Exception'}"
    elif inspect.isclass(value):
        yield name + (call(value) if value is parlour.Game else "")
        for part, member in vars(value).items():
            if not part.startswith("_"):
                yield f"{name}.{part}" + (call(member) if inspect.isfunction(member) else "")
    else:
        yield name


def test_all_that_the_first_release_offered_is_still_offered():
    now = [line for name in parlour.__all__ for line in offered(name, getattr(parlour, name))]
    game = parlour.Game("estates", 2)
    recording = parlour.read_recording(SAMPLES / "recording-1.parlour")
    for made in (game, game.seats[0], recording, parlour.Refusal("", "")):
        now += [f"{type(made).__name__}.{part}" for part in vars(made) if part[0] != "_"]
    promised = (Path(__file__).parent / "offered.txt").read_text("utf-8").splitlines()
    assert sorted(now) == promised, "add a line for what is new; change and remove none"


def test_a_bot_can_learn_the_board_that_events_and_commands_refer_to():
    game = parlour.Game("estates", 2, rules={"go_salary": 7}, seed=1, first=0)
    content = game.seats[1].content()
    assert content == game.content() == json.loads(json.dumps(content))
    assert content["rules"]["go_salary"] == 7
    owned = {it["tile"] for it in game.state()["estates"]}
    assert owned and owned < {tile["id"] for tile in content["tiles"] if "rents" in tile}
    assert isinstance(parlour.Game("cards", 2).content()["rules"]["format"], str)


def saved(person, folder):
    path = folder / "journals" / f"{person.name}.journal"
    path.parent.mkdir(parents=True, exist_ok=True)
    label = journal_file.Label(stage="playing", game="estates", table=person.key)
    path.write_bytes(journal_file.encode(journal_file.Contents(person.shelf, label)))
    return path


def test_an_unfinished_game_against_bots_is_read_as_far_as_it_is_whole(home, capsys):
    table = Table(bots=("normal",))
    table.start()
    table.network.run(5)
    path = saved(table.host, home)
    assert parlour.unfinished_games() == [path]
    recording = parlour.read_recording(path)
    assert (recording.result, recording.damage, recording.is_whole) == (None, None, True)
    seen = table.host.mirror
    assert recording.view(len(recording.steps), 0) == seen.rules.describe(seen.view)
    assert main(["replay", str(path), "--verify"]) == 0
    assert capsys.readouterr().out.strip() == digest(seen.rules.view(seen.view, SPECTATOR))
    path.write_bytes(path.read_bytes() + b"torn")
    assert "damaged after entry" in parlour.read_recording(path).damage


def test_an_unfinished_game_with_other_devices_stays_secret_even_from_its_host(home):
    table = Table()
    guest = table.join("Gil")
    table.start()
    assert table.host.shelf.get("key")
    for person in (table.host, guest):
        with pytest.raises(parlour.RecordingError, match="still secret"):
            parlour.read_recording(saved(person, home))
    guest.ask(requests.Leave())
    table.network.run(40)
    with pytest.raises(parlour.RecordingError, match="still secret"):
        parlour.read_recording(saved(table.host, home))
