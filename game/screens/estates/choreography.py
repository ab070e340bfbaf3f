"""What each event looks and sounds like, and how long the table waits for it.

The view has already changed, so panels, pawns and the city move by themselves; this adds the rest.
An event that can arrive while a player is deciding holds nothing up, or it would take their press.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from engine.estates import events as ev
from game.i18n import _, number
from game.screens.estates import tiles
from game.screens.estates.effects import Effects
from game.screens.estates.hand import CARD_SIZE, draw_card
from game.screens.estates.market import market_icon
from game.screens.estates.pawns import LEAP_SECONDS, Walk, walk_seconds
from game.screens.estates.prospects import prospect
from game.screens.estates.showcases import Banner, Bids, DrawnCard, Finale
from game.screens.table.dressing import emblem_of
from game.screens.table.flourishes import Tag
from game.screens.table.pacing import Beat
from game.ui import Motion, MotionProfile, Offstage, Rect, Ui, theme
from game.words.estates.terms import money, signed_money
from game.words.themed import name_of, text_of

E = TypeVar("E")

FLIGHT_SECONDS = 0.3
BARS_SECONDS = 0.3
DEAL = Beat(0.1)
GLANCE = Beat(0.6, read=True)
READING = Beat(1.5, read=True)
FINALE = Beat(2.0, read=True)
COIN_AMOUNTS = (1, 50, 150, 400, 1000)
"""A payment trails one coin for each of these that it reaches."""
LOSSES = ("rent", "tax", "card", "market", "fine")

STILL: dict[type, str] = {
    ev.Shuffled: "Nobody sees it.",
    ev.MoveEnded: "Nothing has happened: End turn rises in place of the hand.",
    ev.TurnCounted: "The board does not show this count; the next turn's glow follows at once.",
}
"""Events with no motion, and why."""
THROWN: dict[type, Beat] = {
    ev.OpeningRolled: Beat(1.6, read=True),
    ev.Rolled: Beat(1.6, read=True),
}
"""Events that `rolling` shows with dice, and the longest that each takes."""


class Scene(NamedTuple):
    play: Callable[[Effects, Any], None]
    beat: Beat | Callable[[Any], Beat]


SCENES: dict[type, Scene] = {}


def beat_of(event: ev.Event) -> Beat:
    if scene := SCENES.get(type(event)):
        return scene.beat if isinstance(scene.beat, Beat) else scene.beat(event)
    return THROWN.get(type(event), Beat())


def perform(fx: Effects, event: ev.Event, words: str) -> float:
    """Set off an event's motion, and return how long it deserves. `words` is its sentence."""
    if (scene := SCENES.get(type(event))) is None:
        return 0.0
    fx.words = words
    scene.play(fx, event)
    return beat_of(event).seconds


def _scene(
    kind: type[E], beat: Beat | Callable[[E], Beat] | None = None
) -> Callable[[Callable[[Effects, E], None]], None]:
    def register(play: Callable[[Effects, E], None]) -> None:
        SCENES[kind] = Scene(play, beat or Beat())

    return register


# Turns and moves


@_scene(ev.TurnBegan)
def _turn_began(fx: Effects, event: ev.TurnBegan) -> None:
    _call_on(fx, event.seat)
    if event.seat in fx.table.seats:
        fx.table.cue("your_turn")
        fx.table.rumble(event.seat)
        fx.table.couch.await_pad(event.seat)
    else:
        fx.cue("pass")


@_scene(ev.RollsAgain)
def _rolls_again(fx: Effects, event: ev.RollsAgain) -> None:
    _call_on(fx, event.seat)
    fx.stamp("repeat", fx.purse(event.seat))


def _call_on(fx: Effects, seat: int) -> None:
    for rect in (fx.panel(seat), fx.under(seat)):
        fx.glow(rect, fx.style(seat).colour)


