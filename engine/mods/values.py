"""Nodes into typed values, by the ranges that the types themselves declare.

Where msgspec would stop at the first fault, this reports each and carries on with a stand-in,
so that the checks across fields can run in the same pass.
"""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from typing import TypeVar, cast

from msgspec import inspect as shapes

from engine.mods.document import Node
from engine.mods.problems import MAX_QUOTED, Report, did_you_mean, quoted

TAG = "type"
LARGEST = 2**53
KEEPS_LINES = {"lines": True}
"""The `Meta.extra` of a text whose line breaks matter."""

T = TypeVar("T")


def read(kind: type[T], node: Node, label: str, report: Report) -> T:
    """The node as a `kind`. If errors were reported, the value is fit only for more checking."""
    return cast(T, _read(shape_of(cast(object, kind)), node, label, report))


@cache
def shape_of(kind: object) -> shapes.Type:
    return shapes.type_info(kind)


def structs_in(shape: shapes.Type) -> list[shapes.StructType]:
    members = shape.types if isinstance(shape, shapes.UnionType) else (shape,)
    return [member for member in members if isinstance(member, shapes.StructType)]


def struct_for(shape: shapes.Type, node: Node) -> shapes.StructType | None:
    """The struct that a table is meant to be, going by its `type` where there is a choice."""
    if isinstance(shape, shapes.StructType):
        return shape
    return next((struct for struct in structs_in(shape) if struct.tag == node.get(TAG)), None)


def shown(value: object) -> str:
    """A value as its author would know it, and never long."""
    match value:
        case bool():
            return str(value).lower()
        case int() if abs(value) > LARGEST:
            return "a huge number"
        case str():
            return quoted(value)
        case dict():
            return "a table"
        case list():
            return f"a list of {len(value)}"
    return str(value)


def _read(shape: shapes.Type, node: Node, label: str, report: Report) -> object:
    value, examples = node.value, _examples(shape)
    lined = isinstance(shape, shapes.Metadata) and shape.extra == KEEPS_LINES
    shape = _member_for(_bare(shape), value)
    match shape, value:
        case shapes.IntType(), int() | float() if _in_range(shape, value):
            return int(value)
        case shapes.BoolType(), int() if value in (0, 1):
            return bool(value)
        case shapes.StrType(), str() if (text := _tidy(shape, value, lined)) is not None:
            return text
        case shapes.LiteralType(), str() if value in shape.values:
            return value
        case shapes.VarTupleType(), list() if _fits(shape, len(value)):
            return tuple(_read(shape.item_type, item, label, report) for item in value)
        case shapes.DictType(), dict():
            items = node.table.items()
            return {
                key: _read(shape.value_type, it, _within(label, key), report) for key, it in items
            }
        case shapes.StructType(), dict():
            return _struct(shape, node, label, report)
        case shapes.UnionType(), dict():
            return _tagged(shape, node, label, report)
    node.faulty = True
    like = (
        isinstance(shape, shapes.StrType) and shape.pattern and " or ".join(map(quoted, examples))
    )
    wanted = f"written like {like}" if like else _wanted(shape)
    mend = f"must be {wanted}, not {shown(value)}{_advice(shape, value)}"
    report.add(node.place, label, mend)
    return _stand_in(shape)


def _struct(shape: shapes.StructType, node: Node, label: str, report: Report) -> object:
    known = [field.name for field in shape.fields] + ([TAG] if shape.tag else [])
    for key, item in node.table.items():
        if key not in known:
            report.unknown(item.place, _within(label, key), known)
    values: dict[str, object] = {}
    for field in shape.fields:
        key = _within(label, field.name)
        if field.name in node.table:
            values[field.name] = _read(field.type, node.table[field.name], key, report)
        elif field.required:
            _missing(field.type, node, key, report)
            values[field.name] = _stand_in(field.type)
    return shape.cls(**values)


def _tagged(shape: shapes.UnionType, node: Node, label: str, report: Report) -> object:
    if struct := struct_for(shape, node):
        return _struct(struct, node, label, report)
    structs = {str(struct.tag): struct for struct in structs_in(shape)}
    tags = shapes.LiteralType(tuple(structs))
    if TAG in node.table:
        _read(tags, node.table[TAG], _within(label, TAG), report)
    else:
        _missing(tags, node, _within(label, TAG), report)
    # The likeliest struct stands in, so that one misspelling does not bring a train of errors.
    written = shown(node.get(TAG)).strip('"').lower()
    nearest = get_close_matches(written, structs, n=1) or list(structs)
    node.faulty = True
    return _struct(structs[nearest[0]], node, label, Report())


