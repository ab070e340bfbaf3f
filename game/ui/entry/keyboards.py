"""The pages of the on-screen keyboard."""

from typing import NamedTuple


class KeyPage(NamedTuple):
    name: str
    rows: tuple[str, str, str, str]


PAGES = (
    KeyPage("abc", ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:'")),
    KeyPage("áéñ", ("áàâäãåæçœñ", "éèêëíìîïÿý", "óòôöõøúùûü", "ßłšžčćğş¿¡")),
    KeyPage("#+?", ("1234567890", "!?@#$%&*()", '_+=/\\,;"[]', "~<>{}|^`«»")),
    KeyPage("αβγ", ("άέήίόύώϊϋ-", "ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ.;")),
    KeyPage("абв", ("ёъіїєґўјљњћђџ", "йцукенгшщзх", "фывапролджэ", "ячсмитьбю.-")),
)


def capital(letter: str) -> str:
    """A letter whose capital is two letters, such as ß, stays as it is."""
    return letter.upper() if len(letter.upper()) == 1 else letter
