"""The guest: carries one device's requests to the host, and turns what comes back into news."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from engine.games import GAMES
from net import limits, link, wire
from net.fairness.witness import Witness
from net.guest import entering
from net.guest.follower import Follower, OutOfStep
from net.guest.outbox import Outbox
from net.link import Key, LinkEvent, LinkId, Links, TableId
from net.table import news, requests
from net.table.bots import Bots
from net.table.gestures import Gesture, Gestures
from net.table.lobby import Lobby
from net.table.plans import Visitor
from net.table.reasons import CLOSINGS, REFUSALS
from net.timing import earliest

BEAT_GAP_SECONDS = 2 / limits.DATAGRAMS_PER_SECOND
WELCOME_SECONDS = limits.CONNECT_SECONDS + 2 * limits.MAX_WRONG_PASSWORD_SECONDS


class Guest:
    """A `Node` for one visit. It outlasts any link, and any host."""

    def __init__(
        self,
        links: Links,
        key: Key,
        visitor: Visitor,
        tell: Callable[[news.News], None],
        random: Random,
        witness: Witness,
    ) -> None:
        self.witness = witness
        self._links, self._key, self._visitor = links, key, visitor
        self._tell, self._random = tell, random
        self.link: LinkId | None = None
        self.lobby: Lobby | None = None
        self.is_closed = False
        self._hello = wire.Hello(wire.PROTOCOL, wire.VERSION, "")
        self._opened: link.Opened | None = None
        self._welcome: wire.Welcome | None = None
        self.is_in = False
        self._give_up_at: float | None = None
        self._outbox = Outbox(key, self._refuse)
        self._game: Follower | None = None
        self._bots: Bots | None = None
        self._shown = 0
        self._beat_sent = self._beat_at = 0.0
        self._latency = news.Latency(None, ())
        self._entered_as: news.Entered | None = None
        self._lines = 0
        self._gestures = Gestures()
        self._is_bringing = False

    @property
    def is_served(self) -> bool:
        return self.lobby is not None and self.lobby.served

    def use(
        self, link: LinkId, now: float, table: TableId | None = None, secret: bytes = b""
    ) -> None:
        """Go to the table through a link that is being opened."""
        self._hello = entering.hello(self._visitor, table, secret)
        self.link, self._give_up_at = link, now + WELCOME_SECONDS
        self.is_in, self._welcome, self._opened = False, None, None

    def come_back(
        self, link: LinkId, now: float, table: TableId, secret: bytes, *, watch: bool
    ) -> None:
        """Go on where it left off, with no password, and wait for as long as the table does."""
        if self.lobby and self.lobby.id != table:
            self.lobby = self._game = None
        self.use(link, now, table, secret)
        seen = (self._game.match, self._game.seq) if self._game else None
        self._hello = replace(self._hello, watch=watch, password="", seen=seen, lines=self._lines)
        self._give_up_at = None

    def hang_up(self) -> None:
        """Give up the link, but not the visit."""
        if self.link is not None:
            self._links.close(self.link, link.CloseReason.LOST)
        self.link, self._opened, self.is_in, self._give_up_at = None, None, False, None

    def request(self, request: requests.HostRequest | requests.Shown | Gesture, now: float) -> None:
        if self.is_closed:
            return
        match request:
            case requests.Shown():
                self._show(request.seq)
            case Gesture():
                self._gesture(request)
            case _:
                if isinstance(request, requests.Play) and request.decision is None and self._game:
                    decision = self._game.rules.decision(self._game.view)
                    request = replace(request, decision=decision.id)
                self._outbox.add(request, self.lobby.match if self.lobby else None)
                self._send_requests()
        self.tick(now)

    def close(self, reason: str, theirs: str = "") -> None:
        """End the visit. A reason that the host made up is never shown."""
        if self.is_closed:
            return
        self.witness.conclude()
        if self.link is not None:
            self._links.close(self.link, reason)
        self.is_closed, self.is_in, self.link, self._give_up_at = True, False, None, None
        reason = "host_left" if reason == link.CloseReason.SHUT_DOWN else str(reason)
        reason = reason if reason in CLOSINGS else "lost"
        self._tell(news.Closed(reason, CLOSINGS[reason], wire.VERSION, theirs))

    def on_link(self, event: LinkEvent, now: float) -> None:
        if event.link != self.link:
            return
        try:
            match event:
                case link.Opened():
                    self._opened = event
                    self._send(self._hello)
                case link.Received():
                    data = wire.inflated(event.data, limits.MAX_INFLATED_VIEW_BYTES)
                    if message := wire.read(data, wire.FromHost):
                        self._hear(message, now)
                case link.DatagramReceived():
                    if message := wire.read(event.data, wire.Pulse | wire.Live):
                        self._on_datagram(message)
                case link.Closed():
                    self.close(event.reason)
                case link.FileReceived():
                    raise wire.Nonsense("no file was asked for")
        except wire.Nonsense:
            self.close("bad_host")

    def tick(self, now: float) -> None:
        self.witness.tick(now)
        if self._give_up_at is not None and now >= self._give_up_at:
            self.close("no_answer")
        if self.link is None or self._opened is None:
            return
        if now >= self._beat_at:
            gap = limits.SERVED_BEAT_SECONDS if self.is_served else limits.HEARTBEAT_SECONDS
            self._beat_sent, self._beat_at = now, now + gap
            beat = wire.Beat(self.lobby.match if self.lobby else 0, self._shown)
            self._links.send_datagram(self.link, wire.encode(beat))
        if self._game and (due := self._gestures.take_due(now)):
            self._links.send_datagram(self.link, wire.encode(wire.Live(self._game.match, *due)))
        while (bots := self._idle_bots()) and (game := self._game):
            if (seat := bots.take_due(game.seq, now)) is None:
                break
            if (command := bots.choose(game.view, seat, now)) is not None:
                self.request(requests.Play(seat, command), now)

    def next_timer(self) -> float | None:
        bots = self._idle_bots()
        beat = None if self.link is None or self._opened is None else self._beat_at
        gesture = self._gestures.next_timer() if beat is not None and self._game else None
        return earliest(
            [
                beat,
                gesture,
                self._give_up_at,
                self.witness.next_timer(),
                bots.next_timer() if bots else None,
            ]
        )

    def _idle_bots(self) -> Bots | None:
        """A bot waits for each answer, so that it never acts on a view without its own move."""
        return self._bots if self._game and self.is_in and not self._outbox.unanswered else None

    def _send(self, message: wire.Hello | wire.FromGuest) -> None:
        if self.link is not None:
            self._links.send(self.link, wire.encode(message))

    def _send_requests(self) -> None:
        if self.lobby and self.is_in:
            for ask in self._outbox.due(self.lobby):
                self._send(ask)

    def _gesture(self, gesture: Gesture) -> None:
        if not (self.is_in and self._game):
            return
        try:
            self._gestures.add(wire.retype(gesture, Gesture))
        except wire.Nonsense as error:
            self._refuse(gesture, "malformed", str(error))

    def _refuse(self, request: requests.Request, code: str, detail: str = "") -> None:
        assert self.lobby is not None
        sentences = {**REFUSALS, **GAMES[self.lobby.game].refusals}
        self._tell(news.Refused(code, sentences.get(code, REFUSALS["unknown"]), request, detail))

    def _show(self, seq: int) -> None:
        if self._game and self._shown < seq <= self._game.seq:
            self._shown = seq
            self._beat_at = min(self._beat_at, self._beat_sent + BEAT_GAP_SECONDS)

    def _hear(self, message: wire.FromHost, now: float) -> None:
        match message:
            case wire.OtherVersion():
                self.close("other_version", message.version)
            case news.Knocking() if self._welcome is None:
                self._give_up_at = now + limits.APPROVAL_SECONDS + WELCOME_SECONDS
                self._tell(message)
            case wire.Welcome() if self._welcome is None:
                self._welcome, self._lines = message, message.lines
            case wire.LobbyIs() if self._welcome:
                self._on_lobby(message.lobby, self._welcome, now)
            case wire.Commitment() if self.is_in and self.lobby:
                self._send(self.witness.part(self.lobby, message, self.link))
            case wire.View() if self.is_in:
                self._on_view(message, now)
            case wire.Entry() if self.is_in:
                self._on_entry(message, now)
            case wire.Answer() if self.is_in:
                self._on_answer(message, now)
            case news.Clocks() | news.Said() | news.Notice() if self.is_in:
                self._lines += not isinstance(message, news.Clocks)
                self._tell(message)
            case _:
                raise wire.Nonsense("out of order")

    def _on_lobby(self, lobby: Lobby, welcome: wire.Welcome, now: float) -> None:
        if lobby.game not in GAMES:
            self.close("other_game")
            return
        assert self._opened is not None
        entering.check_lobby(lobby, self.lobby, self._key)
        if self.lobby is None or lobby.match != self.lobby.match or lobby.stage == "lobby":
            self.witness.conclude()
            self._game, self._bots, self._shown = None, None, 0
        is_news = not (self.is_in and self.lobby and self.lobby.via == lobby.via)
        self.lobby = lobby
        entered = entering.entered(self._key, self._opened, welcome, lobby) if is_news else None
        if entered and entered != self._entered_as:
            self._entered_as = entered
            self._tell(entered)
        self._tell(news.LobbyChanged(lobby))
        if not self.is_in:
            self.is_in, self._give_up_at = True, None
            for ask in self._outbox.again(lobby, welcome.handled):
                self._send(ask)
        mine = [lobby.seats[seat] for seat in lobby.seats_of(self._key)]
        was_bringing, self._is_bringing = self._is_bringing, any(w and w.bringing for w in mine)
        if self._is_bringing and not was_bringing:
            self.request(requests.Bring(self._visitor.kit), now)
        if self._visitor.bot and lobby.stage == "lobby" and any(w and not w.ready for w in mine):
            self.request(requests.Ready(), now)

    def _on_view(self, message: wire.View, now: float) -> None:
        lobby, visitor = self.lobby, self._visitor
        if lobby is None or lobby.stage == "lobby" or message.match != lobby.match:
            return
        rules = GAMES[lobby.game]
        self._game = Follower(rules, len(lobby.seats), message)
        if visitor.bot:
            levels = dict.fromkeys(lobby.seats_of(self._key), visitor.bot)
            self._bots = Bots(rules, levels, visitor.pace, self._random, visitor.thinker)
        self.witness.saw_view(lobby, message, now)
        self._tell(self._game.snapshot)
        self._after_change(self._game, now)

    def _on_entry(self, message: wire.Entry, now: float) -> None:
        game = self._game
        if game is None or message.match != game.match or message.seq <= game.seq:
            return
        try:
            update = game.follow(message)
        except OutOfStep:
            self._game = None
            self._send(wire.Resync())
            return
        assert self.lobby is not None
        self.witness.saw_update(self.lobby, update, now)
        self._tell(update)
        self._after_change(game, now)

    def _after_change(self, game: Follower, now: float) -> None:
        if not self._visitor.animates:
            self._show(game.seq)
        if finished := game.finished():
            self._bots = None
            self.witness.saw_end(finished, game.rules.round(game.view), now)
        elif self._bots and game.seq:
            self._bots.follow(game.view, game.seq, now)

    def _on_answer(self, answer: wire.Answer, now: float) -> None:
        ask = self._outbox.unanswered.pop(answer.id, None)
        if ask and answer.refusal:
            self._refuse(ask.request, answer.refusal, answer.detail)
            is_fault = answer.refusal != "too_late"
            seat = ask.request.seat if isinstance(ask.request, requests.Play) else None
            if self._bots and is_fault and seat is not None:
                self._bots.refused(seat, now)
        self._send_requests()

    def _on_datagram(self, message: wire.Pulse | wire.Live) -> None:
        if isinstance(message, wire.Live):
            game, gesture = self._game, message.gesture
            is_current = game and message.match == game.match
            is_seat = self.lobby and gesture.seat < len(self.lobby.seats)
            if is_current and is_seat and self._gestures.is_fresh(message.number, gesture):
                self._tell(gesture)
            return
        latency = news.Latency(message.own, message.seats, message.paths, message.proposal)
        if self.is_in and latency != self._latency:
            self._latency = latency
            self._tell(latency)
