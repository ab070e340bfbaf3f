"""A playgroup by pad: started, filled by invitation, played in and handed over."""

from game.screens.groups.tab import GroupsTab
from net.friendship import in_halves
from net.server.groups.messages import CreateGroup, JoinGroup, ListGroups, MakeInvitation
from net.server.tables.messages import OpenTable
from net.table.lobby import Settings
from tools.gallery.common.front import GAME
from tools.gallery.driver import Driver
from tools.gallery.online.community import Community
from tools.gallery.online.friends import code_of


def leg(driver: Driver) -> None:
    with Community() as club:
        app = club.open_app(driver)
        tab = app.online.slices(GroupsTab)[0]
        ana, kofi, yuki = (club.player(name) for name in ("Ana", "Kofi", "Yuki"))
        app.show_online("groups")
        driver.wait(lambda: tab.groups is not None)
        driver.shot("online-groups-none")

        theirs = yuki.call(CreateGroup("Commander pod"))
        driver.choose("join")
        driver.type(in_halves(yuki.call(MakeInvitation(theirs.id)).code))
        driver.key("ENTER")
        driver.wait(lambda: driver.sees("Commander pod"))
        driver.choose("create")
        driver.spell("dice")
        driver.choose("done")
        driver.wait(lambda: driver.has("invitations"))
        driver.choose("invitations")
        driver.choose("make")
        driver.wait(lambda: tab.groups and tab.groups[-1].invitations)
        driver.shot("online-group-invitations")
        driver.pad.press("b")

        group, _again = (player.call(JoinGroup(driver.shell.paste())) for player in (ana, kofi))
        club.sit(ana, ana.call(OpenTable(GAME, Settings(title="Rent night"), group=group.id)))
        driver.wait(lambda: driver.sees("Rent night") and driver.sees("Owner · 3 members"))
        driver.shot("online-groups")
        driver.choose("members")
        driver.shot("online-group-members")
        driver.choose(f"more:{code_of(kofi)}")
        driver.shot("online-group-member")
        driver.choose("kick")
        driver.choose("yes")
        driver.wait(lambda: driver.sees("2 members") and not driver.sees("Kofi"))
        assert kofi.call(ListGroups()) == ()
        driver.choose(f"more:{code_of(ana)}")
        driver.choose("hand_over")
        driver.choose("yes")
        driver.wait(lambda: tab.groups and tab.groups[-1].role == "admin")
        driver.pad.press("b")
        driver.choose("more")
        driver.choose("leave")
        driver.choose("yes")
        driver.wait(lambda: not tab.group(group.id))
