"""The market's public forecast, and the spotlight's end. Both move at each change of turn."""

from engine.estates import events as ev
from engine.estates.debt import charge
from engine.estates.holdings import net_worth, survivors
from engine.estates.play import Play

FORECAST_LENGTH = 3


def refill_forecast(play: Play) -> None:
    state, content = play.state, play.state.content
    while content.events and len(state.forecast) < FORECAST_LENGTH:
        last = state.forecast[-1].turn if state.forecast else state.turn
        play.emit(ev.Forecast(play.chance.below(len(content.events)), last + content.gap_turns))


def move_on(play: Play) -> None:
    state = play.state
    if state.market is not None and state.market.turn <= state.turn:
        play.emit(ev.MarketClosed(state.market.event))
    if state.market is None and state.forecast and state.forecast[0].turn <= state.turn:
        _open(play, state.forecast[0].event)
    if state.outcome is not None:
        return
    refill_forecast(play)
    spotlight = state.spotlight
    if spotlight is not None and spotlight.until is not None and spotlight.until <= state.turn:
        play.emit(ev.SpotlightMoved(None))


def _open(play: Play, number: int) -> None:
    state, event = play.state, play.state.content.events[number]
    if event.effect != "wealth_tax":
        play.emit(ev.MarketOpened(number, state.turn + max(event.duration_turns, 1)))
        return
    play.emit(ev.MarketOpened(number, None))
    for seat in survivors(state):
        if state.outcome is None:
            charge(play, seat, None, net_worth(state, seat) * event.magnitude_pct // 100, "market")
