"""The rules page: a game's rules in a few cards, with the numbers that a table really uses."""

from collections.abc import Sequence

from engine.games import GAMES
from engine.rules import ContentError
from game.i18n import _
from game.screens.games import LOOKS
from game.screens.learning.course import Chapter, Topic
from game.stage.canvas import LINE_HEIGHT
from game.store.mods.library import load_content
from game.ui import Dialog, Notice, Rect, Shell, Ui, theme, widgets
from game.words.table import duration
from net.table.lobby import Lobby, Timing

SIZE = (1160, 680)
GAP = 12
COLUMNS = 2
LEAST_ROWS = 3
TEXT_SIZES = (18, 17, 16)


class RulesDialog(Dialog):
    def __init__(self, title: str, chapters: Sequence[Chapter]) -> None:
        self._title, self._chapters = title, chapters
        self._page = 0

    def build(self, ui: Ui) -> None:
        tabs, body = self.frame(ui, self._title, *SIZE, icon="book-open").cut_top(44, gap=GAP)
        titles = [chapter.title for chapter in self._chapters]
        if self.focus_key:
            # The tabs are all there is to focus, so the d-pad turns the pages.
            self._page = int(self.focus_key.removeprefix("rules:"))
        widgets.tabs(ui, "rules", tabs, titles, self._page, lambda n: self.focus(f"rules:{n}"))
        draw_topics(ui, body, self._chapters[self._page].topics, LEAST_ROWS)


def draw_topics(ui: Ui, rect: Rect, topics: Sequence[Topic], least_rows: int = 1) -> None:
    rows = rect.rows(max(least_rows, -(-len(topics) // COLUMNS)), GAP)
    cells = [cell for row in rows for cell in row.columns(COLUMNS, GAP)]
    room = _parts(cells[0])[2]
    size = next((it for it in TEXT_SIZES if _fit(ui, topics, room, it)), TEXT_SIZES[-1])
    for topic, cell in zip(topics, cells, strict=False):
        ui.panel(cell, theme.BACKGROUND, 12)
        badge, title, words = _parts(cell)
        ui.panel(badge, theme.RAISED, 10)
        ui.icon(topic.icon, *badge.centre, 24, theme.FOCUS)
        ui.text(topic.title, title, 20, 700, min_size=14)
        ui.paragraph(topic.words, words, size, colour=theme.mix(theme.MUTED, theme.TEXT, 0.5))


def _parts(cell: Rect) -> tuple[Rect, Rect, Rect]:
    """A topic's room for its icon, its title and its words."""
    mark, body = cell.inset(16, 14).cut_left(44, gap=14)
    return mark.cut_top(44)[0], *body.cut_top(24, gap=4)


def _fit(ui: Ui, topics: Sequence[Topic], room: Rect, size: int) -> bool:
    lines = max((len(ui.wrap(topic.words, room.w, size)) for topic in topics), default=0)
    return lines * size * LINE_HEIGHT <= room.h


def show_usual_rules(shell: Shell, game: str) -> None:
    """The rules of the table that the home screen would open."""
    look = LOOKS[game]
    try:
        content = load_content(game, look.mods)
    except ContentError as error:
        shell.push(Notice(_("The rules cannot be shown"), str(error)))
        return
    title = _("The rules of {game}", game=_(look.title))
    values = {rule.key: rule.value for rule in GAMES[game].settings(content)}
    shell.push(RulesDialog(title, look.course().chapters(values)))


def show_table_rules(shell: Shell, lobby: Lobby | None) -> None:
    """The rules of a table, after its mods and its host's changes."""
    if lobby is None:
        return
    values = {rule.key: rule.value for rule in lobby.rules}
    chapters = [*LOOKS[lobby.game].course().chapters(values), _clocks(lobby.game, lobby.timing)]
    shell.push(RulesDialog(_("The rules at this table"), chapters))


def _clocks(game: str, timing: Timing) -> Chapter:
    look = LOOKS[game]
    each = [
        _("{what}: {time}", what=_(label), time=duration(timing.decisions[kind]))
        for kind, label in look.clocks.items()
        if timing.decisions.get(kind)
    ]
    late = _("When time runs out, the table makes a safe choice for you.")
    decisions = f"{' · '.join(each)}. {late}" if each else _("Take as long as you like.")
    topics = [Topic("timer", _("Decisions"), decisions)]
    if timing.bank and each:
        words = _("You have {time} to spare, for the whole game.", time=duration(timing.bank))
        topics.append(Topic("hourglass", _("Time bank"), words))
    if timing.game:
        words = _("The game ends after {time} at the latest.", time=duration(timing.game))
        topics.append(Topic("alarm-clock", _("Game clock"), words))
    return Chapter(_("Clocks"), topics)
