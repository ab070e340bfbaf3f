"""`parlour host --via`: a table on this computer that the internet reaches through a server."""

import argparse
from dataclasses import replace

from msgspec import structs

from game.cli import online
from game.cli.console import Failure
from game.store.profile import Profile
from game.words.online import refusal_words
from net.invite import Via
from net.server.rendezvous.messages import SERVICE
from net.table.plans import Plan


def add_flag(parser: argparse.ArgumentParser) -> None:
    description = "host here, and let the internet in through this community server"
    parser.add_argument("--via", type=online.server_address, metavar="SERVER", help=description)


def routed(plan: Plan, options: argparse.Namespace, profile: Profile) -> Plan:
    """The plan with the server of `--via`, which has answered and been added. Raises `Failure`."""
    if options.via is None:
        return plan
    asked = argparse.Namespace(server=options.via, player=options.player)
    with online.connected(asked, profile) as connection:
        if not connection.offers(SERVICE):
            raise Failure(f"--via: {refusal_words('not_offered')}")
        via = Via(connection.key, str(connection.server.address))
    return replace(plan, settings=structs.replace(plan.settings, via=via, unlisted=options.private))
