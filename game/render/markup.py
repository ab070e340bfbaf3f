"""HTML and SVG built as elements, so that text can only ever be text."""

from xml.etree.ElementTree import Element, tostring

from game.render.lines import printable


def tag(name: str, /, *parts: Element | str, **attributes: str | float) -> Element:
    """An element that holds text, then elements. `kind` is its class; `_` in a key is a hyphen."""
    element = Element(name)
    for key, value in attributes.items():
        written = value if isinstance(value, str) else f"{value:.1f}"
        element.set("class" if key == "kind" else key.replace("_", "-"), printable(written))
    element.text = printable("".join(part for part in parts if isinstance(part, str)))
    element.extend([part for part in parts if isinstance(part, Element)])
    return element


def document(title: str, css: str, body: Element, *meta: Element) -> str:
    """A whole page, in English."""
    style = Element("style")
    style.text = css
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        *meta,
        tag("meta", content="width=device-width", name="viewport"),
        tag("title", title),
        style,
    )
    markup = tostring(tag("html", head, body, lang="en"), "unicode", method="html")
    return f"<!doctype html>\n{markup}\n"
