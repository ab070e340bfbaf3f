"""The lobby's frame: the way in for others above, and the way into the game below."""

from functools import partial

from engine.rules import Seat
from game.i18n import _, ngettext, pgettext
from game.screens.couch import Couch
from game.screens.couch.arrivals import Arrivals, remember_companions
from game.screens.games import LOOKS
from game.screens.learning.rules import show_table_rules
from game.screens.lobby.files import draw_files
from game.screens.lobby.options import Options
from game.screens.lobby.seats import Seats
from game.screens.lobby.usher import Usher
from game.screens.table.chat import chat_box
from game.screens.table.invite import InviteDialog, copy_code
from game.screens.table.leaving import ask_to_leave
from game.screens.table.people import draw_knock, draw_question
from game.screens.table.screen import Feed
from game.store.profile import Profile
from game.store.servers import ServerList
from game.ui import Action, Confirm, Device, Press, Rect, Screen, Ui, theme, widgets
from game.words.ranked import absence_words, start_words
from game.words.reach import proposal_words, proposed
from game.words.seats import swap_words
from game.words.table import name_list, occupant_name
from game.words.themed import wear
from net.table import requests
from net.table.lobby import Lobby, Occupant

MAX_SIZE = (1360, 760)
GAP = 16
CHAT_CONTROLS = 108


