"""Fighting the practice bot in the real window."""

from engine.cardtable.actions.marks import DrawArrows
from engine.cardtable.flow.talk import Notify
from engine.cardtable.flow.turns import PassTurn
from engine.cardtable.model.state import Commander
from tools.gallery.cards.combat import BOT, against_a_bot, army, let_the_bot_play
from tools.gallery.cards.table import StagedCards


def dead(staged):
    return [[it.card.name for it in staged.state.at("graveyard", seat)] for seat in (0, 1)]


def test_one_press_settles_an_attack_once_the_bot_has_blocked(driver):
    staged = against_a_bot(driver)
    staged.staging().set_player(0, commanders=(Commander("Yak"),))
    own = army(staged, 0, Fox=2, Elk=4, Yak=5)
    army(staged, BOT, Boar=3)
    staged.play(0, DrawArrows(own, "attack", player=BOT))
    staged.catch_up()
    assert driver.sees("Blockers are being chosen") and not driver.has("offer:combat")
    let_the_bot_play(staged)
    assert driver.sees("Damage to Bruno: 9") and driver.sees("To the graveyard: Fox")
    driver.pad.press("back")
    let_the_bot_play(staged)
    rival = staged.state.players[BOT]
    assert (rival.life, rival.damage[0].amount, dead(staged)) == (11, 5, [["Fox"], []])
    assert all(it.status.tapped for it in staged.state.at("battlefield", 0))
    assert not driver.has("offer:combat")


def test_a_defender_is_told_how_to_block_and_sees_what_comes_of_it(driver):
    staged = against_a_bot(driver)
    (yak,), theirs = army(staged, 0, Yak=4), army(staged, BOT, Boar=3, Hare=1)
    staged.play(0, PassTurn())
    staged.play(BOT, DrawArrows(theirs, "attack", player=0))
    staged.catch_up()
    assert driver.sees("No blocks") and driver.sees("Damage to Ada: 4")
    driver.right_drag(*(staged.screen.places.spot(it).rect.centre for it in (yak, theirs[0])))
    staged.catch_up()
    assert driver.sees("Damage to Ada: 1") and driver.sees("To the graveyard: Boar")
    driver.click("offer:combat")
    staged.catch_up()
    assert staged.commands[-1] == Notify("ok") and not driver.has("offer:combat")
    let_the_bot_play(staged)
    assert (staged.state.players[0].life, dead(staged)) == (19, [[], ["Boar"]])


def test_a_pad_blocks_from_the_creatures_menu_and_is_offered_only_attackers(driver):
    staged = against_a_bot(driver)
    (yak,), (boar, _hare) = army(staged, 0, Yak=4), army(staged, BOT, Boar=3, Hare=1)
    staged.play(0, PassTurn())
    staged.play(BOT, DrawArrows((boar,), "attack", player=0))
    staged.catch_up()
    driver.reach(f"card:{yak}")
    driver.pad.press("y")
    assert driver.sees("Block…")
    driver.choose("attack")
    driver.pad.press("right")
    driver.pad.press("a")
    assert staged.commands == [DrawArrows((yak,), card=boar)]


def test_people_settle_their_own_combats(driver):
    staged = StagedCards(driver, 2)
    staged.play(0, DrawArrows(army(staged, 0, Fox=2), "attack", player=1))
    staged.catch_up()
    assert not driver.has("offer:combat")
