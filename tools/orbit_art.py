"""Draws the pictures and sounds of the Far Orbit mod: `python -m tools.orbit_art`."""

import wave
from collections.abc import Callable
from random import Random

import numpy as np

from game.stage.art import rasterise
from game.store.mods.library import SHIPPED

FOLDER = SHIPPED / "far-orbit" / "art"
SIDE = 192
SKY = (1400, 900)
RATE = 22_050

SHADE = (
    '<radialGradient id="shade" cx=".33" cy=".28" r=".85">'
    '<stop stop-color="#FFF" stop-opacity=".35"/><stop offset=".4" stop-color="#FFF" '
    'stop-opacity="0"/><stop offset=".55" stop-color="#150C3A" stop-opacity="0"/>'
    '<stop offset="1" stop-color="#150C3A" stop-opacity=".7"/></radialGradient>'
)

Surface = Callable[[Random, str], str]


def disc(x: float, y: float, radius: float, fill: str, opacity: float = 1) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" opacity="{opacity}"/>'


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def stroke(path: str, colour: str, width: float) -> str:
    style = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}" {style}/>'


def _spots(random: Random) -> list[tuple[float, float]]:
    grid = ((28, 30), (58, 20), (78, 46), (48, 52), (22, 64), (56, 80))
    return [(x + random.uniform(-6, 6), y + random.uniform(-6, 6)) for x, y in grid]


def craters(random: Random, ink: str) -> str:
    pits = [(x, y, random.uniform(4, 10)) for x, y in _spots(random)]
    return "".join(disc(x + 1, y + 1.4, r, "#FFF", 0.4) + disc(x, y, r, ink) for x, y, r in pits)


def bands(random: Random, ink: str) -> str:
    waves = (f"M-5 {y}q28 {random.uniform(2, 10)} 55 0t55 -14" for y in range(22, 100, 15))
    return "".join(stroke(path, ink, random.uniform(3, 9)) for path in waves)


def lands(random: Random, ink: str) -> str:
    coasts = (f"M{x - 9} {y}h{random.uniform(8, 20)}m-6 7h-9" for x, y in _spots(random)[::2])
    clouds = (f"M{x - 8} {y}h{random.uniform(8, 18)}" for x, y in _spots(random)[1::2])
    return stroke("".join(coasts), ink, 14) + stroke("".join(clouds), "#FFFFFFD8", 4.5)


def cracks(random: Random, ink: str) -> str:
    def step() -> str:
        return f"l{random.uniform(5, 13)} {random.uniform(-11, 11)}"

    paths = "".join(f"M{x - 14} {y}{step()}{step()}{step()}" for x, y in _spots(random))
    return stroke(paths, ink + "55", 7) + stroke(paths, ink, 2.6)


def world(name: str, ground: str, ink: str, surface: Surface, ring: str = "") -> str:
    globe = (
        f'<clipPath id="{name}">{disc(50, 50, 45, ground)}</clipPath>{disc(50, 50, 45, ground)}'
        f'<g clip-path="url(#{name})">{surface(Random(name), ink)}</g>'
        + disc(50, 50, 45, "url(#shade)")
    )
    if not ring:
        return globe
    far, near = (stroke(f"M3 50A47 14 0 0 {side} 97 50", ring, 6) for side in (1, 0))
    small = f'<g transform="translate(13 13) scale(.74)">{globe}</g>'
    return f'<g transform="rotate(-24 50 50)">{far}{small}{near}</g>'


WORLDS: dict[str, tuple[str, str, Surface, str]] = {
    "pebble": ("#BFB0A3", "#8E7D72", craters, ""),
    "old_rust": ("#D08355", "#9E5535", craters, ""),
    "hoarfrost": ("#6FC6E6", "#FFFFFF", cracks, ""),
    "snowdrop": ("#A9E0F2", "#F4FDFF", bands, "#4FA6D1"),
    "amethyst": ("#9A62DE", "#E2C4FF", cracks, ""),
    "orchid": ("#E878C8", "#FBB9E6", bands, "#8C5BD6"),
    "cinder": ("#54303A", "#FF8A3D", cracks, ""),
    "furnace": ("#EE5230", "#FFB547", bands, ""),
    "honeycomb": ("#F4BE3E", "#D68F1E", craters, ""),
    "halo": ("#F5D36B", "#E0A040", bands, "#B9773A"),
    "big_amber": ("#E6973A", "#FBDD9A", bands, ""),
    "jade": ("#4FBF8F", "#B5EFC8", bands, "#2E8C86"),
    "canopy": ("#23905E", "#7FD672", lands, ""),
    "lagoon": ("#27B5CE", "#F6E2A4", lands, ""),
    "new_haven": ("#3B78E7", "#62CB7C", lands, ""),
}


