"""Waiting for a screen, some words or a table's news."""

from net.table.mirror import Mirror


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
