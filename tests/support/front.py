"""Waiting for a screen, some words or a table's news, and a board that shows no game."""

from engine.estates.commands import Resign
from game.screens.table.screen import TableScreen
from net.table import requests
from net.table.mirror import Mirror

LONG_NAME = "W" * 32


class BareBoard(TableScreen):
    """Keeps a test to the screens that the games share."""

    def build(self, ui):
        self.table_hints(ui)

    def resignation(self):
        return (self.seats[0], Resign()) if self.seats else None


def reaches(driver, kind):
    driver.wait(lambda: isinstance(driver.screen, kind))
    assert driver.faults() == []


def says(driver, words):
    driver.wait(lambda: driver.sees(words))
    assert driver.faults() == []


def watching(session):
    """A function that gives the session's mirror, up to date."""
    mirror = Mirror()

    def latest():
        for item in session.poll():
            mirror.fold(item)
        return mirror

    return latest


def round_trips(driver, send, mirror):
    """Two of them, after which all that the table had to say before has come."""
    for word in ("one", "two"):
        send(requests.Chat(word))
        driver.wait(lambda word=word: word in [getattr(line, "text", "") for line in mirror().chat])


def backed_up(driver, guest):
    """`watching` a guest once it is a member, which takes two round trips after its hello."""
    round_trips(driver, guest.send, mirror := watching(guest))
    return mirror


def heard_by(board):
    """A list that gains each event that a board shows from now on."""
    events, show = [], board.on_event
    board.on_event = lambda event: events.append(event) or show(event)
    return events
