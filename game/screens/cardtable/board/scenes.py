"""What the boards show and sound for each piece of narration, or why they need nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from engine.cardtable.actions import (
    attachments,
    control,
    counters,
    dig,
    library,
    moving,
    piles,
    showing,
    stack,
    stats,
    status,
    tidying,
    tokens,
)
from engine.cardtable.flow import (
    commander,
    dealing,
    hand,
    knockouts,
    life,
    mulligan,
    talk,
    trackers,
    turns,
    upkeep,
    variants,
)
from engine.cardtable.model import events
from engine.cardtable.sparring.prompt import PhantomReacted
from engine.rules import Seat
from game.screens.cardtable import faces
from game.screens.cardtable.board.standing import BADGE_ICONS, POISON, TITLES, TRACKER_ICONS
from game.screens.table.flourishes import Flourishes, Tag
from game.screens.table.pacing import Beat
from game.ui import Colour, Motion, Offstage, Ui, theme

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

MOST_GLOWS = 6
RIFFLE_SECONDS = 0.4
HALT = Beat(0.9)


def beat(event: events.Event) -> Beat:
    """Players act at their own pace, so only a knock-out or an ending stops the table."""
    return HALT if isinstance(event, knockouts.KnockedOut | knockouts.GameEnded) else Beat()


class Stage:
    def __init__(self, table: CardTableScreen, flourishes: Flourishes) -> None:
        self.table, self.flourishes = table, flourishes

    def cue(self, name: str) -> None:
        if not self.table.rushing:
            self.table.cue(name)

    def glow_cards(self, event: events.AboutCards, colour: Colour = theme.GOLD) -> None:
        for card in event.cards[:MOST_GLOWS]:
            if spot := self.table.places.spot(card.id):
                self.flourishes.glow(spot.bounds, colour)

    def stamp(self, seat: Seat, icon: str, colour: Colour = theme.GOLD) -> None:
        self.flourishes.stamp(icon, self.table.places.player(seat).centre, colour)

    def count(self, by: Seat, player: Seat, icon: str, change: int, colour: Colour) -> None:
        """A tag goes from whoever changed a total to its owner, or rises from one's own."""
        places = self.table.places
        x, y = places.player(player).centre
        away = 1 if y < self.table.seating.area.cy else -1
        end = x, y + away * (places.player(player).h / 2 + 18)
        start = places.player(by).centre
        self.flourishes.send(Tag(icon, f"{change:+}", colour), start, end)

    def life(self, event: life.LifeChanged) -> None:
        colour = theme.GAIN if event.change > 0 else theme.LOSS
        self.count(event.seat, event.player, "heart", event.change, colour)
        if event.change < 0 and event.player in self.table.seats and event.seat != event.player:
            self.table.rumble(event.player)

    def turn(self, event: turns.TurnBegan) -> None:
        table = self.table
        self.flourishes.glow(table.places.boards[event.seat].rect)
        if event.seat in table.seats and table.view.seats > 1:
            self.cue("your_turn")
            table.rumble(event.seat)

    def knock_out(self, event: knockouts.KnockedOut) -> None:
        self.cue("knock_out")
        self.flourishes.glow(self.table.places.boards[event.player].rect, theme.LOSS)
        self.stamp(event.player, "skull", theme.LOSS)

    def end(self, event: knockouts.GameEnded) -> None:
        table, winners = self.table, event.outcome.winners
        self.cue("win")
        for seat in winners:
            self.stamp(seat, "trophy")
        if inks := [theme.seat_style(table.colours[seat]).colour for seat in winners]:
            self.flourishes.confetti(table.seating.area, [*inks, theme.GOLD, theme.PAPER])

    def riffle(self, seat: Seat) -> None:
        """Backs spring out of a library on both sides, and slide back in."""
        table, view = self.table, self.table.view
        self.cue("shuffle")
        rect = table.places.zone(view.zone("library", seat))
        if not (rect and table.places.boards[seat].shows_piles and view.ids("library", seat)):
            return

        def draw(ui: Ui, key: str) -> None:
            for leaf, side in enumerate((-1, 1, -1, 1)):
                out = Offstage(1, dx=side * rect.w * 0.45, turn=side * 14)
                motion = Motion(table.seconds(0.22), table.seconds(0.05 * leaf), enter=out)
                with ui.group(f"{key}:{leaf}", rect, motion):
                    faces.draw_back(ui, rect, view.players[seat].back)

        self.flourishes.add(draw, RIFFLE_SECONDS)

    def moved(self, event: moving.CardsMoved) -> None:
        if event.position == "shuffle" and event.to.seat is not None:
            self.riffle(event.to.seat)
        else:
            is_played = event.to.kind == "battlefield" and event.source != event.to
            self.cue("play" if is_played else "move")


