"""The table in words: who is there, why something was refused or closed, and its clocks."""

from collections.abc import Mapping, Sequence

from engine.rules import KitLabel
from game.i18n import N_, _, ngettext, number
from game.words.themed import in_language
from net.limits import MAX_NAME_CHARACTERS
from net.table import news
from net.table.lobby import Lobby, Occupant
from net.table.mirror import Mirror

NOTICES = {
    "joined": N_("{name} joined."),
    "watching": N_("{name} is watching."),
    "left": N_("{name} left."),
    "away": N_("{name} is away."),
    "back": N_("{name} is back."),
    "expelled": N_("{name} was expelled."),
    "autoplay": N_("The table plays for {name} until they are back."),
    "stand_in": N_("A bot plays for {name} until they are back."),
    "no_swap": N_("{name} would rather not swap."),
}
BOT_LEVELS = {
    "tutor": N_("Tutor"),
    "random": N_("Random"),
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
}
"""From the weakest."""


def occupant_name(who: Occupant) -> str:
    return who.name or (_("Bot") if who.bot else _("Player"))


def name_list(names: Sequence[str]) -> str:
    """One name or more, as a sentence has them."""
    *others, last = names
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def is_asked_again(mirror: Mirror, lobby: Lobby) -> bool:
    """Whether a lobby that is about to be folded takes this guest's Ready back, with a change."""
    before, entered = mirror.lobby, mirror.entered
    if not (before and entered) or mirror.is_host or before.settings == lobby.settings:
        return False
    was, now = before.person(entered.key), lobby.person(entered.key)
    is_gathering = before.stage == lobby.stage == "lobby"
    return bool(is_gathering and was and now and was.ready and not now.ready)


def rematch_words(mirror: Mirror, lobby: Lobby) -> str | None:
    """A sentence if a lobby that is about to be folded is news of a rematch."""
    before = mirror.lobby
    if before is None and lobby.stage == "lobby" and lobby.match:
        return _("The last game here has ended, and the lobby is open for another.")
    if before is None or not before.stage == lobby.stage == "finished":
        return None
    undecided = {who.key for who in mirror.others if not who.ready}
    keen = next((who for who in lobby.players if who.ready and who.key in undecided), None)
    return _("{name} wants a rematch.", name=occupant_name(keen)) if keen else None


def usual_title(name: str) -> str:
    title = _("{name}’s table", name=name)
    return title if len(title) <= MAX_NAME_CHARACTERS else name


def bot_level(level: str) -> str:
    return _(BOT_LEVELS.get(level, level))


def team_name(team: int) -> str:
    return _("Team {letter}", letter=chr(ord("A") + team))


def kit_name(name: str, part: str = "") -> str:
    """A deck and its list. A mod may translate its own decks' names."""
    return ": ".join(filter(None, [in_language(name), part]))


def length_words(seconds: int) -> str:
    """How long a game took."""
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    if hours:
        return _("{hours} h {minutes} min", hours=number(hours), minutes=number(minutes))
    return _("{n} min", n=number(minutes))


def rounds_words(rounds: int) -> str:
    return ngettext("{n} round", "{n} rounds", rounds)


def kit_words(label: KitLabel, refusals: Mapping[str, str]) -> str:
    """A deck's name, list and size, and then whatever is wrong with it."""
    name = kit_name(label.name, label.part)
    faults = (_(refusals[code]) for code in (*label.problems, *label.warnings) if code in refusals)
    return " ".join([f"{name} ({number(label.size)})".strip(), *faults])


def notice_words(notice: news.Notice) -> str:
    return _(NOTICES[notice.what], name=notice.name)


def refusal_words(refused: news.Refused) -> str:
    return f"{_(refused.message)} {refused.detail}".strip()


def closing_words(closed: news.Closed) -> str:
    return _(closed.message, ours=closed.ours, theirs=closed.theirs)


def latency(milliseconds: float) -> str:
    return _("{n} ms", n=number(max(1, round(milliseconds))))


def duration(seconds: int) -> str:
    """A clock's setting."""
    if not seconds:
        return _("Off")
    if seconds % 60 or seconds < 2 * 60:
        return _("{n} s", n=number(seconds))
    return _("{n} min", n=number(seconds // 60))
