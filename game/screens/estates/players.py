"""A panel for each player: cash, cards, points, and whatever else sets them apart just now."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.estates import holdings, legal
from engine.estates.state import State
from engine.rules import Seat
from game.i18n import _, number
from game.ui import Colour, Rect, Ui, theme, widgets
from game.words.estates.terms import money
from game.words.reach import path_words
from game.words.seats import USUAL_AVATAR, occupant_icon
from game.words.table import bot_level, latency
from net.table.mirror import Mirror

PANEL_HEIGHTS = (56, 88)
ROOMY_HEIGHT = 80
SLOW_MILLISECONDS = 150
CHIP = 18


class Badge(NamedTuple):
    icon: str
    words: str
    colour: Colour


class Standing(NamedTuple):
    """All that a panel shows."""

    seat: Seat
    name: str
    colour: int
    own: bool
    on_turn: bool
    out: bool
    cash: int
    cards: tuple[int, ...]
    on_route: bool
    score: str
    progress: float
    badges: tuple[Badge, ...]
    avatar: str


def standings(mirror: Mirror, names: Sequence[str], colours: Sequence[int]) -> list[Standing]:
    rows = enumerate(zip(names, colours, _race(mirror.view), strict=True))
    return [_standing(mirror, seat, *row) for seat, row in rows]


def _standing(
    mirror: Mirror, seat: Seat, name: str, colour: int, score: tuple[str, float]
) -> Standing:
    view: State = mirror.view
    player = view.players[seat]
    who = mirror.lobby.seats[seat] if mirror.lobby else None
    return Standing(
        seat,
        name,
        colour,
        mirror.seats == (seat,),
        view.decision > 0 and seat == (view.outcome.winner if view.outcome else view.current),
        player.out,
        player.cash,
        player.route or player.hand,
        bool(player.route),
        *score,
        _badges(mirror, view, seat),
        occupant_icon(who) if who else USUAL_AVATAR,
    )


def _race(view: State) -> list[tuple[str, float]]:
    """Each seat's score and progress: in points, in groups, or else in net worth."""
    rules, seats = view.content.rules, range(len(view.players))
    if rules.win_victory_points:
        scores, need = holdings.scores(view), rules.win_victory_points
    elif rules.win_full_groups:
        scores, need = [holdings.whole_groups(view, seat) for seat in seats], rules.win_full_groups
    else:
        worths = [holdings.net_worth(view, seat) for seat in seats]
        return [(money(worth), worth / max(1, *worths)) for worth in worths]
    return [(f"{number(have)} / {number(need)}", min(1.0, have / need)) for have in scores]


def _badges(mirror: Mirror, view: State, seat: Seat) -> tuple[Badge, ...]:
    """The most pressing first."""
    player, badges = view.players[seat], []
    if player.out:
        return (Badge("skull", _("Out"), theme.MUTED),)
    who = mirror.lobby.seats[seat] if mirror.lobby else None
    if who and who.away:
        badges.append(Badge("bot" if who.stand_in else "wifi-off", _("Away"), theme.LOSS))
    waits = seat in legal.waiting(view)
    if view.auction:
        bid = Badge("check", _("Has bid"), theme.GAIN)
        badges.append(Badge("gavel", _("Bidding"), theme.GOLD) if waits else bid)
    elif view.ballot and seat != view.current:
        voted = Badge("check", _("Has voted"), theme.GAIN)
        badges.append(Badge("vote", _("Voting"), theme.GOLD) if waits else voted)
    if player.jailed:
        badges.append(Badge("lock", _("In jail"), theme.LOSS))
    if player.route:
        badges.append(Badge("route", _("Legal Route"), theme.GOLD))
    if player.jail_cards:
        badges.append(Badge("key-round", number(player.jail_cards), theme.MUTED))
    if who and who.bot:
        badges.append(Badge("gauge", bot_level(who.bot), theme.MUTED))
    delays = mirror.latency.seats
    delay, path = (delays[seat] or 0) if seat < len(delays) else 0, mirror.latency.path(seat)
    if not (who and who.away) and (delay or path):
        colour = theme.LOSS if delay >= SLOW_MILLISECONDS else theme.MUTED
        words = f"{latency(delay)} {path_words(path)}".strip()
        badges.append(Badge("server" if path == "relayed" else "wifi", words, colour))
    return tuple(badges)


