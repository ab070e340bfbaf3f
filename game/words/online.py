"""A community server in words: what sets a table apart, and why something was refused."""

from collections import ChainMap

from game.i18n import N_, _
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
