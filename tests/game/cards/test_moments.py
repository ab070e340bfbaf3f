"""What the Card Table asks and tells, in the real window."""

import pytest
from msgspec.structs import replace

from engine.cardtable.actions.library import Draw
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.status import Tap
from engine.cardtable.flow.absence import MarkAbsence
from engine.cardtable.flow.choices import ChooseSecretly
from engine.cardtable.flow.commander import CommanderDamage, damage, tax
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.life import ChangeLife, Drain, foreseen
from engine.cardtable.flow.mulligan import Keep, Mulligan
from engine.cardtable.flow.prompts import Lapse
from engine.cardtable.flow.trackers import ChangePoison, ChangeTracker, SetTitle
from engine.cardtable.flow.turns import PassTurn, Pause
from engine.cardtable.flow.variants import PlanarDieRolled, StartScheme
from engine.cardtable.model.cards import Card
from engine.cardtable.model.events import UndoSet
from engine.undo import AnswerUndo, Undo
from game.screens.cardtable.moments.answers import KnockOut, UndoVote
from game.screens.cardtable.moments.picking import spread
from game.screens.cardtable.moments.sparring import Explainer, PhantomPrompt
from game.screens.cardtable.moments.tally import MERGE_SECONDS, REPLY_SECONDS, Tally, Total
from game.store.profile import Profile
from game.ui import Rect
from tests.support.cards_moments import offers
from tools.gallery.cards.moments import creatures, provoke, read, run
from tools.gallery.cards.table import StagedCards


def test_a_pad_takes_a_mulligan_and_chooses_what_goes_to_the_bottom(driver):
    staged = StagedCards(driver, 2, kept=False)
    driver.pad.press("x")
    staged.catch_up()
    assert not driver.enabled("keep") and driver.sees("Keep 6")
    hand = staged.state.at("hand", 0)
    driver.choose("hand:5")
    driver.choose("hand:2")
    driver.pad.press("a")
    staged.catch_up()
    assert staged.state.at("library", 0)[-1].card == hand[2].card
    assert driver.screen is staged.screen
    assert driver.sees("Waiting for Bruno to keep a hand.")


def test_a_double_press_takes_one_mulligan(driver):
    staged = StagedCards(driver, 1, kept=False)
    driver.click("mulligan")
    driver.click("mulligan")
    assert staged.commands == [Mulligan()]


def test_a_hand_that_is_dealt_again_forgets_what_was_picked(driver):
    staged = StagedCards(driver, 2, kept=False, mulligan="free")
    driver.click("hand:0")
    staged.play(0, Mulligan())
    staged.catch_up()
    driver.click("keep")
    assert staged.commands == [Keep()]


@pytest.mark.parametrize("count", [1, 7, 12, 60])
def test_a_spread_fits_its_room_without_overlap(count):
    room = Rect(10, 20, 1100, 280)
    places = spread(room, count)
    assert len(places) == count
    assert all(room.inset(-1).encloses(it) for it in places)
    assert not any(a.overlaps(b) for n, a in enumerate(places) for b in places[:n])


def test_still_in_silences_the_prompt_until_the_cause_changes(driver):
    staged = StagedCards(driver, 3)
    staged.play(1, ChangePoison(10, 0))
    staged.catch_up()
    driver.click("out")
    assert staged.commands == [], "a press meant for the table must not answer"
    read(staged)
    driver.choose("still_in")
    staged.catch_up()
    assert driver.screen is staged.screen
    staged.play(1, ChangeLife(-20, 0))
    staged.refresh()
    read(staged)
    assert isinstance(driver.screen, KnockOut)
    driver.click("out")
    assert staged.state.players[0].out.cause == "life"


def test_a_prompt_leaves_when_its_cause_does(driver):
    staged = StagedCards(driver, 2)
    staged.play(0, ChangeLife(-20))
    staged.catch_up()
    assert isinstance(driver.screen, KnockOut)
    staged.play(1, ChangeLife(3, 0))
    staged.catch_up()
    assert driver.screen is staged.screen


