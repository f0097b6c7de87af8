"""Naive Bayes's counts and tables on screen, whether they came from labels or from EM."""

from collections.abc import Mapping, Sequence
from itertools import product

from seqviz.core.categories import Categories
from seqviz.lessons import Text
from seqviz.scenes.numerals import number
from seqviz.scenes.scene import Slot, Table, Term

JOINT_RULE = r"P(y, x) = P(y) \times \prod_j P_j(x_j \mid y)"


def count(c: int, column: int) -> str:
    return f"count:{c},{column}"


def theta(c: int, column: int) -> str:
    return f"theta:{c},{column}"


def column_names(features: Sequence[str], categories: Categories) -> dict[int, str]:
    return dict(
        enumerate(
            value_name(feature, str(value))
            for feature, values in zip(features, categories.values, strict=True)
            for value in values
        )
    )


def abridged(name: str, length: int) -> str:
    """Without its middle, if it is long: names often differ only at their ends."""
    half = (length - 1) // 2
    return name if len(name) <= length else f"{name[: length - 1 - half]}…{name[-half:]}"


def value_name(feature: str, value: str) -> str:
    """A bin's name brings its own sign."""
    feature = abridged(feature, max(16, 26 - len(value)))
    if value.startswith(("< ", "≥ ")):
        return f"{feature} {value}"
    return f"{feature} {'∈' if value[:1] + value[-1:] == '[)' else '='} {value}"


def ratio(above: Slot, below: Slot, smoothing: float, kinds: int) -> tuple[str, list[Slot]]:
    """Count over total as LaTeX and slots, with a pseudo-count for each of `kinds` outcomes."""
    if not smoothing:
        return r"\dfrac{#}{#}", [above, below]
    added = number(smoothing)
    return r"\dfrac{# + #}{# + # \times #}", [above, added, below, str(kinds), added]


def model_table(
    title: str, classes: Sequence[str], columns: Mapping[int, str], text: Text, counts: bool = True
) -> Table:
    """A row for the classes themselves, then one for each value: counts, then probabilities."""
    each, kinds = range(len(classes)), ["count_header", "table_header"][not counts :]
    header: list[Slot] = [
        Term(text=text(f"bayes.{kind}", name=abridged(classes[c], 12)), tone=c)
        for kind, c in product(kinds, each)
    ]
    first = text("bayes.size_and_prior" if counts else "classify.prior")
    marks = [(first, [f"size:{c}" for c in each], [f"prior:{c}" for c in each])]
    marks += [
        (name, [count(c, k) for c in each], [theta(c, k) for c in each])
        for k, name in columns.items()
    ]
    rows: list[list[Slot]] = [
        [name, *(Term(m, tone=n % len(classes)) for n, m in enumerate(tallies * counts + ratios))]
        for name, tallies, ratios in marks
    ]
    return Table(title, ["", *header], rows)
