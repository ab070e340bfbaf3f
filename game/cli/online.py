"""`--server`: what the commands that use a community server share."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TypeVar

from game.cli import console, profiles
from game.cli.console import Failure
from game.i18n import _
from game.online.connection import Connection, Refusal
from game.online.status import status_advice
from game.store.profile import Profile
from game.store.servers import FILE_NAME, MAX_SERVERS, KnownServer, ServerList
from net.friendship import FRIEND_CODE_CHARACTERS, friend_code, in_halves, read_code, read_key
from net.invite import TargetError
from net.server.address import ServerAddress, parse_server
from net.server.groups.messages import Group, ListGroups

T = TypeVar("T")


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
    profile = profile or profiles.open_profile(with_key=True)
    profiles.need_network(profile)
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


def pick(
    things: Sequence[T], text: str, names: Callable[[T], Iterable[str]], code: Callable[[T], str]
) -> T:
    """The one that an argument names. A code outranks a name, as anyone can take one as a name."""
    key, typed = read_key(text), read_code(text, FRIEND_CODE_CHARACTERS)
    exact = in_halves(friend_code(key)) if key else in_halves(typed) if typed else text
    wanted = text.strip().casefold()
    found = [thing for thing in things if code(thing) == exact] or [
        thing for thing in things if wanted and wanted in map(str.casefold, names(thing))
    ]
    if not found:
        raise Failure(_("The list has no “{name}”.", name=text))
    if len(found) > 1:
        codes = ", ".join(map(code, found))
        raise Failure(
            _("Several are called “{name}”. Give one of {codes}.", name=text, codes=codes)
        )
    return found[0]


def find_group(connection: Connection, text: str) -> Group:
    """One of the player's, by name or id. Raises `Failure`."""
    groups = connection.call(ListGroups())
    return pick(groups, text, lambda group: [group.name], lambda group: group.id)


def require_ranked(connection: Connection) -> None:
    if not connection.offers("ranked"):
        raise Failure(_("This server has no ranked play."))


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
    console.warn(*known.take_notices())
