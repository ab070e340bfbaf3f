"""The sentences for what is done to cards, libraries and the table."""

from engine.cardtable.actions import (
    attachments,
    control,
    counters,
    dice,
    dig,
    library,
    looking,
    marks,
    moving,
    piles,
    showing,
    stack,
    stats,
    status,
    tidying,
    tokens,
)
from engine.cardtable.model.reading import is_creature
from engine.cardtable.model.state import State
from game.i18n import N_, _, number
from game.words.cards.telling import Teller, card_count, lasting, listed, says, times
from game.words.cards.terms import DIGS, POSITIONS, ZONES, counter_name

SWITCHES = {
    ("tapped", True): N_("{name} tapped {cards}."),
    ("tapped", False): N_("{name} untapped {cards}."),
    ("phased_out", True): N_("{name} phased {cards} out."),
    ("phased_out", False): N_("{name} phased {cards} in."),
    ("stays_tapped", True): N_("{name} stopped {cards} from untapping."),
    ("stays_tapped", False): N_("{name} let {cards} untap again."),
    ("face_down", True): N_("{name} turned {cards} face down."),
    ("face_down", False): N_("{name} turned {cards} face up."),
}
TAKINGS: dict[library.Taking, str] = {
    "draw": N_("{player} drew {cards}."),
    "mill": N_("{player} milled {cards}."),
    "manifest": N_("{player} manifested {cards}."),
    "face_up": N_("{player} exiled {cards} from the library."),
    "face_down": N_("{player} exiled {cards} from the library, face down."),
    "blind": N_("{player} exiled {cards} from the library, unseen."),
}
LOOKS = {
    "top": N_("{name} looked at the top of the library{whose}: {cards}."),
    "bottom": N_("{name} looked at the bottom of the library{whose}: {cards}."),
    "scry": N_("{name} scried {cards}."),
    "surveil": N_("{name} surveilled {cards}."),
    "view": N_("{name} is looking through the library{whose}."),
    "search": N_("{name} is searching the library{whose}."),
    "land": N_("{name} is searching the library{whose} for a land."),
}
MARKERS = {
    "placed": N_("{name} placed a marker."),
    "moved": N_("{name} moved a marker."),
    "removed": N_("{name} removed a marker."),
}
EMPTYINGS = {
    "shuffle": N_("{player} shuffled {cards} into the library."),
    "random_bottom": N_("{player} put {cards} under the library, in a random order."),
    "exile": N_("{player} exiled the graveyard: {cards}."),
}


def _moved(t: Teller, e: moving.CardsMoved) -> str:
    route, to = (e.source.kind, e.to.kind), t.zone(e.to)
    if route == ("hand", "battlefield") and e.source.seat == e.to.seat == e.seat:
        sentence = t.say(N_("{name} played {cards}."))
    elif route == ("battlefield", "battlefield") and e.source == e.to:
        sentence = t.say(N_("{name} moved {cards} on the battlefield."))
    else:
        if e.to.kind == "library":
            spot = e.position
            where = _("position {n}", n=spot + 1) if isinstance(spot, int) else _(POSITIONS[spot])
            to = f"{to}, {where}"
        template = N_("{name} moved {cards}: {source} → {to}.")
        if e.source == e.to:
            template = N_("{name} put {cards} back: {to}.")
        sentence = t.say(template, source=t.zone(e.source), to=to)
    return _face(sentence, e.face_down)


def _face(sentence: str, down: bool) -> str:
    return _("{sentence} (face down)", sentence=sentence) if down else sentence


def _hosted(t: Teller, template: str) -> str:
    return t.say(template, host=listed(t.cards[:1]), cards=listed(t.cards[1:]))


def _counters(t: Teller, template: str, name: str, temporary: bool = False, **more: object) -> str:
    return lasting(t.say(template, counter=counter_name(t.view, name), **more), temporary)


def _added(t: Teller, e: counters.CountersAdded) -> str:
    put, took = (
        N_("{name} put counters on {cards}: {what}."),
        N_("{name} took counters off {cards}: {what}."),
    )
    what = times(counter_name(t.view, e.name), abs(e.amount))
    return lasting(t.say(put if e.amount > 0 else took, what=what), e.temporary)


def _multiplied(t: Teller, e: counters.CountersMultiplied) -> str:
    if not e.name:
        return t.say(N_("{name} multiplied all counters on {cards} by {factor}."))
    return _counters(
        t, N_("{name} multiplied the {counter} counters on {cards} by {factor}."), e.name
    )


def _timed(t: Teller, e: counters.CountersMadeTemporary) -> str:
    if e.temporary:
        return _counters(t, N_("{name} made the {counter} counters on {cards} temporary."), e.name)
    return _counters(t, N_("{name} made the {counter} counters on {cards} lasting."), e.name)


