"""Grants every request that is not a matter of play: chat, seats, settings, kits and mods."""

from msgspec.structs import replace

from net import limits, wire
from net.files import sets
from net.host import kits, seating
from net.host.door import password_check
from net.host.ledger import Ledger
from net.host.reception import Reception
from net.link import Entropy
from net.manners import WordFilter
from net.table import records, requests
from net.table.lobby import tidy
from net.table.news import Said
from net.table.reasons import Denial
from net.table.records import Origin


class Clerk:
    def __init__(
        self, ledger: Ledger, reception: Reception, words: WordFilter, entropy: Entropy
    ) -> None:
        self._ledger, self._reception, self._words, self._entropy = (
            ledger,
            reception,
            words,
            entropy,
        )

    def grant(self, request: requests.TableRequest, origin: Origin, now: float) -> None:
        """Raises `Denial`."""
        ledger, lobby, key = self._ledger, self._ledger.lobby, origin[0]
        self._vet(request)
        match request:
            case requests.Chat():
                self._chat(request, origin)
            case requests.SetPassword():
                seating.require_host(lobby, key)
                check = password_check(request.password, self._entropy)
                ledger.write(records.PasswordSet(check), origin)
            case requests.Bring():
                self._bring(request, origin)
            case requests.Offer():
                self._reception.arrange(sets.with_offer(lobby, key, request), origin)
            case requests.SetMods():
                self._set_mods(request, origin)
            case _ if isinstance(request, requests.SeatRequest | requests.DoorRequest):
                self._reception.grant(request, origin, now)
            case _:
                changed = seating.change(lobby, ledger.rules, ledger.content, key, request)
                self._reception.arrange(changed, origin)

    def _chat(self, request: requests.Chat, origin: Origin) -> None:
        lobby, key = self._ledger.lobby, origin[0]
        text, who = tidy(request.text), lobby.person(key)
        if not (who and 0 < len(text) <= limits.MAX_CHAT_CHARACTERS):
            raise Denial("bad_chat")
        colour = who.colour if lobby.seats_of(key) else None
        if colour is None and lobby.stage == "playing" and not self._ledger.rules.hears_spectators:
            raise Denial("only_watching")
        phrase = tidy(request.phrase)[: limits.MAX_NAME_CHARACTERS]
        self._reception.say(Said(key, who.name, colour, text, phrase), origin)

    def _vet(self, request: requests.TableRequest) -> None:
        """Refuse a rude name or title. Chat is masked by whoever reads it."""
        match request:
            case requests.Rename(name) | requests.AddPlayer(name) if self._words.objects_to(name):
                raise Denial("rude_name")
            case requests.Configure(title=str(title)) if self._words.objects_to(title):
                raise Denial("rude_title")

    def _bring(self, request: requests.Bring, origin: Origin) -> None:
        ledger = self._ledger
        lobby, number = kits.brought(self._ledger.lobby, origin[0], request)
        kit = kits.read(ledger.rules, request.kit)
        lobby = kits.labelled(lobby, ledger.rules, ledger.content, {**ledger.kits, number: kit})
        ledger.write(records.Brought(lobby, number, wire.raw(kit)), origin)

    def _set_mods(self, request: requests.SetMods, origin: Origin) -> None:
        lobby, rules = self._ledger.lobby, self._ledger.rules
        seating.require_host(lobby, origin[0])
        seating.require_lobby(lobby)
        try:
            content = wire.retype(request.content, rules.content_type)
        except wire.Nonsense as error:
            raise Denial("bad_setting", str(error)) from None
        settings = replace(lobby.settings, mods=request.mods, changes=request.changes)
        lobby = seating.unready(seating.with_settings(lobby, rules, content, settings))
        lobby = kits.labelled(sets.with_content(lobby, content), rules, content, self._ledger.kits)
        self._ledger.write(records.ModsChosen(lobby, wire.raw(content)), origin)
