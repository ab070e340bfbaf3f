"""The board of Estates, drawn from the view as it steps through each update's events."""

from collections.abc import Sequence
from functools import partial

from engine.estates import commands as cmd
from engine.estates import events as ev
from engine.estates import legal
from engine.estates.state import State
from engine.rules import Seat
from game.i18n import N_, _
from game.screens.estates import choreography, city, market, players, tiles
from game.screens.estates.advice import offer_advice
from game.screens.estates.decisions import Decisions
from game.screens.estates.decisions.desk import Desk
from game.screens.estates.deed import DEED_SIZE, draw_deed
from game.screens.estates.effects import Effects
from game.screens.estates.hand import Hand, end_turn_button, manage_button
from game.screens.estates.log import Entry, Log, LogDialog
from game.screens.estates.pawns import draw_pawns
from game.screens.estates.plan import Plan, plan
from game.screens.estates.rolling import Rolling
from game.screens.estates.sealed import draw_sealed
from game.screens.estates.status import draw_status
from game.screens.table.dressing import draw_middle, tones
from game.screens.table.pacing import Beat
from game.screens.table.screen import Dated, Feed, TableScreen
from game.stage.pictures import pictures
from game.ui import FADE, RISE, Action, DeviceKind, Motion, Press, Rect, Ui, theme
from game.words.estates import log as words
from game.words.estates import terms
from game.words.keeping import gap_words
from game.words.table import notice_words
from game.words.talk import said_words
from net.table import news

TILE_KEY = "tile:"
OFF_TILES_KEY = "board:middle"
DEED_Z = 30
BUTTON_SIZE = (220, 52)
UNLOGGED = (ev.TurnBegan, ev.AuctionOpened, ev.BidPlaced, ev.VoteCast)
"""The board shows these as they happen, and the next line of the log implies them."""
SUSPENSE = (ev.OpeningRolled, ev.Rolled, ev.AuctionClosed)
"""The log does not give these away before the board has shown them."""
NEW_CONTROLS = (ev.TurnBegan, ev.AuctionClosed)
"""After these the focus starts afresh. Saying so saves the build that would find it out."""


