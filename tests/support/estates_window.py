"""Plays Estates through the screen: a bot chooses, and real input events carry its choice out."""

from random import Random

from engine.estates import commands as cmd
from engine.estates import legal
from engine.estates.game import ESTATES
from game.ui.guard import GUARD_SECONDS


class Hands:
    """One device: `mouse`, `keyboard` or `pad`."""

    def __init__(self, driver, device):
        self.driver, self.device = driver, device

    def focus(self, key):
        if self.device == "pad":
            self.driver.reach(key)
        elif self.device == "mouse":
            self._scroll_to(key)
            self.driver.hover(key)
        else:
            self._arrow_to(key)

    def choose(self, key):
        self.focus(key)
        self.pause()
        if self.device == "mouse":
            self.driver.click(key)
        else:
            self.button("confirm")

    def button(self, action):
        keys = {
            "confirm": ("a", "ENTER"),
            "back": ("b", "ESCAPE"),
            "secondary": ("x", "X"),
            "tertiary": ("y", "Y"),
        }
        if self.device == "mouse":
            self.driver.click(f"hint:{action}")
        elif self.device == "pad":
            self.driver.pad.press(keys[action][0])
        else:
            self.driver.key(keys[action][1])

    def pause(self):
        """Long enough for a press to count as meant."""
        self.driver.advance(GUARD_SECONDS + 0.05)

    def _arrow_to(self, key):
        from tools.gallery.audit import routes

        for action in routes(self.driver.screen)[key]:
            self.driver.key(action.value)
        assert self.driver.focus == key

    def _scroll_to(self, key):
        for scroller in self.driver.screen.mount.layout.scrollers:
            for rows in [1] * 30 + [-1] * 30:
                if self.driver.has(key):
                    return
                self.driver.send(
                    "on_mouse_scroll", *self.driver.pixel(*scroller.rect.centre), 0, -rows
                )


class ScreenPlayer:
    """Makes the normal bot's moves for a board's seat, changing device with each one."""

    def __init__(self, driver, board, devices=("mouse", "keyboard", "pad")):
        self.driver, self.board, self.devices = driver, board, devices
        self.played = []
        self._chance = Random(1)
        self._answered = None

    def take_a_turn(self):
        """Make one move, if the game is waiting for this seat and the screen has caught up."""
        board, view, seat = self.board, self.board.view, self.board.seats[0]
        if not view.decision or board.busy or board.feed.behind or seat not in legal.waiting(view):
            return
        # Until one of these changes, the last move is still on its way to the host and back.
        situation = (
            view.decision,
            {tile: each for tile, each in view.estates.items() if each.owner == seat},
        )
        if self._answered == situation:
            return
        command = ESTATES.bots["normal"](view, seat, self._chance)
        if command is None or isinstance(
            command, cmd.Offer | cmd.Withdraw | cmd.Accept | cmd.Decline
        ):
            # Bots answer offers at any time, so one could change under the player's hand.
            command = legal.fallback(view, seat)
        self._answered = situation
        self._carry_out(command, seat)
        self.played.append(command)

    def _carry_out(self, command, seat):
        hands = Hands(self.driver, self.devices[len(self.played) % len(self.devices)])
        match command:
            case cmd.Move(value):
                hands.choose(f"card:{value}")
            case cmd.EndTurn():
                hands.choose("end_turn")
            case cmd.Bid(0):
                hands.choose(
                    "auction:pass" if self.driver.enabled("auction:pass") else "auction:bid"
                )
            case cmd.Bid(amount):
                self._enter(hands, "auction:amount", amount, "auction:bid")
            case cmd.Vote(accept):
                hands.choose("vote:yes" if accept else "vote:no")
            case cmd.UseJailCard():
                hands.choose("jail:card")
            case cmd.Bribe(amount):
                hands.choose("jail:bribe")
                self._enter(hands, "jail:amount", amount, "jail:commit")
            case cmd.Route():
                hands.choose("jail:route")
                hands.choose("jail:commit")
            case cmd.TakeOver():
                hands.choose("takeover")
                hands.choose("yes")
            case cmd.TileCommand(tile):
                self._manage(command, tile)

    def _enter(self, hands, stepper, amount, button):
        hands.focus(stepper)
        if "keyboard" in self.devices:
            self.driver.advance(2)  # After a pause, digits start a new number.
            self.driver.type(str(amount))
        else:
            self.driver.pad.press("right")  # A pad alone offers one step above the least.
        hands.choose(button)

    def _manage(self, command, tile):
        hands = Hands(self.driver, "pad")
        verb = {cmd.Build: "build", cmd.Sell: "sell", cmd.Boost: "boost"}.get(type(command), "loan")
        hands.button("secondary")
        dialog = self.driver.screen
        hands.choose(f"{verb}:{tile}")
        if self.driver.screen is dialog:
            hands.button("back")
