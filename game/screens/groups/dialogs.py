"""Starting, joining and leaving a playgroup, and its members and invitations."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from game.i18n import _
from game.online.connection import Refusal
from game.screens.friends.befriending import befriend, friend_of
from game.screens.friends.rows import ROW_HEIGHT, draw_person, list_height
from game.screens.home.nearby import draw_empty
from game.screens.menus import Command, Commands
from game.store.friends import Person
from game.ui import Confirm, Dialog, Prompt, Rect, Ui, widgets
from game.words.friends import invitation_words, members_words, role_words, uses_words
from net.friendship import MAX_TYPED_CHARACTERS, in_halves, read_code
from net.limits import MAX_NAME_CHARACTERS
from net.server.groups import messages
from net.server.groups.messages import RANKS, Group, Invitation, Member
from net.server.messages import Call
from net.table.lobby import tidy

if TYPE_CHECKING:
    from game.screens.groups.tab import GroupsTab

USES = (1, 5, messages.USUAL_USES, 25, messages.MAX_MEMBERS)
_ICONS = {"owner": "crown", "admin": "shield", "member": "user-round"}


def ask_to_create(tab: "GroupsTab") -> None:
    _ask_for_name(tab, _("Start a playgroup"), "", messages.CreateGroup)


def ask_to_join(tab: "GroupsTab") -> None:
    def check(text: str) -> str | None:
        is_code = read_code(text, messages.INVITATION_CHARACTERS)
        return None if is_code else _("An invitation has ten characters.")

    def call(text: str) -> messages.JoinGroup:
        return messages.JoinGroup(read_code(text, messages.INVITATION_CHARACTERS) or "")

    prompt = partial(
        Prompt,
        _("Join by invitation"),
        placeholder="7K2MD-X9Q4T",
        message=_("The playgroup’s owner or an admin can give you one."),
        submit=_("Join"),
        limit=MAX_TYPED_CHARACTERS,
        check=check,
    )
    _ask(tab, prompt, call, "")


def group_commands(tab: "GroupsTab", group: Group) -> Iterator[Command]:
    name = tab.app.words.mask(group.name)
    if group.role != "member":
        call = partial(messages.RenameGroup, group.id)
        rename = partial(_ask_for_name, tab, _("Rename"), group.name, call)
        yield Command("rename", "pencil", _("Rename"), rename)
    if group.role == "owner":
        words = _("It ends for all of its members, and its tables close.")
        title, end = _("Disband {name}?", name=name), messages.DisbandGroup(group.id)
        yield _confirmed(tab, "disband", "trash-2", _("Disband"), title, words, end)
    if group.role != "owner" or len(group.members) > 1:
        words = _("You will need an invitation to come back.")
        title, leave = _("Leave {name}?", name=name), messages.LeaveGroup(group.id)
        yield _confirmed(tab, "leave", "log-out", _("Leave"), title, words, leave)


def _ask_for_name(
    tab: "GroupsTab", title: str, value: str, call: Callable[[str], Call[Any]]
) -> None:
    prompt = partial(
        Prompt,
        title,
        message=_("Its name, which only its members see."),
        limit=MAX_NAME_CHARACTERS,
        check=lambda text: None if tidy(text) else _("Give it a name."),
    )
    _ask(tab, prompt, lambda text: call(tidy(text)), value)


def _ask(
    tab: "GroupsTab",
    prompt: Callable[..., Prompt],
    call: Callable[[str], Call[Any]],
    text: str,
    refusal: Refusal | None = None,
) -> None:
    """If the server refuses, the prompt comes back with what was typed."""

    def done(group: Group | None) -> None:
        if group:
            tab.choose(group)

    def submit(text: str) -> None:
        tab.ask(call(text), done, partial(_ask, tab, prompt, call, text))

    dialog = prompt(submit, value=text)
    dialog.problem = refusal.words if refusal else None
    tab.shell.push(dialog)


def _confirmed(
    tab: "GroupsTab", key: str, icon: str, label: str, title: str, words: str, call: Call[None]
) -> Command:
    sure = Confirm(title, words, label, partial(tab.ask, call))
    return Command(key, icon, label, partial(tab.shell.push, sure))


class _OfGroup(Dialog):
    """It follows the group, and closes when the player is no longer in it."""

    def __init__(self, tab: "GroupsTab", group_id: str) -> None:
        self._tab, self._id = tab, group_id

    def tick(self, dt: float) -> None:
        if self._tab.group(self._id) is None:
            self.close()


class Members(_OfGroup):
    def build(self, ui: Ui) -> None:
        if group := self._tab.group(self._id):
            height = 104 + list_height(len(group.members))
            title = members_words(len(group.members))
            body = self.frame(ui, title, 640, height, icon="users-round")
            draw = partial(self._row, ui, group)
            widgets.scroll_list(ui, "members", body, group.members, ROW_HEIGHT, draw)

    def _row(self, ui: Ui, group: Group, member: Member, rect: Rect) -> None:
        name, code = self._tab.app.words.mask(member.name), Person(member.key).code
        facts, buttons = [role_words(member.role), code], []
        if member.key == self._tab.connection.identity.key:
            facts[1] = _("You")
        elif commands := list(self._commands(group, member, name)):
            menu = partial(self.shell.push, Commands(name, commands))
            buttons = [Command(f"more:{code}", "ellipsis", _("More"), menu)]
        if not buttons:
            # A row that takes no focus would stop a pad from scrolling past it.
            ui.control(f"member:{code}", rect, radius=10)
        draw_person(ui, rect, name, " · ".join(facts), icon=_ICONS[member.role], buttons=buttons)

    def _commands(self, group: Group, member: Member, name: str) -> Iterator[Command]:
        tab, give = self._tab, partial(messages.SetRole, group.id, member.key)
        if not friend_of(self.shell, member.key):
            add = partial(befriend, self.shell, member.key, member.name)
            yield Command("befriend", "user-round-plus", _("Add as a friend"), add)
        if group.role == "owner":
            label, call = _("Make an admin"), give("admin")
            if member.role == "admin":
                label, call = _("Make a plain member"), give("member")
            yield Command("role", "shield", label, partial(tab.ask, call))
            title = _("Hand over to {name}?", name=name)
            words = _("They become the owner, and you stay as an admin.")
            yield _confirmed(
                tab, "hand_over", "crown", _("Make the owner"), title, words, give("owner")
            )
        if RANKS[group.role] > RANKS[member.role]:
            title, kick = _("Remove {name}?", name=name), messages.Kick(group.id, member.key)
            words = _("They are put out of its tables, and need a new invitation to come back.")
            yield _confirmed(tab, "kick", "user-round-x", _("Remove"), title, words, kick)


class Invitations(_OfGroup):
    _uses = USES.index(messages.USUAL_USES)

    def build(self, ui: Ui) -> None:
        if (group := self._tab.group(self._id)) is None:
            return
        body = self.frame(ui, _("Invitations"), 680, 520, icon="ticket")
        row, body = body.cut_top(48, gap=12)
        uses, make = row.columns(2, gap=12)
        options, choose = [*map(uses_words, USES)], partial(setattr, self, "_uses")
        widgets.chooser(ui, "uses", uses, "", options, self._uses, choose)
        call = messages.MakeInvitation(self._id, USES[self._uses])
        ask, label = partial(self._tab.ask, call, self._copy), _("New invitation")
        widgets.button(ui, "make", make, label, ask, "primary", icon="plus", default=True)
        if group.invitations:
            draw = partial(self._row, ui)
            widgets.scroll_list(ui, "invitations", body, group.invitations, ROW_HEIGHT, draw)
        else:
            advice = _("An invitation is ten characters to send or read out. It lasts for 7 days.")
            draw_empty(ui, body, "ticket", _("No open invitation"), advice)

    def _row(self, ui: Ui, invitation: Invitation, rect: Rect) -> None:
        code = invitation.code
        withdraw = partial(self._tab.ask, messages.WithdrawInvitation(self._id, code))
        buttons = [
            Command(f"copy:{code}", "copy", _("Copy code"), partial(self._copy, invitation)),
            Command(f"withdraw:{code}", "trash-2", _("Withdraw it"), withdraw),
        ]
        detail = invitation_words(invitation)
        draw_person(ui, rect, in_halves(code), detail, icon="ticket", buttons=buttons)

    def _copy(self, invitation: Invitation) -> None:
        self.shell.copy(in_halves(invitation.code))
        self.shell.toast(_("The code is copied."), "success")
