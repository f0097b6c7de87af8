"""EM: Naive Bayes with the labels hidden, why it works, and where it disappoints."""

from collections.abc import Callable

from seqviz.core import coins, em, naive_bayes
from seqviz.data.own import OwnTable
from seqviz.data.samples import coin_example, fruit_table
from seqviz.scenes.bayes.counted import RealTable
from seqviz.scenes.em import irises
from seqviz.scenes.em.bound import bound_scene
from seqviz.scenes.em.coin_surface import STARTS, coins_scene, log_sum_scene
from seqviz.scenes.em.few_labels import PERCENTAGES, few_labels_scene
from seqviz.scenes.em.views import by_hand_scene, crowd_scene, digits_scene, two_irises
from seqviz.ui import datasets, own, state, widgets
from seqviz.ui.lesson import Lesson

COINS = ("two", "three-1", "three-2", "three-3")

lesson = Lesson(
    "em", ["by-hand", "log-sum", "bound", "coins", "digits", "votes", "starts", "hard", "labels"]
)
text = lesson.text
code: list[Callable[..., object]] = [
    naive_bayes.e_step,
    naive_bayes.m_step,
    em.expectation_maximisation,
]


def seed(default: int = 0) -> int:
    return widgets.seed(lesson.scene, text, default)


def biases(name: str) -> tuple[float, float]:
    """Where the coins start, from two boxes that a click on the surface also sets."""
    lesson.cite(coin_example(name, text.language).source)
    a, b = (
        widgets.stepper(f"bias.{name}.{coin}", f"$p_{coin}$", start, 0.01, 0.99, 0.05)
        for coin, start in zip("AB", coin_example(name).start[1:], strict=True)
    )
    return round(a, 6), round(b, 6)


def start_at(name: str, mark: str) -> None:
    for coin, bias in zip("AB", STARTS.get(mark, ()), strict=False):
        state.put(f"bias.{name}.{coin}", bias)


def real_table(name: str) -> RealTable | str:
    if name in datasets.TABLES and datasets.fetch(lesson, name, text("data.meanwhile_irises")):
        return RealTable(name, text.language)
    lesson.credit = text("data.iris_credit")
    return two_irises(text.language)


with lesson.controls:
    match lesson.scene:
        case "by-hand":
            lean = widgets.stepper("lean", text("em.lean"), 0.6, 0.05, 0.95, 0.05)
            smoothing = widgets.stepper("em-smoothing", text("em.smoothing"), 0.0, 0.0, 5.0, 0.5)
            typed = widgets.text_editor(
                "fruit", text("em.edit"), text("em.edit_help"), fruit_table(text.language), text
            )
            lesson.show(by_hand_scene, typed, round(lean, 6), smoothing)
        case "log-sum":
            lesson.show(log_sum_scene, biases("two"), on_pick=lambda mark: start_at("two", mark))
            code = [coins.log_joint, coins.log_likelihood]
        case "bound":
            start = widgets.stepper("bound-start", text("bound.from"), 0.3, 0.05, 0.95, 0.05)
            lesson.show(bound_scene, round(start, 6))
            lesson.cite(coin_example("two").source)
            code = [coins.lower_bound]
        case "coins":
            name = lesson.choose_example("coins.example", COINS, "two", "coins.examples")
            lesson.show(
                coins_scene,
                name,
                biases(name),
                example=name,
                on_pick=lambda mark: start_at(name, mark),
            )
            code = [coins.learn, *code[:2]]
        case "digits":
            lesson.show(digits_scene, seed(2))
            lesson.credit = text("data.digits_credit")
        case "votes":
            table = own.loaded(OwnTable)
            name = lesson.choose_example(
                "real.example", [*datasets.TABLES, "iris"], "votes", "data.sets", table
            )
            source = table if table and name == own.OWN else real_table(name)
            lesson.show(crowd_scene, source, seed(), example=name)
        case "starts":
            lesson.show(irises.starts_scene, seed(13))
        case "hard":
            lesson.show(irises.hard_scene, seed())
            code = [naive_bayes.only_the_best, naive_bayes.only_labels, code[0]]
        case "labels":
            kept = widgets.slider("kept", text("few.axis"), PERCENTAGES, 1.0, "{:g}%".format)
            lesson.show(few_labels_scene, kept, seed(2))
            lesson.credit = text("data.digits_credit")
            code = [naive_bayes.only_labels, code[0]]

if lesson.scene in ("starts", "hard"):
    lesson.credit = text("data.iris_credit")
lesson.close(*code)