class EstatesScreen(TableScreen):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.log = Log()
        self._logged = 0
        """The last entry that the log has told."""
        self.decisions = Decisions(self)
        self.inspecting = False
        self._hand = Hand(self.focus)
        self._effects = Effects(self, self._plan, lambda: self._hand.places)
        self._rolling = Rolling(self)
        self._unread: Entry | None = None
        """The log's line for dice still in the air, or bids still face down."""
        self._mover: Seat | None = None
        """Whose card has been played in the update being shown."""
        self._asked: int | None = None
        """The last decision that was put to this device."""
        self._answered: int | None = None
        self._skipped = False

    @property
    def view(self) -> State:
        view: State = self.mirror.view
        return view

    @property
    def seat(self) -> Seat | None:
        """The seat to act for: on a couch, one that the game waits for. A replay has none."""
        if self.transport:
            return None
        if (alone := self.decisions.secrets.alone) is not None:
            return alone
        waiting = legal.waiting(self.view)
        playing = [seat for seat in self.seats if not self.view.players[seat].out]
        return next((seat for seat in playing if seat in waiting), playing[0] if playing else None)

    def on_view(self) -> None:
        self._effects.clear()
        self._rolling.clear()
        self._answered = self._mover = None
        self._asked = self.view.decision

    def on_recap(self, snapshot: news.Snapshot) -> None:
        if self.mirror.seq and not self.transport:
            events = (event for seq, _seconds, event in snapshot.recap if seq > self._logged)
            missed = (self.narrate(event, self.view) for event in events)
            self.log.entries += filter(None, missed)
            self.log.entries.append(Entry(None, gap_words(self.mirror), quiet=True))
        self._logged = self.mirror.seq

    def on_update(self, update: news.Update) -> None:
        self._logged = update.seq
        if update.timed_out is not None:
            said = words.timed_out(update.command, on_turn=update.timed_out == self.view.current)
            self.shell.toast(said, "warning")
            self.log.entries.append(Entry(self.colours[update.timed_out], said))

    def on_event(self, event: ev.Event) -> float:
        self._log_unread()
        entry = self.narrate(event, self.view)
        if isinstance(event, SUSPENSE):
            self._unread = entry
        elif entry:
            self.log.entries.append(entry)
        if isinstance(event, ev.CardPlayed):
            self._mover = event.seat
        elif isinstance(event, ev.TurnBegan) and event.seat in self.seats:
            self._hand.first = 0
        if isinstance(event, NEW_CONTROLS) and not (self.transport or self._is_on_a_tile):
            self.focus(None)
        seconds = choreography.perform(self._effects, event, entry.text if entry else "")
        if self.rushing and self.feed.behind:
            self._rolling.clear()
            return seconds
        return seconds + self._rolling.start(event)

    @property
    def _is_on_a_tile(self) -> bool:
        return (self.focus_key or "").startswith(TILE_KEY)

    def _log_unread(self) -> None:
        if self._unread:
            self.log.entries.append(self._unread)
            self._unread = None

    def beat(self, event: ev.Event) -> Beat:
        return choreography.beat_of(event)

    def narrate(self, event: ev.Event, view: State) -> Entry | None:
        if self.transport and isinstance(event, ev.VoteCast) and event.accept is not None:
            # The last vote closes the ballot, so only the log can reveal it.
            said = N_("{name} voted to accept.") if event.accept else N_("{name} voted to refuse.")
            return Entry(self.colours[event.seat], _(said, name=self.names[event.seat]))
        line = None if isinstance(event, UNLOGGED) else words.sentence(event, view, self.names)
        if line is None:
            return None
        colour = None if line.seat is None else self.colours[line.seat]
        return Entry(colour, line.text, isinstance(event, ev.Moved))

    def retell(self, lines: Sequence[Dated]) -> None:
        self.log.replace([it.line for it in lines])

    def on_shown(self, update: news.Update) -> None:
        self._log_unread()
        self._mover = None
        self._effects.walks.clear()
        view = self.view
        if self.seat in legal.waiting(view) and self._asked != view.decision:
            # A new question is never left hidden behind a deed.
            self._asked = view.decision
            self._inspect(False)

    def on_refused(self, refused: news.Refused) -> None:
        self._answered = None
        super().on_refused(refused)

    def on_chat(self, line: news.Said | news.Notice) -> None:
        if isinstance(line, news.Said):
            self.log.entries.append(Entry(line.colour, said_words(line)))
            return
        said = notice_words(line)
        if line.what == "away" and self.mirror.is_host and not self.mirror.finished:
            said += " " + _("A bot can play for them: see Players in the menu.")
        self.log.entries.append(Entry(None, said, quiet=True))

    def resignation(self) -> tuple[Seat, object] | None:
        if self.seat is None or self.view.outcome:
            return None
        seat = self.couch.seat_for(self.shell.device, self.seat)
        return self.seat if self.view.players[seat].out else seat, cmd.Resign()

    def tick(self, dt: float) -> None:
        super().tick(dt)
        if not self.transport:
            self.decisions.tick(self.seat)
        self._skipped = False
        self._effects.tick()
        self._rolling.tick(dt)

    def skip(self) -> None:
        self._skipped = self.busy and not self.transport
        super().skip()
        self._effects.clear()
        self._rolling.skip()
        self.shell.refresh()
        self.mount.scene.skip()

    def on_action(self, press: Press) -> bool:
        """A press that skips the motion does not also answer the question behind it."""
        if self._skipped and press.action is Action.CONFIRM:
            return True
        return not self.inspecting and self.is_out_of_turn(press, self.seat)

    def build(self, ui: Ui) -> None:
        view = self.view
        self.dress()
        outlook = market.outlook(view)
        layout = self._plan()
        ui.fill(ui.bounds, tones().background)
        self._draw_board(ui, layout)
        with ui.group("status", layout.status, z=1):
            draw_status(ui, layout.status, self)
        standings = players.standings(self.mirror, self.names, self.colours)
        for who, rect in zip(standings, layout.players, strict=True):
            draw = partial(players.draw_player, rect=rect, who=who)
            ui.section(f"player:{who.seat}", (rect, who), draw)
        forecast = partial(market.draw_market, rect=layout.market, market=outlook)
        ui.section("market", (layout.market, outlook), forecast)
        if not self.transport:
            self.table_hints(ui)
        if not self.inspecting:
            self._draw_stage(ui, layout)
        self.log.draw_panel(ui, layout.log, self.mirror)
        self._draw_inspection(ui, layout)
        if not self._asking:
            self._effects.draw_showcase(ui)
        self._effects.draw(ui)
        self._rolling.draw(ui, layout)
        self._hints(ui)

    def toast_room(self) -> Rect:
        """Over the log, as the top of the board holds the clock."""
        return self._plan().log

    def _plan(self) -> Plan:
        view, area = self.view, self.shell.viewport.bounds.cut_bottom(theme.HINT_BAR_HEIGHT)[1]
        rows = market.ROWS if view.content.events else 1
        return plan(area, len(view.content.tiles), len(view.players), rows)

    @property
    def _asking(self) -> bool:
        """Whether a question has the middle of the board."""
        if self.transport:
            return bool(self.view.auction or self.view.ballot) and not self.view.outcome
        return self.decisions.asking(self.seat)

    def _draw_board(self, ui: Ui, layout: Plan) -> None:
        view, colours, ring = self.view, self.colours, layout.ring
        draw_middle(ui, ring.middle)
        inputs = (layout, colours, tiles.face_inputs(view), pictures().version)
        ui.section("estates", inputs, partial(self._draw_estates, layout=layout))
        walks = dict(self._effects.walks)
        places = [(player.position, player.jailed, player.out) for player in view.players]
        standing = (ring, colours, walks, places, view.current, not view.decision)
        ui.section("pawns", standing, lambda ui: draw_pawns(ui, ring, view, colours, walks))

    def _draw_estates(self, ui: Ui, layout: Plan) -> None:
        view, colours = self.view, self.colours
        if view.content.theme.city:
            inputs = (layout.city, city.skyline(view, colours), not view.content.theme.backdrop)
            ui.section("city", inputs, lambda ui: city.draw_city(ui, *inputs))
        for place, slot in enumerate(layout.ring.slots):
            key, face = f"{TILE_KEY}{place}", tiles.face_of(view, place, colours)
            draw = partial(tiles.draw_tile, key=key, rect=slot.rect, face=face)
            ui.section(key, (slot.rect, face), draw)

    def _draw_stage(self, ui: Ui, layout: Plan) -> None:
        """The pending decision, or End turn, or else a hand: this device's, if it has one."""
        view, seat = self.view, self.seat
        if self.transport:
            draw_sealed(ui, layout.prompts.cut_bottom(layout.stage.h)[1], self)
            self.transport.draw(ui, layout.stage)
            self.transport.hints(ui)
            return
        self.decisions.draw(ui, layout.prompts, seat)
        holder = view.current if seat is None else seat
        in_play = view.decision and view.outcome is None
        if not in_play or self.decisions.asking(seat) or self._mover == holder:
            return
        on_turn = seat == view.current
        if seat is not None and on_turn and view.phase == "after_move":
            if not self.busy or self._asked == view.decision:
                self._draw_ending(ui, layout.stage, seat)
        elif view.phase in ("before_move", "after_move"):
            play = (lambda steps: self._answer(cmd.Move(steps))) if on_turn else None
            why = None if on_turn or seat is None else terms.refusal("not_your_turn")
            if view.content.rules.movement_dice:
                roll = partial(self._answer, cmd.Roll()) if on_turn else None
                self._rolling.draw_button(ui, layout.stage, holder, roll, disabled=why)
            else:
                self._hand.draw(ui, layout.stage, layout.ring, view, holder, play, disabled=why)

    def _draw_ending(self, ui: Ui, stage: Rect, seat: Seat) -> None:
        count = 2 + self.decisions.can_consider_takeover(seat)
        width, height = BUTTON_SIZE
        row = stage.centred(min(stage.w, count * (width + 12) - 12), height).moved(dy=16)
        manage, *between, end = row.columns(count, gap=12)
        with ui.group("ending", row, RISE, z=1):
            ui.panel(row.inset(-10), theme.PANEL, 16, shadow=6)
            manage_button(ui, manage, self.view, seat, partial(self.decisions.open_estates, seat))
            for cell in between:
                self.decisions.takeover(ui, cell, seat)
            end_turn_button(ui, end, partial(self._answer, cmd.EndTurn()))

    def _draw_inspection(self, ui: Ui, layout: Plan) -> None:
        """Tiles take the focus under the pointer, or from keys and pad while inspecting."""
        if not self.inspecting and self.shell.device.kind is not DeviceKind.MOUSE:
            return
        chosen = None
        for place, slot in enumerate(layout.ring.slots):
            if ui.control(f"{TILE_KEY}{place}", slot.rect, radius=tiles.RADIUS):
                chosen = place
        has_default = any(control.default for control in ui.layout.controls)
        if not self.inspecting and (chosen is not None or not has_default):
            # The focus needs somewhere to rest, or a deed would stay up after the pointer left.
            with ui.group(OFF_TILES_KEY, ui.area, z=-1):
                ui.park(OFF_TILES_KEY, ui.area)
        if chosen is None:
            return
        pointer = Rect.around(*layout.ring.slots[chosen].marker, 26)
        with ui.group("deed:pointer", pointer, Motion(0.15), z=DEED_Z):
            ui.disc(*pointer.centre, 13, theme.FOCUS, shadow=3)
            ui.icon("search", *pointer.centre, 15, theme.INK, stroke=3)
        rect = layout.ring.middle.centred(*DEED_SIZE)
        with ui.group("deed", rect, FADE, z=DEED_Z):
            draw_deed(ui, rect, self.view, chosen, self.names, self.colours)

    def _hints(self, ui: Ui) -> None:
        self.decisions.hints(ui, self.seat)
        if self.seat is not None and self.mirror.lobby and self.mirror.lobby.is_solo:
            offer_advice(ui, Desk(self, self.seat))
        ui.hint(Action.VIEW, _("Log"), lambda: self.shell.push(LogDialog(self.log)))
        inspect = Action.TERTIARY if self.transport else Action.PREVIOUS
        if self.inspecting:
            ui.hint(Action.BACK, _("Back to the game"), partial(self._inspect, False))
            ui.bind(inspect, partial(self._inspect, False))
        elif not any(hint.action is inspect for hint in ui.layout.hints):
            ui.hint(inspect, _("Inspect board"), partial(self._inspect, True))

    def _inspect(self, on: bool) -> None:
        self.inspecting, view = on, self.view
        start = view.players[view.current if self.seat is None else self.seat].position
        start = view.auction.tile if view.auction else start
        self.focus(f"{TILE_KEY}{start}" if on else None)

    def _answer(self, command: cmd.Command) -> None:
        """Send a move or End turn once, however often it is pressed before the table replies."""
        if not self.busy and self._answered != self.view.decision:
            self._answered = self.view.decision
            self.send(command, self.seat)
