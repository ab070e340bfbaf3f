"""The Card Table's log and chat, what is said over its boards, and a replay."""

from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.cardtable.actions.library import Draw
from engine.cardtable.flow.endings import EndGame
from engine.cardtable.flow.series import ConfirmEnding
from engine.cardtable.flow.talk import Notify, SetBadge
from engine.cardtable.game import CARDS
from engine.match import Entry, Match
from engine.recording import AnyStep, Playback, Player, Recording, Step
from engine.rules import Entrant, Lineup, Seat
from engine.undo import AnswerUndo, Undo
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.screens.replay import Replay
from net.link import KEY_BYTES
from net.table import news
from net.table.lobby import Occupant
from tools.gallery.cards.table import NAMES, StagedCards, staged_content
from tools.gallery.common.replay import EVENING
from tools.gallery.driver import Driver

GAPS = (40, 900, 2_500, 9_000)


def bots_move(match: Match[Any, Any, Any, Any], random: Random) -> tuple[Seat, Any]:
    for seat in CARDS.waiting(match.state):
        if command := CARDS.bots["normal"](match.view(frozenset({seat})), seat, random):
            return seat, command
    raise LookupError("no bot has anything to do")


@cache
def recorded(turns: int = 9) -> Recording:
    """A duel of bots, in which a draw is taken back before Ada is declared the winner."""
    content, random = staged_content(), Random(1)
    match = Match(CARDS, content, 2, b"\1", [])
    lineup = Lineup(tuple(map(Entrant, NAMES[:2])), one_device=False)
    entries: list[Entry[Any, Any]] = [match.start(0, lineup)]
    while match.state.turn.number < turns:
        entries.append(match.play(*bots_move(match, random)))
    ending: list[tuple[Seat, Any]] = [
        (1, Notify("oops")),
        (0, Draw(count=3)),
        (0, Undo()),
        (1, AnswerUndo()),
        (0, EndGame((0,), "combat", knocked_out=(1,))),
        (0, ConfirmEnding()),
    ]
    entries += [match.play(*move) for move in ending]
    steps: list[AnyStep] = []
    at = 0
    for entry in entries:
        steps.append(Step(entry.seq, at, tuple(entry.events), entry.seat, entry.command))
        at += random.choice(GAPS)
    return Recording(
        id="cards-duel",
        game="cards",
        players=tuple(Player(name, seat) for seat, name in enumerate(NAMES[:2])),
        started=EVENING,
        steps=tuple(steps),
        content=content,
        mods=("card-table", "starter-decks"),
        seats=(0,),
        result=CARDS.result(match.state),
    )


def say(game: StagedCards, seat: Seat, text: str) -> None:
    who = game.mirror.lobby.seats[seat] if game.mirror.lobby else None
    assert who and who.key
    game.news.append(news.Said(who.key, who.name, who.colour, text))


def play_directly(game: StagedCards, name: str) -> int:
    """Put a card from the hand onto the battlefield, as a double click does."""
    (card,) = game.put(0, "hand", name)
    game.screen.part(Actions).run("play", Subject((card,)))
    game.catch_up()
    return card


def leg(driver: Driver) -> None:
    _online(driver)
    _solo(driver)
    driver.reset()
    replay = Replay(driver.shell, Playback(recorded()))
    replay.playing = False
    replay.seek(replay.playback.length - 3)
    driver.shot("cards-replay")
    driver.pad.press("x")
    driver.pad.press("back")
    driver.shot("cards-replay-log")


def _online(driver: Driver) -> None:
    game, random = StagedCards(driver, 4), Random(1)
    lobby = game.mirror.lobby
    assert lobby
    watcher = Occupant(name="Zoe", colour=0, key=b"z" * KEY_BYTES)
    game.news.append(news.LobbyChanged(replace(lobby, gallery=(watcher,))))
    while game.state.turn.number < 8:
        game.play(*bots_move(game.match, random))
    game.catch_up()
    driver.click("bar:log")
    game.play(1, Notify("responding"))
    game.play(3, SetBadge("thinking"))
    say(game, 2, "If you leave my Ox alone, I will not attack you this turn.")
    say(game, 0, "Deal!")
    game.catch_up()
    driver.shot("cards-panel-bubbles")
    driver.key("ENTER")
    driver.shot("cards-panel-chat")
    driver.key("ESCAPE")
    driver.click("bar:more")
    driver.click("spectators")
    driver.shot("cards-spectators")


def _solo(driver: Driver) -> None:
    game = StagedCards(driver, 1)
    game.play(0, Draw(count=2))
    play_directly(game, "Gatehouse Ox")
    driver.pad.press("back")
    driver.pad.press("up")
    driver.advance(0.5)
    driver.shot("cards-panel-log")