def _missing(shape: shapes.Type, node: Node, label: str, report: Report) -> None:
    if not report.full:
        near = "" if node.faulty else did_you_mean(str(node.get("id")), node.known_ids)
        hint = near and f" (this id is new{near})"
        report.add(node.place, label, f"is missing; give {_wanted(shape)}{hint}")
    node.faulty = True


def _bare(shape: shapes.Type) -> shapes.Type:
    return shape.type if isinstance(shape, shapes.Metadata) else shape


def _examples(shape: shapes.Type) -> list[str]:
    notes = shape.extra_json_schema if isinstance(shape, shapes.Metadata) else None
    return list((notes or {}).get("examples", ()))


def _member_for(shape: shapes.Type, value: object) -> shapes.Type:
    """Where a number or a text will do, the one that the value is."""
    if not isinstance(shape, shapes.UnionType) or structs_in(shape):
        return shape
    kind = shapes.IntType if isinstance(value, int) else shapes.StrType
    return next(member for member in shape.types if isinstance(member, kind))


def _bounds(shape: shapes.IntType) -> tuple[int, int]:
    return -LARGEST if shape.ge is None else shape.ge, LARGEST if shape.le is None else shape.le


def _in_range(shape: shapes.IntType, value: float) -> bool:
    low, high = _bounds(shape)
    return low <= value <= high and value == int(value)


def _fits(shape: shapes.StrType | shapes.VarTupleType, length: int) -> bool:
    return (shape.min_length or 0) <= length <= (shape.max_length or LARGEST)


def _tidy(shape: shapes.StrType, value: str, lined: bool) -> str | None:
    """The text with single spaces, or None if it is too long, too short or not plain text."""
    lines = [" ".join(line.split()) for line in (value.splitlines() if lined else [value])]
    text = unicodedata.normalize("NFC", "\n".join(filter(None, lines)))
    plain = _fits(shape, len(text)) and "Cc" not in map(unicodedata.category, "".join(lines))
    return text if plain and re.search(shape.pattern or "", text) else None


def _wanted(shape: shapes.Type) -> str:
    match shape := _bare(shape):
        case shapes.IntType():
            return "a whole number from {:,} to {:,}".format(*_bounds(shape))
        case shapes.BoolType():
            return "true or false"
        case shapes.StrType():
            least = f"{shape.min_length} to" if shape.min_length else "up to"
            return f"plain text of {least} {shape.max_length or MAX_QUOTED} characters"
        case shapes.LiteralType():
            return "one of " + ", ".join(map(str, shape.values))
        case shapes.VarTupleType():
            most = "" if shape.min_length == shape.max_length else "up to "
            return f"a list of {most}{shape.max_length}, each {_wanted(shape.item_type)}"
        case shapes.UnionType():
            return f"a table with a {TAG}"
    return "a table"


def _advice(shape: shapes.Type, value: object) -> str:
    match shape, value:
        case shapes.LiteralType(), str():
            return did_you_mean(value, map(str, shape.values))
        case shapes.IntType() | shapes.BoolType(), str():
            return "; write it without quotes, signs or separators"
        case shapes.StrType(), int() | float():
            return "; put it in quotes"
        case shapes.VarTupleType(), str() | int():
            return "; put it in [square brackets]"
    return ""


def _stand_in(shape: shapes.Type) -> object:
    match shape:
        case shapes.IntType():
            return max(_bounds(shape)[0], 0)
        case shapes.LiteralType():
            return shape.values[0]
        case shapes.VarTupleType():
            return (_stand_in(shape.item_type),) * (shape.min_length or 0)
        case shapes.UnionType():
            return _stand_in(shape.types[0])
        case shapes.DictType():
            return {}
        case shapes.StructType():
            return shape.cls(**{f.name: _stand_in(f.type) for f in shape.fields if f.required})
    return False if isinstance(shape, shapes.BoolType) else ""


def _within(label: str, key: str) -> str:
    key = key[:MAX_QUOTED]
    return f"{label}.{key}" if label else key
