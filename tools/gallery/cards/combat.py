"""A combat with the practice bot, from each side."""

from random import Random

from msgspec.structs import replace

from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Face, printed_card
from engine.cardtable.model.pieces import PieceId
from engine.rules import Seat
from net.table import news
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import Driver

BOT = 1


def against_a_bot(driver: Driver) -> StagedCards:
    staged = StagedCards(driver, 2, protected_battlefield=False)
    lobby = staged.mirror.lobby
    assert lobby
    seats = lobby.seats[0], replace(lobby.players[BOT], key=None, bot="normal")
    staged.news.append(news.LobbyChanged(replace(lobby, seats=seats)))
    return staged


def army(staged: StagedCards, seat: Seat, **sizes: int) -> tuple[PieceId, ...]:
    """Creatures by name, whose power is their toughness."""
    faces = (
        Face(name, "{G}", "Creature", "", str(n), str(n), colours="G") for name, n in sizes.items()
    )
    return staged.put(seat, "battlefield", *map(printed_card, faces))


def let_the_bot_play(staged: StagedCards) -> None:
    """For as long as it will, within this turn."""
    turn, own = staged.state.turn.number, frozenset({BOT})
    while staged.state.turn.number == turn and (
        command := CARDS.bots["normal"](staged.match.view(own), BOT, Random(0))
    ):
        staged.play(BOT, command)
    staged.catch_up()


def leg(driver: Driver) -> None:
    staged = against_a_bot(driver)
    own, theirs = army(staged, 0, Fox=2, Elk=4, Yak=4), army(staged, BOT, Boar=3, Hare=1)
    staged.play(0, DrawArrows(own[:2], "attack", player=BOT))
    let_the_bot_play(staged)
    driver.shot("cards-bot-blocks")
    driver.click("offer:combat")
    staged.play(0, PassTurn())
    staged.play(BOT, DrawArrows(theirs, "attack", player=0))
    staged.play(0, DrawArrows(own[2:], card=theirs[0]))
    staged.catch_up()
    driver.shot("cards-bot-attacks")
