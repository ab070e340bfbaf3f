"""How a table looks, sounds and reads: the part of any game's content that no rule depends on.

Pictures and sounds are named by the SHA-256 of their bytes, so a theme is small, and means the
same on a device that has none of its mods.
"""

from functools import cached_property
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from engine.files import FileRef
from engine.mods.values import KEEPS_LINES

MAX_GROUPS = 400
MAX_LOOKS = 5_000
MAX_SOUNDS = 64
MAX_LANGUAGES = 64
MAX_PHRASES = 12_000
AMOUNT = "{amount}"

Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
Name: TypeAlias = Annotated[str, Meta(max_length=100)]
Text: TypeAlias = Annotated[str, Meta(max_length=1_000)]
Lines: TypeAlias = Annotated[str, Meta(max_length=1_000, extra=KEEPS_LINES)]
Icon: TypeAlias = Annotated[str, Meta(max_length=64)]
Colour: TypeAlias = Annotated[
    str, Meta(max_length=7, pattern="^(#[0-9A-Fa-f]{6})?$", examples=["#2A7F9E"])
]
Currency: TypeAlias = Annotated[
    str,
    Meta(
        max_length=16,
        pattern=r"^([^{}]*\{amount\}[^{}]*)?$",
        examples=["€{amount}", "{amount} kr"],
    ),
]


class Colours(Struct, frozen=True):
    """The colours of a board. One that is left out stays as it is."""

    background: Colour = ""
    """Around the board."""
    middle_top: Colour = ""
    """The middle of the board fades from this colour."""
    middle_bottom: Colour = ""
    """The middle of the board fades to this colour."""
    paper: Colour = ""
    """Properties, deeds and cards."""
    landmark: Colour = ""
    """Tiles that cannot be owned."""


class Look(Struct, frozen=True):
    """What a theme gives to a tile, a card or a group. Whatever is empty stays plain."""

    id: Id
    name: Name = ""
    colour: Colour = ""
    icon: Icon = ""
    picture: FileRef | None = None


class Sound(Struct, frozen=True):
    cue: Id
    file: FileRef


class Phrase(Struct, frozen=True, array_like=True):
    """The translation of an entry's name or text."""

    id: Id
    source: Text
    text: Text


class Translation(Struct, frozen=True):
    language: Id
    currency: Currency = ""
    phrases: Annotated[tuple[Phrase, ...], Meta(max_length=MAX_PHRASES)] = ()


class Theme(Struct, frozen=True, kw_only=True, dict=True):
    later_fields = ("city",)

    currency: Currency = ""
    colours: Colours = Colours()
    backdrop: FileRef | None = None
    city: bool = True
    groups: Annotated[tuple[Look, ...], Meta(max_length=MAX_GROUPS)] = ()
    looks: Annotated[tuple[Look, ...], Meta(max_length=MAX_LOOKS)] = ()
    sounds: Annotated[tuple[Sound, ...], Meta(max_length=MAX_SOUNDS)] = ()
    translations: Annotated[tuple[Translation, ...], Meta(max_length=MAX_LANGUAGES)] = ()

    def group(self, name: str) -> Look:
        return self._groups.get(name) or Look(name)

    def look(self, name: str) -> Look:
        return self._looks.get(name) or Look(name)

    def phrase(self, language: str, name: str, source: str) -> str | None:
        """An entry's words in a language, if a mod has them. `pt_BR` falls back to `pt`."""
        found = (self._phrases.get((code, name, source)) for code in _nearest_first(language))
        return next(filter(None, found), None)

    def wording(self, language: str, source: str) -> str | None:
        """Like `phrase`, for words that have come away from their entry's id."""
        found = (self._wordings.get((code, source)) for code in _nearest_first(language))
        return next(filter(None, found), None)

    def currency_in(self, language: str) -> str:
        own = {translation.language: translation.currency for translation in self.translations}
        return next(filter(None, map(own.get, _nearest_first(language))), self.currency)

    @cached_property
    def _groups(self) -> dict[str, Look]:
        return {look.id: look for look in self.groups}

    @cached_property
    def _looks(self) -> dict[str, Look]:
        return {look.id: look for look in self.looks}

    @cached_property
    def _phrases(self) -> dict[tuple[str, str, str], str]:
        return {
            (translation.language, phrase.id, phrase.source): phrase.text
            for translation in self.translations
            for phrase in translation.phrases
        }

    @cached_property
    def _wordings(self) -> dict[tuple[str, str], str]:
        return {(code, source): text for (code, _id, source), text in self._phrases.items()}


PLAIN = Theme()


def theme_of(content: object) -> Theme:
    """The theme of any game's content. A game that has themes keeps it in `theme`."""
    theme = getattr(content, "theme", PLAIN)
    return theme if isinstance(theme, Theme) else PLAIN


def _nearest_first(language: str) -> tuple[str, str]:
    return language, language.partition("_")[0]
