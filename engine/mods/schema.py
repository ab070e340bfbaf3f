"""JSON Schemas for editors, from the types that load the files.

A schema sees one file and the loader sees the whole stack, so only the manifest has required keys:
any other table may give just the keys that it changes.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import NODEFAULT, to_builtins
from msgspec import inspect as shapes

from engine.mods.bundle import MANIFEST
from engine.mods.loading import AnyModFormat
from engine.mods.locale import CURRENCY, THEME
from engine.mods.manifest import Manifest
from engine.mods.merging import AFTER, ID, REMOVE, Section
from engine.mods.theme import Currency
from engine.mods.theming import Theming
from engine.mods.values import TAG, shape_of, structs_in

DIALECT = "http://json-schema.org/draft-07/schema#"
"""The newest that the TOML plug-ins of editors all read."""
LOCALES = "locale/*.toml"

Schema: TypeAlias = dict[str, object]
Keys: TypeAlias = dict[str, Schema]
Notes: TypeAlias = Callable[[type, str], str]
"""What an editor shows for a field of a struct; it may be empty."""

FLAG: Schema = {"enum": [True, False, 0, 1]}
STACKING: Keys = {
    REMOVE: FLAG | {"description": "Takes out the entry that has this id."},
    AFTER: {"type": "string", "description": "Puts this entry right after the one with that id."},
}


def schemas(form: AnyModFormat, notes: Notes) -> dict[str, Schema]:
    """A schema for each file that a game's mods may have, by the file's path."""
    writer = _Writer(notes)
    required = [field.name for field in structs_in(shape_of(Manifest))[0].fields if field.required]
    files = {MANIFEST: writer.value(shape_of(Manifest)) | {"required": required}}
    for file in dict.fromkeys(section.file for section in form.sections):
        files[file] = _table({s.name: writer.section(s) for s in form.sections if s.file == file})
    if form.theming:
        files[LOCALES] = writer.locale(form.theming)
    return {
        file: {"$schema": DIALECT, "title": f"Parlour: {file}", **schema}
        for file, schema in files.items()
    }


class _Writer:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes

    def section(self, section: Section) -> Schema:
        shape = shape_of(section.kind)
        if not section.limit:
            return self.value(shape)
        return {
            "type": "array",
            "items": self._choice(structs_in(shape), STACKING) | {"required": [ID]},
        }

    def locale(self, theming: Theming) -> Schema:
        by_id = {
            heading: self.value(shapes.DictType(shapes.StrType(), shape_of(kind)))
            | {"description": f"The {key} of each {section}, by its id."}
            for heading, (section, key, kind) in theming.translated.items()
        }
        return _table({THEME: _table({CURRENCY: self.value(shape_of(Currency))}), **by_id})

    def value(self, shape: shapes.Type) -> Schema:
        match shape:
            case shapes.Metadata():
                return self.value(shape.type) | (shape.extra_json_schema or {})
            case shapes.BoolType() | shapes.IntType(ge=0, le=1):
                return FLAG
            case shapes.IntType():
                return _given(type="integer", minimum=shape.ge, maximum=shape.le)
            case shapes.FloatType():
                return _given(type="number", minimum=shape.ge, maximum=shape.le)
            case shapes.StrType():
                sizes = _given(minLength=shape.min_length, maxLength=shape.max_length)
                return _given(type="string", pattern=shape.pattern, **sizes)
            case shapes.LiteralType():
                return {"enum": list(shape.values)}
            case shapes.VarTupleType():
                sizes = _given(minItems=shape.min_length, maxItems=shape.max_length)
                return {"type": "array", "items": self.value(shape.item_type), **sizes}
            case shapes.DictType():
                return {"type": "object", "additionalProperties": self.value(shape.value_type)}
            case shapes.StructType() | shapes.UnionType() if structs := structs_in(shape):
                return self._choice(structs, {})
            case shapes.UnionType():
                members = (one for one in shape.types if not isinstance(one, shapes.NoneType))
                return _any_of([self.value(member) for member in members])
        raise TypeError(f"a mod's file cannot hold a {type(shape).__name__}")

    def _choice(self, structs: Sequence[shapes.StructType], extra: Keys) -> Schema:
        """Any struct's keys are offered until a `type` is written, and then only its own."""
        kinds = {struct.tag: self._keys(struct) for struct in structs}
        if None in kinds:
            return _table(kinds[None] | extra)
        shared = {
            key: _any_of([keys[key] for keys in kinds.values() if key in keys])
            for own in kinds.values()
            for key in own
        }
        narrowed = [
            {
                "if": {"properties": {TAG: {"const": tag}}, "required": [TAG]},
                "then": _table({TAG: {}} | keys | extra),
            }
            for tag, keys in kinds.items()
        ]
        tags: Keys = {TAG: {"enum": list(kinds)}}
        return _table(tags | shared | extra) | {"allOf": narrowed}

    def _keys(self, struct: shapes.StructType) -> Keys:
        return {
            field.name: self.value(field.type)
            | _given(
                description=self.notes(struct.cls, field.name) or None,
                default=None if field.default is NODEFAULT else to_builtins(field.default),
            )
            for field in struct.fields
        }


def _table(keys: Keys) -> Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _any_of(options: list[Schema]) -> Schema:
    distinct = [option for at, option in enumerate(options) if option not in options[:at]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _given(**keys: object) -> Schema:
    return {key: value for key, value in keys.items() if value is not None}
