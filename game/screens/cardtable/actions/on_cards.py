"""Actions on a card or the selection."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from engine.cardtable.actions.attachments import Detach, Ungroup
from engine.cardtable.actions.control import GiveControl, TakeControl
from engine.cardtable.actions.counters import AddCounters
from engine.cardtable.actions.library import Steal
from engine.cardtable.actions.moving import MOVABLE, Move
from engine.cardtable.actions.piles import Pile, ResizePile, Unpile, pile_of
from engine.cardtable.actions.showing import Show, StopShowing
from engine.cardtable.actions.stack import Activate, Cast, Resolve
from engine.cardtable.actions.status import PhaseOut, StayTapped, Tap, Transform, TurnFaceDown
from engine.cardtable.actions.tokens import Copy
from engine.cardtable.flow.hand import Discard
from engine.cardtable.model.pieces import Piece
from game.i18n import N_, _
from game.screens.cardtable.actions.asking import (
    ask_number,
    ask_one,
    ask_player,
    ask_players,
    others,
)
from game.screens.cardtable.actions.rows import Call, Order, Row
from game.words.cards.terms import card_name

MAX_PILE = 1000
FIELD = ("battlefield",)
PLAYABLE = ("hand", "command", "graveyard", "exile", "library", "sideboard")
PLUS_ONE = "+1/+1"

card = partial(Row, context="card")
permanent = partial(Row, context="card", within=FIELD)


def _outside(kind: str) -> tuple[str, ...]:
    return tuple(sorted(MOVABLE - {kind}))


def _any(test: Callable[[Piece], object]) -> Callable[[Call], bool]:
    return lambda call: any(map(test, call.pieces))


def _switch(
    key: str,
    labels: tuple[str, str],
    icon: str,
    command: type[Tap | PhaseOut | StayTapped | TurnFaceDown],
    is_on: Callable[[Piece], bool],
    *,
    keys: tuple[str, ...] = (),
    group: str = "state",
    rank: int = 50,
    within: tuple[str, ...] = FIELD,
) -> Row:
    """A mixed selection is switched on."""

    def on(call: Call) -> bool:
        return not all(map(is_on, call.pieces))

    return card(
        key, labels[0], icon, order=lambda call: command(call.cards, on(call)), keys=keys,
        title=lambda call: _(labels[not on(call)]), group=group, rank=rank, within=within,
    )  # fmt: skip


def _play(call: Call, face: int = 0) -> Order:
    """A permanent goes straight to the battlefield. A commander is cast, so that it is taxed."""
    is_spell = any(
        it.card and it.card.is_known and not it.card.face(face).is_permanent for it in call.pieces
    )
    if is_spell or call.piece.zone.kind == "command":
        return Cast(call.cards, face)
    return Move(call.cards, "battlefield", face=face)


def _has_faces(call: Call) -> bool:
    return len(call.cards) == 1 and bool(call.piece.card and len(call.piece.card.faces) > 1)


def _play_face(call: Call) -> None:
    faces = call.piece.card.faces if call.piece.card else ()
    options = [(card_name(face.name), index) for index, face in enumerate(faces)]
    ask_one(call, _("Play which face?"), lambda face: call.send(_play(call, face)), options)


def _to_library(
    position: Literal["top", "bottom", "random", "shuffle", "random_bottom"],
) -> Callable[[Call], Order]:
    return lambda call: Move(call.cards, "library", position)


def _to_place(call: Call) -> None:
    def move(place: int) -> None:
        call.send(Move(call.cards, "library", place - 1))

    size = len(call.view.ids("library", call.piece.owner))
    ask_number(call, _("Which place from the top?"), move, value=2, high=size + 1)


def _pile_size(call: Call) -> int:
    return sum(piece.count for piece in pile_of(call.view, call.cards[0]))


def _is_pile(call: Call) -> bool:
    return _pile_size(call) > 1


def _unpile(call: Call, *, together: bool) -> None:
    def take(count: int) -> None:
        call.send(Unpile(call.cards[0], count, together))

    ask_number(call, _("Take how many?"), take, high=_pile_size(call) - 1)


def _resize(call: Call) -> None:
    def resize(count: int) -> None:
        call.send(ResizePile(call.cards[0], count))

    ask_number(call, _("How many in the pile?"), resize, value=call.piece.count, high=MAX_PILE)


def _takers(call: Call) -> list[int]:
    return others(call, call.piece.controller, phantoms=True)


def _give(call: Call) -> None:
    def give(player: int) -> None:
        call.send(GiveControl(call.cards, player))

    ask_player(call, _("Give control to whom?"), give, _takers(call))


def _show_some(call: Call) -> None:
    def show(players: tuple[int, ...]) -> None:
        call.send(Show(call.cards, players))

    ask_players(call, _("Show to whom?"), show, others(call, call.seat))


def _is_theirs(call: Call) -> bool:
    return any(piece.controller != call.seat for piece in call.pieces)


_is_secret = _any(lambda piece: not piece.is_public)

# fmt: off
ROWS = [
    _switch("tap", (N_("Tap"), N_("Untap")), "rotate-cw", Tap, lambda it: it.status.tapped,
            keys=("T",), group="", rank=1),
    card("play", N_("Play card"), "play", order=_play, within=PLAYABLE, keys=("T",), rank=1),
    card("resolve", N_("Resolve"), "check", order=lambda c: Resolve(c.cards[0]),
         within=("stack",), keys=("T",), rank=1),
    card("cast", N_("Put on the stack"), "layers-2", order=lambda c: Cast(c.cards),
         within=PLAYABLE, rank=2),
    card("play_face", N_("Play another face…"), "flip-horizontal-2", order=_play, run=_play_face,
         sends=(Cast, Move), within=PLAYABLE, when=_has_faces, rank=3),
    card("play_tapped", N_("Play tapped"), "rotate-cw", within=PLAYABLE, rank=4,
         order=lambda c: Move(c.cards, "battlefield", tapped=True),
         when=_any(lambda it: it.card and it.card.is_permanent)),
    card("play_face_down", N_("Play face down"), "eye-off", keys=("F",), within=PLAYABLE, rank=5,
         order=lambda c: Move(c.cards, "battlefield", face_down=True)),
    card("discard", N_("Discard"), "trash-2", order=lambda c: Discard(c.cards), within=("hand",),
         rank=6),
    card("activate", N_("Stack an ability"), "zap", order=lambda c: Activate(c.cards), rank=24,
         within=("battlefield", "hand", "graveyard", "exile", "command", "plane", "schemes")),
    card("steal_card", N_("Take without showing"), "venetian-mask", within=("library",), rank=8,
         order=lambda c: Steal(c.cards[0], player=c.piece.zone.seat),
         when=lambda c: c.piece.zone.seat != c.seat),

    card("to_graveyard", N_("To the graveyard"), "skull", keys=("G",), group="move", rank=1,
         order=lambda c: Move(c.cards, "graveyard"), within=_outside("graveyard")),
    card("to_exile", N_("To exile"), "ban", keys=("E",), group="move", rank=2,
         order=lambda c: Move(c.cards, "exile"), within=_outside("exile")),
    card("to_hand", N_("To the hand"), "hand", keys=("H",), group="move", rank=3,
         order=lambda c: Move(c.cards, "hand"), within=_outside("hand")),
    card("to_battlefield", N_("To the battlefield"), "swords", group="move", rank=4,
         order=lambda c: Move(c.cards, "battlefield"), within=_outside("battlefield")),
    card("to_command", N_("To the command zone"), "crown", group="move", rank=5,
         order=lambda c: Move(c.cards, "command"), within=_outside("command")),
    card("to_top", N_("To the top of the library"), "arrow-up-to-line", group="move", rank=6,
         order=_to_library("top")),
    card("to_bottom", N_("To the bottom of the library"), "arrow-down-to-line", keys=("B",),
         group="move", rank=7, order=_to_library("bottom")),
    card("to_random_bottom", N_("To the bottom, in a random order"), "arrow-down-to-line",
         group="move", rank=8, order=_to_library("random_bottom"), when=lambda c: len(c.cards) > 1),
    card("shuffle_in", N_("Shuffle into the library"), "shuffle", keys=("S",), group="move",
         rank=9, order=_to_library("shuffle")),
    card("to_place", N_("To a place in the library…"), "list-ordered", group="move", rank=10,
         order=_to_library("top"), run=_to_place, sends=(Move,)),
    card("to_random", N_("To a random place in the library"), "dices", group="move", rank=11,
         order=_to_library("random")),
    card("to_exile_face_down", N_("To exile, face down"), "eye-off", keys=("Shift+E",),
         group="move", rank=12, order=lambda c: Move(c.cards, "exile", face_down=True)),
    card("to_sideboard", N_("To the sideboard"), "archive", group="move", rank=13,
         order=lambda c: Move(c.cards, "sideboard"), within=_outside("sideboard")),

    permanent("plus_one", N_("Add a +1/+1 counter"), "plus", keys=("+", "="), group="counters",
              rank=1, order=lambda c: AddCounters(c.cards, PLUS_ONE)),
    permanent("minus_one", N_("Remove a +1/+1 counter"), "minus", keys=("-",), group="counters",
              rank=2, order=lambda c: AddCounters(c.cards, PLUS_ONE, -1)),

    card("transform", N_("Transform"), "flip-horizontal-2", keys=("R",), group="state", rank=1,
         order=lambda c: Transform(c.cards), within=FIELD),
    _switch("face_down", (N_("Turn face down"), N_("Turn face up")), "eye-off", TurnFaceDown,
            lambda it: it.face_down, keys=("F",), rank=2, within=("battlefield", "exile")),
    _switch("phase_out", (N_("Phase out"), N_("Phase in")), "ghost", PhaseOut,
            lambda it: it.status.phased_out, rank=60),
    _switch("stay_tapped", (N_("Doesn’t untap"), N_("Untaps as usual")), "snowflake", StayTapped,
            lambda it: it.status.stays_tapped, rank=61),

    permanent("detach", N_("Detach"), "unlink", order=lambda c: Detach(c.cards), group="arrows",
              when=_any(lambda it: it.status.attached_to)),
    card("ungroup", N_("Take out of its group"), "ungroup", order=lambda c: Ungroup(c.cards),
         within=("exile",), group="arrows", when=_any(lambda it: it.under)),

    card("copy", N_("Make a token copy"), "copy", order=lambda c: Copy(c.cards), group="piles",
         rank=1),
    permanent("pile", N_("Pile up"), "layers", order=lambda c: Pile(c.cards), group="piles",
              when=lambda c: len(c.cards) > 1),
    permanent("unpile_one", N_("Take one from the pile"), "layers-2", keys=("O",), group="piles",
              order=lambda c: Unpile(c.cards[0]), when=_is_pile),
    permanent("unpile", N_("Take several from the pile…"), "layers-2", group="piles",
              order=lambda c: Unpile(c.cards[0]), run=partial(_unpile, together=False),
              sends=(Unpile,), when=_is_pile),
    permanent("split_pile", N_("Split the pile…"), "split", group="piles",
              order=lambda c: Unpile(c.cards[0]), run=partial(_unpile, together=True),
              sends=(Unpile,), when=_is_pile),
    permanent("resize_pile", N_("Set how many tokens…"), "hash", group="piles",
              order=lambda c: ResizePile(c.cards[0], c.piece.count + 1), run=_resize,
              sends=(ResizePile,), when=lambda c: c.piece.kind == "token"),

    permanent("take_control", N_("Take control"), "hand-grab", group="control",
              order=lambda c: TakeControl(c.cards), when=_is_theirs),
    permanent("borrow", N_("Take control until end of turn"), "clock", group="control",
              order=lambda c: TakeControl(c.cards, temporary=True), when=_is_theirs),
    permanent("give_control", N_("Give control…"), "handshake", group="control",
              order=lambda c: GiveControl(c.cards, _takers(c)[0]), run=_give,
              sends=(GiveControl,), when=lambda c: bool(_takers(c))),

    card("show", N_("Show to everyone"), "eye", keys=("M",), group="show",
         order=lambda c: Show(c.cards), when=_is_secret),
    card("show_some", N_("Show to some players…"), "users-round", group="show",
         order=lambda c: Show(c.cards), run=_show_some, sends=(Show,),
         when=lambda c: _is_secret(c) and bool(others(c, c.seat))),
    card("stop_showing", N_("Stop showing"), "eye-off", keys=("M",), group="show",
         order=lambda c: StopShowing(c.cards), when=_any(lambda it: it.shown)),
]
# fmt: on
