"""One device's part in moving files: it fetches the sets that a table names, and serves them."""

from collections.abc import Callable, Iterable, Mapping

from engine.files import Digest, FileRef, digest_of, files_in
from net import wire
from net.files import sets
from net.files.downloads import Downloads
from net.files.messages import Have, Lack, Message, Piece, Want
from net.files.store import Store
from net.limits import (
    FILE_PIECE_BYTES,
    MAX_FILE_BYTES,
    MAX_FILES_IN_KIT,
    MAX_FILES_OWED,
    MAX_OFFER_BYTES,
    MAX_PLAYERS,
)
from net.link import LinkId
from net.table import news
from net.table.lobby import CONTENT_SET, MODS_SET, FileSet, tidy

PROGRESS_STEPS = 100


class Exchange:
    """A guest deals with its host alone, and a host with all its guests.

    It waits for the disk and decodes pictures, so it belongs to a thread other than the network's.
    """

    def __init__(
        self,
        store: Store,
        send: Callable[[LinkId, bytes], None],
        tell: Callable[[news.News], None],
    ) -> None:
        self._store, self._send_bytes, self._tell = store, send, tell
        self._downloads = Downloads(self._send)
        self._sets: dict[FileSet, tuple[FileRef, ...] | None] = {}
        """Each set's files, once its index has come."""
        self._asked_for: set[FileSet] = set()
        self._seen: dict[Digest, FileRef] = {}
        """What this device has brought, or been shown in a game. No set lists these."""
        self._brought: Mapping[FileRef, LinkId | None] = {}
        """For a host, the files of every kit, each with its owner's link."""
        self._owners: dict[Digest, tuple[LinkId, ...]] = {}
        self._named: dict[Digest, FileRef] = {}
        self._held: set[Digest] = set()
        self._unsound: set[FileRef] = set()
        self._refused: set[news.FileRefused] = set()
        self._lacking: dict[Digest, FileRef] = {}
        """What this device fetches for itself. A host may fetch more, for a guest."""
        self._owed: dict[Digest, set[LinkId]] = {}
        """Who was told that a file is lacking, and is to hear when it is not."""
        self._incomplete: dict[FileSet, set[Digest]] = {}
        self._complete: set[FileSet] = set()
        self._arrived = self._done = self._left = 0
        self._is_host = False
        self._told = news.Fetching()

    def adopt(self, content: object) -> None:
        """Make the index of the content's files, as any host can."""
        if files := files_in(content):
            self._store.keep(sets.describe(CONTENT_SET, files)[1])

    def follow(self, named: tuple[FileSet, ...], links: tuple[LinkId, ...], is_host: bool) -> None:
        """Take in what the table names now, and who can be asked for it."""
        self._is_host = is_host
        self._downloads.use(links)
        self._owed = {sha256: waiting & {*links} for sha256, waiting in self._owed.items()}
        if named != tuple(self._sets):
            self._sets = {each: self._sets.get(each) for each in named}
            self._asked_for &= {*named}
            self._complete &= {*named}
            self._survey()
        self._advance()

    def see(self, files: Iterable[FileRef]) -> None:
        """Fetch files that this device has been shown, up to as many as a table can hold."""
        room = MAX_PLAYERS * MAX_OFFER_BYTES - sum(file.size for file in self._seen.values())
        for file in files:
            if file.size <= room and len(self._seen) < MAX_PLAYERS * MAX_FILES_IN_KIT:
                self._seen[file.sha256], room = file, room - file.size
        self._survey()
        self._advance()

    def collect(self, brought: Mapping[FileRef, LinkId | None]) -> None:
        """As a host, fetch all that seats have brought, so no owner learns what is looked at."""
        self._brought = brought
        self._survey()
        self._advance()

    def fetch_bundles(self) -> None:
        """Fetch the one set that travels only on request."""
        self._asked_for = {each for each in self._sets if each.name == MODS_SET}
        self._complete -= self._asked_for
        self._survey()
        self._advance()

    def hear(self, link: LinkId, message: Message) -> None:
        match message:
            case Want():
                self._serve(link, message)
            case Have():
                self._downloads.try_again(link, message.sha256)
            case _ if whole := self._downloads.take(link, message):
                self._receive(link, *whole)
        self._advance()

    def _send(self, link: LinkId, message: Message) -> None:
        self._send_bytes(link, wire.encode(message))

    def _serve(self, link: LinkId, want: Want) -> None:
        file, data = self._named.get(want.sha256), None
        if file and want.at <= file.size and self._holds(file):
            data = self._store.piece(file.sha256, want.at, FILE_PIECE_BYTES)
        if data is not None:
            self._send(link, Piece(want.sha256, want.at, data))
            return
        self._send(link, Lack(want.sha256, want.at))
        # Even if it is not named: a want can overtake the lobby or the index that names its file.
        self._owed.setdefault(want.sha256, set()).add(link)
        if len(self._owed) > MAX_FILES_OWED:
            del self._owed[next(iter(self._owed))]
        if file and want.at <= file.size:
            self._held.discard(file.sha256)
            self._relay(file)

    def _relay(self, file: FileRef) -> None:
        if self._is_host and file not in self._unsound:
            self._fetch(file)

    def _fetch(self, file: FileRef) -> None:
        self._downloads.add(file)
        self._downloads.confine(file, self._owners.get(file.sha256))

    def _holds(self, file: FileRef) -> bool:
        if file.sha256 not in self._held and self._store.holds(file):
            self._held.add(file.sha256)
        return file.sha256 in self._held

    def _survey(self) -> None:
        """Work out what is named and what is lacking, from the sets and the kits alone."""
        self._named, self._lacking, self._incomplete = {}, {}, {}
        for named in self._sets:
            if sets.is_too_large(named):
                self._refuse(named.name, "too_large")
            elif (files := self._files_of(named)) is not None:
                self._list(named, files)
        self._list_private()
        self._left = sum(file.size for file in self._lacking.values())
        self._downloads.keep_only(lambda file: self._named.get(file.sha256) == file)
        for file in self._lacking.values():
            self._fetch(file)
        for file in [self._named[sha256] for sha256 in self._owed if sha256 in self._named]:
            if self._holds(file):
                self._pass_on(file.sha256)
            else:
                self._relay(file)

    def _list_private(self) -> None:
        self._owners = {}
        for file in (*self._seen.values(), *self._brought):
            if file.sha256 in self._named or file in self._unsound or file.size > MAX_FILE_BYTES:
                continue
            self._named[file.sha256] = file
            if file in self._brought:
                link = self._brought[file]
                self._owners[file.sha256] = () if link is None else (link,)
            if not self._holds(file):
                self._lacking[file.sha256] = file

    def _files_of(self, named: FileSet) -> tuple[FileRef, ...] | None:
        index = FileRef(sets.INDEX, named.index.sha256, named.index.size)
        if index in self._unsound:
            return None
        self._named[index.sha256] = index
        if self._sets[named] is None:
            if (data := self._store.read(index.sha256)) is None:
                self._lacking[index.sha256] = index
                return None
            try:
                self._sets[named] = sets.read_index(named, data)
            except wire.Nonsense:
                del self._named[index.sha256]
                self._refuse(named.name, "unreadable")
                return None
        self._held.add(index.sha256)
        return self._sets[named]

    def _list(self, named: FileSet, files: tuple[FileRef, ...]) -> None:
        is_wanted = named.name != MODS_SET or named in self._asked_for
        lacking = set()
        for file in files:
            if file.size > sets.size_limit(named, file):
                self._refuse(file.name, "too_large")
            elif file not in self._unsound:
                first = self._named.setdefault(file.sha256, file)
                if is_wanted and not self._holds(first):
                    self._lacking[file.sha256] = first
                    lacking.add(file.sha256)
        if is_wanted and named not in self._complete:
            self._incomplete[named] = lacking

    def _receive(self, link: LinkId, file: FileRef, data: bytes) -> None:
        if len(data) != file.size or digest_of(data) != file.sha256:
            self._refuse_file(file, "wrong_hash")
            self._fetch(file)
            self._downloads.distrust(link, file)
            return
        if self._store.accept(file, data):
            self._held.add(file.sha256)
            self._arrived += 1
            self._pass_on(file.sha256)
        else:
            self._unsound.add(file)
            self._refuse_file(file, "unreadable")
        if self._lacking.pop(file.sha256, None):
            self._done, self._left = self._done + file.size, self._left - file.size
        for lacking in self._incomplete.values():
            lacking.discard(file.sha256)
        if any(named.index.sha256 == file.sha256 for named in self._sets):
            self._done = max(0, self._done - file.size)
            self._survey()

    def _pass_on(self, sha256: Digest) -> None:
        for link in self._owed.pop(sha256, ()):
            self._send(link, Have(sha256))

    def _refuse_file(self, file: FileRef, fault: news.FileFault) -> None:
        """The name of a file in another's kit would give away what is in it."""
        if file.sha256 not in self._owners or file.sha256 in self._seen:
            self._refuse(file.name, fault)

    def _refuse(self, name: str, fault: news.FileFault) -> None:
        if (refusal := news.FileRefused(tidy(name), fault)) not in self._refused:
            self._refused.add(refusal)
            self._tell(refusal)

    def _advance(self) -> None:
        self._downloads.ask()
        self._tell_progress()
        for named in [each for each, lacking in self._incomplete.items() if not lacking]:
            del self._incomplete[named]
            self._complete.add(named)
            files = tuple(file for file in self._sets[named] or () if file.sha256 in self._held)
            self._tell(news.FilesArrived(named, files))

    def _tell_progress(self) -> None:
        if not self._lacking:
            self._done = 0
        total, last = self._done + self._left, self._told
        done = min(total, self._done + self._downloads.gathered)
        now = news.Fetching(done, total, self._arrived, bool(total) and self._downloads.is_idle)
        has_moved = abs(now.done - last.done) * PROGRESS_STEPS > total
        if has_moved or (total, now.files, now.stalled) != (last.total, last.files, last.stalled):
            self._told = now
            self._tell(now)
