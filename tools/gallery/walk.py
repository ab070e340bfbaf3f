"""Runs a leg, and audits each of its pictures in every language and at every size."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from game import i18n
from game.stage.geometry import Viewport
from game.ui import Screen
from game.ui.widgets.lists import ScrollState
from tools.gallery import audit
from tools.gallery.driver import Driver
from tools.gallery.tongues import Tongues
from tools.gallery.tour import LONG_WORDS, leg_named

SIZES = ((1280, 720), (1280, 800), (3840, 2160))
TIGHTEST = SIZES[0]
ROWS_A_PAGE = 4
MAX_PAGES = 12


class Findings(NamedTuple):
    screens: list[str]
    """The classes that were in front for a picture, and their bases."""
    faults: list[str]


def class_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def walk(driver: Driver, leg: str) -> Findings:
    """The leg is played once, in English. Nothing is painted: a picture is only laid out."""
    walker = _Walker(driver)
    with (
        walker.tongues.listening(),
        patch.object(driver, "shot", walker.shot),
        patch.object(driver, "size", TIGHTEST),
    ):
        driver.reset()
        leg_named(leg)(driver)
    faults = [f"{place}: {fault}" for fault, place in walker.faults.items()]
    return Findings(sorted(walker.screens), faults)


class _Walker:
    def __init__(self, driver: Driver) -> None:
        self.tongues = Tongues()
        self.screens: set[str] = set()
        self.faults: dict[str, str] = {}
        """Each fault, and where it first showed."""
        self._driver, self._shell = driver, driver.shell
        self._explored: set[Hashable] = set()

    def shot(self, name: str, *, settle: bool = True) -> Path:
        if settle:
            self._driver.settle()
        shell, screen = self._shell, self._driver.screen
        self.screens.update(map(class_name, (*type(screen).__mro__, type(shell.overlay))))
        for code in i18n.languages():
            for width, height in SIZES:
                with self.tongues.speaking(code), self._laid_out(screen, width, height):
                    found = audit.faults(shell) + self._cuts()
                    if (width, height) == TIGHTEST:
                        for _view in self._explore(screen):
                            found += audit.layout_faults(shell) + self._cuts()
                for fault in found:
                    self.faults.setdefault(fault, f"{name}, {code}, {width}x{height}")
        shell.redraw()
        shell.refresh()
        return self._driver.folder / f"{name}.png"

    def _cuts(self) -> list[str]:
        return audit.shortened(self._shell, LONG_WORDS)

    @contextmanager
    def _laid_out(self, screen: Screen, width: int, height: int) -> Iterator[None]:
        """Focus and scrolling are put back afterwards, so that the leg can go on."""
        shell, mount = self._shell, screen.mount
        before = shell.viewport, mount.focus, mount.focus_rect, mount.memory.states
        mount.memory.states = {
            key: copy(state) if isinstance(state, ScrollState) else state
            for key, state in mount.memory.states.items()
        }
        shell.viewport = Viewport.fit(width, height, shell.interface_scale)
        mount.memory.sections, shell.overlay.mount.memory.sections = {}, {}
        self._rebuild(screen)
        yield
        shell.viewport, mount.focus, mount.focus_rect, mount.memory.states = before

    def _rebuild(self, screen: Screen) -> None:
        for each in (screen, self._shell.overlay):
            each.mount.rebuild(each, self._shell, active=each is screen)

    def _explore(self, screen: Screen) -> Iterator[None]:
        """Focus each control and page down each list, as both bring more words to light."""
        mount, focus = screen.mount, screen.mount.focus
        lists = [each.rect for each in mount.layout.scrollers]
        keys = tuple(control.key for control in mount.layout.controls)
        yield from self._focus_each(screen)
        for rect in lists:
            if not self._is_new(screen, rect, keys):
                continue
            mount.focus = focus
            self._rebuild(screen)
            for _page in range(MAX_PAGES):
                if not any(
                    each.by(ROWS_A_PAGE) for each in mount.layout.scrollers if each.rect == rect
                ):
                    break
                self._rebuild(screen)
                yield
                yield from self._focus_each(screen)

    def _focus_each(self, screen: Screen) -> Iterator[None]:
        for control in screen.mount.layout.controls:
            if control.focusable and self._is_new(screen, control.key, control.disabled):
                screen.mount.focus = control.key
                self._rebuild(screen)
                yield

    def _is_new(self, screen: Screen, *what: Hashable) -> bool:
        entry = (type(screen).__name__, i18n.language(), *what)
        is_new = entry not in self._explored
        self._explored.add(entry)
        return is_new