def turned(degrees: int, *parts: str) -> str:
    return f'<g transform="rotate({degrees} 50 50)">{"".join(parts)}</g>'


CRAFT = {
    "rocket": turned(
        40,
        shape("M40 72Q40 92 50 106Q60 92 60 72z", "#FF8A3D"),
        shape("M45 72Q45 86 50 94Q55 86 55 72z", "#FFE38A"),
        shape("M38 46Q20 58 22 80L39 69zM62 46Q80 58 78 80L61 69z", "#EE5A55"),
        shape("M50 -2Q76 26 62 73H38Q24 26 50 -2z", "#F4F2FF"),
        shape("M50 -2Q76 26 62 73H53Q64 30 50 -2z", "#C9C4E6"),
        shape("M50 -2Q59 8 62.5 19H37.5Q41 8 50 -2z", "#EE5A55"),
        disc(50, 37, 9, "#4A4380") + disc(50, 37, 6.5, "#7FD8F2"),
    ),
    "relay": turned(
        -28,
        stroke("M10 56H90M50 50V20", "#6A7394", 3),
        shape("M4 43h29v26H4zM67 43h29v26H67z", "#3B68D6"),
        stroke("M14 44v24M23 44v24M5 56h27M77 44v24M86 44v24M68 56h27", "#A9C8FF", 1.2),
        shape("M39 42h22v32H39z", "#E8B341") + shape("M53 42h8v32h-8z", "#C48C26"),
        shape("M32 26a18 15 0 0 0 36 0z", "#9AA5C4") + disc(50, 17, 4, "#EE5A55"),
    ),
    "comet": turned(
        45,
        shape("M32 76Q30 40 37 12L43 30L50 -10L57 30L63 12Q70 40 68 76z", "#6C8CF5"),
        shape("M38 76Q38 50 50 18Q62 50 62 76z", "#A9E8FF"),
        disc(50, 76, 18, "#A9E8FF") + disc(50, 76, 13, "#FFFFFF"),
    )
    + disc(22, 24, 2.5, "#FFE38A")
    + disc(80, 74, 3, "#FFE38A"),
    "moon_jail": world("moon", "#C9C6DC", "#9A96B8", craters)
    + stroke("M28 14V86M43 7V93M58 7V93M73 14V86M10 34H90M10 66H90", "#3C3568", 3.5),
}


def sky() -> str:
    random, (width, height) = Random("sky"), SKY
    clouds = ((250, 700, 620, "#6A2C91"), (1150, 260, 560, "#1F4FA3"), (800, 900, 520, "#A03A7C"))
    parts = [shape(f"M0 0H{width}V{height}H0z", "#100C28")]
    for x, y, radius, colour in clouds:
        parts.append(
            f'<radialGradient id="c{x}"><stop stop-color="{colour}" stop-opacity=".6"/>'
            f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>'
            + disc(x, y, radius, f"url(#c{x})")
        )
    for _star in range(420):
        across, down = random.uniform(0, width), random.uniform(0, height)
        # The top is faint, as the turn and the clocks are written there.
        radius_of_star = random.uniform(0.6, 1.9)
        parts.append(disc(across, down, radius_of_star, "#FFF", random.random() * down / height))
    for name, x, y, scale in (("orchid", 190, 215, 1.2), ("hoarfrost", 1130, 330, 0.6)):
        place = f'transform="translate({x} {y}) scale({scale})" opacity=".7"'
        parts.append(f"<g {place}>{world(name, *WORLDS[name])}</g>")
    return "".join(parts)


def document(body: str, width: int = 100, height: int = 100) -> str:
    box = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
    return f"<svg {box}>{SHADE}{body}</svg>"


def chime(name: str, seconds: float, *notes: tuple[float, float]) -> None:
    """Bell-like notes, each a start and a pitch."""
    now = np.arange(round(seconds * RATE)) / RATE
    mix = np.zeros_like(now)
    for start, pitch in notes:
        age = np.maximum(now - start, 0)
        phase = 2 * np.pi * pitch * age
        swell = np.minimum(age / 0.004, 1) * np.exp(-age * 9)
        mix += swell * np.sin(phase + 1.2 * np.exp(-age * 14) * np.sin(2 * phase))
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((mix / np.abs(mix).max() * 26_000).astype("<i2").tobytes())


def main() -> None:
    for name, body in (CRAFT | {name: world(name, *it) for name, it in WORLDS.items()}).items():
        rasterise(document(body), SIDE, SIDE).save(FOLDER / f"{name}.png", optimize=True)
    rasterise(document(sky(), *SKY), *SKY).convert("RGB").save(FOLDER / "sky.jpg", quality=90)
    chime("docking", 0.7, (0, 147), (0.09, 220), (0.18, 587))
    chime("beacon", 0.8, (0, 784), (0.11, 1175), (0.22, 1568))


if __name__ == "__main__":
    main()
