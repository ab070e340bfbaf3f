"""The guided game's tips. Each follows from the board as it is, so no order of play is wrong."""

from collections.abc import Iterator
from functools import reduce

from engine.estates import holdings, prices
from engine.estates.movement import playable
from game.i18n import _
from game.screens.estates.decisions.takeover import TakeoverDialog
from game.screens.estates.hand import card_key
from game.screens.estates.screen import EstatesScreen
from game.screens.estates.teaching import hints
from game.screens.estates.teaching.scene import Scene, union
from game.screens.learning.course import Tip
from game.ui import Action, Ui
from game.words.estates.terms import money
from game.words.themed import name_of


def lessons(board: EstatesScreen, ui: Ui) -> Iterator[Tip]:
    if scene := Scene.of(board, ui):
        yield from _nudges(scene)
        if scene.hand and scene.view.turn:
            yield from _between_moves(scene)
        if scene.find("end_turn"):
            yield from _groups(scene)


def _nudges(scene: Scene) -> Iterator[Tip]:
    """These stay until they are acted on, as the game cannot be won without them."""
    view, seat = scene.view, scene.seat
    has_group, has_built = holdings.whole_groups(view, seat), holdings.buildings(view, seat)
    for tip in hints.trading(scene):
        yield tip._replace(insists=tip.key != "propose" and not has_group)
    for tip in hints.taking_over(scene):
        yield tip._replace(insists=_completes(scene, view.players[seat].position))
    if isinstance(scene.board.shell.top, TakeoverDialog) and (pay := scene.find("yes")):
        words = _("It costs more than an auction, so keep it for tiles that matter.")
        yield Tip(
            "pay", _("Is it worth it?"), words, pay, side="below", leads_to="yes", insists=True
        )
    for tip in hints.building(scene):
        yield tip._replace(insists=True) if tip.key == "tower" or not has_built else _more(tip)
    if has_built and not scene.can_build and (close := scene.find("dialog:close")):
        words = _("That is all that you can build for now.")
        if any(control.key.startswith("build:") for control in scene.controls):
            yield Tip(
                "built",
                _("Well built"),
                words,
                close,
                (Action.BACK, _("Close")),
                "below",
                insists=True,
            )


def _more(tip: Tip) -> Tip:
    words = _("Towers are points, and each round the most buildings earn a bonus.")
    return tip._replace(title=_("Keep building"), words=words, insists=True)


def _between_moves(scene: Scene) -> Iterator[Tip]:
    view, seat, slots = scene.view, scene.seat, scene.layout.ring.slots
    for steps in playable(view.players[seat]):
        tile = (view.players[seat].position + steps) % len(slots)
        card = scene.find(card_key(steps))
        is_rivals = tile in view.estates and view.estates[tile].owner != seat
        if card and is_rivals and _completes(scene, tile) and holdings.whole_groups(view, seat):
            words = _(
                "{tile} would complete a group. Land there, and take it over.",
                tile=name_of(view.content.tiles[tile]),
            )
            yield Tip(
                "aim",
                _("Play the {n}", n=steps),
                words,
                card,
                insists=True,
                leads_to=card_key(steps),
            )
    for rival, player in enumerate(view.players):
        if rival != seat and player.position in scene.tiles:
            words = _(
                "{name} stopped on {tile}, which is yours. Whoever does pays you {rent}.",
                tile=name_of(view.content.tiles[player.position]),
                name=scene.board.names[rival],
                rent=money(prices.rent(view, player.position)),
            )
            tile_rect, city = slots[player.position].rect, scene.layout.city
            yield Tip("rent", _("Tiles earn rent"), words, tile_rect, None, "in", city)
    words = _(
        "A whole group is {group} points, and a tower {tower}. This bar shows yours.",
        group=holdings.GROUP_POINTS,
        tower=holdings.TOP_LEVEL_POINTS,
    )
    title = _("First to {n} points wins", n=view.content.rules.win_victory_points)
    yield Tip("win", title, words, scene.layout.players[seat], side="left")


def _groups(scene: Scene) -> Iterator[Tip]:
    view, seat = scene.view, scene.seat
    if not view.turn or not scene.tiles or holdings.whole_groups(view, seat):
        return
    best = max(scene.tiles, key=lambda tile: holdings.owned_in_group(view, seat, tile))
    group = view.content.group_of[best]
    words = _(
        "You have {some} of these {all}. A whole colour doubles its rent and lets you build.",
        some=holdings.owned_in_group(view, seat, best),
        all=len(group),
    )
    around = reduce(union, [scene.layout.ring.slots[tile].rect for tile in group])
    press = (Action.CONFIRM, _("End turn"))
    yield Tip("groups", _("Collect a colour"), words, around, press, "in", scene.layout.city)


def _completes(scene: Scene, tile: int) -> bool:
    group = scene.view.content.group_of.get(tile, ())
    return (
        holdings.owned_in_group(scene.view, scene.seat, tile) == len(group) - 1 if group else False
    )
