"""Cards for what is being typed: the installed sets' at once, and card data after a pause."""

from concurrent.futures import Future

from engine.cardtable.model.cards import MAX_NAME, Card, Section, card_key
from game.screens.decks.desk import Desk
from game.store.cards.catalogue import Results

PAUSE_SECONDS = 0.35
LEAST_LETTERS = 2


class Finder:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.text = ""
        self.cards: list[Card] = []
        self.notice = ""
        self._section: Section = "main"
        self._ask_at: float | None = None
        self._asked: Future[Results] | None = None
        self.seek("", "main")

    @property
    def is_waiting(self) -> bool:
        return self._ask_at is not None or self._asked is not None

    @property
    def by_name(self) -> Card | None:
        """A name that nobody knows is still a card."""
        name = " ".join(self.text.split())[:MAX_NAME]
        is_found = any(card.key == card_key(name) for card in self.cards)
        return Card(name) if any(map(str.isalpha, name)) and not is_found else None

    def seek(self, text: str, section: Section) -> None:
        if self._asked:
            self._asked.cancel()
        self.text, self._section, self._asked, self.notice = text, section, None, ""
        self.cards = self._desk.library.sets.search(text, section)
        if not text.strip():
            self.cards.sort(key=lambda card: not card.front.cost)
        is_enough = len(text.strip()) >= LEAST_LETTERS
        self._ask_at = self._desk.shell.now + PAUSE_SECONDS if is_enough else None

    def tick(self) -> bool:
        """Whether an answer has come."""
        if self._ask_at is not None and self._desk.shell.now >= self._ask_at:
            text, tokens, self._ask_at = self.text, self._section == "tokens", None
            self._asked = self._desk.fetcher.ask(
                lambda it: it.search_tokens(text) if tokens else it.search(text)
            )
        if not (self._asked and self._asked.done()):
            return False
        found, self._asked = Results() if self._asked.exception() else self._asked.result(), None
        self.cards = [*self.cards, *found.cards]
        self.notice = next(iter(found.notices), "")
        return True
