"""The actions that change how this device shows a table."""

from msgspec.structs import replace

from engine.cardtable.model.cards import Deck, Mat
from game.i18n import N_, _
from game.screens.cardtable.actions.rows import Call, Row
from game.screens.cardtable.decks.desk import Desk
from game.screens.cardtable.faces.mat_dialog import MatDialog, Use
from game.screens.cardtable.faces.mats import mat_of
from game.screens.cardtable.faces.studio import studio
from game.screens.cardtable.part import Part


class Looks(Part):
    """What was chosen for one table's boards ends with that table."""

    def closed(self) -> None:
        looks = studio(self.table.shell)
        looks.mats, looks.localised = {}, frozenset()


def _choose_mat(call: Call) -> None:
    shell, deck = call.table.shell, call.view.decks[call.seat] or Deck()
    looks, desk = studio(shell), shell.service(Desk)
    listed = next((it for it in desk.decks if it.deck.id == deck.id), None)

    def wear(mat: Mat | None) -> None:
        looks.mats[call.seat] = mat
        shell.redraw()

    def keep(mat: Mat | None) -> None:
        if listed:
            desk.keep(listed, replace(listed.deck, mat=mat))

    why_not = None if listed else _("This deck is not in your library.")
    uses = (
        Use("deck", _("Keep for this deck"), keep, why_not),
        Use("use", _("Keep as my usual mat"), lambda mat: looks.profile.change(mat=mat)),
    )
    note = _("The others see the mat that you sat down with until your next table.")
    cards = (entry.card for entry in deck.entries)
    call.open(
        MatDialog(mat_of(shell, call.view, call.seat), cards, uses, on_change=wear, note=note)
    )


def _is_localised(call: Call) -> bool:
    return call.table.viewed in studio(call.table.shell).localised


def _switch_printings(call: Call) -> None:
    studio(call.table.shell).localise(call.table.viewed, not _is_localised(call))


def _printings_title(call: Call) -> str:
    if _is_localised(call):
        return _("Show this board as its player chose")
    return _("Show this board in my language")


ROWS = [
    Row("mat", N_("Mat…"), "image", "table", run=_choose_mat, group="view"),
    Row(
        "printings",
        N_("Show this board in my language"),
        "languages",
        "table",
        run=_switch_printings,
        title=_printings_title,
        group="view",
        anyone=True,
    ),
]
