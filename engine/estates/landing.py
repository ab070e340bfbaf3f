"""Moving a pawn, and what happens where it stops: rent, tax, cards, jail or an auction."""

from typing import assert_never

from engine.estates import content as c
from engine.estates import events as ev
from engine.estates import prices
from engine.estates.debt import charge
from engine.estates.holdings import net_worth, survivors
from engine.estates.play import Play
from engine.estates.rounds import end_round_if_due
from engine.rules import Seat

MAX_CARD_CHAIN = 5


def advance(play: Play, seat: Seat, steps: int, *, salary: bool = True, cards: int = 0) -> None:
    """Move and resolve the tile. `cards` counts those already drawn in this move."""
    content = play.state.content
    reached = play.state.players[seat].position + steps
    tile = reached % len(content.tiles)
    play.emit(ev.Moved(seat, tile, steps))
    if salary and reached >= len(content.tiles):
        _pay_day(play, seat)
    if cards < MAX_CARD_CHAIN:
        _resolve(play, seat, tile, cards)


def _pay_day(play: Play, seat: Seat) -> None:
    if salary := play.state.content.rules.go_salary:
        play.emit(ev.Paid(None, seat, salary, "salary"))
    if grant := prices.grant(play.state, seat):
        play.emit(ev.Paid(None, seat, grant, "grant"))


def _resolve(play: Play, seat: Seat, place: int, cards: int) -> None:
    match tile := play.state.content.tiles[place]:
        case c.Property():
            _visit(play, seat, place)
        case c.ChanceTile():
            _draw(play, seat, "chance", cards + 1)
        case c.CommunityTile():
            _draw(play, seat, "community", cards + 1)
        case c.GoToJail():
            arrest(play, seat)
        case c.Expo():
            _move_spotlight(play)
        case c.Tax():
            charge(play, seat, None, tile.amount, "tax", place)
        case c.Audit():
            _audit(play, seat, tile, place)
        case c.Go() | c.Jail() | c.FreeParking():
            pass
        case _:
            assert_never(tile)


def _visit(play: Play, seat: Seat, tile: int) -> None:
    state = play.state
    estate = state.estates.get(tile)
    if estate is None:
        play.emit(ev.AuctionOpened(tile, prices.market_price(state, tile)))
    elif estate.owner != seat and prices.earns(state, tile):
        rent = prices.rent(state, tile)
        if estate.boosts:
            play.emit(ev.BoostsChanged(estate.owner, tile, 0))
        charge(play, seat, estate.owner, rent, "rent", tile)


def arrest(play: Play, seat: Seat) -> None:
    play.emit(ev.Jailed(seat))
    if play.state.players[seat].route:
        play.emit(ev.HandRefilled(seat))
    end_round_if_due(play)


def _move_spotlight(play: Play) -> None:
    content = play.state.content
    if content.properties:
        turns = content.rules.spotlight_duration_turns
        tile = play.chance.choice(list(content.properties))
        play.emit(ev.SpotlightMoved(tile, play.state.turn + turns if turns else None))


def _audit(play: Play, seat: Seat, tile: c.Audit, place: int) -> None:
    rates = range(tile.min_pct, tile.max_pct + 1)
    percent = play.chance.choice([p for p in rates for _ in range(tile.max_pct - p + 1)])
    play.emit(ev.Audited(seat, percent))
    charge(play, seat, None, net_worth(play.state, seat) * percent // 100, "tax", place)


def _draw(play: Play, seat: Seat, deck: c.Deck, cards: int) -> None:
    state = play.state
    assert state.secrets is not None, "a view cannot draw"
    card = state.secrets.decks[deck][0]
    play.emit(ev.CardDrawn(seat, deck, card))
    match effect := state.content.deck(deck)[card].effect:
        case c.Windfall(amount) if amount > 0:
            play.emit(ev.Paid(None, seat, amount, "card"))
        case c.Windfall(amount):
            charge(play, seat, None, -amount, "card")
        case c.MoveTo(tile, collect_go):
            ahead = state.content.index[tile] - state.players[seat].position
            steps = ahead % len(state.content.tiles)
            advance(play, seat, steps, salary=collect_go, cards=cards)
        case c.MoveBy(steps):
            advance(play, seat, steps, cards=cards)
        case c.Arrest():
            arrest(play, seat)
        case c.JailCard():
            play.emit(ev.JailCardGained(seat))
        case c.PayEach(amount):
            for rival in survivors(state):
                if rival != seat and not state.players[seat].out:
                    charge(play, seat, rival, amount, "card")
        case c.CollectFromEach(amount):
            for rival in survivors(state):
                if rival != seat:
                    charge(play, rival, seat, amount, "card")
        case _:
            assert_never(effect)
