"""Keeping a game and going back to it, in the real window and at real tables."""

import shutil
import time

import pytest

from engine.cardtable.actions.library import Draw
from engine.cardtable.flow.mulligan import Keep
from engine.estates import commands
from game.screens.app import App
from game.screens.home.screen import HomeScreen
from game.screens.lobby import LobbyScreen
from game.screens.summary.screen import Summary
from game.screens.visit.feed import MODS_PATIENCE
from game.screens.visit.interruptions import PausedNotice
from game.store.profile import Profile
from game.words.keeping import is_cut_off
from net.table import news, requests
from net.table.lobby import Settings, Timing
from tests.support.front import LONG_NAME, backed_up, reaches, round_trips, says
from tools.gallery.common.front import board_of, lobby_of, neighbour, plan

pytestmark = pytest.mark.usefixtures("bare_board")


def solo_game(driver, app, **settings):
    """A game that waits for the player's first move."""
    app.tables.open(plan(Settings(seats=3, start_at=3, first=0, **settings), bots=2))
    board = board_of(driver, app)
    driver.wait(lambda: board.mirror.seq and not board.busy)
    return board


def leave_by(driver, way):
    driver.pad.press("start")
    driver.choose("leave")
    assert driver.faults() == []
    driver.choose(way)


def standing(driver, app, seq):
    """All that the player knows, once the board is back at an entry."""
    mirror = board_of(driver, app).mirror
    driver.wait(lambda: mirror.seq == seq)
    seats = [(who.name, who.colour, who.bot) for who in mirror.lobby.seats]
    return seats, mirror.seats, mirror.rules.describe(mirror.view)


def test_one_save_loads_twice_with_the_same_seats_turn_and_hand(driver, app, home, tmp_path):
    seq = solo_game(driver, app).mirror.seq
    before = standing(driver, app, seq)
    leave_by(driver, "keep")
    says(driver, "Estates, round 1, saved")
    shutil.copytree(home, tmp_path / "copy")
    driver.choose("continue")
    assert standing(driver, app, seq + 1) == before  # A new epoch opens with an empty entry.
    app.close()
    again = App(driver.shell, Profile(tmp_path / "copy"))
    driver.click("continue")
    assert standing(driver, again, seq + 1) == before


def test_one_save_loads_twice_with_the_same_decks(driver, app, home, tmp_path):
    def next_cards(app):
        driver.choose("continue")
        board = board_of(driver, app)
        driver.wait(lambda: board.mirror.seq > seq)
        board.send(Draw(count=10))
        driver.wait(lambda: len(board.view.at("hand", 0)) >= 17)
        return [piece.card.name for piece in board.view.at("hand", 0)]

    app.tables.play_guided("cards")
    board = board_of(driver, app)
    driver.wait(lambda: board.mirror.seq)
    board.send(Keep())
    seq = driver.wait(lambda: board.view.phase == "play" and board.mirror.seq)
    app.go_home()
    app.saved.settle()
    shutil.copytree(home, tmp_path / "copy")
    first = next_cards(app)
    app.close()
    assert next_cards(App(driver.shell, Profile(tmp_path / "copy"))) == first


def test_drumming_on_a_button_never_leaves_the_table(driver, app):
    solo_game(driver, app)
    driver.pad.press("start")
    driver.reach("leave")
    for _ in range(4):
        driver.pad.press("a")
    assert app.visit


def test_closing_the_window_keeps_the_game_and_finishing_it_clears_the_list(driver, app):
    app.tables.open(plan(Settings(seats=2, start_at=2), bots=1))
    board_of(driver, app)
    app.close()
    driver.wait(lambda: app.saved.games)
    app = App(driver.shell)
    driver.choose("continue")
    board_of(driver, app).send(commands.Resign())
    reaches(driver, Summary)
    app.go_home()
    driver.wait(lambda: not driver.has("continue"))
    assert list(app.saved.journals.folder.iterdir()) == []


