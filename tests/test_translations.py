"""The translation tool."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from game import i18n
from tools.translations.__main__ import main
from tools.translations.messages import Message, extract

SOURCE = """
print(f"{_('{name} wins', name=name)}!", ngettext("{n} card", "{n} cards", 2), _(variable))
TABLE = {"trade": pgettext("verb", "Trade"), "share": N_('100% "sure"')}
"""
SPANISH = {
    "{name} wins": "¡Gana {name}!",
    "{n} card | {n} cards": ["Una carta", "{n} de cartas", "{n} cartas"],
    "[verb] Trade": "Cambiar",
    '100% "sure"': '100 % "seguro"',
}


@pytest.fixture
def root(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "screen.py").write_text(SOURCE)
    yield tmp_path
    i18n.set_language("en")


def add(root, translations, name="new.json", encoding="utf-8"):
    (root / name).write_text(json.dumps(translations, ensure_ascii=False), encoding)
    return main(["add", "es", str(root / name)], root)


def missing(root, capsys, *paths):
    capsys.readouterr()
    assert main(["missing", "es", *map(str, paths)], root) == 0
    return json.loads(capsys.readouterr().out)


def test_each_shipped_language_has_every_message(capsys):
    assert main(["check", "es", "fr"]) == 0, capsys.readouterr().err


def test_messages_come_from_code_tables_and_mods():
    found = set(extract())
    wanted = ["Settings", "That seat is taken.", "It is not your turn.", "Tannery Row"]
    assert found >= {Message(text) for text in wanted}
    assert Message("seat_taken") not in found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_added_is_what_the_game_says(root, capsys, encoding):
    assert missing(root, capsys).keys() == SPANISH.keys()
    assert add(root, SPANISH, encoding=encoding) == 0
    assert missing(root, capsys) == {}
    assert main(["check"], root) == 0
    i18n.set_language("es", root / "assets" / "locale")
    assert i18n._("{name} wins", name="Ada") == "¡Gana Ada!"
    assert i18n.ngettext("{n} card", "{n} cards", 3) == "3 cartas"
    assert i18n.pgettext("verb", "Trade") == "Cambiar"
    assert i18n._('100% "sure"') == '100 % "seguro"'


def test_missing_looks_only_where_it_is_told(root, capsys):
    (root / "game" / "other.py").write_text('_("Other")')
    assert missing(root, capsys, root / "game" / "other.py") == {"Other": ""}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"{name} wins": "Gana {nombre}"}, "has no field {nombre}"),
        ({"{name} wins": "Gana"}, "without {name}"),
        ({"{n} card | {n} cards": "cartas"}, "needs 3 form"),
        ({"Gone": "Ido"}, "not a message"),
    ],
)
def test_a_faulty_translation_is_named_and_the_rest_are_kept(root, capsys, entry, cause):
    assert add(root, {"[verb] Trade": "Cambiar", **entry}) == 1
    assert cause in capsys.readouterr().err
    assert missing(root, capsys).keys() == SPANISH.keys() - {"[verb] Trade"}


def test_check_fails_on_a_missing_message_and_on_other_fields(root, capsys):
    add(root, SPANISH)
    (root / "game" / "other.py").write_text('_("Other")')
    path = root / "assets" / "locale" / "es.po"
    path.write_text(path.read_text("utf-8").replace("Gana {name}", "Gana {nom}"), "utf-8")
    assert main(["check"], root) == 1
    told = capsys.readouterr().err
    assert "'Other' is missing" in told and "has no field {nom}" in told


def test_adding_at_once_in_any_order_gives_the_same_file(root):
    path = root / "assets" / "locale" / "es.po"
    add(root, SPANISH)
    whole = path.read_bytes()
    path.unlink()
    with ThreadPoolExecutor(4) as pool:
        added = pool.map(
            lambda n, key: add(root, {key: SPANISH[key]}, f"{n}.json"), range(4), reversed(SPANISH)
        )
    assert list(added) == [0] * 4
    assert path.read_bytes() == whole


def test_prune_drops_only_what_is_gone(root):
    add(root, SPANISH)
    (root / "game" / "screen.py").write_text('pgettext("verb", "Trade")')
    assert main(["prune"], root) == 0
    kept = (root / "assets" / "locale" / "es.po").read_text("utf-8")
    assert "Cambiar" in kept and "Gana" not in kept
