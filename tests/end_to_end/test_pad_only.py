"""A whole evening with nothing but a pad: pyglet's real controller over a device in memory."""

from functools import partial

from engine.estates import commands as cmd
from engine.estates import events as ev
from game.screens.lobby import LobbyScreen
from game.screens.summary.screen import Summary
from game.store.profile import Profile
from game.ui import DeviceKind
from net.table.lobby import Settings
from tests.support.estates_window import Hands, ScreenPlayer
from tests.support.front import heard_by
from tools.gallery.common.front import board_of, lobby_of
from tools.gallery.common.learning import first_launch

PATIENCE = 180


def take_a_name(driver, name):
    driver.choose("welcome:name")
    driver.spell(name)
    driver.pad.press("menu")
    driver.choose("welcome:go")
    driver.choose("welcome:skip")


def host_one_round_against_a_bot(driver, app):
    driver.choose("host")
    driver.choose("game:estates")
    driver.wait(lambda: isinstance(driver.screen, LobbyScreen))
    driver.choose("bot:1")
    driver.wait(lambda: len(lobby_of(app).players) == 2)
    driver.choose("tab:2")
    driver.choose("pace")
    driver.wait(lambda: driver.sees("Relaxed") and lobby_of(app).settings.timing)
    driver.choose("tab:1")
    driver.reach("rule:round_limit")
    usual = next(rule.value for rule in lobby_of(app).rules if rule.key == "round_limit")
    for rounds in range(usual - 1, 0, -1):
        driver.pad.press("left")
        driver.wait(lambda n=rounds: lobby_of(app).settings.changes.get("round_limit") == n)
    driver.choose("start")
    return board_of(driver, app)


def give_some_cash(driver):
    hands = Hands(driver, "pad")
    hands.button("tertiary")
    hands.focus("trade:give:cash")
    driver.pad.press("right", "right")
    hands.choose("trade:send")


def test_a_pad_alone_goes_from_first_launch_to_a_replay_and_quits(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(driver, "send", None)  # No key, click or text can reach the window.
    # The bot does not pause for thought.
    monkeypatch.setattr("game.screens.app.tables.Settings", partial(Settings, pace=0))
    app = first_launch(driver, tmp_path)
    take_a_name(driver, "Zoë")
    assert Profile(tmp_path).settings.name == "Zoë"

    board = host_one_round_against_a_bot(driver, app)
    assert app.visit.mirror.entered.invite and board.names[0] == "Zoë"
    events, refused = heard_by(board), []
    board.on_refused = refused.append
    player = ScreenPlayer(driver, board, devices=("pad",))

    def play_until(condition):
        driver.wait(lambda: condition() or player.take_a_turn(), PATIENCE)

    def is_my_move():
        cards = [f"card:{steps}" for steps in board.view.players[0].hand]
        return not (board.busy or board.feed.behind) and any(map(driver.enabled, cards))

    play_until(is_my_move)
    give_some_cash(driver)
    driver.wait(lambda: any(isinstance(event, ev.Traded) for event in events))
    play_until(lambda: isinstance(driver.screen, Summary))
    assert any(isinstance(command, cmd.Bid) and command.amount for command in player.played)
    assert driver.pad.controller.rumbles, "a turn of ours was never felt"
    assert refused == [] and driver.faults() == []

    driver.wait(lambda: driver.enabled("replay"))
    driver.choose("replay")
    replay = driver.wait(lambda: getattr(driver.screen, "transport", None))
    driver.pad.press("a")
    paused_at = replay.position
    driver.pad.press("rb", "rb")
    assert not replay.playing and replay.position > paused_at
    driver.pad.press("b")

    driver.choose("leave")
    driver.choose("yes")
    driver.wait(lambda: driver.has("quit"))
    driver.choose("quit")
    driver.choose("yes")
    assert driver.window.quitting and driver.shell.device.kind is DeviceKind.PAD