def test_leaving_for_good_or_from_a_lobby_keeps_nothing(driver, app):
    app.tables.play_bots("estates")
    reaches(driver, LobbyScreen)
    solo_game(driver, app)
    leave_by(driver, "for_good")
    driver.choose("yes")
    driver.wait(lambda: not any(app.saved.journals.folder.iterdir()))
    assert not driver.has("continue")


@pytest.mark.parametrize("hosts", [True, False])
def test_leaving_for_good_resigns_so_that_nobody_waits(driver, app, hosts):
    table = plan(Settings(seats=2, start_at=2, first=0, timing=Timing()))
    if hosts:
        app.tables.open(table, lan=True)
        table = driver.wait(lambda: app.visit.mirror.entered).invite
    with neighbour("Bea", table) as bea:
        beas = backed_up(driver, bea)
        if not hosts:
            app.tables.join(driver.wait(lambda: beas().entered).invite)
        board_of(driver, app)
        leave_by(driver, "for_good")
        says(driver, "You will resign")
        driver.choose("yes")
        finished = driver.wait(lambda: beas().finished)
        assert (finished.result.winners, finished.audit.outcome) == (beas().seats, "passed")
    driver.wait(lambda: not any(app.saved.journals.folder.iterdir()))


def test_several_games_give_a_list_that_names_the_damaged_and_asks_before_discarding(driver, app):
    for title in ("First", LONG_NAME):
        solo_game(driver, app, title=title)
    (app.saved.journals.folder / "junk.journal").write_bytes(b"parlour-journal 9\n")
    app.go_home()
    driver.wait(lambda: len(app.saved.games) == 3)
    driver.choose("continue")
    says(driver, "junk.journal was saved by a newer Parlour")
    keys = {game.label.title: game.path.stem for game in app.saved.games}
    for answer, left in (("no", 3), ("yes", 2)):
        driver.choose(f"discard:{keys[LONG_NAME]}")
        driver.choose(answer)
        assert len(app.saved.journals.unfinished()) == left
    driver.choose(f"resume:{keys['First']}")
    assert board_of(driver, app).mirror.lobby.settings.title == "First"


def test_the_only_saved_game_can_be_discarded_without_opening_it(driver, app):
    solo_game(driver, app)
    app.go_home()
    (game,) = driver.wait(lambda: app.saved.games)
    driver.pad.press("x")
    for key in (f"discard:{game.path.stem}", "yes"):
        driver.choose(key)
    assert not driver.has("continue")


def test_a_disk_that_cannot_be_written_is_a_notice_and_the_game_is_played(driver, app):
    app.saved.journals.folder.write_text("a file, where the folder should be")
    app.tables.open(plan(Settings(seats=2, start_at=2), bots=1))
    says(driver, "This game cannot be saved")
    mirror = board_of(driver, app).mirror
    driver.wait(lambda: mirror.seq)
    for way in ("leave", "quit"):
        app.visit.board.pause()
        driver.choose(way)
        assert driver.sees("Saving has failed")


def test_a_solo_game_waits_behind_its_menu(driver, app):
    board = solo_game(driver, app, timing=Timing(game=3600, decisions={"turn": 1}))
    driver.pad.press("start")
    says(driver, "The game is paused")
    round_trips(driver, app.visit.send, lambda: board.mirror)
    seq, left, since = board.mirror.seq, board.game_left(), time.monotonic()
    driver.wait(lambda: time.monotonic() > since + 1.3)
    assert (board.mirror.seq, board.game_left()) == (seq, left)
    driver.choose("resume")
    driver.wait(lambda: board.mirror.seq > seq)


def test_a_banner_and_then_a_notice_say_why_play_has_stopped(driver, app):
    mirror = solo_game(driver, app).mirror
    mirror.fold(news.Reconnecting())
    says(driver, "Reconnecting")
    mirror.fold(news.Paused((LONG_NAME,) * 4 + ("{Bea}",)))
    reaches(driver, PausedNotice)
    assert driver.sees("{Bea}") and not driver.has("alone")
    driver.choose("leave")
    mirror.fold(news.Resumed())
    driver.wait(lambda: driver.screen is app.visit.board and not driver.shell.overlay.banner)


