"""The opening, the change of turn, and what follows every command so that nothing stalls."""

from math import isqrt

from engine.estates import auction, dice, jail, market, winning
from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates.content import Content, Deck
from engine.estates.debt import go_out
from engine.estates.play import Handler, Handlers, Play, check_turn
from engine.estates.state import Player, Secrets, State
from engine.rules import Seat

DECKS: tuple[Deck, ...] = ("chance", "community")


def blank(content: Content, players: int) -> State:
    rules = content.rules
    return State(
        content=content,
        players=[Player(rules.starting_balance, content.full_hand) for _ in range(players)],
        estates={},
        subsidiaries=pool_size(rules.subsidiary_pool_factor, players),
        conglomerates=pool_size(rules.conglomerate_pool_factor, players),
        secrets=Secrets({}),
    )


def pool_size(factor: int, players: int) -> int | None:
    """The factor times the root of the player count, to the nearest, in whole numbers alone."""
    return (isqrt(4 * factor * factor * players) + 1) // 2 if factor else None


def open_game(play: Play, first: Seat | None) -> None:
    state, chance = play.state, play.chance
    for deck in DECKS:
        if cards := state.content.deck(deck):
            play.emit(ev.Shuffled(deck, tuple(chance.shuffled(range(len(cards))))))
    if first is None:
        first = chance.below(len(state.players))
        for throw in dice.opening_rolls(chance.aside(), len(state.players), first):
            play.emit(throw)
    if state.content.rules.starting_tiles:
        _deal_tiles(play, first)
    market.refill_forecast(play)
    play.emit(ev.TurnBegan(first, 0))


def _deal_tiles(play: Play, first: Seat) -> None:
    """Deal everyone the same number of tiles, at list price or for all the cash that they have."""
    state, count = play.state, len(play.state.players)
    tiles = play.chance.shuffled(state.content.properties)
    each = min(state.content.rules.starting_tiles, len(tiles) // count)
    for number, tile in enumerate(tiles[: each * count]):
        seat = (first + number) % count
        if price := min(state.content.properties[tile].price, state.players[seat].cash):
            play.emit(ev.Paid(seat, None, price, "deal", tile))
        play.emit(ev.Acquired(seat, tile, "deal"))


def settle(play: Play) -> None:
    """Close what is complete, move the turn off a seat that is out, and look for a winner."""
    state = play.state
    if state.outcome is not None:
        return
    auction.close_if_complete(play)
    jail.close_vote_if_complete(play)
    while state.outcome is None and state.players[state.current].out and state.auction is None:
        _pass_turn(play)
    if state.outcome is None and (won := winning.victory(state)):
        play.emit(won)
    if state.outcome is None:
        dice.roll_again_if_due(play)


def _pass_turn(play: Play) -> None:
    state, count = play.state, len(play.state.players)
    seat = (state.current + 1) % count
    while state.players[seat].out:
        seat = (seat + 1) % count
    play.emit(ev.TurnBegan(seat, state.turn + 1))
    market.move_on(play)


def _check_end(state: State, seat: Seat, command: cmd.EndTurn) -> str | None:
    return check_turn(state, seat, "after_move")


def _end_turn(play: Play, seat: Seat, command: cmd.EndTurn) -> None:
    dice.count_turn(play, seat)
    _pass_turn(play)


def _resign(play: Play, seat: Seat, command: cmd.Resign) -> None:
    go_out(play, seat, "resignation")


HANDLERS: Handlers = {
    cmd.EndTurn: Handler(_check_end, _end_turn),
    cmd.Resign: Handler(lambda state, seat, command: None, _resign),
}