def draw_player(ui: Ui, rect: Rect, who: Standing) -> None:
    roomy, style = rect.h >= ROOMY_HEIGHT, theme.seat_style(who.colour)
    if who.on_turn:
        ui.panel(rect, theme.RAISED, border=style.colour)
    else:
        ui.panel(rect, theme.PANEL)
    if roomy:
        foot, body = rect.inset(14, 8).cut_bottom(18, gap=2)
        mark, body = body.cut_left(38, gap=10)
        head, cards = body.split_y(1.3, 1)
    else:
        mark, body = rect.inset(10, 5).cut_left(32, gap=8)
        head, cards = body.split_y(1.2, 1)
        foot, cards = cards.cut_right(body.w * 0.52, gap=6)
    with ui.group(f"player:{who.seat}", mark, alpha=0.4 if who.out else 1):
        widgets.seat_token(ui, who.colour, mark.cx, mark.cy, mark.w / 2)
    size = 22 if roomy else 17
    cash, title = head.cut_right(ui.measure(money(max(who.cash, 1000)), size, 800) + 4, gap=6)
    if not who.out:
        key, room = f"cash:{who.seat}", cash.inset(-20, 0).moved(dx=-20)
        ui.counter(key, who.cash, room, size, 800, show=money)
    you = ui.measure(_("You"), 13, 700) + 12 if who.own else 0
    if who.avatar != USUAL_AVATAR:
        face, title = title.cut_left(16, gap=4)
        ui.icon(who.avatar, *face.centre, 16, theme.MUTED)
    if not roomy:
        needs = ui.measure(who.name, 15, 700) + you + 40
        title = _draw_badges(ui, title, who.badges, 1, keep=min(120, needs + 8))
    ink = theme.MUTED if who.out else theme.TEXT
    taken = ui.text(who.name, title.cut_right(you + 6)[1], 17 if roomy else 15, 700, ink)
    if you:
        tag = Rect(taken.right + 6, title.cy - 9, you, 18)
        ui.panel(tag, style.colour, 9)
        ui.text(_("You"), tag, 13, 700, theme.INK, "centre")
    if roomy:
        cards = _draw_badges(ui, cards, who.badges, 2, keep=124)
    if not who.out:
        hand, race = (cards, who.cards, who.on_route), (foot, who.score, who.progress, roomy)
        ui.section(f"player:{who.seat}:cards", hand, lambda ui: _draw_cards(ui, *hand))
        ui.section(f"player:{who.seat}:race", race, lambda ui: _draw_race(ui, *race))


def _draw_race(ui: Ui, rect: Rect, score: str, progress: float, roomy: bool) -> None:
    figure, bar = rect.cut_right(max(52, ui.measure(score, 14, 700) + 1), gap=8)
    widgets.progress(ui, bar.centred(bar.w, 8 if roomy else 6), progress)
    ui.text(score, figure, 14, 700, theme.GOLD, "right")


def _draw_badges(ui: Ui, rect: Rect, badges: tuple[Badge, ...], worded: int, keep: float) -> Rect:
    """From the right, the first few with words if `keep` stays free. Returns the room left."""
    for index, badge in enumerate(badges):
        needed = keep + 20 * (len(badges) - index - 1) + ui.measure(badge.words, 13, 600)
        if index < worded and rect.w > needed:
            taken = ui.text(badge.words, rect, 13, 600, badge.colour, "right")
            rect = rect.cut_right(taken.w + 3)[1]
        mark, rect = rect.cut_right(14, gap=6)
        ui.icon(badge.icon, mark.cx, mark.cy, 14, badge.colour)
    return rect


def _draw_cards(ui: Ui, rect: Rect, cards: tuple[int, ...], on_route: bool) -> None:
    fill, ink = (theme.GOLD, theme.INK) if on_route else (theme.LINE, theme.TEXT)
    x = rect.x
    for index, card in enumerate(cards):
        chip = Rect(x, rect.cy - CHIP / 2, max(CHIP, ui.measure(str(card), 13, 700) + 6), CHIP)
        left = len(cards) - index
        more = ui.measure(f"+{left}", 13, 600) + 4 if left > 1 else 0
        if chip.right + more > rect.right and left * (chip.w + 3) - 3 > rect.right - x:
            ui.text(f"+{left}", Rect(x, rect.y, 40, rect.h), 13, 600, theme.MUTED)
            return
        ui.panel(chip, fill, 4)
        ui.text(str(card), chip, 13, 700, ink, "centre")
        x = chip.right + 3
