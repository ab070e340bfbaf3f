"""Real processes, and the networks and screens that they run on."""

from tests.support.desktop import desktop
from tests.support.namespaces import lan
from tests.support.terminal import start

__all__ = ["desktop", "lan", "start"]
