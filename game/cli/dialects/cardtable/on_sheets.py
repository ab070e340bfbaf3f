"""The verbs that only show something."""

from collections.abc import Callable

from engine.cardtable.flow import series
from engine.cardtable.flow.summary import summary
from engine.cardtable.model.cards import SECTIONS as DECK_SECTIONS
from engine.cardtable.model.pieces import ZoneKind
from engine.cardtable.model.state import Out
from game.cli.console import columns
from game.cli.dialects.cardtable import sheets
from game.cli.dialects.cardtable.phrase import Phrase, Reader, verb
from game.cli.dialects.dialect import Verb
from game.i18n import N_, _
from game.words.cards.log import Log
from game.words.cards.sparring import reasoning
from game.words.cards.terms import CAUSES, card_name
from game.words.cards.turns import ending, score
from game.words.decks import SECTIONS
from game.words.themed import in_language, name_of

LOG_LINES = 20


def _zone(kind: ZoneKind) -> Callable[[Phrase], list[str]]:
    return lambda p: sheets.zone(p.scene, kind, p.whose())


def _library(p: Phrase) -> list[str]:
    """The one that is being looked through, and in a search for a land only its lands."""
    look = p.view.players[p.seat or 0].look
    if p.seat is None or look is None or p.words:
        return sheets.zone(p.scene, "library", p.whose())
    if look.kind != "land":
        return sheets.zone(p.scene, "library", look.library)
    lands = [it for it in p.view.at("library", look.library) if it.card and it.card.is_land]
    return sheets.rows(p.scene, lands) or ["-"]


def _board(p: Phrase) -> list[str]:
    """The typist's own side comes last, next to what they type."""
    seats = [p.whose()] if p.words else range(len(p.view.players))
    return sheets.board(p.scene, sorted(seats, key=lambda seat: seat == p.seat))


def _card(p: Phrase) -> list[str]:
    return [line for key in p.cards() for line in sheets.inspect(p.scene, p.view.pieces[key])]


def _decklist(p: Phrase) -> list[str]:
    if p.seat is None or (deck := p.view.decks[p.seat]) is None:
        return [_("You are watching, not playing.")]
    lines = [in_language(deck.name)]
    for section in DECK_SECTIONS:
        if entries := sorted(deck.section(section), key=lambda it: it.card.name):
            lines.append(f"{_(SECTIONS[section])} ({sum(it.count for it in entries)})")
            lines += [f"  {it.count:2} {card_name(it.card.name)}" for it in entries]
    return lines


def _score(p: Phrase) -> list[str]:
    """After a game, with its summary."""
    view, names = p.view, p.scene.names
    match = score(view, series.score(view), names)
    if (told := summary(view)) is None or view.table.outcome is None:
        return [match]
    rows = [
        (f"  {it.place}.", sheets.who(p.scene, it.seat), _fate(p, it.out)) for it in told.standings
    ]
    length = _("Turns: {turns}. Rounds: {rounds}.", turns=told.turns, rounds=told.rounds)
    return [ending(view, view.table.outcome, names), *columns(rows), length, match]


def _fate(p: Phrase, out: Out | None) -> str:
    if out is None:
        return ""
    fate = _("out in round {round}: {cause}", round=out.round, cause=_(CAUSES[out.cause]))
    if out.culprit is None:
        return fate
    return _("{sentence} (by {name})", sentence=fate, name=sheets.who(p.scene, out.culprit.seat))


def _log(p: Phrase) -> list[str]:
    log, count = Log(), p.number(LOG_LINES)
    for entry, event in p.scene.story:
        log.add(p.view, event, p.scene.names, entry, 0)
        log.note_gap()  # The story has no times.
    latest = list(log.lines)[-max(count, 1) :]
    return columns([(f"  {line.entry}", line.told.text) for line in latest]) or ["-"]


def _reactions(p: Phrase) -> list[str]:
    past = p.view.sparring.past
    return [f"  {it.round:2} {name_of(it.card)}: {reasoning(it)}" for it in past] or ["-"]


VERBS: dict[str, Verb[Reader]] = {
    "hand": verb("[PLAYER]", N_("Show a hand, as far as you know it"), _zone("hand")),
    "board": verb("[PLAYER]", N_("Show the battlefields and the stack"), _board),
    "card": verb("CARDS", N_("Read a card"), _card),
    "players": verb("", N_("Show everyone’s totals"), lambda p: sheets.players(p.scene)),
    "stack": verb("", N_("Show that zone"), _zone("stack")),
    "library": verb("[PLAYER]", N_("Show the cards of a library that you know"), _library),
    "graveyard": verb("[PLAYER]", N_("Show that zone"), _zone("graveyard")),
    "exiled": verb("[PLAYER]", N_("Show that zone"), _zone("exile")),
    "command": verb("[PLAYER]", N_("Show that zone"), _zone("command")),
    "sideboard": verb("", N_("Show that zone"), _zone("sideboard")),
    "decklist": verb("", N_("Show your deck"), _decklist),
    "score": verb("", N_("Show the match score"), _score),
    "log": verb("[N]", N_("Show the latest lines of the log, with numbers for undo"), _log),
    "reactions": verb("", N_("Show what the phantom has played, and why"), _reactions),
}
