"""What the table's typed commands have in common."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from game.cli.dialects.dialect import Verb
from game.cli.lines import Rejected
from game.i18n import _
from net.table import news, requests
from net.table.lobby import Lobby
from net.table.mirror import Mirror

Answer: TypeAlias = requests.Request | list[str]
"""A request to send, or lines to print."""
Verbs: TypeAlias = Mapping[str, Verb[Callable[[Mirror, str], Answer]]]


def known_lobby(mirror: Mirror) -> Lobby:
    if mirror.lobby is None:
        if isinstance(mirror.interrupted, news.Paused) and mirror.interrupted.can_go_alone:
            raise Rejected("paused", _("The table is paused. Type alone, keep or quit."))
        raise Rejected("paused", _("The table is paused. Type quit to stop waiting."))
    return mirror.lobby
