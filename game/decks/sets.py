"""The cards, decks and pictures of every installed card set."""

from functools import cached_property

from engine.cardtable.contract.tuning import configure
from engine.cardtable.model.cards import Card, Deck, Section, card_key, name_key
from engine.cardtable.model.content import FREE, Content, Format
from engine.files import Digest, digest_of
from engine.mods.loading import Loaded
from engine.mods.theme import PLAIN, Theme
from game.store.mods.library import load_mods, sound_mods

GAME = "cards"


def content_like(format: str | None) -> Content | None:
    """A guest has no content until the game starts, so the usual mods stand in, if they can."""
    content: Content = load_mods(GAME).content
    formats = [it.id for it in content.formats]
    return configure(content, {"format": formats.index(format)}) if format in formats else None


class CardSets:
    """Read when first needed. The cards of `table`, which may not be installed, come first."""

    def __init__(self, table: Content | None = None) -> None:
        self._table = () if table is None else (table,)

    @cached_property
    def decks(self) -> dict[str, tuple[str, Deck]]:
        """Each by its ref, `MOD:DECK`, with the title of its mod."""
        found: dict[str, tuple[str, Deck]] = {}
        seen: list[Deck] = []
        # A deck belongs to the lowest mod that has it, not to each mod that requires that one.
        for loaded in sorted(self._loaded, key=lambda it: len(it.mods)):
            manifest = loaded.mods[-1].manifest
            for deck in loaded.content.decks:
                if deck not in seen:
                    seen.append(deck)
                    found[f"{manifest.id}:{deck.id}"] = manifest.title, deck
        return found

    @cached_property
    def formats(self) -> tuple[Format, ...]:
        by_id: dict[str, Format] = {}
        for content in self._contents:
            for format in content.formats:
                by_id.setdefault(format.id, format)
        return tuple(by_id.values()) or (FREE,)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name_key(card.name) for card in self._cards.values())

    def card_named(self, name: str, section: Section) -> Card | None:
        key = card_key(name)
        return self._cards.get(key) or (self._tokens.get(key) if section == "tokens" else None)

    def search(self, text: str, section: Section = "main") -> list[Card]:
        """The cards, or the tokens, whose names hold every word."""
        words = name_key(text).split()
        cards = self._tokens if section == "tokens" else self._cards
        return [
            card
            for _key, card in sorted(cards.items())
            if all(word in name_key(card.name) for word in words)
        ]

    @cached_property
    def theme(self) -> Theme:
        """That of the set with the most decks, which translates their names and cards."""
        fullest = max(self._contents, key=lambda it: len(it.decks), default=None)
        return fullest.theme if fullest else PLAIN

    def picture(self, sha256: Digest) -> bytes | None:
        return self._pictures.get(sha256)

    @cached_property
    def _loaded(self) -> list[Loaded[Content]]:
        return sound_mods(GAME)

    @property
    def _contents(self) -> tuple[Content, ...]:
        return (*self._table, *(loaded.content for loaded in self._loaded))

    @cached_property
    def _cards(self) -> dict[str, Card]:
        return {card.key: card for it in reversed(self._contents) for card in it.cards}

    @cached_property
    def _tokens(self) -> dict[str, Card]:
        return {card.key: card for it in reversed(self._contents) for card in it.quick_tokens}

    @cached_property
    def _pictures(self) -> dict[Digest, bytes]:
        bundles = (mod.bundle for loaded in self._loaded for mod in loaded.mods)
        return {digest_of(data): data for bundle in bundles for data in bundle.files.values()}
