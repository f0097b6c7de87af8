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
    """A row for the classes themselves, then one for each value: counts, then probabilities.

    Past two classes there is room to name each only once, so its two columns stand together.
    """
    each, kinds = range(len(classes)), ["count", "table"][not counts :]
    narrow = len(classes) > 2
    order = sorted(product(kinds, each), key=lambda at: at[1] * narrow)
    heading = "bayes.{}_narrow" if narrow else "bayes.{}_header"
    header: list[Slot] = [
        Term(text=text(heading.format(kind), name=abridged(classes[c], 12)), tone=c)
        for kind, c in order
    ]
    first = text("bayes.size_and_prior" if counts else "classify.prior")
    own, mark = {"count": "size", "table": "prior"}, {"count": count, "table": theta}
    rows: list[list[Slot]] = [[first, *(Term(f"{own[kind]}:{c}", tone=c) for kind, c in order)]]
    rows += [
        [name, *(Term(mark[kind](c, k), tone=c) for kind, c in order)]
        for k, name in columns.items()
    ]
    return Table(title, ["", *header], rows)
