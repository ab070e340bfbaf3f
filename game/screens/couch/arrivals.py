"""How a pad finds its player, and how one more player joins the couch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from game.i18n import _
from game.screens.couch.claims import Couch
from game.screens.menus import Command, Commands
from game.store.profile import Profile
from game.ui import Action, DeviceKind, Press, Prompt, Screen, Shell
from game.ui.input.actions import DIRECTIONS, Device
from net.limits import MAX_NAME_CHARACTERS, MAX_PLAYERS
from net.table import requests
from net.table.lobby import tidy
from net.table.mirror import Mirror

COMPANIONS_KEPT = 6


def name_problem(couch: Couch, name: str) -> str | None:
    """People on one couch are told apart by name."""
    taken = tidy(name).casefold() in (other.casefold() for other in couch.names.values())
    return _("Someone on this couch already has that name.") if taken else None


def remember_companions(profile: Profile, couch: Couch) -> None:
    """Keep the names that the others on the couch chose, the latest first."""
    if couch.is_shared:
        unchosen = {profile.name, *(_("Player {n}", n=n + 1) for n in range(MAX_PLAYERS))}
        names = [name for name in couch.names.values() if name not in unchosen]
        known = dict.fromkeys([*names, *profile.settings.companions])
        profile.change(companions=tuple(known)[:COMPANIONS_KEPT])


class _ForOnePad(Screen):
    """A question to one pad, which the others can only close: all press at once on a couch."""

    pad: Device | None = None

    def on_action(self, press: Press) -> bool:
        pad, is_pad = self.pad, press.device.kind is DeviceKind.PAD
        if pad is None or pad not in self.shell.pads.connected or not is_pad or press.device == pad:
            return False
        if press.action is Action.CONFIRM:
            self.shell.toast(_("One at a time: pad {n} answers first.", n=pad.number + 1))
        return press.action is not Action.BACK


class _PadPrompt(_ForOnePad, Prompt):
    pass


class _PadCommands(_ForOnePad, Commands):
    pass


@dataclass
class Arrivals:
    shell: Shell
    couch: Couch
    mirror: Mirror
    send: Callable[[requests.Request], object]

    @property
    def has_room(self) -> bool:
        """Whether one more can join. A bot gives up its seat to a person."""
        lobby = self.mirror.lobby
        if lobby is None or lobby.stage != "lobby" or not self.mirror.seats:
            return False
        return not self.mirror.is_ranked and not all(who and who.key for who in lobby.seats)

    def greet(self, press: Press) -> bool:
        """Find out whose a strange pad is. True if that took the press."""
        couch, pad = self.couch, press.device
        if not couch.is_stranger(pad) or not (couch.padless or self.has_room):
            return False
        if couch.padless and not (couch.is_shared or couch.expects_company):
            couch.claim(pad, couch.names[couch.padless[0]])
            return False
        if couch.is_shared and len(couch.pads) == 1:
            return False
        if press.action in DIRECTIONS or press.action is Action.BACK:
            return False
        if couch.padless:
            self._ask_whose(pad)
        else:
            self.add_player(pad)
        return True

    def latecomer(self) -> str | None:
        """A reason not to start yet: pads are joining, and one of them has not."""
        couch = self.couch
        waiting = [pad for pad in couch.pads if couch.is_stranger(pad)]
        if couch.is_shared and self.has_room and 0 < len(waiting) < len(couch.pads):
            return _("Pad {n} has not joined.", n=waiting[0].number + 1)
        return None

    def add_player(self, pad: Device | None = None) -> None:
        """Offer the names that have played here before, or else ask for one."""
        known = self.shell.profile.settings.companions if self.shell.profile else ()
        answers = [
            Command(f"companion:{number}", "user-round", name, partial(self._seat, pad, name))
            for number, name in enumerate(known)
            if not name_problem(self.couch, name)
        ]
        if answers:
            ask = partial(self._ask_name, pad)
            answers.append(Command("companion:new", "user-round-plus", _("A new player"), ask))
            self._ask(pad, _PadCommands(_("Who is joining?"), answers, "gamepad-2"))
        else:
            self._ask_name(pad)

    def _seat(self, pad: Device | None, name: str) -> None:
        if pad:
            self.couch.claim(pad, name)
            self.shell.rumble(pad)
        self.send(requests.AddPlayer(name))

    def _ask(self, pad: Device | None, question: _ForOnePad) -> None:
        question.pad = pad
        self.shell.push(question)

    def _ask_name(self, pad: Device | None) -> None:
        numbered = (_("Player {n}", n=n) for n in count(len(self.mirror.seats) + 1))
        usual = next(name for name in numbered if not name_problem(self.couch, name))
        message = _("They play on this screen, and share the controls.")
        if pad:
            message = _("You play on this screen, with pad {n}.", n=pad.number + 1)
        prompt = _PadPrompt(
            _("Who is joining?"),
            lambda text: self._seat(pad, tidy(text) or usual),
            placeholder=usual,
            optional=True,
            message=message,
            submit=_("Join"),
            limit=MAX_NAME_CHARACTERS,
            check=partial(name_problem, self.couch),
        )
        self._ask(pad, prompt)

    def _ask_whose(self, pad: Device) -> None:
        couch = self.couch
        answers = [
            Command(f"claim:{seat}", "user-round", name, partial(couch.claim, pad, name))
            for seat, name in couch.names.items()
            if seat in couch.padless
        ]
        if self.has_room:
            join = partial(self.add_player, pad)
            answers.append(Command("claim:new", "user-round-plus", _("A new player"), join))
        share = partial(couch.claim, pad, None)
        answers.append(Command("claim:all", "users-round", _("We pass it around"), share))
        self._ask(pad, _PadCommands(_("Who has pad {n}?", n=pad.number + 1), answers, "gamepad-2"))