def test_others_confirm_a_knock_out_only_once_its_time_is_up(driver):
    staged = StagedCards(driver, 3)
    staged.play(0, ChangePoison(10, 1))
    staged.catch_up()
    assert driver.sees("Bruno may be out: poison.")
    assert not driver.has("offer:out:1")
    staged.play(None, Lapse(staged.state.prompts[0].id))
    staged.catch_up()
    driver.choose("offer:out:1")
    assert staged.state.players[1].out.cause == "poison"


def test_the_active_player_credits_a_card_until_the_time_is_up(driver):
    staged = StagedCards(driver, 3)
    board = creatures(staged, 0, 3)
    staged.play(0, Tap(board[2:]))
    staged.play(0, ChangeLife(-6, scope="opponents"))
    staged.catch_up()
    driver.click("offer:credit:1")
    driver.click("source:0")
    assert staged.state.players[1].last_blow.source == staged.state.pieces[board[2]].up.name
    staged.catch_up()
    driver.click("offer:credit:2")
    staged.play(None, Lapse(staged.state.prompts[0].id))
    staged.catch_up()
    assert driver.screen is staged.screen
    assert not driver.has("offer:credit:2")


def test_an_absentee_is_announced_and_later_skipped(driver):
    staged = StagedCards(driver, 2, seats=(1,))
    staged.play(None, MarkAbsence(0, "away"))
    staged.catch_up()
    assert driver.sees("Ada is away")
    assert not driver.has("offer:skip")
    staged.play(None, MarkAbsence(0, "long_away"))
    staged.catch_up()
    driver.choose("offer:skip")
    assert staged.state.turn.active == 1


def test_a_paused_game_offers_to_resume(driver):
    staged = StagedCards(driver, 2)
    run(staged, "pause_game")
    staged.catch_up()
    assert staged.state.phase == "paused"
    driver.choose("offer:resume")
    assert staged.state.phase == "play"


def test_an_undo_is_put_to_the_vote_with_what_it_takes_back(driver):
    staged = StagedCards(driver, 3)
    staged.play(1, Draw(2))
    staged.play(1, Undo())
    read(staged)
    assert isinstance(driver.screen, UndoVote)
    assert driver.sees("Bruno drew 2 cards")
    driver.pad.press("a")
    staged.catch_up()
    assert driver.sees("Waiting for Chiyo to agree to the undo.")
    staged.play(2, AnswerUndo())
    assert len(staged.state.ids("hand", 1)) == 7


def test_a_vote_on_undoing_the_ending_comes_over_the_result(driver):
    staged = StagedCards(driver, 2)
    staged.play(1, Concede())
    staged.catch_up()
    driver.advance(3)
    staged.staging().emit(UndoSet(replace(staged.state.undo, agreed=(1,))))
    staged.refresh()
    read(staged)
    assert isinstance(driver.screen, UndoVote)


def test_a_vote_comes_over_an_open_search_and_leaves_it_open(driver):
    staged = StagedCards(driver, 2)
    run(staged, "search")
    staged.catch_up()
    search = driver.screen
    staged.play(1, Draw())
    staged.play(1, Undo())
    read(staged)
    assert isinstance(driver.screen, UndoVote)
    driver.pad.press("a")
    staged.catch_up()
    assert len(staged.state.ids("hand", 1)) == 7
    assert driver.screen is search is not staged.screen


@pytest.mark.parametrize(("reply", "is_told"), [(Draw(), True), (AnswerUndo(), False)])
def test_whoever_asked_for_an_undo_is_told_if_it_lapses(driver, reply, is_told):
    staged = StagedCards(driver, 2)
    staged.play(0, Draw())
    staged.play(0, Undo())
    staged.catch_up()
    staged.play(1, reply)
    staged.catch_up()
    assert bool(driver.sees("nothing was undone")) is is_told


