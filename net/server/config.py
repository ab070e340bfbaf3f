"""What an operator may set: a TOML table for each service, and a flag for some of its keys."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from net.limits import DEFAULT_PORT
from net.table.lobby import Name


class ConfigError(Exception):
    """A setting that the server cannot start with. The message names it."""


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One table of the file. Every field has a default."""


S = TypeVar("S", bound=Section)


def flag(name: str, description: str) -> Meta:
    """Annotates a field that the command line may set too. A tuple's flag can be repeated."""
    return Meta(description=description, extra={"flag": name})


class ServerConfig(Section, frozen=True, kw_only=True):
    name: Annotated[Name, flag("--name", "what players see the server called")] = "Parlour server"
    port: Annotated[
        int, Meta(ge=0, lt=2**16), flag("--port", "the UDP port; 0 is any that is free")
    ] = DEFAULT_PORT
    data: Annotated[str, flag("--data", "the folder of the database and the mods")] = ""
    log: Annotated[
        Literal["debug", "info", "warning", "error"], flag("--log", "debug, info, warning or error")
    ] = "info"
    word_filter: bool = True
    max_links: Annotated[int, Meta(ge=1)] = 2048


class Config:
    """Every section. One that was not given has its defaults."""

    def __init__(self, *sections: Section) -> None:
        self._sections = {type(section): section for section in sections}

    def __getitem__(self, kind: type[S]) -> S:
        section = self._sections.get(kind)
        return section if isinstance(section, kind) else kind()
