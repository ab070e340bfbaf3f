"""Every hosted table."""

from net.server.service import Service


class Tables(Service):
    name = "tables"

    def owns(self, link: int) -> bool:
        return False
