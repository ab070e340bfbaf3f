"""How a player appears to the others: their name, colour and avatar."""

from functools import partial

from engine.rules import Seat
from game.i18n import _
from game.screens.avatars import GRID_HEIGHT, avatar_grid
from game.screens.couch import Couch
from game.screens.couch.arrivals import name_problem
from game.screens.table.screen import Feed
from game.store.profile import Profile
from game.ui import DeviceKind, Dialog, Rect, Ui, theme, widgets
from game.words.manners import word_filter
from net.limits import MAX_NAME_CHARACTERS
from net.table import requests
from net.table.lobby import COLOURS, Occupant, tidy


class NameAndLook(Dialog):
    """A colour or an avatar changes at once, and the name when the dialog closes."""

    def __init__(self, feed: Feed, profile: Profile, couch: Couch, seat: Seat) -> None:
        self._feed, self._profile, self._couch, self._seat = feed, profile, couch, seat
        self._name = self._first_name = who.name if (who := self._occupant()) else ""
        self._owns_profile = not couch.is_shared or self._name == profile.name

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Name and look"), 600, 324 + GRID_HEIGHT, icon="user-round")
        field, body = body.cut_top(52, gap=20)
        swatches, body = body.cut_top(48, gap=20)
        widgets.text_field(
            ui,
            "name",
            field,
            self._name,
            partial(setattr, self, "_name"),
            label=_("Your name"),
            limit=MAX_NAME_CHARACTERS,
            on_submit=None if self.shell.device.kind is DeviceKind.PAD else self.close,
            default=True,
        )
        for colour, cell in enumerate(swatches.columns(COLOURS, gap=7)):
            self._swatch(ui, colour, cell)
        chosen = who.avatar if (who := self._occupant()) else ""
        avatar_grid(ui, body.cut_top(GRID_HEIGHT)[0], chosen, self._choose_avatar)
        place, rest = body.cut_bottom(48)[0].cut_right(160, gap=12)
        if self._couch.is_shared and (pad := self._couch.pad_of(self._seat)):
            label = _("Give up pad {n}", n=pad.number + 1)
            release = partial(self._couch.release, self._first_name)
            widgets.button(ui, "release", rest.cut_left(240)[0], label, release, icon="gamepad-2")
        widgets.button(ui, "done", place, _("Done"), self.close, "primary")

    def closed(self) -> None:
        name = tidy(self._name)
        if not name or name == self._first_name:
            return
        is_new = name.casefold() != self._first_name.casefold()
        if is_new and (problem := name_problem(self._couch, name)):
            self.shell.toast(problem, "warning")
            return
        self._feed.send(requests.Rename(name, self._seat))
        if not word_filter(self._profile.settings.word_filter).objects_to(name):
            self._couch.rename(self._first_name, name)
            if self._owns_profile:
                self._profile.change(name=name)

    def _choose_avatar(self, avatar: str) -> None:
        self._feed.send(requests.SetAvatar(avatar, self._seat))
        if self._owns_profile:
            self._profile.change(avatar=avatar)

    def _occupant(self) -> Occupant | None:
        mirror = self._feed.mirror
        return (
            mirror.lobby.seats[self._seat] if mirror.lobby and self._seat in mirror.seats else None
        )

    def _swatch(self, ui: Ui, colour: int, rect: Rect) -> None:
        players = lobby.players if (lobby := self._feed.mirror.lobby) else []
        holder = next((who for who in players if who.colour == colour and not who.bot), None)
        own = holder is not None and holder is self._occupant()
        taken = _("{name} has that colour.", name=holder.name) if holder and not own else None
        choose = partial(self._feed.send, requests.Recolour(colour, self._seat))
        ui.control(f"colour:{colour}", rect, choose, hint=_("Choose"), disabled=taken)
        if own:
            ui.panel(rect, theme.LINE)
        if taken:
            ui.disc(*rect.centre, 16, theme.BACKGROUND, border=theme.seat_style(colour).colour)
            ui.icon("lock", *rect.centre, 14, theme.MUTED)
        else:
            widgets.seat_token(ui, colour, *rect.centre, 20 if own else 16, rim=own)