@_scene(ev.CardPlayed, Beat(FLIGHT_SECONDS / 2))
def _card_played(fx: Effects, event: ev.CardPlayed) -> None:
    """The card flies to its tile, from the hand or from its player's panel."""
    card = prospect(fx.view, event.seat, event.value)
    rect = Rect.around(*fx.tile(card.tile).centre, *CARD_SIZE)
    held = fx.card_places().get(event.value)
    start = Offstage(1, 2, at=held.centre) if held else Offstage(1, at=fx.purse(event.seat))
    motion = Motion(fx.table.seconds(FLIGHT_SECONDS), enter=start)

    def draw(ui: Ui, key: str) -> None:
        with ui.group(f"{key}:card", rect, motion, scale=0.5):
            draw_card(ui, rect, card, focused=True, live=True)

    fx.add(draw, FLIGHT_SECONDS)
    fx.cue("play")


@_scene(ev.HandRefilled)
def _hand_refilled(fx: Effects, event: ev.HandRefilled) -> None:
    fx.send(Tag("layers"), fx.plan().stage.centre, fx.purse(event.seat))
    fx.cue("shuffle")


@_scene(ev.Moved, lambda event: Beat(walk_seconds(event.steps)))
def _moved(fx: Effects, event: ev.Moved) -> None:
    seconds, hops = walk_seconds(event.steps), min(abs(event.steps), 12)
    fx.walks[event.seat] = Walk(event.tile, event.steps, fx.table.seconds(seconds))
    if fx.table.pace and fx.table.shell.motion is MotionProfile.FULL:
        for hop in range(1, hops):
            fx.later(seconds * hop / hops, partial(fx.cue, "step", 0.6))
    fx.later(seconds, partial(fx.cue, "step"))


@_scene(ev.CardDrawn, READING)
def _card_drawn(fx: Effects, event: ev.CardDrawn) -> None:
    name, icon = (_("Chance"), "clover") if event.deck == "chance" else (_("Community"), "gift")
    content, colour = fx.view.content, fx.table.colours[event.seat]
    card = content.deck(event.deck)[event.card]
    icon, picture = emblem_of(content.theme.look(card.id), usual=icon)
    drawn = DrawnCard(name, icon, text_of(card), colour, fx.under(event.seat).centre, picture)
    fx.show(drawn, READING.seconds)
    fx.cue("draw")


# Money and property


@_scene(ev.Paid, lambda e: DEAL if e.reason == "deal" else Beat(0.35 if e.amount else 0))
def _paid(fx: Effects, paid: ev.Paid) -> None:
    if not paid.amount:
        return
    own, payer, payee = fx.table.seats, paid.payer, paid.payee
    if payer in own or payee is None:
        words, ink, cue = signed_money(-paid.amount), tiles.PAPER_LOSS, "pay"
    elif payee in own or payer is None:
        words, ink, cue = signed_money(paid.amount), tiles.PAPER_GAIN, "coins"
    else:
        words, ink, cue = money(paid.amount), theme.INK, "coins"
    place = 0 if paid.reason in ("salary", "grant") else paid.tile
    bank = (fx.plan().city if place is None else fx.tile(place)).centre
    # Rent leaves from under the payer's pawn, where the eye already is.
    start = bank if payer is None or paid.reason == "rent" else fx.purse(payer)
    end = bank if payee is None else fx.purse(payee)
    coins = sum(paid.amount >= amount for amount in COIN_AMOUNTS)
    fx.send(Tag("coins", words, ink=ink), start, end, coins=coins)
    fx.cue(cue, 1.0 if payer in own or payee in own else 0.5)
    if paid.reason in LOSSES:
        fx.hurt(payer)


@_scene(ev.AuctionOpened, Beat(0.15))
def _auction_opened(fx: Effects, event: ev.AuctionOpened) -> None:
    fx.glow(fx.tile(event.tile))
    fx.stamp("gavel", fx.beside(event.tile))
    fx.cue("gavel", 0.4)


@_scene(ev.BidPlaced)
def _bid_placed(fx: Effects, event: ev.BidPlaced) -> None:
    _hand_in(fx, event.seat, "mail")


def _hand_in(fx: Effects, seat: int, icon: str) -> None:
    """A sealed answer goes to the middle. It looks the same whatever it says."""
    fx.send(Tag(icon, fill=fx.style(seat).colour), fx.purse(seat), fx.plan().status.centre)
    fx.cue("move", 0.6)


