from engine.cardtable.flow import series
from tests.support.cards_moves.registry import declare, generates

declare(series.ConfirmEnding, series.ReadyForNext, series.NextGame, series.EndMatch)


@generates(series.Sideboard)
def _sideboard(state, seat, rng):
    """By the names that `tests.support.cards_play` gives its cards."""
    main = f"Secret {seat}.main.{rng.randrange(10)}."
    return series.Sideboard((main,), (f"Secret {seat}.sideboard.{rng.randrange(2)}.",))
