"""All that this device can learn about cards: from its cache, its bulk data and the service."""

import threading
import time
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from engine.cardtable.model.cards import Card
from game.i18n import _, ngettext
from game.store.cards import matching
from game.store.cards.bulk import Bulk
from game.store.cards.cache import Cache
from game.store.cards.matching import Wanted
from game.store.cards.phrases import TokenPhrase, likeness, words_in
from game.store.cards.printing import Printing, Related, search_key
from game.store.cards.service import SwitchedOff, Unavailable, chosen_service
from game.store.cards.shelf import FOLDER
from game.store.profile import Profile

if TYPE_CHECKING:
    from game.store.cards.client import Client, Clock

DAY = 24 * 3600
CARD_SECONDS = 7 * DAY
"""How long a card is trusted. An older one is still used when the service cannot be asked."""
SEARCH_SECONDS = DAY
"""The same for a search, and for a miss."""
MAX_ASKED = 750
"""In one look-up. Scryfall wants more than a few decks' worth to come from its bulk files."""
MAX_RESULTS = 175
PRINTING_PAGES = 6
CARDS_A_SEARCH = 12
NAMES_LISTED = 5
LANGUAGES = {"zh": "zhs", "zh_cn": "zhs", "zh_hans": "zhs", "zh_tw": "zht", "zh_hant": "zht"}

Progress = Callable[[int, int], object]
"""Told how many are done, and of how many."""


class Lookup(NamedTuple):
    cards: Mapping[Wanted, Card]
    """Without those that were not found."""
    notices: tuple[str, ...] = ()
    """Translated sentences that say what is missing, and why."""


class Results(NamedTuple):
    cards: tuple[Card, ...] = ()
    notices: tuple[str, ...] = ()


