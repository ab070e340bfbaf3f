"""The tables on this network, looked for only while the player allows networking."""

from game.store.profile import Profile
from game.words.manners import masked_tables, word_filter
from net.discovery.advert import Listing
from net.discovery.browser import Browser


class Discovery:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._browser: Browser | None = None
        self._arrivals: dict[bytes, int] = {}

    @property
    def problem(self) -> str | None:
        return self._browser.problem if self._browser else None

    def tables(self) -> tuple[Listing, ...]:
        """In the order of their coming, so that a new one never slides under the pointer."""
        found = self._browser.tables() if self._browser else ()
        last = len(self._arrivals)
        tables = sorted(found, key=lambda table: self._arrivals.get(table.advert.id, last))
        self._arrivals = {table.advert.id: place for place, table in enumerate(tables)}
        return masked_tables(tuple(tables), word_filter(self._profile.settings.word_filter))

    def tick(self) -> None:
        if not self._profile.settings.networking:
            self.close()
        elif not self._browser:
            self._browser = Browser()

    def close(self) -> None:
        if self._browser:
            self._browser.close()
            self._browser = None
