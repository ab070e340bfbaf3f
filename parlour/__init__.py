"""Parlour for programs: the names of docs/api.md, which keep working in later versions.

Commands, events and views cross this boundary as the JSON values that `parlour referee` speaks,
so everything in `engine`, `net` and `game` stays free to change.
"""

from engine.rules import ContentError, Result
from game.decks.problems import DeckError
from game.store.games.recordings import RecordingError
from parlour.decks import Deck, read_deck
from parlour.mods import Mod, load_mod
from parlour.playing import GAMES, Bot, Game, Refusal, Seat
from parlour.recordings import Recording, Step, finished_games, read_recording, unfinished_games
from parlour.values import Json

__all__ = [
    "GAMES",
    "Bot",
    "ContentError",
    "Deck",
    "DeckError",
    "Game",
    "Json",
    "Mod",
    "Recording",
    "RecordingError",
    "Refusal",
    "Result",
    "Seat",
    "Step",
    "finished_games",
    "load_mod",
    "read_deck",
    "read_recording",
    "unfinished_games",
]
