"""Actions on a whole library, hand, graveyard or exile: one's own, or on another's behalf."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from engine.cardtable.actions.library import (
    Draw,
    ExileTop,
    Manifest,
    Mill,
    RevealTop,
    Shuffle,
    Steal,
    Wheel,
)
from engine.cardtable.actions.stack import Resolve
from engine.cardtable.actions.tidying import EmptyZone, TakeRandom
from engine.cardtable.flow.hand import (
    ConcealHand,
    DiscardAtRandom,
    DiscardHand,
    RevealHand,
    SortHand,
    SortKey,
)
from engine.cardtable.model.pieces import ZoneKind
from game.i18n import N_, _
from game.screens.cardtable.actions.asking import ask_number, ask_players, others
from game.screens.cardtable.actions.lines import DIGITS
from game.screens.cardtable.actions.rows import Call, Context, Order, Row

library = partial(Row, context="library")
hand = partial(Row, context="hand")


def _counted(
    key: str,
    label: str,
    icon: str,
    order: Callable[[Call, int], Order],
    *,
    context: Context = "library",
    source: ZoneKind = "library",
    group: str = "",
    rank: int = 50,
    keys: tuple[str, ...] = (),
    usual: int = 2,
) -> Row:
    """An action on so many cards of a zone. A digit for its shortcut is the answer."""

    def run(call: Call) -> None:
        def send(count: int) -> None:
            call.send(order(call, count))

        if call.key in DIGITS:
            send(int(call.key))
        else:
            most = len(call.view.ids(source, call.player))
            ask_number(call, _(label).rstrip("…"), send, value=usual, high=most)

    return Row(
        key, label, icon, context, lambda call: order(call, 1), run,
        keys=keys, group=group, rank=rank,
    )  # fmt: skip


def _exile(how: Literal["face_up", "face_down", "blind"], call: Call, count: int = 1) -> ExileTop:
    return ExileTop(count, how, player=call.player)


def _is_mine(call: Call) -> bool:
    return call.player == call.seat


def _top_is_shown(call: Call) -> bool:
    top = call.view.ids("library", call.player)[:1]
    return any(call.view.pieces[key].is_public for key in top)


def _always_shown(call: Call) -> bool:
    return call.view.players[call.player].top_revealed


def _hand_is_shown(call: Call) -> bool:
    return any(piece.shown for piece in call.view.at("hand", call.player))


def _reveal_to(call: Call) -> None:
    def reveal(players: tuple[int, ...]) -> None:
        call.send(RevealHand(call.player, players))

    ask_players(call, _("Show to whom?"), reveal, others(call, call.player))


def _sort(by: SortKey, label: str, icon: str) -> Row:
    return hand(
        f"sort_{by}", label, icon, order=lambda _: SortHand(by), group="sort", when=_is_mine
    )


def _emptying(zone: Literal["graveyard", "exile"]) -> list[Row]:
    def take(to: Literal["hand", "battlefield", "exile"], label: str, icon: str) -> Row:
        def order(call: Call) -> Order:
            return TakeRandom(zone, to, call.player)

        return Row(f"{zone}_random_to_{to}", label, icon, zone, order, group="random")

    def empty(to: Literal["shuffle", "random_bottom", "exile"], label: str, icon: str) -> Row:
        return Row(f"{zone}_{to}", label, icon, zone, lambda c: EmptyZone(zone, to, c.player))

    found = [
        empty("shuffle", N_("Shuffle all into the library"), "shuffle"),
        empty("random_bottom", N_("All to the bottom, in a random order"), "arrow-down-to-line"),
        take("hand", N_("A random card to the hand"), "hand"),
        take("battlefield", N_("A random card to the battlefield"), "swords"),
    ]
    if zone == "graveyard":
        found.insert(0, empty("exile", N_("Exile all"), "ban"))
        found.append(take("exile", N_("Exile a random card"), "ban"))
    return found


# fmt: off
ROWS = [
    library("draw", N_("Draw a card"), "square-plus", keys=("D",), rank=1,
            order=lambda c: Draw(player=c.player)),
    _counted("draw_many", N_("Draw several…"), "copy-plus", lambda c, n: Draw(n, player=c.player),
             keys=DIGITS, rank=2),
    library("shuffle", N_("Shuffle"), "shuffle", keys=("H",), rank=26,
            order=lambda c: Shuffle(player=c.player)),

    library("mill", N_("Mill a card"), "skull", keys=("M",), group="top", rank=1,
            order=lambda c: Mill(player=c.player)),
    _counted("mill_many", N_("Mill several…"), "skull", lambda c, n: Mill(n, player=c.player),
             group="top", rank=2),
    library("exile_top", N_("Exile the top card"), "ban", keys=("E",), group="top", rank=3,
            order=partial(_exile, "face_up")),
    _counted("exile_many", N_("Exile several…"), "ban", partial(_exile, "face_up"), group="top",
             rank=4),
    library("exile_top_face_down", N_("Exile the top card face down"), "eye-off",
            keys=("Shift+E",), group="top", rank=5, order=partial(_exile, "face_down")),
    _counted("exile_many_face_down", N_("Exile several face down…"), "eye-off",
             partial(_exile, "face_down"), group="top", rank=6),
    _counted("exile_blind", N_("Exile without looking…"), "eye-closed", partial(_exile, "blind"),
             group="top", rank=7, usual=1),
    _counted("manifest", N_("Manifest…"), "ghost", lambda c, n: Manifest(n, player=c.player),
             group="top", rank=8, usual=1),
    library("steal", N_("Take the top card without showing it"), "venetian-mask", group="top",
            rank=9, order=lambda c: Steal(player=c.player), when=lambda c: not _is_mine(c)),

    library("reveal_top", N_("Reveal the top card"), "eye", group="show",
            order=lambda c: RevealTop(not _top_is_shown(c), player=c.player),
            title=lambda c: _("Hide the top card") if _top_is_shown(c)
            else _("Reveal the top card")),
    library("reveal_always", N_("Play with the top card revealed"), "scan-eye", group="show",
            order=lambda c: RevealTop(always=True, player=c.player),
            when=lambda c: not _always_shown(c)),

    _counted("shuffle_top", N_("Shuffle the top cards…"), "arrow-up-to-line",
             lambda c, n: Shuffle(n, "top", player=c.player), group="shuffle"),
    _counted("shuffle_bottom", N_("Shuffle the bottom cards…"), "arrow-down-to-line",
             lambda c, n: Shuffle(n, "bottom", player=c.player), group="shuffle"),
    library("wheel", N_("Wheel: shuffle the hand in, draw as many"), "refresh-cw", group="shuffle",
            order=lambda c: Wheel(player=c.player)),
    _counted("wheel_for", N_("Wheel for a number of cards…"), "refresh-cw",
             lambda c, n: Wheel(n, player=c.player), group="shuffle", usual=7),

    _sort("mana_value", N_("Sort by mana value"), "arrow-down-0-1"),
    _sort("type", N_("Sort by type"), "shapes"),
    _sort("colour", N_("Sort by colour"), "palette"),
    _sort("name", N_("Sort by name"), "arrow-down-a-z"),
    hand("reveal_hand", N_("Reveal the hand"), "eye", rank=10,
         order=lambda c: RevealHand(c.player)),
    hand("reveal_hand_to", N_("Reveal the hand to some players…"), "users-round", rank=11,
         order=lambda c: RevealHand(c.player), run=_reveal_to, sends=(RevealHand,),
         when=lambda c: bool(others(c, c.player))),
    hand("conceal_hand", N_("Hide the hand again"), "eye-off", rank=9,
         order=lambda c: ConcealHand(c.player), when=_hand_is_shown),
    _counted("discard_random", N_("Discard at random…"), "dices",
             lambda c, n: DiscardAtRandom(n, c.player), context="hand", source="hand", usual=1),
    hand("discard_hand", N_("Discard the whole hand"), "trash-2",
         order=lambda c: DiscardHand(c.player)),

    *_emptying("graveyard"),
    *_emptying("exile"),
    Row("resolve_top", N_("Resolve the top of the stack"), "check", "table", lambda _: Resolve(),
        keys=("Ctrl+R",), rank=3, when=lambda c: bool(c.view.ids("stack"))),
]
# fmt: on
