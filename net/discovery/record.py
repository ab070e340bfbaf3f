"""An advert as a TXT record: one entry a field, each value in JSON."""

import re
from collections.abc import Mapping

import msgspec

from net.discovery.advert import MARK_BYTES, MAX_MARKS, Advert
from net.limits import MAX_NAME_CHARACTERS, MAX_PLAYERS
from net.link import KEY_BYTES, TABLE_ID_BYTES

MAX_ENTRY_BYTES = 255
MAX_TEXT_CHARACTERS = 48
MAX_COUNT = 2**31
_REVISION = b"revision"
_FIELDS = {name.encode(): name for name in Advert.__struct_fields__}
# Control characters, line breaks, and marks that turn the following text round.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def encode(advert: Advert, revision: int) -> dict[bytes, bytes]:
    """The revision makes each record new: zeroconf stays silent when one changes back."""
    advert = _tidied(advert)
    entries = {key: msgspec.json.encode(getattr(advert, name)) for key, name in _FIELDS.items()}
    mods = list(advert.mods)
    while len(b"mods=" + entries[b"mods"]) > MAX_ENTRY_BYTES:
        mods.pop()
        entries[b"mods"] = msgspec.json.encode(mods)
    return entries | {_REVISION: str(revision).encode()}


def decode(entries: Mapping[bytes, bytes | None]) -> tuple[Advert, int] | None:
    """The advert and its revision, or None if the record is not a sound one."""
    try:
        fields = {
            name: msgspec.json.decode(value)
            for key, name in _FIELDS.items()
            if (value := entries.get(key)) is not None
        }
        advert = msgspec.convert(fields, Advert)
        revision = int(entries.get(_REVISION) or b"0")
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return (_tidied(advert), revision) if _is_sound(advert) else None


def _is_sound(advert: Advert) -> bool:
    counts = (advert.epoch, advert.spectators, advert.round, *advert.colours)
    return (
        len(advert.id) == TABLE_ID_BYTES
        and len(advert.key) == KEY_BYTES
        and re.fullmatch("[A-Z]{5}", advert.code) is not None
        and 0 <= advert.players <= advert.seats <= MAX_PLAYERS
        and len(advert.colours) <= MAX_PLAYERS
        and len(advert.people) <= MAX_MARKS * MARK_BYTES
        and all(0 <= count < MAX_COUNT for count in counts)
    )


def _tidied(advert: Advert) -> Advert:
    return msgspec.structs.replace(
        advert,
        name=_text(advert.name, MAX_NAME_CHARACTERS),
        game=_text(advert.game),
        format=_text(advert.format),
        version=_text(advert.version),
        mods=tuple(_text(mod) for mod in advert.mods),
    )


def _text(text: str, most: int = MAX_TEXT_CHARACTERS) -> str:
    return _NOT_TEXT.sub("", text)[:most]