def test_a_host_is_told_of_the_handover_and_continues_as_a_guest(driver, app):
    app.tables.open(plan(Settings(seats=2, start_at=2, first=0, timing=Timing())), lan=True)
    with neighbour("Bea", driver.wait(lambda: app.visit.mirror.entered).invite) as bea:
        beas, mirror = backed_up(driver, bea), board_of(driver, app).mirror
        before = standing(driver, app, driver.wait(lambda: mirror.seq))
        leave_by(driver, "hand_over")
        reaches(driver, HomeScreen)
        driver.wait(lambda: beas().is_host and driver.has("continue"))
        driver.choose("continue")
        assert standing(driver, app, mirror.seq + 1) == before
        assert not app.visit.mirror.is_host
    says(driver, "You are now the host")


def test_a_listed_table_where_a_seat_is_kept_is_returned_to_with_no_password(driver, app):
    settings = Settings(seats=2, start_at=2, first=0, timing=Timing())
    app.tables.open(plan(settings, password="open sesame"), lan=True)
    with neighbour("Bea", driver.wait(lambda: app.visit.mirror.entered).invite) as bea:
        beas, mirror = backed_up(driver, bea), board_of(driver, app).mirror
        row = f"table:{driver.wait(lambda: mirror.seq and mirror.lobby).id.hex()}"
        leave_by(driver, "hand_over")
        driver.wait(lambda: beas().is_host and driver.has(row) and driver.sees("Return"))
        driver.click(row)
        assert board_of(driver, app).mirror.seats == (0,)


def test_a_host_who_comes_back_to_an_empty_table_may_carry_on_alone(driver, app):
    app.tables.open(plan(Settings(seats=2, start_at=2, first=0, timing=Timing())), lan=True)
    with neighbour("Bea", driver.wait(lambda: app.visit.mirror.entered).invite) as bea:
        beas, mirror = backed_up(driver, bea), board_of(driver, app).mirror
        table = driver.wait(lambda: mirror.seq and mirror.lobby).id
        leave_by(driver, "keep")
        assert driver.wait(lambda: beas().closed).reason == "kept"
    driver.wait(lambda: driver.has("continue"))
    driver.choose("continue")
    says(driver, "Waiting for Bea to come back")
    driver.wait(lambda: driver.has("alone"))
    driver.choose("alone")
    driver.choose("yes")
    driver.wait(lambda: driver.screen is app.visit.board)
    assert lobby_of(app).id != table
    assert app.visit.mirror.rules.describe(app.visit.mirror.view) == mirror.rules.describe(
        mirror.view
    )


def test_whoever_hears_nobody_is_not_told_that_the_others_wait(driver, app):
    app.tables.open(plan(Settings(seats=3, start_at=3, timing=Timing())), lan=True)
    invite = driver.wait(lambda: app.visit.mirror.entered).invite
    with neighbour("Bea", invite) as bea, neighbour("Cal", invite) as cal:
        for guest in (bea, cal):
            backed_up(driver, guest)
        mirror = board_of(driver, app).mirror
        assert not is_cut_off(mirror, news.Paused(("Bea",)))
        mirror.fold(news.Paused(("Bea", "Cal")))
        says(driver, "Check this device’s Wi-Fi")
        assert not driver.sees("paused") and driver.faults() == []


def test_keeping_a_mod_that_nobody_has_says_so(driver, app, monkeypatch):
    mirror = solo_game(driver, app).mirror
    monkeypatch.setattr(type(mirror), "can_keep_mods", True)
    app.visit.send(requests.KeepMods())
    mirror.fold(news.Fetching(total=100, stalled=True))
    driver.advance(MODS_PATIENCE - 1)
    assert not driver.sees("Nobody here has the mod")
    driver.advance(2)
    assert driver.sees("Nobody here has the mod")
