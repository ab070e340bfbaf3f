"""Text cards, pictures, badges, the preview and mats."""

import io

import pytest
from msgspec.structs import replace
from PIL import Image

from engine.cardtable.decks.kit import Kit
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Card, Deck, Entry, Face, Mat, printed_card
from engine.cardtable.model.pieces import Counter, Label, Status
from engine.files import FileRef
from engine.match import Match
from engine.rules import Entrant, Lineup
from game import i18n
from game.screens.cardtable import faces
from game.screens.cardtable.faces import badges, inks, scenery, status
from game.screens.cardtable.faces.drawing import PictureArt
from game.screens.cardtable.faces.printing import Print, PrintArt, layout
from game.stage.art import PanelArt
from game.stage.colour import rgba
from game.store.cards.matching import Wanted
from game.store.cards.pictures import art_of, credit
from game.store.mods.cache import file_cache
from game.store.mods.icons import icon_names
from game.store.mods.library import load_content
from game.ui import Confirm, Rect, Screen, theme
from game.words.themed import wear
from tests.support.cards import Table
from tools.gallery.cards.faces import SPLIT, WORDY, specimens

CARD = Rect(100, 100, 100, 140)
ODD = (
    Card("W" * 200),
    Card("\n", (Face("\n", "{" * 99, "—", "{}\n\t\n+1: "),)),
    printed_card(Face("Long", "{10}{W}" * 20, "Artifact " * 20, "word {T} " * 220, "1+*", "*")),
    printed_card(*(Face(f"Part {n}", "{R}", "Instant", "Go.") for n in range(5)), layout="split"),
    printed_card(Face("稲妻", "{R}", "インスタント", "対象とする。" * 30, icon="no-such-icon")),
)


class Showing(Screen):
    def __init__(self, draw):
        self.draw = draw

    def build(self, ui):
        ui.section("kept", None, self.draw)

    def arts(self, kind=object):
        return [it for it in self.mount.layout.frame.all_pieces() if isinstance(it.art, kind)]


def show(driver, draw):
    driver.show(screen := Showing(draw))
    return screen


def words(card, width, face=0):
    frame = layout(Print(card, face), width, round(width / faces.RATIO), 1)
    return " ".join(label.shown.strip() for label in frame.labels)


