"""A table's files in words: how many have come, and why one was refused."""

from game.i18n import N_, _, number
from net.limits import MIB
from net.table import news

FAULTS = {
    "wrong_hash": N_("{name} was refused: it is not the file that the table named."),
    "too_large": N_("{name} was refused: it is over the size limit."),
    "unreadable": N_("{name} was refused: it is damaged, or of a kind that Parlour cannot use."),
}


def file_refusal_words(refusal: news.FileRefused) -> str:
    return _(FAULTS[refusal.fault], name=refusal.name)


def fetching_words(fetching: news.Fetching) -> str:
    if fetching.stalled:
        return _("Waiting for the table’s files…")
    if fetching.total < MIB:
        return _("Fetching files…")
    done, total = (number(round(size / MIB)) for size in (fetching.done, fetching.total))
    return _("Fetching files: {done} of {total} MiB", done=done, total=total)
