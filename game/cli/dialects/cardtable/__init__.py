"""The Card Table, typed: its verbs by topic, the reading of their lines, and its sheets."""

from collections.abc import Mapping
from typing import Any

from engine.cardtable.flow.series import is_between_games
from engine.cardtable.model.events import Event
from engine.cardtable.model.state import State
from game.cli.dialects.cardtable import (
    on_cards,
    on_library,
    on_players,
    on_sheets,
    on_table,
    on_talk,
    on_turns,
    prompts,
    spelling,
)
from game.cli.dialects.cardtable.phrase import Reader
from game.cli.dialects.dialect import Dialect, Scene, Verb
from game.i18n import N_
from game.words.cards.log import tell

_RAW: dict[str, Verb[Reader]] = {
    "do": Verb("JSON", N_("Play any of the referee’s commands"), spelling.read_json)
}
_TOPICS: Mapping[str, Mapping[str, Verb[Reader]]] = {
    "sheets": on_sheets.VERBS,
    "cards": on_cards.VERBS,
    "libraries": on_library.VERBS,
    "totals": on_players.VERBS,
    "talk": on_talk.VERBS,
    "things": on_table.VERBS | _RAW,
    "turns": on_turns.VERBS,
}
_BASICS = (
    "hand", "board", "card", "keephand", "mulligan", "play", "cast", "resolve", "tap", "untap",
    "attack", "hit", "life", "bury", "move", "draw", "token", "counter", "undo", "pass", "concede",
)  # fmt: skip
_ALIASES = {
    "end": "pass",
    "resign": "concede",
    "inspect": "card",
    "destroy": "bury",
    "resume": "pause",
}


def _meaning(view: State, word: str) -> str:
    """`keep` and `ready` are the table's words, but a card player means these by them."""
    if word == "keep" and view.phase == "mulligan":
        return "keephand"
    if word == "ready" and is_between_games(view):
        return "sided"
    return _ALIASES.get(word, word)


def _narrate(scene: Scene[State], event: Event) -> str | None:
    told = tell(scene.view, event, scene.names)
    return told.text if told else None


CARDS: Dialect[State, Any, Event] = Dialect(
    verbs={word: verb for verbs in _TOPICS.values() for word, verb in verbs.items()},
    spell=spelling.spell,
    reason=spelling.reason,
    narrate=_narrate,
    prompt=prompts.prompt,
    follow_up=prompts.follow_up,
    occasion=prompts.occasion,
    meaning=_meaning,
    topics={"basics": _BASICS, **{topic: tuple(verbs) for topic, verbs in _TOPICS.items()}},
    manner=N_("Give CARDS by name, number or kind: tap 2 forest, bear, #14, creatures"),
)
