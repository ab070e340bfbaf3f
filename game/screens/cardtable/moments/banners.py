"""What the table tells players without stopping them, and the chores that it offers."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.actions.library import Draw, Mill
from engine.cardtable.actions.tidying import UntapAll
from engine.cardtable.flow import absence, prompts, upkeep
from engine.cardtable.flow.knockouts import Eliminate
from engine.cardtable.flow.mulligan import undecided
from engine.cardtable.flow.progress import has_done
from engine.cardtable.flow.turns import Pause
from engine.cardtable.flow.variants import Planeswalk, RollPlanarDie, StartScheme
from engine.cardtable.model.state import Prompt
from engine.rules import Seat
from engine.undo import AnswerUndo
from game.i18n import _, ngettext
from game.screens.cardtable.actions.rows import Call, Order
from game.screens.cardtable.moments.answers import CreditDialog, suspects
from game.screens.cardtable.moments.base import between_previews
from game.screens.cardtable.moments.choices import SecretChoice
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.moments.mulligan import starter_words
from game.screens.cardtable.part import Part
from game.ui import POP, Colour, DeviceKind, Rect, Ui, theme, widgets
from game.ui.focus import Handler
from game.words.cards.terms import CAUSES

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

Z = 60
HEIGHT = 44
CHIP_HEIGHT = 34
GAP = 6
BANNER_WIDTH, CHIP_WIDTH = 460, 180
"""About what they take."""
ROOMY = (640, 260)
"""On a smaller battlefield they use the whole table."""
MOST_BANNERS = 3
CHORE_SECONDS = 10
BAR_STEPS = 60


class Offer(NamedTuple):
    """A button. With `seconds`, it shows how long it will stay."""

    key: str
    label: str
    icon: str
    run: Handler
    seconds: float = 0


class Banner(NamedTuple):
    key: str
    icon: str
    words: str
    offer: Offer | None = None
    colour: Colour = theme.GOLD
    seconds: float = 0


class Banners(Part):
    """All of it follows from the view. Only how long each has been up is kept here."""

    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._banners: list[Banner] = []
        self._chores: list[Offer] = []
        self._since: dict[str, float] = {}
        self._turn: Hashable = None
        self._turn_began = 0.0
        self._milled = False
        self._context: Hashable = None
        self._aside = False
        """Once they have moved out of the preview's way they stay, so as not to dodge a pointer."""

    def on_view(self) -> None:
        table, view = self.table, self.table.view
        if table.transport:
            return
        if (turn := (view.table.deals, view.table.started, view.turn.number)) != self._turn:
            self._turn, self._turn_began, self._milled = turn, table.shell.now, False
        self._aside &= bool(self._banners or self._chores)
        self._banners = list(self._told())[:MOST_BANNERS]
        self._chores = list(self._offered()) if view.phase == "play" else []
        self._since = {it.key: self._since.get(it.key, table.shell.now) for it in self._banners}
        table.invalidate()

    def tick(self, dt: float) -> None:
        """A chore's ten seconds do not run behind a dialog or the curtain."""
        table = self.table
        if not table.is_in_front:
            self._turn_began += dt
        handover = table.part(Handover)
        context = (self._is_early, handover.sitter, handover.responder)
        if context != self._context and not table.busy:
            self._context = context
            self.on_view()

    def draw(self, ui: Ui) -> None:
        room = self._clearest(self._room)
        for banner in self._banners:
            row, room = room.cut_top(HEIGHT, gap=GAP)
            self._draw_banner(ui, banner, row)
        width = max((ui.measure(it.label, 14, 650) + 52 for it in self._chores), default=0)
        for offer in self._chores:
            row, room = room.cut_top(CHIP_HEIGHT, gap=GAP)
            chip = row.cut_right(width)[0]
            with ui.group(f"chore:{offer.key}", chip, POP, z=Z):
                ui.panel(chip, theme.PANEL, 10, shadow=4)
                self._draw_offer(ui, offer, chip, "primary" if offer.seconds else "quiet")
                if offer.seconds:
                    self._draw_time(ui, offer.key, chip, offer.seconds, theme.INK)

    @property
    def _room(self) -> Rect:
        """Things hang from its top right corner, as cards fill a battlefield from the left."""
        table, boards = self.table, self.table.places.boards
        board = boards[table.viewed]
        is_roomy = board.is_full and board.field.w >= ROOMY[0] and board.field.h >= ROOMY[1]
        room = (board.field if is_roomy else table.seating.area).inset(4)
        # Without a mouse the focus is nearly always on a card, whose preview would hide them.
        self._aside |= table.shell.device.kind is DeviceKind.PAD or not table.shell.router.resting
        if self._aside:
            room = room.cut_right(max(0, room.right - between_previews(table.shell).right))[1]
        phantoms = [it.rect for seat, it in boards.items() if seat >= table.view.seats]
        top = max((it.bottom + GAP for it in phantoms if it.overlaps(room)), default=room.y)
        return room.cut_top(min(top - room.y, room.h / 2))[1]

    def _clearest(self, room: Rect) -> Rect:
        """They move down by a row or two, if they would then cover fewer cards."""
        height = len(self._banners) * (HEIGHT + GAP) + len(self._chores) * (CHIP_HEIGHT + GAP)
        if not 0 < height < room.h:
            return room
        width = BANNER_WIDTH if self._banners else CHIP_WIDTH
        corner = Rect(room.right - width, room.y, width, height)
        cards = [it.bounds for it in self.table.places.on_board[self.table.viewed]]
        drops = (min(room.h * row / 3, room.h - height) for row in range(3))
        drop = min(drops, key=lambda dy: sum(map(corner.moved(dy=dy).overlaps, cards)))
        return room.cut_top(round(drop))[1]

    def _draw_banner(self, ui: Ui, banner: Banner, row: Rect) -> None:
        offer = banner.offer
        button = ui.measure(offer.label, 14, 650) + 52 if offer else 0
        width = min(row.w, ui.measure(banner.words, 15, 600) + button + 72)
        pill = row.cut_right(width)[0]
        with ui.group(f"banner:{banner.key}", pill, POP, z=Z):
            ui.panel(pill, theme.PANEL, 12, border=banner.colour, border_width=1.5, shadow=8)
            place, rest = pill.inset(6).cut_right(button, gap=8)
            mark, words = rest.cut_left(32, gap=4)
            ui.icon(banner.icon, *mark.centre, 20, banner.colour)
            ui.text(banner.words, words, 15, 600, min_size=13)
            if offer:
                self._draw_offer(ui, offer, place, "primary")
            if banner.seconds:
                self._draw_time(ui, banner.key, pill, banner.seconds, banner.colour)

    def _draw_offer(self, ui: Ui, offer: Offer, rect: Rect, kind: widgets.ButtonKind) -> None:
        widgets.button(
            ui, f"offer:{offer.key}", rect, offer.label, offer.run, kind, icon=offer.icon, size=14
        )

    def _draw_time(self, ui: Ui, key: str, rect: Rect, seconds: float, colour: Colour) -> None:
        def left() -> float:
            spent = self.table.shell.now - self._since.get(key, self._turn_began)
            return round(max(0.0, 1 - spent / seconds) * BAR_STEPS) / BAR_STEPS

        bar = rect.inset(10, 2).cut_bottom(2)[0]
        ui.live(
            f"time:{key}", left, lambda ui, it: widgets.progress(ui, bar, it, colour, track=None)
        )

    @property
    def _is_early(self) -> bool:
        return self.table.shell.now - self._turn_began < CHORE_SECONDS

    def _offer(
        self, key: str, label: str, icon: str, order: Order, seat: Seat | None = None
    ) -> Offer | None:
        """A button for a command, if the rules would take it from one of this device's seats."""
        table = self.table
        seats = [table.seat, *table.seats] if seat is None else [seat]
        for it in seats:
            if it is not None and it in table.seats and not Call(table, it).objection(order):
                return Offer(key, label, icon, partial(table.send, order, it))
        return None

    def _told(self) -> Iterator[Banner]:
        table, view = self.table, self.table.view
        if view.phase == "paused":
            resume = self._offer("resume", _("Resume"), "play", Pause(paused=False))
            yield Banner("paused", "pause", _("The game is paused."), resume)
        if view.undo.agreed:
            yield self._undo()
        if view.phase == "mulligan" and (waited := undecided(view)):
            words = _("Waiting for {names} to keep a hand.", names=self._some(waited))
            yield Banner("waiting", "hourglass", f"{words} {starter_words(table)}.")
        if view.phase == "play":
            yield from self._sharing()
            yield from filter(None, map(self._prompt, view.prompts))
            if chosen := [seat for seat, it in enumerate(view.players) if it.choice_kind]:
                yield self._choices(chosen)
        if view.phase in ("mulligan", "play"):
            yield from self._absentees()

    def _some(self, seats: list[Seat]) -> str:
        if len(seats) > 3:
            return ngettext("{n} player", "{n} players", len(seats))
        return ", ".join(self.table.names[seat] for seat in seats)

    def _undo(self) -> Banner:
        view = self.table.view
        waited = [seat for seat in view.standing() if seat not in view.undo.agreed]
        words = _("Waiting for {names} to agree to the undo.", names=self._some(waited))
        withdraw = self._offer(
            "withdraw", _("Never mind"), "x", AnswerUndo(agree=False), view.undo.seat
        )
        return Banner("undo", "undo-2", words, withdraw)

    def _sharing(self) -> Iterator[Banner]:
        table, handover = self.table, self.table.part(Handover)
        if not handover.is_shared:
            return
        if table.viewed in table.covered and table.viewed in handover.responders:
            words = _("{name}’s hand is covered.", name=table.names[table.viewed])
            respond = Offer("respond", _("Respond"), "eye", handover.respond)
            yield Banner("covered", "eye-off", words, respond)
        elif (seat := handover.responder) is not None:
            back = Offer("return", _("Back to the turn"), "undo-2", handover.back_to_turn)
            yield Banner(
                "responding", "zap", _("{name} is responding.", name=table.names[seat]), back
            )

    def _prompt(self, prompt: Prompt) -> Banner | None:
        table, view = self.table, self.table.view
        name, is_ours = table.names[prompt.victim], prompt.asked in table.seats
        is_running = prompt in prompts.running(view)
        key, seconds = f"prompt:{prompt.id}", absence.PROMPT_SECONDS[prompt.kind] * is_running
        if prompt.kind == "credit":
            if not (is_ours and is_running and suspects(view, prompt)):
                return None
            words = _("{name} lost {n} life.", name=name, n=prompt.amount)
            ask = partial(table.shell.push, CreditDialog(Call(table, prompt.asked), prompt))
            offer = Offer(f"credit:{prompt.victim}", _("Credit a card"), "swords", ask)
            return Banner(key, "heart-crack", words, offer, seconds=seconds)
        if is_ours or prompt.silenced:
            return None
        words = _("{player} may be out: {cause}.", player=name, cause=_(CAUSES[prompt.cause]))
        confirm = self._offer(
            f"out:{prompt.victim}", _("Confirm"), "skull", Eliminate(prompt.victim)
        )
        return Banner(key, "skull", words, confirm, theme.LOSS, seconds)

    def _choices(self, chosen: list[Seat]) -> Banner:
        table, offer = self.table, None
        if (seat := table.seat) is not None and not table.view.players[seat].out:
            label = _("Reveal…") if seat in chosen else _("Choose…")
            offer = Offer(
                "choose", label, "lock", lambda: table.shell.push(SecretChoice(Call(table, seat)))
            )
        words = _("Secret choices made: {names}.", names=self._some(chosen))
        return Banner("choices", "lock", words, offer)

    def _absentees(self) -> Iterator[Banner]:
        view = self.table.view
        away = [seat for seat in view.standing() if view.attendance[seat].absence]
        if view.phase == "play" and (active := view.turn.active) in away:
            skip = self._offer("skip", _("Skip their turn"), "skip-forward", absence.SkipTurn())
            words = _("{player} is away from the table.", player=self.table.names[active])
            yield Banner("absent", "wifi-off", words, skip)
        elif away:
            words = _("Away from the table: {names}.", names=self._some(away))
            yield Banner("away", "wifi-off", words, colour=theme.MUTED)

    def _offered(self) -> Iterator[Offer]:
        view = self.table.view
        seat, due = view.turn.active, upkeep.reminders(view)
        if seat != self.table.seat:
            return
        offer = partial(self._offer, seat=seat)
        early = [
            "untap" in due
            and not has_done(view, UntapAll)
            and offer("untap", _("Untap all"), "rotate-ccw", UntapAll()),
            "draw" in due
            and not has_done(view, Draw)
            and offer("draw", _("Draw for the turn"), "hand", Draw()),
            "rad" in due and not self._milled and self._rad(seat),
        ]
        if self._is_early:
            yield from (it._replace(seconds=CHORE_SECONDS) for it in early if it)
        roll = _("Planar die: {n} mana", n=view.turn.planar_rolls)
        lasting = [
            "scheme" in due
            and not has_done(view, StartScheme)
            and offer("scheme", _("Start a scheme"), "drama", StartScheme()),
            offer("planar_die", roll, "dices", RollPlanarDie()),
            offer("planeswalk", _("Planeswalk"), "orbit", Planeswalk()),
            "monarch" in due and offer("monarch", _("Monarch’s draw"), "crown", Draw()),
        ]
        yield from (it for it in lasting if it)

    def _rad(self, seat: Seat) -> Offer:
        rads = self.table.view.players[seat].tracker("rad")

        def mill() -> None:
            self._milled = True
            self.table.send(Mill(rads), seat)

        return Offer("rad", _("Rads: mill {n}", n=rads), "radiation", mill)
