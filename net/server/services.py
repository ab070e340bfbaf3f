"""Every service of the server, in the order in which they start."""

from net.server.accounts.service import Accounts
from net.server.lounge.service import Lounge
from net.server.rendezvous.service import Rendezvous
from net.server.service import Service
from net.server.showcase import Showcase
from net.server.tables.service import Tables

SERVICES: tuple[type[Service], ...] = (Tables, Showcase, Rendezvous, Accounts, Lounge)
