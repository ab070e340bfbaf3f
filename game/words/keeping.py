"""Unfinished games and paused tables, in words."""

from datetime import date, datetime

from game.i18n import _, number
from game.store.games.journal_file import Label
from game.words.table import name_list
from net.table import news
from net.table.lobby import Lobby
from net.table.mirror import Mirror

ON_PURPOSE = ("left", "kept")
"""The reasons for `Closed` that are no failure."""


def progress_words(label: Label) -> str:
    if label.stage == "lobby":
        return _("in the lobby")
    return _("round {n}", n=number(max(1, label.round)))


def saved_words(saved: float, today: date | None = None) -> str:
    when = datetime.fromtimestamp(saved)
    clock = f"{when:%H:%M}"
    match ((today or date.today()) - when.date()).days:
        case 0:
            return _("saved {time}", time=clock)
        case 1:
            return _("saved yesterday, {time}", time=clock)
        case _:
            return _("saved {date}", date=when.date().isoformat())


def gap_words(mirror: Mirror) -> str:
    """For a log that takes up a game under way."""
    n = number(max(1, mirror.rules.round(mirror.view)))
    if mirror.seats:
        return _("You came back in round {n}.", n=n)
    return _("You came in during round {n}.", n=n)


def interruption_words(why: news.Reconnecting | news.Paused) -> str:
    if isinstance(why, news.Reconnecting):
        return _("Reconnecting…")
    if not why.waiting_for:
        return _("Waiting for the others to come back.")
    return _("Waiting for {names} to come back.", names=name_list(why.waiting_for))


def is_cut_off(mirror: Mirror, paused: news.Paused) -> bool:
    """Whether several others fell silent together, which is likelier this device's trouble."""
    players = mirror.lobby.players if mirror.lobby else ()
    others = {who.name for who in mirror.others if who in players and not who.away}
    return len(others) > 1 and others <= {*paused.waiting_for}


def new_host_words(mirror: Mirror, lobby: Lobby) -> str | None:
    """A sentence if a lobby that is about to be folded has another host."""
    if mirror.lobby is None or mirror.lobby.host == lobby.host:
        return None
    if mirror.entered and lobby.host == mirror.entered.key:
        return _("You are now the host.")
    host = lobby.person(lobby.host)
    return _("{name} is now the host.", name=host.name) if host else None
