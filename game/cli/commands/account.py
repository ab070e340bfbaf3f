"""`parlour account`: sign in to a community server that has accounts, or out of it."""

import argparse
import sys

from game.cli import console, online, profiles
from game.cli.console import Failure
from game.i18n import _
from game.online.accounts import words
from game.online.accounts.flows import Invitation
from game.online.accounts.keeper import Keeper
from game.online.connection import Connection
from game.render import qr
from net.server.accounts.issuer import IssuerError

POLL_SECONDS = 0.05


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", nargs="?", choices=["show", "sign-in", "sign-out"], default="show")
    online.add_server_flag(parser, required=True)
    add("--code", action="store_true", help="sign in with a code, on another device")
    add("--no-browser", action="store_true", help="print the address, and do not open it")
    add("--json", action="store_true", help="print one JSON object, and all else as warnings")


def run(options: argparse.Namespace) -> int:
    profile = profiles.open_profile(with_key=True)
    with online.connected(options, profile) as connection:
        if not connection.offers("accounts"):
            raise Failure(_("This server has no accounts. Everyone plays as a guest."))
        keeper = Keeper(connection, profile.folder, console.warn)
        keeper.connected()
        keeper.settle()
        if keeper.standing is None:
            raise Failure(_("The server did not answer."))
        if options.action == "sign-in":
            _sign_in(keeper, connection, options)
        elif options.action == "sign-out":
            keeper.sign_out()
            keeper.settle()
        _show(keeper, options)
        return 1 if options.action == "sign-out" and keeper.account else 0


def _sign_in(keeper: Keeper, connection: Connection, options: argparse.Namespace) -> None:
    assert keeper.standing is not None
    if warning := words.warning_words(keeper.standing.policy, keeper.file):
        console.warn(warning)
    keeper.sign_in("code" if options.code else "browser")
    is_shown = False
    try:
        while keeper.attempt:
            if (invitation := keeper.attempt.invitation) and not is_shown:
                is_shown = True
                _invite(invitation, options)
                if invitation.site != keeper.provider().issuer.site:
                    console.warn(
                        _("The page is at another site. Open it only if you know this one.")
                    )
                elif not (options.code or options.no_browser):
                    keeper.open_browser()
            connection.wait(POLL_SECONDS)
            keeper.tick()
    finally:
        problem = keeper.problem
        keeper.cancel()
    if problem:
        raise Failure(problem)


def _invite(invitation: Invitation, options: argparse.Namespace) -> None:
    say = console.warn if options.json else console.say
    say(_("You sign in at {site}.", site=invitation.site))
    if not invitation.code:
        say(invitation.address)
        return
    if sys.stdout.isatty():
        say(*qr.half_blocks(invitation.address))
    say(*console.columns([(_("Go to"), invitation.typed), (_("Enter this code"), invitation.code)]))


def _show(keeper: Keeper, options: argparse.Namespace) -> None:
    assert keeper.standing is not None
    policy, account = keeper.standing.policy, keeper.account
    if options.json:
        console.say_json(
            {
                "account": account and {"id": account.id, "name": account.name},
                "issuer": policy.issuer,
                "guests_play": policy.guests_play,
                "guests_are_ranked": policy.guests_are_ranked,
            }
        )
        return
    try:
        site = keeper.provider().issuer.site
    except IssuerError as error:
        raise Failure(words.trouble_words(error)) from None
    rows = [(_("Sign-in site"), site), *([(_("Account id"), account.id)] if account else [])]
    state = [words.account_words(account)] if account else [_("You are a guest.")]
    console.say(*state, *console.columns(rows), words.policy_words(policy))
