"""The host's port at the router, in words."""

from game.i18n import N_, _
from net.table.news import Forwarding, PortFault

STATES = {
    "off": N_("Friends in other homes can then join by the invite, with no server."),
    "asking": N_("Asking the router…"),
    "open": N_(
        "Open at {address}, which is now in the invite. A password keeps out strangers who find it."
    ),
    "lost": N_("The router has stopped renewing the port. Parlour keeps asking."),
}
FAULTS: dict[PortFault, str] = {
    "offline": N_("This table is not on the network, so it has no port to open."),
    "not_allowed": N_("PARLOUR_INTERFACES names no address that leads to a router."),
    "no_router": N_(
        "No router answered. Turn on UPnP or NAT-PMP in its settings, or use a server."
    ),
    "refused": N_("The router refused. Allow this device in its UPnP settings, or use a server."),
    "taken": N_(
        "The port is taken at the router, which gave no other. Try later, or use a server."
    ),
    "only_for_ever": N_("This router only opens ports for ever, so none was opened. Use a server."),
    "double_nat": N_(
        "The router’s outside address is private: it is behind another (double NAT). Use a server."
    ),
    "no_address": N_(
        "The router has no public address: it is offline, or behind another (double NAT)."
    ),
    "nonsense": N_("The router’s answer made no sense, so no port was opened. Use a server."),
}


def forwarding_words(forwarding: Forwarding) -> str:
    if forwarding.fault and forwarding.state == "failed":
        return _(FAULTS[forwarding.fault])
    return _(STATES[forwarding.state], address=forwarding.address)
