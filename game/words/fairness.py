"""An audit's verdict in words."""

from collections.abc import Mapping

from game.i18n import N_, _, number
from net.table.news import Fault, Verdict

FAULTS: Mapping[Fault, str] = {
    "seed": N_("Entry {entry} did not check out: the seed is not the one that the host promised."),
    "part": N_("Entry {entry} did not check out: the host changed your part of the seed."),
    "redrawn": N_("Entry {entry} did not check out: the host drew the seed more than once."),
    "rules": N_("Entry {entry} did not check out: the rules and the seed give something else."),
    "story": N_("Entry {entry} did not check out: you were shown something else."),
    "unrevealed": N_("This game could not be checked, as its seed was never revealed."),
}


def verdict_words(verdict: Verdict) -> str | None:
    """A spectator has nothing to be told."""
    if verdict.fault:
        return _(FAULTS[verdict.fault], entry=number(verdict.entry or 0))
    if verdict.outcome != "passed":
        return None
    if verdict.had_part:
        return _("Every shuffle and roll checked out.")
    return _("Every shuffle and roll checked out, but you had no part in the seed.")
