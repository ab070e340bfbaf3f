"""Every screen, in every language and at every size: `pytest tests/game/test_walk.py -k LEG`."""

import ast
import json
import os
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import game.screens
import game.ui
import tools.gallery
from game.i18n import _
from game.ui import Confirm, Notice, Prompt, Rect, Screen, widgets
from tools.gallery import walk
from tools.gallery.tour import LEGS


@pytest.fixture
def findings(driver, tmp_path_factory, monkeypatch):
    """Walks a leg, unless a test of this run has done so, in any process."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder

    def of(leg):
        kept = folder / f"walk-{leg}.json"
        if not kept.exists():
            home = tmp_path_factory.mktemp(leg)
            monkeypatch.setenv("PARLOUR_HOME", str(home / "home"))
            (home / "found").write_text(json.dumps(walk.walk(driver, leg)))
            driver.reset()
            (home / "found").replace(kept)
        return walk.Findings(*json.loads(kept.read_text()))

    return of


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


@pytest.mark.parametrize("leg", LEGS)
def test_a_leg_has_no_fault(findings, leg):
    found = findings(leg)
    assert found.screens
    assert not found.faults, "\n".join(found.faults)


def test_every_screen_is_in_some_picture(findings):
    for package in (game.screens, game.ui):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    wanted = {
        name for name in map(walk.class_name, descendants(Screen)) if name.startswith("game.")
    }
    # From the far end, to meet a process that is still at work on the legs.
    seen = {name for leg in reversed(LEGS) for name in findings(leg).screens}
    assert "game.screens.home.screen.HomeScreen" in wanted
    assert wanted - seen == set()


def test_every_leg_is_on_the_tour():
    root = Path(tools.gallery.__file__).parent
    files = [file for file in root.rglob("*.py") if "\ndef leg(" in file.read_text("utf-8")]
    assert {".".join(file.relative_to(root).with_suffix("").parts) for file in files} == set(LEGS)


def literal(node):
    """The message of `_("...")`, where that is the whole argument."""
    match node:
        case ast.Call(ast.Name("_"), [ast.Constant(message)]):
            return _(message)
    return "Words"


def ready_made_dialogs():
    """Each that the source opens, as no leg meets every error or asks every question."""
    for path in Path(game.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name(kind) | ast.Attribute(attr=kind), [_first, *_rest]):
                    if kind in ("Confirm", "Notice", "Prompt"):
                        yield dialog(kind, node)


def dialog(kind, call):
    words = [literal(argument) for argument in call.args]
    named = {each.arg: literal(each.value) for each in call.keywords}
    if kind == "Confirm":
        return Confirm(*words[:3], print, no=named.get("no"))
    if kind == "Prompt":
        return Prompt(words[0], print, message=named.get("message", ""))
    return Notice(*words)


def test_every_question_and_notice_fits_its_dialog(driver, monkeypatch):
    def leg(driver):
        for number, each in enumerate(ready_made_dialogs()):
            driver.show(each)
            driver.shot(str(number), settle=False)

    monkeypatch.setattr(walk, "leg_named", lambda name: leg)
    monkeypatch.setattr(walk, "SIZES", [(1280, 800)])  # A dialog is as wide at every size.
    found = walk.walk(driver, "dialogs")
    assert {walk.class_name(kind) for kind in (Confirm, Notice, Prompt)} <= {*found.screens}
    assert not found.faults, "\n".join(found.faults)


class Faulty(Screen):
    """Sound in English at first sight, on a Deck."""

    def __init__(self):
        self.kept = _("Close")

    def build(self, ui):
        ui.text(self.kept, Rect(0, 0, 46, 20))
        ui.text("Low", Rect(0, 700, 90, 20))
        ui.text("Sharp", Rect(0, 30, 90, 20), 12 if ui.scale > 2 else 16)
        widgets.scroll_list(ui, "list", Rect(200, 0, 200, 200), range(9), 40, self.rows(ui))
        if ui.focused("row:8"):
            ui.text("Note", Rect(0, 60, 90, 20), 11)

    def rows(self, ui):
        return lambda n, rect: widgets.button(ui, f"row:{n}", rect, str(n), None)


def test_the_walk_finds_what_only_a_language_a_size_or_a_scrolled_focus_shows(driver, monkeypatch):
    def leg(driver):
        driver.show(Faulty())
        driver.shot("faulty")
        assert driver.focus == "row:0" and not driver.has("row:8") and driver.sees("Close")
        driver.shell.push(Confirm("Sure?", "It is sound.", "Yes", print))
        driver.shot("sound")

    monkeypatch.setattr(walk, "leg_named", lambda name: leg)
    found = walk.walk(driver, "faulty")
    assert {fault.split(" is ")[0] for fault in found.faults} >= {
        "faulty, en, 1280x720: text 'Low'",
        "faulty, en, 1280x720: text 'Note'",
        "faulty, en, 3840x2160: text 'Sharp'",
        "faulty, fr, 1280x720: text 'Fermer'",
    }
    assert not any(fault.startswith("sound") for fault in found.faults)
    assert "game.ui.dialogs.Confirm" in found.screens
