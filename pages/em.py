"""EM: Naive Bayes with the labels hidden."""

from seqviz.core import em, naive_bayes
from seqviz.data.catalogue import CATALOGUE
from seqviz.data.samples import fruit_table
from seqviz.scenes.em.views import by_hand_scene, crowd_scene, digits_scene
from seqviz.ui import datasets, state, widgets
from seqviz.ui.lesson import Lesson

TABLES = [name for name, entry in CATALOGUE.items() if entry.columns]

lesson = Lesson("em", ["by-hand", "digits", "votes"])
text, credit = lesson.text, ""


def ask_for_a_seed(default: int) -> int:
    return widgets.stepper(
        f"seed.{lesson.scene}", text("em.seed"), default, low=0, high=999, step=1
    )


match lesson.scene:
    case "by-hand":
        with lesson.controls:
            lean = widgets.stepper("lean", text("em.lean"), 0.6, low=0.05, high=0.95, step=0.05)
            typed = state.get("fruit", fruit_table(text.language))
            if panel := widgets.editor(text("em.edit")):
                panel.text_area(text("em.edit_help"), height=230, **state.bound("fruit", typed))
                panel.button(text("editor.reset"), on_click=state.forget, args=("fruit",))
        lesson.show(by_hand_scene, typed, round(lean, 6))
    case "digits":
        with lesson.controls:
            lesson.show(digits_scene, ask_for_a_seed(2))
        credit = text("data.digits_credit")
    case "votes":
        with lesson.controls:
            name = widgets.select(
                "table", text("data.table"), TABLES, lambda t: text(f"data.sets.{t}"), "votes", 230
            )
            seed = ask_for_a_seed(0)
        if datasets.is_ready(name):
            lesson.show(crowd_scene, CATALOGUE[name].path, seed, example=name)
            credit = datasets.credit(name, text)
        else:
            with lesson.messages:
                datasets.offer_download(name, text)

lesson.close(naive_bayes.e_step, naive_bayes.m_step, em.expectation_maximisation, credit=credit)
