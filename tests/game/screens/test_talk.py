"""Chat, invites, links and the profile, in the window and in the terminal."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image, ImageOps

from game import i18n
from game.cli import main
from game.cli.lines import Rejected
from game.cli.play import typed
from game.cli.play.text_front import TextFront
from game.screens.home.profile import ProfileDialog
from game.screens.table import chat
from game.screens.visit import joining
from game.stage import text
from game.stage.fonts import can_draw
from game.store import identity
from game.ui import FilePicker
from game.ui.files import folders
from game.words.manners import word_filter
from game.words.talk import EMOJI, as_read
from net.table import news, requests
from net.table.lobby import Settings, Timing
from tests.support.front import says
from tests.support.table import Table
from tools.gallery.common.front import board_of, neighbour, plan

SAMPLE_KEY = Path(__file__).parents[2] / "samples" / "identity-1.txt"


def host(driver, app):
    timing = Timing(decisions={"turn": 600})
    app.tables.open(plan(Settings(mods=("base",), first=0, timing=timing)), lan=True)
    driver.wait(lambda: driver.has("invite"))
    return app.visit.mirror.entered.invite


def scanned(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture.convert("L"))]


def test_a_screenshot_of_the_invite_scans(driver, app):
    invite = host(driver, app)
    driver.click("invite")
    says(driver, "Invite friends")
    assert scanned(driver.picture()) == [str(invite)]


def test_the_terminals_qr_code_scans():
    mirror = Table().host.mirror
    lines = typed.interpret("invite", mirror)[:-2]
    shades = bytes(255 * (c in lit) for line in lines for lit in ("█▀", "█▄") for c in line)
    picture = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), shades)
    assert scanned(ImageOps.scale(picture, 4, Image.Resampling.NEAREST)) == [
        str(mirror.entered.invite)
    ]


def test_a_pad_can_say_a_phrase_and_mute_someone(driver, app):
    with neighbour("Bea", host(driver, app)) as bea:
        bea.send(requests.Chat("oh sh1t"))
        says(driver, "Bea: oh ****")
        driver.choose("chat:quick")
        assert driver.faults() == []
        driver.choose("phrase:luck")
        says(driver, "Ada: Good luck!")
        driver.choose("chat:mute")
        driver.pad.press("a")
        driver.pad.press("b")
        assert driver.sees("Bea joined") and not driver.sees("Bea: oh")


def test_in_play_chat_shows_for_a_while_and_dialogs_show_the_clock(driver, app):
    with neighbour("Bea", host(driver, app)) as bea:
        says(driver, "Bea joined")
        app.visit.send(requests.Start(force=True))
        driver.wait(board_of(driver, app).urgency)
        bea.send(requests.Chat("hurry"))
        driver.wait(lambda: driver.sees("Chat (1)"))
        assert "Bea: hurry" in driver.toasts()
        driver.clear_toasts()
        for name in ("E", "TAB", "P"):
            driver.key(name)
            says(driver, "The game is waiting for you")
            driver.key("ESCAPE")
        assert not driver.sees("Chat (1)")
        driver.key("P")
        driver.click("invite")
        assert driver.has("copy:invite")


def test_a_phrase_is_read_in_the_readers_language(tmp_path):
    table = Table()
    gil = table.join("Gil")
    gil.ask(typed.interpret("phrase luck", gil.mirror))
    gil.ask(requests.Chat("From the future", "later"))
    (tmp_path / "es.po").write_text('msgid "Good luck!"\nmsgstr "Suerte"\n')
    i18n.set_language("es", tmp_path)
    read = [as_read(said, word_filter(True)).text for said in table.host.heard(news.Said)]
    assert read == ["Suerte", "From the future"]


def test_muting_in_the_terminal_follows_the_key_and_not_the_name(capsys):
    table = Table()
    gil, mirror = table.join("Gil"), table.host.mirror
    assert typed.interpret("mute gil", mirror) == ["Muted: Gil"]
    gil.ask(requests.Rename("Sly"))
    gil.ask(requests.Chat("psst"))
    said, front = table.host.heard(news.Said)[-1], TextFront(mirror, True)
    front.show(said)
    assert capsys.readouterr().out == ""
    typed.interpret("unmute 2", mirror)
    front.show(said)
    assert capsys.readouterr().out == "<Sly> psst\n"
    with pytest.raises(Rejected, match="Nobody else"):
        typed.interpret("mute Hana", mirror)


@pytest.mark.parametrize("option", ["--player", "--name"])
def test_the_terminal_refuses_to_host_under_a_rude_name(capsys, option):
    assert main(["host", "estates", option, "Sh1t"]) == 1
    assert f"{option}: The word filter" in capsys.readouterr().err


def test_a_rude_title_is_masked_on_the_home_screen(driver, app):
    with neighbour("Bea", plan(Settings(title="Bea’s sh1t show", mods=("base",)))):
        driver.wait(
            lambda: "Bea’s **** show" in [table.advert.name for table in app.discovery.tables()]
        )


@pytest.mark.skipif(not can_draw("🎲"), reason="needs an emoji font")
def test_every_emoji_of_the_picker_is_in_colour():
    text.width("☃ Ⴀ", 20, 500)  # These find a text font, which may have plain emoji too.
    for face in EMOJI:
        shades = text.TextArt(face, 28, 500).render().convert("RGB").getcolors(2**16)
        assert any(max(shade) - min(shade) > 60 for _count, shade in shades), face


def test_without_an_emoji_font_there_are_no_empty_boxes(driver, app, monkeypatch):
    for module in (text, chat):
        monkeypatch.setattr(module, "can_draw", str.isascii)
    assert text.clean("go 🎲👍🏽") == "go :game_die::thumbs_up_sign:"
    host(driver, app)
    driver.click("chat:quick")
    driver.click("emoji:0")
    says(driver, "Ada: :-)")


def test_a_link_fills_the_join_field_of_the_open_game_and_joins_nothing(driver, app):
    invite = str(Table().host.mirror.entered.invite)
    driver.step()
    with ThreadPoolExecutor() as pool:
        status = pool.submit(main, [invite.upper() + "/"])
        driver.wait(status.done)
    assert (status.result(), driver.screen.value, app.visit) == (0, invite, None)


def test_at_a_table_neither_a_link_nor_a_key_takes_the_player_away(driver, app):
    invite, visit, key = host(driver, app), app.visit, app.profile.identity.key
    joining.ask_for_target(app, str(invite))
    driver.step()
    driver.key("ENTER", "ENTER")
    driver.shell.push(ProfileDialog(app))
    driver.step()
    driver.drop_files(SAMPLE_KEY)
    driver.click("yes")
    says(driver, "Leave the table before")
    assert (app.visit, app.profile.identity.key) == (visit, key)


def test_a_key_is_exported_after_a_warning_and_imported_by_paste_or_drop(driver, app):
    own = app.profile.identity.to_bytes()
    driver.click("profile")
    driver.click("copy")
    says(driver, "take your seats")
    driver.click("yes")
    assert identity.decode(driver.shell.paste()) == own
    driver.shell.copy(identity.encode(bytes(32)))
    driver.click("paste")
    driver.click("yes")
    assert app.profile.identity.to_bytes() == bytes(32)
    driver.drop_files(app.profile.folder / "identity-old-1.key")
    driver.click("yes")
    assert app.profile.identity.to_bytes() == own
    driver.choose("import")
    assert isinstance(driver.screen, FilePicker)
    driver.drop_files(app.profile.folder / "identity-old-2.key")
    driver.click("yes")
    assert app.profile.identity.to_bytes() == bytes(32)


def test_a_pad_exports_the_key_to_a_folder_and_writes_over_nothing(
    driver, app, tmp_path, monkeypatch
):
    monkeypatch.setattr(
        folders, "places", lambda: [folders.Place(name="Home", icon="house", path=tmp_path)]
    )
    (tmp_path / "parlour-identity.key").write_text("someone else's")
    for key in ("profile", "export", "yes", "save"):
        driver.choose(key)
    assert identity.read(tmp_path / "parlour-identity-2.key") == app.profile.identity.to_bytes()
    assert (tmp_path / "parlour-identity.key").read_text() == "someone else's"


def test_the_profile_refuses_a_rude_name_until_the_filter_is_off(driver, app):
    driver.click("profile")
    for expected in ("Ada", "Ada a55"):
        driver.click("name")
        driver.type(" a55")
        driver.key("ENTER")
        assert app.profile.name == expected
        if expected == "Ada":
            says(driver, "word filter does not allow")
            driver.key("ESCAPE")
            driver.click("word_filter")
