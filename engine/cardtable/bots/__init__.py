"""The Card Table's bots. Each is a function of one seat's view."""

from collections.abc import Mapping
from typing import Any

from engine.cardtable.bots import haphazard, practice
from engine.cardtable.model.state import State
from engine.rules import Bot

BOTS: Mapping[str, Bot[State, Any]] = {"normal": practice.choose, "random": haphazard.choose}
