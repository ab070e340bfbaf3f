"""`--server`: what the commands that use a community server share."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager

from game.cli import common, console
from game.cli.console import Failure
from game.i18n import _
from game.online.connection import Connection, Refusal
from game.online.status import status_advice
from game.store.profile import Profile
from game.store.servers import FILE_NAME, MAX_SERVERS, KnownServer, ServerList
from net.invite import TargetError
from net.server.address import ServerAddress, parse_server


def add_server_flag(
    parser: argparse.ArgumentParser, purpose: str = "use", *, required: bool = False
) -> None:
    description = f"{purpose} a community server: HOST, HOST:PORT or its link"
    parser.add_argument(
        "--server", type=server_address, required=required, metavar="SERVER", help=description
    )


def server_address(text: str) -> ServerAddress:
    try:
        return parse_server(text)
    except TargetError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


@contextmanager
def connected(options: argparse.Namespace, profile: Profile | None = None) -> Iterator[Connection]:
    """The server of `--server`, online. Once it has answered it is among the player's servers.

    Raises `Failure`, also for a `Refusal` inside the block.
    """
    profile = profile or common.open_profile(with_key=True)
    common.need_network(profile)
    address: ServerAddress = options.server
    known = ServerList(profile.folder)
    pinned = known.find(address)
    # A link's key was given on purpose, so it outranks the one that was pinned.
    server = KnownServer(
        address.host, address.port, address.key or (pinned.key if pinned else None)
    )
    with closing(Connection(profile.identity, server)) as connection:
        connection.open(getattr(options, "player", None) or profile.name, profile.settings.avatar)
        if not connection.wait_for_status():
            raise Failure(_problem(connection))
        _remember(known, connection, profile)
        if connection.offers("accounts"):
            from game.online.accounts.keeper import freshen  # Slow to load, and seldom needed.

            freshen(connection, profile.folder, console.warn)
        try:
            yield connection
        except Refusal as refusal:
            raise Failure(refusal.words) from None


def _problem(connection: Connection) -> str:
    if connection.status != "changed_key":
        return status_advice(connection)
    return f"{status_advice(connection)} {_('If they did, give its new link to --server.')}"


def _remember(known: ServerList, connection: Connection, profile: Profile) -> None:
    server = connection.server
    if known.has_room_for(server.address):
        known.add(server.address)
        known.change(server.address, key=server.key, title=server.title)
    else:
        words = _("You can keep {n} servers. Remove one first.", n=MAX_SERVERS)
        console.warn(f"{profile.folder / FILE_NAME}: {words}")
    for notice in known.take_notices():
        console.warn(notice)
