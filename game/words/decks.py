"""What is wrong with a deck, or with a change to one, as sentences."""

from collections.abc import Mapping

from engine.cardtable.decks.editing import EditError, Reason
from engine.cardtable.decks.legality import Code, Fault
from engine.cardtable.model.cards import MAX_COPIES, MAX_ENTRIES, MAX_LIST_NAME, MAX_LISTS, Section
from game.i18n import N_, _, number

NAMES_SHOWN = 5

SECTIONS: Mapping[Section, str] = {
    "commander": N_("Commanders"),
    "main": N_("Main deck"),
    "sideboard": N_("Sideboard"),
    "planes": N_("Planes"),
    "schemes": N_("Schemes"),
    "tokens": N_("Tokens"),
}
FAULTS: Mapping[Code, str] = {
    "too_few_cards": N_("The deck needs {limit} cards, and has {count}."),
    "too_many_cards": N_("The deck has {count} cards, and the limit is {limit}."),
    "needs_list": N_("The deck has {count} cards. Choose a game list of {limit}."),
    "too_many_copies": N_("{names}: {count} copies, and the limit is {limit}."),
    "no_commander": N_("The deck needs a commander."),
    "too_many_commanders": N_("The deck has {count} commanders, and the limit is {limit}."),
    "too_large_for_table": N_("A seat may bring {limit} cards in all, and the deck has {count}."),
    "outside_identity": N_("Outside the commander's colours: {names}."),
    "ineligible_commander": N_("Not normally a commander: {names}."),
    "invalid_pair": N_("These commanders are not partners: {names}."),
    "deleted_copies": N_("Copies in the list that are no longer in the deck: {count}."),
    "copies_with_sideboard": N_(
        "{names}: {count} copies with the sideboard, and the limit is {limit}."
    ),
}
EDITS: Mapping[Reason, tuple[str, int]] = {
    "no_such_entry": (N_("That card is not in this part of the deck."), 0),
    "bad_count": (N_("Choose a number of copies that there are, up to {limit}."), MAX_COPIES),
    "too_many_entries": (N_("A deck has at most {limit} different cards."), MAX_ENTRIES),
    "unequal_swap": (N_("As many cards must leave the deck as join it."), 0),
    "bad_list_name": (N_("A list needs a name of up to {limit} characters."), MAX_LIST_NAME),
    "list_name_taken": (N_("The deck already has a list of that name."), 0),
    "too_many_lists": (N_("A deck has at most {limit} lists."), MAX_LISTS),
}


def fault_text(fault: Fault) -> str:
    names = "; ".join(fault.names[:NAMES_SHOWN])
    if more := len(fault.names[NAMES_SHOWN:]):
        names += f" (+{more})"
    return _(FAULTS[fault.code], names=names, count=number(fault.count), limit=number(fault.limit))


def edit_text(error: EditError) -> str:
    message, limit = EDITS[error.code]
    return _(message, limit=number(limit))
