"""The face of a tile, at whatever size the ring gives it."""

from typing import NamedTuple

from engine.estates import content as c
from engine.estates import prices
from engine.estates.state import Estate, State
from game.i18n import _, number
from game.screens.estates.groups import GroupStyle, group_style
from game.screens.estates.ring import LEAST_NAMED, PAWN_RADIUS
from game.screens.table.dressing import Emblem, emblem_of, tones
from game.ui import TOP_CORNERS, Motion, Rect, Ui, theme
from game.words.estates.terms import money
from game.words.themed import name_of

PAPER_MUTED = "#566173"
PAPER_GAIN = "#1B7444"
PAPER_LOSS = "#B53223"
PAPER_GOLD = "#835E00"
MORTGAGED_PAPER = "#C3C2BD"
RADIUS = 8
MAX_PILL_WIDTH = 132
LEAST_ROOF = 24
LEAST_PICTURE, AMPLE_PICTURE, MAX_PICTURE = 16, 28, 96
WATERMARK = "#FFFFFF55"
FULL_HEIGHT = 60
"""A lower tile has its colour in a corner, which leaves its name the whole width."""
LEAST_WORDED = (LEAST_NAMED, 30)
"""A smaller tile is a sliver, and its deed says what it has no room for."""
MARK_STEP = 10
LEAST_LINE = 16
LEAST_LETTERED = 22

ICONS: dict[type, str] = {
    c.Go: "flag",
    c.ChanceTile: "clover",
    c.CommunityTile: "gift",
    c.Jail: "lock",
    c.GoToJail: "siren",
    c.FreeParking: "coffee",
    c.Expo: "sparkles",
    c.Tax: "receipt",
    c.Audit: "scale",
}

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 {h}">{body}</svg>'
HOUSE = _SVG.format(
    h=16,
    body='<path d="M8 0l8 4v8l-8 4-8-4V4z" fill="#8E8B84"/>'
    '<path d="M0 4l8 4v8l-8-4z" fill="#CFCBC1"/><path d="M8 0l8 4-8 4-8-4z" fill="#FFFDF7"/>',
)
TOWER = _SVG.format(
    h=22,
    body='<path d="M8 0l8 4v14l-8 4-8-4V4z" fill="#29364A"/>'
    '<path d="M0 4l8 4v14l-8-4z" fill="#43566F"/><path d="M8 0l8 4-8 4-8-4z" fill="#FFE9A8"/>'
    '<path d="M2 8l4 2m-4 2l4 2m-4 2l4 2m4-8l4-2m-4 6l4-2m-4 6l4-2" stroke="#F2C14E" '
    'stroke-width="1.6"/>',
)


class Face(NamedTuple):
    """All that a tile shows, so that it is drawn again only when this changes."""

    tile: c.Tile
    group: GroupStyle | None = None
    amount: int = 0
    """The rent if it is owned, and otherwise the price."""
    estate: Estate | None = None
    owner: theme.SeatStyle | None = None
    tower: bool = False
    spotlit: bool = False
    emblem: Emblem = Emblem()


def tile_emblem(content: c.Content, place: int) -> Emblem:
    tile = content.tiles[place]
    if isinstance(tile, c.Property):
        return emblem_of(content.theme.look(tile.id), content.theme.group(tile.group))
    return emblem_of(content.theme.look(tile.id), usual=ICONS[type(tile)])


def face_inputs(view: State) -> object:
    """All of a view that the faces depend on, which is quicker to compare than they are to make."""
    routes = [bool(player.route) for player in view.players]
    return view.content, dict(view.estates), view.market, view.spotlight, routes


def face_of(view: State, place: int, colours: list[int]) -> Face:
    content = view.content
    tile, estate = content.tiles[place], view.estates.get(place)
    emblem = tile_emblem(content, place)
    if not isinstance(tile, c.Property):
        return Face(tile, emblem=emblem)
    group = group_style(content, place)
    spotlit = view.spotlight is not None and view.spotlight.tile == place
    if estate is None:
        return Face(tile, group, prices.market_price(view, place), spotlit=spotlit, emblem=emblem)
    owner = theme.seat_style(colours[estate.owner])
    tower = estate.level == content.rules.max_houses_per_property
    return Face(tile, group, prices.rent(view, place), estate, owner, tower, spotlit, emblem)


