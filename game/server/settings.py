"""A server's `Config`, from its TOML file with the command line's flags on top."""

import argparse
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from engine.mods.problems import did_you_mean
from game.server.folder import CONFIG_FILE, folder_of
from game.store.files import read_limited
from net.limits import MIB
from net.server.config import Config, ConfigError, Section, ServerConfig
from net.server.services import SERVICES

VERSION = 1
"""Of the file. One that gives none is version 1."""
SECTIONS: Mapping[str, type[Section]] = {"server": ServerConfig} | {
    service.name: service.section for service in SERVICES if service.section is not Section
}
_READERS: Mapping[type, type] = {inspect.IntType: int, inspect.FloatType: float}
_PLAIN_WORDS = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    " | null`": "`",
}


class _Flag(NamedTuple):
    name: str
    section: str
    key: str
    kind: inspect.Type
    description: str

    @property
    def path(self) -> str:
        return f"{self.section}.{self.key}"


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help=f"by default {CONFIG_FILE} in the data folder"
    )
    for each in _flags():
        how: dict[str, Any] = {"metavar": each.name.split("-")[-1].upper()}
        if isinstance(each.kind, inspect.BoolType):
            how = {"action": argparse.BooleanOptionalAction}
        elif isinstance(each.kind, inspect.CollectionType):
            how["action"] = "append"
        else:
            how["type"] = _READERS.get(type(each.kind), str)
        parser.add_argument(each.name, dest=each.path, help=each.description, **how)


def read_config(options: argparse.Namespace) -> Config:
    """Raises `ConfigError`, which names the flag, or the file and the key."""
    flagged: dict[str, dict[str, object]] = {name: {} for name in SECTIONS}
    for each in _flags():
        if (value := vars(options).get(each.path)) is not None:
            _section(each.section, {each.key: value}, each.name)
            flagged[each.section][each.key] = value
    path: Path = options.config or (
        folder_of(Config(_section("server", flagged["server"], ""))) / CONFIG_FILE
    )
    tables = _read_file(path) if options.config or path.is_file() else {}
    server = tables.get("server", {})
    if isinstance(data := server.get("data"), str) and data:
        server["data"] = str(path.parent / Path(data).expanduser())
    return Config(
        *(_section(name, tables.get(name, {}) | flagged[name], str(path)) for name in SECTIONS)
    )


def _flags() -> Iterator[_Flag]:
    for section, kind in SECTIONS.items():
        info = inspect.type_info(kind)
        assert isinstance(info, inspect.StructType)
        for field in info.fields:
            meta = field.type
            if isinstance(meta, inspect.Metadata) and (name := (meta.extra or {}).get("flag")):
                description = (meta.extra_json_schema or {}).get("description", "")
                yield _Flag(name, section, field.encode_name, _bare(meta), description)


def _bare(kind: inspect.Type) -> inspect.Type:
    """Without its annotations, and without the None that TOML cannot write."""
    if isinstance(kind, inspect.Metadata):
        return _bare(kind.type)
    return _bare(kind.types[0]) if isinstance(kind, inspect.UnionType) else kind


def _read_file(path: Path) -> dict[str, Any]:
    try:
        data = read_limited(path, MIB)
        is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
        tables = tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ConfigError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path}: {error}.") from None
    if (version := tables.pop("version", 1)) != VERSION:
        raise ConfigError(f"{path}: this Parlour reads version {VERSION}, not {version!r}.")
    for name, table in tables.items():
        homes = [each for each, kind in SECTIONS.items() if name in kind.__struct_encode_fields__]
        if homes and not (name in SECTIONS and isinstance(table, dict)):
            raise ConfigError(f"{path}: {name} belongs under [{homes[0]}].")
        if name not in SECTIONS:
            raise ConfigError(f"{path}: there is no [{name}]{_hint(name, list(SECTIONS))}")
        if not isinstance(table, dict):
            raise ConfigError(f"{path}: {name} is a table. Write [{name}], with its keys below.")
    return tables


def _section(name: str, values: dict[str, object], source: str) -> Section:
    for stray in _strays(values, inspect.type_info(SECTIONS[name]), name):
        raise ConfigError(f"{source}: {stray}")
    try:
        return msgspec.convert(values, SECTIONS[name])
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        for jargon, words in reversed(_PLAIN_WORDS.items()):
            problem = problem.replace(jargon, words)
        where = source if source.startswith("--") else f"{source}: {name}{place.rstrip('`')}"
        raise ConfigError(f"{where}: {problem[0].lower()}{problem[1:]}.") from None


def _strays(value: object, kind: inspect.Type, place: str) -> Iterator[str]:
    kind = _bare(kind)
    for key, inner in value.items() if isinstance(value, dict) else ():
        if isinstance(kind, inspect.DictType):
            yield from _strays(inner, kind.value_type, f"{place}.{key}")
        elif isinstance(kind, inspect.StructType):
            fields = {field.encode_name: field.type for field in kind.fields}
            if key in fields:
                yield from _strays(inner, fields[key], f"{place}.{key}")
            else:
                yield f"[{place}] has no key {key!r}{_hint(key, list(fields))}"


def _hint(word: str, known: list[str]) -> str:
    return did_you_mean(word, known) or f"; there are {', '.join(known)}."
