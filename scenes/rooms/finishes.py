"""Colour, material and size words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scenes.rooms.parts import Floats


class Finish(NamedTuple):
    colour: str
    roughness: float = 0.8
    metallic: float = 0
    opacity: float = 1
    glow: float = 0

    @property
    def rgb(self) -> Floats:
        return np.array([channel / 255 for channel in bytes.fromhex(self.colour[1:])])

    def shaded(self, amount: float) -> Finish:
        """Mixed with white or, for a negative amount, with black."""
        mixed = self.rgb + ((amount > 0) - self.rgb) * abs(amount)
        return self._replace(colour="#" + bytes(round(255 * channel) for channel in mixed).hex())


def _by_word(table: dict[str, Finish]) -> dict[str, Finish]:
    return {word: finish for words, finish in table.items() for word in words.split()}


COLOURS = _by_word(
    {
        words: Finish(colour)
        for words, colour in {
            "red scarlet": "#c8352e",
            "crimson burgundy maroon": "#7f2433",
            "orange": "#ea8429",
            "yellow": "#f0c93a",
            "mustard": "#cfa12f",
            "green emerald": "#3d9150",
            "lime": "#94c93d",
            "olive": "#76793c",
            "mint": "#a5d9bf",
            "teal": "#2a8585",
            "turquoise cyan aqua": "#43bfc4",
            "blue": "#3567bd",
            "navy indigo": "#27386b",
            "purple violet": "#7a4ba5",
            "lavender lilac": "#b7a3d9",
            "pink": "#ee9bb7",
            "magenta": "#c93a8c",
            "coral peach salmon": "#f09a7e",
            "brown": "#7a5134",
            "tan khaki": "#c7a479",
            "beige": "#dccbad",
            "cream ivory": "#f3ead3",
            "white": "#f3f2ee",
            "gray grey": "#8b8e94",
            "charcoal": "#43464c",
            "black": "#26272b",
        }.items()
    }
)
# Frames are made of these.
HARD_MATERIALS = _by_word(
    {
        "wood wooden timber teak": Finish("#a9743f", 0.6),
        "oak pine maple birch bamboo": Finish("#cfa56c", 0.6),
        "walnut": Finish("#74503a", 0.6),
        "mahogany cherry": Finish("#74362a", 0.5),
        "metal metallic steel stainless silver chrome aluminum aluminium": Finish("#b9bfc6", 0.35, 0.6),
        "iron": Finish("#4a4d52", 0.5, 0.6),
        "brass gold golden": Finish("#d0a544", 0.35, 0.6),
        "copper bronze": Finish("#b5703f", 0.35, 0.6),
        "marble": Finish("#e9e7e3", 0.25),
        "stone concrete granite": Finish("#9d9b96"),
        "brick": Finish("#a85a44"),
        "ceramic porcelain china tile tiled": Finish("#eef0ee", 0.25),
        "terracotta clay": Finish("#c1704a"),
    }
)
MATERIALS = HARD_MATERIALS | _by_word(
    {
        "glass crystal transparent clear": Finish("#b4d8e0", 0.1, opacity=0.55),
        "leather": Finish("#83492c", 0.45),
        "plastic": Finish("#e4e6e8", 0.35),
        "wicker rattan woven straw": Finish("#c9a265"),
        "cardboard": Finish("#c29a68"),
        "linen cotton wool woolen fabric upholstered": Finish("#efe9dc", 1),
        "velvet": Finish("#6b2d4f", 1),
        "paper": Finish("#f8f6ef"),
    }
)
# Paints of the models' fixed parts, which no word selects.
_DETAILS = {
    "ink": Finish("#2e3136", 0.5),
    "leaf": Finish("#4f8f4a"),
    "screen": Finish("#20262e", 0.15),
    "display": Finish("#3c6494", 0.15, glow=0.45),
    "sky": Finish("#9cc4e4", glow=0.45),
    "light": Finish("#fff0c2", glow=1),
    "flame": Finish("#ffa531", glow=1),
}
_NAMED = COLOURS | MATERIALS | _DETAILS
SHADES = {"light": 0.4, "pale": 0.5, "pastel": 0.5, "bright": 0.08, "dark": -0.4, "deep": -0.3}
SIZES = {
    word: scale
    for words, scale in {
        "tiny miniature mini": (0.6, 0.6, 0.6),
        "small little compact": (0.78, 0.78, 0.78),
        "big large king queen": (1.25, 1.25, 1.25),
        "huge giant enormous massive oversized": (1.5, 1.5, 1.5),
        "tall high": (1, 1.25, 1),
        "low short": (1, 0.75, 1),
        "long wide": (1.35, 1, 1),
        "narrow slim thin": (0.72, 1, 1),
        "thick": (1, 1.4, 1),
    }.items()
    for word in words.split()
}


def finish_named(paint: str) -> Finish:
    return Finish(paint) if paint.startswith("#") else _NAMED[paint]


@dataclass
class Look:
    """What some words say about a thing's appearance."""

    colours: list[Finish] = field(default_factory=list)
    materials: list[str] = field(default_factory=list)
    shade: float = 0  # "Dark", with no colour after it.
    scale: Floats = field(default_factory=lambda: np.ones(3))
    others: list[str] = field(default_factory=list)

    def paints(
        self, usual: Finish, usual_trim: str | None = None, framed: bool = False
    ) -> tuple[Finish, Finish]:
        """The main finish and the trim. A second colour, or a frame's material, goes to the trim."""
        main, trim = usual, finish_named(usual_trim) if usual_trim else None
        for order, word in enumerate(self.materials[:2]):
            if order or (framed and word in HARD_MATERIALS):
                trim = MATERIALS[word]
            else:
                main = MATERIALS[word]
        if self.colours:
            main = main._replace(colour=self.colours[0].colour)
        if len(self.colours) > 1:
            trim = self.colours[1]
        main = main.shaded(self.shade)
        return main, trim or (MATERIALS["steel"] if main.opacity < 1 else main.shaded(-0.1))


def read_look(labels: Iterable[str]) -> Look:
    look = Look()
    for word in dict.fromkeys(word for label in labels for word in label.replace("-", " ").split()):
        if word in SHADES:
            look.shade = SHADES[word]
        elif word in COLOURS:
            look.colours.append(COLOURS[word].shaded(look.shade))
            look.shade = 0
        elif word in MATERIALS:
            look.materials.append(word)
        elif word in SIZES:
            look.scale = np.clip(look.scale * SIZES[word], 0.5, 1.7)
        else:
            look.others.append(word)
    return look