Scene = Callable[[Stage, Any], object]


def _sound(name: str) -> Scene:
    return lambda stage, _event: stage.cue(name)


SCENES: Mapping[type[events.Narration], Scene] = {
    moving.CardsMoved: Stage.moved,
    life.LifeChanged: Stage.life,
    turns.TurnBegan: Stage.turn,
    turns.TurnPassed: _sound("pass"),
    turns.TurnsQueued: lambda s, e: s.stamp(e.player, "rotate-cw"),
    trackers.PoisonChanged: lambda s, e: s.count(e.seat, e.player, "biohazard", e.change, POISON),
    trackers.TrackerChanged: lambda s, e: s.count(
        e.seat, e.player, TRACKER_ICONS.get(e.name, "hash"), e.change, theme.PAPER
    ),
    trackers.TitleChanged: lambda s, e: (
        s.stamp(e.player, TITLES[e.title][0]) if e.held else None
    ),
    commander.CommanderDamaged: lambda s, e: s.stamp(e.player, "swords", theme.LOSS),
    knockouts.KnockedOut: Stage.knock_out,
    knockouts.GameEnded: Stage.end,
    PhantomReacted: _sound("phantom"),
    talk.BadgeChanged: lambda s, e: s.stamp(e.seat, BADGE_ICONS[e.badge]) if e.badge else None,
    mulligan.Kept: lambda s, e: s.stamp(e.seat, "check", theme.GAIN),
    dealing.Dealt: _sound("shuffle"),
    mulligan.Mulliganed: lambda s, e: s.riffle(e.seat),
    library.Shuffled: lambda s, e: s.riffle(e.player),
    library.Wheeled: lambda s, e: s.riffle(e.player),
    **dict.fromkeys((library.TookTop, library.Stolen, upkeep.TurnDrew), _sound("draw")),
    **dict.fromkeys(
        (stack.WasCast, stack.Activated, stack.Resolved, tokens.TokensCreated), _sound("play")
    ),
    **dict.fromkeys(
        (status.Switched, status.Transformed, library.TopRevealed, dig.Dug, hand.HandRevealed,
         variants.Planeswalked, variants.SchemeStarted),
        _sound("flip"),
    ),
    **dict.fromkeys(
        (tidying.UntappedAll, tidying.Organised, tidying.TookRandom, tidying.ZoneEmptied,
         attachments.Attached, attachments.Detached, attachments.Grouped, attachments.Ungrouped,
         piles.Piled, piles.Unpiled, control.ControlChanged, upkeep.ControlReturned,
         hand.Discarded, hand.HandArranged, variants.SchemesAbandoned),
        _sound("move"),
    ),
    **dict.fromkeys(
        (counters.CountersAdded, counters.CountersSet, counters.CountersMultiplied,
         counters.KeywordSet, stats.StatsModified, stats.StatsFixed, stats.StatsReset,
         piles.PileResized, status.Labelled, showing.Shown),
        Stage.glow_cards,
    ),
}  # fmt: skip

UNSTAGED: Mapping[str, str] = {
    tag: reason
    for reason, tags in {
        "the cards move or change in plain sight": """
            turn_untapped entered_with counters_made_temporary highlighted showing_stopped
            hand_concealed undo_stepped restarted""",
        "a chip, a count or the top bar shows it for as long as it lasts": """
            looked look_closed paused daytime_changed absence_changed chose_secretly
            commander_cast tax_changed""",
        "each life total has its own scene": "drained credited",
        "arrows, markers and notes are drawn over the boards": """
            arrows_drawn arrows_cleared marker_changed note_written""",
        "a prompt, a notice or the dice have the stage": """
            dice_rolled coins_flipped planar_die_rolled choices_revealed notified hand_inspected
            lethal_reached stayed_in phantom_answered sparring_changed""",
        "it falls between games": """
            ending_confirmed sideboarded readied_for_next next_game_begun match_ended""",
    }.items()
    for tag in tags.split()
}
"""By tag, why an event has no scene on the boards."""
