"""Bots: each chooses from one seat's view, and keeps no memory."""

from engine.estates.bots import haphazard, normal, tutor
from engine.estates.commands import Command
from engine.estates.state import State
from engine.rules import Bot

BOTS: dict[str, Bot[State, Command]] = {
    "random": haphazard.choose,
    "normal": normal.choose,
    "tutor": tutor.choose,
}
