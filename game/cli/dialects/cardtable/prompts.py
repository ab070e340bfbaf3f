"""What the terminal tells a player to type: when the game waits, and after some events."""

from engine.cardtable.actions.dig import Dug
from engine.cardtable.actions.looking import SEARCHES, Looked
from engine.cardtable.actions.marks import ArrowsDrawn
from engine.cardtable.actions.moving import CardsMoved
from engine.cardtable.actions.stack import Activated, WasCast
from engine.cardtable.bots.clash import reply_due
from engine.cardtable.flow import absence, knockouts, mulligan, series, upkeep
from engine.cardtable.flow.commander import fallen
from engine.cardtable.flow.teams import is_friendly_fire
from engine.cardtable.model.events import Event, PromptsSet, UndoStepped
from engine.cardtable.model.sparring import Reaction
from engine.cardtable.model.state import State
from engine.cardtable.sparring.prompt import PhantomReacted
from engine.rules import Seat
from game.cli.dialects.cardtable import sheets
from game.cli.dialects.dialect import Scene
from game.i18n import _
from game.words.cards.sparring import reasoning
from game.words.cards.telling import card_count
from game.words.cards.turns import REMINDERS
from game.words.themed import name_of, text_of


def prompt(scene: Scene[State]) -> list[str]:
    """It is shown once for each decision, so it may hold what later changes."""
    view, seat = scene.view, scene.seat or 0
    if view.phase == "over":
        return [_("Type decklist to see your deck, side CARDS for CARDS to change it, then ready.")]
    hand = sheets.zone(scene, "hand", seat)
    if view.phase == "mulligan":
        owed = mulligan.to_bottom(view, seat).start
        if not owed:
            return [*hand, _("Type keep or mulligan.")]
        return [
            *hand,
            _("Type keep and {cards} for the bottom, or mulligan.", cards=card_count(owed)),
        ]
    reminders = [_(REMINDERS[it]) for it in upkeep.reminders(view)]
    if pending := view.sparring.pending:
        reminders.append(f"{name_of(pending.card)}: {_reaction(pending)}")
    how = _(
        "Your turn. Type play, cast, tap, attack, hit, board or help, and pass when you are done."
    )
    return [*sheets.players(scene), *hand, *reminders, how]


def occasion(scene: Scene[State]) -> object:
    """Within one decision, only a new opening hand or the game's end calls for another."""
    return scene.view.phase, scene.view.players[scene.seat or 0].mulligans


def follow_up(scene: Scene[State], event: Event) -> str | None:
    view, seat = scene.view, scene.seat
    match event:
        case Looked() if event.seat == seat and event.how in SEARCHES:
            return _("Type library to see it, move CARD to hand, and then done.")
        case Looked() if event.seat == seat:
            return _("Type route CARDS to bottom; CARDS to top, or done to move nothing.")
        case Dug() if event.seat == seat:
            return _("Type route to stack the finds and bottom the rest, or route hits=hand.")
        case WasCast() | Activated() if event.seat == seat:
            return _("Type resolve once nobody responds.")
        case CardsMoved() if seat is not None and event.to.seat == seat:
            return _way_home(view, seat, event)
        case UndoStepped(step="asked") if seat in view.standing() and event.seat != seat:
            return _("Type yes or no.")
        case PhantomReacted(reaction):
            return _reaction(reaction)
        case knockouts.LethalReached(player) if player == seat or view.players[player].phantom:
            return _(
                "Type out {player} to confirm it, or stay {player} to play on.", player=player + 1
            )
        case ArrowsDrawn(player=int(player)) if event.seat == seat and seat is not None:
            return _("That is your teammate.") if is_friendly_fire(view, seat, player) else None
        case ArrowsDrawn(kind="attack") if (reply := reply_due(view)) and reply.seat == seat:
            return _("Block with target CARD at ATTACKER, and then type notify ok.")
        case PromptsSet([*_older, newest]) if newest.kind == "credit" and newest.asked == seat:
            return _("To name the source, type credit CARD.")
        case absence.AbsenceChanged(player, "long_away") if player == view.turn.active:
            return (
                _("Type skip to skip their turn.")
                if absence.skipper(view) in (seat, None)
                else None
            )
        case knockouts.GameEnded():
            return _("The host types confirm to make it final. Until then, undo takes it back.")
        case series.ReadiedForNext() if not set(series.unready(view)) - {event.seat}:
            return _("The host types next to deal the next game.")
    return None


def _way_home(view: State, seat: Seat, event: CardsMoved) -> str | None:
    moved = {it.id for it in event.cards}
    cards = " ".join(f"#{it.id}" for it in fallen(view, seat) if it.id in moved)
    if not cards:
        return None
    return _("Type move {cards} to command to return your commander.", cards=cards)


def _reaction(reaction: Reaction) -> str:
    how = _("Type allow, answer or dismiss.")
    return " ".join([*text_of(reaction.card).split(), reasoning(reaction), how])
