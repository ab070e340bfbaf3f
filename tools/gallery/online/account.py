"""Signing in to a community server, by browser and by code."""

from unittest import mock

from game.screens.online.account_dialog import AccountDialog
from net.server.accounts.service import AccountsConfig
from tools.gallery.driver import Driver
from tools.gallery.online.community import Community
from tools.gallery.online.issuer import USER_CODE, LoopbackIssuer


def leg(driver: Driver) -> None:
    with (
        LoopbackIssuer() as issuer,
        Community(AccountsConfig(issuer=issuer.address, ranked=True)) as club,
        mock.patch("webbrowser.open"),
    ):
        club.open_app(driver).show_online()
        driver.wait(lambda: driver.has("account"))
        driver.choose("account")
        assert isinstance(driver.shell.top, AccountDialog)
        driver.shot("online-sign-in")
        driver.choose("browser")
        driver.wait(lambda: driver.sees("Finish in your browser"))
        driver.shot("online-sign-in-browser")
        driver.choose("cancel")
        driver.choose("code")
        driver.wait(lambda: driver.sees(USER_CODE))
        driver.shot("online-sign-in-code")
        issuer.is_approved = True
        driver.wait(lambda: driver.sees("Signed in as"))
        driver.shot("online-account")
