"""A tip for the first time that each of Estates' decisions comes up."""

from collections.abc import Iterator

from engine.estates import holdings
from game.i18n import _
from game.screens.estates.decisions import auction, jail, parts, vote
from game.screens.estates.screen import EstatesScreen
from game.screens.estates.teaching.scene import Scene
from game.screens.learning import bubble
from game.screens.learning.course import Tip
from game.ui import Action, Rect, Ui

OVERLAP = 10
"""A tip stands this much closer to a prompt, as there is little room above one."""


def hints(board: EstatesScreen, ui: Ui) -> Iterator[Tip]:
    if scene := Scene.of(board, ui):
        for source in (moving, bidding, trading, taking_over, building, _jail, _managing):
            yield from source(scene)


def moving(scene: Scene) -> Iterator[Tip]:
    if hand := scene.hand:
        words = _("Each card shows where it lands, and what happens there.")
        press = (Action.CONFIRM, _("Play card"))
        yield Tip("move", _("Choose your move"), words, hand, press, offers_skip=True)
    elif scene.view.current == scene.seat and (roll := scene.find("roll")):
        words = _("At this table the dice move you. Doubles roll again.")
        yield Tip("roll", _("Roll to move"), words, roll, (Action.CONFIRM, _("Roll")))


def bidding(scene: Scene) -> Iterator[Tip]:
    if amount := scene.find("auction:amount"):
        words = _("Everyone bids once, in secret. Left and right change the amount.")
        title, press = _("The highest bid buys it"), (Action.CONFIRM, _("Bid"))
        yield Tip("bid", title, words, amount, press, clear_of=_prompt(scene, auction.HEIGHT))


def trading(scene: Scene) -> Iterator[Tip]:
    if accept := scene.find("trade:accept"):
        words = _("Each side shows what it gives, and its points afterwards. Accept if you gain.")
        above = Rect(accept.right - bubble.WIDTH, accept.y - 2 * accept.h - 44, bubble.WIDTH, 0)
        yield Tip(
            "answer",
            _("Is it a good deal?"),
            words,
            accept,
            clear_of=above,
            leads_to="trade:accept",
        )
    elif (tiles := scene.find("trade:ask:cash")) and scene.find("trade:clear"):
        words = _("Pick tiles and cash on both sides, then send. Ask for what completes a group.")
        yield Tip("propose", _("Make an offer"), words, tiles, side="strip", clear_of=_title(scene))
    elif (notice := scene.find("offer:notice")) and scene.view.current == scene.seat:
        words = _("Trades are the quickest way to a whole group.")
        press = (Action.TERTIARY, _("See offer"))
        yield Tip("offer", _("You have an offer"), words, notice, press, "below")


def taking_over(scene: Scene) -> Iterator[Tip]:
    if button := scene.find("takeover"):
        words = _("You stand on a rival’s tile. Pay extra and it is yours: they cannot refuse.")
        yield Tip("takeover", _("Take it over"), words, button, leads_to="takeover")


def building(scene: Scene) -> Iterator[Tip]:
    if builds := scene.usable("build:"):
        words = _(
            "Each level raises the rent. The top one is a tower, worth {n} points.",
            n=holdings.TOP_LEVEL_POINTS,
        )
        first, press = builds[0], (Action.CONFIRM, _("Build"))
        yield Tip("tower", _("Build evenly"), words, first.rect, press, "right", leads_to=first.key)
    elif (button := scene.find("manage")) and scene.can_build:
        words = _("You own a whole group, so you can put houses on it.")
        press = (Action.SECONDARY, _("My estates"))
        row = Rect(scene.layout.prompts.x, button.y, scene.layout.prompts.w, button.h)
        title = _("Time to build")
        yield Tip("build", title, words, button, press, clear_of=row, leads_to="manage")


def _jail(scene: Scene) -> Iterator[Tip]:
    if scene.find("jail:route", "jail:roll") and (ways := scene.find("jail:")):
        words = _("You still collect rent here. Each way out shows what it costs.")
        panel = parts.prompt_rect(scene.layout.prompts, jail.HEIGHT, jail.WIDTH)
        heading = panel.inset(20, 16).cut_top(56)[0]
        yield Tip("jail", _("You are in jail"), words, ways, side="strip", clear_of=heading)
    elif answers := scene.find("vote:"):
        words = _("If most of you accept, you share the money and the prisoner goes free.")
        panel = _prompt(scene, vote.HEIGHT, vote.WIDTH)
        yield Tip("vote", _("A bribe"), words, answers, clear_of=panel)


def _prompt(scene: Scene, height: float, width: float = parts.PROMPT_WIDTH) -> Rect:
    return parts.prompt_rect(scene.layout.prompts, height, width).moved(dy=OVERLAP)


def _title(scene: Scene) -> Rect | None:
    """The left of a dialog's heading: the only part of a full dialog that nobody needs."""
    if (cross := scene.find("dialog:close")) is None:
        return None
    half = cross.right - scene.board.shell.viewport.bounds.cx
    return Rect(cross.right - 2 * half, cross.cy - 22, half + 72, 48)


def _managing(scene: Scene) -> Iterator[Tip]:
    is_short = scene.view.players[scene.seat].cash < scene.view.content.rules.go_salary
    if is_short and (loans := scene.usable("loan:")):
        words = _("A mortgage gives cash now, but the tile earns nothing until you redeem it.")
        yield Tip(
            "mortgage",
            _("Short of cash?"),
            words,
            loans[0].rect,
            side="strip",
            clear_of=_title(scene),
        )
    elif end := scene.find("end_turn"):
        words = _("Build or trade first if you like. Then pass the turn on.")
        yield Tip("end", _("Your move is made"), words, end, (Action.CONFIRM, _("End turn")))