def _keyword(t: Teller, e: counters.KeywordSet) -> str:
    if e.on:
        return _counters(t, N_("{name} gave {counter} to {cards}."), e.name, e.temporary)
    return _counters(t, N_("{name} took {counter} from {cards}."), e.name)


def _modified(t: Teller, e: stats.StatsModified) -> str:
    bonus = f"{e.power:+}/{e.toughness:+}"
    return lasting(t.say(N_("{name} gave {counter} to {cards}."), counter=bonus), e.temporary)


def _fixed(t: Teller, e: stats.StatsFixed) -> str:
    if e.stats is None:
        return t.say(N_("{name} freed the power and toughness of {cards}."))
    return t.say(N_("{name} fixed {cards} at {stats}."), stats="{}/{}".format(*e.stats))


def _highlighted(t: Teller, e: status.Highlighted) -> str:
    if e.colour is None:
        return t.say(N_("{name} took the highlight off {cards}."))
    return t.say(N_("{name} highlighted {cards}."))


def _labelled(t: Teller, e: status.Labelled) -> str:
    if e.on:
        return t.say(N_("{name} labelled {cards} “{text}”."))
    if e.text:
        return t.say(N_("{name} took the label “{text}” off {cards}."))
    return t.say(N_("{name} took the labels off {cards}."))


def _control(t: Teller, e: control.ControlChanged) -> str:
    took, gave = (
        N_("{name} took control of {cards}."),
        N_("{name} gave {player} control of {cards}."),
    )
    return lasting(t.say(took if e.player == e.seat else gave), e.temporary)


def _shown(t: Teller, e: showing.Shown) -> str:
    if not e.to:
        return t.say(N_("{name} revealed {cards}."))
    return t.say(N_("{name} showed {cards} to {players}."), players=t.who(*e.to))


def _cast(t: Teller, e: stack.WasCast) -> str:
    if e.source.kind == "hand" and e.source.seat == e.seat:
        return _face(t.say(N_("{name} cast {cards}.")), e.face_down)
    return _face(t.say(N_("{name} cast {cards} ({source})."), source=t.zone(e.source)), e.face_down)


def _resolved(t: Teller, e: stack.Resolved) -> str:
    if e.to is None:
        return t.say(N_("{name} resolved {cards}."))
    return t.say(N_("{name} resolved {cards} → {to}."), to=_(ZONES[e.to]))


def _took(t: Teller, e: library.TookTop) -> str:
    ran_out = t.say(N_("{player}’s library is empty.")) if e.short else ""
    return f"{t.behalf(e.player, TAKINGS[e.how]) if e.cards else ''} {ran_out}".strip()


def _shuffled(t: Teller, e: library.Shuffled) -> str:
    if e.count is None:
        return t.behalf(e.player, N_("{player} shuffled the library."))
    template = N_("{player} shuffled {cards} of the library ({end}).")
    return t.behalf(e.player, template, cards=card_count(e.count), end=_(POSITIONS[e.end]))


def _top(t: Teller, e: library.TopRevealed) -> str:
    if not e.on:
        return t.behalf(e.player, N_("{player} hid the top card."))
    if e.always:
        return t.behalf(e.player, N_("{player} plays with the top card revealed: {cards}."))
    return t.behalf(e.player, N_("{player} revealed the top card: {cards}."))


def _dug(t: Teller, e: dig.Dug) -> str:
    found = [card for card in e.cards if card.id in e.hits]
    template = N_("{player} revealed {cards} ({preset}).")
    hits = _("Found: {cards}.", cards=listed(found)) if found else ""
    return f"{t.behalf(e.player, template, preset=_(DIGS[e.preset]))} {hits}".strip()


def _arrows(t: Teller, e: marks.ArrowsDrawn) -> str:
    aims = N_("{name} aimed {cards} at {target}.")
    template = N_("{name} attacked {target} with {cards}.") if e.kind == "attack" else aims
    if e.player is not None:
        return t.say(template, target=t.who(e.player))
    if e.kind == "target" and _is_block(t.view, e):
        template = N_("{name} blocked {target} with {cards}.")
    return t.say(template, target=listed(e.cards[:1]), cards=listed(e.cards[1:]))


def _is_block(view: State, e: marks.ArrowsDrawn) -> bool:
    """Whether the arrows lead from creatures of the player that their target attacks."""
    aim, *sources = (card.id for card in e.cards)
    attacks = {(it.source, it.player) for it in marks.arrows(view) if it.kind == "attack"}
    if e.seat is None or (aim, e.seat) not in attacks:
        return False
    return set(sources) <= {it.id for it in view.at("battlefield", e.seat) if is_creature(it)}


