"""The tests share the soak's network."""

from tools.soak.network import Network

__all__ = ["Network"]
