"""Every service of the server, in the order in which they start."""

from net.server.accounts.service import Accounts
from net.server.feedback.admin import Admin
from net.server.feedback.service import Feedback
from net.server.friends.service import Friends
from net.server.groups.service import Groups
from net.server.lounge.service import Lounge
from net.server.operating.bans import Bans
from net.server.operating.caps import Caps
from net.server.operating.health import Health
from net.server.operating.logbook import Logbook
from net.server.ranked.service import Ranked
from net.server.rendezvous.service import Rendezvous
from net.server.service import Service
from net.server.showcase import Showcase
from net.server.tables.service import Tables

SERVICES: tuple[type[Service], ...] = (
    Tables,
    Showcase,
    Rendezvous,
    Accounts,
    Lounge,
    Ranked,
    Friends,
    Groups,
    Feedback,
    Admin,
    Bans,
    Caps,
    Health,
    Logbook,
)
