"""Each decision of Estates, on a real board whose game has been arranged by hand."""

from collections.abc import Callable

from engine.estates import commands as cmd
from engine.estates.game import ESTATES
from engine.estates.state import Estate
from engine.rules import Seat
from game.store.mods.library import load_content
from game.ui.guard import GUARD_SECONDS
from net.table import news
from tools.gallery.driver import Driver
from tools.gallery.estates.board import StagedTable


class Scene(StagedTable):
    """Seat 0 is on turn, and nobody owns anything. Arrange `state`, and then call `show`."""

    def __init__(self, driver: Driver, players: int = 4, *, couch: int = 1, **rules: int) -> None:
        base = load_content("estates", ["base"])
        content = ESTATES.configure(base, {"starting_tiles": 0, "truce_rounds": 0} | rules)
        super().__init__(driver, players, content, couch=couch)

    def give(self, seat: Seat, *tiles: str, level: int = 0, mortgaged: bool = False) -> None:
        for tile in tiles:
            self.state.estates[self.state.content.index[tile]] = Estate(seat, level, mortgaged)

    def stand_before(self, seat: Seat, tile: str) -> None:
        """Put the seat where its 2 leads to the tile."""
        self.state.players[seat].position = self.state.content.index[tile] - 2

    def imprison(self, seat: Seat) -> None:
        player = self.state.players[seat]
        player.jailed, player.position = True, self.state.content.jail

    def show(self) -> None:
        self.news.append(news.Snapshot(1, self.match.seq, 0, self.match.view(self._viewer)))
        self.rest()

    def act(self, seat: Seat, command: cmd.Command) -> None:
        """Play a command, and let the window catch up."""
        self.play(seat, command)
        self.catch_up()

    def start_clock(self, seconds: int, bank: int = 0) -> None:
        banks = (bank * 1000,) * len(self.state.players)
        clocks = news.Clocks(allowed=seconds * 1000, running=True, banked=bool(bank), banks=banks)
        self.news.append(clocks)
        self.catch_up()

    def rest(self) -> None:
        """Wait as a player would who reads before pressing."""
        self.catch_up()
        self.driver.advance(GUARD_SECONDS + 0.1)


def midgame(driver: Driver) -> Scene:
    scene = Scene(driver)
    scene.give(0, "mercer_street", level=2)
    scene.give(0, "glover_yard", "silk_arcade", level=1)
    scene.give(0, "kiln_road", "anvil_square", "solar_farm", "opera_steps")
    scene.give(0, "heron_way", mortgaged=True)
    scene.give(1, "tannery_row", "rope_walk", "eel_quay", level=2)
    scene.give(1, "lantern_hill", "rialto_row", "fibre_grid")
    scene.give(2, "saffron_bay", "dune_parade", "lark_rise")
    scene.give(3, "linden_park", "comet_tower")
    return scene


def auction(scene: Scene) -> None:
    scene.state.current = 1
    scene.stand_before(1, "copper_cross")
    scene.show()
    scene.act(1, cmd.Move(2))
    scene.act(2, cmd.Bid(0))
    scene.start_clock(12)


def sealed(scene: Scene) -> None:
    auction(scene)
    scene.act(0, cmd.Bid(200))


def manage(scene: Scene) -> None:
    scene.show()
    scene.start_clock(12, bank=45)
    scene.driver.pad.press("x")


def takeover(scene: Scene) -> None:
    scene.stand_before(0, "eel_quay")
    scene.show()
    scene.act(0, cmd.Move(2))
    scene.driver.choose("takeover")


def trade(scene: Scene) -> None:
    scene.show()
    scene.driver.pad.press("y")
    for tile in ("solar_farm", "lantern_hill", "rialto_row"):
        scene.driver.choose(f"trade:tile:{tile}")
    scene.driver.reach("trade:give:cash")
    scene.driver.type("350")


def notice(scene: Scene) -> None:
    scene.show()
    scene.act(1, cmd.Offer(0, 120, ("fibre_grid",), 0, ("opera_steps",)))


def offer(scene: Scene) -> None:
    notice(scene)
    scene.act(2, cmd.Offer(0, 90, ask_tiles=("heron_way",)))
    scene.driver.pad.press("y")


def jail(scene: Scene) -> None:
    scene.imprison(0)
    scene.show()


def bribe(scene: Scene) -> None:
    jail(scene)
    scene.driver.choose("jail:bribe")


def route(scene: Scene) -> None:
    jail(scene)
    scene.driver.choose("jail:route")


def vote(scene: Scene) -> None:
    scene.state.current = 1
    scene.imprison(1)
    scene.show()
    scene.act(1, cmd.Bribe(150))
    scene.act(3, cmd.Vote(True))


SCENES: tuple[Callable[[Scene], None], ...] = (
    auction, sealed, manage, takeover, trade, notice, offer, jail, bribe, route, vote,
)  # fmt: skip


def leg(driver: Driver) -> None:
    for arrange in SCENES:
        scene = midgame(driver)
        arrange(scene)
        scene.rest()
        driver.shot(f"estates-{arrange.__name__}")
