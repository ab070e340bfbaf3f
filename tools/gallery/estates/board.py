"""The board of Estates, at a table that is played by hand so that its pictures never change."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from engine.estates.content import Content, Property
from engine.estates.game import ESTATES
from engine.estates.state import State
from engine.match import Match
from engine.rules import Seat
from game.screens.estates.screen import EstatesScreen
from game.store.mods.library import load_content
from net.table import news
from net.table.lobby import Occupant
from tools.gallery.driver import Driver, DriverError
from tools.gallery.staged import KEY, Staged

NAMES = ("Ada", "Bruno", "Chiyo", "Dmitri", "Esperanza Villalobos", "Femi")
MAX_COMMANDS = 5_000


class StagedTable(Staged[State, EstatesScreen]):
    """Seat 0 is the device's."""

    def __init__(
        self,
        driver: Driver,
        players: int = 4,
        content: Content | None = None,
        *,
        seed: int = 1,
        watching: bool = False,
        couch: int = 1,
        first: Seat | None = 0,
    ) -> None:
        """With no `first`, the roll for who starts is left to be watched."""
        self._random, viewer = Random(seed), frozenset(() if watching else range(couch))
        content = content or load_content("estates", ["base"])
        seats = (
            Occupant(name=name, colour=seat, key=KEY if seat in viewer else None)
            for seat, name in enumerate(NAMES[:players])
        )
        match = Match(ESTATES, content, players, bytes([seed]), [viewer])
        super().__init__(driver, match, viewer, seats)
        self.screen = EstatesScreen(self)
        driver.shell.on_tick[:] = [self._deliver]
        driver.show(self.screen)
        self.match.start(first)
        self._publish()
        if first is not None:
            self.catch_up()

    def bot_plays(self) -> None:
        """One command from a bot: an answer to an offer, or else what the game waits for."""
        for seat in (*(offer.to for offer in self.state.offers), *ESTATES.waiting(self.state)):
            view = self.match.view(frozenset([seat]))
            if command := ESTATES.bots["normal"](view, seat, self._random):
                self.play(seat, command)
                return
        seat = ESTATES.waiting(self.state)[0]
        self.play(seat, ESTATES.fallback(self.state, seat))

    def bots_play(self, reached: Callable[[State], object]) -> None:
        """Every seat, up to such a state. It fails if the game ends first."""
        last = self.match.seq + MAX_COMMANDS
        while not reached(self.state):
            if self.state.outcome or self.match.seq >= last:
                raise DriverError(f"the game never came to that, by turn {self.state.turn}")
            self.bot_plays()

    def play_until(self, reached: Callable[[State], object]) -> None:
        """Bots play, and the board catches up."""
        self.bots_play(reached)
        self.catch_up()


def board_of(tiles: int) -> Content:
    """The base game on a ring of another size: its tiles over again, or only some of them."""
    base: Content = load_content("estates", ["base"])
    ring = [base.tiles[0]]
    for place in range(1, tiles):
        lap, index = divmod(place - 1, len(base.tiles) - 1)
        tile = replace(base.tiles[index + 1], id=f"tile_{place}")
        if lap and isinstance(tile, Property):
            tile = replace(tile, group=f"{tile.group}_{lap}")
        ring.append(tile)
    cards = tuple(card for card in base.chance if not hasattr(card.effect, "tile"))
    rules = replace(base.rules, starting_tiles=1)
    return replace(base, tiles=tuple(ring), chance=cards, rules=rules)


def own_move_after(turn: int) -> Callable[[State], bool]:
    def reached(state: State) -> bool:
        ready = state.current == 0 and state.phase == "before_move" and not state.offers
        player = state.players[0]
        return state.turn >= turn and ready and len(player.hand) >= 4 and not player.jailed

    return reached


def leg(driver: Driver) -> None:
    table = StagedTable(driver, seed=9)
    driver.shot("estates-opening")
    table.play_until(own_move_after(56))
    table.news.append(news.Clocks(2_531_000, 12_000, 4_000, False, True, (45_000,) * 4))
    driver.shot("estates")
    driver.pad.press("leftshoulder")
    driver.reach("tile:22")
    driver.shot("estates-inspect")
    driver.pad.press("b")
    driver.pad.press("back")
    driver.shot("estates-log")
    driver.pad.press("b")
    table.play_until(lambda state: state.current == 0 and state.phase == "after_move")
    driver.shot("estates-end-turn")

    table = StagedTable(driver, 6, seed=2)
    table.play_until(lambda state: state.auction and len(state.auction.bids) == 5)
    table.bot_plays()
    driver.advance(1.2)
    driver.shot("estates-bids", settle=False)
    table.play_until(own_move_after(30))
    driver.shot("estates-six")

    for tiles, players in ((12, 2), (40, 3), (60, 5), (101, 4), (400, 4)):
        StagedTable(driver, players, board_of(tiles)).play_until(
            own_move_after(min(48, tiles - 12))
        )
        driver.shot(f"estates-{tiles}-tiles")
