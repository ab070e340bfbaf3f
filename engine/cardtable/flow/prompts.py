"""Open questions, and their time running out. The table keeps the time, since the rules cannot."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.cardtable.core.handlers import ALWAYS, Area, Command
from engine.cardtable.core.play import Play
from engine.cardtable.model.state import Prompt, State
from engine.rules import Seat

PromptId: TypeAlias = Annotated[int, Meta(ge=0, le=2**40)]


class Lapse(Command, tag="lapse", frozen=True):
    """Others may now confirm a knock-out, and it is too late to credit a loss of life."""

    prompt: PromptId


AREA = Area(refusals={"no_such_prompt": "That question is no longer open."})


def about(state: State, kind: Literal["knock_out", "credit"], victim: Seat) -> Prompt | None:
    return next((it for it in state.prompts if it.kind == kind and it.victim == victim), None)


def has_lapsed(state: State, prompt: Prompt) -> bool:
    return prompt.id in state.attendance[prompt.asked].lapsed


def running(state: State) -> list[Prompt]:
    """The prompts whose time is running."""
    return [it for it in state.prompts if not it.silenced and not has_lapsed(state, it)]


def new_id(state: State) -> int:
    """Lapses outlive an undo, so their ids are avoided too."""
    lapsed = (key for attendance in state.attendance for key in attendance.lapsed)
    return max([0, *lapsed, *(prompt.id for prompt in state.prompts)]) + 1


def swap(play: Play, old: Prompt | None, new: Prompt | None) -> None:
    others = [prompt for prompt in play.state.prompts if prompt != old]
    play.set_prompts([*others, new] if new else others)


def _check_lapse(state: State, seat: Seat, lapse: Lapse) -> str | None:
    return None if any(it.id == lapse.prompt for it in running(state)) else "no_such_prompt"


@AREA.handles(Lapse, _check_lapse, phases=ALWAYS, sender="table", weight="aside")
def _lapse(play: Play, lapse: Lapse) -> None:
    asked = {prompt.id: prompt.asked for prompt in play.state.prompts}
    seat = asked[lapse.prompt]
    earlier = [key for key in play.state.attendance[seat].lapsed if key in asked]
    play.set_attendance(seat, lapsed=(*earlier, lapse.prompt))
