"""Every service of the server, in the order in which they start."""

from net.server.service import Service
from net.server.tables.service import Tables

SERVICES: tuple[type[Service], ...] = (Tables,)
