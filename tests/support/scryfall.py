"""A card service on loopback that answers as Scryfall does, quirks too, with cards of our own."""

import gzip
import io
import json
import re
import threading
import uuid
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest
from PIL import Image

from game.store.cards.catalogue import Catalogue
from game.store.profile import Profile

PAGE = 175
PATIENCE = 120
SIZES = {"small": (146, 204), "normal": (488, 680), "art_crop": (626, 457)}
_ELSEWHERE = re.compile(r'https?://[^/"]+(/file/scryfall-cards)?')
_TERM = re.compile(r"(\w+)[:=]([\w-]+)")


def _id(*words):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(words)))


def _images(id, side="front"):
    return {it: f"https://x.invalid/{it}/{side}/{id[0]}/{id[1]}/{id}.jpg?17" for it in SIZES}


def face(name, type_line="Creature — Fox", cost="{1}{G}", text="", size="", **more):
    stats = dict(zip(("power", "toughness"), size.split("/"), strict=True)) if size else {}
    colours = [colour for colour in "WUBRG" if colour in cost]
    words = {"name": name, "type_line": type_line, "mana_cost": cost, "oracle_text": text}
    return words | stats | {"colors": colours} | more


def card(*faces, layout="normal", set="aaa", number="1", lang="en", makes=(), **more):
    """A card object. Its addresses lead nowhere until a mock serves it."""
    name = " // ".join(it["name"] for it in faces)
    id = _id(name, set, number, lang)
    whole = {
        "object": "card",
        "id": id,
        "oracle_id": _id(name, faces[0].get("power"), faces[0]["oracle_text"]),
        "name": name,
        "layout": layout,
        "lang": lang,
        "set": set,
        "collector_number": number,
        "released_at": "2020-01-01",
        "artist": "Parlour",
        "cmc": 2.0,
        "color_identity": faces[0]["colors"],
        "all_parts": [
            {key: it[key] for key in ("id", "name", "type_line")} | {"component": "token"}
            for it in makes
        ],
    }
    if len(faces) == 1:
        return faces[0] | whole | {"image_uris": _images(id)} | more
    if layout != "transform":
        return whole | {"card_faces": list(faces), "image_uris": _images(id)} | more
    sides = zip(faces, ("front", "back"), strict=True)
    return whole | {"card_faces": [it | {"image_uris": _images(id, s)} for it, s in sides]} | more


def token(name, colours, size, text="", *, number, set="taaa"):
    made = face(name, f"Token Creature — {name}", "", text, size, colors=list(colours))
    return card(made, layout="token", set=set, number=number)


BEAST = token("Beast", "G", "3/3", number="1")
FOX = face("Hedge Fox", size="2/2")
CARDS = (
    card(FOX, set="bbb", number="7", released_at="2023-01-01"),
    card(FOX),
    card(FOX, lang="es", printed_name="Zorro del seto"),
    card(FOX, lang="fr", image_status="placeholder"),
    card(
        face("Ebb", "Instant", "{U}"), face("Surge", "Sorcery", "{R}"), layout="split", number="2"
    ),
    card(face("Miller’s Cub", size="1/1"), face("Mill Bear"), layout="transform", number="3"),
    card(
        face("Call the Thicket", "Sorcery", text="Create a 3/3 green Beast creature token."),
        number="4",
        makes=[BEAST],
    ),
    card(face("Élan of the Fox", "Enchantment"), number="5"),
    card(face("Forest", "Basic Land — Forest", ""), number="6", cmc=0),
    token("Beast", "G", "4/4", "Trample", number="2"),
    token("Beast", "B", "3/3", "Deathtouch", number="3"),
    BEAST,
    token("Spirit", "WB", "1/1", "Flying", number="4"),
    token("Cog", "", "1/1", number="5"),
)


class VirtualClock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Asked(NamedTuple):
    path: str
    query: dict
    headers: dict
    body: object
    at: float


@cache
def jpeg(size):
    file = io.BytesIO()
    Image.new("RGB", size, (40, 120, 80)).save(file, "JPEG")
    return file.getvalue()


