"""The log and the chat beside the boards, bubbles, and the sounds of talk."""

from engine.cardtable.actions.library import Draw
from engine.cardtable.flow.talk import Notify
from game.screens.cardtable.faces import preview_of
from game.screens.cardtable.panel.bubbles import SECONDS, Bubbles
from game.screens.cardtable.panel.chronicle import STACKABLE_LINES, Chronicle
from game.screens.cardtable.panel.part import Panel
from net.table import news, requests
from tools.gallery.cards.panel import play_directly, say
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import ALT, CTRL, SHIFT

OX = "Gatehouse Ox"


def told(game):
    return [line.told.text for line in game.screen.part(Chronicle).lines]


def test_the_log_keeps_another_players_draw_secret_and_makes_room_for_itself(driver):
    game = StagedCards(driver)
    game.play(1, Draw(count=2))
    game.catch_up()
    driver.click("bar:log")
    assert told(game) == ["Bruno drew 2 cards."]
    assert driver.sees("Bruno drew 2 cards.")
    boards = game.screen.places.boards.values()
    assert max(it.rect.right for it in boards) <= game.screen.part(Panel).rect.x
    driver.click("bar:log")
    assert not driver.sees("Bruno drew 2 cards.")


def test_a_shared_screen_logs_nobodys_secrets(driver):
    game = StagedCards(driver, seats=(0, 1))
    game.play(0, Draw(count=2))
    play_directly(game, OX)
    assert told(game) == ["Ada drew 2 cards.", f"Ada played {OX}."]


def test_a_pad_previews_a_direct_play_stacks_it_and_undoes_back_to_it(driver):
    game = StagedCards(driver, 1)
    game.play(0, Draw())
    card = play_directly(game, OX)
    driver.pad.press("back")
    driver.reach("log:1:0")
    driver.advance(0.3)
    assert preview_of(driver.shell).shown.card.name == OX
    driver.choose("log:1:stack")
    game.catch_up()
    assert [it.card.name for it in game.state.at("stack")] == [OX]
    assert not driver.has("log:1:stack")
    driver.reach("log:1:0")
    driver.pad.press("x")
    game.catch_up()
    assert game.state.pieces[card].zone.kind == "hand"
    assert len(told(game)) == 1
    driver.pad.press("back")
    assert driver.screen is game.screen


def test_a_pad_scrolls_a_long_log_to_its_start(driver):
    game = StagedCards(driver, 1)
    for _ in range(36):
        game.play(0, Draw())
    game.catch_up()
    driver.pad.press("back")
    assert not driver.has("log:0:0")
    driver.pad.press(*["up"] * 50)
    assert driver.screen.focus_key == "log:0:0"


def test_only_the_latest_lines_can_be_stacked_and_none_undone_online(driver):
    game = StagedCards(driver)
    play_directly(game, OX)
    chronicle = game.screen.part(Chronicle)
    assert chronicle.undoing(chronicle.lines[0]) is None
    for count in range(1, STACKABLE_LINES + 1):
        game.play(0, Draw())
        game.catch_up()
        assert bool(chronicle.stackable()) == (count < STACKABLE_LINES)


def test_chat_is_counted_until_it_is_read_and_bubbles_for_six_seconds(driver):
    game, cues = StagedCards(driver), driver.listen()
    driver.pad.press("up")
    cues.clear()
    say(game, 1, "Nice Ox")
    game.catch_up()
    assert driver.sees("Chat (1)")
    assert (driver.texts().count("Nice Ox"), cues) == (1, ["chat"])
    driver.advance(SECONDS + 0.5)
    assert not driver.sees("Nice Ox")
    driver.key("ENTER")
    assert driver.sees("Bruno: Nice Ox")
    driver.type("thank you")
    driver.key("ENTER")
    assert (game.sent[-1], game.mirror.unread) == (requests.Chat("thank you"), 0)


def test_a_pad_turns_to_the_chat_and_lands_on_its_field(driver):
    StagedCards(driver)
    driver.pad.press("back", "rb")
    assert driver.screen.focus_key == "chat"
    assert driver.faults() == []


def test_a_muted_player_is_neither_seen_nor_heard(driver):
    game, cues = StagedCards(driver), driver.listen()
    game.mirror.mute(game.mirror.lobby.seats[1], True)
    say(game, 1, "Hurry up")
    game.play(1, Notify("your_turn"))
    game.catch_up()
    assert (cues, told(game), game.screen.part(Bubbles).shown) == ([], [], {})


def test_notices_and_badges_have_keys_and_show_on_the_board(driver):
    game, cues = StagedCards(driver), driver.listen()
    driver.key("1", modifiers=ALT)
    driver.key("4", modifiers=CTRL | SHIFT)
    game.catch_up()
    assert driver.sees("Wait!")
    assert "notice" in cues
    assert game.screen.view.attendance[0].badge == "away"


def test_a_spectator_only_reads(driver):
    game = StagedCards(driver, seats=())
    say(game, 0, "Hello")
    game.catch_up()
    driver.key("ENTER")
    assert driver.sees("Ada: Hello")
    assert not driver.has("chat")


def test_a_fresh_view_fills_the_log_with_what_was_missed(driver):
    game = StagedCards(driver)
    game.match.play(0, Draw(2))
    seq, view = game.match.seq, game.match.view(frozenset({0}))
    recap = tuple((seq, 75.0, it) for it in game.match.shown[frozenset({0})])
    for _ in range(2):
        game.news.append(news.Snapshot(1, seq, 0, view, recap, 90.0))
        game.catch_up()
    (line,) = game.screen.part(Chronicle).lines
    assert (line.told.text.startswith("Ada drew"), line.time) == (True, 75)
    game.play(0, Draw(1))
    game.catch_up()
    assert game.screen.part(Chronicle).lines[-1].time >= 90
