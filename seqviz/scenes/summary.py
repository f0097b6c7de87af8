"""The end of a lesson: what to remember, a point at a time, each with its formula."""

from seqviz.lessons import Text
from seqviz.scenes.scene import Change, Line, Note, Scene, Slot, Step, Table, Term

# For each lesson, a formula for each of the points in lessons/*/summaries.toml.
FORMULAS = {
    "naive-bayes": (
        r"P(y \mid x) \propto P(y) \prod_j P_j(x_j \mid y)",
        r"\hat\theta_v = \dfrac{n_v}{N}",
        r"\theta_v = \dfrac{n_v + \lambda}{N + V \lambda}",
    ),
    "em": (
        r"r_n(c) = \dfrac{P(c, x_n)}{\sum_{k} P(k, x_n)}",
        r"P(c) = \dfrac{\sum_n r_n(c)}{N}",
        r"\ell(\theta^{\mathrm{new}}) \ge \ell(\theta)",
    ),
    "maxent": (
        r"P(y \mid x) = \dfrac{1}{Z(x)} \exp \sum_i w_i f_i(x, y)",
        r"\dfrac{\partial \ell}{\partial w_i} = \sum_n f_i(x_n, y_n) & {}- \sum_n E[f_i \mid x_n]",
        r"\ell(w) - \lambda \sum_i w_i^2",
    ),
    "graphs": (
        r"P(v) = \prod_i P(v_i \mid \mathrm{pa}(v_i))",
        r"P(v) = \dfrac{1}{Z} \prod_C \Psi_C(v_C)",
        r"P(A, C \mid B) & {}= P(A \mid B)\, P(C \mid B)",
    ),
    "hmm": (
        r"P(x, y) = \pi_{y_1} b_{y_1}(x_1) & \prod_{t \ge 2} a_{y_{t-1} y_t} b_{y_t}(x_t)",
        r"a_{ij} = \dfrac{n_{ij}}{n_i}",
        r"P(x), \quad & \mathrm{argmax}_y\, P(x, y), \quad & \mathrm{argmax}_\theta\, P_\theta(x)",
    ),
    "viterbi": (
        r"\delta_t(j) = \max_i [\delta_{t-1}(i)\, a_{ij}]\, b_j(x_t)",
        r"y^*_t = \psi_{t+1}(y^*_{t+1})",
        r"K^T \to T K^2",
    ),
    "forward-backward": (
        r"\alpha_t(j) = \sum_i \alpha_{t-1}(i)\, a_{ij}\, b_j(x_t)",
        r"\beta_t(i) = \sum_j a_{ij}\, b_j(x_{t+1})\, \beta_{t+1}(j)",
        r"\gamma_t(j) = \dfrac{\alpha_t(j)\, \beta_t(j)}{P(x)}",
    ),
    "baum-welch": (
        r"\xi_t(i, j) = \dfrac{\alpha_t(i)\, a_{ij}\, b_j(x_{t+1})\, \beta_{t+1}(j)}{P(x)}",
        r"a_{ij} = \dfrac{\sum_{t < T} \xi_t(i, j)}{\sum_{t < T} \gamma_t(i)}",
        r"a_{ij} = 0 \;\Rightarrow\; \xi_t(i, j) = 0",
    ),
    "memm": (
        r"P(y \mid x) = \prod_t P(y_t \mid y_{t-1}, x)",
        r"P(j \mid i, x) = \dfrac{\exp \sum_k w_k f_k(i, j, x, t)}{Z_t(i, x)}",
        r"\sum_j P(j \mid i, x) = 1",
    ),
    "crf": (
        r"P(y \mid x) = \dfrac{\exp(w \cdot F(y, x))}{Z(x)}",
        r"Z(x) = \sum_j \alpha_T(j)",
        r"\nabla \ell = F(y, x) - E[F \mid x]",
    ),
}


def summary_scene(lesson: str, text: Text) -> Scene:
    marks, notes = [], []
    for n, formula in enumerate(FORMULAS[lesson], start=1):
        marks.append(f"point:{n}")
        notes.append(
            Note(text(f"summaries.{lesson}.note_{n}"), [Line(formula, style="display")], marks[-1:])
        )
    points = [text(f"summaries.{lesson}.point_{n}") for n in range(1, len(marks) + 1)]
    rows: list[list[Slot]] = [[str(n), Term(mark)] for n, mark in enumerate(marks, start=1)]
    return Scene(
        {"points": Table("", ["", ""], rows)},
        '"points" 1.25fr "note" 1fr / 1fr',
        [Change(marks, points, note=notes, style="point")],
        [Step(note) for note in notes],
    )
