"""Any game's file as a recording, an unfinished one only if its secrets are all this device's."""

from pathlib import Path

from msgspec.structs import replace

from engine import framing
from engine.games import GAMES
from engine.match import Entry
from engine.recording import Playback, Player, Recording, Step
from game.i18n import _
from game.store.files import read_limited
from game.store.games import journal_file, recordings
from game.store.games.recordings import Opened, RecordingError
from net import wire
from net.keeping import Shelf
from net.table.records import Begun, Played, Record


def read_game(path: Path) -> Opened:
    """A recording or a journal, as far as it is whole. Raises `RecordingError`."""
    try:
        data, saved = read_limited(path, journal_file.MAX_FILE_BYTES), path.stat().st_mtime
    except (OSError, ValueError):
        return recordings.read_recording(path)  # It words the failure.
    if not data.startswith(framing.header(journal_file.KIND, journal_file.VERSION)):
        return recordings.read_recording(path)
    contents, flaw = journal_file.decode(data)
    try:
        recording = _recording(path, _own_records(path, contents.shelf), saved)
        # Through the checks of a stored recording, as a journal may have come from anywhere.
        sound, damage = recordings.decode(recordings.encode(recording), str(path))
    except RecordingError:
        raise
    except Exception:  # `apply` checks nothing, so a false event may fail in any way at all.
        message = _("{path} is damaged, and none of it can be shown.", path=path)
        raise RecordingError(message) from None
    cut = _("{path} is damaged after entry {entry}.", path=path, entry=sound.steps[-1].seq)
    return Opened(sound, cut if flaw else damage)


def _own_records(path: Path, shelf: Shelf) -> list[Record]:
    """A host holds the key to the others' secrets, so holding it is not enough."""
    # The cryptography is slow to import, and a finished game needs none.
    from net.succession.log import Log
    from net.succession.opening import open_log
    from net.succession.sealing import reading_key

    log, key = Log(shelf), shelf.get("key")
    devices = {member.key for it in log.records if it.roster for member in it.roster.members}
    if key and len(devices) == 1:
        records = open_log(log, reading_key(key))
        lobbies = [lobby for it in records if (lobby := getattr(it.change, "lobby", None))]
        if all(who.key in (None, *devices) for lobby in lobbies for who in lobby.players):
            return records
    raise RecordingError(
        _("{path} is an unfinished game with other devices, so it is still secret.", path=path)
    )


def _recording(path: Path, records: list[Record], saved: float) -> Recording:
    changes = [record.change for record in records]
    begun = next((change for change in changes if isinstance(change, Begun)), None)
    if begun is None:
        raise RecordingError(_("There is no game in {file}.", file=path))
    lobby, rules = begun.lobby, GAMES[begun.lobby.game]
    kind = Entry.__class_getitem__((rules.command_type, rules.event_type))  # type: ignore[attr-defined]
    packed = [(0, begun.opening), *((it.at, it.entry) for it in changes if isinstance(it, Played))]
    entries = [(at, wire.decode_any(entry, kind)) for at, entry in packed]
    recording = Recording(
        id=f"{lobby.id.hex()}-{lobby.match}",
        game=lobby.game,
        players=tuple(Player(who.name, who.colour, who.bot) for who in lobby.players),
        started=int(saved) - entries[-1][0] // 1000,
        steps=tuple(Step(it.seq, at, tuple(it.events), it.seat, it.command) for at, it in entries),
        content=wire.decode(begun.content, rules.content_type),
        title=lobby.settings.title,
        mods=lobby.settings.mods,
        changes=lobby.settings.changes,
        seats=tuple(seat for seat, who in enumerate(lobby.players) if who.key),
        choices=lobby.choices,
    )
    playback = Playback(recording)
    return replace(recording, result=rules.result(playback.seek(playback.length)))