def own_picture(colour="#C03020", size=(200, 280)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return FileRef.of("picture.png", file.getvalue()), file.getvalue()


def arrive(driver):
    for _stage in range(3):
        driver.step()
        faces.studio(driver.shell).wait()
    driver.step()


@pytest.fixture(scope="module")
def content():
    return load_content("cards", ("playing-cards",))


@pytest.mark.parametrize("width", [4, 24, 56, 100, 150, 320])
def test_any_card_fits_any_size_with_no_small_text(content, width):
    height = round(width / faces.RATIO)
    for card in (*specimens(content), *ODD):
        for label in layout(Print(card), width, height, 1).labels:
            assert label.size >= theme.MIN_TEXT_SIZE
            assert Rect(0, 0, width, height).inset(-1).encloses(label.rect), label
        if width <= 56:
            assert PrintArt(Print(card), width, height, 1).render().size == (width + 2, height + 2)


def test_every_shipped_card_is_whole_in_the_preview(content):
    for card in content.by_id.values():
        assert "…" not in words(card, 320), card.name


@pytest.mark.parametrize("width", [57, 69, 83, 100])
def test_a_small_card_has_a_text_box_only_with_words_in_it(width):
    def paper(card):
        frame = layout(Print(card, stats=False), width, round(width / faces.RATIO), 1)
        panels = (it for it in frame.all_pieces() if isinstance(it.art, PanelArt))
        return any(it.tint == rgba(theme.PAPER) and it.w > width / 2 for it in panels)

    spell = printed_card(Face("Awe", "{W}", "Enchantment"))
    assert paper(spell) and "Enc" in words(spell, width)
    assert not paper(Card("Awe"))
    assert not paper(printed_card(Face("Ox", "{G}", "Creature", "", "10", "10")))


def test_a_card_says_more_as_it_grows():
    assert words(WORDY, 40) == ""
    assert "Flying," in words(WORDY, 100)
    assert "counter" not in words(WORDY, 100)
    assert "already there.)" in words(WORDY, 320)
    assert {"Ebb", "Surge"} <= set(words(SPLIT, 100).split())


def test_a_mod_translates_its_cards(content):
    english = words(card := content.named("Moonshy Shepherd"), 320)
    wear(content.theme)
    i18n.set_language("fr")
    assert "Shepherd" in english
    assert "Créature" in words(card, 320)
    assert words(content.named("Sunlit Common"), 80).endswith("Terrain")
    assert words(content.named("King of Hearts"), 100) == "R R"


@pytest.mark.parametrize(("palette", "least"), [(theme.STANDARD, 4.5), (theme.HIGH_CONTRAST, 7)])
def test_every_frame_shows_its_name_clearly(palette, least):
    named = (it for it in vars(inks).values() if isinstance(it, inks.Ink))
    for ink in (*inks.INKS.values(), *named):
        assert theme.contrast(palette.ink(ink.title), palette.fill(ink.frame)) >= least, ink


def test_high_contrast_reaches_a_text_card(driver):
    driver.shell.palette = theme.HIGH_CONTRAST
    show(driver, lambda ui: faces.draw_card(ui, Card("Plains"), CARD))
    assert driver.picture().getpixel((150, 228)) == (255, 255, 255)


def test_every_stock_icon_exists():
    assert {*scenery.ICONS, *scenery.LANDS.values(), scenery.UNKNOWN} <= set(icon_names())


def test_a_thumbnail_is_one_sprite(driver):
    screen = show(driver, lambda ui: faces.draw_card(ui, WORDY, Rect(0, 0, 40, 56)))
    assert len(screen.arts()) == 1


def test_a_text_card_stands_in_until_its_picture_comes(driver):
    file, data = own_picture()
    card = printed_card(Face("Mine", picture=file))
    screen = show(driver, lambda ui: faces.draw_card(ui, card, CARD))
    arrive(driver)
    assert screen.arts(PrintArt)
    file_cache().keep(data)
    arrive(driver)
    assert not screen.arts(PrintArt)
    assert driver.picture().getpixel((150, 170)) == (0xC0, 0x30, 0x20)
    assert screen.arts(PictureArt)[0].art.image.width == 104


def test_a_damaged_picture_is_a_text_card(driver):
    file_cache().keep(data := b"not a picture")
    card = printed_card(Face("Mine", picture=FileRef.of("picture.png", data)))
    screen = show(driver, lambda ui: faces.draw_card(ui, card, CARD))
    arrive(driver)
    assert screen.arts(PrintArt)
    assert "damaged" in driver.toasts()[0]


def test_a_board_can_show_printings_in_the_players_language(driver, catalogue):
    card = catalogue.find([Wanted("Hedge Fox")]).cards[Wanted("Hedge Fox")]
    looks = faces.studio(driver.shell)
    i18n.set_language("es")
    looks.localise(1, True)
    looks.printing(card, 1)
    arrive(driver)
    assert looks.printing(card, 1).language == "es"
    assert looks.printing(card, 0) is card


def piece_with(status, **face):
    table = Table(2)
    table.add(0, "battlefield", "Bear")
    piece = table.state.at("battlefield", 0)[-1]
    bear = printed_card(Face("Bear", type_line="Creature", power="2", toughness="2", **face))
    return table.state, replace(piece, status=status, card=bear)


@pytest.mark.parametrize("tapped", [False, True])
def test_badges_keep_off_the_artists_name(driver, tapped):
    counters = tuple(Counter(f"kind {n}") for n in range(12))
    busy = Status(tapped, counters, labels=(Label("W" * 20),), borrowed_from=1, until_end=(1, 1))
    view, piece = piece_with(busy, picture=own_picture()[0])
    rect = CARD.centred(140, 100) if tapped else CARD
    strip = (rect.cut_left if tapped else rect.cut_bottom)(140 * badges.CREDIT_STRIP - 1)[0]
    panels = show(driver, lambda ui: faces.draw_badges(ui, view, piece, rect)).arts(PanelArt)
    assert len(panels) >= 4
    assert not any(Rect.around(it.x, it.y, it.w, it.h).overlaps(strip) for it in panels)
    assert driver.sees("3/3")
    assert driver.faults() == []


def test_the_breakdown_adds_up():
    view, piece = piece_with(Status(counters=(Counter("+1/+1", 2),), until_end=(3, -1)))
    facts = [(it.words, it.figure, it.temporary) for it in status.breakdown(view, piece)]
    assert facts == [
        ("Power and toughness", "7/3", False),
        ("Printed", "2/2", False),
        ("From counters", "+2/+2", False),
        ("Until end of turn", "+3/-1", True),
        ("+1/+1", "2", False),
    ]


def test_a_face_down_playing_card_is_no_creature(content):
    view, piece = piece_with(Status())
    piece = replace(piece, face_down=True)
    assert status.shown_stats(view, piece).total == (2, 2)
    assert status.shown_stats(replace(view, content=content), piece) is None


def test_the_preview_is_opposite_the_pointer_or_the_focus(driver):
    right = CARD.moved(900)

    def draw(ui):
        for key, rect, card in (("a", CARD, WORDY), ("b", right, SPLIT)):
            ui.control(key, rect)
            faces.previews(ui, rect, card)

    def shown():
        driver.advance(0.2)
        it = faces.preview_of(driver.shell).shown
        return it and (it.card, it.on_right)

    show(driver, draw)
    driver.hover_at(*CARD.centre)
    assert shown() == (WORDY, True)
    driver.hover_at(600, 600)
    assert shown() is None
    driver.pad.press("dpright")
    assert shown() == (SPLIT, False)
    driver.shell.push(Confirm("Sure?", "", "Yes", print))
    assert shown() is None


def test_a_mat_is_dimmed(driver):
    file, data = own_picture("#C8C8C8")
    file_cache().keep(data)
    show(driver, lambda ui: faces.draw_mat(ui, Mat(file, 50, 4), CARD, theme.GAIN))
    arrive(driver)
    assert driver.picture().getpixel((150, 170)) == pytest.approx((100, 100, 100), abs=1)


def test_card_art_is_unaltered_and_credited(driver, catalogue):
    art = art_of(catalogue.find([Wanted("Hedge Fox")]).cards[Wanted("Hedge Fox")])
    mat = Mat(art.address, 90, 20, art.artist)
    show(driver, lambda ui: faces.draw_mat(ui, mat, Rect(0, 0, 800, 400), theme.GAIN))
    arrive(driver)
    assert driver.picture().getpixel((400, 200)) == pytest.approx((40, 120, 80), abs=2)
    assert driver.sees(credit(art.artist))


def test_everyone_sees_a_decks_back_and_mat():
    file = own_picture()[0]
    deck = Deck("Mine", (Entry(WORDY, 9),), back=file, mat=Mat(file))
    match = Match(CARDS, Table(2).state.content, 2, b"1", [frozenset()])
    match.start(0, Lineup((Entrant("Ada", None, Kit(deck)), Entrant("Bo", None, None))))
    player = match.view(frozenset()).players[0]
    assert (player.back, player.mat) == (file, Mat(file))
