"""Finds what is wrong with a layout, and the way to a control by d-pad."""

from collections import deque
from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar

from game.stage.frame import Label
from game.stage.text import clean
from game.ui import Action, Screen, Shell, theme
from game.ui.focus import Control, neighbour
from game.ui.input.actions import DIRECTIONS

Placed = TypeVar("Placed", Label, Control)

SLACK = 1.5  # Rects may touch by this much without being said to overlap.


def routes(screen: Screen) -> dict[str, list[Action]]:
    """The shortest d-pad route from the focus to each control that has one."""
    start = screen.mount.focused
    if start is None:
        return {}
    exits = _exits(
        tuple(
            Control(each.key, each.rect, keeps=() if each.disabled else each.keeps)
            for each in screen.mount.layout.controls
            if each.focusable
        )
    )
    found: dict[str, list[Action]] = {start.key: []}
    queue = deque([start.key])
    while queue:
        here = queue.popleft()
        for action, there in exits.get(here, ()):
            if there not in found:
                found[there] = [*found[here], action]
                queue.append(there)
    return found


@lru_cache(maxsize=16)
def _exits(controls: tuple[Control, ...]) -> dict[str, list[tuple[Action, str]]]:
    """Where each direction leads from each control."""
    return {
        here.key: [
            (action, there.key)
            for action in DIRECTIONS
            if action not in here.keeps and (there := neighbour(here, action, controls))
        ]
        for here in controls
    }


def faults(shell: Shell) -> list[str]:
    """Faults of the screen in front and of the hint bar."""
    if shell.top is None:
        return []
    reachable = routes(shell.top)
    unreachable = [
        f"control {control.key!r} cannot be reached by pad"
        for control in shell.top.mount.layout.controls
        if control.focusable and control.key not in reachable
    ]
    return layout_faults(shell) + unreachable


def layout_faults(shell: Shell) -> list[str]:
    """What is too small, overlaps or leaves the window."""
    if shell.top is None:
        return []
    texts = _text_faults(shell, shell.top) + _text_faults(shell, shell.overlay)
    return texts + _control_faults(shell, shell.top.mount.layout.controls)


def shortened(shell: Shell, excused: Collection[str] = ()) -> list[str]:
    """The lines in front and in the hint bar that have lost their end, but for some words."""
    return [
        f"text {label.text!r} is cut to {label.shown!r}"
        for screen in (*shell.stack[-1:], shell.overlay)
        for label in screen.mount.layout.frame.all_labels()
        if label.shown != clean(label.text) and not any(words in label.text for words in excused)
    ]


def _text_faults(shell: Shell, screen: Screen) -> list[str]:
    labels, room = screen.mount.layout.frame.all_labels(), shell.viewport.bounds
    if screen is not shell.overlay:
        room = room.cut_bottom(theme.HINT_BAR_HEIGHT)[1]
    found = []
    for label in labels:
        if label.size < theme.MIN_TEXT_SIZE:
            found.append(f"text {label.text!r} is only {label.size:g} px")
        if not room.inset(-SLACK).encloses(label.rect):
            found.append(f"text {label.text!r} is clipped by the edge")
        if label.shown == "…" != label.text:
            found.append(f"text {label.text!r} has no room at all")
    found += [f"text {first.text!r} overlaps {second.text!r}" for first, second in _clashes(labels)]
    return found


def _control_faults(shell: Shell, controls: list[Control]) -> list[str]:
    room = shell.viewport.bounds.cut_bottom(theme.HINT_BAR_HEIGHT)[1].inset(-SLACK)
    found = [
        f"control {control.key!r} is clipped by the edge"
        for control in controls
        if not room.encloses(control.rect)
    ]
    found += [
        f"control {first.key!r} overlaps {second.key!r}"
        for first, second in _clashes([each for each in controls if each.focusable])
    ]
    return found


def _clashes(things: list[Placed]) -> list[tuple[Placed, Placed]]:
    """The pairs that overlap, in the order drawn. A sweep down the screen spares most pairs."""
    downwards = sorted((thing.rect.y, number) for number, thing in enumerate(things))
    pairs = []
    for place, (_top, upper) in enumerate(downwards, start=1):
        bottom = things[upper].rect.bottom
        for top, lower in downwards[place:]:
            if top >= bottom:
                break
            first, second = things[min(upper, lower)], things[max(upper, lower)]
            if first.z == second.z and first.rect.inset(SLACK).overlaps(second.rect):
                pairs.append((first, second))
    return pairs
