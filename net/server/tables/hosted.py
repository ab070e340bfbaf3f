"""One hosted table."""


class HostedTable:
    pass
