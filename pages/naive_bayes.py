"""Naive Bayes: learning by counting, and why counting is right."""

from seqviz.core import bags, naive_bayes, simplex
from seqviz.data.documents import parse_documents
from seqviz.data.samples import typed_example
from seqviz.data.wording import translated, words_of
from seqviz.errors import InputError
from seqviz.scenes.bayes.classifying import classify_scene, naive_scene
from seqviz.scenes.bayes.counting import counting_scene, regroup_scene
from seqviz.scenes.bayes.documents import documents_scene
from seqviz.scenes.bayes.peak import VALUES, peak_scene
from seqviz.scenes.bayes.smoothing import smoothing_scene
from seqviz.ui import state, widgets
from seqviz.ui.table_lesson import SMOOTHINGS, TableLesson

lesson = TableLesson(
    "naive-bayes", ["count", "classify", "regroup", "peak", "smoothing", "text", "naive"]
)
text = lesson.text


def show_documents() -> None:
    name = lesson.choose_example(
        "text.example", ["manning", "mail"], "manning", "documents.examples"
    )
    name += f"-{text.language}" if name == "mail" else ""
    preset, lesson.example = typed_example("texts", name), name
    lesson.cite(preset.source)
    default = translated(preset.typed, words_of(name, text.language))
    known = state.get(f"documents.{name}", default).split()
    sentence = lesson.line(f"sentence.{name}", text("ui.sentence"), preset.query, known)
    with lesson.controls:
        typed = widgets.text_editor(
            f"documents.{name}", text("editor.open"), text("documents.edit_help"), default, text
        )
    try:
        if unknown := parse_documents(typed).read(sentence)[1]:
            lesson.notice(text("bayes.left_out", values=", ".join(unknown)))
    except InputError:
        pass  # the scene says why
    lesson.show(documents_scene, typed, sentence, example=name)


def choose_feature() -> int | None:
    data = lesson.data()
    columns = data.table.columns if data else []
    with lesson.controls:
        chosen = widgets.select(
            f"copied.{lesson.example}",
            text("naive.feature"),
            range(-1, len(columns)),
            lambda j: (
                text("naive.copy_this", feature=columns[j]) if j >= 0 else text("naive.strongest")
            ),
            default=-1,
            width=200,
        )
    return chosen if chosen >= 0 else None


if lesson.scene not in ("peak", "text"):
    lesson.choose()

match lesson.scene:
    case "count":
        lesson.show(
            counting_scene,
            lesson.source,
            lesson.smoothing(),
            lesson.preset.smooth_prior,
            example=lesson.example,
        )
        lesson.close(naive_bayes.count_labelled, naive_bayes.count, naive_bayes.m_step)
    case "classify":
        inputs = lesson.source, lesson.query(), lesson.smoothing(), lesson.preset.smooth_prior
        lesson.show(classify_scene, *inputs, example=lesson.example)
        lesson.close(naive_bayes.log_factors, naive_bayes.e_step)
    case "regroup":
        lesson.show(regroup_scene, lesson.source, example=lesson.example)
        lesson.close(naive_bayes.log_likelihoods)
    case "peak":
        with lesson.controls:
            counts = [
                widgets.stepper(f"count.{value}", text("peak.count", value=value), n, 0, 99, 1)
                for value, n in zip(VALUES, (2, 3, 5), strict=True)
            ]
        lesson.show(peak_scene, tuple(counts))
        lesson.close(simplex.log_likelihood)
    case "smoothing":
        with lesson.controls:
            amount = widgets.slider("pseudo-count", "λ", SMOOTHINGS, 1.0, "{:g}".format)
        lesson.show(smoothing_scene, lesson.source, amount, example=lesson.example)
        lesson.close(naive_bayes.m_step)
    case "text":
        show_documents()
        lesson.close(bags.multinomial, bags.bernoulli)
    case "naive":
        lesson.show(
            naive_scene, lesson.source, lesson.query(), choose_feature(), example=lesson.example
        )
        lesson.close(naive_bayes.log_factors)
