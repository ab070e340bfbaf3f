"""The Card Table's lobby: decks, formats and the teams that each variant needs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.decks.legality import check_deck
from engine.cardtable.flow.teams import GIANT_HEADS
from engine.cardtable.model.content import HELPERS, Content
from engine.rules import KitLabel, Seat
from game.decks.sets import content_like
from game.i18n import _
from game.screens.cardtable.decks.desk import Chosen
from game.screens.cardtable.decks.picker import DeckPicker
from game.screens.lobby.files import WIDTH
from game.screens.lobby.rows import Amount, Choice, Row
from game.screens.lobby.usher import Usher
from game.screens.table.screen import Feed
from game.ui import Rect, Ui
from game.words.decks import fault_text
from game.words.table import occupant_name
from game.words.themed import name_of
from net.table import requests
from net.table.lobby import Lobby

if TYPE_CHECKING:
    from game.screens.app import App

MOST_FAULTS = 6
SET_BY_FORMAT = ("life", "hand_size", "mulligan", *HELPERS)
TEAM_RULES = ("friendly_fire", "shared_life", "team_hands")
VARIANT_RULES = {
    "teams": TEAM_RULES,
    "two_headed_giant": ("giant_life", "team_hands"),
    "archenemy": ("archenemy_life", *TEAM_RULES),
}
"""The rules that count only in a variant."""
SOLO_RULES = ("phantoms", "sparring")
ONLINE_RULES = ("protected_battlefield",)
COMMANDER_RULES = ("commander_tax", "commander_damage_limit")


def format_change(content: Content, wanted: str) -> dict[str, int]:
    """Nothing, if the mods lack that format or start with it."""
    ids = [it.id for it in content.formats]
    return {"format": ids.index(wanted)} if wanted in ids and wanted != content.format.id else {}


class CardUsher(Usher):
    headline = ("format", "best_of", "variant", "planechase", *SOLO_RULES)

    def __init__(self, app: "App", feed: Feed) -> None:
        super().__init__(feed)
        self._app = app
        self._fitted: tuple[object, ...] = ()
        """The mods and format for which this device's decks were last looked over."""
        self._brought: dict[str, Chosen] = {}
        """By the name of the seat's player, which stays when seats move."""
        self._suggested: Chosen | None = None
        self._is_fetching = False

    def choice_label(self, lobby: Lobby, key: str, name: str) -> str:
        content: Content | None = self.content(lobby)
        formats = content.formats if content and key == "format" else ()
        named = (name_of(it) for it in formats if it.id == name)
        return next(named, None) or super().choice_label(lobby, key, name)

    def idle_rules(self, lobby: Lobby, values: Mapping[str, int]) -> Sequence[str]:
        idle = {key for keys in VARIANT_RULES.values() for key in keys}
        idle -= set(VARIANT_RULES.get(lobby.choices.get("variant", ""), ()))
        idle |= {"variant"} if len(lobby.seats) == 1 else set(SOLO_RULES)
        if lobby.choices.get("variant") == "two_headed_giant":
            idle.add("life")
        if not (self.mirror.entered and self.mirror.entered.invite):
            idle |= set(ONLINE_RULES)
        if (content := self.content(lobby)) and not content.format.commanders:
            idle |= set(COMMANDER_RULES)
        return tuple(idle)

    def changed(self, lobby: Lobby, key: str, value: int) -> requests.Configure:
        changes = lobby.settings.changes | {key: value}
        if key == "format":
            changes = {name: it for name, it in changes.items() if name not in SET_BY_FORMAT}
        if key != "variant":
            return requests.Configure(changes=changes)
        variants = next(rule.choices for rule in lobby.rules if rule.key == key)
        has_teams = value == variants.get("teams")
        return requests.Configure(changes=changes, teams=2 * has_teams)

    def team_rows(self, lobby: Lobby) -> Iterator[Row]:
        variant, teams = lobby.choices.get("variant"), lobby.settings.teams
        if variant == "archenemy":
            seats = [None, *(seat for seat, who in enumerate(lobby.seats) if who)]
            alone = [
                seat for seat in seats[1:] if seat is not None and not self.team_of(lobby, seat)
            ]
            choice = Choice(
                [_("First seat"), *map(occupant_name, lobby.players)],
                seats.index(alone[0]) if teams and alone else 0,
                lambda index: self._crown(lobby, seats[index]),
            )
            yield Row("archenemy", _("Archenemy"), _("They play alone against the rest."), choice)
        elif teams:
            amount = Amount(teams, self._count_teams, 2, max(2, lobby.settings.seats - 1))
            yield Row("teams", _("Teams"), _("A press on a player’s team changes it."), amount)

    def team_of(self, lobby: Lobby, seat: Seat) -> int | None:
        if lobby.choices.get("variant") == "two_headed_giant":
            return sum(map(bool, lobby.seats[:seat])) // GIANT_HEADS
        return super().team_of(lobby, seat)

    def choose_kit(self, lobby: Lobby, seat: Seat) -> None:
        if who := lobby.seats[seat]:
            bring = partial(self._bring, who.name)
            self._app.shell.push(DeckPicker(self._app, bring, table=self._table(lobby)))

    def faults(self, lobby: Lobby, seat: Seat, label: KitLabel) -> list[str]:
        """Only the device that brought a deck can name its cards."""
        who, table = lobby.seats[seat], self._table(lobby)
        is_first = self.mirror.seats[:1] == (seat,)
        choice = who and self._brought.get(who.name, self._suggested if is_first else None)
        if table and choice and choice.kit.deck.name == label.name:
            found = check_deck(choice.kit.deck, table.format)
            return [fault_text(it) for it in found[:MOST_FAULTS]]
        return super().faults(lobby, seat, label)

    def caution(self) -> str | None:
        """A deck's text is fixed once it is dealt."""
        chosen = filter(None, (*self._brought.values(), self._suggestion))
        if not any(self._app.decks.is_looking_up(it.listed) for it in chosen):
            return None
        return _("Cards are still being looked up. Those not found yet would play as bare names.")

    def draw_progress(self, ui: Ui, rect: Rect) -> Rect:
        if not self._is_fetching:
            return rect
        corner, rest = rect.cut_left(WIDTH, gap=16)
        self._app.decks.draw_progress(ui, corner)
        return rest

    def follow(self, lobby: Lobby) -> bool:
        fitting = (lobby.settings.mods, lobby.choices.get("format"), bool(self.mirror.seats))
        if lobby.stage == "lobby" and fitting != self._fitted:
            is_first, self._fitted = not self._fitted, fitting
            if table := self._table(lobby):
                self._fit(lobby, table, is_first)
        if lobby.stage == "lobby":
            self._renew()
        was, self._is_fetching = self._is_fetching, self._app.decks.progress() is not None
        return was != self._is_fetching

    @property
    def _suggestion(self) -> Chosen | None:
        """The deck that the first seat was given, unless its player has chosen since."""
        lobby, seats = self.mirror.lobby, self.mirror.seats
        who = lobby.seats[seats[0]] if lobby and seats else None
        return self._suggested if who and who.name not in self._brought else None

    def _table(self, lobby: Lobby) -> Content | None:
        return self.content(lobby) or content_like(lobby.choices.get("format", ""))

    def _fit(self, lobby: Lobby, table: Content, is_first: bool) -> None:
        """Chosen decks are cut for the format. Until they choose, a player has their latest."""
        desk = self._app.decks
        for name, was in list(self._brought.items()):
            if listed := desk.find(was.listed.ref):
                chosen = desk.usual_list(listed, table.format)
                self._bring(name, desk.choice(listed, table.format, chosen))
        who = lobby.seats[self.mirror.seats[0]] if self.mirror.seats else None
        if who is None or who.name in self._brought or who.bringing:
            return
        if who.kit_number and (is_first or not self._suggested):
            return
        usual = None if table.format.shared_deck else desk.usual(table)
        self._suggested = usual if usual and _is_players(usual) else None
        if self._suggested or who.kit_number:
            kit = self._suggested and self._suggested.kit
            self.feed.send(requests.Bring(kit, self.mirror.seats[0]))

    def _renew(self) -> None:
        """A deck whose cards have been found since it was brought is brought again."""
        desk = self._app.decks
        for name, was in list(self._brought.items()):
            if renewed := desk.renewed(was):
                self._brought[name] = renewed
                self._bring(name, renewed)
        if self._suggestion and (renewed := desk.renewed(self._suggestion)):
            self._suggested = renewed
            self.feed.send(requests.Bring(renewed.kit, self.mirror.seats[0]))

    def _bring(self, name: str, choice: Chosen) -> None:
        lobby = self.mirror.lobby
        for seat, who in enumerate(lobby.seats if lobby else ()):
            is_ours = seat in self.mirror.seats or (self.mirror.is_host and who and who.bot)
            if who and who.name == name and is_ours:
                self._brought[name] = choice
                self.feed.send(requests.Bring(choice.kit, seat))
                return

    def _count_teams(self, teams: int) -> None:
        self.feed.send(requests.Configure(teams=teams))

    def _crown(self, lobby: Lobby, archenemy: Seat | None) -> None:
        self._count_teams(0 if archenemy is None else 2)
        for seat, who in enumerate(lobby.seats if archenemy is not None else ()):
            if who:
                self.feed.send(requests.SetTeam(int(seat != archenemy), seat))


def _is_players(choice: Chosen) -> bool:
    """A starter deck that was never picked is left to the table, which gives each seat another."""
    return not choice.listed.mod or bool(choice.listed.marks.last_used)