def test_a_fallen_commander_is_offered_the_command_zone(driver):
    staged = StagedCards(driver, 2, "commander")
    staged.play(0, Move(tuple(staged.state.ids("command", 0)), "battlefield"))
    staged.catch_up()
    assert not driver.has("offer:commander")
    staged.play(0, Move(tuple(staged.state.ids("battlefield", 0)), "graveyard"))
    staged.catch_up()
    driver.click("offer:commander")
    staged.catch_up()
    assert staged.state.ids("command", 0) and not staged.state.ids("graveyard", 0)
    assert not driver.has("offer:commander")


def test_a_knock_out_waits_for_an_open_dialog_and_says_so(driver):
    staged = StagedCards(driver, 2)
    run(staged, "dice")
    staged.play(1, ChangeLife(-20, 0))
    staged.catch_up()
    assert driver.sees("Ada may be out")
    assert driver.has("d20")
    driver.key("ESCAPE")
    assert isinstance(driver.screen, KnockOut)


def test_whoever_asked_for_an_undo_can_withdraw(driver):
    staged = StagedCards(driver, 2)
    staged.play(0, Draw())
    staged.play(0, Undo())
    staged.catch_up()
    driver.click("offer:withdraw")
    assert staged.state.undo.agreed == ()


def test_secret_choices_go_round_a_couch_and_are_revealed_together(driver):
    staged = StagedCards(driver, 2, seats=(0, 1))
    run(staged, "secret_choice")
    driver.type("42")
    driver.key("ENTER")
    staged.catch_up()
    assert "42" not in driver.texts()
    driver.click("kind:1")
    driver.click("choose")
    staged.catch_up()
    assert staged.commands == [ChooseSecretly(number=42), ChooseSecretly(player=0)]
    driver.click("reveal")
    staged.catch_up()
    assert driver.sees("The secret choices")
    assert "42" in driver.texts()


def test_presses_on_a_cell_of_the_grid_become_one_command(driver):
    staged = StagedCards(driver, 4, "commander")
    run(staged, "commander_damage")
    driver.choose("damage:2:0:0")
    for button in ("y", "a", "x", "a"):
        driver.pad.press(button)
    driver.advance(1)
    assert staged.commands == [CommanderDamage(2, 0, 7)]
    driver.scroll("damage:2:0:0", 1)
    driver.click("damage:0:0:0:more")
    driver.click("casts:0:0:more")
    driver.advance(1)
    assert (damage(staged.state, 2, 0, 0), staged.state.players[2].life) == (6, 34)
    assert (damage(staged.state, 0, 0, 0), tax(staged.state, 0, 0)) == (0, 2)
    driver.click("tax:0:0")
    assert tax(staged.state, 0, 0) == 0


def test_a_total_never_jumps_back_or_counts_twice_while_the_table_answers():
    tally, life, sent = Tally(), [20], []
    total = Total("life", lambda: life[0], sent.append)
    for step in (-1, -1, -1):
        tally.add(total, step)
    tally.tick(MERGE_SECONDS)
    assert (sent, tally.shown(total)) == ([-3], 17)
    life[0] = 17
    assert tally.shown(total) == 17
    tally.set(total, 25)
    tally.flush()
    assert (sent, tally.shown(total)) == ([-3, 8], 25)
    assert tally.tick(REPLY_SECONDS)
    assert tally.shown(total) == 17


def test_the_grid_turns_to_further_commanders(driver):
    staged = StagedCards(driver, 7, "commander")
    run(staged, "commander_damage")
    driver.pad.press("rb")
    driver.choose("damage:0:6:0")
    driver.pad.press("b")
    assert damage(staged.state, 0, 6, 0) == 1


