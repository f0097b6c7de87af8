"""The workbench: your own data, five models compared, and why a word got its label."""

from collections.abc import Callable

from seqviz.core import chain
from seqviz.data import formats, scores, spans
from seqviz.scenes.workbench.bench import Bench, numbers_in
from seqviz.scenes.workbench.mistakes import confusion_scene, disputes_scene
from seqviz.scenes.workbench.scores import curve_scene, scores_scene
from seqviz.scenes.workbench.strongest import strongest_scene
from seqviz.taggers import comparison
from seqviz.taggers.base import Tagger
from seqviz.ui import own, state, widgets
from seqviz.ui.lesson import Lesson
from seqviz.ui.workbench import asking, comparing
from seqviz.ui.workbench.downloads import downloads
from seqviz.ui.workbench.reading import show_data

# scene: the code at work
SCENES: dict[str, list[Callable[..., object]]] = {
    "data": [formats.corpus_format, spans.rules_for],
    "compare": [comparison.split, comparison.compare, scores.score],
    "confusion": [scores.score, spans.spans],
    "disagree": [Tagger.tag],
    "curve": [comparison.learning_curve],
    "strongest": [strongest_scene],
    "why": [Tagger.explain, chain.through, chain.constrain],
}

lesson = Lesson("workbench", list(SCENES))
lesson.private, text = True, lesson.text


def show_results(bench: Bench) -> None:
    def pick(mark: str) -> None:
        if mark.startswith("pair:"):
            state.put("bench.pair", tuple(numbers_in(mark)))
        else:
            asking.ask_about(bench.held_out, bench.corpus.task, mark)

    match lesson.scene:
        case "compare":
            lesson.show(scores_scene, bench)
        case "confusion":
            model = asking.choose_model(lesson, list(bench.taggers))
            lesson.show(
                confusion_scene, bench, model, state.get("bench.pair", (-1, -1)), on_pick=pick
            )
        case "disagree":
            lesson.show(disputes_scene, bench, on_pick=pick)
        case "curve":
            if (smaller := comparing.curve(lesson, bench)) is not None:
                lesson.show(curve_scene, bench, smaller)


def show_models(taggers: dict[str, Tagger], bench: Bench | None) -> None:
    if lesson.scene == "why":
        asking.show_why(
            lesson, taggers, bench.held_out if bench else [], bench.telling if bench else 0
        )
        return
    tagger = taggers[asking.choose_model(lesson, list(taggers))]
    usual = bench.corpus.counts.most_common() if bench else []
    default = next((y for y, _ in usual if y in tagger.labels and y != "O"), tagger.labels[0])
    label = widgets.select(
        "bench.label", text("bench.choose.label"), tagger.labels, str, default, 170
    )
    lesson.show(strongest_scene, tagger, label)


def from_file() -> dict[str, Tagger]:
    """The model that was uploaded, while the reader wants that one."""
    loaded: tuple[Tagger, str] | None = state.get("own.model", None)
    if not loaded or lesson.scene not in ("why", "strongest"):
        return {}
    names = {False: text("bench.trained_here"), True: text("data.own", name=loaded[1])}
    wanted = widgets.select(
        "own.from_file", names[False], [True, False], names.__getitem__, True, 170
    )
    if not wanted:
        return {}
    own.use(loaded[0])
    return {loaded[0].model: loaded[0]}


with lesson.controls:
    if lesson.scene == "data":
        show_data(lesson)
    elif uploaded := from_file():
        show_models(uploaded, None)
        downloads(uploaded, [], text)
    else:
        if lesson.scene in ("compare", "disagree", "curve"):
            comparing.settings_controls(lesson)
        if found := comparing.bench(lesson):
            if lesson.scene in ("why", "strongest"):
                show_models(found.taggers, found)
            else:
                show_results(found)
            if lesson.scene != "why":
                downloads(found.taggers, found.held_out, text)

lesson.close(*SCENES[lesson.scene])
