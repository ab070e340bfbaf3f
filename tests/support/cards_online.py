"""Card Tables of real hosts and guests on the simulated network."""

from msgspec.structs import replace

from engine.cardtable.decks.kit import Kit
from engine.cardtable.flow.mulligan import Keep
from engine.cardtable.model.cards import Deck, Entry, Face, numbered, printed_card
from net.table import requests as ask
from tests.support.cards import changes, shipped
from tests.support.table import Table

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gil", "Ida", "Jo")


def kit(word, size=60, *, name="Mine", type_line="Creature", pictures=()):
    """Cards that are all different, and whose names all hold `word`. Two are in the sideboard."""
    faces = [Face(f"{word} {n}", type_line=type_line) for n in range(size + 2)]
    for n, picture in enumerate(pictures):
        faces[n] = replace(faces[n], picture=picture)
    sections = ["main"] * size + ["sideboard"] * 2
    entries = (Entry(printed_card(f), 1, s) for f, s in zip(faces, sections, strict=True))
    return Kit(Deck(name, numbered(entries)))


class CardTable(Table):
    """Hana hosts, and `people` are she and her guests, in seat order."""

    def __init__(self, guests=1, network=None, *, rules=None, **settings):
        settings.setdefault("seats", guests + 1)
        rules = changes(**rules or {})
        super().__init__(network, game="cards", playing=shipped(), changes=rules, **settings)
        self.people = [self.host]
        for name in NAMES[:guests]:
            self.seat(name)

    def seat(self, name, **visitor):
        self.people.append(self.join(name, **visitor))
        return self.people[-1]

    def deal(self):
        """Start, and have everyone keep."""
        self.start()
        self.keep()

    def keep(self):
        for person in self.people:
            assert play(person, Keep()) is None


def play(person, command):
    """Gives the refusal's code, if there was one."""
    return person.ask(ask.Play(next(iter(person.mirror.seats), None), command))


def hand(person):
    return [piece.card.name for piece in person.mirror.view.at("hand", person.mirror.seats[0])]
