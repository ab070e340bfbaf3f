"""What a screen's `build` is given: the canvas, plus controls, hints and parts that are kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from game.i18n import number
from game.stage.canvas import Align, Canvas, Scope
from game.stage.colour import Colour
from game.stage.frame import Frame, Live
from game.stage.geometry import Rect
from game.stage.motion import ease_out
from game.ui import theme
from game.ui.focus import Control, Handler, Hint, Scroller, Typing
from game.ui.input.actions import Action, Press

if TYPE_CHECKING:
    from game.ui.shell import Shell

T = TypeVar("T")

RING_WIDTH = 3
RING_LIFT = 0.5  # Above its own control, and below any group with a higher z.
COUNT_SECONDS = 0.5


@dataclass(slots=True)
class Layout:
    """All that one build produced. `asked` holds the keys whose focus shaped it."""

    frame: Frame = field(default_factory=Frame)
    controls: list[Control] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    scrollers: list[Scroller] = field(default_factory=list)
    tips: list[tuple[Rect, float, object]] = field(default_factory=list)
    asked: set[str] = field(default_factory=set)
    sections: dict[str, _Section] = field(default_factory=dict)

    def extend(self, other: Layout) -> None:
        self.frame.extend(other.frame)
        self.controls += other.controls
        self.hints += other.hints
        self.scrollers += other.scrollers
        self.tips += other.tips
        self.asked |= other.asked
        self.sections |= other.sections

    def control(self, key: str | None) -> Control | None:
        return next((control for control in self.controls if control.key == key), None)


@dataclass(slots=True)
class _Section:
    inputs: object
    focus: str | None
    layout: Layout


@dataclass(slots=True)
class _Count:
    start: int = 0
    end: int | None = None
    began: float = 0.0


@dataclass(slots=True)
class Memory:
    """What a screen's widgets keep from one build to the next."""

    states: dict[tuple[str, type], object] = field(default_factory=dict)
    sections: dict[str, _Section] = field(default_factory=dict)

    def forget_sections(self) -> None:
        """Have the next build draw every section, as something outside their inputs has changed."""
        self.sections = {}


