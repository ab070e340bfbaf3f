"""`--deck` and the typed `deck`: what a player at a terminal brings to a Card Table."""

import argparse
from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.cardtable.decks.kit import Kit
from engine.cardtable.decks.legality import infer_format
from engine.cardtable.game import CARDS
from engine.cardtable.model.content import Content
from engine.rules import ContentError
from game.cli import console, profiles
from game.cli.console import Failure
from game.cli.lines import Rejected
from game.decks.problems import DeckError
from game.decks.sets import content_like
from game.i18n import _
from game.store.profile import Profile
from game.words.decks import fault_text
from net.table import requests
from net.table.mirror import Mirror
from net.table.reasons import REFUSALS

if TYPE_CHECKING:
    from game.decks.bringing import Brought


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--deck", metavar="FILE", help="a deck's file, or its name (default: a starter deck)")
    add("--game-list", default="", metavar="NAME", help="which of the deck's lists to play")


class OwnDeck:
    """Read before any table is opened or called, so a broken file fails at once."""

    def __init__(self, options: argparse.Namespace, profile: Profile) -> None:
        self._ref, self._list, self._profile = options.deck, options.game_list, profile
        self._is_unattended: bool = options.bot
        self._told: set[str] = set()
        self._fitted_to: str | None = None
        if self._list and self._ref is None:
            raise Failure("--game-list: name its deck with --deck")
        if self._ref is not None and options.watch:
            raise Failure("--deck: a spectator plays with none")
        self.kit: Kit | None = None if self._ref is None else self._load(None).kit

    def host(
        self, content: object, changes: Mapping[str, int], *, may_infer: bool
    ) -> dict[str, int]:
        """The rule changes for a new table, with the format that the deck suggests."""
        if self.kit is None:
            return dict(changes)
        if not isinstance(content, Content):
            raise Failure("--deck: " + _(REFUSALS["no_kits"]))
        if may_infer:
            inferred = infer_format(self.kit.deck, content.formats)
            changes = {"format": content.formats.index(inferred), **changes}
        try:
            self._fit(CARDS.configure(content, changes))
        except ContentError as error:
            raise Failure(f"--set: {error}") from None
        return dict(changes)

    def follow(self, mirror: Mirror) -> requests.Bring | None:
        """A table's format may call for one of the deck's lists, or for its unmarked commander."""
        lobby = mirror.lobby
        if self.kit is None or lobby is None or lobby.stage != "lobby" or not mirror.seats:
            return None
        who, before = lobby.seats[mirror.seats[0]], self.kit
        if not (who and who.kit_number and who.kit and who.kit.problems):
            return None
        if who.kit.name != before.deck.name or self._fitted_to == lobby.choices.get("format"):
            return None
        self._fitted_to = lobby.choices.get("format")
        if content := content_like(lobby.choices.get("format")):
            self._fit(content)
        return None if self.kit == before else requests.Bring(self.kit)

    def _fit(self, content: Content) -> None:
        brought = self._load(content)
        self.kit, self._fitted_to = brought.kit, content.format.id
        blocking = [fault_text(fault) for fault in brought.faults if fault.blocks]
        if blocking and self._is_unattended:
            raise Failure(f"--deck: {content.format.name}: {' '.join(blocking)}")
        self._tell(*map(fault_text, brought.faults))

    def _load(self, content: Content | None) -> "Brought":
        """Only the first reading asks for card data, and later ones find it in the cache."""
        try:
            is_again = content is not None
            brought = _load(self._profile, self._ref, content, self._list, offline=is_again)
        except DeckError as error:
            raise Failure(f"--deck: {error}") from None
        self._tell(*brought.notices)
        return brought

    def _tell(self, *notices: str) -> None:
        for notice in notices:
            if notice not in self._told:
                self._told.add(notice)
                console.warn(notice)


def typed_deck(mirror: Mirror, text: str) -> requests.Bring:
    """`deck FILE`, or `deck FILE: LIST`. With no file, it is back to a starter deck."""
    if not text or mirror.lobby is None or mirror.lobby.game != CARDS.id:
        return requests.Bring({} if text else None)
    ref, _colon, name = text.partition(": ")
    profile = profiles.open_profile()
    try:
        brought = _load(
            profile,
            ref,
            content_like(mirror.lobby.choices.get("format")),
            name.strip(),
            offline=False,
        )
    except DeckError as error:
        raise Rejected("bad_deck", str(error)) from None
    console.warn(*brought.notices, *map(fault_text, brought.faults))
    return requests.Bring(brought.kit)


def _load(
    profile: Profile, ref: str, table: Content | None, name: str, *, offline: bool
) -> "Brought":
    # The card service's client is slow to import, and most tables need no deck.
    from game.decks.bringing import load_deck

    return load_deck(profile, ref, table, name, offline=offline)