class MockScryfall:
    """Every address in its cards is rewritten to its own, so that no other is ever followed."""

    def __init__(self, cards=CARDS):
        self.cards, self.asked, self.clock = list(cards), [], VirtualClock()
        self.replies = {}
        """By the start of a path, a (status, body, headers) to send instead."""
        self.updated = "2026-08-01T09:00:00+00:00"
        self.gate = threading.Event()
        """Clear it to hold every answer back."""
        self.gate.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()

    def paths(self):
        return [it.path for it in self.asked]

    def encode(self, value):
        return _ELSEWHERE.sub(self.address, json.dumps(value)).encode()

    def bulk(self, cards):
        return gzip.compress(b"".join(self.encode(it) + b"\n" for it in cards), 1)

    def answer(self, asked):
        self.asked.append(asked)
        self.gate.wait()
        for start, reply in self.replies.items():
            if asked.path.startswith(start):
                return reply
        match asked.path.split("/")[1:]:
            case ["cards", "collection"]:
                return self._collection(asked.body["identifiers"])
            case ["cards", "search"]:
                return self._search(asked.query)
            case ["bulk-data"]:
                kinds = ("oracle_cards", "default_cards", "all_cards")
                uri = self.address + "/bulk/{}.jsonl.gz"
                files = [
                    {"type": it, "updated_at": self.updated, "jsonl_download_uri": uri.format(it)}
                    for it in kinds
                ]
                return 200, self.encode({"object": "list", "data": files})
            case ["bulk", name]:
                cards = [it for it in self.cards if it["lang"] == "en" or name.startswith("all")]
                return 200, self.bulk(_one_each(cards) if name.startswith("oracle") else cards)
            case [size, "front" | "back", _, _, _] if size in SIZES:
                return 200, jpeg(SIZES[size])
        return 404, b'{"object": "error"}'

    def _collection(self, identifiers):
        if len(identifiers) > 75:
            return 422, b'{"object": "error"}'
        found = [next((it for it in self.cards if _is(it, way)), None) for way in identifiers]
        missed = [way for way, it in zip(identifiers, found, strict=True) if not it]
        # Backwards, so that whoever matches by position is found out.
        return 200, self.encode({"not_found": missed, "data": [it for it in found[::-1] if it]})

    def _search(self, query):
        text = query["q"] if "lang:" in query["q"] else f"lang:en {query['q']}"
        groups = [_TERM.findall(it) for it in re.findall(r"\([^)]*\)|\S+", text)]
        found = [c for c in self.cards if all(any(_has(c, *t) for t in group) for group in groups)]
        found = found if query["unique"] == "prints" else _one_each(found)
        rest = found[(int(query["page"]) - 1) * PAGE :]
        if not rest:
            return 404, b'{"object": "error"}'
        return 200, self.encode({"data": rest[:PAGE], "has_more": len(rest) > PAGE})


def _one_each(cards):
    return list({it.get("oracle_id"): it for it in cards[::-1]}.values())[::-1]


def _plain(text):
    return re.sub(r"[^a-z0-9/]", "", text.lower().replace("é", "e"))


def _is(card, identifier):
    """A card of several faces answers to one of them, and not to its full name."""
    names = [_plain(it["name"]) for it in card.get("card_faces", [card])]
    return (card["lang"] == "en" or "id" in identifier) and all(
        _plain(value) in names if key == "name" else card[key] == value
        for key, value in identifier.items()
    )


def _has(card, key, value):
    faces = card.get("card_faces", [card])
    if field := {"name": "name", "t": "type_line", "o": "oracle_text"}.get(key):
        return any(value in _plain(it.get(field, "")) for it in faces)
    if key == "c":
        return any(set(it["colors"]) == set(value.upper()) - {"C"} for it in faces)
    field = {"pow": "power", "tou": "toughness", "lang": "lang", "oracleid": "oracle_id"}[key]
    return any(it.get(field) == value for it in (card, *faces))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mock, where = self.server.mock, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        query = dict(parse_qsl(where.query))
        asked = Asked(where.path, query, dict(self.headers), body, mock.clock.time())
        status, data, *more = mock.answer(asked)
        self.send_response(status)
        for key, value in ({"Content-Length": len(data)} | dict(*more)).items():
            self.send_header(key, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *arguments):
        pass


def hold(fetcher):
    """Keep its look-ups waiting until the result is called."""
    gate = threading.Event()
    fetcher.ask(lambda _catalogue: gate.wait(PATIENCE))
    return gate.set


@pytest.fixture
def scryfall(home, monkeypatch):
    """The card service of the test, and of any process that it starts."""
    mock = MockScryfall()
    monkeypatch.setenv("PARLOUR_CARD_SERVICE", mock.address)
    yield mock
    mock.close()


@pytest.fixture
def catalogue(scryfall):
    """It asks the mock, and waits on the mock's clock."""
    with Catalogue(Profile(), scryfall.clock) as catalogue:
        yield catalogue
