"""What a player is told of a deck: why it is refused, or what was assumed."""

from typing import NamedTuple

from game.i18n import _


class DeckError(ValueError):
    """A deck that cannot be read or kept. The message is for the player."""


class BrokenLine(DeckError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(_("line {line}: {cause}", line=line, cause=cause))
        self.line, self.cause = line, cause


class Note(NamedTuple):
    """Something that was assumed or left out, for the preview."""

    code: str
    text: str
    line: int | None = None

    def __str__(self) -> str:
        if self.line is None:
            return self.text
        return _("line {line}: {cause}", line=self.line, cause=self.text)
