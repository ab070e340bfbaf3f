"""Actions that need nothing to be pointed at."""

from functools import partial
from typing import get_args

from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.tidying import Organise, UntapAll
from engine.cardtable.flow.talk import Courtesy, Notify, SetBadge, Signal
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.model.state import Badge
from engine.undo import Redo, Undo
from game.i18n import N_, _
from game.screens.cardtable.actions.help import Help
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Call, Row
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.decks.editor import DeckEditor
from game.screens.cardtable.handling.part import Handling
from game.screens.table.leaving import ask_to_leave
from game.words.cards.players import NOTICES
from game.words.cards.terms import BADGES

table = partial(Row, context="table")

_BADGES: dict[Badge, tuple[str, str]] = {
    "no_response": (N_("Status: no response"), "check"),
    "wait": (N_("Status: wait"), "hand"),
    "thinking": (N_("Status: thinking"), "brain"),
    "away": (N_("Status: away"), "coffee"),
}


def _has_company(call: Call) -> bool:
    return call.view.seats > 1


def _is_another(call: Call) -> bool:
    return call.player != call.seat and bool(call.view.ids("battlefield", call.player))


def _notice(notice: Signal | Courtesy, group: str, keys: tuple[str, ...] = ()) -> Row:
    return table(
        f"say_{notice}", NOTICES[notice], "message-circle", order=lambda _: Notify(notice),
        keys=keys, group=group, when=_has_company,
    )  # fmt: skip


def _badge(badge: Badge, digit: int) -> Row:
    label, icon = _BADGES[badge]

    def title(call: Call) -> str:
        is_worn = call.view.attendance[call.seat].badge == badge
        return _("Clear the status: {status}", status=_(BADGES[badge])) if is_worn else _(label)

    return table(
        f"status_{badge}", label, icon, order=lambda _: SetBadge(badge), title=title,
        keys=(f"Ctrl+Shift+{digit}",), group="talk", rank=60, when=_has_company,
    )  # fmt: skip


def _open_palette(call: Call) -> None:
    call.table.part(Actions).open_palette(call.table.part(Handling).subject())


def _edit_deck(call: Call) -> None:
    """It edits the library's copy, so the game in play is not touched."""
    shell, played = call.table.shell, call.view.decks[call.seat]
    desk = shell.service(Desk)
    kept = (it for it in desk.decks if played and it.deck.name == played.name)
    if played and (listed := min(kept, key=lambda it: it.deck.id != played.id, default=None)):
        shell.push(DeckEditor(desk, listed))
        shell.toast(_("Changes count from the next table that you sit at."))
    else:
        shell.toast(_("This deck is not in your library."), "warning")


def _why_no_editing(call: Call) -> str | None:
    is_covered = call.table.is_covered(call.seat)
    return _("{name}’s hand is covered.", name=call.table.names[call.seat]) if is_covered else None


def _open_settings(call: Call) -> None:
    if open_settings := call.table.shell.open_settings:
        open_settings()


def _leave(call: Call) -> None:
    if call.table.transport:
        call.table.feed.leave()
    else:
        ask_to_leave(call.table.shell, call.table.feed)


# fmt: off
ROWS = [
    table("pass", N_("Pass turn"), "skip-forward", order=lambda _: PassTurn(),
          keys=("Ctrl+Enter",), rank=4),
    table("untap_all", N_("Untap all"), "rotate-ccw", order=lambda c: UntapAll(player=c.player),
          keys=("U",), rank=1),
    table("draw_mine", N_("Draw a card"), "square-plus", order=lambda c: Draw(player=c.player),
          keys=("Ctrl+D",), rank=2),
    table("undo", N_("Undo"), "undo-2", order=lambda _: Undo(), keys=("Ctrl+Z",), rank=20),
    table("redo", N_("Redo"), "redo-2", order=lambda _: Redo(), keys=("Ctrl+Y", "Ctrl+Shift+Z"),
          rank=21, when=lambda c: c.view.table.one_device),
    table("organise", N_("Organise the battlefield"), "layout-grid",
          order=lambda c: Organise(player=c.player), rank=42),

    # Without a pointer, another's battlefield can only be meant through its player.
    Row("untap_theirs", N_("Untap their permanents"), "rotate-ccw", "player",
        lambda c: UntapAll(player=c.player), when=_is_another, rank=40),
    Row("organise_theirs", N_("Organise their battlefield"), "layout-grid", "player",
        lambda c: Organise(player=c.player), when=_is_another, rank=41),

    *(_notice(it, "talk", (f"Alt+{n}",)) for n, it in enumerate(get_args(Signal), start=1)),
    *(_badge(it, n) for n, it in enumerate(_BADGES, start=1)),
    *(_notice(it, "courtesy") for it in get_args(Courtesy)),

    table("palette", N_("All actions…"), "search", run=_open_palette, keys=("Ctrl+K", "/"),
          group="view", rank=80, anyone=True),
    table("help", N_("Controls"), "keyboard", run=lambda c: c.open(Help()), keys=("?", "F1"),
          group="view", rank=81, anyone=True),
    table("fullscreen", N_("Full screen"), "maximize", group="view", rank=82, anyone=True,
          run=lambda c: c.table.shell.platform.toggle_fullscreen(),
          title=lambda c: _("Play in a window") if c.table.shell.platform.fullscreen
          else _("Full screen")),
    table("settings", N_("Settings"), "settings", run=_open_settings, group="game", rank=80,
          anyone=True, when=lambda c: c.table.shell.open_settings is not None),
    table("edit_deck", N_("Edit the deck…"), "pencil", run=_edit_deck, why_not=_why_no_editing,
          group="game", rank=78),
    table("leave", N_("Leave the table"), "log-out", group="game", rank=90, anyone=True,
          run=_leave),
]
# fmt: on
