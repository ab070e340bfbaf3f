import msgspec
import pytest

from engine.estates.content import Content
from engine.files import FileRef, files_in
from engine.match import digest
from engine.mods.theme import PLAIN
from game.store.mods.library import load_content, load_mods
from tests.support.art import picture, sound, themed
from tests.support.mods import errors, mod, stack

LOOK = '[[look]]\nid = "rope_walk"\npicture = "art/a.png"\n'
GAVEL = '[[sound]]\nid = "gavel"\nfile = "art/a.wav"\n'
SPANISH = {"locale/es.toml": '[tile]\nrope_walk = "Cordelería"\n'}


def theme(*mods):
    return stack(*mods).content.theme


def test_content_names_its_files_by_hash_and_survives_the_wire():
    files = {"art/a.png": picture(), "art/a.wav": sound(), "art/unused.png": picture((2, 2))}
    content = stack(themed(LOOK + GAVEL, files | SPANISH)).content
    assert files_in(content) == (
        FileRef.of("art/a.png", picture()),
        FileRef.of("art/a.wav", sound()),
    )
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(content), type=Content) == content


def test_a_plain_theme_leaves_the_digest_as_it_was_before_themes():
    content = stack().content
    assert content.theme == PLAIN
    older = msgspec.defstruct(
        "Older",
        [f for f in Content.__struct_fields__ if f != "theme"],
        namespace={"later_fields": ()},
    )
    assert digest(content) == digest(older(*(getattr(content, f) for f in older.__struct_fields__)))
    assert digest(stack(themed('[theme]\ncurrency = "€{amount}"')).content) != digest(content)


def test_themes_stack_key_by_key_and_each_mod_keeps_its_own_files():
    group = '[[group]]\nid = "brown"\n'
    lower = themed(LOOK + group + 'name = "Low"\ncolour = "#112233"', {"art/a.png": picture()}, "a")
    blue = picture(colour="blue")
    text = group + 'name = "High"\npicture = "a.png"'
    found = theme(lower, themed(text, {"art/a.png": blue}))
    assert (found.group("brown").name, found.group("brown").colour) == ("High", "#112233")
    assert found.group("brown").picture == FileRef.of("art/a.png", blue)
    assert found.look("rope_walk").picture == FileRef.of("art/a.png", picture())
    assert theme(lower, themed(text)).group("brown").picture == found.look("rope_walk").picture
    assert not theme(lower, themed(LOOK.replace("art/a.png", ""))).look("rope_walk").picture


@pytest.mark.parametrize("written", ["Art/A.PNG", "./art/a.png", "art\\\\a.png", "a.png"])
def test_a_path_works_as_people_write_it_and_a_jpeg_may_be_called_png(written):
    found = theme(themed(LOOK.replace("art/a.png", written), {"art/A.png": picture(kind="JPEG")}))
    assert found.look("rope_walk").picture.name == "art/a.jpg"


@pytest.mark.parametrize(
    ("text", "files", "advice"),
    [
        (LOOK, {"art/aa.png": picture()}, 'did you mean "art/aa.png"?'),
        (LOOK, {"art/a.png": b""}, "not a PNG or JPEG"),
        (LOOK, {"art/a.png": picture(kind="GIF")}, "not a PNG or JPEG"),
        (LOOK.replace("art/a", "../a"), {"a.png": picture()}, "not in the mod's art/ folder"),
        (GAVEL, {"art/a.wav": b"ID3"}, "16-bit WAV"),
        (GAVEL, {"art/a.wav": sound(channels=4)}, "mono or stereo"),
        (GAVEL.replace("gavel", "gavvel"), {"art/a.wav": sound()}, 'did you mean "gavel"?'),
        (LOOK.replace("walk", "wlak"), {}, 'did you mean "rope_walk"?'),
        ('[[group]]\nid = "browm"', {}, 'did you mean "brown"?'),
        ("[colors]", {}, 'did you mean "colours"?'),
        ("", {"locale/es.toml": '[tile]\nrope_wlak = "x"'}, 'did you mean "rope_walk"?'),
        ("", {"locale/es.toml": "[tiles]"}, 'did you mean "tile"?'),
        ("", {"locale/spanish.toml": ""}, "like locale/es.toml"),
        ("", {"Notes.DOCX": b"", "README.md": ""}, "whoever keeps the mod gets it"),
    ],
    ids=range(14),
)
def test_what_cannot_be_used_is_a_warning_and_the_look_stays_plain(text, files, advice):
    loaded = stack(themed(text, files))
    [warning] = loaded.warnings
    assert advice in warning.message
    assert files_in(loaded.content) == ()


