"""The default scenes that take training, built as the server starts so that no visitor waits."""

from collections.abc import Callable, Hashable, Iterator

from seqviz.data.features import TEMPLATES
from seqviz.data.samples import ENGLISH_POS
from seqviz.lessons import LANGUAGES, Text
from seqviz.scenes.baum_welch import examples
from seqviz.scenes.crf.penalty import penalty_scene
from seqviz.scenes.em import irises
from seqviz.scenes.em.few_labels import few_labels_scene
from seqviz.scenes.em.views import digits_scene
from seqviz.scenes.memm.rib_rob import experiment_scene
from seqviz.scenes.memm.templates import held_out_scores, templates_scene
from seqviz.scenes.scene import Scene
from seqviz.scenes.trained import linear_tagger
from seqviz.ui.scene_cache import encoded
from seqviz.ui.workbench.comparing import prepare_sample


def slow_scenes() -> Iterator[tuple[str, Callable[..., Scene], tuple[Hashable, ...]]]:
    """Each with the inputs that its page starts from. A test keeps the two alike."""
    yield "em/digits", digits_scene, (2,)
    yield "em/starts", irises.starts_scene, (13,)
    yield "em/hard", irises.hard_scene, (0,)
    yield "em/labels", few_labels_scene, (1, 2)
    yield "baum-welch/casino", examples.casino_scene, (13,)
    yield "baum-welch/letters", examples.letters_scene, (ENGLISH_POS, 6)
    yield "baum-welch/restarts", examples.restarts_scene, (1,)
    yield "memm/features", templates_scene, (held_out_scores(ENGLISH_POS, (*TEMPLATES,)),)
    yield "memm/experiment", experiment_scene, (0.5, 0)
    yield "crf/penalty", penalty_scene, (0.1,)


def warm() -> None:
    for model in "memm", "crf":
        linear_tagger(ENGLISH_POS, model, (*TEMPLATES,))
    prepare_sample()
    for _, build, inputs in slow_scenes():
        for language in LANGUAGES:
            encoded(build, inputs, Text(language))
