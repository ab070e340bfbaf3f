"""Words that come from mods, in the player's language.

Like the language, the theme is set once by whatever shows a game, and is not passed to each word.
"""

from dataclasses import dataclass
from typing import Protocol

from engine.mods.theme import AMOUNT, PLAIN, Theme
from game.i18n import _, language


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Written(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def text(self) -> str: ...


@dataclass
class _Worn:
    theme: Theme = PLAIN
    fingerprint: int = hash(PLAIN)


_worn = _Worn()


def wear(theme: Theme = PLAIN) -> None:
    if theme is not _worn.theme:
        _worn.theme, _worn.fingerprint = theme, hash(theme)


def fingerprint() -> int:
    """The same for equal themes, so that what was drawn in one can be kept."""
    return _worn.fingerprint


def worn() -> Theme:
    """The theme of the game that is being shown."""
    return _worn.theme


def name_of(entry: Named) -> str:
    """What a tile, an event or a group is called."""
    return _translated(entry.id, entry.name)


def text_of(card: Written) -> str:
    return _translated(card.id, card.text)


def in_language(words: str) -> str:
    """A name or a text that travels without its id, as a card's does, if a mod translates it."""
    return worn().wording(language(), words) or words


def group_name(group: str) -> str:
    """What the theme calls a group, or nothing."""
    name = worn().group(group).name
    return worn().phrase(language(), group, name or group) or _(name)


def in_currency(figure: str) -> str:
    form = worn().currency_in(language())
    if not form:
        return _("${amount}", amount=figure)
    return form.replace(" ", "\N{NO-BREAK SPACE}").replace(AMOUNT, figure)


def without_currency(text: str) -> str:
    """An amount as it was typed, less the theme's sign or word for money."""
    for form in (worn().currency_in(language()), worn().currency):
        before, _amount, after = form.casefold().partition(AMOUNT)
        text = text.strip().casefold().removeprefix(before.strip()).removesuffix(after.strip())
    return text.strip()


def _translated(name: str, source: str) -> str:
    """A mod's own translation, or else the game's, which has the words of the shipped mods."""
    return worn().phrase(language(), name, source) or _(source)
