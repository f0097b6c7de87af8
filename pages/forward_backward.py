"""Forward-backward: sums over all paths, and the marginals that they give."""

from collections.abc import Callable

from seqviz.core import chain
from seqviz.scenes.chain.fill import backward_scene, forward_scene
from seqviz.scenes.chain.filtering import filtering_scene, telling_change
from seqviz.scenes.chain.marginals import edges_scene, marginals_scene, through_scene
from seqviz.scenes.chain.underflow import underflow_scene
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.scene import Scene
from seqviz.ui import widgets
from seqviz.ui.chain_lesson import AnyModelLesson

# scene: its example, its picture, and the code at work
SCENES: dict[str, tuple[str, Callable[..., Scene], list[Callable[..., object]]]] = {
    "forward": ("boxes", forward_scene, [chain.forward, chain.sweep]),
    "backward": ("boxes", backward_scene, [chain.backward, chain.sweep]),
    "through": ("boxes", through_scene, [chain.forward, chain.backward]),
    "marginals": ("boxes", marginals_scene, [chain.node_marginals, chain.log_normalise]),
    "edges": ("boxes", edges_scene, [chain.edge_marginals]),
    "filtering": ("diary", filtering_scene, [chain.filtered, chain.node_marginals]),
    "underflow": ("casino", underflow_scene, [chain.forward_without_logs, chain.sweep]),
}
CHARTS = ("filtering", "underflow")  # they are about P(x), and draw no lattice

lesson = AnyModelLesson("forward-backward", list(SCENES), hmm_only=CHARTS)
lesson.choose(SCENES[lesson.scene][0], switches=lesson.scene not in CHARTS, model=lesson.model)


def ask_for_a_change(shown: Chain) -> tuple[int, str, int]:
    """Which observation becomes what, and which label to watch."""
    text, scope = lesson.text, lesson.example
    t = widgets.select(
        f"position.{scope}",
        text("filtering.position"),
        range(shown.length),
        lambda t: text("filtering.at", t=t + 1),
        default=(shown.length - 1) * 2 // 5 if shown.length > 3 else shown.length // 2,
        width=115,
    )
    stored = lesson.storable(shown)
    words = {name: word for word, name in stored.items()}
    name = widgets.select(
        f"replacement.{scope}",
        text("filtering.replacement"),
        list(words),
        lambda name: text("filtering.becomes", word=words[name]),
        default=stored[telling_change(shown, t)],
        width=130,
    )
    label = widgets.select(
        f"watched.{scope}",
        text("filtering.watched"),
        range(shown.size),
        lambda j: f"P({shown.name(j)})",
        default=shown.lattice.best_indices[t],
        width=110,
    )
    return t, words[name], label


_, build, code = SCENES[lesson.scene]
shown = lesson.chain() if lesson.scene == "filtering" else None
with lesson.controls:
    options = ask_for_a_change(shown) if shown and shown.possible else ()
lesson.play(build, *options, dead_end=forward_scene)
lesson.close(*code)
