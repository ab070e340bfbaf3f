"""Every command of the rules can be sent from the screen.

Nothing is taken on trust: each row is found in a menu and run, the controls of whatever it opens
are pressed, and only what the rules then accept is counted.
"""

import re
from functools import partial

from msgspec.structs import replace

from engine.cardtable import catalogue
from engine.cardtable.actions.attachments import Attach, ExileUnder
from engine.cardtable.actions.counters import AddCounters, SetKeyword
from engine.cardtable.actions.library import Draw, RevealTop
from engine.cardtable.actions.marks import DrawArrows, PlaceMarker
from engine.cardtable.actions.showing import Show
from engine.cardtable.actions.stack import Cast
from engine.cardtable.actions.stats import ModifyStats
from engine.cardtable.actions.status import AddLabel, Tap
from engine.cardtable.flow.absence import MarkAbsence
from engine.cardtable.flow.choices import ChooseSecretly
from engine.cardtable.flow.endings import EndGame
from engine.cardtable.flow.life import ChangeLife
from engine.cardtable.flow.mulligan import Keep
from engine.cardtable.flow.series import ConfirmEnding
from engine.cardtable.flow.talk import WriteNote
from engine.cardtable.flow.turns import PassTurn, QueueTurns
from engine.cardtable.flow.variants import StartScheme
from engine.cardtable.model.pieces import Marker
from engine.undo import UNDO_COMMANDS, AnswerUndo, Undo
from game.screens.cardtable.actions import offers
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import TABLE, Subject
from game.ui import MotionProfile, Prompt
from net.table.requests import Play
from tools.gallery.cards.moments import provoke, read
from tools.gallery.cards.table import StagedCards

COMMANDS = {
    *(command for command, handler in catalogue.HANDLERS.items() if handler.sender != "table"),
    *UNDO_COMMANDS,
}
ELSEWHERE = {"fullscreen", "settings", "leave", "edit_deck", "mat"}
"""Rows that lead away from the table."""
WAYS_OUT = ("no", "cancel")
ALIKE = 3
"""How many of a dialog's controls are tried whose keys differ only in a number."""
MAX_PRESSES = 60


class Scene(StagedCards):
    """A game that is put back after every trial."""

    def __init__(self, explorer, *arguments, **options):
        self.explorer = explorer
        super().__init__(explorer.driver, *arguments, **options)
        self.actions = self.screen.part(Actions)
        self.creature = next(it for it in self.state.content.cards if it.is_creature)

    def send(self, request):
        before = self.match.seq
        super().send(request)
        if isinstance(request, Play) and self.match.seq > before:
            self.explorer.accepted.append(type(request.command))

    def keep(self):
        self.catch_up()
        self._kept = self.match.fork()
        return self

    def clear(self):
        self.driver.step()
        if self.match.seq != self._kept.seq:
            self.match = self._kept.fork()
            self.news.clear()
            self.refresh()
        for screen in self.driver.shell.stack[:0:-1]:
            screen.close()

    def subjects(self):
        state = self.state
        yield TABLE
        for zone, keys in state.by_zone().items():
            yield Subject(zone=zone, point=(5000, 5000) if zone.kind == "battlefield" else None)
            for key in keys if zone.kind != "library" else keys[:1]:
                yield Subject((key,))
            if zone.kind == "battlefield" and len(keys) > 1:
                yield Subject(keys[-2:])
        yield from (Subject(player=seat) for seat in range(len(state.players)))
        yield from (Subject(marker=it.id) for it in state.marks.values() if isinstance(it, Marker))
        yield from (Subject(note=key) for key in state.notes)


def leaves(entries):
    for entry in entries:
        yield from leaves(entry.children) if entry.children else [entry.offer]


class Explorer:
    def __init__(self, driver):
        self.driver, self.accepted, self.ran, self.idle = driver, [], set(), set()
        driver.shell.motion = MotionProfile.INSTANT

    def run_rows(self, scene):
        """Each row that has not worked yet, on the first subject whose menu offers it."""
        self.ran -= self.idle
        for subject in list(scene.subjects()):
            for row, call in leaves(offers.menu(scene.actions.call(subject))):
                if row.id not in self.ran | ELSEWHERE and not row.obstacle(call):
                    self.ran.add(row.id)
                    start = partial(scene.actions.run, row.id, call.subject)
                    if not (row.order or row.sends):
                        start()
                        scene.clear()
                    elif self.follow(scene, start, row.sends):
                        self.idle.discard(row.id)
                    else:
                        self.idle.add(row.id)

    def follow(self, scene, start, wanted):
        """Start again and again, pressing new controls, until what is wanted has been sent."""
        shell, tried, first = self.driver.shell, {}, len(self.accepted)

        def is_done():
            sent = set(self.accepted[first:])
            return bool(sent) and set(wanted) <= sent

        while not is_done():
            presses = len(tried)
            start()
            if not is_done():
                scene.catch_up()
                if shell.top is scene.screen and len(self.accepted) == first:
                    self.aim(scene)
            while not is_done() and shell.top is not scene.screen and self.press(tried):
                if scene.news:
                    scene.catch_up()
            scene.clear()
            if len(tried) == presses:
                break
        return len(self.accepted) > first

    def aim(self, scene):
        """The row may be waiting for a target."""
        if target := scene.screen.places.spot(getattr(scene, "target", 0)):
            self.driver.click_at(*target.rect.centre)
            scene.catch_up()

    def press(self, tried):
        driver, screen = self.driver, self.driver.screen
        if len(tried) >= MAX_PRESSES:
            return False
        if isinstance(screen, Prompt):
            if sum(it == "prompt" for it in tried.values()) > ALIKE:
                return False
            tried[screen] = "prompt"
            screen.focus("field")
            driver.type("1")
            driver.key("ENTER")
            return True
        for control in sorted(screen.mount.layout.controls, key=lambda it: it.key in WAYS_OUT):
            name, kind = (
                (type(screen), control.key),
                (type(screen), re.sub(r"\d+", "", control.key)),
            )
            if control.focusable and not control.disabled and name not in tried:
                if sum(it == kind for it in tried.values()) >= ALIKE:
                    continue
                tried[name] = kind
                screen.focus(control.key)
                if control.keeps:
                    driver.pad.press("right")
                if control.typing and not control.typing.digits_only:
                    driver.type("1")
                    driver.key("ENTER")
                elif control.on_press and driver.shell.top is screen:
                    driver.pad.press("a")
                return True
        return False

    def answer(self, scene, *keys):
        """Press buttons that the table has put up by itself."""
        for key in keys:
            read(scene)
            self.driver.advance(1)
            self.driver.click(key)
        scene.catch_up()


