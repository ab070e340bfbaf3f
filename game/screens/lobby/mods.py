"""The host's choice of mods for this table. It leaves the Mods screen's choice as it is."""

from engine.rules import ContentError
from game.i18n import _
from game.screens.lobby.rows import HELP_HEIGHT
from game.screens.mods.catalogue import Catalogue, Stack, public_name
from game.screens.mods.stacking import Stacker, row_key
from game.screens.table.screen import Feed
from game.store.mods.library import load_content
from game.ui import Notice, Rect, Screen, Ui, theme
from net.table import requests
from net.table.lobby import Lobby


class ModChoice:
    def __init__(self, screen: Screen, feed: Feed) -> None:
        self._screen, self._feed = screen, feed
        self._catalogue = Catalogue(feed.mirror.rules.id)
        self._stacker = Stacker(screen, self._catalogue, self._choose)
        self._changes: dict[str, int] = {}
        self.wish: Stack | None = None
        """Asked for and not yet confirmed, so that quick presses build on each other."""

    def tick(self) -> None:
        if self._catalogue.refresh(self._screen.shell.now):
            self._screen.invalidate()

    def draw(self, ui: Ui, rect: Rect, lobby: Lobby) -> None:
        self._changes = lobby.settings.changes
        if self.wish and tuple(map(public_name, self.wish)) == lobby.settings.mods:
            self.wish = None
        note, body = rect.cut_bottom(HELP_HEIGHT, gap=8)
        self._stacker.draw(ui, body, self.wish or self._catalogue.refs(lobby.settings.mods))
        ui.paragraph(self._help(ui), note.inset(4, 0), 14, colour=theme.MUTED, line_height=1.3)

    def _help(self, ui: Ui) -> str:
        mod = self._catalogue.mods.get(self._stacker.current or "")
        if mod and ui.focused(row_key(mod.ref)):
            if mod.broken:
                return _("It is broken, so it cannot be turned on.")
            if mod.manifest and (about := mod.manifest.description):
                return _(about) if mod.shipped else about
        return _("Where two mods differ, the later wins.")

    def _choose(self, stack: Stack) -> None:
        try:
            content = load_content(self._catalogue.game, stack)
        except ContentError as error:
            self._screen.shell.push(Notice(_("These mods cannot be played"), str(error)))
        else:
            self.wish = stack
            names = tuple(map(public_name, stack))
            self._feed.send(requests.SetMods(names, content, self._kept_changes(content)))

    def _kept_changes(self, content: object) -> dict[str, int]:
        """A named value has another number where the mods offer other names, or is gone."""
        lobby, kept = self._feed.mirror.lobby, dict(self._changes)
        before = {rule.key: rule.choices for rule in lobby.rules} if lobby else {}
        for rule in self._feed.mirror.rules.settings(content):
            if rule.choices != before.get(rule.key, rule.choices):
                kept.pop(rule.key, None)
        return kept
