"""A CRF written by hand: its chain, and one path under its features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product

from seqviz.core import feature_functions
from seqviz.core.feature_functions import Feature
from seqviz.data.feature_draft import LABELS, FeatureDraft
from seqviz.figures.lattice import Size, cell
from seqviz.lessons import Text
from seqviz.scenes.chain.linear_view import CRFChain
from seqviz.scenes.chain.view import Display, path_cells, path_links
from seqviz.scenes.chain.weights import listed_weights
from seqviz.scenes.notation import Scale, sum_line
from seqviz.scenes.numerals import short, subscript
from seqviz.scenes.scene import (
    Change,
    Line,
    Link,
    Note,
    Panel,
    Slot,
    Table,
    Term,
    draw,
)

Picked = Sequence[tuple[int, int]]  # (position, label) for each cell that was clicked

_FIRST_PATH = (0, 1, 1, 0, 1)  # it begins as the one in Li Hang's example


def features_of(draft: FeatureDraft) -> dict[str, Feature]:
    return {
        name[0] + subscript(name[1:]): Feature(*parsed) for name, parsed in draft.features().items()
    }


def chain_of(draft: FeatureDraft, text: Text, logs: bool = False) -> CRFChain:
    words = [f"x{subscript(t + 1)}" for t in range(draft.length)]
    chain = CRFChain(
        partial(listed_weights, features_of(draft), LABELS), words, Display(text, Scale(logs))
    )
    chain.lattice.require_a_path()
    return chain


@dataclass(frozen=True)
class Scored:
    """One path under the features."""

    draft: FeatureDraft
    picked: Picked
    text: Text

    @cached_property
    def chain(self) -> CRFChain:
        return chain_of(self.draft, self.text)

    @cached_property
    def features(self) -> dict[str, Feature]:
        return features_of(self.draft)

    @cached_property
    def path(self) -> list[int]:
        return [dict(self.picked).get(t, _FIRST_PATH[t]) for t in range(self.draft.length)]

    @cached_property
    def score(self) -> float:
        return feature_functions.score(list(self.features.values()), self.path)

    @cached_property
    def signed(self) -> bool:
        """Whether a sum of weights needs brackets."""
        return any(feature.weight < 0 for feature in self.features.values())

    def fired(self, name: str | None = None, t: int | None = None) -> list[tuple[str, int]]:
        """Where features fire: one feature, one position, or all."""
        every = product(self.features.items(), range(len(self.path)))
        return [
            (n, at)
            for (n, f), at in every
            if name in (None, n) and t in (None, at) and f.fires(self.path, at)
        ]

    def grid(self) -> Table:
        """Features by positions, then the global feature and its share of the score."""
        chain, rows = self.chain, list[list[Slot]]()
        for name, f in self.features.items():
            pattern = (
                chain.chip(f.label)
                if f.previous is None
                else f"{chain.chip(f.previous)}→{chain.chip(f.label)}"
            )
            cells = [Term(f"fires:{name},{t}", tone=0) for t in range(len(self.path))]
            ends = [Term(f"total:{name}"), Term(f"part:{name}")]
            rows.append([f"{name}  {pattern}", Term(f"weight:{name}"), *cells, *ends])
        header = [
            "",
            "w",
            *(f"{t + 1}: {chain.chip(j)}" for t, j in enumerate(self.path)),
            "F",
            "w F",
        ]
        return Table(self.text("crf_features.grid"), header, rows)

    def marks(self) -> list[Change]:
        changes = [Change(["score"], [short(self.score)])]
        for name, f in self.features.items():
            positions, own = range(len(self.path)), self.feature_note(name)
            cells = [f"fires:{name},{t}" for t in positions]
            values = [int(f.fires(self.path, t)) for t in positions]
            texts = [str(v) if t in f.positions else "·" for t, v in enumerate(values)]
            part = short(f.weight * sum(values) if any(values) else 0)
            changes += [
                Change(cells, texts, values, [own._replace(focus=[mark]) for mark in cells]),
                Change(
                    [f"{kind}:{name}" for kind in ("weight", "total", "part")],
                    [short(f.weight), str(sum(values)), part],
                    note=[own] * 3,
                ),
            ]
        return changes

    def feature_note(self, name: str) -> Note:
        f, chain = self.features[name], self.chain
        at = [t for t in f.positions if t < len(self.path)]
        where = ", ".join(str(t + 1) for t in at)
        key = "nowhere" if not at else "state" if f.previous is None else "transition"
        caption = self.text(
            f"crf_features.{key}",
            name=name,
            label=chain.chip(f.label),
            previous=chain.chip(f.previous or 0),
            positions=where,
        )
        total = Term(f"total:{name}")
        fires = [Term(f"fires:{name},{t}") for t in at]
        lines = [sum_line(fires, total, "F") if len(at) > 1 else Line("F = #", [total])]
        lines += [
            Line(r"# \times # = #", [Term(f"weight:{name}"), total, Term(f"part:{name}")])
        ] * bool(self.fired(name))
        links = [
            Link(cell(t - 1, f.previous), cell(t, f.label), "flow")
            for t in at
            if f.previous is not None
        ]
        return Note(
            caption,
            lines,
            [f"weight:{name}"],
            [*(str(term.mark) for term in fires), *(cell(t, f.label) for t in at if not links)],
            links,
        )

    def lattice(self, height: int) -> tuple[Panel, list[Change], list[str]]:
        """The picture in which the reader picks the path, its marks, and what can be clicked."""
        every = [cell(*at) for at in self.chain.cells()]
        names = [self.chain.name(j) for _, j in self.chain.cells()]
        picture = self.chain.picture(
            self.text("crf_features.pick"), size=Size(width=400, height=height)
        )
        marks = [
            Change(every, names),
            Change(path_cells(self.path), style="chosen"),
            draw("path", path_links(self.path, "path")),
        ]
        return picture, marks, sorted(set(every) - set(path_cells(self.path)))
