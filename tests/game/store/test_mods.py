import gzip
import json
import shutil
import stat
import tomllib
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import asdict, replace
from PIL import Image

from engine.estates.content import Audit, ChanceTile, Expo, Go, GoToJail, Jail, RuleValues
from engine.mods.bundle import MIB
from engine.mods.problems import ModError
from engine.rules import ContentError
from game.store.mods.bundles import read_bundle
from game.store.mods.library import SHIPPED, list_mods, load_content, load_mods
from tests.support.mods import manifest, mod, stack

SAMPLE = Path(__file__).parents[2] / "samples" / "mod-1"
SHARED = Path(__file__).parents[4] / "shared" / "data"
PARCELLO = SHARED / "parcello-mods"
RICH = {"manifest.toml": manifest("rich"), "data/rules.toml": "[rules]\nstarting_balance = 9000"}

needs_shared = pytest.mark.skipif(not PARCELLO.is_dir(), reason="needs Parcello's bundles")


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def balance(*mods):
    return load_content("estates", mods).rules.starting_balance


def refused(*mods):
    with pytest.raises(ModError) as caught:
        load_mods("estates", mods)
    return str(caught.value)


def test_the_shipped_mods_load_without_a_warning():
    listed = list_mods("estates")
    assert {"base", "standard", "highroller"} <= {found.ref for found in listed}
    assert all(found.shipped and not found.problems for found in listed)


def test_the_base_board_is_a_ring_of_32():
    content = load_content("estates")
    others = {at: type(tile) for at, tile in enumerate(content.tiles) if at not in content.group_of}
    assert others == {
        0: Go,
        8: Jail,
        16: Expo,
        24: GoToJail,
        31: Audit,
        **dict.fromkeys((20, 28), ChanceTile),
    }
    assert content.groups["utility"] == (4, 12)
    assert sorted(map(len, content.groups.values())) == [2, 2, *[3] * 7]


def test_standard_leaves_no_tuning_of_base():
    alone = load_content("estates", ["standard"])
    assert alone == load_content("estates", ["base", "standard"])
    assert alone.rules == RuleValues(
        starting_balance=1200,
        velocity_min=2,
        velocity_max=6,
        expropriation=200,
        rent_boost=100,
        win_victory_points=20,
        subsidiary_pool_factor=6,
        conglomerate_pool_factor=3,
        spotlight_rent_pct=100,
    )
    assert (alone.gap_turns, alone.properties[4].rents[:2]) == (6, (100, 400))
    given = tomllib.loads((SHIPPED / "standard/data/rules.toml").read_text("utf-8"))["rules"]
    tuned = tomllib.loads((SHIPPED / "base/data/rules.toml").read_text("utf-8"))["rules"]
    assert given.keys() >= tuned.keys()


def test_highroller_changes_only_the_money():
    rules = replace(load_content("estates").rules, starting_balance=3000, go_salary=400)
    assert load_content("estates", ["highroller"]).rules == rules


@needs_shared
def test_standard_is_parcellos_game_under_other_names():
    def facts(content):
        def bare(value):
            fields = {k: v for k, v in asdict(value).items() if k not in ("id", "name")}
            return type(value), fields | {"tile": content.index.get(fields.get("tile"))}

        effects = [card.effect for card in content.chance]
        return [*map(bare, [*content.tiles, *effects, *content.events]), content.gap_turns]

    theirs, ours = load_mods("estates", [PARCELLO / "base"]), load_content("estates", ["standard"])
    assert (facts(theirs.content), theirs.content.rules) == (facts(ours), ours.rules)
    assert theirs.warnings == ()
    assert balance(PARCELLO / "base", PARCELLO / "highroller") == 3000


@needs_shared
def test_the_mods_of_the_recorded_games_load_without_a_warning():
    for game in sorted((SHARED / "games").glob("*.gz")):
        with gzip.open(game) as lines:
            files = json.loads(lines.readline())["mod"]
        data = {Path(name).stem: text for name, text in files.items() if "/" in name}
        assert stack(mod(**data)).warnings == ()


def test_the_sample_of_the_format_still_loads():
    loaded = load_mods("estates", [SAMPLE])
    tiles = loaded.content.tiles
    assert (tiles[2].price, tiles[4].name, tiles[-1].id) == (90, "Café du Port", "comet_tower")
    assert loaded.mods[-1].manifest.title == "Harbour Café"


def test_a_mod_is_found_by_id_by_file_name_or_by_path(home, monkeypatch):
    path = folder(home / "mods" / "Rich v1.2", RICH)
    assert {balance(ref) for ref in ("rich", "Rich v1.2", path, str(path), f"{path}/")} == {9000}
    monkeypatch.chdir(path)
    assert balance(".") == 9000


def test_every_mod_that_is_not_there_is_named():
    message = refused("standrad", "no/such", "x" * 5000)
    assert 'did you mean "standard"?' in message
    assert "no/such: there is no such folder or zip" in message
    assert len(message.splitlines()) == 3


def test_rules_can_be_changed_on_top_and_are_checked():
    assert load_content("estates", [], {"go_salary": 5}).rules.go_salary == 5
    with pytest.raises(ContentError, match="velocity_m"):
        load_content("estates", [], {"velocity_min": 9})


