"""The banners that follow from the view alone, and stay for as long as their cause."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.flow import absence, prompts, teams
from engine.cardtable.flow.knockouts import Eliminate
from engine.cardtable.flow.mulligan import undecided
from engine.cardtable.flow.turns import Pause
from engine.cardtable.model.state import Prompt
from engine.rules import Seat
from engine.undo import AnswerUndo
from game.i18n import _, ngettext
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.banners.banner import Banner, Offer, offer_of
from game.screens.cardtable.dialogs.part import CardDialogs
from game.screens.cardtable.moments.answers import CreditDialog, suspects
from game.screens.cardtable.moments.choices import SecretChoice
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.moments.mulligan import starter_words
from game.ui import theme
from game.words.cards.terms import CAUSES

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


def standing(table: CardTableScreen) -> Iterator[Banner]:
    view = table.view
    if view.phase == "paused":
        resume = offer_of(table, "resume", _("Resume"), "play", Pause(paused=False))
        yield Banner("paused", "pause", _("The game is paused."), resume)
    if view.undo.agreed:
        yield _undo(table)
    if view.phase == "mulligan" and (waited := undecided(view)):
        words = _("Waiting for {names} to keep a hand.", names=_some(table, waited))
        yield Banner("waiting", "hourglass", f"{words} {starter_words(table)}.")
    if view.phase == "play":
        yield from _looking(table)
        yield from _sharing(table)
        yield from filter(None, (_prompt(table, it) for it in view.prompts))
        if chosen := [seat for seat, it in enumerate(view.players) if it.choice_kind]:
            yield _choices(table, chosen)
    if view.phase in ("mulligan", "play"):
        yield from _absentees(table)


def _some(table: CardTableScreen, seats: list[Seat]) -> str:
    if len(seats) > 3:
        return ngettext("{n} player", "{n} players", len(seats))
    return ", ".join(table.names[seat] for seat in seats)


def _undo(table: CardTableScreen) -> Banner:
    view = table.view
    waited = [seat for seat in view.standing() if seat not in view.undo.agreed]
    words = _("Waiting for {names} to agree to the undo.", names=_some(table, waited))
    withdraw = offer_of(
        table, "withdraw", _("Never mind"), "x", AnswerUndo(agree=False), view.undo.seat
    )
    return Banner("undo", "undo-2", words, withdraw)


def _sharing(table: CardTableScreen) -> Iterator[Banner]:
    handover = table.part(Handover)
    if not handover.is_shared:
        return
    if table.viewed in table.covered and table.viewed in handover.responders:
        words = _("{name}’s hand is covered.", name=table.names[table.viewed])
        respond = Offer("respond", _("Respond"), "eye", handover.respond)
        yield Banner("covered", "eye-off", words, respond)
    elif (seat := handover.responder) is not None:
        back = Offer("return", _("Back to the turn"), "undo-2", handover.back_to_turn)
        yield Banner("responding", "zap", _("{name} is responding.", name=table.names[seat]), back)


def _prompt(table: CardTableScreen, prompt: Prompt) -> Banner | None:
    view = table.view
    name, is_ours = table.names[prompt.victim], prompt.asked in table.seats
    is_running = prompt in prompts.running(view)
    key, seconds = f"prompt:{prompt.id}", absence.PROMPT_SECONDS[prompt.kind] * is_running
    if prompt.kind == "credit":
        if not (is_ours and is_running and suspects(view, prompt)):
            return None
        words = _("{name} lost {n} life.", name=name, n=prompt.amount)
        ask = partial(table.shell.push, CreditDialog(Call(table, prompt.asked), prompt))
        offer = Offer(f"credit:{prompt.victim}", _("Credit a card"), "swords", ask)
        return Banner(key, "heart-crack", words, offer, seconds=seconds)
    # A life total that is shared raises one prompt for each head, and ours speaks for the team.
    asked = (it.victim for it in view.prompts if it.kind == "knock_out" and not it.silenced)
    sharers = teams.life_sharers(view, prompt.victim) if prompt.cause == "life" else []
    if is_ours or prompt.silenced or any(it in sharers and it in table.seats for it in asked):
        return None
    words = _("{player} may be out: {cause}.", player=name, cause=_(CAUSES[prompt.cause]))
    confirm = offer_of(
        table, f"out:{prompt.victim}", _("Confirm"), "skull", Eliminate(prompt.victim)
    )
    return Banner(key, "skull", words, confirm, theme.LOSS, seconds)


def _choices(table: CardTableScreen, chosen: list[Seat]) -> Banner:
    offer = None
    if (seat := table.seat) is not None and not table.view.players[seat].out:
        label = _("Reveal…") if seat in chosen else _("Choose…")
        offer = Offer(
            "choose", label, "lock", lambda: table.shell.push(SecretChoice(Call(table, seat)))
        )
    words = _("Secret choices made: {names}.", names=_some(table, chosen))
    return Banner("choices", "lock", words, offer)


def _absentees(table: CardTableScreen) -> Iterator[Banner]:
    view = table.view
    away = [seat for seat in view.standing() if view.attendance[seat].absence]
    if view.phase == "play" and (active := view.turn.active) in away:
        skip = offer_of(table, "skip", _("Skip their turn"), "skip-forward", absence.SkipTurn())
        words = _("{player} is away from the table.", player=table.names[active])
        yield Banner("absent", "wifi-off", words, skip)
    elif away:
        words = _("Away from the table: {names}.", names=_some(table, away))
        yield Banner("away", "wifi-off", words, colour=theme.MUTED)


def _looking(table: CardTableScreen) -> Iterator[Banner]:
    """A look that is set aside, or that waits behind the curtain of a shared screen."""
    seat, dialogs = table.seat, table.part(CardDialogs)
    if dialogs.has_set_aside:
        back = Offer("cards", _("Back to the cards"), "undo-2", dialogs.resume, is_urgent=True)
        yield Banner("aside", "scan-eye", _("You are still looking at a library."), back)
    elif seat is not None and seat in table.covered and table.view.players[seat].look:
        words = _("{name} is looking at a library.", name=table.names[seat])
        respond = partial(table.part(Handover).respond, seat)
        offer = Offer("cards", _("Respond"), "eye", respond, is_urgent=True)
        yield Banner("behind", "scan-eye", words, offer)
