"""How a finished game looks in the list."""

from datetime import datetime

from babel import Locale
from babel.dates import format_date, format_time

from engine.recording import Leg
from engine.rules import Seat
from game.i18n import N_, _, language, number
from game.screens.games import LOOKS
from game.screens.history.sieves import FORMAT
from game.screens.replay.script import occupant
from game.store.games.history import Outcome, PastGame, outcome_of
from game.ui import Rect, Ui, theme, widgets
from game.words.table import kit_name, length_words, occupant_name, rounds_words

LEAST_NAME_WIDTH = 96

OUTCOMES: dict[Outcome, tuple[str, str, str]] = {
    "won": (N_("Won"), "trophy", theme.GOLD),
    "lost": (N_("Lost"), "flag", theme.TEXT),
    "drawn": (N_("Drawn"), "equal", theme.TEXT),
    "watched": (N_("Watched"), "eye", theme.MUTED),
}
"""The word, icon and colour of each."""


def date_words(seconds: int) -> str:
    when, locale = datetime.fromtimestamp(seconds), Locale.parse(language())
    return f"{format_date(when, locale=locale)}, {format_time(when, 'short', locale=locale)}"


def draw_game(ui: Ui, rect: Rect, game: PastGame) -> None:
    word, icon, colour = OUTCOMES[game.outcome]
    mark, rect = rect.cut_left(32, gap=12)
    ui.icon(icon, *mark.centre, 28, colour, stroke=1.8)
    result, rect = rect.cut_left(96, gap=8)
    top, bottom = result.rows(2)
    ui.text(_(word), top if game.seats else result, 18, 700, colour, min_size=14)
    if game.seats:
        place = min(game.result.places[seat] for seat in game.seats)
        words = _("{place} of {all}", place=number(place), all=number(len(game.players)))
        words = words if len(game.players) > 1 else _("Solo")
        ui.text(words, bottom, 14, 500, theme.MUTED)
    top, bottom = rect.rows(2, gap=2)
    facts = [date_words(game.started), rounds_words(game.rounds) if game.rounds else ""]
    facts.append(length_words(game.seconds))
    taken = ui.text(" · ".join(filter(None, facts)), top, 14, 500, theme.MUTED, "right")
    look = LOOKS.get(game.game)
    title = " · ".join(filter(None, (_(look.title) if look else game.game, game.title)))
    top = top.cut_right(taken.w + 16)[1]
    top = top.cut_left(ui.text(title, top, 16, 700).w + 12)[1]
    if game.audit == "failed":
        top = top.cut_left(ui.text(_("Failed its audit"), top, 14, 700, theme.LOSS).w + 12)[1]
    ui.text(_played_with(game), top, 14, 500, theme.MUTED, min_size=13)
    _draw_places(ui, bottom, game)


def draw_leg(ui: Ui, rect: Rect, game: PastGame, n: int, leg: Leg) -> None:
    word, icon, colour = OUTCOMES[outcome_of(leg.result, game.seats)]
    ui.panel(rect, theme.mix(theme.PANEL, theme.RAISED, 0.6), 10)
    mark, words = rect.inset(10).cut_left(20, gap=8)
    ui.icon(icon, *mark.centre, 20, colour)
    top, bottom = words.rows(2)
    winners = ", ".join(_name(game, seat) for seat in leg.result.winners)
    result = winners if winners and len(game.seats) != 1 else _(word)
    ui.text(" · ".join([_("Game {n}", n=n), result]), top, 14, 700, min_size=13)
    facts = f"{rounds_words(leg.rounds)} · {length_words(leg.seconds)}"
    ui.text(facts, bottom, 13, 500, theme.MUTED)


def _name(game: PastGame, seat: Seat) -> str:
    return occupant_name(occupant(game.players[seat]))


def _played_with(game: PastGame) -> str:
    """Its format and the player's own kit, or in a game without kits its mods."""
    look = LOOKS.get(game.game)
    if not (look and look.kits):
        return ", ".join(look.unusual(game.mods) if look else game.mods)
    chosen = game.choices.get(FORMAT)
    own = [game.players[seat] for seat in game.seats] if len(game.seats) == 1 else []
    words = [look.setup().choice_label(FORMAT, chosen)] if chosen else []
    return " · ".join([*words, *(kit_name(who.kit, who.part) for who in own)])


def _draw_places(ui: Ui, rect: Rect, game: PastGame) -> None:
    """The players from first to last. At a crowded table only the first few are named."""
    places = game.result.places
    order = sorted(range(len(places)), key=places.__getitem__)
    for rank, seat in enumerate(order):
        player, left = game.players[seat], len(order) - rank
        share = (rect.w - 48 * left) / left
        if len(order) > 1:
            figure, rect = rect.cut_left(ui.measure(number(places[seat]), 13, 700) + 1, gap=4)
            ui.text(number(places[seat]), figure, 13, 700, theme.MUTED)
        token, rect = rect.cut_left(20, gap=6)
        widgets.seat_token(ui, player.colour, *token.centre, 10, rim=False)
        if rect.w - 48 * (left - 1) >= LEAST_NAME_WIDTH:
            room = rect.cut_left(max(LEAST_NAME_WIDTH - 16, share))[0]
            weight = 700 if seat in game.seats else 500
            used = ui.text(_name(game, seat), room, 14, weight).w
            kit = "" if game.seats == (seat,) else kit_name(player.kit, player.part)
            if kit and used + 6 + ui.measure(kit, 13, 500) < room.w:
                used += 6 + ui.text(kit, room.cut_left(used + 6)[1], 13, 500, theme.MUTED).w
            rect = rect.cut_left(used + 16)[1]