@pytest.mark.parametrize("write", [folder, zipped])
@pytest.mark.parametrize("wrap", ["", "rich/", "Downloads/rich-main/"])
def test_wrapping_folders_and_litter_make_no_difference(tmp_path, write, wrap):
    files = {wrap + name.title(): text for name, text in RICH.items()}
    litter = {"__MACOSX/manifest.toml": "\0", f"{wrap}data/._rules.toml": "\0", ".DS_Store": ""}
    loaded = load_mods("estates", [write(tmp_path / "rich.zip", files | litter)])
    assert (loaded.content.rules.starting_balance, loaded.warnings) == (9000, ())


def test_a_zip_with_backslashes_loads(tmp_path):
    files = {"rich\\" + name.replace("/", "\\"): text for name, text in RICH.items()}
    assert balance(zipped(tmp_path / "rich.zip", files)) == 9000


def test_themes_translations_and_art_stay_in_the_bundle(tmp_path):
    extras = {"data/theme.toml": "", "locale/pt_BR.toml": "", "art/Bell.wav": ""}
    loaded = load_mods("estates", [folder(tmp_path / "rich", RICH | extras)])
    assert loaded.mods[-1].bundle.files.keys() == RICH.keys() | extras.keys()
    assert loaded.warnings == ()


def test_a_broken_mod_is_listed_with_its_reason_and_stops_nothing(home):
    mods = home / "mods"
    zipped(mods / "rich.zip", RICH)
    folder(mods / "poor", {"manifest.toml": manifest("poor"), "data/rules.toml": "[rules"})
    folder(mods / "base", {"manifest.toml": "id = "})
    folder(mods, {"torn.zip": "PK", "notes.txt": "", "empty/README": ""})
    listed = {found.title: found for found in list_mods("estates") if not found.shipped}
    assert {title for title, found in listed.items() if not found.broken} == {"rich"}
    assert listed.keys() == {"rich", "poor", "base", "torn.zip", "empty"}
    assert "poor/data/rules.toml:1" in str(listed["poor"].problems[0])
    assert "not a sound zip" in refused("torn")
    assert "manifest.toml: is missing" in refused("empty")
    assert balance("base", "rich") == 9000


def test_a_mod_with_a_shipped_id_is_warned_of_and_can_be_chosen_from_the_list(home):
    folder(home / "mods" / "highroller", RICH | {"manifest.toml": manifest("highroller")})
    loaded = load_mods("estates", ["highroller"])
    assert loaded.content.rules.starting_balance == 3000
    assert "choose it by its path" in loaded.warnings[0].message
    assert balance(list_mods()[-1].ref) == 9000


@pytest.mark.parametrize("name", ["../x.toml", "/etc/x", "C:/x", "art\\..\\..\\x", "a/../../x"])
def test_no_path_leaves_a_zip(tmp_path, name):
    assert "leaves the bundle" in refused(zipped(tmp_path / "m.zip", RICH | {name: ""}))


def test_no_link_leaves_the_bundle(tmp_path):
    link = zipfile.ZipInfo("data/cards.toml")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in refused(zipped(tmp_path / "m.zip", RICH | {link: "../../secret"}))
    outside = folder(tmp_path / "outside", {"secret": "x"})
    for name, target in {"file": outside / "secret", "dir": outside, "loop": "art"}.items():
        path = folder(tmp_path / name, RICH)
        (path / "art").symlink_to(target)
        assert f"{name}/art: " in refused(path)


def test_a_mod_may_itself_be_a_link(home, tmp_path):
    (home / "mods").mkdir(parents=True)
    (home / "mods" / "rich").symlink_to(folder(tmp_path / "work", RICH))
    assert balance("rich") == 9000


def test_a_zip_of_several_mods_is_refused(tmp_path):
    files = {"a/manifest.toml": manifest("a"), "b/manifest.toml": manifest("b")}
    assert "several mods" in refused(zipped(tmp_path / "m.zip", files))


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        ("data/cards.toml", MIB + 1, "1 MiB for a TOML file"),
        ("art/a.png", 8 * MIB + 1, "8 MiB for a picture"),
        ("art/a.wav", 64 * MIB, "64 MiB for a bundle"),
    ],
)
def test_sizes_are_refused_by_name(tmp_path, name, size, limit):
    path = folder(tmp_path / "big", RICH | {name: ""})
    with (path / name).open("wb") as file:
        file.truncate(size)
    assert limit in refused(path)
    assert limit in refused(shutil.make_archive(str(path), "zip", path))


def test_a_zip_that_lies_about_a_size_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "m.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.toml", manifest("m") + " " * 2 * MIB)
        archive.getinfo("manifest.toml").file_size = 10
    assert "not a sound zip" in refused(tmp_path / "m.zip")


def test_a_damaged_zip_is_always_an_error_and_never_a_crash(tmp_path):
    sound = zipped(tmp_path / "m.zip", RICH).read_bytes()
    expected, caught = read_bundle(tmp_path / "m.zip").files["manifest.toml"], 0
    for at in range(len(sound)):
        (tmp_path / "m.zip").write_bytes(sound[:at] + bytes([sound[at] ^ 0xFF]) + sound[at + 1 :])
        try:
            assert read_bundle(tmp_path / "m.zip").files["manifest.toml"] == expected
        except ModError:
            caught += 1
    assert caught > len(sound) // 3


def test_a_picture_is_at_most_4096_pixels_a_side(tmp_path):
    path = folder(tmp_path / "m", RICH | {"art/a.png": "text"})
    assert "not a PNG or JPEG" in refused(path)
    Image.new("1", (4096, 1)).save(path / "art/a.png")
    assert balance(path) == 9000
    Image.new("1", (1, 4097)).save(path / "art/a.png")
    assert "m/art/a.png: is over the limit of 4,096 px" in refused(path)