@pytest.mark.parametrize(
    ("text", "files", "line", "key", "mend"),
    [
        ('[colours]\npaper = "red"', {}, 2, "colours.paper", 'like "#2A7F9E"'),
        ('[theme]\ncurrency = "€"', {}, 2, "theme.currency", 'like "€{amount}"'),
        ("[theme]\nbackdrop = 5", {}, 2, "theme.backdrop", "put it in quotes"),
        (LOOK, {"art/a.png": picture((4097, 1))}, 3, "look.rope_walk.picture", "4,096 px"),
        (GAVEL, {"art/a.wav": sound(bytes(176_000))}, 3, "sound.gavel.file", "10 seconds"),
        ("", {"locale/es.toml": "[tile]\n\nrope_walk = 5"}, 3, "tile.rope_walk", "in quotes"),
        ("", {"locale/es.toml": '[[tile]]\nid = "x"'}, 1, "tile", "write [tile]"),
    ],
    ids=range(7),
)
def test_a_fault_is_an_error_with_line_key_and_mend(text, files, line, key, mend):
    [error] = errors(themed(text, files))
    assert (error.place.line, error.key) == (line, key)
    assert mend in error.message


@pytest.mark.parametrize(("written", "meant"), [("rockit", "rocket"), ("boat", "sailboat")])
def test_an_unknown_icon_is_a_warning(tmp_path, written, meant):
    for path, data in themed(f'[[look]]\nid = "jail"\nicon = "{written}"').bundle.files.items():
        (tmp_path / "m" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "m" / path).write_bytes(data)
    [warning] = load_mods("estates", [tmp_path / "m"]).warnings
    assert warning.key == "look.jail.icon"
    assert f'did you mean "{meant}"?' in warning.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_region_falls_back_to_its_language_however_the_file_was_saved(encoding):
    mexican = '[theme]\r\ncurrency = "{amount} ¢"\r\n'.encode(encoding)
    found = theme(themed("", SPANISH | {"Locale/es-mx.toml": mexican}))
    assert found.phrase("es_MX", "rope_walk", "Rope Walk") == "Cordelería"
    assert found.phrase("fr", "rope_walk", "Rope Walk") is None
    assert (found.currency_in("es_MX"), found.currency_in("es")) == ("{amount} ¢", "")


def test_a_name_written_anew_loses_the_translation_below_it():
    lower, rope = themed("", SPANISH, "a"), '[[tile]]\nid = "rope_walk"\n'
    assert theme(lower, mod(properties=rope + "price = 9")).translations[0].phrases
    assert not theme(lower, mod(properties=rope + 'name = "Mews"')).translations[0].phrases


def test_the_shipped_board_has_the_rules_of_base_and_is_wholly_translated():
    loaded, base = load_mods("estates", ["far-orbit"]), load_content("estates", ["base"])
    content = loaded.content
    assert (loaded.warnings, len(content.tiles), content.rules) == ((), 24, base.rules)
    words = [(it.id, it.name) for it in (*content.properties.values(), *content.events)]
    words += [(it.id, it.text) for it in content.chance]
    words += [(name, content.theme.group(name).name) for name in content.groups]
    for language in ("es", "fr"):
        assert [pair for pair in words if not content.theme.phrase(language, *pair)] == []