class Ui(Canvas):
    def __init__(self, shell: Shell, memory: Memory, focus: str | None, active: bool) -> None:
        super().__init__(shell.viewport, shell.palette, shadows=not shell.performance_mode)
        self.shell = shell
        self.area = self.bounds.cut_bottom(theme.HINT_BAR_HEIGHT)[1]
        self.layout = Layout(self.frame)
        self.active = active
        self.memory = memory
        self._focus = focus
        self._drawn_unfocused: set[str] = set()

    def backdrop(self) -> None:
        """The evening sky behind the menus."""
        self.fill(self.bounds, theme.SKY_TOP, theme.SKY_BOTTOM)

    def state(self, key: str, kind: type[T]) -> T:
        """A widget's own lasting state, made by `kind()` on first use."""
        kept = self.memory.states.get((key, kind))
        if not isinstance(kept, kind):
            kept = self.memory.states[key, kind] = kind()
        return kept

    def focused(self, key: str) -> bool:
        self.layout.asked.add(key)
        if self._focus is None:
            self._drawn_unfocused.add(key)
        return key == self._focus

    @property
    def focus(self) -> str | None:
        """Where the focus is drawn. If it had no place, the first default control took it."""
        return self._focus

    def park(self, key: str, rect: Rect) -> None:
        """Somewhere for the focus to wait unseen. Its coming there needs no second build."""
        self.control(key, rect, default=True, ring=False)
        self.layout.asked.discard(key)

    def control(
        self,
        key: str,
        rect: Rect,
        on_press: Handler | None = None,
        *,
        hint: str | None = None,
        disabled: str | None = None,
        default: bool = False,
        radius: float = theme.RADIUS,
        ring: bool = True,
        focusable: bool = True,
        on_direction: Callable[[Press], bool] | None = None,
        keeps: tuple[Action, ...] = (),
        on_drag: Callable[[float, float], object] | None = None,
        on_hold: Callable[[int], object] | None = None,
        typing: Typing | None = None,
    ) -> bool:
        """Make a rect usable by mouse, keys and pad, and say whether it has the focus.

        `disabled` is the reason why it cannot be used. `on_direction` may keep a direction for
        itself by returning True; `keeps` names those that it never gives up.
        A control that is not `focusable` is for the mouse alone.
        `on_hold(repeats)` is called on a click, and again while the button stays down.
        """
        z, reason = self._scope.z, disabled or None
        if default and focusable and self._focus is None and key not in self._drawn_unfocused:
            self._focus = key
        self.layout.controls.append(
            Control(
                key,
                rect,
                on_press,
                hint,
                reason,
                default,
                focusable,
                on_direction,
                on_drag,
                on_hold,
                typing,
                z,
                keeps,
            )
        )
        focused = focusable and self.focused(key)
        if focused and ring and self.active:
            with self._within(Scope(("ring", key), self._scope.group, z + RING_LIFT)):
                ring_rect = rect.inset(-2)
                self.panel(ring_rect, None, radius + 2, border=theme.FOCUS, border_width=RING_WIDTH)
        return focused

    def hint(
        self,
        action: Action,
        label: str,
        handler: Handler | None = None,
        *,
        disabled: str | None = None,
    ) -> None:
        """Bind an action and show it in the bottom bar. The last hint for an action wins."""
        self.layout.hints.append(Hint(action, label, handler, disabled or None))

    def bind(self, action: Action, handler: Handler) -> None:
        """Bind an action without showing it."""
        self.layout.hints.append(Hint(action, None, handler))

    def scroller(self, rect: Rect, by: Callable[[int], bool]) -> None:
        """Have the wheel over a rect, and focus that runs off its ends, call `by(rows)`."""
        self.layout.scrollers.append(Scroller(rect, by))

    def tip(self, rect: Rect, about: object) -> None:
        """Say what a rect shows, for whatever enlarges the thing under the pointer or focus."""
        self.layout.tips.append((rect, self._scope.z, about))

    def section(self, key: str, inputs: object, draw: Callable[[Ui], object]) -> None:
        """Draw a part only when `inputs` changed or focus moved in it; else keep the last one.

        `inputs` must hold everything that the part shows, its rect included, and nothing that is
        changed in place.
        """
        scope = self._scope
        inputs = (inputs, scope.group, scope.z, self.active)
        kept = self.memory.sections.get(key)
        if kept is None or kept.inputs != inputs or self._focus_moved_in(kept):
            with self._recording(Scope(("section", key), scope.group, scope.z)) as layout:
                draw(self)
            kept = _Section(inputs, self._focus, layout)
        if self._focus is None:
            self._drawn_unfocused |= kept.layout.asked
        self.layout.extend(kept.layout)
        self.layout.sections[key] = kept

    def live(self, key: str, watch: Callable[[], T], draw: Callable[[Ui, T], object]) -> None:
        """Redraw a small part whenever `watch()` changes. It holds no groups or controls."""
        group, z, frame = self._scope.group, self._scope.z, Frame()
        # Holding this Ui would keep the whole build, in a cycle that only the collector frees.
        fresh = partial(Ui, self.shell, self.memory, self._focus, self.active)
        shown: list[T] = []

        def refresh() -> bool:
            value = watch()
            if shown == [value]:
                return False
            shown[:] = [value]
            ui = fresh()
            with ui._within(Scope(("live", key), group, z)):
                draw(ui, value)
            changed = ui.frame.pieces != frame.pieces
            frame.pieces, frame.labels = ui.frame.pieces, ui.frame.labels
            return changed

        part = Live(refresh, frame)
        refresh()
        self.frame.pieces.append(part)
        self.frame.lives.append(part)

    def counter(
        self,
        key: str,
        value: int,
        rect: Rect,
        size: float = 16,
        weight: int = 700,
        colour: Colour = theme.TEXT,
        align: Align = "right",
        *,
        show: Callable[[int], str] = number,
    ) -> None:
        """A number that counts from what it shows to each new value."""
        count, shell = self.state(key, _Count), self.shell

        def current() -> int:
            seconds, end = shell.motion.seconds(COUNT_SECONDS), count.end or 0
            if count.began < shell.skipped_at or shell.now >= count.began + seconds:
                return end
            share = ease_out((shell.now - count.began) / seconds)
            return count.start + round((end - count.start) * share)

        if value != count.end:
            count.start = value if count.end is None else current()
            count.end, count.began = value, shell.now
        self.live(
            key,
            current,
            lambda ui, shown: ui.text(
                show(shown), rect, size, weight, colour, align, by_glyph=True
            ),
        )

    def _focus_moved_in(self, section: _Section) -> bool:
        asked = section.layout.asked
        return section.focus != self._focus and (section.focus in asked or self._focus in asked)

    @contextmanager
    def _recording(self, scope: Scope) -> Iterator[Layout]:
        outer, self.layout = self.layout, Layout()
        self.frame = self.layout.frame
        try:
            with self._within(scope):
                yield self.layout
        finally:
            self.layout, self.frame = outer, outer.frame
