"""A Card Table to test on: staged by hand, and checked against the laws after every command."""

from functools import cache

from msgspec.structs import replace

from engine.cardtable.core.play import Play
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Face, printed_card
from engine.cardtable.model.content import Content
from engine.cardtable.model.events import Narration
from engine.chance import Chance, seed_from_number
from engine.match import Match
from engine.rules import SPECTATOR, Entrant, Lineup, Refusal
from game.store.mods.library import load_content


def card(name, type_line="Creature", **face):
    return printed_card(Face(name, type_line=type_line, **face))


@cache
def shipped(*mods):
    return load_content("cards", mods)


def changes(**named):
    """Rule changes, with choices by name."""
    choices = {setting.key: setting.choices for setting in CARDS.settings(shipped())}
    return {key: choices[key].get(str(value), value) for key, value in named.items()}


def content_with(content=None, **options):
    content = content or Content()
    return replace(content, options=replace(content.options, **options))


def viewers(players):
    return [SPECTATOR, *(frozenset({seat}) for seat in range(players))]


class Table:
    """An empty table in play, at 20 life, on seat 0's turn. `Table.dealt` runs the real start."""

    def __init__(self, players=2, *, content=None, online=False, seed=1, blank=False, **options):
        content = content_with(content, **options)
        self.match = Match(CARDS, content, players, seed_from_number(seed), viewers(players))
        self.views = {viewer: self.match.view(viewer) for viewer in self.match.viewers}
        if not blank:
            self.match.skip()
            staging = self.staging()
            staging.set_table(started=True, one_device=not online)
            for seat in range(len(self.state.players)):
                staging.set_player(seat, life=20, kept=True)

    @classmethod
    def dealt(cls, players=2, *, entrants=None, first=0, online=False, **more):
        table = cls(players, blank=True, **more)
        table.match.start(first, Lineup(tuple(entrants or [Entrant()] * players), not online))
        table._follow()
        return table

    @property
    def state(self):
        return self.match.state

    def staging(self, seat=None):
        """A `Play` whose changes reach the state and the views, but no journal."""

        def emit(event):
            for viewer, view in self.views.items():
                if (seen := CARDS.redact(self.state, event, viewer)) is not None:
                    CARDS.apply(view, seen)
            CARDS.apply(self.state, event)

        return Play(self.state, seat, Chance(self.match.seed, 0), emit)

    def add(self, seat, zone, *cards, **fields):
        """Stage cards, or creatures by name, at the end of a zone. Gives their ids."""
        cards = [card(it) if isinstance(it, str) else it for it in cards]
        return tuple(piece.id for piece in self.staging().create(cards, seat, zone, **fields))

    def play(self, seat, command):
        """Gives the narration, as the host has it."""
        entry = self.match.play(seat, command)
        self._follow()
        return [event for event in entry.events if isinstance(event, Narration)]

    def refusal(self, seat, command):
        """Play a command, and give its refusal's code or None."""
        try:
            self.play(seat, command)
        except Refusal as refused:
            assert refused.code in CARDS.refusals
            return refused.code
        return None

    def view(self, seat):
        """A seat's view, or a spectator's for None."""
        return self.views[_viewer(seat)]

    def shown(self, seat):
        """The last command's events, as a seat or a spectator got them."""
        return self.match.shown[_viewer(seat)]

    def names(self, zone, seat=None, *, to="host"):
        """A zone's cards, with None for each that the viewer `to` does not know."""
        state = self.state if to == "host" else self.view(to)
        return [piece.card and piece.card.name for piece in state.at(zone, seat)]

    def piece(self, name):
        return next(it for it in self.state.pieces.values() if it.card and it.card.name == name)

    def _follow(self):
        for viewer, view in self.views.items():
            for event in self.match.shown[viewer]:
                CARDS.apply(view, event)
            assert view == self.match.view(viewer)


def _viewer(seat):
    return SPECTATOR if seat is None else frozenset({seat})