@_scene(ev.AuctionClosed, READING)
def _auction_closed(fx: Effects, event: ev.AuctionClosed) -> None:
    fx.show(
        Bids(name_of(fx.view.content.tiles[event.tile]), event.bids, event.winner), READING.seconds
    )


@_scene(ev.Acquired, lambda event: DEAL if event.by == "deal" else Beat(0.45))
def _acquired(fx: Effects, event: ev.Acquired) -> None:
    fx.sweep(fx.tile(event.tile).inset(2), *fx.style(event.seat))
    if event.former is not None:
        deed = Tag("scroll-text", name_of(fx.view.content.tiles[event.tile]))
        fx.send(deed, fx.purse(event.former), fx.purse(event.seat))
    if event.by == "takeover":
        fx.hurt(event.former)
    fx.cue("gavel" if event.by == "takeover" else "flip")


@_scene(ev.LevelChanged, Beat(0.35))
def _level_changed(fx: Effects, event: ev.LevelChanged) -> None:
    raised = event.level > event.was
    colour = fx.style(event.seat).colour if raised else theme.MUTED
    fx.stamp("hammer" if raised else "arrow-down", fx.beside(event.tile), colour)
    fx.cue("build", 1.0 if raised else 0.5)


@_scene(ev.MortgageChanged, Beat(0.15))
def _mortgage_changed(fx: Effects, event: ev.MortgageChanged) -> None:
    look = (theme.MUTED, "landmark") if event.mortgaged else fx.style(event.seat)
    fx.sweep(fx.tile(event.tile).inset(2), *look)
    fx.cue("flip")


@_scene(ev.BoostsChanged, Beat(0.15))
def _boosts_changed(fx: Effects, event: ev.BoostsChanged) -> None:
    icon, colour = ("chevrons-up", theme.GAIN) if event.boosts else ("chevrons-down", theme.MUTED)
    fx.stamp(icon, fx.beside(event.tile), colour)


@_scene(ev.Audited, GLANCE)
def _audited(fx: Effects, event: ev.Audited) -> None:
    fx.glow(fx.panel(event.seat), theme.LOSS)
    fx.show(Banner("scale", fx.words, theme.LOSS), GLANCE.seconds)


# Jail


@_scene(ev.JailCardGained, Beat(0.3))
def _jail_card_gained(fx: Effects, event: ev.JailCardGained) -> None:
    fx.send(Tag("key-round", fill=theme.GOLD), fx.plan().city.centre, fx.purse(event.seat))


@_scene(ev.Jailed, Beat(LEAP_SECONDS + BARS_SECONDS))
def _jailed(fx: Effects, event: ev.Jailed) -> None:
    place = fx.view.players[event.seat].position
    fx.walks[event.seat] = Walk(place, 0, fx.table.seconds(LEAP_SECONDS))

    def lock() -> None:
        fx.reveal(partial(_draw_bars, fx.tile(place)), BARS_SECONDS)
        fx.cue("jail")
        fx.hurt(event.seat)
        fx.table.invalidate()

    fx.later(LEAP_SECONDS, lock)


@_scene(ev.Freed, Beat(BARS_SECONDS))
def _freed(fx: Effects, event: ev.Freed) -> None:
    cell = fx.under(event.seat)
    fx.reveal(lambda ui, share: _draw_bars(cell, ui, 1 - share), BARS_SECONDS)
    fx.stamp("lock-open", fx.purse(event.seat), theme.GAIN)
    fx.cue("jail", 0.4)


def _draw_bars(cell: Rect, ui: Ui, share: float) -> None:
    gate = cell.cut_top(max(4, cell.h * share))[0]
    ui.fill(gate, theme.fade(theme.LOSS, 0.3))
    for column in gate.columns(6):
        ui.fill(column.centred(4, gate.h), theme.TEXT)
    ui.fill(gate.cut_bottom(4)[0], theme.TEXT)


@_scene(ev.BribeOffered, Beat(0.35))
def _bribe_offered(fx: Effects, event: ev.BribeOffered) -> None:
    fx.send(Tag("hand-coins", money(event.amount)), fx.purse(event.seat), fx.plan().city.centre)


