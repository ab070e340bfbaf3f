"""What the Card Table asks of its players, and what it tells them."""

from engine.cardtable.actions.dice import FlipCoins, RollDice, Style
from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.status import Tap
from engine.cardtable.flow.absence import MarkAbsence
from engine.cardtable.flow.choices import ChooseSecretly, RevealChoices
from engine.cardtable.flow.commander import CommanderDamage, SetCasts
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.mulligan import Keep, Mulligan
from engine.cardtable.flow.trackers import ChangeTracker, SetTitle
from engine.cardtable.flow.turns import PassTurn, Pause
from engine.cardtable.flow.variants import Planeswalk, StartScheme
from engine.cardtable.model.pieces import PieceId
from engine.cardtable.model.reactions import Effect
from engine.cardtable.model.sparring import Reaction, Reasoning, Target, Threat
from engine.cardtable.sparring.odds import odds
from engine.rules import Seat
from engine.undo import Undo
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.ui.guard import GUARD_SECONDS
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import Driver

THREAT = 13_000


def run(staged: StagedCards, row: str, player: Seat | None = None) -> None:
    staged.catch_up()
    staged.screen.part(Actions).run(row, Subject(player=player))
    staged.driver.step()


def read(staged: StagedCards) -> None:
    """Wait for as long as a question ignores presses."""
    staged.catch_up()
    staged.driver.advance(GUARD_SECONDS + 0.05)


def creatures(staged: StagedCards, seat: Seat, count: int) -> tuple[PieceId, ...]:
    cards = [it for it in staged.state.content.cards if it.face(0).has_type("creature")]
    return staged.put(seat, "battlefield", *cards[3 :: len(cards) // count][:count])


def provoke(staged: StagedCards, effect: Effect, targets: tuple[PieceId, ...]) -> None:
    """Have the phantom cast its first card with an effect."""
    state = staged.state
    card = next(it for it in state.content.reactions if it.effect == effect)
    named = [Target(key, it.name) for key in targets if (it := state.pieces[key].card)]
    why = Reasoning("arrival", odds("arrival", 5, "realistic", THREAT), threat=Threat(THREAT))
    staged.staging().set_sparring(pending=Reaction(card, 1, 5, tuple(named), why))
    staged.refresh()
    read(staged)


def leg(driver: Driver) -> None:
    for scene in (_opening, _couch, _commander_night, _chores, _archenemy, _sparring, _ten_players):
        scene(driver)
        driver.clear_toasts()


def _opening(driver: Driver) -> None:
    staged = StagedCards(driver, 4, "commander", kept=False, variant="two_headed_giant")
    staged.play(2, Keep())
    for _mulligan in range(3):
        staged.play(0, Mulligan())
    staged.catch_up()
    driver.click("hand:4")
    driver.hover("mulligan")
    driver.shot("cards-mulligan")
    driver.click("hand:1")
    driver.click("keep")
    staged.catch_up()
    driver.shot("cards-mulligan-waiting")


def _couch(driver: Driver) -> None:
    staged = StagedCards(driver, 3, seats=range(3))
    run(staged, "respond")
    driver.shot("cards-curtain")
    read(staged)
    driver.click("lift")
    driver.shot("cards-responding")


def _commander_night(driver: Driver) -> None:
    staged = StagedCards(driver, 4, "commander")
    creatures(staged, 0, 4)
    for victim, owner, amount in ((1, 0, 12), (2, 0, 5), (2, 3, 17), (0, 1, 8)):
        staged.play(0, CommanderDamage(victim, owner, amount))
    staged.play(0, SetCasts(0, 2))
    staged.play(0, ChangeTracker("energy", 4))
    staged.play(0, SetTitle("monarch"))
    for row, name in (
        ("commander_damage", "commander-damage"), ("player", "player"), ("drain", "drain"),
        ("dice", "roller"), ("restart", "restart"), ("concede", "concede"),
    ):  # fmt: skip
        run(staged, row)
        driver.shot(f"cards-{name}")
        driver.key("ESCAPE")
    staged.play(1, RollDice(20, 3, Style(body="#7446C2", finish="marble")))
    staged.catch_up()
    driver.shot("cards-dice")
    driver.shell.skip()
    staged.play(0, FlipCoins(3, thumbs=1))
    staged.catch_up()
    driver.shot("cards-coins")
    driver.shell.skip()
    staged.play(0, ChangeLife(-28, 1))
    staged.catch_up()
    driver.shot("cards-lethal-notice")
    driver.click("offer:credit:1")
    driver.shot("cards-credit")
    driver.click("source:0")
    staged.play(1, CommanderDamage(0, 1, 13))
    read(staged)
    driver.shot("cards-knock-out")
    driver.click("still_in")
    run(staged, "end")
    driver.click("won:2")
    driver.shot("cards-end")
    driver.key("ESCAPE")
    staged.play(2, Draw())
    staged.play(2, Undo())
    read(staged)
    driver.shot("cards-undo-vote")


def _chores(driver: Driver) -> None:
    staged = StagedCards(driver, 2, auto_untap=False, auto_draw=False, planechase=True)
    staged.play(0, Tap(creatures(staged, 0, 3)))
    staged.play(0, ChangeTracker("rad", 2))
    staged.play(0, SetTitle("monarch"))
    staged.play(0, PassTurn())
    staged.play(None, MarkAbsence(1, "long_away"))
    staged.catch_up()
    driver.shot("cards-absent")
    driver.click("offer:skip")
    staged.play(None, MarkAbsence(1, None))
    staged.catch_up()
    driver.advance(2)
    driver.shot("cards-chores")
    staged.play(1, Pause())
    staged.catch_up()
    driver.shot("cards-paused")


def _archenemy(driver: Driver) -> None:
    staged = StagedCards(driver, 4, variant="archenemy", planechase=True)
    creatures(staged, 0, 4)
    for order in (StartScheme(), Planeswalk(), StartScheme()):
        staged.play(0, order)
    staged.catch_up()
    driver.shot("cards-scheme")
    run(staged, "view_schemes")
    driver.shot("cards-schemes")


def _sparring(driver: Driver) -> None:
    staged = StagedCards(driver, 1, sparring="realistic")
    board = creatures(staged, 0, 4)
    provoke(staged, "remove", board[:1])
    if not driver.has("done"):
        driver.key("Y")
    driver.shot("cards-sparring-explainer")
    driver.click("done")
    read(staged)
    driver.shot("cards-sparring")
    driver.key("A")
    provoke(staged, "sacrifice", board)
    driver.click("stake:1")
    driver.hover("resolve")
    driver.shot("cards-sacrifice")
    driver.key("ENTER")
    run(staged, "sparring")
    driver.shot("cards-sparring-past")


def _ten_players(driver: Driver) -> None:
    staged = StagedCards(driver, 10, "commander")
    for row, name in (("commander_damage", "commander-damage-ten"), ("end", "end-ten")):
        run(staged, row)
        driver.shot(f"cards-{name}")
        driver.key("ESCAPE")
    staged.play(1, ChooseSecretly(number=7))
    staged.play(2, ChooseSecretly(player=4))
    staged.play(5, ChooseSecretly(word="Dragon"))
    run(staged, "secret_choice")
    driver.shot("cards-secret-choice")
    driver.click("choose")
    staged.play(1, RevealChoices())
    staged.catch_up()
    driver.shot("cards-secret-choices")
