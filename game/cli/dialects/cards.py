"""The Card Table, typed."""

from typing import Any

from engine.cardtable.events import Event
from engine.cardtable.state import State
from game.cli.dialects.dialect import Dialect

CARDS: Dialect[State, Any, Event] = Dialect(
    verbs={},
    spell=lambda _scene, command: str(command),
    reason=lambda _scene, _seat, _command: "",
    narrate=lambda _scene, _event: None,
    prompt=lambda _scene: [],
    follow_up=lambda _scene, _event: None,
)
