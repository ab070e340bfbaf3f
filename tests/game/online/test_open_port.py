"""The invite's switch for a port at the router, by pad."""

from functools import partial
from typing import get_args

import pytest

from game.screens.app import App
from game.words.forwarding import FAULTS
from net.link import Address
from net.portmap import forwarder
from net.table.lobby import Settings
from net.table.news import PortFault
from tests.support.routers import OUTSIDE, Scripted
from tools.gallery.common.front import plan


@pytest.fixture
def app(driver):
    app = App(driver.shell)
    app.profile.change(name="Mara")
    app.tables.open(plan(Settings(mods=("base",))), lan=True)
    driver.wait(lambda: driver.has("invite"))
    driver.choose("invite")
    yield app
    app.go_home()


def test_every_fault_has_words():
    assert set(FAULTS) == set(get_args(PortFault))


def test_the_switch_puts_the_outside_address_in_the_invite_and_takes_it_out(
    driver, app, monkeypatch
):
    home = Scripted(OUTSIDE)
    with_ours = partial(forwarder.Forwarder, routers=lambda: [lambda: home])
    monkeypatch.setattr(forwarder, "Forwarder", with_ours)
    mirror = app.visit.mirror
    before = mirror.entered.invite
    driver.choose("port")
    driver.wait(lambda: driver.sees(OUTSIDE) and mirror.entered.invite != before)
    [port] = home.ports
    assert mirror.entered.invite.addresses == (*before.addresses, Address(OUTSIDE, port))
    assert driver.faults() == []
    driver.pad.press("a")
    driver.wait(lambda: mirror.entered.invite == before)
    assert home.ports == {}


def test_a_failure_is_explained_and_leaves_the_switch_off(driver, app):
    driver.choose("port")
    driver.wait(lambda: driver.sees("PARLOUR_INTERFACES"))
    assert not app.visit.mirror.forwarding.is_on
