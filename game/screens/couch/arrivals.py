"""How a pad finds its player, and how one more player joins the couch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from game.i18n import _
from game.screens.couch.claims import Couch
from game.screens.menus import Command, Commands
from game.ui import Action, Press, Prompt, Shell
from game.ui.input.actions import DIRECTIONS, Device
from net.limits import MAX_NAME_CHARACTERS
from net.table import requests
from net.table.lobby import tidy
from net.table.mirror import Mirror


def name_problem(couch: Couch, name: str) -> str | None:
    """People on one couch are told apart by name."""
    taken = tidy(name).casefold() in (other.casefold() for other in couch.names.values())
    return _("Someone on this couch already has that name.") if taken else None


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

    def add_player(self, pad: Device | None = None) -> None:
        numbered = (_("Player {n}", n=n) for n in count(len(self.mirror.seats) + 1))
        usual = next(name for name in numbered if not name_problem(self.couch, name))

        def seat(text: str) -> None:
            name = tidy(text) or usual
            if pad:
                self.couch.claim(pad, name)
                self.shell.rumble(pad)
            self.send(requests.AddPlayer(name))

        message = _("They play on this screen, and share the controls.")
        if pad:
            message = _("You play on this screen, with pad {n}.", n=pad.number + 1)
        prompt = Prompt(
            _("Who is joining?"),
            seat,
            placeholder=usual,
            optional=True,
            message=message,
            submit=_("Join"),
            limit=MAX_NAME_CHARACTERS,
            check=partial(name_problem, self.couch),
        )
        self.shell.push(prompt)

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
        self.shell.push(Commands(_("Who has pad {n}?", n=pad.number + 1), answers, "gamepad-2"))
