"""`parlour mod` and the store behind it, and the manual's steps as an author would follow them."""

import json
import re
import shlex
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from engine.games import MOD_FORMATS
from engine.mods.bundle import Bundle
from engine.mods.problems import ModError
from game.cli import main
from game.store.mods import installing
from game.store.mods.authoring import create_mod
from game.store.mods.bundles import read_bundle
from game.store.mods.installing import IdTaken, file_name, install_mod
from game.store.mods.library import SHIPPED, enable_mods, enabled_mods, list_mods, load_mods
from game.store.profile import Profile
from tools.environment import ROOT

PARCELLO = ROOT.parent / "shared/data/parcello-mods"
MANIFEST = 'id = "{}"\nversion = "1.0"\nauthor = "Me"\nmin_game_version = "0.1.0"\n'


@pytest.fixture
def parlour(tmp_path, monkeypatch, capsys):
    """Runs a command line in a scratch folder, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in line else out + err

    return run


def bundle(salary=1, mod_id="mine"):
    files = {
        "manifest.toml": MANIFEST.format(mod_id),
        "data/rules.toml": f"[rules]\ngo_salary = {salary}\n",
    }
    return Bundle("sent", {file: text.encode() for file, text in files.items()})


def folder(path, source):
    for file, data in source.files.items():
        (path / file).parent.mkdir(parents=True, exist_ok=True)
        (path / file).write_bytes(data)
    return path


def salary(ref):
    return load_mods("estates", [ref]).content.rules.go_salary


def test_the_manual_leads_from_nothing_to_an_installed_board(parlour):
    manual = (ROOT / "docs/modding.md").read_text("utf-8")
    steps = manual.split("## Your own board in ten minutes")[1].split("\n## ")[0]
    for prose, kind, block in re.findall(r"(.*?)```(\w*)\n(.*?)```", steps, re.DOTALL):
        named = re.findall(r"`(moon/\S+\.toml)`", prose)
        lines = block.splitlines()
        if kind == "sh":
            for line in lines:
                few = line.replace("--games 100", "--games 2 --strategy-games 0")
                status, said = parlour(few.removeprefix("parlour "))
                assert (status, "warning:" in said) == (0, False), said
        elif kind == "console":
            assert parlour(lines[0].removeprefix("$ parlour "))[1].splitlines() == lines[1:]
        elif kind == "diff":
            text = Path(named[-1]).read_text("utf-8")
            assert text.count(lines[0][1:]) == 1
            Path(named[-1]).write_text(text.replace(lines[0][1:], lines[1][1:]), "utf-8")
        elif kind == "toml":
            with Path(named[-1]).open("a", encoding="utf-8") as file:
                file.write(f"\n{block}")
    content = load_mods("estates", ["moon"]).content
    assert [tile.name for tile in content.tiles[1:4]] == ["Sea of Rains", "Crab Cove", "Ice Mine"]
    assert content.chance[-1].effect.tile == "ice_mine"
    assert content.rules.go_salary == 200
    assert content.theme.group("brown").name == "Lowlands"
    assert list_mods()[-1].title == "Moon Base"


@pytest.mark.parametrize("game", MOD_FORMATS)
def test_a_new_mod_loads_without_a_warning_whatever_it_is_called(game):
    name = 'Zoë\'s "$5" \\ 島 🎲'
    loaded = load_mods(game, [create_mod(name, game, "O'Neil")])
    *under, mine = (mod.manifest for mod in loaded.mods)
    assert (mine.id, mine.name) == ("zoë-s-5-島", name)
    assert [it.id for it in under] == {"estates": [], "cards": ["card-table", "starter-decks"]}[
        game
    ]
    assert loaded.warnings == ()


def test_new_fills_an_empty_folder_and_touches_no_other(parlour):
    Path("empty").mkdir()
    folder(Path("full"), bundle())
    assert parlour("mod new empty")[0] == 0
    assert parlour("mod check empty --json")[1]["counts"]["tiles"] == 16
    assert parlour("mod new full") == (1, "parlour: full: is not empty; choose another folder\n")
    assert read_bundle(Path("full")).files == bundle().files


def test_a_new_installed_mod_cannot_take_an_id():
    with pytest.raises(ModError, match="choose another name"):
        create_mod("Base", "estates", "Me")


def test_check_gives_the_file_line_and_key_of_an_error_and_of_an_override(parlour):
    folder(Path("bad"), bundle(-1))
    folder(Path("good"), bundle(7))
    for name, status, severity in [("bad", 1, "error"), ("good", 0, "override")]:
        found, report = parlour(f"mod check {name} --json")
        (problem,) = report["problems"]
        assert (found, report["ok"]) == (status, not status)
        where = [problem[key] for key in ("severity", "mod", "file", "line", "key")]
        assert where == [severity, name, "data/rules.toml", 2, "rules.go_salary"]
        assert f"{name}/data/rules.toml:2: " in parlour(f"mod check {name}")[1]


def test_a_warning_fails_only_a_strict_check(parlour):
    folder(Path("mine"), bundle("1\ngo_salery = 2"))
    status, said = parlour("mod check mine")
    assert (status, 'did you mean "go_salary"?' in said) == (0, True)
    assert parlour("mod check mine --strict")[0] == 1


def test_packing_in_place_twice_gives_the_same_bytes_without_litter(parlour, monkeypatch):
    monkeypatch.chdir(folder(Path("mine"), bundle()))
    Path("data/rules.toml~").write_text("old")
    assert parlour("mod schemas")[0] == parlour("mod pack")[0] == 0
    first = Path("mine-1.0.zip").read_bytes()
    assert parlour("mod pack")[0] == 0
    assert Path("mine-1.0.zip").read_bytes() == first
    with zipfile.ZipFile("mine-1.0.zip") as archive:
        assert archive.namelist() == ["data/rules.toml", "manifest.toml"]


def test_pack_refuses_a_broken_mod_and_a_strangers_file(parlour):
    folder(Path("bad"), bundle(-1))
    folder(Path("good"), bundle())
    Path("photos.zip").write_text("mine")
    assert parlour("mod pack bad")[0] == parlour("mod pack good -o photos.zip")[0] == 1
    assert [(path.name, path.read_text()) for path in Path().glob("*.zip")] == [
        ("photos.zip", "mine")
    ]


def test_an_upgrade_keeps_each_copy_that_it_replaces(home):
    folder(home / "mods/work", bundle(1))
    second, third = install_mod(bundle(2)), install_mod(bundle(3))
    assert [salary(ref) for ref in (second.replaced, third.replaced, "mine")] == [1, 2, 3]
    assert [path.name for path in (home / "mods").iterdir()] == ["mine.zip"]
    assert not install_mod(bundle(3)).new


def test_a_refused_or_failed_install_changes_nothing(home, monkeypatch):
    install_mod(bundle(1))
    with pytest.raises(ModError, match="go_salary"):
        install_mod(bundle(-1))
    with pytest.raises(IdTaken):
        install_mod(bundle(2), replace=False)
    with pytest.raises(ModError, match="leaves the bundle"):
        install_mod(Bundle("sent", {**bundle(2).files, "../notes.txt": b""}))
    installing.removed_folder().write_text("a file is in the way")
    with pytest.raises(ModError, match="cannot be installed"):
        install_mod(bundle(2))
    assert [path.name for path in (home / "mods").iterdir()] == ["mine.zip"]
    assert salary("mine") == 1


def test_ids_that_share_a_file_name_do_not_replace_each_other(home):
    ids = ["me/mod", "Me Mod", "me-mod"]
    for number, mod_id in enumerate(ids):
        assert install_mod(bundle(number, mod_id)).listing.path.parent == home / "mods"
    assert [salary(mod_id) for mod_id in ids] == [0, 1, 2]
    assert [file_name(name) for name in ("CON", "...")] == ["con-mod", "mod"]


def test_a_broken_mod_is_listed_with_its_reason_and_can_be_removed(parlour, home):
    folder(Path("bad"), bundle(-1))
    assert parlour("mod install bad --force")[0] == 0
    (home / "mods/torn.zip").write_text("half a download")
    listed = parlour("mod list --json")[1]
    assert [Path(mod["path"]).name for mod in listed if mod["broken"]] == ["mine.zip", "torn.zip"]
    assert "torn.zip: is not a sound zip" in parlour("mod list")[1]
    assert [parlour(f"mod remove {ref}")[0] for ref in ("mine", "torn", "base")] == [0, 0, 1]
    assert {path.name for path in installing.removed_folder().iterdir()} == {"mine.zip", "torn.zip"}
    assert (SHIPPED / "base").is_dir()


def test_enabled_mods_keep_their_order_and_pass_over_one_that_is_gone():
    enable_mods(Profile(), "estates", ["highroller", "gone", "dice"])
    assert enabled_mods(Profile(), "estates") == ("highroller", "dice")


def test_a_name_with_an_accent_survives_the_zips_of_macos(tmp_path):
    path = tmp_path / "mine.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.toml", MANIFEST.format("mine"))
        archive.writestr("art/cafeXX.txt", "")
    path.write_bytes(path.read_bytes().replace(b"XX", "\u0301".encode()))
    assert "art/caf\u00e9.txt" in read_bundle(path).files


def test_a_manifest_that_notepad_gave_a_second_ending_is_pointed_out(parlour):
    folder(Path("mine"), Bundle("", {"manifest.toml.txt": b""}))
    assert "manifest.toml.txt: must be called manifest.toml" in parlour("mod check mine")[1]


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("rules", "[rules]\nauction_protection = True", "write true or false"),
        ("rules", "```toml\n[rules]\n```", "delete this line"),
        ("cards", '[[chance]]\neffect = {\ntype = "money"\n}', "on one line"),
        ("properties", '[[tile]]\nid = "eel_quay"\ngroup = "Brown"', 'did you mean "brown"?'),
        (
            "properties",
            '[[tile]]\nid = "solar_farm"\nremove = true',
            "mine/data/properties.toml:3: tile.solar_farm.remove: breaks chance.open_day",
        ),
        (
            "properties",
            '[[tile]]\nid = "start"\nremove = true',
            "mine/data/properties.toml:3: tile.start.remove: breaks tile.tannery_row",
        ),
    ],
)
def test_a_beginners_slip_is_told_at_their_own_line(parlour, file, text, said):
    folder(Path("mine"), Bundle("", {**bundle().files, f"data/{file}.toml": text.encode()}))
    assert said in parlour("mod check mine")[1]


def test_a_picture_that_is_cut_short_is_found_before_a_guest_finds_it(parlour):
    whole = BytesIO()
    Image.linear_gradient("L").save(whole, "PNG")
    folder(Path("mine"), Bundle("", {**bundle().files, "art/sky.png": whole.getvalue()[:150]}))
    for action in ("check", "pack", "install"):
        status, said = parlour(f"mod {action} mine")
        assert (status, "mine/art/sky.png: is damaged or cut short" in said) == (1, True)


@pytest.mark.skipif(not PARCELLO.is_dir(), reason="Parcello's bundles are not beside the checkout")
@pytest.mark.parametrize(("names", "cash"), [("base", 1200), ("base highroller", 3000)])
def test_parcellos_bundles_play_unchanged(parlour, names, cash):
    paths = [PARCELLO / name for name in names.split()]
    loaded = load_mods("estates", paths)
    assert (loaded.content.rules.starting_balance, loaded.warnings) == (cash, ())
    mods = " ".join(f"--mod {shlex.quote(str(path))}" for path in paths)
    status, report = parlour(f"sim estates {mods} --players 3 --games 1 --strategy-games 0 --json")
    assert (status, report["games"], report["unfinished"]) == (0, 1, 0)


@pytest.mark.parametrize(
    ("file", "text", "mend"),
    [
        ("data/theme.toml", '[[look]]\nid = "jail"\nicon = "train"', 'mean "train-front"?'),
        ("locale/es.toml", '[tile]\néternité = "Eternidad"', "an accent or a space in quotes"),
        ("locale/es.toml", '[tile]\nCrab Cove = "Cala"', "an accent or a space in quotes"),
        ("locale/es.toml", "[tile]\njail = Cárcel", "write text in straight quotes"),
    ],
)
def test_a_town_board_s_usual_slips_are_told_their_mend(parlour, file, text, mend):
    parlour("mod new town")
    Path("town", file).parent.mkdir(exist_ok=True)
    Path("town", file).write_text(text, "utf-8")
    assert mend in parlour("mod check town")[1]


def test_a_near_miss_of_a_mod_s_folder_is_pointed_to_it(parlour):
    parlour("mod new Liège")
    assert 'did you mean "Liège"?' in parlour("mod preview Liege")[1]
    assert "choose the folder" in parlour("mod check Liège/manifest.toml")[1]
    assert parlour("mod check Liege --json")[1]["problems"][0]["mod"] == "Liege"