def _tokens(t: Teller, e: tokens.TokensCreated) -> str:
    copied, made = N_("{player} made a copy: {cards}."), N_("{player} created {cards}.")
    cards = times(listed(e.cards[:1]), e.count)
    return t.behalf(e.player, copied if e.copied else made, cards=cards)


def _random(t: Teller, e: tidying.TookRandom) -> str:
    template = N_("{player} moved {cards}, chosen at random: {source} → {to}.")
    return t.behalf(e.player, template, source=_(ZONES[e.zone]), to=_(ZONES[e.to]))


def _rolled(t: Teller, e: dice.DiceRolled) -> str:
    shown = ", ".join(map(str, e.results))
    total = f" = {number(sum(e.results))}" if len(e.results) > 1 else ""
    template = N_("{name} rolled {dice}: {results}.")
    return t.say(template, dice=f"{len(e.results)}d{e.sides}", results=shown + total)


def _flipped(t: Teller, e: dice.CoinsFlipped) -> str:
    won = e.wins
    if len(e.heads) == 1:
        return t.say(N_("{name} flipped heads.") if won else N_("{name} flipped tails."))
    template = N_("{name} flipped coins. Heads: {won}. Tails: {lost}.")
    return t.say(template, won=won, lost=len(e.heads) - won)


ROWS = (
    says(moving.CardsMoved, "move", _moved),
    says(status.Switched, "card", lambda t, e: t.say(SWITCHES[e.what, e.on])),
    says(status.Transformed, "card", N_("{name} transformed {cards}.")),
    says(status.Highlighted, "card", _highlighted),
    says(status.Labelled, "card", _labelled),
    says(counters.CountersAdded, "card", _added),
    says(
        counters.CountersSet,
        "card",
        lambda t, e: _counters(
            t, N_("{name} set the {counter} counters on {cards} to {count}."), e.name, e.temporary
        ),
    ),
    says(counters.CountersMultiplied, "card", _multiplied),
    says(counters.CountersMadeTemporary, "card", _timed),
    says(counters.KeywordSet, "card", _keyword),
    says(stats.StatsModified, "card", _modified),
    says(stats.StatsFixed, "card", _fixed),
    says(stats.StatsReset, "card", N_("{name} reset the power and toughness of {cards}.")),
    says(piles.Piled, "card", N_("{name} piled {cards}.")),
    says(piles.Unpiled, "card", N_("{name} took {count} from a pile: {cards}.")),
    says(
        piles.PileResized, "card", N_("{name} changed a pile of {cards} from {before} to {size}.")
    ),
    says(
        attachments.Attached,
        "card",
        lambda t, _e: _hosted(t, N_("{name} attached {cards} to {host}.")),
    ),
    says(attachments.Detached, "card", N_("{name} detached {cards}.")),
    says(
        attachments.Grouped,
        "move",
        lambda t, _e: _hosted(t, N_("{name} exiled {cards} under {host}.")),
    ),
    says(attachments.Ungrouped, "card", N_("{name} ungrouped {cards}.")),
    says(control.ControlChanged, "card", _control),
    says(showing.Shown, "card", _shown),
    says(showing.ShowingStopped, "card", N_("{name} stopped showing {cards}.")),
    says(stack.WasCast, "stack", _cast),
    says(stack.Activated, "stack", N_("{name} stacked an ability of {cards}.")),
    says(stack.Resolved, "stack", _resolved),
    says(library.TookTop, "library", _took),
    says(library.Shuffled, "library", _shuffled),
    says(library.TopRevealed, "library", _top),
    says(library.Stolen, "library", N_("{name} took {cards} from the library{whose}.")),
    says(library.Wheeled, "library", lambda t, e: t.behalf(e.player, EMPTYINGS["shuffle"])),
    says(looking.Looked, "library", lambda t, e: t.say(LOOKS.get(e.how, LOOKS["top"]))),
    says(looking.LookClosed, "library", N_("{name} finished with the library{whose}.")),
    says(dig.Dug, "library", _dug),
    says(
        tidying.UntappedAll,
        "table",
        lambda t, e: t.behalf(e.player, N_("{player} untapped {cards}.")),
    ),
    says(
        tidying.Organised,
        "table",
        lambda t, e: t.behalf(e.player, N_("{player} tidied the battlefield.")),
    ),
    says(tidying.TookRandom, "move", _random),
    says(tidying.ZoneEmptied, "move", lambda t, e: t.behalf(e.player, EMPTYINGS[e.to])),
    says(tokens.TokensCreated, "table", _tokens),
    says(marks.MarkerChanged, "table", lambda t, e: t.say(MARKERS[e.how])),
    says(marks.ArrowsDrawn, "table", _arrows),
    says(marks.ArrowsCleared, "table", N_("{name} cleared arrows.")),
    says(dice.DiceRolled, "chance", _rolled),
    says(dice.CoinsFlipped, "chance", _flipped),
)
