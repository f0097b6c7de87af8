"""One palette. Figures use the light colours, and the player swaps in the dark ones."""

from typing import NamedTuple


class Colour(NamedTuple):
    light: str
    dark: str


NAMED = {
    "ink": Colour("#1c2430", "#e9edf2"),
    "muted": Colour("#5d6878", "#9ca7b6"),
    "faint": Colour("#d3d9e2", "#39424f"),
    "wash": Colour("#f2f4f8", "#1a202a"),
    "paper": Colour("#ffffff", "#0f141b"),
    "accent": Colour("#b97800", "#ffc53d"),
    "glow": Colour("#ffe999", "#5c4708"),
}

# Okabe and Ito's colour-blind-safe hues first, then Paul Tol's.
LABELS = [
    Colour("#0072b2", "#4aa8e8"),
    Colour("#d55e00", "#f5873a"),
    Colour("#009e73", "#2fc79c"),
    Colour("#cc79a7", "#e394c0"),
    Colour("#56b4e9", "#94d6fa"),
    Colour("#999933", "#c2c25a"),
    Colour("#882255", "#d1598f"),
    Colour("#44aa99", "#7fd6c7"),
    Colour("#332288", "#8f7fea"),
    Colour("#aa4499", "#cf73c0"),
]

INK, MUTED, FAINT, WASH, PAPER = (
    NAMED[name].light for name in ("ink", "muted", "faint", "wash", "paper")
)
FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'


def label_colour(tone: int) -> str:
    return LABELS[tone % len(LABELS)].light