def test_a_players_totals_and_titles_are_changed_in_one_place(driver):
    staged = StagedCards(driver, 2)
    run(staged, "player", 1)
    driver.type("13")
    for key in ("poison:more", "tracker:energy:more", "monarch", "daytime:more", "new"):
        driver.click(key)
    driver.type("Oil")
    driver.key("ENTER")
    driver.key("ESCAPE")
    player, table = staged.state.players[1], staged.state.table
    assert (player.life, player.poison, table.monarch, table.daytime) == (13, 1, 1, "day")
    assert (player.tracker("energy"), player.tracker("oil")) == (1, 1)


@pytest.mark.parametrize(
    ("row", "lives"),
    [("life_all", [17, 17, 17]), ("life_opponents", [20, 17, 17]), ("drain", [26, 17, 17])],
)
def test_life_for_several(driver, row, lives):
    staged = StagedCards(driver, 3)
    run(staged, row)
    driver.type("3")
    assert driver.sees("20 → 17")
    driver.key("ENTER")
    assert [it.life for it in staged.state.players] == lives


@pytest.mark.parametrize("order", [Drain(2), ChangeLife(-3, scope="everyone")])
def test_what_is_foreseen_for_shared_life_is_what_happens(driver, order):
    staged = StagedCards(driver, 4, variant="two_headed_giant")
    changes = foreseen(staged.state, 0, order)
    staged.play(0, order)
    assert [it.life for it in staged.state.players] == [30 + changes[seat] for seat in range(4)]


def test_chores_last_ten_seconds_but_the_monarch_keeps_a_draw(driver):
    staged = StagedCards(driver, 2, auto_untap=False, auto_draw=False)
    board = creatures(staged, 0, 1)
    for order in (Tap(board), ChangeTracker("rad", 2), SetTitle("monarch"), PassTurn()):
        staged.play(0, order)
    staged.play(1, PassTurn())
    staged.catch_up()
    driver.click("offer:untap")
    staged.catch_up()
    driver.click("offer:rad")
    staged.catch_up()
    assert not staged.state.pieces[board[0]].status.tapped
    assert len(staged.state.ids("graveyard", 0)) == 2
    assert offers(driver) == ["offer:draw", "offer:monarch"]
    driver.shell.tick(10)
    assert offers(driver) == ["offer:monarch"]


def test_planes_and_schemes_have_their_buttons(driver):
    staged = StagedCards(driver, 3, teams=(0, 1, 1), variant="archenemy", planechase=True)
    plane = staged.state.at("plane")[0].card
    staged.put(0, "scheme_deck", Card("Doom"), Card("Gloom"))
    for key in ("scheme", "planeswalk"):
        driver.click(f"offer:{key}")
        staged.catch_up()
    assert not driver.has("offer:scheme")
    assert len(staged.state.ids("schemes", 0)) == 1
    assert staged.state.at("plane")[0].card != plane
    driver.click("offer:planar_die")
    staged.catch_up()
    assert driver.sees("Planar die: 1 mana")


def test_everyone_reads_a_new_scheme_and_only_the_archenemy_abandons_it(driver):
    staged = StagedCards(driver, 3, seats=(1,), variant="archenemy")
    staged.play(0, StartScheme())
    staged.catch_up()
    scheme = staged.state.at("schemes", 0)[0].up
    assert driver.sees(f"Scheme: {scheme.name}")
    assert driver.sees(scheme.text.split()[0])
    assert offers(driver) == []
    driver.shell.tick(12)
    assert not driver.sees("Scheme:")


def test_a_pad_abandons_the_new_scheme_and_one_that_is_buried_under_others(driver):
    staged = StagedCards(driver, 3, variant="archenemy")
    for _scheme in range(5):
        staged.play(0, StartScheme())
    staged.catch_up()
    oldest, *kept, _newest = staged.state.ids("schemes", 0)
    driver.choose("offer:abandon")
    run(staged, "view_schemes")
    driver.reach(f"card:{oldest}")
    driver.pad.press("x")
    assert staged.state.ids("schemes", 0) == tuple(kept)


