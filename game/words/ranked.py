"""Ranked play in words."""

from game.i18n import _, ngettext, number
from net.server.ranked.messages import FORFEIT_SECONDS, START_SECONDS, Queue, Rung


def gain_words(gain: int) -> str:
    return f"{'+' if gain > 0 else '−' if gain else '±'}{number(abs(gain))}"


def rating_words(rating: int, gain: int) -> str:
    return _("Rating {rating} ({gain})", rating=number(rating), gain=gain_words(gain))


def size_words(queue: Queue) -> str:
    if not queue.size:
        return _("Nobody is in the queue")
    return ngettext("{n} player is in the queue", "{n} players are in the queue", queue.size)


def search_words(queue: Queue) -> str:
    if queue.window is None:
        return _("Any rival will do now")
    return _("Looking within {n} points of your rating", n=queue.window)


def place_words(rung: Rung, players: int) -> str:
    if rung.place is None:
        return _("Finish a game to get on the ladder")
    return _("Place {place} of {players}", place=rung.place, players=players)


def start_words() -> str:
    return _("It starts when all are in, or after {n} seconds with two.", n=START_SECONDS)


def absence_words() -> str:
    return _("If you are away for {n} minutes, you resign.", n=FORFEIT_SECONDS // 60)
