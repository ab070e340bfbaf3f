"""Bots: each chooses from one seat's view, and keeps no memory."""

from engine.estates.bots import easy, haphazard, hard, normal, tutor
from engine.estates.commands import Command
from engine.estates.state import State
from engine.rules import Bot

BOTS: dict[str, Bot[State, Command]] = {
    "random": haphazard.choose,
    "easy": easy.choose,
    "normal": normal.choose,
    "hard": hard.choose,
    "tutor": tutor.choose,
}
UNDERSTUDIES = {"hard": "normal"}
