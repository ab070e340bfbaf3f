"""Finding the one friend, member or playgroup that a command's argument names."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from game.cli.console import Failure
from game.i18n import _
from net.friendship import FRIEND_CODE_CHARACTERS, friend_code, in_halves, read_code, read_key

T = TypeVar("T")


def pick(
    things: Sequence[T], text: str, names: Callable[[T], Iterable[str]], code: Callable[[T], str]
) -> T:
    """A code outranks a name, as anyone can take another's code for their name."""
    key, typed = read_key(text), read_code(text, FRIEND_CODE_CHARACTERS)
    exact = in_halves(friend_code(key)) if key else in_halves(typed) if typed else text
    wanted = text.strip().casefold()
    found = [thing for thing in things if code(thing) == exact] or [
        thing for thing in things if wanted and wanted in map(str.casefold, names(thing))
    ]
    if not found:
        raise Failure(_("The list has no “{name}”.", name=text))
    if len(found) > 1:
        codes = ", ".join(map(code, found))
        raise Failure(
            _("Several are called “{name}”. Give one of {codes}.", name=text, codes=codes)
        )
    return found[0]
