"""The lobby's row that opens a player's own table to the internet, through an added server."""

from collections.abc import Callable, Sequence

from game.i18n import _
from game.screens.lobby.rows import Choice, Row, Switch
from game.store.servers import KnownServer
from game.words.reach import reach_words
from net.invite import Via
from net.table.lobby import Lobby
from net.table.mirror import Mirror


def internet_row(
    mirror: Mirror,
    lobby: Lobby,
    servers: Sequence[KnownServer],
    choose: Callable[[Via | None], None],
) -> Row:
    ways = {
        s.key: (Via(s.key, str(s.address)), s.title or str(s.address)) for s in servers if s.key
    }
    if lobby.via:
        ways.setdefault(lobby.via.key, (lobby.via, lobby.via.address))
    vias = [None, *(via for via, _title in ways.values())]
    choice = Choice(
        [_("Off"), *(title for _via, title in ways.values())],
        1 + list(ways).index(lobby.via.key) if lobby.via else 0,
        lambda index: choose(vias[index]),
    )
    about = reach_words(mirror, ways[lobby.via.key][1] if lobby.via else "")
    if ways and not lobby.via:
        about = _(
            "Choose a server to list the table there, so that friends in other homes can join."
        )
    return Row("via", _("Over the internet"), about, choice)


def unlisted_row(lobby: Lobby, change: Callable[[bool], None]) -> Row:
    about = _("Over the internet, only those with the invite can find it or learn your address.")
    return Row("unlisted", _("Private"), about, Switch(bool(lobby.settings.unlisted), change))
