"""The manual leads somewhere, and lists what the code has."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from engine.games import GAMES
from game.cli import SUBCOMMANDS
from game.cli.dialects import DIALECTS
from game.cli.play import typed
from game.store.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|(?:src|href)=\"([^\"]+)\"")
FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ +(.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", text).strip().lower().replace(" ", "-") for text in headings}


def resolves(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = (page.parent / path).resolve() if path else page
    if not (target.exists() and target.is_relative_to(ROOT.resolve())):
        return False
    return not anchor or target.suffix != ".md" or anchor in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_in_the_repository(page):
    links = ["".join(found) for found in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page)))]
    local = [link for link in links if not re.match(r"[a-z]+:", link)]
    assert [link for link in local if not resolves(page, link)] == []


def test_the_manual_names_every_subcommand_and_typed_command():
    manual = "".join((ROOT / f"docs/{it}.md").read_text("utf-8") for it in ("cli", "card-commands"))
    words = [f"parlour {name}" for name in SUBCOMMANDS] + list(typed.VERBS)
    words += [word for dialect in DIALECTS.values() for word in dialect.verbs]
    assert [word for word in words if not re.search(rf"`{word}\b", manual)] == []


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/formats.md").read_text("utf-8")
    assert [key for key in Settings.__struct_fields__ if f"`{key}`" not in manual] == []


def test_the_manual_lists_every_refusal_of_every_game():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    codes = [code for rules in GAMES.values() for code in rules.refusals]
    assert [code for code in codes if f"`{code}`" not in manual] == []


def test_the_manual_has_a_row_for_every_sample_of_a_format():
    rows = (ROOT / "docs/formats.md").read_text("utf-8").partition("## Versions")[2]
    samples = [path.name for path in (ROOT / "tests/samples").glob("[!.]*")]
    assert [name for name in samples if f"`{name}`" not in rows.partition("\n## ")[0]] == []


def test_the_architecture_names_every_package_and_no_file_that_is_gone():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    named = set(re.findall(r"`((?:parlour|engine|net|game|tests|tools)/[\w/.]*)`", page))
    assert [path for path in named if not (ROOT / path).exists()] == []
    inits = (it for top in ("engine", "net", "game") for it in ROOT.glob(f"{top}/*/__init__.py"))
    assert {f"{it.parent.relative_to(ROOT).as_posix()}/" for it in inits} - named == set()
