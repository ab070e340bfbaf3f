"""Files on their way in: which piece is asked of whom, a few at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine.files import Digest, FileRef
from net.files.messages import Lack, Piece, Want
from net.limits import FILE_PIECE_BYTES, PIECES_AHEAD
from net.link import LinkId


@dataclass(slots=True)
class _Download:
    """Its pieces outlast a link, so a file goes on from where it stopped."""

    file: FileRef
    pieces: dict[int, bytes] = field(default_factory=dict)
    source: LinkId | None = None
    to_ask: list[int] = field(default_factory=list)
    only: tuple[LinkId, ...] | None = None
    """Who may be asked, for a file that others must not hear of."""

    @property
    def starts(self) -> range:
        return range(0, max(1, self.file.size), FILE_PIECE_BYTES)


@dataclass(slots=True)
class _Source:
    untried: dict[Digest, None]
    """The files that it may have, in order."""
    asked: set[Want] = field(default_factory=set)
    current: _Download | None = None


class Downloads:
    """Each source has a window of its own, so a slow one holds up only what it was asked for."""

    def __init__(self, send: Callable[[LinkId, Want], None]) -> None:
        self._send = send
        self._files: dict[Digest, _Download] = {}
        self._sources: dict[LinkId, _Source] = {}
        self.gathered = 0
        """The bytes that have come of files that are not yet whole."""

    @property
    def is_idle(self) -> bool:
        return not any(source.asked for source in self._sources.values())

    def add(self, file: FileRef) -> None:
        if file.sha256 not in self._files:
            self._files[file.sha256] = _Download(file)
            for source in self._sources.values():
                source.untried[file.sha256] = None

    def confine(self, file: FileRef, links: tuple[LinkId, ...] | None) -> None:
        """Ask only these for a file that has been added. None is anyone."""
        self._files[file.sha256].only = links

    def keep_only(self, wanted: Callable[[FileRef], bool]) -> None:
        for download in [each for each in self._files.values() if not wanted(each.file)]:
            self._forget(download)

    def use(self, links: tuple[LinkId, ...]) -> None:
        """Ask these, and no others."""
        for download in self._files.values():
            if download.source not in links:
                download.source = None
        known = self._sources
        self._sources = {n: known.get(n) or _Source(dict.fromkeys(self._files)) for n in links}

    def try_again(self, link: LinkId, sha256: Digest) -> None:
        if link in self._sources and sha256 in self._files:
            self._sources[link].untried[sha256] = None

    def ask(self) -> None:
        """Fill each source's window."""
        for link, source in self._sources.items():
            while len(source.asked) < PIECES_AHEAD and (download := self._next(link, source)):
                want = Want(download.file.sha256, download.to_ask.pop())
                if want not in source.asked:
                    source.asked.add(want)
                    self._send(link, want)

    def take(self, link: LinkId, answer: Piece | Lack) -> tuple[FileRef, bytes] | None:
        """A file's bytes, unchecked, once all of them are here. Only what was asked for counts."""
        source, want = self._sources.get(link), Want(answer.sha256, answer.at)
        if source is None or want not in source.asked:
            return None
        source.asked.remove(want)
        download = self._files.get(answer.sha256)
        if download is None or download.source != link or answer.at not in download.starts:
            return None
        if isinstance(answer, Lack):
            download.source = None
            return None
        self.gathered += len(answer.data) - len(download.pieces.get(answer.at, b""))
        download.pieces[answer.at] = answer.data
        if len(download.pieces) < len(download.starts):
            return None
        self._forget(download)
        return download.file, b"".join(download.pieces[at] for at in download.starts)

    def distrust(self, link: LinkId, file: FileRef) -> None:
        """Fetch a file afresh, from any source but this."""
        self.add(file)
        self._sources[link].untried.pop(file.sha256, None)

    def _next(self, link: LinkId, source: _Source) -> _Download | None:
        if (download := source.current) and download.source == link and download.to_ask:
            return download
        free = (self._files[sha256] for sha256 in source.untried)
        free = (each for each in free if each.only is None or link in each.only)
        source.current = download = next((each for each in free if each.source is None), None)
        if download:
            del source.untried[download.file.sha256]
            download.source = link
            download.to_ask = [at for at in reversed(download.starts) if at not in download.pieces]
        return download

    def _forget(self, download: _Download) -> None:
        del self._files[download.file.sha256]
        download.source = None
        self.gathered -= sum(map(len, download.pieces.values()))
        for source in self._sources.values():
            source.untried.pop(download.file.sha256, None)
