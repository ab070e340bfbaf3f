"""Digging through a library, and sending what was revealed or looked at on its way."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.cardtable.actions.library import OnLibrary, Shuffled, check_library
from engine.cardtable.actions.looking import SEARCHES, check_free
from engine.cardtable.actions.moving import tell_moves
from engine.cardtable.core.checks import Amount, keeper
from engine.cardtable.core.draft import Draft
from engine.cardtable.core.handlers import Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.core.zones import Destination
from engine.cardtable.model.cards import MAX_MANA_VALUE
from engine.cardtable.model.events import AboutCards
from engine.cardtable.model.filters import REPEATABLE, Filter, Preset, Quest, quest_of
from engine.cardtable.model.pieces import EVERYONE, PieceId, PieceIds, Zone, audience
from engine.cardtable.model.state import Look, State
from engine.rules import Seat

MAX_REPEATS = 20

Outlet: TypeAlias = Literal[
    "stack", "battlefield", "hand", "graveyard", "exile", "top", "bottom", "random_bottom",
    "shuffle", "stay",
]  # fmt: skip


class Dig(OnLibrary, tag="dig", frozen=True):
    preset: Preset = "reveal_n"
    number: Amount = 1
    """For discover, cascade, Jodah and Sunbird's, a mana value; else a number of cards."""
    wanted: Filter = Filter()
    depth: Amount | None = None
    """A custom dig reveals just so many, and takes up to `number` of them as hits."""
    repeats: Amount = 1


class Route(Command, tag="route", frozen=True):
    """Answer a look or a dig. Cards for the library are listed from the top down."""

    top: PieceIds = ()
    bottom: PieceIds = ()
    graveyard: PieceIds = ()
    exile: PieceIds = ()
    hand: PieceIds = ()
    battlefield: PieceIds = ()
    stack: PieceIds = ()
    hits: Outlet = "stack"
    """Where a dig's hits go, unless they are listed."""
    rest: Outlet | None = None
    """Where the others go. By default a dig's are bottomed randomly, and a look's stay."""

    def listed(self) -> dict[Outlet, PieceIds]:
        return {
            "stack": self.stack,
            "battlefield": self.battlefield,
            "hand": self.hand,
            "graveyard": self.graveyard,
            "exile": self.exile,
            "top": self.top,
            "bottom": self.bottom,
        }


class Dug(AboutCards, tag="dug", frozen=True):
    player: Seat
    preset: Preset
    hits: tuple[PieceId, ...]


AREA = Area(
    events=[Dug],
    refusals={
        "dig_number": "That number is too small or too large for this dig.",
        "dig_repeats": "Discover, cascade and Jodah repeat up to 20 times; other digs do not.",
    },
)


def _check_dig(state: State, seat: Seat, dig: Dig) -> str | None:
    repeatable = dig.preset in REPEATABLE
    if not 1 <= dig.repeats <= (MAX_REPEATS if repeatable else 1):
        return "dig_repeats"
    if not (0 if repeatable else 1) <= dig.number <= MAX_MANA_VALUE:
        return "dig_number"
    if dig.depth is not None and dig.depth < 1:
        return "dig_number"
    return check_free(state, seat) or check_library(state, seat, dig)


@AREA.handles(Dig, _check_dig)
def _dig(play: Play, dig: Dig) -> None:
    player = keeper(play.state, play.whom(dig.player))
    _reveal(play, player, quest_of(dig.preset, dig.number, dig.wanted, dig.depth), dig.repeats - 1)


def _reveal(play: Play, player: Seat, quest: Quest, repeats: int) -> None:
    keys: list[PieceId] = []
    hits: list[PieceId] = []
    seeking = quest.depth is None or quest.wanted != Filter()
    for piece in play.state.at("library", player)[: quest.depth]:
        keys.append(piece.id)
        if seeking and len(hits) < quest.hits and piece.card and quest.wanted.matches(piece.card):
            hits.append(piece.id)
        if quest.depth is None and len(hits) == quest.hits:
            break
    play.show(keys, EVERYONE)
    play.set_player(play.seat, look=Look("dig", player, tuple(keys), tuple(hits), quest, repeats))
    play.emit(Dug(play.by, play.named(keys), player, quest.preset, tuple(hits)))


def _check_route(state: State, seat: Seat, route: Route) -> str | None:
    look = state.players[seat].look
    listed = [key for keys in route.listed().values() for key in keys]
    if look is None or look.kind in SEARCHES or not set(listed) <= set(look.cards):
        return "not_looking"
    return "repeated_card" if len(set(listed)) < len(listed) else None


@AREA.handles(Route, _check_route)
def _route(play: Play, route: Route) -> None:
    look = play.state.players[play.seat].look
    assert look is not None
    plan = _plan(look, route)
    if look.kind != "dig" and len(look.cards) > 1:
        plan = _palm(play, look, plan)
    for outlet, keys in plan.items():
        _send(play, keys, outlet)
    if "shuffle" in plan:
        top, size = len(plan.get("top", ())), len(play.state.ids("library", look.library))
        bottom = len(plan.get("bottom", ())) + len(plan.get("random_bottom", ()))
        play.shuffle("library", look.library, slice(top, size - bottom))
        play.emit(Shuffled(play.by, look.library))
    play.set_player(play.seat, look=None)
    if look.quest and look.repeats and play.state.ids("library", look.library):
        _reveal(play, look.library, look.quest, look.repeats - 1)


def _plan(look: Look, route: Route) -> dict[Outlet, list[PieceId]]:
    plan = {outlet: list(keys) for outlet, keys in route.listed().items()}
    listed = {key for keys in plan.values() for key in keys}
    rest = route.rest or ("random_bottom" if look.kind == "dig" else "stay")
    for key in look.cards:
        if key not in listed:
            plan.setdefault(route.hits if key in look.hits else rest, []).append(key)
    return {outlet: keys for outlet, keys in plan.items() if keys}


def _palm(play: Play, look: Look, plan: dict[Outlet, list[PieceId]]) -> dict[Outlet, list[PieceId]]:
    """Sort the cards by outlet under new ids, so that others learn only how many went where."""
    draft, zone = Draft(play.state), Zone("library", look.library)
    order, ahead = draft.order(zone), (key for keys in plan.values() for key in keys)
    order[:] = [next(ahead) if key in look.cards else key for key in order]
    for key in look.cards:
        draft.put(replace(draft[key], shown=audience([play.seat])))
    new_ids = draft.renumber(zone, look.cards)
    play.commit(draft)
    return {outlet: [new_ids[key] for key in keys] for outlet, keys in plan.items()}


def _send(play: Play, keys: Sequence[PieceId], outlet: Outlet) -> None:
    if outlet == "stay" or outlet == "shuffle":
        return
    if outlet == "top" or outlet == "bottom" or outlet == "random_bottom":
        to = Destination("library", position=outlet, openly=True)
    else:
        to = Destination(outlet, play.seat, openly=True)
    tell_moves(play, play.move(keys, to), to.kind, to.position)