def draw_tile(ui: Ui, key: str, rect: Rect, face: Face) -> None:
    if face.group is None:
        _landmark(ui, rect, face.tile, face.emblem)
    elif rect.w < LEAST_WORDED[0] or rect.h < LEAST_WORDED[1]:
        _sliver(ui, rect, face, face.group)
    elif rect.h < FULL_HEIGHT:
        _low(ui, key, rect, face, face.group)
    else:
        _upright(ui, key, rect, face, face.group)


def _landmark(ui: Ui, rect: Rect, tile: c.Tile, emblem: Emblem) -> None:
    ui.panel(rect, tones().landmark, min(RADIUS, rect.w // 4, rect.h // 4))
    name = name_of(tile)
    too_long = rect.h >= FULL_HEIGHT and ui.measure(name, 13, 600) > rect.w - 2
    fits_split = all(ui.measure(part, 13, 600) <= rect.w - 2 for part in _halves(ui, name))
    if rect.w < LEAST_WORDED[0] or rect.h < LEAST_LINE or (too_long and not fits_split):
        emblem.draw(ui, rect.inset(1), theme.GOLD, min(24, rect.w - 1, rect.h - 1))
    elif too_long:
        words, mark = rect.inset(1, 6).cut_bottom(28)
        emblem.draw(ui, mark.centred(mark.h, mark.h), theme.GOLD, 24)
        for part, row in zip(_halves(ui, name), words.rows(2), strict=False):
            ui.text(part, row, 13, 600, align="centre")
    elif rect.h < FULL_HEIGHT:
        mark, words = rect.cut_left(30)
        emblem.draw(ui, mark.inset(2).moved(dx=1), theme.GOLD, min(18, rect.h - 3))
        ui.text(name_of(tile), words, 13, 600)
    else:
        size = min(rect.w - 8, rect.h - 32, MAX_PICTURE) if emblem.picture else 36
        mark = Rect.around(rect.cx, rect.cy - 10, size)
        emblem.draw(ui, mark, theme.GOLD, 30 if rect.w > 72 else 24)
        words = Rect(rect.x + 1, mark.bottom + (0 if emblem.picture else 4), rect.w - 2, 20)
        ui.text(name_of(tile), words, 15, 600, align="centre", min_size=13)


def _paper(ui: Ui, rect: Rect, face: Face) -> None:
    fill = "#FFE7A3" if face.spotlit else tones().paper
    ui.panel(rect, MORTGAGED_PAPER if face.estate and face.estate.mortgaged else fill, RADIUS)


def _upright(ui: Ui, key: str, rect: Rect, face: Face, group: GroupStyle) -> None:
    narrow = rect.w < 84
    _paper(ui, rect, face)
    band, body = rect.cut_top(20 if narrow else min(28, round(rect.h * 0.3)))
    ui.panel(band, group.colour, RADIUS, corners=TOP_CORNERS)
    letter, roof = band.cut_right(14 + 8 * (len(group.letter) - 1) + (0 if narrow else 4))
    ui.text(group.letter, letter, 13, 800, theme.INK, "left")
    clear = max(LEAST_ROOF, roof.w - 2 * PAWN_RADIUS - 7)  # A pawn stands at the band's left end.
    _buildings(ui, roof.inset(3, 0).cut_right(clear)[0], face)
    needed = max(76, ui.measure(name_of(face.tile), 13, 600))
    beside = face.emblem.picture and body.h < 80 and body.w - body.h >= needed
    if beside:
        frame, body = body.cut_left(body.h - 4)
        face.emblem.draw(ui, frame.inset(2, 4).moved(dx=3), theme.INK, 0)
    foot, words = body.inset(0, 1).cut_bottom(22 if narrow or rect.h < 76 else 27)
    name = name_of(face.tile)
    words = words if beside else _emblem(ui, words, face, group)
    too_long = ui.measure(name, 13, 600) > words.w - 4
    if (narrow or too_long) and words.h >= 26 and len(name.split()) > 1:
        rows = words.centred(words.w, 27).rows(2)
        for word, row in zip(_halves(ui, name), rows, strict=True):
            ui.text(word, row, 13, 600, theme.INK, "centre")
    else:
        size = 18 if rect.w > 200 else 15 if max(rect.w, rect.h) > 130 else 13
        ui.text(name, words.inset(2, 0), size, 600, theme.INK, "centre", min_size=13)
    width = min(MAX_PILL_WIDTH, foot.w - (4 if narrow else 8))
    _amount(ui, key, Rect(foot.cx - width / 2, foot.y, width, foot.h - 4), face)


def _low(ui: Ui, key: str, rect: Rect, face: Face, group: GroupStyle) -> None:
    _paper(ui, rect, face)
    words, lower = rect.rows(2)
    band, foot = lower.cut_left(18, gap=2)
    foot = Rect(foot.x, foot.y, foot.w - 2, foot.h - 2)
    ui.panel(band, group.colour, RADIUS, corners=(False, True, False, True))
    ui.text(group.letter, band, 13, 800, theme.INK, "centre")
    words = _emblem(ui, words, face, group)
    ui.text(name_of(face.tile), words.inset(2, 0).moved(dy=1), 13, 600, theme.INK, "centre")
    if face.estate and face.estate.level:
        roof, foot = foot.cut_left(24)
        _buildings(ui, roof, face)
    _amount(ui, key, foot, face)


def _emblem(ui: Ui, room: Rect, face: Face, group: GroupStyle) -> Rect:
    """Draw it above the name, beside it or else faintly behind it, and give the name's room."""
    emblem, name = face.emblem, name_of(face.tile)
    ink = theme.mix(group.colour, theme.INK, 0.25)
    if emblem == Emblem():
        if room.h <= 80:
            return room
        emblem = Emblem("map-pin")
    whole = ui.measure(name, 13, 600)
    longest = max(ui.measure(part, 13, 600) for part in _halves(ui, name))
    above = min(MAX_PICTURE if emblem.picture else 48, room.h - (20 if whole < room.w - 4 else 29))
    beside = min(MAX_PICTURE, room.h - 2, room.w - 10 - (longest if room.h >= 26 else whole))
    if above >= max(min(beside, AMPLE_PICTURE), LEAST_PICTURE):
        mark, room = room.centred(room.w, min(room.h, above + 29)).cut_top(above)
        emblem.draw(ui, mark.inset(4, 0).moved(dy=2), ink, min(32, above - 2))
    elif beside >= LEAST_PICTURE:
        mark, room = room.cut_left(beside + 4)
        emblem.draw(ui, mark.moved(dx=2).centred(beside, beside), ink, min(28, beside - 2))
    elif (picture := emblem.picture) and room.h >= 26:
        ui.image(picture.name, picture.image, picture.fitted(room), WATERMARK)
    return room


def _sliver(ui: Ui, rect: Rect, face: Face, group: GroupStyle) -> None:
    """Its owner's colour fills it. Its name is as long as fits, down to an initial."""
    upright = rect.h > rect.w
    band, body = rect.cut_top(20) if upright else rect.cut_left(20)
    ui.fill(band, group.colour)
    ui.fill(body, face.owner.colour if face.owner else tones().paper)
    name, mark = name_of(face.tile), body
    if (rect.w if upright else rect.h) >= (LEAST_LETTERED if upright else LEAST_LINE):
        ui.text(group.letter, band, 13, 800, theme.INK, "centre")
        words, mark = body.rows(2) if upright else body.inset(2, 0).cut_left(body.w - 20)
        if not upright and not face.owner:
            words = body.inset(2, 0)
        initials = "".join(word[0] for word in name.split()[:2])
        forms = (name, *name.split()[:1], initials, initials[:1])
        shown = next((form for form in forms if ui.measure(form, 13, 600) <= words.w), "")
        ui.text(shown, words, 13, 600, theme.INK, "centre" if upright else "left")
    if face.owner and (size := min(mark.w - 2, mark.h - 2, 16)) >= 7:
        ui.icon(face.owner.icon, *mark.centre, size, theme.INK, stroke=2.3)


def _halves(ui: Ui, name: str) -> list[str]:
    """A name on two lines, broken at the space that makes them most even."""
    words = name.split()
    ways = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(ways, key=lambda way: max(ui.measure(it, 13, 600) for it in way), default=[name])


def _buildings(ui: Ui, rect: Rect, face: Face) -> None:
    level = face.estate.level if face.estate else 0
    if not level:
        return
    if face.tower:
        rect = rect.cut_right(LEAST_ROOF)[0]
        ui.svg(TOWER, Rect.around(rect.cx, rect.cy - 1, (rect.h + 2) * 16 / 22, rect.h + 2))
    elif level * 17 <= rect.w:
        for cell in rect.cut_right(level * 17)[0].columns(level):
            ui.svg(HOUSE, cell.centred(16, 16))
    else:
        mark, count = rect.cut_right(LEAST_ROOF)[0].centred(LEAST_ROOF, 14).cut_left(14, gap=1)
        ui.svg(HOUSE, mark)
        ui.text(str(level), count, 13, 800, theme.INK)


def _amount(ui: Ui, key: str, rect: Rect, face: Face) -> None:
    """The price of a free tile, or the owner's pill with the rent."""
    roomy = rect.w > 76
    size = 15 if roomy and rect.h >= 18 else 13
    estate, owner = face.estate, face.owner
    if estate is None or owner is None:
        price = money(face.amount)
        if ui.measure(price, 13, 650) > rect.w:
            price = _figure(ui, face.amount, rect.w)
        taken = ui.text(price, rect, size, 650, PAPER_MUTED, "centre", min_size=13)
        if face.spotlit and roomy:
            ui.icon("sparkles", taken.x - 11, rect.cy, 14, PAPER_GOLD)
        return
    with ui.group(f"{key}:pill", rect, Motion(0.35), face=owner):
        ui.panel(rect, owner.colour, rect.h / 2)
        mark, words = rect.cut_left(26 if roomy and not estate.mortgaged else 16)
        ui.icon(owner.icon, mark.cx + 1, mark.cy, 14 if roomy else 12, theme.INK, stroke=2.3)
        if estate.mortgaged:
            if ui.measure(_("Mortgaged"), 13, 550) <= words.w - 4:
                ui.text(_("Mortgaged"), words.moved(dx=-1), 13, 500, theme.INK, "centre")
            else:
                ui.icon("landmark", words.cx, words.cy, 14, theme.INK)
            return
        words = words.cut_right(8 if roomy else 3)[1].inset(-1, 0)
        rent = _figure(ui, face.amount, words.w)
        taken = ui.text(rent, words, size, 800, theme.INK, "right", min_size=13)
        marks = ["sparkles"] * face.spotlit + ["chevrons-up"] * estate.boosts
        fit = max(0, int((taken.x - words.x) // MARK_STEP))
        for index, icon in enumerate(marks[:fit]):
            ui.icon(icon, words.x + 4 + index * MARK_STEP, words.cy, 13, theme.INK, stroke=2.6)


def _figure(ui: Ui, amount: int, width: float) -> str:
    """An amount, in thousands if it must be: 2,600, 2.6k or 3k."""
    forms = [number(amount)]
    if amount >= 1000:
        forms += (_("{n}k", n=number(round(amount / 1000, digits))) for digits in (1, 0))
    return next((form for form in forms if ui.measure(form, 13, 800) <= width), forms[-1])
