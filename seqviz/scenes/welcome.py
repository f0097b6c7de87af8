"""The scene on the home page: Viterbi on a small example, with no tables to read."""

from dataclasses import replace

from seqviz.data.samples import hmm_preset
from seqviz.figures.lattice import Size
from seqviz.lessons import Text
from seqviz.scenes.chain.fill import viterbi_scene
from seqviz.scenes.chain.sources import ChainChoice
from seqviz.scenes.scene import Scene


def welcome_scene(text: Text) -> Scene:
    draft = hmm_preset("fever", text.language).draft
    draft = replace(draft, observations=" ".join(draft.symbols[v] for v in (0, 1, 2, 2, 0)))
    scene = viterbi_scene(ChainChoice(draft).chain(text), Size(width=600, height=300))
    lattice = scene.panels["lattice"]._replace(title=text("home.lattice"))
    return replace(scene, panels={"lattice": lattice}, grid='"lattice note" 1fr / 3.1fr 2fr')
