"""The actions that open the dialogs about cards."""

from functools import partial
from typing import Literal

from engine.cardtable.actions.counters import (
    AddCounters,
    MakeCountersTemporary,
    MultiplyCounters,
    SetCounters,
    SetKeyword,
)
from engine.cardtable.actions.dig import Dig, Route
from engine.cardtable.actions.library import Steal
from engine.cardtable.actions.looking import CloseLook, LookAt, Search
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.piles import MAX_LOOSE
from engine.cardtable.actions.stats import FixStats, ModifyStats, ResetStats
from engine.cardtable.actions.status import AddLabel, Highlight, RemoveLabel
from engine.cardtable.actions.tokens import Copy, CreateTokens
from engine.cardtable.core.checks import FIELDS, OPEN
from engine.cardtable.flow.hand import ConcealHand, InspectHand
from engine.cardtable.flow.variants import AbandonSchemes
from engine.cardtable.model.pieces import Zone
from game.i18n import N_, _
from game.screens.cardtable.actions.asking import ask_number
from game.screens.cardtable.actions.rows import Call, Context, Row, opens
from game.screens.cardtable.dialogs.counters import CountersDialog
from game.screens.cardtable.dialogs.inspection import InspectDialog
from game.screens.cardtable.dialogs.marking import HighlightDialog, LabelDialog, StatsDialog
from game.screens.cardtable.dialogs.part import CardDialogs
from game.screens.cardtable.dialogs.tokens import TokenDialog
from game.screens.cardtable.dialogs.zones import HandViewer, ShownCards, ZoneViewer, shown_to


def _look(
    name: str, how: Literal["top", "bottom", "scry", "surveil"], label: str, icon: str, *keys: str
) -> Row:
    def order(call: Call, count: int = 1) -> LookAt:
        return LookAt(count, how, player=call.player)

    def run(call: Call) -> None:
        most = len(call.view.ids("library", call.player))
        title = _(label).removesuffix("…")
        ask_number(call, title, lambda count: call.send(order(call, count)), high=most)

    sends = (LookAt, Route, CloseLook)
    return Row(name, label, icon, "library", order, run, sends, keys, group="look")


def _search(
    name: str, how: Literal["view", "search", "land"], label: str, icon: str, key: str
) -> Row:
    return Row(
        name, label, icon, "library", lambda call: Search(how, player=call.player),
        sends=(Search, Move, Steal, CloseLook), keys=(key,),
        group="" if how == "search" else "look", rank=20 if how == "search" else 50,
    )  # fmt: skip


def _viewer(kind: Literal["graveyard", "exile", "command", "sideboard"], label: str) -> Row:
    run = opens(lambda call: ZoneViewer(call, Zone(kind, call.player)))
    return Row(f"view_{kind}", label, "eye", kind, run=run, rank=5, anyone=True)


def _inspect_hand(name: str, context: Context) -> Row:
    def run(call: Call) -> None:
        hand = call.view.at("hand", call.player)
        if not all(piece.is_known_to(call.seat) for piece in hand):
            call.send(InspectHand(call.player))
        call.open(HandViewer(call, call.player))

    return Row(
        name, N_("Look at the hand…"), "scan-eye", context, lambda call: InspectHand(call.player),
        run, (InspectHand, ConcealHand),
        when=lambda call: call.seat != call.player < call.view.seats,
    )  # fmt: skip


def _copies(call: Call) -> None:
    def make(count: int) -> None:
        call.send(Copy(call.cards, count, pile=count * len(call.cards) > MAX_LOOSE))

    ask_number(call, _("Make several copies…").removesuffix("…"), make, value=2)


_card = partial(Row, context="card")

ROWS = [
    _card(
        "counters", N_("Counters…"), "circle-plus", order=lambda call: SetCounters(call.cards),
        run=opens(CountersDialog), keys=("C",), within=tuple(OPEN), group="counters", rank=10,
        sends=(AddCounters, SetCounters, MultiplyCounters, MakeCountersTemporary, SetKeyword),
    ),
    _card(
        "stats", N_("Power and toughness…"), "swords", order=lambda call: ResetStats(call.cards),
        run=opens(StatsDialog), keys=("X",), within=tuple(FIELDS), group="counters", rank=60,
        sends=(ModifyStats, FixStats, ResetStats),
    ),
    _card(
        "label", N_("Labels…"), "tag", order=lambda call: Highlight(call.cards),
        run=opens(LabelDialog), within=tuple(OPEN), group="state", sends=(AddLabel, RemoveLabel),
    ),
    _card(
        "highlight", N_("Highlight…"), "highlighter", order=lambda call: Highlight(call.cards),
        run=opens(HighlightDialog), keys=("P",), within=tuple(OPEN), group="state",
        sends=(Highlight,),
    ),
    _card(
        "copies", N_("Make several copies…"), "copy-plus", order=lambda call: Copy(call.cards),
        run=_copies, group="piles", sends=(Copy,),
    ),
    _card(
        "inspect", N_("Inspect"), "scan-search", run=opens(InspectDialog), keys=("I",), rank=70,
        anyone=True,
    ),
    _look("scry", "scry", N_("Scry…"), "scan-eye", "S"),
    _look("surveil", "surveil", N_("Surveil…"), "binoculars", "U"),
    _look("look_top", "top", N_("Look at the top…"), "arrow-up-to-line", "O"),
    _look("look_bottom", "bottom", N_("Look at the bottom…"), "arrow-down-to-line"),
    _search("view_library", "view", N_("View the library…"), "library", "V"),
    _search("search", "search", N_("Search the library…"), "search", "T"),
    _search("find_land", "land", N_("Find a land…"), "mountain", "L"),
    Row(
        "dig", N_("Dig, cascade, discover…"), "shovel", "library",
        lambda call: Dig(player=call.player),
        lambda call: call.table.part(CardDialogs).open_dig(call), (Dig, Route), group="look",
    ),
    _viewer("graveyard", N_("View the graveyard…")),
    _viewer("exile", N_("View exiled cards…")),
    _viewer("command", N_("View the command zone…")),
    _viewer("sideboard", N_("View the sideboard…")),
    Row(
        "view_schemes", N_("View the schemes in motion…"), "eye", "schemes", anyone=True,
        run=opens(lambda call: ZoneViewer(call, Zone("schemes", call.view.table.archenemy))),
        sends=(AbandonSchemes,), when=lambda call: call.view.table.archenemy is not None,
    ),
    _inspect_hand("inspect_hand", "hand"),
    _inspect_hand("inspect_player", "player"),
    Row(
        "graveyards", N_("Graveyards and exile…"), "skull", "table", rank=40, anyone=True,
        run=opens(lambda call: ZoneViewer(call, Zone("graveyard", call.table.viewed))),
    ),
    Row(
        "revealed", N_("Revealed cards…"), "eye", "table", run=opens(ShownCards), anyone=True,
        when=lambda call: bool(shown_to(call.view, call.table.seat)),
    ),
    Row(
        "tokens", N_("Tokens…"), "sparkles", "table", lambda call: CreateTokens("?"),
        opens(TokenDialog), (CreateTokens,), rank=24,
    ),
]  # fmt: skip
