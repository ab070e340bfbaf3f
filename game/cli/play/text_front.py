"""A table in sentences, for people."""

import math
import time
from collections import deque
from typing import Any

from game.cli import console
from game.cli.dialects import DIALECTS
from game.cli.lines import Rejected
from game.cli.play import typed
from game.cli.play.typed import rating
from game.cli.play.typed.seats import questions
from game.i18n import _, number
from game.words.fairness import verdict_words
from game.words.files import fetching_words, file_refusal_words
from game.words.forwarding import forwarding_words
from game.words.keeping import ON_PURPOSE, gap_words, interruption_words, is_cut_off, new_host_words
from game.words.reach import proposal_words, proposed, reach_words
from game.words.table import closing_words, is_asked_again, notice_words, rematch_words
from net.limits import MIB
from net.table import news, requests
from net.table.lobby import Lobby
from net.table.mirror import Mirror

STORY_EVENTS = 1_000


class TextFront:
    """With nobody attending, it tells the story and asks for nothing."""

    def __init__(self, mirror: Mirror, attended: bool) -> None:
        self._mirror = mirror
        self._attended = attended
        self._story: deque[tuple[int, Any]] = deque(maxlen=STORY_EVENTS)
        self._seats_shown: list[str] = []
        self._prompt_shown: object = None
        self._clock_shown: object = None
        self._is_arriving = True
        """Whether the lobby is still as it was on entering, so that notices are from before."""
        self._progress_shown: tuple[int, bool] | None = None

    def show(self, item: news.News) -> None:
        mirror, before = self._mirror, self._mirror.lobby
        if isinstance(item, news.Update):
            self._show_update(item)
            return
        if isinstance(item, news.LobbyChanged):
            for remark in (new_host_words, rematch_words):
                if words := remark(mirror, item.lobby):
                    console.say(words)
        last_proposed, is_new_here = proposed(mirror), mirror.view is None
        must_agree = isinstance(item, news.LobbyChanged) and is_asked_again(mirror, item.lobby)
        mirror.fold(item, time.monotonic())
        match item:
            case news.LobbyChanged(lobby):
                self._is_arriving = before is None
                self._show_lobby(lobby, before)
                if self._attended and must_agree:
                    console.say(_("Type ready to agree."))
                if self._attended and (asked := questions(mirror, lobby, before)):
                    console.say(*asked)
            case news.Reach() if mirror.lobby and mirror.lobby.via:
                console.say(reach_words(mirror))
            case news.Latency(proposal=news.Proposal() as proposal) if mirror.is_host:
                if (
                    self._attended
                    and (who := proposed(mirror))
                    and not (last_proposed and last_proposed.key == who.key)
                ):
                    console.say(proposal_words(who, proposal), _("Type handover to agree."))
            case news.Forwarding(state="off"):
                console.say(_("The port is closed again."))
            case news.Forwarding():
                console.say(forwarding_words(item))
                if item.address and mirror.entered:
                    console.say(*console.columns([(_("Invite"), mirror.entered.invite)]))
            case news.Knocking():
                console.say(_("Waiting for the host to let you in…"))
            case news.Fetching():
                self._show_fetching(item)
            case news.FileRefused():
                console.say(file_refusal_words(item))
            case news.ModKept():
                console.say(item.words)
            case news.Snapshot():
                self._story.clear()
                if item.seq and is_new_here:
                    console.say(gap_words(mirror))
                if item.seq:
                    self._prompt()
            case news.Clocks() if self._attended:
                self._show_clock()
            case news.Refused():
                hint = _("Type start now to begin anyway.") if item.code == "not_ready" else ""
                console.say(" ".join(filter(None, [_(item.message), item.detail, hint])))
            case news.Said() if not mirror.is_muted(item):
                console.say(f"<{item.name}> {item.text}")
            case news.Notice() if is_new_here and before and before.stage != "lobby":
                pass  # Old news: the chat so far comes before the view.
            case news.Notice() if is_new_here and self._is_arriving:
                pass
            case news.Notice() if item.name != self._own_name():
                console.say(notice_words(item))
            case news.Reconnecting() | news.Paused():
                console.say(interruption_words(item))
                if isinstance(item, news.Paused) and is_cut_off(mirror, item):
                    console.say(_("Check this device’s Wi-Fi or cable."))
                if self._attended and isinstance(item, news.Paused) and item.can_go_alone:
                    console.say(_("Type alone to carry on without them, or keep to stop for now."))
            case news.Resumed():
                console.say(_("The table goes on."))
            case news.Finished():
                self._show_finish(item)
            case news.Closed() if item.reason in ON_PURPOSE or mirror.finished:
                console.say(closing_words(item))

    def _show_fetching(self, fetching: news.Fetching) -> None:
        """A line for each quarter, and one when it stalls or goes on, and one at the end."""
        quarters = 4 * fetching.done // fetching.total if fetching.total > MIB else 0
        progress = quarters, fetching.stalled
        if not fetching.total and self._progress_shown:
            self._progress_shown = None
            console.say(_("The table’s files have arrived."))
        elif fetching.total and progress != self._progress_shown:
            self._progress_shown = progress
            console.say(fetching_words(fetching))

    def read(self, line: str | None) -> requests.Request | None:
        try:
            answer = (
                [_("That is too long.")]
                if line is None
                else typed.interpret(line, self._mirror, self._story)
            )
        except Rejected as rejected:
            answer = str(rejected).split("\n")
        if not isinstance(answer, list):
            return answer
        if answer:
            console.say(*answer)
        return None

    def _own_name(self) -> str | None:
        lobby, entered = self._mirror.lobby, self._mirror.entered
        person = lobby.person(entered.key) if lobby and entered else None
        return person.name if person else None

    def _show_lobby(self, lobby: Lobby, before: Lobby | None) -> None:
        if before is None:
            self._welcome(lobby)
        elif before.stage == "lobby":
            self._show_changes(lobby, before)
        elif before.stage == "finished" and self._attended:
            self._show_rematch(lobby, before)
        began = lobby.stage == "playing" and before is not None and before.match != lobby.match
        if began:
            console.say("", _("The game begins."))
        seats = typed.seat_lines(self._mirror)
        if seats and (before is None or began or lobby.stage == "lobby"):
            is_fresh = before is None or began or before.stage != "lobby"
            if rows := seats if is_fresh else _changed_rows(self._seats_shown, seats):
                console.say(*rows)
            self._seats_shown = seats

    def _welcome(self, lobby: Lobby) -> None:
        mirror, entered = self._mirror, self._mirror.entered
        lines = [lobby.settings.title] if lobby.settings.title else []
        if entered and entered.invite:
            rows = [(_("Code"), lobby.code), (_("Address"), entered.address)]
            lines += console.columns([*rows, (_("Invite"), entered.invite)])
        if self._attended:
            starts = mirror.is_host and lobby.stage == "lobby"
            lines.append(
                _("Type start when everyone is here, or help for the commands.")
                if starts
                else _("Type help for the commands.")
            )
        console.say(*lines, "")

    def _show_changes(self, lobby: Lobby, before: Lobby) -> None:
        old, new = typed.table_settings(before), typed.table_settings(lobby)
        changes = [f"{key}={value}" for key, value in new.items() if old.get(key) != value]
        if changes:
            console.say(_("Now: {changes}", changes=", ".join(changes)))

    def _show_rematch(self, lobby: Lobby, before: Lobby) -> None:
        mirror = self._mirror
        was, now = (mirror.entered and each.person(mirror.entered.key) for each in (before, lobby))
        if lobby.stage == "lobby":
            console.say("", _("The lobby is open for a rematch."))
            if mirror.is_host:
                console.say(_("Type start when everyone is here, or help for the commands."))
            elif mirror.seats and now and not now.ready:
                console.say(_("Type ready to agree."))
        elif was and now and now.ready and not was.ready:
            console.say(_("The host begins the rematch."))

    def _show_update(self, update: news.Update) -> None:
        mirror = self._mirror
        dialect, scene = DIALECTS[mirror.rules.id], typed.scene(mirror)
        lines = []
        if update.timed_out is not None:
            played = dialect.spell(scene, update.command)
            lines.append(_("Your time ran out, so the table played: {command}", command=played))
        for event in mirror.steps(update):
            if mirror.rules.recaps and mirror.rules.recaps(event):
                self._story.append((update.seq, event))
            lines.append(dialect.narrate(scene, event) or "")
            if self._attended:
                lines.append(dialect.follow_up(scene, event) or "")
        if any(lines):
            console.say(*filter(None, lines))
        self._prompt()

    def _prompt(self) -> None:
        """Say what is wanted of the player, unless they have just been told the same."""
        mirror = self._mirror
        if not (self._attended and set(mirror.seats) & set(mirror.rules.waiting(mirror.view))):
            return
        dialect, scene = DIALECTS[mirror.rules.id], typed.scene(mirror)
        lines = dialect.prompt(scene)
        occasion = dialect.occasion(scene) if dialect.occasion else lines
        shown = (mirror.rules.decision(mirror.view), occasion)
        if shown != self._prompt_shown:
            self._prompt_shown = shown
            console.say("", *lines)

    def _show_clock(self) -> None:
        """Once for each decision, since a terminal has nowhere to count down."""
        mirror, now = self._mirror, time.monotonic()
        countdown = mirror.countdown(mirror.seats[0], now) if mirror.seats else None
        if not countdown or (decision := mirror.rules.decision(mirror.view)) == self._clock_shown:
            return
        self._clock_shown = decision
        seconds, bank = (number(math.ceil(part)) for part in (countdown.left, countdown.bank))
        if countdown.bank:
            words = _("You have {seconds} s, and {bank} s in the bank.", seconds=seconds, bank=bank)
        else:
            words = _("You have {seconds} s.", seconds=seconds)
        console.say(words)

    def _show_finish(self, finished: news.Finished) -> None:
        names = typed.scene(self._mirror).names
        places = sorted(zip(finished.result.places, names, strict=False))
        console.say("", *(f"  {place}. {name}" for place, name in places))
        console.say(_("Digest: {digest}", digest=finished.digest))
        if verdict := verdict_words(finished.audit):
            console.say(verdict)
        if finished.journal:
            console.say(_("Recording: {path}", path=finished.journal))
        if finished.trouble:
            console.warn(finished.trouble)
        if self._attended and self._mirror.is_ranked:
            console.say(_("Type quit to leave the table."))
        elif self._attended:
            console.say(*rating.invitation(self._mirror), _("Type rematch to play again, or quit."))


def _changed_rows(before: list[str], rows: list[str]) -> list[str]:
    """The seats that are new or different, or all of them if one has been given up."""
    old, new = ({row.split()[0]: row.split() for row in each} for each in (before, rows))
    if old.keys() - new.keys():
        return rows
    return [row for row in rows if row.split() not in old.values()]
