"""A player's own table on the internet, from the window and by pad."""

from dataclasses import replace

from game.ui import MotionProfile
from net.invite import Invite, Via
from tests.support.window import driver  # noqa: F401
from tools.gallery.online.community import Community
from tools.gallery.online.hosting import guest, open_to_the_internet

# ruff: noqa: F811


def test_the_lobby_opens_the_table_to_a_server_and_closes_it_again(driver):
    with Community() as club:
        app = club.open_app(driver)
        driver.shell.motion = MotionProfile.INSTANT
        guest(club, "Bea", open_to_the_internet(driver, app))
        driver.wait(lambda: driver.sees("direct"))
        assert driver.faults() == []
        driver.key("LEFT")
        driver.wait(lambda: not driver.sees("on the internet") and not driver.sees("direct"))
        assert app.visit.mirror.entered.invite.via is None


def test_an_invite_through_an_unknown_server_offers_to_add_it_and_calls_nobody(driver):
    with Community() as club:
        app = club.open_app(driver, added=False)
        invite = Invite((), bytes(32), bytes(16), bytes(16))
        app.join(replace(invite, via=Via(club.running.key, str(club.address))))
        driver.wait(lambda: driver.sees("Add that server first"))
        assert not club.running.server.opened
        driver.choose("yes")
        driver.choose("done")
        driver.wait(lambda: app.online.current and app.online.current.is_online)
        assert app.online.current.key == club.running.key
