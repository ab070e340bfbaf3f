"""The base of every board screen, fed by hand."""

from game.screens.table.pacing import HURRY_BEHIND, MAX_UPDATE_SECONDS
from game.screens.table.screen import TableScreen
from net.table import news, requests


class Tape:
    """A feed, and a mirror of a game whose events mean nothing."""

    now = 0.0
    behind = unread = 0
    finished = lobby = view = None
    seats = ()

    def __init__(self):
        self.mirror, self.sent = self, []
        self.send = self.sent.append

    def steps(self, update):
        yield from update.events


class Slow(TableScreen):
    """Asks for a second for each event."""

    shown = ()

    def on_event(self, event):
        self.shown += (event,)
        return 1.0

    def build(self, ui):
        self.table_hints(ui)


def begin(driver, events, behind=0):
    board = Slow(Tape())
    board.feed.behind = behind
    driver.show(board)
    board.receive(news.Update(7, 1, tuple(range(events))), 0.0)
    return board


def test_an_update_counts_as_shown_only_after_its_last_event_has_had_its_time(driver):
    board = begin(driver, 2)
    driver.advance(0.9)
    assert board.shown == (0,)
    driver.advance(1.0)
    assert (board.shown, board.busy, board.feed.sent) == ((0, 1), True, [])
    driver.advance(0.2)
    assert (board.busy, board.feed.sent) == (False, [requests.Shown(7)])


def test_an_update_never_takes_more_than_four_seconds(driver):
    board = begin(driver, 20)
    driver.advance(MAX_UPDATE_SECONDS + 0.2)
    assert (len(board.shown), board.busy) == (20, False)


def test_a_press_skips_the_rest_of_an_update(driver):
    board = begin(driver, 3)
    driver.key("ENTER")
    assert (board.shown, board.feed.sent) == ((0, 1, 2), [requests.Shown(7)])


def test_a_screen_that_is_far_behind_does_not_hold(driver):
    assert not begin(driver, 3, behind=2 * HURRY_BEHIND).busy