class LobbyScreen(Screen):
    def __init__(self, feed: Feed, profile: Profile, couch: Couch, usher: Usher) -> None:
        self._feed = feed
        self._mirror = feed.mirror
        self._profile = profile
        self._couch = couch
        self._usher = usher
        self._options = Options(self, feed, usher, ServerList(profile.folder).servers)
        self._passed_over: set[bytes | None] = set()
        """Whoever was proposed as host, and turned down."""
        self._doubt: tuple[Confirm, str] | None = None
        """The question whether to go ahead anyway, and the reason that it gives."""
        self._toast_room: Rect | None = None

    @property
    def _arrivals(self) -> Arrivals:
        return Arrivals(self.shell, self._couch, self._mirror, self._feed.send)

    def opened(self) -> None:
        """The pad that led here is the first player's."""
        names, pad = list(self._couch.names.values()), self.shell.device
        if len(names) == 1 and self._couch.is_stranger(pad):
            self._couch.claim(pad, names[0])

    def closed(self) -> None:
        wear()
        remember_companions(self._profile, self._couch)

    def tick(self, dt: float) -> None:
        self._follow_doubt()
        if (lobby := self._mirror.lobby) and self._usher.follow(lobby):
            self.invalidate()
        if self in self.shell.visible():
            self._options.tick()

    def on_action(self, press: Press) -> bool:
        return self._arrivals.greet(press)

    def on_pad(self, device: Device, connected: bool) -> None:
        self.invalidate()

    def toast_room(self) -> Rect | None:
        """Over the last panel, as the top holds the code."""
        return self._toast_room

    def refused(self) -> None:
        """The table turned something down, so only what it says itself can be shown."""
        self._options.forget_wishes()

    def build(self, ui: Ui) -> None:
        ui.backdrop()
        lobby, entered = self._mirror.lobby, self._mirror.entered
        if lobby is None or entered is None:
            return
        wear(self._usher.theme(lobby))
        room = ui.area.inset(32, 20)
        room = room.centred(min(room.w, MAX_SIZE[0]), min(room.h, MAX_SIZE[1]))
        header, body = room.cut_top(64, gap=GAP)
        footer, body = body.cut_bottom(72, gap=GAP)
        self._header(ui, header, lobby)
        panels = body.split_x(*((44, 42, 32) if entered.invite else (1, 1)), gap=GAP)
        for panel in (*panels, footer):
            ui.panel(panel, theme.PANEL, 14, shadow=8)
        self._toast_room = panels[-1].inset(8).cut_bottom(CHAT_CONTROLS if entered.invite else 0)[1]
        seats = Seats(ui, self._feed, lobby, self._profile, self._arrivals, self._usher)
        seats.draw(panels[0].inset(16))
        self._options.draw(ui, panels[1].inset(16), lobby)
        if entered.invite:
            heading, chat = panels[2].inset(16).cut_top(32, gap=12)
            ui.text(_("Chat"), heading.inset(4, 0), 20, 700)
            chat_box(ui, chat, self._feed)
        self._footer(ui, footer.inset(16, 12), lobby)

    def _header(self, ui: Ui, rect: Rect, lobby: Lobby) -> None:
        look, entered = LOOKS[lobby.game], self._mirror.entered
        badge, words = rect.cut_left(64, gap=16)
        ui.panel(badge, theme.BACKGROUND, 14)
        ui.icon(look.icon, *badge.centre, 36, theme.FOCUS, stroke=1.8)
        facts = [_(look.title)] if lobby.settings.title else []
        if entered and entered.invite:
            share, words = words.cut_right(480, gap=16)
            self._share(ui, share, lobby.code)
            if host := lobby.person(lobby.host):
                facts.append(_("hosted by {name}", name=occupant_name(host)))
            if lobby.via and self._mirror.reach.state == "registered":
                facts.append(_("on the internet"))
            elif entered.address:
                facts.append(str(entered.address))
            facts += [_("password needed")] if lobby.password else []
        elif self._couch.expects_company or self._couch.is_shared:
            facts.append(_("To join, press a button on your pad. Or add a player, and share one."))
        elif len(lobby.seats) == 1:
            facts.append(_("A table to yourself"))
        else:
            facts.append(_("A private table against bots"))
        title, detail = words.split_y(5, 3)
        ui.text(lobby.settings.title or _(look.title), title, 32, 800, min_size=22)
        ui.text(" · ".join(facts), detail, 15, colour=theme.MUTED)

    def _share(self, ui: Ui, rect: Rect, code: str) -> None:
        link, card = rect.cut_right(176, gap=12)
        copy = partial(copy_code, self.shell, code)
        ui.control("copy:code", card, copy, hint=_("Copy code"), radius=14)
        ui.panel(card, theme.PANEL, 14, shadow=8)
        label, letters = card.inset(20, 0).cut_left(56)
        mark, letters = letters.cut_right(20, gap=12)
        ui.text(_("Code"), label, 15, 600, theme.MUTED, min_size=13)
        ui.text("\N{THIN SPACE}".join(code), letters, 32, 800, theme.FOCUS, "centre", min_size=20)
        ui.icon("copy", *mark.centre, 20, theme.MUTED)
        invite = partial(self.shell.push, InviteDialog(self._mirror, self._feed.send))
        widgets.button(ui, "invite", link, _("Invite"), invite, icon="qr-code")

    def _footer(self, ui: Ui, rect: Rect, lobby: Lobby) -> None:
        back, rest = rect.cut_left(148, gap=8)
        book, rest = rest.cut_left(rest.h, gap=16)
        rules = partial(show_table_rules, self.shell, lobby)
        widgets.icon_button(ui, "rules", book, "book-open", _("How to play"), rules, "outline")
        ui.hint(Action.VIEW, _("How to play"), rules)
        go, status = rest.cut_right(240, gap=24)
        leave = self._feed.leave
        if self._couch.is_shared or (self._mirror.entered and self._mirror.entered.invite):
            leave = partial(ask_to_leave, self.shell, self._feed)
        widgets.button(ui, "leave", back, _("Leave"), leave, "outline", icon="log-out")
        ui.hint(Action.BACK, _("Leave"), leave)
        if self._mirror.is_ranked:
            _draw_status(ui, rest, f"{start_words()} {absence_words()}", theme.MUTED)
            return
        lacking, unready = self._lacking(lobby), self._unready(lobby)
        words = _("Everyone is ready.") if self._mirror.is_host else _("The host starts the game.")
        if not self._question(ui, status, lobby):
            rest = draw_files(ui, status, self._feed)
            status = self._usher.draw_progress(ui, status) if rest is status else rest
            ink = theme.FOCUS if lacking else theme.MUTED
            _draw_status(ui, status, lacking or unready or words, ink)
        add = partial(widgets.button, ui, size=18, default=True)
        if self._mirror.is_host:
            kind: widgets.ButtonKind = "quiet" if unready else "primary"
            why_not = lacking and _("It cannot start yet.")
            add("start", go, _("Start the game"), self._go, kind, icon="play", disabled=why_not)
            ui.hint(Action.MENU, pgettext("verb", "Start"), self._go, disabled=why_not)
        elif self._mirror.seats:
            ready = all(
                who and who.ready for who in map(lobby.seats.__getitem__, self._mirror.seats)
            )
            label = _("Not ready after all") if ready else _("I am ready")
            flip = partial(self._feed.send, requests.Ready(False)) if ready else self._go
            add(
                "ready",
                go,
                label,
                flip,
                "quiet" if ready else "primary",
                icon="x" if ready else "check",
            )
            ui.hint(Action.MENU, label, flip)
        else:
            why_not = None if None in lobby.seats else _("There is no free seat.")
            sit = partial(self._feed.send, requests.Sit())
            add("sit", go, _("Take a seat"), sit, icon="armchair", disabled=why_not)

    def _question(self, ui: Ui, rect: Rect, lobby: Lobby) -> bool:
        """Draw the first thing that this device is asked, if there is one."""
        entered = self._mirror.entered
        if self._mirror.is_host and lobby.knocks:
            draw_knock(ui, rect, self._feed, lobby.knocks[0])
            return True
        for seat, _mine in lobby.swaps_asked_of(entered.key) if entered else ():
            if who := lobby.seats[seat]:
                answer = partial(self._answer_swap, seat)
                draw_question(ui, rect, "swap", swap_words(who), (_("Swap"), _("Stay")), answer)
                return True
        who, proposal = proposed(self._mirror), self._mirror.latency.proposal
        if self._mirror.is_host and who and proposal and who.key not in self._passed_over:
            words, answer = proposal_words(who, proposal), partial(self._answer_proposal, who)
            draw_question(ui, rect, "proposal", words, (_("Hand over"), _("Not now")), answer)
            return True
        return False

    def _answer_proposal(self, who: Occupant, accept: bool) -> None:
        if accept and self._mirror.lobby and who in self._mirror.lobby.seats:
            self._feed.send(requests.PassHost(self._mirror.lobby.seats.index(who)))
        else:
            self._passed_over.add(who.key)

    def _answer_swap(self, seat: Seat, accept: bool) -> None:
        self._feed.send(requests.AnswerSwap(accept, seat))

    def _lacking(self, lobby: Lobby) -> str | None:
        """Why the game cannot start, even by force."""
        rules = self._mirror.rules
        least = max(rules.players[0], min(2, len(lobby.seats)))
        if (short := least - len(lobby.players)) > 0:
            return ngettext(
                "The game needs {n} more player.", "The game needs {n} more players.", short
            )
        for who in lobby.players:
            if who.kit and who.kit.problems:
                problem = _(rules.refusals.get(who.kit.problems[0], who.kit.problems[0]))
                return _("{name}: {problem}", name=occupant_name(who), problem=problem)
        code = self._usher.objection(lobby)
        return code and _(rules.refusals.get(code, code))

    def _unready(self, lobby: Lobby) -> str | None:
        guests = [who for who in lobby.players if who.key not in (None, lobby.host)]
        unready, entered = [who for who in guests if not who.ready], self._mirror.entered
        if entered and any(who.key == entered.key for who in unready):
            return _("Say when you are ready.")
        names = [occupant_name(who) for who in unready]
        if not names:
            return None
        return ngettext(
            "{names} is not ready.", "{names} are not ready.", len(names), names=name_list(names)
        )

    def _reason_to_wait(self) -> str:
        lobby = self._mirror.lobby
        unready = self._unready(lobby) if lobby and self._mirror.is_host else None
        return " ".join(filter(None, (unready, self._arrivals.latecomer(), self._usher.caution())))

    def _go(self) -> None:
        """The host starts, and a guest is ready. With a reason to wait, they are asked first."""
        reason = self._reason_to_wait()
        title, yes = _("Ready anyway?"), _("I am ready")
        go = partial(self._feed.send, requests.Ready())
        if self._mirror.is_host:
            title, yes = _("Start anyway?"), pgettext("verb", "Start")
            go = partial(self._feed.send, requests.Start(force=bool(reason)))
        if reason:
            self._doubt = Confirm(title, reason, yes, go, no=_("Wait"), danger=False), reason
            self.shell.push(self._doubt[0])
        else:
            go()

    def _follow_doubt(self) -> None:
        """The question gives the reason as it is now, and goes when there is none."""
        if not (self._doubt and self._doubt[0] in self.shell.stack):
            return
        (doubt, asked), reason = self._doubt, self._reason_to_wait()
        if reason != asked:
            doubt.close()
            if reason:
                self._go()


def _draw_status(ui: Ui, rect: Rect, words: str, ink: str) -> None:
    if ui.measure(words, 16) <= rect.w:
        ui.text(words, rect, 16, colour=ink, align="right")
    else:
        ui.paragraph(words, rect.inset(0, 4), 15, colour=ink, align="right", line_height=1.3)
