"""A mod on the game's real board, drawn again whenever one of its files is saved."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engine.games import GAMES
from engine.match import Match
from engine.mods.manifest import Manifest
from engine.mods.problems import ModError, Problem
from engine.rules import SPECTATOR
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.mods.problems import MARKS, ProblemsDialog, draw_problems, tally
from game.screens.replay.script import VIEWER_KEY, follow, shown_lobby
from game.screens.table.screen import Dated
from game.store.mods.library import load_content, load_mods, mods_folder
from game.store.mods.watch import Watch
from game.ui import Action, Rect, Shell, Ui, theme, widgets
from net.table import news, requests
from net.table.lobby import Occupant
from net.table.mirror import Mirror

if TYPE_CHECKING:
    from game.screens.app import App

PLAYERS = 4
SEED = b"preview"
COMMANDS_A_TICK = 2
SAMPLE_COMMANDS = 120
"""How far the bots go at each press."""
BAR_HEIGHT = 44
PROBLEMS_HEIGHT = 100
Z = 10


def preview_alone(manifest: Manifest, path: Path, app: "App") -> None:
    """A mod where its author keeps it, installed or not, on only what it requires."""
    play = partial(app.tables.play_bots, manifest.game, mods=(str(path),))
    Preview(app.shell, manifest.game, manifest.title, [path], play)


class Preview:
    """The feed and the transport of a board that nobody plays on.

    The last mods that loaded stay on show under any errors; if none have, the usual ones do.
    """

    speed = 1.0
    behind = 0
    milliseconds = 0

    def __init__(
        self,
        shell: Shell,
        game: str,
        title: str,
        stack: Sequence[str | Path],
        play: Callable[[], object],
    ) -> None:
        """Raises `ModError` only if the usual mods are broken too."""
        self._shell, self._rules, self._title = shell, GAMES[game], title
        self._stack, self._play = stack, play
        self._watch = Watch([mods_folder(), *(ref for ref in stack if isinstance(ref, Path))])
        self._players = min(max(PLAYERS, self._rules.players[0]), self._rules.players[-1])
        self._random = Random(0)
        self._to_play = 0
        self._shown = 0
        self._has_loaded = False
        self._is_sampled = False
        self.problems: Sequence[Problem] = ()
        self._begin(self._load() or load_content(game, LOOKS[game].mods))
        names = (_("Player {n}", n=seat + 1) for seat in range(self._players))
        seats = (Occupant(name=name, colour=seat) for seat, name in enumerate(names))
        self.mirror = Mirror()
        self.mirror.fold(news.Entered(VIEWER_KEY, None, None))
        self.mirror.fold(shown_lobby(game, seats))
        self.mirror.fold(news.Snapshot(1, 0, 0, self._match.view(SPECTATOR)))
        self.board = LOOKS[game].open_board(self)
        self.board.transport, self.board.is_preview = self, True
        shell.push(self.board)
        self._show()

    @property
    def now(self) -> float:
        return self._shell.now

    @property
    def broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    def send(self, request: requests.Request) -> None:
        """There is no table to hear it."""

    def show_summary(self) -> None:
        """The board stays, to be looked at."""

    def leave(self) -> None:
        self.board.close()

    def tick(self, dt: float) -> None:
        if self._watch.has_changed(self.now):
            self._is_sampled = False
            if (content := self._load()) is not None:
                self._begin(content)
                self._show()
            self._shell.redraw()
        elif self._to_play:
            for _command in range(COMMANDS_A_TICK):
                self._bot_plays()
            self._to_play = max(0, self._to_play - COMMANDS_A_TICK)
            self._show()

    def draw(self, ui: Ui, rect: Rect) -> None:
        # Warnings give way to the bots' game; the bar still counts them.
        listed = self.broken or (bool(self.problems) and not self._is_sampled)
        panel = rect.cut_bottom(BAR_HEIGHT + 20 + (PROBLEMS_HEIGHT if listed else 0))[0]
        edge = theme.LOSS if self.broken else theme.LINE
        with ui.group("preview", panel, z=Z):
            ui.panel(panel, theme.PANEL, 14, border=edge, border_width=2, shadow=10)
            bar, above = panel.inset(14, 10).cut_bottom(BAR_HEIGHT, gap=12)
            if listed:
                draw_problems(ui, "problems", above, self.problems, focusable=False)
                ui.fill(Rect(bar.x, bar.y - 7, bar.w, 1), theme.LINE)
            self._draw_bar(ui, bar)

    def hints(self, ui: Ui) -> None:
        ui.hint(Action.BACK, _("Back"), self.leave)

    def _draw_bar(self, ui: Ui, rect: Rect) -> None:
        why_not = _("Mend the errors first.") if self.broken else None
        buttons = [
            ("play", "play", _("Play it against bots"), self._play, why_not),
            ("sample", "fast-forward", _("Let the bots play on"), self._play_on, None),
        ]
        if self.problems:
            buttons.append(("all", "list", _("See all the problems"), self._list, None))
        buttons.append(("leave", "arrow-left", _("Back"), self.leave, None))
        for key, icon, hint, press, disabled in buttons:
            cell, rect = rect.cut_right(BAR_HEIGHT + 4, gap=8)
            default = key == ("all" if self.problems else "sample")
            widgets.button(
                ui, key, cell, "", press, icon=icon, hint=hint, disabled=disabled, default=default
            )
        icon, ink = MARKS[self.problems[0].severity] if self.problems else ("eye", theme.GAIN)
        mark, words = rect.cut_left(24, gap=10)
        ui.icon(icon, *mark.centre, 22, ink)
        title, state = words.rows(2)
        facts = [self._title, *([tally(self.problems)] if self.problems else [])]
        ui.text(" · ".join(facts), title, 16, 700, min_size=13)
        note = _("Save a file, and this board follows.")
        if self.broken:
            last = _("This is the last board that loaded.")
            usual = _("Your board appears once it has no errors.")
            note = last if self._has_loaded else usual
        ui.text(note, state, 14, 500, theme.MUTED, min_size=13)

    def _list(self) -> None:
        self._shell.push(ProblemsDialog(self._title, self.problems))

    def _load(self) -> Any:
        try:
            loaded = load_mods(self._rules.id, self._stack)
        except ModError as error:
            self.problems = error.problems
            return None
        names = {mod.bundle.name for mod in loaded.mods}
        self.problems = [each for each in loaded.warnings if each.place.mod in names]
        self._has_loaded = True
        return loaded.content

    def _begin(self, content: object) -> None:
        self._match: Match[Any, Any, Any, Any] = Match(self._rules, content, self._players, SEED)
        self._match.start(0)
        self._to_play = 0
        # The log needs the game as it was after each event, so a second one follows behind.
        self._told = self._rules.blank(content, self._players)
        self._told_view = self._rules.view(self._rules.blank(content, self._players), SPECTATOR)
        self._entries_told = 0
        self._log: list[Dated] = []

    def _play_on(self) -> None:
        if self._rules.result(self._match.state):
            self._begin(self._match.content)
        self._to_play, self._is_sampled = SAMPLE_COMMANDS, True

    def _bot_plays(self) -> None:
        rules, match = self._rules, self._match
        bot = rules.bots.get(LOOKS[rules.id].usual_bot)
        for seat in rules.waiting(match.state)[:1]:
            command = bot(match.view(frozenset([seat])), seat, self._random) if bot else None
            match.play(seat, command or rules.fallback(match.state, seat))

    def _show(self) -> None:
        self._shown += 1
        view = self._match.view(SPECTATOR)
        self.board.receive(news.Snapshot(1, self._shown, 0, view), self.now)
        for entry in self._match.entries[self._entries_told :]:
            for event in follow(self._rules, self._told, self._told_view, SPECTATOR, entry.events):
                if (line := self.board.narrate(event, self._told_view)) is not None:
                    self._log.append(Dated(line, entry.seq, 0))
        self._entries_told = len(self._match.entries)
        self.board.retell(self._log)
        self.board.invalidate()
