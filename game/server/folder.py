"""A server's folder: its database, its mods and the files of its tables."""

from pathlib import Path

from game.store import home
from net.server.config import Config, ServerConfig
from net.server.database import FILE_NAME, Database
from net.transport.identity import Identity

DATABASE_FILE = FILE_NAME
CONFIG_FILE = "server.toml"
LOCK_FILE = "server.lock"
MODS_FOLDER = "mods"
_MIGRATIONS = ("CREATE TABLE server_key (secret BLOB NOT NULL CHECK (length(secret) = 32))",)


def folder_of(config: Config) -> Path:
    data = config[ServerConfig].data
    return Path(data).expanduser() if data else home() / "server"


def identity_in(db: Database) -> Identity:
    """Made on the first start. Players pin it, so it is kept where every backup has it."""
    db.migrate("server", _MIGRATIONS)
    if (secret := db.value("SELECT secret FROM server_key")) is None:
        secret = Identity.generate().to_bytes()
        db.execute("INSERT INTO server_key VALUES (?)", secret)
    return Identity.from_bytes(secret)