class Catalogue:
    """Finds printed cards. Its calls may wait for the network, but never raise because of it."""

    def __init__(self, profile: Profile, clock: "Clock" = time, *, offline: bool = False) -> None:
        self.profile, self.clock, self._offline = profile, clock, offline
        self.folder = profile.folder / FOLDER
        self.cache, self.bulk = Cache(self.folder), Bulk(self.folder)
        self._clients: dict[str, Client] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            while self._clients:
                self._clients.popitem()[1].close()
        self.cache.close()

    def client(self) -> "Client":
        """That of the service which the settings name now. Raises `Unavailable`."""
        if self._offline:
            raise SwitchedOff(_("The card service is switched off."))
        service = chosen_service(self.profile.settings)
        from game.store.cards.client import Client  # httpx is slow to load.

        with self._lock:
            if service.address not in self._clients:
                self._clients[service.address] = Client(service, self.cache, self.clock)
            return self._clients[service.address]

    def find(
        self,
        wanted: Iterable[Wanted],
        progress: Progress | None = None,
        optional: Container[Wanted] = (),
    ) -> Lookup:
        """No notice is given for an `optional` card that cannot be had."""
        asked = {each: matching.tidied(each) for each in wanted}
        notices: list[str] = []
        found, trouble = self._find(asked.values(), notices, progress)
        cards = {each: found[tidy].card for each, tidy in asked.items() if tidy in found}
        needed = (each.name for each in asked if each not in cards and each not in optional)
        if missing := list(dict.fromkeys(needed)):
            notices += trouble
            names = "; ".join(missing[:NAMES_LISTED] + ["…"] * (len(missing) > NAMES_LISTED))
            notices.append(
                ngettext(
                    "{n} card was not found, and plays by its name alone: {names}",
                    "{n} cards were not found, and play by their names alone: {names}",
                    len(missing),
                    names=names,
                )
            )
        return Lookup(cards, _once(notices))

    def tokens_of(self, cards: Iterable[Card]) -> Results:
        """One printing of each token, emblem or dungeon that these cards make."""
        notices: list[str] = []
        made = {
            part: maker.card
            for maker in self._known(cards, notices).values()
            for part in maker.makes
        }
        parts = {part: matching.tidied(Wanted("", id=part.id)) for part in made}
        # Tokens of one name differ, so one that is not to be had by its id is chosen by its text.
        found, _trouble = self._find(parts.values(), [])
        tokens = (found.get(parts[it]) or self._described(it, by) for it, by in made.items())
        different = {token.oracle: token.card for token in tokens if token}
        return Results(tuple(sorted(different.values(), key=_by_name)), _once(notices))

    def printings(self, card: Card, language: str = "en") -> Results:
        """Every printing of a card in one language, the newest first."""
        notices: list[str] = []
        known = self._known([card], notices).get(card)
        found = self._printings([known.oracle], _code(language), notices) if known else []
        return Results(tuple(it.card for it in found), _once(notices))

    def in_language(self, cards: Sequence[Card], language: str) -> Results:
        """For each card a printing in a language, from its own set if there is one, or itself."""
        notices: list[str] = []
        code = _code(language)
        known = self._known((card for card in cards if card.language != code), notices)
        found = self._printings(sorted({it.oracle for it in known.values()}), code, notices)

        def translated(card: Card) -> Card:
            oracle = known[card].oracle if card in known else None
            others = (it.card for it in found if it.oracle == oracle and it.card.front.picture)
            return min(
                others, key=lambda it: (it.set != card.set, it.number != card.number), default=card
            )

        return Results(tuple(map(translated, cards)), _once(notices))

    def search(self, text: str) -> Results:
        """Cards whose names hold every word, the nearest first."""
        if not (words := words_in(text)):
            return Results()
        notices: list[str] = []
        found = self.bulk.search(words, MAX_RESULTS)
        if not found:
            query = " ".join(f"name:{word}" for word in words)
            found = self._search(query, notices) or self.cache.search(words, MAX_RESULTS)
        key = "".join(words)
        cards = (it.card for it in found if not it.is_token and it.card.layout != "art_series")
        ranked = sorted(cards, key=lambda it: (not search_key(it.name).startswith(key), it.key))
        return Results(tuple(ranked), _once(notices))

    def search_tokens(self, text: str) -> Results:
        """Tokens that fit a phrase such as "green 3/3 beast", the plainest first."""
        if (phrase := TokenPhrase.of(text)) == TokenPhrase():
            return Results()
        notices: list[str] = []

        def fitting(found: Iterable[Printing]) -> list[Card]:
            return [it.card for it in found if it.is_token and phrase.fits(it.card)]

        cards = (
            fitting(self.bulk.tokens())
            or fitting(self._search(phrase.query(), notices))
            or fitting(self.cache.tokens())
        )
        return Results(tuple(sorted(cards, key=phrase.distance)[:MAX_RESULTS]), _once(notices))

    def _known(self, cards: Iterable[Card], notices: list[str]) -> dict[Card, Printing]:
        """What the service knows of those cards that came from it. A mod's are never sent."""
        asked = {card: matching.tidied(Wanted(card.name, id=card.id)) for card in cards}
        asked = {card: wanted for card, wanted in asked.items() if wanted.id}
        found, trouble = self._find(asked.values(), notices)
        notices += trouble
        return {card: found[wanted] for card, wanted in asked.items() if wanted in found}

    def _find(
        self, wanted: Iterable[Wanted], notices: list[str], progress: Progress | None = None
    ) -> tuple[dict[Wanted, Printing], list[str]]:
        """What was found, and what kept the service from giving the rest."""
        everything = list(dict.fromkeys(wanted))
        found: dict[Wanted, Printing] = {}
        unknown = []
        for each in everything:
            kept = self._recalled(matching.question(each), CARD_SECONDS)
            if printing := kept[0] if kept else matching.exactly(each, self.bulk):
                found[each] = printing
            elif kept is None:
                unknown.append(each)
        trouble = []
        try:
            tell = progress or (lambda done, total: None)
            self._ask(unknown[:MAX_ASKED], found, lambda: tell(len(found), len(everything)))
            if len(unknown) > MAX_ASKED:
                trouble.append(_("So many cards need the bulk data.") + " " + _how_to_update())
        except Unavailable as error:
            trouble.append(str(error))
        for each in everything:
            if each not in found and (printing := self._nearest(each, notices)):
                found[each] = printing
        if self.bulk.is_damaged:
            notices.append(_("The bulk card data is damaged.") + " " + _how_to_update())
        return found, trouble if len(found) < len(everything) else []

    def _ask(
        self, wanted: Sequence[Wanted], found: dict[Wanted, Printing], tell: Callable[[], object]
    ) -> None:
        """Each card that is missed goes to the back of the line, to be asked for less exactly."""
        line = [(each, ways) for each in wanted if (ways := matching.identifiers(each))]
        while line:
            tell()
            client = self.client()
            batch, line = line[: client.BATCH], line[client.BATCH :]
            printings = client.collection([ways[0] for _each, ways in batch])
            self.cache.keep(printings)
            answers: dict[str, list[str]] = {}
            for each, (way, *others) in batch:
                fitting = (it for it in printings if matching.is_asked_for(it, way))
                if printing := matching.best(each, fitting):
                    found[each] = printing
                    answers[matching.question(each)] = [printing.card.id]
                elif others:
                    line.append((each, others))
                else:
                    answers[matching.question(each)] = []
            for it in printings:
                for name in ("", it.card.name):
                    answers[matching.question(Wanted(name, id=it.card.id))] = [it.card.id]
            self.cache.remember(answers, self.clock.time())

    def _nearest(self, wanted: Wanted, notices: list[str]) -> Printing | None:
        """What is at hand, however old, for a card that the service did not give."""
        if kept := self._recalled(matching.question(wanted), None):
            return kept[0]
        shelves = (self.cache, self.bulk)
        for look in (matching.exactly, matching.roughly):
            for shelf in shelves:
                if printing := look(wanted, shelf):
                    return printing
        # A list in another language has names that nobody knows, and numbers that are right.
        for shelf in shelves if wanted.number else ():
            for it in shelf.numbered(wanted.set, wanted.number):
                notices.append(
                    _(
                        "{name} was taken to be {card}, which has its set and number.",
                        name=wanted.name,
                        card=it.card.name,
                    )
                )
                return it
        return None

    def _described(self, part: Related, maker: Card) -> Printing | None:
        named = (
            it for shelf in (self.bulk, self.cache) for it in shelf.named(search_key(part.name))
        )
        return max(named, key=lambda it: (it.is_token, likeness(it.card, maker)), default=None)

    def _printings(self, oracles: Sequence[str], code: str, notices: list[str]) -> list[Printing]:
        edition = self.bulk.edition()
        complete = ("languages", "printings") if code == "en" else ("languages",)
        if not (edition and edition.kind in complete):
            for start in range(0, len(oracles), CARDS_A_SEARCH):
                some = " or ".join(f"oracleid:{it}" for it in oracles[start:][:CARDS_A_SEARCH])
                self._search(f"lang:{code} ({some})", notices, "prints", PRINTING_PAGES)
        found = {
            it.card.id: it
            for shelf in (self.bulk, self.cache)
            for oracle in oracles
            for it in shelf.printings(oracle)
            if it.card.language == code
        }
        return sorted(found.values(), key=lambda it: it.released, reverse=True)

    def _search(
        self, query: str, notices: list[str], unique: str = "cards", pages: int = 1
    ) -> list[Printing]:
        question = f"search|{unique}|{query}"
        if (kept := self._recalled(question, SEARCH_SECONDS)) is not None:
            return kept
        try:
            found = self.client().search(query, unique=unique, pages=pages)
        except Unavailable as error:
            notices.append(str(error))
            return self._recalled(question, None) or []
        self.cache.keep(found)
        self.cache.remember({question: [it.card.id for it in found]}, self.clock.time())
        return found

    def _recalled(self, question: str, seconds: float | None) -> list[Printing] | None:
        """The service's answer, or None if it gave none within so many seconds."""
        if (answer := self.cache.answer(question)) is None:
            return None
        age = abs(self.clock.time() - answer.at)
        if seconds is not None and age > (seconds if answer.ids else SEARCH_SECONDS):
            return None
        kept = [it for it in map(self.cache.with_id, answer.ids) if it]
        return kept if len(kept) == len(answer.ids) else None


def _code(language: str) -> str:
    """Scryfall's code for a language such as `pt_BR`."""
    language = language.lower().replace("-", "_")
    return LANGUAGES.get(language) or "".join(words_in(language)[:1]) or "en"


def _how_to_update() -> str:
    return _("Download it in Settings, or with `parlour cards update`.")


def _by_name(card: Card) -> tuple[str, str]:
    return card.key, card.id


def _once(notices: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(notices))
