"""A community server in words: how the connection is, and why something was refused."""

from collections import ChainMap
from typing import TYPE_CHECKING

from game.i18n import N_, _
from net import wire
from net.server import messages
from net.server.accounts import messages as accounts
from net.server.feedback import messages as feedback
from net.server.friends import messages as friends
from net.server.groups import messages as groups
from net.server.lounge import messages as lounge
from net.server.ranked import messages as ranked
from net.server.rendezvous import messages as rendezvous
from net.server.tables import messages as tables
from net.table.reasons import CLOSINGS

if TYPE_CHECKING:
    from game.online.connection import Connection

_OWN = {
    "not_connected": N_("The server cannot be reached just now."),
    "not_answered": N_("The server did not answer."),
    "unreadable": N_("The server’s answer makes no sense."),
    "rude_name": N_("This server’s word filter does not allow your name. Choose another."),
}
REFUSALS = ChainMap(
    _OWN,
    dict(messages.REFUSALS),
    dict(tables.REFUSALS),
    dict(feedback.REFUSALS),
    {code: CLOSINGS[code] for code in ("banned", "too_many_links")},
    dict(friends.REFUSALS),
    dict(groups.REFUSALS),
    dict(accounts.REFUSALS),
    dict(lounge.REFUSALS),
    dict(ranked.REFUSALS),
    dict(rendezvous.REFUSALS),
)
"""Every service's, by code. A link may be closed with one too."""

_KINDS = {
    rendezvous.HOME_KIND: N_("Hosted by a player"),
    "showcase": N_("Bots at play"),
    "ranked": N_("Ranked"),
}
_STATUSES = {
    "off": N_("Networking is off"),
    "connecting": N_("Connecting…"),
    "online": N_("Connected"),
    "unreachable": N_("Cannot be reached"),
    "changed_key": N_("Its key has changed"),
    "other_version": N_("Another version"),
    "refused": N_("Not let in"),
}
_UNREACHABLE = {
    "unknown_host": N_("No computer called {host} was found. Check the name, and your connection."),
    "no_answer": N_("Nothing answers at {host} on UDP port {port}. It may be down, or firewalled."),
    "nonsense": N_("What answers at {host} on port {port} is not a community server."),
    "shut_down": N_("The server has stopped. It may be restarting."),
    "offline": N_("There is no network."),
    "crashed": N_("The connection stopped because of a fault in Parlour."),
}


def refusal_words(code: str, detail: str = "") -> str:
    if code in REFUSALS:
        return f"{_(REFUSALS[code])} {detail}".strip()
    plain = "".join(filter(str.isprintable, detail or code))
    return _("The server refused ({reason}).", reason=plain)


def table_marks(row: tables.TableRow) -> list[str]:
    """What sets a server's table apart."""
    marks = {_("Playgroup"): bool(row.group), _("Private"): row.private}
    kind = [_(_KINDS[row.kind])] if row.kind in _KINDS else []
    return [*kind, *(mark for mark, applies in marks.items() if applies)]


def status_words(connection: "Connection") -> str:
    return _(_STATUSES[connection.status])


def status_advice(connection: "Connection") -> str:
    """A sentence or two about a server that is not online."""
    server, detail = connection.server, connection.detail
    match connection.status:
        case "off":
            return _("Turn it on to reach your servers.")
        case "changed_key":
            return _(
                "Another key answers at {server}, so it was told nothing. Ask its operator "
                "whether they replaced it.",
                server=server.address,
            )
        case "other_version":
            words = N_("This server runs Parlour {theirs}, and you have {ours}.")
            return _(words, theirs=detail, ours=wire.VERSION)
        case "refused":
            return refusal_words(detail)
        case "unreachable":
            words = _UNREACHABLE.get(detail, N_("The connection to the server was lost."))
            return _(words, host=server.host, port=str(server.port))
    return _("Calling {server}…", server=server.address)
