"""The rule values that a host may change, with the ranges that their types declare."""

from collections.abc import Mapping
from difflib import get_close_matches

from msgspec import inspect
from msgspec.structs import replace

from engine.estates.content import Content, RuleValues
from engine.estates.sanity import check_content
from engine.rules import ContentError, Setting


def settings(content: Content) -> list[Setting]:
    values = inspect.type_info(RuleValues)
    assert isinstance(values, inspect.StructType)
    return [
        Setting(field.name, getattr(content.rules, field.name), kind.ge or 0, kind.le or 0)
        for field in values.fields
        if isinstance(kind := field.type, inspect.IntType)
    ]


def configure(content: Content, changes: Mapping[str, int]) -> Content:
    known = {setting.key: setting for setting in settings(content)}
    for key, value in changes.items():
        if key not in known:
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key, known, 1))
            raise ContentError(f"Estates has no rule {key}.{hint}")
        low, high = known[key].low, known[key].high
        if not low <= value <= high:
            raise ContentError(f"{key} must be from {low} to {high}, not {value}.")
    changed = replace(content, rules=replace(content.rules, **changes))
    check_content(changed)
    return changed
