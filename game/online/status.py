"""How the connection to a server is, in words."""

from game.i18n import N_, _
from game.online.connection import Connection
from game.words.online import refusal_words
from net import wire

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


def status_words(connection: Connection) -> str:
    return _(_STATUSES[connection.status])


def status_advice(connection: Connection) -> str:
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
