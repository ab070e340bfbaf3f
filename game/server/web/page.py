"""The admin page: the answers beside their games. It loads nothing and runs nothing."""

import math
from collections import Counter
from datetime import UTC, datetime
from importlib.resources import files
from urllib.parse import urlencode
from xml.etree.ElementTree import Element

from game.render.markup import document, tag
from net.server.feedback.admin import PATH, TICKET_SECONDS
from net.server.feedback.answers import GAMES_ON_A_PAGE, Answers, RatedGame, SeatRow, Sieve
from net.server.feedback.messages import BEST_RATING

POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
STYLE = files(__package__).joinpath("page.css").read_text("utf-8")
STAR = "M12 2.5l2.9 6 6.6.9-4.8 4.6 1.2 6.6-5.9-3.2-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9z"


def locked() -> str:
    advice = (
        "If the operator has named you, choose Feedback on the game’s Online screen, or run "
        f"“parlour admin page”. Each link works once, within {TICKET_SECONDS // 60} minutes."
    )
    notice = _notice("This page is for the server’s admins", advice)
    return document("Parlour", STYLE, tag("body", tag("p", "Parlour", kind="brand"), notice))


def feedback(server: str, reader: str, answers: Answers, sieve: Sieve) -> str:
    header = tag(
        "header",
        tag("div", tag("p", "Parlour feedback", kind="brand"), tag("h1", server)),
        tag("p", "Read-only, for ", tag("bdi", reader), kind="reader"),
    )
    if not answers.known_games:
        parts = [_notice("No answers yet", "Players are asked after each game.")]
    else:
        games = [_game(game) for game in answers.games] or [_notice("No game matches", "")]
        overview = _overview(answers, sieve)
        parts = [overview, _filters(answers, sieve), tag("main", *games), _pages(answers, sieve)]
    return document(f"Feedback · {server}", STYLE, tag("body", header, *parts))


def _notice(title: str, advice: str) -> Element:
    return tag("section", _stars(0), tag("h2", title), tag("p", advice), kind="notice")


def _overview(answers: Answers, sieve: Sieve) -> Element:
    ratings, total = answers.ratings, answers.ratings.total()
    mean = sum(rating * count for rating, count in ratings.items()) / max(total, 1)
    counted = f"{_count(total, 'answer')}, {answers.comments:,} with a comment"
    figure = tag("strong", f"{mean:.1f}" if total else "–")
    score = tag("div", figure, _stars(math.floor(mean + 0.5)), tag("p", counted), kind="score")
    bars = [_bar(rating, ratings, sieve) for rating in range(BEST_RATING, 0, -1)]
    return tag("section", score, tag("div", *bars, kind="bars"), kind="overview")


def _bar(rating: int, ratings: Counter[int], sieve: Sieve) -> Element:
    share = ratings[rating] / max([1, *ratings.values()])
    track = tag("span", tag("i", style=f"width:{share:.1%}"), kind="track")
    parts = tag("span", _count(rating, "star")), track, tag("b", f"{ratings[rating]:,}")
    is_chosen = rating == sieve.rating
    return _link(Sieve(sieve.game, 0 if is_chosen else rating), *parts, chosen=is_chosen)


def _filters(answers: Answers, sieve: Sieve) -> Element:
    links = [
        _link(Sieve(game, sieve.rating), game.title() or "All games", chosen=game == sieve.game)
        for game in ["", *answers.known_games]
    ]
    if sieve.rating:
        links.append(_link(Sieve(sieve.game), f"{_count(sieve.rating, 'star')} ×", chosen=True))
    return tag("nav", *links, tag("p", f"{_count(answers.found, 'game')}, latest first"))


def _pages(answers: Answers, sieve: Sieve) -> Element:
    page, last = sieve.page, max(1, math.ceil(answers.found / GAMES_ON_A_PAGE))
    links = [_link(sieve._replace(page=min(page - 1, last)), "← Newer")] if page > 1 else []
    links += [_link(sieve._replace(page=page + 1), "Older →")] if page < last else []
    return tag("nav", *links, tag("p", f"Page {page:,} of {last:,}" if links else ""))


def _link(sieve: Sieve, *parts: Element | str, chosen: bool = False) -> Element:
    usual = Sieve()._asdict()
    query = urlencode({key: it for key, it in sieve._asdict().items() if it != usual[key]})
    return tag("a", *parts, href=f"{PATH}?{query}".rstrip("?"), aria_current=str(chosen).lower())


def _game(game: RatedGame) -> Element:
    ended = datetime.fromtimestamp(game.ended, UTC)
    facts = [f"{max(1, round(game.seconds / 60))} min", _count(game.rounds, "round")]
    facts.append(f"ended by {game.ending.replace('_', ' ')}")
    labels = [game.game.title(), *filter(None, [game.kind.title()]), *game.mods]
    about = tag(
        "div",
        tag("time", f"{ended.day} {ended:%B %Y, %H:%M} UTC", datetime=ended.isoformat()),
        tag("h2", tag("bdi", game.title or game.game.title())),
        tag("p", " · ".join(facts)),
        tag("ul", *(tag("li", label) for label in labels), kind="labels"),
        tag("ol", *map(_standing, game.seats)),
        kind="game",
    )
    said = [_answer(seat, seat.rating) for seat in game.seats if seat.rating]
    return tag("article", about, tag("div", *said, kind="answers"))


def _standing(seat: SeatRow) -> Element:
    notes = ", ".join(["won"] * seat.won + ["bot"] * (seat.key is None))
    place = tag("b", str(seat.place), kind="won" if seat.won else "")
    return tag("li", place, _token(seat), tag("bdi", seat.name), tag("small", notes))


def _answer(seat: SeatRow, rating: int) -> Element:
    key = tag("code", (seat.key or b"").hex(), title="Their key. A click selects all of it.")
    who = tag("figcaption", _token(seat), tag("bdi", seat.name), _stars(rating), key)
    words = [tag("blockquote", seat.comment, dir="auto")] if seat.comment else []
    return tag("figure", who, *words, kind=f"rated-{rating}")


def _token(seat: SeatRow) -> Element:
    return tag("span", seat.name[:1].upper(), kind=f"token seat-{seat.colour}", aria_hidden="true")


def _stars(rating: int) -> Element:
    stars = (
        tag("svg", tag("path", d=STAR), viewBox="0 0 24 24", kind="lit" if star < rating else "")
        for star in range(BEST_RATING)
    )
    return tag("span", *stars, kind="stars", role="img", aria_label=f"{rating} of {BEST_RATING}")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
