"""Every widget of the kit on one screen."""

from functools import partial

from game.ui import Action, Confirm, Prompt, Rect, Screen, Ui, theme, widgets
from tools.gallery.driver import Driver


class Sampler(Screen):
    def __init__(self) -> None:
        self.tab = self.pace = 0
        self.bid = 180
        self.volume = 0.6
        self.sound = True
        self.name = ""
        self.picked: int | None = None

    def build(self, ui: Ui) -> None:
        ui.backdrop()
        left, middle, right = ui.area.inset(40).columns(3, gap=24)
        self._menu(ui, left)
        for panel in (middle, right):
            ui.panel(panel, theme.PANEL, 14, shadow=8)
        self._values(ui, middle.inset(20))
        widgets.scroll_list(ui, "list", right.inset(20), range(30), 56, partial(self._row, ui))
        ui.hint(Action.TERTIARY, "Leave", self.leave)

    def leave(self) -> None:
        self.shell.push(Confirm("Leave the table?", "A bot takes your seat.", "Leave", self.close))

    def _menu(self, ui: Ui, rect: Rect) -> None:
        title, first, second, seats, words, *_rest = rect.rows(6, gap=12, height=76)
        ui.text("Parlour", title, 62, 800)
        widgets.menu_card(ui, "play", first, "building-2", "Estates", "2–6 players", self.leave)
        widgets.menu_card(
            ui, "history", second, "history", "History", "", None, disabled="No games"
        )
        for seat, cell in enumerate(seats.columns(len(theme.SEATS))):
            widgets.seat_token(ui, seat, cell.cx, cell.cy, 17)
        ui.paragraph("Zoë, Ωμέγα, Привет, שלום ☂ and $1,240 share one line of type.", words)

    def _values(self, ui: Ui, rect: Rect) -> None:
        def keep(name: str) -> partial[None]:
            return partial(setattr, self, name)

        rows = iter(rect.rows(9, gap=12, height=48))
        widgets.tabs(ui, "tabs", next(rows), ["Rules", "Mods"], self.tab, keep("tab"))
        widgets.toggle(ui, "sound", next(rows), "Sound", self.sound, keep("sound"))
        widgets.chooser(ui, "pace", next(rows), "Pace", ["Brisk", "Calm"], self.pace, keep("pace"))
        widgets.stepper(
            ui, "bid", next(rows), self.bid, keep("bid"), low=50, high=9000, label="Bid"
        )
        widgets.slider(ui, "volume", next(rows), "Volume", self.volume, keep("volume"))
        widgets.text_field(ui, "name", next(rows), self.name, keep("name"), label="Name", limit=24)
        kinds: list[widgets.ButtonKind] = ["primary", "quiet", "outline", "danger"]
        cells = next(rows).columns(2, gap=12) + next(rows).columns(2, gap=12)
        for kind, cell in zip(kinds, cells, strict=True):
            widgets.button(ui, kind, cell, kind.title(), self.leave, kind, icon="key-round")
        widgets.progress(ui, next(rows).inset(0, 20), self.volume)

    def _row(self, ui: Ui, number: int, rect: Rect) -> None:
        pick = partial(setattr, self, "picked", number)
        widgets.button(ui, f"row:{number}", rect, f"Table {number}", pick, align="left")


def leg(driver: Driver) -> None:
    driver.show(Sampler())
    driver.reach("primary")
    driver.shot("kit")
    driver.shell.push(Prompt("Your name", print, value="Ada", message="Others see this name."))
    driver.shell.toast("Controller connected", "success")
    driver.shot("kit-keyboard")