@_scene(ev.VoteCast)
def _vote_cast(fx: Effects, event: ev.VoteCast) -> None:
    _hand_in(fx, event.seat, "vote")


@_scene(ev.VoteClosed, GLANCE)
def _vote_closed(fx: Effects, event: ev.VoteClosed) -> None:
    fx.show(Banner("vote", fx.words, theme.GAIN if event.accepted else theme.LOSS), GLANCE.seconds)
    fx.cue("gavel")


# Trades


@_scene(ev.Offered)
def _offered(fx: Effects, event: ev.Offered) -> None:
    offer = event.offer
    letter = Tag("handshake", fill=fx.style(offer.sender).colour)
    fx.send(letter, fx.purse(offer.sender), fx.purse(offer.to))
    fx.cue("notice" if offer.to in fx.table.seats else "move")


@_scene(ev.OfferClosed)
def _offer_closed(fx: Effects, event: ev.OfferClosed) -> None:
    answer = Tag("check", fill=theme.GAIN) if event.by == "accepted" else Tag("x", fill=theme.LOSS)
    fx.send(answer, fx.purse(event.offer.to), fx.purse(event.offer.sender))


@_scene(ev.Traded, GLANCE)
def _traded(fx: Effects, event: ev.Traded) -> None:
    for seat in (event.sender, event.to):
        fx.glow(fx.panel(seat), theme.GAIN)
    fx.show(Banner("handshake", fx.words, theme.GAIN), GLANCE.seconds)


# The market and the round


@_scene(ev.SpotlightMoved, lambda event: Beat() if event.tile is None else GLANCE)
def _spotlight_moved(fx: Effects, event: ev.SpotlightMoved) -> None:
    if event.tile is None:
        fx.stamp("lightbulb-off", fx.plan().status.centre, theme.MUTED)
        return
    fx.sweep(fx.tile(event.tile).inset(2), theme.GOLD, "sparkles")
    fx.show(Banner("sparkles", fx.words), GLANCE.seconds)
    fx.cue("notice")


@_scene(ev.Forecast)
def _forecast(fx: Effects, event: ev.Forecast) -> None:
    fx.stamp(market_icon(fx.view.content.events[event.event]), fx.plan().market.centre, theme.MUTED)


@_scene(ev.MarketOpened, GLANCE)
def _market_opened(fx: Effects, event: ev.MarketOpened) -> None:
    fx.glow(fx.plan().market)
    fx.show(Banner(market_icon(fx.view.content.events[event.event]), fx.words), GLANCE.seconds)
    fx.cue("notice")


@_scene(ev.MarketClosed)
def _market_closed(fx: Effects, event: ev.MarketClosed) -> None:
    fx.glow(fx.plan().market, theme.MUTED)


@_scene(ev.RoundEnded, lambda event: Beat() if event.seat is None else GLANCE)
def _round_ended(fx: Effects, event: ev.RoundEnded) -> None:
    counter = fx.plan().status.cut_left(170)[0].cut_top(28)[0].moved(dx=-10)
    fx.glow(counter)
    if event.seat is not None:
        points = Tag("award", f"+{number(event.points)}", theme.GOLD)
        fx.send(points, counter.centre, fx.purse(event.seat))
        fx.show(Banner("award", fx.words), GLANCE.seconds)
        fx.cue("coins")


# The end


@_scene(ev.WentOut, READING)
def _went_out(fx: Effects, event: ev.WentOut) -> None:
    fx.show(Finale("skull", fx.words, fx.table.colours[event.seat], theme.LOSS), GLANCE.seconds)
    fx.cue("knock_out")
    fx.hurt(event.seat)


@_scene(ev.Won, FINALE)
def _won(fx: Effects, event: ev.Won) -> None:
    fx.show(Finale("trophy", fx.words, fx.table.colours[event.seat], theme.GOLD), FINALE.seconds)
    fx.confetti(fx.plan().ring.middle, (fx.style(event.seat).colour, theme.GOLD, theme.TEXT))
    fx.table.cue("win")
