"""How each game is spoken in a terminal. Nothing else in the CLI knows one game from another."""

from collections.abc import Mapping
from typing import Any

from game.cli.dialects.cardtable import CARDS
from game.cli.dialects.dialect import Dialect
from game.cli.dialects.estates import ESTATES

DIALECTS: Mapping[str, Dialect[Any, Any, Any]] = {"estates": ESTATES, "cards": CARDS}
