"""What ranked games did to ratings, for whichever screen shows it."""

from game.ui import Shell, theme
from net.link import TableId
from net.server.ranked.messages import Rated


class RatedGames(dict[TableId, Rated]):
    """Those that a server has told of since the window opened. It is a service of the shell."""

    def __init__(self, _shell: Shell) -> None:
        super().__init__()


def gain_ink(gain: int) -> str:
    return theme.GAIN if gain > 0 else theme.LOSS if gain else theme.MUTED
