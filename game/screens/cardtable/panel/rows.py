"""The ways into the log, the chat and the list of who is here."""

from functools import partial

from game.i18n import N_
from game.screens.cardtable.actions.rows import Call, Row
from game.screens.cardtable.panel.part import Panel
from game.screens.table.people import PeopleDialog

table = partial(Row, context="table", anyone=True)


def _has_chat(call: Call) -> bool:
    return call.table.part(Panel).has_chat


def _open_chat(call: Call) -> None:
    panel = call.table.part(Panel)
    (panel.enter if call.key else panel.call_up)("chat")


# fmt: off
ROWS = [
    table("log", N_("Log"), "scroll-text", run=lambda c: c.table.part(Panel).call_up("log"),
          group="view", rank=1),
    table("chat", N_("Chat"), "messages-square", run=_open_chat, keys=("Enter",),
          group="talk", rank=1, when=_has_chat),
    table("spectators", N_("Players and spectators"), "users-round", group="view", rank=2,
          run=lambda c: c.open(PeopleDialog(c.table.feed, c.table.couch)), when=_has_chat),
]
# fmt: on
