"""What the host decides: the table, rules, clocks and mods. Guests see the same rows, read-only."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from engine.rules import Setting
from game.i18n import N_, _, number
from game.screens.games import LOOKS
from game.screens.lobby.internet import internet_row, unlisted_row
from game.screens.lobby.mods import ModChoice
from game.screens.lobby.rows import Amount, Choice, Link, Row, Switch, draw_rows
from game.screens.lobby.usher import Usher
from game.screens.online.mods import HostedGames, draw_mod_picks
from game.screens.table.screen import Feed
from game.screens.visit.joining import password_problem
from game.store.servers import KnownServer
from game.ui import Prompt, Rect, Screen, Shell, Ui, widgets
from game.words.table import duration, occupant_name
from net.limits import MAX_NAME_CHARACTERS, MAX_PASSWORD_BYTES
from net.server.tables.messages import ModRow
from net.table import requests
from net.table.lobby import MAX_CLOCK_SECONDS, RELAXED, Lobby, Timing, standard_timing

TABS = (N_("Table"), N_("Rules"), N_("Clocks"), N_("Mods"))
MODS_TAB = 3
GAME_CLOCK_STEP = 5 * 60
BANK_STEP = 5
RULE_STEPS = ((100_000, 50), (1_000, 5), (0, 1))
"""A rule that can go this high moves by this much."""


class Options:
    def __init__(
        self, screen: Screen, feed: Feed, usher: Usher, servers: Sequence[KnownServer]
    ) -> None:
        self._servers = servers
        self._screen, self._feed, self._usher = screen, feed, usher
        self._choice: ModChoice | None = None
        self._tab = 0
        self._wishes: dict[str, Any] = {}
        """Settings asked for and not yet confirmed, so that quick presses build on each other."""

    def forget_wishes(self) -> None:
        self._wishes.clear()
        if self._choice:
            self._choice.wish = None

    def tick(self) -> None:
        if self._choice and self._tab == MODS_TAB:
            self._choice.tick()

    def draw(self, ui: Ui, rect: Rect, lobby: Lobby) -> None:
        self._wishes = {
            key: wish for key, wish in self._wishes.items() if getattr(lobby.settings, key) != wish
        }
        lobby = replace(lobby, settings=replace(lobby.settings, **self._wishes))
        tabs, body = rect.cut_top(44, gap=12)
        labels = [_(tab) for tab in TABS]
        widgets.tabs(ui, "tab", tabs, labels, self._tab, partial(setattr, self, "_tab"))
        may_pick = self._tab == MODS_TAB and self._feed.mirror.is_host
        if may_pick and lobby.served and (offered := self._servers_mods(ui.shell, lobby)):
            draw_mod_picks(ui, body, offered, lobby.settings.mods, self._pick_mods)
            return
        if may_pick and not lobby.served:
            self._choice = self._choice or ModChoice(self._screen, self._feed)
            self._choice.draw(ui, body, lobby)
            return
        pages = (
            partial(self._table, ui.shell),
            self._rules,
            self._clocks,
            self._mods,
        )
        rows = list(pages[self._tab](lobby))
        mirror = self._feed.mirror
        why_not = _("The server sets the rules of a ranked game.") if mirror.is_ranked else ""
        draw_rows(ui, f"options:{self._tab}", body, rows, editable=mirror.is_host, why_not=why_not)

    def _servers_mods(self, shell: Shell, lobby: Lobby) -> tuple[ModRow, ...]:
        """None are known of a server that the player has not added."""
        entered = self._feed.mirror.entered
        games = (
            shell.service(HostedGames).get(entered.invite.key)
            if entered and entered.invite
            else None
        )
        return games[lobby.game].mods if games and lobby.game in games else ()

    def _pick_mods(self, mods: tuple[str, ...]) -> None:
        """Only the server has the content, so a rule with named values goes back to its default."""
        if lobby := self._feed.mirror.lobby:
            named = {rule.key for rule in lobby.rules if rule.choices}
            changes = {k: v for k, v in lobby.settings.changes.items() if k not in named}
            self._wishes["mods"] = mods
            self._feed.send(requests.SetMods(mods, None, changes))

    def _set(self, key: str, value: Any) -> None:
        self._configure(requests.Configure(**{key: value}))

    def _configure(self, request: requests.Configure) -> None:
        self._wishes |= {key: wish for key, wish in asdict(request).items() if wish is not UNSET}
        self._feed.send(request)

    def _resize(self, lobby: Lobby, seats: int) -> None:
        # A quick game leaves `start_at` behind, and the table refuses fewer seats than that.
        teams = min(lobby.settings.teams, seats) if seats > 1 else 0
        self._configure(requests.Configure(seats=seats, start_at=0, teams=teams))

    def _table(self, shell: Shell, lobby: Lobby) -> Iterator[Row]:
        settings, mirror = lobby.settings, self._feed.mirror
        counts = mirror.rules.players
        people = sum(who.bot is None for who in lobby.players)
        headline = self._usher.headline
        listed = {row.key: row for row in self._rule_rows(lobby)}
        yield from filter(None, (listed.get(f"rule:{key}") for key in headline))
        yield from self._usher.team_rows(lobby)
        seats = Amount(
            settings.seats, partial(self._resize, lobby), max(counts[0], people), counts[-1]
        )
        yield Row("seats", _("Seats"), _("Seats that are still free close up at the start."), seats)
        starters = [None, *(seat for seat, who in enumerate(lobby.seats) if who)]
        first = Choice(
            [_("Random"), *map(occupant_name, lobby.players)],
            starters.index(settings.first) if settings.first in starters else 0,
            lambda index: self._set("first", starters[index]),
        )
        if settings.seats > 1:
            yield Row("first", _("Who starts"), _("Play goes on in the order of the seats."), first)
        if mirror.is_ranked or not (mirror.entered and mirror.entered.invite):
            return
        if not lobby.served:
            yield internet_row(mirror, lobby, self._servers, partial(self._set, "via"))
            if self._servers or lobby.via:
                yield unlisted_row(lobby, partial(self._set, "unlisted"))
        watchers = Switch(settings.spectators, partial(self._set, "spectators"))
        yield Row("spectators", _("Spectators"), _("They see only what is public."), watchers)
        rename = partial(
            Prompt,
            _("Table name"),
            partial(self._set, "title"),
            value=settings.title,
            limit=MAX_NAME_CHARACTERS,
        )
        title = Link(settings.title or _("None"), lambda: shell.push(rename()))
        yield Row("title", _("Table name"), _("What others see in their list of tables."), title)
        lock = partial(
            Prompt,
            _("Password"),
            lambda password: self._feed.send(requests.SetPassword(password)),
            message=_("Leave it empty to let anyone in."),
            limit=MAX_PASSWORD_BYTES,
            secret=True,
            check=password_problem,
        )
        password = Link(_("Set") if lobby.password else _("None"), lambda: shell.push(lock()))
        yield Row("password", _("Password"), _("Whoever has the invite needs none."), password)
        ask = Switch(settings.approval, partial(self._set, "approval"))
        about = _("The host lets in each newcomer who has no invite.")
        yield Row("approval", _("Ask the host first"), about, ask)

    def _rule_rows(self, lobby: Lobby) -> Iterator[Row]:
        look, changes, usher = LOOKS[lobby.game], lobby.settings.changes, self._usher
        order = [*look.leading_rules, *(rule.key for rule in lobby.rules)]
        values = {rule.key: rule.value for rule in lobby.rules} | changes
        idle = usher.idle_rules(lobby, values)

        def change(key: str, value: int) -> None:
            self._configure(usher.changed(lobby, key, int(value)))

        for rule in sorted(lobby.rules, key=lambda rule: order.index(rule.key)):
            if rule.key in idle:
                continue
            names = [usher.choice_label(lobby, rule.key, name) for name in rule.choices]
            show = partial(look.rule_value, rule.key)
            value = _rule_value(rule, values[rule.key], names, partial(change, rule.key), show)
            label, help_text = look.rule_label(rule.key), look.rule_help(rule.key)
            marked = rule.key in changes and rule.key not in usher.headline
            yield Row(f"rule:{rule.key}", label, help_text, value, marked)

    def _rules(self, lobby: Lobby) -> Iterator[Row]:
        headline, changes = self._usher.headline, lobby.settings.changes
        shown = {f"rule:{key}" for key in headline}
        yield from (row for row in self._rule_rows(lobby) if row.key not in shown)
        kept = {key: value for key, value in changes.items() if key in headline}
        if self._feed.mirror.is_host:
            changed = _("{n} changed", n=len(changes) - len(kept))
            reset = Link(changed, partial(self._set, "changes", kept), "rotate-ccw")
            yield Row("reset", _("Reset the rules"), _("Back to what the mods say."), reset)

    def _clocks(self, lobby: Lobby) -> Iterator[Row]:
        rules, timing = self._feed.mirror.rules, lobby.settings.timing or lobby.timing
        standard = standard_timing(rules, max(lobby.couches.values(), default=1))
        presets = [(_("Standard"), standard), (_("Relaxed"), RELAXED)]
        help_text = _("Relaxed has no clocks at all.")
        entered, is_unset = self._feed.mirror.entered, lobby.settings.timing is None
        if is_unset and timing == RELAXED and entered and entered.invite:
            presets.insert(0, (_("Automatic"), timing))
            help_text = _("No clocks until someone joins, and then Standard.")
        if not any(_same(timing, preset) for _name, preset in presets):
            presets.append((_("Custom"), timing))
        pace = Choice(
            [name for name, _preset in presets],
            next(index for index, (_name, each) in enumerate(presets) if _same(timing, each)),
            lambda index: self._set("timing", presets[index][1]),
        )
        yield Row("pace", _("Pace"), help_text, pace)

        def clock(seconds: int, step: int, changed: Callable[[int], Timing]) -> Amount:
            def change(value: int) -> None:
                self._set("timing", changed(value))

            return Amount(seconds, change, 0, MAX_CLOCK_SECONDS, step, duration)

        def with_decision(kind: str, seconds: int) -> Timing:
            return replace(timing, decisions=timing.decisions | {kind: seconds})

        if rules.time_up is not None:
            game = clock(timing.game, GAME_CLOCK_STEP, lambda value: replace(timing, game=value))
            yield Row("clock:game", _("Whole game"), _("When it ends, the leader wins."), game)
        for kind in rules.clocks:
            label = _(LOOKS[lobby.game].clocks.get(kind, kind))
            amount = clock(timing.decisions.get(kind, 0), 1, partial(with_decision, kind))
            help_text = _("When time runs out, the table plays safe for you.")
            yield Row(f"clock:{kind}", label, help_text, amount)
        bank = clock(timing.bank, BANK_STEP, lambda value: replace(timing, bank=value))
        yield Row("clock:bank", _("Time bank"), _("Each player’s extra time for the game."), bank)

    def _mods(self, lobby: Lobby) -> Iterator[Row]:
        """As a guest sees them."""
        for order, name in enumerate(dict.fromkeys(lobby.settings.mods), start=1):
            label = f"{number(order)}. {name}"
            yield Row(f"mod:{name}", label, _("The host chooses the mods."), Switch(True, bool))


def _rule_value(
    rule: Setting,
    value: int,
    names: list[str],
    change: Callable[[int], object],
    show: Callable[[int], str],
) -> Amount | Switch | Choice:
    if value in (values := list(rule.choices.values())):
        return Choice(names, values.index(value), lambda index: change(values[index]))
    if (rule.low, rule.high) == (0, 1):
        return Switch(bool(value), change)
    step = next((step for high, step in RULE_STEPS if rule.high >= high), 1)
    return Amount(value, change, rule.low, rule.high, step, show)


def _same(first: Timing, second: Timing) -> bool:
    """A clock at zero and a clock that is left out are both off."""

    def running(timing: Timing) -> Timing:
        return replace(timing, decisions={kind: n for kind, n in timing.decisions.items() if n})

    return running(first) == running(second)
