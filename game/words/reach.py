"""A player's own table on the internet, in words: its server, each seat's path, a better host."""

from game.i18n import N_, _
from game.words.table import latency, occupant_name
from net.table import news
from net.table.lobby import Occupant
from net.table.mirror import Mirror

_PATHS: dict[news.Path, str] = {"direct": N_("direct"), "relayed": N_("relayed")}
_STATES = {
    "off": N_("With a server, friends in other homes can join. Add one under Online."),
    "not_added": N_("The host uses {server}, which you have not added."),
    "connecting": N_("Calling {server}… Until it answers, only this network can join."),
    "registered": N_("Everyone on {server} sees it listed, and can join by its code."),
    "refused": N_("{server} does not take this table."),
}
_REFUSED = {
    "changed_key": N_("Its key has changed"),
    "other_version": N_("Another version"),
}


def path_words(path: news.Path | None) -> str:
    return _(_PATHS[path]) if path else ""


def reach_words(mirror: Mirror, title: str = "") -> str:
    """How the table stands with its server, which is called `title` or else by its address."""
    via, reach = mirror.lobby and mirror.lobby.via, mirror.reach
    if not via:
        return _(_STATES["off"])
    server = title or via.address
    if reach.state == "registered" and mirror.lobby and mirror.lobby.settings.unlisted:
        return _("Friends with the invite can join through {server}.", server=server)
    words = _(_STATES["connecting" if reach.state == "off" else reach.state], server=server)
    if reach.state != "refused":
        return words
    # The server's words are slow to import, and seldom needed here.
    from game.words.online import refusal_words

    why = f"{_(_REFUSED[reach.reason])}." if reach.reason in _REFUSED else ""
    return f"{words} {why or refusal_words(reach.reason)}"


def proposed(mirror: Mirror) -> Occupant | None:
    """Whom the lobby proposes as host."""
    lobby, proposal = mirror.lobby, mirror.latency.proposal
    if lobby and proposal and lobby.stage == "lobby" and proposal.key != lobby.host:
        return next((who for who in lobby.players if who.key == proposal.key), None)
    return None


def proposal_words(who: Occupant, proposal: news.Proposal) -> str:
    return _(
        "{name} would host faster: {worst}, not {present}.",
        name=occupant_name(who),
        worst=latency(proposal.worst),
        present=latency(proposal.present),
    )
