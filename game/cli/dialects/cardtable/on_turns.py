"""The verbs for a game's course: hands to keep, turns, undo, variants, endings and the match."""

from collections.abc import Callable
from typing import Any, get_args

from engine.cardtable.flow import (
    absence,
    dealing,
    endings,
    knockouts,
    mulligan,
    series,
    turns,
    variants,
)
from engine.cardtable.model.cards import MAX_DECK_CARDS, Section
from engine.cardtable.model.content import Intensity
from engine.cardtable.model.pieces import NO_PIECE
from engine.cardtable.model.state import Method
from engine.cardtable.sparring.prompt import AnswerPhantom, SetSparring
from engine.undo import AnswerUndo, Redo, Undo
from game.cli.dialects.cardtable.phrase import FIELD, Phrase, Reader, verb
from game.cli.dialects.dialect import Verb, pick
from game.i18n import N_, _
from game.words.cards.terms import card_name


def _always(summary: str, command: Any) -> Verb[Reader]:
    return verb("", summary, lambda _p: command)


def _surely(word: str, read: Callable[[Phrase], Any]) -> Callable[[Phrase], Any]:
    def ask(p: Phrase) -> Any:
        typed = " ".join([word, "now", *p.words])
        is_sure, command = p.flag("now"), read(p)
        return command if is_sure else [_("If you are sure, type: {command}", command=typed)]

    return ask


def _undo(p: Phrase) -> Undo:
    return Undo(p.number() if p.flag("to") else None)


def _extra(p: Phrase) -> Any:
    if p.flag("off"):
        return turns.CancelTurns(p.player())
    return turns.QueueTurns(p.number(1), p.player())


def _finish(p: Phrase) -> endings.EndGame:
    out, winners = p.after("out"), p.players()
    method: Method | None = p.one_of(get_args(Method)) or ("combat" if winners else None)
    if method is None:
        raise p.misread()
    knocked_out = out.players()
    note = " ".join(filter(None, [p.text(), out.text()]))
    return endings.EndGame(winners, method, note, knocked_out)


def _copies(p: Phrase, section: Section) -> tuple[str, ...]:
    """`2 bear, forest`, as a name for each copy. Semicolons part names that hold a comma."""
    deck = p.view.decks[p.seat or 0]
    names = sorted({it.card.name for it in deck.section(section)}) if deck else []
    text, found = p.text(), list[str]()
    is_one = any(name.casefold() in text.casefold() for name in names if "," in name)
    for part in filter(str.strip, text.split(";" if is_one or ";" in text else ",")):
        words = p.part(part)
        count, name = min(words.number(1), MAX_DECK_CARDS + 1), words.text()
        unknown = _("No card that fits here is called {text}. Type decklist.", text=repr(name))
        found += [names[pick(name, [[card_name(it), it] for it in names], unknown)]] * count
    return tuple(found)


def _side(p: Phrase) -> series.Sideboard:
    if not (coming := p.after("for")).words:
        raise p.misread()
    return series.Sideboard(_copies(p, "main"), _copies(coming, "sideboard"))


def _allow(p: Phrase) -> AnswerPhantom:
    return AnswerPhantom("resolve", p.card(FIELD) if p.words else NO_PIECE)


VERBS: dict[str, Verb[Reader]] = {
    "keephand": verb(
        "[CARDS]",
        N_("Keep your hand, less any cards for the bottom; keep will do"),
        lambda p: mulligan.Keep(p.maybe_cards(("hand",))),
    ),
    "mulligan": _always(N_("Shuffle your hand back and draw another"), mulligan.Mulligan()),
    "pass": _always(N_("End your turn"), turns.PassTurn()),
    "undo": verb(
        "[to N]", N_("Take back the latest action, or all from a line of the log on"), _undo
    ),
    "redo": _always(N_("Play an undone action again"), Redo()),
    "yes": _always(N_("Agree to an undo"), AnswerUndo(agree=True)),
    "no": _always(N_("Refuse an undo"), AnswerUndo(agree=False)),
    "extra": verb("[N|off] [@PLAYER]", N_("Queue extra turns, or cancel them"), _extra),
    "skip": _always(N_("Skip the turn of someone who is away"), absence.SkipTurn()),
    "pause": verb(
        "", N_("Pause the game, or resume it"), lambda p: turns.Pause(not p.view.table.paused)
    ),
    "scheme": _always(N_("Set a scheme in motion"), variants.StartScheme()),
    "abandon": verb(
        "CARDS", N_("Abandon schemes"), lambda p: variants.AbandonSchemes(p.cards(("schemes",)))
    ),
    "planeswalk": _always(N_("Go to the next plane"), variants.Planeswalk()),
    "planar": _always(N_("Roll the planar die"), variants.RollPlanarDie()),
    "sparring": verb(
        "off|light|realistic|ruthless",
        N_("Solo: set how often the phantom answers"),
        lambda p: SetSparring(p.needs(get_args(Intensity))),
    ),
    "allow": verb("[CARD]", N_("Let the phantom’s card resolve, naming any sacrifice"), _allow),
    "answer": _always(N_("You have an answer to the phantom’s card"), AnswerPhantom("have_answer")),
    "dismiss": _always(N_("The phantom’s card does not apply"), AnswerPhantom("does_not_apply")),
    "out": verb(
        "[PLAYER]",
        N_("Confirm a knock-out, or eliminate a player"),
        lambda p: knockouts.Eliminate(p.whose()),
    ),
    "stay": verb(
        "[PLAYER]",
        N_("Stay in the game despite lethal totals"),
        lambda p: knockouts.StillIn(p.whose()),
    ),
    "concede": verb(
        "now", N_("Give up this game"), _surely("concede", lambda _p: knockouts.Concede())
    ),
    "finish": verb(
        "draw|@WINNER ... [METHOD] [NOTE] [out @PLAYER ...]", N_("End the game"), _finish
    ),
    "confirm": _always(N_("Host: make the ending final"), series.ConfirmEnding()),
    "side": verb("CARDS for CARDS", N_("Between games, swap cards with your sideboard"), _side),
    "sided": _always(N_("Be ready for the next game; ready will do"), series.ReadyForNext()),
    "next": _always(N_("Host: deal the next game"), series.NextGame()),
    "restart": verb(
        "now [@PLAYER]",
        N_("Host: deal this game again"),
        _surely("restart", lambda p: dealing.Restart(p.player())),
    ),
    "endmatch": _always(N_("Host: end the match as it stands"), series.EndMatch()),
}
