"""The options that a host may change, as the numbers that the lobby deals in."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import get_args

from msgspec import inspect
from msgspec.structs import fields, replace

from engine.cardtable.model.content import HELPERS, Content, Format, Options
from engine.mods.values import shape_of
from engine.rules import ContentError, Setting

BEST_OF = (1, 3, 5)


def settings(content: Content) -> list[Setting]:
    return [_setting(content, field.name, field.type) for field in fields(Options)]


def configure(content: Content, changes: Mapping[str, int]) -> Content:
    """A change of format comes first, since it resets options that the others may set."""
    known = {setting.key: setting for setting in settings(content)}
    for key, value in changes.items():
        if key not in known:
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key, known, 1))
            raise ContentError(f"The Card Table has no option {key}.{hint}")
        _check(known[key], value)
    options = content.options
    if changes.get("format", known["format"].value) != known["format"].value:
        options = with_format(options, content.formats[changes["format"]])
    values = {key: _value(options, known[key], value) for key, value in changes.items()}
    return replace(content, options=replace(options, **values))


def with_format(options: Options, chosen: Format) -> Options:
    return replace(
        options,
        format=chosen.id,
        life=chosen.life,
        hand_size=chosen.hand_size,
        mulligan=chosen.mulligan,
        **dict.fromkeys(HELPERS, chosen.helpers),
    )


def _setting(content: Content, key: str, kind: object) -> Setting:
    value = getattr(content.options, key)
    if key == "format":
        return _choice(key, content.format.id, [it.id for it in content.formats])
    if key == "best_of":
        return Setting(key, value, min(BEST_OF), max(BEST_OF), {str(it): it for it in BEST_OF})
    if isinstance(value, str):
        return _choice(key, value, get_args(kind))
    if isinstance(shape := shape_of(kind), inspect.IntType):
        return Setting(key, value, shape.ge or 0, shape.le or 0)
    return Setting(key, int(value), 0, 1)


def _choice(key: str, value: str, names: Sequence[str]) -> Setting:
    choices = {name: number for number, name in enumerate(names)}
    return Setting(key, choices[value], 0, len(names) - 1, choices)


def _check(setting: Setting, value: int) -> None:
    if setting.choices and value not in setting.choices.values():
        allowed = ", ".join(setting.choices)
        raise ContentError(f"{setting.key} must be one of {allowed}, not {value}.")
    if not setting.low <= value <= setting.high:
        raise ContentError(
            f"{setting.key} must be from {setting.low} to {setting.high}, not {value}."
        )


def _value(options: Options, setting: Setting, number: int) -> object:
    present = getattr(options, setting.key)
    if isinstance(present, str):
        return next(name for name, its in setting.choices.items() if its == number)
    return bool(number) if isinstance(present, bool) else number
