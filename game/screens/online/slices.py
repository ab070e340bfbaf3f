"""The slices of a community server, by name. Those with a title are its tabs, in this order."""

from game.screens.friends.tab import FriendsTab
from game.screens.groups.tab import GroupsTab
from game.screens.online.account import AccountSlice
from game.screens.online.feedback import FeedbackSlice
from game.screens.online.lounge import LoungeTab
from game.screens.online.ranked import RankedTab
from game.screens.online.slice import Slice
from game.screens.online.tables import TablesTab

SLICES: dict[str, type[Slice]] = {
    "tables": TablesTab,
    "ranked": RankedTab,
    "friends": FriendsTab,
    "groups": GroupsTab,
    "lounge": LoungeTab,
    "accounts": AccountSlice,
    "feedback": FeedbackSlice,
}
