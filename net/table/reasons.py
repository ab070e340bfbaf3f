"""Why a table refuses a request or a link ends: each code with its English sentence."""

from collections.abc import Mapping

from engine.rules import Refusal

REFUSALS: Mapping[str, str] = {
    "host_only": "Only the host can do that.",
    "not_your_seat": "That is not your seat.",
    "fixed_seats": "The server has chosen this table's players.",
    "no_such_seat": "There is no such seat.",
    "seat_taken": "That seat is taken.",
    "no_free_seat": "There is no free seat.",
    "no_gallery": "This table has no room for a spectator.",
    "no_such_bot": "There is no such bot.",
    "no_such_person": "There is no such person here.",
    "no_such_team": "There is no such team.",
    "not_seated": "That takes a seat.",
    "no_swap": "Nobody is asking to swap.",
    "swap_silenced": "They have just refused a swap. Ask again in half a minute.",
    "player_away": "That player is away.",
    "not_away": "That player is not away.",
    "not_yourself": "You cannot expel yourself.",
    "one_team": "Everyone is on the same team.",
    "colour_taken": "Another player has that colour.",
    "bad_name": "A name has 1 to 32 characters.",
    "rude_name": "The word filter does not allow that name.",
    "rude_title": "The word filter does not allow that name for a table.",
    "bad_chat": "A message has 1 to 500 characters.",
    "only_watching": "Spectators only read.",
    "bad_password": "A password has at most 128 bytes.",
    "bad_setting": "The game cannot be played with that setting.",
    "too_few_seats": "More people are seated than that.",
    "too_few_players": "The game needs more players.",
    "not_ready": "Not everyone is ready.",
    "kit_coming": "A player's deck has not arrived yet.",
    "no_kits": "This game is played without a deck of your own.",
    "already_started": "The game has already started.",
    "not_playing": "No game is being played.",
    "not_finished": "The game is not over yet.",
    "too_late": "That came too late: the game has moved on.",
    "not_paused": "Only a host that is waiting for others can go on alone.",
    "no_heir": "There is no other player to host the table.",
    "malformed": "The table cannot read that.",
    "too_large": "That is too large to send.",
    "large_content": "Those mods hold too much text for a table. Leave one out.",
    "large_files": "Those are too many pictures and sounds for a table.",
    "no_bundles": "This table has no mod to keep.",
    "unknown": "The table refused that.",
}

CLOSINGS: Mapping[str, str] = {
    "left": "You left the table.",
    "host_left": "The host closed the table.",
    "kept": "The host has kept the game for another evening.",
    "not_host": "That device no longer hosts the table. Try the table's code.",
    "damaged": "The saved game is too damaged to go on with.",
    "full": "That table is full.",
    "started": "That game has already started.",
    "no_spectators": "That table does not take spectators.",
    "password_needed": "That table needs a password.",
    "wrong_password": "That is the wrong password.",
    "expelled": "The host expelled you from that table.",
    "declined": "The host did not let you in.",
    "unanswered": "The host did not answer, so you were not let in.",
    "crowded": "Too many people are waiting at that table. Try again in a minute.",
    "rude_name": "That table's word filter does not allow your name. Choose another.",
    "other_version": "That table runs Parlour {theirs}, and you have {ours}.",
    "other_game": "That table plays a game that this Parlour does not have.",
    "other_table": "That table is gone, and another is in its place.",
    "no_such_table": "That server has no such table, or none that is open to you.",
    "table_closed": "The server has closed that table.",
    "called_off": "Nobody else came, so the game is called off. No rating has changed.",
    "a_server": "That is a server. Add it under Online, or give a table's code with --server.",
    "not_found": "No table on this network has that code. Try its invite or its address.",
    "no_answer": "The table did not answer. A firewall on the host may be blocking its UDP port.",
    "needs_server": "That table is reached through the server {theirs}. Add that server first.",
    "server_silent": "The server through which that table is reached did not answer.",
    "not_registered": "The server does not know that table. Its host may have left.",
    "no_way": "The table cannot be reached from here, directly or through the server.",
    "wrong_key": "Another device answered in the table's place.",
    "offline": "There is no network.",
    "lost": "The connection to the table was lost.",
    "replaced": "You joined this table again from somewhere else.",
    "flooding": "The table dropped this device for sending too much.",
    "too_large": "A message was too large, so the connection was closed.",
    "too_slow": "The connection was too slow to keep up with the table.",
    "nonsense": "The table could not read what this device sent.",
    "bad_host": "The host sent something that makes no sense, so you left the table.",
    "banned": "That server's operator has banned you.",
    "too_many_links": "That server has too many connections from you, or from your network.",
    "crashed": "The table stopped because of a fault in Parlour.",
}


class Denial(Refusal):
    """The table's own refusal: a code of `REFUSALS`, or of `CLOSINGS` for a newcomer."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code)
        self.detail = detail

    def sentence(self) -> str:
        return f"{REFUSALS[self.code]} {self.detail}".strip()