def test_the_plane_is_read_out_on_chaos_and_has_a_menu(driver):
    staged = StagedCards(driver, 2, planechase=True)
    (plane,) = staged.state.at("plane")
    staged.screen.on_event(PlanarDieRolled(1, "chaos", 0))
    staged.refresh()
    assert driver.sees(f"Chaos: {plane.up.name}")
    driver.right_click_at(*staged.screen.places.spot(plane.id).rect.centre)
    driver.click("planeswalk")
    staged.catch_up()
    assert driver.sees(f"Plane: {staged.state.at('plane')[0].up.name}")


def test_a_giant_is_asked_once_for_both_heads(driver):
    staged = StagedCards(driver, 4, variant="two_headed_giant")
    staged.play(2, ChangeLife(-30, 1))
    staged.catch_up()
    assert driver.sees("Is your team out?")
    assert not driver.sees("Bruno may be out: no life")


def test_a_banner_keeps_off_the_cards(driver):
    staged = StagedCards(driver, 2)
    for x in (7_000, 8_200, 9_400):
        staged.put(0, "battlefield", "Wolf", point=(x, 1_600))
    staged.play(1, Pause())
    staged.catch_up()
    banner = driver.rect("banner:paused")
    assert not any(it.bounds.overlaps(banner) for it in staged.screen.places.spots)


@pytest.mark.parametrize(
    ("key", "answer", "left"),
    [("ENTER", "resolve", 1), ("A", "have_answer", 2), ("ESCAPE", "does_not_apply", 2)],
)
def test_the_phantom_is_answered_by_key(driver, key, answer, left):
    staged = StagedCards(driver, 1, sparring="light")
    provoke(staged, "remove", creatures(staged, 0, 2)[:1])
    driver.key(key)
    assert staged.state.sparring.past[0].answer == answer
    assert len(staged.state.ids("battlefield", 0)) == left


def test_sparring_is_explained_once_and_a_pad_picks_the_sacrifice(driver, tmp_path):
    driver.shell.profile = Profile(tmp_path)
    staged = StagedCards(driver, 1, sparring="light")
    board = creatures(staged, 0, 3)
    provoke(staged, "sacrifice", board)
    assert isinstance(driver.screen, Explainer)
    driver.pad.press("a")
    assert not driver.enabled("resolve")
    driver.choose("stake:1")
    driver.pad.press("a")
    assert staged.state.ids("battlefield", 0) == (board[0], board[2])
    provoke(staged, "remove", board[:1])
    assert isinstance(driver.screen, PhantomPrompt)
    driver.pad.press("x")
    run(staged, "sparring")
    driver.choose("level:3")
    assert staged.state.sparring.intensity == "ruthless"
    assert {"Resolved", "Answered"} <= set(driver.texts())


def test_the_end_dialog_starts_from_the_totals_and_takes_a_note(driver):
    staged = StagedCards(driver, 2)
    staged.play(0, ChangePoison(10, 1))
    run(staged, "end")
    driver.click("note")
    driver.type("Toxic")
    driver.click("end")
    outcome = staged.state.table.outcome
    assert (outcome.winners, outcome.method, outcome.note) == ((0,), "poison", "Toxic")


def test_an_ending_needs_a_winner_or_a_draw(driver):
    staged = StagedCards(driver, 3)
    run(staged, "end")
    assert not driver.enabled("end")
    driver.choose("won:1")
    driver.click("method:less")
    driver.choose("end")
    assert (staged.state.table.outcome.winners, staged.state.table.outcome.method) == ((), "draw")


@pytest.mark.parametrize("row", ["restart", "concede", "eliminate"])
def test_what_ends_a_players_game_asks_first_with_the_safe_answer_in_focus(driver, row):
    staged = StagedCards(driver, 3, seats=range(3))
    run(staged, row)
    driver.pad.press("a")
    assert staged.commands == []
    run(staged, row)
    driver.choose("yes")
    assert staged.state.table.deals == 2 if row == "restart" else staged.state.players[0].out