def crowded_table(explorer):
    """Three players, with something of every kind on the table."""
    scene = Scene(explorer, 3, "commander", planechase=True)
    cards, bear = scene.state.content.cards, scene.creature
    two_faced = next(it for it in cards if it.is_double_faced)
    host, aura, *_ = scene.put(0, "battlefield", bear, bear, bear, bear, two_faced)
    scene.put(0, "battlefield", bear, kind="token", count=5)
    scene.put(1, "battlefield", bear)
    buried, _ = scene.put(0, "graveyard", bear, bear)
    _, spell, shown = scene.put(0, "hand", two_faced, bear, bear)
    for command in (
        Attach((aura,), host), ExileUnder((buried,), host), Cast((spell,)), Tap((aura,)),
        DrawArrows((host,), "attack", player=1), PlaceMarker(9000, 5000), WriteNote("Hi", x=8000),
        QueueTurns(), ChooseSecretly(number=1), RevealTop(player=1), ChangeLife(-6, 1),
        AddLabel((host,), "Mine"), AddCounters((host,), "+1/+1"), ModifyStats((host,), 1, 1),
        SetKeyword((host,), "flying"), Show((shown,)),
    ):  # fmt: skip
        scene.play(0, command)
    (scene.target,) = scene.put(0, "battlefield", bear, point=(3000, 5500))
    explorer.run_rows(scene.keep())


def shared_screen(explorer):
    scene = Scene(explorer, 2, seats=range(2))
    for seat in range(2):
        scene.play(seat, Tap(scene.put(seat, "battlefield", scene.creature)))
    for command in (Draw(), Draw(), Undo()):
        scene.play(0, command)
    scene.catch_up()
    scene.actions.run("respond")
    explorer.answer(scene, "lift")
    explorer.run_rows(scene.keep())


def dragging(explorer):
    scene, driver = Scene(explorer, 2), explorer.driver
    scene.play(0, PlaceMarker(5000, 5000))
    scene.catch_up()
    places = scene.screen.places
    driver.drag(places.from_field(0, 5000, 5000), places.from_field(0, 7000, 5000))
    first, *_, last = (places.spot(key).rect for key in scene.state.ids("hand", 0))
    driver.drag(last.centre, (first.x + 4, first.cy))


def online_table(explorer):
    scene = Scene(explorer, 2, kept=False)
    explorer.answer(scene, "mulligan", "hand:0", "keep")
    scene.play(1, Keep())
    scene.play(0, ChangeLife(-20))
    explorer.answer(scene, "still_in")
    scene.play(0, Draw())
    scene.play(0, Undo())
    explorer.run_rows(scene.keep())
    scene.play(1, AnswerUndo())
    scene.play(0, PassTurn())
    scene.play(None, MarkAbsence(1, "long_away"))
    explorer.run_rows(scene.keep())


def archenemy(explorer):
    scene = Scene(explorer, 3, variant="archenemy")
    scene.play(0, StartScheme())
    explorer.run_rows(scene.keep())


def sparring(explorer):
    scene = Scene(explorer, 1)
    explorer.run_rows(scene.keep())
    provoke(scene, "remove", scene.put(0, "battlefield", scene.creature))
    explorer.answer(scene, *["done"] * explorer.driver.has("done"), "have_answer")


def between_games(explorer):
    for last in (("next", "yes"), ("end_match", "yes")):
        scene = Scene(explorer, 2, best_of=3)
        scene.play(0, EndGame((0,), "combat"))
        explorer.answer(scene, "confirm", *last)
    scene = Scene(explorer, 2, best_of=3)
    scene.mirror.lobby = replace(scene.mirror.lobby, host=scene.mirror.lobby.seats[1].key)
    scene.play(0, EndGame((0,), "combat"))
    scene.play(None, ConfirmEnding())
    explorer.answer(scene, "sideboard")
    firsts = {key.split(":")[0]: key for key in reversed(explorer.driver.keys()) if ":" in key}
    explorer.answer(scene, firsts["main"], firsts["sideboard"], "done")
    explorer.answer(scene, *["ready"] * explorer.driver.has("ready"))


VISITS = crowded_table, shared_screen, dragging, online_table, archenemy, sparring, between_games


def test_every_command_can_be_sent_from_the_screen(driver):
    explorer = Explorer(driver)
    for visit in VISITS:
        visit(explorer)
    ran = explorer.ran | explorer.idle | ELSEWHERE
    missing = {
        "commands never sent": sorted(it.__name__ for it in COMMANDS - set(explorer.accepted)),
        "rows in no menu": [it.id for it in rows().values() if it.id not in ran],
        "rows that sent nothing": sorted(explorer.idle),
    }
    assert not any(missing.values()), str(missing)
