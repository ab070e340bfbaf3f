"""What the window and the terminal both say about accounts."""

from game.i18n import _
from game.online.accounts.flows import Unoffered
from game.store.sign_ins import SignInFile
from net.server.accounts.issuer import Declined, NotOnTheWeb
from net.server.accounts.messages import Account, Policy


def trouble_words(error: Exception) -> str:
    match error:
        case Declined(code="access_denied"):
            return _("The sign-in was declined.")
        case Declined(code="expired_token"):
            return _("The sign-in took too long. Try again.")
        case Unoffered():
            return _("The sign-in site does not offer that way. Try the other.")
        case NotOnTheWeb():
            return _("Parlour will not open this sign-in address ({cause}).", cause=error)
    return _("The sign-in site cannot be used ({cause}).", cause=error)


def policy_words(policy: Policy) -> str:
    if not policy.guests_play:
        return _("On this server, you must sign in to play.")
    if not policy.guests_are_ranked:
        return _("Guests may play here, but ranked games need an account.")
    return _("Signing in is optional: guests may play here too.")


def account_words(account: Account) -> str:
    return _("Signed in as {name}", name=account.name) if account.name else _("Signed in")


def warning_words(policy: Policy, file: SignInFile) -> str:
    """A server that borrows another's client id could pass on the tokens that it is shown."""
    client = policy.issuer, policy.client_id
    if any((saved.issuer, saved.client_id) == client for saved in file.others()):
        return _("Another of your servers uses this sign-in. Go on only if you trust this one too.")
    return ""
