"""Dice over the board: the roll for who starts, and the moves of the dice variant."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.estates import events as ev
from engine.estates.dice import DOUBLES_TO_JAIL, is_double
from engine.rules import Seat
from game.i18n import _, number
from game.screens.estates.plan import Plan
from game.screens.table.dressing import draw_middle
from game.ui import FADE, RISE, Rect, Ui, theme, widgets
from game.ui.dice import DiceTray, Die, Rolled

if TYPE_CHECKING:
    from game.screens.estates.screen import EstatesScreen

THROW_SECONDS = 1.2
"""A longer throw is played faster, so that the move still has its share of the update."""
READ_SECONDS = 0.4
DUSK = 0.6
DUSK_Z = 0.5
"""Above every lot of the city, and below the words over it."""
BUTTON_SIZE = (260, 60)
CHIP_SIZE = (168, 40)
CHIPS_ACROSS = 3
USUAL_TABLE = Rect(0, 0, 680, 300)
NEEDS_THE_MIDDLE = (
    ev.CardPlayed, ev.AuctionOpened, ev.CardDrawn, ev.Audited, ev.SpotlightMoved, ev.RoundEnded,
    ev.Traded, ev.WentOut, ev.Won,
)  # fmt: skip


class Rolling:
    def __init__(self, board: "EstatesScreen") -> None:
        self._board = board
        self._tray = DiceTray(board)
        self._table: Rect | None = None
        self._speed = 1.0
        self._opening: ev.OpeningRolled | None = None

    def start(self, event: ev.Event) -> float:
        """Hear of an event. Returns the seconds that its dice need, if it has any."""
        if self._tray.rolling:
            self._tray.skip()  # The board is catching up, and must not act on unread dice.
        match event:
            case ev.OpeningRolled(rolls):
                dice = [(seat, die) for seat, die in enumerate(rolls) if die]
                seconds = self._throw(dice, self._opening_caption(event))
                self._opening = event
                return seconds
            case ev.Rolled(seat, values):
                return self._throw([(seat, value) for value in values], self._caption(event))
            case ev.TurnBegan(turn=turn) if turn:
                self.clear()
            case _ if isinstance(event, NEEDS_THE_MIDDLE):
                self.clear()
        return 0.0

    def tick(self, dt: float) -> None:
        at_rest = self._board.transport.speed if self._board.transport else 1
        self._tray.tick(dt * (self._speed if self._tray.rolling else at_rest))

    def skip(self) -> None:
        """Dice in the air come to rest, so that what was skipped can still be read."""
        self._tray.skip()

    def clear(self) -> None:
        self._tray.clear()
        self._opening = None

    def draw(self, ui: Ui, layout: Plan) -> None:
        self._table = layout.prompts.cut_bottom(layout.stage.h)[1]
        if self._opening and not self._board.view.decision and not self._board.transport:
            self._draw_contest(ui, layout.stage, self._opening)
        if not self._board.inspecting:
            if self._tray.busy:
                _dim_city(ui, layout)
            self._tray.draw(ui, self._table)

    def draw_button(
        self,
        ui: Ui,
        rect: Rect,
        seat: Seat,
        roll: Callable[[], object] | None,
        *,
        disabled: str | None = None,
    ) -> None:
        """What stands in place of the hand. Only whoever can `roll` has a button."""
        view, decisions = self._board.view, self._board.decisions
        if roll is None or self._board.busy or view.phase != "before_move":
            return
        count = 1 + decisions.can_consider_takeover(seat)
        width, height = BUTTON_SIZE
        row = rect.centred(min(rect.w, count * (width + 12) - 12), height).moved(dy=16)
        *before, cell = row.columns(count, gap=12)
        label = _("Roll again") if view.doubles else _("Roll the dice")
        with ui.group("roll", row, RISE, z=1):
            ui.panel(row.inset(-10), theme.PANEL, 16, shadow=6)
            for other in before:
                decisions.takeover(ui, other, seat)
            widgets.button(
                ui,
                "roll",
                cell,
                label,
                roll,
                "primary",
                icon="dices",
                disabled=disabled,
                default=True,
                size=20,
            )

    def _throw(self, dice: list[tuple[Seat, int]], caption: str) -> float:
        board, tray = self._board, self._tray
        self.clear()
        tray.muted = board.transport is not None
        roll = [
            Rolled(Die.D6, value, theme.seat_style(board.colours[seat]).colour)
            for seat, value in dice
        ]
        # The opening can come before the first frame, and so before the board's room is known.
        table = self._table or USUAL_TABLE
        seed = hash((board.view.decision, *dice))
        seconds = tray.throw(roll, table, seed=abs(seed), caption=caption, placed=not board.pace)
        usual = min(seconds, THROW_SECONDS)
        self._speed = seconds / (usual * board.pace) if seconds else 1.0
        return usual + READ_SECONDS

    def _opening_caption(self, event: ev.OpeningRolled) -> str:
        if event.first is None:
            return _("A tie! The highest roll again")
        if self._board.seats == (event.first,):
            return _("You start")
        return _("{name} starts", name=self._board.names[event.first])

    def _caption(self, event: ev.Rolled) -> str:
        total, double = number(sum(event.dice)), is_double(event.dice)
        if self._board.view.players[event.seat].jailed:
            return _("A double opens the door") if double else _("No double")
        if event.streak == DOUBLES_TO_JAIL:
            return _("A third double: go to jail")
        return _("A double! Move {n}", n=total) if double else _("Move {n}", n=total)

    def _draw_contest(self, ui: Ui, rect: Rect, throw: ev.OpeningRolled) -> None:
        """Whose die is whose, as colour alone does not tell everyone."""
        board, (width, height) = self._board, CHIP_SIZE
        title, body = rect.cut_top(30, gap=8)
        seats = range(len(throw.rolls))
        across = CHIPS_ACROSS if len(seats) > 4 else len(seats)
        lines = [seats[start : start + across] for start in range(0, len(seats), across)]
        best = max(die or 0 for die in throw.rolls)
        with ui.group("contest", rect, RISE, z=1):
            ui.text(_("The highest roll starts"), title, 18, 700, align="centre", min_size=14)
            for line, row in zip(lines, body.rows(len(lines), 6, height), strict=True):
                row = row.centred(min(row.w, len(line) * (width + 8) - 8), height)
                for seat, chip in zip(line, row.columns(len(line), gap=8), strict=True):
                    die = None if self._tray.rolling else throw.rolls[seat]
                    edge = theme.GOLD if die == best else theme.LINE
                    ink = theme.TEXT if throw.rolls[seat] else theme.MUTED
                    ui.panel(chip, theme.PANEL, 10, border=edge, border_width=2)
                    token, rest = chip.inset(10, 4).cut_left(22, gap=8)
                    value, name = rest.cut_right(18, gap=4)
                    widgets.seat_token(ui, board.colours[seat], *token.centre, 11, rim=False)
                    ui.text(board.names[seat], name, 15, 600, ink, min_size=13)
                    ui.text(number(die) if die else "", value, 20, 800, ink, "right")


def _dim_city(ui: Ui, layout: Plan) -> None:
    """A die is lost among buildings of its own colour."""
    with ui.group("dice:dusk", layout.ring.middle, FADE, alpha=DUSK, z=DUSK_Z):
        draw_middle(ui, layout.ring.middle, pictured=False)
