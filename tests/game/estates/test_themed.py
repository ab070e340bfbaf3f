import io

import numpy as np
import pytest
from PIL import Image

from engine.estates import events as ev
from engine.estates.game import ESTATES
from engine.files import FileRef
from engine.mods.theme import Sound, Theme
from engine.mods.theming import CUES
from game import i18n
from game.cli.dialects.dialect import Scene, read_number
from game.cli.dialects.estates import sheets as estates_sheets
from game.screens.estates import groups
from game.screens.summary.account import Ending
from game.screens.summary.report import Report
from game.screens.table.dressing import behind
from game.stage import pictures as picturing
from game.stage.sound import themed as sounding
from game.stage.sound.library import Library
from game.store.mods.cache import file_cache
from game.store.mods.library import load_content
from game.ui import theme
from game.words.estates import log as words
from game.words.estates import terms
from game.words.themed import wear
from tests.support.art import picture, sound, themed
from tests.support.mods import mod, stack
from tools.gallery.estates.board import StagedTable
from tools.gallery.estates.themed import themed_table

NAMES = ["Ada", "Bo"]


def orbit():
    return ESTATES.blank(load_content("estates", ["far-orbit"]), 2)


def test_the_log_and_the_terminal_use_the_mods_words_in_the_players_language():
    i18n.set_language("es")
    view = orbit()
    assert "Bautizas un cometa" in words.sentence(ev.CardDrawn(0, "chance", 5), view, NAMES).text
    wear()
    lines = estates_sheets.board(Scene(view, NAMES, 0))
    assert all(part in lines[2] for part in ("Guijarro", "Lunas de polvo", "\xa0cr"))
    assert "Chance" not in "".join(lines)


def test_money_is_written_and_read_in_the_themes_currency():
    wear(Theme(currency="€{amount}"))
    assert (terms.money(-1500), read_number("€1,500")) == ("\N{MINUS SIGN}€1,500", 1500)
    wear(Theme(currency="{amount} Kr"))
    assert read_number("20 kr") == read_number(terms.money(20)) == 20


@pytest.mark.parametrize("wanted", ["#000000", "#FFFFFF", "#777777", "#0000FF"])
@pytest.mark.parametrize("ink", [theme.INK, theme.MUTED, theme.GOLD])
def test_no_colour_makes_words_unreadable(ink, wanted):
    assert theme.contrast(ink, behind(ink, wanted)) >= 4.5


def test_the_letter_of_every_group_can_be_read():
    assert min(theme.contrast(theme.INK, colour) for colour in groups.PALETTE) >= 4.5


def test_a_photograph_is_turned_upright_and_shrunk():
    exif = Image.Exif()
    exif[0x0112] = 6
    image = picturing.decode(picture((800, 400), kind="JPEG", exif=exif), 100)
    assert (image.size, image.mode) == ((50, 100), "RGBA")


def test_sixteen_bit_grey_is_not_clipped_to_white():
    image = picturing.decode(picture(colour=0x8080, mode="I;16"), 8)
    assert image.getpixel((0, 0)) == (128, 128, 128, 255)


def test_a_picture_that_is_cut_short_is_never_shown():
    saved = io.BytesIO()
    Image.linear_gradient("L").save(saved, "PNG")
    data, loader = saved.getvalue()[:100], picturing.Pictures()
    file_cache().keep(data)
    loader.get(FileRef.of("a.png", data))
    loader.wait()
    assert loader.get(FileRef.of("a.png", data)) is None


@pytest.mark.parametrize(
    ("width", "frames"), [(1, b"\xc0\x40"), (2, b"\0\x40\0\xc0"), (3, b"\0\0\x40\0\0\xc0")]
)
def test_every_width_of_wav_gives_signed_samples(width, frames):
    samples, rate = sounding.decode(sound(frames, width))
    assert (np.sign(samples).tolist(), rate) == ([[1], [-1]], 8000)


def test_a_sound_replaces_its_cue_from_its_arrival_until_the_theme_goes():
    library = Library()
    assert set(CUES) <= set(library.cues)
    usual, sounds = library.samples("gavel"), sounding.ThemedSounds(library)
    file_cache().keep(b"noise")
    bad, good = FileRef.of("b.wav", b"noise"), FileRef.of("a.wav", sound())
    wanted = (Sound("win", bad), Sound("gavel", good))
    sounds.follow(wanted).result()
    assert library.samples("gavel") is usual
    assert sounds.follow(wanted) is None
    file_cache().keep(sound())
    sounds.follow(wanted).result()
    assert library.samples("gavel") is not usual
    sounds.follow(()).result()
    assert library.samples("gavel") is usual


def test_a_picture_appears_on_the_board_when_it_arrives(driver):
    data, text = picture(colour="#FF00FF"), '[[look]]\nid = "expo"\npicture = "a.png"'
    StagedTable(driver, content=stack(themed(text, {"art/a.png": data})).content)

    def shown():
        for _round in range(2):
            driver.step(2)
            picturing.pictures().wait()
        return (np.asarray(driver.picture().convert("RGB")) == (255, 0, 255)).all(axis=2).any()

    assert not shown()
    file_cache().keep(data)
    assert shown()


def test_a_themed_game_ends_in_its_own_money_and_leaves_none_behind(driver):
    table = themed_table(driver, "far-orbit")
    while not table.state.outcome:
        table.bot_plays()
    table.screen.close()
    assert terms.money(5) == "$5"
    view = table.state
    result = ESTATES.result(view)

    class Summary(Report):
        def _buttons(self, ui, rect):
            pass

    driver.show(Summary(Ending("estates", view, result, NAMES * 2, range(4), (0,), None)))
    driver.settle()
    assert any(text.endswith("cr") for text in driver.texts())
    assert not any("$" in text for text in driver.texts())


def test_a_theme_can_take_the_city_from_in_front_of_its_backdrop(driver):
    data, text = picture(colour="#600060"), '[theme]\nbackdrop = "a.png"\ncity = '
    file_cache().keep(data)

    def showing(city):
        driver.reset()
        StagedTable(driver, content=stack(themed(text + city, {"art/a.png": data})).content)
        picturing.pictures().wait()
        driver.settle()
        pixels = np.asarray(driver.picture().convert("RGB"))
        return (pixels == (0x60, 0, 0x60)).all(axis=2).sum()

    assert showing("false") > showing("true") * 1.1 > 0


def test_groups_that_an_author_names_get_colours_of_their_own():
    places = stack().content.properties
    tiles = [
        f'[[tile]]\nid = "{it.id}"\ngroup = "q{n % 12}"' for n, it in enumerate(places.values())
    ]
    blue = themed('[[group]]\nid = "q0"\ncolour = "#5FA0D9"')
    content = stack(mod(properties="\n".join(tiles)), blue).content
    styles = {groups.group_style(content, place) for place in places}
    assert len(styles) == len({style.colour for style in styles}) == 12
