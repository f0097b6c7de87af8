"""The joint as a product: of conditionals if the model is directed, else of potentials."""

from collections.abc import Sequence

from seqviz.core.factors import Assignment
from seqviz.data.network_draft import NetworkDraft
from seqviz.errors import InputError
from seqviz.figures.graph import node_mark
from seqviz.figures.network import Drawing
from seqviz.lessons import Text
from seqviz.scenes.networks.view import Chosen, Network
from seqviz.scenes.notation import product_line, sum_line
from seqviz.scenes.numerals import number, whole
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

_MOST_LISTED, _MOST_STEPPED = 64, 16
_TIMES = 10


def product_scene(draft: NetworkDraft, chosen: Chosen, text: Text) -> Scene:
    network = Network(draft, text)
    return (_directed if network.directed else _undirected)(network, chosen)


def _directed(network: Network, chosen: Chosen) -> Scene:
    text, graph, product = network.text, network.draft.graph, network.product
    case = network.fixed(chosen, always=list(graph))
    terms, steps, running = network.factors(case), [], 1.0
    for n, table in enumerate(product.tables):
        *parents, child = table.scope
        running *= table.values[table.at(case)]
        own, given = (
            network.spell({child: case[child]}),
            network.spell({p: case[p] for p in parents}),
        )
        caption = text("networks.child" if parents else "networks.root", node=own, parents=given)
        lines = [Line("# = #", [network.name(n), terms[n]])]
        lines += [product_line(terms[: n + 1], number(running))] * (n > 0)
        steps.append(Step(Note(caption, lines, [str(terms[n].mark)], network.parts(n))))

    free = [node for node in graph if node not in network.given]
    stored = sum(values.size - values.size // values.shape[-1] for _, values in product.tables)
    full = product.weights.size - len(product.assignments(network.given, {}))
    key = "networks.conditional" if network.given else "networks.joint"
    names = Line(
        " & ".join([r"\, #"] * len(terms)), [network.name(n) for n in range(len(terms))], "rule"
    )
    caption = text(key, stored=whole(stored), full=whole(full), nodes=", ".join(free))
    steps.append(Step(Note(caption, [names, product_line(terms, number(running))])))

    drawing = Drawing(graph)
    drawing.edges()
    panels: dict[str, Panel] = {
        "graph": Picture(text("networks.click_values"), drawing.figure(network.given)),
        "tables": network.table(),
    }
    marks = [*network.marks(), network.values(case)]
    return Scene(
        panels,
        '"graph tables note" 1fr / 1.1fr 1.15fr 0.95fr',
        marks,
        steps,
        [*map(node_mark, graph)],
    )


def _undirected(network: Network, chosen: Chosen) -> Scene:
    text, graph, product = network.text, network.draft.graph, network.product
    fixed = {n: v for n, v in network.fixed(chosen, network.given).items() if n in network.given}
    if not product.total(fixed):
        raise InputError("all_zero")
    free = [node for node in graph if node not in fixed]
    listing = _Listing(network, product.assignments(free, fixed), fixed)
    cliques = [f"clique:{n}" for n in range(len(product.tables))]
    formula = (
        r"P(y \mid x) = \dfrac{1}{Z(x)}" if fixed else r"P = \dfrac{1}{Z}"
    ) + r" & \, #" * len(cliques)
    drawing, notes = Drawing(graph), []
    for n, (mark, table) in enumerate(zip(cliques, product.tables, strict=True)):
        drawing.outline(table.scope, mark, n)
        terms = [Term(c if c == mark else None, network.name(k), k) for k, c in enumerate(cliques)]
        caption = text("graphs.clique", nodes=", ".join(table.scope))
        notes.append(Note(caption, [Line(formula, terms)], [mark], network.entry_marks(n).marks))
    drawing.edges()

    marks = [
        *network.marks(),
        network.values(fixed),
        Change(cliques, note=notes),
        *listing.marks(1, "pending"),
    ]
    steps = [*map(Step, notes), *listing.steps()]
    rows: list[list[Slot]] = [
        [
            " ".join(network.draft.values(name)[case[name]] for name in free),
            Term(f"weight:{n}"),
            Term(f"p:{n}", tone=0),
        ]
        for n, case in enumerate(listing.listed)
    ]
    rows += [[text("networks.rest", count=whole(listing.unlisted)), Term("rest"), ""]] * (
        listing.unlisted > 0
    )
    rows.append([listing.name, Term("z"), ""])
    panels: dict[str, Panel] = {
        "graph": Picture(
            text("networks.click_inputs" if fixed else "networks.cliques"), drawing.figure(fixed)
        ),
        "tables": network.table(),
        "listing": Table(
            text("networks.listing"), [" ".join(free), text("networks.product"), "P"], rows
        ),
    }
    grid = '"graph tables listing" 2.3fr "note note listing" 1fr / 1.2fr 1fr 0.9fr'
    return Scene(panels, grid, marks, steps, [*map(node_mark, fixed)])


class _Listing:
    """Every assignment's product, their sum Z, and their shares of it."""

    def __init__(self, network: Network, cases: Sequence[Assignment], fixed: Assignment) -> None:
        self.network, self.text, self.listed = network, network.text, cases[:_MOST_LISTED]
        self.unlisted, self.z = len(cases) - len(self.listed), network.product.total(fixed)
        self.weights = [network.product.total(case) for case in self.listed]
        self.name = "Z(x)" if fixed else "Z"
        self.top = self.weights.index(max(self.weights))

    def _weight_note(self, n: int) -> Note:
        line = product_line(self.network.factors(self.listed[n]), Term(f"weight:{n}"))
        caption = self.text("networks.weight", case=self.network.spell(self.listed[n]))
        return Note(caption, [line], [f"weight:{n}"])

    def _share_note(self, n: int) -> Note:
        line = Line(r"# \div # = #", [Term(f"weight:{n}"), Term("z"), Term(f"p:{n}")])
        return Note(
            self.text("networks.share", case=self.network.spell(self.listed[n])), [line], [f"p:{n}"]
        )

    def _z_note(self) -> Note:
        terms = [Term(f"weight:{n}") for n in range(len(self.listed))] + [Term("rest")] * (
            self.unlisted > 0
        )
        if len(terms) > _MOST_STEPPED:
            return Note(
                self.text("networks.z"),
                [Line(f"{self.name} = #", [Term("z")])],
                ["z"],
                [str(t.mark) for t in terms],
            )
        return Note(self.text("networks.z"), [sum_line(terms, Term("z"), self.name)], ["z"])

    def marks(self, times: float, style: str) -> list[Change]:
        each, shares = range(len(self.listed)), [weight / self.z for weight in self.weights]
        rest = Note(self.text("networks.rest_sum"), focus=["rest"])
        totals = [_amount(times * value) for value in (self.z, max(0, self.z - sum(self.weights)))]
        return [
            Change(
                [f"weight:{n}" for n in each],
                [_amount(times * w) for w in self.weights],
                note=[*map(self._weight_note, each)],
                style=style,
            ),
            Change(["z", "rest"], totals, note=[self._z_note(), rest], style=style),
            Change(
                [f"p:{n}" for n in each],
                [number(p, 3) for p in shares],
                shares,
                [*map(self._share_note, each)],
                style=style,
            ),
        ]

    def steps(self) -> list[Step]:
        weights, _, shares = self.marks(1, "")
        steps = [
            Step(
                self._weight_note(n), [Change([f"weight:{n}"], style=""), self.network.values(case)]
            )
            for n, case in enumerate(self.listed[:_MOST_STEPPED])
        ]
        shown = [
            Change([*weights.marks, "z", "rest"], style=""),
            self.network.values(self.listed[self.top]),
        ]
        steps.append(Step(self._z_note(), shown))
        divided = self._share_note(self.top)
        steps.append(
            Step(
                divided._replace(caption=self.text("networks.divide")),
                [Change(shares.marks, style="")],
            )
        )
        first = self.network.entry_marks(0, _TIMES)
        caption = self.text("networks.scaled", name=self.network.name(0), times=_TIMES)
        return [
            *steps,
            Step(
                divided._replace(caption=caption, lit=first.marks), [first, *self.marks(_TIMES, "")]
            ),
        ]


def _amount(value: float) -> str:
    return whole(round(value)) if value == round(value) else number(value, 6)
